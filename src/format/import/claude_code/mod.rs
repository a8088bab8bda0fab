//! Claude Code: `permissions.allow`, `ask` and `deny` lists of `Tool(specifier)`.

mod command;
mod path;
mod tool;

use std::path::Path;

use self::{
    command::{build_xargs_allow, convert_command},
    path::{SettingsScope, convert_path},
    tool::{convert_parameter, convert_skill, convert_whole_tool, get_canonical_name, match_tool},
};
use super::{
    draft::{Draft, Outcome, matching},
    translate,
    tree::At,
};
use crate::policy::{Document, Order, Problem, Rule, Verdict};

/// The inputs of `Bash`, beside its command, that an ask or a deny may name.
const BASH_PARAMETERS: &[&str] =
    &["run_in_background", "timeout", "description", "dangerouslyDisableSandbox"];
/// The inputs of `Agent`. Any other `a:b` is the name of a plugin's agent.
const AGENT_PARAMETERS: &[&str] = &[
    "description",
    "prompt",
    "subagent_type",
    "model",
    "effort",
    "run_in_background",
    "name",
    "team_name",
    "mode",
    "isolation",
];

pub fn convert(top: &At, draft: &mut Draft, file: &Path) -> Result<Document, Problem> {
    let scope = SettingsScope::from_file(file);
    let missing =
        || top.place.problem("there is no `permissions`", "give a `settings.json` that has it");
    let permissions = top.get("permissions").ok_or_else(missing)?;
    for (key, at) in permissions.entries()? {
        if let Ok(action) = key.parse() {
            let rest = Rule { action: Some(action), ..Rule::default() };
            let mut allows_commands = false;
            for entry in at.items()? {
                let written: String = entry.read()?;
                allows_commands |= action == Verdict::Allow && written.starts_with("Bash(");
                draft.add(&entry.place, &written, rule(written.trim(), action, &scope), &rest);
            }
            if allows_commands {
                draft.add(&at.place, "xargs", build_xargs_allow(), &rest);
            }
        } else if key == "additionalDirectories" {
            let rest = Rule { action: Some(Verdict::Allow), ..Rule::default() };
            for entry in at.items()? {
                let folder: String = entry.read()?;
                let plain = translate::escape(&folder, translate::GLOB_CHARACTERS);
                draft.add(
                    &entry.place,
                    &folder,
                    Outcome::one(format!("external_dir:{plain}")),
                    &rest,
                );
            }
        } else {
            let hint = match key {
                "defaultMode" => "set an agent's `mode` under `agents`",
                _ => "only allow, ask, deny and additionalDirectories do",
            };
            draft.note(&at.place, format!("`{key}` does not carry over"), hint);
        }
    }
    for key in ["hooks", "sandbox", "allowedTools", "disallowedTools", "ignorePatterns", "deny"] {
        if let Some(at) = top.get(key) {
            draft.note(
                &at.place,
                format!("`{key}` does not carry over"),
                "only `permissions` does",
            );
        }
    }
    let message = "Claude Code runs reads and read-only commands with no rule; here they ask";
    draft.note(&permissions.place, message, "allow `read:./*` and the commands that you trust");
    Ok(Document {
        name: "claude-code".parse().ok(),
        order: Some(Order::Strictest),
        default: Some(Verdict::Ask),
        rules: draft.take_rules(),
        ..Document::default()
    })
}

fn rule(written: &str, action: Verdict, scope: &SettingsScope) -> Outcome {
    let is_allow = action == Verdict::Allow;
    let (tool, rest) = written.split_once('(').unwrap_or((written, "*)"));
    let tool = get_canonical_name(tool.trim());
    let lost = |why: &str| Outcome::Lost(why.into(), Box::new(match_tool(tool)));
    let Some(specifier) = rest.strip_suffix(')').map(str::trim) else {
        return lost("its bracket is not closed");
    };
    let specifier = &*specifier.replace(r"\(", "(").replace(r"\)", ")").replace(r"\\", r"\");
    let path = |accesses: &[&str]| convert_path(accesses, specifier, is_allow, scope);
    if tool.contains([' ', ':', ',', ')']) {
        return Outcome::lost("it is not of the form `Tool` or `Tool(specifier)`", "*");
    }
    let server = tool.strip_prefix("mcp__").and_then(|rest| rest.split("__").next());
    if is_allow && server.unwrap_or(tool).contains('*') {
        return lost("Claude Code skips an allow with `*` in a tool's or a server's name");
    }
    let parameter = specifier.split_once(':').map(|(name, value)| (name.trim(), value.trim()));
    match (tool.to_ascii_lowercase().as_str(), parameter) {
        _ if specifier == "*" => convert_whole_tool(tool, is_allow),
        _ if specifier.is_empty() => lost("its brackets are empty"),
        (_, Some((name, value))) if server.is_some() && !is_allow => {
            convert_parameter(tool, name, value)
        }
        _ if server.is_some() => {
            lost("an MCP rule takes only `(parameter:value)`, in an ask or a deny")
        }
        ("bash", _)
            if parameter
                .is_none_or(|(name, value)| value == "*" || !BASH_PARAMETERS.contains(&name)) =>
        {
            convert_command(specifier, is_allow)
        }
        ("read", _) if action == Verdict::Deny => path(&["read", "write"]),
        ("read", _) => path(&["read"]),
        ("edit", _) if is_allow => path(&["read", "write"]),
        ("edit", _) => path(&["write"]),
        ("write" | "multiedit" | "notebookedit", _) => {
            path(&["write"]).differing("it is taken for `Edit`, since Claude Code never matches it")
        }
        ("glob" | "grep", _) => {
            path(&["read"]).differing("it is taken for `Read`, since Claude Code never matches it")
        }
        ("webfetch", Some(("domain", host))) => domain(host, is_allow),
        ("webfetch", _) => lost("a `WebFetch` rule starts with `domain:`"),
        ("powershell", _) => lost("PowerShell is not parsed"),
        ("skill", Some(("skill", name))) if !is_allow => convert_skill(name, is_allow),
        ("skill", Some(("args", value))) if !is_allow => convert_parameter(tool, "args", value),
        ("skill", _) => convert_skill(specifier, is_allow),
        ("agent", _) if parameter.is_none_or(|(name, _)| !AGENT_PARAMETERS.contains(&name)) => {
            convert_parameter(tool, "subagent_type", specifier)
        }
        (_, Some((name, value))) if !is_allow => convert_parameter(tool, name, value),
        _ => lost("this tool's specifier has no equal here"),
    }
}

/// There, only a leading `*.` crosses a dot, so `example.*` does not allow `example.evil.test`.
fn domain(host: &str, is_allow: bool) -> Outcome {
    let (any_depth, rest) = host.strip_prefix("*.").map_or(("", host), |rest| (r".+\.", rest));
    if !is_allow || host == "*" || !rest.contains('*') {
        return translate::url(host, is_allow);
    }
    let labels = regex::escape(&rest.to_lowercase()).replace(r"\*", "[^.]*");
    Outcome::Same(vec![Rule { is_regex: true, ..matching(format!("fetch:{any_depth}{labels}")) }])
}
