//! Another process binds the port of a control plane or a sidecar that is down.

use std::{fs, io::Write, process::Stdio, sync::Arc};

use parking_lot::Mutex;
use sidegate::proto::Verdict;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpListener,
    task::block_in_place,
};

use crate::harness::{Control, Home, Process, Sidecar, eventually};

const CHALLENGE_BYTES: usize = 64;

/// Sends `response` on each connection, and records all that each client sent.
async fn start_impostor(address: &str, response: Vec<u8>) -> Arc<Mutex<Vec<Vec<u8>>>> {
    let listener = TcpListener::bind(address.trim_start_matches("http://")).await.unwrap();
    let connections = Arc::<Mutex<Vec<Vec<u8>>>>::default();
    let recorded = connections.clone();
    tokio::spawn(async move {
        while let Ok((mut stream, _)) = listener.accept().await {
            let mut received = Vec::new();
            stream.write_all(&response).await.ok();
            stream.read_to_end(&mut received).await.ok();
            recorded.lock().push(received);
        }
    });
    connections
}

#[tokio::test(flavor = "multi_thread")]
async fn cli_sends_no_token_to_an_impostor() {
    let mut process = Process::spawn(Home::new(), &["control", "--listen", "127.0.0.1:0"], &[]);
    let address = process.listening("control", "--listen").await;
    let url_file = process.home.path().join(".local/share/sidegate/control.url");
    eventually("control.url", async || fs::read(&url_file).is_ok_and(|url| !url.is_empty())).await;
    assert_eq!(process.home.run(&["status"]).code, 0);
    process.kill();

    let connections = start_impostor(&address, b"HTTP/1.1 200 OK\r\n\r\n".to_vec()).await;
    let key_file = ".local/share/sidegate/admin.key";
    for (args, variable) in [
        (&["status"][..], "UNUSED"),
        (&["status"], "SIDEGATE_TOKEN"),
        (&["status", "--control", &address], "SIDEGATE_ADMIN_TOKEN"),
        (&["status", "--control", &address, "--token-file", key_file], "UNUSED"),
    ] {
        let mut command = process.home.command(args);
        let output = block_in_place(|| command.env(variable, "custom-token").output().unwrap());
        let stderr = String::from_utf8(output.stderr).unwrap();
        assert!(!output.status.success() && stderr.contains("token was not sent"), "{stderr}");
    }
    eventually("4 connections", async || connections.lock().len() == 4).await;
    assert!(connections.lock().iter().all(|received| received.len() == CHALLENGE_BYTES));
}

#[tokio::test]
async fn sidecar_sends_no_token_to_an_impostor_and_keeps_its_policy() {
    let mut control = Control::start(&[]).await;
    control.allow("bot", &["search"]).await;
    let sidecar = control.sidecar(&[], &[]).await;
    control.process.kill();
    let forged_proof = [&b"\0sidegate-proof1"[..], &[7; 32]].concat();
    let connections = start_impostor(&control.admin.url, forged_proof).await;
    // The journal and an ask each open a connection of their own.
    assert_eq!(sidecar.verdict("other", "bash:cat .env").await, Verdict::Deny);
    sidecar.process.logs("token was not sent").await;
    eventually("4 connections", async || connections.lock().len() >= 4).await;
    assert!(connections.lock().iter().all(|received| received.len() <= CHALLENGE_BYTES));
    assert_eq!(sidecar.verdict("bot", "search").await, Verdict::Allow);
    assert_eq!(sidecar.verdict("bot", "delete").await, Verdict::Deny);
}

#[tokio::test]
async fn default_clients_use_only_the_private_socket() {
    let home = Home::new();
    // The second is too long for a socket address.
    for data_home in ["short".into(), "long".repeat(if cfg!(target_os = "linux") { 40 } else { 1 })]
    {
        let data_home = home.path().join(data_home);
        let socket = format!("unix:{}/sidegate/sidecar.sock", data_home.display());
        fs::create_dir_all(data_home.join("sidegate")).unwrap();
        let run_command = |args: &[&str]| {
            let mut command = home.command(args);
            command.env("XDG_DATA_HOME", &data_home).stdin(Stdio::piped());
            let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
            let event = r#"{"tool_name": "Bash", "tool_input": {"command": "ls"}}"#;
            child.stdin.take().unwrap().write_all(event.as_bytes()).ok();
            crate::harness::Ran::from(child.wait_with_output().unwrap())
        };
        assert_eq!(run_command(&["hook", "install", "claude-code"]).code, 0);
        assert!(home.read(".claude/settings.json").contains(&socket));

        let clients = [(["check", "bash:ls"], 1), (["hook", "claude-code"], 2)];
        for (args, expected_code) in clients {
            let output = run_command(&args);
            assert!(output.code == expected_code && output.stderr.contains(&socket), "{output:?}");
        }
        let _sidecar = Sidecar::on_policy("patterns: {'*': allow}", &["--listen", &socket]).await;
        clients.iter().for_each(|(args, _)| assert_eq!(run_command(args).code, 0, "{args:?}"));
    }
}
