//! Keeps the journal within its size. [`usage`](crate::control::journal::usage) says whose entries go.

use std::ops::Range;

use foldhash::HashMap;
use jiff::Timestamp;
use prost::Message;
use sqlx::AnyConnection;

use super::{Retention, Store, from_json, index, insert_with_bytes, joined, once, to_json};
use crate::{
    control::{
        identity::Agents,
        journal::{
            block::{self, Block, Packer},
            usage::{Owner, Shares, Usage, UsageKey},
        },
    },
    journal::{Gap, GapCause},
};

/// How many blocks are read and filtered at a time.
const BLOCKS_PER_STEP: usize = 256;

/// What a part becomes without its evictable entries.
#[derive(Default)]
struct FilteredPart {
    /// The blocks that remain, with their ids. The data of an unchanged one is dropped.
    blocks: Vec<(Block, i64)>,
    changed_ids: Vec<i64>,
    /// By the hash of the agent, or zero for all agents that are no owners.
    gaps: HashMap<i64, Gap>,
}

impl Store {
    /// Rewrites one part at a time until the journal fits. The newest part always stays. Replicas may all do this.
    pub async fn evict_excess(&self, retention: Retention) -> sqlx::Result<()> {
        let mut visited_ids = Vec::new();
        loop {
            let total = sqlx::query_scalar(
                "SELECT CAST(COALESCE(SUM(bytes), 0) AS BIGINT) FROM journal_parts",
            );
            let total_bytes: i64 = total.fetch_one(&self.readers).await?;
            if total_bytes <= retention.bytes() {
                return Ok(());
            }
            let parts: Vec<(i64, i64, i64, Vec<u8>)> = sqlx::query_as(
                "SELECT id, entries, bytes, usage_summary FROM journal_parts ORDER BY id",
            )
            .fetch_all(&self.readers)
            .await?;
            let get_usage = |(_, _, bytes, summary): &(_, _, i64, Vec<u8>)| {
                Usage::decode_summary(summary, *bytes)
            };
            let mut usage = Usage::default();
            parts.iter().for_each(|part| usage.merge_usage(&get_usage(part)));
            let shares = Shares::new(&usage, retention.bytes());
            let oldest = parts.array_windows().find(|[part, _]| {
                !visited_ids.contains(&part.0) && shares.has_evictable_entries(&get_usage(part))
            });
            let Some(&[(id, entry_count, ..), (next_id, ..)]) = oldest else { return Ok(()) };
            let filtered = self.filter_part(id..next_id, shares).await?;
            // A summary is approximate, so a part may turn out to hold nothing to evict.
            if filtered.gaps.is_empty() {
                visited_ids.push(id);
            } else {
                self.replace_part(id..next_id, entry_count, filtered, retention).await?;
            }
        }
    }

    /// Holds no lock, since decoding a part takes far longer than writing the result.
    async fn filter_part(&self, ids: Range<i64>, shares: Shares) -> sqlx::Result<FilteredPart> {
        let (mut filtered, mut start) = (FilteredPart::default(), ids.start);
        loop {
            let select = "SELECT id, data FROM journal_blocks WHERE id >= $1 AND id < $2 ORDER BY id LIMIT $3";
            let select =
                sqlx::query_as(select).bind(start).bind(ids.end).bind(BLOCKS_PER_STEP as i64);
            let rows: Vec<(i64, Vec<u8>)> = select.fetch_all(&self.readers).await?;
            let Some(&(last_id, _)) = rows.last() else { return Ok(filtered) };
            start = last_id + 1;
            let shares = shares.clone();
            let filter_rows = move || {
                rows.iter().for_each(|(id, data)| filtered.add_block(*id, data, &shares));
                filtered
            };
            filtered =
                tokio::task::spawn_blocking(filter_rows).await.map_err(std::io::Error::from)?;
        }
    }

