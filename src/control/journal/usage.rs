//! Who takes up the journal's space, and so whose entries are evicted when it is full.
//!
//! The largest owners lose their oldest entries first, so that a flood evicts only itself. An owner
//! is an agent with a large share. Smaller agents are pooled by sidecar and verdict, which covers a
//! flood under invented names, and smaller pools form one remainder.

use foldhash::HashMap;

use super::terms;
use crate::{
    journal::Origin,
    proto::{JournalRecord, Verdict},
};

/// The most keys that a stored summary keeps at each level of detail.
const MAX_KEYS: usize = 64;

/// The hashes of a pool and of an agent. Zero stands for those that a summary no longer lists.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct UsageKey {
    pool: i64,
    agent: i64,
}

impl UsageKey {
    const UNLISTED: Self = Self { pool: 0, agent: 0 };

    pub fn from_record(origin: &Origin, record: &JournalRecord) -> Self {
        record.decision().map_or(Self::UNLISTED, |(request, response)| Self {
            pool: terms::hash(u8::from(response.verdict() == Verdict::Allow), &[&origin.id]),
            agent: terms::hash(0, &[&request.agent]),
        })
    }
}

/// Stored bytes by key.
#[derive(Clone, Default)]
pub struct Usage(HashMap<UsageKey, i64>);

impl Usage {
    pub fn add_bytes(&mut self, key: UsageKey, bytes: i64) {
        *self.0.entry(key).or_default() += bytes;
    }

    pub fn merge_usage(&mut self, other: &Self) {
        other.0.iter().for_each(|(&key, &bytes)| self.add_bytes(key, bytes));
    }

    /// Keeps the proportions, and makes the sum `total_bytes`.
    pub fn scale_to(mut self, total_bytes: i64) -> Self {
        let sum = self.0.values().sum::<i64>().max(1);
        self.0.values_mut().for_each(|bytes| *bytes = *bytes * total_bytes / sum);
        self
    }

    /// Databases hold this layout: the pool, the agent and the bytes, as little-endian 64-bit words.
    pub fn encode_summary(self) -> Vec<u8> {
        let by_pool = self.fold_smallest(MAX_KEYS, |key| UsageKey { agent: 0, ..key });
        let summary = by_pool.fold_smallest(2 * MAX_KEYS, |_| UsageKey::UNLISTED);
        let words = summary.0.into_iter().flat_map(|(key, bytes)| [key.pool, key.agent, bytes]);
        words.flat_map(i64::to_le_bytes).collect()
    }

    /// Whatever of `part_bytes` the summary does not list, as in a part from before summaries, is unlisted.
    pub fn decode_summary(summary: &[u8], part_bytes: i64) -> Self {
        let (mut usage, mut unlisted_bytes) = (Self::default(), part_bytes);
        for words in summary.as_chunks::<8>().0.as_chunks::<3>().0 {
            let [pool, agent, bytes] = words.map(i64::from_le_bytes);
            usage.add_bytes(UsageKey { pool, agent }, bytes);
            unlisted_bytes -= bytes;
        }
        if unlisted_bytes > part_bytes / 2 {
            usage.add_bytes(UsageKey::UNLISTED, unlisted_bytes);
        }
        usage
    }

    fn fold_smallest(self, kept_count: usize, generalize: fn(UsageKey) -> UsageKey) -> Self {
        if self.0.len() <= kept_count {
            return self;
        }
        let mut entries = Vec::from_iter(self.0);
        entries.select_nth_unstable_by_key(kept_count, |&(_, bytes)| -bytes);
        let mut folded = Self::default();
        for (index, (key, bytes)) in entries.into_iter().enumerate() {
            folded.add_bytes(if index < kept_count { key } else { generalize(key) }, bytes);
        }
        folded
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Owner {
    Agent(i64),
    Pool(i64),
    Remainder,
}

/// The owners of the whole journal, each with its bytes.
#[derive(Clone)]
pub struct Shares {
    owners: HashMap<Owner, i64>,
    largest_bytes: i64,
}

impl Shares {
    /// An agent or a pool with less than a 64th of `max_bytes` is no owner.
    pub fn new(usage: &Usage, max_bytes: i64) -> Self {
        let mut shares = Self { owners: HashMap::default(), largest_bytes: 0 };
        let levels: [fn(UsageKey) -> Owner; 3] =
            [|key| Owner::Agent(key.agent), |key| Owner::Pool(key.pool), |_| Owner::Remainder];
        for get_candidate in levels {
            let mut candidates = HashMap::<Owner, i64>::default();
            for (&key, bytes) in
                usage.0.iter().filter(|(key, _)| shares.get_owner(**key) == Owner::Remainder)
            {
                *candidates.entry(get_candidate(key)).or_default() += bytes;
            }
            shares.owners.extend(candidates.into_iter().filter(|&(owner, bytes)| match owner {
                Owner::Agent(hash) | Owner::Pool(hash) => hash != 0 && bytes >= max_bytes / 64,
                Owner::Remainder => true,
            }));
        }
        Self { largest_bytes: shares.owners.values().copied().max().unwrap_or(0), ..shares }
    }

    pub fn get_owner(&self, key: UsageKey) -> Owner {
        let mut candidates = [Owner::Agent(key.agent), Owner::Pool(key.pool)].into_iter();
        candidates.find(|owner| self.owners.contains_key(owner)).unwrap_or(Owner::Remainder)
    }

    /// Owners of nearly the largest size are evicted together, so that a part is rewritten only a few times.
    pub fn is_evictable(&self, key: UsageKey) -> bool {
        self.owners
            .get(&self.get_owner(key))
            .is_some_and(|&bytes| bytes >= self.largest_bytes / 4 * 3)
    }

    pub fn has_evictable_entries(&self, part_usage: &Usage) -> bool {
        part_usage.0.keys().any(|&key| self.is_evictable(key))
    }
}
