//! What programs do with their arguments.
//!
//! A [`Catalog`] finds the spec of a program. `arguments` parses a command by that spec, and
//! `handlers` returns the files, hosts and scripts that its arguments name. Nothing here has state.

mod arguments;
mod builtin;
mod catalog;
pub(super) mod handlers;
mod pattern;
mod program;
mod variants;

pub(super) use arguments::{ParsedCommand, Reading, parse_arguments};
pub use catalog::{Catalog, SpecError};
pub use pattern::parse_pattern;
pub(super) use program::{Program, Traits};
