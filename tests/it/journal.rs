//! Decisions on their way from real sidecars into the journal, through crashes and full or damaged spools.

use std::{
    collections::BTreeSet,
    fs,
    os::unix::fs::PermissionsExt,
    path::{Path, PathBuf},
    sync::{Arc, Mutex},
};

use reqwest::Method;
use serde_json::{Value, json};
use sidegate::proto::{DecideBatchRequest, DecideRequest, Source, Verdict};
use tokio::task::JoinSet;

use crate::harness::{Control, Home, Process, Rest, Sidecar, call, eventually, until};

/// Every entry and every gap, newest first.
async fn read(rest: &Rest, filter: &str) -> (Vec<Value>, Vec<Value>) {
    let (mut entries, mut gaps, mut cursor) = (Vec::new(), Vec::new(), String::new());
    loop {
        let page = rest.get(&format!("/v1/journal?limit=1000&cursor={cursor}&{filter}")).await;
        entries.extend_from_slice(page["entries"].as_array().unwrap());
        gaps.extend_from_slice(page["gaps"].as_array().unwrap());
        let Some(next) = page["next_cursor"].as_str() else { return (entries, gaps) };
        cursor = next.into();
    }
}

/// The whole journal, once this decision is in it.
pub async fn through(control: &Control, id: &str) -> (Vec<Value>, Vec<Value>) {
    let filter = format!("decision_id={id}");
    eventually("the entry", async || !read(&control.admin, &filter).await.0.is_empty()).await;
    read(&control.admin, "").await
}

/// Oldest first.
fn ids(entries: &[Value]) -> Vec<&str> {
    entries.iter().rev().map(|entry| entry["decision_id"].as_str().unwrap()).collect()
}

fn missing(gaps: &[Value]) -> usize {
    gaps.iter().map(|gap| gap["entries"].as_u64().unwrap() as usize).sum()
}

fn segments(data: &Path) -> Vec<PathBuf> {
    let files = fs::read_dir(data.join("spool")).unwrap().map(|file| file.unwrap().path());
    files.collect::<BTreeSet<_>>().into_iter().collect()
}

/// Forty of these fill the smallest spool.
fn bulky() -> DecideRequest {
    let arguments_json = json!({ "text": "x".repeat(25_000) }).to_string();
    DecideRequest { arguments_json, ..call("bot", "note") }
}

#[tokio::test]
async fn an_entry_holds_the_call_and_its_answer_and_no_secret_reaches_the_disk() {
    let control = Control::start(&[]).await;
    control.allow("bot", &["ba*"]).await;
    let sidecar = control.sidecar(&["bot"], &[]).await;
    let request = call("", "bash:PGPASSWORD=hunter2 psql $DB");
    let request = DecideRequest {
        session: "s 1".into(),
        cwd: "/ws".into(),
        project_root: "/".into(),
        stdin_writable: true,
        tool_alias: "Bash".into(),
        cost_usd: 0.5,
        local_prompt: true,
        ..request
    };
    let answer = sidecar.try_decide(request).await.unwrap();
    let refusal = sidecar.decide("bot", "payments.refund").await;

    let (entries, gaps) = through(&control, &refusal.decision_id).await;
    assert_eq!((ids(&entries), gaps), (vec![&*answer.decision_id, &*refusal.decision_id], vec![]));
    let expected = json!({
        "agent": "bot", "session": "s 1", "cwd": "/ws", "cost_usd": 0.5, "tool": "bash",
        "project_root": "/", "stdin_writable": true, "tool_alias": "Bash",
        "args": {"command": "PGPASSWORD=[masked] psql $DB"}, "masked": true, "cut": false,
        "verdict": "ask", "source": "guard", "guard": "expansion", "revision": answer.revision,
        "permission": {"allowed": true, "tool": "ba*"},
    });
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(&entries[1][key], value, "{key}");
    }
    assert_eq!(entries[0]["permission"], json!({"allowed": false}));
    for segment in segments(&sidecar.data()) {
        assert_eq!(segment.metadata().unwrap().permissions().mode() & 0o077, 0);
        assert!(!String::from_utf8_lossy(&fs::read(segment).unwrap()).contains("hunter2"));
    }

    let (found, _) =
        read(&control.admin, "agent=bot&session=s+1&verdict=ask&tool=BASH&since=1h&until=").await;
    assert_eq!(ids(&found), [&answer.decision_id]);
    let steps = control.admin.get("/v1/journal/verdicts?step=1d").await;
    let steps = steps["steps"].as_array().unwrap();
    assert_eq!(steps.iter().map(|step| step["deny"].as_u64().unwrap()).sum::<u64>(), 1);
    for query in ["agnet=bot", "verdict=maybe", "since=soon", "limit=0", "limit=10001", "cursor=x"]
    {
        let (status, problem) =
            control.admin.send(Method::GET, &format!("/v1/journal?{query}"), None).await;
        assert_eq!((status, &problem["code"]), (400, &json!("invalid_request")), "{query}");
    }
}

