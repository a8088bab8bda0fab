//! The routes under `/v1/journal`.

use std::time::Duration;

use axum::{Json, extract::State};
use http::Uri;
use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::{router::OpenApiRouter, routes};

use super::{RuleHits, VerdictCounts};
use crate::{
    control::{
        Service,
        error::{Error, Result},
        identity::Principal,
        rest::extract::{Query, Wait},
        service::Limit,
    },
    journal::{Filter, Page, parse_age, parse_time},
};

const FOLLOW_WAIT: Duration = Duration::from_secs(20);

pub fn routes() -> OpenApiRouter<Service> {
    OpenApiRouter::new()
        .routes(routes!(list_entries))
        .routes(routes!(follow_entries))
        .routes(routes!(count_verdicts))
        .routes(routes!(count_rule_hits))
}

#[derive(Default, Deserialize, IntoParams)]
#[serde(default, deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct Paging {
    #[param(value_type = usize)]
    limit: Limit,
    /// The `next_cursor` of the page before.
    cursor: Option<String>,
}

/// List decisions, newest first
#[utoipa::path(get, path = "/v1/journal", params(Filter, Paging), responses((status = OK, body = Page)))]
async fn list_entries(
    State(service): State<Service>,
    who: Principal,
    uri: Uri,
) -> Result<Json<Page>> {
    let (filter, Paging { limit, cursor }) = split(&uri, &["limit", "cursor"])?;
    service.journal.page(&who, &filter, limit, cursor.as_deref()).await.map(Json)
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Following {
    /// The `follow_cursor` of the last answer. Without it, only what arrives from now on.
    cursor: Option<String>,
    /// How long to wait if there is nothing yet. The default is `20s`.
    #[param(value_type = Option<String>)]
    timeout: Option<Wait>,
}

/// Wait for decisions that have arrived since a cursor, oldest first
#[utoipa::path(get, path = "/v1/journal/follow", params(Filter, Following), responses((status = OK, body = Page)))]
async fn follow_entries(
    State(service): State<Service>,
    who: Principal,
    uri: Uri,
) -> Result<Json<Page>> {
    let (filter, Following { cursor, timeout }) = split(&uri, &["cursor", "timeout"])?;
    let wait = timeout.map_or(FOLLOW_WAIT, |timeout| timeout.0);
    service.journal.follow(&who, &filter, cursor.as_deref(), wait).await.map(Json)
}

/// Reads the `own` keys of a query apart from its filter. An empty value is the same as none, and an
/// unknown key is refused, as a misspelt filter would pass for a match.
fn split<T: serde::de::DeserializeOwned>(uri: &Uri, own: &[&str]) -> Result<(Filter, T)> {
    let pairs = uri
        .query()
        .unwrap_or_default()
        .split('&')
        .filter(|pair| pair.split_once('=').is_none_or(|(_, value)| !value.is_empty()));
    let (own, filter): (Vec<_>, Vec<_>) =
        pairs.partition(|pair| own.iter().any(|key| pair.split('=').next() == Some(key)));
    let unreadable = |error| Error::invalid(format!("the query cannot be read: {error}"));
    let filter = serde_urlencoded::from_str(&filter.join("&")).map_err(unreadable)?;
    Ok((filter, serde_urlencoded::from_str(&own.join("&")).map_err(unreadable)?))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct Charting {
    /// A name, or a pattern with `*`.
    agent: Option<String>,
    /// The default is `24h`.
    since: Option<String>,
    /// The default is now.
    until: Option<String>,
    /// Whole minutes, such as `5m`. The default is `1h`.
    step: Option<String>,
}

#[derive(Serialize, ToSchema)]
struct VerdictSteps {
    steps: Vec<VerdictCounts>,
}

/// Count verdicts over time
#[utoipa::path(get, path = "/v1/journal/verdicts", params(Charting), responses((status = OK, body = VerdictSteps)))]
async fn count_verdicts(
    State(service): State<Service>,
    who: Principal,
    Query(query): Query<Charting>,
) -> Result<Json<VerdictSteps>> {
    let until =
        query.until.as_deref().map_or(Ok(Timestamp::now()), parse_time).map_err(Error::invalid)?;
    let step = query
        .step
        .as_deref()
        .map_or(Ok(SignedDuration::from_hours(1)), parse_age)
        .map_err(Error::invalid)?;
    let agent = query.agent.unwrap_or_default();
    let steps = service.journal.verdicts(&who, &agent, since(query.since)?, until, step).await?;
    Ok(Json(VerdictSteps { steps }))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct Counting {
    /// Counted from the start of its hour. The default is `24h`.
    since: Option<String>,
}

#[derive(Serialize, ToSchema)]
struct HitsByRule {
    rules: Vec<RuleHits>,
}

/// Count the calls that each rule decided or observed
#[utoipa::path(get, path = "/v1/journal/rules", params(Counting), responses((status = OK, body = HitsByRule)))]
async fn count_rule_hits(
    State(service): State<Service>,
    who: Principal,
    Query(query): Query<Counting>,
) -> Result<Json<HitsByRule>> {
    Ok(Json(HitsByRule { rules: service.journal.rule_hits(&who, since(query.since)?).await? }))
}

fn since(text: Option<String>) -> Result<Timestamp> {
    parse_time(text.as_deref().unwrap_or("24h")).map_err(Error::invalid)
}
