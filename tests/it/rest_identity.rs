//! Tokens, roles and bindings, on every route.

use std::{fs, os::unix::fs::PermissionsExt};

use reqwest::Method;
use serde_json::{Value, json};

use crate::{
    harness::{Control, Home, Process, Rest, eventually},
    rest::{each, only},
    rest_subscriber::Subscriber,
};

async fn client(control: &Control, role: &str, agents: &[&str]) -> Rest {
    control.admin.with_token(&control.token(role, agents).await.1)
}

async fn status(rest: &Rest, route: &str, body: Value) -> u16 {
    let (method, path) = route.split_once(' ').unwrap();
    rest.send(method.to_uppercase().parse().unwrap(), path, Some(body)).await.0
}

#[tokio::test]
async fn every_route_wants_a_token_and_no_role_does_more_than_its_own() {
    let control = Control::start(&[]).await;
    let api = control.admin.get("/openapi.json").await;
    let nobody = Rest::new(control.admin.url.trim_start_matches("http://"));
    let stranger = nobody.with_token("not-a-token");
    let (sidecar, viewer) =
        (client(&control, "sidecar", &[]).await, client(&control, "viewer", &[]).await);
    let approver = client(&control, "approver", &[]).await;
    for (template, methods) in api["paths"].as_object().unwrap() {
        let path: Vec<_> = template
            .split('/')
            .map(|part| if part.starts_with('{') { "1" } else { part })
            .collect();
        for method in methods.as_object().unwrap().keys() {
            let route = format!("{method} {}", path.join("/"));
            let body = match route.as_str() {
                "post /v1/remembered-approvals" => json!({"agent": "1", "call": "bash:ls"}),
                _ => json!({}),
            };
            let refused = async |rest| status(rest, &route, body.clone()).await;
            assert_eq!([refused(&nobody).await, refused(&stranger).await], [401, 401], "{route}");
            assert_eq!(refused(&sidecar).await, 403, "{route}");
            if template.ends_with("/follow") {
                // Once let in, a caller would wait for the next decision.
                continue;
            }
            let reads = (method == "get" && !template.contains("tokens"))
                || ["/v1/explain", "/v1/sign-in-codes"].contains(&template.as_str());
            assert_eq!(refused(&viewer).await != 403, reads, "{route}");
            if !template.contains("approvals") && !template.contains("sessions") {
                assert_eq!(
                    refused(&approver).await != 403,
                    reads || route.ends_with("/quarantine"),
                    "{route}"
                );
            }
        }
    }
    assert_eq!(
        each(&control.admin.get("/v1/history").await["commits"], "summary"),
        ["quarantine 1"]
    );
}

#[tokio::test]
async fn a_bound_admin_changes_only_its_own_agents() {
    let control = Control::start(&[]).await;
    let (wide, _) = control.token("viewer", &[]).await;
    let team = client(&control, "admin", &["team-*"]).await;
    let (revoke_wide, plan) = (format!("DELETE /v1/tokens/{wide}"), json!({"mode": "plan"}));
    for (route, body, expected) in [
        ("PUT /v1/agents/team-a/permissions", only("x"), 200),
        ("PUT /v1/agents/team-b*/settings", plan.clone(), 200),
        ("PUT /v1/files/team", json!({"agents": {"team-c": plan}}), 200),
        ("POST /v1/agents/team-a/quarantine", json!({}), 200),
        ("POST /v1/agents/team-a/release", json!({}), 200),
        ("POST /v1/tokens", json!({"role": "sidecar", "agents": ["team-a", "team-x*"]}), 201),
        ("PUT /v1/agents/other/permissions", only("x"), 403),
        ("PUT /v1/agents/*/settings", plan.clone(), 403),
        ("PUT /v1/agents/team*/settings", plan.clone(), 403),
        ("DELETE /v1/agents/other", json!({}), 403),
        ("PUT /v1/permissions", json!({"agents": {"team-d": only("x"), "other": only("x")}}), 403),
        ("PUT /v1/settings", json!({}), 403),
        ("PUT /v1/policies/p", json!({"default": "deny"}), 403),
        ("PUT /v1/files/team", json!({"default": "deny"}), 403),
        ("PUT /v1/files/team", json!({"agents": {"other": {}}}), 403),
        ("POST /v1/history/0/rollback", json!({}), 403),
        ("POST /v1/agents/other/quarantine", json!({}), 403),
        ("POST /v1/agents/(unnamed)/release", json!({}), 403),
        ("POST /v1/explain", json!({"agent": "other", "tool": "x"}), 403),
        ("POST /v1/tokens", json!({"role": "viewer", "agents": ["*"]}), 403),
        ("POST /v1/tokens", json!({"role": "viewer", "agents": ["*-a"]}), 403),
        (&revoke_wide, json!({}), 404),
    ] {
        assert_eq!(status(&team, route, body.clone()).await, expected, "{route} {body}");
    }
    assert_eq!(
        team.post("/v1/tokens", json!({"role": "admin"})).await["agents"],
        json!(["team-*"])
    );
    control.admin.put("/v1/files/company", json!({"agents": {"other": {}}})).await;
    assert_eq!(
        status(&team, "PUT /v1/files/company", json!({})).await,
        403,
        "it is another's file"
    );
}

