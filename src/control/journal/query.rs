//! What REST, the dashboard and approvals ask of the journal.
//!
//! A token that is bound to some agents sees only theirs.

use std::time::Duration;

use jiff::{SignedDuration, Timestamp};
use tokio::time::{Instant, timeout_at};

use super::{
    Journal, RuleHits, VerdictCounts,
    batch::{HOUR, MINUTE},
    block,
    store::Cursor,
    terms,
};
use crate::{
    control::{
        error::{Error, Result},
        identity::{Agents, Principal, Role},
        service::Limit,
    },
    journal::{Entry, Filter, Gap, Page, decision_time},
    limits::JOURNAL_PAGE_ENTRIES,
    pattern::star,
    proto::JournalRecord,
};

/// With more agents than this, reading every block is quicker than looking each agent up.
const LOOKUP_AGENTS: usize = 1_000;

/// The most steps in a chart.
const STEPS: i64 = 2_000;

/// How soon a follower sees what another replica stored.
const POLL: Duration = Duration::from_millis(500);

impl Journal {
    /// The newest entries, or those after a [`Page::next_cursor`].
    pub async fn page(
        &self,
        who: &Principal,
        filter: &Filter,
        limit: Limit,
        cursor: Option<&str>,
    ) -> Result<Page> {
        let visible = visible_to(who)?;
        let limit = limit.get();
        let before =
            cursor.map(|text| text.parse::<Cursor>().map_err(|()| bad_cursor(text))).transpose()?;
        let (since, until) = Self::get_time_range(filter);
        let last_id = self.store.last_id().await?;
        let agents = self
            .agents(visible, &filter.agent)
            .await?
            .filter(|agents| agents.len() <= LOOKUP_AGENTS);
        let times = since..=before.map_or(until, |before| before.time.min(until));
        let wanted = |cursor, record: &_| {
            before.is_none_or(|before| cursor < before) && shows(visible, filter, record)
        };
        let lookup = terms::of_filter(filter, agents.as_deref());
        let mut found = self.store.search(&lookup, times, last_id, limit + 1, wanted).await?;
        let has_more = found.len() > limit && found.pop_first().is_some();
        let next = found.keys().next().copied().filter(|_| has_more);

        // A gap is on the page whose times hold its end.
        let ends =
            next.map_or(since, |next| next.time)..before.map_or(i64::MAX, |before| before.time);
        let gaps = self.store.gaps_during(ends, until, last_id).await?;
        Ok(Page {
            entries: found
                .into_values()
                .rev()
                .filter_map(|(origin, record)| Entry::new(&origin, record))
                .collect(),
            gaps: visible_gaps(visible, gaps).collect(),
            next_cursor: next.map(|next| next.to_string()),
            follow_cursor: last_id.to_string(),
        })
    }

    /// What has arrived since a [`Page::follow_cursor`], or else from now on, oldest first. Returns as
    /// soon as there is something, or empty after `wait`.
    pub async fn follow(
        &self,
        who: &Principal,
        filter: &Filter,
        cursor: Option<&str>,
        wait: Duration,
    ) -> Result<Page> {
        let visible = visible_to(who)?;
        let deadline = Instant::now() + wait;
        let parse = |text: &str| {
            text.parse::<i64>().ok().filter(|&id| id >= 0).ok_or_else(|| bad_cursor(text))
        };
        let mut after = cursor.map_or(Ok(i64::MAX), parse)?;
        let (mut page, mut commits) = (Page::default(), self.commits.clone());
        loop {
            commits.mark_unchanged();
            let last_id = self.store.last_id().await?;
            after = after.min(last_id);
            while after < last_id && page.entries.len() < JOURNAL_PAGE_ENTRIES {
                let last = last_id.min(after + 32);
                for data in self.store.blocks_between(after, last).await? {
                    let (origin, records) = block::unpack(&data)?;
                    let records =
                        records.into_iter().filter(|record| shows(visible, filter, record));
                    page.entries.extend(records.filter_map(|record| Entry::new(&origin, record)));
                }
                page.gaps
                    .extend(visible_gaps(visible, self.store.gaps_between(after, last).await?));
                after = last;
                if Instant::now() >= deadline + POLL {
                    break;
                }
            }
            let is_over = Instant::now() >= deadline || self.drain.has_started();
            if is_over || !page.entries.is_empty() || !page.gaps.is_empty() {
                page.entries.sort_by_key(|entry| entry.time);
                return Ok(Page { follow_cursor: after.to_string(), ..page });
            }
            timeout_at(deadline.min(Instant::now() + POLL), commits.changed()).await.ok();
        }
    }

