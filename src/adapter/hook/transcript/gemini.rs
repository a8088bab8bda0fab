//! `tmp/PROJECT/chats/session-*.jsonl`: a header, then messages and updates with `toolCalls`.
//! Older versions wrote one `.json` object with `messages`.

use std::{
    fs,
    path::{Path, PathBuf},
};

use serde_json::{Value, json};

use super::Transcript;

pub(super) fn add_record(transcript: &mut Transcript, record: &Value) {
    if let Some(session_id) = record["sessionId"].as_str() {
        transcript.session_id = session_id.into();
    }
    for call in record["toolCalls"].as_array().into_iter().flatten() {
        if let Some(name) = call["name"].as_str() {
            let mut event = json!({"tool_name": name, "tool_input": call["args"]});
            // Gemini CLI's `parseMcpToolName` splits at the same position.
            if let Some((server, tool)) =
                name.strip_prefix("mcp_").and_then(|it| it.split_once('_'))
            {
                event["mcp_context"] = json!({"server_name": server, "tool_name": tool});
            }
            transcript.add_call(&call["id"], &call["timestamp"], event);
        }
        if call["status"] == "cancelled" {
            transcript.mark_denied(&call["id"]);
        }
    }
    let updates = ["$set", "$patch"].into_iter().filter_map(|key| record.get(key));
    let lists = ["messages", "updates"].into_iter().filter_map(|key| record[key].as_array());
    updates.chain(lists.flatten()).for_each(|nested| add_record(transcript, nested));
}

/// Reads the `.project_root` file beside the `chats` directory that contains `transcript_path`.
pub(super) fn read_project_root(transcript_path: &Path) -> Option<PathBuf> {
    let path = std::path::absolute(transcript_path).ok()?;
    let chats_directory = path.ancestors().find(|directory| directory.ends_with("chats"))?;
    let text = fs::read_to_string(chats_directory.with_file_name(".project_root")).ok()?;
    Some(text.trim().into())
}
