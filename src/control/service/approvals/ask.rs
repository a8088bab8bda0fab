//! The sidecar's side of an approval: opening it, waiting for it and spending it.

use http::StatusCode;
use jiff::Timestamp;
use serde_json::value::RawValue;
use tokio::time::timeout;

use super::save;
use crate::{
    control::{
        Service,
        approval::{Approval, Expiry, Record, Scope, Spent, Status},
        error::{Error, Result},
        identity::{self, Principal, Role},
        service::Write,
        store::approvals::{self, Quota},
        webhook::Notice,
    },
    limits,
    proto::{AskRequest, DecideRequest},
};

enum Step {
    Reply(Option<Record>),
    Spend(Record),
    Open,
}

impl Service {
    /// The approval that speaks to a call, which is spent if it allows it, or else a new one.
    pub async fn ask(&self, who: &Principal, request: AskRequest) -> Result<Option<Approval>> {
        let call =
            request.call.as_ref().ok_or_else(|| Error::invalid("the request holds no call"))?;
        who.require_for(Role::Sidecar, &call.agent)?;
        if call.agent.contains(|c: char| c.is_ascii_control()) {
            return Err(Error::invalid("`agent` holds a control character"));
        }
        let since = Timestamp::now() - limits::RETRY_WINDOW;
        // An agent that polls a pending approval must not hold up writers.
        let known =
            approvals::for_call(&self.store.policy.pool, &call.agent, &request.fingerprint, since);
        let known = self.while_connected(known).await?;
        self.persist_observed_expiries(&known).await?;
        if let Step::Reply(record) = step(known, &request, call) {
            return Ok(record.map(|record| record.approval));
        }
        let mut write = self.begin(who).await?;
        let known =
            write.sql(|sql| approvals::for_call(sql, &call.agent, &request.fingerprint, since));
        let mut record = match step(known.await?, &request, call) {
            Step::Reply(record) => return Ok(record.map(|record| record.approval)),
            Step::Spend(record) => record,
            Step::Open => {
                let record = self.pending(request)?;
                check_pending_limits(&mut write, &record).await?;
                let approval = &record.approval;
                self.notify(&mut write, &approval.id, || {
                    Notice::of_approval(approval, &self.get_masking())
                })
                .await?;
                record
            }
        };
        save(&mut write, &mut record).await?;
        write.commit("ask").await?;
        Ok(Some(record.approval))
    }

    pub(super) fn pending(&self, request: AskRequest) -> Result<Record> {
        let DecideRequest {
            agent, tool, server, arguments_json, call_id, session, user, cwd, ..
        } = request.call.unwrap_or_default();
        let arguments = Some(arguments_json)
            .filter(|json| !matches!(json.trim(), "" | "null"))
            .unwrap_or_else(|| "{}".into());
        if arguments.len() > limits::APPROVAL_ARGUMENT_BYTES {
            return Err(Error::invalid(format!(
                "an approval keeps at most {} bytes of arguments",
                limits::APPROVAL_ARGUMENT_BYTES
            )));
        }
        let is_offered = |scope: &Scope| match scope {
            Scope::Once => true,
            Scope::Session => !request.targets.is_empty() && !session.is_empty(),
            Scope::Always => !request.targets.is_empty(),
        };
        let scopes =
            [Scope::Once, Scope::Session, Scope::Always].into_iter().filter(is_offered).collect();
        let now = Timestamp::now();
        let approval = Approval {
            id: uuid::Uuid::now_v7().simple().to_string(),
            status: Status::Pending,
            user_id: user,
            args: RawValue::from_string(arguments)
                .map_err(|error| Error::invalid(format!("the arguments are not JSON: {error}")))?,
            args_cut: request.arguments_cut,
            digest: request.fingerprint,
            reason: request.reason,
            guard: Some(request.guard).filter(|guard| !guard.is_empty()),
            effects: crate::wire::decode_effects(&request.effects).into(),
            suggested_pattern: request.suggested_pattern,
            suggestion_is_literal: request.suggestion_is_literal,
            created_at: now,
            expires_at: now + self.approvals.timeout,
            expired: false,
            answered_by: None,
            answered_at: None,
            scope: None,
            pattern: None,
            comment: None,
            revoked_by: None,
            agent,
            session,
            tool,
            server,
            cwd,
            scopes,
        };
        let quota_key = match self.catalog().agent(approval.agent.trim()) {
            Some(_) => String::new(),
            None => identity::hash(&request.sidecar_id),
        };
        let (targets, expiry) = (request.targets, Expiry::Future);
        Ok(Record { approval, targets, call_id, granted_in: 0, spent: None, quota_key, expiry })
    }

