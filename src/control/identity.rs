//! Who is calling, and what they may do.

use std::fmt;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{
    error::{Error, Result},
    kubernetes::AccountToken,
};
pub(crate) use crate::runtime::proof::hash_token as hash;
use crate::{
    pattern::star,
    policy::{Kind, Name, Quarantine},
    runtime::proof::TOKEN_PREFIX,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    /// Everything.
    Admin,
    /// Reads, answers approvals, and may quarantine.
    Approver,
    /// Reads, and writes permission lists.
    Lists,
    /// Reads.
    Viewer,
    /// Subscribes, and reports its approvals, quarantines and journal.
    Sidecar,
}

impl Role {
    pub fn includes(self, other: Self) -> bool {
        self == other
            || self == Self::Admin
            || matches!((self, other), (Self::Approver | Self::Lists, Self::Viewer))
    }
}

impl fmt::Display for Role {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(match self {
            Self::Admin => "admin",
            Self::Approver => "approver",
            Self::Lists => "lists",
            Self::Viewer => "viewer",
            Self::Sidecar => "sidecar",
        })
    }
}

/// A set of agents, as sorted names and star patterns.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<String>", into = "Vec<String>")]
pub struct Agents {
    names: Vec<String>,
    /// Those of `names` that are patterns, so that a name is found without a scan of the rest.
    patterns: Vec<String>,
}

impl From<Vec<String>> for Agents {
    fn from(mut names: Vec<String>) -> Self {
        names.sort();
        names.dedup();
        let patterns = names.iter().filter(|name| star::is_pattern(name)).cloned().collect();
        Self { names, patterns }
    }
}

impl From<Agents> for Vec<String> {
    fn from(agents: Agents) -> Self {
        agents.names
    }
}

impl Agents {
    pub const EVERYONE: &str = "*";

    /// Whom a token must cover to write an item.
    pub fn concerned(kind: Kind, name: &str) -> &str {
        if kind == Kind::Agent { name } else { Self::EVERYONE }
    }

    pub fn all() -> Self {
        vec![Self::EVERYONE.to_owned()].into()
    }

    pub fn new(names: impl IntoIterator<Item = Name>) -> Self {
        names.into_iter().map(String::from).collect::<Vec<_>>().into()
    }

    pub fn names(&self) -> &[String] {
        &self.names
    }

    pub fn is_all(&self) -> bool {
        self.covers(Self::EVERYONE)
    }

    pub fn has_patterns(&self) -> bool {
        !self.patterns.is_empty()
    }

    /// Whether it holds the agent of this name, or every agent that this pattern matches.
    /// Only `*` holds the callers that name no agent.
    pub fn covers(&self, name: &str) -> bool {
        let name =
            if name.is_empty() || name == Quarantine::UNNAMED { Self::EVERYONE } else { name };
        self.matches(name)
    }

    pub fn covers_all(&self, others: &Self) -> bool {
        others.names.iter().all(|name| self.covers(name))
    }

    /// Whether it holds any agent that this name or pattern matches.
    pub fn meets(&self, name: &str) -> bool {
        match star::is_pattern(name) {
            true => self.names.iter().any(|own| star::overlap(own, name)),
            false => self.matches(name),
        }
    }

    fn matches(&self, name: &str) -> bool {
        self.names.binary_search_by(|own| own.as_str().cmp(name)).is_ok()
            || self.patterns.iter().any(|own| star::matches(own, name))
    }
}

/// What is known of a token, without its secret.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Token {
    pub id: String,
    pub name: String,
    pub role: Role,
    /// The agents that it is bound to. `["*"]` is all of them.
    #[schema(value_type = Vec<String>)]
    pub agents: Agents,
    pub created_by: String,
    #[schema(value_type = String, format = DateTime)]
    pub created_at: Timestamp,
    #[schema(value_type = Option<String>, format = DateTime)]
    pub expires_at: Option<Timestamp>,
    #[schema(value_type = Option<String>, format = DateTime)]
    pub revoked_at: Option<Timestamp>,
    /// Its expiry has been stored, so it holds even if the clock is set back.
    #[serde(default)]
    pub expired: bool,
}

