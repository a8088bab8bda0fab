//! Compiles one rule, and reads the `pattern` shorthand.

use crate::{
    condition::Condition,
    engine::{
        matcher::{Flaw, Matcher, Pattern},
        rule::{Fields, Rule},
    },
    limits,
    pattern::compile_folded_regex,
    policy::{self as written, Access, Place, Problem, Step, bare_tool, checked},
};

#[derive(Clone, Copy)]
pub enum Prefix {
    Tool,
    Command,
    Path(Access),
    External,
    Host,
}

pub const PREFIXES: [(&str, Prefix); 13] = [
    ("tool", Prefix::Tool),
    ("bash", Prefix::Command),
    ("shell", Prefix::Command),
    ("read", Prefix::Path(Access::Read)),
    ("read_file", Prefix::Path(Access::Read)),
    ("write", Prefix::Path(Access::Write)),
    ("write_file", Prefix::Path(Access::Write)),
    ("edit", Prefix::Path(Access::Write)),
    ("edit_file", Prefix::Path(Access::Write)),
    ("delete", Prefix::Path(Access::Delete)),
    ("delete_file", Prefix::Path(Access::Delete)),
    ("fetch", Prefix::Host),
    ("external_dir", Prefix::External),
];

/// Compiles the rule at position `at` of its policy.
pub fn rule(written: &written::Rule, at: usize, place: &Place) -> Result<Rule, Problem> {
    let fields = fields(written).map_err(|(key, (message, hint))| {
        // In `patterns`, the pattern is the rule's own key.
        let is_key = key == "pattern" && matches!(place.steps.last(), Some(Step::Key(_)));
        if is_key { place.problem(message, hint) } else { place.at(key).problem(message, hint) }
    })?;
    let action = written.action.ok_or_else(|| {
        place.problem(
            "the rule has no `action`",
            "add `action: allow`, `ask`, `deny` or `quarantine`",
        )
    })?;
    Ok(Rule {
        id: written.label(at),
        description: written.description.clone().filter(|text| !text.trim().is_empty()),
        action,
        priority: written.priority.unwrap_or(0),
        observe: written.observe,
        fields,
    })
}

/// The error names the key at fault.
fn fields(written: &written::Rule) -> Result<Fields, (&'static str, Flaw)> {
    fn plain<P: Pattern>(
        key: &'static str,
        text: Option<&str>,
    ) -> Result<Option<Matcher<P>>, (&'static str, Flaw)> {
        text.map(|text| matcher(text, false)).transpose().map_err(|flaw| (key, flaw))
    }
    let mut fields = Fields {
        agent: written.agent_name.as_deref().map(String::from),
        tool: plain("tool", written.tool.as_deref().map(bare_tool))?,
        folded_tool_regex: None,
        server: plain("server", written.server.as_deref())?,
        command: plain("command", written.command.as_deref())?,
        path: plain("file_path", written.file_path.as_deref())?,
        access: written.access,
        host: plain("network_host", written.network_host.as_deref())?,
        when: written.when.as_deref().map(condition).transpose().map_err(|flaw| ("when", flaw))?,
        effects: written.effect,
        external: false,
    };
    fields.tool.take_if(|tool| tool.is_bare_star());
    match &written.pattern {
        Some(pattern) => {
            shorthand(&mut fields, pattern, written.is_regex).map_err(|flaw| ("pattern", flaw))?
        }
        None if written.is_regex => {
            return Err((
                "is_regex",
                (
                    "`is_regex` applies only to `pattern`".into(),
                    "write it as `pattern: \"bash:REGEX\"`",
                ),
            ));
        }
        None => {}
    }
    fields.tool.take_if(|tool| tool.is_bare_star());
    if let Some(Matcher::Regex(regex)) = &fields.tool
        && written.action != Some(written::Verdict::Allow)
    {
        let folded = compile_folded_regex(&regex.text).map_err(|cause| {
            (
                "pattern",
                (format!("the regex does not compile: {cause}"), "split it into several rules"),
            )
        })?;
        fields.folded_tool_regex = Some(Box::new(folded));
    }
    if fields.access.is_some() && fields.path.is_none() {
        fields.path = plain("access", Some("*"))?;
    }
    if let Some(Matcher::Regex(regex)) = &mut fields.path
        && written.action != Some(written::Verdict::Allow)
    {
        **regex = regex.compile_folded_path().map_err(|cause| {
            (
                "pattern",
                (format!("the regex does not compile: {cause}"), "split it into several rules"),
            )
        })?;
    }
    if fields.command.is_some() && (fields.path.is_some() || fields.host.is_some()) {
        let key = if written.command.is_some() { "command" } else { "pattern" };
        let hint =
            "write two rules: one on a path or a host already covers the commands that name it";
        return Err((key, ("a command cannot be combined with a path or a host".into(), hint)));
    }
    if fields.agent.as_deref().is_some_and(crate::pattern::star::is_pattern) {
        let hint = "select the policy with `use` under a pattern in `agents`, or write `when: agent.startsWith(…)`";
        return Err(("agent_name", ("`agent_name` is one agent, not a pattern".into(), hint)));
    }
    Ok(fields)
}

fn shorthand(fields: &mut Fields, pattern: &str, is_regex: bool) -> Result<(), Flaw> {
    let known = pattern.split_once(':').and_then(|(prefix, rest)| {
        PREFIXES
            .iter()
            .find(|(name, _)| name.eq_ignore_ascii_case(prefix.trim()))
            .map(|&(_, prefix)| (prefix, rest))
    });
    let (prefix, text) = known.unwrap_or((Prefix::Tool, pattern));
    let taken = match prefix {
        Prefix::Tool if text.trim() == "*" && !is_regex => false,
        Prefix::Tool => fields.tool.replace(matcher(text, is_regex)?).is_some(),
        Prefix::Command => fields.command.replace(matcher(text, is_regex)?).is_some(),
        Prefix::Host => fields.host.replace(matcher(text, is_regex)?).is_some(),
        Prefix::Path(access) => {
            fields.path.replace(matcher(text, is_regex)?).is_some()
                || fields.access.replace(access).is_some()
        }
        Prefix::External => {
            fields.external = true;
            fields.path.replace(matcher(text, is_regex)?).is_some()
        }
    };
    if taken {
        Err(("the pattern sets a field that the rule also sets".into(), "keep one of the two"))
    } else {
        Ok(())
    }
}

fn matcher<P: Pattern>(text: &str, is_regex: bool) -> Result<Matcher<P>, Flaw> {
    let text = checked("pattern", text, limits::PATTERN_BYTES)
        .map_err(|cause| (cause, "`*` matches everything"))?;
    Matcher::compile(text, is_regex)
}

fn condition(text: &str) -> Result<Box<Condition>, Flaw> {
    const HINT: &str = "a condition is CEL over agent, user, tool, server, args, cost_usd and now, such as `args.amount > 500`";
    if text.len() > limits::PATTERN_BYTES {
        return Err((
            format!("the condition is over the limit of {} bytes", limits::PATTERN_BYTES),
            "split it into several rules",
        ));
    }
    Condition::compile(text.trim())
        .map(Box::new)
        .map_err(|cause| (format!("the condition does not compile: {cause}"), HINT))
}