    /// Returns when the approval is answered, on any replica, or expires.
    pub async fn await_answer(&self, who: &Principal, id: &str) -> Result<Approval> {
        who.require(Role::Sidecar)?;
        let mut pending = self.approvals.pending.subscribe();
        loop {
            let Record { approval, .. } = self.find_approval(who, id).await?;
            if approval.status != Status::Pending {
                return Ok(approval);
            }
            let left =
                approval.expires_at.duration_since(Timestamp::now()).try_into().unwrap_or_default();
            let gone = async {
                while pending.changed().await.is_ok()
                    && pending.borrow_and_update().contains_key(id)
                {}
            };
            timeout(left, gone).await.ok();
        }
    }
}

async fn check_pending_limits(write: &mut Write<'_>, record: &Record) -> Result<()> {
    let reject = |owner: &str, limit: String| {
        let detail = format!("{owner} has reached the limit of {limit} pending approvals");
        Err(Error::new(StatusCode::TOO_MANY_REQUESTS, "too_many_approvals", detail))
    };
    let Approval { agent, created_at, .. } = &record.approval;
    let pending_count = write.sql(|sql| approvals::count_pending(sql, agent, *created_at)).await?;
    if pending_count >= limits::PENDING_APPROVALS as i64 {
        return reject("the agent", limits::PENDING_APPROVALS.to_string());
    }
    for quota in Quota::list_for(record) {
        if write.sql(|sql| quota.is_exhausted(sql)).await? {
            return reject(quota.owner, format!("{} MiB of", quota.max_bytes >> 20));
        }
    }
    Ok(())
}

/// What to do about a call, given the approvals that there are for it.
fn step(mut known: Vec<Record>, request: &AskRequest, call: &DecideRequest) -> Step {
    let now = Timestamp::now();
    let is_same_attempt = |call_id: &str| !call_id.is_empty() && call_id == call.call_id;
    // The digest of a call leaves its user out, and an answer for a session is one user's.
    known.retain(|Record { approval, .. }| {
        approval.revoked_by.is_none()
            && (approval.scope != Some(Scope::Session) || approval.user_id == call.user)
    });
    // A refusal beats an approval, and either beats waiting.
    known.sort_by_key(|record| match record.approval.status {
        Status::Denied => 0,
        Status::Approved => 1,
        Status::Pending => 2,
    });
    for mut record in known {
        let is_live = record.is_live();
        match (record.approval.status, &mut record.spent) {
            (Status::Denied, _) if is_live || is_same_attempt(&record.call_id) => {}
            (Status::Pending, _) => {}
            (Status::Approved, spent @ None) if is_live => {
                *spent = Some(Spent {
                    sidecar_id: request.sidecar_id.clone(),
                    call_id: call.call_id.clone(),
                    at: now,
                    retries: 0,
                });
                return Step::Spend(record);
            }
            (Status::Approved, Some(spent))
                if is_same_attempt(&spent.call_id)
                    && spent.sidecar_id == request.sidecar_id
                    && spent.retries < limits::RETRIES
                    && now.duration_since(spent.at).abs() <= limits::RETRY_WINDOW =>
            {
                spent.retries += 1;
                return Step::Spend(record);
            }
            // The remembered answer is still on its way to this sidecar.
            (Status::Approved, _) if is_live && request.revision < record.granted_in => {}
            _ => continue,
        }
        return Step::Reply(Some(record));
    }
    if request.lookup_only { Step::Reply(None) } else { Step::Open }
}
