//! What a call does: the commands it runs, the files it touches and the hosts it reaches.

mod builtin_tools;
mod extract;
mod file;
pub mod host;
pub(crate) mod host_settings;
pub mod path;
mod secret_values;
mod tools;

use std::fmt;

pub use builtin_tools::Activity;
pub use extract::{TooLarge, named_paths};
pub use file::File;
pub use host::Host;
pub use path::Places;
use smallvec::SmallVec;
pub use tools::{Description, Tools};

use crate::{
    policy::{Access, Effects, ToolKind},
    shell::{self, Evidence},
};

#[derive(Debug)]
pub struct Targets {
    pub kind: ToolKind,
    /// Never empty.
    pub all: SmallVec<Target, 3>,
    /// The directories that its commands run in, and the programs that they run by a path.
    pub folders: Vec<String>,
    /// A shell call's text.
    pub script: Option<String>,
    /// What a shell call's text does not show.
    pub unknown: Option<shell::Unresolved>,
    /// Why the arguments do not show what the call does. It reads as the end of "asks because …".
    pub unreadable: Option<String>,
}

impl Targets {
    /// Returns the effects of the whole call. An implied target adds only a high-risk effect, such
    /// as the use of a key, since its command has the others.
    pub fn get_effects(&self) -> Effects {
        let get_effects = |target: &Target| match target.is_implied() {
            true => target.effects & Effects::HIGH_RISK,
            false => target.effects,
        };
        self.all.iter().map(get_effects).fold(Effects::NONE, |all, next| all | next).normalize()
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Target {
    pub what: What,
    pub evidence: Evidence,
    pub effects: Effects,
    /// The further effects that it has for some run-time values.
    pub possible_effects: Effects,
    /// An argument implies this write or delete, outside the project and the temporary directories.
    pub is_outside_write: bool,
}

impl Target {
    pub fn new(what: What, evidence: Evidence, effects: Effects) -> Self {
        Self { what, evidence, effects, possible_effects: Effects::NONE, is_outside_write: false }
    }

    pub fn is_implied(&self) -> bool {
        self.evidence != Evidence::Explicit
    }

    /// Whether every rule and the default apply to it, and not only the rules on paths and hosts.
    pub fn is_fully_evaluated(&self) -> bool {
        !self.is_implied() || self.is_outside_write
    }

    /// Whether `plan` mode may run it. Of an implied target only a write counts, since its command has the rest.
    pub fn is_read_only(&self) -> bool {
        match self.evidence {
            Evidence::Explicit => (self.effects | self.possible_effects).is_read_only(),
            _ => !self.effects.contains(crate::policy::Effect::Write),
        }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub enum What {
    /// The call itself, where nothing finer is known.
    Call,
    Command(shell::Command),
    File(File),
    Host(Host),
}

/// In the shorthand of patterns.
impl fmt::Display for What {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Call => out.write_str("the call"),
            Self::Command(command) => {
                write!(out, "bash:{}", command.variants[0].quote())
            }
            Self::File(file) => {
                write!(out, "{}:{}", file.get_access().map_or("path", Access::as_str), file.path)
            }
            Self::Host(host) => write!(out, "fetch:{host}"),
        }
    }
}
