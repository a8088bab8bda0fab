//! What writes send down the policy stream.

use std::collections::BTreeMap;

use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use reqwest::Method;
use serde_json::{Value, json};
use sidegate::{
    pattern::star,
    policy::{Change, Item, Quarantine},
    proto::{self, Hello, Kind, subscribe_request::Message as Said},
};
use tonic::Code;

use crate::{
    harness::Control,
    rest::{each, only},
    rest_subscriber::{Subscriber, hello, names},
};

const ADMIN: &str = Control::ADMIN_TOKEN;

fn quarantine(id: &str, agent: &str) -> proto::Change {
    let at = jiff::Timestamp::UNIX_EPOCH;
    let held = Quarantine { agent: agent.into(), reason: "tripwire".into(), by: "rule".into(), at };
    (&Change::Set(id.into(), Item::Quarantine(held))).try_into().unwrap()
}

#[tokio::test]
async fn a_sidecar_gets_only_what_its_agents_need_and_only_when_that_changes() {
    let control = Control::start(&[]).await;
    let policies = ["company", "for-user", "for-pattern", "own", "later", "theirs"];
    let file = json!({
        "use": "company",
        "users": {"intern": {"use": "for-user"}},
        "policies": policies.map(|name| json!({"name": name, "default": "allow"})),
        "agents": {"a-1": {"use": "own"}, "a-*": {"use": "for-pattern"}, "b-1": {"use": "theirs"}, "b-*": {}},
    });
    control.admin.put("/v1/files/f", file).await;
    let mut sidecar = Subscriber::greet(&control, ADMIN, hello("s", &["a-1"])).await.unwrap();
    let first = sidecar.enforce().await;
    assert!(first.whole && !first.diverged);
    assert_eq!(names(&first), ["", "a-*", "a-1", "company", "for-pattern", "for-user", "own"]);

    control.allow("b-1", &["x"]).await;
    control.admin.put("/v1/policies/theirs", json!({"default": "deny"})).await;
    control.admin.post("/v1/agents/b-1/quarantine", json!({})).await;
    control.allow("a-1", &["x"]).await;
    assert_eq!(names(&sidecar.enforce().await), ["a-1"]);
    control.admin.put("/v1/agents/a-1/settings", json!({"use": ["own", "later"]})).await;
    assert_eq!(names(&sidecar.enforce().await), ["a-1", "later"]);
    control.admin.put("/v1/policies/later", json!({"default": "ask"})).await;
    assert_eq!(names(&sidecar.enforce().await), ["later"]);
    control.admin.delete("/v1/agents/a-*").await;
    assert_eq!(names(&sidecar.enforce().await), ["-a-*"]);

    let elsewhere = control.allow("b-1", &["y"]).await;
    while sidecar.position.as_ref().unwrap().revision != elsewhere["revision"] {
        assert_eq!(sidecar.hear().await.unwrap(), None, "a heartbeat tells of the new revision");
    }
}

/// What a sidecar for `agents` needs of an exported file, worked out the plain way.
fn needed(file: &Value, agents: &[&str]) -> BTreeMap<(Kind, String), Value> {
    let own = file["agents"].as_object().unwrap().iter();
    let own: Vec<_> =
        own.filter(|(name, _)| agents.iter().any(|it| star::overlap(it, name))).collect();
    let uses: Vec<_> = own.iter().map(|(_, agent)| &agent["use"]).chain([&file["use"]]).collect();
    let is_used =
        |name| uses.iter().any(|uses| uses.as_array().is_some_and(|uses| uses.contains(name)));
    let policies =
        file["policies"].as_array().unwrap().iter().filter(|policy| is_used(&policy["name"]));
    let policies =
        policies.map(|it| ((Kind::Policy, it["name"].as_str().unwrap().into()), it.clone()));
    policies
        .chain(own.iter().map(|&(name, agent)| ((Kind::Agent, name.clone()), agent.clone())))
        .collect()
}

