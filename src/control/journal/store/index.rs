//! The index, in parts. A part covers a run of blocks, and is named by the first.
//!
//! Each write makes a part, which now and then takes in the small ones before it. So a posting is
//! rewritten only a few times, a query looks into few parts, and retention removes the oldest whole.

use std::ops::Range;

use futures::TryStreamExt;
use sqlx::{AnyConnection, Row};

use super::{Retention, Store, insert_with_bytes, joined, once};
use crate::control::journal::{
    block::Block,
    posting::{self, PAGE_BITS, POSTING_BYTES, Posting},
    terms::Terms,
    usage::Usage,
};

/// A part of this size is left as it is. Larger ones would be fewer to look into, and slower to write.
const PART_ENTRIES: i64 = 1 << 16;

/// Short of that, a part is rewritten only into one this many times its size.
const GROWTH: i64 = 8;

#[derive(Clone, Copy)]
struct Part {
    id: i64,
    earliest: i64,
    latest: i64,
    entries: i64,
    bytes: i64,
    opened: i64,
}

/// Indexes the newest blocks, each given with its id.
pub(super) async fn add(
    connection: &mut AnyConnection,
    blocks: &[(&Block, i64)],
    retention: Retention,
    now: i64,
) -> sqlx::Result<()> {
    let parts = blocks.iter().map(|&(block, id)| Part::of(block, id, now));
    let Some(new) = parts.reduce(Part::join) else { return Ok(()) };
    let part = new.with_small_ones(connection, retention).await?;
    write_part(connection, part, part.id..new.id, blocks, now).await
}

/// Indexes `blocks` in place of the part that covers `ids`. What is left of it joins the part before it if that one is small.
pub(super) async fn replace_part(
    connection: &mut AnyConnection,
    ids: Range<i64>,
    blocks: &[(&Block, i64)],
    retention: Retention,
) -> sqlx::Result<()> {
    let old = sqlx::query_as("DELETE FROM journal_parts WHERE id = $1 RETURNING opened, written")
        .bind(ids.start);
    let (opened, written): (i64, i64) = old.fetch_one(&mut *connection).await?;
    delete_pages(connection, &ids).await?;
    sqlx::query("DELETE FROM journal_rows WHERE part = $1")
        .bind(ids.start)
        .execute(&mut *connection)
        .await?;
    let parts = blocks.iter().map(|&(block, _)| Part::of(block, ids.start, opened));
    let Some(rest) = parts.reduce(Part::join) else { return Ok(()) };
    let previous = rest.list_mergeable_parts(connection, retention).await?.first().copied();
    let part = previous.map_or(rest, |previous| rest.join(previous));
    write_part(connection, part, part.id..rest.id, blocks, written).await
}

/// Returns the pages of the parts in `ids`.
async fn delete_pages(
    connection: &mut AnyConnection,
    ids: &Range<i64>,
) -> sqlx::Result<Vec<(i64, Vec<u8>)>> {
    let pages =
        sqlx::query_as("DELETE FROM journal_pages WHERE id >= $1 AND id < $2 RETURNING id, data");
    pages.bind(ids.start << PAGE_BITS).bind(ids.end << PAGE_BITS).fetch_all(connection).await
}

/// Writes `part`, which indexes `blocks` and replaces the parts in `merged_ids`.
async fn write_part(
    connection: &mut AnyConnection,
    part: Part,
    merged_ids: Range<i64>,
    blocks: &[(&Block, i64)],
    written: i64,
) -> sqlx::Result<()> {
    let (mut old_pages, mut usage) = (Vec::new(), Usage::default());
    blocks.iter().for_each(|(block, _)| usage.merge_usage(&block.usage));
    if !merged_ids.is_empty() {
        old_pages = delete_pages(connection, &merged_ids).await?;
        let parts = sqlx::query_as(
            "DELETE FROM journal_parts WHERE id >= $1 AND id < $2 RETURNING usage_summary, bytes",
        );
        let parts: Vec<(Vec<u8>, i64)> =
            parts.bind(merged_ids.start).bind(merged_ids.end).fetch_all(&mut *connection).await?;
        parts.iter().for_each(|(summary, bytes)| {
            usage.merge_usage(&Usage::decode_summary(summary, *bytes))
        });
    }
    let total = blocks.iter().map(|(block, _)| block.terms.len());
    let total = total.chain(old_pages.iter().map(|(_, page)| page.len() / POSTING_BYTES)).sum();
    let postings = blocks.iter().flat_map(|&(block, id)| block.postings(id));
    let postings =
        postings.chain(old_pages.iter().flat_map(|(id, page)| posting::of_page(*id, page)));
    let Part { id, earliest, latest, entries, bytes, opened } = part;
    let pages = posting::to_pages(id, total, postings);
    let pages: Vec<_> = (id << PAGE_BITS..).map(|id| [id]).zip(pages).collect();
    insert_with_bytes(connection, "journal_pages", &pages, "").await?;
    let row = [id, earliest, latest, entries, bytes, opened, written, pages.len() as i64];
    insert_with_bytes(connection, "journal_parts", &[(row, usage.encode_summary())], "").await
}

