//! The headers of streamable HTTP: a session's before revision 2026-07-28, and from then on
//! copies of what the body says.

use std::collections::HashMap;

use base64::{Engine, prelude::BASE64_STANDARD};
use http::{HeaderMap, HeaderName, HeaderValue};
use serde_json::Value;

use super::{
    header_annotations::{Annotation, parse_annotations},
    json::{Object, write_list},
    message::{Kind, Message},
};

pub const SESSION: &str = "mcp-session-id";
const REVISION: &str = "mcp-protocol-version";

#[derive(Default)]
pub struct Headers {
    /// Sent with every request.
    pub standing: HeaderMap,
    /// For each tool, the arguments that its schema wants copied.
    mirrored: HashMap<String, Vec<Annotation>>,
    is_initialized: bool,
}

impl Headers {
    pub fn of(&mut self, message: &Message) -> HeaderMap {
        if let Some(revision) = &message.revision {
            self.set_revision(revision);
        }
        let mut headers =
            if message.method == "initialize" { HeaderMap::new() } else { self.standing.clone() };
        if !message.method.is_empty() {
            headers.extend(header(HeaderName::from_static("mcp-method"), &message.method));
        }
        let name: Option<String> = match (&message.kind, message.method.as_str()) {
            (Kind::Call { tool, arguments }, _) => {
                headers.extend(self.copies(tool, arguments));
                Some(tool.clone())
            }
            (_, "prompts/get") => message.params().get("name"),
            (Kind::ReadResource { uri }, _) => Some(uri.clone()),
            (_, method) if method.starts_with("tasks/") => message.params().get("taskId"),
            _ => None,
        };
        headers.extend(name.and_then(|name| header(HeaderName::from_static("mcp-name"), &name)));
        headers
    }

    /// Adopts the session and revision that an `initialize` has negotiated.
    pub fn start_session(&mut self, session: Option<HeaderValue>, response: &Object) {
        self.standing.clear();
        self.standing.extend(session.map(|session| (HeaderName::from_static(SESSION), session)));
        if let Some(revision) = response.object("result").get::<String>("protocolVersion") {
            self.set_revision(&revision);
        }
        self.is_initialized = true;
    }

    /// Records the annotations in a `tools/list` response. Returns a new response if it has to
    /// omit tools whose annotations are invalid.
    pub fn register_tools(&mut self, response: &Object) -> Option<String> {
        let mut tools = response.object("result").list("tools")?;
        let tool_count = tools.len();
        tools.retain(|tool| {
            let name: String = tool.get("name").unwrap_or_default();
            let annotations = parse_annotations(&tool.get("inputSchema").unwrap_or_default());
            // The revisions that have a handshake do not define `x-mcp-header`.
            let error = annotations.as_ref().err().filter(|_| !self.is_initialized).copied();
            if let Some(reason) = error {
                tracing::warn!(tool = ?name, reason, "omitting a tool with an invalid x-mcp-header");
            }
            self.mirrored.insert(name, annotations.unwrap_or_default());
            error.is_none()
        });
        (tools.len() < tool_count).then(|| response.with(&["result", "tools"], &write_list(&tools)))
    }

    fn set_revision(&mut self, revision: &str) {
        self.standing.remove(REVISION);
        self.standing.extend(header(HeaderName::from_static(REVISION), revision));
    }

    fn copies(&self, tool: &str, arguments: &str) -> HeaderMap {
        let Some(marked) = self.mirrored.get(tool).filter(|marked| !marked.is_empty()) else {
            return HeaderMap::new();
        };
        let arguments: Value = serde_json::from_str(arguments).unwrap_or_default();
        let copy = |Annotation { pointer, name }: &Annotation| match arguments.pointer(pointer)? {
            Value::String(text) => header(name.clone(), text),
            value @ (Value::Number(_) | Value::Bool(_)) => header(name.clone(), &value.to_string()),
            _ => None,
        };
        marked.iter().filter_map(copy).collect()
    }
}

/// Text that a header would not carry unchanged travels in the protocol's base64 wrapper.
fn header(name: HeaderName, text: &str) -> Option<(HeaderName, HeaderValue)> {
    let is_plain = text.bytes().all(|byte| (b' '..=b'~').contains(&byte))
        && text == text.trim()
        && !(text.starts_with("=?base64?") && text.ends_with("?="));
    let value =
        if is_plain { text.into() } else { format!("=?base64?{}?=", BASE64_STANDARD.encode(text)) };
    Some((name, value.try_into().ok()?))
}
