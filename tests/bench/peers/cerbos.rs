//! Cerbos: a principal policy for each agent, with the tool as the action and the server as the resource.

use std::{
    collections::{BTreeMap, HashMap},
    fs,
    path::Path,
};

use bytes::Bytes;
use serde_json::json;

use crate::{
    client::{framed, unframed},
    fleet::{Call, Fleet, Lists},
    server::{Server, folder},
};

pub const PATH: &str = "/cerbos.svc.v1.CerbosService/CheckResources";

pub fn start(program: &Path, fleet: &Fleet) -> Server {
    let folder = folder();
    fs::create_dir(folder.path().join("policies")).unwrap();
    fleet.agents.iter().for_each(|(agent, lists)| write(folder.path(), agent, lists));
    let args = format!(
        "server --log-level=error --set=server.grpcListenAddr=127.0.0.1:PORT --set=server.httpListenAddr=127.0.0.1:{}
         --set=server.metricsEnabled=false --set=telemetry.disabled=true --set=compile.cacheSize={}
         --set=storage.driver=disk --set=storage.disk.directory=policies --set=storage.disk.watchForChanges=true",
        crate::server::free_port(),
        fleet.agents.len().max(1024),
    );
    Server::start(program, &args, folder)
}

pub fn write(folder: &Path, agent: &str, lists: &Lists) {
    // An action may stand once for a resource, and a deny wins.
    let mut effects = BTreeMap::<_, BTreeMap<_, _>>::new();
    for (list, effect) in [(&lists.allow, "EFFECT_ALLOW"), (&lists.deny, "EFFECT_DENY")] {
        for entry in list {
            effects
                .entry(entry.server.as_deref().unwrap_or("*"))
                .or_default()
                .insert(&entry.tool, effect);
        }
    }
    let rules = effects.iter().map(|(resource, actions)| {
        let actions: Vec<_> = actions
            .iter()
            .map(|(action, effect)| json!({"action": action, "effect": effect}))
            .collect();
        json!({"resource": resource, "actions": actions})
    });
    let policy =
        json!({"principal": agent, "version": "default", "rules": rules.collect::<Vec<_>>()});
    let file = json!({"apiVersion": "api.cerbos.dev/v1", "principalPolicy": policy});
    fs::write(folder.join(format!("policies/{agent}.json")), file.to_string()).unwrap();
}

pub fn request(call: &Call) -> Bytes {
    let kind = if call.server.is_empty() { "none".into() } else { call.server.clone() };
    framed(&Request {
        principal: Some(Principal { id: call.agent.clone(), roles: vec!["agent".into()] }),
        resources: vec![Question {
            actions: vec![call.tool.clone()],
            resource: Some(Resource { kind, id: "1".into() }),
        }],
    })
}

pub fn allows(body: &[u8]) -> Option<bool> {
    const EFFECT_ALLOW: i32 = 1;
    Some(*unframed::<Response>(body)?.results.first()?.actions.values().next()? == EFFECT_ALLOW)
}

#[derive(prost::Message)]
struct Request {
    #[prost(message, tag = "3")]
    principal: Option<Principal>,
    #[prost(message, repeated, tag = "4")]
    resources: Vec<Question>,
}

#[derive(prost::Message)]
struct Principal {
    #[prost(string, tag = "1")]
    id: String,
    #[prost(string, repeated, tag = "3")]
    roles: Vec<String>,
}

#[derive(prost::Message)]
struct Question {
    #[prost(string, repeated, tag = "1")]
    actions: Vec<String>,
    #[prost(message, tag = "2")]
    resource: Option<Resource>,
}

#[derive(prost::Message)]
struct Resource {
    #[prost(string, tag = "1")]
    kind: String,
    #[prost(string, tag = "3")]
    id: String,
}

#[derive(prost::Message)]
struct Response {
    #[prost(message, repeated, tag = "2")]
    results: Vec<Outcome>,
}

#[derive(prost::Message)]
struct Outcome {
    #[prost(map = "string, int32", tag = "2")]
    actions: HashMap<String, i32>,
}
