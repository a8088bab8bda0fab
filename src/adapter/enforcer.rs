//! Asks the sidecar, and waits for approvers. An error from here is a refusal.

use std::{collections::HashSet, env, path::PathBuf, time::Duration};

use anyhow::{anyhow, ensure};
use prost::Message;
use tokio::time::{Instant, timeout, timeout_at};
use tonic::{Code, Response, Status, transport::Channel};

use crate::{
    limits,
    policy::{Call, Decision, Source, Verdict},
    proto::{self, ApprovalStatus, DecideRequest, decision_service_client::DecisionServiceClient},
    runtime::{self, Remote},
};

/// An approval for once can be spent by another process first, and the call then asks again.
const APPROVAL_ROUNDS: usize = 3;

#[derive(Clone)]
pub struct Settings {
    pub sidecar: Remote,
    pub ca_file: Option<PathBuf>,
    pub agent: String,
    pub user: String,
    /// How long a decision may take.
    pub timeout: Duration,
    /// How long a call may wait for an approver.
    pub wait: Duration,
}

pub struct Enforcer {
    client: DecisionServiceClient<Channel>,
    settings: Settings,
}

impl Enforcer {
    /// Connects on first use, and again whenever the sidecar has gone away.
    pub fn new(settings: Settings) -> anyhow::Result<Self> {
        let endpoint = runtime::endpoint(&settings.sidecar, settings.ca_file.as_deref())?;
        Ok(Self { client: DecisionServiceClient::new(endpoint.connect_lazy()), settings })
    }

    /// A call of this agent and user, with an id that no other call has.
    pub fn new_call(&self) -> Call {
        Call {
            agent: self.settings.agent.clone(),
            user: self.settings.user.clone(),
            home: env::home_dir().unwrap_or_default().to_string_lossy().into(),
            call_id: uuid::Uuid::new_v4().to_string(),
            ..Call::default()
        }
    }

    pub async fn decide(&self, request: &DecideRequest) -> anyhow::Result<Decision> {
        ensure!(
            request.encoded_len() <= limits::REQUEST_BYTES,
            "the call is over the limit of {} bytes",
            limits::REQUEST_BYTES
        );
        let response = self.promptly(self.client.clone().decide(request.clone())).await?;
        let mut decision = Decision::from(response);
        // Some hosts run a call whose refusal gives no reason.
        if decision.reason.trim().is_empty() {
            decision.reason = format!("The verdict is {}.", decision.verdict);
        }
        Ok(decision)
    }

    /// Turns an ask into a final decision. An approval allows nothing until the call is decided again.
    pub async fn settle(
        &self,
        request: &DecideRequest,
        mut decision: Decision,
    ) -> anyhow::Result<Decision> {
        let deadline = Instant::now() + self.settings.wait;
        for _ in 0..APPROVAL_ROUNDS {
            let (Verdict::Ask, Some(approval)) = (decision.verdict, &decision.approval) else {
                break;
            };
            let mut client = self.client.clone();
            let wait = client.wait_approval(proto::WaitApprovalRequest { id: approval.id.clone() });
            let Ok(answer) = timeout_at(deadline, wait).await else { break };
            let answer = answer.map_err(|status| self.failure(&status))?.into_inner();
            match answer.status() {
                ApprovalStatus::Approved => decision = self.decide(request).await?,
                ApprovalStatus::Denied => {
                    let reason = format!("{} {}", decision.reason, answer.reason);
                    decision.overrule(Verdict::Deny, Source::Approver, reason);
                }
                ApprovalStatus::Pending | ApprovalStatus::Unspecified => break,
            }
        }
        if decision.verdict == Verdict::Ask {
            let next = match &decision.approval {
                Some(approval) => format!(
                    "Approval {0} has no answer yet. A person can answer it in the dashboard, or with \
                     `sidegate approvals approve {0}`. Make the same call again once it is approved.",
                    approval.id
                ),
                None => "No approver can be asked here, so it is refused.".into(),
            };
            let reason = format!("{} {next}", decision.reason);
            decision.overrule(Verdict::Deny, Source::Approver, reason);
        }
        Ok(decision)
    }

    /// Those of a server's tools that the model may see.
    pub async fn shown(&self, tools: Vec<proto::Tool>) -> anyhow::Result<HashSet<String>> {
        let request = proto::FilterToolsRequest {
            agent: self.settings.agent.clone(),
            user: self.settings.user.clone(),
            tools,
            ..Default::default()
        };
        let response = self.promptly(self.client.clone().filter_tools(request)).await?;
        Ok(response.tools.into_iter().map(|tool| tool.name).collect())
    }

    async fn promptly<T>(
        &self,
        call: impl Future<Output = Result<Response<T>, Status>>,
    ) -> anyhow::Result<T> {
        let limit = self.settings.timeout;
        timeout(limit, call)
            .await
            .unwrap_or_else(|_| Err(Status::deadline_exceeded(format!("it took over {limit:?}"))))
            .map(Response::into_inner)
            .map_err(|status| self.failure(&status))
    }

    fn failure(&self, status: &Status) -> anyhow::Error {
        let (cause, sidecar) = (runtime::explain(status), &self.settings.sidecar.address);
        match status.code() {
            Code::InvalidArgument | Code::ResourceExhausted | Code::PermissionDenied => {
                anyhow!(cause)
            }
            _ => anyhow!(
                "no answer from the sidecar at {sidecar}: {cause}; start it with `sidegate init` or `sidegate serve --policy FILE`, check that it has a policy, or name another with --sidecar"
            ),
        }
    }
}
