//! The sidecars of every replica, and what each has acknowledged.
//!
//! A replica changes its own streams' entries in memory at once, and shares them in batches.

mod acknowledgements;
mod entry_id;
mod roster;
mod share;

use std::{collections::HashMap, ops::Bound, sync::Arc};

pub use acknowledgements::Tally;
use jiff::Timestamp;
use parking_lot::Mutex;
pub use roster::State;
use roster::{Entry, Roster};
use serde::{Deserialize, Serialize};
use tokio::sync::{Notify, oneshot, watch};
use utoipa::ToSchema;

use super::{
    error::Result,
    identity::Agents,
    store::{
        Database,
        fleet::{Presence, Sidecar},
        random_id,
    },
};

pub struct Fleet {
    /// This process's id among the replicas.
    pub replica: String,
    database: Database,
    roster: Mutex<Roster>,
    /// Changes when a sidecar acknowledges or leaves.
    progress: watch::Sender<()>,
    /// The last batch that has been read.
    serial: tokio::sync::Mutex<i64>,
    awaiting_save: Mutex<Vec<oneshot::Sender<Result<()>>>>,
    save_now: Notify,
    read_now: Notify,
}

/// A sidecar that has not left.
pub struct Member {
    pub sidecar: Sidecar,
    pub state: State,
    pub last_seen: Timestamp,
}

/// How many sidecars there are in each state, and how many of those not stale have a fault.
#[derive(Debug, Default, Serialize, Deserialize, ToSchema)]
pub struct Census {
    pub connected: usize,
    pub disconnected: usize,
    pub stale: usize,
    pub refusing: usize,
    pub diverged: usize,
}

impl Fleet {
    pub fn new(database: Database) -> Self {
        Self {
            replica: random_id(),
            database,
            roster: Mutex::default(),
            progress: watch::Sender::new(()),
            serial: Default::default(),
            awaiting_save: Mutex::default(),
            save_now: Notify::new(),
            read_now: Notify::new(),
        }
    }

    /// Enters a sidecar that has just connected. It returns once every replica can learn of it.
    pub async fn join(&self, mut sidecar: Sidecar, token_agents: &Agents) -> Result<Link<'_>> {
        let wake = Arc::new(Notify::new());
        let id = {
            let mut roster = self.roster.lock();
            let id = roster.choose_entry_id(&sidecar, token_agents);
            sidecar.id.clone_from(&id);
            let last = roster.entries.get(&id).map_or(0, |entry| entry.sidecar.link);
            sidecar.link = sidecar.connected_at.as_millisecond().max(last + 1);
            roster.insert(sidecar, Some(wake.clone()));
            roster.unsaved.insert(id.clone());
            id
        };
        let link = Link { fleet: self, id, wake };
        self.saved().await?;
        Ok(link)
    }

    pub async fn forget(&self, sidecar: Sidecar) -> Result<()> {
        let (presence, link) = (Presence::LeftAt(Timestamp::now()), sidecar.link + 1);
        {
            let mut roster = self.roster.lock();
            if roster.entries.get(&sidecar.id).is_some_and(|entry| entry.sidecar.link < link) {
                roster.unsaved.insert(sidecar.id.clone());
                roster.insert(Sidecar { presence, link, ..sidecar }, None);
            }
        }
        self.progress.send_replace(());
        self.saved().await
    }

    /// Wakes this replica's streams that serve any of these names or patterns.
    pub fn wake<'a>(&self, agents: impl Iterator<Item = &'a str>) {
        let streams: Vec<_> = {
            let roster = self.roster.lock();
            let serving = agents.flat_map(|agents| roster.serving(agents));
            let once: HashMap<_, _> =
                serving.map(|entry| (&entry.sidecar.id, &entry.stream)).collect();
            once.into_values().flatten().cloned().collect()
        };
        streams.iter().for_each(|stream| stream.notify_one());
    }

    pub fn wake_all(&self) {
        self.wake([Agents::EVERYONE].into_iter());
    }

    /// Whether a sidecar serves this exact name, and not only a pattern that matches it.
    pub(crate) fn is_served_by_name(&self, agent: &str) -> bool {
        self.roster.lock().lanes.contains_key(agent)
    }

    pub(crate) fn list_served_names(&self) -> Vec<String> {
        self.roster.lock().lanes.keys().cloned().collect()
    }

    pub fn member(&self, id: &str) -> Option<Member> {
        let roster = self.roster.lock();
        member(&roster, roster.entries.get(id)?)
    }

    /// Those that serve any of `agents`, in the order of their ids, from `first`.
    pub fn members(&self, agents: &[String], first: &str, limit: usize) -> Vec<Member> {
        let roster = self.roster.lock();
        let entries = roster.entries.range::<str, _>((Bound::Included(first), Bound::Unbounded));
        let serving = entries.map(|(_, entry)| entry).filter(|entry| serves_any(entry, agents));
        serving.filter_map(|entry| member(&roster, entry)).take(limit).collect()
    }

    pub fn census(&self, agents: &Agents) -> Census {
        let (roster, now, mut census) = (self.roster.lock(), Timestamp::now(), Census::default());
        for entry in roster.entries.values().filter(|entry| serves_any(entry, agents.names())) {
            match roster.state(entry, now) {
                Some((State::Connected, _)) => census.connected += 1,
                Some((State::Disconnected, _)) => census.disconnected += 1,
                Some((State::Stale, _)) => {
                    census.stale += 1;
                    continue;
                }
                None => continue,
            }
            census.refusing += usize::from(entry.sidecar.refusal.is_some());
            census.diverged += usize::from(entry.sidecar.diverged);
        }
        census
    }
}

