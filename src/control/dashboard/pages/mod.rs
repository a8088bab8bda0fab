//! One file a page, with the actions that belong to it.

mod agent;
mod agents;
mod approval;
mod approvals;
mod decision;
mod fleet;
mod history;
mod journal;
mod policies;
mod policy;
mod trial;

use axum::{
    Router,
    routing::{get, post},
};
use serde::Deserialize;

use crate::{
    control::{Service, service::Limit},
    policy::Name,
};

/// The rows of a page.
const ROWS: Limit = Limit::of::<50>();
/// The rows of a card that shows only the latest.
const LATEST: Limit = Limit::of::<10>();

#[derive(Deserialize)]
struct ByName {
    name: Name,
}

#[derive(Deserialize)]
struct ById {
    id: String,
}

#[derive(Deserialize)]
struct Paging {
    #[serde(default)]
    cursor: String,
}

pub fn routes() -> Router<Service> {
    Router::new()
        .route("/ui/agents", get(agents::page))
        .route("/ui/agent", get(agent::page))
        .route("/ui/agent/quarantine", post(agent::quarantine))
        .route("/ui/agent/release", post(agent::release))
        .route("/ui/approvals", get(approvals::inbox))
        .route("/ui/approvals/remembered", get(approvals::remembered))
        .route("/ui/approvals/revoke", post(approvals::revoke))
        .route("/ui/approvals/history", get(approvals::history))
        .route("/ui/approval", get(approval::page))
        .route("/ui/approval/answer", post(approval::answer))
        .route("/ui/journal", get(journal::page))
        .route("/ui/decision", get(decision::page))
        .route("/ui/policies", get(policies::page))
        .route("/ui/policy", get(policy::page))
        .route("/ui/policy/delete", post(policy::delete))
        .route("/ui/try", post(trial::explain))
        .route("/ui/history", get(history::page))
        .route("/ui/commit", get(history::commit))
        .route("/ui/rollback", post(history::rollback))
        .route("/ui/fleet", get(fleet::page))
        .route("/ui/fleet/forget", post(fleet::forget))
}
