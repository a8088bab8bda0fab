//! Sidecars, and the state of the whole.

use axum::{Json, extract::State};
use http::StatusCode;
use utoipa_axum::{router::OpenApiRouter, routes};

use super::extract::{Path, Query};
use crate::control::{
    error::Result,
    identity::Principal,
    service::{Service, SidecarPage, SidecarQuery, Status},
};

pub fn routes() -> OpenApiRouter<Service> {
    OpenApiRouter::new()
        .routes(routes!(status))
        .routes(routes!(list_sidecars))
        .routes(routes!(forget_sidecar))
}

/// Read the revision and the totals
#[utoipa::path(get, path = "/v1/status", responses((status = OK, body = Status)))]
async fn status(State(service): State<Service>, who: Principal) -> Result<Json<Status>> {
    service.status(&who).await.map(Json)
}

/// List the sidecars of every replica
#[utoipa::path(get, path = "/v1/sidecars", params(SidecarQuery), responses((status = OK, body = SidecarPage)))]
async fn list_sidecars(
    State(service): State<Service>,
    who: Principal,
    Query(query): Query<SidecarQuery>,
) -> Result<Json<SidecarPage>> {
    service.sidecars(&who, &query).await.map(Json)
}

/// Forget a sidecar that is gone for good, so that writes no longer wait for it
#[utoipa::path(delete, path = "/v1/sidecars/{id}", responses((status = NO_CONTENT)))]
async fn forget_sidecar(
    State(service): State<Service>,
    who: Principal,
    Path(id): Path<String>,
) -> Result<StatusCode> {
    service.forget_sidecar(&who, &id).await.map(|()| StatusCode::NO_CONTENT)
}
