//! The copy of the policy that a following sidecar keeps on disk.

use std::{fs, os::unix::fs::PermissionsExt, path::Path};

use serde_json::json;
use sidegate::proto::Verdict;
use tonic::Code;

use crate::harness::{Control, Home, Sidecar, call, eventually};

async fn allow_and_wait(control: &Control, agent: &str, tools: &[String]) {
    let allow: Vec<_> = tools.iter().map(|tool| json!({ "tool": tool })).collect();
    let path = format!("/v1/agents/{agent}/permissions?wait=30s");
    let receipt = control.admin.put(&path, json!({"allow": allow, "deny": []})).await;
    assert_eq!(receipt["enforcement"]["enforced"], true, "{receipt}");
}

/// Starts it again, and sees that it decides nothing.
async fn assert_waits(sidecar: &mut Sidecar) {
    sidecar.respawn().await;
    assert_eq!(sidecar.try_decide(call("bot", "old")).await.unwrap_err().code(), Code::Unavailable);
}

#[tokio::test]
async fn a_damaged_copy_is_not_used_at_all_and_the_quarantines_outlive_it() {
    let mut control = Control::start(&[]).await;
    let mut sidecar = control.sidecar(&[], &[]).await;
    control.admin.post("/v1/agents/rogue/quarantine", json!({})).await;
    allow_and_wait(&control, "bot", &["old".into()]).await;
    let path = |name| sidecar.data().join(name);
    let paths = [path("snapshot"), path("standing"), path("quarantines.json")];
    let older = fs::read(&paths[0]).unwrap();
    allow_and_wait(&control, "bot", &["new".into()]).await;
    control.process.kill();
    sidecar.process.kill();
    let sound = paths.each_ref().map(|path| fs::read(path).unwrap());
    assert!(
        paths.iter().all(|path| fs::metadata(path).unwrap().permissions().mode() & 0o777 == 0o600)
    );

    let flipped = |file: usize, at: usize| {
        let mut bytes = sound[file].clone();
        bytes[at] ^= 0x40;
        (file, bytes)
    };
    let end = sound[0].len();
    let cuts = [0, end / 2, end - 1].map(|length| (0, sound[0][..length].to_vec()));
    let flips = (0..end).step_by(end / 12).map(|at| flipped(0, at));
    let others = [flipped(1, 60), flipped(2, 0), (0, older)];
    for (file, damaged) in cuts.into_iter().chain(flips).chain(others) {
        sidecar.process.kill();
        paths.iter().zip(&sound).for_each(|(path, bytes)| fs::write(path, bytes).unwrap());
        fs::write(&paths[file], damaged).unwrap();
        assert_waits(&mut sidecar).await;
    }
    assert!(sidecar.process.log().contains("still quarantined"));
    control.restart().await;
    sidecar.comes_to(Verdict::Allow, "bot", "new").await;
    assert_eq!(sidecar.verdict("rogue", "new").await, Verdict::Quarantine);
}

#[tokio::test]
async fn an_update_that_a_crash_cut_short_is_dropped_and_the_copy_goes_on() {
    let mut control = Control::start(&[]).await;
    control.allow("bot", &["old"]).await;
    let mut sidecar = control.sidecar(&[], &[]).await;
    sidecar.process.terminate().await;
    let path = sidecar.data().join("snapshot");
    fs::write(&path, [fs::read(&path).unwrap(), vec![200, 0, 0, 0, 1, 2, 3, 4, 5]].concat())
        .unwrap();
    sidecar.restart().await;
    assert!(sidecar.process.log().contains("started from the saved snapshot"));
    allow_and_wait(&control, "bot", &["new".into()]).await;
    control.process.kill();
    sidecar.restart().await;
    assert_eq!(sidecar.verdict("bot", "new").await, Verdict::Allow);
}

