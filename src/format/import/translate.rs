//! Commands, paths and hosts, where other tools match raw text and Sidegate matches what it means.

use super::draft::Outcome;

pub const GLOB_CHARACTERS: &[char] = &['*', '?', '[', ']', '{', '}', '\\'];

/// The regex for a pattern in which only `*` is special.
pub fn convert_wildcards(pattern: &str) -> String {
    pattern.split('*').map(regex::escape).collect::<Vec<_>>().join(".*")
}

/// Sidegate matches one simple command at a time, after quote removal.
pub fn command(text: &str) -> Outcome {
    let (mut quote, mut is_simple) = (None, true);
    let (mut parts, mut part) = (Vec::new(), String::new());
    let mut chars = text.chars().peekable();
    while let Some(c) = chars.next() {
        match (quote, c) {
            (None, '"' | '\'') => quote = Some(c),
            (Some(open), _) if open == c => quote = None,
            (Some('"'), '\\') => {
                part.push(chars.next_if(|next| matches!(next, '"' | '\\' | '$' | '`')).unwrap_or(c))
            }
            (None, '\\') => part.extend(chars.next()),
            (None, '|' | '&' | ';' | '\n' | '(' | ')' | '`' | '<' | '>') => {
                is_simple = false;
                parts.push(std::mem::take(&mut part));
                // What follows a redirect is a file, not a command.
                if matches!(c, '<' | '>') {
                    break;
                }
            }
            _ => part.push(c),
        }
    }
    if is_simple {
        return Outcome::one(format!("bash:{}", part.trim()));
    }
    parts.push(part);
    let mut commands = parts.iter().map(|part| part.trim().trim_end_matches(['*', ' ', '$']));
    let first = commands.find(|command| !command.is_empty()).unwrap_or_default();
    let why = "each simple command is judged alone, without its operators and redirects";
    Outcome::lost(why, format!("bash:{first}*"))
}

/// Makes each of `literal` stand for itself in a glob.
pub fn escape(path: &str, literal: &[char]) -> String {
    let one = |c: char| match c {
        '\\' if literal.contains(&c) => r"\\".into(),
        _ if literal.contains(&c) => format!("[{c}]"),
        _ => c.to_string(),
    };
    path.chars().map(one).collect()
}

/// These tools match a bare name against the whole path, so an allow of one is not for every folder.
pub fn path(path: &str, literal: &[char], is_allow: bool) -> String {
    let is_bare = !path.contains('/') && !path.starts_with(['*', '~']) && !path.is_empty();
    [if is_allow && is_bare { "./" } else { "" }, &escape(path, literal)].concat()
}

/// The host of a pattern over URLs. Sidegate has no rule for one scheme or path, so an allow that
/// has one would grow.
pub fn url(pattern: &str, is_allow: bool) -> Outcome {
    let rest = pattern.split_once("://").map_or(pattern, |(_, rest)| rest);
    let (host, path) = rest.split_once('/').unwrap_or((rest, "*"));
    let rule = Outcome::one(format!("fetch:{host}"));
    match host == pattern {
        true => rule,
        false if is_allow && path != "*" => Outcome::lost("rules name hosts, not URLs", "fetch:*"),
        false => rule.differing("it covers the whole host, by any scheme"),
    }
}
