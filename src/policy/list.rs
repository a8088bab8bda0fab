//! One permission list, packed so that a gateway holds millions of entries in less than their JSON.

use std::{borrow::Cow, fmt, hash::BuildHasher, num::NonZero, sync::Arc};

use hashbrown::HashTable;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{self, DeserializeSeed, SeqAccess, Visitor},
};
use smallvec::SmallVec;

use super::reading::{checked, maps_only, present};
use crate::{
    limits,
    pattern::{NameVariant, Signature, star},
    prefetch::prefetch,
};

/// Covers the calls to a tool, at any server or only at a matching one.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(
    remote = "Entry",
    deny_unknown_fields,
    expecting = "an entry such as {\"tool\": \"payments.*\"}"
)]
pub struct Entry<'a> {
    /// A tool name, in which `*` is any run of characters.
    #[serde(borrow)]
    pub tool: Cow<'a, str>,
    /// A server name, in which `*` is any run of characters. A call with no server never matches.
    #[serde(
        borrow,
        default,
        deserialize_with = "borrowed",
        skip_serializing_if = "Option::is_none"
    )]
    pub server: Option<Cow<'a, str>>,
}

/// Serde alone copies text that stands inside an `Option`.
fn borrowed<'de, D: Deserializer<'de>>(input: D) -> Result<Option<Cow<'de, str>>, D::Error> {
    #[derive(Deserialize)]
    #[serde(transparent)]
    struct Text<'a>(#[serde(borrow)] Cow<'a, str>);

    Ok(present(input)?.map(|Text(text)| text))
}

