//! `sidegate journal` and `sidegate replay`.

use std::fs;

use serde_json::{Value, json};
use sidegate::proto::{DecideBatchRequest, DecideRequest, Verdict};

use crate::{
    harness::{Control, Home, Process, Sidecar, call, eventually},
    journal::through,
};

#[tokio::test]
async fn an_agents_text_stays_text_on_a_terminal_and_in_a_spreadsheet() {
    let control = Control::start(&[]).await;
    let sidecar = control.sidecar(&["bot"], &[]).await;
    let (tool, session) = ("=cmd|calc\u{1b}[2K", "@a\u{202e}\u{9b}\n\"b");
    let request = DecideRequest { session: session.into(), ..call("bot", tool) };
    // In a batch, a malformed call is denied and recorded.
    let batch = DecideBatchRequest { requests: vec![request] };
    let answers = sidecar.client().decide_batch(batch).await.unwrap().into_inner();
    through(&control, &answers.responses[0].decision_id).await;

    let print = |args: &[&str]| {
        let ran = control.run(&[&["journal"], args].concat());
        assert!(ran.code == 0 && !ran.stdout.contains(['\u{1b}', '\u{202e}', '\u{9b}']), "{ran:?}");
        ran
    };
    assert!(print(&["--agent", "bot"]).stdout.contains(r"=cmd|calc\u{1b}[2K"));
    assert_eq!(print(&["--json"]).json()[0]["session"], session);
    assert_eq!(print(&["export", "--since", "1h"]).json()["tool"], tool);
    assert_eq!(print(&["--verdict", "quarantine", "export"]).stdout, "");
    let csv = print(&["export", "--format", "csv"]).stdout;
    let rows: Vec<std::collections::HashMap<String, String>> =
        csv::Reader::from_reader(csv.as_bytes()).deserialize().map(Result::unwrap).collect();
    assert_eq!((rows.len(), &*rows[0]["tool"]), (1, r"'=cmd|calc\u{1b}[2K"));
    assert_eq!(rows[0]["session"], r#"'@a\u{202e}\u{9b}\n"b"#);
}

#[tokio::test]
async fn following_prints_each_match_once_and_outlasts_a_restart() {
    let mut control = Control::start(&[]).await;
    let sidecar = control.sidecar(&["bot"], &[]).await;
    let mut expected = vec![sidecar.decide("bot", "note").await.decision_id];
    through(&control, &expected[0]).await;
    let args = ["journal", "--follow", "--json", "--tool", "note", "--control", &control.admin.url];
    let follower = Process::spawn(Home::new(), &args, &[("SIDEGATE_TOKEN", Control::ADMIN_TOKEN)]);
    for _ in 0..2 {
        eventually("an entry", async || follower.stdout().contains(expected.last().unwrap())).await;
        control.restart().await;
        sidecar.decide("bot", "other").await;
        expected.push(sidecar.decide("bot", "note").await.decision_id);
    }
    eventually("three lines", async || follower.stdout().matches('\n').count() >= 3).await;
    let id = |line| serde_json::from_str::<Value>(line).unwrap()["decision_id"].clone();
    assert_eq!(follower.stdout().lines().map(id).collect::<Vec<_>>(), expected);
}

#[tokio::test]
async fn replay_shows_what_a_candidate_changes_and_counts_apart_what_it_cannot_judge() {
    let policy = "rules: [{tool: wipe, action: quarantine}, {command: 'rm *', action: deny}]";
    let sidecar = Sidecar::on_policy(policy, &["--journal", "journal.jsonl"]).await;
    for shorthand in ["bash:rm x", "bash:git push", "bash:ls", "bash:TOKEN=hunter2 git push"] {
        sidecar.decide("bot", shorthand).await;
    }
    sidecar.decide("bot", &format!("bash:git push {}", "x".repeat(40_000))).await;
    let mut verdicts = Vec::new();
    for _ in 0..4 {
        let request = DecideRequest { session: "s".into(), ..call("bot", "bash:pwd") };
        verdicts.push(sidecar.try_decide(request).await.unwrap().verdict());
    }
    assert_eq!(verdicts[3], Verdict::Ask, "the loops guard");
    sidecar.decide("rogue", "wipe").await;
    assert_eq!(sidecar.verdict("rogue", "bash:ls").await, Verdict::Quarantine);

    let home = &sidecar.process.home;
    let replay = |args: &[&str]| {
        home.run(&[&["replay", "--journal", "journal.jsonl", "--fail-on-change"], args].concat())
    };
    let same = replay(&["policy.yaml", "--json"]);
    let counts = json!({"unchanged": 8, "stricter": 0, "looser": 0, "masked_or_cut": 2, "not_by_policy": 1, "changes": []});
    assert_eq!((same.code, same.json()), (0, counts));

    home.write("candidate.yaml", "rules: [{command: 'git push *', action: ask}]");
    let changed = replay(&["candidate.yaml", "--agent", "bot"]);
    assert_eq!(changed.code, 3);
    for text in ["deny -> allow", "allow -> ask", "4 of 9 calls would change: 3 stricter, 1 looser"]
    {
        assert!(changed.stdout.contains(text), "{text} in {changed:?}");
    }
    let wrong = home.run(&["replay", "policy.yaml", "--journal", "policy.yaml"]);
    assert!(wrong.code == 1 && wrong.stderr.contains("line 1 is no entry"), "{wrong:?}");
}

#[tokio::test]
async fn replay_reports_changes_to_masked_calls_that_masking_does_not_explain() {
    let policy = "patterns: {'*': allow, 'bash:*hunter2*': deny, wipe: deny}";
    let sidecar = Sidecar::on_policy(policy, &["--journal", "journal.jsonl"]).await;
    assert_eq!(sidecar.verdict("bot", "bash:tool --password hunter2").await, Verdict::Deny);
    for tool in ["refund", "wipe"] {
        let arguments_json = json!({"amount": 900, "api_key": "abc"}).to_string();
        sidecar.try_decide(DecideRequest { arguments_json, ..call("bot", tool) }).await.unwrap();
    }
    let home = &sidecar.process.home;
    for (candidate, expected) in [
        (policy.to_owned(), [0, 0, 3]),
        (format!("{policy}\nagents: {{bot: {{allow: [{{tool: bash}}]}}}}"), [1, 0, 1]),
        (
            policy.replace(
                "wipe: deny",
                "wipe: deny, refund: {when: args.amount > 500, action: ask}",
            ),
            [1, 0, 2],
        ),
        (policy.replace("wipe: deny", "wipe: allow"), [0, 1, 2]),
        ("{}".into(), [0, 2, 1]),
    ] {
        home.write("candidate.yaml", &candidate);
        let output = home.run(&[
            "replay",
            "candidate.yaml",
            "--journal",
            "journal.jsonl",
            "--fail-on-change",
            "--json",
        ]);
        let counts =
            ["stricter", "looser", "masked_or_cut"].map(|key| output.json()[key].as_u64().unwrap());
        assert_eq!(
            (counts, output.code),
            (expected, if expected[2] == 3 { 0 } else { 3 }),
            "{candidate}"
        );
    }
}

#[tokio::test]
async fn replay_judges_at_the_calls_own_time_and_lets_an_approvers_answer_stand() {
    let control = Control::start(&[]).await;
    let sidecar = control.sidecar(&["bot"], &[]).await;
    through(&control, &sidecar.decide("bot", "refund").await.decision_id).await;
    let home = &control.process.home;
    let changes = |rule: &str, args: &[&str]| {
        home.write("candidate.yaml", format!("rules: [{{tool: refund, {rule}}}]"));
        control.run(&[&["replay", "candidate.yaml", "--json"], args].concat()).json()["changes"]
            .as_array()
            .unwrap()
            .len()
    };
    assert_eq!(changes("action: ask", &[]), 1);

    let mut entry = control.run(&["journal", "export"]).json();
    (entry["source"], entry["time"]) = (json!("approver"), json!("2020-06-01T00:00:00Z"));
    let saved = format!("\u{feff}{entry}\r\n\r\n{}", &entry.to_string()[..20]);
    fs::write(home.path().join("old.jsonl"), saved).unwrap();
    let old = ["--journal", "old.jsonl"];
    assert_eq!(changes("action: ask", &old), 0);
    assert_eq!(changes("action: deny, when: 'now.getFullYear() == 2020'", &old), 1);
    assert_eq!(changes("action: deny, when: 'now.getFullYear() > 2020'", &old), 0);
}
