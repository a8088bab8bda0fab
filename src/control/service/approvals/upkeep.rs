//! The work on approvals that no request starts.

use std::{collections::HashSet, sync::Arc, time::Duration};

use jiff::{SignedDuration, Timestamp};
use tokio::time::{sleep, timeout};

use super::{
    remembered::{grant, revoke},
    save,
};
use crate::{
    control::{
        Service,
        error::Result,
        identity::{Principal, Role},
        store::approvals::{self, Quota},
    },
    policy::Kind,
};

const EXPIRY_INTERVAL: Duration = Duration::from_secs(1);
const TIDY_EVERY: Duration = Duration::from_secs(30);
/// A session's answers lapse when none of its calls has used them for this long.
const IDLE_SESSION: SignedDuration = SignedDuration::from_hours(24);
/// How long a closed approval is kept. A remembered answer outlives it.
const KEPT: SignedDuration = SignedDuration::from_hours(30 * 24);

impl Service {
    /// Runs for as long as the replica does.
    pub async fn tend_approvals(self) {
        let deliver = async {
            if let Some(webhook) = &self.approvals.webhook {
                self.across_outages(|| webhook.deliver(&self.store.policy.pool, self.signals()))
                    .await;
            }
        };
        let tidy = async {
            loop {
                if let Err(error) =
                    self.while_connected(self.tidy(self.store.retention_clock.get_time())).await
                {
                    tracing::debug!(%error, "cannot tidy approvals");
                }
                sleep(TIDY_EVERY).await;
            }
        };
        tokio::join!(self.watch_pending(), self.watch_expiries(), deliver, tidy);
    }

    async fn watch_expiries(&self) {
        // The previous process may have ended between a commit and its truncation.
        self.store.policy.schedule_wal_truncation();
        loop {
            let record_expiries = async {
                self.record_token_expiries().await?;
                self.record_approval_expiries().await
            };
            if let Err(error) = self.while_connected(record_expiries).await {
                tracing::debug!(%error, "cannot record expiries");
            }
            self.store.policy.truncate_wal_if_scheduled().await;
            sleep(EXPIRY_INTERVAL).await;
        }
    }

    /// Stores each expiry, and evicts the unanswered approvals that are past their quota.
    pub(super) async fn record_approval_expiries(&self) -> Result<()> {
        let now = Timestamp::now();
        while approvals::has_unrecorded_expiry(&self.store.policy.pool, now).await? {
            let mut write = self.begin(&Principal::local("sidegate", Role::Admin)).await?;
            let mut expired = write.sql(|sql| approvals::record_expiries(sql, now)).await?;
            for record in &mut expired {
                save(&mut write, record).await?;
            }
            let mut evicted_count = 0;
            for quota in expired.iter().flat_map(Quota::list_for).collect::<HashSet<_>>() {
                evicted_count += write.sql(|sql| quota.evict_expired(sql)).await?;
            }
            write.commit("expire approvals").await?;
            if evicted_count > 0 {
                tracing::warn!(
                    evicted_count,
                    "deleted the oldest unanswered approvals past their quota"
                );
            }
        }
        Ok(())
    }

    async fn watch_pending(&self) {
        let mut signals = self.signals();
        loop {
            signals.mark_unchanged();
            let pending = self.while_connected(approvals::pending(&self.store.policy.pool)).await;
            let rest = if pending.is_ok() { TIDY_EVERY } else { Duration::from_millis(250) };
            if let Ok(pending) = pending {
                self.approvals.pending.send_replace(Arc::new(pending.into_iter().collect()));
            }
            timeout(rest, signals.changed()).await.ok();
        }
    }

    /// Ends idle sessions' answers, and drops old approvals. `now` is the retention clock's time.
    pub async fn tidy(&self, now: Timestamp) -> Result<()> {
        let pool = &self.store.policy.pool;
        self.store.retention_clock.save(&self.store.fleet.pool).await?;

        let (catalog, mut idle) = (self.catalog(), Vec::new());
        let is_old = |at: Timestamp| now.duration_since(at) > IDLE_SESSION;
        for record in catalog.items(Kind::Grant) {
            if let Some((id, _)) =
                grant(record).filter(|(_, grant)| grant.session.is_some() && is_old(grant.at))
                && self.journal.approval_last_used(id).await?.is_none_or(is_old)
            {
                idle.push(id.to_owned());
            }
        }
        if !idle.is_empty() {
            let mut write = self.begin(&Principal::local("sidegate", Role::Admin)).await?;
            revoke(&mut write, idle).await?;
            write.commit("end the answers of idle sessions").await?;
        }
        // An id starts with the time of its making, in twelve hex digits.
        Ok(approvals::remove_before(pool, &format!("{:012x}", (now - KEPT).as_millisecond()))
            .await?)
    }
}
