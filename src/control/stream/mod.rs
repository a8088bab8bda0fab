//! `PolicyService`, which streams each sidecar its slice. `policy.proto` describes the protocol.

pub mod asks;
mod greeting;
mod session;

use tokio::sync::mpsc;
use tokio_stream::wrappers::ReceiverStream;
use tonic::{Request, Response, Status, Streaming};

use super::service::Service;
use crate::{
    proto::{
        HEARTBEAT, SubscribeRequest, SubscribeResponse,
        policy_service_server::{PolicyService, PolicyServiceServer},
    },
    runtime::Drain,
};

type Outgoing = Result<SubscribeResponse, Status>;

pub struct Streams {
    service: Service,
    drain: Drain,
}

pub fn server(service: Service, drain: Drain) -> PolicyServiceServer<Streams> {
    PolicyServiceServer::new(Streams { service, drain })
}

#[tonic::async_trait]
impl PolicyService for Streams {
    type SubscribeStream = ReceiverStream<Outgoing>;

    async fn subscribe(
        &self,
        request: Request<Streaming<SubscribeRequest>>,
    ) -> Result<Response<Self::SubscribeStream>, Status> {
        let who = self.service.authenticate_sidecar(request.metadata()).await?;
        let (service, stopping) = (self.service.clone(), self.drain.started());
        let (out, responses) = mpsc::channel(2);
        self.drain.spawn(async move {
            let mut inbound = request.into_inner();
            let conversation = async {
                // Boxed, so that the stream does not carry the greeting's state for its whole life.
                let session = Box::pin(greeting::greet(&service, who, &mut inbound)).await?;
                session.run(inbound, &out).await
            };
            let ended = tokio::select! {
                biased;
                ended = conversation => ended,
                () = stopping => Err(Status::unavailable("the control plane is shutting down")),
            };
            if let Err(status) = ended {
                // A sidecar that has stopped reading must not keep this task.
                out.send_timeout(Err(status), HEARTBEAT).await.ok();
            }
        });
        Ok(Response::new(ReceiverStream::new(responses)))
    }
}
