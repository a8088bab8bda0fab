//! The matchers and their shortcuts, against globset.

use globset::GlobBuilder;
use sidegate::pattern::{Expression, Glob, Signature, star};

fn reference(glob: &str, ignore_case: bool, text: &str) -> bool {
    let mut builder = GlobBuilder::new(glob);
    builder.case_insensitive(ignore_case).backslash_escape(true);
    builder.build().unwrap().compile_matcher().is_match(text)
}

/// A pattern on the first line, and a text on the second.
pub fn patterns(input: &str) {
    let mut lines = input.split('\n').filter(|line| line.len() <= 100);
    let (Some(pattern), Some(text)) = (lines.next(), lines.next()) else { return };
    let mut glob = String::new();
    for character in pattern.chars() {
        match character {
            '*' if glob.ends_with('*') => {}
            '?' | '[' | ']' | '{' | '}' | '\\' => glob.extend(['\\', character]),
            _ => glob.push(character),
        }
    }
    let (exact, folded) = (star::matches(pattern, text), star::matches_name(pattern, text));
    assert_eq!((exact, folded), (reference(&glob, false, text), reference(&glob, true, text)));
    assert!(!folded || Signature::of_pattern(pattern).fits(Signature::of_text(text)));
    assert_eq!(star::overlap(pattern, text), star::overlap(text, pattern));

    let (head, tail) = text.split_at(text.floor_char_boundary(text.len() / 2));
    assert!(!exact || star::could_match(pattern, head, tail) && star::overlap(pattern, text));
    if let Ok(compiled) = Glob::compile(pattern) {
        let is_plain = compiled.is_star_only() && !pattern.contains("**/");
        assert!(compiled.matches(text) == exact || !exact && !is_plain);
    }
    if let Ok(regex) = Expression::compile(pattern, false) {
        assert!(!regex.matches(text) || regex.could_start_with(head));
    }
}