impl Token {
    pub(crate) fn has_unrecorded_expiry(&self, now: Timestamp) -> bool {
        !self.expired && self.expires_at.is_some_and(|expires_at| expires_at <= now)
    }

    /// Fails if it is revoked or has expired.
    pub fn check(&self) -> Result<()> {
        match (self.revoked_at, self.expires_at) {
            (Some(at), _) => {
                Err(Error::unauthenticated(format!("the token was revoked at {at:.0}")))
            }
            (_, Some(at)) if self.expired || at <= Timestamp::now() => {
                Err(Error::unauthenticated(format!("the token expired at {at:.0}")))
            }
            _ => Ok(()),
        }
    }
}

/// An authenticated caller.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Principal {
    pub name: String,
    pub role: Role,
    #[schema(value_type = Vec<String>)]
    pub agents: Agents,
    #[schema(value_type = Option<String>, format = DateTime)]
    pub expires_at: Option<Timestamp>,
    /// The hash of the stored token that it came with, if it did.
    #[serde(skip)]
    pub token_hash: Option<String>,
    #[serde(skip)]
    pub workload: Option<Workload>,
}

/// How a caller signed in that came with a Kubernetes service account's token.
#[derive(Debug, Clone, PartialEq)]
pub struct Workload {
    /// `NAMESPACE:NAME`.
    pub account: String,
    pub token: AccountToken,
    /// How many agents and patterns listed the account then.
    pub listings: usize,
}

impl Principal {
    /// This process itself, which needs no token.
    pub fn local(name: &str, role: Role) -> Self {
        Self {
            name: name.into(),
            role,
            agents: Agents::all(),
            expires_at: None,
            token_hash: None,
            workload: None,
        }
    }

    pub fn require(&self, role: Role) -> Result<()> {
        if self.role.includes(role) {
            return Ok(());
        }
        let own = self.role;
        Err(Error::forbidden(format!("this needs the {role} role, and the token's role is {own}")))
    }

    /// Requires `role` over an agent, or over every agent that a pattern matches.
    pub fn require_for(&self, role: Role, agent: &str) -> Result<()> {
        self.require(role)?;
        if self.agents.covers(agent) {
            return Ok(());
        }
        let bound = self.agents.names().join(", ");
        Err(Error::forbidden(match agent {
            Agents::EVERYONE => {
                format!("this concerns every agent, and the token is bound to {bound}")
            }
            _ => format!("the token is bound to {bound}, which does not cover {agent:?}"),
        }))
    }
}

pub fn new_secret() -> String {
    format!("{TOKEN_PREFIX}{}", hex::encode(rand::random::<[u8; 32]>()))
}

/// The secret in an `Authorization` header's value.
pub fn bearer(header: Option<&[u8]>) -> Result<&str> {
    header
        .and_then(|value| str::from_utf8(value).ok()?.trim().split_once(' '))
        .filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"))
        .map(|(_, secret)| secret.trim())
        .ok_or_else(|| {
            Error::unauthenticated(
                "send a token as `Authorization: Bearer TOKEN`; the first is in admin.key in the data folder",
            )
        })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_set_of_agents_answers_as_a_scan_of_its_names_would() {
        let all = ["*", "a", "a*", "*b", "ab", "a*b", "b", "c"];
        for chosen in 0..1 << all.len() {
            let own = all.iter().enumerate().filter(|(at, _)| chosen >> at & 1 == 1);
            let own: Vec<_> = own.map(|(_, name)| name.to_string()).collect();
            let agents: Agents = serde_json::from_value(own.clone().into()).unwrap();
            for name in all {
                assert_eq!(agents.covers(name), own.iter().any(|own| star::matches(own, name)));
                assert_eq!(agents.meets(name), own.iter().any(|own| star::overlap(own, name)));
            }
        }
    }
}
