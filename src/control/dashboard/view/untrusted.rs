//! Text that an agent may have written. It stays text, and what the eye would miss is marked.

use std::sync::LazyLock;

use maud::{Markup, Render, html};
use regex::Regex;
use serde_json::value::RawValue;

use crate::{
    pattern::regex,
    policy::Named,
    text::{is_hidden, visible},
};

/// Nesting past this is shown as its JSON, since each level costs a pass and an indent.
const LEVELS: usize = 6;

/// Text on one line.
pub struct Text<'a>(pub &'a str);

/// Text that keeps its line breaks and tabs.
pub struct Lines<'a>(pub &'a str);

/// A reason, which quotes in backticks.
pub struct Sentence<'a>(pub &'a str);

impl Render for Text<'_> {
    fn render(&self) -> Markup {
        marked(self.0, is_hidden)
    }
}

impl Render for Lines<'_> {
    fn render(&self) -> Markup {
        marked(self.0, |c| !is_layout(c) && is_hidden(c))
    }
}

impl Render for Sentence<'_> {
    fn render(&self) -> Markup {
        // The backticks stay, since one of them may be part of a command.
        let mut pieces = self.0.split('`');
        html! {
            @while let Some(plain) = pieces.next() {
                (Text(plain))
                @if let Some(quoted) = pieces.next() {
                    code.quoted {
                        span { "`" } (Text(quoted))
                        @if pieces.clone().next().is_some() { span { "`" } }
                    }
                }
            }
        }
    }
}

fn is_layout(c: char) -> bool {
    matches!(c, '\n' | '\t')
}

/// The mark tells a real U+202E from an agent that typed `\u{202e}`.
fn marked(mut text: &str, hidden: impl Fn(char) -> bool) -> Markup {
    let pieces = std::iter::from_fn(|| {
        let (plain, rest) = text.split_at(text.find(&hidden).unwrap_or(text.len()));
        let (unseen, rest) = rest.split_at(rest.find(|c| !hidden(c)).unwrap_or(rest.len()));
        (!std::mem::replace(&mut text, rest).is_empty()).then_some((plain, unseen))
    });
    html! {
        bdi dir="ltr" {
            @for (plain, unseen) in pieces {
                (mark_mixed_scripts(plain))
                @if !unseen.is_empty() {
                    mark.unseen.layout[unseen.chars().all(is_layout)] title="A control or invisible character" { (visible(unseen)) }
                }
            }
        }
    }
}

/// Marks the letters of other scripts that resemble Latin ones, in words that also have ASCII letters.
fn mark_mixed_scripts(text: &str) -> Markup {
    static LOOK_ALIKE: LazyLock<Regex> =
        LazyLock::new(|| regex(r"[\p{Cyrillic}\p{Greek}\p{Armenian}\p{Cherokee}]"));
    if text.is_ascii() {
        return html! { (text) };
    }
    let is_look_alike = |letter: char| LOOK_ALIKE.is_match(letter.encode_utf8(&mut [0; 4]));
    html! {
        @for word in text.split_inclusive(|c: char| !c.is_alphanumeric()) {
            @if !word.is_ascii() && word.contains(|c: char| c.is_ascii_alphabetic()) {
                @for letter in word.chars() {
                    @if is_look_alike(letter) {
                        mark.unseen title="A letter of another script" { (letter.escape_unicode()) }
                    } @else { (letter) }
                }
            } @else { (word) }
        }
    }
}

/// A call's arguments, whole. Strings are shown as the tool will get them, and numbers as written.
pub fn arguments(json: &str) -> Markup {
    match json.trim() {
        "" | "{}" => html! { p.hint { "No arguments" } },
        json => html! { div.arguments { (value(json, 0)) } },
    }
}

fn value(json: &str, level: usize) -> Markup {
    if let Ok(text) = serde_json::from_str::<String>(json) {
        let lines = text.split('\n').count();
        return html! {
            div.value.string { (Lines(&text)) }
            @if lines > 1 { small.lines { (lines) " lines" } }
        };
    }
    let members = serde_json::from_str::<Named<&RawValue, String>>(json).ok();
    if let Some(members) = members.filter(|members| level < LEVELS && !members.is_empty()) {
        return html! {
            dl { @for (key, member) in members.iter() {
                div.command[key == "command"] {
                    dt { (Text(key)) } dd { (value(member.get(), level + 1)) }
                }
            } }
        };
    }
    match serde_json::from_str::<Vec<&RawValue>>(json) {
        Ok(entries) if level < LEVELS && !entries.is_empty() => html! {
            ol start="0" { @for entry in entries { li { (value(entry.get(), level + 1)) } } }
        },
        _ => html! { div.value { (Lines(json)) } },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_stays_text_and_only_real_hidden_characters_are_marked() {
        let shown = Text("<b>\\u{202e}\u{202e}\n日本").render().0;
        assert!(shown.contains(r"&lt;b&gt;\u{202e}<mark"), "{shown}");
        assert!(shown.ends_with(r">\u{202e}\n</mark>日本</bdi>"), "{shown}");
    }

    #[test]
    fn look_alike_letter_is_marked_only_in_a_mixed_word() {
        assert!(Text("https://p\u{430}ypal.example").render().0.contains(r">\u{430}</mark>ypal"));
        assert!(!Text("café привет 日本語abc").render().0.contains("<mark"));
    }

    #[test]
    fn a_sentence_keeps_every_backtick() {
        for text in ["`a` and `b`", "`echo `id``", "odd ` one", "ends `"] {
            assert_eq!(Sentence(text).render().0.matches('`').count(), text.matches('`').count());
        }
    }

    #[test]
    fn characters_behind_json_escapes_are_marked_in_keys_and_values() {
        let shown = arguments(r#"{"a\u200b": [{"b": "x\u001b[2K\r\udb40\udc41\ny"}]}"#).0;
        for marked in [r">\u{200b}</mark>", r">\u{1b}</mark>[2K", ">\\r\\u{e0041}</mark>\ny"] {
            assert!(shown.contains(marked), "{marked} in {shown}");
        }
    }

    #[test]
    fn nothing_is_lost_from_large_numbers_repeated_keys_or_broken_json() {
        for (json, kept) in [
            (r#"{"n": 123456789012345678901234567890.10}"#, "123456789012345678901234567890.10"),
            (r#"{"a": "first", "a": "second"}"#, "first"),
            (r#"{"a": "cut sho"#, "cut sho"),
            (r#"{"a": "\ud800 lone"}"#, r"\ud800 lone"),
            (r#"{"a": [[[[[[[[["deep"]]]]]]]]]}"#, "deep"),
        ] {
            assert!(arguments(json).0.contains(kept), "{json}");
        }
    }
}
