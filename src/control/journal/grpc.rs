//! `JournalService`, to which sidecars ship their spools.

use tonic::{Request, Response, Status};

use crate::{
    control::Service,
    proto::{
        ShipRequest, ShipResponse,
        journal_service_server::{JournalService, JournalServiceServer},
    },
};

pub struct Shipments(Service);

pub fn server(service: Service) -> JournalServiceServer<Shipments> {
    JournalServiceServer::new(Shipments(service))
}

#[tonic::async_trait]
impl JournalService for Shipments {
    async fn ship(&self, request: Request<ShipRequest>) -> Result<Response<ShipResponse>, Status> {
        let who = self.0.authenticate_sidecar(request.metadata()).await?;
        let stored = self.0.journal.ship(&who, request.into_inner()).await?;
        Ok(Response::new(ShipResponse { stored }))
    }
}
