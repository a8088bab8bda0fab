//! How the fleet stands: its sidecars, and the totals.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::{Limit, Service};
use crate::{
    control::{
        catalog::Catalog,
        error::{Error, Result},
        fleet::{Census, Member, State},
        identity::{Principal, Role},
        slice,
    },
    policy::Kind,
};

#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct SidecarView {
    pub id: String,
    /// Its host or pod.
    pub name: String,
    pub version: String,
    /// The names and patterns that it serves.
    pub agents: Vec<String>,
    /// The name of its token.
    pub identity: String,
    pub state: State,
    /// The revision that it enforces. Absent until it has acknowledged one of this store's.
    pub revision: Option<u64>,
    /// It has every change that concerns it.
    pub current: bool,
    /// Why it did not take the last update.
    pub refusal: Option<String>,
    /// It came with a revision that is not in this store's history, as after a restore.
    pub diverged: bool,
    #[schema(value_type = String, format = DateTime)]
    pub connected_at: Timestamp,
    #[schema(value_type = String, format = DateTime)]
    pub last_seen: Timestamp,
}

impl SidecarView {
    pub(super) fn of(member: Member, who: &Principal, catalog: &Catalog) -> Self {
        let Member { sidecar, state, last_seen } = member;
        let current = sidecar.refusal.is_none()
            && sidecar.revision.is_some_and(|at| !slice::has_changed(&sidecar.agents, catalog, at));
        // Changes to other agents are never sent to it, and leave it no less current.
        let revision = if current && state == State::Connected {
            sidecar.revision.max(Some(catalog.head.revision))
        } else {
            sidecar.revision
        };
        let agents = sidecar.agents.names().iter().filter(|agent| who.agents.meets(agent));
        Self {
            agents: agents.cloned().collect(),
            id: sidecar.id,
            name: sidecar.name,
            version: sidecar.version,
            identity: sidecar.identity,
            state,
            revision,
            current,
            refusal: sidecar.refusal,
            diverged: sidecar.diverged,
            connected_at: sidecar.connected_at,
            last_seen,
        }
    }
}

#[derive(Debug, Default, Deserialize, IntoParams)]
#[serde(default, deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct SidecarQuery {
    /// Only those that serve this agent.
    pub agent: Option<String>,
    #[param(value_type = usize)]
    pub limit: Limit,
    /// The `next_cursor` of the page before.
    pub cursor: String,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct SidecarPage {
    pub sidecars: Vec<SidecarView>,
    pub next_cursor: Option<String>,
}

/// The counts cover only the agents of the token that asks.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct Status {
    pub version: String,
    pub store_id: String,
    pub revision: u64,
    pub agents: usize,
    pub policies: usize,
    pub quarantines: usize,
    pub sidecars: Census,
    pub caller: Principal,
}

impl Service {
    pub async fn sidecars(&self, who: &Principal, query: &SidecarQuery) -> Result<SidecarPage> {
        who.require(Role::Viewer)?;
        if let Some(agent) = &query.agent {
            who.require_for(Role::Viewer, agent)?;
        }
        self.while_connected(self.fleet.sync()).await?;
        let asked = query.agent.as_ref().map_or(who.agents.names(), std::slice::from_ref);
        let members = self.fleet.members(asked, &query.cursor, query.limit.get() + 1);
        let (page, next) = query.limit.page(members.into_iter());
        let catalog = self.catalog();
        Ok(SidecarPage {
            sidecars: page
                .into_iter()
                .map(|member| SidecarView::of(member, who, &catalog))
                .collect(),
            next_cursor: next.map(|member| member.sidecar.id),
        })
    }

    /// Says that a sidecar is gone for good, so that writes no longer wait for it.
    pub async fn forget_sidecar(&self, who: &Principal, id: &str) -> Result<()> {
        who.require(Role::Admin)?;
        self.while_connected(self.fleet.sync()).await?;
        let Some(Member { sidecar, state, .. }) = self.fleet.member(id) else {
            return Err(Error::not_found(
                "sidecar_not_found",
                format!("no sidecar has the id {id:?}"),
            ));
        };
        if !who.agents.covers_all(&sidecar.agents) {
            return Err(Error::forbidden(
                "the sidecar serves agents that the token is not bound to",
            ));
        }
        if state == State::Connected {
            return Err(Error::conflict(
                "sidecar_connected",
                "the sidecar is connected; stop it first",
            ));
        }
        tracing::info!(sidecar = id, name = sidecar.name, by = who.name, "forgot a sidecar");
        self.fleet.forget(sidecar).await
    }

    pub async fn status(&self, who: &Principal) -> Result<Status> {
        who.require(Role::Viewer)?;
        self.while_connected(self.fleet.sync()).await?;
        let catalog = self.catalog();
        let agents = if who.agents.is_all() {
            catalog.agents
        } else {
            catalog.items(Kind::Agent).filter(|agent| who.agents.meets(&agent.name)).count()
        };
        Ok(Status {
            version: env!("CARGO_PKG_VERSION").into(),
            store_id: catalog.head.store_id.clone(),
            revision: catalog.head.revision,
            agents,
            policies: self.policies(who)?.len(),
            quarantines: self.quarantines(who)?.len(),
            sidecars: self.fleet.census(&who.agents),
            caller: who.clone(),
        })
    }
}
