//! `?wait`: which sidecars a write waits for, and what it says of them.

use reqwest::Method;
use serde_json::{Value, json};
use sidegate::proto::{Goodbye, Hello, subscribe_request::Message as Said};

use crate::{
    harness::{Control, eventually},
    rest::{each, only},
    rest_subscriber::{Subscriber, hello},
};

/// Lets `a` call one tool, and gives the ids of the sidecars that do not confirm it in time.
pub async fn unconfirmed(control: &Control, tool: &str, wait: &str) -> Vec<String> {
    let path = format!("/v1/agents/a/permissions?wait={wait}");
    let (status, answer) = control.admin.send(Method::PUT, &path, Some(only(tool))).await;
    let ids = each(&answer["enforcement"]["unconfirmed"], "id");
    assert_eq!(status, if ids.is_empty() { 200 } else { 202 });
    assert_eq!(answer["enforcement"]["enforced"], ids.is_empty());
    ids.into_iter().map(String::from).collect()
}

pub async fn listed(control: &Control, id: &str) -> Value {
    let page = control.admin.get("/v1/sidecars").await;
    page["sidecars"]
        .as_array()
        .unwrap()
        .iter()
        .find(|it| it["id"] == id)
        .cloned()
        .unwrap_or_default()
}

#[tokio::test]
async fn a_write_waits_for_the_sidecars_of_its_agents_and_no_others() {
    let control = Control::start(&[]).await;
    let mut pod = Subscriber::start(&control, "pod", &["a"]).await;
    let mut gateway = Subscriber::start(&control, "gateway", &[]).await;
    let _deaf = Subscriber::start(&control, "deaf", &["b"]).await;

    assert_eq!(unconfirmed(&control, "x", "50ms").await, ["gateway", "pod"]);
    assert_eq!(control.admin.get("/v1/agents/a/permissions").await, only("x"), "the write stands");
    assert_eq!(listed(&control, "pod").await["current"], false);
    eventually("a current bystander", async || listed(&control, "deaf").await["revision"] == 1)
        .await;
    let (again, ..) =
        tokio::join!(unconfirmed(&control, "x", "60s"), pod.enforce(), gateway.enforce());
    assert!(again.is_empty(), "a repeated write waits for the first");

    control.admin.put("/v1/policies/p?wait=60s", json!({"default": "ask"})).await;
    for (path, body) in [
        ("/v1/agents/a/settings?wait=60s", json!({"use": "p"})),
        ("/v1/policies/p?wait=60s", json!({"default": "deny"})),
        ("/v1/files/f?wait=60s", json!({"agents": {"a*": {"mode": "plan"}}})),
    ] {
        let (answer, ..) =
            tokio::join!(control.admin.put(path, body), pod.enforce(), gateway.enforce());
        assert_eq!(
            answer["enforcement"],
            json!({"enforced": true, "confirmed": 2, "unconfirmed": []})
        );
    }
    let for_all = control.admin.put("/v1/settings?wait=0s", json!({"use": "p"})).await;
    assert_eq!(each(&for_all["enforcement"]["unconfirmed"], "id"), ["deaf", "gateway", "pod"]);
}

#[tokio::test]
async fn a_disconnected_sidecar_counts_until_it_has_left_is_forgotten_or_is_stale() {
    let mut control = Control::start(&[]).await;
    let mut polite = Subscriber::start(&control, "polite", &["a"]).await;
    let brief = Hello { max_staleness_seconds: 1, ..hello("brief", &["a"]) };
    drop(Subscriber::greet(&control, Control::ADMIN_TOKEN, brief).await.unwrap());
    let _lost = Subscriber::start(&control, "lost", &["a"]).await;
    polite.say(Said::Goodbye(Goodbye {}));
    polite.end().await;
    assert_eq!(control.admin.send(Method::DELETE, "/v1/sidecars/lost", None).await.0, 409);
    eventually("a stale sidecar", async || listed(&control, "brief").await["state"] == "stale")
        .await;
    assert_eq!(unconfirmed(&control, "x", "50ms").await, ["lost"]);

    // A greeting is answered only when all before it is saved, the goodbye included.
    drop(Subscriber::start(&control, "other", &["b"]).await);
    control.restart().await;
    assert!(
        unconfirmed(&control, "y", "50ms").await.contains(&"lost".into()),
        "a crash forgets nobody"
    );
    eventually("the loss", async || listed(&control, "lost").await["state"] == "disconnected")
        .await;
    let ran = control.run(&["agents", "quarantine", "a", "--wait", "50ms"]);
    assert!(ran.code == 1 && ran.stderr.contains("pod-lost (lost): disconnected since"), "{ran:?}");
    assert!(control.run(&["status"]).stdout.contains("pod-lost"));
    assert_eq!(control.run(&["status", "forget", "lost"]).code, 0);
    assert_eq!(control.run(&["agents", "release", "a", "--wait", "60s"]).code, 0);
}

