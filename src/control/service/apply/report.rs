//! What an apply or a rollback does, and whether it needs force.

use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};
use sha2::{Digest, Sha256};
use utoipa::ToSchema;

use crate::{
    control::{
        approval::masked,
        error::{Error, Result},
        service::Write,
    },
    engine::MaskingRules,
    policy::{Agent, Kind},
};

#[derive(Debug, Default, Serialize, Deserialize, ToSchema)]
pub struct Applied {
    /// Where the store stands afterwards.
    pub revision: u64,
    pub dry_run: bool,
    /// Only a dry run gives their `before` and `after`.
    pub changes: Vec<Difference>,
    /// The closed agents that it opens. That needs force.
    pub opens: Vec<String>,
    /// What it replaces of another owner's policies, or of another repository's file. That needs force.
    pub conflicts: Vec<String>,
    pub notes: Vec<String>,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct Difference {
    #[schema(value_type = String)]
    pub kind: Kind,
    pub name: String,
    pub action: Action,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Object>)]
    pub before: Option<Box<RawValue>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Object>)]
    pub after: Option<Box<RawValue>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Action {
    Add,
    Change,
    Remove,
}

impl Difference {
    /// Empty JSON is no item.
    pub fn new(
        kind: Kind,
        name: &str,
        before: &str,
        after: &str,
        in_full: bool,
        masking: &MaskingRules,
    ) -> Result<Self> {
        let action = match (before, after) {
            ("", _) => Action::Add,
            (_, "") => Action::Remove,
            _ => Action::Change,
        };
        let show = |json: &str| match kind {
            Kind::Grant => to_raw_value(&masked(serde_json::from_str(json)?, masking)),
            _ => RawValue::from_string(json.into()),
        };
        let shown = |json: &str| (in_full && !json.is_empty()).then(|| show(json));
        let (before, after) = (shown(before).transpose()?, shown(after).transpose()?);
        Ok(Self { kind, name: name.into(), action, before, after })
    }
}

impl Applied {
    /// Names what a dry run would do. Unlike a revision, it outlasts writes that have no bearing on that.
    pub fn digest(&self) -> Result<String> {
        Ok(hex::encode(Sha256::digest(serde_json::to_vec(&(&self.changes, &self.opens))?)))
    }

    /// Describes what is staged. Fails if it is to be committed and lacks the force that it needs.
    pub(in crate::control::service) fn review(
        write: &Write,
        notes: Vec<String>,
        conflicts: Vec<String>,
        dry_run: bool,
        force: bool,
    ) -> Result<Self> {
        let (before, (after, changed)) = (write.before(), write.staged());
        let opens = changed.iter().filter(|record| {
            record.kind == Kind::Agent
                && before.agent(&record.name).is_some_and(Agent::is_closed)
                && after.is_open(&record.name)
        });
        let mut opens: Vec<_> = opens.map(|record| record.name.clone()).collect();
        // Listing a service account names the agent, which nothing may then restrict.
        if after.items(Kind::Settings).all(|settings| settings.uses().next().is_none()) {
            let unknown = write.list_opened_unknown_agents();
            let listed = unknown.filter(|(_, agent)| !agent.service_accounts.is_empty());
            opens.extend(listed.map(|(name, _)| name.to_owned()));
        }
        if !dry_run && !force {
            refuse(&opens, &conflicts)?;
        }
        let changes = changed.iter().map(|new| {
            Difference::new(
                new.kind,
                &new.name,
                before.json(new.kind, &new.name),
                &new.json,
                dry_run,
                &before.snapshot.masking,
            )
        });
        let revision = if dry_run { before.head.revision } else { write.revision() };
        Ok(Self {
            revision,
            dry_run,
            changes: changes.collect::<Result<_>>()?,
            opens,
            conflicts,
            notes,
        })
    }
}

fn refuse(opens: &[String], conflicts: &[String]) -> Result<()> {
    let mut reasons = Vec::new();
    if !conflicts.is_empty() {
        reasons.push(format!(
            "{}. To keep both, give each policy its own `name` and each file its own --owner; if the file was renamed, apply it with --owner and its old name",
            some_of(conflicts)
        ));
    }
    if !opens.is_empty() {
        reasons.push(format!(
            "this would open {}, whose permission lists would no longer refuse any tool",
            some_of(opens)
        ));
    }
    if reasons.is_empty() {
        return Ok(());
    }
    let code = if conflicts.is_empty() { "would_open_agent" } else { "owned_by_another" };
    let detail = format!(
        "{}. Nothing was changed; use --force (force=true) to go ahead",
        reasons.join(". Also, ")
    );
    Err(Error::conflict(code, detail))
}

fn some_of(all: &[String]) -> String {
    const SHOWN: usize = 10;
    match all.split_at_checked(SHOWN) {
        Some((first, rest)) if !rest.is_empty() => {
            format!("{} and {} more", first.join(", "), rest.len())
        }
        _ => all.join(", "),
    }
}
