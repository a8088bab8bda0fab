//! A sidecar that follows a real control plane, through kills, outages and lost data.

use std::{fs, path::Path};

use serde_json::json;
use sidegate::proto::{FilterToolsRequest, Source, Tool, Verdict};
use tonic::Code;

use crate::harness::{Control, Relay, Sidecar, call, eventually};

async fn trip_wire(control: &Control) {
    let file = json!({"rules": [{"id": "exfiltration", "tool": "dump", "action": "quarantine"}]});
    control.admin.put("/v1/files/wire", file).await;
}

fn copy_folder(from: &Path, to: &Path) {
    fs::remove_dir_all(to).ok();
    fs::create_dir(to).unwrap();
    for file in fs::read_dir(from).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), to.join(file.file_name())).unwrap();
    }
}

#[tokio::test]
async fn a_write_that_waited_is_enforced_and_outlives_a_kill_of_both_sides() {
    let mut control = Control::start(&[]).await;
    let mut sidecar = control.sidecar(&["bot"], &[]).await;
    assert_eq!(sidecar.verdict("", "anything").await, Verdict::Allow);
    for round in 0..3 {
        let (tool, before) = (format!("tool-{round}"), format!("tool-{}", round - 1));
        let lists = json!({"allow": [{"tool": tool}], "deny": []});
        let receipt = control.admin.put("/v1/agents/bot/permissions?wait=30s", lists).await;
        assert_eq!(receipt["enforcement"]["confirmed"], 1);
        assert_eq!(sidecar.verdict("", &before).await, Verdict::Deny);
        control.process.kill();
        sidecar.restart().await;
        let answer = sidecar.decide("", &tool).await;
        assert_eq!(
            (answer.verdict(), answer.revision.into()),
            (Verdict::Allow, receipt["revision"].clone())
        );
        assert_eq!(sidecar.verdict("", &before).await, Verdict::Deny);
        control.restart().await;
        assert_eq!(control.admin.get("/v1/agents/bot/permissions").await["allow"][0]["tool"], tool);
    }
}

#[tokio::test]
async fn a_gateway_that_packs_its_lists_keeps_every_change() {
    let control = Control::start(&[]).await;
    let sidecar = control.sidecar(&[], &["--log-level", "debug"]).await;
    let mut writes = 0;
    while writes < 200 || !sidecar.process.log().contains("packed the permission lists") {
        control.allow(&format!("bot-{}", writes % 100), &["any", &format!("own-{writes}")]).await;
        writes += 1;
        assert!(writes < 100_000, "it never packed");
    }
    for write in (writes - 100..writes).rev() {
        let agent = format!("bot-{}", write % 100);
        sidecar.comes_to(Verdict::Allow, &agent, &format!("own-{write}")).await;
        assert_eq!(sidecar.verdict(&agent, "any").await, Verdict::Allow);
        assert_eq!(sidecar.verdict(&agent, &format!("own-{}", write - 100)).await, Verdict::Deny);
    }
}

#[tokio::test]
async fn a_sidecar_decides_through_an_outage_and_catches_up_on_what_it_missed() {
    let mut control = Control::start(&[]).await;
    control.allow("bot", &["first"]).await;
    let mut sidecar = control.sidecar(&[], &[]).await;
    control.process.kill();
    sidecar.process.logs("not following the control plane").await;
    assert_eq!(sidecar.verdict("bot", "first").await, Verdict::Allow);
    control.restart().await;
    control.allow("bot", &["second"]).await;
    sidecar.comes_to(Verdict::Allow, "bot", "second").await;

    sidecar.process.kill();
    control.allow("bot", &["third"]).await;
    sidecar.restart().await;
    sidecar.comes_to(Verdict::Allow, "bot", "third").await;
    assert!(!sidecar.process.log().contains("loaded the policy"), "it did not resume");
}

#[tokio::test]
async fn with_no_snapshot_a_sidecar_is_alive_but_not_ready_and_says_why() {
    let mut control = Control::start(&[]).await;
    let (_, token) = control.token("sidecar", &[]).await;
    control.process.kill();
    let sidecar = Sidecar::following(&control.admin.url, &token, &[]).await;
    sidecar.process.logs("not following the control plane").await;
    sidecar.ops.get("/healthz").await;
    let (status, why) = sidecar.ops.send(reqwest::Method::GET, "/readyz", None).await;
    assert!(status == 503 && why.as_str().unwrap().contains(&control.admin.url), "{why}");
    assert_eq!(sidecar.try_decide(call("bot", "a")).await.unwrap_err().code(), Code::Unavailable);
    control.restart().await;
    sidecar.comes_to(Verdict::Allow, "bot", "a").await;
}

