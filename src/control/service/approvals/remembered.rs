//! Answers that last: listing them, and ending them.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{not_found, save};
use crate::{
    control::{
        Service,
        approval::{Scope, Status, masked},
        catalog::Record,
        error::{Error, Result},
        identity::{Agents, Principal, Role},
        service::{Write, Written},
        slice::readable,
        store::{approvals, versions},
    },
    engine::MaskingRules,
    policy::{Change, Cover, Grant, Item, Kind},
    text::Quoted,
};

#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct Remembered {
    /// That of the approval which made it.
    pub id: String,
    /// False for a refusal.
    pub approved: bool,
    /// `*` for every agent.
    pub agent: String,
    pub scope: Scope,
    pub user_id: Option<String>,
    pub session: Option<String>,
    /// Secret-looking values are masked, here and in `targets`.
    pub pattern: Option<String>,
    /// With no pattern, what it covers literally.
    pub targets: Vec<String>,
    pub by: String,
    #[schema(value_type = String, format = DateTime)]
    pub at: Timestamp,
}

pub(super) fn grant(record: &Record) -> Option<(&str, &Grant)> {
    if let Some(Item::Grant(grant)) = &record.item { Some((&record.name, grant)) } else { None }
}

impl Remembered {
    fn new(id: &str, grant: &Grant, masking: &MaskingRules) -> Self {
        let Grant { agent, session, covers, approved, by, at } = masked(grant.clone(), masking);
        let (pattern, targets) = match covers {
            Cover::Targets(targets) => (None, targets),
            Cover::Pattern(pattern) | Cover::Derived(pattern) => (Some(pattern), Vec::new()),
        };
        let scope = if session.is_some() { Scope::Session } else { Scope::Always };
        let (user_id, session) = session.unzip();
        let agent = agent.unwrap_or_else(|| Agents::EVERYONE.into());
        Self { id: id.into(), approved, agent, scope, user_id, session, pattern, targets, by, at }
    }
}

impl Service {
    /// Those in force, or those that serve `agent`, newest first.
    pub fn remembered(&self, who: &Principal, agent: Option<&str>) -> Result<Vec<Remembered>> {
        who.require(Role::Viewer)?;
        let records = readable(who, &self.catalog(), Kind::Grant);
        let serves = |(_, grant): &(&str, &Grant)| {
            agent.is_none() || grant.agent.is_none() || grant.agent.as_deref() == agent
        };
        Ok(records
            .iter()
            .rev()
            .filter_map(|record| grant(record))
            .filter(serves)
            .map(|(id, grant)| Remembered::new(id, grant, &self.get_masking()))
            .collect())
    }

    /// Ends a remembered answer, or an answer for once that has not lapsed.
    pub async fn revoke_approval(&self, who: &Principal, id: &str) -> Result<Written> {
        who.require(Role::Approver)?;
        let mut write = self.begin(who).await?;
        let remembered =
            write.before().record(Kind::Grant, id).map(|record| record.subject.clone());
        let stored = write.sql(|sql| approvals::get(sql, id)).await?.map(|record| record.approval);
        if stored.as_ref().is_some_and(|approval| {
            approval.status == Status::Pending && who.agents.covers(&approval.agent)
        }) {
            return Err(Error::conflict(
                "still_pending",
                "the approval has no answer to revoke; deny it",
            ));
        }
        let agent = remembered.or(stored.map(|approval| approval.agent));
        let agent = agent
            .filter(|agent| who.agents.meets(agent) || who.agents.is_all())
            .ok_or_else(|| not_found(id))?;
        who.require_for(
            if agent == Agents::EVERYONE { Role::Admin } else { Role::Approver },
            &agent,
        )?;
        revoke(&mut write, vec![id.into()]).await?;
        write.commit(&format!("revoke an answer for {}", Quoted(&agent))).await
    }

    /// Ends the answers that were remembered for one session.
    pub async fn end_session(
        &self,
        who: &Principal,
        agent: &str,
        session: &str,
    ) -> Result<Written> {
        who.require_for(
            if agent == Agents::EVERYONE { Role::Admin } else { Role::Approver },
            agent,
        )?;
        let mut write = self.begin(who).await?;
        let grants = write.before().about(agent).filter_map(|record| grant(record));
        let ids = grants
            .filter(|(_, grant)| grant.session.as_ref().is_some_and(|(_, own)| own == session))
            .map(|(id, _)| id.into());
        let ids = ids.collect();
        // An answer that has ended no longer says whose it was, so a repeat waits for all of them.
        let catalog = write.before().clone();
        let ended = catalog.about(agent).filter(|it| it.kind == Kind::Grant && it.item.is_none());
        write.mention(ended.cloned());
        revoke(&mut write, ids).await?;
        write.commit(&format!("end the session {} of {}", Quoted(session), Quoted(agent))).await
    }
}

pub(super) async fn revoke(write: &mut Write<'_>, ids: Vec<String>) -> Result<()> {
    for id in &ids {
        // The history is kept for good, and no call will be compared with this text again.
        if let Some(record) = write.before().record(Kind::Grant, id).cloned()
            && let Some((_, grant)) = grant(&record)
        {
            let json =
                serde_json::to_string(&masked(grant.clone(), &write.before().snapshot.masking))?;
            if json != record.json {
                write.sql(|sql| versions::redact(sql, &record.version, &json)).await?;
                write.schedule_wal_truncation();
            }
        }
        if let Some(mut record) = write.sql(|sql| approvals::get(sql, id)).await? {
            record.approval.revoked_by.get_or_insert_with(|| write.author().into());
            save(write, &mut record).await?;
        }
    }
    write.stage(ids.into_iter().map(|id| Change::Remove(id, Kind::Grant)).collect()).await
}
