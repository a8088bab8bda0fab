//! The clock that retention deletes by. It follows the system clock, but not across a forward jump.
//!
//! A jump cannot be distinguished from downtime, so the clock catches up gradually: a wrong system
//! clock costs little data before it is corrected, and data outlives its retention after downtime.

use std::{sync::Arc, time::Instant};

use jiff::{SignedDuration, Timestamp};
use parking_lot::Mutex;
use sqlx::AnyPool;

use super::unreadable;

/// The largest forward step of the system clock that is followed at once.
const MAX_STEP: SignedDuration = SignedDuration::from_hours(24);
/// After a larger step, the speed of this clock relative to monotonic time.
const CATCH_UP_RATE: u32 = 10;

/// Clones share their state. The default starts at the system time.
#[derive(Clone)]
pub struct RetentionClock(Arc<Mutex<State>>);

struct State {
    /// The latest time that was accepted. It never decreases.
    high_water_mark: Timestamp,
    updated_at: Instant,
    is_lagging: bool,
}

impl Default for RetentionClock {
    fn default() -> Self {
        Self::new(Timestamp::now())
    }
}

impl RetentionClock {
    fn new(high_water_mark: Timestamp) -> Self {
        let state = State { high_water_mark, updated_at: Instant::now(), is_lagging: false };
        Self(Arc::new(Mutex::new(state)))
    }

    /// Resumes from the saved time. A store without one resumes from its last recorded activity.
    pub(super) async fn load(policy: &AnyPool, fleet: &AnyPool) -> sqlx::Result<Self> {
        let read = async |pool: &AnyPool, query: &'static str| {
            sqlx::query_scalar::<_, i64>(query).fetch_optional(pool).await
        };
        let mut saved = read(fleet, "SELECT high_water_mark FROM retention_clock").await?;
        if saved.is_none() {
            let commit = read(policy, "SELECT at FROM commits ORDER BY revision DESC LIMIT 1");
            let heartbeat = read(fleet, "SELECT seen_at FROM replicas ORDER BY 1 DESC LIMIT 1");
            saved = commit.await?.max(heartbeat.await?);
        }
        let saved = saved.map(Timestamp::from_millisecond).transpose().map_err(unreadable)?;
        Ok(saved.map_or_else(Self::default, Self::new))
    }

    pub(crate) async fn save(&self, fleet: &AnyPool) -> sqlx::Result<()> {
        let query = sqlx::query(
            "INSERT INTO retention_clock (only_row, high_water_mark) VALUES (1, $1)
             ON CONFLICT (only_row) DO UPDATE SET high_water_mark = excluded.high_water_mark
             WHERE excluded.high_water_mark > retention_clock.high_water_mark",
        );
        query.bind(self.get_time().as_millisecond()).execute(fleet).await.map(drop)
    }

    /// The current time for retention. It is never later than the system time.
    pub fn get_time(&self) -> Timestamp {
        self.0.lock().advance(Timestamp::now(), Instant::now())
    }
}

impl State {
    fn advance(&mut self, system_time: Timestamp, instant: Instant) -> Timestamp {
        let elapsed = instant - std::mem::replace(&mut self.updated_at, instant);
        let caught_up = self.high_water_mark.saturating_add(elapsed * CATCH_UP_RATE);
        let caught_up = caught_up.unwrap_or(self.high_water_mark);
        let is_lagging = system_time.duration_since(caught_up) > MAX_STEP;
        if is_lagging && !self.is_lagging {
            tracing::warn!(
                %system_time,
                last_recorded_time = %self.high_water_mark,
                "the system clock is more than a day ahead of the last recorded time, so retention \
                 catches up gradually; check the clock unless the control plane was stopped that long"
            );
        }
        self.is_lagging = is_lagging;
        let time = if is_lagging { caught_up } else { system_time };
        self.high_water_mark = self.high_water_mark.max(time);
        time
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn forward_jump_is_followed_only_at_the_catch_up_rate() {
        let (start, instant) = (Timestamp::now(), Instant::now());
        let mut state = State { high_water_mark: start, updated_at: instant, is_lagging: false };
        let mut advance = |system_hours, monotonic_hours| {
            let system_time = start + SignedDuration::from_hours(system_hours);
            let time = state.advance(system_time, instant + Duration::from_hours(monotonic_hours));
            time.duration_since(start).as_hours()
        };
        assert_eq!(advance(5, 0), 5, "a small step");
        assert_eq!(advance(744, 0), 5, "a jump");
        assert_eq!(advance(745, 1), 15);
        assert_eq!(advance(6, 1), 6, "the system clock is corrected");
        assert_eq!(advance(-744, 1), -744, "a backward jump");
        assert_eq!(advance(7, 2), 7);
        assert_eq!(advance(844, 100), 844, "caught up");
    }
}
