//! What running a command or a tool does.

use std::{
    borrow::Cow,
    fmt,
    ops::{BitAnd, BitOr, BitOrAssign},
    str::FromStr,
};

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{
    Names,
    keywords::{UnknownKeyword, keywords},
};

keywords! {
    Effect, "effect" {
        Read = "read",
        Write = "write",
        Build = "build",
        Script = "script",
        Install = "install",
        RemoteRead = "remote_read",
        RemoteWrite = "remote_write",
        Destructive = "destructive",
        System = "system",
        Credential = "credential",
        Unknown = "unknown",
    }
}

/// An effect, or a list of effects.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "Names", into = "Vec<Effect>")]
pub struct Effects(u16);

impl Effects {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self((1 << Effect::ALL.len()) - 1);
    /// The effects that the wildcard of a suggested pattern never covers.
    pub const HIGH_RISK: Self = Self(
        Self::new(Effect::Destructive).0
            | Self::new(Effect::System).0
            | Self::new(Effect::Credential).0,
    );

    pub const fn new(effect: Effect) -> Self {
        Self(1 << effect as u16)
    }

    pub fn is_empty(&self) -> bool {
        self.0 == 0
    }

    pub fn contains(self, effects: impl Into<Self>) -> bool {
        effects.into().0 & !self.0 == 0
    }

    pub fn intersects(self, effects: impl Into<Self>) -> bool {
        !(self & effects.into()).is_empty()
    }

    pub fn without(self, effects: impl Into<Self>) -> Self {
        Self(self.0 & !effects.into().0)
    }

    /// Drops `read`, which means "changes nothing", if another known effect is present.
    pub fn normalize(self) -> Self {
        let is_read_only = (Effect::Read | Effect::Unknown).contains(self);
        if is_read_only { self } else { self.without(Effect::Read) }
    }

    /// Whether it has no effect but `read` and `remote_read`.
    pub fn is_read_only(self) -> bool {
        (Effect::Read | Effect::RemoteRead).contains(self)
    }

    pub fn iter(self) -> impl Iterator<Item = Effect> {
        Effect::ALL.iter().copied().filter(move |effect| self.contains(*effect))
    }
}

impl From<Effect> for Effects {
    fn from(effect: Effect) -> Self {
        Self::new(effect)
    }
}

impl<T: Into<Effects>> BitOr<T> for Effect {
    type Output = Effects;

    fn bitor(self, other: T) -> Effects {
        Effects::new(self) | other
    }
}

impl<T: Into<Self>> BitOr<T> for Effects {
    type Output = Self;

    fn bitor(self, other: T) -> Self {
        Self(self.0 | other.into().0)
    }
}

impl<T: Into<Self>> BitOrAssign<T> for Effects {
    fn bitor_assign(&mut self, other: T) {
        *self = *self | other;
    }
}

impl BitAnd for Effects {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl TryFrom<Names> for Effects {
    type Error = String;

    fn try_from(names: Names) -> Result<Self, String> {
        if names.is_empty() {
            return Err("the list of effects is empty; name one, or remove the key".into());
        }
        names.iter().try_fold(Self::NONE, |effects, name| {
            Ok(effects | name.parse::<Effect>().map_err(|error| error.to_string())?)
        })
    }
}

impl From<Effects> for Vec<Effect> {
    fn from(effects: Effects) -> Self {
        effects.iter().collect()
    }
}

impl fmt::Display for Effects {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.iter().map(Effect::as_str).collect::<Vec<_>>().join(", "))
    }
}

impl fmt::Debug for Effects {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "[{self}]")
    }
}
