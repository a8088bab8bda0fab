//! Agents, their permission lists and settings, and their quarantines.

use axum::{Json, extract::State, response::Response};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::{router::OpenApiRouter, routes};

use super::{
    extract::{Admin, Body, LargeBody, ListWriter, OptionalBody, Path, Query, Wait, WaitQuery},
    reply::{Receipt, Reply},
    schemas,
};
use crate::{
    control::{
        error::Result,
        identity::Principal,
        service::{
            AgentDetail, AgentPage, AgentQuery, IfMatch, Permissions, Proposal, Quarantined,
            Service, Tagged, UnknownAgent,
        },
    },
    policy::{Agent, Name, Named},
};

pub fn routes() -> OpenApiRouter<Service> {
    OpenApiRouter::new()
        .routes(routes!(list_agents))
        .routes(routes!(get_agent, delete_agent))
        .routes(routes!(get_permissions, put_permissions))
        .routes(routes!(put_many_permissions))
        .routes(routes!(get_agent_settings, put_agent_settings))
        .routes(routes!(quarantine))
        .routes(routes!(release))
        .routes(routes!(list_quarantines))
}

/// List agents by name
#[utoipa::path(get, path = "/v1/agents", params(AgentQuery), responses((status = OK, body = AgentPage)))]
async fn list_agents(
    State(service): State<Service>,
    who: Principal,
    Query(query): Query<AgentQuery>,
) -> Result<Json<AgentPage>> {
    service.agents(&who, &query).map(Json)
}

/// Read everything about an agent
#[utoipa::path(get, path = "/v1/agents/{agent_id}", responses((status = OK, body = AgentDetail)))]
async fn get_agent(
    State(service): State<Service>,
    who: Principal,
    Path(agent_id): Path<Name>,
) -> Result<Tagged<AgentDetail>> {
    service.agent(&who, &agent_id)
}

/// Remove an agent's lists and settings
#[utoipa::path(delete, path = "/v1/agents/{agent_id}", params(WaitQuery, IfMatch), responses((status = OK, body = Receipt)))]
async fn delete_agent(
    State(service): State<Service>,
    who: Principal,
    Path(agent_id): Path<Name>,
    Query(query): Query<WaitQuery>,
    if_match: IfMatch,
) -> Result<Response> {
    let written = service.delete_agent(&who, &agent_id, &if_match).await?;
    Ok(Reply(&service, &who, query.wait).written(written, ()).await)
}

/// Read an agent's permission lists
#[utoipa::path(get, path = "/v1/agents/{agent_id}/permissions", responses((status = OK, body = schemas::Permissions)))]
async fn get_permissions(
    State(service): State<Service>,
    who: Principal,
    Path(agent_id): Path<Name>,
) -> Result<Tagged<Permissions>> {
    service.permissions(&who, &agent_id)
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct AgentWriteQuery {
    /// Write even if it opens an agent that `unknown_agents: deny` refuses now.
    #[serde(default)]
    force: bool,
    /// How long to wait for the sidecars that the write concerns, such as `2s`.
    #[param(value_type = Option<String>)]
    wait: Option<Wait>,
}

/// Replace an agent's permission lists
#[utoipa::path(put, path = "/v1/agents/{agent_id}/permissions", params(AgentWriteQuery, IfMatch),
    request_body = schemas::Permissions, responses((status = OK, body = Receipt)))]
async fn put_permissions(
    State(service): State<Service>,
    ListWriter(who): ListWriter,
    Path(agent_id): Path<Name>,
    Query(query): Query<AgentWriteQuery>,
    if_match: IfMatch,
    Body(lists): Body<Permissions>,
) -> Result<Response> {
    let written = service
        .set(&who, Proposal::Permissions(agent_id, lists.clone()), &if_match, query.force)
        .await?;
    Ok(Reply(&service, &who, query.wait).tagged(written, lists).await)
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct ManyPermissions {
    #[schema(value_type = HashMap<String, schemas::Permissions>)]
    agents: Named<Permissions>,
}

/// Replace the lists of many agents, all or none
#[utoipa::path(put, path = "/v1/permissions", params(AgentWriteQuery), request_body = ManyPermissions,
    responses((status = OK, body = Receipt)))]
