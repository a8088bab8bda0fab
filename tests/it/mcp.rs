//! `sidegate mcp`, with the test playing both its client and its server.

use std::{os::unix::fs::symlink, process::Stdio};

use serde_json::{Value, json};
use tokio::{
    io::{AsyncBufReadExt, AsyncRead, AsyncWrite, AsyncWriteExt, BufReader},
    net::unix::pipe,
    process::{Child, Command},
    time::timeout,
};

use crate::harness::{Control, DEADLINE, Home, Sidecar, eventually, until};

pub const POLICY: &str = r#"
rules:
  - {tool: drop, server: db, action: deny, description: tables stay}
  - {tool: migrate, action: ask}
  - {file_path: "*/vault/*", action: deny}
"#;

/// One end of a conversation in lines of JSON.
pub struct Peer {
    input: BufReader<Box<dyn AsyncRead + Unpin>>,
    output: Option<Box<dyn AsyncWrite + Unpin>>,
}

impl Peer {
    fn new(
        input: impl AsyncRead + Unpin + 'static,
        output: impl AsyncWrite + Unpin + 'static,
    ) -> Self {
        Self { input: BufReader::new(Box::new(input)), output: Some(Box::new(output)) }
    }

    pub async fn send(&mut self, message: impl ToString) {
        let line = message.to_string() + "\n";
        self.output.as_mut().unwrap().write_all(line.as_bytes()).await.unwrap();
    }

    /// Empty at the end.
    async fn line(&mut self) -> String {
        let mut line = String::new();
        timeout(DEADLINE, self.input.read_line(&mut line)).await.unwrap().unwrap();
        line
    }

    pub async fn next(&mut self) -> Value {
        serde_json::from_str(&self.line().await).unwrap()
    }

    pub fn close(&mut self) {
        self.output = None;
    }
}

/// The proxy, and its client's end.
pub fn spawn(home: &Home, sidecar: &str, args: &[&str]) -> (Child, Peer) {
    let flags = ["mcp", "--sidecar", sidecar, "--agent", "bot"];
    let mut command = Command::from(home.command(&flags));
    command.args(args).env("SIDEGATE_TIMEOUT", "60s").env("SIDEGATE_TOKEN", "secret");
    command.env("SIDEGATE_SERVER", "db");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut child = command.kill_on_drop(true).spawn().unwrap();
    let client = Peer::new(child.stdout.take().unwrap(), child.stdin.take().unwrap());
    (child, client)
}

pub fn request(id: impl Into<Value>, method: &str, params: Value) -> Value {
    json!({"jsonrpc": "2.0", "id": id.into(), "method": method, "params": params})
}

pub fn call(id: i32, tool: &str, arguments: Value) -> Value {
    request(id, "tools/call", json!({"name": tool, "arguments": arguments}))
}

pub fn result(id: impl Into<Value>, result: Value) -> Value {
    json!({"jsonrpc": "2.0", "id": id.into(), "result": result})
}

#[track_caller]
pub fn assert_refused(response: &Value, reason: &str) {
    let text = response["result"]["content"][0]["text"].as_str().unwrap_or_default();
    assert!(response["result"]["isError"] == true && text.contains(reason), "{response}");
}

struct Proxy {
    client: Peer,
    server: Peer,
    process: Child,
    home: Home,
}

impl Proxy {
    /// Its child is a shell that joins it to this test through two named pipes.
    async fn start(sidecar: &str, flags: &[&str]) -> Self {
        let home = Home::new();
        home.write("files/keep", "");
        let script = "env > env; mkfifo in out; exec 3<&0; cat <&3 > in & exec cat out";
        let command = ["--", "sh", "-c", script, "./files"];
        let (process, client) = spawn(&home, sidecar, &[flags, &command].concat());
        let open = pipe::OpenOptions::new();
        let output =
            until("the server", async || open.open_sender(home.path().join("out")).ok()).await;
        let server = Peer::new(open.open_receiver(home.path().join("in")).unwrap(), output);
        let mut proxy = Self { client, server, process, home };
        proxy.assert_nothing_reached_the_server().await;
        proxy
    }

