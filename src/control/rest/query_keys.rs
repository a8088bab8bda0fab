//! Rejects a query key that a route's OpenAPI description does not list, so that no route ignores one.

use std::sync::Arc;

use axum::extract::{MatchedPath, Request, State};
use http::Method;
use serde_json::Value;

use crate::{
    control::error::{Error, Result},
    text::Quoted,
};

pub(super) async fn check_query_keys(
    State(openapi): State<Arc<Value>>,
    route: MatchedPath,
    request: Request,
) -> Result<Request> {
    let Some(query) = request.uri().query() else { return Ok(request) };
    let method = if request.method() == Method::HEAD { "get" } else { request.method().as_str() };
    let operation = &openapi["paths"][route.as_str()][method.to_ascii_lowercase()];
    // A method that the route lacks gets its own error.
    let Some(parameters) = operation["parameters"].as_array() else { return Ok(request) };
    let in_query = parameters.iter().filter(|parameter| parameter["in"] == "query");
    let known: Vec<_> = in_query.filter_map(|parameter| parameter["name"].as_str()).collect();
    let mut keys = url::form_urlencoded::parse(query.as_bytes()).map(|(key, _)| key);
    let Some(unknown) = keys.find(|key| !known.contains(&&**key)) else { return Ok(request) };
    let expected = if known.is_empty() { "no query".into() } else { known.join(", ") };
    Err(Error::invalid(format!(
        "unknown query key {}; this route takes {expected}",
        Quoted(&unknown)
    )))
}
