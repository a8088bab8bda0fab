//! The part of the policy that some agents need: the settings, their own items and the patterns
//! that match them, the policies that any of those select, and their quarantines and grants.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
};

use super::{
    catalog::{Catalog, Record},
    identity::{Agents, Principal},
};
use crate::policy::{Kind, Name};

/// Follows what one reader has been given.
pub struct Slice {
    agents: Agents,
    revision: Option<u64>,
    /// Once given, a policy is kept current even if nothing selects it any more.
    policies: HashSet<Name>,
}

impl Slice {
    /// For a reader that has everything up to `revision`, or nothing.
    pub fn at(agents: Agents, catalog: &Catalog, revision: Option<u64>) -> Self {
        // What has not changed since then was selecting the same policies then.
        let unchanged = revision.into_iter().flat_map(|revision| {
            own(&agents, catalog, 0).filter(move |record| record.revision <= revision)
        });
        let policies = unchanged.flat_map(|record| record.uses()).cloned().collect();
        Self { agents, revision, policies }
    }

    /// Everything that `agents` need.
    pub fn whole(agents: &Agents, catalog: &Catalog) -> Vec<Arc<Record>> {
        Self::at(agents.clone(), catalog, None).advance(catalog)
    }

    /// What the reader lacks of `catalog`, which it is then taken to have.
    pub fn advance(&mut self, catalog: &Catalog) -> Vec<Arc<Record>> {
        let had = self.revision.replace(catalog.head.revision);
        if had == self.revision {
            return Vec::new();
        }
        let since = had.unwrap_or(0);
        let mut changes = Vec::new();
        if any_policy_since(catalog, since) {
            self.policies.retain(|name| {
                let policy = catalog.record(Kind::Policy, name);
                changes.extend(policy.filter(|policy| policy.revision > since));
                policy.is_some_and(|policy| policy.item.is_some())
            });
        }
        for record in own(&self.agents, catalog, since) {
            for name in record.uses() {
                if self.policies.insert(name.clone()) {
                    changes.extend(catalog.record(Kind::Policy, name));
                }
            }
            // A whole slice needs no tombstones.
            changes.extend(Some(record).filter(|record| had.is_some() || record.item.is_some()));
        }
        changes.into_iter().cloned().collect()
    }
}

/// The items of a kind, by name. A token that is bound to agents sees only their slice.
pub fn readable(who: &Principal, catalog: &Catalog, kind: Kind) -> Vec<Arc<Record>> {
    if who.agents.is_all() {
        return catalog.items(kind).cloned().collect();
    }
    let mut records = Slice::whole(&who.agents, catalog);
    records.retain(|record| record.kind == kind);
    records.sort_by(|one, other| one.name.cmp(&other.name));
    records
}

/// Whether anything that `agents` need was written after `revision`.
pub fn has_changed(agents: &Agents, catalog: &Catalog, revision: u64) -> bool {
    let is_newer =
        |name: &Name| catalog.record(Kind::Policy, name).is_some_and(|it| it.revision > revision);
    let selects_newer = || own(agents, catalog, 0).flat_map(|record| record.uses()).any(is_newer);
    own(agents, catalog, revision).next().is_some()
        || (any_policy_since(catalog, revision) && selects_newer())
}

/// The names and patterns of the agents whose slices hold any of `records`, each with the latest
/// revision among those that it holds.
pub fn audience<'a>(catalog: &'a Catalog, records: &'a [Arc<Record>]) -> HashMap<&'a str, u64> {
    let (policies, others): (Vec<_>, Vec<_>) =
        records.iter().partition(|record| record.kind == Kind::Policy);
    let policies: HashMap<_, _> =
        policies.iter().map(|policy| (&*policy.name, policy.revision)).collect();
    let selectors = (!policies.is_empty()).then(|| catalog.selectors()).into_iter().flatten();
    let by_policy = selectors.filter_map(|selector| {
        let revisions = selector.uses().filter_map(|name| policies.get(&**name));
        // A sidecar has a policy only once it has what selects it.
        Some((&*selector.subject, selector.revision.max(*revisions.max()?)))
    });
    let mut audience = HashMap::new();
    for (agents, revision) in
        others.iter().map(|record| (&*record.subject, record.revision)).chain(by_policy)
    {
        let latest = audience.entry(agents).or_default();
        *latest = revision.max(*latest);
    }
    audience
}

fn any_policy_since(catalog: &Catalog, revision: u64) -> bool {
    catalog.lane_since(Catalog::POLICY_LANE, revision).next().is_some()
}

/// The slice's records after `revision`, policies aside.
fn own<'a>(
    agents: &Agents,
    catalog: &'a Catalog,
    revision: u64,
) -> impl Iterator<Item = &'a Arc<Record>> {
    let wide = agents.has_patterns();
    let everything = wide.then(|| catalog.since(revision));
    let lanes =
        (!wide).then(|| agents.names().iter().map(String::as_str).chain([Agents::EVERYONE]));
    let by_name =
        lanes.into_iter().flatten().flat_map(move |lane| catalog.lane_since(lane, revision));
    everything
        .into_iter()
        .flatten()
        .chain(by_name)
        .filter(|record| record.kind != Kind::Policy && agents.meets(&record.subject))
}
