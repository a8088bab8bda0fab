//! Shrinks a regex's Unicode classes without changing what it matches.
//!
//! `\w` compiles to hundreds of states, once per repetition. But a regex distinguishes only a few
//! equivalence classes of non-ASCII characters, so it is compiled for one representative of each,
//! and non-ASCII input is translated to those representatives before a search.

use std::borrow::Cow;

use foldhash::HashMap;
use regex_syntax::hir::{Class, ClassUnicode, ClassUnicodeRange, Hir, HirKind, Repetition};

/// A class with at most this many ranges is cheaper to compile than to translate for.
const MAX_SMALL_CLASS_RANGES: usize = 16;

pub(super) struct Alphabet {
    /// The first character of each non-ASCII interval, in order, with the interval's representative.
    intervals: Box<[(char, char)]>,
}

impl Alphabet {
    /// Returns the alphabet of `hir` and the equivalent regex over it, or `None` if no class is large.
    pub(super) fn reduce_regex(hir: &Hir) -> Option<(Self, Hir)> {
        let mut classes = Vec::new();
        collect_classes(hir, &mut classes);
        if classes.iter().all(|class| class.ranges().len() <= MAX_SMALL_CLASS_RANGES) {
            return None;
        }
        if hir.properties().look_set().contains_word_unicode() {
            collect_classes(&regex_syntax::parse(r"\w").ok()?, &mut classes);
        }
        let alphabet = Self::from_classes(&classes);
        let mut characters = build_class(alphabet.intervals.iter().map(|interval| interval.1));
        characters.push(ClassUnicodeRange::new('\0', '\x7f'));
        Some((alphabet, restrict_classes(hir, &characters)))
    }

    /// Two characters share a representative if each of `classes` contains both or neither.
    fn from_classes(classes: &[ClassUnicode]) -> Self {
        let ranges = classes.iter().flat_map(ClassUnicode::iter);
        let bounds =
            ranges.flat_map(|range| [Some(range.start()), (range.end()..=char::MAX).nth(1)]);
        let mut starts: Vec<_> =
            bounds.flatten().filter(|start| !start.is_ascii()).chain(['\u{80}']).collect();
        starts.sort_unstable();
        starts.dedup();

        let (mut group_ids, mut group_count) = (vec![0; starts.len()], 0);
        for class in classes {
            let mut split_ids = HashMap::default();
            for range in class.iter() {
                let first = starts.partition_point(|&start| start < range.start());
                let end = starts.partition_point(|&start| start <= range.end());
                for group_id in &mut group_ids[first..end] {
                    *group_id = *split_ids.entry(*group_id).or_insert_with(|| {
                        group_count += 1;
                        group_count
                    });
                }
            }
        }
        let mut representatives = HashMap::<usize, char>::default();
        let intervals = (starts.into_iter().zip(group_ids))
            .map(|(start, group_id)| (start, *representatives.entry(group_id).or_insert(start)));
        Self { intervals: intervals.collect() }
    }

    pub(super) fn translate_text<'a>(&self, text: &'a str) -> Cow<'a, str> {
        if text.is_ascii() {
            return text.into();
        }
        let get_representative = |character| {
            let count = self.intervals.partition_point(|&(start, _)| start <= character);
            count.checked_sub(1).map_or(character, |index| self.intervals[index].1)
        };
        text.chars().map(get_representative).collect()
    }

    pub(super) fn get_heap_bytes(&self) -> usize {
        size_of_val(&*self.intervals)
    }
}

fn build_class(characters: impl IntoIterator<Item = char>) -> ClassUnicode {
    ClassUnicode::new(characters.into_iter().map(|single| ClassUnicodeRange::new(single, single)))
}

/// A non-ASCII character of a literal is a class of its own, so it represents itself.
fn collect_classes(hir: &Hir, classes: &mut Vec<ClassUnicode>) {
    match hir.kind() {
        HirKind::Class(Class::Unicode(class)) => classes.push(class.clone()),
        HirKind::Literal(literal) => {
            let text = String::from_utf8_lossy(&literal.0);
            let non_ascii = text.chars().filter(|character| !character.is_ascii());
            classes.extend(non_ascii.map(|character| build_class([character])));
        }
        kind => kind.subs().iter().for_each(|child| collect_classes(child, classes)),
    }
}

fn restrict_classes(hir: &Hir, characters: &ClassUnicode) -> Hir {
    let restrict_child = |child| restrict_classes(child, characters);
    match hir.kind() {
        HirKind::Class(Class::Unicode(class)) => {
            let mut restricted = class.clone();
            restricted.intersect(characters);
            let is_smaller = restricted.ranges().len() <= class.ranges().len();
            if is_smaller { Hir::class(Class::Unicode(restricted)) } else { hir.clone() }
        }
        HirKind::Repetition(repetition) => Hir::repetition(Repetition {
            sub: restrict_child(&repetition.sub).into(),
            ..*repetition
        }),
        HirKind::Capture(capture) => restrict_child(&capture.sub),
        HirKind::Concat(children) => Hir::concat(children.iter().map(restrict_child).collect()),
        HirKind::Alternation(children) => {
            Hir::alternation(children.iter().map(restrict_child).collect())
        }
        _ => hir.clone(),
    }
}
