//! Text matchers, and the filters and indexes that spare most of them from running.

mod alphabet;
mod automaton;
mod comparison;
mod expression;
mod glob;
mod name_variant;
pub(crate) mod overlap;
mod prefixes;
mod re2;
mod signature;
pub mod star;

pub(crate) use automaton::Automaton;
pub use comparison::Match;
pub use expression::Expression;
pub use glob::Glob;
pub(crate) use name_variant::{ANY_SERVER, NameVariant, compile_folded_regex, normalize_name};
pub use prefixes::Prefixes;
pub(crate) use re2::parse_re2;
pub use signature::Signature;

/// Compiles a regex that is part of the program.
#[allow(clippy::expect_used, reason = "the patterns are constants, and tests compile each")]
pub fn regex(pattern: &str) -> regex::Regex {
    regex::Regex::new(pattern).expect("a valid pattern")
}

fn describe_syntax_error(error: regex_syntax::Error) -> String {
    match error {
        regex_syntax::Error::Parse(error) => error.kind().to_string(),
        other => other.to_string(),
    }
}

pub(crate) fn describe_build_error(error: regex_automata::meta::BuildError) -> String {
    match error.size_limit() {
        Some(limit) => format!("its compiled form is over the limit of {limit} bytes"),
        None => error.to_string(),
    }
}
