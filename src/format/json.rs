//! JSON with comments and trailing commas.

use std::{borrow::Cow, ops::Range};

use serde::{Serialize, de::DeserializeOwned};

use super::{hint, source::Fault};

/// Writes a value that [`parse`](super::parse) reads back the same.
pub fn to_json(value: &impl Serialize) -> serde_json::Result<String> {
    serde_json::to_string_pretty(value).map(|text| text + "\n")
}

pub(super) fn parse<T: DeserializeOwned>(text: &str) -> Result<T, Fault> {
    let plain = without_comments(text);
    if plain.trim().is_empty() {
        return Err(hint::empty_file());
    }
    serde_json::from_str(&plain).map_err(|error| explain::<T>(&plain, &error))
}

/// The same text, byte for byte, as the YAML parser can outline it.
pub(super) fn as_yaml(text: &str) -> String {
    without_comments(text).replace('\t', " ")
}

/// Blanks comments and trailing commas, so every offset stays as it was. Text with none is not copied.
fn without_comments(text: &str) -> Cow<'_, str> {
    let opens =
        |text: &str, at: usize| ["//", "/*", "#"].iter().any(|it| text[at..].starts_with(it));
    let comment = |text: &str, at: usize| {
        let length = match text[at..].strip_prefix("/*") {
            Some(inside) => inside.find("*/").map(|end| end + "/**/".len()),
            None => text[at..].find(['\n', '\r']),
        };
        at..length.map_or(text.len(), |length| at + length)
    };
    let follows_comma = |text: &str, at: usize| text[..at].trim_ascii_end().ends_with(',');
    let comma = |text: &str, at: usize| {
        let end = text[..at].trim_ascii_end().len();
        end - 1..end
    };
    let text = blank(text.into(), *b"/#", opens, comment);
    // Brackets are many. This rules them all out in compact JSON, in vector instructions.
    let may_trail = text.as_bytes().array_windows().fold(false, |any, &[before, byte]| {
        any | ((before <= b' ' || before == b',') & matches!(byte, b']' | b'}'))
    });
    if may_trail { blank(text, *b"]}", follows_comma, comma) } else { text }
}

/// Blanks the span of each of the `marks` that `is_wanted`, unless it stands inside a string.
/// Quotes are counted only up to such a mark, so plain JSON passes at the speed of a search.
fn blank<'t>(
    mut text: Cow<'t, str>,
    marks: [u8; 2],
    is_wanted: impl Fn(&str, usize) -> bool,
    span: impl Fn(&str, usize) -> Range<usize>,
) -> Cow<'t, str> {
    let (mut next, mut counted, mut quotes) = (0, 0, 0);
    while let Some(rest) = text.as_bytes().get(next..)
        && let Some(skipped) = memchr::memchr3(marks[0], marks[1], b'\\', rest)
    {
        let at = next + skipped;
        next = at + 1;
        if rest[skipped] == b'\\' {
            // An escaped quote is counted twice, and so neither opens nor closes a string.
            quotes += usize::from(rest.get(skipped + 1) == Some(&b'"'));
            next += 1;
        } else if is_wanted(&text, at) {
            quotes += memchr::memchr_iter(b'"', &text.as_bytes()[counted..at]).count();
            counted = at;
            if quotes % 2 == 0 {
                let span = span(&text, at);
                text.to_mut().replace_range(span.clone(), &" ".repeat(span.len()));
            }
        }
    }
    text
}

/// Reads the text again, this time keeping track of the way to each value.
fn explain<T: DeserializeOwned>(plain: &str, error: &serde_json::Error) -> Fault {
    let position = format!(" at line {} column {}", error.line(), error.column());
    let message = error.to_string();
    let message = message.strip_suffix(&position).unwrap_or(&message).to_owned();
    let lines = plain.split_inclusive('\n').take(error.line().saturating_sub(1));
    let at = lines.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
    let mut again = serde_json::Deserializer::from_str(plain);
    if error.is_data()
        && let Err(tracked) = serde_path_to_error::deserialize::<_, T>(&mut again)
    {
        return Fault::Shape { path: tracked.path().clone(), span: at..at + 1, message };
    }
    let hint = match () {
        () if error.is_eof() => "the text ends early: close each bracket, string and comment",
        () if message.contains("escape") => r"write a backslash twice, as `\\`",
        () if message.starts_with("expected `,`") => "put a comma between entries",
        () if plain.as_bytes().get(at).is_some_and(u8::is_ascii_uppercase) => {
            "quote text; JSON has no `NaN`, `Infinity`, `True` or `None`"
        }
        () if message.starts_with("trailing") => "a file holds one value; remove what follows it",
        () if message.starts_with("recursion") => "values nest at most 128 deep",
        () => "JSON wants keys and text in plain double quotes; for YAML, name the file `.yaml`",
    };
    Fault::Syntax { span: at..at, message: format!("not valid JSON: {message}"), hint }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_and_trailing_commas_go_and_strings_stay() {
        for (text, plain) in [
            ("[1, /* \"é */ ] # \\", "[1            ]    "),
            ("{\"a\\\\\": 1, // \"\r\"b\": 2,}", "{\"a\\\\\": 1,     \r\"b\": 2 }"),
            ("[1] / /*/", "[1] /    "),
        ] {
            assert_eq!(without_comments(text), plain);
        }
        let plain = r##"{"/etc/*": "a\" // #", "b": ["{a,}", "\\", "#"]}"##;
        assert!(matches!(without_comments(plain), Cow::Borrowed(_)));
    }
}
