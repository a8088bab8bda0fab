//! The store at one revision, in memory. It is made of persistent maps, so a copy costs nothing and
//! a change costs the same in a large fleet as in a small one.

use std::{ops::Bound, sync::Arc};

use bytes::Bytes;
use rpds::{HashTrieMapSync, RedBlackTreeMapSync, RedBlackTreeSetSync};

use super::{
    error::{Error, Result},
    identity::{Agents, Token},
    store::{Head, versions::Version},
};
use crate::{
    engine::Snapshot,
    pattern::star,
    policy::{Agent, Change, Item, Kind, Name, Quarantine, UnknownAgents},
    proto,
};

/// The latest version of an item, or its tombstone.
#[derive(Debug)]
pub struct Record {
    pub version: Version,
    pub item: Option<Item>,
}

impl Record {
    pub fn read(version: Version) -> Result<Self> {
        let Version { kind, name, json, .. } = &version;
        let item = (!json.is_empty()).then(|| Item::from_json(*kind, json.as_bytes())).transpose();
        let unreadable = |error| Error::internal(format!("the stored {kind} {name:?}: {error}"));
        Ok(Self { item: item.map_err(unreadable)?, version })
    }

    /// The policies that it selects.
    pub fn uses(&self) -> impl Iterator<Item = &Name> {
        let (own, users) = match &self.item {
            Some(Item::Agent(agent)) => (&agent.uses[..], None),
            Some(Item::Settings(settings)) => (&settings.uses[..], Some(settings.users.values())),
            _ => (&[][..], None),
        };
        own.iter().chain(users.into_iter().flatten().flat_map(|user| user.uses.iter()))
    }

    fn service_accounts(&self) -> &[Name] {
        match &self.item {
            Some(Item::Agent(agent)) => &agent.service_accounts,
            _ => &[],
        }
    }

    /// Every stream that sends it shares the one copy of its JSON.
    pub fn to_wire(self: &Arc<Self>) -> proto::Change {
        struct Json(Arc<Record>);

        impl AsRef<[u8]> for Json {
            fn as_ref(&self) -> &[u8] {
                self.0.json.as_bytes()
            }
        }

        let (kind, name) = (proto::Kind::from(self.kind).into(), self.name.clone());
        proto::Change { kind, name, json: Bytes::from_owner(Json(self.clone())) }
    }

    fn to_change(&self) -> Change {
        match &self.item {
            Some(item) => Change::Set(self.name.clone(), item.clone()),
            None => Change::Remove(self.name.clone(), self.kind),
        }
    }

    fn place(&self) -> Place {
        (self.revision, self.kind, self.name.clone())
    }
}

impl std::ops::Deref for Record {
    type Target = Version;

    fn deref(&self) -> &Version {
        &self.version
    }
}

/// The name or pattern of the agents that an item concerns. A policy concerns those that select it.
pub fn subject<'a>(name: &'a str, item: &'a Item) -> &'a str {
    match item {
        Item::Settings(_) => Agents::EVERYONE,
        Item::Policy(_) => Catalog::POLICY_LANE,
        Item::Agent(_) => name,
        Item::Quarantine(quarantine) => &quarantine.agent,
        Item::Grant(grant) => match grant.agent.as_deref() {
            None => Agents::EVERYONE,
            Some("") => Quarantine::UNNAMED,
            Some(agent) => agent,
        },
    }
}

/// An item, in a sentence.
pub fn describe(kind: Kind, name: &str) -> String {
    if kind == Kind::Settings { "the settings".into() } else { format!("the {kind} {name:?}") }
}

/// Where a subject is indexed. Patterns share one lane, since any of them may concern any agent.
pub fn lane(subject: &str) -> &str {
    if star::is_pattern(subject) { Agents::EVERYONE } else { subject }
}

type Place = (u64, Kind, String);
/// Records in the order of their revisions.
type Log = RedBlackTreeMapSync<Place, Arc<Record>>;

#[derive(Clone, Default)]
pub struct Catalog {
    pub head: Head,
    /// Grows when the database turns out to hold another history, which ends every stream.
    pub epoch: u64,
    pub snapshot: Snapshot,
    /// By the hash of their secret.
    pub tokens: HashTrieMapSync<String, Token>,
    /// How many agents and agent patterns there are.
    pub agents: usize,
    /// For each service account, the agents and patterns that list it. No set is empty.
    pub accounts: HashTrieMapSync<String, RedBlackTreeSetSync<String>>,
    records: RedBlackTreeMapSync<(Kind, String), Arc<Record>>,
    log: Log,
    /// The log, split by subject, so that one agent's changes are found without reading the others'.
    lanes: HashTrieMapSync<String, Log>,
}

impl Catalog {
    pub const POLICY_LANE: &str = "";

    /// An empty catalog for another history.
    pub fn successor(&self) -> Self {
        Self { epoch: self.epoch + 1, ..Self::default() }
    }

    /// Takes in newer records, if a sidecar could compile the result. Only a new write must fit the
    /// limit on compiled size, so that whatever is stored still loads.
    pub fn advance(
        &mut self,
        revision: u64,
        records: &[Arc<Record>],
        is_new_write: bool,
    ) -> Result<()> {
        let compiled = records.iter().filter(|record| {
            record.kind != Kind::Quarantine
                && (record.item.is_some() || self.get(record.kind, &record.name).is_some())
        });
        let changes = compiled.map(|record| record.to_change());
        self.snapshot = if is_new_write {
            self.snapshot.apply_within_budget(changes)?
        } else {
            self.snapshot.apply(changes)?
        };
        self.snapshot.revision = revision;
        records.iter().for_each(|record| self.insert(record));
        Ok(())
    }

