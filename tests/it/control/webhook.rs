//! The webhook obeys its endpoint's 410 and Retry-After.

use std::time::{Duration, Instant};

use axum::{Router, http::StatusCode, routing::post};
use jiff::{Timestamp, fmt::rfc2822::DateTimePrinter};
use serde_json::json;
use tokio::{net::TcpListener, sync::mpsc, time::timeout};

use crate::harness::{Control, DEADLINE, Home};

/// A control plane whose webhook always gets this response, and the time of each request.
async fn start_with_endpoint(
    status: StatusCode,
    get_retry_after: fn() -> String,
) -> (Control, mpsc::UnboundedReceiver<Instant>) {
    let (sender, requests) = mpsc::unbounded_channel();
    let handler = post(async move || {
        sender.send(Instant::now()).ok();
        (status, [("retry-after", get_retry_after())])
    });
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("http://{}/", listener.local_addr().unwrap());
    tokio::spawn(axum::serve(listener, Router::new().route("/", handler)).into_future());
    let home = Home::new();
    let secret = home.write("secret", "shared-secret");
    let args = ["--webhook-url", &url, "--webhook-secret-file", secret.to_str().unwrap()];
    let control = Control::start(&args).await;
    control.admin.post("/v1/agents/first/quarantine", json!({})).await;
    (control, requests)
}

#[tokio::test]
async fn retry_after_delays_every_event() {
    let get_seconds: fn() -> String = || "3".into();
    let get_date = || {
        let retry_at = Timestamp::now() + Duration::from_secs(4);
        DateTimePrinter::new().timestamp_to_rfc9110_string(&retry_at).unwrap()
    };
    for get_retry_after in [get_seconds, get_date] {
        let (control, mut requests) =
            start_with_endpoint(StatusCode::TOO_MANY_REQUESTS, get_retry_after).await;
        let first = timeout(DEADLINE, requests.recv()).await.unwrap().unwrap();
        control.admin.post("/v1/agents/second/quarantine", json!({})).await;
        let second = timeout(DEADLINE, requests.recv()).await.unwrap().unwrap();
        assert!(second - first >= Duration::from_secs(3), "{:?}", second - first);
    }
}

#[tokio::test]
async fn gone_disables_the_webhook() {
    let (control, mut requests) = start_with_endpoint(StatusCode::GONE, String::new).await;
    control.process.logs("410 Gone, so it is disabled").await;
    control.admin.post("/v1/agents/second/quarantine", json!({})).await;
    requests.recv().await.unwrap();
    // The first retry would come after a second.
    assert!(timeout(Duration::from_secs(3), requests.recv()).await.is_err());
}
