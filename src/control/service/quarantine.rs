//! Quarantines. Each is an item with a random id, so that a release ends only those raised before it.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Service, Written};
use crate::{
    control::{
        error::{Error, Result},
        identity::{Principal, Role},
        slice::readable,
        store::random_id,
        webhook::Notice,
    },
    limits,
    pattern::star,
    policy::{Change, Item, Kind, Name, Quarantine},
    text,
};

#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct Quarantined {
    pub id: String,
    pub agent: String,
    pub reason: String,
    /// The operator or the rule that raised it.
    pub by: String,
    #[schema(value_type = String, format = DateTime)]
    pub at: Timestamp,
}

impl From<(&str, &Quarantine)> for Quarantined {
    fn from((id, quarantine): (&str, &Quarantine)) -> Self {
        let Quarantine { agent, reason, by, at } = quarantine.clone();
        Self { id: id.into(), agent, reason, by, at }
    }
}

impl Service {
    /// The quarantines in force, oldest first.
    pub fn quarantines(&self, who: &Principal) -> Result<Vec<Quarantined>> {
        who.require(Role::Viewer)?;
        let records = readable(who, &self.catalog(), Kind::Quarantine);
        let held = records.iter().filter_map(|record| match &record.item {
            Some(Item::Quarantine(held)) if who.agents.covers(&held.agent) => {
                Some(Quarantined::from((&*record.name, held)))
            }
            _ => None,
        });
        let mut held: Vec<_> = held.collect();
        held.sort_by_key(|held| held.at);
        Ok(held)
    }

    pub async fn quarantine(
        &self,
        who: &Principal,
        agent: &Name,
        reason: &str,
    ) -> Result<(Quarantined, Written)> {
        who.require_for(Role::Approver, agent)?;
        if star::is_pattern(agent) {
            return Err(Error::invalid("a quarantine names one agent, and this is a pattern"));
        }
        let reason = Some(reason.trim()).filter(|reason| !reason.is_empty());
        let quarantine = Quarantine {
            agent: agent.to_string(),
            // Stopping an agent must not fail over the length of the note.
            reason: text::cut(reason.unwrap_or("no reason was given"), limits::PATTERN_BYTES)
                .into(),
            by: who.name.clone(),
            at: Timestamp::now(),
        };
        let raised = Quarantined::from((&*random_id(), &quarantine));
        let mut write = self.begin(who).await?;
        write.stage(vec![Change::Set(raised.id.clone(), Item::Quarantine(quarantine))]).await?;
        self.notify(&mut write, &random_id(), || Notice::of_quarantine(&raised)).await?;
        let written = write.commit(&format!("quarantine {agent}")).await?;
        self.quarantined(&raised);
        Ok((raised, written))
    }

    /// Ends all of an agent's quarantines. [`Written::changed`] says how many there were.
    pub async fn release(&self, who: &Principal, agent: &str) -> Result<Written> {
        who.require_for(Role::Admin, agent)?;
        let mut write = self.begin(who).await?;
        // Those already ended count too, so that a repeated release can wait for its sidecars.
        let all = write.before().about(agent).filter(|record| record.kind == Kind::Quarantine);
        let changes =
            all.map(|record| Change::Remove(record.name.clone(), Kind::Quarantine)).collect();
        write.stage(changes).await?;
        write.commit(&format!("release {}", text::visible(agent))).await
    }

    /// Records the quarantines that a sidecar raised. One that has been released stays released.
    pub async fn report_quarantines(
        &self,
        who: &Principal,
        mut reported: Vec<(String, Quarantine)>,
    ) -> Result<()> {
        reported.iter().try_for_each(|(_, held)| who.require_for(Role::Sidecar, &held.agent))?;
        let known = self.catalog();
        if reported.iter().all(|(id, _)| known.record(Kind::Quarantine, id).is_some()) {
            return Ok(());
        }
        let mut write = self.begin(who).await?;
        reported.sort_by(|one, other| one.0.cmp(&other.0));
        reported.dedup_by(|one, other| one.0 == other.0);
        reported.retain(|(id, _)| write.before().record(Kind::Quarantine, id).is_none());
        let raised: Vec<_> =
            reported.iter().map(|(id, held)| Quarantined::from((&**id, held))).collect();
        let changes =
            reported.into_iter().map(|(id, held)| Change::Set(id, Item::Quarantine(held)));
        write.stage(changes.collect()).await?;
        for raised in &raised {
            self.notify(&mut write, &random_id(), || Notice::of_quarantine(raised)).await?;
        }
        let summary = match &raised[..] {
            [one] => format!("quarantine {} by rule", text::visible(&one.agent)),
            _ => "record quarantines raised by rules".into(),
        };
        write.commit(&summary).await?;
        raised.iter().for_each(|raised| self.quarantined(raised));
        Ok(())
    }

    /// Runs once for each new quarantine, on the replica that recorded it.
    fn quarantined(&self, Quarantined { agent, reason, by, .. }: &Quarantined) {
        tracing::warn!(agent, reason, by, "quarantined an agent");
    }
}
