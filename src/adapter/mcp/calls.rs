//! What the sidecar is told about each `tools/call` and `resources/read` of one client.

use std::{
    collections::{BTreeSet, HashMap},
    hash::{DefaultHasher, Hash, Hasher},
    path::PathBuf,
};

use serde_json::json;

use super::json::Object;
use crate::{
    adapter::{Enforcer, links},
    limits,
    pattern::ANY_SERVER,
    policy::Call,
    proto::DecideRequest,
    target,
};

/// The tool that a `resources/read` is evaluated as. Codex has a built-in tool of this name.
const READ_RESOURCE_TOOL: &str = "read_mcp_resource";

/// What is known about the server, from our flags alone.
pub struct Scope {
    pub server: String,
    pub session: String,
    /// Where the server may start a relative path. The first is sent as `cwd`.
    pub folders: Vec<PathBuf>,
    /// What `./` in a pattern stands for.
    pub project_root: PathBuf,
}

impl Scope {
    /// An unnamed server may be any server, so deny and ask patterns on every server apply to it.
    pub(super) fn build_tool_alias(&self, tool: &str) -> String {
        if self.server.is_empty() { format!("mcp__{ANY_SERVER}__{tool}") } else { String::new() }
    }
}

pub struct Calls<'a> {
    enforcer: &'a Enforcer,
    scope: &'a Scope,
    last_result_digest: String,
    /// Calls that the server paused for the client's input. The client sends each again, and under
    /// its first id that is a retry, which needs no second approval.
    paused: HashMap<u64, String>,
}

/// Stands for a call while the server runs it.
pub struct Receipt {
    digest: u64,
    call_id: String,
}

impl<'a> Calls<'a> {
    pub fn new(enforcer: &'a Enforcer, scope: &'a Scope) -> Self {
        Self { enforcer, scope, last_result_digest: String::new(), paused: HashMap::new() }
    }

    /// The id is ours, never the client's, or a reused one would stretch an approval over many calls.
    pub fn request(&mut self, tool: &str, json: &str) -> anyhow::Result<(DecideRequest, Receipt)> {
        let Scope { server, session, folders, project_root } = self.scope;
        let (blank, digest) = (self.enforcer.new_call(), digest((tool, json)));
        let mut call = Call {
            tool: tool.into(),
            tool_alias: self.scope.build_tool_alias(tool),
            server: server.clone(),
            project_root: project_root.to_string_lossy().into(),
            arguments_json: json.into(),
            call_id: self.paused.remove(&digest).unwrap_or(blank.call_id),
            session: session.clone(),
            last_result_digest: self.last_result_digest.clone(),
            ..blank
        };
        // The enforcer refuses a larger call, so it is not worth reading.
        if json.len() <= limits::REQUEST_BYTES {
            locate(&mut call, folders)?;
        }
        let receipt = Receipt { digest, call_id: call.call_id.clone() };
        Ok((call.into(), receipt))
    }

    pub fn build_resource_request(
        &mut self,
        uri: &str,
    ) -> anyhow::Result<(DecideRequest, Receipt)> {
        let arguments = json!({"server": self.scope.server, "uri": uri});
        self.request(READ_RESOURCE_TOOL, &arguments.to_string())
    }

    pub fn finish(&mut self, receipt: Receipt, response: &Object) {
        let outcome = response.raw("result").or(response.raw("error"));
        self.last_result_digest = format!("{:x}", digest(outcome));
        let kind = response.object("result").get::<String>("resultType");
        if kind.as_deref() == Some("input_required") {
            self.paused.insert(receipt.digest, receipt.call_id);
        }
    }
}

/// We cannot tell which folder a relative path starts from, so every reading of it is judged.
fn locate(call: &mut Call, folders: &[PathBuf]) -> anyhow::Result<()> {
    let Some(project) = folders.last() else { return Ok(()) };
    let (mut readings, mut from_cwd) = (BTreeSet::new(), BTreeSet::new());
    for folder in folders.iter().rev() {
        call.cwd = folder.to_string_lossy().into();
        from_cwd = target::named_paths(call).into_iter().collect();
        readings.extend(from_cwd.iter().cloned());
    }
    call.resolved_paths = readings.difference(&from_cwd).cloned().collect();
    call.resolved_paths.extend(links::resolve(readings.into_iter().collect(), project)?);
    Ok(())
}

fn digest(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
