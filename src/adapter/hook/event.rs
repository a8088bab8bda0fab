//! What a host sends to its hook, and the call that it stands for.

use std::{env, path::PathBuf};

use anyhow::{Context, ensure};
use serde::Deserialize;
use serde_json::{Value, json, value::RawValue};

use super::{
    Host, gemini,
    host::{SESSION_START, SKILL_COMMAND},
    session,
    worktree::Project,
};
use crate::{
    adapter::links,
    policy::{Call, Mode, ToolKind},
    target::{self, Tools, host_settings::read_path_variable},
};

#[derive(Deserialize)]
pub struct Event<'a> {
    #[serde(default)]
    hook_event_name: String,
    session_id: Option<String>,
    cwd: Option<String>,
    session_root_dir: Option<String>,
    /// Why a session starts.
    source: Option<Value>,
    permission_mode: Option<String>,
    tool_name: Option<String>,
    #[serde(borrow)]
    tool_input: Option<&'a RawValue>,
    tool_use_id: Option<String>,
    mcp_server: Option<McpServer>,
    mcp_context: Option<McpContext>,
    /// The project root of an event that is read from a transcript.
    #[serde(skip)]
    recorded_root: Option<PathBuf>,
}

#[derive(Deserialize)]
struct McpServer {
    name: String,
}

#[derive(Deserialize)]
struct McpContext {
    server_name: String,
    tool_name: String,
}

pub(super) struct PreparedCall {
    pub call: Call,
    /// The arguments with which the host must run the tool, if it would otherwise choose its own.
    pub pinned_arguments: Option<Value>,
}

impl<'a> Event<'a> {
    pub fn read(input: &'a str, host: Host) -> anyhow::Result<Self> {
        let expected = host.list_events();
        let mut event: Self = serde_json::from_str(input.trim_start_matches('\u{feff}'))
            .with_context(|| format!("standard input is not a {} event", expected[0]))?;
        if event.hook_event_name.is_empty() {
            event.hook_event_name = expected[0].into();
        }
        // Another host would not understand a refusal in this one's words.
        ensure!(
            expected.contains(&event.get_name()),
            "`sidegate hook {}` answers {} events, and this is {}; check the host's settings",
            host.name(),
            expected.join(" and "),
            event.get_name()
        );
        Ok(event)
    }

    pub(super) fn with_recorded_root(self, root: PathBuf) -> Self {
        Self { recorded_root: Some(root), ..self }
    }

    pub fn get_name(&self) -> &str {
        &self.hook_event_name
    }

    pub fn is_session_start(&self) -> bool {
        self.get_name() == SESSION_START
    }

    /// Claude Code does not prompt for a skill's command: it takes an ask for a deny.
    pub fn can_prompt(&self, host: Host) -> bool {
        match host {
            Host::Gemini => {
                super::gemini_prompt::can_prompt(self.tool_name.as_deref().unwrap_or_default())
            }
            _ => self.get_name() != SKILL_COMMAND,
        }
    }

    pub fn is_planning(&self) -> bool {
        self.permission_mode.as_deref() == Some("plan")
    }

    pub fn record_session_root(&self) -> anyhow::Result<()> {
        let (session_id, cwd) = get_nonempty(&self.session_id)
            .zip(get_nonempty(&self.cwd))
            .context("the event has no `session_id` or no `cwd`")?;
        session::record_root(session_id, cwd, self.source == Some("resume".into()))
    }

    /// Fills in `blank`.
    pub fn prepare_call(&self, host: Host, blank: Call) -> anyhow::Result<PreparedCall> {
        let name = self.tool_name.as_deref().context("the event has no `tool_name`")?;
        let arguments = self.tool_input.context("the event has no `tool_input`")?;
        let (server, tool) = self.server_and_tool(name);
        let cwd = get_nonempty(&self.cwd).map_or_else(env::current_dir, |cwd| Ok(cwd.into()))?;
        let mut call = Call {
            tool: tool.into(),
            tool_alias: if tool == name { String::new() } else { name.into() },
            server: server.into(),
            arguments_json: arguments.get().into(),
            call_id: get_nonempty(&self.tool_use_id).map_or(blank.call_id, String::from),
            session: self.session_id.clone().unwrap_or_default(),
            cwd: cwd.to_string_lossy().into(),
            ..blank
        };
        set_resource_server(&mut call, host);
        let rewrite = if host == Host::Gemini {
            gemini::rewrite_call(&mut call)?
        } else {
            Default::default()
        };
        let kind = Tools::default().describe(call.tool_name()).kind;
        // Codex's `write_stdin` fires no hook, and the event does not say whether there is a terminal.
        call.stdin_writable = host == Host::Codex && kind == ToolKind::Shell && server.is_empty();

        let project = self.find_project(host, cwd)?;
        let mut paths = target::named_paths(&call);
        paths.extend_from_slice(&rewrite.decoded_paths);
        call.resolved_paths = links::resolve(paths.clone(), &project.root)?;
        paths.extend_from_slice(&call.resolved_paths);
        call.mode = self.select_mode(kind, &paths);
        let selection = project.select_root(&call, &paths);
        call.project_root = selection.root.to_string_lossy().into();
        call.resolved_paths.extend(rewrite.decoded_paths.into_iter().chain(selection.counterparts));
        call.protected_paths = host.list_protected_paths(&project.root);
        Ok(PreparedCall { call, pinned_arguments: rewrite.pinned_arguments })
    }

