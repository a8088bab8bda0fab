//! PraisonAI: fnmatch globs and regexes over the text `tool:argument`, in YAML or `rules.json`.

use std::collections::HashMap;

use super::{
    draft::{Draft, Outcome, matching},
    translate,
    tree::At,
};
use crate::{
    pattern::star,
    policy::{Document, Name, Order, Place, Problem, Rule, Verdict},
};

const RULE_KEYS: &[&str] = &[
    "pattern",
    "action",
    "priority",
    "is_regex",
    "agent_name",
    "enabled",
    "description",
    "id",
    "created_at",
];

/// A rule whose pattern is still in PraisonAI's terms.
struct Written {
    place: Place,
    pattern: String,
    rest: Rule,
    unknown: Vec<Problem>,
}

pub fn convert(top: &At, draft: &mut Draft) -> Result<Document, Problem> {
    let mut lists = Vec::new();
    let mut collect = |holder: &At, agent: Option<&str>| {
        let approval = holder.get("approval").and_then(|approval| approval.get("permissions"));
        for list in [holder.get("permissions"), approval].into_iter().flatten() {
            lists.push(read_rules(&list, agent));
        }
    };
    collect(top, None);
    for agents in ["agents", "roles"].iter().filter_map(|key| top.get(key)) {
        for (name, agent) in agents.entries().unwrap_or_default() {
            collect(&agent, Some(name));
        }
        for agent in agents.items().unwrap_or_default() {
            collect(&agent, Some(agent.value["name"].as_str().unwrap_or_default()));
        }
    }
    lists.extend(top.get("rules").map(|rules| read_rules(&rules, None)));
    lists.extend(top.value.is_array().then(|| read_rules(top, None)));
    if lists.is_empty() {
        let message = "there is neither `permissions` nor a list of rules";
        return Err(top.place.problem(message, "check that FORMAT names the right tool"));
    }
    for list in lists {
        let list = list?;
        for Written { place, pattern, rest, unknown } in &list {
            let outcome = draft.heed(unknown.clone(), rule(pattern, rest), rest);
            draft.add(place, pattern, outcome, rest);
        }
        note_changed_winners(&list, draft);
    }
    if let Some(approvals) = top.get("approvals") {
        let message = "remembered approvals and refusals do not carry over";
        draft.note(&approvals.place, message, "write a rule for each that should last");
    }
    Ok(Document {
        name: "praisonai".parse().ok(),
        order: Some(Order::Narrowest),
        default: Some(Verdict::Ask),
        rules: draft.take_rules(),
        ..Document::default()
    })
}

fn read_rules(list: &At, agent: Option<&str>) -> Result<Vec<Written>, Problem> {
    let agent = agent.map(str::parse::<Name>).transpose();
    let agent = agent.map_err(|why| list.place.problem(why, "give the agent a name"))?;
    let read = |key: Option<&str>, at: At| {
        let (unknown, action) = match at.value.is_object() || key.is_none() {
            true => (at.unknown_keys(RULE_KEYS)?, at.field("action")?),
            false => (Vec::new(), Some(at.read()?)),
        };
        let name = |key| Ok(at.field::<String>(key)?.filter(|text| !text.is_empty()).is_some());
        let rest = Rule {
            id: if name("id")? { at.field("id")? } else { None },
            agent_name: if name("agent_name")? { at.field("agent_name")? } else { agent.clone() },
            action: action.or(Some(Verdict::Ask)),
            is_regex: at.field("is_regex")?.unwrap_or_default(),
            description: at.field("description")?.filter(|text: &String| !text.is_empty()),
            priority: at.field("priority")?.filter(|priority| *priority != 0),
            enabled: at.field("enabled")?.filter(|enabled: &bool| !enabled),
            ..Rule::default()
        };
        let missing = || at.place.problem("the rule has no `pattern`", "write `*` for every call");
        let pattern = key.map(String::from).or(at.field("pattern")?).ok_or_else(missing)?;
        Ok(Written { place: at.place, pattern: pattern.trim().into(), rest, unknown })
    };
    match list.items() {
        Ok(items) => items.into_iter().map(|at| read(None, at)).collect(),
        Err(_) => list.entries()?.into_iter().map(|(key, at)| read(Some(key), at)).collect(),
    }
}