async fn put_many_permissions(
    State(service): State<Service>,
    ListWriter(who): ListWriter,
    Query(query): Query<AgentWriteQuery>,
    Body(many): LargeBody<ManyPermissions>,
) -> Result<Response> {
    let written = service.set_many_permissions(&who, many.agents, query.force).await?;
    Ok(Reply(&service, &who, query.wait).written(written, ()).await)
}

/// Read an agent's settings
#[utoipa::path(get, path = "/v1/agents/{agent_id}/settings", responses((status = OK, body = schemas::Agent)))]
async fn get_agent_settings(
    State(service): State<Service>,
    who: Principal,
    Path(agent_id): Path<Name>,
) -> Result<Tagged<Agent>> {
    service.agent_settings(&who, &agent_id)
}

/// Replace an agent's settings, and leave its lists
#[utoipa::path(put, path = "/v1/agents/{agent_id}/settings", params(AgentWriteQuery, IfMatch),
    request_body = schemas::Agent, responses((status = OK, body = Receipt)))]
async fn put_agent_settings(
    State(service): State<Service>,
    Admin(who): Admin,
    Path(agent_id): Path<Name>,
    Query(query): Query<AgentWriteQuery>,
    if_match: IfMatch,
    Body(settings): Body<Agent>,
) -> Result<Response> {
    let written = service
        .set(&who, Proposal::AgentSettings(agent_id, settings), &if_match, query.force)
        .await?;
    Ok(Reply(&service, &who, query.wait).tagged(written, ()).await)
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NewQuarantine {
    #[serde(default)]
    reason: String,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct NewQuarantineResponse {
    quarantine: Quarantined,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unknown_agent: Option<UnknownAgent>,
}

/// Stop every call of an agent
///
/// If no such agent is known, the quarantine is still stored, and the response has `unknown_agent`.
#[utoipa::path(post, path = "/v1/agents/{agent_id}/quarantine", params(WaitQuery),
    request_body = Option<NewQuarantine>, responses((status = OK, body = Receipt)))]
async fn quarantine(
    State(service): State<Service>,
    who: Principal,
    Path(agent_id): Path<Name>,
    Query(query): Query<WaitQuery>,
    Body(new): OptionalBody<NewQuarantine>,
) -> Result<Response> {
    let (raised, written) = service.quarantine(&who, &agent_id, &new.reason).await?;
    let timeout = query.wait.map(|wait| wait.0).unwrap_or_default();
    let unknown_agent = service.check_agent_known(&who, &agent_id, timeout).await;
    let body = NewQuarantineResponse { quarantine: raised, unknown_agent };
    Ok(Reply(&service, &who, query.wait).written(written, body).await)
}

/// End all of an agent's quarantines
#[utoipa::path(post, path = "/v1/agents/{agent_id}/release", params(WaitQuery), responses((status = OK, body = Receipt)))]
async fn release(
    State(service): State<Service>,
    who: Principal,
    Path(agent_id): Path<String>,
    Query(query): Query<WaitQuery>,
) -> Result<Response> {
    let written = service.release(&who, &agent_id).await?;
    Ok(Reply(&service, &who, query.wait).written(written, ()).await)
}

#[derive(Serialize, Deserialize, ToSchema)]
pub struct Quarantines {
    pub quarantines: Vec<Quarantined>,
}

/// List the quarantines in force
#[utoipa::path(get, path = "/v1/quarantines", responses((status = OK, body = Quarantines)))]
async fn list_quarantines(
    State(service): State<Service>,
    who: Principal,
) -> Result<Json<Quarantines>> {
    Ok(Json(Quarantines { quarantines: service.quarantines(&who)? }))
}
