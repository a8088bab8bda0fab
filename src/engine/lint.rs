//! Warnings: what compiles, but is unlikely to do what its writer meant.

use foldhash::HashSet;

use super::{
    compile::{self, PREFIXES},
    examples::check_examples,
    guards::SECRET_NAMES,
    matcher::{Matcher, Pattern},
    rule::Rule,
};
use crate::{
    limits,
    policy::{Agent, Document, Order, Place, Policy, Problem, ToolKind},
    shell::Catalog,
    target::Tools,
    text::{self, Quoted},
};

/// Comparing every pair would be quadratic, so a rule is held against this many before it.
const LOOK_BACK: usize = 200;

/// Warnings on files that compile.
pub fn warnings(documents: &[Document]) -> Vec<Problem> {
    let tools = documents.first().map(|first| Tools::new(&first.tools)).unwrap_or_default();
    let (mut used, mut policies, mut warnings) = (HashSet::default(), Vec::new(), Vec::new());
    for (file, document) in documents.iter().enumerate() {
        let places = compile::places_of_policies(document, &Place { file, steps: Vec::new() });
        let (settings, own, agents) = document.clone().split();
        let selections = settings
            .users
            .values()
            .map(|user| &user.uses)
            .chain(agents.values().map(|agent| &agent.uses));
        used.extend(selections.chain([&settings.uses]).flat_map(|uses| uses.iter().cloned()));
        policies.extend(own.into_iter().zip(places));
        for (name, agent) in agents.iter() {
            check_agent(
                name,
                agent,
                || Place { file, steps: Vec::new() }.at("agents").at(&**name),
                &mut warnings,
            );
        }
    }
    if let Some(programs) = documents.first().map(|first| &first.programs) {
        let catalog = Catalog::compile(programs).unwrap_or_default().into();
        for (key, message) in check_examples(programs, &catalog) {
            warnings.push(
                Place::default()
                    .at("programs")
                    .at(key)
                    .problem(message, "correct the spec or the example"),
            );
        }
    }
    let mut compiled_bytes = 0;
    for (policy, place) in &policies {
        if !used.contains(&policy.name) {
            let message = format!("the policy {} is not in use", Quoted(&policy.name));
            warnings.push(place.at("name").problem(message, "select it with `use`, or remove it"));
        }
        check_rules(policy, place, &tools, &mut compiled_bytes, &mut warnings);
    }
    warnings
}

fn check_agent(
    name: &str,
    agent: &Agent,
    get_path: impl Fn() -> Place,
    warnings: &mut Vec<Problem>,
) {
    warnings.extend(check_invisible_characters(name, &get_path));
    for (key, list) in [("allow", &agent.allow), ("deny", &agent.deny)] {
        for (index, entry) in list.iter().flat_map(|list| list.iter()).enumerate() {
            let mut patterns = [&entry.tool].into_iter().chain(&entry.server);
            warnings.extend(patterns.find_map(|pattern| {
                check_invisible_characters(pattern, || get_path().at(key).at(index))
            }));
        }
    }
}

/// A joiner or a variation selector after a non-ASCII character is part of that script or emoji.
fn check_invisible_characters(pattern: &str, get_path: impl Fn() -> Place) -> Option<Problem> {
    if pattern.is_ascii() {
        return None;
    }
    let mut pairs = pattern.chars().zip([' '].into_iter().chain(pattern.chars()));
    let (invisible, _) = pairs.find(|&(character, previous)| {
        let is_modifier = matches!(character, '\u{200c}' | '\u{200d}' | '\u{fe00}'..='\u{fe0f}');
        !character.is_ascii() && text::is_hidden(character) && (!is_modifier || previous.is_ascii())
    })?;
    let message = format!(
        "{} contains the invisible character U+{:04X}, so it does not match the text that it shows",
        Quoted(pattern),
        u32::from(invisible)
    );
    Some(get_path().problem(message, "retype it without that character"))
}

