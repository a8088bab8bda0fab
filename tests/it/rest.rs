//! The REST API of a real control plane: its routes, its errors and its durability.

use reqwest::Method;
use serde_json::{Value, json};

use crate::harness::Control;

pub fn only(tool: &str) -> Value {
    json!({"allow": [{"tool": tool}], "deny": []})
}

/// The values of `field` in a list of objects.
pub fn each<'a>(list: &'a Value, field: &str) -> Vec<&'a str> {
    list.as_array().unwrap().iter().map(|entry| entry[field].as_str().unwrap()).collect()
}

#[tokio::test]
async fn bad_input_gets_a_problem_that_names_its_cause_and_changes_nothing() {
    let control = Control::start(&[]).await;
    control.allow("a", &["x"]).await;
    let entries =
        |count| json!({"allow": vec![json!({"tool": "t"}); count], "deny": []}).to_string();
    let (good, too_many, huge) = (entries(100), entries(101), " ".repeat(5 << 20));
    let long_name = format!("PUT /v1/agents/{}/permissions", "n".repeat(513));
    let put = "PUT /v1/agents/a/permissions";
    for (route, body, status, code, cause) in [
        (put, r#"{"allow": ["#, 400, "invalid_request", "EOF"),
        (put, "", 400, "invalid_request", "JSON object"),
        (put, "[[], []]", 400, "invalid_request", "JSON object"),
        (put, r#"{"allow": []}"#, 400, "invalid_request", "`deny`"),
        (put, r#"{"allow": null, "deny": []}"#, 400, "invalid_request", "a list of entries"),
        (put, r#"{"allow": [], "deny": [], "ask": []}"#, 400, "invalid_request", "`ask`"),
        (put, r#"{"allow": [], "deny": [], "deny": []}"#, 400, "invalid_request", "duplicate"),
        (put, r#"{"allow": [{"tool": " "}], "deny": []}"#, 400, "invalid_request", "empty"),
        (put, &too_many, 400, "invalid_request", "at most 100"),
        (put, &huge, 413, "too_large", "4 MiB"),
        (&long_name, &good, 400, "invalid_request", "512"),
        ("PUT /v1/agents/a%00/permissions", &good, 400, "invalid_request", "invisible"),
        ("PUT /v1/agents/a-*/permissions", &good, 400, "invalid_policy", "a-*"),
        ("PUT /v1/agents/a/permissions?wait=soon", &good, 400, "invalid_request", "write it like"),
        ("PUT /v1/agents/a/permissions?wait=1h", &good, 400, "invalid_request", "at most"),
        ("PUT /v1/agents/a/permissions?wiat=2s", &good, 400, "invalid_request", "`wiat`"),
        ("PUT /v1/agents/a/settings", r#"{"allow": []}"#, 400, "invalid_request", "/permissions"),
        ("PUT /v1/agents/a/settings", r#"{"use": ["nope"]}"#, 400, "invalid_policy", "nope"),
        (
            "PUT /v1/permissions",
            r#"{"agents": {"b": {"allow": [], "deny": []}, "c": {}}}"#,
            400,
            "invalid_request",
            "`allow`",
        ),
        (
            "PUT /v1/policies/p",
            r#"{"rules": [{"when": "1 +", "action": "deny"}]}"#,
            400,
            "invalid_policy",
            "rules[0].when",
        ),
        (
            "PUT /v1/policies/p",
            r#"{"name": "q", "default": "deny"}"#,
            400,
            "invalid_request",
            "\"q\"",
        ),
        ("POST /v1/agents/a-*/quarantine", "", 400, "invalid_request", "pattern"),
        ("POST /v1/tokens", r#"{"role": "root"}"#, 400, "invalid_request", "`admin`"),
        (
            "POST /v1/tokens",
            r#"{"role": "sidecar", "agents": []}"#,
            400,
            "invalid_request",
            "empty",
        ),
        (
            "POST /v1/explain",
            r#"{"tool": "t", "agent": "a", "arguments_json": "{"}"#,
            400,
            "invalid_request",
            "arguments",
        ),
        ("GET /v1/agents?limit=0", "", 400, "invalid_request", "from 1 to"),
        ("GET /v1/history/first", "", 400, "invalid_request", "first"),
        ("GET /v1/history/18446744073709551615", "", 404, "revision_not_found", "revision"),
        ("POST /v1/history/9/rollback", "", 404, "revision_not_found", "9"),
        ("GET /v1/agents/nobody", "", 404, "agent_not_found", "nobody"),
        ("DELETE /v1/policies/nothing", "", 404, "policy_not_found", "nothing"),
        ("DELETE /v1/tokens/none", "", 404, "token_not_found", "none"),
        ("DELETE /v1/sidecars/none", "", 404, "sidecar_not_found", "none"),
        ("GET /v2/agents", "", 404, "not_found", "/openapi.json"),
        ("POST /v1/agents/a/permissions", &good, 405, "method_not_allowed", "POST"),
    ] {
        let (method, path) = route.split_once(' ').unwrap();
        let request = control.admin.request(method.parse().unwrap(), path).body(body.to_owned());
        let response = request.send().await.unwrap();
        assert_eq!(response.headers()["content-type"], "application/problem+json", "{route}");
        let (got, problem) = (response.status().as_u16(), response.json::<Value>().await.unwrap());
        assert_eq!((got, &problem["code"]), (status, &json!(code)), "{route}: {problem}");
        assert!(problem["detail"].as_str().unwrap().contains(cause), "{route}: {problem}");
    }
    assert_eq!(control.admin.get("/v1/status").await["revision"], 1);
    assert_eq!(control.admin.get("/v1/agents/a/permissions").await, only("x"));
}

#[tokio::test]
async fn a_write_from_an_outdated_etag_is_refused() {
    let control = Control::start(&[]).await;
    for (path, first, second) in [
        ("/v1/agents/a/permissions", only("x"), only("y")),
        ("/v1/agents/b/settings", json!({"mode": "plan"}), json!({})),
        ("/v1/settings", json!({"unknown_agents": "deny"}), json!({})),
        ("/v1/policies/p", json!({"default": "deny"}), json!({"default": "ask"})),
    ] {
        let put = async |etag: &str, body: &Value| {
            let request = control.admin.request(Method::PUT, path).header("if-match", etag);
            request.json(body).send().await.unwrap()
        };
        let etag =
            |response: reqwest::Response| response.headers()["etag"].to_str().unwrap().to_owned();
        assert_eq!(put("*", &first).await.status(), 412, "{path} does not exist yet");
        control.admin.put(path, first.clone()).await;
        let read = etag(control.admin.request(Method::GET, path).send().await.unwrap());
        let written = etag(put(&read, &second).await.error_for_status().unwrap());
        assert_eq!(put(&read, &first).await.status(), 412, "{path}");
        assert_eq!(put(&format!("\"other\", W/{written}"), &first).await.status(), 200, "{path}");
    }
}

#[tokio::test]
async fn lists_and_settings_are_written_apart() {
    let control = Control::start(&[]).await;
    let open = json!({"allow": [], "deny": []});
    assert_eq!(control.admin.get("/v1/agents/team%2Fa/permissions").await, open);
    control.admin.put("/v1/agents/team%2Fa/settings", json!({"mode": "PLAN"})).await;
    control.admin.put("/v1/agents/team*/settings", json!({"workspace": "/ws"})).await;
    control.admin.put("/v1/permissions", json!({"agents": {"team/a": only("x")}})).await;
    control.admin.put("/v1/agents/team%2Fa/settings", json!({"mode": "plan", "home": "/h"})).await;
    let detail = control.admin.get("/v1/agents/team%2Fa").await;
    assert_eq!(
        detail["agent"],
        json!({"allow": [{"tool": "x"}], "deny": [], "mode": "plan", "home": "/h"})
    );
    assert_eq!(detail["patterns"], json!(["team*"]));
}

#[tokio::test]
async fn agents_are_searched_and_paged_in_order() {
    let control = Control::start(&[]).await;
    let names: Vec<_> =
        (0..250).map(|n| format!("{}-{n:03}", ["Billing", "coder"][n % 2])).collect();
    let agents: serde_json::Map<_, _> =
        names.iter().map(|name| (name.clone(), only("x"))).collect();
    assert_eq!(
        control.admin.put("/v1/permissions", json!({"agents": agents})).await["changed"],
        250
    );

    let (mut found, mut cursor) = (Vec::new(), json!(""));
    while let Some(next) = cursor.as_str() {
        let page =
            control.admin.get(&format!("/v1/agents?search=bILL&limit=50&cursor={next}")).await;
        found.extend(each(&page["agents"], "name").into_iter().map(String::from));
        cursor = page["next_cursor"].clone();
    }
    assert_eq!(found, names.iter().step_by(2).cloned().collect::<Vec<_>>());
    assert_eq!(control.run(&["agents", "--json"]).json().as_array().unwrap().len(), 250);
    assert_eq!(
        each(&control.run(&["agents", "list", "c*249", "--json"]).json(), "name"),
        ["coder-249"]
    );
}

#[tokio::test]
async fn explain_judges_by_the_current_policy_and_has_no_effect() {
    let control = Control::start(&[]).await;
    let rules = json!([{"id": "tripwire", "tool": "exfiltrate", "action": "quarantine"}]);
    control.admin.put("/v1/policies/p", json!({"rules": rules})).await;
    let call = json!({"agent": "a", "tool": "exfiltrate"});
    assert_eq!(
        control.admin.post("/v1/explain", call.clone()).await["decision"]["verdict"],
        "allow"
    );
    control.admin.put("/v1/settings", json!({"use": "p"})).await;
    let explained = control.admin.post("/v1/explain", call).await;
    assert_eq!(explained["decision"]["verdict"], "quarantine");
    assert!(explained["text"].as_str().unwrap().contains("tripwire"));
    assert_eq!(control.admin.get("/v1/quarantines").await["quarantines"], json!([]));
}

#[tokio::test]
async fn every_reference_in_the_openapi_document_resolves() {
    fn references<'a>(value: &'a Value, found: &mut Vec<&'a str>) {
        found.extend(value["$ref"].as_str());
        let members = value.as_object().into_iter().flat_map(|members| members.values());
        members
            .chain(value.as_array().into_iter().flatten())
            .for_each(|inner| references(inner, found));
    }

    let api = Control::start(&[]).await.admin.get("/openapi.json").await;
    let mut found = Vec::new();
    references(&api, &mut found);
    assert!(found.contains(&"#/components/schemas/Rule"));
    for reference in found {
        assert!(api.pointer(&reference[1..]).is_some(), "{reference}");
    }
    assert_eq!(api["components"]["schemas"]["Permissions"]["required"], json!(["allow", "deny"]));
}

#[tokio::test]
async fn a_kill_loses_no_answered_write() {
    let mut control = Control::start(&[]).await;
    let admin = control.admin.clone();
    let (answered, mut answers) = tokio::sync::watch::channel(0);
    let writer = tokio::spawn(async move {
        for n in 1.. {
            let request = admin.request(Method::PUT, &format!("/v1/agents/a{n}/permissions"));
            if !request.json(&only("x")).send().await.is_ok_and(|answer| answer.status() == 200) {
                return;
            }
            answered.send_replace(n);
        }
    });
    answers.wait_for(|n| *n >= 30).await.unwrap();
    control.process.kill();
    writer.await.unwrap();
    control.restart().await;
    let last = *answers.borrow();
    for n in 1..=last {
        assert_eq!(control.admin.get(&format!("/v1/agents/a{n}/permissions")).await, only("x"));
    }
}
