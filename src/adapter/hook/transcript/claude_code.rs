//! `projects/PROJECT/SESSION.jsonl`: one message a line, with `tool_use` and `tool_result` blocks.

use serde_json::{Value, json};

use super::Transcript;

/// How the result of a rejected call starts, in versions that write no `toolDenialKind`.
const REJECTION_PREFIX: &str = "The user doesn't want to ";

pub(super) fn add_record(transcript: &mut Transcript, record: &Value) {
    if transcript.project_root.is_none() {
        transcript.project_root = record["cwd"].as_str().map(Into::into);
        transcript.session_id = record["sessionId"].as_str().unwrap_or_default().into();
    }
    for block in record["message"]["content"].as_array().into_iter().flatten() {
        if block["type"] == "tool_use" {
            let event = json!({
                "tool_name": block["name"],
                "tool_input": block["input"],
                "cwd": record["cwd"],
            });
            transcript.add_call(&block["id"], &record["timestamp"], event);
        } else if record["toolDenialKind"].is_string()
            || record["permissionDecision"]["decision"] == "reject"
            || block["content"].as_str().is_some_and(|text| text.starts_with(REJECTION_PREFIX))
        {
            transcript.mark_denied(&block["tool_use_id"]);
        }
    }
}
