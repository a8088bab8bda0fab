//! Finds the keys that a text starts with, in one binary search.

use std::collections::BTreeMap;

use smallvec::SmallVec;

/// Laid out so that a search of a large policy waits for memory as seldom as it can.
#[derive(Default)]
pub struct Prefixes {
    /// Sorted by key.
    nodes: Vec<Node>,
    /// The [`start_of`] each key, which settles most of a search.
    starts: Vec<u128>,
}

struct Node {
    key: SmallVec<u8, 24>,
    values: SmallVec<u32, 2>,
    /// The longest other key that this one starts with.
    parent: Option<usize>,
}

impl Prefixes {
    pub fn new(entries: BTreeMap<Vec<u8>, Vec<u32>>) -> Self {
        let starts = entries.keys().map(|key| start_of(key)).collect();
        let mut built = Self { nodes: Vec::with_capacity(entries.len()), starts };
        for (key, values) in entries {
            let parent = built.longest(built.nodes.len(), &key);
            built.nodes.push(Node { key: key[..].into(), values: values[..].into(), parent });
        }
        built
    }

    /// The values of every key that starts with `head`.
    pub fn starting_with<'a>(&'a self, head: &'a [u8]) -> impl Iterator<Item = u32> {
        let nodes = self.nodes[self.nodes.partition_point(|node| *node.key < *head)..].iter();
        nodes
            .take_while(|node| node.key.starts_with(head))
            .flat_map(|node| node.values.iter().copied())
    }

    /// The values of every key that `text` starts with.
    pub fn of(&self, text: &[u8]) -> impl Iterator<Item = u32> + use<'_> {
        let start = start_of(text);
        let mut end = self.starts.partition_point(|&other| other <= start);
        if self.starts[..end].last() == Some(&start) {
            let first = self.starts.partition_point(|&other| other < start);
            end = first + self.nodes[first..end].partition_point(|node| *node.key <= *text);
        }
        self.lineage(self.longest(end, text)).flat_map(|at| self.nodes[at].values.iter().copied())
    }

    /// `end` keys sort at or before `text`. Whatever sorts between a prefix of `text` and `text` has
    /// that prefix too, so every one of them is the last of those keys or an ancestor of it.
    fn longest(&self, end: usize, text: &[u8]) -> Option<usize> {
        self.lineage(end.checked_sub(1)).find(|&at| text.starts_with(&self.nodes[at].key))
    }

    fn lineage(&self, start: Option<usize>) -> impl Iterator<Item = usize> + use<'_> {
        std::iter::successors(start, |&at| self.nodes[at].parent)
    }
}

/// The first bytes, as a number that sorts as they do.
fn start_of(text: &[u8]) -> u128 {
    u128::from_be_bytes(std::array::from_fn(|at| text.get(at).copied().unwrap_or(0)))
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng, rngs::StdRng};

    use super::*;

    #[test]
    fn a_search_finds_what_a_plain_scan_does() {
        let mut rng = StdRng::seed_from_u64(1);
        let mut text = || {
            let mut text = vec![b'a'; rng.random_range(0..20)];
            text.extend(
                (0..rng.random_range(0..4)).map(|_| [0, b'a', 255][rng.random_range(0..3)]),
            );
            text
        };
        let keys: BTreeMap<_, _> = (0..200).map(|value| (text(), vec![value])).collect();
        let prefixes = Prefixes::new(keys.clone());
        for text in std::iter::repeat_with(text).take(2_000) {
            let plain = keys.iter().rev().filter(|(key, _)| text.starts_with(key));
            assert!(prefixes.of(&text).eq(plain.map(|(_, values)| values[0])), "{text:?}");
        }
    }
}
