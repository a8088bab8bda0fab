//! Detects a misspelt agent name, for which a write succeeds and has no effect.

use std::{fmt, time::Duration};

use serde::{Deserialize, Serialize};
use tokio::time::{Instant, sleep, timeout};

use super::{Limit, Service, compute};
use crate::{
    control::{error::Result, identity::Principal},
    journal::Filter,
    limits,
    pattern::star,
    policy::{Kind, Quarantine},
    text::Quoted,
};

/// How long a call may take to arrive in the journal.
const JOURNAL_DELAY: Duration = Duration::from_millis(1500);
const POLL_INTERVAL: Duration = Duration::from_millis(100);
/// A slow journal must not hold up the response to a quarantine.
const LOOKUP_TIMEOUT: Duration = Duration::from_secs(3);

/// An agent that neither the policy, a sidecar nor the journal names.
#[derive(Debug, Serialize, Deserialize)]
pub struct UnknownAgent {
    pub name: String,
    /// A known name that is close to it.
    pub suggestion: Option<String>,
}

impl fmt::Display for UnknownAgent {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "no agent named {} is known or has been seen", Quoted(&self.name))?;
        self.suggestion.iter().try_for_each(|name| write!(out, "; did you mean {}?", Quoted(name)))
    }
}

impl Service {
    /// `None` if the agent is known, or if the lookup fails. It waits up to `max_wait` for the
    /// agent's first call to arrive in the journal.
    pub(crate) async fn check_agent_known(
        &self,
        who: &Principal,
        name: &str,
        max_wait: Duration,
    ) -> Option<UnknownAgent> {
        let deadline = Instant::now() + max_wait.min(JOURNAL_DELAY);
        let lookup = async {
            while !self.is_agent_known(who, name).await.ok()? {
                if Instant::now() >= deadline {
                    let suggestion = self.find_similar_name(who, name).await.ok()?;
                    return Some(UnknownAgent { name: name.into(), suggestion });
                }
                sleep(POLL_INTERVAL).await;
            }
            None
        };
        timeout(LOOKUP_TIMEOUT, lookup).await.ok()?
    }

    async fn is_agent_known(&self, who: &Principal, name: &str) -> Result<bool> {
        if name == Quarantine::UNNAMED
            || self.catalog().agent(name).is_some()
            || self.fleet.is_served_by_name(name)
        {
            return Ok(true);
        }
        let filter = Filter { agent: name.into(), ..Filter::default() };
        Ok(!self.journal.page(who, &filter, Limit::of::<1>(), None).await?.entries.is_empty())
    }

    async fn find_similar_name(&self, who: &Principal, name: &str) -> Result<Option<String>> {
        let limit = Limit::of::<{ limits::JOURNAL_PAGE_ENTRIES }>();
        let recent_calls = self.journal.page(who, &Filter::default(), limit, None).await?.entries;
        let mut seen_names = self.fleet.list_served_names();
        seen_names.extend(recent_calls.into_iter().map(|entry| entry.agent));
        let (catalog, visible, name) = (self.catalog(), who.agents.clone(), name.to_lowercase());
        compute(true, move || {
            let max_distance = (name.len() / 4).min(2);
            let candidates =
                catalog.items(Kind::Agent).map(|record| &record.name).chain(&seen_names);
            let distances = candidates
                .filter(|known| known.len().abs_diff(name.len()) <= max_distance)
                .filter(|known| !star::is_pattern(known) && visible.covers(known))
                .map(|known| (strsim::osa_distance(&known.to_lowercase(), &name), known));
            let nearest = distances.min().filter(|(distance, _)| *distance <= max_distance);
            Ok(nearest.map(|(_, known)| known.clone()))
        })
        .await
    }
}
