//! Finds the reasons why an edit would not have the effect that it reports.

use std::collections::HashMap;

use anyhow::ensure;

use crate::{
    pattern::star,
    policy::{Agent, Call, ToolKind},
    target::Tools,
    text::Quoted,
};

/// Fails if the lists of the agent `name` deny every call that `pattern` matches, since no rule overrides them.
pub fn check_lists_permit(
    name: &str,
    agent: &Agent,
    pattern: &str,
    tools: &Tools,
) -> anyhow::Result<()> {
    let call = Call::from_shorthand(pattern);
    let tool = call.tool_name();
    let entries = || agent.allow.iter().flat_map(|list| list.iter());
    let candidates: Vec<String> = if call.arguments_json.is_empty() {
        let matching = entries().filter(|entry| star::matches_name(tool, &entry.tool));
        matching.map(|entry| entry.tool.into()).collect()
    } else {
        // Rules on paths and hosts also apply to the commands of a shell.
        [tools.describe(tool).kind, ToolKind::Shell]
            .into_iter()
            .flat_map(|kind| tools.list_names(kind))
            .map(String::from)
            .collect()
    };
    let servers: Vec<_> = entries().filter_map(|entry| entry.server).chain(["".into()]).collect();
    let is_permitted = |tool: &str| {
        servers
            .iter()
            .any(|server| agent.permits(tool, server).is_none_or(|(is_allowed, _)| is_allowed))
    };
    let cause = match agent.permits(tool, "") {
        Some((false, Some(entry))) => format!("remove the deny entry {}", Quoted(&entry.tool)),
        _ => "add an allow entry for it".into(),
    };
    ensure!(
        is_permitted(tool) || candidates.iter().any(|candidate| is_permitted(candidate)),
        "the permission lists of {} deny the tool {}, and no rule overrides a list, so nothing was changed; \
         first {cause}, with `sidegate agents` or under `agents` in the policy file",
        Quoted(name),
        Quoted(tool)
    );
    Ok(())
}

/// The warnings of `after` that `before` does not account for. An edit moves lines, so they are compared by message.
pub fn select_new_warnings<'a, T>(
    before: &'a [T],
    after: &'a [T],
    get_message: fn(&T) -> &str,
) -> impl Iterator<Item = &'a T> {
    let mut counts = HashMap::<&str, isize>::new();
    before.iter().for_each(|warning| *counts.entry(get_message(warning)).or_default() += 1);
    after.iter().filter(move |warning| {
        let count = counts.entry(get_message(warning)).or_default();
        *count -= 1;
        *count < 0
    })
}
