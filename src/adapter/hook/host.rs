//! What differs between the coding agents.

use std::{
    env,
    path::{self, Path, PathBuf},
    time::Duration,
};

use anyhow::Context;
use serde_json::{Value, json};

use super::session;
use crate::{adapter::links, policy::Verdict, target::host_settings::HostSettings};

/// Claude Code sends it in place of `PreToolUse` for a shell command in a skill's text.
pub(super) const SKILL_COMMAND: &str = "PreSkillShellCommand";
pub(super) const SESSION_START: &str = "SessionStart";

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Host {
    ClaudeCode,
    Codex,
    Gemini,
}

impl Host {
    pub fn name(self) -> &'static str {
        match self {
            Self::ClaudeCode => "claude-code",
            Self::Codex => "codex",
            Self::Gemini => "gemini",
        }
    }

    /// Whether a hook can make it prompt. Codex runs a call that a hook asks about.
    pub fn prompts(self) -> bool {
        self != Self::Codex
    }

    pub(super) fn get_settings(self) -> HostSettings {
        match self {
            Self::ClaudeCode => HostSettings::CLAUDE_CODE,
            Self::Codex => HostSettings::CODEX,
            Self::Gemini => HostSettings::GEMINI,
        }
    }

    /// Whether the user has its settings directory, or its program on `PATH`.
    pub(crate) fn is_installed(self) -> bool {
        let program = if self == Self::ClaudeCode { "claude" } else { self.name() };
        let search_path = env::var_os("PATH").unwrap_or_default();
        self.get_settings().find_user_directory().is_some_and(|directory| directory.is_dir())
            || env::split_paths(&search_path).any(|directory| directory.join(program).is_file())
    }

    /// The user's settings file, or that of the project in the current folder.
    pub fn settings_file(self, project: bool) -> anyhow::Result<PathBuf> {
        let settings = self.get_settings();
        let directory =
            if project { Some(settings.directory.into()) } else { settings.find_user_directory() };
        let directory = directory.context("there is no home directory: pass --settings FILE")?;
        Ok(directory.join(settings.hooks_file))
    }

    /// The events that the hook handles. The first precedes a tool call.
    pub(super) fn list_events(self) -> &'static [&'static str] {
        match self {
            Self::ClaudeCode => &["PreToolUse", SKILL_COMMAND],
            Self::Codex => &["PreToolUse", SESSION_START],
            Self::Gemini => &["BeforeTool"],
        }
    }

    /// The files on which the hook depends and that the sidecar cannot recognise by name: this
    /// program, and settings that a variable moves or that a symlink leads to.
    pub(super) fn list_protected_paths(self, project_root: &Path) -> Vec<String> {
        let settings = self.get_settings();
        let mut paths: Vec<_> =
            HostSettings::ALL.iter().flat_map(|host| host.list_moved_files()).collect();
        paths.extend(env::current_exe());
        paths.extend(session::get_records_directory());
        let directories = settings
            .find_user_directory()
            .into_iter()
            .chain([project_root.join(settings.directory)]);
        let named_files = directories.flat_map(|directory| settings.list_files_in(&directory));
        let link_targets: Vec<_> = named_files
            .chain(paths.clone())
            .filter_map(|file| links::follow(&file).ok().filter(|real| *real != file))
            .collect();
        let paths =
            paths.into_iter().chain(link_targets).filter_map(|file| path::absolute(file).ok());
        paths.map(|file| file.to_string_lossy().into()).collect()
    }

    pub(super) fn reply(self, event: &str, verdict: Verdict, reason: &str) -> Value {
        let word = match verdict {
            Verdict::Allow => "allow",
            Verdict::Ask if self.prompts() => "ask",
            _ => "deny",
        };
        if self == Self::Gemini {
            // Its prompt shows `systemMessage`, and not `reason`.
            let mut reply = json!({"decision": word, "reason": reason});
            if verdict == Verdict::Ask {
                reply["systemMessage"] = reason.into();
            }
            return reply;
        }
        json!({"hookSpecificOutput": {
            "hookEventName": event,
            "permissionDecision": word,
            "permissionDecisionReason": reason,
        }})
    }

    /// The entry in its settings that runs `command`.
    pub(super) fn handler(self, command: &str, timeout: Duration) -> Value {
        let mut handler = json!({"type": "command", "command": command});
        handler["timeout"] = match self {
            Self::Gemini => timeout.as_secs() * 1000,
            _ => timeout.as_secs(),
        }
        .into();
        if self == Self::ClaudeCode {
            handler["onFailure"] = "block".into();
        }
        handler
    }
}
