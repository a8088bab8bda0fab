//! Every known sidecar, in memory, indexed by the agents that it serves.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    sync::Arc,
};

use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};
use tokio::sync::Notify;
use utoipa::ToSchema;

use crate::{
    control::{
        catalog::lane,
        identity::Agents,
        store::fleet::{Presence, Sidecar},
    },
    pattern::star,
};

/// A replica that has been silent for this long has lost its streams.
const REPLICA_SILENCE: SignedDuration = SignedDuration::from_secs(5);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
#[schema(as = SidecarState)]
pub enum State {
    Connected,
    /// It may still be deciding calls by the last revision that it got.
    Disconnected,
    /// It has been gone past its staleness bound, so it denies every call if it runs at all.
    Stale,
}

pub struct Entry {
    pub sidecar: Sidecar,
    /// Wakes its stream, if that is on this replica.
    pub stream: Option<Arc<Notify>>,
}

#[derive(Default)]
pub struct Roster {
    pub entries: BTreeMap<String, Entry>,
    /// The ids of the sidecars that serve each name, and under `*` of those that serve a pattern.
    pub lanes: HashMap<String, HashSet<String>>,
    /// When each replica was last alive.
    pub replicas: HashMap<String, Timestamp>,
    /// The ids of the entries that the database has not seen as they are now.
    pub unsaved: HashSet<String>,
}

impl Roster {
    /// Adds or replaces an entry. A stream that it displaces is woken, to find that out.
    pub fn insert(&mut self, sidecar: Sidecar, stream: Option<Arc<Notify>>) {
        if let Some(displaced) = self.remove(&sidecar.id).and_then(|old| old.stream) {
            displaced.notify_one();
        }
        for agent in sidecar.agents.names() {
            self.lanes.entry(lane(agent).into()).or_default().insert(sidecar.id.clone());
        }
        self.entries.insert(sidecar.id.clone(), Entry { sidecar, stream });
    }

    pub fn remove(&mut self, id: &str) -> Option<Entry> {
        let entry = self.entries.remove(id)?;
        for lane in entry.sidecar.agents.names().iter().map(|agent| lane(agent)) {
            if self.lanes.get_mut(lane).is_some_and(|ids| ids.remove(id) && ids.is_empty()) {
                self.lanes.remove(lane);
            }
        }
        Some(entry)
    }

    /// The sidecars that serve an agent, or any agent that a pattern matches. One may come twice.
    pub fn serving<'a>(&'a self, agents: &str) -> impl Iterator<Item = &'a Entry> {
        let everyone = star::is_pattern(agents).then(|| self.entries.values());
        let lanes = everyone.is_none().then_some([agents, Agents::EVERYONE]);
        let by_name = lanes.into_iter().flatten().filter_map(|lane| self.lanes.get(lane)).flatten();
        everyone
            .into_iter()
            .flatten()
            .chain(by_name.filter_map(|id| self.entries.get(id)))
            .filter(move |entry| entry.sidecar.agents.meets(agents))
    }

    /// How a sidecar stands, and when it was last heard from. `None` if it has left.
    pub fn state(&self, entry: &Entry, now: Timestamp) -> Option<(State, Timestamp)> {
        let last_seen = match (entry.sidecar.presence, self.replicas.get(&entry.sidecar.replica)) {
            (Presence::LeftAt(_), _) => return None,
            (Presence::LostAt(at), _) => at,
            (Presence::Connected, Some(&alive))
                if entry.stream.is_none() && now.duration_since(alive) > REPLICA_SILENCE =>
            {
                alive + REPLICA_SILENCE
            }
            (Presence::Connected, _) => return Some((State::Connected, now)),
        };
        let gone = now.duration_since(last_seen).as_secs_f64();
        let stale = gone > entry.sidecar.max_staleness_seconds as f64;
        Some((if stale { State::Stale } else { State::Disconnected }, last_seen))
    }
}
