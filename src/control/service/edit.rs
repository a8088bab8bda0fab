//! Replacing one item, unless somebody else has changed it since it was read.

use http::StatusCode;

use super::{Permissions, Service, Write, Written};
use crate::{
    control::{
        catalog::Catalog,
        error::{Error, Result},
        identity::{Agents, Principal, Role},
    },
    policy::{Agent, Change, Item, Kind, Name, Policy, Settings},
};

/// A new value for one item, or for a part of it.
#[derive(Debug, Clone)]
pub enum Proposal {
    Permissions(Name, Permissions),
    AgentSettings(Name, Agent),
    Policy(Policy),
    Settings(Settings),
}

impl Proposal {
    pub fn item(&self) -> (Kind, &str) {
        match self {
            Self::Permissions(name, _) | Self::AgentSettings(name, _) => (Kind::Agent, name),
            Self::Policy(policy) => (Kind::Policy, &policy.name),
            Self::Settings(_) => (Kind::Settings, ""),
        }
    }

    /// Fails unless `who` may write it.
    pub(super) fn authorize(&self, who: &Principal) -> Result<()> {
        let role = if matches!(self, Self::Permissions(..)) { Role::Lists } else { Role::Admin };
        let (kind, name) = self.item();
        who.require_for(role, Agents::concerned(kind, name))
    }

    fn summary(&self) -> String {
        match self {
            Self::Permissions(name, _) => format!("set the permissions of {name}"),
            Self::AgentSettings(name, _) => format!("change the settings of {name}"),
            Self::Policy(policy) => format!("set the policy {}", policy.name),
            Self::Settings(_) => "change the settings".into(),
        }
    }

    /// The whole item, with what the proposal leaves alone taken from `catalog`.
    pub(super) fn onto(self, catalog: &Catalog) -> Result<Item> {
        let stored = |name: &str| catalog.agent(name).cloned().unwrap_or_default();
        Ok(match self {
            Self::Permissions(name, Permissions { allow, deny }) => {
                Item::Agent(Agent { allow: Some(allow), deny: Some(deny), ..stored(&name) })
            }
            Self::AgentSettings(name, settings @ Agent { allow: None, deny: None, .. }) => {
                let Agent { allow, deny, .. } = stored(&name);
                Item::Agent(Agent { allow, deny, ..settings })
            }
            Self::AgentSettings(..) => {
                return Err(Error::invalid(
                    "`allow` and `deny` are not settings; write them to the agent's /permissions",
                ));
            }
            Self::Policy(policy) => Item::Policy(policy),
            Self::Settings(settings) => Item::Settings(settings),
        })
    }
}

/// A value, and the tag that a write can give to say that it starts from this value.
#[derive(Debug)]
pub struct Tagged<T> {
    pub value: T,
    pub etag: String,
}

/// The text of an `If-Match` header, if there was one.
#[derive(Debug, Clone, Default)]
pub struct IfMatch(pub Option<String>);

impl IfMatch {
    /// Stands for `If-None-Match: *`, with which a write only creates.
    pub const ABSENT: &str = "(absent)";

    fn check(&self, catalog: &Catalog, kind: Kind, name: &str) -> Result<()> {
        let Some(tags) = &self.0 else { return Ok(()) };
        let current = catalog.etag(kind, name);
        // Proxies weaken tags, and shells strip their quotes.
        let matches = |tag: &str| match tag.trim() {
            "*" => catalog.get(kind, name).is_some(),
            Self::ABSENT => catalog.get(kind, name).is_none(),
            tag => tag.trim_start_matches("W/").trim_matches('"') == current.trim_matches('"'),
        };
        if tags.split(',').any(matches) {
            return Ok(());
        }
        Err(Error::new(
            StatusCode::PRECONDITION_FAILED,
            "precondition_failed",
            format!(
                "the {kind} changed after it was read, and its ETag is now {current}; read it again"
            ),
        ))
    }
}

impl Service {
    /// Without `force`, it does not open an agent that `unknown_agents: deny` refuses.
    pub async fn set(
        &self,
        who: &Principal,
        proposal: Proposal,
        if_match: &IfMatch,
        force: bool,
    ) -> Result<Tagged<Written>> {
        proposal.authorize(who)?;
        let (kind, name) = proposal.item();
        let (name, summary) = (name.to_owned(), proposal.summary());
        let mut write = self.begin(who).await?;
        if_match.check(write.before(), kind, &name)?;
        let item = proposal.onto(write.before())?;
        write.stage(vec![Change::Set(name.clone(), item)]).await?;
        write.check_unknown_agents_stay_closed(force)?;
        let written = write.commit(&summary).await?;
        Ok(Tagged { etag: written.catalog.etag(kind, &name), value: written })
    }

    /// Removes one item, unless `check` rejects that in the store's current state.
    pub(super) async fn delete_item(
        &self,
        who: &Principal,
        (kind, name): (Kind, &str),
        if_match: &IfMatch,
        check: impl FnOnce(&Catalog) -> Result<()>,
    ) -> Result<Written> {
        who.require_for(Role::Admin, Agents::concerned(kind, name))?;
        let mut write = self.begin(who).await?;
        if_match.check(write.before(), kind, name)?;
        check(write.before())?;
        write.stage(vec![Change::Remove(name.into(), kind)]).await?;
        write.commit(&format!("delete the {kind} {name}")).await
    }
}

impl Write<'_> {
    /// The staged agents that `unknown_agents: deny` refused, and that get neither lists nor a policy.
    pub(super) fn list_opened_unknown_agents(&self) -> impl Iterator<Item = (&str, &Agent)> {
        self.staged().1.iter().filter_map(|record| {
            let (Some(Item::Agent(agent)), name) = (&record.item, &*record.name) else {
                return None;
            };
            let is_unrestricted = !agent.is_closed() && agent.uses.is_empty();
            (is_unrestricted && self.before().agent(name).is_none() && !self.before().is_open(name))
                .then_some((name, agent))
        })
    }

    /// An unknown agent reads as empty lists and settings, so writing those back must not open it.
    pub(super) fn check_unknown_agents_stay_closed(&self, force: bool) -> Result<()> {
        match self.list_opened_unknown_agents().next() {
            Some((name, _)) if !force => Err(Error::conflict(
                "would_open_agent",
                format!(
                    "`unknown_agents: deny` refuses {name:?} now, and this write would open it to \
                     every tool. Nothing was changed; give it a list entry or a policy first, or \
                     pass force=true"
                ),
            )),
            _ => Ok(()),
        }
    }
}
