//! Seeded mutations of real files, through everything that reads them.

use std::fs;

use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use sidegate::{
    format::{self, PatternRules, Source, import::import},
    policy::{Document, Rule, Verdict},
};

use crate::import::{SAMPLES, sample};

const PIECES: &[&str] = &[
    "*", "**", "!", "&a ", "*a", "<<: ", ":", ": ", "- ", "#", "//", "/*", "*/", "\"", "'", "\\",
    ",", "{", "}", "[", "]", "[!", "(", ")", "|", "?", "\n", "\r", "\r\n", "\t", "  ", "---\n",
    "null", "~", "é", "日本", "\u{feff}", "\u{1b}", "\u{2028}", "\\u0000", "1e999", "mcp__", "{}",
    "[]",
];

/// Set `SIDEGATE_FUZZ_ROUNDS` for a longer run.
fn mutations(text: &str) -> impl Iterator<Item = String> {
    let rounds = std::env::var("SIDEGATE_FUZZ_ROUNDS").map_or(150, |it| it.parse().unwrap());
    (0..rounds).map(move |seed| {
        let (mut rng, mut text) = (StdRng::seed_from_u64(seed), text.to_owned());
        for _ in 0..rng.random_range(1..4) {
            let start = text.floor_char_boundary(rng.random_range(0..=text.len()));
            let end = text.floor_char_boundary(start + rng.random_range(0..12));
            match rng.random_range(0..8) {
                0 => text.truncate(start),
                1 => text.replace_range(start..end, ""),
                2 => text.insert_str(start, &text.clone()[start..end]),
                3 => text.replace_range(start..end, PIECES.choose(&mut rng).unwrap()),
                _ => text.insert_str(start, PIECES.choose(&mut rng).unwrap()),
            }
        }
        text
    })
}

fn assert_fit_to_show(error: &format::Error) {
    let shown = error.to_string();
    assert!(!shown.contains(|c: char| c.is_control() && c != '\n'), "{shown:?}");
    assert!(error.0.iter().all(|it| !it.message.is_empty() && !it.hint.is_empty()), "{shown}");
}

#[test]
fn a_damaged_policy_is_refused_in_words_or_can_be_written_back_and_edited() {
    let read = |name| fs::read_to_string(format!("deploy/policies/{name}")).unwrap();
    let json = format::to_json(&format::read("deploy/policies/example.yaml").unwrap()).unwrap();
    let (mut accepted, mut refused) = (0, 0);
    for (name, text) in
        [("p.yaml", read("example.yaml")), ("p.yaml", read("payments.yaml")), ("p.json", json)]
    {
        for text in mutations(&text) {
            let source = Source::new(name, text);
            if let Err(error) = format::validate(std::slice::from_ref(&source)) {
                assert_fit_to_show(&error);
                refused += 1;
                continue;
            }
            accepted += 1;
            let document: Document = source.parse().unwrap();
            let written = format::to_yaml(&document).unwrap();
            assert_eq!(format::parse("p.yaml", &written).as_ref(), Ok(&document), "{written}");

            let mut editing = PatternRules::open(document, None).unwrap();
            editing.rules.pop();
            editing.set([Rule {
                pattern: Some("x".into()),
                action: Some(Verdict::Deny),
                ..Rule::default()
            }]);
            let wanted = editing.into_document();
            match format::rewrite(&source, &wanted) {
                Ok(edited) => assert_eq!(edited.parse(), Ok(wanted)),
                Err(error) => assert_fit_to_show(&error),
            }
        }
    }
    assert!(accepted > 20 && refused > 20, "{accepted} accepted, {refused} refused");
}

#[test]
fn a_damaged_import_is_refused_in_words_or_gives_a_valid_policy() {
    for (format, _, name) in SAMPLES {
        let mut accepted = 0;
        for text in mutations(&sample(name)) {
            match import(format, &Source::new(name, &text)) {
                Err(error) => assert_fit_to_show(&error),
                Ok(imported) => {
                    let written = format::to_yaml(&imported.document).unwrap();
                    let compiled = format::compile(&[Source::new("p.yaml", written)]);
                    assert_eq!(compiled.err(), None, "{text}");
                    accepted += 1;
                }
            }
        }
        assert!(accepted > 0, "{name}");
    }
}
