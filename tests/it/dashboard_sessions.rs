//! Signing in to the dashboard, and what a session's parts are worth alone.

use reqwest::{Method, RequestBuilder, Response};
use serde_json::{Value, json};

use crate::{
    harness::{Control, Rest, eventually, until},
    store_postgres::fresh_database,
};

/// Sends what the dashboard's script sends.
#[derive(Clone)]
pub struct Browser {
    server: Rest,
    cookie: String,
    key: String,
}

impl Browser {
    pub async fn with_token(control: &Control, token: &str) -> Self {
        Self::sign_in(control, json!({ "token": token })).await.unwrap()
    }

    /// Fails with the status of the refusal.
    async fn sign_in(control: &Control, credential: Value) -> Result<Self, u16> {
        let new = Self { server: stranger(control), cookie: String::new(), key: "none".into() };
        let answer =
            new.request(Method::POST, "/ui/sign-in").json(&credential).send().await.unwrap();
        if answer.status() != 200 {
            return Err(answer.status().as_u16());
        }
        let cookie = header(&answer, "set-cookie").split(';').next().unwrap().into();
        Ok(Self { cookie, key: header(&answer, "sidegate-key").into(), ..new })
    }

    fn request(&self, method: Method, path: &str) -> RequestBuilder {
        let cookies = format!("theme=é; {}; other=1", self.cookie).into_bytes();
        self.server
            .request(method, path)
            .header("cookie", cookies)
            .header("sidegate-key", &self.key)
    }

    pub async fn get(&self, path: &str) -> (u16, String) {
        read(self.request(Method::GET, path)).await
    }

    pub async fn post(&self, path: &str, fields: Value) -> (u16, String) {
        read(self.request(Method::POST, path).json(&fields)).await
    }

    async fn is_signed_in(&self) -> bool {
        self.get("/ui/agents").await.0 == 200
    }
}

fn stranger(control: &Control) -> Rest {
    Rest::new(control.admin.url.trim_start_matches("http://"))
}

fn header<'a>(response: &'a Response, name: &str) -> &'a str {
    response.headers()[name].to_str().unwrap()
}

async fn read(request: RequestBuilder) -> (u16, String) {
    let response = request.send().await.unwrap();
    (response.status().as_u16(), response.text().await.unwrap())
}

#[tokio::test]
async fn neither_half_of_a_session_reads_or_writes_alone_and_neither_is_a_token() {
    let control = Control::start(&[]).await;
    control.allow("private-agent", &["search"]).await;
    let own = Browser::with_token(&control, Control::ADMIN_TOKEN).await;
    assert!(own.get("/ui/agents").await.1.contains("private-agent"));

    let with_cookie = |method, path| own.server.request(method, path).header("cookie", &own.cookie);
    let (status, frame) = read(with_cookie(Method::GET, "/ui/agents")).await;
    assert!(status == 200 && !frame.contains("private-agent") && !frame.contains(&own.key));
    let order = json!({"name": "private-agent"});
    assert_eq!(read(with_cookie(Method::POST, "/ui/agent/quarantine").json(&order)).await.0, 403);
    let cross_site = own.request(Method::POST, "/ui/agent/quarantine").json(&order);
    assert_eq!(read(cross_site.header("sec-fetch-site", "same-site")).await.0, 403);
    assert_eq!(control.admin.get("/v1/status").await["quarantines"], 0);

    let viewer = Browser::with_token(&control, &control.token("viewer", &[]).await.1).await;
    let (secret, viewers_name) =
        (own.cookie.split_once('=').unwrap().1, viewer.cookie.split('=').next().unwrap());
    assert!(!Browser { cookie: String::new(), ..own.clone() }.is_signed_in().await);
    assert!(!Browser { cookie: format!("{viewers_name}={secret}"), ..viewer }.is_signed_in().await);
    assert_eq!(own.get("/v1/agents").await.0, 401);
    for half in [secret, &own.key] {
        assert_eq!(own.server.with_token(half).send(Method::GET, "/v1/agents", None).await.0, 401);
        assert_eq!(Browser::sign_in(&control, json!({ "code": half })).await.err(), Some(401));
    }
}

