//! `ApprovalService`, through which a sidecar opens, awaits and spends approvals.

use tonic::{Request, Response, Status};

use crate::{
    control::Service,
    proto::{
        AskRequest, AskResponse, AwaitAnswerRequest, AwaitAnswerResponse, WaitApprovalResponse,
        approval_service_server::{ApprovalService, ApprovalServiceServer},
    },
    runtime::Drain,
};

pub struct Asks {
    service: Service,
    drain: Drain,
}

pub fn server(service: Service, drain: Drain) -> ApprovalServiceServer<Asks> {
    ApprovalServiceServer::new(Asks { service, drain })
}

#[tonic::async_trait]
impl ApprovalService for Asks {
    async fn ask(&self, request: Request<AskRequest>) -> Result<Response<AskResponse>, Status> {
        let who = self.service.authenticate_sidecar(request.metadata()).await?;
        let found = self.service.ask(&who, request.into_inner()).await?.map(|found| {
            let (status, approval) = found.to_wire();
            AskResponse { status: status.into(), approval: Some(approval), reason: found.outcome() }
        });
        Ok(Response::new(found.unwrap_or_default()))
    }

    async fn await_answer(
        &self,
        request: Request<AwaitAnswerRequest>,
    ) -> Result<Response<AwaitAnswerResponse>, Status> {
        let who = self.service.authenticate_sidecar(request.metadata()).await?;
        let closed = tokio::select! {
            closed = self.service.await_answer(&who, &request.get_ref().id) => closed?,
            () = self.drain.started() => return Err(Status::unavailable("the control plane is shutting down")),
        };
        let (status, approval) = closed.to_wire();
        let answer = WaitApprovalResponse {
            status: status.into(),
            answered_by: approval.answered_by,
            reason: closed.outcome(),
        };
        Ok(Response::new(AwaitAnswerResponse { answer: Some(answer), agent: closed.agent }))
    }
}
