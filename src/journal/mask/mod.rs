//! Replaces secret-looking values, and leaves what an auditor needs: programs, paths, hosts,
//! variables and anything that a shell would run.

mod cards;
mod commands;
mod json;
mod named;
mod names;
mod shapes;
mod value;

use std::{borrow::Cow, ops::Range, sync::LazyLock};

use regex::Regex;

use crate::{engine::MaskingRules, pattern::regex, policy::Call, text::cut};

/// What stands in a secret's place.
pub const MASK: &str = "[masked]";

/// Masks the texts of one call. A secret that it has met is also masked where a later text, such as
/// the reason, quotes it with nothing around to give it away.
#[derive(Default)]
pub struct Masker<'r> {
    /// The policy's own keys and patterns, if it has any.
    rules: Option<&'r MaskingRules>,
    /// The values that program specs mark as `secret` in this call.
    secret_values: Vec<String>,
    secrets: Vec<String>,
}

impl<'r> Masker<'r> {
    pub fn new(rules: &'r MaskingRules) -> Self {
        Self { rules: (!rules.is_empty()).then_some(rules), ..Self::default() }
    }

    /// Also masks the values that program specs mark as `secret` in `call`. `known_values` saves analysing it again.
    pub fn for_call(
        rules: &'r MaskingRules,
        call: &Call,
        known_values: Option<Vec<String>>,
    ) -> Self {
        let mut secret_values = known_values.unwrap_or_else(|| rules.find_secret_values(call));
        secret_values.retain(|secret| !value::is_reference(secret));
        Self { secret_values, ..Self::new(rules) }
    }

    /// Masks a call's arguments and keeps them JSON. Borrows if there was nothing to mask.
    pub fn arguments<'a>(&mut self, json: &'a str) -> Cow<'a, str> {
        if self.rules.is_none() && self.secret_values.is_empty() && !HINTS.is_match(json) {
            json.into()
        } else if serde_json::from_str::<serde::de::IgnoredAny>(json).is_ok() {
            json::mask(self, json)
        } else {
            self.shapes(json)
        }
    }

    /// Masks prose or a command. Borrows if there was nothing to mask.
    pub fn text<'a>(&mut self, text: &'a str) -> Cow<'a, str> {
        let mut masked = Cow::Borrowed(text);
        for secret in self.secrets.iter().filter(|secret| !MASK.contains(*secret)) {
            let hidden = hide(&masked, secret);
            if hidden != masked {
                masked = hidden.into();
            }
        }
        match self.shapes(&masked) {
            Cow::Owned(changed) => changed.into(),
            Cow::Borrowed(_) => masked,
        }
    }

    fn shapes<'a>(&mut self, text: &'a str) -> Cow<'a, str> {
        let mut masked = String::new();
        let mut done = 0;
        for span in self.find_secrets(text) {
            self.remember(&text[span.clone()]);
            if span.start >= done {
                masked.extend([&text[done..span.start], MASK]);
            }
            done = done.max(span.end);
        }
        if done == 0 { text.into() } else { (masked + &text[done..]).into() }
    }

    /// The byte ranges of the secrets in `text`, in order of their start. They may overlap.
    fn find_secrets(&self, text: &str) -> Vec<Range<usize>> {
        let mut spans =
            Vec::from_iter(self.rules.into_iter().flat_map(|rules| rules.find_secrets(text)));
        if HINTS.is_match(text) {
            spans.extend(self.find_by_appearance(text));
        } else if self.rules.is_some_and(MaskingRules::has_keys) {
            spans.extend(named::find_named_values(self, text));
        }
        spans.sort_by_key(|span| span.start);
        let occurrences = self.secret_values.iter().flat_map(|secret| text.match_indices(secret));
        let occurrences: Vec<_> = occurrences
            .map(|(start, secret)| narrow_occurrence(text, start..start + secret.len(), &spans))
            .collect();
        spans.extend(occurrences);
        spans.sort_by_key(|span| span.start);
        spans
    }

    fn find_by_appearance(&self, text: &str) -> impl Iterator<Item = Range<usize>> {
        (shapes::secrets(text).into_iter())
            .chain(named::find_named_values(self, text))
            .chain(commands::find_secret_arguments(text))
            .chain(cards::find_card_numbers(text))
    }

    fn is_secret_name(&self, name: &str) -> bool {
        names::is_secret(name) || self.rules.is_some_and(|rules| rules.matches_key(name))
    }

    fn remember(&mut self, secret: &str) {
        // A very short one would be found inside ordinary words.
        if secret.len() >= 4 && self.secrets.len() < 64 {
            self.secrets.push(secret.into());
        }
    }
}

/// Leaves the name visible in a value such as `user:password` or `NAME=value`, if one of `spans` starts after it.
fn narrow_occurrence(text: &str, occurrence: Range<usize>, spans: &[Range<usize>]) -> Range<usize> {
    let next = spans.get(spans.partition_point(|span| span.start < occurrence.start));
    let start = next.map(|span| span.start).filter(|start| occurrence.contains(start));
    start.filter(|&start| text[..start].ends_with([':', '=', '%'])).unwrap_or(occurrence.start)
        ..occurrence.end
}

/// Masks a known secret, also where a quotation ends inside it with `…`.
fn hide(text: &str, secret: &str) -> String {
    let mask_end = |piece: &str| {
        let (before, start) = piece.split_at(piece.rfind(cut(secret, 4))?);
        secret.starts_with(start.strip_suffix('…')?).then(|| format!("{before}{MASK}…"))
    };
    let text = text.replace(secret, MASK);
    text.split_inclusive('…').map(|piece| mask_end(piece).unwrap_or_else(|| piece.into())).collect()
}

/// Every secret has one of these near it, so most calls cost one scan. It is also run on JSON, where
/// `\u00XX` could spell any and `\n` is no word boundary, so its own word boundaries are dropped.
static HINTS: LazyLock<Regex> = LazyLock::new(|| {
    let words = format!(
        "(?i-u:{}|(?:{})(?:[[:ascii:]--[:alpha:]]|$))",
        names::WORD_PATTERN,
        names::SHORT_WORD_PATTERN
    );
    let hints = [
        &words,
        shapes::HINT_PATTERN,
        &commands::build_hint_pattern(),
        cards::CARD_PATTERN,
        r"\\u00[2-7]",
    ];
    regex(&hints.join("|").replace(r"\b", ""))
});

#[cfg(test)]
mod tests;