    fn insert(&mut self, record: &Arc<Record>) {
        let is_agent = |record: &Record| usize::from(matches!(record.item, Some(Item::Agent(_))));
        let key = (record.kind, record.name.clone());
        if let Some(old) = self.records.get(&key) {
            self.agents -= is_agent(old);
            self.log.remove_mut(&old.place());
            if let Some(log) = self.lanes.get_mut(lane(&old.subject)) {
                log.remove_mut(&old.place());
            }
            for account in old.service_accounts() {
                let Some(listing) = self.accounts.get_mut(&**account) else { continue };
                listing.remove_mut(&old.name);
                if listing.is_empty() {
                    self.accounts.remove_mut(&**account);
                }
            }
        }
        for account in record.service_accounts() {
            let listing = self.accounts.get(&**account).cloned().unwrap_or_default();
            self.accounts.insert_mut(account.to_string(), listing.insert(record.name.clone()));
        }
        self.agents += is_agent(record);
        self.records.insert_mut(key, record.clone());
        self.log.insert_mut(record.place(), record.clone());
        let lane = lane(&record.subject);
        let log = self.lanes.get(lane).cloned().unwrap_or_default();
        self.lanes.insert_mut(lane.into(), log.insert(record.place(), record.clone()));
    }

    /// An item, or its tombstone.
    pub fn record(&self, kind: Kind, name: &str) -> Option<&Arc<Record>> {
        self.records.get(&(kind, name.into()))
    }

    pub fn get(&self, kind: Kind, name: &str) -> Option<&Item> {
        self.record(kind, name)?.item.as_ref()
    }

    /// An item's JSON. Empty if there is no such item.
    pub fn json(&self, kind: Kind, name: &str) -> &str {
        self.record(kind, name).map_or("", |record| &record.json)
    }

    /// The checksum tells apart two versions that a restored backup gave the same revision.
    pub fn etag(&self, kind: Kind, name: &str) -> String {
        let revision = self.record(kind, name).map_or(0, |record| record.revision);
        format!("\"{revision}-{:08x}\"", crc32fast::hash(self.json(kind, name).as_bytes()))
    }

    /// Whether every tool passes the lists of the agent of this name.
    pub fn is_open(&self, name: &str) -> bool {
        if let Some(agent) = self.agent(name) {
            return !agent.is_closed();
        }
        let denies_unknown = matches!(self.get(Kind::Settings, ""),
            Some(Item::Settings(settings)) if settings.unknown_agents == Some(UnknownAgents::Deny));
        !denies_unknown || self.patterns_of(name).next().is_some()
    }

    /// What is stored under exactly this name or pattern.
    pub fn agent(&self, name: &str) -> Option<&Agent> {
        match self.get(Kind::Agent, name)? {
            Item::Agent(agent) => Some(agent),
            _ => None,
        }
    }

    /// The items of a kind, by name.
    pub fn items(&self, kind: Kind) -> impl Iterator<Item = &Arc<Record>> {
        self.items_from(kind, "")
    }

    /// As [`items`](Self::items), starting at the name `first`.
    pub fn items_from(
        &self,
        kind: Kind,
        first: &str,
    ) -> impl Iterator<Item = &Arc<Record>> + use<'_> {
        self.records
            .range((kind, first.to_owned())..)
            .map(|(_, record)| record)
            .take_while(move |record| record.kind == kind)
            .filter(|record| record.item.is_some())
    }

    /// The items and tombstones written after `revision`.
    pub fn since(&self, revision: u64) -> impl Iterator<Item = &Arc<Record>> {
        after(&self.log, revision)
    }

    /// As [`since`](Self::since), for one agent's name, for `*` (every pattern) or for the policies.
    pub fn lane_since(
        &self,
        lane: &str,
        revision: u64,
    ) -> impl Iterator<Item = &Arc<Record>> + use<'_> {
        self.lanes.get(lane).into_iter().flat_map(move |log| after(log, revision))
    }

    /// The items and tombstones whose subject is exactly `agent`.
    pub fn about<'a>(&'a self, agent: &'a str) -> impl Iterator<Item = &'a Arc<Record>> {
        self.lane_since(lane(agent), 0).filter(move |record| record.subject == agent)
    }

    /// An agent's quarantines, with their ids.
    pub fn quarantines<'a>(&'a self, agent: &'a str) -> Vec<(&'a str, &'a Quarantine)> {
        let held = self.about(agent).filter_map(|record| match &record.item {
            Some(Item::Quarantine(held)) => Some((&*record.name, held)),
            _ => None,
        });
        held.collect()
    }

    /// The items that can select a policy.
    pub fn selectors(&self) -> impl Iterator<Item = &Arc<Record>> {
        self.items(Kind::Settings).chain(self.items(Kind::Agent))
    }

    /// The agent patterns that match a name.
    pub fn patterns_of<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a str> {
        let agents = self.lane_since(Agents::EVERYONE, 0);
        let agents = agents.filter(|record| matches!(record.item, Some(Item::Agent(_))));
        agents.map(|record| &*record.name).filter(move |it| *it != name && star::matches(it, name))
    }

    pub fn position(&self) -> proto::Position {
        let Head { store_id, revision, commit_id, .. } = self.head.clone();
        proto::Position { store_id, revision, commit_id }
    }
}

fn after(log: &Log, revision: u64) -> impl Iterator<Item = &Arc<Record>> {
    let first: Place = (revision + 1, Kind::Settings, String::new());
    log.range((Bound::Included(first), Bound::Unbounded)).map(|(_, record)| record)
}