maps_only!(Entry<'a>);

/// At most [`limits::LIST_ENTRIES`] entries, in the order written.
#[derive(Clone, Default)]
pub struct List {
    /// The signature of each entry's tool, and then where each entry starts in `text`.
    words: Box<[u32]>,
    /// Each entry as its tool, a [`SEPARATOR`] and its server if it has one, and an [`END`].
    /// After [`Self::share`] it holds the entries of other lists too.
    text: Arc<str>,
}

/// No pattern holds a control character.
const SEPARATOR: char = '\0';
const END: char = '\n';

/// A shared text is closed at this size, which keeps its table small and every start within a word.
const SHARED_BYTES: usize = 16 << 20;

impl List {
    pub fn new<'a>(entries: impl IntoIterator<Item = Entry<'a>>) -> Result<Self, String> {
        let mut packer = Packer::default();
        entries.into_iter().try_for_each(|entry| packer.push(&entry))?;
        Ok(packer.finish())
    }

    pub fn len(&self) -> usize {
        self.words.len() / 2
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn iter(&self) -> impl Iterator<Item = Entry<'_>> {
        (0..self.len()).map(|index| self.entry(index))
    }

    /// The first entry that covers a call. `signature` is that of `tool`; an empty `server` is none.
    pub fn find(&self, tool: &str, signature: Signature, server: &str) -> Option<Entry<'_>> {
        self.find_by(tool, signature, server, star::matches_name)
    }

    /// As [`Self::find`], with all punctuation equal. For deny lists.
    pub(crate) fn find_folded(
        &self,
        tool: &str,
        signature: Signature,
        server: &str,
    ) -> Option<Entry<'_>> {
        self.find_by(tool, signature, server, star::matches_folded_name)
    }

    /// The first entry that matches `variant`. For deny lists.
    pub(crate) fn find_variant(&self, variant: &NameVariant) -> Option<Entry<'_>> {
        self.iter().find(|entry| {
            entry.server.as_ref().is_none_or(|server| variant.matches_server(server))
                && variant.matches_tool(&entry.tool)
        })
    }

    fn find_by(
        &self,
        tool: &str,
        signature: Signature,
        server: &str,
        matches: impl Fn(&str, &str) -> bool,
    ) -> Option<Entry<'_>> {
        let matches_server = |pattern: &Cow<str>| !server.is_empty() && matches(pattern, server);
        self.candidates(signature).map(|index| self.entry(index)).find(|entry| {
            matches(&entry.tool, tool) && entry.server.as_ref().is_none_or(matches_server)
        })
    }

    /// Asks for what [`Self::find`] reads first.
    pub fn prefetch(&self) {
        prefetch(&*self.words);
    }

    /// Asks for what it reads next.
    pub fn prefetch_candidates(&self, signature: Signature) {
        const USUAL_ENTRY_BYTES: usize = 32;
        self.candidates(signature).for_each(|index| {
            let text = &self.text.as_bytes()[self.start(index)..];
            prefetch(&text[..USUAL_ENTRY_BYTES.min(text.len())]);
        });
    }

    /// Stores the text of equal entries once. The agents of a fleet name much the same tools.
    pub fn share<'a>(lists: impl IntoIterator<Item = &'a mut Self>) {
        let (mut lists, hasher) =
            (lists.into_iter().peekable(), foldhash::fast::RandomState::default());
        while lists.peek().is_some() {
            let (mut text, mut known, mut sharing) = (String::new(), HashTable::new(), Vec::new());
            while let Some(list) = lists.next_if(|_| text.len() < SHARED_BYTES) {
                let (count, own) = (list.len(), std::mem::take(&mut list.text));
                for start in &mut list.words[count..] {
                    let entry = line(&own[*start as usize..]);
                    let at = |&start: &u32| line(&text[start as usize..]);
                    let (is_it, hash) =
                        (|it: &_| at(it) == entry, |it: &_| hasher.hash_one(at(it)));
                    let place = known.entry(hasher.hash_one(entry), is_it, hash);
                    *start = *place.or_insert(text.len() as u32).get();
                    if *start as usize == text.len() {
                        text.push_str(entry);
                        text.push(END);
                    }
                }
                sharing.push(list);
            }
            let text = Arc::<str>::from(text);
            sharing.into_iter().for_each(|list| list.text = text.clone());
        }
    }

    /// The entries that a tool's signature does not rule out.
    fn candidates(&self, signature: Signature) -> impl Iterator<Item = usize> {
        const { assert!(limits::LIST_ENTRIES <= u128::BITS as usize) }
        // A bit for each, with no branch, which lets the compiler use vector instructions.
        let fitting = |words: &[u32]| {
            let bit = |(at, &word)| if Signature(word).fits(signature) { 1u32 << at } else { 0 };
            u128::from((0u32..).zip(words).map(bit).fold(0, |bits, bit| bits | bit))
        };
        let (blocks, rest) = self.words[..self.len()].as_chunks::<32>();
        let mut bits =
            blocks.iter().rfold(fitting(rest), |bits, block| bits << 32 | fitting(block));
        std::iter::from_fn(move || {
            let lowest = NonZero::new(bits)?.trailing_zeros();
            bits &= bits - 1;
            Some(lowest as usize)
        })
    }

    fn start(&self, index: usize) -> usize {
        self.words[self.len() + index] as usize
    }

    fn entry(&self, index: usize) -> Entry<'_> {
        let text = &self.text[self.start(index)..];
        let end = memchr::memchr2(SEPARATOR as u8, END as u8, text.as_bytes());
        let (tool, rest) = text.split_at(end.unwrap_or_default());
        Entry { tool: tool.into(), server: rest.strip_prefix(SEPARATOR).map(line).map(Cow::from) }
    }
}

/// What stands before the next [`END`].
fn line(text: &str) -> &str {
    &text[..memchr::memchr(END as u8, text.as_bytes()).unwrap_or_default()]
}

#[derive(Default)]
struct Packer {
    signatures: SmallVec<u32, 128>,
    starts: SmallVec<u32, 128>,
    text: String,
}

