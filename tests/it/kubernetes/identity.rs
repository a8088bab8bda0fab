//! Sidecars that sign in with real service-account tokens.

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use futures::future::join_all;
use reqwest::Method;
use serde_json::{Value, json};
use sidegate::proto::Verdict;
use tonic::Code;

use super::cluster::Cluster;
use crate::{
    harness::{Control, Sidecar, eventually},
    rest_subscriber::{Subscriber, hello},
};

const OURS: &str = "--audience sidegate";
const REVIEWS: &str = "sidegate_control_token_reviews_total";

/// A control plane with the chart's own account and rights.
async fn control_of(cluster: &Cluster, review_interval: &str) -> Control {
    cluster.home.write("own/token", cluster.token("sidegate", "sidegate", ""));
    cluster.home.write("own/ca.crt", cluster.authority());
    let api = format!("--kubernetes-api=https://127.0.0.1:{}", cluster.port);
    let own = format!("--kubernetes-credentials={}/own", cluster.home.path().display());
    let interval = format!("--kubernetes-review-interval={review_interval}");
    Control::start(&["--kubernetes-audience=sidegate", &api, &own, &interval]).await
}

async fn list(control: &Control, agent: &str, accounts: &[&str]) {
    let settings = json!({ "service_accounts": accounts });
    control.admin.put(&format!("/v1/agents/{agent}/settings"), settings).await;
}

/// The agents that a token is welcomed with.
async fn sign_in(control: &Control, token: &str, agents: &[&str]) -> Result<Value, Code> {
    let hello = hello(&uuid::Uuid::new_v4().to_string(), agents);
    let greeted = Subscriber::greet(control, token.trim(), hello).await;
    greeted.map(|stream| json!(stream.served)).map_err(|status| status.code())
}

fn with_claims(token: &str, claims: &str) -> String {
    token.replace(token.split('.').nth(1).unwrap(), &BASE64_URL_SAFE_NO_PAD.encode(claims))
}

#[tokio::test]
async fn a_control_plane_that_takes_no_such_tokens_names_the_flag() {
    let control = Control::start(&[]).await;
    let token = with_claims("header.claims.signature", "{}");
    let (status, problem) =
        control.admin.with_token(&token).send(Method::GET, "/v1/agents", None).await;
    assert!(status == 401 && problem.to_string().contains("--kubernetes-audience"), "{problem}");
}

