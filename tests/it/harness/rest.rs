//! An HTTP client for the REST API, probes and metrics.

use reqwest::{Client, Method, RequestBuilder};
use serde_json::Value;

use super::DEADLINE;

#[derive(Clone)]
pub struct Rest {
    pub url: String,
    token: Option<String>,
    client: Client,
}

impl Rest {
    pub fn new(address: &str) -> Self {
        sidegate::runtime::install_crypto();
        // With no idle connections, a restart of the server leaves no dead one behind.
        let client = Client::builder().no_proxy().pool_max_idle_per_host(0).timeout(DEADLINE);
        let client = client.tls_certs_only([]).build().unwrap();
        Self { url: format!("http://{address}"), token: None, client }
    }

    pub fn with_token(&self, token: &str) -> Self {
        Self { token: Some(token.into()), ..self.clone() }
    }

    /// For a test that needs headers, or a body that is not JSON.
    pub fn request(&self, method: Method, path: &str) -> RequestBuilder {
        let request = self.client.request(method, format!("{}{path}", self.url));
        self.token.iter().fold(request, RequestBuilder::bearer_auth)
    }

    /// The status and the body. A body that is not JSON comes as a string.
    pub async fn send(&self, method: Method, path: &str, body: Option<Value>) -> (u16, Value) {
        let request = body.iter().fold(self.request(method, path), RequestBuilder::json);
        let response = request.send().await.unwrap();
        let (status, text) = (response.status().as_u16(), response.text().await.unwrap());
        (status, serde_json::from_str(&text).unwrap_or(Value::String(text)))
    }

    /// The body of a request that must succeed.
    pub async fn ok(&self, method: Method, path: &str, body: Option<Value>) -> Value {
        let (status, body) = self.send(method, path, body).await;
        assert!((200..300).contains(&status), "{path} gave {status}: {body}");
        body
    }

    pub async fn get(&self, path: &str) -> Value {
        self.ok(Method::GET, path, None).await
    }

    pub async fn put(&self, path: &str, body: Value) -> Value {
        self.ok(Method::PUT, path, Some(body)).await
    }

    pub async fn post(&self, path: &str, body: Value) -> Value {
        self.ok(Method::POST, path, Some(body)).await
    }

    pub async fn delete(&self, path: &str) -> Value {
        self.ok(Method::DELETE, path, None).await
    }

    pub async fn is_ready(&self) -> bool {
        let response = self.request(Method::GET, "/readyz").send().await;
        response.is_ok_and(|response| response.status() == 200)
    }

    /// The value of a series, such as `sidegate_decisions_total{verdict="allow"}`.
    pub async fn metric(&self, series: &str) -> f64 {
        let text = self.get("/metrics").await;
        let mut lines = text.as_str().unwrap().lines();
        let value = lines.find_map(|line| line.strip_prefix(series)?.strip_prefix(' '));
        value.unwrap_or_else(|| panic!("no {series} in {text}")).parse().unwrap()
    }
}
