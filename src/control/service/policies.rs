//! Policies and the settings for everyone, and how they judge a call.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{IfMatch, Service, Tagged, Written, compute};
use crate::{
    control::{
        catalog::{Catalog, Record, describe},
        error::{Error, Result},
        identity::{Principal, Role},
        slice::readable,
    },
    engine::Explanation,
    policy::{Call, Item, Kind, Policy, Settings},
};

#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct PolicySummary {
    pub name: String,
    pub description: Option<String>,
    pub rules: usize,
    pub observe: bool,
    /// The revision that last changed it.
    pub revision: u64,
}

impl Service {
    pub fn settings(&self, who: &Principal) -> Result<Tagged<Settings>> {
        who.require(Role::Viewer)?;
        let catalog = self.catalog();
        let value = match catalog.get(Kind::Settings, "") {
            Some(Item::Settings(settings)) => settings.clone(),
            _ => Settings::default(),
        };
        Ok(Tagged { value, etag: catalog.etag(Kind::Settings, "") })
    }

    pub fn policies(&self, who: &Principal) -> Result<Vec<PolicySummary>> {
        who.require(Role::Viewer)?;
        let summary = |record: &Arc<Record>| {
            let Some(Item::Policy(policy)) = &record.item else { return None };
            let rules = policy.rules.as_ref().map_or(0, Vec::len)
                + policy.patterns.as_ref().map_or(0, |patterns| patterns.len());
            Some(PolicySummary {
                name: record.name.clone(),
                description: policy.description.clone(),
                rules,
                observe: policy.observe,
                revision: record.revision,
            })
        };
        Ok(readable(who, &self.catalog(), Kind::Policy).iter().filter_map(summary).collect())
    }

    pub fn policy(&self, who: &Principal, name: &str) -> Result<Tagged<Policy>> {
        who.require(Role::Viewer)?;
        let catalog = self.catalog();
        let policies = readable(who, &catalog, Kind::Policy);
        match policies
            .iter()
            .find(|record| record.name == name)
            .and_then(|record| record.item.as_ref())
        {
            Some(Item::Policy(policy)) => {
                Ok(Tagged { value: policy.clone(), etag: catalog.etag(Kind::Policy, name) })
            }
            _ => Err(no_policy(name)),
        }
    }

    pub async fn delete_policy(
        &self,
        who: &Principal,
        name: &str,
        if_match: &IfMatch,
    ) -> Result<Written> {
        let check = |catalog: &Catalog| {
            catalog.get(Kind::Policy, name).ok_or_else(|| no_policy(name))?;
            let selector = catalog.selectors().find(|it| it.uses().any(|used| **used == *name));
            let Some(selector) = selector else { return Ok(()) };
            let selector = describe(selector.kind, &selector.name);
            let detail =
                format!("the policy {name:?} is in use; first take it out of `use` in {selector}");
            Err(Error::conflict("policy_in_use", detail))
        };
        self.delete_item(who, (Kind::Policy, name), if_match, check).await
    }

    /// How the current policy judges a call. It has no effect, and knows no loops or quarantines.
    pub async fn explain(&self, who: &Principal, call: Call) -> Result<Explanation> {
        who.require_for(Role::Viewer, call.agent.trim())?;
        let catalog = self.catalog();
        compute(true, move || {
            let explained = catalog.snapshot.explain(&call, jiff::Timestamp::now());
            explained.map_err(|error| Error::invalid(error.to_string()))
        })
        .await
    }
}

fn no_policy(name: &str) -> Error {
    Error::not_found("policy_not_found", format!("there is no policy called {name:?}"))
}