/// PraisonAI takes the first match, and Sidegate the narrowest.
fn note_changed_winners(list: &[Written], draft: &mut Draft) {
    // By the text before their first star, so that a long list is not compared pair by pair.
    let mut broad: HashMap<&str, Vec<&Written>> = HashMap::new();
    for later in list.iter().filter(|it| !it.rest.is_regex && it.rest.enabled.is_none()) {
        let heads = later.pattern.char_indices().map(|(end, _)| &later.pattern[..end]);
        let mut earlier = heads.filter_map(|head| broad.get(head)).flatten();
        let shadow = earlier.find(|Written { pattern, rest, .. }| {
            rest.action > later.rest.action
                && rest.priority == later.rest.priority
                && (rest.agent_name.is_none() || rest.agent_name == later.rest.agent_name)
                && star::matches(pattern, &later.pattern)
        });
        if let Some(Written { pattern, rest: Rule { action: Some(action), .. }, .. }) = shadow {
            let message = format!(
                "`{}` now wins as the narrower rule; in PraisonAI the earlier {action} `{pattern}` did",
                later.pattern
            );
            draft.note(&later.place, message, "remove it, unless you meant it as an exception");
        }
        if let Some((head, _)) = later.pattern.split_once('*') {
            broad.entry(head).or_default().push(later);
        }
    }
}

fn rule(pattern: &str, rest: &Rule) -> Outcome {
    let is_allow = rest.action == Some(Verdict::Allow);
    if rest.is_regex {
        let mut rules = Vec::new();
        for branch in branches(pattern) {
            match regex(branch.trim_start_matches('^'), is_allow) {
                Outcome::Same(more) => rules.extend(more),
                Outcome::Lost(why, _) if branch != pattern => return Outcome::lost(why, "*"),
                other => return other,
            }
        }
        return Outcome::Same(rules);
    }
    match pattern.split_once(':') {
        _ if matches!(pattern, "*" | "*:*") => Outcome::one("*"),
        Some(("*", argument)) if !is_allow => anywhere(argument),
        None if pattern.starts_with('*') && !is_allow => anywhere(pattern),
        Some(_) if pattern.starts_with('*') && !is_allow => {
            Outcome::lost("its `:` may end a tool's name or stand in an argument", "*")
        }
        None => glob("tool", pattern, is_allow),
        Some((tool, argument)) => match kind(tool) {
            Some(kind) => glob(&kind, argument, is_allow),
            None if argument == "*" => glob("tool", tool, is_allow),
            None => Outcome::lost("its argument has no name; use `when`", format!("tool:{tool}")),
        },
    }
}

/// The prefix that means the same here.
fn kind(tool: &str) -> Option<String> {
    let tool = tool.trim().to_ascii_lowercase();
    match tool.strip_suffix("_file").unwrap_or(&tool) {
        "bash" | "shell" | "execute_command" => Some("bash".into()),
        same @ ("read" | "write" | "edit" | "delete" | "external_dir" | "fetch" | "tool") => {
            Some(same.into())
        }
        _ => None,
    }
}

fn glob(kind: &str, glob: &str, is_allow: bool) -> Outcome {
    match kind {
        "fetch" if glob.contains('/') => translate::url(glob, is_allow),
        "bash"
            if glob.contains(['?', '[']) && glob.contains(['|', '&', ';', '<', '>', '"', '\'']) =>
        {
            Outcome::lost(
                "each simple command is judged alone, without operators or quotes",
                "bash:*",
            )
        }
        "bash" | "tool" | "fetch" if glob.contains(['?', '[']) => {
            let pattern = format!("{kind}:{}", fnmatch_as_regex(glob));
            Outcome::Same(vec![Rule { is_regex: true, ..matching(pattern) }])
        }
        "bash" => translate::command(glob),
        "tool" | "fetch" => Outcome::one(format!("{kind}:{glob}")),
        _ => Outcome::one(format!("{kind}:{}", translate::path(glob, &['{', '}', '\\'], is_allow))),
    }
}

