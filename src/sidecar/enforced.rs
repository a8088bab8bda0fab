//! What the sidecar enforces now. One task writes it, and every call reads it without a lock.

use std::sync::Arc;

use arc_swap::{ArcSwap, Guard};
use jiff::Timestamp;

use super::{follow::PolicyAge, served::Served};
use crate::{
    engine::{Agents, Snapshot},
    proto::HEARTBEAT,
    runtime::Readiness,
};

const PART: &str = "policy";

/// A policy and all that qualifies it, swapped as one, so that no call sees half an update.
#[derive(Clone)]
pub struct Slice {
    pub snapshot: Snapshot,
    /// The agents whose policy the snapshot holds. Any other would look open.
    pub served: Arc<Served>,
    pub trust: Trust,
}

#[derive(Clone)]
pub enum Trust {
    /// Read from files, which are their own authority.
    Always,
    /// It was the control plane's current policy this long ago.
    Confirmed(Arc<PolicyAge>),
    /// The control plane has refused the token, in these words.
    Revoked(Arc<str>),
}

impl Trust {
    /// Why the policy may not be used, if it may not.
    pub fn doubt(&self, now: Timestamp) -> Option<String> {
        match self {
            Self::Always => None,
            Self::Confirmed(age) => age.is_stale(now)
                .then(|| format!("The sidecar's policy is stale: the control plane last confirmed it at {:.0}, so every call is denied until it does again.", age.confirmed_at)),
            Self::Revoked(why) => Some(format!(
                "The sidecar's token is revoked or no longer valid ({why}), so every call is denied until an operator gives it a new one."
            )),
        }
    }
}

pub struct Enforced {
    slice: ArcSwap<Option<Slice>>,
    readiness: Readiness,
}

impl Enforced {
    pub fn new(readiness: Readiness) -> Self {
        readiness.block(PART, "waiting for the first snapshot");
        Self { slice: ArcSwap::default(), readiness }
    }

    /// Hold it briefly, and never across an `await`.
    pub fn load(&self) -> Guard<Arc<Option<Slice>>> {
        self.slice.load()
    }

    /// `None` before the first snapshot.
    pub fn agents<T>(&self, read: impl FnOnce(&Agents) -> T) -> Option<T> {
        (**self.load()).as_ref().map(|slice| read(&slice.snapshot.agents))
    }

    pub fn swap(&self, slice: Slice) {
        self.slice.store(Arc::new(Some(slice)));
        self.readiness.unblock(PART);
    }

    /// Says what stands in the way of a first snapshot. Once there is one, the sidecar stays ready.
    pub fn waiting_for(&self, obstacle: &str) {
        if self.load().is_none() {
            self.readiness.block(PART, format!("waiting for the first snapshot: {obstacle}"));
        }
    }

    /// Keeps the policy's age advancing, and saved, while no call reads it.
    pub(crate) async fn track_policy_age(self: Arc<Self>) {
        loop {
            tokio::time::sleep(HEARTBEAT / 2).await;
            if let Some(Slice { trust: Trust::Confirmed(age), .. }) = &**self.load() {
                age.update_age(Timestamp::now());
            }
        }
    }

    pub fn why_not_ready(&self) -> String {
        self.readiness.check().err().unwrap_or_default()
    }
}
