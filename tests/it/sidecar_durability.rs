//! A restart undoes no quarantine, even one that could not be saved.

use std::fs;

use reqwest::Method;
use serde_json::json;
use sidegate::proto::Verdict;
use tonic::Code;

use crate::harness::{Control, Sidecar, call, eventually};

const QUARANTINE_POLICY: &str = "rules: [{tool: exfiltrate, action: quarantine}]";

/// A directory at the path of the temporary file fails each save, even for root.
fn block_quarantine_writes(sidecar: &Sidecar) {
    fs::create_dir(sidecar.data().join("quarantines.json.draft")).unwrap();
}

#[tokio::test]
async fn update_is_not_acknowledged_while_a_restart_would_undo_it() {
    let control = Control::start(&[]).await;
    let sidecar = control.sidecar(&[], &[]).await;
    block_quarantine_writes(&sidecar);
    let snapshot = sidecar.data().join("snapshot");
    fs::remove_file(&snapshot).unwrap();
    fs::create_dir(&snapshot).unwrap();

    let path = "/v1/agents/rogue/quarantine?wait=3s";
    let (_, receipt) = control.admin.send(Method::POST, path, Some(json!({}))).await;
    assert_eq!(receipt["enforcement"]["enforced"], false, "{receipt}");
    sidecar.comes_to(Verdict::Quarantine, "rogue", "search").await;
    let is_refusing =
        async || control.admin.get("/v1/sidecars").await.to_string().contains("writable");
    eventually("a refusal", is_refusing).await;

    fs::remove_dir(&snapshot).unwrap();
    fs::remove_dir(sidecar.data().join("quarantines.json.draft")).unwrap();
    eventually("an acknowledgement", async || {
        control.admin.get("/v1/sidecars").await["sidecars"][0]["current"] == true
    })
    .await;
    assert!(!is_refusing().await);
}

#[tokio::test]
async fn unsaved_rule_quarantine_blocks_a_restart_from_the_snapshot() {
    let mut control = Control::start(&[]).await;
    control.process.home.write("policy.yaml", QUARANTINE_POLICY);
    assert_eq!(control.run(&["apply", "policy.yaml"]).code, 0);
    let mut sidecar = control.sidecar(&[], &[]).await;
    control.process.kill();
    block_quarantine_writes(&sidecar);
    assert_eq!(sidecar.verdict("rogue", "exfiltrate").await, Verdict::Quarantine);
    sidecar.respawn().await;
    assert_eq!(
        sidecar.try_decide(call("rogue", "search")).await.unwrap_err().code(),
        Code::Unavailable
    );
}

#[tokio::test]
async fn unsaved_rule_quarantine_blocks_a_restart_on_files() {
    let mut sidecar = Sidecar::on_policy(QUARANTINE_POLICY, &[]).await;
    block_quarantine_writes(&sidecar);
    assert_eq!(sidecar.verdict("rogue", "exfiltrate").await, Verdict::Quarantine);
    sidecar.process.respawn();
    assert_eq!(sidecar.process.exit().await.code(), Some(1));
    assert!(sidecar.process.log().contains("quarantines.lock"));
}

#[tokio::test]
async fn quarantine_is_saved_after_the_data_directory_was_deleted() {
    let mut sidecar = Sidecar::on_policy(QUARANTINE_POLICY, &[]).await;
    fs::rename(sidecar.data(), sidecar.data().with_extension("deleted")).unwrap();
    assert_eq!(sidecar.verdict("rogue", "exfiltrate").await, Verdict::Quarantine);
    sidecar.restart().await;
    assert_eq!(sidecar.verdict("rogue", "search").await, Verdict::Quarantine);
}
