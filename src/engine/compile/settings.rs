//! Checks on agents and settings.

use crate::{
    limits,
    pattern::star,
    policy::{Agent, Name, Names, Place, Problem, Settings, ToolKind},
    text::Quoted,
};

pub fn check_agent(
    name: &str,
    agent: &Agent,
    place: impl Fn() -> Place,
    problems: &mut Vec<Problem>,
) {
    if name.parse::<Name>().as_deref() != Ok(name) {
        let hint = format!(
            "a name is printable, has no space around it, and has at most {} bytes",
            limits::NAME_BYTES
        );
        problems.push(
            place().problem(format!("{} is not a valid name for an agent", Quoted(name)), hint),
        );
    }
    if star::is_pattern(name) && (agent.allow.is_some() || agent.deny.is_some()) {
        problems.push(place().at(if agent.allow.is_some() { "allow" } else { "deny" }).problem(
            "permission lists belong to one agent, not to a pattern",
            "name each agent, or give the pattern a policy with `use`",
        ));
    }
    let folders = [("workspace", &agent.workspace, &['/', '~'][..]), ("home", &agent.home, &['/'])];
    for (key, folder, starts) in folders {
        if folder.as_ref().is_some_and(|folder| {
            !folder.starts_with(starts) || folder.contains('*') || folder.trim() != folder
        }) {
            problems.push(place().at(key).problem(
                format!("the {key} is not a plain absolute path"),
                "write one such as `/home/agent/app`",
            ));
        }
    }
    for (at, account) in agent.service_accounts.iter().enumerate() {
        if account.split(':').count() != 2 || account.split(':').any(str::is_empty) {
            problems.push(
                place()
                    .at("service_accounts")
                    .at(at)
                    .problem("this is not a service account", "write `NAMESPACE:NAME`"),
            );
        }
    }
}

/// Two patterns that could match one agent must not set one thing two ways.
pub fn disagreement(
    one: (&str, &Agent),
    other: (&str, &Agent),
    place: impl Fn() -> Place,
) -> Option<Problem> {
    fn differ<T: PartialEq>(one: &Option<T>, other: &Option<T>) -> bool {
        one.is_some() && other.is_some() && one != other
    }
    let ((name, a), (other, b)) = (one, other);
    let settings = [
        ("workspace", differ(&a.workspace, &b.workspace)),
        ("mode", differ(&a.mode, &b.mode)),
        ("observe", differ(&a.observe, &b.observe)),
        ("user", differ(&a.user, &b.user)),
        ("home", differ(&a.home, &b.home)),
        (
            "guards",
            a.guards.iter().any(|(guard, level)| differ(&Some(level), &b.guards.get(guard))),
        ),
    ];
    let (key, _) =
        settings.into_iter().find(|&(_, differs)| differs && star::overlap(name, other))?;
    Some(place().at(key).problem(
        format!(
            "the patterns {} and {} can match one agent, and disagree on `{key}`",
            Quoted(name),
            Quoted(other)
        ),
        "make the patterns distinct, or set it in only one; an exact name may override either",
    ))
}

pub fn check_settings(settings: &Settings, place: &Place, problems: &mut Vec<Problem>) {
    let mut seen = foldhash::HashSet::default();
    for (name, tool) in settings.tools.iter() {
        let flaw = if star::is_pattern(name) {
            ("a tool is described by its whole name, not by a pattern", "list each tool")
        } else if !seen.insert(name.to_ascii_lowercase()) {
            ("this tool is described twice, since letter case is ignored", "keep one")
        } else if tool.kind == Some(ToolKind::Move) && !matches!(tool.argument.len(), 0 | 2) {
            ("a move has two arguments", "write `argument: [SOURCE, DESTINATION]`")
        } else {
            continue;
        };
        problems.push(place.at("tools").at(&**name).problem(flaw.0, flaw.1));
    }
    for (name, _) in settings.arity.iter().filter(|(_, words)| **words == 0) {
        problems.push(
            place
                .at("arity")
                .at(&**name)
                .problem("a derived pattern keeps at least one word", "write 1 or more"),
        );
    }
    for name in settings.users.keys().filter(|name| star::is_pattern(name)) {
        let hint = "name each user, or write `when: user.endsWith(…)` in a rule";
        problems
            .push(place.at("users").at(&**name).problem("a user is one name, not a pattern", hint));
    }
}

/// Every name in a `use` must be that of a policy.
pub fn check_uses<'n, Known: Iterator<Item = &'n str>>(
    uses: &Names,
    is_known: impl Fn(&str) -> bool,
    known: impl Fn() -> Known,
    place: impl Fn() -> Place,
    problems: &mut Vec<Problem>,
) {
    for (at, name) in uses.iter().enumerate().filter(|(_, name)| !is_known(name)) {
        let distance =
            |other: &str| strsim::damerau_levenshtein(&other.to_lowercase(), &name.to_lowercase());
        // A search for each of thousands of slips would take seconds.
        let searched = if problems.len() < 50 { 1000 } else { 0 };
        let hint = match known().take(searched).find(|other| distance(other) <= 2) {
            Some(other) => format!("did you mean {}?", Quoted(other)),
            None => "define it under `policies`, or take it out of `use`".into(),
        };
        problems.push(
            place().at(at).problem(format!("there is no policy named {}", Quoted(name)), hint),
        );
    }
}
