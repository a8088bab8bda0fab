//! The styles and scripts, which are part of the binary.

use axum::response::IntoResponse;
use http::header::CONTENT_TYPE;

use crate::control::{
    error::{Error, Result},
    rest::extract::Path,
};

const STYLES: &str =
    concat!(include_str!("base.css"), include_str!("parts.css"), include_str!("pages.css"));

pub async fn serve(Path(name): Path<String>) -> Result<impl IntoResponse> {
    let script = "text/javascript; charset=utf-8";
    let (media_type, text) = match name.as_str() {
        "styles.css" => ("text/css; charset=utf-8", STYLES),
        "mark.svg" => ("image/svg+xml", include_str!("mark.svg")),
        "app.js" => (script, include_str!("app.js")),
        "editors.js" => (script, include_str!("editors.js")),
        "live.js" => (script, include_str!("live.js")),
        "server.js" => (script, include_str!("server.js")),
        "theme.js" => (script, include_str!("theme.js")),
        "times.js" => (script, include_str!("times.js")),
        _ => return Err(Error::not_found("not_found", "the dashboard has no such file")),
    };
    Ok(([(CONTENT_TYPE, media_type)], text))
}
