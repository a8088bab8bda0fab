//! The agents of a snapshot, by exact name.

use std::{hash::BuildHasher, sync::Arc};

use compact_str::CompactString;
use foldhash::quality::FixedState;
use hashbrown::HashTable;

use crate::{
    limits,
    pattern::Signature,
    policy::{Agent, List},
    prefetch::prefetch,
};

const SHARDS: usize = 256;

/// The lists of this many agents stay in the processor's cache.
const CACHED_AGENTS: usize = 200;

/// A short name stands in the table itself.
type Shard = HashTable<(CompactString, Arc<Agent>)>;

/// Flat tables that copies share, of which a change copies one. At a gateway nearly every step of a
/// lookup misses the cache, and this takes half the steps of a persistent trie.
#[derive(Clone)]
pub struct Agents {
    shards: Arc<[Arc<Shard>; SHARDS]>,
    pub count: usize,
    /// How many were set since they were last packed.
    loose: usize,
}

impl Default for Agents {
    fn default() -> Self {
        let empty = Arc::default();
        Self { shards: Arc::new(std::array::from_fn(|_| Arc::clone(&empty))), count: 0, loose: 0 }
    }
}

/// Enough of a call to tell what its decision will read. It never affects that decision.
#[derive(Clone, Copy)]
pub struct Hint {
    agent: u64,
    tool: Signature,
}

/// No secret seed is needed, since callers only look names up.
fn hash_of(name: &str) -> u64 {
    FixedState::default().hash_one(name)
}

/// By the middle bits, since a table uses both ends.
fn shard_of(hash: u64) -> usize {
    (hash >> 32) as usize % SHARDS
}

impl Agents {
    pub fn get(&self, name: &str) -> Option<&Agent> {
        self.shared(name).map(|agent| &**agent)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &Agent)> {
        self.shards.iter().flat_map(|shard| shard.iter()).map(|(name, agent)| (&**name, &**agent))
    }

    /// `None` where prefetching would gain nothing.
    pub fn hint(&self, agent: &str, tool: &str) -> Option<Hint> {
        (self.count > CACHED_AGENTS && tool.len() <= limits::NAME_BYTES)
            .then(|| Hint { agent: hash_of(agent), tool: Signature::of_text(tool) })
    }

    /// A decision waits for memory four times in a row. This takes each step for many calls at once.
    pub fn prefetch(&self, hints: impl Iterator<Item = Hint>) {
        let likely = |Hint { agent, tool }| {
            Some((&*self.shards[shard_of(agent)].find(agent, |_| true)?.1, tool))
        };
        let calls: Vec<_> = hints.filter_map(likely).inspect(|call| prefetch(call.0)).collect();
        calls.iter().for_each(|(agent, _)| agent.lists().for_each(List::prefetch));
        for (agent, tool) in calls {
            agent.lists().for_each(|list| list.prefetch_candidates(tool));
        }
    }

    pub fn set(&mut self, name: &str, agent: Agent) {
        self.remove(name);
        let (hash, entry) = (hash_of(name), (name.into(), agent.into()));
        self.shard(hash).insert_unique(hash, entry, |(name, _)| hash_of(name));
        self.count += 1;
        self.loose += 1;
    }

    pub fn remove(&mut self, name: &str) {
        let hash = hash_of(name);
        if let Ok(entry) = self.shard(hash).find_entry(hash, |(own, _)| own == name) {
            entry.remove();
            self.count -= 1;
        }
    }

    /// Makes the lists share their text, which takes less than half the memory.
    pub fn pack(&mut self) {
        let agents = self.entries().map(|(_, agent)| Arc::make_mut(agent));
        List::share(agents.flat_map(|agent| agent.deny.iter_mut().chain(&mut agent.allow)));
        self.loose = 0;
    }

    /// Waiting for a share of the fleet keeps the work in proportion to the changes.
    pub fn is_due_to_pack(&self) -> bool {
        self.loose > 64 + self.count / 4
    }

    /// Takes from `packed`, which was made of `before`, each agent that has not changed since.
    pub fn adopt(&mut self, before: &Self, packed: &Self) {
        let mut loose = 0;
        for (name, agent) in self.entries() {
            match before.shared(name).zip(packed.shared(name)) {
                Some((old, new)) if Arc::ptr_eq(old, agent) => *agent = new.clone(),
                _ => loose += 1,
            }
        }
        self.loose = loose;
    }

    fn shared(&self, name: &str) -> Option<&Arc<Agent>> {
        let hash = hash_of(name);
        self.shards[shard_of(hash)].find(hash, |(own, _)| own == name).map(|(_, agent)| agent)
    }

    fn shard(&mut self, hash: u64) -> &mut Shard {
        Arc::make_mut(&mut Arc::make_mut(&mut self.shards)[shard_of(hash)])
    }

    fn entries(&mut self) -> impl Iterator<Item = &mut (CompactString, Arc<Agent>)> {
        Arc::make_mut(&mut self.shards).iter_mut().flat_map(Arc::make_mut)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use rand::{RngExt, SeedableRng, rngs::StdRng};

    use super::*;

    fn allowed(tool: &str) -> Agent {
        serde_json::from_value(serde_json::json!({"allow": [{"tool": tool}]})).unwrap()
    }

    #[test]
    fn changes_leave_what_they_leave_in_a_plain_map() {
        let mut rng = StdRng::seed_from_u64(1);
        let (mut agents, mut plain) = (Agents::default(), BTreeMap::new());
        for step in 0..10_000 {
            let name = format!("{0:0>1$}", rng.random_range(0..2_000), [1, 30][step % 2]);
            assert_eq!((agents.get(&name), agents.count), (plain.get(&name), plain.len()));
            if rng.random_bool(0.3) {
                agents.remove(&name);
                plain.remove(&name);
            } else {
                agents.set(&name, allowed(&step.to_string()));
                plain.insert(name, allowed(&step.to_string()));
            }
        }
        assert_eq!(agents.iter().count(), plain.len());
    }

    #[test]
    fn a_packed_copy_undoes_no_change_that_was_made_meanwhile() {
        let mut agents = Agents::default();
        (0..100).for_each(|number| agents.set(&number.to_string(), allowed("old")));
        assert!(agents.is_due_to_pack());
        let (before, mut packed) = (agents.clone(), agents.clone());
        packed.pack();
        agents.set("1", allowed("new"));
        agents.set("added", allowed("new"));
        agents.remove("2");
        agents.adopt(&before, &packed);

        let now = ["1", "added", "2"].map(|name| agents.get(name).cloned());
        assert_eq!(now, [Some(allowed("new")), Some(allowed("new")), None]);
        assert!(std::ptr::eq(agents.get("3").unwrap(), packed.get("3").unwrap()));
        assert_eq!((agents.count, agents.loose), (100, 2));
    }
}
