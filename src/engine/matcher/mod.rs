//! The compiled value of each field of a rule: what it matches, and which other values it covers.

mod command;
mod host;
mod path;

pub use command::CommandPattern;
use compact_str::CompactString;
pub use host::HostPattern;
pub use path::{Anchor, PathComparison, PathPattern};

pub use crate::pattern::Match;
use crate::pattern::{Expression, star};

/// Why a value does not compile, and a hint.
pub type Flaw = (String, &'static str);

/// A field's own kind of pattern, or a regex over the whole value.
pub enum Matcher<P> {
    Plain(P),
    Regex(Box<Expression>),
}

pub trait Pattern: Sized {
    /// Whether a regex in its place ignores letter case.
    const IGNORES_CASE: bool;

    fn compile(text: &str) -> Result<Self, Flaw>;

    /// The size of its automaton, if it has one.
    fn get_compiled_bytes(&self) -> usize {
        0
    }

    /// In normal form.
    fn text(&self) -> &str;

    /// Whether it covers another pattern of its kind, judging by that one's text.
    fn covers(&self, text: &str) -> bool;
}

impl<P: Pattern> Matcher<P> {
    pub fn compile(text: &str, is_regex: bool) -> Result<Self, Flaw> {
        if !is_regex {
            return P::compile(text).map(Self::Plain);
        }
        match Expression::compile(text, P::IGNORES_CASE) {
            Ok(regex) => Ok(Self::Regex(Box::new(regex))),
            Err(cause) => Err((
                format!("the regex does not compile: {cause}"),
                "look-around and back-references are not supported; a literal ( [ or * needs a backslash",
            )),
        }
    }

    pub fn plain(&self) -> Option<&P> {
        if let Self::Plain(pattern) = self { Some(pattern) } else { None }
    }

    pub fn get_compiled_bytes(&self) -> usize {
        match self {
            Self::Plain(pattern) => pattern.get_compiled_bytes(),
            Self::Regex(regex) => regex.get_compiled_bytes(),
        }
    }

    pub fn is_bare_star(&self) -> bool {
        self.plain().is_some_and(|pattern| pattern.text() == "*")
    }

    pub fn covers(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Plain(wide), Self::Plain(narrow)) => {
                wide.text() == narrow.text() || wide.covers(narrow.text())
            }
            (Self::Plain(wide), Self::Regex(narrow)) => wide.covers(&narrow.text),
            (Self::Regex(wide), Self::Regex(narrow)) => wide.text == narrow.text,
            (Self::Regex(_), Self::Plain(_)) => false,
        }
    }

    /// Tries `plain` on a plain pattern, and `value` against a regex.
    pub fn matches(&self, value: &str, plain: impl FnOnce(&P) -> bool) -> bool {
        match self {
            Self::Plain(pattern) => plain(pattern),
            Self::Regex(regex) => regex.matches(value),
        }
    }
}

/// The name of a tool or a server, in lower case.
pub struct NamePattern(CompactString);

impl Pattern for NamePattern {
    const IGNORES_CASE: bool = true;

    fn compile(text: &str) -> Result<Self, Flaw> {
        Ok(Self(text.to_ascii_lowercase().into()))
    }

    fn text(&self) -> &str {
        &self.0
    }

    fn covers(&self, name: &str) -> bool {
        star::matches_name(&self.0, name)
    }
}

impl Matcher<NamePattern> {
    pub fn matches_name(&self, name: &str) -> bool {
        !name.is_empty() && self.matches(name, |pattern| pattern.covers(name))
    }
}
