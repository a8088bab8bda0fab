//! Approvals, and the answers that are remembered.

use axum::{Json, extract::State, response::Response};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::{router::OpenApiRouter, routes};

use super::{
    extract::{Body, OptionalBody, Path, Query, WaitQuery},
    reply::{Receipt, Reply},
};
use crate::control::{
    approval::Approval,
    error::Result,
    identity::Principal,
    service::{AheadOfCall, ApprovalPage, ApprovalQuery, NewAnswer, Remembered, Service},
};

pub fn routes() -> OpenApiRouter<Service> {
    OpenApiRouter::new()
        .routes(routes!(list_approvals))
        .routes(routes!(get_approval))
        .routes(routes!(approve))
        .routes(routes!(deny))
        .routes(routes!(list_remembered, answer_ahead))
        .routes(routes!(revoke_approval))
        .routes(routes!(end_session))
}

/// List approvals, newest first
#[utoipa::path(get, path = "/api/v1/beta/approvals", params(ApprovalQuery), responses((status = OK, body = ApprovalPage)))]
async fn list_approvals(
    State(service): State<Service>,
    who: Principal,
    Query(query): Query<ApprovalQuery>,
) -> Result<Json<ApprovalPage>> {
    service.approvals(&who, &query).await.map(Json)
}

/// Read one approval
#[utoipa::path(get, path = "/api/v1/beta/approvals/{id}", responses((status = OK, body = Approval)))]
async fn get_approval(
    State(service): State<Service>,
    who: Principal,
    Path(id): Path<String>,
) -> Result<Json<Approval>> {
    service.approval(&who, &id).await.map(Json)
}

/// Let a waiting call run
#[utoipa::path(post, path = "/api/v1/beta/approvals/{id}/approve", params(WaitQuery),
    request_body = Option<NewAnswer>, responses((status = OK, body = Approval)))]
async fn approve(
    State(service): State<Service>,
    who: Principal,
    Path(id): Path<String>,
    Query(query): Query<WaitQuery>,
    Body(answer): OptionalBody<NewAnswer>,
) -> Result<Response> {
    let (approval, written) = service.answer(&who, &id, true, answer).await?;
    Ok(Reply(&service, &who, query.wait).written(written, approval).await)
}

/// Refuse a waiting call
#[utoipa::path(post, path = "/api/v1/beta/approvals/{id}/deny", params(WaitQuery),
    request_body = Option<NewAnswer>, responses((status = OK, body = Approval)))]
async fn deny(
    State(service): State<Service>,
    who: Principal,
    Path(id): Path<String>,
    Query(query): Query<WaitQuery>,
    Body(answer): OptionalBody<NewAnswer>,
) -> Result<Response> {
    let (approval, written) = service.answer(&who, &id, false, answer).await?;
    Ok(Reply(&service, &who, query.wait).written(written, approval).await)
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct RememberedQuery {
    /// Only those that serve this agent.
    agent: Option<String>,
}

#[derive(Serialize, Deserialize, ToSchema)]
pub struct RememberedList {
    pub remembered: Vec<Remembered>,
}

/// List the remembered approvals and refusals
#[utoipa::path(get, path = "/v1/remembered-approvals", params(RememberedQuery), responses((status = OK, body = RememberedList)))]
async fn list_remembered(
    State(service): State<Service>,
    who: Principal,
    Query(query): Query<RememberedQuery>,
) -> Result<Json<RememberedList>> {
    Ok(Json(RememberedList { remembered: service.remembered(&who, query.agent.as_deref())? }))
}

/// Approve or refuse a call ahead of time
#[utoipa::path(post, path = "/v1/remembered-approvals", params(WaitQuery), request_body = AheadOfCall, responses((status = OK, body = Approval)))]
async fn answer_ahead(
    State(service): State<Service>,
    who: Principal,
    Query(query): Query<WaitQuery>,
    Body(ahead): Body<AheadOfCall>,
) -> Result<Response> {
    let (approval, written) = service.answer_ahead(&who, ahead).await?;
    Ok(Reply(&service, &who, query.wait).written(written, approval).await)
}

/// Revoke an answer
#[utoipa::path(delete, path = "/v1/remembered-approvals/{id}", params(WaitQuery), responses((status = OK, body = Receipt)))]
async fn revoke_approval(
    State(service): State<Service>,
    who: Principal,
    Path(id): Path<String>,
    Query(query): Query<WaitQuery>,
) -> Result<Response> {
    let written = service.revoke_approval(&who, &id).await?;
    Ok(Reply(&service, &who, query.wait).written(written, ()).await)
}

/// End the answers that were remembered for a session
#[utoipa::path(delete, path = "/v1/agents/{agent_id}/sessions/{session}", params(WaitQuery), responses((status = OK, body = Receipt)))]
async fn end_session(
    State(service): State<Service>,
    who: Principal,
    Path((agent_id, session)): Path<(String, String)>,
    Query(query): Query<WaitQuery>,
) -> Result<Response> {
    let written = service.end_session(&who, &agent_id, &session).await?;
    Ok(Reply(&service, &who, query.wait).written(written, ()).await)
}
