//! Takes an ask to the control plane, and waits there for its answer.

use std::{sync::Arc, time::Duration};

use parking_lot::Mutex;
use tokio::time::{Instant, timeout};
use tonic::{Code, Status, service::interceptor::InterceptedService, transport::Channel};

use super::{follow::Upstream, metrics::Metrics};
use crate::{
    policy::{Call, Decision, Source, Verdict},
    proto::{
        ApprovalStatus, AskRequest, AskResponse, AwaitAnswerRequest, AwaitAnswerResponse,
        approval_service_client::ApprovalServiceClient,
    },
    runtime::{Backoff, Bearer, explain},
    wire,
};

/// How long an ask may take while the policy stream is up, and while it is known to be down.
const PATIENCE: (Duration, Duration) = (Duration::from_secs(4), Duration::from_millis(500));
/// A wait outlasts an outage this long, so that a restart of the control plane loses no answer.
const OUTAGE: Duration = Duration::from_secs(20);

pub struct Approvers {
    upstream: Upstream,
    sidecar_id: String,
    metrics: Arc<Metrics>,
    /// Made on first use, and dropped when it fails.
    channel: Mutex<Option<Channel>>,
}

impl Approvers {
    pub fn new(upstream: Upstream, sidecar_id: String, metrics: Arc<Metrics>) -> Self {
        Self { upstream, sidecar_id, metrics, channel: Mutex::default() }
    }

    /// Spends an answer that covers the call, or opens an approval. An ask that can do neither is denied.
    pub async fn settle(&self, call: &Call, decision: &mut Decision, revision: u64) {
        let Some(question) = decision.question.take() else { return };
        let lookup_only = decision.verdict != Verdict::Ask;
        let request = AskRequest {
            sidecar_id: self.sidecar_id.clone(),
            revision,
            reason: decision.reason.clone(),
            guard: decision.guard.map(|guard| guard.to_string()).unwrap_or_default(),
            lookup_only,
            ..wire::ask_request(call.clone(), *question)
        };
        let response = match self.ask(request).await {
            Ok(response) => response,
            Err(_) if lookup_only => return,
            Err(status) => {
                let why = match status.code() {
                    Code::ResourceExhausted => explain(&status),
                    _ => format!("the control plane cannot be reached ({})", explain(&status)),
                };
                let reason =
                    format!("Denied because no approver can be asked: {why}. {}", decision.reason);
                return decision.overrule(Verdict::Deny, Source::Unavailable, reason);
            }
        };
        match response.status() {
            ApprovalStatus::Approved => {
                decision.overrule(Verdict::Allow, Source::Approver, &*response.reason)
            }
            ApprovalStatus::Denied => {
                decision.overrule(Verdict::Deny, Source::Approver, &*response.reason)
            }
            ApprovalStatus::Pending | ApprovalStatus::Unspecified if lookup_only => return,
            ApprovalStatus::Pending | ApprovalStatus::Unspecified => {}
        }
        decision.approval = response.approval.map(Into::into);
    }

    async fn ask(&self, request: AskRequest) -> Result<AskResponse, Status> {
        let patience = if self.metrics.connected.get() > 0 { PATIENCE.0 } else { PATIENCE.1 };
        let answer = timeout(patience, self.client()?.ask(request)).await;
        self.unless_failed(
            answer.unwrap_or_else(|_| Err(Status::unavailable("it does not answer"))),
        )
    }

    pub async fn await_answer(&self, id: String) -> Result<AwaitAnswerResponse, Status> {
        let mut backoff = Backoff::new(Duration::from_millis(50), Duration::from_secs(1));
        let mut failing_since = None;
        loop {
            let started = Instant::now();
            let answer = self.client()?.await_answer(AwaitAnswerRequest { id: id.clone() }).await;
            let status = match self.unless_failed(answer) {
                Err(status) if !is_refusal(&status) => status,
                settled => return settled,
            };
            // No attempt on a dead link lasts this long, so this is a new outage.
            failing_since.take_if(|_| started.elapsed() > PATIENCE.0 * 3);
            if failing_since.get_or_insert_with(Instant::now).elapsed() > OUTAGE {
                return Err(Status::unavailable(format!(
                    "the control plane cannot be reached ({})",
                    explain(&status)
                )));
            }
            backoff.wait().await;
        }
    }

    fn client(&self) -> Result<ApprovalServiceClient<InterceptedService<Channel, Bearer>>, Status> {
        let unusable = |error: anyhow::Error| Status::unavailable(format!("{error:#}"));
        let mut held = self.channel.lock();
        let channel = match &*held {
            Some(channel) => channel.clone(),
            None => held.insert(self.upstream.pinged_channel().map_err(unusable)?).clone(),
        };
        Ok(ApprovalServiceClient::with_interceptor(
            channel,
            self.upstream.credentials.bearer().map_err(unusable)?,
        ))
    }

    fn unless_failed<T>(&self, answer: Result<tonic::Response<T>, Status>) -> Result<T, Status> {
        if answer.as_ref().is_err_and(|status| !is_refusal(status)) {
            self.channel.lock().take();
        }
        answer.map(tonic::Response::into_inner)
    }
}

/// Whether the control plane itself said no, so that trying again would not help.
fn is_refusal(status: &Status) -> bool {
    matches!(
        status.code(),
        Code::NotFound
            | Code::InvalidArgument
            | Code::Unauthenticated
            | Code::PermissionDenied
            | Code::ResourceExhausted
    )
}
