//! The domain types: what a policy says, what a call is, and what comes back.
//!
//! Reading one checks its shape: keys, types, keywords and list limits. The engine checks the rest.

mod agent;
mod call;
mod decision;
mod document;
mod effect;
mod item;
mod keywords;
mod list;
mod problem;
mod program;
mod program_keywords;
mod reading;
mod rule;
pub mod seal;

pub use agent::Agent;
pub use call::{Call, bare_tool};
pub use decision::{Answer, Decision, Observed, Permission, Question, RuleName, Suggestion};
pub use document::{Document, Guards, Masking, Settings, Tool, User};
pub use effect::{Effect, Effects};
pub use item::{Change, Cover, Grant, Item, Quarantine};
pub use keywords::{
    Access, Guard, GuardLevel, Kind, Mode, Order, Source, ToolKind, UnknownAgents, UnknownKeyword,
    Verdict,
};
pub use list::{Entry, List};
pub use problem::{Place, Problem, Problems, Step};
pub use program::{ProgramExample, ProgramSpec, ValueSpec, ValueSpecs, VariantSpec};
pub use program_keywords::{ArgumentKind, Trait};
pub use reading::{Name, Named, Names, checked};
pub use rule::{PatternValue, Policy, Rule};
