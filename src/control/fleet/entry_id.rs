//! Chooses the entry of a connecting sidecar. Replacing another sidecar's entry would hide that
//! sidecar from the writes that wait for it, so a presented id alone is not enough.

use std::ops::Bound;

use super::roster::{Entry, Roster};
use crate::control::{
    identity::Agents,
    store::{
        fleet::{Presence, Sidecar},
        random_id,
    },
};

impl Roster {
    /// `token_agents` are the agents that the token of `new` is bound to.
    pub fn choose_entry_id(&self, new: &Sidecar, token_agents: &Agents) -> String {
        let prefix = format!("{}~", new.id);
        let suffixed = self.entries.range::<str, _>((Bound::Included(&*prefix), Bound::Unbounded));
        let suffixed = suffixed.take_while(|(id, _)| id.starts_with(&prefix));
        let same_id = self.entries.get_key_value(&new.id).into_iter().chain(suffixed);

        let is_same_process =
            |old: &Sidecar| !new.instance_id.is_empty() && old.instance_id == new.instance_id;
        // A process that started before the entry's own is a concurrent copy, not a restart.
        let is_restart = |old: &Sidecar| {
            token_agents.covers_all(&old.agents)
                && (old.directory_id.is_empty() || old.directory_id == new.directory_id)
                && old.instance_id <= new.instance_id
        };
        let own_entry = same_id
            .map(|(_, Entry { sidecar, .. })| sidecar)
            .filter(|old| is_same_process(old) || is_restart(old))
            .min_by_key(|old| {
                let presence_rank = match old.presence {
                    Presence::LostAt(_) => 0,
                    // The stream of a killed process can stay open for a few seconds.
                    Presence::Connected => 1,
                    Presence::LeftAt(_) => 2,
                };
                (!is_same_process(old), old.directory_id != new.directory_id, presence_rank)
            });
        if let Some(old) = own_entry {
            return old.id.clone();
        }
        match self.entries.get(&new.id).map(|entry| &entry.sidecar) {
            None | Some(Sidecar { presence: Presence::LeftAt(_), .. }) => new.id.clone(),
            Some(other) => {
                let entry_id = format!("{prefix}{}", &random_id()[..8]);
                tracing::warn!(
                    entry_id,
                    name = new.name,
                    other_name = other.name,
                    "two sidecars present the same id, as after a copy of a data directory, so \
                     each has its own entry"
                );
                entry_id
            }
        }
    }
}
