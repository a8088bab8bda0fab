//! A restore revives nothing that was revoked or spent.

use reqwest::Method;
use serde_json::json;
use sidegate::proto::Verdict;

use super::{APPROVALS, approve, open_approval, run_store_command, start_asking_fleet};
use crate::harness::Control;

on_both_databases! {
    restore_keeps_revocations_refusals_and_spent_approvals,
    approval_that_only_the_dump_has_allows_nothing,
}

async fn restore_keeps_revocations_refusals_and_spent_approvals(store_args: &[&str]) {
    let (mut control, sidecar) = start_asking_fleet(store_args, &[]).await;
    let (revoked_id, revoked_token) = control.token("viewer", &[]).await;
    let (_, valid_token) = control.token("viewer", &[]).await;
    for tool in ["spent", "unspent"] {
        approve(&control, &open_approval(&sidecar, tool).await, json!({})).await;
    }
    let remembered_id = open_approval(&sidecar, "remembered").await;
    approve(&control, &remembered_id, json!({"scope": "always"})).await;
    let pending_id = open_approval(&sidecar, "pending").await;
    run_store_command(&control, store_args, &["dump", "backup"]);

    assert_eq!(sidecar.verdict("bot", "spent").await, Verdict::Allow);
    control.admin.delete(&format!("/v1/tokens/{revoked_id}")).await;
    control.admin.delete(&format!("/v1/remembered-approvals/{remembered_id}?wait=30s")).await;
    control.admin.post(&format!("{APPROVALS}/{pending_id}/deny"), json!({})).await;
    let refusal = json!({"agent": "bot", "pattern": "refused", "deny": true});
    control.admin.post("/v1/remembered-approvals", refusal).await;

    for is_restarted in [false, true] {
        run_store_command(&control, store_args, &["restore", "backup", "--replace"]);
        if is_restarted {
            control.restart().await;
        }
        for (token, expected) in [(&revoked_token, 401), (&valid_token, 200)] {
            let client = control.admin.with_token(token);
            assert_eq!(client.send(Method::GET, "/v1/status", None).await.0, expected);
        }
        let lists = crate::rest::only("x");
        control.admin.put("/v1/agents/barrier/permissions?wait=60s", lists).await;
        open_approval(&sidecar, "connected").await;
        for (tool, expected) in [
            ("spent", Verdict::Ask),
            ("remembered", Verdict::Ask),
            ("pending", Verdict::Deny),
            ("refused", Verdict::Deny),
            ("unspent", if is_restarted { Verdict::Ask } else { Verdict::Allow }),
        ] {
            assert_eq!(sidecar.verdict("bot", tool).await, expected, "{tool}");
        }
    }
}

async fn approval_that_only_the_dump_has_allows_nothing(store_args: &[&str]) {
    let source_args = ["--data", "source"];
    let (source, sidecar) = start_asking_fleet(&source_args, &[]).await;
    approve(&source, &open_approval(&sidecar, "pay").await, json!({})).await;
    let dump = run_store_command(&source, &source_args, &["dump", "-"]).stdout;
    assert_eq!(sidecar.verdict("bot", "pay").await, Verdict::Allow);

    let target = Control::start(store_args).await;
    target.process.home.write("backup", dump);
    run_store_command(&target, store_args, &["restore", "backup"]);
    assert_eq!(target.sidecar(&[], &[]).await.verdict("bot", "pay").await, Verdict::Ask);
}
