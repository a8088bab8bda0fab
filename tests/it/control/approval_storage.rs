//! What approvals leave in the database: no secret after the answer, and a bounded size.

use std::fs;

use reqwest::Method;
use serde_json::json;
use sidegate::{
    limits,
    proto::{DecideRequest, Verdict},
};

use super::{APPROVALS, approve, open_approval, run_store_command, start_asking_fleet};
use crate::harness::{Control, Sidecar, call, eventually};

on_both_databases! {
    pending_secret_survives_a_restart_and_is_in_no_dump,
    pending_bytes_are_limited_for_each_agent_and_sidecar,
    expired_approvals_are_evicted_past_the_quota,
}

const SECRET: &str = "hunter2-pending";
const MAX_COUNT_PER_AGENT: usize = limits::UNANSWERED_BYTES_PER_AGENT / ARGUMENT_BYTES + 1;
const ARGUMENT_BYTES: usize = 250_000;

fn has_secret(bytes: &[u8]) -> bool {
    memchr::memmem::find(bytes, SECRET.as_bytes()).is_some()
}

async fn pending_secret_survives_a_restart_and_is_in_no_dump(store_args: &[&str]) {
    let (mut control, sidecar) = start_asking_fleet(store_args, &[]).await;
    let command = format!("bash:deploy --password {SECRET}");
    let id = open_approval(&sidecar, &command).await;
    let dump = run_store_command(&control, store_args, &["dump", "-"]).stdout;
    assert!(dump.contains(&id) && !dump.contains(SECRET), "{dump}");

    control.restart().await;
    let path = format!("{APPROVALS}/{id}");
    assert!(control.admin.get(&path).await.to_string().contains(SECRET));
    let viewer = control.admin.with_token(&control.token("viewer", &[]).await.1);
    assert_eq!(viewer.get(&path).await["digest"], "", "it would confirm a guess");
    approve(&control, &id, json!({})).await;
    sidecar.comes_to(Verdict::Allow, "bot", &command).await;

    let target = Control::start(&[]).await;
    target.process.home.write("backup", dump);
    run_store_command(&target, &["--data", "data"], &["restore", "backup"]);
    assert_eq!(target.admin.send(Method::POST, &format!("{path}/approve"), None).await.0, 409);
}

#[tokio::test]
async fn masking_rules_of_the_policy_apply_to_approvals() {
    assert_approvals_are_masked(json!({"masking": {"patterns": [SECRET]}})).await;
}

#[tokio::test]
async fn secret_values_of_program_specs_are_masked_in_approvals() {
    assert_approvals_are_masked(json!({"programs": {"deploy": {"operands": ["secret"]}}})).await;
}

async fn assert_approvals_are_masked(policy: serde_json::Value) {
    let (control, sidecar) = start_asking_fleet(&[], &[]).await;
    control.admin.put("/v1/files/masking", policy).await;
    let command = format!("bash:deploy {SECRET}");
    let id = open_approval(&sidecar, &command).await;
    let dump = || run_store_command(&control, &["--data", "data"], &["dump", "-"]).stdout;
    assert!(!dump().contains(&format!("deploy {SECRET}")));
    let response = approve(&control, &id, json!({"scope": "always"})).await;
    assert!(!response.to_string().contains(SECRET), "{response}");
    assert!(!dump().contains(&format!("deploy {SECRET}")));
    assert_eq!(sidecar.verdict("bot", &command).await, Verdict::Allow);
}

#[tokio::test]
async fn secret_leaves_every_sqlite_file_on_answer_and_on_expiry() {
    for (timeout, padding) in [("5m", 0), ("5m", 20_000), ("2s", 0)] {
        let (control, sidecar) = start_asking_fleet(&[], &["--approval-timeout", timeout]).await;
        let is_on_disk = || {
            let files = fs::read_dir(control.data()).unwrap().map(|file| file.unwrap().path());
            files.filter_map(|path| fs::read(path).ok()).any(|bytes| has_secret(&bytes))
        };
        let command = format!("bash:deploy {} --password {SECRET}", "x".repeat(padding));
        let id = open_approval(&sidecar, &command).await;
        if timeout == "5m" {
            assert!(is_on_disk());
            approve(&control, &id, json!({"scope": "always"})).await;
        }
        eventually("the erasure of the secret", async || !is_on_disk()).await;
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn secret_is_never_in_the_wal_of_postgres() {
    let url = crate::store_postgres::fresh_database().await;
    let (control, sidecar) = start_asking_fleet(&["--database", &url], &[]).await;
    let id = open_approval(&sidecar, &format!("bash:deploy --password {SECRET}")).await;
    approve(&control, &id, json!({})).await;

    let database = sidegate::control::store::Database::postgres(&url).await.unwrap();
    let query = sqlx::query_scalar("SELECT current_setting('data_directory')");
    let data_directory: String = query.fetch_one(&database.pool).await.unwrap();
    let segments = fs::read_dir(format!("{data_directory}/pg_wal")).unwrap();
    let segments: Vec<_> =
        segments.filter_map(|file| fs::read(file.unwrap().path()).ok()).collect();
    assert!(segments.iter().any(|bytes| memchr::memmem::find(bytes, id.as_bytes()).is_some()));
    assert!(!segments.iter().any(|bytes| has_secret(bytes)));
}

/// Returns the reason of a denial.
async fn send_large_ask(sidecar: &Sidecar, agent: &str, index: usize) -> Option<String> {
    let arguments_json = json!({"index": index, "text": "x".repeat(ARGUMENT_BYTES)}).to_string();
    let response = sidecar.try_decide(DecideRequest { arguments_json, ..call(agent, "mail") });
    Some(response.await.unwrap()).filter(|it| it.verdict() != Verdict::Ask).map(|it| it.reason)
}

async fn pending_bytes_are_limited_for_each_agent_and_sidecar(store_args: &[&str]) {
    let (control, sidecar) = start_asking_fleet(store_args, &["--approval-timeout", "1h"]).await;
    control.allow("named", &["*"]).await;
    for index in 0..MAX_COUNT_PER_AGENT {
        send_large_ask(&sidecar, "flood", index).await;
    }
    let reason = send_large_ask(&sidecar, "flood", usize::MAX).await.unwrap();
    assert!(reason.contains("the agent has reached the limit of 16 MiB"), "{reason}");
    assert_eq!(send_large_ask(&sidecar, "other", 0).await, None);

    for index in 0..3 * MAX_COUNT_PER_AGENT {
        send_large_ask(&sidecar, &format!("invented-{index}"), 0).await;
    }
    let reason = send_large_ask(&sidecar, "invented", 0).await.unwrap();
    assert!(reason.contains("limit of 64 MiB"), "{reason}");
    assert_eq!(send_large_ask(&sidecar, "named", 0).await, None);
}

async fn expired_approvals_are_evicted_past_the_quota(store_args: &[&str]) {
    let (control, sidecar) = start_asking_fleet(store_args, &["--approval-timeout", "1s"]).await;
    let other_agents = format!("{APPROVALS}/{}", open_approval(&sidecar, "x").await);
    let response = sidecar.decide("flood", "oldest").await;
    let oldest = format!("{APPROVALS}/{}", response.approval.unwrap().id);
    for index in 0..=MAX_COUNT_PER_AGENT {
        eventually("a free quota", async || {
            send_large_ask(&sidecar, "flood", index).await.is_none()
        })
        .await;
    }
    eventually("an eviction", async || {
        control.admin.send(Method::GET, &oldest, None).await.0 == 404
    })
    .await;
    assert_eq!(control.admin.get(&other_agents).await["expired"], true);
}
