//! Floods of large requests, an unread stderr and a blocked thread.

use std::{
    fs::{self, File},
    io::{BufRead, BufReader},
    process::Stdio,
};

use futures::{StreamExt, future::join_all, stream};
use reqwest::Method;
use serde_json::json;
use sidegate::proto::{DecideRequest, Verdict, decision_service_client::DecisionServiceClient};
use tonic::{Code, transport::Channel};

use crate::harness::{Control, DEADLINE, Home, Rest, Sidecar, call, eventually, free_port};

fn connect_client(address: &str) -> DecisionServiceClient<Channel> {
    let endpoint = sidegate::runtime::endpoint(&address.parse().unwrap(), None).unwrap();
    DecisionServiceClient::new(endpoint.timeout(5 * DEADLINE).connect_lazy())
}

fn build_large_request(byte_count: usize) -> DecideRequest {
    DecideRequest { last_result_digest: "x".repeat(byte_count), ..call("bot", "upload") }
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn concurrent_large_requests_are_answered_within_bounded_memory() {
    let sidecar = Sidecar::on_policy("patterns: {'*': allow}", &["--threads", "2"]).await;
    // More waiting streams on one connection than a window of 32 MiB could hold.
    let shared_client = connect_client(&sidecar.address);
    let calls = (0..650).map(async |index| {
        let request = build_large_request(600_000);
        let response = match index {
            0..600 => shared_client.clone().decide(request).await.unwrap().into_inner(),
            _ => {
                let responses =
                    connect_client(&sidecar.address).decide_stream(stream::iter([request])).await;
                responses.unwrap().into_inner().next().await.unwrap().unwrap()
            }
        };
        assert_eq!(response.verdict(), Verdict::Allow);
    });
    join_all(calls).await;
    let status = fs::read_to_string(format!("/proc/{}/status", sidecar.process.id())).unwrap();
    let peak_kib = status.split("VmHWM:").nth(1).unwrap().split_whitespace().next().unwrap();
    assert!(peak_kib.parse::<usize>().unwrap() < 256 << 10, "{peak_kib} KiB");
}

#[tokio::test]
async fn oversized_stream_message_is_resource_exhausted() {
    let sidecar = Sidecar::on_policy("patterns: {'*': allow}", &[]).await;
    let requests = stream::iter([call("bot", "search"), build_large_request(5 << 20)]);
    let mut responses = sidecar.client().decide_stream(requests).await.unwrap().into_inner();
    assert_eq!(responses.next().await.unwrap().unwrap().verdict(), Verdict::Allow);
    assert_eq!(responses.next().await.unwrap().unwrap_err().code(), Code::ResourceExhausted);
}

struct ChildGuard(std::process::Child);

impl Drop for ChildGuard {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

#[tokio::test]
async fn unread_stderr_blocks_no_call_and_dropped_lines_are_counted() {
    let home = Home::with(&[("policy.yaml", "patterns: {'*': deny}")]);
    let [address, ops] = [(); 2].map(|()| format!("127.0.0.1:{}", free_port()));
    let mut command = home.command(&["sidecar", "--policy", "policy.yaml", "--log-level", "debug"]);
    command.args(["--listen", &address, "--ops-listen", &ops]).stderr(Stdio::piped());
    let mut child = ChildGuard(command.spawn().unwrap());
    let ops = Rest::new(&ops);
    eventually("a ready sidecar", async || ops.is_ready().await).await;

    // Each denial logs both names, so these overflow the pipe and the queue.
    let requests = vec![call(&"a".repeat(500), &"t".repeat(500)); 6_000];
    let responses = connect_client(&address).decide_stream(stream::iter(requests)).await;
    let responses = responses.unwrap().into_inner().map(Result::unwrap).count();
    assert_eq!(tokio::time::timeout(DEADLINE, responses).await.unwrap(), 6_000);
    let mut lines = BufReader::new(child.0.stderr.take().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap().contains("dropped log lines")));
}

#[tokio::test]
async fn liveness_fails_while_the_policy_stream_is_blocked() {
    let control = Control::start(&[]).await;
    let sidecar = control.sidecar(&[], &[]).await;
    let lock = File::open(sidecar.data().join("quarantines.lock")).unwrap();
    lock.lock().unwrap();
    control.admin.post("/v1/agents/rogue/quarantine", json!({})).await;
    let probe_liveness = async || sidecar.ops.send(Method::GET, "/healthz", None).await;
    eventually("failed liveness", async || probe_liveness().await.0 == 503).await;
    assert!(probe_liveness().await.1.as_str().unwrap().contains("policy stream"));
    control.admin.get("/healthz").await;
    drop(lock);
    eventually("restored liveness", async || probe_liveness().await.0 == 200).await;
}
