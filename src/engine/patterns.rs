//! The agent patterns of a snapshot, filed under the text before and after their stars.

use std::collections::BTreeMap;

use smallvec::SmallVec;

use crate::{
    pattern::{Prefixes, star},
    policy::Agent,
};

#[derive(Default)]
pub struct Patterns {
    /// Sorted by pattern.
    all: Vec<(String, Agent)>,
    heads: Prefixes,
    /// Filed back to front.
    tails: Prefixes,
}

impl Patterns {
    pub fn new(all: BTreeMap<String, Agent>) -> Self {
        let (mut heads, mut tails) = (BTreeMap::<_, Vec<_>>::new(), BTreeMap::<_, Vec<_>>::new());
        for (at, (head, tail)) in (0..).zip(all.keys().map(|pattern| ends(pattern))) {
            heads.entry(head.to_vec()).or_default().push(at);
            tails.entry(tail.to_vec()).or_default().push(at);
        }
        Self { all: Vec::from_iter(all), heads: Prefixes::new(heads), tails: Prefixes::new(tails) }
    }

    pub fn all(&self) -> &[(String, Agent)] {
        &self.all
    }

    pub fn get(&self, pattern: &str) -> Option<&Agent> {
        let at = self.all.binary_search_by(|(other, _)| other.as_str().cmp(pattern)).ok()?;
        Some(&self.all[at].1)
    }

    /// The patterns that match a name, in order.
    pub fn matching(&self, name: &str) -> impl Iterator<Item = &Agent> {
        let mut found = SmallVec::new();
        if !self.all.is_empty() && !name.is_empty() {
            found = fewer(self.heads.of(name.as_bytes()), self.tails.of(&backwards(name)));
        }
        self.at(found).filter(|(pattern, _)| star::matches(pattern, name)).map(|(_, agent)| agent)
    }

    /// At least the patterns that could match an agent which `pattern` does, in order.
    pub fn near(&self, pattern: &str) -> impl Iterator<Item = &(String, Agent)> {
        let (head, tail) = ends(pattern);
        let by_head = self.heads.of(head).chain(self.heads.starting_with(head));
        self.at(fewer(by_head, self.tails.of(&tail).chain(self.tails.starting_with(&tail))))
    }

    fn at(&self, positions: Positions) -> impl Iterator<Item = &(String, Agent)> {
        positions.into_iter().map(|at| &self.all[at as usize])
    }
}

type Positions = SmallVec<u32, 8>;
type Backwards = SmallVec<u8, 64>;

fn backwards(text: &str) -> Backwards {
    text.bytes().rev().collect()
}

fn ends(pattern: &str) -> (&[u8], Backwards) {
    let (head, tail) = star::ends(pattern).unwrap_or_default();
    (head.as_bytes(), backwards(tail))
}

/// The shorter of two proposals, each of which misses nothing. It reads no further in the longer.
fn fewer(mut one: impl Iterator<Item = u32>, mut other: impl Iterator<Item = u32>) -> Positions {
    let (mut ones, mut others) = (Positions::new(), Positions::new());
    let mut shorter = loop {
        let Some(at) = one.next() else { break ones };
        ones.push(at);
        let Some(at) = other.next() else { break others };
        others.push(at);
    };
    shorter.sort_unstable();
    shorter.dedup();
    shorter
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng, rngs::StdRng};

    use super::*;

    #[test]
    fn the_index_finds_what_a_scan_does() {
        let mut rng = StdRng::seed_from_u64(3);
        let mut text = |letters: &[u8]| -> String {
            let length = rng.random_range(1..6);
            (0..length).map(|_| letters[rng.random_range(0..letters.len())] as char).collect()
        };
        for _ in 0..50 {
            let marked = |pattern: String| {
                (pattern.clone(), Agent { workspace: Some(pattern), ..Agent::default() })
            };
            let all = (0..40).map(|_| text(b"ab*")).filter(|text| star::is_pattern(text));
            let patterns = Patterns::new(all.map(marked).collect());
            for name in (0..20).map(|_| text(b"ab")) {
                let scan = patterns.all().iter().filter(|(it, _)| star::matches(it, &name));
                assert!(patterns.matching(&name).eq(scan.map(|(_, agent)| agent)), "{name}");
            }
            for (pattern, _) in patterns.all() {
                let overlaps = |(other, _): &&(String, Agent)| star::overlap(pattern, other);
                let scan = patterns.all().iter().filter(overlaps);
                assert!(patterns.near(pattern).filter(overlaps).eq(scan), "{pattern}");
            }
        }
    }
}