/// A leading star also runs over the tool's name, so the rest may be any argument.
fn anywhere(text: &str) -> Outcome {
    let mut rules = Vec::new();
    for kind in ["tool", "bash", "read", "write", "fetch"] {
        let is_name = !text.contains([' ', '/', ':', '?', '[']);
        match glob(kind, text, false) {
            _ if matches!(kind, "tool" | "fetch") && !is_name => {}
            Outcome::Same(more) => rules.extend(more),
            other => return other,
        }
    }
    Outcome::Differs(
        rules,
        "it covers tool names, commands, paths and hosts, but no other argument",
    )
}

fn fnmatch_as_regex(glob: &str) -> String {
    let (mut regex, mut rest) = (String::new(), glob);
    while let Some(c) = rest.chars().next() {
        rest = &rest[c.len_utf8()..];
        // A `]` that comes first in a set is a member.
        let first = if rest.starts_with('!') { 2 } else { 1 };
        let close = || rest.match_indices(']').map(|(at, _)| at).find(|at| *at >= first);
        match (c, (c == '[').then(close).flatten()) {
            ('*', _) => regex += ".*",
            ('?', _) => regex += ".",
            (_, Some(close)) => {
                let members = regex::escape(&rest[first - 1..close]).replace(r"\-", "-");
                regex += &format!("[{}{members}]", if first == 2 { "^" } else { "" });
                rest = &rest[close + 1..];
            }
            _ => regex += &regex::escape(&c.to_string()),
        }
    }
    regex
}

/// PraisonAI anchors a regex only at its start, and Sidegate at both ends.
fn regex(regex: &str, is_allow: bool) -> Outcome {
    let open = |kind: &str, body: &str| {
        let is_path = !matches!(kind, "bash" | "tool" | "fetch");
        // A path is made absolute before it is matched.
        let is_relative = is_path && !is_allow && !body.starts_with('/') && !body.starts_with(".*");
        let start = if is_relative { "(.*/)?" } else { "" };
        let rooted = ["~/", r"\./", "./"].iter().find_map(|root| body.strip_prefix(root));
        let body = rooted.filter(|_| is_relative).unwrap_or(body);
        let is_closed = body.ends_with(".*") || body.ends_with('$');
        let end =
            if is_closed && !body.contains(r"\.*") && !body.ends_with(r"\$") { "" } else { ".*" };
        Rule { is_regex: true, ..matching(format!("{kind}:{start}{body}{end}")) }
    };
    let prefixed = regex.split_once(':').and_then(|(tool, body)| Some((kind(tool)?, body)));
    match prefixed {
        Some((kind, _)) if kind == "fetch" => {
            Outcome::lost("rules name hosts, not URLs", "fetch:*")
        }
        Some((kind, body))
            if kind == "bash" && [r"\|", ";", "&", ">"].iter().any(|it| body.contains(it)) =>
        {
            Outcome::lost("each simple command is judged alone, without its operators", "bash:*")
        }
        Some((kind, body)) => Outcome::Same(vec![open(&kind, body)]),
        None if regex.starts_with(".*") && !regex.contains(':') && !is_allow => Outcome::Same(
            ["tool", "bash", "read", "write", "fetch"].map(|it| open(it, regex)).into(),
        ),
        None if regex.contains([':', ' ', '/']) || regex.contains(r"\s") => {
            Outcome::lost("a regex here follows one plain prefix, such as `bash:`", "*")
        }
        None => Outcome::Same(vec![open("tool", regex)]),
    }
}

/// Splits a regex at each `|` outside brackets, since each branch has its own prefix.
fn branches(regex: &str) -> Vec<&str> {
    let (mut depth, mut in_set, mut escaped) = (0_i32, false, false);
    let is_split = |c| {
        match c {
            _ if std::mem::take(&mut escaped) => return false,
            '\\' => escaped = true,
            '[' | ']' => in_set = c == '[',
            '(' if !in_set => depth += 1,
            ')' if !in_set => depth -= 1,
            _ => {}
        }
        c == '|' && depth == 0 && !in_set
    };
    regex.split(is_split).collect()
}