#[tokio::test]
#[ignore = "needs Kubernetes' programs"]
async fn an_account_serves_only_the_agents_that_list_it_and_only_while_they_do() {
    let cluster = Cluster::start().await;
    cluster.install(json!({}));
    for (namespace, account) in
        [("agents", "billing"), ("agents", "other"), ("sidegate", "billing")]
    {
        cluster.run(&format!("kubectl -n {namespace} create serviceaccount {account}"));
    }
    let control = control_of(&cluster, "1h").await;
    list(&control, "bot", &["agents:billing"]).await;
    list(&control, "coder-*", &["agents:billing"]).await;
    let token = cluster.token("agents", "billing", OURS);

    for served in join_all((0..50).map(|_| sign_in(&control, &token, &[]))).await {
        assert_eq!(served, Ok(json!(["bot", "coder-*"])));
    }
    assert_eq!(control.admin.metric(REVIEWS).await, 1.0);
    assert_eq!(sign_in(&control, &token, &["coder-7"]).await, Ok(json!(["coder-7"])));
    assert_eq!(sign_in(&control, &token, &["payroll"]).await, Err(Code::PermissionDenied));
    let rest = control.admin.with_token(token.trim());
    assert_eq!(rest.send(Method::GET, "/v1/agents", None).await.0, 403);

    let other = cluster.token("agents", "other", OURS);
    let claims = BASE64_URL_SAFE_NO_PAD.decode(token.split('.').nth(1).unwrap()).unwrap();
    for (token, code) in [
        (cluster.token("agents", "billing", ""), Code::Unauthenticated),
        (cluster.token("agents", "billing", "--audience vault"), Code::Unauthenticated),
        (with_claims(&other, str::from_utf8(&claims).unwrap()), Code::Unauthenticated),
        (cluster.token("sidegate", "billing", OURS), Code::PermissionDenied),
        (with_claims(&token, r#"{"exp": 1}"#), Code::Unavailable),
        (other, Code::PermissionDenied),
    ] {
        assert_eq!(sign_in(&control, &token, &["bot"]).await, Err(code), "{token}");
    }

    let url = &control.admin.url;
    let single = Sidecar::following(url, &token, &["--agent", "bot"]).await.ready().await;
    let gateway = Sidecar::following(url, &token, &[]).await.ready().await;
    list(&control, "new", &["agents:billing"]).await;
    gateway.comes_to(Verdict::Allow, "new", "tool").await;
    list(&control, "bot", &[]).await;
    single.comes_to(Verdict::Deny, "bot", "tool").await;
    eventually("a narrower gateway", async || {
        assert_eq!(gateway.verdict("new", "tool").await, Verdict::Allow);
        gateway.try_decide(crate::harness::call("bot", "tool")).await.is_err()
    })
    .await;
    list(&control, "new", &[]).await;
    list(&control, "coder-*", &["agents:other"]).await;
    gateway.comes_to(Verdict::Deny, "new", "tool").await;
    list(&control, "bot", &["agents:billing"]).await;
    single.comes_to(Verdict::Allow, "bot", "tool").await;
}

#[tokio::test]
#[ignore = "needs Kubernetes' programs"]
async fn a_sidecar_outlives_its_token_and_the_api_server_but_not_its_account() {
    let mut cluster = Cluster::start().await;
    cluster.install(json!({}));
    cluster.run("kubectl -n agents create serviceaccount billing");
    let mut control = control_of(&cluster, "1s").await;
    list(&control, "bot", &["agents:billing"]).await;
    // Tokens last ten minutes at least. One that is bound to a Secret lapses with it.
    cluster.run("kubectl -n agents create secret generic lease");
    let bound = format!("{OURS} --bound-object-kind Secret --bound-object-name lease");
    let [first, second, unseen] =
        [&bound, OURS, OURS].map(|it| cluster.token("agents", "billing", it));
    let sidecar =
        Sidecar::following(&control.admin.url, &first, &["--agent", "bot"]).await.ready().await;
    let exceeds = async |control: &Control, series: &str, count: f64| {
        eventually(series, async || {
            assert_eq!(sidecar.verdict("bot", "tool").await, Verdict::Allow);
            control.admin.metric(series).await > count
        })
        .await;
    };
    let follows = async |control: &Control, tool: &str| {
        control.allow("bot", &["tool", tool]).await;
        sidecar.comes_to(Verdict::Allow, "bot", tool).await;
        assert_eq!(sidecar.verdict("bot", "unlisted").await, Verdict::Deny);
    };
    follows(&control, "first").await;

    sidecar.process.home.write("token", &second);
    cluster.run("kubectl -n agents delete secret lease");
    exceeds(&control, "sidegate_control_subscriptions_total", 1.0).await;
    follows(&control, "rotated").await;

    cluster.kill_api_server();
    let failures = "sidegate_control_token_review_failures_total";
    exceeds(&control, failures, 1.0).await;
    follows(&control, "during-the-outage").await;
    assert_eq!(control.admin.metric("sidegate_control_subscriptions_total").await, 2.0);
    assert!(sign_in(&control, &second, &[]).await.is_ok());
    assert_eq!(sign_in(&control, &unseen, &[]).await, Err(Code::Unavailable));

    // It now remembers no review.
    control.restart().await;
    exceeds(&control, failures, 1.0).await;
    cluster.start_api_server().await;
    follows(&control, "after-the-outage").await;

    // A control plane that has lost its own rights must not take that out on its sidecars.
    cluster.run("kubectl delete clusterrolebinding sidegate:sidegate:review-tokens");
    exceeds(&control, failures, control.admin.metric(failures).await + 1.0).await;
    cluster.install(json!({}));

    cluster.run("kubectl -n agents delete serviceaccount billing");
    let denial = sidecar.comes_to(Verdict::Deny, "bot", "tool").await;
    assert!(denial.reason.contains("Kubernetes refuses the token"), "{denial:?}");
}