    /// Does nothing if the part no longer has `entry_count` entries, as after a merge or another replica's eviction.
    async fn replace_part(
        &self,
        ids: Range<i64>,
        entry_count: i64,
        filtered: FilteredPart,
        retention: Retention,
    ) -> sqlx::Result<()> {
        let (mut transaction, mut last_id) = self.lock().await?;
        let unchanged = sqlx::query("SELECT id FROM journal_parts WHERE id = $1 AND entries = $2");
        if unchanged
            .bind(ids.start)
            .bind(entry_count)
            .fetch_optional(&mut *transaction)
            .await?
            .is_none()
        {
            return Ok(());
        }
        for changed_ids in filtered.changed_ids.chunks(2048) {
            let delete =
                format!("DELETE FROM journal_blocks WHERE id IN ({})", joined(changed_ids, ","));
            once(delete).execute(&mut *transaction).await?;
        }
        let changed = filtered.blocks.iter().filter(|(block, _)| !block.data.is_empty());
        let rows: Vec<_> = changed.map(|(block, id)| ([*id], &block.data)).collect();
        insert_with_bytes(&mut transaction, "journal_blocks", &rows, "").await?;
        let blocks: Vec<_> = filtered.blocks.iter().map(|(block, id)| (block, *id)).collect();
        index::replace_part(&mut transaction, ids, &blocks, retention).await?;

        for (&owner, gap) in &filtered.gaps {
            extend_gap(&mut transaction, owner, gap.clone(), &mut last_id).await?;
        }
        sqlx::query("UPDATE journal_head SET last_id = $1")
            .bind(last_id)
            .execute(&mut *transaction)
            .await?;
        transaction.commit().await?;
        for Gap { agent, entries, .. } in filtered.gaps.values() {
            tracing::info!(
                agent,
                entries,
                "the journal is at --journal-max-size, so the largest share loses its oldest entries"
            );
        }
        Ok(())
    }
}

impl FilteredPart {
    fn add_block(&mut self, id: i64, data: &[u8], shares: &Shares) {
        // An undecodable block must not stop eviction, and no query can read it.
        let Ok((origin, records)) = block::unpack(data) else { return self.changed_ids.push(id) };
        let (mut packer, mut is_changed) = (Packer::new(&origin), false);
        for record in records {
            let key = UsageKey::from_record(&origin, &record);
            if !shares.is_evictable(key) {
                packer.add(&record, record.encode_to_vec().into());
                continue;
            }
            is_changed = true;
            let (owner, agent) = match (shares.get_owner(key), record.request) {
                (Owner::Agent(hash), Some(request)) => (hash, Some(request.agent)),
                _ => (0, None),
            };
            let time = Timestamp::from_microsecond(record.time).unwrap_or_default();
            let gap = self.gaps.entry(owner).or_insert_with(|| Gap {
                sidecar: String::new(),
                sidecar_id: String::new(),
                agent,
                since: time,
                until: time,
                cause: GapCause::Evicted,
                entries: 0,
                damaged_bytes: 0,
            });
            (gap.since, gap.until, gap.entries) =
                (gap.since.min(time), gap.until.max(time), gap.entries + 1);
        }
        self.changed_ids.extend(is_changed.then_some(id));
        // A subset of a block's records is at most one block.
        if let Some(block) = packer.finish().pop() {
            self.blocks
                .push((if is_changed { block } else { Block { data: Vec::new(), ..block } }, id));
        }
    }
}

/// Each owner has one gap, which grows, so that a journal that stays full does not fill with gaps.
async fn extend_gap(
    connection: &mut AnyConnection,
    owner: i64,
    mut gap: Gap,
    last_id: &mut i64,
) -> sqlx::Result<()> {
    let previous =
        sqlx::query_as("DELETE FROM journal_gaps WHERE evicted_owner = $1 RETURNING id, json");
    let previous: Option<(i64, Vec<u8>)> =
        previous.bind(owner).fetch_all(&mut *connection).await?.pop();
    let id = if let Some((id, json)) = previous {
        let (previous, _): (Gap, Agents) = from_json(&json)?;
        (gap.since, gap.until) = (gap.since.min(previous.since), gap.until.max(previous.until));
        gap.entries += previous.entries;
        id
    } else {
        *last_id += 1;
        *last_id
    };
    let audience = gap.agent.clone().map_or_else(Agents::all, |agent| vec![agent].into());
    let (since, until) = (gap.since.as_microsecond(), gap.until.as_microsecond());
    let row =
        ([id, since, until, Timestamp::now().as_microsecond(), owner], to_json(&(gap, audience))?);
    insert_with_bytes(
        connection,
        "journal_gaps (id, earliest, latest, written, evicted_owner, json)",
        &[row],
        "",
    )
    .await
}
