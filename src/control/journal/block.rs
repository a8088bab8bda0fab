//! The unit of storage: a few dozen neighbouring records, compressed together and indexed as one.
//!
//! A row and its postings cost more than a decision does, so entries share them.

use bytes::Bytes;
use prost::Message;

use super::{
    posting::{POSTING_BYTES, Posting},
    terms::{self, Term},
    usage::{Usage, UsageKey},
};
use crate::{
    journal::Origin,
    proto::{JournalBlock, JournalRecord},
};

/// In microseconds. A block's records lie in one second of the clock, so in one step of any chart.
pub const SECOND: i64 = 1_000_000;

const RECORDS: usize = 64;
const BYTES: usize = 64 << 10;

pub struct Block {
    pub earliest: i64,
    pub latest: i64,
    /// Each term, and how many records have it.
    pub terms: Vec<(Term, usize)>,
    pub records: usize,
    pub data: Vec<u8>,
    /// The size of its data and postings, and whose records take it up.
    pub stored_bytes: i64,
    pub usage: Usage,
}

impl Block {
    pub fn postings(&self, id: i64) -> impl Iterator<Item = Posting> {
        let (latest, span) = (self.latest, self.latest - self.earliest);
        let posting =
            move |&(term, count)| Posting { term, block: id, latest, span, entries: count as i64 };
        self.terms.iter().map(posting)
    }
}

/// Gathers records into blocks.
pub struct Packer<'a> {
    origin: &'a Origin,
    usage: Usage,
    blocks: Vec<Block>,
    open: JournalBlock,
    bytes: usize,
    times: (i64, i64),
    terms: foldhash::HashMap<Term, usize>,
}

impl<'a> Packer<'a> {
    pub fn new(origin: &'a Origin) -> Self {
        let (sidecar_id, sidecar_name) = (origin.id.clone(), origin.name.clone());
        let open = JournalBlock { sidecar_id, sidecar_name, records: Vec::new() };
        Self {
            origin,
            usage: Usage::default(),
            blocks: Vec::new(),
            open,
            bytes: 0,
            times: (0, 0),
            terms: Default::default(),
        }
    }

    pub fn add(&mut self, record: &JournalRecord, encoded: Bytes) {
        let (time, is_full) =
            (record.time, self.open.records.len() == RECORDS || self.bytes >= BYTES);
        if is_full || time / SECOND != self.times.0 / SECOND {
            self.close();
        }
        let (earliest, latest) =
            if self.open.records.is_empty() { (time, time) } else { self.times };
        self.times = (earliest.min(time), latest.max(time));
        self.bytes += encoded.len();
        self.usage.add_bytes(UsageKey::from_record(self.origin, record), encoded.len() as i64);
        self.open.records.push(encoded);
        if let Some((request, response)) = record.decision() {
            terms::of_decision(request, response, |term| *self.terms.entry(term).or_default() += 1);
        }
    }

    pub fn finish(mut self) -> Vec<Block> {
        self.close();
        self.blocks
    }

    fn close(&mut self) {
        if self.open.records.is_empty() {
            return;
        }
        let mut data = lz4_flex::block::compress_prepend_size(&self.open.encode_to_vec());
        data.shrink_to_fit();
        let stored_bytes = (data.len() + self.terms.len() * POSTING_BYTES) as i64;
        self.blocks.push(Block {
            stored_bytes,
            usage: std::mem::take(&mut self.usage).scale_to(stored_bytes),
            earliest: self.times.0,
            latest: self.times.1,
            terms: self.terms.drain().collect(),
            records: self.open.records.len(),
            data,
        });
        self.open.records.clear();
        self.bytes = 0;
    }
}

/// Reads a [`Block::data`].
pub fn unpack(data: &[u8]) -> sqlx::Result<(Origin, Vec<JournalRecord>)> {
    let read = || -> Result<_, sqlx::error::BoxDynError> {
        let block =
            JournalBlock::decode(Bytes::from(lz4_flex::block::decompress_size_prepended(data)?))?;
        let records = block.records.iter().map(|record| JournalRecord::decode(&**record));
        let records = records.collect::<Result<_, _>>()?;
        Ok((Origin { id: block.sidecar_id, name: block.sidecar_name }, records))
    };
    read().map_err(sqlx::Error::Decode)
}
