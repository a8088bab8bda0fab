//! Sidegate: the permission check in front of every tool call that an AI agent makes.

pub mod adapter;
pub mod cli;
pub mod condition;
pub mod control;
pub mod engine;
pub mod format;
pub mod journal;
pub mod json;
mod learn;
pub mod limits;
pub mod pattern;
pub mod policy;
mod prefetch;
pub mod proto;
pub mod runtime;
pub mod shell;
pub mod sidecar;
mod sql;
pub mod target;
pub mod text;
pub mod wire;
