//! Enforcement inside agent runtimes. Each adapter asks a sidecar, and stops the call on any failure.

mod enforcer;
mod globs;
pub mod hook;
mod links;
pub mod mcp;

pub use enforcer::{Enforcer, Settings};
