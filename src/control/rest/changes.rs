//! Policy as code: apply, export, history and rollback.

use std::convert::Infallible;

use axum::{
    Json,
    extract::State,
    response::{IntoResponse, Response},
};
use http::{HeaderMap, header::CONTENT_TYPE};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::{router::OpenApiRouter, routes};

use super::{
    extract::{Admin, Body, LargeBody, Path, Query, Wait},
    reply::{Reply, Report},
    schemas,
};
use crate::{
    control::{
        error::Result,
        identity::Principal,
        service::{
            ApplyOptions, CommitDetail, CommitPage, HistoryQuery, Limit, Repository, Service,
        },
    },
    policy::{Document, Name},
};

pub fn routes() -> OpenApiRouter<Service> {
    OpenApiRouter::new()
        .routes(routes!(apply))
        .routes(routes!(export))
        .routes(routes!(list_history))
        .routes(routes!(get_commit))
        .routes(routes!(rollback))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct ChangeQuery {
    /// Say what would change, and change nothing.
    #[serde(default)]
    dry_run: bool,
    /// Go ahead even if it opens a closed agent or replaces another owner's policy.
    #[serde(default)]
    force: bool,
    /// How long to wait for the sidecars that the write concerns, such as `2s`.
    #[param(value_type = Option<String>)]
    wait: Option<Wait>,
}

/// Apply a policy file under an owner's name
///
/// It sets the fields that the file sets, removes those that the owner used to set, and leaves the rest.
#[utoipa::path(put, path = "/v1/files/{owner}", params(ChangeQuery), request_body = schemas::Document,
    responses((status = OK, body = Report)))]
async fn apply(
    State(service): State<Service>,
    Admin(who): Admin,
    Path(owner): Path<Name>,
    Query(ChangeQuery { dry_run, force, wait }): Query<ChangeQuery>,
    headers: HeaderMap,
    Body(document): LargeBody<Document>,
) -> Result<Response> {
    let repository = headers.get(Repository::HEADER).and_then(|names| names.to_str().ok());
    let repository = repository.map(|names| Repository(names.into()));
    let options = ApplyOptions { owner, repository, dry_run, force, if_changed: false };
    let applied = service.apply(&who, document, &options).await?;
    Ok(Reply(&service, &who, wait).applied(applied).await)
}

/// Export the settings, policies and agents as a policy file
#[utoipa::path(get, path = "/v1/export", responses((status = OK, body = schemas::Document)))]
async fn export(State(service): State<Service>, who: Principal) -> Result<Response> {
    let pieces = futures::stream::iter(service.export(&who).await?.map(Ok::<_, Infallible>));
    let file = axum::body::Body::from_stream(pieces);
    Ok(([(CONTENT_TYPE, "application/json")], file).into_response())
}

/// List commits, newest first
#[utoipa::path(get, path = "/v1/history", params(HistoryQuery), responses((status = OK, body = CommitPage)))]
async fn list_history(
    State(service): State<Service>,
    who: Principal,
    Query(query): Query<HistoryQuery>,
) -> Result<Json<CommitPage>> {
    service.history(&who, &query).await.map(Json)
}

#[derive(Default, Deserialize, IntoParams)]
#[serde(default, deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct CommitQuery {
    #[param(value_type = usize)]
    limit: Limit,
    /// The `next_cursor` of the page before.
    cursor: usize,
}

/// Read a commit, with each item before and after
#[utoipa::path(get, path = "/v1/history/{revision}", params(CommitQuery), responses((status = OK, body = CommitDetail)))]
async fn get_commit(
    State(service): State<Service>,
    who: Principal,
    Path(revision): Path<u64>,
    Query(query): Query<CommitQuery>,
) -> Result<Json<CommitDetail>> {
    service.commit(&who, revision, query.limit, query.cursor).await.map(Json)
}

/// Make the settings, policies and agents what they were at a revision
#[utoipa::path(post, path = "/v1/history/{revision}/rollback", params(ChangeQuery), responses((status = OK, body = Report)))]
async fn rollback(
    State(service): State<Service>,
    who: Principal,
    Path(revision): Path<u64>,
    Query(query): Query<ChangeQuery>,
) -> Result<Response> {
    let applied = service.rollback(&who, revision, query.dry_run, query.force).await?;
    Ok(Reply(&service, &who, query.wait).applied(applied).await)
}
