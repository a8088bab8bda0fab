//! What an orchestrator, a monitor or a tool such as grpcurl asks of any server.

use std::sync::Arc;

use axum::{Router, routing::get};
use futures::{StreamExt, stream::BoxStream};
use http::{StatusCode, header::CONTENT_TYPE};
use prometheus_client::{encoding::text::encode, registry::Registry};
use tonic::{Request, Response, Status, service::Routes};
use tonic_health::pb::{
    HealthCheckRequest, HealthCheckResponse,
    health_check_response::ServingStatus,
    health_server::{self, HealthServer},
};
use tonic_reflection::{
    pb::{v1, v1alpha},
    server::Builder,
};

use super::{Drain, Readiness, liveness};

const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";
const STANDARD_SERVICES: [&str; 3] = [
    health_server::SERVICE_NAME,
    v1::server_reflection_server::SERVICE_NAME,
    v1alpha::server_reflection_server::SERVICE_NAME,
];

/// `/healthz`, `/readyz` and `/metrics`. Liveness depends on no other process.
pub fn http(readiness: Readiness, metrics: Arc<Registry>) -> Router {
    let live = async || match liveness::check_tasks() {
        Ok(()) => (StatusCode::OK, "alive\n".into()),
        Err(stalls) => (StatusCode::SERVICE_UNAVAILABLE, stalls),
    };
    let ready = async move || match readiness.check() {
        Ok(()) => (StatusCode::OK, "ready\n".into()),
        Err(waits) => (StatusCode::SERVICE_UNAVAILABLE, waits + "\n"),
    };
    let scrape = async move || {
        let mut text = String::new();
        encode(&mut text, &metrics).map_err(|_| StatusCode::INTERNAL_SERVER_ERROR)?;
        Ok::<_, StatusCode>(([(CONTENT_TYPE, OPEN_METRICS)], text))
    };
    Router::new()
        .route("/healthz", get(live))
        .route("/readyz", get(ready))
        .route("/metrics", get(scrape))
}

/// The standard health service and both versions of reflection, for the named services.
pub fn grpc(
    services: &'static [&'static str],
    readiness: Readiness,
    drain: Drain,
) -> anyhow::Result<Routes> {
    let reflection = || {
        let described = Builder::configure()
            .register_encoded_file_descriptor_set(crate::proto::DESCRIPTORS)
            .register_encoded_file_descriptor_set(tonic_health::pb::FILE_DESCRIPTOR_SET)
            .register_encoded_file_descriptor_set(v1::FILE_DESCRIPTOR_SET)
            .register_encoded_file_descriptor_set(v1alpha::FILE_DESCRIPTOR_SET)
            .include_reflection_service(false);
        let names = services.iter().copied().chain(STANDARD_SERVICES);
        names.fold(described, Builder::with_service_name)
    };
    Ok(Routes::new(HealthServer::new(Health { services, readiness, drain }))
        .add_service(reflection().build_v1()?)
        .add_service(reflection().build_v1alpha()?))
}

/// Unlike the library's own, this follows readiness, and its streams end on drain.
struct Health {
    services: &'static [&'static str],
    readiness: Readiness,
    drain: Drain,
}

impl Health {
    fn knows(&self, service: &str) -> bool {
        service.is_empty() || self.services.contains(&service)
    }
}

fn report(known: bool, ready: bool) -> HealthCheckResponse {
    let status = match (known, ready) {
        (false, _) => ServingStatus::ServiceUnknown,
        (true, true) => ServingStatus::Serving,
        (true, false) => ServingStatus::NotServing,
    };
    HealthCheckResponse { status: status.into() }
}

#[tonic::async_trait]
impl health_server::Health for Health {
    type WatchStream = BoxStream<'static, Result<HealthCheckResponse, Status>>;

    async fn check(
        &self,
        request: Request<HealthCheckRequest>,
    ) -> Result<Response<HealthCheckResponse>, Status> {
        if !self.knows(&request.get_ref().service) {
            return Err(Status::not_found("no such service"));
        }
        Ok(Response::new(report(true, self.readiness.check().is_ok())))
    }

    async fn watch(
        &self,
        request: Request<HealthCheckRequest>,
    ) -> Result<Response<Self::WatchStream>, Status> {
        let known = self.knows(&request.get_ref().service);
        let reports = self.readiness.changes().map(move |ready| Ok(report(known, ready)));
        Ok(Response::new(self.drain.end_stream(reports).boxed()))
    }
}
