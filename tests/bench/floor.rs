//! The floor: tonic on one thread, with a handler that does nothing.

use futures::{StreamExt, TryStreamExt, stream::BoxStream};
use sidegate::proto::{
    DecideBatchRequest, DecideBatchResponse, DecideRequest, DecideResponse, FilterToolsRequest,
    FilterToolsResponse, WaitApprovalRequest, WaitApprovalResponse,
    decision_service_server::{DecisionService, DecisionServiceServer},
};
use tonic::{
    Request, Response, Status, Streaming,
    transport::{Server, server::TcpIncoming},
};

type Answer<T> = Result<Response<T>, Status>;

struct Empty;

#[tonic::async_trait]
impl DecisionService for Empty {
    type DecideStreamStream = BoxStream<'static, Result<DecideResponse, Status>>;

    async fn decide(&self, _: Request<DecideRequest>) -> Answer<DecideResponse> {
        Ok(Response::new(DecideResponse::default()))
    }

    async fn decide_batch(
        &self,
        batch: Request<DecideBatchRequest>,
    ) -> Answer<DecideBatchResponse> {
        let responses = vec![DecideResponse::default(); batch.get_ref().requests.len()];
        Ok(Response::new(DecideBatchResponse { responses }))
    }

    async fn decide_stream(
        &self,
        calls: Request<Streaming<DecideRequest>>,
    ) -> Answer<Self::DecideStreamStream> {
        Ok(Response::new(calls.into_inner().map_ok(|_| DecideResponse::default()).boxed()))
    }

    async fn filter_tools(
        &self,
        request: Request<FilterToolsRequest>,
    ) -> Answer<FilterToolsResponse> {
        Ok(Response::new(FilterToolsResponse {
            tools: request.into_inner().tools,
            ..Default::default()
        }))
    }

    async fn wait_approval(&self, _: Request<WaitApprovalRequest>) -> Answer<WaitApprovalResponse> {
        Ok(Response::new(WaitApprovalResponse::default()))
    }
}

pub async fn serve(port: u16) {
    // A short backlog would slow the crowd of bare streams, and so flatter Sidegate.
    let socket = tokio::net::TcpSocket::new_v4().unwrap();
    socket.bind(([127, 0, 0, 1], port).into()).unwrap();
    let incoming = TcpIncoming::from(socket.listen(16_384).unwrap()).with_nodelay(Some(true));
    Server::builder()
        .serve_with_incoming(DecisionServiceServer::new(Empty), incoming)
        .await
        .unwrap();
}
