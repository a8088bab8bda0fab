//! Puts a parser's complaint in plain words, and guesses what the writer meant.

use std::ops::Range;

use super::{
    outline::{Node, Shape},
    source::Fault,
};
use crate::policy::{Place, Step};

pub const ENCODING: &str = "save the file as UTF-8, not UTF-16 or a Windows code page";
pub const REPEATED: &str = "keep one of the two, or join their values";
const SPACE_AFTER_COLON: &str = "put a space after the colon, as in `key: value`";

pub struct Slip {
    pub message: String,
    pub hint: String,
    pub span: Range<usize>,
}

pub fn empty_file() -> Fault {
    let hint = "an empty file is often a failed write; to set nothing on purpose, write `{}`";
    Fault::Syntax { span: 0..0, message: "the file is empty, or holds only comments".into(), hint }
}

/// For an error of syntax at `at`, whose cause may have come along from a web page or a chat.
pub fn for_pasted_text(text: &str, at: usize) -> Option<&'static str> {
    let (before, after) = text.split_at(text.floor_char_boundary(at));
    // A parser may notice only on the next line.
    let mut near = before.rsplit('\n').take(2).chain(after.lines().next());
    if text.trim_start().starts_with("```") || after.starts_with("```") {
        Some("remove the Markdown fences, ```, around the text")
    } else if after.starts_with(['“', '”']) {
        Some("use plain quotes, not typographic ones")
    } else {
        near.any(|line| line.contains('\u{a0}'))
            .then_some("replace no-break spaces with plain ones")
    }
}

/// `complaint` is in serde's words, and is about `node`, which stands at `place` in `text`.
pub fn diagnose(complaint: &str, place: &Place, node: &Node, text: &str) -> Slip {
    let slip =
        |message: &str, hint: &str, span| Slip { message: message.into(), hint: hint.into(), span };
    let key = node.key.as_ref().map_or("", |(key, _)| key);
    let written = text.get(node.span.clone()).unwrap_or_default();
    let is_scalar = node.shape == Shape::Scalar;
    let value = if is_scalar && !written.is_empty() { node.span.clone() } else { node.key_span() };

    if let Some(rest) = complaint.strip_prefix("unknown field `") {
        let (unknown, known) = rest.rsplit_once("`, expected ").unwrap_or((rest, ""));
        let known: Vec<_> = known.split('`').skip(1).step_by(2).collect();
        let hint = for_unknown_key(unknown, &known, place.steps.len() <= 1);
        return slip(&format!("unknown key `{unknown}`"), &hint, node.key_span());
    }
    if let Some((_, name)) = complaint.strip_prefix("duplicate ").and_then(|it| it.split_once('`'))
    {
        let name = name.strip_suffix('`').unwrap_or(name);
        let keys = node.children.iter().filter_map(|child| child.key.as_ref());
        let second = keys.filter(|(key, _)| key.trim().eq_ignore_ascii_case(name.trim())).nth(1);
        let span = second.map_or(value, |(_, span)| span.clone());
        return slip(&format!("the key `{name}` is repeated"), REPEATED, span);
    }
    if let Some(name) = complaint.strip_prefix("missing field ") {
        return slip(&format!("{name} is missing"), &format!("add {name} here"), node.key_span());
    }
    if is_scalar && matches!(written, "" | "~" | "null" | "Null" | "NULL") {
        let hint = match text.get(node.key_span().end..).unwrap_or_default().trim_start() {
            after if key.contains(':') && !after.starts_with(':') => SPACE_AFTER_COLON,
            _ => {
                "give it one, or remove it; what belongs under a key is indented, and `#` starts a comment"
            }
        };
        let what = if key.is_empty() { "this entry".into() } else { format!("`{key}`") };
        return slip(&format!("{what} has no value"), hint, value);
    }
    let mismatch = complaint.strip_prefix("invalid ").and_then(|it| it.rsplit_once(", expected "));
    if let Some((_, expected)) = mismatch {
        let expected = in_plain_words(expected);
        let found = match node.shape {
            Shape::Scalar => format!("`{written}`"),
            Shape::Map => "a map".into(),
            Shape::List => "a list".into(),
        };
        let hint = for_mismatch(expected, written, node.shape, place);
        return slip(&format!("expected {expected}, found {found}"), &hint, value);
    }
    // The complaint is in our own words. It may be about the key, as with a guard's name.
    let about_key = complaint.contains(&format!("{key:?}")) && written.trim_matches('"') != key;
    let span = if about_key { node.key_span() } else { value };
    if let Some((message, known)) = complaint.rsplit_once(", expected one of: ") {
        let word = text.get(span.clone()).unwrap_or_default().trim_matches(['"', '\'']);
        return slip(message, &one_of(word, &known.split(", ").collect::<Vec<_>>()), span);
    }
    let (message, hint) = complaint.rsplit_once("; ").unwrap_or((complaint, "change or remove it"));
    slip(message, hint, span)
}

