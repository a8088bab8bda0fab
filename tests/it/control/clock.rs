//! The system clock jumps. `.ci/postgres` installs libfaketime and runs these.

use reqwest::Method;
use serde_json::json;
use sidegate::proto::Verdict;

use super::{APPROVALS, approve, open_approval, start_asking_fleet};
use crate::{harness::Control, journal::through};

on_both_databases! {
    #[ignore = "needs libfaketime"]
    expired_tokens_and_approvals_stay_expired_when_the_clock_is_set_back,
    #[ignore = "needs libfaketime"]
    forward_jump_deletes_no_approval_or_journal_entry_and_is_logged,
}

async fn restart_with_clock_offset(control: &mut Control, offset: &str) {
    // The dynamic linker expands `$LIB`.
    let variables = [
        ("LD_PRELOAD", "/usr/$LIB/faketime/libfaketimeMT.so.1"),
        ("FAKETIME_DONT_FAKE_MONOTONIC", "1"),
        ("FAKETIME", offset),
    ];
    control.process.env.extend(variables.map(|(name, value)| (name.into(), value.into())));
    control.restart().await;
    assert!(!control.process.log().contains("LD_PRELOAD"), "libfaketime is not installed");
}

async fn expired_tokens_and_approvals_stay_expired_when_the_clock_is_set_back(store_args: &[&str]) {
    let (mut control, sidecar) = start_asking_fleet(store_args, &[]).await;
    let issued =
        control.admin.post("/v1/tokens", json!({"role": "viewer", "expires_in": "5m"})).await;
    let viewer = control.admin.with_token(issued["token"].as_str().unwrap());
    approve(&control, &open_approval(&sidecar, "approved").await, json!({})).await;
    let pending = format!("{APPROVALS}/{}", open_approval(&sidecar, "pending").await);

    for offset in ["+1h", "+0"] {
        restart_with_clock_offset(&mut control, offset).await;
        assert_eq!(viewer.send(Method::GET, "/v1/status", None).await.0, 401, "{offset}");
        assert_eq!(control.admin.get(&pending).await["expired"], true, "{offset}");
    }
    assert_eq!(control.admin.send(Method::POST, &format!("{pending}/approve"), None).await.0, 409);
    open_approval(&sidecar, "connected").await;
    assert_eq!(sidecar.verdict("bot", "approved").await, Verdict::Ask);
    // What is new follows the corrected clock.
    approve(&control, &open_approval(&sidecar, "new").await, json!({})).await;
    assert_eq!(sidecar.verdict("bot", "new").await, Verdict::Allow);
}

async fn forward_jump_deletes_no_approval_or_journal_entry_and_is_logged(store_args: &[&str]) {
    let (mut control, sidecar) = start_asking_fleet(store_args, &[]).await;
    let closed_id = open_approval(&sidecar, "closed").await;
    approve(&control, &closed_id, json!({})).await;
    let in_session = json!({"agent": "bot", "call": "x", "scope": "session", "session": "s"});
    control.admin.post("/v1/remembered-approvals", in_session).await;
    let decision_id = sidecar.decide("bot", "journalled").await.decision_id;
    through(&control, &decision_id).await;

    for _ in 0..3 {
        restart_with_clock_offset(&mut control, "+31d").await;
        control.process.logs("the system clock is more than a day ahead").await;
        // A write queues behind the retention pass of this start.
        control.token("viewer", &[]).await;
    }
    restart_with_clock_offset(&mut control, "+0").await;
    through(&control, &decision_id).await;
    control.admin.get(&format!("{APPROVALS}/{closed_id}")).await;
    assert_ne!(control.admin.get("/v1/remembered-approvals").await["remembered"], json!([]));
}
