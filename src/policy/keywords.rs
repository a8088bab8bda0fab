//! The closed sets of words in a policy. Each is read in any letter case.

use std::{borrow::Cow, fmt, str::FromStr};

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

#[derive(Debug, thiserror::Error)]
#[error("unknown {what} {found:?}, expected one of: {}", expected.join(", "))]
pub struct UnknownKeyword {
    pub(super) what: &'static str,
    pub(super) found: String,
    pub(super) expected: &'static [&'static str],
}

macro_rules! keywords {
    ($($(#[$doc:meta])* $name:ident, $what:literal { $($(#[$meta:meta])* $variant:ident = $word:literal $(| $alias:literal)*,)+ })+) => {$(
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum $name { $($(#[$meta])* $variant),+ }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            pub fn as_str(self) -> &'static str {
                match self { $(Self::$variant => $word),+ }
            }
        }

        impl FromStr for $name {
            type Err = UnknownKeyword;

            fn from_str(text: &str) -> Result<Self, UnknownKeyword> {
                match text.trim().to_ascii_lowercase().as_str() {
                    $($word $(| $alias)* => Ok(Self::$variant),)+
                    _ => Err(UnknownKeyword { what: $what, found: text.into(), expected: &[$($word),+] }),
                }
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
                out.pad(self.as_str())
            }
        }

        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
                out.serialize_str(self.as_str())
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                String::deserialize(input)?.parse().map_err(de::Error::custom)
            }
        }

        impl JsonSchema for $name {
            fn schema_name() -> Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema(_: &mut SchemaGenerator) -> Schema {
                json_schema!({"type": "string", "enum": [$($word $(, $alias)*),+]})
            }
        }
    )+};
}
pub(super) use keywords;

keywords! {
    /// Ordered from least to most strict, so combining is `max`.
    Verdict, "action" {
        Allow = "allow",
        Ask = "ask",
        Deny = "deny" | "block",
        Quarantine = "quarantine",
    }

    #[derive(Default)]
    Mode, "mode" {
        #[default]
        Default = "default",
        Plan = "plan",
        AcceptEdits = "accept_edits" | "acceptedits",
        DontAsk = "dont_ask" | "dontask",
        BypassPermissions = "bypass_permissions" | "bypasspermissions",
    }

    /// Which of several matching rules wins.
    Order, "order" {
        First = "first",
        Narrowest = "narrowest",
        Strictest = "strictest",
    }

    Access, "access" {
        Read = "read",
        Write = "write",
        Delete = "delete",
    }

    Guard, "guard" {
        Myself = "self",
        Secrets = "secrets",
        Workspace = "workspace",
        Expansion = "expansion",
        Loops = "loops",
    }

    GuardLevel, "guard setting" {
        Ask = "ask",
        Observe = "observe",
        Off = "off",
    }

    ToolKind, "tool kind" {
        Shell = "shell",
        Read = "read",
        Write = "write",
        Delete = "delete",
        Move = "move",
        Fetch = "fetch",
        Sql = "sql",
        Other = "other",
    }

    /// What becomes of an agent that the policy does not name.
    UnknownAgents, "unknown_agents setting" {
        Open = "open",
        Deny = "deny" | "block",
    }

    /// The kinds of [`Item`](super::Item).
    Kind, "kind" {
        Settings = "settings",
        Policy = "policy",
        Agent = "agent",
        Quarantine = "quarantine",
        Grant = "grant",
    }

    /// The kind of thing that decided a call. `decision.proto` describes each.
    Source, "source" {
        Default = "default",
        Permissions = "permissions",
        Rule = "rule",
        Guard = "guard",
        Mode = "mode",
        Approver = "approver",
        Quarantine = "quarantine",
        Invalid = "invalid",
        Unavailable = "unavailable",
    }
}
