//! Approvals. Every change to one is made inside a [`Write`], so on any number of replicas the first
//! answer stands and an answer for once is spent once.

mod answer;
mod ask;
mod remembered;
mod upkeep;

use std::{collections::HashMap, sync::Arc};

pub use answer::{AheadOfCall, NewAnswer};
use jiff::SignedDuration;
pub use remembered::Remembered;
use serde::{Deserialize, Serialize};
use tokio::sync::watch;
use utoipa::{IntoParams, ToSchema};

use super::{Limit, Service, Write};
use crate::{
    control::{
        approval::{Approval, Expiry, Options, Record, Status},
        error::{Error, Result},
        identity::{Principal, Role},
        store::{approvals, notices},
        webhook::Webhook,
    },
    engine::MaskingRules,
    policy::Name,
};

/// What a replica holds for approvals.
pub struct Approvals {
    timeout: SignedDuration,
    webhook: Option<Webhook>,
    /// The expiry of each pending approval, by id. One read of it serves every waiting call.
    pending: watch::Sender<Arc<HashMap<String, i64>>>,
}

impl Approvals {
    pub fn new(options: &Options) -> anyhow::Result<Self> {
        let timeout = options.approval_timeout;
        let sensible = timeout.is_positive() && timeout <= SignedDuration::from_hours(7 * 24);
        anyhow::ensure!(sensible, "--approval-timeout must be more than zero and at most 7d");
        Ok(Self { timeout, webhook: Webhook::new(options)?, pending: watch::Sender::default() })
    }
}

#[derive(Debug, Default, Deserialize, IntoParams)]
#[serde(default, deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct ApprovalQuery {
    #[param(inline)]
    pub status: Option<Status>,
    #[param(value_type = Option<String>)]
    pub agent: Option<Name>,
    #[param(value_type = Option<usize>)]
    pub limit: Limit,
    /// The `next_cursor` of the page before.
    #[param(value_type = Option<String>)]
    pub cursor: Option<Name>,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct ApprovalPage {
    /// Newest first.
    pub approvals: Vec<Approval>,
    pub next_cursor: Option<String>,
}

/// A page is cut short past this, since each approval may hold large arguments.
const PAGE_BYTES: usize = 16 << 20;
const ROWS_A_READ: usize = 128;

impl Service {
    pub async fn approvals(&self, who: &Principal, query: &ApprovalQuery) -> Result<ApprovalPage> {
        who.require(Role::Viewer)?;
        let (mut approvals, mut bytes) = (Vec::<Approval>::new(), 0);
        let is_listed = |Record { approval, .. }: &Record| {
            who.agents.covers(&approval.agent)
                && query.status.is_none_or(|status| status == approval.status)
        };
        let mut before = query.cursor.as_deref().map(String::from);
        loop {
            let rows = approvals::page(
                &self.store.policy.pool,
                query.agent.as_deref(),
                query.status,
                before.as_deref(),
                ROWS_A_READ,
            );
            let rows = self.while_connected(rows).await?;
            self.persist_observed_expiries(&rows).await?;
            before = rows.get(ROWS_A_READ - 1).map(|last| last.approval.id.clone());
            for record in rows.into_iter().filter(is_listed) {
                if approvals.len() == query.limit.get() || bytes > PAGE_BYTES {
                    return Ok(ApprovalPage {
                        next_cursor: approvals.last().map(|last| last.id.clone()),
                        approvals,
                    });
                }
                bytes += record.approval.args.get().len();
                approvals.push(shown(who, record, &self.get_masking()));
            }
            if before.is_none() {
                return Ok(ApprovalPage { approvals, next_cursor: None });
            }
        }
    }

    pub async fn approval(&self, who: &Principal, id: &str) -> Result<Approval> {
        who.require(Role::Viewer)?;
        Ok(shown(who, self.find_approval(who, id).await?, &self.get_masking()))
    }

    async fn find_approval(&self, who: &Principal, id: &str) -> Result<Record> {
        let found = self.while_connected(approvals::get(&self.store.policy.pool, id)).await?;
        self.persist_observed_expiries(found.as_slice()).await?;
        visible(who, id, found)
    }

    /// An expiry is stored before it is reported, so that setting the clock back cannot undo it.
    async fn persist_observed_expiries(&self, records: &[Record]) -> Result<()> {
        if records.iter().any(|record| record.expiry == Expiry::Observed) {
            self.while_connected(self.record_approval_expiries()).await?;
        }
        Ok(())
    }

    /// How many approvals are pending, for every agent together.
    pub fn pending_approvals(&self) -> usize {
        self.approvals.pending.borrow().len()
    }

    /// Has the webhook told, if there is one and the write commits.
    pub(super) async fn notify<T: Serialize>(
        &self,
        write: &mut Write<'_>,
        event_id: &str,
        notice: impl FnOnce() -> T,
    ) -> Result<()> {
        if self.approvals.webhook.as_ref().is_some_and(Webhook::is_enabled) {
            let json = serde_json::to_string(&notice())?;
            write.sql(|sql| notices::add(sql, event_id, &json)).await?;
            write.signal();
        }
        Ok(())
    }
}

/// Another agent's approval is as good as absent.
fn visible(who: &Principal, id: &str, found: Option<Record>) -> Result<Record> {
    found.filter(|record| who.agents.covers(&record.approval.agent)).ok_or_else(|| not_found(id))
}

fn not_found(id: &str) -> Error {
    Error::not_found("approval_not_found", format!("there is no approval {id:?}"))
}

fn shown(who: &Principal, Record { approval, .. }: Record, masking: &MaskingRules) -> Approval {
    let may_answer = approval.status == Status::Pending && who.role.includes(Role::Approver);
    if may_answer { approval } else { approval.into_public(masking) }
}

/// Saves `record`, and wakes whoever watches approvals. Its secrets are kept only while it is pending.
async fn save(write: &mut Write<'_>, record: &mut Record) -> Result<()> {
    let masking = &write.before().snapshot.masking;
    let redacted = if record.approval.status == Status::Pending {
        record.redact(masking)
    } else {
        record.approval.mask(masking);
        None
    };
    write.signal();
    if write.sql(|sql| approvals::save(sql, record, redacted.as_ref())).await? {
        write.schedule_wal_truncation();
    }
    Ok(())
}
