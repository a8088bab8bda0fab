//! The time since the control plane confirmed the policy. It never decreases, whatever the system
//! clock does, and a restart resumes from the greatest value observed.

use std::{
    path::Path,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
    time::{Duration, Instant},
};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::records::RecordFile;
use crate::proto::HEARTBEAT;

#[derive(Clone, Serialize, Deserialize)]
struct SavedAge {
    confirmed_at: Timestamp,
    age_ms: u64,
}

pub(crate) struct PolicyAge {
    pub(crate) confirmed_at: Timestamp,
    max_age: Duration,
    /// The age at an instant of the monotonic clock.
    origin: (Duration, Instant),
    observed_ms: AtomicU64,
    file: RecordFile<SavedAge>,
}

impl PolicyAge {
    /// Resumes from the age that `directory` holds for the confirmation at `confirmed_at`.
    pub(super) fn load(directory: &Path, confirmed_at: Timestamp, max_age: Duration) -> Self {
        let file = RecordFile::<SavedAge>::new(directory.join("age"));
        let saved = file.read().ok().flatten().filter(|saved| saved.confirmed_at == confirmed_at);
        let age_ms = saved.map_or(0, |saved| saved.age_ms);
        let age = Self::new(file, confirmed_at, max_age, age_ms);
        // Also allocates the file, so that later writes succeed on a full disk.
        age.record_age(age.get_age(Timestamp::now()));
        age
    }

    /// The age of a later confirmation.
    pub(super) fn restart_at(&self, confirmed_at: Timestamp) -> Self {
        Self::new(self.file.clone(), confirmed_at, self.max_age, 0)
    }

    fn new(
        file: RecordFile<SavedAge>,
        confirmed_at: Timestamp,
        max_age: Duration,
        age_ms: u64,
    ) -> Self {
        let origin = (Duration::from_millis(age_ms), Instant::now());
        Self { confirmed_at, max_age, origin, observed_ms: age_ms.into(), file }
    }

    pub(crate) fn get_age(&self, now: Timestamp) -> Duration {
        // The absolute difference, so that a clock before `confirmed_at` keeps no policy fresh.
        now.duration_since(self.confirmed_at).unsigned_abs().max(self.get_observed_age())
    }

    /// The first true result is saved before it is returned.
    pub(crate) fn is_stale(&self, now: Timestamp) -> bool {
        let age = self.get_age(now);
        if age > self.max_age && self.get_observed_age() <= self.max_age {
            self.record_age(age);
        }
        age > self.max_age
    }

    /// Accounts for the monotonic clock, which decisions do not read. Call it periodically.
    pub(crate) fn update_age(&self, now: Timestamp) {
        let age = self.get_age(now).max(self.origin.0 + self.origin.1.elapsed());
        if age > (2 * HEARTBEAT).min(self.max_age) {
            self.record_age(age);
        }
    }

    fn get_observed_age(&self) -> Duration {
        Duration::from_millis(self.observed_ms.load(Relaxed))
    }

    fn record_age(&self, age: Duration) {
        let age_ms = age.as_nanos().div_ceil(1_000_000) as u64;
        let previous_ms = self.observed_ms.fetch_max(age_ms, Relaxed);
        let saved = SavedAge { confirmed_at: self.confirmed_at, age_ms: age_ms.max(previous_ms) };
        let written = self.file.write(&saved);
        let became_stale = age > self.max_age && Duration::from_millis(previous_ms) <= self.max_age;
        if became_stale && let Err(error) = written.and_then(|file| file.sync_data()) {
            tracing::error!(%error, "cannot save that the policy is stale");
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const HOUR: Duration = Duration::from_hours(1);

    #[test]
    fn stale_policy_stays_stale_after_clock_rollback_and_restart() {
        let (directory, now) = (tempfile::tempdir().unwrap(), Timestamp::now());
        let age = PolicyAge::load(directory.path(), now, HOUR);
        assert!(!age.is_stale(now));
        assert!(age.is_stale(now + 2 * HOUR));
        assert!(age.is_stale(now));
        assert!(PolicyAge::load(directory.path(), now, HOUR).is_stale(now));
        assert!(!PolicyAge::load(directory.path(), now, 3 * HOUR).is_stale(now));
        assert!(!age.restart_at(now + HEARTBEAT).is_stale(now));
        assert!(!PolicyAge::load(directory.path(), now + HEARTBEAT, HOUR).is_stale(now));
    }

    #[test]
    fn age_grows_while_the_system_clock_is_stopped() {
        let (directory, now) = (tempfile::tempdir().unwrap(), Timestamp::now());
        let age = PolicyAge::load(directory.path(), now, Duration::from_millis(50));
        std::thread::sleep(Duration::from_millis(60));
        age.update_age(now);
        assert!(age.is_stale(now));
    }
}
