//! `DecisionService`: hands each call to the decider.

use std::{convert::Infallible, future::ready, sync::Arc};

use futures::{FutureExt, TryFutureExt, TryStreamExt, future::BoxFuture, stream};
use hyper::body::Incoming;
use tokio::task::spawn_blocking;
use tonic::{Status, body::Body, service::Routes};
use tower::{Service, service_fn};

use super::{
    bounds,
    decider::Decider,
    grpc::{
        Deadline, MemoryBudget, MessageReader, build_stream_response, build_unary_response,
        check_headers,
    },
};
use crate::{
    limits,
    proto::{
        DecideBatchRequest, DecideBatchResponse, DecideRequest, FilterToolsRequest,
        WaitApprovalRequest, decision_service_server::SERVICE_NAME,
    },
    runtime::{Drain, Readiness, probes},
};

/// A longer list of tools could hold up the other callers on its thread.
const MANY_TOOLS: usize = 256;

type Request = http::Request<Incoming>;
type Response = http::Response<Body>;

/// Everything that the sidecar serves over gRPC.
pub fn routes(
    decider: Arc<Decider>,
    readiness: Readiness,
    drain: Drain,
) -> anyhow::Result<
    impl Service<Request, Response = Response, Error = Infallible, Future: Send> + Clone,
> {
    let others = probes::grpc(&[SERVICE_NAME], readiness, drain.clone())?.prepare();
    let handlers = Arc::new(Handlers { decider, budget: MemoryBudget::new(), drain, others });
    let or_status = |answer: Result<_, Status>| Ok(answer.unwrap_or_else(Status::into_http));
    Ok(service_fn(move |request| handlers.clone().route(request).map(or_status)))
}

struct Handlers {
    decider: Arc<Decider>,
    budget: MemoryBudget,
    drain: Drain,
    /// Health, reflection, and the refusal of an unknown method.
    others: Routes,
}

impl Handlers {
    /// A router would take longer than most decisions do.
    fn route(self: Arc<Self>, request: Request) -> BoxFuture<'static, Result<Response, Status>> {
        let deadline = match check_headers(&request) {
            Ok(deadline) => deadline,
            Err(rejection) => return ready(Ok(rejection)).boxed(),
        };
        let open_reader = |request: Request| MessageReader::new(request.into_body());
        match request.uri().path().trim_start_matches('/').strip_prefix(SERVICE_NAME) {
            Some("/Decide") => {
                started(deadline.limit_call(self.decide(open_reader(request))).boxed())
            }
            Some("/DecideBatch") => {
                deadline.limit_call(self.decide_batch(open_reader(request))).boxed()
            }
            Some("/DecideStream") => {
                ready(Ok(self.decide_stream(open_reader(request), deadline))).boxed()
            }
            Some("/FilterTools") => {
                deadline.limit_call(self.filter_tools(open_reader(request))).boxed()
            }
            Some("/WaitApproval") => {
                deadline.limit_call(self.wait_approval(open_reader(request))).boxed()
            }
            _ => self.others.clone().call(request).map_err(|never| match never {}).boxed(),
        }
    }

    async fn decide(self: Arc<Self>, reader: MessageReader) -> Result<Response, Status> {
        let (request, _reservation) = reader.read_unary(&self.budget).await?.decode()?;
        Ok(build_unary_response(&self.decider.decide_one(request).await?))
    }

    async fn decide_batch(self: Arc<Self>, reader: MessageReader) -> Result<Response, Status> {
        let message = reader.read_unary(&self.budget).await?;
        let _list_reservation =
            self.budget.reserve_list(bounds::check_calls(&message.bytes)?).await?;
        let (DecideBatchRequest { requests }, _reservation) = message.decode()?;
        let responses = self.decider.decide_batch(requests).await?;
        Ok(build_unary_response(&DecideBatchResponse { responses }))
    }

    /// A call is read only when the last answer was taken, so a slow reader buffers nothing here.
    fn decide_stream(self: Arc<Self>, reader: MessageReader, deadline: Deadline) -> Response {
        let decider = self.decider.clone();
        let drain = self.drain.clone();
        let messages = stream::try_unfold((self, reader), move |(this, mut reader)| async move {
            let message = deadline.limit_call(reader.read_next(&this.budget)).await?;
            Ok(message.map(|message| (message, (this, reader))))
        });
        build_stream_response(drain.end_stream(messages).and_then(move |message| {
            let decider = decider.clone();
            deadline.limit_call(async move {
                let (request, _reservation) = message.decode::<DecideRequest>()?;
                decider.decide_streamed(request).await
            })
        }))
    }

    async fn filter_tools(self: Arc<Self>, reader: MessageReader) -> Result<Response, Status> {
        let message = reader.read_unary(&self.budget).await?;
        let list_reservation =
            self.budget.reserve_list(bounds::check_tools(&message.bytes)?).await?;
        let (request, reservation) = message.decode::<FilterToolsRequest>()?;
        let filtered = if request.tools.len() <= MANY_TOOLS {
            self.decider.filter(request)
        } else {
            let filtered = spawn_blocking(move || {
                // The work continues after the caller disconnects.
                let _reservations = (list_reservation, reservation);
                self.decider.filter(request)
            });
            filtered.await.map_err(|_| Status::internal("the tools could not be judged"))?
        };
        Ok(build_unary_response(&filtered?))
    }

    async fn wait_approval(self: Arc<Self>, reader: MessageReader) -> Result<Response, Status> {
        let (WaitApprovalRequest { id }, _) = reader.read_unary(&self.budget).await?.decode()?;
        if id.len() > limits::NAME_BYTES {
            return Err(Status::invalid_argument(format!(
                "`id` is over the limit of {} bytes",
                limits::NAME_BYTES
            )));
        }
        tokio::select! {
            answer = self.decider.wait_approval(id) => Ok(build_unary_response(&answer?)),
            () = self.drain.started() => Err(Status::unavailable("shutting down")),
        }
    }
}

/// Takes a call's first step as it arrives. That spares its task the turn in which it would only wait for others.
fn started<T: Send + 'static>(mut call: BoxFuture<'static, T>) -> BoxFuture<'static, T> {
    (&mut call).now_or_never().map_or(call, |answer| ready(answer).boxed())
}