    async fn assert_nothing_reached_the_server(&mut self) {
        let marker = json!({"jsonrpc": "2.0", "method": "notifications/marker"});
        self.client.send(&marker).await;
        // Until its writer has opened it, a named pipe reads as ended.
        let line = until("the marker", async || {
            Some(self.server.line().await).filter(|line| !line.is_empty())
        });
        assert_eq!(line.await, format!("{marker}\n"));
    }

    /// Passes a request to the server and its result back, and returns what the client gets.
    async fn round_trip(&mut self, request: Value, outcome: Value) -> Value {
        self.client.send(&request).await;
        assert_eq!(self.server.next().await, request);
        self.server.send(result(request["id"].clone(), outcome)).await;
        self.client.next().await
    }

    /// The proxy's own answer to a message.
    async fn intercepts(&mut self, message: impl ToString) -> Value {
        self.client.send(message).await;
        let answer = self.client.next().await;
        self.assert_nothing_reached_the_server().await;
        answer
    }
}

#[tokio::test]
async fn an_allowed_call_and_all_other_messages_pass_as_they_were_written() {
    let sidecar = Sidecar::on_policy(POLICY, &[]).await;
    let mut proxy = Proxy::start(&sidecar.address, &[]).await;
    let call = r#"{"id": "a", "x": 1.0, "method": "tools/call", "params": {"name": "add", "arguments": {"n": 123456789012345678901234}}}"#;
    let question = r#"{"id": "a", "method": "roots/list", "new": "\u00e9"}"#;
    let answer = r#"{"id": "a", "result": {"tools": [{"name": "drop"}], "n": 1e400}}"#;
    proxy.server.send("a banner").await;
    for (from_client, from_server) in [(call, question), (answer, answer)] {
        proxy.client.send(from_client).await;
        assert_eq!(proxy.server.line().await.trim_end(), from_client);
        proxy.server.send(from_server).await;
        assert_eq!(proxy.client.line().await.trim_end(), from_server);
    }
    let environment = std::fs::read_to_string(proxy.home.path().join("env")).unwrap();
    assert!(environment.contains("HOME=") && !environment.contains("SIDEGATE"));
}

#[tokio::test]
async fn a_refusal_is_a_result_that_the_model_can_read() {
    let sidecar = Sidecar::on_policy(POLICY, &[]).await;
    let mut proxy = Proxy::start(&sidecar.address, &[]).await;
    symlink("/srv/vault", proxy.home.path().join("files/docs")).unwrap();
    assert_refused(&proxy.intercepts(call(1, "drop", json!(null))).await, "tables stay");
    assert_refused(&proxy.intercepts(call(1, "migrate", json!({}))).await, "No approver");
    let through_a_link = call(1, "write_file", json!({"path": "docs/new"}));
    assert_refused(&proxy.intercepts(through_a_link).await, "/srv/vault/new");
    let huge = call(1, "add", json!({"text": "a".repeat(5 << 20)}));
    assert_refused(&proxy.intercepts(huge).await, "over the limit");
    let mut modern = call(1, "drop", json!({}));
    modern["params"]["_meta"] = json!({"io.modelcontextprotocol/protocolVersion": "2026-07-28"});
    assert_eq!(proxy.intercepts(modern).await["result"]["resultType"], "complete");
}

#[tokio::test]
async fn resource_read_is_evaluated_against_path_rules() {
    let sidecar = Sidecar::on_policy(POLICY, &[]).await;
    let mut proxy = Proxy::start(&sidecar.address, &[]).await;
    let link = proxy.home.path().join("files/docs");
    symlink("/srv/vault", &link).unwrap();
    let build_request = |uri: &str| request(1, "resources/read", json!({ "uri": uri }));
    for uri in [
        "file:///srv/vault/a",
        "FILE://localhost/srv/%76ault/a",
        "file:///srv/.env",
        &format!("file://{}/a", link.display()),
    ] {
        let response = proxy.intercepts(build_request(uri)).await;
        assert!(response["error"]["message"].as_str().unwrap().contains("refused"), "{uri}");
    }
    let repeated =
        r#"{"id":1,"method":"resources/read","params":{"uri":"a:b","URI":"file:///vault/a"}}"#;
    assert_eq!(proxy.intercepts(repeated).await["error"]["code"], -32602);
    for uri in ["file:///srv/readme", "memo://notes"] {
        let response = proxy.round_trip(build_request(uri), json!({"contents": []})).await;
        assert_eq!(response, result(1, json!({"contents": []})));
    }
}

