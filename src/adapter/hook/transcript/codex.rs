//! `sessions/YYYY/MM/DD/rollout-*.jsonl`: one `{timestamp, type, payload}` a line.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use url::Url;

use super::Transcript;
use crate::target::Tools;

/// They fire no hook. The calls that an `exec` script makes are recorded as completed items.
const UNHOOKED_TOOLS: [&str; 3] = ["write_stdin", "exec", "wait"];
const SHELL_TOOLS: [&str; 3] = ["exec_command", "shell_command", "shell"];

/// `cwd` is the directory of the current turn.
pub(super) fn add_record(transcript: &mut Transcript, cwd: &mut PathBuf, record: &Value) {
    let (payload, timestamp) = (&record["payload"], &record["timestamp"]);
    match (get_text(&record["type"]), get_text(&payload["type"])) {
        (kind @ ("session_meta" | "turn_context"), _) => {
            *cwd = get_text(&payload["cwd"]).into();
            if kind == "session_meta" && transcript.project_root.is_none() {
                transcript.session_id = get_text(&payload["id"]).into();
                transcript.project_root = payload["cwd"].as_str().map(Into::into);
            }
        }
        ("response_item", "function_call" | "custom_tool_call") => {
            if let Some(event) = convert_function_call(payload, cwd) {
                transcript.add_call(&payload["call_id"], timestamp, event);
            }
        }
        ("response_item", "function_call_output" | "custom_tool_call_output")
            if get_text(&payload["output"]).contains("rejected by user") =>
        {
            transcript.mark_denied(&payload["call_id"]);
        }
        ("event_msg", "item_completed") => {
            let item = &payload["item"];
            if let Some(event) = convert_completed_item(item, cwd) {
                transcript.add_call(&item["id"], timestamp, event);
            }
            if item["status"] == "declined" {
                transcript.mark_denied(&item["id"]);
            }
        }
        _ => {}
    }
}

fn convert_function_call(payload: &Value, cwd: &Path) -> Option<Value> {
    let (namespace, name) = (get_text(&payload["namespace"]), get_text(&payload["name"]));
    let arguments = match &payload["input"] {
        Value::Null => serde_json::from_str(get_text(&payload["arguments"])).unwrap_or_default(),
        input => json!({"command": input}),
    };
    let joined_name = format!("{namespace}{name}");
    let hook_name = if namespace.starts_with("mcp__") {
        format!("{}__{name}", namespace.strip_suffix("__").unwrap_or(namespace))
    } else if UNHOOKED_TOOLS.contains(&name) {
        return None;
    } else if SHELL_TOOLS.contains(&name) {
        let command = arguments.get("cmd").unwrap_or(&arguments["command"]);
        return Some(build_shell_event(command, &cwd.join(get_text(&arguments["workdir"]))));
    } else if Tools::default().describe(&joined_name).get_activity().is_some() {
        joined_name
    } else {
        name.into()
    };
    Some(json!({"tool_name": hook_name, "tool_input": arguments, "cwd": cwd}))
}

fn convert_completed_item(item: &Value, cwd: &Path) -> Option<Value> {
    let (name, arguments) = match get_text(&item["type"]) {
        "CommandExecution" if item["source"] != "user_shell" => {
            let url = Url::parse(get_text(&item["cwd"])).ok();
            let directory = url.and_then(|url| url.to_file_path().ok());
            return Some(build_shell_event(&item["command"], directory.as_deref().unwrap_or(cwd)));
        }
        "McpToolCall" => {
            // The hook receives both names with `_` in place of other punctuation.
            let name = format!("mcp__{}__{}", get_text(&item["server"]), get_text(&item["tool"]));
            (name.replace(|c: char| !c.is_ascii_alphanumeric(), "_"), item["arguments"].clone())
        }
        "FileChange" => ("apply_patch".into(), json!({"command": build_patch(&item["changes"])?})),
        _ => return None,
    };
    Some(json!({"tool_name": name, "tool_input": arguments, "cwd": cwd}))
}

/// `command` is a script, or the words of a process.
fn build_shell_event(command: &Value, cwd: &Path) -> Value {
    let words: Vec<_> = command.as_array().into_iter().flatten().map(get_text).collect();
    let script = match words[..] {
        [] => command.as_str().map(String::from),
        [shell, "-lc" | "-c", script] if shell.ends_with("sh") => Some(script.into()),
        _ => shlex::try_join(words).ok(),
    };
    json!({"tool_name": "Bash", "tool_input": {"command": script}, "cwd": cwd})
}

/// Returns a patch with only the file headers of `changes`, which is all that a policy reads.
fn build_patch(changes: &Value) -> Option<String> {
    let headers = changes.as_object()?.iter().map(|(path, change)| {
        match (get_text(&change["type"]), change["move_path"].as_str()) {
            ("add", _) => format!("*** Add File: {path}\n"),
            ("delete", _) => format!("*** Delete File: {path}\n"),
            (_, Some(destination)) => {
                format!("*** Update File: {path}\n*** Move to: {destination}\n")
            }
            _ => format!("*** Update File: {path}\n"),
        }
    });
    Some(format!("*** Begin Patch\n{}*** End Patch", headers.collect::<String>()))
}

fn get_text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}
