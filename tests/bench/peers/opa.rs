//! OPA: the lists as data, sorted into the shapes that Rego looks up fastest.

use std::{fs, path::Path};

use bytes::Bytes;
use serde_json::{Map, Value, json};

use crate::{
    fleet::{Call, Entry, Fleet, Lists},
    server::{Server, folder},
};

/// The route that takes the input bare, and answers with the bare result.
pub const PATH: &str = "/v0/data/lists/allow";

const POLICY: &str = r#"package lists

default allow := false

allow if {
    agent := data.agents[input.agent]
    covers(agent.allow)
    not covers(agent.deny)
}

covers(list) if hit(list[""])
covers(list) if hit(list[input.server])

hit(group) if group.exact[input.tool]
hit(group) if strings.any_prefix_match(input.tool, group.prefixes)
hit(group) if strings.any_suffix_match(input.tool, group.suffixes)
hit(group) if strings.any_suffix_match(input.tool, group.between[split(input.tool, ".")[0]])
"#;

pub fn start(program: &Path, fleet: &Fleet) -> Server {
    let folder = folder();
    let agents: Map<_, _> =
        fleet.agents.iter().map(|(name, lists)| (name.clone(), data(lists))).collect();
    fs::write(folder.path().join("data.json"), json!({ "agents": agents }).to_string()).unwrap();
    fs::write(folder.path().join("lists.rego"), POLICY).unwrap();
    let args = "run --server --addr 127.0.0.1:PORT --skip-version-check --log-level error --optimize-store-for-read-speed lists.rego data.json";
    Server::start(program, args, folder)
}

pub fn data(lists: &Lists) -> Value {
    json!({"allow": by_server(&lists.allow), "deny": by_server(&lists.deny)})
}

fn by_server(list: &[Entry]) -> Value {
    let push = |list: &mut Value, text: &str| match list.as_array_mut() {
        Some(texts) => texts.push(text.into()),
        None => *list = json!([text]),
    };
    let mut groups = json!({});
    for Entry { tool, server } in list {
        let group = &mut groups[server.as_deref().unwrap_or_default()];
        match tool.split_once('*') {
            None => group["exact"][tool] = true.into(),
            Some((head, "")) => push(&mut group["prefixes"], head),
            Some(("", tail)) => push(&mut group["suffixes"], tail),
            Some((head, tail)) => push(&mut group["between"][head.trim_end_matches('.')], tail),
        }
    }
    groups
}

pub fn request(call: &Call) -> Bytes {
    let mut input = json!({"agent": call.agent, "tool": call.tool});
    if !call.server.is_empty() {
        input["server"] = call.server.clone().into();
    }
    input.to_string().into()
}

pub fn allows(body: &[u8]) -> Option<bool> {
    serde_json::from_slice(body).ok()
}
