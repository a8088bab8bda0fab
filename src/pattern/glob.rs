//! A path glob in which `*` crosses `/`.

use globset::GlobBuilder;
use regex_syntax::ParserBuilder;

use super::{Automaton, describe_syntax_error, star};

pub struct Glob {
    text: String,
    /// Compiled only when there is more to it than single stars, since a regex takes kilobytes.
    rich: Option<Box<Automaton>>,
}

impl Glob {
    /// The characters at which a path stops being plain.
    pub const SPECIAL: [char; 5] = ['*', '?', '[', '{', '\\'];

    pub fn compile(text: &str) -> Result<Self, String> {
        let is_rich = text.contains(&Self::SPECIAL[1..]) || text.contains("**/");
        Ok(Self { text: text.into(), rich: is_rich.then(|| to_regex(text)).transpose()? })
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    pub(crate) fn get_compiled_bytes(&self) -> usize {
        self.rich.as_ref().map_or(0, |automaton| automaton.get_compiled_bytes())
    }

    pub fn is_star_only(&self) -> bool {
        !self.text.contains(&Self::SPECIAL[1..])
    }

    /// Brackets and braces also match themselves, so that `app/[id]/*` covers the folder of that name.
    pub fn matches(&self, path: &str) -> bool {
        star::matches(&self.text, path)
            || self.rich.as_ref().is_some_and(|rich| rich.is_match(path))
    }
}

/// Globset's own matcher can panic, and a set of one takes several times as long to build.
fn to_regex(text: &str) -> Result<Box<Automaton>, String> {
    let glob = GlobBuilder::new(text).backslash_escape(true).empty_alternates(true).build();
    let glob = glob.map_err(|error| error.kind().to_string())?;
    let mut parser = ParserBuilder::new().utf8(false).dot_matches_new_line(true).build();
    Automaton::compile(&parser.parse(glob.regex()).map_err(describe_syntax_error)?).map(Box::new)
}
