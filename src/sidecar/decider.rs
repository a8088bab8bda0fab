//! The one way from a request to its answer, whichever method it came by.

use std::{num::NonZeroUsize, path::PathBuf, sync::Arc};

use jiff::Timestamp;
use tokio::{
    sync::Semaphore,
    task::{coop::consume_budget, spawn_blocking},
};
use tonic::Status;

use super::{
    allow_command::format_allow_command,
    approvers::Approvers,
    company::{self, LOOK_AHEAD},
    enforced::{Enforced, Slice},
    journal::{Journal, PendingResponse, Writing},
    metrics::{Metrics, TIMED_ONE_IN},
    quarantines::Quarantines,
    served::Served,
    shared::Shared,
};
use crate::{
    engine::Gate,
    journal::{self, mask::Masker},
    limits,
    policy::{Call, Decision, Source, Verdict},
    proto::{
        DecideRequest, DecideResponse, FilterToolsRequest, FilterToolsResponse, Mode, Tool,
        WaitApprovalResponse,
    },
    text::cut,
};

/// A call with more text than this could hold up the other callers on its thread.
const LARGE_CALL_BYTES: usize = 8 * 1024;

pub struct Decider {
    asked_for: Served,
    enforced: Arc<Enforced>,
    gate: Arc<Gate>,
    quarantines: Arc<Quarantines>,
    metrics: Arc<Metrics>,
    /// `None` with policy files, where there is nobody to ask.
    approvers: Option<Approvers>,
    /// Empty with a control plane.
    policy_files: Vec<PathBuf>,
    journal: Journal,
    /// Bounds the threads, and so the memory, that large calls take.
    large_calls: Arc<Semaphore>,
}

/// What a malformed call gets.
#[derive(Debug, Clone, Copy)]
enum Malformed {
    Fails,
    /// Where an error would end the other calls of a batch or a stream.
    IsDenied,
}

/// Passed on in a box, since it is large enough for its copies to show.
struct Judged {
    call: Call,
    decision: Decision,
    revision: u64,
}

impl Judged {
    fn raised_quarantine(&self) -> bool {
        self.decision.verdict == Verdict::Quarantine && self.decision.source != Source::Quarantine
    }
}

impl Decider {
    pub fn new(
        Shared { agents, enforced, gate, quarantines, metrics }: Shared,
        approvers: Option<Approvers>,
        policy_files: Vec<PathBuf>,
        journal: Journal,
        threads: NonZeroUsize,
    ) -> Self {
        let large_calls = Arc::new(Semaphore::new(threads.get()));
        Self {
            asked_for: Served::asked_for(&agents),
            enforced,
            gate,
            quarantines,
            metrics,
            approvers,
            policy_files,
            journal,
            large_calls,
        }
    }

    pub async fn decide_one(
        self: &Arc<Self>,
        request: DecideRequest,
    ) -> Result<DecideResponse, Status> {
        company::prefetch_together(&self.enforced, &request).await;
        let writing = self.journal.writing();
        let response = self.decide(request, Malformed::Fails, &writing).await;
        writing.share().await;
        response.map(|pending| self.confirm_response(pending))
    }

    pub async fn decide_batch(
        self: &Arc<Self>,
        requests: Vec<DecideRequest>,
    ) -> Result<Vec<DecideResponse>, Status> {
        // A batch that will fail spends no approval and raises no quarantine first.
        requests.iter().try_for_each(|request| self.check_admission(&request.agent))?;
        let (mut responses, writing) = (Vec::with_capacity(requests.len()), self.journal.writing());
        let mut requests = requests.into_iter();
        while !requests.as_slice().is_empty() {
            company::prefetch(&self.enforced, requests.as_slice());
            for request in requests.by_ref().take(LOOK_AHEAD) {
                responses.push(self.decide(request, Malformed::IsDenied, &writing).await?);
                consume_budget().await;
            }
        }
        drop(writing);
        Ok(responses.into_iter().map(|pending| self.confirm_response(pending)).collect())
    }

    pub async fn decide_streamed(
        self: Arc<Self>,
        request: DecideRequest,
    ) -> Result<DecideResponse, Status> {
        consume_budget().await;
        let pending = self.decide(request, Malformed::IsDenied, &self.journal.writing()).await?;
        Ok(self.confirm_response(pending))
    }

