//! Program specs, as written. `docs/programs.md` describes the schema.

use std::{fmt, str::FromStr};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    ArgumentKind, Effects, Named, Names, Trait,
    reading::{maps_only, present},
};

/// Says what a program's arguments mean and what running it does.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(remote = "ProgramSpec", default, deny_unknown_fields)]
pub struct ProgramSpec {
    /// Other names of the same program or subcommand.
    #[serde(skip_serializing_if = "Names::is_empty")]
    pub aliases: Names,
    /// The path of the spec that this is another name for, such as `docker rm`.
    #[serde(deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    pub same_as: Option<String>,
    /// The path of a spec to start from.
    #[serde(deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    pub extends: Option<String>,
    /// The effects of running it. Unless set: `unknown`.
    #[serde(skip_serializing_if = "Effects::is_empty")]
    pub effects: Effects,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub traits: Vec<Trait>,
    /// The options that take no value. Each entry lists the names of one option, as in `-f --force`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub flags: Vec<String>,
    /// The options that take a value: the names of each, and the kind of its value.
    #[serde(skip_serializing_if = "Named::is_empty")]
    pub options: Named<ValueSpecs, String>,
    /// Options that stand for other options.
    #[serde(skip_serializing_if = "Named::is_empty")]
    pub equivalents: Named<Vec<String>, String>,
    /// The kind of each operand. `KIND...` repeats.
    #[serde(deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    pub operands: Option<ValueSpecs>,
    /// A word that starts another command of the same program.
    #[serde(deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    pub separator: Option<String>,
    /// Changes that depend on the arguments. Each one whose conditions are true applies, in order.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub variants: Vec<VariantSpec>,
    #[serde(skip_serializing_if = "Named::is_empty")]
    pub subcommands: Named<ProgramSpec, String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub examples: Vec<ProgramExample>,
}

/// Conditions on the arguments, and what changes when all are true.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(remote = "VariantSpec", default, deny_unknown_fields)]
pub struct VariantSpec {
    /// Any of these options is given. `--name=PATTERN` also tests the value.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub if_any: Vec<String>,
    /// All of these options are given.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub if_all: Vec<String>,
    /// None of these options is given.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unless: Vec<String>,
    /// Some operand matches one of these patterns.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub if_operand: Vec<String>,
    /// No operand matches one of these patterns.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unless_operand: Vec<String>,
    /// The first operand matches one of these patterns.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub if_first_operand: Vec<String>,
    #[serde(deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    pub min_operands: Option<usize>,

    /// Replaces the effects.
    #[serde(skip_serializing_if = "Effects::is_empty")]
    pub effects: Effects,
    #[serde(skip_serializing_if = "Effects::is_empty")]
    pub add_effects: Effects,
    /// Replaces the kinds of the operands.
    #[serde(deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    pub operands: Option<ValueSpecs>,
    /// Replaces the kinds of the values of these options.
    #[serde(skip_serializing_if = "Named::is_empty")]
    pub options: Named<ValueSpecs, String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub traits: Vec<Trait>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub remove_traits: Vec<Trait>,
}

/// A command, and what the spec must conclude about it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(remote = "ProgramExample", deny_unknown_fields)]
pub struct ProgramExample {
    pub command: String,
    /// Exactly the effects of its commands.
    #[serde(default, skip_serializing_if = "Effects::is_empty")]
    pub effects: Effects,
    /// Deny patterns that stop it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub matches: Vec<String>,
    /// Deny patterns that do not stop it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub does_not_match: Vec<String>,
}

maps_only!(ProgramSpec, VariantSpec, ProgramExample);

/// `KIND`, `optional KIND` or `KIND...`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct ValueSpec {
    pub kind: ArgumentKind,
    /// The value of an option that may be omitted, and must therefore be attached.
    pub is_optional: bool,
    pub is_repeated: bool,
}

impl FromStr for ValueSpec {
    type Err = <ArgumentKind as FromStr>::Err;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let kind = text.trim_start_matches("optional ").trim_end_matches("...").parse()?;
        Ok(Self {
            kind,
            is_optional: text.starts_with("optional "),
            is_repeated: text.ends_with("..."),
        })
    }
}

impl fmt::Display for ValueSpec {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let prefix = if self.is_optional { "optional " } else { "" };
        write!(out, "{prefix}{}{}", self.kind, if self.is_repeated { "..." } else { "" })
    }
}

/// A kind of argument, or a list of kinds.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "Names", into = "Vec<String>")]
pub struct ValueSpecs(#[schemars(with = "Names")] pub Vec<ValueSpec>);

impl TryFrom<Names> for ValueSpecs {
    type Error = <ValueSpec as FromStr>::Err;

    fn try_from(names: Names) -> Result<Self, Self::Error> {
        names.iter().map(|name| name.parse()).collect::<Result<_, _>>().map(Self)
    }
}

impl From<ValueSpecs> for Vec<String> {
    fn from(specs: ValueSpecs) -> Self {
        specs.0.iter().map(ValueSpec::to_string).collect()
    }
}
