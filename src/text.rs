//! Shows text that came from an agent, so that a person sees what is really there.

use std::{borrow::Cow, fmt};

/// Spells out control and invisible characters, line breaks included, as `\n` or `\u{202e}`.
pub fn visible(text: &str) -> Cow<'_, str> {
    spell_out(text, is_hidden, escape)
}

/// As [`visible`], but line breaks and tabs stay.
pub fn visible_lines(text: &str) -> Cow<'_, str> {
    spell_out(text, |c| !matches!(c, '\n' | '\t') && is_hidden(c), escape)
}

/// The same JSON value, with the hidden characters that JSON lets stand escaped too.
pub fn visible_json(json: &str) -> Cow<'_, str> {
    let escape = |shown: &mut String, c: char| {
        shown.extend(c.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\u{unit:04x}")));
    };
    // With no early exit this uses vector instructions, and an export can be hundreds of megabytes.
    if json.bytes().fold(true, |is_plain, byte| is_plain & (byte <= b'~')) {
        return json.into();
    }
    spell_out(json, |c| c > '~' && is_hidden(c), escape)
}

/// Displays text inside a sentence: in backticks, visible, and shortened if it is long.
pub struct Quoted<'a>(pub &'a str);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let start = cut(self.0, 160);
        let end = if start.len() < self.0.len() { "…`" } else { "`" };
        ["`", &visible(start), end].into_iter().try_for_each(|part| out.write_str(part))
    }
}

/// The longest start of `text` that fits in `bytes`.
pub fn cut(text: &str, bytes: usize) -> &str {
    &text[..text.floor_char_boundary(bytes)]
}

/// A number and its noun, such as `2 rules`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// Whether a character draws nothing, passes for a plain space, or moves or reorders other text.
pub fn is_hidden(c: char) -> bool {
    if c.is_ascii() {
        return c.is_ascii_control();
    }
    c.is_control()
        || c.is_whitespace()
        || matches!(c,
            '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{115f}' | '\u{1160}' | '\u{17b4}' | '\u{17b5}'
            | '\u{180b}'..='\u{180f}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}'
            | '\u{2800}' | '\u{3164}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}' | '\u{ffa0}' | '\u{fff0}'..='\u{fffb}'
            | '\u{1bca0}'..='\u{1bca3}' | '\u{1d173}'..='\u{1d17a}' | '\u{e0000}'..='\u{e0fff}')
}

fn escape(shown: &mut String, c: char) {
    shown.extend(c.escape_default());
}

fn spell_out(
    text: &str,
    hidden: impl Fn(char) -> bool,
    escape: fn(&mut String, char),
) -> Cow<'_, str> {
    if !text.contains(&hidden) {
        return text.into();
    }
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        if hidden(c) { escape(&mut shown, c) } else { shown.push(c) }
    }
    shown.into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hidden_characters_are_spelled_out_and_other_scripts_are_not() {
        assert_eq!(visible("ls\u{1b}[2K\r\u{202e}é日本\n"), r"ls\u{1b}[2K\r\u{202e}é日本\n");
        assert_eq!(visible_lines("a\n\tb\u{200b}"), "a\n\tb\\u{200b}");
    }

    #[test]
    fn json_shows_its_hidden_characters_and_keeps_its_value() {
        let value = serde_json::json!({"a\u{9b}": ["é\u{7f}\u{202e}\u{e0041}\n"]});
        let json = format!("{value:#}");
        let shown = visible_json(&json);
        assert!(shown.contains(r"é\u007f\u202e\udb40\udc41\n") && !shown.contains('\u{9b}'));
        assert_eq!(serde_json::from_str::<serde_json::Value>(&shown).unwrap(), value);
    }
}
