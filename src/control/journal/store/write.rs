//! Stores batches, many to a transaction.

use foldhash::{HashMap, HashSet};
use jiff::Timestamp;
use sqlx::{AnyConnection, Row};

use super::{Retention, Store, index, insert, insert_with_bytes, joined, once, tallies, to_json};
use crate::control::journal::{
    batch::{Batch, HOUR},
    terms,
};

/// How stale the time beside an agent's name may be.
pub(super) const AGENT_REFRESH: i64 = HOUR;

pub struct Writer {
    store: Store,
    retention: Retention,
    /// The agents that this process has noted since a time.
    noted_agents: (i64, HashSet<i64>),
}

impl Writer {
    pub fn new(store: Store, retention: Retention) -> Self {
        Self { store, retention, noted_agents: Default::default() }
    }

    /// Gives, for each batch, how many bytes of its segment are then stored.
    pub async fn write(&mut self, batches: &[Batch]) -> sqlx::Result<Vec<u64>> {
        let now = Timestamp::now().as_microsecond();
        let (mut transaction, last_id) = self.store.lock().await?;
        let (fresh, stored) = advance_segments(&mut transaction, batches, now).await?;

        let mut ids = last_id + 1..;
        let blocks: Vec<_> = fresh.iter().flat_map(|batch| &batch.blocks).zip(&mut ids).collect();
        let rows: Vec<_> = blocks.iter().map(|&(block, id)| ([id], &block.data)).collect();
        insert_with_bytes(&mut transaction, "journal_blocks", &rows, "").await?;
        index::add(&mut transaction, &blocks, self.retention, now).await?;
        let mut gaps = Vec::new();
        for batch in &fresh {
            for (gap, id) in batch.gaps.iter().zip(&mut ids) {
                let row = [id, gap.since.as_microsecond(), gap.until.as_microsecond(), now];
                gaps.push((row, to_json(&(gap, &batch.served))?));
            }
        }
        insert_with_bytes(
            &mut transaction,
            "journal_gaps (id, earliest, latest, written, json)",
            &gaps,
            "",
        )
        .await?;
        tallies::add(&mut transaction, &fresh).await?;
        let agents = self.note_agents(&mut transaction, &fresh, now).await?;

        let head = sqlx::query("UPDATE journal_head SET last_id = $1").bind(ids.start - 1);
        head.execute(&mut *transaction).await?;
        transaction.commit().await?;
        self.noted_agents.1.extend(agents);
        Ok(stored)
    }

    async fn note_agents(
        &mut self,
        connection: &mut AnyConnection,
        batches: &[&Batch],
        now: i64,
    ) -> sqlx::Result<Vec<i64>> {
        if now - self.noted_agents.0 > AGENT_REFRESH {
            self.noted_agents = (now, HashSet::default());
        }
        let names = batches.iter().flat_map(|batch| &batch.agents);
        let new: HashMap<_, _> = names
            .map(|name| (terms::hash(0, &[name]), name.as_str()))
            .filter(|(id, _)| !self.noted_agents.1.contains(id))
            .collect();
        let rows: Vec<_> = new.iter().map(|(&id, name)| ([id, now], name)).collect();
        let refresh = "ON CONFLICT (id) DO UPDATE SET written = excluded.written";
        insert_with_bytes(connection, "journal_agents", &rows, refresh).await?;
        Ok(new.into_keys().collect())
    }
}

/// Picks the batches that start where their segment's stored bytes end.
async fn advance_segments<'a>(
    connection: &mut AnyConnection,
    batches: &'a [Batch],
    now: i64,
) -> sqlx::Result<(Vec<&'a Batch>, Vec<u64>)> {
    let ids = joined(batches.iter().map(|batch| batch.segment), ",");
    let known = once(format!("SELECT id, bytes FROM journal_segments WHERE id IN ({ids})"));
    let mut segments = HashMap::<i64, i64>::default();
    for row in known.fetch_all(&mut *connection).await? {
        segments.insert(row.try_get(0)?, row.try_get(1)?);
    }
    let (mut fresh, mut stored) = (Vec::new(), Vec::new());
    for batch in batches {
        let end = segments.entry(batch.segment).or_default();
        if *end == batch.bytes.start {
            *end = batch.bytes.end;
            fresh.push(batch);
        }
        stored.push(*end as u64);
    }
    let rows: Vec<_> = segments.into_iter().map(|(id, bytes)| [id, bytes, now]).collect();
    let advance =
        "ON CONFLICT (id) DO UPDATE SET bytes = excluded.bytes, written = excluded.written";
    insert(connection, "journal_segments", &rows, advance).await?;
    Ok((fresh, stored))
}
