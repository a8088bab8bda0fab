//! The dashboard: HTML that is rendered here, from the same service as REST.
//!
//! A browser first gets the [`frame`], which holds no data. Its script then asks for the same URL with
//! the session's key, and puts the page in place. [`session`] says why. A form is posted as JSON, and
//! its answer goes beside it, so that a refusal never costs what was typed.
//!
//! ```text
//! pages    one file a page, with the actions that belong to it
//! edit     the editors, and the review that comes before each save
//! view     the parts that pages share
//! assets   styles and scripts
//! ```

mod assets;
mod edit;
mod frame;
mod pages;
mod session;
mod view;

use axum::{
    Router,
    extract::Request,
    middleware::{self, Next},
    response::{IntoResponse, Redirect, Response},
    routing::{get, post},
};
use http::{HeaderValue, Method};
pub use session::sign_in_link;

use super::{Service, error::Error};

const HEADERS: [(&str, &str); 7] = [
    (
        "content-security-policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
         form-action 'none'; base-uri 'none'; frame-ancestors 'none'",
    ),
    ("x-frame-options", "DENY"),
    ("x-content-type-options", "nosniff"),
    ("cross-origin-opener-policy", "same-origin"),
    ("cross-origin-resource-policy", "same-origin"),
    ("referrer-policy", "same-origin"),
    ("cache-control", "no-store"),
];

pub fn router(service: Service) -> Router {
    let home = get(async || Redirect::to("/ui/agents"));
    let unknown = async || Error::not_found("not_found", "the dashboard has no such page");
    Router::new()
        .route("/ui/sign-in", get(unknown).post(session::sign_in))
        .route("/ui/sign-out", post(session::sign_out))
        .route("/ui/standing", get(frame::standing))
        .merge(pages::routes())
        .merge(edit::routes())
        .route("/ui/{*other}", get(unknown))
        .route_layer(middleware::from_fn(only_own_script))
        .route("/ui/assets/{name}", get(assets::serve))
        .route("/", home.clone())
        .route("/ui", home.clone())
        .route("/ui/", home)
        .route_layer(middleware::map_response(protect))
        .with_state(service)
}

/// No form can set a header, and no other origin's script may, since nothing here answers CORS.
async fn only_own_script(request: Request, next: Next) -> Response {
    let headers = request.headers();
    let is_own = headers.contains_key(session::KEY_HEADER)
        && headers.get("sec-fetch-site").is_none_or(|site| site == "same-origin");
    match (is_own, request.method()) {
        (true, _) => next.run(request).await,
        (false, &Method::GET | &Method::HEAD) => frame::frame().into_response(),
        (false, _) => {
            Error::forbidden("only the dashboard's own pages may post here").into_response()
        }
    }
}

async fn protect(mut response: Response) -> Response {
    for (name, value) in HEADERS {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}
