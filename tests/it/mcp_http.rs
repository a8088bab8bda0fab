//! `sidegate mcp --url`, with the test answering each HTTP request by hand.

use axum::{Router, response::Response};
use http::{HeaderMap, Method};
use serde_json::{Value, json};
use tokio::{
    net::TcpListener,
    process::Child,
    sync::{mpsc, oneshot},
    time::timeout,
};

use crate::{
    harness::{DEADLINE, Sidecar},
    mcp::{POLICY, Peer, assert_refused, call, request, result, spawn},
};

const JSON: (&str, &str) = ("content-type", "application/json");
const EVENTS: (&str, &str) = ("content-type", "text/event-stream");

struct Exchange {
    method: Method,
    headers: HeaderMap,
    body: Value,
    reply: oneshot::Sender<Response>,
}

impl Exchange {
    fn reply(self, status: u16, headers: &[(&str, &str)], body: impl ToString) {
        let response = Response::builder().status(status);
        let response = headers.iter().fold(response, |all, &(name, value)| all.header(name, value));
        self.reply.send(response.body(body.to_string().into()).unwrap()).unwrap();
    }
}

struct Proxy {
    client: Peer,
    exchanges: mpsc::UnboundedReceiver<Exchange>,
    process: Child,
    _sidecar: Sidecar,
}

impl Proxy {
    async fn start() -> Self {
        let (sender, exchanges) = mpsc::unbounded_channel();
        let server = Router::new().fallback(async move |method, headers, body: String| {
            let (reply, response) = oneshot::channel();
            let body = serde_json::from_str(&body).unwrap_or_default();
            sender.send(Exchange { method, headers, body, reply }).ok();
            response.await.unwrap_or_default()
        });
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("http://{}/mcp?key=secret", listener.local_addr().unwrap());
        tokio::spawn(axum::serve(listener, server).into_future());
        let sidecar = Sidecar::on_policy(POLICY, &[]).await;
        let flags = ["--url", &url, "--header", "X-Key: a, b"];
        let (process, client) = spawn(&sidecar.process.home, &sidecar.address, &flags);
        Self { client, exchanges, process, _sidecar: sidecar }
    }

    async fn next(&mut self) -> Exchange {
        timeout(DEADLINE, self.exchanges.recv()).await.unwrap().unwrap()
    }

    async fn post(&mut self, message: Value) -> Exchange {
        self.client.send(&message).await;
        let exchange = self.next().await;
        assert_eq!(exchange.body, message);
        exchange
    }

    async fn open_session(&mut self) {
        let hello = result(0, json!({"protocolVersion": "2025-11-25"}));
        let post = self.post(request(0, "initialize", json!({}))).await;
        post.reply(200, &[JSON, ("mcp-session-id", "s1")], format!("{hello:#}"));
        assert_eq!(self.client.next().await, hello);
    }
}

#[tokio::test]
async fn a_session_is_kept_listened_to_resumed_and_ended() {
    let mut proxy = Proxy::start().await;
    proxy.open_session().await;
    proxy.post(json!({"method": "notifications/initialized"})).await.reply(202, &[], "");
    let news = json!({"method": "notifications/message"});
    proxy.next().await.reply(200, &[EVENTS], format!("retry: 1\r\ndata: {news}\r\n\r\n"));
    assert_eq!(proxy.client.next().await, news);
    proxy.next().await.reply(405, &[], "");

    proxy.client.send(call(1, "drop", json!({}))).await;
    assert_refused(&proxy.client.next().await, "tables stay");
    let post = proxy.post(request(2, "tools/list", json!({}))).await;
    let sent = ["mcp-session-id", "mcp-protocol-version", "x-key"].map(|name| &post.headers[name]);
    assert_eq!(sent, ["s1", "2025-11-25", "a, b"]);
    post.reply(200, &[EVENTS], "id: e1\nretry: 1\ndata:\n\n");
    let resumed = proxy.next().await;
    assert_eq!(resumed.headers["last-event-id"], "e1");
    let list = result(2, json!({"tools": [{"name": "drop"}]}));
    resumed.reply(200, &[EVENTS], format!("data: {list}\n\n"));
    assert_eq!(proxy.client.next().await, result(2, json!({"tools": []})));

    proxy.client.close();
    assert_eq!(proxy.next().await.method, Method::DELETE);
    assert!(proxy.process.wait().await.unwrap().success());
}

