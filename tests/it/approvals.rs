//! An ask reaches a person and comes back, through real processes.

use std::{io::Write, process::Stdio, sync::Arc};

use axum::{
    Router,
    http::{HeaderMap, StatusCode},
    routing::post,
};
use base64::{Engine, prelude::BASE64_STANDARD};
use futures::future::join_all;
use hmac::{Hmac, KeyInit, Mac};
use parking_lot::Mutex;
use reqwest::Method;
use serde_json::{Value, json};
use sidegate::proto::{
    ApprovalStatus, DecideRequest, DecideResponse, Mode, Source,
    Verdict::{self, *},
    WaitApprovalRequest, WaitApprovalResponse,
};

use crate::harness::{Control, Home, Sidecar, call, eventually, until};

const APPROVALS: &str = "/api/v1/beta/approvals";

/// A control plane on which everything asks but `rm`, and a sidecar for `bot`.
async fn fleet(args: &[&str]) -> (Control, Sidecar) {
    let control = Control::start(args).await;
    control.admin.put("/v1/files/p", json!({"patterns": {"bash:rm *": "deny"}})).await;
    let sidecar = control.sidecar(&["bot"], &[]).await;
    (control, sidecar)
}

fn in_session(session: &str, shorthand: &str) -> DecideRequest {
    DecideRequest { session: session.into(), user: "u1".into(), ..call("bot", shorthand) }
}

async fn decide(sidecar: &Sidecar, request: &DecideRequest) -> DecideResponse {
    sidecar.try_decide(request.clone()).await.unwrap()
}

async fn verdict(sidecar: &Sidecar, request: &DecideRequest) -> Verdict {
    decide(sidecar, request).await.verdict()
}

/// The id of the approval that a call waits for.
async fn asked(sidecar: &Sidecar, request: &DecideRequest) -> String {
    let answer = decide(sidecar, request).await;
    assert_eq!(answer.verdict(), Ask, "{}", answer.reason);
    answer.approval.unwrap().id
}

async fn approve(control: &Control, id: &str, body: Value) -> Value {
    control.admin.post(&format!("{APPROVALS}/{id}/approve?wait=30s"), body).await
}

async fn wait(sidecar: &Sidecar, id: &str) -> WaitApprovalResponse {
    sidecar
        .client()
        .wait_approval(WaitApprovalRequest { id: id.into() })
        .await
        .unwrap()
        .into_inner()
}

#[tokio::test]
async fn effects_and_suggested_patterns_reach_the_approver() {
    let (control, sidecar) = fleet(&[]).await;
    let request = call("bot", "bash:git status && git push origin main");
    let response = decide(&sidecar, &request).await;
    assert_eq!(response.effects().collect::<Vec<_>>(), [sidegate::proto::Effect::RemoteWrite]);
    assert_eq!(response.allow_command, "");
    let local = decide(&sidecar, &DecideRequest { local_prompt: true, ..request.clone() }).await;
    assert_eq!(
        local.allow_command,
        "sidegate permissions allow 'bash:git status *' 'bash:git push *' --low-risk --agent bot"
    );
    let id = response.approval.unwrap().id;
    let approval = approve(&control, &id, json!({"scope": "always", "reusable_scope": true})).await;
    assert_eq!(approval["effects"], json!(["remote_write"]));
    assert_eq!(approval["pattern"], "bash:git status *\nbash:git push *");
    assert_eq!(verdict(&sidecar, &call("bot", "bash:git push; git status -s")).await, Allow);
    assert_eq!(verdict(&sidecar, &call("bot", "bash:git push --delete origin x")).await, Ask);
}