#[tokio::test]
async fn a_silent_link_is_given_up_and_a_stale_policy_denies_across_a_restart() {
    let control = Control::start(&[]).await;
    let (relay, (_, token)) =
        (Relay::to(&control.admin.url).await, control.token("sidecar", &[]).await);
    let mut sidecar = Sidecar::following(&relay.url, &token, &["--max-staleness", "2s"]).await;
    sidecar.comes_to(Verdict::Allow, "bot", "a").await;
    relay.go_silent();
    let denied = sidecar.comes_to(Verdict::Deny, "bot", "a").await;
    assert!(
        denied.source() == Source::Unavailable && denied.reason.contains("stale"),
        "{denied:?}"
    );
    sidecar.process.logs("gone silent").await;

    sidecar.restart().await;
    assert_eq!(sidecar.verdict("bot", "a").await, Verdict::Deny);
    assert_eq!(sidecar.ops.metric("sidegate_policy_fresh").await, 0.0);
    let tools = vec![Tool { name: "a".into(), ..Tool::default() }];
    let filter = FilterToolsRequest { agent: "bot".into(), tools, ..Default::default() };
    assert_eq!(sidecar.client().filter_tools(filter).await.unwrap().into_inner().hidden.len(), 1);
    relay.lead_to(&control.admin.url);
    sidecar.comes_to(Verdict::Allow, "bot", "a").await;
}

#[tokio::test]
async fn a_sidecar_serves_only_the_agents_of_its_token_even_from_its_saved_snapshot() {
    let mut control = Control::start(&[]).await;
    control.allow("secret-agent", &["a"]).await;
    let (_, token) = control.token("sidecar", &["bot", "coder-*"]).await;
    let pretender =
        Sidecar::following(&control.admin.url, &token, &["--agent", "secret-agent"]).await;
    pretender.process.logs("refuses the token").await;
    assert!(!pretender.ops.is_ready().await);

    let mut gateway = Sidecar::following(&control.admin.url, &token, &[]).await;
    gateway.process.logs("INFO following").await;
    control.process.kill();
    gateway.restart().await;
    assert_eq!(gateway.verdict("coder-1", "a").await, Verdict::Allow);
    for agent in ["secret-agent", ""] {
        let refusal = gateway.try_decide(call(agent, "b")).await.unwrap_err();
        assert_eq!(refusal.code(), Code::PermissionDenied);
    }
    let saved = fs::read(gateway.data().join("snapshot")).unwrap();
    assert!(!String::from_utf8_lossy(&saved).contains("secret-agent"));

    gateway.process.set("--agent", "secret-agent");
    gateway.respawn().await;
    gateway.process.logs("saved for other agents").await;
    assert_eq!(gateway.try_decide(call("", "b")).await.unwrap_err().code(), Code::Unavailable);
}

#[tokio::test]
async fn a_revoked_token_denies_at_once_and_after_a_restart_until_a_good_one_is_given() {
    let mut control = Control::start(&[]).await;
    let (id, token) = control.token("sidecar", &["bot"]).await;
    let mut sidecar = Sidecar::following(&control.admin.url, &token, &[]).await.ready().await;
    control.admin.delete(&format!("/v1/tokens/{id}")).await;
    assert!(sidecar.comes_to(Verdict::Deny, "bot", "a").await.reason.contains("revoked"));
    sidecar.process.logs("refuses the token").await;
    control.process.kill();
    sidecar.restart().await;
    assert_eq!(sidecar.verdict("bot", "a").await, Verdict::Deny);

    control.restart().await;
    sidecar.process.home.write("token", control.token("sidecar", &["bot"]).await.1 + "\r\n");
    sidecar.comes_to(Verdict::Allow, "bot", "a").await;
}

#[tokio::test]
async fn a_token_goes_to_another_machine_only_under_tls() {
    let home = crate::harness::Home::new();
    home.write("token", "a-token");
    let ports = ["--listen", "127.0.0.1:0", "--ops-listen", "127.0.0.1:0"];
    let follow = ["sidecar", "--control", "http://control.invalid:7420", "--token-file", "token"];
    let ran = home.run(&[&follow[..], &ports].concat());
    assert!(ran.code == 1 && ran.stderr.contains("--insecure-plaintext"), "{ran:?}");
}

