//! The REST API. A handler reads its request, calls the service and shapes the answer.

mod agents;
mod approvals;
mod changes;
pub mod extract;
mod fleet;
mod policies;
mod problem;
mod query_keys;
pub mod reply;
mod schemas;
mod tokens;

use std::sync::Arc;

pub(crate) use agents::NewQuarantineResponse;
pub use agents::Quarantines;
pub use approvals::RememberedList;
use axum::{Router, middleware::map_request_with_state, routing::get};
use bytes::Bytes;
use http::header::CONTENT_TYPE;
pub use problem::{Fault, Problem};
pub use tokens::Tokens;
use utoipa_axum::router::OpenApiRouter;

use super::service::Service;

/// Every route, and `/openapi.json`, which describes them.
pub fn router(service: &Service) -> serde_json::Result<Router> {
    let own = [
        agents::routes(),
        policies::routes(),
        changes::routes(),
        approvals::routes(),
        tokens::routes(),
        fleet::routes(),
        super::journal::rest::routes(),
    ];
    let own = own.into_iter().fold(OpenApiRouter::new(), OpenApiRouter::merge);
    let (router, described) = own.with_state(service.clone()).split_for_parts();
    let openapi = Arc::new(schemas::complete(&described)?);
    let document = Bytes::from(serde_json::to_vec(&openapi)?);
    let router = router.route_layer(map_request_with_state(openapi, query_keys::check_query_keys));
    Ok(router.route(
        "/openapi.json",
        get(async move || ([(CONTENT_TYPE, "application/json")], document)),
    ))
}

/// Answers what no route of `router` takes with a problem document.
pub fn with_fallbacks(router: Router) -> Router {
    router.fallback(problem::no_route).method_not_allowed_fallback(problem::wrong_method)
}
