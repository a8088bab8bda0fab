//! Compiles policy into a [`Snapshot`], and decides calls from it.
//!
//! Judging is a pure function of a snapshot, a call and the time. The [`Gate`] above it holds the
//! little state that a decision can depend on.

mod agents;
mod approved_pattern;
mod assessment;
mod compile;
mod examples;
mod explain;
mod gate;
mod grants;
mod guards;
mod hide;
mod index;
mod judge;
mod lint;
mod loops;
mod masking;
mod matcher;
mod observe;
mod outcome;
mod patterns;
mod policy;
mod question;
mod rule;
mod scene;
mod snapshot;
mod suggestion;

pub use agents::{Agents, Hint};
pub(crate) use assessment::{Ask, Assessment};
pub use explain::Explanation;
pub use gate::Gate;
pub use guards::OwnPaths;
pub use lint::warnings;
pub use masking::MaskingRules;
pub use scene::BadCall;
pub use snapshot::Snapshot;
