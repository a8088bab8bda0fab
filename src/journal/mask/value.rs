//! Where the value after a secret's name ends. An agent chooses the text, so a value never takes in
//! a substitution or a second command.

use std::{ops::Range, sync::LazyLock};

use regex::Regex;

use super::MASK;
use crate::pattern::regex;

const OPERATORS: [char; 5] = [';', '&', '|', '<', '>'];

const MAX_ELEMENT_BYTES: usize = 512;

/// What source code and settings put where a secret could stand.
const PLAIN_WORDS: &[&str] = &[
    "true",
    "false",
    "null",
    "none",
    "nil",
    "undefined",
    "str",
    "string",
    "int",
    "bool",
    "boolean",
    "number",
    "any",
    "bytes",
    "u16",
    "u32",
    "u64",
    "usize",
    "the",
];

/// A variable, a substitution, a template or a path.
static REFERENCE: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r"(?x-u) ^ (?: \$ (?: [({] | [A-Z_][A-Z0-9_]* \b ) | \{\{ | (?: ~ | \.\.? ) /
          | / (?: Users | [a-z]{2,12} ) (?: / | $ ) | (?: process\.env | os\.environ | self ) [.\[] )",
    )
});

static SCHEME: LazyLock<Regex> =
    LazyLock::new(|| regex(r"(?i-u)^(?:bearer|basic|token|bot|apikey|digest|negotiate) +"));

static MORE_COOKIES: LazyLock<Regex> =
    LazyLock::new(|| regex(r"(?-u)^(?:; ?[\w.-]+=[\w.%+/=-]*)+"));

/// Whether a value only says where the secret is.
pub fn is_reference(value: &str) -> bool {
    REFERENCE.is_match(value) || value.starts_with(MASK)
}

/// Whether `value` is one word with a run of at least 16 letters and digits that has both.
pub fn looks_generated(value: &str) -> bool {
    let is_random = |run: &str| {
        run.len() >= 16
            && run.contains(|character: char| character.is_ascii_digit())
            && run.contains(char::is_alphabetic)
    };
    !value.contains(char::is_whitespace) && value.split(['-', '_', '.', ':', ',']).any(is_random)
}

/// Reads values from left to right, so that no part of the text is read twice.
pub struct Values<'a> {
    text: &'a str,
    /// The end of the last value.
    read: usize,
    /// How far the quotes have been followed, and the one that is open there.
    quoting: (usize, Option<u8>),
}

impl<'a> Values<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, read: 0, quoting: (0, None) }
    }

    /// The quoted or bare value at `start`.
    pub fn at(&mut self, start: usize) -> Option<Range<usize>> {
        match self.find_opening_quote(start) {
            Some(quote) => self.quoted(start, quote),
            None => self.bare(start, &[]),
        }
    }

    /// The value at `start`, if it is a string literal.
    pub fn read_quoted(&mut self, start: usize) -> Option<Range<usize>> {
        self.quoted(start, self.find_opening_quote(start)?)
    }

    /// The text of an XML element, if a closing tag follows on its line.
    pub fn read_element_text(&mut self, start: usize) -> Option<Range<usize>> {
        let rest = &self.text[start..];
        let length =
            rest.bytes().take(MAX_ELEMENT_BYTES).position(|byte| matches!(byte, b'<' | b'\n'))?;
        rest[length..].starts_with("</").then_some(())?;
        self.until(start, |rest, character| {
            character.is_whitespace()
                || character == '`'
                || OPERATORS.contains(&character)
                || rest.starts_with("$(")
                || rest.starts_with("]]>")
        })
    }

    fn find_opening_quote(&self, start: usize) -> Option<&'static str> {
        [r#"\""#, "\"", "'"].into_iter().find(|quote| self.text[start..].starts_with(quote))
    }

    pub fn in_query(&mut self, start: usize) -> Option<Range<usize>> {
        // What follows either could be the real host.
        self.bare(start, &['#', '@'])
    }

    /// The value of a header, or of a key in YAML or JSON.
    pub fn after_colon(&mut self, name: &str, start: usize) -> Option<Range<usize>> {
        let scheme = SCHEME.find(&self.text[start..]).map_or(0, |scheme| scheme.len());
        let mut value = self.at(start + scheme)?;
        if name.eq_ignore_ascii_case("cookie") {
            value.end += MORE_COOKIES.find(&self.text[value.end..]).map_or(0, |more| more.len());
            self.read = value.end;
        }
        Some(value)
    }

    fn bare(&mut self, start: usize, also_ends: &[char]) -> Option<Range<usize>> {
        let value = self.until(start, |rest, c| {
            c.is_whitespace()
                || "\"'`\\()".contains(c)
                || OPERATORS.contains(&c)
                || also_ends.contains(&c)
                || rest.starts_with("$(")
        })?;
        let word = self.text[value.clone()].trim_end_matches([',', '}']);
        let is_code = self.text[value.end..].starts_with('(')
            || word.starts_with(['{', '['])
            || PLAIN_WORDS.iter().any(|plain| plain.eq_ignore_ascii_case(word));
        (!word.is_empty() && !is_code).then_some(start..start + word.len())
    }

    fn quoted(&mut self, opening: usize, quote: &str) -> Option<Range<usize>> {
        let (text, start) = (self.text, opening + quote.len());
        if text[start..].starts_with(char::is_whitespace) {
            return None;
        }
        // In `echo "token=";reboot;""` the quote closes a string, and what follows it runs.
        let may_close = self.open_quote(opening).is_some_and(|open| [open] == quote.as_bytes());
        let mut escaped = false;
        self.until(start, |rest, c| {
            let closes = rest.starts_with(quote) && !escaped;
            escaped = c == '\\' && quote == "\"" && !escaped;
            let substitutes = c == '`' || rest.starts_with("$(");
            let starts_command =
                OPERATORS.contains(&c) && (may_close || rest[1..].starts_with(' '));
            closes || c == '\n' || substitutes || starts_command
        })
    }

    fn until(
        &mut self,
        start: usize,
        mut ends: impl FnMut(&str, char) -> bool,
    ) -> Option<Range<usize>> {
        let rest = &self.text[start..];
        if start < self.read || is_reference(rest) {
            return None;
        }
        let end = rest.char_indices().find(|&(at, c)| ends(&rest[at..], c));
        self.read = start + end.map_or(rest.len(), |(at, _)| at);
        (self.read > start).then_some(start..self.read)
    }

    fn open_quote(&mut self, position: usize) -> Option<u8> {
        let (mut at, mut open) = self.quoting;
        while at < position {
            match (self.text.as_bytes()[at], open) {
                (b'\\', None | Some(b'"')) => at += 1,
                (quote @ (b'"' | b'\''), None) => open = Some(quote),
                (byte, Some(quote)) if byte == quote => open = None,
                _ => {}
            }
            at += 1;
        }
        self.quoting = (at, open);
        open
    }
}