#[tokio::test]
async fn session_ends_on_restart_sign_out_revocation_or_expiry() {
    let mut control = Control::start(&[]).await;
    let (id, token) = control.token("viewer", &[]).await;
    let before_restart = Browser::with_token(&control, &token).await;
    control.restart().await;
    assert!(!before_restart.is_signed_in().await);
    let (one, other) =
        (Browser::with_token(&control, &token).await, Browser::with_token(&control, &token).await);
    assert_eq!(one.post("/ui/sign-out", json!({})).await.0, 200);
    assert!(!one.is_signed_in().await && other.is_signed_in().await);
    control.admin.delete(&format!("/v1/tokens/{id}")).await;
    assert!(!other.is_signed_in().await);

    let brief = until("a session on a brief token", async || {
        let issued =
            control.admin.post("/v1/tokens", json!({"role": "viewer", "expires_in": "2s"})).await;
        Browser::sign_in(&control, json!({"token": issued["token"]})).await.ok()
    });
    let brief = brief.await;
    eventually("the session's end", async || brief.get("/ui/agents").await.0 == 401).await;
    assert!(!control.process.log().contains(&token) && !control.process.log().contains(&other.key));
}

#[tokio::test]
async fn a_link_signs_in_once_and_is_no_token() {
    let control = Control::start(&[]).await;
    let link = control.run(&["dashboard"]).stdout;
    let code = link.trim().strip_prefix(&format!("{}/ui/sign-in#", control.admin.url)).unwrap();
    assert_eq!(control.admin.with_token(code).send(Method::GET, "/v1/agents", None).await.0, 401);
    let racing = (0..8).map(|_| Browser::sign_in(&control, json!({ "code": code })));
    let winners: Vec<_> = futures::future::join_all(racing).await.into_iter().flatten().collect();
    assert!(winners.len() == 1 && winners[0].is_signed_in().await);
}

#[tokio::test]
async fn a_sidecars_token_or_an_unknown_one_starts_no_session() {
    let control = Control::start(&[]).await;
    let (_, token) = control.token("sidecar", &[]).await;
    assert_eq!(Browser::sign_in(&control, json!({ "token": token })).await.err(), Some(403));
    assert_eq!(Browser::sign_in(&control, json!({"token": "sg_wrong"})).await.err(), Some(401));
    let sidecar = control.admin.with_token(&token);
    assert_eq!(sidecar.send(Method::POST, "/v1/sign-in-codes", None).await.0, 403);
}

#[tokio::test]
async fn pages_cannot_be_framed_or_run_inline_code_and_no_script_reads_the_cookie() {
    let control = Control::start(&[]).await;
    let server = stranger(&control);
    for path in ["/", "/ui/approvals", "/ui/no-such-page", "/ui/assets/app.js"] {
        let page = server.request(Method::GET, path).send().await.unwrap();
        let policy = header(&page, "content-security-policy");
        assert!(policy.contains("default-src 'none'") && policy.contains("frame-ancestors 'none'"));
        assert!(!policy.contains("unsafe") && header(&page, "cache-control") == "no-store");
    }
    let sign_in = server.request(Method::POST, "/ui/sign-in").header("sidegate-key", "none");
    let sign_in = sign_in.header("origin", "https://sidegate.example");
    let answer = sign_in.json(&json!({"token": Control::ADMIN_TOKEN})).send().await.unwrap();
    assert!(header(&answer, "set-cookie").ends_with("HttpOnly; SameSite=Strict; Secure"));
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn on_postgres_a_link_and_a_session_work_at_every_replica() {
    let database = fresh_database().await;
    let args = ["--database", &database];
    let (one, other) = tokio::join!(Control::start(&args), Control::start(&args));
    let code = json!({"code": one.admin.post("/v1/sign-in-codes", json!({})).await["code"]});
    let at_other = Browser::sign_in(&other, code.clone()).await.unwrap();
    assert_eq!(Browser::sign_in(&one, code).await.err(), Some(401));
    let at_one = Browser { server: stranger(&one), ..at_other.clone() };
    assert!(at_one.is_signed_in().await);
    at_one.post("/ui/sign-out", json!({})).await;
    assert!(!at_other.is_signed_in().await);
}
