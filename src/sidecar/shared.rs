//! The state where the calls and the source of policy meet.

use std::sync::Arc;

use super::{enforced::Enforced, metrics::Metrics, quarantines::Quarantines};
use crate::engine::Gate;

#[derive(Clone)]
pub struct Shared {
    /// As `--agent` gave them.
    pub agents: Vec<String>,
    pub enforced: Arc<Enforced>,
    pub gate: Arc<Gate>,
    pub quarantines: Arc<Quarantines>,
    pub metrics: Arc<Metrics>,
}
