//! Making the settings, policies and agents what they were at a revision, in a new commit.
//! Quarantines and remembered approvals stay as they are.

use super::{Applied, Service, Write, Written, history::no_revision, write::Edit};
use crate::{
    control::{
        error::Result,
        identity::{Agents, Principal, Role},
        store::{claims, versions},
    },
    policy::Kind,
};

impl Service {
    pub async fn rollback(
        &self,
        who: &Principal,
        revision: u64,
        dry_run: bool,
        force: bool,
    ) -> Result<(Applied, Option<Written>)> {
        let write = self.stage_rollback(who, revision).await?;
        let applied = Applied::review(&write, Vec::new(), Vec::new(), dry_run, force)?;
        Ok((applied, if dry_run { None } else { Some(commit(write, revision).await?) }))
    }

    /// Gives the plan, and carries it out if `reviewed` is its [digest](Applied::digest).
    pub async fn rollback_as_reviewed(
        &self,
        who: &Principal,
        revision: u64,
        reviewed: Option<&str>,
    ) -> Result<(Applied, Option<Written>)> {
        let write = self.stage_rollback(who, revision).await?;
        let plan = Applied::review(&write, Vec::new(), Vec::new(), true, false)?;
        let is_reviewed = reviewed == Some(&plan.digest()?);
        Ok((plan, if is_reviewed { Some(commit(write, revision).await?) } else { None }))
    }

    async fn stage_rollback(&self, who: &Principal, revision: u64) -> Result<Write<'_>> {
        who.require_for(Role::Admin, Agents::EVERYONE)?;
        let mut write = self.begin(who).await?;
        let now = write.before().clone();
        if revision > now.head.revision {
            return Err(no_revision(revision));
        }
        let undone =
            now.since(revision).filter(|it| !matches!(it.kind, Kind::Quarantine | Kind::Grant));
        let mut earlier = Vec::new();
        for (kind, name) in undone.map(|it| (it.kind, it.name.clone())).collect::<Vec<_>>() {
            let json = write.sql(|sql| versions::at(sql, kind, &name, revision)).await?;
            earlier.push((kind, name, json));
        }
        let read = || {
            earlier.into_iter().map(|(kind, name, json)| Edit::read(kind, name, &json)).collect()
        };
        let edits = write.compute(true, read).await?;
        write.stage_edits(edits).await?;
        Ok(write)
    }
}

/// Each owner again holds what it held then. Its file's digest stays, so that a restart of
/// `serve --policy` does not undo the rollback.
async fn commit(mut write: Write<'_>, revision: u64) -> Result<Written> {
    let (now, next) = (write.before().head.revision, write.revision());
    let mut then = write.sql(|sql| claims::at(sql, revision)).await?;
    for (owner, held) in write.sql(|sql| claims::at(sql, now)).await? {
        let restored = then.remove(&owner).unwrap_or_default();
        if restored != held && next > now {
            let (_, digest) = write.sql(|sql| claims::last(sql, &owner)).await?.unwrap_or_default();
            write.sql(|sql| claims::save(sql, &owner, next, &digest, &restored)).await?;
        }
    }
    write.commit(&format!("roll back to revision {revision}")).await
}
