//! Patterns in which `*` is any run of characters and nothing else is special.
//!
//! They need no compiling, so a pattern costs only its text.

use memchr::{memchr, memmem};

pub fn is_pattern(text: &str) -> bool {
    text.contains('*')
}

/// Whether `pattern` matches all of `text`. If `text` is itself a pattern, only a star can meet its
/// stars, so this also tells whether `pattern` covers everything that `text` does.
pub fn matches(pattern: &str, text: &str) -> bool {
    matches_by(pattern.as_bytes(), text.as_bytes(), <[u8]>::eq, memmem::find)
}

/// As [`matches`], ignoring ASCII letter case. Meant for names, which are short.
pub fn matches_name(pattern: &str, name: &str) -> bool {
    let find = |text: &[u8], part: &[u8]| {
        text.windows(part.len()).position(|at| at.eq_ignore_ascii_case(part))
    };
    matches_by(pattern.as_bytes(), name.as_bytes(), <[u8]>::eq_ignore_ascii_case, find)
}

/// As [`matches_name`], with all ASCII punctuation and spaces equal, since hosts replace them with `_`.
pub fn matches_folded_name(pattern: &str, name: &str) -> bool {
    let is_equal = |left: &[u8], right: &[u8]| {
        left.len() == right.len()
            && left.iter().zip(right).all(|(&left, &right)| fold_byte(left) == fold_byte(right))
    };
    let find = |text: &[u8], part: &[u8]| {
        text.windows(part.len()).position(|window| is_equal(window, part))
    };
    matches_by(pattern.as_bytes(), name.as_bytes(), is_equal, find)
}

/// Maps ASCII letters to lower case, and every other ASCII byte except digits to `_`.
pub(super) fn fold_byte(byte: u8) -> u8 {
    static FOLDED: [u8; 256] = {
        let (mut table, mut index) = ([b'_'; 256], 0);
        while index < table.len() {
            let byte = index as u8;
            if byte.is_ascii_alphanumeric() || !byte.is_ascii() {
                table[index] = byte.to_ascii_lowercase();
            }
            index += 1;
        }
        table
    };
    FOLDED[usize::from(byte)]
}

fn matches_by(
    pattern: &[u8],
    text: &[u8],
    same: impl Fn(&[u8], &[u8]) -> bool,
    find: impl Fn(&[u8], &[u8]) -> Option<usize>,
) -> bool {
    // Most matches are of a plain name, spelled the same.
    if pattern == text {
        return true;
    }
    let Some(first) = memchr(b'*', pattern) else { return same(pattern, text) };
    let last = pattern.iter().rposition(|&byte| byte == b'*').unwrap_or(first);
    let (head, tail) = (&pattern[..first], &pattern[last + 1..]);
    if text.len() < head.len() + tail.len() {
        return false;
    }
    let end = text.len() - tail.len();
    if !same(head, &text[..first]) || !same(tail, &text[end..]) {
        return false;
    }
    // The earliest place for each part leaves the most room for the rest, so nothing is retried.
    pattern[first..last]
        .split(|&byte| byte == b'*')
        .filter(|part| !part.is_empty())
        .try_fold(&text[first..end], |rest, part| {
            find(rest, part).map(|at| &rest[at + part.len()..])
        })
        .is_some()
}

/// The text before the first star and after the last. `None` without a star.
pub fn ends(pattern: &str) -> Option<(&str, &str)> {
    Some((pattern.split_once('*')?.0, pattern.rsplit_once('*')?.1))
}

/// Whether `pattern` matches some text that starts with `head` and ends with `tail`.
pub fn could_match(pattern: &str, head: &str, tail: &str) -> bool {
    match ends(pattern) {
        // Whatever stands between the stars fits into the unknown middle.
        Some((start, end)) => {
            (start.starts_with(head) || head.starts_with(start))
                && (end.ends_with(tail) || tail.ends_with(end))
        }
        None => pattern.strip_prefix(head).is_some_and(|rest| rest.ends_with(tail)),
    }
}

/// Whether some text matches both patterns.
pub fn overlap(one: &str, other: &str) -> bool {
    match (ends(one), ends(other)) {
        (_, None) => matches(one, other),
        (None, _) => matches(other, one),
        (_, Some((head, tail))) => could_match(one, head, tail),
    }
}

#[cfg(test)]
mod tests {
    use globset::GlobBuilder;
    use rand::{RngExt, SeedableRng, rngs::StdRng};

    use super::*;
    use crate::pattern::Signature;

    fn text(rng: &mut StdRng, letters: &[char]) -> String {
        (0..rng.random_range(0..7)).map(|_| letters[rng.random_range(0..letters.len())]).collect()
    }

    #[test]
    fn matching_agrees_with_globset_and_the_signature_never_hides_a_match() {
        let mut rng = StdRng::seed_from_u64(1);
        for _ in 0..300 {
            let pattern = text(&mut rng, &['a', 'B', '?', 'é', '*', '*']);
            let mut glob = pattern.replace('?', "[?]");
            while glob.contains("**") {
                glob = glob.replace("**", "*");
            }
            let plain = |fold| {
                GlobBuilder::new(&glob).case_insensitive(fold).build().unwrap().compile_matcher()
            };
            let (exact, folded) = (plain(false), plain(true));
            for _ in 0..100 {
                let name = text(&mut rng, &['a', 'A', 'b', 'B', '?', 'é']);
                assert_eq!(matches(&pattern, &name), exact.is_match(&name), "{pattern} {name}");
                assert_eq!(
                    matches_name(&pattern, &name),
                    folded.is_match(&name),
                    "{pattern} {name}"
                );
                let rewritten = name.replace('?', "_");
                assert_eq!(matches_folded_name(&pattern, &rewritten), folded.is_match(&name));
                assert_eq!(Signature::of_text(&rewritten), Signature::of_text(&name));
                assert!(
                    !folded.is_match(&name)
                        || Signature::of_pattern(&pattern).fits(Signature::of_text(&name))
                );
            }
        }
    }

    #[test]
    fn patterns_overlap_when_one_name_could_match_both() {
        assert!(overlap("coder-*", "*-prod"));
        assert!(overlap("a*", "ab*c"));
        assert!(overlap("ab", "a*"));
        assert!(!overlap("coder-*", "tester-*"));
        assert!(!overlap("*-dev", "*-prod"));
    }
}