#[tokio::test]
async fn many_updates_are_compacted_into_the_same_policy() {
    let mut control = Control::start(&[]).await;
    control.allow("steady", &["a"]).await;
    control.allow("gone", &["a"]).await;
    let mut sidecar = control.sidecar(&[], &[]).await;
    control.admin.delete("/v1/agents/gone").await;
    let tools = |round| (0..100).map(|n| format!("{round}-{n:0>400}")).collect::<Vec<_>>();
    for round in 0..12 {
        allow_and_wait(&control, "busy", &tools(round)).await;
    }
    let size = || fs::metadata(sidecar.data().join("snapshot")).unwrap().len();
    eventually("a compaction", async || size() < 300_000).await;
    allow_and_wait(&control, "late", &["a".into()]).await;
    control.process.kill();
    sidecar.restart().await;
    for (agent, tool, verdict) in [
        ("steady", "b", Verdict::Deny),
        ("gone", "b", Verdict::Allow),
        ("late", "b", Verdict::Deny),
        ("busy", &tools(10)[0], Verdict::Deny),
        ("busy", &tools(11)[0], Verdict::Allow),
    ] {
        assert_eq!(sidecar.verdict(agent, tool).await, verdict, "{agent}");
    }
}

#[tokio::test]
async fn a_disk_that_takes_no_write_stops_no_update_and_leaves_no_older_copy() {
    let mut control = Control::start(&[]).await;
    control.allow("bot", &["old"]).await;
    let mut sidecar = control.sidecar(&[], &[]).await;
    // A folder in a draft's place fails every write of that file, even for root.
    let drafts = ["quarantines.json.draft", "snapshot.draft"].map(|name| sidecar.data().join(name));
    drafts.iter().for_each(|draft| fs::create_dir(draft).unwrap());
    control.admin.post("/v1/agents/rogue/quarantine?wait=30s", json!({})).await;
    allow_and_wait(&control, "bot", &["new".into()]).await;
    assert_eq!(sidecar.verdict("bot", "old").await, Verdict::Deny);
    assert_eq!(sidecar.verdict("rogue", "a").await, Verdict::Quarantine);
    assert!(sidecar.ops.metric("sidegate_save_failures_total").await > 0.0);
    let snapshot = sidecar.data().join("snapshot");
    assert!(!snapshot.exists());

    drafts.iter().for_each(|draft| fs::remove_dir(draft).unwrap());
    eventually("a new copy", async || snapshot.exists()).await;
    control.process.kill();
    sidecar.restart().await;
    assert_eq!(sidecar.verdict("bot", "new").await, Verdict::Allow);
    assert_eq!(sidecar.verdict("rogue", "a").await, Verdict::Quarantine);
}

fn fixture(edit: impl Fn(Vec<u8>) -> Vec<u8>) -> (Home, Vec<&'static str>) {
    let home = Home::new();
    home.write("token", "a-token");
    let fixture = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/sidecar-v1");
    for name in ["snapshot", "standing", "quarantines.json"] {
        home.write(&format!("data/{name}"), edit(fs::read(fixture.join(name)).unwrap()));
    }
    let follow = ["--control", "unix:nothing.sock", "--token-file", "token", "--data", "data"];
    (
        home,
        [
            &follow[..],
            &[
                "--max-staleness",
                "36500d",
                "--listen",
                "127.0.0.1:0",
                "--ops-listen",
                "127.0.0.1:0",
            ],
        ]
        .concat(),
    )
}

#[tokio::test]
async fn a_data_folder_of_the_first_format_still_opens() {
    let (home, args) = fixture(|bytes| bytes);
    let sidecar = Sidecar::spawn(home, &args).await.ready().await;
    assert_eq!(sidecar.verdict("bot", "search").await, Verdict::Allow);
    assert_eq!(sidecar.verdict("bot", "other").await, Verdict::Deny);
    assert_eq!(sidecar.verdict("coder", "bash:rm x").await, Verdict::Deny);
    assert_eq!(sidecar.verdict("rogue", "search").await, Verdict::Quarantine);
}

#[tokio::test]
async fn a_copy_of_a_later_format_is_refused_and_left_alone() {
    let later = |bytes: Vec<u8>| match bytes.strip_prefix(b"sidegate policy copy, version 1") {
        Some(rest) => [b"sidegate policy copy, version 2", rest].concat(),
        None => bytes,
    };
    let (home, args) = fixture(later);
    let before = fs::read(home.path().join("data/snapshot")).unwrap();
    let ran = home.run(&[&["sidecar"], &args[..]].concat());
    assert!(ran.code == 1 && ran.stderr.contains("needs a newer Sidegate"), "{ran:?}");
    assert_eq!(fs::read(home.path().join("data/snapshot")).unwrap(), before);
}
