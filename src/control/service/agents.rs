//! Agents: their permission lists and settings, and the list of them all.

use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::{IfMatch, Limit, Proposal, Quarantined, Service, Tagged, Written};
use crate::{
    control::{
        catalog::Catalog,
        error::{Error, Result},
        identity::{Principal, Role},
    },
    pattern::star,
    policy::{Agent, Change, Item, Kind, List, Mode, Name, Named},
};

/// An agent's two lists. Two empty lists open it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields, expecting = "an object with the lists `allow` and `deny`")]
pub struct Permissions {
    pub allow: List,
    pub deny: List,
}

#[derive(Debug, Default, Deserialize, IntoParams)]
#[serde(default, deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct AgentQuery {
    /// Part of a name, in any letter case. `*` is any run of characters.
    pub search: String,
    #[param(value_type = usize)]
    pub limit: Limit,
    /// The `next_cursor` of the page before.
    pub cursor: String,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct AgentPage {
    pub agents: Vec<AgentSummary>,
    pub next_cursor: Option<String>,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct AgentSummary {
    /// A name, or a pattern whose settings many agents share.
    pub name: String,
    /// Its lists hold an entry, so only what they allow passes.
    pub closed: bool,
    pub allow_entries: usize,
    pub deny_entries: usize,
    #[serde(rename = "use")]
    pub uses: Vec<String>,
    #[schema(value_type = Option<String>)]
    pub mode: Option<Mode>,
    pub quarantined: bool,
    /// The revision that last changed it.
    pub revision: u64,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct AgentDetail {
    pub name: String,
    /// Its lists and settings, as in a policy file.
    #[schema(value_type = Object)]
    pub agent: Agent,
    /// The patterns whose settings also apply to it.
    pub patterns: Vec<String>,
    pub quarantines: Vec<Quarantined>,
}

impl Service {
    pub fn agents(&self, who: &Principal, query: &AgentQuery) -> Result<AgentPage> {
        who.require(Role::Viewer)?;
        let catalog = self.catalog();
        let wanted = format!("*{}*", query.search.trim());
        let found = catalog.items_from(Kind::Agent, &query.cursor).filter(|record| {
            star::matches_name(&wanted, &record.name) && who.agents.meets(&record.name)
        });
        let (page, next) = query.limit.page(found);
        let agents = page.into_iter().filter_map(|record| {
            let Some(Item::Agent(agent)) = &record.item else { return None };
            Some(AgentSummary {
                name: record.name.clone(),
                closed: agent.is_closed(),
                allow_entries: agent.allow.as_ref().map_or(0, List::len),
                deny_entries: agent.deny.as_ref().map_or(0, List::len),
                uses: agent.uses.iter().map(Name::to_string).collect(),
                mode: agent.mode,
                quarantined: !catalog.quarantines(&record.name).is_empty(),
                revision: record.revision,
            })
        });
        Ok(AgentPage { agents: agents.collect(), next_cursor: next.map(|next| next.name.clone()) })
    }

    /// Fails for an agent of which the store says nothing at all.
    pub fn agent(&self, who: &Principal, name: &Name) -> Result<Tagged<AgentDetail>> {
        let catalog = self.catalog();
        let Tagged { value: agent, etag } = stored(who, &catalog, name)?;
        let patterns: Vec<_> = catalog.patterns_of(name).map(String::from).collect();
        let quarantines: Vec<_> =
            catalog.quarantines(name).into_iter().map(Quarantined::from).collect();
        if catalog.agent(name).is_none() && patterns.is_empty() && quarantines.is_empty() {
            return Err(no_agent(name));
        }
        Ok(Tagged {
            value: AgentDetail { name: name.to_string(), agent, patterns, quarantines },
            etag,
        })
    }

    /// An agent that nothing names has two empty lists.
    pub fn permissions(&self, who: &Principal, name: &Name) -> Result<Tagged<Permissions>> {
        let Tagged { value: agent, etag } = stored(who, &self.catalog(), name)?;
        let (allow, deny) = (agent.allow.unwrap_or_default(), agent.deny.unwrap_or_default());
        Ok(Tagged { value: Permissions { allow, deny }, etag })
    }

    /// Replaces the lists of many agents in one commit, or of none.
    pub async fn set_many_permissions(
        &self,
        who: &Principal,
        agents: Named<Permissions>,
        force: bool,
    ) -> Result<Written> {
        who.require(Role::Lists)?;
        agents.keys().try_for_each(|name| who.require_for(Role::Lists, name))?;
        let mut write = self.begin(who).await?;
        let changes = agents.0.into_iter().map(|(name, lists)| {
            Ok(Change::Set(
                name.to_string(),
                Proposal::Permissions(name, lists).onto(write.before())?,
            ))
        });
        write.stage(changes.collect::<Result<_>>()?).await?;
        write.check_unknown_agents_stay_closed(force)?;
        write.commit("set permissions in bulk").await
    }

    /// Everything about an agent but its lists.
    pub fn agent_settings(&self, who: &Principal, name: &Name) -> Result<Tagged<Agent>> {
        let Tagged { value, etag } = stored(who, &self.catalog(), name)?;
        Ok(Tagged { value: Agent { allow: None, deny: None, ..value }, etag })
    }

    /// Removes an agent's lists and settings. Its quarantines and remembered approvals stay.
    pub async fn delete_agent(
        &self,
        who: &Principal,
        name: &Name,
        if_match: &IfMatch,
    ) -> Result<Written> {
        let check = |catalog: &Catalog| catalog.agent(name).map(drop).ok_or_else(|| no_agent(name));
        self.delete_item(who, (Kind::Agent, name), if_match, check).await
    }
}

/// A bound token may read the patterns that bear on its agents, though it cannot write them.
fn stored(who: &Principal, catalog: &Catalog, name: &str) -> Result<Tagged<Agent>> {
    who.require(Role::Viewer)?;
    if !who.agents.meets(name) {
        who.require_for(Role::Viewer, name)?;
    }
    let value = catalog.agent(name).cloned().unwrap_or_default();
    Ok(Tagged { value, etag: catalog.etag(Kind::Agent, name) })
}

fn no_agent(name: &str) -> Error {
    Error::not_found("agent_not_found", format!("the policy does not name the agent {name:?}"))
}