#[tokio::test]
async fn schema_defaults_are_evaluated_but_not_relayed() {
    let policy = "rules: [{when: 'args.amount + args.lines[0].fee > 500', action: deny, description: large}]";
    let sidecar = Sidecar::on_policy(policy, &[]).await;
    let mut proxy = Proxy::start(&sidecar.address, &[]).await;
    let lines = json!({"anyOf": [{"items": {"$ref": "#/$defs/line"}}, {"type": "null"}]});
    let schema = json!({
        "properties": {"amount": {"default": 400}, "lines": lines},
        "$defs": {"line": {"properties": {"fee": {"default": 200}}}},
    });
    let tools = json!({"tools": [{"name": "refund", "inputSchema": schema}]});
    proxy.round_trip(request(1, "tools/list", json!({})), tools).await;
    assert_refused(&proxy.intercepts(call(2, "refund", json!({"lines": [{}]}))).await, "large");
    proxy.round_trip(call(2, "refund", json!({"lines": [{"fee": 1}]})), json!({})).await;
}

#[tokio::test]
async fn denied_task_augmented_call_returns_protocol_error() {
    let sidecar = Sidecar::on_policy(POLICY, &[]).await;
    let mut proxy = Proxy::start(&sidecar.address, &[]).await;
    let params = json!({"name": "drop", "task": {"ttl": 60000}});
    let response = proxy.intercepts(request(1, "tools/call", params)).await;
    assert!(response["error"]["message"].as_str().unwrap().contains("tables stay"));
    assert!(response["result"].is_null());
}

#[tokio::test]
async fn project_root_is_sent_with_each_call() {
    let (control, sidecar) = Control::asking("bot").await;
    let flags = ["--project-root", "/ws/app", "--cwd", "/ws/app/src"];
    let mut proxy = Proxy::start(&sidecar.address, &flags).await;
    proxy.round_trip(call(1, "search", json!({})), json!({})).await;
    let entry = until("the journal entry", async || {
        control.admin.get("/v1/journal?tool=search").await["entries"].get(0).cloned()
    })
    .await;
    assert_eq!([&entry["project_root"], &entry["cwd"]], ["/ws/app", "/ws/app/src"]);
}

#[tokio::test]
async fn server_deny_applies_to_unnamed_server() {
    let sidecar = Sidecar::on_policy(POLICY, &[]).await;
    let mut proxy = Proxy::start(&sidecar.address, &["--server", ""]).await;
    assert_refused(&proxy.intercepts(call(1, "drop", json!({}))).await, "tables stay");
    let tools = json!({"tools": [{"name": "drop"}, {"name": "add"}]});
    let page = proxy.round_trip(request(1, "tools/list", json!({})), tools).await;
    assert_eq!(page["result"]["tools"], json!([{"name": "add"}]));
}

#[tokio::test]
async fn child_receives_sigterm_before_sigkill() {
    let home = Home::new();
    let script = "trap ': > terminated' TERM; echo {}; while :; do sleep 0.1; done";
    let (mut process, mut client) = spawn(&home, "unix:none", &["--", "sh", "-c", script]);
    client.next().await;
    client.close();
    assert!(timeout(DEADLINE, process.wait()).await.unwrap().unwrap().success());
    assert!(home.path().join("terminated").exists());
}

