//! The editors. Each turns its form into a proposal, which is reviewed before it can be saved.

pub mod lists;
mod review;
mod text;

use axum::{
    Router,
    routing::{get, post},
};

use crate::control::Service;

pub fn routes() -> Router<Service> {
    Router::new()
        .route("/ui/agent/permissions", post(lists::submit))
        .route("/ui/edit", get(text::page).post(text::submit))
}
