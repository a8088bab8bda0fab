//! Each limit of an interface, at its edge and just past it. `tests/bench/limits.py` has the heavy ones.

use std::fs::File;

use prost::Message;
use reqwest::Method;
use serde_json::json;
use sidegate::{
    limits,
    proto::{DecideRequest, FilterToolsRequest, Tool, Verdict},
};

use crate::harness::{Control, Ran, Sidecar, call};

/// `attempt` takes a size, and gives the refusal if there is one.
async fn holds_at(limit: usize, named: &str, attempt: impl AsyncFn(usize) -> Option<String>) {
    assert_eq!(attempt(limit).await, None, "at {limit}");
    let refusal = attempt(limit + 1).await;
    assert!(refusal.as_ref().is_some_and(|why| why.contains(named)), "past {limit}: {refusal:?}");
}

fn padded(json: &str, bytes: usize) -> String {
    " ".repeat(bytes - json.len()) + json
}

fn feed(sidecar: &Sidecar, args: &[&str], input: String) -> Ran {
    let home = &sidecar.process.home;
    let mut command = home.command(args);
    command.env("SIDEGATE_SIDECAR", &sidecar.address).env("SIDEGATE_TIMEOUT", "60s");
    command.stdin(File::open(home.write("input", input)).unwrap()).output().unwrap().into()
}

#[tokio::test]
async fn a_sidecar_takes_a_request_up_to_each_limit() {
    let sidecar = Sidecar::on_policy("{}", &[]).await;
    let decide = async |request| match sidecar.try_decide(request).await {
        Ok(answer) => (answer.verdict() != Verdict::Allow).then_some(answer.reason),
        Err(status) => Some(status.message().into()),
    };
    let with = |arguments_json| DecideRequest { arguments_json, ..call("", "search") };
    let overhead = with(padded("{}", 3 << 20)).encoded_len() - (3 << 20);
    let sized = async |bytes| decide(with(padded("{}", bytes - overhead))).await;
    holds_at(limits::REQUEST_BYTES, "4194304", sized).await;

    let nested = |depth| with(format!("{}0{}", r#"{"a":"#.repeat(depth), "}".repeat(depth)));
    holds_at(limits::JSON_DEPTH, "128", async |depth| decide(nested(depth)).await).await;

    let name = |bytes: usize| "é".repeat(bytes / 2) + &"x".repeat(bytes % 2);
    holds_at(limits::NAME_BYTES, "512", async |bytes| decide(call("", &name(bytes))).await).await;

    let shell = async |command| decide(call("", &format!("bash:echo {command}"))).await;
    holds_at(limits::SHELL_BYTES, "1048576", async |bytes| shell("x".repeat(bytes - 5)).await)
        .await;
    let words = async |words| shell(format!("{{1..{words}}}")).await;
    holds_at(limits::SHELL_BRACE_WORDS, "10000", words).await;

    let filter = async |count| {
        let tools = vec![Tool { name: "search".into(), ..Tool::default() }; count];
        let request = FilterToolsRequest { tools, ..FilterToolsRequest::default() };
        sidecar.client().filter_tools(request).await.err().map(|status| status.message().into())
    };
    holds_at(limits::FILTERED_TOOLS, "100000", filter).await;
}

#[tokio::test]
async fn an_adapter_takes_a_message_up_to_its_limit() {
    let sidecar = Sidecar::on_policy("{}", &[]).await;
    let hook = async |bytes| {
        let event = padded(r#"{"tool_name": "search", "tool_input": {}}"#, bytes);
        let ran = feed(&sidecar, &["hook", "codex"], event);
        (ran.code != 0).then_some(ran.stderr)
    };
    holds_at(limits::HOOK_EVENT_BYTES, "8388608", hook).await;

    let mcp = async |bytes| {
        let notification = padded(r#"{"method": "notifications/initialized"}"#, bytes) + "\n";
        let ran = feed(&sidecar, &["mcp", "--", "sh", "-c", "cat > /dev/null"], notification);
        (!ran.stdout.is_empty()).then_some(ran.stdout)
    };
    holds_at(limits::MCP_MESSAGE_BYTES, "67108864", mcp).await;
}

#[tokio::test]
async fn the_control_plane_takes_a_request_up_to_each_limit() {
    let control = Control::start(&[]).await;
    let put = async |body: String| {
        let request = control.admin.request(Method::PUT, "/v1/agents/bot/permissions");
        let answer = request.body(body).send().await.unwrap();
        if answer.status() == 200 { None } else { Some(answer.text().await.unwrap()) }
    };
    let lists = |count| json!({"allow": vec![json!({"tool": "a"}); count], "deny": []}).to_string();
    holds_at(limits::REQUEST_BYTES, "4 MiB", async |bytes| put(padded(&lists(1), bytes)).await)
        .await;
    holds_at(limits::LIST_ENTRIES, "100", async |count| put(lists(count)).await).await;

    let page = async |limit| {
        let path = format!("/v1/agents?limit={limit}");
        let (status, body) = control.admin.send(Method::GET, &path, None).await;
        (status != 200).then(|| body.to_string())
    };
    holds_at(limits::PAGE_ENTRIES, "10000", page).await;

    let run = |args: &[&str]| Some(control.run(args)).filter(|it| it.code != 0).map(|it| it.stderr);
    let wait = async |seconds| run(&["agents", "release", "bot", &format!("--wait={seconds}s")]);
    holds_at(limits::WAIT_SECONDS as usize, "300s", wait).await;
    let name = async |bytes| run(&["agents", "quarantine", &"a".repeat(bytes)]);
    holds_at(limits::NAME_BYTES, "512", name).await;
    let pattern = async |bytes| run(&["permissions", "deny", &"a".repeat(bytes)]);
    holds_at(limits::PATTERN_BYTES, "4096", pattern).await;
}

#[tokio::test]
async fn policy_write_must_fit_the_compiled_size_budget() {
    let build_policy = |rule_count: usize, regex: &str| {
        let rules: Vec<_> = (0..rule_count)
            .map(|index| json!({"pattern": format!("bash:.*key{index}_{regex}.*"), "is_regex": true, "action": "deny"}))
            .collect();
        json!({"name": "keys", "rules": rules})
    };
    let control = Control::start(&[]).await;
    control.admin.put("/v1/policies/keys", build_policy(300, r"\w{40}")).await;

    let oversized = build_policy(10_000, "(?:x{1000}){100}");
    let (status, body) =
        control.admin.send(Method::PUT, "/v1/policies/keys", Some(oversized.clone())).await;
    assert!(status == 400 && body.to_string().contains("limit of 128 MiB"), "{status} {body}");
    control.process.home.write("keys.json", oversized.to_string());
    let output = control.run(&["validate", "keys.json"]);
    assert!(output.code == 1 && output.stderr.contains("limit of 128 MiB"), "{}", output.code);
}