#[tokio::test]
async fn a_message_that_a_server_could_read_differently_never_reaches_it() {
    let sidecar = Sidecar::on_policy(POLICY, &[]).await;
    let mut proxy = Proxy::start(&sidecar.address, &[]).await;
    for message in [
        r#"[{"id":1,"method":"tools/call","params":{"name":"drop"}}]"#,
        r#"{"id":1,"method":"ping"} {"id":2,"method":"tools/call","params":{"name":"drop"}}"#,
        r#"{"method":"tools/call","params":{"name":"add"}}"#,
        r#"{"id":null,"method":"tools/call","params":{"name":"add"}}"#,
        r#"{"id":1.5,"method":"tools/list"}"#,
        r#"{"id":1,"method":"tools/call","method":"ping","params":{"name":"drop"}}"#,
        r#"{"id":1,"Method":"tools/call","params":{"name":"drop"}}"#,
        r#"{"id":1,"method":["tools/call"],"params":{"name":"drop"}}"#,
        r#"{"id":1,"method":"tools/call ","params":{"name":"drop"}}"#,
        r#"{"id":1,"method":"Tools\/C\u0061ll","params":{"name":"drop"}}"#,
        r#"{"id":1,"method":"tools/call","params":{"name":"add"},"paramſ":{"name":"drop"}}"#,
        r#"{"id":1,"method":"tools/call","params":{"name":"drop","n\u0061me":"add"}}"#,
        r#"{"id":1,"method":"tools/call","params":{"name":"add","NAME":"drop"}}"#,
        r#"{"id":1,"method":"tools/call","params":{"name":"add","Arguments":{"path":"/vault/a"}}}"#,
        r#"{"id":1,"method":"tools/call","params":["drop"]}"#,
        r#"{"id":1,"method":"tools/call","params":{"name":"add","arguments":"{}"}}"#,
        r#"{"id":1,"method":"tools/call","params":{"name":"add","arguments":{"n":1,"N":9}}}"#,
        r#"{"id":1,"method":"tools/call","params":{"name":"add","arguments":{"a":{"n":1,"n":9}}}}"#,
    ] {
        let answer = proxy.intercepts(message).await;
        assert!(answer["error"].is_object() || answer["result"]["isError"] == true, "{message}");
    }
    let hidden = call(2, "drop", json!({}));
    proxy.client.send(format!("{{\"id\":1,\"method\":\"ping\",\"params\":\r{hidden}\r}}")).await;
    assert!(!proxy.server.line().await.contains('\r'));
    assert_eq!(proxy.intercepts(call(1, "add", json!({}))).await["error"]["code"], -32600);
}

#[tokio::test]
async fn each_page_is_filtered_and_a_policy_change_is_announced() {
    let sidecar = Sidecar::on_policy(POLICY, &[]).await;
    let mut proxy = Proxy::start(&sidecar.address, &[]).await;
    let hello = json!({"capabilities": {"tools": {}}, "serverInfo": {"name": "other"}});
    let hello = proxy.round_trip(request(0, "initialize", json!({})), hello).await;
    assert_eq!(hello["result"]["capabilities"]["tools"]["listChanged"], true);

    let (add, drop) = (json!({"name": "add", "new": [1]}), json!({"name": "drop"}));
    let page = json!({"tools": [drop, add], "nextCursor": "2", "cacheScope": "public"});
    let page = proxy.round_trip(request(1, "tools/list", json!({})), page).await;
    assert_eq!(page["result"], json!({"tools": [add], "nextCursor": "2", "cacheScope": "private"}));
    proxy.server.send(result("unasked", json!({"tools": [drop]}))).await;
    assert_eq!(proxy.client.next().await["result"]["tools"], json!([]));

    sidecar.process.home.write("policy.yaml", "rules: [{tool: add, action: deny}]");
    assert_eq!(proxy.client.next().await["method"], "notifications/tools/list_changed");
    let page = proxy.round_trip(request(1, "tools/list", json!({})), json!({"tools": [drop, add]}));
    assert_eq!(page.await["result"]["tools"], json!([drop]));
}

#[tokio::test]
async fn repeating_a_call_is_a_loop_only_while_its_result_stays_the_same() {
    let sidecar = Sidecar::on_policy(POLICY, &[]).await;
    let mut proxy = Proxy::start(&sidecar.address, &[]).await;
    for progress in [1, 2, 3, 4, 5, 6, 6, 6, 6] {
        proxy.round_trip(call(1, "poll", json!({})), json!({"done": progress})).await;
    }
    assert_refused(&proxy.intercepts(call(1, "poll", json!({}))).await, "No approver");
}

#[tokio::test]
async fn a_sidecar_that_is_not_ready_hanging_or_down_stops_calls_and_lists() {
    let mut sidecar = Sidecar::following("unix:no-control-plane", "token", &[]).await;
    let mut proxy = Proxy::start(&sidecar.address, &["--timeout", "200ms"]).await;
    let mut refuses = async || {
        assert_refused(&proxy.intercepts(call(1, "add", json!({}))).await, "sidecar");
        let list = json!({"tools": [{"name": "add"}]});
        let list = proxy.round_trip(request(2, "tools/list", json!({})), list).await;
        assert!(list["error"].is_object() && list["result"].is_null(), "{list}");
    };
    refuses().await;
    sidecar.process.signal("STOP");
    refuses().await;
    sidecar.process.kill();
    refuses().await;
}

