//! A message from the client, read strictly: the server must not find in it what we did not.

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::json::Object;

pub const PARSE_ERROR: i32 = -32700;
pub const INVALID_REQUEST: i32 = -32600;
pub const INVALID_PARAMS: i32 = -32602;
pub const INTERNAL_ERROR: i32 = -32603;

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Id {
    Number(i64),
    Text(String),
}

#[derive(Clone)]
pub struct Message {
    pub text: String,
    /// Only a request has one here, since only a request awaits an answer.
    pub id: Option<Id>,
    /// Empty in the client's response to a request of the server.
    pub method: String,
    /// The protocol revision, which each request states from 2026-07-28 on.
    pub revision: Option<String>,
    pub kind: Kind,
}

#[derive(Clone)]
pub enum Kind {
    Call { tool: String, arguments: String },
    ReadResource { uri: String },
    Cancel(Id),
    Other,
}

/// A JSON-RPC error of our own.
pub struct Failure {
    pub id: Option<Id>,
    pub code: i32,
    pub reason: String,
}

impl Failure {
    pub fn new(id: Option<Id>, code: i32, reason: impl Into<String>) -> Self {
        Self { id, code, reason: reason.into() }
    }

    pub fn to_json(&self) -> String {
        let error = json!({"code": self.code, "message": format!("Sidegate: {}", self.reason)});
        json!({"jsonrpc": "2.0", "id": self.id, "error": error}).to_string()
    }
}

impl Message {
    pub fn read(text: String) -> Result<Self, Failure> {
        let envelope = Object::parse(&text).map_err(|error| {
            if error.is_data() {
                let reason = "a message must be one JSON object; batches are not relayed";
                Failure::new(None, INVALID_REQUEST, reason)
            } else {
                Failure::new(None, PARSE_ERROR, format!("the message is not JSON: {error}"))
            }
        })?;
        let is_response = envelope.raw("method").is_none();
        let id: Option<Id> = envelope.get("id");
        let invalid = |reason: &str| Failure::new(id.clone(), INVALID_REQUEST, reason);
        let id = id.clone().filter(|_| !is_response);
        unambiguous(&envelope, &["id", "method", "params"]).map_err(|reason| invalid(&reason))?;
        let method: String = envelope.get("method").unwrap_or_default();
        if !is_response && (method.is_empty() || !method.bytes().all(|c| c.is_ascii_graphic())) {
            return Err(invalid("a method must be one word of ASCII"));
        }
        if !is_response && id.is_none() && envelope.raw("id").is_some() {
            return Err(invalid("an id must be a string or a whole number"));
        }
        let params = envelope.object("params");
        let is_call = method.eq_ignore_ascii_case("tools/call");
        let kind = if is_call || method.eq_ignore_ascii_case("resources/read") {
            if id.is_none() {
                return Err(invalid(&format!("{method} needs an id")));
            }
            let kind = if is_call { call(&params) } else { parse_resource_read(&params) };
            kind.map_err(|reason| Failure::new(id.clone(), INVALID_PARAMS, reason))?
        } else if method == "notifications/cancelled" {
            params.get("requestId").map_or(Kind::Other, Kind::Cancel)
        } else {
            Kind::Other
        };
        let revision = params.object("_meta").get("io.modelcontextprotocol/protocolVersion");
        Ok(Self { id, method, revision, kind, text })
    }

    pub fn params(&self) -> Object<'_> {
        Object::parse(&self.text).unwrap_or_default().object("params")
    }

    /// The response to a denied request. A tool result where possible, since a model reads that.
    pub fn refusal(&self, reason: &str) -> String {
        // The only valid result of a task-augmented call is a task, and a resource has no `isError`.
        let is_task =
            self.revision.is_none() && self.params().raw("task").is_some_and(|task| task != "null");
        if is_task || matches!(self.kind, Kind::ReadResource { .. }) {
            let reason = format!("this request is refused: {reason}");
            return Failure::new(self.id.clone(), INTERNAL_ERROR, reason).to_json();
        }
        let text = format!("Sidegate refused this call: {reason}");
        let mut result = json!({"content": [{"type": "text", "text": text}], "isError": true});
        if self.revision.is_some() {
            result["resultType"] = "complete".into();
        }
        json!({"jsonrpc": "2.0", "id": self.id, "result": result}).to_string()
    }
}

fn call(params: &Object) -> Result<Kind, String> {
    unambiguous(params, &["name", "arguments"])?;
    let tool = params.get("name").ok_or("tools/call needs the tool's name as a string")?;
    let arguments = params.raw("arguments").filter(|&json| json != "null").unwrap_or("{}");
    let by_name = Object::parse(arguments).map_err(|_| "the arguments must be an object")?;
    unambiguous(&by_name, &[])?;
    Ok(Kind::Call { tool, arguments: arguments.into() })
}

fn parse_resource_read(params: &Object) -> Result<Kind, String> {
    unambiguous(params, &["uri"])?;
    let uri = params.get("uri").ok_or("resources/read needs `uri` as a string")?;
    Ok(Kind::ReadResource { uri })
}

fn unambiguous(object: &Object, known: &[&str]) -> Result<(), String> {
    match object.ambiguous_key(known) {
        Some(key) => {
            Err(format!("the key {key:?} is repeated, or differs from another only in case"))
        }
        None => Ok(()),
    }
}
