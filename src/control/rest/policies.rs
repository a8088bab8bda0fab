//! Policies, the settings for everyone, and trying a call.

use axum::{Json, extract::State, response::Response};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};
use utoipa::ToSchema;
use utoipa_axum::{router::OpenApiRouter, routes};

use super::{
    extract::{Admin, Body, LargeBody, Path, Query, WaitQuery},
    reply::{Receipt, Reply},
    schemas,
};
use crate::{
    control::{
        error::{Error, Result},
        identity::Principal,
        service::{IfMatch, PolicySummary, Proposal, Service, Tagged, compute},
    },
    engine::Explanation,
    policy::{Call, Name, Named, Policy, Settings},
};

pub fn routes() -> OpenApiRouter<Service> {
    OpenApiRouter::new()
        .routes(routes!(get_settings, put_settings))
        .routes(routes!(list_policies))
        .routes(routes!(get_policy, put_policy, delete_policy))
        .routes(routes!(explain))
}

/// Read the settings for everyone
#[utoipa::path(get, path = "/v1/settings", responses((status = OK, body = schemas::Settings)))]
async fn get_settings(State(service): State<Service>, who: Principal) -> Result<Tagged<Settings>> {
    service.settings(&who)
}

/// Replace the settings for everyone
#[utoipa::path(put, path = "/v1/settings", params(WaitQuery, IfMatch), request_body = schemas::Settings,
    responses((status = OK, body = Receipt)))]
async fn put_settings(
    State(service): State<Service>,
    Admin(who): Admin,
    Query(query): Query<WaitQuery>,
    if_match: IfMatch,
    Body(settings): LargeBody<Settings>,
) -> Result<Response> {
    let written = service.set(&who, Proposal::Settings(settings), &if_match, false).await?;
    Ok(Reply(&service, &who, query.wait).tagged(written, ()).await)
}

#[derive(Serialize, Deserialize, ToSchema)]
pub struct Policies {
    pub policies: Vec<PolicySummary>,
}

/// List policies
#[utoipa::path(get, path = "/v1/policies", responses((status = OK, body = Policies)))]
async fn list_policies(State(service): State<Service>, who: Principal) -> Result<Json<Policies>> {
    Ok(Json(Policies { policies: service.policies(&who)? }))
}

/// Read a policy
#[utoipa::path(get, path = "/v1/policies/{name}", responses((status = OK, body = schemas::Policy)))]
async fn get_policy(
    State(service): State<Service>,
    who: Principal,
    Path(name): Path<Name>,
) -> Result<Tagged<Policy>> {
    service.policy(&who, &name)
}

/// Create or replace a policy
///
/// The body may leave `name` out. A policy decides nothing until a `use` selects it.
#[utoipa::path(put, path = "/v1/policies/{name}", params(WaitQuery, IfMatch), request_body = schemas::Policy,
    responses((status = OK, body = Receipt)))]
async fn put_policy(
    State(service): State<Service>,
    Admin(who): Admin,
    Path(name): Path<Name>,
    Query(query): Query<WaitQuery>,
    if_match: IfMatch,
    Body(members): LargeBody<Named<Box<RawValue>, String>>,
) -> Result<Response> {
    let policy = compute(true, move || named(name, members.0)).await?;
    let written = service.set(&who, Proposal::Policy(policy), &if_match, false).await?;
    Ok(Reply(&service, &who, query.wait).tagged(written, ()).await)
}

fn named(name: Name, mut members: IndexMap<String, Box<RawValue>>) -> Result<Policy> {
    members.entry("name".into()).or_insert(to_raw_value(&name)?);
    let policy: Policy = serde_json::from_str(&serde_json::to_string(&members)?)
        .map_err(|error| Error::invalid(format!("the policy cannot be read: {error}")))?;
    if policy.name != name {
        let detail =
            format!("the body names the policy {:?}, and the path {:?}", &*policy.name, &*name);
        return Err(Error::invalid(detail));
    }
    Ok(policy)
}

/// Delete a policy that nothing selects
#[utoipa::path(delete, path = "/v1/policies/{name}", params(WaitQuery, IfMatch), responses((status = OK, body = Receipt)))]
async fn delete_policy(
    State(service): State<Service>,
    who: Principal,
    Path(name): Path<Name>,
    Query(query): Query<WaitQuery>,
    if_match: IfMatch,
) -> Result<Response> {
    let written = service.delete_policy(&who, &name, &if_match).await?;
    Ok(Reply(&service, &who, query.wait).written(written, ()).await)
}

#[derive(Serialize)]
struct Explained {
    #[serde(flatten)]
    explanation: Explanation,
    /// The same, for people.
    text: String,
}

/// Explain how the current policy judges a call
///
/// The body has the fields of `DecideRequest`. Nothing is decided or recorded, and loops and quarantines play no part.
#[utoipa::path(post, path = "/v1/explain", request_body = Object, responses((status = OK, body = Object)))]
async fn explain(
    State(service): State<Service>,
    who: Principal,
    Body(call): Body<Call>,
) -> Result<Json<Explained>> {
    let explanation = service.explain(&who, call).await?;
    Ok(Json(Explained { text: explanation.to_string(), explanation }))
}
