//! Whether a program should be sent work, and if not, what it waits for.

use std::collections::BTreeMap;

use futures::{Stream, StreamExt};
use tokio::sync::watch;
use tokio_stream::wrappers::WatchStream;

/// Ready while no part waits for anything. Clones share their state.
#[derive(Debug, Clone, Default)]
pub struct Readiness(watch::Sender<BTreeMap<&'static str, String>>);

impl Readiness {
    /// Says why `part` is not ready, such as "waiting for the database".
    pub fn block(&self, part: &'static str, reason: impl Into<String>) {
        let reason = reason.into();
        self.0.send_if_modified(|waits| waits.insert(part, reason).is_none());
    }

    pub fn unblock(&self, part: &'static str) {
        self.0.send_if_modified(|waits| waits.remove(part).is_some());
    }

    /// `Err` holds a line for each part that is not ready.
    pub fn check(&self) -> Result<(), String> {
        let waits = self.0.borrow();
        let lines: Vec<_> = waits.iter().map(|(part, why)| format!("{part}: {why}")).collect();
        if lines.is_empty() { Ok(()) } else { Err(lines.join("\n")) }
    }

    pub async fn ready(&self) {
        self.0.subscribe().wait_for(BTreeMap::is_empty).await.ok();
    }

    /// Whether it is ready: now, and after each change.
    pub fn changes(&self) -> impl Stream<Item = bool> + use<> {
        WatchStream::new(self.0.subscribe()).map(|waits| waits.is_empty())
    }
}
