//! `sidegate serve`: both halves in one process.

use std::fs;

use serde_json::json;
use sidegate::proto::Verdict;

use crate::harness::{Home, Process, Rest, Sidecar, eventually};

const SERVE: [&str; 7] = [
    "serve",
    "--listen",
    "127.0.0.1:0",
    "--ops-listen",
    "127.0.0.1:0",
    "--control-listen",
    "127.0.0.1:0",
];

/// The sidecar half, and the admin's client of the other.
async fn serve(policy: Option<&str>) -> (Sidecar, Rest) {
    let (home, mut args) = (Home::new(), SERVE.to_vec());
    if let Some(policy) = policy {
        home.write("policy.yaml", policy);
        args.extend(["--policy", "policy.yaml"]);
    }
    let mut process = Process::spawn(home, &args, &[]);
    let control = Rest::new(&process.listening("control", "--control-listen").await);
    let sidecar = Sidecar::of(process).await.ready().await;
    let key = sidecar.process.home.path().join(".local/share/sidegate/admin.key");
    let admin = control.with_token(fs::read_to_string(key).unwrap().trim());
    (sidecar, admin)
}

#[tokio::test]
async fn with_no_set_up_it_serves_and_the_commands_that_it_suggests_work() {
    let (mut served, admin) = serve(None).await;
    eventually("the welcome", async || served.process.stdout().contains("sidegate status")).await;
    let (home, welcome) = (&served.process.home, served.process.stdout());
    assert!(welcome.contains(&admin.url) && welcome.contains("admin.key"), "{welcome}");
    assert!(!welcome.contains(&format!("{}/", admin.url)), "a sign-in link in {welcome}");
    assert!(welcome.contains(&format!("--agent my-agent --sidecar {}", served.address)));
    let check = ["check", "bash:cat .env", "--agent", "my-agent"];
    assert_eq!(home.run(&[&check[..], &["--sidecar", &served.address]].concat()).code, 3);
    assert_eq!(home.run(&["status"]).code, 0);

    let lists = json!({"allow": [{"tool": "search"}], "deny": []});
    admin.put("/v1/agents/my-agent/permissions?wait=30s", lists).await;
    assert_eq!(served.verdict("my-agent", "other").await, Verdict::Deny);
    let explained = home.run(&["check", "other", "--agent", "my-agent", "--explain"]);
    assert!(explained.code == 4 && explained.stdout.contains("permissions"), "{explained:?}");
    let key = home.path().join(".local/share/sidegate/admin.key");
    assert_eq!(served.decide("thief", &format!("read:{}", key.display())).await.guard, "self");

    let second = home.run(&SERVE);
    assert!(second.code == 1 && second.stderr.contains("its own --data"), "{second:?}");
    assert!(served.process.terminate().await.success());
}

#[tokio::test]
async fn its_file_is_applied_when_the_content_changes_and_not_by_a_restart() {
    let allowing = |tool: &str| format!("agents: {{bot: {{allow: [{{tool: {tool}}}], deny: []}}}}");
    let (mut served, admin) = serve(Some(&allowing("a"))).await;
    assert_eq!(served.verdict("bot", "b").await, Verdict::Deny);
    served.process.home.write("policy.yaml", allowing("b"));
    served.comes_to(Verdict::Allow, "bot", "b").await;

    admin.put("/v1/agents/bot/permissions", json!({"allow": [{"tool": "api"}], "deny": []})).await;
    served.restart().await;
    assert_eq!(served.verdict("bot", "api").await, Verdict::Allow);

    served.process.kill();
    served.process.home.write("policy.yaml", allowing("c"));
    served.restart().await;
    assert_eq!(served.verdict("bot", "api").await, Verdict::Deny);
}

#[tokio::test]
async fn an_edit_that_is_bad_or_opens_an_agent_is_not_applied_unless_forced() {
    let (mut served, _) = serve(Some("agents: {bot: {allow: [{tool: a}]}}")).await;
    served.process.home.write(
        "policy.yaml",
        "agents: {bot: {allow: [{tool: a}]}}\nrules: [{when: '1 +', action: deny}]",
    );
    served.process.logs("policy.yaml:2").await;
    served.process.home.write("policy.yaml", "rules: [{tool: x, action: deny}]");
    served.process.logs("force").await;
    assert_eq!(served.verdict("bot", "b").await, Verdict::Deny);

    served.process.respawn();
    assert_eq!(served.process.exit().await.code(), Some(1));
    served.process.args.push("--force".into());
    served.restart().await;
    assert_eq!(served.verdict("bot", "b").await, Verdict::Allow);
}
