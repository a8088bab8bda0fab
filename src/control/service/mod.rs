//! What the control plane does. REST, gRPC and the dashboard only translate to and from these
//! methods, each of which checks its caller's role and agents itself.

mod agents;
mod apply;
mod approvals;
mod bound_tokens;
mod digests;
mod edit;
mod enforcement;
mod follow;
mod history;
mod policies;
mod preview;
mod quarantine;
mod rollback;
mod sessions;
mod status;
mod tokens;
mod unknown_agent;
mod workloads;
mod write;

use std::{
    collections::HashMap,
    sync::{Arc, atomic::AtomicU64},
};

pub use agents::{AgentDetail, AgentPage, AgentQuery, AgentSummary, Permissions};
pub use apply::{Action, Applied, ApplyOptions, Difference, Repository};
pub use approvals::{AheadOfCall, ApprovalPage, ApprovalQuery, Approvals, NewAnswer, Remembered};
use arc_swap::ArcSwap;
pub use edit::{IfMatch, Proposal, Tagged};
pub use enforcement::Enforcement;
pub use history::{CommitDetail, CommitPage, HistoryQuery};
pub use policies::PolicySummary;
pub use preview::Preview;
pub use quarantine::Quarantined;
use serde::Deserialize;
pub use sessions::{Session, SignInCode};
pub use status::{SidecarPage, SidecarQuery, SidecarView, Status};
pub use tokens::{IssuedToken, NewToken};
use tokio::sync::{Mutex, watch};
pub use unknown_agent::UnknownAgent;
pub use write::{Write, Written};

use super::{
    catalog::Catalog,
    error::{Error, Result},
    fleet::Fleet,
    identity::Principal,
    journal::Journal,
    kubernetes::Reviewer,
    metrics::Counters,
    store::Store,
};
use crate::{engine::MaskingRules, limits, runtime::Readiness};

/// One replica. Cheap to clone.
#[derive(Clone)]
pub struct Service(Arc<Shared>);

pub struct Shared {
    pub store: Store,
    pub fleet: Fleet,
    pub journal: Journal,
    approvals: Approvals,
    /// Present if sidecars may sign in with service-account tokens.
    reviewer: Option<Reviewer>,
    /// Blocked while this replica cannot tell what the database holds.
    pub readiness: Readiness,
    pub counters: Counters,
    catalog: ArcSwap<Catalog>,
    /// Held to replace the catalog.
    writer: Mutex<()>,
    /// How many callers have asked for the latest catalog, and how many of them a finished read serves.
    asked: AtomicU64,
    answered: Mutex<u64>,
    connected: watch::Sender<bool>,
    signals: watch::Sender<u64>,
    /// By hash, the tokens that live only as long as this process.
    local_tokens: parking_lot::Mutex<HashMap<String, Principal>>,
}

impl std::ops::Deref for Service {
    type Target = Shared;

    fn deref(&self) -> &Shared {
        &self.0
    }
}

impl Service {
    /// Reads the store. [`follow`](Self::follow) then keeps up with it.
    pub async fn open(
        store: Store,
        journal: Journal,
        approvals: Approvals,
        reviewer: Option<Reviewer>,
    ) -> Result<Self> {
        let service = Self(Arc::new(Shared {
            fleet: Fleet::new(store.fleet.clone()),
            store,
            journal,
            approvals,
            reviewer,
            readiness: Readiness::default(),
            counters: Counters::default(),
            catalog: ArcSwap::default(),
            writer: Mutex::default(),
            asked: AtomicU64::new(0),
            answered: Mutex::default(),
            connected: watch::Sender::new(true),
            signals: watch::Sender::new(0),
            local_tokens: Default::default(),
        }));
        service.catch_up().await?;
        service.fleet.reload(&service.store.policy).await?;
        Ok(service)
    }

    /// The store as this replica last saw it. After [`authenticate`](Self::authenticate), that
    /// holds every write that was answered before, on any replica.
    pub fn catalog(&self) -> Arc<Catalog> {
        self.catalog.load_full()
    }

    fn get_masking(&self) -> Arc<MaskingRules> {
        self.catalog.load().snapshot.masking.clone()
    }

    /// Changes after each commit, on any replica, of a write that called [`Write::signal`].
    pub fn signals(&self) -> watch::Receiver<u64> {
        self.signals.subscribe()
    }
}

/// Runs work on a thread of its own if it is `large`, so that heartbeats keep flowing.
pub async fn compute<T: Send + 'static>(
    large: bool,
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    if large { tokio::task::spawn_blocking(work).await.map_err(Error::internal)? } else { work() }
}

/// The length of a page.
#[derive(Debug, Clone, Copy, Deserialize, utoipa::ToSchema)]
#[serde(try_from = "usize")]
pub struct Limit(usize);

impl Limit {
    /// A length that is known to be allowed.
    pub const fn of<const LENGTH: usize>() -> Self {
        const { assert!(0 < LENGTH && LENGTH <= limits::PAGE_ENTRIES) };
        Self(LENGTH)
    }

    pub fn get(self) -> usize {
        self.0
    }

    /// The first page of `items`, and the item that starts the next.
    fn page<T>(self, mut items: impl Iterator<Item = T>) -> (Vec<T>, Option<T>) {
        (items.by_ref().take(self.0).collect(), items.next())
    }
}

impl Default for Limit {
    fn default() -> Self {
        Self(100)
    }
}

impl TryFrom<usize> for Limit {
    type Error = String;

    fn try_from(limit: usize) -> Result<Self, String> {
        let allowed = (1..=limits::PAGE_ENTRIES).contains(&limit).then_some(Self(limit));
        allowed.ok_or_else(|| format!("a page holds from 1 to {} entries", limits::PAGE_ENTRIES))
    }
}
