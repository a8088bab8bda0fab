//! What an edit would do, before it is made.

use super::{Applied, Difference, Limit, Proposal, Service, compute};
use crate::{
    control::{
        catalog::Catalog,
        error::Result,
        identity::{Agents, Principal},
    },
    journal::{Entry, Filter, Replay},
    limits,
    policy::{Agent, Change, Decision, Kind},
};

pub struct Preview {
    /// The tag of the item as it is now.
    pub etag: String,
    /// `None` if nothing would change.
    pub difference: Option<Difference>,
    /// Every tool would pass the agent's lists, where now some do not.
    pub opens: bool,
    /// The agent's lists would get their first entry.
    pub closes: bool,
    pub replay: Replay,
    /// The recent calls whose verdict would change, each with the verdict that it gets now.
    pub changed: Vec<(Entry, Decision)>,
}

impl Service {
    /// Fails where [`set`](Self::set) would, and changes nothing.
    pub async fn preview(&self, who: &Principal, proposal: &Proposal) -> Result<Preview> {
        let (kind, name) = proposal.item();
        let agents = Agents::concerned(kind, name);
        proposal.authorize(who)?;
        let mut write = self.begin(who).await?;
        let before = write.before().clone();
        write.stage(vec![Change::Set(name.into(), proposal.clone().onto(&before)?)]).await?;
        let mut applied = Applied::review(&write, Vec::new(), Vec::new(), true, false)?;
        let after = write.staged().0.clone();
        drop(write);

        let filter = Filter { agent: agents.into(), ..Filter::default() };
        let limit = Limit::of::<{ limits::PREVIEW_CALLS }>();
        let recent = self.journal.page(who, &filter, limit, None).await?.entries;
        let is_closed = |catalog: &Catalog| catalog.agent(name).is_some_and(Agent::is_closed);
        let mut preview = Preview {
            etag: before.etag(kind, name),
            difference: applied.changes.pop(),
            opens: kind == Kind::Agent && !before.is_open(name) && after.is_open(name),
            closes: kind == Kind::Agent && !is_closed(&before) && is_closed(&after),
            replay: Replay::default(),
            changed: Vec::new(),
        };
        compute(true, move || {
            for mut entry in recent {
                // What earlier edits have changed since the call is not this one's doing.
                if let Some(now) = Replay::default().judge(&before.snapshot, &entry) {
                    (entry.verdict, entry.source, entry.guard) =
                        (now.verdict, now.source, now.guard);
                }
                let changed = preview.replay.judge(&after.snapshot, &entry);
                preview.changed.extend(changed.map(|decision| (entry, decision)));
            }
            Ok(preview)
        })
        .await
    }
}