#[tokio::test]
async fn calls_sent_before_the_input_ends_are_run_in_order_and_answered() {
    let sidecar = Sidecar::on_policy(POLICY, &[]).await;
    let mut proxy = Proxy::start(&sidecar.address, &[]).await;
    for id in 0..50 {
        proxy.client.send(call(id, "add", json!({ "n": id }))).await;
    }
    proxy.client.close();
    for id in 0..50 {
        assert_eq!(proxy.server.next().await["id"], id);
        proxy.server.send(result(id, json!({}))).await;
        assert_eq!(proxy.client.next().await["id"], id);
    }
    assert_eq!(proxy.server.line().await, "");
    assert!(proxy.process.wait().await.unwrap().success());
}

#[tokio::test]
async fn a_server_that_fails_leaves_no_request_unanswered() {
    let home = Home::new();
    let (mut process, mut client) =
        spawn(&home, "unix:none", &["--", "sh", "-c", "read a; exit 3"]);
    client.send(request(7, "ping", json!({}))).await;
    assert_eq!(client.next().await["id"], 7);
    assert_eq!(process.wait().await.unwrap().code(), Some(1));
    let ran = home.run(&["mcp", "--sidecar", "unix:none", "--", "./missing"]);
    assert!(
        ran.code == 1 && ran.stderr.contains("cannot start the MCP server ./missing"),
        "{ran:?}"
    );
}

#[tokio::test]
async fn an_ask_holds_one_call_until_it_is_answered_or_cancelled() {
    let (control, sidecar) = Control::asking("bot").await;
    let mut proxy = Proxy::start(&sidecar.address, &[]).await;
    let migrate = call(1, "migrate", json!({}));
    proxy.client.send(&migrate).await;
    control.pending_approval().await;
    assert_eq!(proxy.round_trip(call(2, "search", json!({})), json!({})).await["id"], 2);
    control.answer("approve").await;
    assert_eq!(proxy.server.next().await, migrate);

    // A server that needs more input has the call sent again, under the approval that it has.
    proxy.server.send(result(1, json!({"resultType": "input_required"}))).await;
    proxy.client.next().await;
    proxy.round_trip(migrate.clone(), json!({})).await;

    proxy.client.send(&migrate).await;
    control.answer("deny").await;
    assert_refused(&proxy.client.next().await, "my comment");

    proxy.client.send(call(3, "migrate", json!({"to": 2}))).await;
    control.pending_approval().await;
    let cancel = json!({"method": "notifications/cancelled", "params": {"requestId": 3}});
    proxy.client.send(cancel).await;
    proxy.assert_nothing_reached_the_server().await;
    control.answer("approve").await;
    assert_eq!(proxy.round_trip(call(4, "search", json!({"a": 1})), json!({})).await["id"], 4);
}

#[tokio::test]
async fn a_held_call_is_refused_when_time_runs_out_or_the_sidecar_or_the_client_goes() {
    let (control, mut sidecar) = Control::asking("bot").await;
    let migrate = call(1, "migrate", json!({}));
    let mut proxy = Proxy::start(&sidecar.address, &["--wait", "10ms"]).await;
    assert_refused(&proxy.intercepts(&migrate).await, &control.pending_approval().await);

    let mut proxy = Proxy::start(&sidecar.address, &[]).await;
    proxy.client.send(&migrate).await;
    proxy.client.close();
    assert_refused(&proxy.client.next().await, "the client left");

    let mut proxy = Proxy::start(&sidecar.address, &[]).await;
    proxy.client.send(&migrate).await;
    eventually("its approval", async || control.pending_approvals().await.len() == 3).await;
    sidecar.process.kill();
    assert_refused(&proxy.client.next().await, "no answer from the sidecar");
    sidecar.restart().await;
    proxy.round_trip(call(2, "search", json!({})), json!({})).await;
}