/// `compiled_bytes` is a running total. Past its limit the policy is refused, so no more is compiled.
fn check_rules(
    policy: &Policy,
    place: &Place,
    tools: &Tools,
    compiled_bytes: &mut usize,
    warnings: &mut Vec<Problem>,
) {
    let enabled = compile::rules(policy, place)
        .enumerate()
        .filter(|(_, (rule, _))| rule.enabled != Some(false));
    let mut rules = Vec::new();
    for (index, (source, path)) in enabled {
        if *compiled_bytes > limits::COMPILED_POLICY_BYTES {
            return;
        }
        let Ok(rule) = compile::rule(&source, index, &path) else { continue };
        *compiled_bytes += rule.get_compiled_bytes();
        let crate::policy::Rule {
            pattern, tool, server, command, file_path, when, agent_name, ..
        } = &*source;
        let texts = [pattern, tool, server, command, file_path, when].map(Option::as_deref);
        let mut texts = texts.into_iter().chain([agent_name.as_deref()]).flatten();
        warnings.extend(texts.find_map(|text| check_invisible_characters(text, || path.clone())));
        if let Some(defect) =
            rule.fields.when.as_ref().and_then(|condition| condition.find_defect())
        {
            warnings.push(path.at("when").problem(
                format!("the condition can never work: {defect}"),
                "agent, user, tool and server are strings, cost_usd is a number, and times are written as `timestamp(\"2027-01-31T00:00:00Z\")` or `duration(\"24h\")`",
            ));
        }
        rules.push((rule, path));
    }
    let order = policy.effective_order();
    for (at, (rule, place)) in rules.iter().enumerate() {
        let mut near = at.saturating_sub(LOOK_BACK)..rules.len().min(at + LOOK_BACK);
        if let Some(other) =
            near.find(|&other| other != at && shadows(&rules[other].0, rule, order, other < at))
        {
            let message = format!(
                "this rule never decides, because rule {} always wins over it",
                Quoted(&rules[other].0.id)
            );
            warnings.push(place.problem(message, "give it a higher `priority`, or remove it"));
        }
        warnings.extend(slip(rule, tools).map(|(message, hint)| place.problem(message, hint)));
    }
}

fn shadows(other: &Rule, rule: &Rule, order: Order, is_earlier: bool) -> bool {
    let wins = match order {
        _ if other.priority != rule.priority => other.priority > rule.priority,
        Order::First => is_earlier,
        Order::Strictest => other.action > rule.action,
        Order::Narrowest => other.action > rule.action && rule.covers(other),
    };
    // An ask or deny rule also meets spellings and accesses that an allow rule on the same text does not.
    let reaches_as_far =
        other.is_strict() || !rule.is_strict() || !other.names_subject() || order == Order::First;
    wins && reaches_as_far
        && !other.observe
        && !rule.observe
        && other.fields.external == rule.fields.external
        && other.covers(rule)
}

fn slip(rule: &Rule, tools: &Tools) -> Option<(String, String)> {
    let fields = &rule.fields;
    if let Some(Matcher::Regex(regex)) = &fields.path
        && !rule.is_strict()
        && !fields.external
        && rule.meets(Some(crate::policy::Access::Read))
        && SECRET_NAMES.iter().all(|name| regex.matches(&format!("/folder/{name}")))
    {
        return Some((
            "this regex opens every secret file".into(),
            "write a glob such as `read:*`, which leaves the secrets guard on".into(),
        ));
    }
    let command = fields.command.as_ref().and_then(Matcher::plain).map(Pattern::text);
    if let Some(operator) = command.and_then(|text| {
        text.split(' ').find(|word| matches!(*word, "|" | "&&" | "||" | ";" | ">" | ">>"))
    }) {
        let hint =
            "each command of a script is judged alone, and a redirect is judged as a `write:`";
        return Some((format!("a command never holds the operator `{operator}`"), hint.into()));
    }
    if command.is_some_and(|text| text.contains(" –") || text.contains(" —")) {
        return Some(("a word starts with a typographic dash".into(), "type `-` or `--`".into()));
    }
    if command.is_some_and(|text| text.split(' ').any(|word| word.starts_with(['"', '\'']))) {
        return Some(("a command is matched without its quotes".into(), "leave them out".into()));
    }
    let tool = fields.tool.as_ref()?.plain()?.text();
    let kind = tools.describe(tool).kind;
    if fields.path.is_some()
        && fields.access.is_none()
        && matches!(kind, ToolKind::Read | ToolKind::Write | ToolKind::Delete)
    {
        let hint =
            format!("write `access: {kind}` in place of `tool` to cover every tool and command");
        return Some((format!("this path rule holds only for the tool {}", Quoted(tool)), hint));
    }
    let prefix = tool.split_once([':', '(']).map(|(prefix, _)| prefix);
    let is_near = |name: &str| prefix.is_some_and(|it| strsim::damerau_levenshtein(name, it) <= 1);
    let hint = match PREFIXES.iter().find(|(name, _)| is_near(name)) {
        Some((meant, _)) => format!("did you mean a pattern that starts with `{meant}:`?"),
        None if tool.contains([',', '|']) => "write one rule for each tool".into(),
        None if tool.contains(' ') => "for a command, write `bash:` before it".into(),
        None => return None,
    };
    Some((format!("{} is read as the name of a tool", Quoted(tool)), hint))
}
