//! A `TokenReview` that fails is an outage, and one that rejects the token is not.

use std::sync::Arc;

use axum::{Json, Router};
use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use parking_lot::Mutex;
use serde_json::json;
use sidegate::{
    proto::Verdict,
    runtime::{Drain, Listener, Server, TlsFiles, install_crypto},
};

use crate::harness::{Control, Home, Sidecar, eventually};

#[tokio::test]
async fn transient_review_error_keeps_a_sidecar_deciding() {
    install_crypto();
    let (home, drain) = (Home::with(&[("token", "control-plane-token")]), Drain::default());
    let certified = rcgen::generate_simple_self_signed(["127.0.0.1".to_owned()]).unwrap();
    let tls_files = TlsFiles {
        tls_cert: Some(home.write("ca.crt", certified.cert.pem())),
        tls_key: Some(home.write("tls.key", certified.signing_key.serialize_pem())),
        insecure_plaintext: false,
    };
    let user = json!({"username": "system:serviceaccount:agents:bot"});
    let accepted = json!({"authenticated": true, "user": user, "audiences": ["sidegate"]});
    let review_status = Arc::new(Mutex::new(accepted));
    let served_status = review_status.clone();
    let api_server =
        Router::new().fallback(async move || Json(json!({"status": *served_status.lock()})));
    let listener = Listener::bind("api", &"127.0.0.1:0".parse().unwrap(), "").await.unwrap();
    let address = listener.address().clone();
    Server::new(listener).tls(tls_files.load(&address, &drain).unwrap()).spawn(api_server, &drain);

    let control = Control::start(&[
        "--kubernetes-audience=sidegate",
        "--kubernetes-review-interval=1s",
        &format!("--kubernetes-api=https://{address}"),
        &format!("--kubernetes-credentials={}", home.path().display()),
    ])
    .await;
    control.admin.put("/v1/agents/bot/settings", json!({"service_accounts": ["agents:bot"]})).await;
    let token = format!("header.{}.signature", BASE64_URL_SAFE_NO_PAD.encode("{}"));
    let sidecar = Sidecar::following(&control.admin.url, &token, &[]).await.ready().await;

    *review_status.lock() =
        json!({"error": "[invalid bearer token, etcdserver: request timed out]"});
    eventually("three failed reviews", async || {
        assert_eq!(sidecar.verdict("bot", "x").await, Verdict::Allow);
        control.admin.metric("sidegate_control_token_review_failures_total").await >= 3.0
    })
    .await;

    let rejection = "[invalid bearer token, service account token has been invalidated]";
    *review_status.lock() = json!({"error": rejection});
    sidecar.comes_to(Verdict::Deny, "bot", "x").await;
}