fn serves_any(entry: &Entry, agents: &[String]) -> bool {
    agents.iter().any(|agents| entry.sidecar.agents.meets(agents))
}

fn member(roster: &Roster, entry: &Entry) -> Option<Member> {
    let (state, last_seen) = roster.state(entry, Timestamp::now())?;
    Some(Member { sidecar: entry.sidecar.clone(), state, last_seen })
}

/// One stream's hold on its sidecar's entry. Dropped, it marks the sidecar as lost.
pub struct Link<'a> {
    fleet: &'a Fleet,
    id: String,
    wake: Arc<Notify>,
}

impl Link<'_> {
    /// Resolves when the sidecar's slice may have changed, or a newer stream has displaced this one.
    pub async fn woken(&self) {
        self.wake.notified().await;
    }

    pub fn is_displaced(&self) -> bool {
        !self.fleet.roster.lock().entries.get(&self.id).is_some_and(|entry| self.holds(entry))
    }

    pub fn update(&self, change: impl FnOnce(&mut Sidecar)) {
        self.update_entry(|entry| change(&mut entry.sidecar));
    }

    fn holds(&self, entry: &Entry) -> bool {
        entry.stream.as_ref().is_some_and(|stream| Arc::ptr_eq(stream, &self.wake))
    }

    fn update_entry(&self, change: impl FnOnce(&mut Entry)) {
        let mut roster = self.fleet.roster.lock();
        let Some(entry) = roster.entries.get_mut(&self.id).filter(|entry| self.holds(entry)) else {
            return;
        };
        change(entry);
        roster.unsaved.insert(self.id.clone());
        drop(roster);
        self.fleet.progress.send_replace(());
        // On PostgreSQL, a write on another replica may be waiting to hear of this.
        if self.fleet.database.is_shared() {
            self.fleet.save_now.notify_one();
        }
    }
}

impl Drop for Link<'_> {
    fn drop(&mut self) {
        self.update_entry(|entry| {
            entry.stream = None;
            if entry.sidecar.presence == Presence::Connected {
                entry.sidecar.presence = Presence::LostAt(Timestamp::now());
            }
        });
    }
}