#[tokio::test]
async fn changes_and_resumptions_add_up_to_the_whole_slice() {
    let control = Control::start(&[]).await;
    let mut rng = StdRng::seed_from_u64(7);
    let mut readers = Vec::new();
    for (id, agents) in [("one", &["a-1"][..]), ("two", &["a-2", "b-1"]), ("wide", &["a-*"])] {
        let subscriber = Subscriber::greet(&control, ADMIN, hello(id, agents)).await.unwrap();
        readers.push((id, agents, subscriber, BTreeMap::new()));
    }
    for round in 0..60 {
        for _ in 0..rng.random_range(1..5) {
            let policy = ["p", "q", "r"].choose(&mut rng).unwrap();
            let agent = ["a-1", "a-2", "b-1", "a-*", "*-1"].choose(&mut rng).unwrap();
            let uses = json!({"use": if rng.random_bool(0.5) { vec![policy] } else { vec![] }});
            let (method, path, body) = match rng.random_range(0..8) {
                0 | 1 => (
                    Method::PUT,
                    format!("policies/{policy}"),
                    json!({"default": "ask", "description": round.to_string()}),
                ),
                2 => (Method::DELETE, format!("policies/{policy}"), json!({})),
                3 => (Method::DELETE, format!("agents/{agent}"), json!({})),
                4 => (Method::PUT, "settings".into(), uses),
                _ => (Method::PUT, format!("agents/{agent}/settings"), uses),
            };
            control.admin.send(method, &format!("/v1/{path}"), Some(body)).await;
        }
        // This is in every slice, so each reader knows when it has everything.
        let mark =
            control.admin.put("/v1/agents/*/settings", json!({"home": format!("/{round}")})).await;
        let file = control.admin.get("/v1/export").await;
        for (id, agents, subscriber, held) in &mut readers {
            if round > 0 && rng.random_bool(0.3) {
                continue;
            } else if round > 0 && rng.random_bool(0.4) {
                *subscriber =
                    Subscriber::greet(&control, ADMIN, subscriber.resuming(hello(id, agents)))
                        .await
                        .unwrap();
            }
            while subscriber.position.as_ref().is_none_or(|at| at.revision != mark["revision"]) {
                let update = subscriber.enforce().await;
                assert!(round == 0 || !update.whole);
                for change in update.changes {
                    let key = (change.kind(), change.name);
                    match serde_json::from_slice::<Value>(&change.json) {
                        Ok(item) => held.insert(key, item),
                        Err(_) => held.remove(&key),
                    };
                }
            }
            let needed = needed(&file, agents);
            let mut relevant = held.clone();
            relevant.retain(|key, _| key.0 == Kind::Agent || needed.contains_key(key));
            assert_eq!(relevant, needed, "{id} in round {round}");
        }
    }
}

#[tokio::test]
async fn a_large_slice_comes_in_chunks_and_a_subscriber_that_stops_reading_holds_up_nobody() {
    let control = Control::start(&[]).await;
    let _stuck = Subscriber::start(&control, "stuck", &[]).await;
    let lists = json!({"allow": vec![json!({"tool": "t".repeat(4000)}); 25], "deny": []});
    let agents: serde_json::Map<_, _> = (0..60).map(|n| (format!("a{n}"), lists.clone())).collect();
    control.admin.put("/v1/permissions", json!({"agents": agents})).await;

    let mut gateway = Subscriber::greet(&control, ADMIN, hello("gateway", &[])).await.unwrap();
    let mut chunks = vec![gateway.chunk().await];
    while chunks.last().unwrap().more {
        chunks.push(gateway.chunk().await);
    }
    assert_eq!((chunks.len(), chunks.iter().map(|chunk| chunk.changes.len()).sum()), (6, 60));
    control.allow("a0", &["x"]).await;
    assert_eq!(names(&gateway.enforce().await), ["a0"]);
}