#[tokio::test]
async fn without_a_session_the_headers_repeat_the_body() {
    let mut proxy = Proxy::start().await;
    let schema = json!({"properties": {"region": {"x-mcp-header": "Region"}}});
    let list = result(1, json!({"tools": [{"name": "add", "inputSchema": schema}]}));
    let meta = json!({"io.modelcontextprotocol/protocolVersion": "2026-07-28"});
    proxy.post(request(1, "tools/list", json!({ "_meta": meta }))).await.reply(200, &[JSON], list);
    proxy.client.next().await;
    let mut call = call(2, "add", json!({"region": "a\r\nb"}));
    call["params"]["_meta"] = meta.clone();
    let mut post = proxy.post(call).await;
    let names = ["mcp-protocol-version", "mcp-method", "mcp-name", "mcp-param-region"];
    assert!(names.iter().all(|&name| post.headers.get_all(name).iter().count() == 1));
    let sent = names.map(|name| &post.headers[name]);
    assert_eq!(sent, ["2026-07-28", "tools/call", "add", "=?base64?YQ0KYg==?="]);
    proxy
        .client
        .send(json!({"method": "notifications/cancelled", "params": {"requestId": 2}}))
        .await;
    timeout(DEADLINE, post.reply.closed()).await.unwrap();

    // `post` asserts that the next request is this one, and so not the cancellation.
    let post = proxy.post(request(3, "tasks/get", json!({"taskId": "t1", "_meta": meta}))).await;
    assert_eq!(post.headers["mcp-name"], "t1");
}

#[tokio::test]
async fn a_request_that_the_server_fails_is_answered_with_an_error() {
    let mut proxy = Proxy::start().await;
    proxy.open_session().await;
    let its_own =
        r#"{"jsonrpc": "2.0", "id": null, "error": {"code": -32022, "message": "too new"}}"#;
    for (status, header, body, reason) in [
        (400, JSON, its_own, "too new"),
        (401, JSON, "", "--header"),
        (200, JSON, "<html>", "not an answer"),
        (200, EVENTS, ": nothing\n\n", "without an answer"),
    ] {
        proxy.post(call(1, "add", json!({ "n": reason }))).await.reply(status, &[header], body);
        let answer = proxy.client.next().await;
        let message = answer["error"]["message"].as_str().unwrap();
        assert!(
            answer["id"] == 1 && message.contains(reason) && !message.contains("secret"),
            "{answer}"
        );
    }
}

#[tokio::test]
async fn expired_session_is_replaced_and_request_is_retried() {
    let mut proxy = Proxy::start().await;
    proxy.open_session().await;
    let subscribe = request(1, "resources/subscribe", json!({"uri": "memo://a"}));
    proxy.post(subscribe.clone()).await.reply(200, &[JSON], result(1, json!({})));
    proxy.client.next().await;

    proxy.post(call(2, "add", json!({}))).await.reply(404, &[], "");
    proxy.next().await.reply(503, &[], "");
    let failure = proxy.client.next().await;
    assert!(failure["error"]["message"].as_str().unwrap().contains("session expired"));

    let add = call(3, "add", json!({"n": 1}));
    proxy.client.send(&add).await;
    let initialize = proxy.next().await;
    assert_eq!(initialize.body, request(0, "initialize", json!({})));
    assert!(!initialize.headers.contains_key("mcp-session-id"));
    let negotiated = result(0, json!({"protocolVersion": "2025-11-25"}));
    initialize.reply(200, &[JSON, ("mcp-session-id", "s2")], negotiated);
    for expected in [subscribe, add] {
        let post = loop {
            match proxy.next().await {
                get if get.method == Method::GET => get.reply(405, &[], ""),
                post => break post,
            }
        };
        assert_eq!(post.body, expected);
        assert_eq!(post.headers["mcp-session-id"], "s2");
        post.reply(200, &[JSON], result(expected["id"].clone(), json!({})));
    }
    assert_eq!(proxy.client.next().await, result(3, json!({})));
}

#[tokio::test]
async fn tools_with_invalid_header_annotations_are_omitted() {
    let annotate = |name: Value, kind: &str| json!({"type": kind, "x-mcp-header": name});
    let region = annotate(json!("Region"), "string");
    let valid = [
        json!({"a": {"type": "object", "properties": {"b": region}}}),
        json!({"x-mcp-header": {"type": "object", "default": {"x-mcp-header": ""}}}),
    ];
    let invalid = [
        json!({"a": annotate(json!(""), "string")}),
        json!({"a": annotate(json!("two words"), "string")}),
        json!({"a": annotate(json!(7), "string")}),
        json!({"a": annotate(json!("A"), "number")}),
        json!({"a": annotate(json!("A"), "object")}),
        json!({"a": region, "b": annotate(json!("REGION"), "integer")}),
        json!({"a": {"items": region}}),
        json!({"a": {"anyOf": [{"properties": {"b": region}}]}}),
    ];
    let tools: Vec<_> = (0..)
        .zip(valid.iter().chain(&invalid))
        .map(|(index, properties)| {
            json!({"name": format!("tool{index}"), "inputSchema": {"properties": properties}})
        })
        .collect();
    let mut proxy = Proxy::start().await;
    let meta = json!({"io.modelcontextprotocol/protocolVersion": "2026-07-28"});
    let post = proxy.post(request(1, "tools/list", json!({ "_meta": meta }))).await;
    post.reply(200, &[JSON], result(1, json!({ "tools": tools })));
    assert_eq!(proxy.client.next().await["result"]["tools"], json!(tools[..valid.len()]));
}
