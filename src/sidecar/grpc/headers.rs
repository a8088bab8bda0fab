//! Rejects requests that no gRPC client sends, such as those of a web page.

use http::{
    Method, Request, Response, StatusCode,
    header::{CONTENT_TYPE, ORIGIN},
};
use tonic::{Status, body::Body};

use super::Deadline;

/// `Err` is the response to send. Its HTTP status is an error too, so no HTTP client sees a success.
#[allow(clippy::result_large_err, reason = "the error is sent as it is")]
pub(crate) fn check_headers<B>(request: &Request<B>) -> Result<Deadline, Response<Body>> {
    let (mut is_grpc, mut deadline) = (false, Some(Deadline::default()));
    for (name, value) in request.headers() {
        if name == CONTENT_TYPE {
            is_grpc = is_grpc_content_type(value.as_bytes());
        } else if name.as_str() == "grpc-timeout" {
            deadline = Deadline::parse_header(value.as_bytes());
        } else if name == ORIGIN || name.as_str() == "sec-fetch-site" {
            // After DNS rebinding a page can set any content type, but it cannot remove these.
            let status = Status::permission_denied("requests from a browser are refused");
            return Err(build_rejection(StatusCode::FORBIDDEN, status));
        }
    }
    if !is_grpc {
        let status = Status::invalid_argument("content-type must be application/grpc");
        return Err(build_rejection(StatusCode::UNSUPPORTED_MEDIA_TYPE, status));
    }
    if request.method() != Method::POST {
        let status = Status::internal("the HTTP method must be POST");
        return Err(build_rejection(StatusCode::METHOD_NOT_ALLOWED, status));
    }
    deadline.ok_or_else(|| {
        let status = Status::internal("grpc-timeout must be up to 8 digits and one of H M S m u n");
        build_rejection(StatusCode::BAD_REQUEST, status)
    })
}

fn is_grpc_content_type(value: &[u8]) -> bool {
    let media_type = value.split(|&byte| byte == b';').next().unwrap_or_default().trim_ascii();
    [&b"application/grpc"[..], b"application/grpc+proto"]
        .iter()
        .any(|expected| media_type.eq_ignore_ascii_case(expected))
}

fn build_rejection(http_status: StatusCode, status: Status) -> Response<Body> {
    let mut response = status.into_http();
    *response.status_mut() = http_status;
    response
}
