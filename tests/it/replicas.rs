//! Several control planes on one PostgreSQL database.

use reqwest::Method;
use serde_json::json;
use sidegate::proto::Verdict;
use tonic::Code;
use url::Url;

use crate::{
    harness::{Control, Relay, eventually},
    rest::only,
    rest_subscriber::{Subscriber, hello, names},
    rest_wait::{listed, unconfirmed},
    store_postgres::fresh_database,
};

/// They start together, so they also race to make the tables.
async fn pair() -> (Control, Control) {
    let database = fresh_database().await;
    let args = ["--database", &database];
    tokio::join!(Control::start(&args), Control::start(&args))
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_write_to_one_replica_is_read_and_enforced_at_another_when_it_returns() {
    let (one, other) = pair().await;
    let sidecar = other.sidecar(&["a"], &[]).await;
    for n in 0..20 {
        let tool = format!("tool-{n}");
        let answer = one.admin.put("/v1/agents/a/permissions?wait=60s", only(&tool)).await;
        assert_eq!(answer["enforcement"]["confirmed"], 1);
        assert_eq!(sidecar.verdict("a", &tool).await, Verdict::Allow);
        one.allow("b", &[&tool]).await;
        assert_eq!(other.admin.get("/v1/agents/b/permissions").await, only(&tool));
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_token_works_and_is_revoked_on_every_replica_at_once() {
    let (one, other) = pair().await;
    let (id, token) = one.token("admin", &[]).await;
    let mut stream = Subscriber::greet(&other, &token, hello("s", &[])).await.unwrap();
    one.admin.delete(&format!("/v1/tokens/{id}")).await;
    assert_eq!(other.admin.with_token(&token).send(Method::GET, "/v1/agents", None).await.0, 401);
    assert_eq!(stream.end().await.code(), Code::Unauthenticated);
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn the_sidecar_of_a_killed_replica_is_waited_for_until_it_resumes_at_another() {
    let (one, mut other) = pair().await;
    one.allow("a", &["first"]).await;
    let stream = Subscriber::start(&other, "s", &["a"]).await;
    assert_eq!(listed(&one, "s").await["state"], "connected");
    other.process.kill();
    assert_eq!(unconfirmed(&one, "second", "50ms").await, ["s"]);
    eventually("the loss", async || listed(&one, "s").await["state"] == "disconnected").await;

    let resume = async {
        let hello = stream.resuming(hello("s", &["a"]));
        let mut resumed = Subscriber::greet(&one, Control::ADMIN_TOKEN, hello).await.unwrap();
        (resumed.enforce().await, resumed)
    };
    let (waited, (update, _resumed)) = tokio::join!(unconfirmed(&one, "second", "60s"), resume);
    assert!(waited.is_empty() && !update.whole && names(&update) == ["a"]);
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_replica_with_a_dead_stream_does_not_overwrite_the_live_one() {
    let (one, other) = pair().await;
    let mut old = Subscriber::start(&one, "s", &["a"]).await;
    let mut new = Subscriber::start(&other, "s", &["a"]).await;
    assert_eq!(old.end().await.code(), Code::Unavailable);
    let (waited, _) = tokio::join!(unconfirmed(&one, "x", "60s"), new.enforce());
    assert!(waited.is_empty());
    for replica in [&one, &other] {
        assert_eq!(listed(replica, "s").await["state"], "connected");
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_replica_whose_database_goes_silent_closes_its_streams_and_recovers() {
    let mut database = Url::parse(&fresh_database().await).unwrap();
    let healthy = Control::start(&["--database", database.as_str()]).await;
    let server = format!("{}:{}", database.host_str().unwrap(), database.port().unwrap());
    let relay = Relay::to(&server).await;
    database.set_port(Url::parse(&relay.url).unwrap().port()).unwrap();
    let cut_off = Control::start(&["--database", database.as_str()]).await;
    let (_, token) = healthy.token("sidecar", &[]).await;
    let mut stream = Subscriber::start(&cut_off, "s", &["a"]).await;

    relay.go_silent();
    let write = cut_off.admin.send(Method::PUT, "/v1/agents/b/permissions", Some(only("x")));
    let (ended, (status, problem)) = tokio::join!(stream.end(), write);
    assert_eq!(
        (ended.code(), status, &problem["code"]),
        (Code::Unavailable, 503, &json!("unavailable"))
    );
    assert!(!cut_off.admin.is_ready().await);
    let refused = Subscriber::greet(&cut_off, &token, hello("s", &["a"])).await.err().unwrap();
    assert_eq!(refused.code(), Code::Unavailable, "an outage must not pass for a revoked token");
    assert_eq!(unconfirmed(&healthy, "x", "50ms").await, ["s"]);

    relay.lead_to(&server);
    eventually("its recovery", async || cut_off.admin.is_ready().await).await;
    let _stream = Subscriber::start(&cut_off, "s", &["a"]).await;
    assert!(unconfirmed(&healthy, "x", "60s").await.is_empty());
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_move_from_sqlite_keeps_tokens_and_sidecars_carry_on() {
    let mut control = Control::start(&[]).await;
    control.allow("a", &["before"]).await;
    let sidecar = control.sidecar(&["a"], &[]).await;
    control.process.terminate().await;
    let database = fresh_database().await;
    assert_eq!(control.run(&["control", "dump", "store.jsonl", "--data", "data"]).code, 0);
    assert_eq!(
        control.run(&["control", "restore", "store.jsonl", "--database", &database]).code,
        0
    );
    control.process.set("--database", &database);
    control.process.set("--data", "empty");
    control.restart().await;
    assert!(unconfirmed(&control, "after", "60s").await.is_empty());
    assert_eq!(sidecar.verdict("a", "after").await, Verdict::Allow);
    assert_eq!(control.admin.metric("sidegate_control_divergences_total").await, 0.0);
}