    /// The agent can choose an event's `cwd`, and Claude Code's `session_root_dir` too.
    fn find_project(&self, host: Host, cwd: PathBuf) -> anyhow::Result<Project> {
        let moved_root = get_nonempty(&self.session_root_dir).map(PathBuf::from);
        let root = match host {
            _ if let Some(root) = &self.recorded_root => root.clone(),
            Host::ClaudeCode => {
                read_path_variable("CLAUDE_PROJECT_DIR").or(moved_root.clone()).unwrap_or(cwd)
            }
            Host::Gemini => cwd,
            Host::Codex => match get_nonempty(&self.session_id).map(session::read_root) {
                Some(Err(error)) => return Err(error),
                Some(Ok(Some(root))) => root,
                // Codex runs hooks in the session's directory, and `cwd` shows how the user spelled it.
                _ => {
                    let real_root = env::current_dir()?;
                    let spellings = cwd.ancestors().filter(|directory| {
                        directory.canonicalize().is_ok_and(|real| real == real_root)
                    });
                    spellings.last().unwrap_or(&real_root).into()
                }
            },
        };
        Ok(Project { root, moved_root })
    }

    fn server_and_tool<'e>(&'e self, name: &'e str) -> (&'e str, &'e str) {
        if let Some(McpContext { server_name, tool_name }) = &self.mcp_context {
            return (server_name, tool_name);
        }
        let joined = name.strip_prefix("mcp__");
        let split = joined.and_then(|joined| joined.split_once("__"));
        let Some(McpServer { name: server }) = &self.mcp_server else {
            return split.unwrap_or(("", name));
        };
        // Either name may hold `__`. In the joined name the server's odd characters become `_`.
        let odd = |c: char| !c.is_ascii_alphanumeric() && c != '-';
        let tool =
            joined.and_then(|joined| joined.strip_prefix(&(server.replace(odd, "_") + "__")));
        (server, tool.or(split.map(|(_, tool)| tool)).unwrap_or(name))
    }

    /// A host that is planning still runs searches and its own tools, and writes its plan in
    /// Markdown. Our plan mode would refuse all those, so it is only added to other writes.
    fn select_mode(&self, kind: ToolKind, paths: &[String]) -> Mode {
        let writes = matches!(kind, ToolKind::Write | ToolKind::Move | ToolKind::Delete);
        if self.is_planning() && writes && !paths.iter().all(|path| path.ends_with(".md")) {
            Mode::Plan
        } else if self.permission_mode.as_deref() == Some("dontAsk") {
            Mode::DontAsk
        } else {
            Mode::Default
        }
    }
}

fn get_nonempty(field: &Option<String>) -> Option<&str> {
    field.as_deref().filter(|text| !text.is_empty())
}

/// A host's resource tool names its MCP server in an argument, where no rule on `server` looks.
fn set_resource_server(call: &mut Call, host: Host) {
    let is_resource_tool =
        call.tool.to_ascii_lowercase().replace('_', "").starts_with("readmcpresource");
    if !is_resource_tool || !call.server.is_empty() {
        return;
    }
    let arguments: Value = serde_json::from_str(&call.arguments_json).unwrap_or_default();
    call.server = arguments["server"].as_str().unwrap_or_default().into();
    // Gemini CLI takes `SERVER:URI` as well as a bare URI.
    if host == Host::Gemini
        && let Some((server, uri)) = arguments["uri"].as_str().and_then(|uri| uri.split_once(':'))
        && uri.split_once(":/").is_some_and(|(scheme, _)| !scheme.contains('/'))
    {
        call.server = server.into();
        call.arguments_json = json!({"server": server, "uri": uri}).to_string();
    }
}