impl Part {
    fn of(block: &Block, id: i64, now: i64) -> Self {
        let &Block { earliest, latest, records, stored_bytes: bytes, .. } = block;
        Self { id, earliest, latest, entries: records as i64, bytes, opened: now }
    }

    fn join(self, other: Self) -> Self {
        Self {
            id: self.id.min(other.id),
            earliest: self.earliest.min(other.earliest),
            latest: self.latest.max(other.latest),
            entries: self.entries + other.entries,
            bytes: self.bytes + other.bytes,
            opened: self.opened.min(other.opened),
        }
    }

    fn is_full(&self, retention: Retention) -> bool {
        self.entries >= PART_ENTRIES || self.bytes >= retention.bytes() / 32
    }

    /// Takes in the recent parts before it, as far back as that makes a full part or a much larger one.
    async fn with_small_ones(
        self,
        connection: &mut AnyConnection,
        retention: Retention,
    ) -> sqlx::Result<Self> {
        let (mut chosen, mut joined) = (self, self);
        for older in self.list_mergeable_parts(connection, retention).await? {
            joined = joined.join(older);
            if joined.is_full(retention) || joined.entries >= GROWTH * older.entries {
                chosen = joined;
            }
        }
        Ok(chosen)
    }

    /// The small, recent parts that directly precede it, newest first.
    async fn list_mergeable_parts(
        self,
        connection: &mut AnyConnection,
        retention: Retention,
    ) -> sqlx::Result<Vec<Self>> {
        let rows = sqlx::query_as(
            "SELECT id, earliest, latest, entries, bytes, opened, pages FROM journal_parts
             WHERE id < $1 ORDER BY id DESC LIMIT 48",
        );
        let rows: Vec<(_, _, _, _, _, _, i64)> = rows.bind(self.id).fetch_all(connection).await?;
        let parts =
            rows.into_iter().map_while(|(id, earliest, latest, entries, bytes, opened, pages)| {
                let older = Self { id, earliest, latest, entries, bytes, opened };
                // Retention keeps a part until its last entry is due. The clock may also have gone back.
                let is_recent = (self.opened - opened).abs() < retention.age() / 30;
                (is_recent && pages > 0 && !older.is_full(retention)).then_some(older)
            });
        Ok(parts.collect())
    }
}

impl Store {
    /// Gives `found` each posting of `terms`, in the parts that meet the SQL condition `parts`.
    ///
    /// One statement picks the parts and reads their pages, so a write never comes between the two.
    pub(super) async fn postings(
        &self,
        parts: &str,
        terms: &Terms,
        mut found: impl FnMut(Posting),
    ) -> sqlx::Result<()> {
        if terms.is_empty() {
            return Ok(());
        }
        let pages = once(format!(
            "SELECT id, data FROM journal_pages WHERE id IN (
                SELECT (id << {PAGE_BITS}) + column1 % NULLIF(pages, 0)
                FROM journal_parts, (VALUES ({})) terms WHERE {parts})",
            joined(terms, "),(")
        ));
        let mut pages = pages.fetch(&self.readers);
        while let Some(page) = pages.try_next().await? {
            let postings = posting::of_page(page.try_get(0)?, page.try_get(1)?);
            postings.filter(|posting| terms.contains(&posting.term)).for_each(&mut found);
        }
        drop(pages);
        if self.has_postings_in_rows {
            let rows = format!(
                "SELECT term, block, latest, CAST(span AS BIGINT), CAST(entries AS BIGINT) FROM journal_rows
                 WHERE part IN (SELECT id FROM journal_parts WHERE pages = 0 AND {parts}) AND term IN ({})",
                joined(terms, ",")
            );
            let mut rows = once(rows).fetch(&self.readers);
            while let Some(row) = rows.try_next().await? {
                let (term, block, latest, span, entries) = sqlx::FromRow::from_row(&row)?;
                found(Posting { term, block, latest, span, entries });
            }
        }
        Ok(())
    }
}