    /// Verdicts over time, for all visible agents or for those that `agent` matches. `step` is rounded
    /// up to whole minutes, and `since` down to a whole step.
    pub async fn verdicts(
        &self,
        who: &Principal,
        agent: &str,
        since: Timestamp,
        until: Timestamp,
        step: SignedDuration,
    ) -> Result<Vec<VerdictCounts>> {
        let visible = visible_to(who)?;
        let step = step.as_secs().unsigned_abs().div_ceil(60).clamp(1, 1 << 20) as i64 * MINUTE;
        let (since, until) = (since.as_microsecond().max(0), until.as_microsecond());
        let times = since - since % step..until - until % MINUTE + MINUTE;
        if (times.end - times.start) / step > STEPS {
            return Err(Error::invalid(format!(
                "that is more than {STEPS} steps: choose a longer step"
            )));
        }
        Ok(self.store.verdicts(self.agents(visible, agent).await?.as_deref(), times, step).await?)
    }

    /// The hits of each rule, from the start of the hour of `since`. They count every agent's calls,
    /// so they are not for a token that is bound to some.
    pub async fn rule_hits(&self, who: &Principal, since: Timestamp) -> Result<Vec<RuleHits>> {
        who.require_for(Role::Viewer, Agents::EVERYONE)?;
        let since = since.as_microsecond();
        Ok(self.store.rule_hits(since - since % HOUR).await?)
    }

    /// When a call last waited for an approval or was decided by it, as far as the journal has heard.
    pub async fn approval_last_used(&self, id: &str) -> Result<Option<Timestamp>> {
        let filter = Filter { approval: id.into(), ..Filter::default() };
        let (since, until) = Self::get_time_range(&filter);
        let (lookup, wanted) =
            (terms::of_filter(&filter, None), |_, record: &_| filter.matches(record));
        let last = self
            .store
            .search(&lookup, since..=until, i64::MAX, 1, wanted)
            .await?
            .into_keys()
            .next();
        Ok(last.and_then(|last| Timestamp::from_microsecond(last.time).ok()))
    }

    /// The first and the last time that a match can have.
    fn get_time_range(filter: &Filter) -> (i64, i64) {
        let since = filter.since.unwrap_or_default().as_microsecond();
        let until = filter.until.unwrap_or(Timestamp::MAX).as_microsecond();
        if filter.decision_id.is_empty() {
            return (since, until);
        }
        let made = decision_time(&filter.decision_id).unwrap_or_default().as_microsecond();
        (since.max(made), until.min(made + 999))
    }

    /// The visible agents that `wanted` matches, or `None` for all there are.
    async fn agents(&self, visible: &Agents, wanted: &str) -> Result<Option<Vec<String>>> {
        let wanted = if wanted.is_empty() { "*" } else { wanted };
        let mut names = if !star::is_pattern(wanted) {
            vec![wanted.into()]
        } else if wanted == "*" && visible.is_all() {
            return Ok(None);
        } else if visible.has_patterns() {
            self.store.agents().await?
        } else {
            visible.names().to_vec()
        };
        names.retain(|name| star::matches(wanted, name) && visible.covers(name));
        Ok(Some(names))
    }
}

fn shows(visible: &Agents, filter: &Filter, record: &JournalRecord) -> bool {
    filter.matches(record)
        && record.request.as_ref().is_some_and(|call| visible.covers(&call.agent))
}

fn visible_gaps(visible: &Agents, gaps: Vec<(Gap, Agents)>) -> impl Iterator<Item = Gap> {
    let gaps = gaps
        .into_iter()
        .filter(|(_, served)| served.names().iter().any(|name| visible.meets(name)));
    gaps.map(|(gap, _)| gap)
}

fn visible_to(who: &Principal) -> Result<&Agents> {
    who.require(Role::Viewer).map(|()| &who.agents)
}

fn bad_cursor(text: &str) -> Error {
    Error::invalid(format!("{text:?} is not a cursor of this route: pass one from its last answer"))
}
