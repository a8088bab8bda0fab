//! The `lists` role, and what a token that is bound to agents cannot loosen.

use reqwest::Method;
use serde_json::{Value, json};

use crate::{
    harness::{Control, Rest},
    rest::only,
};

async fn start_with_company_policy(role: &str) -> (Control, Rest) {
    let control = Control::start(&[]).await;
    let file = json!({
        "name": "company",
        "rules": [{"tool": "payments.refund", "when": "args.amount > 500", "action": "ask"}],
        "policies": [
            {"name": "coding", "patterns": {"read:*": "allow", "write:./*": "allow"}},
            {"name": "secrets", "patterns": {"read:**/.env": "allow"}},
            {"name": "outside", "patterns": {"external_dir:/*": "allow"}},
        ],
        "agents": {"*-audit": {"mode": "plan", "workspace": "/srv"}},
    });
    control.admin.put("/v1/files/company", file).await;
    let bound = control.admin.with_token(&control.token(role, &["bot-*"]).await.1);
    (control, bound)
}

async fn get_status(client: &Rest, method: Method, path: &str, body: Value) -> u16 {
    client.send(method, path, Some(body)).await.0
}

#[tokio::test]
async fn bound_admin_cannot_loosen_inherited_settings() {
    let (_control, bound) = start_with_company_policy("admin").await;
    for (agent, settings, expected) in [
        ("bot-1", json!({"mode": "bypass_permissions"}), 403),
        ("bot-*", json!({"mode": "bypass_permissions"}), 403),
        ("bot-1", json!({"mode": "accept_edits"}), 403),
        ("bot-1", json!({"guards": {"secrets": "off"}}), 403),
        ("bot-1", json!({"guards": {"self": "observe"}}), 403),
        ("bot-1", json!({"observe": true}), 403),
        ("bot-*", json!({"observe": true}), 403),
        ("bot-1", json!({"user": "cfo"}), 403),
        ("bot-1", json!({"home": "/nowhere"}), 403),
        ("bot-1", json!({"use": ["secrets"]}), 403),
        ("bot-1", json!({"use": ["outside"]}), 403),
        ("bot-audit", json!({"mode": "default"}), 403),
        ("bot-audit", json!({"mode": "dont_ask"}), 403),
        ("bot-audit", json!({"workspace": "/"}), 403),
        ("bot-audit", json!({"mode": "plan"}), 200),
        ("bot-1", json!({"mode": "dont_ask", "guards": {"loops": "ask"}}), 200),
        ("bot-1", json!({"observe": false}), 200),
        ("bot-1", json!({"use": ["coding"], "workspace": "/srv/bot"}), 200),
    ] {
        let path = format!("/v1/agents/{agent}/settings");
        let by_put = get_status(&bound, Method::PUT, &path, settings.clone()).await;
        let file = json!({"agents": {agent: settings}});
        let by_apply = get_status(&bound, Method::PUT, "/v1/files/team", file.clone()).await;
        assert_eq!([by_put, by_apply], [expected; 2], "{file}");
    }
}

#[tokio::test]
async fn bound_admin_can_write_back_what_an_unbound_admin_set() {
    let (control, bound) = start_with_company_policy("admin").await;
    let path = "/v1/agents/bot-1/settings";
    control.admin.put(path, json!({"mode": "accept_edits", "user": "ana"})).await;
    bound.put(path, json!({"mode": "accept_edits", "user": "ana", "use": ["coding"]})).await;
    bound.put("/v1/agents/bot-1/permissions", only("x")).await;
}

#[tokio::test]
async fn bound_token_cannot_approve_its_own_pattern_under_an_inherited_policy() {
    let (_control, bound) = start_with_company_policy("approver").await;
    for (mut body, expected) in [
        (json!({"pattern": "payments.refund"}), 403),
        (json!({"call": "bash:git push", "scope": "always", "reusable_scope": true}), 403),
        (json!({"pattern": "payments.refund", "deny": true}), 200),
        (json!({"tool": "payments.refund", "args": {"amount": 900}}), 200),
    ] {
        body["agent"] = "bot-1".into();
        let status = get_status(&bound, Method::POST, "/v1/remembered-approvals", body.clone());
        assert_eq!(status.await, expected, "{body}");
    }
}

#[tokio::test]
async fn lists_role_writes_only_the_lists_of_its_agents() {
    let (control, lists) = start_with_company_policy("lists").await;
    lists.put("/v1/agents/bot-1/permissions", only("x")).await;
    lists.put("/v1/permissions", json!({"agents": {"bot-2": only("y")}})).await;
    assert_eq!(lists.get("/v1/agents/bot-2/permissions").await, only("y"));
    assert_eq!(
        get_status(&lists, Method::PUT, "/v1/agents/other/permissions", only("x")).await,
        403
    );

    let unbound = control.admin.with_token(&control.token("lists", &[]).await.1);
    for (method, path) in [
        (Method::PUT, "/v1/agents/bot-1/settings"),
        (Method::PUT, "/v1/settings"),
        (Method::PUT, "/v1/files/f"),
        (Method::DELETE, "/v1/agents/bot-1"),
        (Method::POST, "/v1/agents/bot-1/quarantine"),
        (Method::POST, "/v1/agents/bot-1/release"),
        (Method::POST, "/v1/history/1/rollback"),
        (Method::POST, "/api/v1/beta/approvals/1/approve"),
        (Method::POST, "/v1/tokens"),
    ] {
        assert_eq!(get_status(&unbound, method, path, json!({})).await, 403, "{path}");
    }
}