#[tokio::test]
async fn a_token_reads_only_its_own_agents_and_a_sidecars_reads_nothing() {
    let control = Control::start(&[]).await;
    let sidecar = control.sidecar(&[], &[]).await;
    let own = sidecar.decide("coder-1", "note").await.decision_id;
    let other = sidecar.decide("billing", "note").await.decision_id;
    through(&control, &other).await;

    let viewer = control.admin.with_token(&control.token("viewer", &["coder-*"]).await.1);
    assert_eq!(ids(&read(&viewer, "").await.0), [&own]);
    assert_eq!(read(&viewer, &format!("decision_id={other}")).await.0, [] as [Value; 0]);
    let followed = viewer.get("/v1/journal/follow?cursor=0").await;
    assert_eq!(ids(followed["entries"].as_array().unwrap()), [&own]);
    assert_eq!(viewer.send(Method::GET, "/v1/journal/rules", None).await.0, 403);
    let shipper = control.admin.with_token(&control.token("sidecar", &[]).await.1);
    assert_eq!(shipper.send(Method::GET, "/v1/journal", None).await.0, 403);
}

#[tokio::test(flavor = "multi_thread")]
async fn after_kill_9_of_either_side_every_answered_decision_is_there_exactly_once() {
    let mut control = Control::start(&[]).await;
    let mut sidecar = control.sidecar(&["bot"], &[]).await;
    let answered = Arc::new(Mutex::new(Vec::new()));
    let mut load = JoinSet::new();
    for _ in 0..4 {
        let (mut client, answered) = (sidecar.client(), answered.clone());
        load.spawn(async move {
            loop {
                if let Ok(answer) = client.decide(call("bot", "note")).await {
                    answered.lock().unwrap().push(answer.into_inner().decision_id);
                }
                tokio::time::sleep(std::time::Duration::from_millis(2)).await;
            }
        });
    }
    for (kills_control, kills_sidecar) in [(false, true), (true, false), (true, true)].repeat(2) {
        let goal = answered.lock().unwrap().len() + 300;
        eventually("more answers", async || answered.lock().unwrap().len() >= goal).await;
        if kills_control {
            control.process.kill();
        }
        if kills_sidecar {
            sidecar.restart().await;
        }
        if kills_control {
            control.restart().await;
        }
    }
    load.shutdown().await;

    let (entries, _) = through(&control, &sidecar.decide("bot", "note").await.decision_id).await;
    let journalled: BTreeSet<_> = ids(&entries).into_iter().collect();
    assert_eq!(journalled.len(), entries.len(), "an entry is there twice");
    let answered = answered.lock().unwrap();
    assert_eq!(answered.iter().filter(|id| !journalled.contains(id.as_str())).count(), 0);
}

#[tokio::test]
async fn sigterm_flushes_the_spool_and_no_journal_records_nothing() {
    let control = Control::start(&[]).await;
    let mut silent = control.sidecar(&["bot"], &["--no-journal"]).await;
    silent.decide("bot", "note").await;
    silent.process.terminate().await;
    let mut sidecar = control.sidecar(&["bot"], &[]).await;
    let id = sidecar.decide("bot", "note").await.decision_id;
    assert!(sidecar.process.terminate().await.success());
    assert_eq!(ids(&read(&control.admin, "").await.0), [&id]);
    assert!(segments(&sidecar.data()).is_empty());
}

