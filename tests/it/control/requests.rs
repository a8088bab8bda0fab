//! Requests with a mistake in them do not succeed silently.

use reqwest::Method;
use serde_json::json;
use sidegate::proto::Verdict;

use crate::{harness::Control, rest::only};

on_both_databases! {
    quarantine_of_a_misspelt_agent_is_not_confirmed,
    writing_back_an_unknown_agent_does_not_open_it,
}

async fn quarantine_of_a_misspelt_agent_is_not_confirmed(store_args: &[&str]) {
    let control = Control::start(store_args).await;
    control.allow("billing-bot", &["x"]).await;
    let gateway = control.sidecar(&[], &[]).await;
    gateway.decide("only-in-journal", "x").await;
    crate::harness::eventually("a journal entry", async || {
        control.admin.get("/v1/journal").await["entries"] != json!([])
    })
    .await;
    let quarantine = |agent| control.run(&["agents", "quarantine", agent, "--wait", "30s"]);

    for (typed, intended) in [("Billing-bot", "billing-bot"), ("only-in-jornal", "only-in-journal")]
    {
        let output = quarantine(typed);
        assert!(output.code == 1 && !output.stdout.contains("Enforced"), "{output:?}");
        let expected = format!("is known or has been seen; did you mean `{intended}`?");
        assert!(output.stderr.contains(&expected), "{output:?}");
        let output = quarantine(intended);
        assert_eq!((output.code, &*output.stderr), (0, ""));
    }
    let output = quarantine("future-agent");
    assert!(output.code == 0 && output.stderr.contains("warning: no agent named"), "{output:?}");
    assert_eq!(gateway.verdict("future-agent", "x").await, Verdict::Quarantine);
}

async fn writing_back_an_unknown_agent_does_not_open_it(store_args: &[&str]) {
    let control = Control::start(&[store_args, &["--unknown-agents", "deny"]].concat()).await;
    let (admin, sidecar) = (&control.admin, control.sidecar(&[], &[]).await);
    let lists = admin.get("/v1/agents/new/permissions").await;
    let account = json!({"service_accounts": ["agents:new"]});
    for (path, body) in [
        ("/v1/agents/new/permissions", lists.clone()),
        ("/v1/permissions", json!({"agents": {"other": only("x"), "new": lists}})),
        ("/v1/agents/new/settings", admin.get("/v1/agents/new/settings").await),
        ("/v1/agents/n*/settings", json!({})),
        ("/v1/agents/new/settings", account.clone()),
        ("/v1/files/f", json!({"agents": {"new": account}})),
    ] {
        let (status, problem) = admin.send(Method::PUT, path, Some(body)).await;
        assert_eq!((status, &problem["code"]), (409, &json!("would_open_agent")), "{path}");
    }
    assert_eq!(admin.get("/v1/status").await["agents"], 0);

    admin.put("/v1/agents/closed/permissions", only("x")).await;
    admin.put("/v1/agents/closed/settings", json!({"mode": "plan"})).await;
    admin.put("/v1/agents/new/permissions?force=true&wait=30s", lists).await;
    assert_eq!(sidecar.verdict("new", "x").await, Verdict::Allow);
}

#[tokio::test]
async fn every_route_rejects_an_unknown_query_key() {
    let control = Control::start(&[]).await;
    let openapi = control.admin.get("/openapi.json").await;
    for (template, operations) in openapi["paths"].as_object().unwrap() {
        let segments =
            template.split('/').map(|part| if part.starts_with('{') { "1" } else { part });
        let path = segments.collect::<Vec<_>>().join("/");
        for method in operations.as_object().unwrap().keys() {
            for query in ["revison=1", "revison=", "revison"] {
                let (method, path) = (method.to_uppercase(), format!("{path}?{query}"));
                let (status, problem) =
                    control.admin.send(method.parse().unwrap(), &path, None).await;
                let names_key = problem["detail"].as_str().is_some_and(|it| it.contains("revison"));
                assert!(status == 400 && names_key, "{method} {path}: {problem}");
            }
        }
    }
}