#[tokio::test]
async fn a_quarantine_raised_in_an_outage_outlives_a_restart_and_then_reaches_the_others() {
    let mut control = Control::start(&[]).await;
    trip_wire(&control).await;
    let (mut first, second) =
        (control.sidecar(&["bot"], &[]).await, control.sidecar(&[], &[]).await);
    control.process.kill();
    assert_eq!(first.verdict("", "dump").await, Verdict::Quarantine);
    first.restart().await;
    assert_eq!(first.verdict("", "search").await, Verdict::Quarantine);
    assert_eq!(second.verdict("bot", "search").await, Verdict::Allow);
    assert!(sidegate::sidecar::release(&first.data(), "bot").is_err());

    control.restart().await;
    second.comes_to(Verdict::Quarantine, "bot", "search").await;
    first.process.kill();
    control.admin.post("/v1/agents/bot/release", json!({})).await;
    second.comes_to(Verdict::Allow, "bot", "search").await;
    first.restart().await;
    first.comes_to(Verdict::Allow, "", "search").await;

    assert_eq!(second.verdict("bot", "dump").await, Verdict::Quarantine);
    first.comes_to(Verdict::Quarantine, "", "search").await;
}

#[tokio::test]
async fn a_restored_backup_raises_an_alarm_and_ends_no_quarantine() {
    let mut control = Control::start(&[]).await;
    let mut sidecar = control.sidecar(&[], &[]).await;
    let backup = control.process.home.path().join("backup");
    control.process.terminate().await;
    copy_folder(&control.data(), &backup);
    control.restart().await;
    control.allow("bot", &["lost"]).await;
    control.admin.post("/v1/agents/rogue/quarantine?wait=30s", json!({})).await;
    sidecar.process.kill();

    control.process.kill();
    copy_folder(&backup, &control.data());
    control.restart().await;
    for tool in ["one", "two", "three", "new"] {
        control.allow("other", &[tool]).await;
    }
    sidecar.restart().await;
    sidecar.process.logs("history diverged").await;
    sidecar.comes_to(Verdict::Deny, "other", "three").await;
    assert_eq!(sidecar.verdict("bot", "anything").await, Verdict::Allow);
    assert_eq!(sidecar.verdict("rogue", "anything").await, Verdict::Quarantine);
    assert_eq!(sidecar.ops.metric("sidegate_history_divergences_total").await, 1.0);
    assert_eq!(control.admin.get("/v1/status").await["quarantines"], 1);
}

#[tokio::test]
async fn a_different_store_is_refused_until_an_operator_accepts_it() {
    let mut control = Control::start(&[]).await;
    control.allow("bot", &["a"]).await;
    let mut sidecar =
        Sidecar::following(&control.admin.url, Control::ADMIN_TOKEN, &[]).await.ready().await;
    control.process.kill();
    fs::remove_dir_all(control.data()).unwrap();
    control.restart().await;
    let store = control.admin.get("/v1/status").await["store_id"].as_str().unwrap().to_owned();
    sidecar.process.logs(&format!("--accept-store {store}")).await;
    assert_eq!(sidecar.verdict("bot", "b").await, Verdict::Deny);
    let refusal =
        async || control.admin.get("/v1/sidecars").await["sidecars"][0]["refusal"].is_string();
    eventually("the refusal in the list of sidecars", refusal).await;
    let age = async || sidecar.ops.metric("sidegate_policy_age_seconds").await >= 3.0;
    eventually("the old policy to age, heartbeats or not", age).await;

    sidecar.process.set("--accept-store", &store);
    sidecar.restart().await;
    sidecar.comes_to(Verdict::Allow, "bot", "b").await;
}

#[tokio::test]
async fn a_stopped_sidecar_is_waited_for_unless_it_cannot_come_back_with_its_old_policy() {
    let control = Control::start(&[]).await;
    for (agent, args, unconfirmed) in [("kept", &[][..], 1), ("pod", &["--ephemeral"], 0)] {
        let mut sidecar = control.sidecar(&[agent], args).await;
        let path = format!("/v1/agents/{agent}/permissions");
        let lists = |tool| json!({"allow": [{"tool": tool}], "deny": []});
        control.admin.put(&format!("{path}?wait=30s"), lists("old")).await;
        assert!(sidecar.process.terminate().await.success());
        eventually("the control plane to hear of it", async || {
            let receipt = control.admin.put(&format!("{path}?wait=50ms"), lists("new")).await;
            receipt["enforcement"]["unconfirmed"].as_array().unwrap().len() == unconfirmed
        })
        .await;
        assert_eq!(sidecar.data().join("snapshot").exists(), unconfirmed == 1);
    }
}