impl Packer {
    fn push(&mut self, entry: &Entry) -> Result<(), String> {
        if self.starts.len() == limits::LIST_ENTRIES {
            return Err(format!(
                "a permission list holds at most {} entries; cover several tools with one `*`",
                limits::LIST_ENTRIES
            ));
        }
        let tool =
            super::call::bare_tool(checked("tool pattern", &entry.tool, limits::PATTERN_BYTES)?);
        self.signatures.push(Signature::of_pattern(tool).0);
        self.starts.push(self.text.len() as u32);
        self.text.push_str(tool);
        if let Some(server) = &entry.server {
            self.text.push(SEPARATOR);
            self.text.push_str(checked("server pattern", server, limits::PATTERN_BYTES)?);
        }
        self.text.push(END);
        Ok(())
    }

    fn finish(&self) -> List {
        let words = [&self.signatures[..], &self.starts[..]].concat().into();
        List { words, text: self.text.as_str().into() }
    }
}

impl PartialEq for List {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl fmt::Debug for List {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_list().entries(self.iter()).finish()
    }
}

impl Serialize for List {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_seq(self.iter())
    }
}

impl<'de> Deserialize<'de> for List {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_any(Packer { text: String::with_capacity(4096), ..Packer::default() })
    }
}

impl<'de> Visitor<'de> for Packer {
    type Value = List;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a list of entries such as [{\"tool\": \"payments.*\"}]")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut entries: A) -> Result<List, A::Error> {
        while entries.next_element_seed(&mut self)?.is_some() {}
        Ok(self.finish())
    }
}

// Packing as each entry is read puts an error at that entry, not at its list.
impl<'de> DeserializeSeed<'de> for &mut Packer {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<(), D::Error> {
        self.push(&Deserialize::deserialize(input)?).map_err(de::Error::custom)
    }
}

impl JsonSchema for List {
    fn schema_name() -> Cow<'static, str> {
        "List".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        json_schema!({"type": "array", "items": generator.subschema_for::<Entry>(), "maxItems": limits::LIST_ENTRIES})
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng, rngs::StdRng};

    use super::*;

    #[test]
    fn entries_of_any_length_come_back_as_written_and_are_found() {
        let mut rng = StdRng::seed_from_u64(1);
        for longest in [1, 30, 63, 64, 127, 500, limits::PATTERN_BYTES - 4] {
            let mut name =
                |at: usize| format!("{at}-{}", "é".repeat(rng.random_range(0..=longest / 2)));
            let entries: Vec<_> = (0..limits::LIST_ENTRIES)
                .map(|at| Entry {
                    tool: name(at).into(),
                    server: (at % 3 == 0).then(|| name(at).into()),
                })
                .collect();
            let list = List::new(entries.clone()).unwrap();
            assert_eq!(list.iter().collect::<Vec<_>>(), entries);
            for entry in entries {
                let server = entry.server.as_deref().unwrap_or_default();
                let found = list.find(&entry.tool, Signature::of_text(&entry.tool), server);
                assert_eq!(found.as_ref(), Some(&entry));
            }
        }
    }

    #[test]
    fn lists_that_share_their_text_keep_their_entries() {
        let mut rng = StdRng::seed_from_u64(2);
        // The second size fills more than one text.
        for (names, length, texts) in [(30, 1, 1), (100_000, limits::PATTERN_BYTES - 8, 2)] {
            let mut list = || {
                let count = rng.random_range(0..=limits::LIST_ENTRIES);
                let mut name = || format!("{}{}", "t".repeat(length), rng.random_range(0..names));
                let entry = |at| Entry {
                    tool: name().into(),
                    server: (at % 3 == 0).then(|| name().into()),
                };
                List::new((0..count).map(entry)).unwrap()
            };
            let plain: Vec<_> = (0..90).map(|_| list()).collect();
            let mut shared = plain.clone();
            List::share(&mut shared[..40]);
            List::share(&mut shared);
            assert!(shared == plain);
            shared.dedup_by(|one, other| Arc::ptr_eq(&one.text, &other.text));
            assert_eq!(shared.len(), texts);
        }
    }
}
