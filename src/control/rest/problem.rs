//! Every error leaves as `application/problem+json` (RFC 9457) with a `code`.

use axum::response::{IntoResponse, Response};
use http::{
    HeaderValue, StatusCode,
    header::{CONTENT_TYPE, WWW_AUTHENTICATE},
};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{
    control::error::Error,
    policy::{self, Place, Step},
};

pub const MEDIA_TYPE: &str = "application/problem+json";

#[derive(Debug, Serialize, Deserialize, ToSchema, thiserror::Error)]
#[error("{detail}")]
pub struct Problem {
    pub title: String,
    pub status: u16,
    /// Stable, for programs.
    pub code: String,
    /// The cause and what to do next.
    pub detail: String,
    /// With `invalid_policy`: each fault.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub problems: Vec<Fault>,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct Fault {
    /// The keys and positions that lead to it, as in a policy file.
    pub path: Vec<serde_json::Value>,
    pub message: String,
    pub hint: String,
}

impl Problem {
    /// The faults as the compiler gave them.
    pub fn faults(&self) -> Vec<policy::Problem> {
        let step = |step: &serde_json::Value| match step.as_u64() {
            Some(index) => Step::Index(index as usize),
            None => step.as_str().unwrap_or_default().into(),
        };
        let problem = |fault: &Fault| {
            let place = Place { file: 0, steps: fault.path.iter().map(step).collect() };
            place.problem(&fault.message, &fault.hint)
        };
        self.problems.iter().map(problem).collect()
    }
}

impl IntoResponse for Error {
    fn into_response(self) -> Response {
        let Self { status, code, detail, problems } = self;
        let step = |step| match step {
            Step::Key(key) => serde_json::Value::from(key),
            Step::Index(index) => index.into(),
        };
        let problems = problems.into_iter().map(|problem| Fault {
            path: problem.place.steps.into_iter().map(step).collect(),
            message: problem.message,
            hint: problem.hint,
        });
        let problem = Problem {
            title: status.canonical_reason().unwrap_or_default().into(),
            status: status.as_u16(),
            code: code.into(),
            detail,
            problems: problems.collect(),
        };
        let mut response =
            (status, [(CONTENT_TYPE, MEDIA_TYPE)], axum::Json(problem)).into_response();
        if status == StatusCode::UNAUTHORIZED {
            response.headers_mut().insert(WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
        }
        response
    }
}

pub async fn no_route() -> Error {
    Error::not_found("not_found", "there is no such route; /openapi.json lists them")
}

pub async fn wrong_method(method: http::Method) -> Error {
    let detail = format!("this route does not take {method}; the Allow header says what it takes");
    Error::new(StatusCode::METHOD_NOT_ALLOWED, "method_not_allowed", detail)
}
