//! Turns shell text into the commands it runs, the files it accesses and the hosts it contacts.
//!
//! `parse` builds a syntax tree. `interpret` executes that tree on sets of possible values.
//! `programs` parses each resulting command by its program's spec, and returns what it would do.

mod budget;
mod interpret;
mod invocation;
mod parse;
mod patch;
mod programs;
mod script;
mod word;

pub use budget::LimitError;
use interpret::Interpreter;
pub use interpret::{Environment, is_system_program};
pub use invocation::{Argument, Invocation, ParsedOption};
pub use patch::find_patched_files;
pub use programs::{Catalog, SpecError, parse_pattern};
pub use script::{
    AccessKind, Command, CommandVariant, Evidence, Exclusion, Extent, FileAccess, HostAccess,
    PathSet, Script, Unresolved,
};
pub use word::{GlobSyntax, Shape, Word};

/// Analyses bash text.
pub fn analyze_text(text: &str, environment: Environment) -> Result<Script, LimitError> {
    Interpreter::new(environment, text.len())?.analyze_text(text)
}

/// Analyses an argument list that is executed without a shell.
pub fn analyze_words(words: &[&str], environment: Environment) -> Result<Script, LimitError> {
    let byte_count = words.iter().map(|word| word.len() + 1).sum::<usize>().saturating_sub(1);
    Interpreter::new(environment, byte_count)?.analyze_words(words)
}
