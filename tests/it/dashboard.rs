//! What the dashboard's pages show and its forms do, for each role. `tests/browser` has the flows.

use serde_json::{Value, json};
use sidegate::proto::Verdict;

use crate::{
    dashboard_sessions::Browser,
    harness::{Control, Sidecar, eventually},
};

/// A fleet in which every command asks, with its admin signed in.
async fn start() -> (Control, Sidecar, Browser) {
    let control = Control::start(&[]).await;
    control.admin.put("/v1/policies/careful", json!({"patterns": {"search": "allow"}})).await;
    control.admin.put("/v1/settings", json!({"use": ["careful"]})).await;
    let sidecar = control.sidecar(&[], &[]).await;
    let admin = Browser::with_token(&control, Control::ADMIN_TOKEN).await;
    (control, sidecar, admin)
}

async fn journalled(control: &Control, entries: usize) {
    let stored =
        async || control.admin.get("/v1/journal").await["entries"].as_array().unwrap().len();
    eventually("the journal", async || stored().await >= entries).await;
}

async fn ask(sidecar: &Sidecar, agent: &str, call: &str) -> String {
    sidecar.decide(agent, call).await.approval.unwrap().id
}

/// The value of the field or button of this name.
fn value_of(page: &str, name: &str) -> String {
    let (_, rest) = page.split_once(&format!("name=\"{name}\" value=\"")).expect(page);
    rest.split('"').next().unwrap().replace("&quot;", "\"")
}

fn allowing(agent: &str, base: &str, tools: &[&str]) -> Value {
    json!({"name": agent, "base": base, "allow_tools": tools, "allow_servers": vec![""; tools.len()]})
}

#[tokio::test]
async fn no_form_lets_a_role_or_a_bound_token_do_more_than_it_may() {
    let (control, sidecar, _) = start().await;
    let (pending, answered) =
        (ask(&sidecar, "theirs", "bash:make").await, ask(&sidecar, "theirs", "bash:ls").await);
    let approve = format!("/api/v1/beta/approvals/{answered}/approve");
    control.admin.post(&approve, json!({"scope": "always"})).await;
    let answering = [
        ("/ui/agent/quarantine", json!({"name": "theirs"})),
        ("/ui/approval/answer", json!({"id": pending, "verdict": "approve", "scope": "always"})),
        ("/ui/approvals/revoke", json!({ "id": answered })),
    ];
    let policy = "name: careful\ndefault: allow";
    let administering = [
        ("/ui/agent/release", json!({"name": "theirs"})),
        ("/ui/agent/permissions", allowing("theirs", "", &["*"])),
        ("/ui/agent/permissions", json!({"name": "theirs", "base": "", "reviewed": "*"})),
        ("/ui/edit", json!({"kind": "policy", "text": policy, "base": "", "reviewed": "*"})),
        ("/ui/edit", json!({"kind": "settings", "text": "", "base": "", "reviewed": "*"})),
        ("/ui/edit", json!({"kind": "agent", "name": "theirs", "text": "mode: plan", "base": ""})),
        ("/ui/policy/delete", json!({"name": "careful", "etag": "*"})),
        ("/ui/rollback", json!({"revision": 1})),
    ];
    let revision = control.admin.get("/v1/status").await["revision"].clone();
    for (role, agents, also) in [
        ("viewer", &[][..], &answering[..]),
        ("approver", &[], &[]),
        ("admin", &["mine"], &answering),
    ] {
        let browser = Browser::with_token(&control, &control.token(role, agents).await.1).await;
        for (path, fields) in administering.iter().chain(also) {
            let (status, answer) = browser.post(path, fields.clone()).await;
            assert!(matches!(status, 403 | 404), "{role} got {status} from {path}: {answer}");
        }
    }
    assert_eq!(control.admin.get("/v1/status").await["revision"], revision);
}

#[tokio::test]
async fn a_bound_token_sees_nothing_of_other_agents_on_any_page() {
    let (control, sidecar, admin) = start().await;
    control.admin.put("/v1/agents/theirs/settings", json!({"use": ["careful"]})).await;
    control.allow("mine", &["*"]).await;
    let answered = ask(&sidecar, "theirs", "bash:ls").await;
    control
        .admin
        .post(&format!("/api/v1/beta/approvals/{answered}/approve"), json!({"scope": "always"}))
        .await;
    let asked = sidecar.decide("theirs", "bash:make").await;
    admin.post("/ui/agent/quarantine", json!({"name": "theirs"})).await;
    let _own = control.sidecar(&["theirs"], &[]).await;
    journalled(&control, 2).await;

    let bound = Browser::with_token(&control, &control.token("admin", &["mine"]).await.1).await;
    for page in [
        "agents",
        "approvals",
        "approvals/remembered",
        "approvals/history",
        "journal",
        "history",
        "fleet",
    ] {
        let path = format!("/ui/{page}");
        assert!(admin.get(&path).await.1.contains("theirs"), "{page}");
        let (status, shown) = bound.get(&path).await;
        assert!(status == 200 && !shown.contains("theirs"), "{page} gave {status}: {shown}");
    }
    for page in ["policies", "policy?name=careful", "agent?name=mine", "standing"] {
        let (status, shown) = bound.get(&format!("/ui/{page}")).await;
        assert!(
            status == 200 && !shown.contains("theirs") && !shown.contains("\"count\""),
            "{shown}"
        );
    }
    let (decision, approval) = (asked.decision_id, asked.approval.unwrap().id);
    for page in [
        "agent?name=theirs",
        "commit?revision=3",
        &format!("decision?id={decision}"),
        &format!("approval?id={approval}"),
    ] {
        let path = format!("/ui/{page}");
        assert_eq!(admin.get(&path).await.0, 200, "{page}");
        assert!(matches!(bound.get(&path).await.0, 403 | 404), "{page}");
    }
    assert_eq!(bound.post("/ui/try", json!({"call": "search", "agent": "theirs"})).await.0, 403);
}