fn in_plain_words(expected: &str) -> &str {
    match expected {
        "a boolean" | "boolean" => "`true` or `false`",
        "u8" => "a whole number up to 255",
        "i64" | "u32" | "u64" => "a whole number",
        "f64" => "a number",
        "a string" | "string scalar" | "scalar" => "text",
        "a sequence" | "sequence start" => "a list",
        "mapping start" => "a map",
        other if other.starts_with("struct ") => "a map",
        other => other,
    }
}

fn for_mismatch(expected: &str, written: &str, found: Shape, place: &Place) -> String {
    let is_quoted = written.starts_with(['"', '\'']);
    let in_list = matches!(place.steps.last(), Some(Step::Index(_)));
    let wants_text = expected == "text" || expected.starts_with("a name");
    let hint = match found {
        Shape::Scalar if wants_text => "put it in quotes",
        Shape::Scalar if !is_quoted && written.contains(':') => SPACE_AFTER_COLON,
        Shape::Scalar if expected.starts_with("an entry") => {
            return format!("write {{\"tool\": \"{}\"}}", written.trim_matches(['"', '\'']));
        }
        Shape::Scalar if expected.starts_with("an action") => {
            "write allow, ask, deny or quarantine"
        }
        Shape::Scalar if !expected.contains("map") && !expected.contains("list") => {
            "write it in that form, without quotes"
        }
        Shape::List if wants_text => {
            "write one rule or entry for each; quote text that starts with `[`"
        }
        Shape::Map if wants_text => "quote text that starts with `{` or holds `: `",
        _ if expected.starts_with("a list") => "start each item with `- `, or put them in `[]`",
        Shape::List if !in_list => {
            "write `key: value` pairs, with no `- ` before them or `[]` around"
        }
        _ => "write `key: value` pairs",
    };
    hint.into()
}

fn for_unknown_key(key: &str, known: &[&str], at_top: bool) -> String {
    let meant = match key.to_ascii_lowercase().as_str() {
        "permissions" if at_top => {
            return "this looks like another tool's file: convert it with \
                    `sidegate import claude-code FILE` or `sidegate import praisonai FILE`"
                .into();
        }
        "permissionpolicies" | "activepermissionpolicy" => {
            return "convert this file with `sidegate import gizzi FILE`".into();
        }
        "suites" => {
            return "this is a file of test suites: run it with `sidegate test FILE`".into();
        }
        "allow" | "deny" if at_top => {
            return "lists stand under `agents:` and an agent's name".into();
        }
        "ask" if known.contains(&"deny") => return "lists cannot ask: write a rule for it".into(),
        "rules" | "patterns" if !at_top && known.contains(&"use") => {
            return "put these in a policy under `policies`, and name it here in `use`".into();
        }
        _ if key.contains(crate::text::is_hidden) => {
            return "it holds an invisible character: type the line again, with plain spaces"
                .into();
        }
        _ if key.split_once(':').is_some_and(|(key, _)| known.contains(&key)) => {
            return SPACE_AFTER_COLON.into();
        }
        _ if key.contains([':', '*']) && known.contains(&"patterns") => {
            return "indent it under `patterns:`".into();
        }
        "path" | "file" => "file_path",
        "host" | "domain" | "url" => "network_host",
        "effect" | "verdict" | "decision" => "action",
        "if" | "condition" => "when",
        "agent" => "agent_name",
        "regex" => "is_regex",
        "name" => "id",
        "reason" | "message" => "description",
        "block" => "deny",
        _ => key,
    };
    one_of(if known.contains(&meant) { meant } else { key }, known)
}

/// Offers the known word that is nearest, or all of them if none is near.
pub fn one_of(word: &str, known: &[&str]) -> String {
    let fold = |word: &str| crate::text::cut(word, 64).to_lowercase().replace(['_', '-', ' '], "");
    let word = fold(word);
    let distances = known.iter().map(|it| (strsim::damerau_levenshtein(&word, &fold(it)), it));
    match distances.min() {
        Some((distance, near)) if distance <= word.len().div_ceil(4) => {
            format!("did you mean `{near}`?")
        }
        _ => format!("use one of: {}", known.join(", ")),
    }
}
