//! What a policy says about one agent, or about every agent that a pattern matches.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    Entry, Guards, List, Mode, Name, Names,
    reading::{maps_only, present},
};
use crate::pattern::Signature;

/// An agent's permission lists and settings.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(remote = "Agent", default, deny_unknown_fields)]
pub struct Agent {
    /// The calls that it may make. One entry here or in `deny` closes the agent to all others.
    #[serde(deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    pub allow: Option<List>,
    /// The calls that it may not make, whatever `allow` says.
    #[serde(deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    pub deny: Option<List>,
    /// Its own policies, by name.
    #[serde(rename = "use", alias = "permission_policy", skip_serializing_if = "Names::is_empty")]
    pub uses: Names,
    /// The folder that it works in. A path outside it asks.
    #[serde(deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    pub workspace: Option<String>,
    #[serde(deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    pub mode: Option<Mode>,
    /// Record what its lists, policies and guards would decide, and allow the call. Quarantines, plan mode and the `self` guard still apply.
    #[serde(deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    pub observe: Option<bool>,
    #[serde(skip_serializing_if = "Guards::is_empty")]
    pub guards: Guards,
    /// Replaces the user that a call carries.
    #[serde(deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    pub user: Option<Name>,
    /// Replaces the home folder that a call carries.
    #[serde(deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    pub home: Option<String>,
    /// The Kubernetes service accounts, as `NAMESPACE:NAME`, whose sidecars may serve it.
    #[serde(skip_serializing_if = "Names::is_empty")]
    pub service_accounts: Names,
}

maps_only!(Agent);

impl Agent {
    /// The id, in a decision's `observed`, of the verdict that an observed agent would have got.
    pub(crate) const OBSERVED_ID: &str = "agent";

    pub fn lists(&self) -> impl Iterator<Item = &List> {
        self.deny.iter().chain(&self.allow)
    }

    /// Whether its lists hold an entry, so that only what they allow passes.
    pub fn is_closed(&self) -> bool {
        self.lists().any(|list| !list.is_empty())
    }

    /// Whether the lists let a call pass, and the entry that says so. `None` for an open agent.
    pub fn permits(&self, tool: &str, server: &str) -> Option<(bool, Option<Entry<'_>>)> {
        if !self.is_closed() {
            return None;
        }
        self.lists().for_each(List::prefetch);
        let signature = Signature::of_text(tool);
        if let Some(entry) =
            self.deny.as_ref().and_then(|list| list.find_folded(tool, signature, server))
        {
            return Some((false, Some(entry)));
        }
        let entry = self.allow.as_ref().and_then(|list| list.find(tool, signature, server));
        Some((entry.is_some(), entry))
    }
}