#[tokio::test]
async fn a_position_that_the_store_does_not_have_gets_a_whole_slice() {
    let mut control = Control::start(&[]).await;
    control.allow("a", &["x"]).await;
    assert_eq!(control.run(&["control", "dump", "backup", "--data", "data"]).code, 0);
    control.allow("a", &["lost"]).await;
    let before = Subscriber::start(&control, "s", &["a"]).await;
    let resumed = before.resuming(hello("s", &["a"]));
    let first = async |control: &Control, hello| {
        let update = Subscriber::greet(control, ADMIN, hello).await.unwrap().enforce().await;
        (update.whole, update.diverged, update.changes.len())
    };
    assert_eq!(first(&control, resumed.clone()).await, (false, false, 0));
    assert_eq!(first(&control, before.resuming(hello("s", &["a", "b"]))).await, (true, false, 1));
    let mut foreign = resumed.clone();
    foreign.position.as_mut().unwrap().store_id = "another".into();
    assert_eq!(first(&control, foreign).await, (true, false, 1));

    control.process.kill();
    assert_eq!(
        control.run(&["control", "restore", "backup", "--data", "data", "--replace"]).code,
        0
    );
    control.restart().await;
    for tool in ["the-same-revision", "a-later-one"] {
        control.allow("a", &[tool]).await;
        assert_eq!(first(&control, resumed.clone()).await, (true, true, 1));
    }
    assert_eq!(control.admin.get("/v1/sidecars").await["sidecars"][0]["diverged"], true);
    assert_eq!(control.admin.metric("sidegate_control_divergences_total").await, 2.0);
    control.process.logs("that this store has lost").await;
}

#[tokio::test]
async fn a_stream_is_bound_to_its_token() {
    let control = Control::start(&[]).await;
    let (id, token) = control.token("sidecar", &["a-*", "b"]).await;
    let (_, viewer) = control.token("viewer", &[]).await;
    for (token, agents, code) in [
        ("unknown", &[][..], Code::Unauthenticated),
        (&viewer, &[], Code::PermissionDenied),
        (&token, &["b", "c"], Code::PermissionDenied),
        (&token, &["*"], Code::PermissionDenied),
    ] {
        let refusal = Subscriber::greet(&control, token, hello("s", agents)).await.err().unwrap();
        assert_eq!(refusal.code(), code, "{agents:?}");
    }
    let mut sidecar = Subscriber::greet(&control, &token, hello("s", &[])).await.unwrap();
    assert_eq!(sidecar.served, ["a-*", "b"]);
    control.admin.delete(&format!("/v1/tokens/{id}")).await;
    assert_eq!(sidecar.end().await.code(), Code::Unauthenticated);
}

#[tokio::test]
async fn a_silent_stream_and_a_displaced_one_are_closed_and_so_are_all_on_shutdown() {
    let mut control = Control::start(&[]).await;
    let mut silent = Subscriber::start(&control, "silent", &["a"]).await;
    silent.heartbeats.abort();
    let mut displaced = Subscriber::start(&control, "twice", &["a"]).await;
    let mut latest = Subscriber::start(&control, "twice", &["a"]).await;
    assert!(displaced.end().await.message().contains("a newer stream"));
    assert!(silent.end().await.message().contains("no heartbeat"));
    let sidecars = control.admin.get("/v1/sidecars").await;
    assert_eq!(each(&sidecars["sidecars"], "state"), ["disconnected", "connected"]);

    let (status, exit) = tokio::join!(latest.end(), control.process.terminate());
    assert!(status.code() == Code::Unavailable && exit.success());
}

#[tokio::test]
async fn a_sidecar_reports_quarantines_for_its_own_agents_and_hears_of_their_release() {
    let control = Control::start(&[]).await;
    control.admin.put("/v1/agents/a/permissions", only("x")).await;
    let mut other_pod = Subscriber::start(&control, "other", &["a"]).await;
    let quarantines = vec![quarantine("in-an-outage", "a"), quarantine("not-served", "b")];
    let holding = Hello { quarantines, ..hello("s", &["a"]) };
    let mut sidecar = Subscriber::greet(&control, ADMIN, holding.clone()).await.unwrap();
    assert_eq!(names(&sidecar.enforce().await), ["a", "in-an-outage"]);
    assert_eq!(names(&other_pod.enforce().await), ["in-an-outage"]);
    sidecar.say(Said::Quarantine(quarantine("not-served-either", "b")));
    sidecar.say(Said::Quarantine(quarantine("live", "a")));
    assert_eq!(names(&other_pod.enforce().await), ["live"]);

    drop(sidecar);
    control.admin.post("/v1/agents/a/release", json!({})).await;
    assert_eq!(names(&other_pod.enforce().await), ["-in-an-outage", "-live"]);
    let mut sidecar = Subscriber::greet(&control, ADMIN, holding).await.unwrap();
    assert_eq!(names(&sidecar.enforce().await), ["-in-an-outage", "a"]);
    assert_eq!(control.admin.get("/v1/quarantines").await["quarantines"], json!([]));
}
