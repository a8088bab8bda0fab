//! Rules on a whole tool, on an MCP server, or on one input of a tool.

use serde_json::json;

use crate::{
    format::import::{
        draft::{Outcome, matching},
        translate::convert_wildcards,
    },
    policy::Rule,
};

/// Former names that Claude Code still accepts in a rule, each with the name that a hook gets.
const LEGACY_NAMES: &[(&str, &str)] = &[
    ("Task", "Agent"),
    ("KillShell", "TaskStop"),
    ("KillBash", "TaskStop"),
    ("ListPeers", "ListAgents"),
    ("Brief", "SendUserMessage"),
    ("ListMcpResources", "ListMcpResourcesTool"),
    ("ReadMcpResource", "ReadMcpResourceTool"),
    ("ReadMcpResourceDir", "ReadMcpResourceDirTool"),
    ("ProposeGoal", "SetGoal"),
];

pub fn get_canonical_name(tool: &str) -> &str {
    let renamed = LEGACY_NAMES.iter().find(|(legacy, _)| *legacy == tool);
    renamed.map_or(tool, |(_, canonical)| canonical)
}

/// A rule that covers every call to `tool`.
pub fn match_tool(tool: &str) -> Rule {
    let (tool, server) = match (tool.to_ascii_lowercase().as_str(), tool.strip_prefix("mcp__")) {
        ("bash", _) => return matching("bash:*"),
        ("read", _) => return matching("read:*"),
        ("edit", _) => return matching("write:*"),
        (_, Some(joined)) => {
            let (server, tool) = joined.split_once("__").unwrap_or((joined, "*"));
            (tool, Some(server.into()))
        }
        (_, None) => (tool, None),
    };
    Rule { tool: Some(tool.into()), server, ..Rule::default() }
}

pub fn convert_whole_tool(tool: &str, is_allow: bool) -> Outcome {
    let mut rules = vec![match_tool(tool)];
    let Some(joined) = tool.strip_prefix("mcp__") else { return Outcome::Same(rules) };
    // A server's name may contain `__` too.
    let splits = joined.match_indices("__").skip(1).map(|(offset, _)| Rule {
        server: Some(joined[..offset].into()),
        tool: Some(joined[offset + 2..].into()),
        ..Rule::default()
    });
    rules
        .extend(splits.filter(|rule| !rule.server.as_ref().is_some_and(|name| name.contains('*'))));
    if is_allow {
        rules.iter_mut().for_each(match_configured_server);
    } else if joined != "*" && joined.contains('*') && !joined.contains("__") {
        // In `mcp__*delete*`, the wildcard runs on into the tool's name.
        rules.push(Rule { tool: Some(tool.into()), ..Rule::default() });
    }
    Outcome::Same(rules)
}

/// A rule spells the server `plugin:my-plugin:db` as `plugin_my-plugin_db`, and a hook gets the
/// former. Only denies and asks match both by themselves.
fn match_configured_server(rule: &mut Rule) {
    const REPLACED: &str = "[^A-Za-z0-9-]";
    let Some(server) = rule.server.take_if(|server| server.contains('_')) else { return };
    let regex = match server.starts_with("claude_ai_") {
        // For a connector, Claude Code also collapses and trims `_`.
        true => regex::escape(&server).replace('_', &format!("{REPLACED}+")) + REPLACED + "*",
        false => regex::escape(&server).replace('_', REPLACED),
    };
    rule.when = Some(format!("server.matches({})", json!(format!("^{regex}$"))));
}

/// `Tool(name:value)`, in which `*` is a wildcard.
pub fn convert_parameter(tool: &str, name: &str, value: &str) -> Outcome {
    match_parameter(tool, name, &format!("(?s)^{}$", convert_wildcards(value)))
}

/// `Skill(name)` is one skill. `Skill(name *)` and `Skill(name:*)` match by prefix.
pub fn convert_skill(specifier: &str, is_allow: bool) -> Outcome {
    let name = specifier.trim_start_matches('/');
    let prefix = name.strip_suffix(" *").or(name.strip_suffix(":*"));
    let name = convert_wildcards(&prefix.map_or(name.into(), |prefix| format!("{prefix}*")));
    // A deny also holds for a qualified name, such as `apps/web:deploy`.
    let (flags, qualifier) = if is_allow { ("", "") } else { ("(?i)", "(.*:)?") };
    match_parameter("Skill", "skill", &format!(r"{flags}^\s*/?{qualifier}{name}\s*$"))
}

fn match_parameter(tool: &str, name: &str, regex: &str) -> Outcome {
    let (name, regex) = (json!(name), json!(regex));
    let when = Some(format!("{name} in args && string(args[{name}]).matches({regex})"));
    Outcome::Same(vec![Rule { when, ..match_tool(tool) }])
}
