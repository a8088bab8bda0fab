//! Reads and writes the files that people edit: policies and test suites, in YAML or JSON.

mod allow_rule;
mod edit;
mod finding;
mod hint;
pub mod import;
mod json;
mod load;
mod outline;
mod pattern_rules;
mod schema;
mod source;
pub mod suite;
mod yaml;

use std::path::Path;

pub use allow_rule::{AllowRuleEdit, add_allow_rule};
pub(crate) use allow_rule::{find_asking_rule, insert_allow_rule};
pub use edit::rewrite;
pub use finding::{Error, Finding};
pub use json::to_json;
pub use load::{all, compile, load, validate};
pub use pattern_rules::PatternRules;
pub use schema::schema;
pub use source::{Source, Syntax, locate};
pub use yaml::to_yaml;

use crate::policy::Document;

/// Reads a policy's text. `name` stands in errors, and its extension chooses the [`Syntax`].
pub fn parse(name: &str, text: &str) -> Result<Document, Error> {
    Source::new(name, text).parse()
}

/// Reads a policy file. This checks its shape; only compiling checks what it says.
pub fn read(path: impl AsRef<Path>) -> Result<Document, Error> {
    Source::read(path)?.parse()
}
