//! Who changed what.

use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::{Difference, Limit, Service};
use crate::{
    control::{
        error::{Error, Result},
        identity::{Agents, Principal, Role},
        store::{
            commits::{self, About, Commit},
            versions::{self, Version},
        },
    },
    policy::{Kind, Name},
};

#[derive(Debug, Default, Deserialize, IntoParams)]
#[serde(default, deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct HistoryQuery {
    /// Only the commits that changed this agent, its quarantines or its remembered approvals.
    #[param(value_type = Option<String>)]
    pub agent: Option<Name>,
    /// Only the commits that changed this policy.
    #[param(value_type = Option<String>)]
    pub policy: Option<Name>,
    #[param(value_type = usize)]
    pub limit: Limit,
    /// The `next_cursor` of the page before.
    pub cursor: Option<u64>,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct CommitPage {
    /// Newest first. For a token that is bound to agents a page may be short, or empty, and not the last.
    pub commits: Vec<Commit>,
    pub next_cursor: Option<String>,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct CommitDetail {
    pub commit: Commit,
    pub changes: Vec<Difference>,
    pub next_cursor: Option<String>,
}

impl Service {
    pub async fn history(&self, who: &Principal, query: &HistoryQuery) -> Result<CommitPage> {
        who.require(Role::Viewer)?;
        let about = match (&query.agent, &query.policy) {
            (Some(_), Some(_)) => {
                return Err(Error::invalid("give an agent or a policy, not both"));
            }
            (Some(agent), _) => {
                who.require_for(Role::Viewer, agent).map(|()| About::Agent(agent))?
            }
            (_, Some(name)) => {
                who.require_for(Role::Viewer, Agents::EVERYONE).map(|()| About::Policy(name))?
            }
            _ => About::Anything,
        };
        let (pool, until) = (&self.store.policy.pool, query.cursor.unwrap_or(u64::MAX));
        let found =
            self.while_connected(commits::list(pool, about, until, query.limit.get() + 1)).await?;
        let (page, next) = query.limit.page(found.into_iter());
        let mut commits = Vec::new();
        for mut commit in page {
            if !who.agents.is_all() {
                commit.changes = self.visible_changes(who, commit.revision).await?.len() as u64;
            }
            commits.extend(Some(commit).filter(|commit| commit.changes > 0));
        }
        Ok(CommitPage { commits, next_cursor: next.map(|next| next.revision.to_string()) })
    }

    /// One commit, with each item before and after. `skip` is the `next_cursor` of the page before.
    pub async fn commit(
        &self,
        who: &Principal,
        revision: u64,
        limit: Limit,
        skip: usize,
    ) -> Result<CommitDetail> {
        who.require(Role::Viewer)?;
        let pool = &self.store.policy.pool;
        let commit = self.while_connected(commits::get(pool, revision)).await?;
        let commit = commit.ok_or_else(|| no_revision(revision))?;
        let changed = self.visible_changes(who, revision).await?;
        if changed.is_empty() {
            return Err(no_revision(revision));
        }
        let commit = Commit { changes: changed.len() as u64, ..commit };
        let (page, next) = limit.page(changed.into_iter().enumerate().skip(skip));
        let mut changes = Vec::new();
        for (_, Version { kind, name, .. }) in page {
            changes.push(self.difference(kind, &name, revision).await?);
        }
        Ok(CommitDetail { commit, changes, next_cursor: next.map(|(index, _)| index.to_string()) })
    }

    /// A policy before and after a commit.
    pub async fn policy_change(
        &self,
        who: &Principal,
        name: &str,
        revision: u64,
    ) -> Result<Difference> {
        who.require_for(Role::Viewer, Agents::EVERYONE)?;
        self.difference(Kind::Policy, name, revision).await
    }

    async fn difference(&self, kind: Kind, name: &str, revision: u64) -> Result<Difference> {
        let at = |revision| {
            self.while_connected(versions::at(&self.store.policy.pool, kind, name, revision))
        };
        let before = at(revision.checked_sub(1).ok_or_else(|| no_revision(revision))?).await?;
        Difference::new(kind, name, &before, &at(revision).await?, true, &self.get_masking())
    }

    async fn visible_changes(&self, who: &Principal, revision: u64) -> Result<Vec<Version>> {
        let mut changed =
            self.while_connected(versions::changed_by(&self.store.policy.pool, revision)).await?;
        changed.retain(|version| who.agents.covers(&version.subject));
        Ok(changed)
    }
}

pub(super) fn no_revision(revision: u64) -> Error {
    Error::not_found("revision_not_found", format!("the history has no revision {revision}"))
}
