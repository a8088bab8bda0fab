//! A compiled regex of a policy, with a known size and bounded search caches.

use std::{
    fmt,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
};

use regex_automata::{
    Input,
    meta::{Cache, Regex},
    nfa::thompson::WhichCaptures,
    util::pool::Pool,
};
use regex_syntax::hir::Hir;

use super::alphabet::Alphabet;
use crate::limits;

/// The engine's fixed-size structures, which `Regex::memory_usage` does not count.
const FIXED_BYTES: usize = 8 << 10;

/// The size of all search caches in the process. Input can grow each one to 2 MiB.
static TOTAL_CACHE_BYTES: AtomicUsize = AtomicUsize::new(0);

pub(crate) struct Automaton {
    regex: Regex,
    alphabet: Option<Alphabet>,
    caches: Pool<Option<Box<CountedCache>>>,
}

struct CountedCache {
    cache: Cache,
    /// Its share of [`TOTAL_CACHE_BYTES`].
    counted_bytes: usize,
}

impl Automaton {
    pub(crate) fn compile(hir: &Hir) -> Result<Self, String> {
        let (alphabet, reduced) = Alphabet::reduce_regex(hir).unzip();
        let config = Regex::config()
            .which_captures(WhichCaptures::Implicit)
            .utf8_empty(hir.properties().is_utf8())
            .dfa(false)
            .onepass(false)
            .pool_capacity(1);
        let regex =
            Regex::builder().configure(config).build_from_hir(reduced.as_ref().unwrap_or(hir));
        let regex = regex.map_err(super::describe_build_error)?;
        Ok(Self { regex, alphabet, caches: Pool::new(|| None) })
    }

    pub(crate) fn is_match(&self, text: &str) -> bool {
        let translated = self.alphabet.as_ref().map(|alphabet| alphabet.translate_text(text));
        let input = Input::new(translated.as_deref().unwrap_or(text)).earliest(true);
        let mut slot = self.caches.get();
        let counted = slot.get_or_insert_with(|| {
            Box::new(CountedCache { cache: self.regex.create_cache(), counted_bytes: 0 })
        });
        let is_match = self.regex.is_match_with(&mut counted.cache, &input);
        if counted.update_total_bytes() > limits::REGEX_CACHE_BYTES {
            *slot = None;
        }
        is_match
    }

    pub(crate) fn get_compiled_bytes(&self) -> usize {
        FIXED_BYTES
            + self.regex.memory_usage()
            + self.alphabet.as_ref().map_or(0, Alphabet::get_heap_bytes)
    }
}

impl fmt::Debug for Automaton {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("regex")
    }
}

impl CountedCache {
    /// Counts this cache's growth, and returns the new [`TOTAL_CACHE_BYTES`].
    fn update_total_bytes(&mut self) -> usize {
        let current_bytes = size_of::<Self>() + self.cache.memory_usage();
        if current_bytes > self.counted_bytes {
            TOTAL_CACHE_BYTES.fetch_add(current_bytes - self.counted_bytes, Relaxed);
            self.counted_bytes = current_bytes;
        }
        TOTAL_CACHE_BYTES.load(Relaxed)
    }
}

impl Drop for CountedCache {
    fn drop(&mut self) {
        TOTAL_CACHE_BYTES.fetch_sub(self.counted_bytes, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};

    use super::*;

    fn compile_pattern(pattern: &str) -> Automaton {
        Automaton::compile(&regex_syntax::parse(pattern).unwrap()).unwrap()
    }

    #[test]
    fn reduced_alphabet_matches_like_the_regex_crate() {
        let atoms: Vec<_> =
            r"\w \W \d \pL \p{Greek} [^é\d] (?i:k) (?i:é) é 日 . \b \B \s a (\d|ß)+ ^ $ [α-ω]*"
                .split(' ')
                .collect();
        let characters: Vec<_> =
            "ak1 éÉß日本λΩ٣\u{212a}\u{80}\u{a0}\u{d7ff}\u{e000}😀\u{10ffff}".chars().collect();
        let mut rng = StdRng::seed_from_u64(1);
        let mut match_count = 0;
        for _ in 0..150 {
            let pattern: String = (0..3).map(|_| *atoms.choose(&mut rng).unwrap()).collect();
            let (actual, expected) = (compile_pattern(&pattern), super::super::regex(&pattern));
            for _ in 0..100 {
                let length = rng.random_range(0..6);
                let text: String =
                    (0..length).map(|_| characters.choose(&mut rng).unwrap()).collect();
                assert_eq!(actual.is_match(&text), expected.is_match(&text), "{pattern} {text:?}");
                match_count += usize::from(expected.is_match(&text));
            }
        }
        assert!(match_count > 500, "{match_count}");
    }

    #[test]
    fn repeated_unicode_class_compiles_small() {
        let automaton = compile_pattern(r"(?s)^.*key1_\w{40}.*$");
        assert!(automaton.get_compiled_bytes() < 48 << 10, "{}", automaton.get_compiled_bytes());
        assert!(automaton.is_match(&format!("echo key1_{}", "é日".repeat(20))));
        assert!(!automaton.is_match(&format!("echo key1_{}", "é€".repeat(20))));
    }
}
