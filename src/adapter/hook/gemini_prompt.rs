//! Whether Gemini CLI would show a prompt for a hook's `ask`.

use std::{fs, iter, os::unix::process::parent_id, path::Path};

/// These decide for themselves whether to prompt, and may run after an `ask` without one.
const TOOLS_WITHOUT_PROMPT: [&str; 5] =
    ["invoke_agent", "get_internal_docs", "enter_plan_mode", "exit_plan_mode", "ask_user"];
/// Only shells are between the host and the hook.
const MAX_ANCESTORS: usize = 3;

pub(super) fn can_prompt(tool: &str) -> bool {
    let ancestors = iter::successors(Some(parent_id()), |pid| read_parent_pid(*pid));
    !TOOLS_WITHOUT_PROMPT.contains(&tool) && !ancestors.take(MAX_ANCESTORS).any(is_headless_gemini)
}

fn read_parent_pid(pid: u32) -> Option<u32> {
    let status = fs::read_to_string(format!("/proc/{pid}/status")).ok()?;
    status.lines().find_map(|line| line.strip_prefix("PPid:"))?.trim().parse().ok()
}

/// A headless session waits for a confirmation indefinitely, and its events do not identify it.
fn is_headless_gemini(pid: u32) -> bool {
    let command_line = fs::read_to_string(format!("/proc/{pid}/cmdline")).unwrap_or_default();
    let arguments = || command_line.split('\0');
    let is_gemini = arguments().any(|argument| {
        argument.contains('/') && Path::new(argument).file_stem().is_some_and(|it| it == "gemini")
    });
    let has_prompt =
        arguments().any(|argument| matches!(argument.split('=').next(), Some("-p" | "--prompt")));
    let has_terminal = fs::read_link(format!("/proc/{pid}/fd/0"))
        .is_ok_and(|stdin| stdin.starts_with("/dev/pts") || stdin.starts_with("/dev/tty"));
    is_gemini && (has_prompt || !has_terminal)
}