#[tokio::test]
async fn an_approval_for_once_wakes_the_waiter_and_covers_that_exact_call_one_time() {
    let (control, sidecar) = fleet(&[]).await;
    let pay = |amount: &str| DecideRequest {
        arguments_json: format!(r#"{{"amount":{amount}}}"#),
        user: "u1".into(),
        ..call("bot", "pay")
    };
    let (approved, changed) = (pay("100000000000000000000001"), pay("100000000000000000000002"));
    let id = asked(&sidecar, &approved).await;
    assert_eq!(asked(&sidecar, &approved).await, id);
    let shown = control
        .admin
        .request(Method::GET, &format!("{APPROVALS}/{id}"))
        .send()
        .await
        .unwrap()
        .text()
        .await
        .unwrap();
    for part in [
        r#""status":"pending""#,
        r#""user_id":"u1""#,
        r#""args":{"amount":100000000000000000000001}"#,
    ] {
        assert!(shown.contains(part), "{shown}");
    }

    let path = format!("{APPROVALS}/{id}/approve");
    let (woken, answered) =
        tokio::join!(wait(&sidecar, &id), control.admin.ok(Method::POST, &path, None));
    assert_eq!(
        (woken.status(), &answered["status"]),
        (ApprovalStatus::Approved, &json!("approved"))
    );
    assert_eq!(verdict(&sidecar, &changed).await, Ask);
    let allowed = decide(&sidecar, &approved).await;
    assert_eq!((allowed.verdict(), allowed.source()), (Allow, Source::Approver));
    assert_eq!(allowed.approval.unwrap().answered_by, answered["answered_by"]);
    assert_ne!(asked(&sidecar, &approved).await, id);

    let (status, problem) =
        control.admin.send(Method::GET, &format!("{APPROVALS}/none"), None).await;
    assert_eq!((status, &problem["code"]), (404, &json!("approval_not_found")));
}

#[tokio::test]
async fn of_many_racing_answers_one_stands() {
    let (control, sidecar) = fleet(&[]).await;
    let id = asked(&sidecar, &call("bot", "pay")).await;
    let paths = ["approve", "deny"]
        .repeat(8)
        .into_iter()
        .map(|verb| format!("{APPROVALS}/{id}/{verb}"))
        .collect::<Vec<_>>();
    let answers =
        join_all(paths.iter().map(|path| control.admin.send(Method::POST, path, None))).await;
    let (stood, refused): (Vec<_>, Vec<_>) =
        answers.into_iter().partition(|(status, _)| *status == 200);
    assert_eq!(stood.len(), 1);
    assert!(
        refused
            .iter()
            .all(|(status, problem)| *status == 409 && problem["code"] == "already_resolved")
    );
    let expected = if stood[0].1["status"] == "approved" { Allow } else { Deny };
    assert_eq!(sidecar.verdict("bot", "pay").await, expected);
}

#[tokio::test]
async fn of_two_pods_racing_for_one_approval_one_runs_and_only_it_may_retry() {
    let (control, first) = fleet(&[]).await;
    let pods = [first, control.sidecar(&["bot"], &[]).await];
    for round in 0..5 {
        let request =
            DecideRequest { call_id: "same".into(), ..call("bot", &format!("pay-{round}")) };
        approve(&control, &asked(&pods[0], &request).await, json!({})).await;
        let verdicts = join_all(pods.iter().map(|pod| verdict(pod, &request))).await;
        assert_eq!(verdicts.iter().filter(|verdict| **verdict == Allow).count(), 1);
        assert_eq!(join_all(pods.iter().map(|pod| verdict(pod, &request))).await, verdicts);
        let winner = &pods[usize::from(verdicts[1] == Allow)];
        assert_eq!(
            verdict(winner, &DecideRequest { call_id: "other".into(), ..request.clone() }).await,
            Ask
        );
        for _ in 1..sidegate::limits::RETRIES {
            assert_eq!(verdict(winner, &request).await, Allow);
        }
        assert_eq!(verdict(winner, &request).await, Ask);
    }
}

#[tokio::test]
async fn an_approval_never_lifts_a_deny() {
    let (control, sidecar) = fleet(&[]).await;
    approve(&control, &asked(&sidecar, &call("bot", "pay")).await, json!({"scope": "always"}))
        .await;
    let ahead = json!({"agent": "*", "pattern": "*"});
    control.admin.post("/v1/remembered-approvals?wait=30s", ahead).await;
    assert_eq!(sidecar.verdict("bot", "bash:ls").await, Allow);
    assert_eq!(sidecar.verdict("bot", "bash:rm a").await, Deny);
    control
        .admin
        .put("/v1/agents/bot/permissions?wait=30s", json!({"allow": [{"tool": "x"}], "deny": []}))
        .await;
    assert_eq!(sidecar.verdict("bot", "pay").await, Deny);
}

#[tokio::test]
async fn always_survives_restarts_serves_one_agent_and_ends_when_revoked() {
    let (mut control, mut sidecar) = fleet(&[]).await;
    let id = asked(&sidecar, &call("bot", "bash:git status -s")).await;
    let answer = approve(&control, &id, json!({"scope": "always", "reusable_scope": true})).await;
    assert_eq!(answer["pattern"], "bash:git status *");
    control.process.kill();
    sidecar.restart().await;
    assert_eq!(sidecar.verdict("bot", "bash:git status").await, Allow);
    let unasked = sidecar.decide("bot", "bash:git push").await;
    assert_eq!((unasked.verdict(), unasked.source()), (Deny, Source::Unavailable));

    control.restart().await;
    let gateway = control.sidecar(&[], &[]).await;
    assert_eq!(gateway.verdict("bot", "bash:git status -b").await, Allow);
    for other in ["other", ""] {
        assert_eq!(gateway.verdict(other, "bash:git status").await, Ask);
    }
    assert_eq!(control.run(&["approvals", "remembered", "--json"]).json()[0]["id"], id);
    assert_eq!(control.run(&["approvals", "revoke", &id, "--wait", "30s"]).code, 0);
    assert_eq!(sidecar.verdict("bot", "bash:git status -s").await, Ask);
}

#[tokio::test]
async fn a_session_answer_is_bound_to_its_user_and_session_and_a_refusal_beats_an_approval() {
    let (control, sidecar) = fleet(&[]).await;
    let make = in_session("s1", "bash:make deploy");
    approve(&control, &asked(&sidecar, &make).await, json!({"scope": "session"})).await;
    assert_eq!(verdict(&sidecar, &in_session("s1", "bash:make  'deploy'")).await, Allow);
    assert_eq!(verdict(&sidecar, &in_session("s2", "bash:make deploy")).await, Ask);
    assert_eq!(verdict(&sidecar, &DecideRequest { user: "u2".into(), ..make.clone() }).await, Ask);
    control.admin.delete("/v1/agents/bot/sessions/s1?wait=30s").await;
    let id = asked(&sidecar, &make).await;

    let refusal =
        json!({"scope": "always", "pattern": "bash:make *", "comment": "use the pipeline"});
    control.admin.post(&format!("{APPROVALS}/{id}/deny?wait=30s"), refusal).await;
    assert!(wait(&sidecar, &id).await.reason.contains("use the pipeline"));
    assert_eq!(
        control
            .run(&[
                "approvals",
                "create",
                "bash:make test",
                "--agent",
                "bot",
                "--scope",
                "always",
                "--wait"
            ])
            .code,
        0
    );
    assert_eq!(sidecar.verdict("bot", "bash:make test").await, Deny);
}

#[tokio::test]
async fn remembered_secret_is_neither_shown_nor_stored() {
    let (control, sidecar) = fleet(&[]).await;
    let as_a_list = DecideRequest {
        arguments_json: json!({"command": ["push", "--password", "hunter2-listed"]}).to_string(),
        ..call("bot", "bash")
    };
    let with_secret = json!({"agent": "bot", "pattern": "bash:login * --password hunter2-pattern"});
    let (status, problem) =
        control.admin.send(Method::POST, "/v1/remembered-approvals", Some(with_secret)).await;
    assert!(status == 400 && !problem.to_string().contains("hunter2"), "{problem}");
    let pattern = "bash:login --token * --password *";
    let mut ids = Vec::new();
    for (request, pattern) in [
        (call("bot", "bash:deploy --password hunter2-plain"), None),
        (call("bot", "bash:API_TOKEN=hunter2-script make $TARGET"), None),
        (as_a_list, None),
        (call("bot", "bash:login --token a --password hunter2-pattern"), Some(pattern)),
    ] {
        let id = asked(&sidecar, &request).await;
        let answer = approve(&control, &id, json!({"scope": "always", "pattern": pattern})).await;
        for path in [
            format!("/v1/history/{}", answer["revision"]),
            "/v1/remembered-approvals".into(),
            APPROVALS.into(),
        ] {
            let shown = control.admin.get(&path).await.to_string();
            let is_masked = shown.contains("[masked]") || pattern.is_some();
            assert!(is_masked && !shown.contains("hunter2"), "{path}: {shown}");
        }
        assert_eq!(
            [verdict(&sidecar, &request).await, verdict(&sidecar, &request).await],
            [Allow; 2]
        );
        ids.push(id);
    }
    let newest = &control.admin.get("/v1/remembered-approvals").await["remembered"][0];
    assert_eq!(newest["pattern"], pattern);
    assert_eq!(sidecar.verdict("bot", "bash:deploy --password another").await, Ask);

    let refused = call("bot", "bash:wipe --password hunter2-refused");
    let id = asked(&sidecar, &refused).await;
    control
        .admin
        .post(&format!("{APPROVALS}/{id}/deny?wait=10s"), json!({"scope": "always"}))
        .await;
    assert_eq!(sidecar.verdict("bot", "bash:ls; wipe --password hunter2-refused").await, Deny);
    assert_eq!(sidecar.verdict("bot", "bash:ls; wipe --password another").await, Ask);

    let dump = control.run(&["control", "dump", "-", "--data", "data"]).stdout;
    let snapshot = std::fs::read(sidecar.data().join("snapshot")).unwrap();
    for stored in [&dump, &*String::from_utf8_lossy(&snapshot)] {
        assert!(stored.contains("bash:deploy --password [masked]"));
        assert!(!stored.contains("hunter2"), "{stored}");
    }

    for id in ids {
        control.admin.delete(&format!("/v1/remembered-approvals/{id}")).await;
    }
    let dump = control.run(&["control", "dump", "-", "--data", "data"]).stdout;
    assert!(
        dump.contains("bash:deploy --password [masked]") && !dump.contains("hunter2"),
        "{dump}"
    );
}

#[tokio::test]
async fn an_agent_cannot_answer_and_the_self_guard_takes_only_once() {
    let (control, sidecar) = fleet(&[]).await;
    let id = asked(&sidecar, &call("bot", "bash:sidegate approvals approve x")).await;
    let path = format!("{APPROVALS}/{id}/approve");
    for (role, agent, expected) in
        [("sidecar", "bot", 403), ("viewer", "bot", 403), ("approver", "other", 404)]
    {
        let (_, token) = control.token(role, &[agent]).await;
        assert_eq!(
            control.admin.with_token(&token).send(Method::POST, &path, None).await.0,
            expected,
            "{role}"
        );
    }
    assert_eq!(control.admin.with_token("guess").send(Method::POST, &path, None).await.0, 401);
    for body in [
        json!({"scope": "always"}),
        json!({"pattern": "*"}),
        json!({"scope": "forever"}),
        json!({"scop": "once"}),
    ] {
        assert_eq!(control.admin.send(Method::POST, &path, Some(body)).await.0, 400);
    }
    let approver = control.admin.with_token(&control.token("approver", &[]).await.1);
    let for_all = json!({"agent": "*", "pattern": "*"});
    assert_eq!(approver.send(Method::POST, "/v1/remembered-approvals", Some(for_all)).await.0, 403);
    assert_eq!(approver.post(&path, json!({"reusable_scope": true})).await["scope"], "once");
}

#[tokio::test]
async fn an_unanswered_approval_is_denied_as_expired() {
    let (control, sidecar) = fleet(&["--approval-timeout", "1s"]).await;
    let request = DecideRequest { call_id: "1".into(), ..call("bot", "pay") };
    let id = asked(&sidecar, &request).await;
    let closed = wait(&sidecar, &id).await;
    assert!(closed.status() == ApprovalStatus::Denied && closed.reason.contains("expired"));
    assert_eq!(verdict(&sidecar, &request).await, Deny);
    assert_eq!(
        control.admin.send(Method::POST, &format!("{APPROVALS}/{id}/approve"), None).await.0,
        409
    );
    assert_eq!(
        control.admin.get(&format!("{APPROVALS}?status=pending")).await["approvals"],
        json!([])
    );
    assert_eq!(
        control.admin.get(&format!("{APPROVALS}?status=denied&agent=bot")).await["approvals"][0]["expired"],
        true
    );
    assert_ne!(asked(&sidecar, &call("bot", "pay")).await, id);
}

#[tokio::test]
async fn a_wait_outlasts_a_kill_of_the_control_plane() {
    let (mut control, sidecar) = fleet(&[]).await;
    let id = asked(&sidecar, &call("bot", "pay")).await;
    let answering = async {
        control.restart().await;
        approve(&control, &id, json!({})).await
    };
    assert_eq!(tokio::join!(wait(&sidecar, &id), answering).0.status(), ApprovalStatus::Approved);
}

#[tokio::test]
async fn dont_ask_and_a_local_prompt_open_nothing_but_an_answer_made_ahead_counts() {
    let (control, sidecar) = fleet(&[]).await;
    let silent = DecideRequest { mode: Mode::DontAsk.into(), ..call("bot", "bash:make deploy") };
    assert_eq!(verdict(&sidecar, &silent).await, Deny);
    let local = decide(&sidecar, &DecideRequest { local_prompt: true, ..call("bot", "pay") }).await;
    assert_eq!((local.verdict(), local.approval), (Ask, None));
    assert_eq!(control.admin.get(APPROVALS).await["approvals"], json!([]));
    control
        .admin
        .post("/v1/remembered-approvals", json!({"agent": "bot", "call": "bash:make deploy"}))
        .await;
    assert_eq!([verdict(&sidecar, &silent).await, verdict(&sidecar, &silent).await], [Allow, Deny]);
}

#[tokio::test]
async fn the_limits_on_pending_approvals_and_their_arguments_hold() {
    let (control, sidecar) = fleet(&[]).await;
    let large = DecideRequest {
        arguments_json: json!({"text": "x".repeat(1 << 20), "to": "a"}).to_string(),
        ..call("bot", "mail")
    };
    let shown = control.admin.get(&format!("{APPROVALS}/{}", asked(&sidecar, &large).await)).await;
    assert_eq!((&shown["args_cut"], &shown["args"]["to"]), (&json!(true), &json!("a")));
    for n in 1..sidegate::limits::PENDING_APPROVALS {
        asked(&sidecar, &call("bot", &format!("tool-{n}"))).await;
    }
    let refused = sidecar.decide("bot", "one-more").await;
    assert!(
        refused.verdict() == Deny && refused.reason.contains("limit of 1000"),
        "{}",
        refused.reason
    );
    assert_eq!(control.run(&["approvals", "--json"]).json().as_array().unwrap().len(), 1000);
}

#[tokio::test]
async fn watch_shows_the_call_as_text_and_takes_the_answer_from_the_keyboard() {
    let (control, sidecar) = fleet(&[]).await;
    let id = asked(&sidecar, &call("bot", "bash:npm run build \u{1b}[2K\u{202e}")).await;
    let mut watch = Home::new().command(&["approvals", "watch", "--control", &control.admin.url]);
    let watch = watch
        .current_dir("/")
        .env("SIDEGATE_TOKEN", Control::ADMIN_TOKEN)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped());
    let mut watch = watch.spawn().unwrap();
    watch.stdin.take().unwrap().write_all(b"what\np\n").unwrap();
    assert_eq!(wait(&sidecar, &id).await.status(), ApprovalStatus::Approved);
    // The end of its input ends it at the next question.
    asked(&sidecar, &call("bot", "pay")).await;
    let shown = String::from_utf8(watch.wait_with_output().unwrap().stdout).unwrap();
    assert!(
        shown.contains(r"| npm run build \u{1b}[2K\u{202e}") && !shown.contains('\u{1b}'),
        "{shown}"
    );
    sidecar.comes_to(Allow, "bot", "bash:npm run build -- --watch").await;
}