#[tokio::test]
async fn a_review_counts_only_the_calls_that_this_edit_changes() {
    let (control, sidecar, admin) = start().await;
    control.admin.put("/v1/settings?wait=60s", json!({})).await;
    for tool in ["kept", "lost", "lost", "lost-earlier"] {
        assert_eq!(sidecar.verdict("bot", tool).await, Verdict::Allow);
    }
    journalled(&control, 4).await;
    control.allow("bot", &["kept", "lost"]).await;
    let base = value_of(&admin.get("/ui/agent?name=bot").await.1, "base");
    let (_, review) =
        admin.post("/ui/agent/permissions", allowing("bot", &base, &["kept", " "])).await;
    assert!(
        review.contains("2 of 4 recent calls would change") && !review.contains("lost-earlier"),
        "{review}"
    );
    let (_, review) = admin.post("/ui/agent/permissions", allowing("bot", &base, &[])).await;
    assert!(review.contains("This opens") && review.contains("1 looser, 0 stricter"), "{review}");
    assert_eq!(sidecar.comes_to(Verdict::Deny, "bot", "other").await.revision, 4);
}

#[tokio::test]
async fn a_save_fails_if_anything_it_was_reviewed_against_has_changed() {
    let (control, _sidecar, admin) = start().await;
    let base = value_of(&admin.get("/ui/agent?name=bot").await.1, "base");
    let mut draft = allowing("bot", &base, &["mine"]);
    let (_, review) = admin.post("/ui/agent/permissions", draft.clone()).await;
    assert!(review.contains("This closes"), "{review}");
    draft["reviewed"] = value_of(&review, "reviewed").into();
    control.allow("bot", &["theirs"]).await;
    assert_eq!(admin.post("/ui/agent/permissions", draft).await.0, 409);

    let (_, review) = admin.post("/ui/rollback", json!({"revision": 1})).await;
    control.allow("late", &["theirs"]).await;
    let rollback = json!({"revision": 1, "reviewed": value_of(&review, "reviewed")});
    assert!(admin.post("/ui/rollback", rollback).await.1.contains("nothing was rolled back"));
    assert_eq!(control.admin.get("/v1/agents/bot/permissions").await["allow"][0]["tool"], "theirs");

    let taken = json!({"kind": "policy", "text": "name: careful\ndefault: allow", "base": ""});
    assert_eq!(admin.post("/ui/edit", taken).await.0, 409);
}

#[tokio::test]
async fn a_new_policy_says_that_it_decides_nothing_until_it_is_selected() {
    let (_control, sidecar, admin) = start().await;
    let mut draft = json!({"kind": "policy", "text": "name: shut\ndefault: deny", "base": ""});
    let (_, review) = admin.post("/ui/edit", draft.clone()).await;
    assert!(review.contains("decides nothing yet"), "{review}");
    draft["reviewed"] = value_of(&review, "reviewed").into();
    assert!(admin.post("/ui/edit", draft).await.1.contains("Saved the policy shut"));
    assert_eq!(sidecar.verdict("bot", "search").await, Verdict::Allow);

    let tag = value_of(&admin.get("/ui/edit?kind=settings").await.1, "base");
    admin
        .post(
            "/ui/edit",
            json!({"kind": "settings", "text": "use: [shut]", "base": tag, "reviewed": tag}),
        )
        .await;
    sidecar.comes_to(Verdict::Deny, "bot", "search").await;
}

#[tokio::test]
async fn a_star_in_a_literal_suggestion_is_a_wildcard_only_once_it_is_edited() {
    let (_control, sidecar, admin) = start().await;
    for (agent, asked, pattern, other, verdict) in [
        ("literal", "bash:rm *", "bash:rm * ", "bash:rm notes", Verdict::Ask),
        ("edited", "bash:rm *", "bash:rm n*", "bash:rm notes", Verdict::Allow),
        ("derived", "bash:git log -1", "bash:git log *", "bash:git log", Verdict::Allow),
    ] {
        let id = ask(&sidecar, agent, asked).await;
        let reply = json!({"id": id, "verdict": "approve", "scope": "always", "covers": "pattern", "pattern": pattern});
        assert_eq!(admin.post("/ui/approval/answer", reply).await.0, 200);
        sidecar.comes_to(Verdict::Allow, agent, asked).await;
        assert_eq!(sidecar.verdict(agent, other).await, verdict, "{agent}");
    }
}

#[tokio::test]
async fn an_error_or_a_warning_in_an_editor_names_its_line() {
    let (_control, _sidecar, admin) = start().await;
    for (kind, text, status, line) in [
        ("policy", "name: x\nrules:\n  - {tool: a, action: alow}", 400, 3),
        ("policy", "name: x\nrules:\n  - tool: a\n    action: ask\n    when: 1 +", 400, 5),
        ("policy", "\nname: renamed\ndefault: ask", 400, 2),
        ("policy", "name: x\npatterns: {}\nobserve: true\nrules: []", 400, 2),
        (
            "policy",
            "name: x\nrules:\n  - {tool: '*', action: allow}\n  - {tool: a, action: deny}",
            200,
            4,
        ),
        ("agent", "mode: plan\nuse: [missing]", 400, 2),
        ("settings", "unknown_agents: deny\n\nuse: [missing]", 400, 3),
    ] {
        let answer = admin
            .post("/ui/edit", json!({"kind": kind, "name": "x", "text": text, "base": ""}))
            .await;
        assert!(
            answer.0 == status && answer.1.contains(&format!("data-line=\"{line}\"")),
            "{text}: {answer:?}"
        );
    }
}
