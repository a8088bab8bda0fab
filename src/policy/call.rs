//! A tool call that an agent wants to make.

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::Mode;

/// `decision.proto` describes each field. An empty string is a value that was not sent.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Call {
    pub agent: String,
    pub tool: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub tool_alias: String,
    pub server: String,
    pub arguments_json: String,
    pub call_id: String,
    pub session: String,
    pub user: String,
    pub cwd: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub project_root: String,
    pub home: String,
    pub last_result_digest: String,
    pub cost_usd: f64,
    pub mode: Mode,
    pub resolved_paths: Vec<String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub stdin_writable: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub protected_paths: Vec<String>,
}

impl Call {
    /// Reads `bash:COMMAND`, `read:PATH`, `write:PATH`, `edit:PATH`, `delete:PATH` or `fetch:URL`.
    /// Anything else is a tool's name.
    pub fn from_shorthand(text: &str) -> Self {
        let spelled_out = text.split_once(':').and_then(|(tool, value)| {
            let argument = match tool.trim().to_ascii_lowercase().as_str() {
                "bash" | "shell" => "command",
                "read" | "write" | "edit" | "delete" => "path",
                "read_file" | "write_file" | "edit_file" | "delete_file" => "path",
                "fetch" => "url",
                _ => return None,
            };
            Some((tool, json!({ argument: value }).to_string()))
        });
        let (tool, arguments_json) = spelled_out.unwrap_or((text, String::new()));
        Self { tool: tool.into(), arguments_json, ..Self::default() }
    }

    /// The tool's name as lists and rules see it.
    pub fn tool_name(&self) -> &str {
        bare_tool(&self.tool)
    }
}

/// A tool's name or pattern without white space around it or a leading `tool:`.
pub fn bare_tool(name: &str) -> &str {
    let name = name.trim();
    match name.split_at_checked("tool:".len()) {
        Some((prefix, rest)) if prefix.eq_ignore_ascii_case("tool:") && !rest.is_empty() => {
            rest.trim_start()
        }
        _ => name,
    }
}
