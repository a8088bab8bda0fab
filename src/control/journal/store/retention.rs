//! Removes expired entries, in steps small enough that no sidecar waits long.

use jiff::{SignedDuration, Timestamp};

use super::{Store, once, write::AGENT_REFRESH};
use crate::{
    control::journal::{batch::HOUR, posting::PAGE_BITS},
    journal::{parse_age, parse_size},
};

/// How much of the journal is kept.
#[derive(Debug, Clone, Copy, clap::Args)]
#[command(next_help_heading = "Journal")]
pub struct Retention {
    /// How long journal entries are kept
    #[arg(long = "journal-max-age", env = "SIDEGATE_JOURNAL_MAX_AGE", value_name = "AGE", default_value = "30d", value_parser = parse_age)]
    pub max_age: SignedDuration,
    /// The size past which the agents with the most journal entries lose their oldest
    #[arg(long = "journal-max-size", env = "SIDEGATE_JOURNAL_MAX_SIZE", value_name = "SIZE", default_value = "4GiB", value_parser = parse_size)]
    pub max_size: u64,
}

/// The same as the flags' defaults.
impl Default for Retention {
    fn default() -> Self {
        Self { max_age: SignedDuration::from_hours(30 * 24), max_size: 4 << 30 }
    }
}

impl Retention {
    /// In microseconds.
    pub(super) fn age(&self) -> i64 {
        self.max_age.as_micros().try_into().unwrap_or(i64::MAX / 2)
    }

    pub(super) fn bytes(&self) -> i64 {
        self.max_size.try_into().unwrap_or(i64::MAX)
    }
}

impl Store {
    /// Age is counted from arrival up to `retention_time`, so a sidecar's clock plays no part. Replicas may all do this.
    pub async fn expire(
        &self,
        retention: Retention,
        retention_time: Timestamp,
    ) -> sqlx::Result<()> {
        let cutoff = retention_time.as_microsecond() - retention.age();
        let future = Timestamp::now().as_microsecond() + 24 * HOUR;
        let (mut transaction, last_id) = self.lock().await?;
        let parts: Vec<(i64, i64, i64)> =
            sqlx::query_as("SELECT id, entries, written FROM journal_parts ORDER BY id")
                .fetch_all(&mut *transaction)
                .await?;
        // A part written under a wrong clock expires with its neighbours: one dated too early waits
        // for those before it, and one dated in the future goes with the first that follows it.
        let candidates =
            parts.iter().take_while(|(.., written)| !(cutoff..future).contains(written));
        let expired_count = (1..)
            .zip(candidates)
            .filter(|(_, (.., written))| *written < cutoff)
            .last()
            .map_or(0, |(count, _)| count);
        let first_kept = parts.get(expired_count).map_or(last_id + 1, |(id, ..)| *id);
        if expired_count > 0 {
            let entries: i64 = parts[..expired_count].iter().map(|(_, entries, _)| entries).sum();
            tracing::info!(
                entries,
                "removing journal entries that are older than --journal-max-age"
            );
        }
        // From here no query sees them. What a crash leaves of the rest goes the next time.
        once(format!("DELETE FROM journal_parts WHERE id < {first_kept}"))
            .execute(&mut *transaction)
            .await?;
        transaction.commit().await?;

        // A sidecar that was down may send a segment again, which must not be taken for new.
        let forgotten = cutoff - 30 * 24 * HOUR;
        for (table, key, column, before, step) in [
            ("journal_blocks", "id", "id", first_kept, 256),
            ("journal_pages", "id", "id", first_kept << PAGE_BITS, 256),
            ("journal_rows", "part, term, latest, block", "part", first_kept, 2048),
            ("journal_verdicts", "start, verdict", "start", cutoff - HOUR, 2048),
            ("journal_hits", "start, hash", "start", cutoff - HOUR, 2048),
            ("journal_gaps", "id", "written", cutoff, 2048),
            ("journal_agents", "id", "written", cutoff - AGENT_REFRESH, 2048),
            ("journal_segments", "id", "written", forgotten, 2048),
        ] {
            let oldest =
                format!("SELECT {key} FROM {table} WHERE {column} < {before} LIMIT {step}");
            let delete = format!("DELETE FROM {table} WHERE ({key}) IN ({oldest})");
            while once(delete.clone()).execute(&self.writer.pool).await?.rows_affected() == step {}
        }
        Ok(())
    }
}