    async fn decide(
        self: &Arc<Self>,
        request: DecideRequest,
        malformed: Malformed,
        _: &Writing<'_>,
    ) -> Result<PendingResponse, Status> {
        let (now, local_prompt) = (Timestamp::now(), request.local_prompt);
        // The rare steps are boxed, so that the future of a plain call stays small.
        let is_large = is_large(&request);
        let judged = if is_large {
            Box::pin(self.aside(move |decider| decider.judge(request, malformed, now)))
                .await
                .flatten()
        } else {
            self.judge(request, malformed, now)
        };
        let mut judged = judged.inspect_err(|_| _ = self.metrics.refused_calls.inc())?;
        if rand::random_ratio(1, TIMED_ONE_IN) {
            self.metrics.duration.observe(Timestamp::now().duration_since(now).as_secs_f64());
        }
        if let Some(question) = &judged.decision.question
            && judged.decision.verdict == Verdict::Ask
            && (local_prompt || self.approvers.is_none())
        {
            judged.decision.allow_command =
                format_allow_command(question, &judged.call.agent, &self.policy_files);
        }
        if judged.decision.question.is_some() && !local_prompt {
            judged = Box::pin(self.settle(judged)).await?;
        }
        // Recorded before it is saved, so that a caller that hangs up leaves no quarantine unexplained.
        let raised_quarantine = judged.raised_quarantine();
        let response = if is_large {
            let record = move |decider: &Self| {
                // This goes on after a caller hangs up.
                let _writing = decider.journal.writing();
                decider.record(judged, now)
            };
            Box::pin(self.aside(record)).await?
        } else {
            self.record(judged, now)
        };
        if raised_quarantine {
            self.journal.flush();
            Box::pin(self.quarantines.save()).await;
        }
        Ok(response)
    }

    /// Writes the final decision to the journal, which may still turn it into a deny.
    #[allow(clippy::boxed_local, reason = "unpacking it earlier would copy it")]
    fn record(&self, judged: Box<Judged>, now: Timestamp) -> PendingResponse {
        let Judged { call, mut decision, revision } = *judged;
        if decision.verdict != Verdict::Allow {
            tracing::debug!(
                agent = call.agent,
                tool = call.tool,
                reason = decision.reason,
                "not allowed"
            );
        }
        let slice = self.enforced.load();
        let masker = slice.as_ref().as_ref().map_or_default(|slice| {
            Masker::for_call(&slice.snapshot.masking, &call, decision.secret_values.take())
        });
        let decision_id = journal::decision_id(now);
        let response = DecideResponse { revision, decision_id, ..decision.into() };
        self.journal.record(now, masker, call.into(), response)
    }

    /// Call this once the entry's [`Writing`] has ended.
    fn confirm_response(&self, pending: PendingResponse) -> DecideResponse {
        let response = Journal::confirm_response(pending);
        self.metrics.count(response.verdict().into());
        response
    }

    async fn settle(self: &Arc<Self>, mut judged: Box<Judged>) -> Result<Box<Judged>, Status> {
        let Some(approvers) = &self.approvers else { return Ok(judged) };
        approvers.settle(&judged.call, &mut judged.decision, judged.revision).await;
        // A revocation may have been acknowledged while the control plane was being asked.
        let revision = self.enforced.load().as_ref().as_ref().map(|slice| slice.snapshot.revision);
        if judged.decision.verdict == Verdict::Allow && revision != Some(judged.revision) {
            let (request, now) = (judged.call.clone().into(), Timestamp::now());
            let again =
                self.aside(move |decider| decider.judge(request, Malformed::Fails, now)).await??;
            if again.decision.verdict > Verdict::Ask && again.decision.question.is_none() {
                return Ok(again);
            }
            judged.revision = again.revision;
        }
        Ok(judged)
    }

    pub async fn wait_approval(&self, id: String) -> Result<WaitApprovalResponse, Status> {
        let approvers = self.approvers.as_ref();
        let approvers = approvers.ok_or_else(|| {
            Status::failed_precondition("a sidecar on policy files opens no approvals")
        })?;
        let closed = approvers.await_answer(id).await?;
        self.check_admission(&closed.agent)?;
        Ok(closed.answer.unwrap_or_default())
    }

    /// Fails as [`decide`](Self::decide) would for this agent, whatever the call.
    fn check_admission(&self, agent: &str) -> Result<(), Status> {
        self.admit(&self.enforced.load(), &mut agent.into()).map(drop)
    }

