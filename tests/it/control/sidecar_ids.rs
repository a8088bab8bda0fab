//! No sidecar hides another by presenting its id.

use std::fs;

use reqwest::Method;
use sidegate::proto::{Goodbye, Hello, Verdict, subscribe_request::Message};

use crate::{
    harness::{Control, Home, Sidecar, eventually},
    rest::each,
    rest_subscriber::{Subscriber, hello},
};

on_both_databases! {
    token_of_another_agent_does_not_replace_a_disconnected_sidecar,
    copied_data_directory_gets_its_own_entry,
    earlier_process_gets_its_own_entry_and_a_restart_does_not,
}

async fn list_states(control: &Control) -> Vec<String> {
    let page = control.admin.get("/v1/sidecars").await;
    each(&page["sidecars"], "state").into_iter().map(String::from).collect()
}

async fn token_of_another_agent_does_not_replace_a_disconnected_sidecar(store_args: &[&str]) {
    let control = Control::start(store_args).await;
    let mut victim = control.sidecar(&["a"], &[]).await;
    let id = fs::read_to_string(victim.data().join("sidecar.id")).unwrap();
    victim.process.kill();
    eventually("a disconnection", async || list_states(&control).await == ["disconnected"]).await;

    let (_, token) = control.token("sidecar", &["b"]).await;
    let mut other = Subscriber::greet(&control, &token, hello(&id, &[])).await.unwrap();
    other.enforce().await;
    let output = control.run(&["agents", "quarantine", "a", "--wait", "200ms"]);
    assert!(output.code == 1 && output.stderr.contains(&id), "{output:?}");

    victim.restart().await;
    victim.comes_to(Verdict::Quarantine, "a", "tool").await;
    assert_eq!(list_states(&control).await, ["connected"; 2]);
}

async fn copied_data_directory_gets_its_own_entry(store_args: &[&str]) {
    let control = Control::start(store_args).await;
    let original = control.sidecar(&["a"], &["--name", "original"]).await;
    original.process.signal("STOP");
    let home = Home::new();
    home.write("data/sidecar.id", fs::read(original.data().join("sidecar.id")).unwrap());
    home.write("token", original.process.home.read("token"));
    let args = ["--control", &control.admin.url, "--token-file", "token"];
    let copy = Sidecar::spawn(home, &args).await.ready().await;

    let path = "/v1/agents/a/quarantine?wait=1s";
    let (status, response) = control.admin.send(Method::POST, path, None).await;
    assert_eq!(status, 202);
    assert!(each(&response["enforcement"]["unconfirmed"], "name").contains(&"original"));

    original.process.signal("CONT");
    let response = control.admin.ok(Method::POST, "/v1/agents/a/quarantine?wait=60s", None).await;
    assert_eq!(response["enforcement"]["confirmed"], 2);
    for sidecar in [original, copy] {
        assert_eq!(sidecar.verdict("a", "tool").await, Verdict::Quarantine);
    }
}

/// As in clones of a virtual machine, where the directory is identical too.
async fn earlier_process_gets_its_own_entry_and_a_restart_does_not(store_args: &[&str]) {
    let control = Control::start(store_args).await;
    let connect = async |instance_id: &str| {
        let (instance_id, directory_id) = (instance_id.into(), "same".into());
        let hello = Hello { instance_id, directory_id, ..hello("s", &["a"]) };
        Subscriber::greet(&control, Control::ADMIN_TOKEN, hello).await.unwrap()
    };
    let (mut first, _second) = (connect("1").await, connect("2").await);
    first.end().await;
    assert_eq!(list_states(&control).await, ["connected"]);
    let first = connect("1").await;
    assert_eq!(list_states(&control).await, ["connected"; 2]);

    drop(first);
    eventually("a disconnection", async || list_states(&control).await[1] == "disconnected").await;
    let mut restarted = connect("3").await;
    assert_eq!(list_states(&control).await, ["connected"; 2]);

    // A restart replaces its predecessor's open stream, not the entry of a sidecar that has left.
    restarted.say(Message::Goodbye(Goodbye {}));
    restarted.end().await;
    let _restarted = connect("4").await;
    assert_eq!(list_states(&control).await, ["connected"]);
}
