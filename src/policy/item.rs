//! The units in which policy is stored, versioned and streamed.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::{Agent, Kind, Policy, Settings};

/// Serialises as the bare item; its kind travels beside it.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Item {
    /// There is one, and its name is empty.
    Settings(Settings),
    Policy(Policy),
    /// Named by an agent's name or by a pattern.
    Agent(Agent),
    /// Named by a random id, so that a release ends only the quarantines raised before it.
    Quarantine(Quarantine),
    /// Named by the id of the approval that made it.
    Grant(Grant),
}

impl Item {
    pub fn from_json(kind: Kind, json: &[u8]) -> serde_json::Result<Self> {
        Ok(match kind {
            Kind::Settings => Self::Settings(serde_json::from_slice(json)?),
            Kind::Policy => Self::Policy(serde_json::from_slice(json)?),
            Kind::Agent => Self::Agent(serde_json::from_slice(json)?),
            Kind::Quarantine => Self::Quarantine(serde_json::from_slice(json)?),
            Kind::Grant => Self::Grant(serde_json::from_slice(json)?),
        })
    }

    pub fn kind(&self) -> Kind {
        match self {
            Self::Settings(_) => Kind::Settings,
            Self::Policy(_) => Kind::Policy,
            Self::Agent(_) => Kind::Agent,
            Self::Quarantine(_) => Kind::Quarantine,
            Self::Grant(_) => Kind::Grant,
        }
    }
}

/// Sets or removes the item of a name.
#[derive(Debug, Clone, PartialEq)]
#[allow(clippy::large_enum_variant, reason = "nearly every change is a Set")]
pub enum Change {
    Set(String, Item),
    Remove(String, Kind),
}

/// Stops every call of an agent until an operator releases it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Quarantine {
    /// [`Quarantine::UNNAMED`] stands for the callers that name no agent.
    pub agent: String,
    pub reason: String,
    /// The operator or the rule that raised it.
    pub by: String,
    pub at: Timestamp,
}

impl Quarantine {
    pub const UNNAMED: &str = "(unnamed)";
}

/// A remembered approval or refusal.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Grant {
    /// `None` serves every agent. An empty name serves only the callers that name none.
    pub agent: Option<String>,
    /// The user and the session that it is bound to. `None` lasts until it is revoked.
    pub session: Option<(String, String)>,
    pub covers: Cover,
    pub approved: bool,
    pub by: String,
    pub at: Timestamp,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cover {
    /// These [`Question::targets`](super::Question::targets), compared literally or by their [seal](super::seal).
    Targets(Vec<String>),
    /// An approver's patterns, one on each line, in which a trailing ` *` needs at least one argument.
    Pattern(String),
    /// A [`Suggestion`](super::Suggestion) that is not literal. A trailing ` *` also matches no argument.
    Derived(String),
}
