//! `Bash(specifier)`: an exact command, a wildcard pattern, or a literal prefix that ends in `:*`.

use jiff::Timestamp;
use serde_json::json;

use crate::{
    engine::Snapshot,
    format::import::{
        draft::{Outcome, matching},
        translate,
    },
    policy::{Call, Rule},
};

/// Stands for a `*` that is no wildcard, which a command pattern has no syntax for.
const LITERAL_STAR: &str = "\u{e000}";
/// Stands for a wildcard while the shell parser reads a pattern.
const WILDCARD_WORD: &str = "SIDEGATE_WILDCARD";
/// In `bash -c SCRIPT`, the targets are the script's commands, and the shell is none.
const SHELLS: &[&str] = &["sh", "bash", "dash", "ksh", "zsh"];

pub fn convert_command(specifier: &str, is_allow: bool) -> Outcome {
    let specifier = specifier.replace(r"\*", LITERAL_STAR);
    let Some(prefix) = specifier.strip_suffix(":*") else {
        let outcome = convert_pattern(&specifier, is_allow);
        let is_wider =
            is_allow && specifier.strip_suffix(" *").is_some_and(|head| head.contains('*'));
        return match is_wider {
            true => outcome.differing("its last ` *` now also matches no arguments"),
            false => outcome,
        };
    };
    if prefix.trim().is_empty() {
        return Outcome::lost("Claude Code rejects an empty prefix", "bash:*");
    }
    if prefix.contains('*') {
        let literal = format!("{} *", prefix.trim_end().replace('*', LITERAL_STAR));
        let outcome = convert_pattern(&literal, is_allow);
        if is_allow {
            return outcome
                .differing("before `:*`, Claude Code reads `*` literally, as does this rule");
        }
        // The author of `git push * :*` means a wildcard, and a colon that starts a refspec.
        return outcome.join(convert_pattern(&specifier, is_allow)).differing(
            "before `:*`, Claude Code reads `*` literally; here the rule also matches as a wildcard pattern",
        );
    }
    // Whoever denies `curl https://example.com/:*` means the text that follows, too.
    let separator = if !is_allow && prefix.ends_with(['/', '=', ':', '-']) { "" } else { " " };
    convert_pattern(&format!("{}{separator}*", prefix.trim_end()), is_allow)
}

/// Claude Code strips an `xargs` that has no options. The command that it runs needs its own allow.
pub fn build_xargs_allow() -> Outcome {
    Outcome::Same(vec![Rule { is_regex: true, ..matching("bash:xargs [^-].*") }])
}

fn convert_pattern(pattern: &str, is_allow: bool) -> Outcome {
    let mut outcome = translate::command(pattern);
    if is_allow && matches!(outcome, Outcome::Same(_)) {
        outcome = outcome.join(allow_inner_commands(pattern));
    } else if !is_allow && SHELLS.contains(&pattern.split([' ', '*']).next().unwrap_or_default()) {
        outcome = outcome.join(match_shell_invocation(pattern));
    }
    match &mut outcome {
        Outcome::Same(rules) | Outcome::Differs(rules, _) => {
            rules.iter_mut().for_each(escape_literal_stars)
        }
        Outcome::Lost(_, wider) => escape_literal_stars(wider),
    }
    outcome
}

/// Matches `pattern` against the call's text, from the start of any command in it.
fn match_shell_invocation(pattern: &str) -> Outcome {
    let command = translate::convert_wildcards(pattern.strip_suffix(" *").unwrap_or(pattern));
    let end = if pattern.ends_with('*') { r"(\s|$)" } else { r"\s*($|[;&|)\n])" };
    let regex = format!(r"(^|[;&|(\n])\s*{}{end}", command.replace(LITERAL_STAR, r"\*"));
    let when = format!("has(args.command) && args.command.matches({})", json!(regex));
    Outcome::Same(vec![Rule { tool: Some("Bash".into()), when: Some(when), ..Rule::default() }])
}

/// An allow on `xargs kill *` does not allow `kill`, which is a target of its own.
fn allow_inner_commands(pattern: &str) -> Outcome {
    // A separator keeps the `*` of `npm*` from becoming part of the program's name.
    let sample = match pattern.strip_suffix('*') {
        Some(head) if !head.contains(' ') => format!("{head} *"),
        _ => pattern.into(),
    };
    let sample = sample.replace('*', WILDCARD_WORD);
    let call = Call::from_shorthand(&format!("bash:{sample}"));
    let explanation = Snapshot::default().explain(&call, Timestamp::UNIX_EPOCH);
    let targets = explanation.map(|explanation| explanation.targets).unwrap_or_default();
    let program = sample.split(' ').next().unwrap_or_default().replace(['"', '\''], "");
    let inner_commands = targets
        .iter()
        .filter_map(|target| target.target.strip_prefix("bash:"))
        .filter(|command| command.split(' ').next() != Some(&program) && !program.contains('='));

    // The condition keeps each added allow to calls that contain the outer command.
    let head = pattern.split(['*', '\u{e000}']).next().unwrap_or_default().trim();
    let when = format!("args.command.contains({})", json!(head));
    let mut rules = Vec::new();
    for command in inner_commands {
        if command.split(' ').next().is_some_and(|program| program.contains(WILDCARD_WORD)) {
            return Outcome::Differs(Vec::new(), "the commands that it runs need their own allows");
        }
        let pattern = format!("bash:{}", command.replace(WILDCARD_WORD, "*"));
        rules.push(Rule { when: Some(when.clone()), ..matching(pattern) });
    }
    Outcome::Same(rules)
}

/// Turns a pattern that contains [`LITERAL_STAR`] into a regex.
fn escape_literal_stars(rule: &mut Rule) {
    let Some(pattern) = rule.pattern.as_mut().filter(|pattern| pattern.contains(LITERAL_STAR))
    else {
        return;
    };
    let (head, tail) = pattern.strip_suffix(" *").map_or((&**pattern, ""), |head| (head, "( .*)?"));
    *pattern = translate::convert_wildcards(head).replace(LITERAL_STAR, r"\*") + tail;
    rule.is_regex = true;
}