#[tokio::test]
async fn a_full_spool_drops_the_oldest_and_the_gap_counts_them() {
    let mut control = Control::start(&[]).await;
    let sidecar =
        control.sidecar(&["bot"], &["--spool-size", "1MB", "--journal-full", "drop"]).await;
    control.process.kill();
    let mut answered = Vec::new();
    for _ in 0..100 {
        let answer = sidecar.try_decide(bulky()).await.unwrap();
        assert_eq!(answer.verdict(), Verdict::Allow);
        answered.push(answer.decision_id);
    }
    assert!(sidecar.ops.metric("sidegate_journal_waiting_bytes").await < 1_001_000.0);
    control.restart().await;

    let (entries, gaps) = through(&control, &answered[99]).await;
    assert_eq!(ids(&entries), answered[missing(&gaps)..]);
    assert_eq!(gaps[0]["cause"], "full");
    assert!(control.run(&["journal"]).stderr.contains("its spool or disk was full"));
    assert!(control.run(&["journal", "export"]).stdout.contains("\n{\"gap\":{"));
}

#[tokio::test]
async fn by_default_a_full_spool_allows_nothing_until_it_is_shipped() {
    let mut control = Control::start(&[]).await;
    let sidecar = control.sidecar(&["bot"], &["--spool-size", "1MB"]).await;
    control.process.kill();
    let (mut allowed, mut denied) = (Vec::new(), 0);
    for _ in 0..60 {
        let answer = sidecar.try_decide(bulky()).await.unwrap();
        match (answer.verdict(), answer.source()) {
            (Verdict::Allow, _) => allowed.push(answer.decision_id),
            (Verdict::Deny, Source::Unavailable) => denied += 1,
            _ => panic!("{answer:?}"),
        }
    }
    assert!(denied > 0 && !allowed.is_empty());
    control.restart().await;

    let entries = until("the gap", async || {
        let (entries, gaps) = read(&control.admin, "").await;
        (missing(&gaps) == denied).then_some(entries)
    });
    assert_eq!(ids(&entries.await), allowed);
    assert_eq!(sidecar.try_decide(bulky()).await.unwrap().verdict(), Verdict::Allow);
}

#[tokio::test]
async fn deleted_data_directory_loses_no_allowed_call() {
    let mut control = Control::start(&[]).await;
    let mut sidecar = control.sidecar(&["bot"], &[]).await;
    control.process.kill();
    let mut allowed_ids = Vec::new();
    for index in 0..20 {
        if index == 10 {
            fs::remove_dir_all(sidecar.data()).unwrap();
        }
        let response = sidecar.decide("bot", "note").await;
        assert_eq!(response.verdict(), Verdict::Allow);
        allowed_ids.push(response.decision_id);
    }
    sidecar.process.kill();
    control.restart().await;
    sidecar.restart().await;
    let (entries, gaps) = through(&control, &allowed_ids[19]).await;
    assert_eq!(ids(&entries), allowed_ids);
    assert_eq!(gaps, [] as [Value; 0]);
}