#[tokio::test]
async fn a_refusal_is_no_confirmation_and_is_shown_everywhere() {
    let control = Control::start(&[]).await;
    let mut sidecar = Subscriber::start(&control, "s", &["a"]).await;
    control.allow("a", &["x"]).await;
    sidecar.answer("too new\u{1b}[2J").await;
    eventually("the refusal", async || listed(&control, "s").await["refusal"].is_string()).await;
    let (after, _) = tokio::join!(unconfirmed(&control, "y", "500ms"), sidecar.enforce());
    assert_eq!(after, ["s"], "later changes build on the refused one");
    assert!(control.run(&["status"]).stdout.contains(r"refused: too new\u{1b}[2J"));
    assert_eq!(control.admin.metric("sidegate_control_sidecars_refusing").await, 1.0);
    assert!(
        control.process.log().contains("refused an update")
            && !control.process.log().contains('\u{1b}')
    );

    let _again = Subscriber::start(&control, "s", &["a"]).await;
    assert!(unconfirmed(&control, "y", "60s").await.is_empty());
    assert_eq!(listed(&control, "s").await["refusal"], Value::Null);
}

#[tokio::test]
async fn what_was_acknowledged_before_a_restore_confirms_no_write_after_it() {
    let control = Control::start(&[]).await;
    let mut sidecar = control.sidecar(&["a"], &[]).await;
    assert_eq!(control.run(&["control", "dump", "backup", "--data", "data"]).code, 0);
    for tool in ["x", "y", "z"] {
        assert!(unconfirmed(&control, tool, "60s").await.is_empty());
    }
    sidecar.process.kill();
    let restore = ["control", "restore", "backup", "--replace", "--data", "data"];
    assert_eq!(control.run(&restore).code, 0);
    for tool in ["p", "q", "r", "s"] {
        assert_eq!(unconfirmed(&control, tool, "10ms").await.len(), 1, "{tool}");
    }
}

#[tokio::test]
async fn a_repeated_write_waits_for_all_that_the_first_one_changed() {
    let control = Control::start(&[]).await;
    let answer = json!({"agent": "a", "call": "bash:ls", "scope": "session", "session": "s"});
    control.admin.post("/v1/remembered-approvals", answer).await;
    control
        .admin
        .put("/v1/files/f", json!({"agents": {"a": {"mode": "bypass_permissions"}}}))
        .await;
    control.admin.put("/v1/policies/p", json!({"default": "deny"})).await;
    let _deaf = Subscriber::start(&control, "deaf", &["a"]).await;
    eventually("its answer", async || listed(&control, "deaf").await["current"] == true).await;

    for (method, path, body) in [
        (Method::PUT, "files/f", json!({"agents": {"b": {}}})),
        (Method::DELETE, "agents/a/sessions/s", json!({})),
        (Method::PUT, "agents/a/settings", json!({"use": "p"})),
        (Method::PUT, "policies/p", json!({"default": "deny"})),
    ] {
        let path = format!("/v1/{path}?wait=0s");
        for attempt in ["first", "second"] {
            let (status, _) = control.admin.send(method.clone(), &path, Some(body.clone())).await;
            assert_eq!(status, 202, "the {attempt} {method} {path}");
        }
    }
}
