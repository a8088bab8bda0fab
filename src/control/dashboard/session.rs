//! Signing in and out, and finding who asks for a page.
//!
//! A browser sends a host's cookies to every port, so an agent that serves a page on localhost gets
//! ours. The cookie is therefore only half of a session. The other half, the key, is kept in storage
//! that one origin can read, and comes in a header. It is also what stops a cross-site request.

use anyhow::ensure;
use axum::{
    extract::{FromRequestParts, State},
    response::IntoResponse,
};
use http::{
    HeaderMap,
    header::{COOKIE, ORIGIN, SET_COOKIE},
    request::Parts,
};
use serde::Deserialize;

use crate::{
    control::{
        Service,
        error::{Error, Result},
        identity::{self, Principal},
        rest::extract::Body,
        service::{Session, SignInCode},
    },
    limits,
    runtime::{Address, Remote},
};

pub const KEY_HEADER: &str = "sidegate-key";

/// The code is the fragment, which a browser sends to no server, proxy or log.
pub fn sign_in_link(control: &Remote, code: &SignInCode) -> anyhow::Result<String> {
    let is_tcp = matches!(control.address, Address::Tcp { .. });
    ensure!(is_tcp, "a browser cannot open {control}; let the control plane listen on HOST:PORT");
    Ok(format!("{control}/ui/sign-in#{}", code.code))
}

/// The service, and the person who is signed in.
pub struct Visit {
    pub service: Service,
    pub who: Principal,
}

impl FromRequestParts<Service> for Visit {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, service: &Service) -> Result<Self> {
        let session = presented(&parts.headers).ok_or_else(Session::ended)?;
        Ok(Self { who: service.signed_in(&session).await?, service: service.clone() })
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Credential {
    Token(String),
    Code(String),
}

pub async fn sign_in(
    State(service): State<Service>,
    headers: HeaderMap,
    Body(credential): Body<Credential>,
) -> Result<impl IntoResponse> {
    let who = match credential {
        Credential::Token(token) => service.authenticate(token.trim()).await?,
        Credential::Code(code) => service.spend_sign_in_code(&code).await?,
    };
    let Session { cookie, key } = service.sign_in(&who).await?;
    if let Some(replaced) = presented(&headers) {
        service.sign_out(&replaced).await?;
    }
    tracing::info!(name = who.name, role = %who.role, "signed in to the dashboard");
    let cookie = set_cookie(&headers, &key, &cookie, limits::DASHBOARD_SESSION_AGE.as_secs());
    Ok([(SET_COOKIE.as_str(), cookie), (KEY_HEADER, key)])
}

pub async fn sign_out(
    State(service): State<Service>,
    headers: HeaderMap,
) -> Result<impl IntoResponse> {
    let session = presented(&headers).ok_or_else(Session::ended)?;
    service.sign_out(&session).await?;
    Ok([(SET_COOKIE, set_cookie(&headers, &session.key, "", 0))])
}

fn presented(headers: &HeaderMap) -> Option<Session> {
    let key = headers.get(KEY_HEADER)?.to_str().ok()?;
    let start = format!("{}=", cookie_name(key));
    // Another program's cookie on this host may hold any bytes.
    let all = headers.get_all(COOKIE).into_iter();
    let mut cookies = all.flat_map(|header| header.as_bytes().split(|&byte| byte == b';'));
    let cookie = cookies.find_map(|cookie| cookie.trim_ascii().strip_prefix(start.as_bytes()))?;
    Some(Session { cookie: str::from_utf8(cookie).ok()?.into(), key: key.into() })
}

/// Each session has its own name, so that two dashboards on one host do not sign each other out.
fn cookie_name(key: &str) -> String {
    format!("sidegate_{}", &identity::hash(key)[..8])
}

fn set_cookie(headers: &HeaderMap, key: &str, value: &str, seconds: i64) -> String {
    // The page's own scheme counts, since a proxy may have ended TLS.
    let is_https =
        headers.get(ORIGIN).is_some_and(|origin| origin.as_bytes().starts_with(b"https:"));
    let (name, secure) = (cookie_name(key), if is_https { "; Secure" } else { "" });
    format!("{name}={value}; Path=/ui; Max-Age={seconds}; HttpOnly; SameSite=Strict{secure}")
}
