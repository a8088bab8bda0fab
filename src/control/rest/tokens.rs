//! Tokens.

use axum::{Json, extract::State};
use http::{StatusCode, header::CACHE_CONTROL};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::{router::OpenApiRouter, routes};

use super::extract::{Admin, Body, Path};
use crate::control::{
    error::Result,
    identity::{Principal, Token},
    service::{IssuedToken, NewToken, Service, SignInCode},
};

pub fn routes() -> OpenApiRouter<Service> {
    OpenApiRouter::new()
        .routes(routes!(create_token, list_tokens))
        .routes(routes!(revoke_token))
        .routes(routes!(create_sign_in_code))
}

/// Issue a token
#[utoipa::path(post, path = "/v1/tokens", request_body = NewToken, responses((status = CREATED, body = IssuedToken)))]
async fn create_token(
    State(service): State<Service>,
    Admin(who): Admin,
    Body(new): Body<NewToken>,
) -> Result<impl axum::response::IntoResponse> {
    let issued = service.create_token(&who, new).await?;
    Ok((StatusCode::CREATED, [(CACHE_CONTROL, "no-store")], Json(issued)))
}

#[derive(Serialize, Deserialize, ToSchema)]
pub struct Tokens {
    pub tokens: Vec<Token>,
}

/// List tokens, without their secrets
#[utoipa::path(get, path = "/v1/tokens", responses((status = OK, body = Tokens)))]
async fn list_tokens(State(service): State<Service>, who: Principal) -> Result<Json<Tokens>> {
    Ok(Json(Tokens { tokens: service.tokens(&who)? }))
}

/// Revoke a token, and end the streams that use it
#[utoipa::path(delete, path = "/v1/tokens/{id}", responses((status = OK, body = Token)))]
async fn revoke_token(
    State(service): State<Service>,
    who: Principal,
    Path(id): Path<String>,
) -> Result<Json<Token>> {
    service.revoke_token(&who, &id).await.map(Json)
}

/// Make a one-time code that signs a browser in to the dashboard with the caller's rights
#[utoipa::path(post, path = "/v1/sign-in-codes", responses((status = CREATED, body = SignInCode)))]
async fn create_sign_in_code(
    State(service): State<Service>,
    who: Principal,
) -> Result<impl axum::response::IntoResponse> {
    let code = service.create_sign_in_code(&who).await?;
    Ok((StatusCode::CREATED, [(CACHE_CONTROL, "no-store")], Json(code)))
}