#[tokio::test]
async fn journal_file_is_reopened_after_rotation_and_denies_if_it_cannot_be() {
    let output_directory = Home::new();
    let path = output_directory.write("logs/journal.jsonl", "");
    let sidecar = Sidecar::on_policy("{}", &["--journal", path.to_str().unwrap()]).await;
    sidecar.decide("bot", "note").await;
    fs::rename(&path, path.with_extension("1")).unwrap();
    let id = sidecar.decide("bot", "note").await.decision_id;
    assert!(output_directory.read("logs/journal.jsonl").contains(&id));

    fs::remove_dir_all(path.parent().unwrap()).unwrap();
    assert_eq!(sidecar.verdict("bot", "note").await, Verdict::Deny);
    let batch = DecideBatchRequest { requests: vec![call("bot", "note"); 200] };
    let responses = sidecar.client().decide_batch(batch).await.unwrap().into_inner().responses;
    assert!(responses.iter().all(|response| response.verdict() == Verdict::Deny));
    let stream = sidecar.client().decide_stream(tokio_stream::iter([call("bot", "note")])).await;
    assert_eq!(
        stream.unwrap().into_inner().message().await.unwrap().unwrap().verdict(),
        Verdict::Deny
    );
    assert_eq!(sidecar.ops.metric(r#"sidegate_decisions_total{verdict="allow"}"#).await, 2.0);
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn reboot_under_a_running_sidecar_is_reported_as_a_gap() {
    let control = Control::start(&[]).await;
    let mut sidecar = control.sidecar(&["bot"], &[]).await;
    let marker = sidecar.data().join("spool.boot");
    sidecar.process.kill();
    fs::write(&marker, "the id of an earlier boot").unwrap();
    sidecar.restart().await;
    let (_, gaps) = through(&control, &sidecar.decide("bot", "note").await.decision_id).await;
    assert_eq!((gaps.len(), &gaps[0]["cause"]), (1, &json!("interrupted")));
    assert!(sidecar.process.terminate().await.success() && !marker.exists());
}

#[tokio::test]
async fn masking_rules_of_the_policy_reach_a_sidecar() {
    let control = Control::start(&[]).await;
    control.process.home.write("policy.yaml", r"masking: {keys: [ssn], patterns: ['ACME-\d+']}");
    assert_eq!(control.run(&["apply", "policy.yaml"]).code, 0);
    let sidecar = control.sidecar(&["bot"], &[]).await;
    let arguments_json = json!({"ssn": "078-05-1120", "note": "see ACME-12"}).to_string();
    let response =
        sidecar.try_decide(DecideRequest { arguments_json, ..call("bot", "hire") }).await.unwrap();
    let (entries, _) = through(&control, &response.decision_id).await;
    assert_eq!(entries[0]["args"], json!({"ssn": "[masked]", "note": "see [masked]"}));
}

#[tokio::test]
async fn program_specs_mark_secrets_and_hide_no_command() {
    let policy = "programs: {deployctl: {options: {-l: secret}}}
rules: [{tool: wipe, action: quarantine}, {command: 'deployctl * drop', action: deny}]";
    let sidecar = Sidecar::on_policy(policy, &["--journal", "journal.jsonl"]).await;
    let cases = [
        ("deployctl -l hunter2 drop", "deployctl -l [masked] drop"),
        ("sudo deployctl -l 'hunter2 & x;y'", "sudo deployctl -l '[masked]'"),
        ("bash -c 'deployctl -lhunter2'", "bash -c 'deployctl -l[masked]'"),
        ("curl -u bob:hunter2 a.example", "curl -u bob:[masked] a.example"),
        ("heroku config:set COLOR=hunter2", "heroku config:set [masked]"),
        ("deployctl -l reboot; reboot", "deployctl -l reboot; reboot"),
        ("deployctl -l 'rm -rf a'; rm -rf a", "deployctl -l 'rm -rf a'; rm -rf a"),
        ("deployctl -l shadow > /etc/shadow", "deployctl -l shadow > /etc/shadow"),
    ];
    // A quarantined agent's calls are not evaluated, and must be masked all the same.
    assert_eq!(sidecar.verdict("quarantined", "wipe").await, Verdict::Quarantine);
    for agent in ["bot", "quarantined"] {
        for (command, expected) in cases {
            sidecar.decide(agent, &format!("bash:{command}")).await;
            let journal = sidecar.process.home.read("journal.jsonl");
            let entry: Value = serde_json::from_str(journal.lines().last().unwrap()).unwrap();
            assert_eq!(entry["args"]["command"], expected, "{agent}");
            assert!(!journal.contains("hunter2"), "{entry}");
        }
    }
}

#[tokio::test]
async fn a_corrupt_record_and_a_torn_tail_lose_only_themselves_and_are_reported() {
    let mut control = Control::start(&[]).await;
    let mut sidecar = control.sidecar(&["bot"], &[]).await;
    control.process.kill();
    let mut answered = Vec::new();
    for _ in 0..10 {
        answered.push(sidecar.decide("bot", "note").await.decision_id);
    }
    sidecar.process.kill();
    let segment = segments(&sidecar.data()).remove(0);
    let mut bytes = fs::read(&segment).unwrap();
    let find = |id: &str| memchr::memmem::find(&bytes, id.as_bytes()).unwrap();
    let (last, fourth) = (find(&answered.remove(9)), find(&answered.remove(3)));
    bytes[fourth] ^= 1;
    fs::write(segment, &bytes[..last]).unwrap();
    control.restart().await;
    sidecar.restart().await;

    answered.push(sidecar.decide("bot", "note").await.decision_id);
    let (entries, gaps) = through(&control, &answered[8]).await;
    assert_eq!(ids(&entries), answered);
    assert_eq!((gaps.len(), &gaps[0]["cause"]), (1, &json!("damaged")));
}

#[tokio::test]
async fn a_journal_file_that_cannot_be_written_stops_allowing_unless_set_to_drop() {
    for (action, verdict) in [("drop", Verdict::Allow), ("deny", Verdict::Deny)] {
        let args = ["--journal", "/dev/full", "--journal-full", action];
        let sidecar = Sidecar::on_policy("default: allow\nrules: []", &args).await;
        assert_eq!(sidecar.verdict("bot", "note").await, verdict);
    }
}

#[tokio::test]
async fn the_spool_and_the_database_of_the_first_release_are_still_read() {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/journal-v1");
    let mut control = Control::start(&["--journal-max-age", "36500d"]).await;
    control.process.terminate().await;
    fs::copy(fixtures.join("journal.db"), control.data().join("journal.db")).unwrap();
    control.restart().await;
    let (stored, _) =
        read(&control.admin, "agent=bot&tool=bash&verdict=deny&session=s1&rule=no-rm").await;
    assert_eq!(stored[0]["args"], json!({"command": "rm -rf /stored"}));

    let (home, spool) = (Home::new(), segments(&fixtures).remove(0));
    home.write(
        &format!("data/spool/{}", spool.file_name().unwrap().display()),
        fs::read(spool).unwrap(),
    );
    let args = [
        "sidecar",
        "--control",
        &control.admin.url,
        "--data",
        "data",
        "--listen",
        "127.0.0.1:0",
        "--ops-listen",
        "127.0.0.1:0",
    ];
    let _sidecar = Process::spawn(home, &args, &[("SIDEGATE_TOKEN", Control::ADMIN_TOKEN)]);
    let shipped = until("the old spool", async || {
        Some(read(&control.admin, "").await).filter(|read| read.0.len() == 2)
    });
    let (entries, gaps) = shipped.await;
    assert_eq!((&entries[0]["args"], gaps), (&json!({"command": "rm -rf /spooled"}), vec![]));
}

#[tokio::test(flavor = "multi_thread")]
async fn calls_that_share_a_write_are_each_on_disk_before_their_answer() {
    let folder = Home::new();
    let path = folder.path().join("journal.jsonl");
    let args = ["--journal", path.to_str().unwrap()];
    let sidecar = Sidecar::on_policy("default: allow\nrules: []", &args).await;
    let mut callers = JoinSet::new();
    for caller in 0..30 {
        let (mut client, path) = (sidecar.client(), path.clone());
        callers.spawn(async move {
            let is_written = |id: &str| fs::read_to_string(&path).unwrap().contains(id);
            let requests = vec![call("bot", "note"), bulky(), call("bot", "note")];
            if caller % 3 == 0 {
                let batch = client.decide_batch(DecideBatchRequest { requests }).await.unwrap();
                assert!(batch.get_ref().responses.iter().all(|it| is_written(&it.decision_id)));
            } else if caller % 3 == 1 {
                let stream = client.decide_stream(tokio_stream::iter(requests)).await;
                let mut answers = stream.unwrap().into_inner();
                while let Some(answer) = answers.message().await.unwrap() {
                    assert!(is_written(&answer.decision_id));
                }
            } else {
                for request in requests {
                    assert!(is_written(
                        &client.decide(request).await.unwrap().get_ref().decision_id
                    ));
                }
            }
        });
    }
    callers.join_all().await;
    assert_eq!(folder.read("journal.jsonl").lines().count(), 90);
}