#[tokio::test]
async fn a_bound_token_sees_nothing_of_other_agents() {
    let control = Control::start(&[]).await;
    let file = json!({
        "policies": [{"name": "shared", "default": "ask"}, {"name": "secret-rules", "default": "deny"}],
        "agents": {"mine": {"use": "shared"}, "secret-bot": {"use": "secret-rules"}},
    });
    control.admin.put("/v1/files/f", file).await;
    control.admin.post("/v1/agents/secret-bot/quarantine", json!({})).await;
    control.token("sidecar", &["secret-bot"]).await;
    let _sidecars = [
        Subscriber::start(&control, "shared-gateway", &["mine", "secret-bot"]).await,
        Subscriber::start(&control, "secret-pod", &["secret-bot"]).await,
    ];
    let bound = client(&control, "admin", &["mine"]).await;
    for listing in [
        "agents",
        "policies",
        "quarantines",
        "sidecars",
        "history",
        "history/1",
        "export",
        "tokens",
    ] {
        let path = format!("/v1/{listing}");
        assert!(control.admin.get(&path).await.to_string().contains("secret"), "{path}");
        let seen = bound.get(&path).await.to_string();
        assert!(!seen.contains("secret"), "{path}: {seen}");
    }
    for path in
        ["agents/secret-bot", "agents/secret-bot/permissions", "policies/secret-rules", "history/2"]
    {
        let (status, _) = bound.send(Method::GET, &format!("/v1/{path}"), None).await;
        assert!([403, 404].contains(&status), "{path}: {status}");
    }
    for (method, path) in
        [(Method::DELETE, "/v1/sidecars/shared-gateway"), (Method::PUT, "/v1/files/theirs")]
    {
        control.admin.put("/v1/files/theirs", json!({"agents": {"secret-bot": {}}})).await;
        let (status, refusal) = bound.send(method, path, Some(json!({}))).await;
        assert!(status == 403 && !refusal.to_string().contains("secret"), "{path}: {refusal}");
    }
    assert_eq!(bound.get("/v1/policies/shared").await["default"], "ask");
    assert_eq!(bound.get("/v1/status").await["agents"], 1);
}

#[tokio::test]
async fn a_token_ends_when_it_expires_or_is_revoked_and_cannot_outlive_its_issuer() {
    let control = Control::start(&[]).await;
    let issue = async |expires_in| {
        let issued = control
            .admin
            .post("/v1/tokens", json!({"role": "admin", "expires_in": expires_in}))
            .await;
        (control.admin.with_token(issued["token"].as_str().unwrap()), issued)
    };
    let (daily, issued) = issue("1d").await;
    assert_eq!(
        daily.post("/v1/tokens", json!({"role": "viewer"})).await["expires_at"],
        issued["expires_at"]
    );
    assert_eq!(
        status(&daily, "POST /v1/tokens", json!({"role": "viewer", "expires_in": "2d"})).await,
        403
    );
    assert_eq!(control.run(&["tokens", "revoke", issued["id"].as_str().unwrap()]).code, 0);
    assert_eq!(status(&daily, "GET /v1/agents", json!({})).await, 401);

    let (brief, _) = issue("200ms").await;
    eventually("the expiry", async || status(&brief, "GET /v1/agents", json!({})).await == 401)
        .await;
}

#[tokio::test]
async fn the_first_start_saves_a_private_key_that_commands_find_and_keep_on_this_machine() {
    let mut process = Process::spawn(Home::new(), &["control", "--listen", "127.0.0.1:0"], &[]);
    let rest = Rest::new(&process.listening("control", "--listen").await);
    eventually("a ready control plane", async || rest.is_ready().await).await;
    let data = process.home.path().join(".local/share/sidegate");
    let key = fs::read_to_string(data.join("admin.key")).unwrap();
    assert_eq!(fs::metadata(data.join("admin.key")).unwrap().permissions().mode() & 0o777, 0o600);

    let issued = process.home.run(&["tokens", "create", "--role", "viewer", "--name", "grafana"]);
    process.respawn();
    eventually("a ready control plane", async || rest.is_ready().await).await;
    assert_eq!(
        each(&process.home.run(&["tokens", "list", "--json"]).json(), "name"),
        ["admin", "grafana"]
    );
    for file in ["policy.db", "policy.db-wal", "../../../stderr"] {
        let stored = String::from_utf8_lossy(&fs::read(data.join(file)).unwrap()).into_owned();
        assert!(!stored.contains(key.trim()) && !stored.contains(issued.stdout.trim()), "{file}");
    }

    // Both are refused before any connection is tried.
    let elsewhere = process.home.run(&["status", "--control", "https://sidegate.invalid"]);
    assert!(elsewhere.stderr.contains("there is no token for"), "{elsewhere:?}");
    let in_clear = process.home.run(&["status", "--control", "http://sidegate.invalid"]);
    assert!(in_clear.stderr.contains("clear text"), "{in_clear:?}");

    process.kill();
    let down = process.home.run(&["status"]);
    assert!(down.code == 1 && down.stderr.contains("start it with"), "{down:?}");
}
