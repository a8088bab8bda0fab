//! Finds the newest entries that match, by reading only blocks that could hold one of them.

use std::{
    collections::{BTreeMap, BinaryHeap},
    fmt,
    ops::RangeInclusive,
    str::FromStr,
};

use foldhash::HashSet;
use sqlx::FromRow;

use super::{Store, joined, once};
use crate::{
    control::journal::{
        block,
        posting::Posting,
        terms::{self, Lookup},
    },
    journal::Origin,
    proto::JournalRecord,
};

/// An entry's place in the order of time.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cursor {
    pub time: i64,
    block: i64,
    index: usize,
}

impl fmt::Display for Cursor {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}-{}-{}", self.time, self.block, self.index)
    }
}

impl FromStr for Cursor {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let mut numbers = text.split('-').map(|number| number.parse::<i64>().ok());
        match std::array::from_fn(|_| numbers.next()) {
            [Some(Some(time)), Some(Some(block)), Some(Some(index)), None] => {
                Ok(Self { time, block, index: index as usize })
            }
            _ => Err(()),
        }
    }
}

pub type Found = BTreeMap<Cursor, (Origin, JournalRecord)>;

impl Store {
    /// The newest `count` records that are `wanted`, among the blocks up to `last_id`.
    pub async fn search(
        &self,
        lookup: &Lookup,
        times: RangeInclusive<i64>,
        last_id: i64,
        count: usize,
        wanted: impl Fn(Cursor, &JournalRecord) -> bool,
    ) -> sqlx::Result<Found> {
        let (mut floor, ceiling) = times.into_inner();
        let mut found = Found::new();
        // Most searches end in the first few parts and blocks, so each is read in growing steps.
        let (mut parts, mut part_step, mut block_step) = (self.parts(floor, ceiling).await?, 2, 2);
        while let Some(parts) = newest(&mut parts, floor, &mut part_step, 16) {
            let within = |&Posting { block, latest, span, .. }: &Posting| {
                block <= last_id && latest >= floor && latest - span <= ceiling
            };
            let mut blocks = self.blocks_that_meet(lookup, &parts, within).await?;
            while let Some(blocks) = newest(&mut blocks, floor, &mut block_step, 64) {
                for (block, data) in self.blocks(&blocks).await? {
                    let (origin, records) = block::unpack(&data)?;
                    for (index, record) in records.into_iter().enumerate() {
                        let cursor = Cursor { time: record.time, block, index };
                        if (floor..=ceiling).contains(&record.time) && wanted(cursor, &record) {
                            found.insert(cursor, (origin.clone(), record));
                        }
                    }
                    while found.len() > count {
                        found.pop_first();
                    }
                    if found.len() == count {
                        floor = found.keys().next().map_or(floor, |oldest| oldest.time);
                    }
                }
            }
        }
        Ok(found)
    }

    async fn parts(&self, floor: i64, ceiling: i64) -> sqlx::Result<Queue> {
        let parts = "SELECT latest, id FROM journal_parts WHERE latest >= $1 AND earliest <= $2";
        let parts = sqlx::query_as(parts).bind(floor).bind(ceiling).fetch_all(&self.readers);
        Ok(parts.await?.into())
    }

    async fn blocks_that_meet(
        &self,
        lookup: &Lookup,
        parts: &[i64],
        within: impl Fn(&Posting) -> bool,
    ) -> sqlx::Result<Queue> {
        // Since they were listed, a part may have become the end of an earlier one.
        let holder = |part| format!("(SELECT MAX(id) FROM journal_parts WHERE id <= {part})");
        let parts = format!("id IN ({})", joined(parts.iter().map(holder), ","));
        let place = |posting: &Posting| (posting.block, terms::verdict_of(posting.term));
        let mut met = Vec::new();
        for (round, terms) in lookup.iter().enumerate() {
            let before: HashSet<_> = std::mem::take(&mut met).iter().map(place).collect();
            let keep = |posting| {
                if within(&posting) && (round == 0 || before.contains(&place(&posting))) {
                    met.push(posting);
                }
            };
            self.postings(&parts, terms, keep).await?;
            if met.is_empty() {
                break;
            }
        }
        Ok(met.iter().map(|posting| (posting.latest, posting.block)).collect())
    }

    async fn blocks(&self, ids: &[i64]) -> sqlx::Result<Vec<(i64, Vec<u8>)>> {
        let ids = joined(ids, ",");
        let rows = once(format!(
            "SELECT id, data FROM journal_blocks WHERE id IN ({ids}) ORDER BY id DESC"
        ));
        rows.fetch_all(&self.readers).await?.iter().map(FromRow::from_row).collect()
    }
}

/// The latest time and the id of parts or of blocks. One may stand in it several times.
type Queue = BinaryHeap<(i64, i64)>;

/// Takes the ids of up to `step` of the newest, if any reach `floor`, and grows the step up to `most`.
fn newest(queue: &mut Queue, floor: i64, step: &mut usize, most: usize) -> Option<Vec<i64>> {
    let mut ids = Vec::new();
    while ids.len() < *step
        && let Some(&next @ (latest, id)) = queue.peek()
        && latest >= floor
    {
        ids.push(id);
        while queue.peek() == Some(&next) {
            queue.pop();
        }
    }
    if ids.len() == *step {
        *step = most.min(*step * 2);
    }
    (!ids.is_empty()).then_some(ids)
}