#[tokio::test]
async fn the_webhook_is_signed_masked_and_tried_again_even_after_a_kill() {
    let (received, is_up) = (Arc::new(Mutex::new(Vec::new())), Arc::new(Mutex::new(false)));
    let (log, up) = (received.clone(), is_up.clone());
    let hook = post(async move |headers: HeaderMap, body: String| {
        log.lock().push((headers, body));
        if *up.lock() { StatusCode::NO_CONTENT } else { StatusCode::BAD_GATEWAY }
    });
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("http://{}/", listener.local_addr().unwrap());
    tokio::spawn(axum::serve(listener, Router::new().route("/", hook)).into_future());
    let keys = Home::new();
    let secret = keys.write("secret", "shared-secret\n");
    let (mut control, sidecar) =
        fleet(&["--webhook-url", &url, "--webhook-secret-file", secret.to_str().unwrap()]).await;

    let id =
        asked(&sidecar, &call("bot", "bash:deploy --password hunter2-hunter2 '<!channel>'")).await;
    control.process.logs("the webhook failed").await;
    eventually("a second attempt", async || received.lock().len() > 1).await;
    control.process.kill();
    let failed = std::mem::take(&mut *received.lock());
    *is_up.lock() = true;
    control.restart().await;
    control.admin.post("/v1/agents/bot/quarantine", json!({"reason": "odd"})).await;
    let of_type = async |kind: &str| {
        until(kind, async || received.lock().iter().find(|(_, body)| body.contains(kind)).cloned())
            .await
    };
    assert!(of_type("agent.quarantined").await.1.contains("odd"));
    let (headers, body) = of_type("approval.created").await;

    let header = |name| headers[name].to_str().unwrap();
    let signed = format!("{}.{}.{body}", header("webhook-id"), header("webhook-timestamp"));
    let signature =
        BASE64_STANDARD.decode(header("webhook-signature").strip_prefix("v1,").unwrap()).unwrap();
    Hmac::<sha2::Sha256>::new_from_slice(b"shared-secret")
        .unwrap()
        .chain_update(signed)
        .verify_slice(&signature)
        .unwrap();
    assert_eq!(failed[0].0["webhook-id"], header("webhook-id"));
    let notice: Value = serde_json::from_str(&body).unwrap();
    assert!(
        notice["data"]["id"] == id
            && !body.contains("hunter2")
            && !notice["text"].as_str().unwrap().contains('<'),
        "{body}"
    );

    let path = format!("{APPROVALS}/{id}");
    let viewer = control.admin.with_token(&control.token("viewer", &[]).await.1);
    assert!(control.admin.get(&path).await.to_string().contains("hunter2"));
    assert!(!viewer.get(&path).await.to_string().contains("hunter2"));
    assert!(
        !control
            .admin
            .post(&format!("{path}/deny"), json!({}))
            .await
            .to_string()
            .contains("hunter2")
    );
}