    pub fn filter(&self, request: FilterToolsRequest) -> Result<FilterToolsResponse, Status> {
        let FilterToolsRequest { agent, tools, user, mode } = request;
        let caller = DecideRequest { agent, user, mode, ..DecideRequest::default() };
        let mut call = Call::try_from(caller).map_err(Status::invalid_argument)?;
        let slice = self.enforced.load();
        let Slice { snapshot, trust, .. } = self.admit(&slice, &mut call.agent)?;
        let stopped =
            trust.doubt(Timestamp::now()).is_some() || self.gate.is_quarantined(&call.agent);
        let (hidden, tools) = tools.into_iter().partition(|Tool { name, server, alias }| {
            call.tool.clone_from(name);
            call.server.clone_from(server);
            call.tool_alias.clone_from(alias);
            stopped || snapshot.hides(&call)
        });
        Ok(FilterToolsResponse { tools, hidden, revision: snapshot.revision })
    }

    /// Fills in the agent of a sidecar that has just one, and refuses any that it does not serve.
    fn admit<'a>(&self, slice: &'a Option<Slice>, agent: &mut String) -> Result<&'a Slice, Status> {
        let Some(slice) = slice else {
            let why = self.enforced.why_not_ready();
            return Err(Status::unavailable(format!("the sidecar is not ready ({why})")));
        };
        let name = match agent.trim() {
            "" => self.asked_for.only().unwrap_or_default(),
            name => name,
        };
        if !self.asked_for.covers(name) || !slice.served.covers(name) {
            return Err(Status::permission_denied(match cut(name, limits::NAME_BYTES) {
                "" => "this sidecar serves named agents only: set `agent`".into(),
                name => format!("this sidecar does not serve the agent {name:?}"),
            }));
        }
        if name != agent {
            *agent = name.into();
        }
        Ok(slice)
    }

    fn judge(
        &self,
        mut request: DecideRequest,
        malformed: Malformed,
        now: Timestamp,
    ) -> Result<Box<Judged>, Status> {
        let slice = self.enforced.load();
        let Slice { snapshot, trust, .. } = self.admit(&slice, &mut request.agent)?;
        // The journal still wants to know who made a call in an unknown mode.
        let without_mode = Mode::try_from(request.mode)
            .is_err()
            .then(|| DecideRequest { mode: 0, ..request.clone() });
        let (call, decided) = match Call::try_from(request) {
            Ok(call) => {
                let decided = self.gate.decide(snapshot, &call, now).map_err(|bad| bad.to_string());
                (call, decided)
            }
            Err(why) => {
                (without_mode.and_then(|call| call.try_into().ok()).unwrap_or_default(), Err(why))
            }
        };
        let mut decision = match (decided, malformed) {
            (Ok(decision), _) => decision,
            (Err(why), Malformed::Fails) => return Err(Status::invalid_argument(why)),
            (Err(why), Malformed::IsDenied) => Decision::new(
                Verdict::Deny,
                Source::Invalid,
                format!("The call is malformed: {why}."),
            ),
        };
        // A stale policy may still stop an agent, but it vouches for nothing less.
        if let Some(doubt) = trust.doubt(now).filter(|_| decision.verdict < Verdict::Quarantine) {
            decision = Decision::new(Verdict::Deny, Source::Unavailable, doubt);
        }
        let judged = Box::new(Judged { call, decision, revision: snapshot.revision });
        if judged.raised_quarantine() {
            let Judged { call, decision, .. } = &*judged;
            tracing::warn!(agent = call.agent, reason = decision.reason, "quarantined an agent");
            // Here, before any `await`: a caller that hangs up must not leave it unsaved.
            self.quarantines.announce();
        }
        Ok(judged)
    }

    /// Does work on a large call away from the thread that serves the others.
    async fn aside<T: Send + 'static>(
        self: &Arc<Self>,
        work: impl FnOnce(&Self) -> T + Send + 'static,
    ) -> Result<T, Status> {
        let (turn, decider) = (self.large_calls.clone().acquire_owned().await, self.clone());
        let judging = spawn_blocking(move || {
            let _turn = turn;
            work(&decider)
        });
        judging.await.map_err(|_| Status::internal("the call could not be judged"))
    }
}

fn is_large(request: &DecideRequest) -> bool {
    let paths: usize = request.resolved_paths.iter().map(|path| path.len() + 1).sum();
    let directories = request.cwd.len() + request.project_root.len();
    request.arguments_json.len() + directories + paths > LARGE_CALL_BYTES
}
