//! The parts of a request. Unlike axum's own extractors, these fail with a problem document.

use std::time::Duration;

use axum::extract::{FromRequest, FromRequestParts, Request};
use futures::StreamExt;
use http::{
    StatusCode,
    header::{AUTHORIZATION, CONTENT_LENGTH, IF_MATCH},
    request::Parts,
};
use serde::{Deserialize, de::DeserializeOwned};
use utoipa::IntoParams;

use crate::{
    control::{
        error::{Error, Result},
        identity::{self, Principal, Role},
        service::{IfMatch, Service, compute},
    },
    journal::parse_duration,
    limits,
};

fn secret(parts: &Parts) -> Result<&str> {
    identity::bearer(parts.headers.get(AUTHORIZATION).map(|value| value.as_bytes()))
}

impl FromRequestParts<Service> for Principal {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, service: &Service) -> Result<Self> {
        service.authenticate(secret(parts)?).await
    }
}

/// The admin behind a write. The role is checked before a large body is read.
pub struct Admin(pub Principal);

impl FromRequestParts<Service> for Admin {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, service: &Service) -> Result<Self> {
        authenticate_writer(parts, service, Role::Admin).await.map(Self)
    }
}

/// As [`Admin`], for a write of permission lists.
pub struct ListWriter(pub Principal);

impl FromRequestParts<Service> for ListWriter {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, service: &Service) -> Result<Self> {
        authenticate_writer(parts, service, Role::Lists).await.map(Self)
    }
}

async fn authenticate_writer(parts: &Parts, service: &Service, role: Role) -> Result<Principal> {
    let who = service.authenticate_writer(secret(parts)?).await?;
    who.require(role).map(|()| who)
}

impl<S: Sync> FromRequestParts<S> for IfMatch {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self> {
        if parts.headers.get(http::header::IF_NONE_MATCH).is_some_and(|tag| tag == "*") {
            return Ok(Self(Some(Self::ABSENT.into())));
        }
        let values = parts.headers.get_all(IF_MATCH).iter();
        let tags: Vec<_> = values.map(|value| String::from_utf8_lossy(value.as_bytes())).collect();
        Ok(Self((!tags.is_empty()).then(|| tags.join(","))))
    }
}

pub struct Path<T>(pub T);

impl<S: Send + Sync, T: DeserializeOwned + Send> FromRequestParts<S> for Path<T> {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self> {
        let path = axum::extract::Path::from_request_parts(parts, state).await;
        path.map(|path| Self(path.0)).map_err(|error| Error::invalid(error.body_text()))
    }
}

pub struct Query<T>(pub T);

impl<S: Sync, T: DeserializeOwned> FromRequestParts<S> for Query<T> {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self> {
        let query = axum::extract::Query::try_from_uri(&parts.uri);
        query.map(|query| Self(query.0)).map_err(|error| Error::invalid(error.body_text()))
    }
}

/// The query of a write. An unknown key is refused, as a misspelt `wait` would pass for a confirmation.
#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct WaitQuery {
    /// How long to wait for the sidecars that the write concerns, such as `2s`.
    #[param(value_type = Option<String>)]
    pub wait: Option<Wait>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
pub struct Wait(pub Duration);

impl TryFrom<String> for Wait {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let wait = parse_duration(&text)?.unsigned_abs();
        if wait > Duration::from_secs(limits::WAIT_SECONDS) {
            return Err(format!("a write waits at most {}s", limits::WAIT_SECONDS));
        }
        Ok(Self(wait))
    }
}

/// A JSON body of at most `LIMIT` bytes, whatever its `Content-Type` says. With `OPTIONAL`, no body is `{}`.
pub struct Body<T, const LIMIT: usize = { limits::REQUEST_BYTES }, const OPTIONAL: bool = false>(
    pub T,
);

/// A body that may be as large as a policy file.
pub type LargeBody<T> = Body<T, { limits::POLICY_FILE_BYTES }>;
pub type OptionalBody<T> = Body<T, { limits::REQUEST_BYTES }, true>;

impl<S: Sync, T, const LIMIT: usize, const OPTIONAL: bool> FromRequest<S>
    for Body<T, LIMIT, OPTIONAL>
where
    T: DeserializeOwned + Send + 'static,
{
    type Rejection = Error;

    async fn from_request(request: Request, _: &S) -> Result<Self> {
        let bytes = read(request, LIMIT).await?;
        compute(bytes.len() > 64 * 1024, move || {
            let json = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes).trim_ascii();
            let json = if OPTIONAL && json.is_empty() { b"{}" } else { json };
            // Serde would also read a struct from a list, by position.
            if !json.starts_with(b"{") {
                return Err(Error::invalid("the body must be a JSON object"));
            }
            let read = serde_json::from_slice(json).map(Self);
            read.map_err(|error| Error::invalid(format!("the body cannot be read: {error}")))
        })
        .await
    }
}

async fn read(request: Request, limit: usize) -> Result<Vec<u8>> {
    let too_large = || {
        let detail = format!("the body is over this route's limit of {} MiB", limit >> 20);
        Error::new(StatusCode::PAYLOAD_TOO_LARGE, "too_large", detail)
    };
    let declared = request.headers().get(CONTENT_LENGTH);
    let declared = declared.and_then(|length| length.to_str().ok()?.parse().ok()).unwrap_or(0);
    // A body that is only somewhat too large is read to its end. Otherwise the connection is reset
    // while the client still writes, and it never sees the answer.
    let patience = limit + limits::DISCARDED_BODY_BYTES;
    if declared > patience {
        return Err(too_large());
    }
    let (mut bytes, mut seen) = (Vec::with_capacity(limit.min(declared)), 0);
    let mut chunks = request.into_body().into_data_stream();
    while let Some(chunk) = chunks.next().await {
        let chunk =
            chunk.map_err(|error| Error::invalid(format!("the body was cut short: {error}")))?;
        seen += chunk.len();
        if seen > patience {
            break;
        } else if seen <= limit {
            bytes.extend_from_slice(&chunk);
        }
    }
    if seen > limit { Err(too_large()) } else { Ok(bytes) }
}
