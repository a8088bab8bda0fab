//! The answers that many routes share.

use axum::{
    Json,
    response::{IntoResponse, Response},
};
use http::{StatusCode, header::ETAG};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::extract::Wait;
use crate::control::{
    identity::Principal,
    service::{Applied, Enforcement, Service, Tagged, Written},
};

/// What the answer to every write holds, beside its own fields.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct Receipt {
    pub revision: u64,
    /// How many items changed.
    pub changed: usize,
    /// Present if `wait` was given.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub enforcement: Option<Enforcement>,
}

/// The answer to an apply or a rollback.
#[derive(Debug, Serialize, ToSchema)]
pub struct Report {
    #[serde(flatten)]
    applied: Applied,
    /// Present if `wait` was given.
    #[serde(skip_serializing_if = "Option::is_none")]
    enforcement: Option<Enforcement>,
}

impl<T: Serialize> IntoResponse for Tagged<T> {
    fn into_response(self) -> Response {
        ([(ETAG, self.etag)], Json(self.value)).into_response()
    }
}

/// The caller of a write, and how long they will wait for it.
pub struct Reply<'a>(pub &'a Service, pub &'a Principal, pub Option<Wait>);

impl Reply<'_> {
    /// The fields of `body` beside a [`Receipt`].
    pub async fn written(self, written: Written, body: impl Serialize) -> Response {
        #[derive(Serialize)]
        struct Answer<T> {
            #[serde(flatten)]
            body: T,
            #[serde(flatten)]
            receipt: Receipt,
        }

        let (status, enforcement) = self.wait(Some(&written)).await;
        let receipt =
            Receipt { revision: written.revision(), changed: written.changed, enforcement };
        (status, Json(Answer { body, receipt })).into_response()
    }

    pub async fn tagged(self, written: Tagged<Written>, body: impl Serialize) -> Response {
        ([(ETAG, written.etag)], self.written(written.value, body).await).into_response()
    }

    pub async fn applied(self, (applied, written): (Applied, Option<Written>)) -> Response {
        let (status, enforcement) = self.wait(written.as_ref()).await;
        (status, Json(Report { applied, enforcement })).into_response()
    }

    /// 202 says that the write stands, but that not every sidecar is known to enforce it.
    async fn wait(self, written: Option<&Written>) -> (StatusCode, Option<Enforcement>) {
        let (Self(service, who, Some(Wait(patience))), Some(written)) = (self, written) else {
            return (StatusCode::OK, None);
        };
        let enforcement = service.enforcement(who, written, patience).await;
        (
            if enforcement.enforced { StatusCode::OK } else { StatusCode::ACCEPTED },
            Some(enforcement),
        )
    }
}
