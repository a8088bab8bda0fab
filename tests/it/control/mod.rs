//! The control plane under faults, floods and operator errors.

use serde_json::{Value, json};
use sidegate::proto::Verdict;

use crate::harness::{Control, Ran, Sidecar};

/// Runs each test with the `--data` arguments of SQLite, and with a `--database` on PostgreSQL.
macro_rules! on_both_databases {
    ($($(#[$attribute:meta])* $test:ident,)+) => {
        mod sqlite {
            $(#[tokio::test]
            $(#[$attribute])*
            async fn $test() {
                super::$test(&["--data", "data"]).await;
            })+
        }

        mod postgres {
            $(#[tokio::test]
            #[ignore = "needs PostgreSQL"]
            async fn $test() {
                let url = crate::store_postgres::fresh_database().await;
                super::$test(&["--database", &url]).await;
            })+
        }
    };
}

mod approval_storage;
mod bound_tokens;
mod clock;
mod database;
mod requests;
mod restore;
mod sidecar_ids;
mod token_review;
mod webhook;

const APPROVALS: &str = "/api/v1/beta/approvals";

/// A control plane on which every call asks, and a sidecar for all agents.
async fn start_asking_fleet(store_args: &[&str], other_args: &[&str]) -> (Control, Sidecar) {
    let control = Control::start(&[store_args, other_args].concat()).await;
    control.admin.put("/v1/files/p", json!({"default": "ask", "rules": []})).await;
    let sidecar = control.sidecar(&[], &[]).await;
    (control, sidecar)
}

/// Returns the id of the approval that a call of the agent `bot` waits for.
async fn open_approval(sidecar: &Sidecar, shorthand: &str) -> String {
    sidecar.comes_to(Verdict::Ask, "bot", shorthand).await.approval.unwrap().id
}

async fn approve(control: &Control, id: &str, body: Value) -> Value {
    control.admin.post(&format!("{APPROVALS}/{id}/approve?wait=30s"), body).await
}

/// Runs `sidegate control ARGS` on the store, and expects success.
fn run_store_command(control: &Control, store_args: &[&str], args: &[&str]) -> Ran {
    let output = control.run(&[&["control"], args, store_args].concat());
    assert_eq!(output.code, 0, "{output:?}");
    output
}
