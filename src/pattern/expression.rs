//! A regex over a whole value.

use regex_syntax::{
    ParserBuilder,
    hir::{Hir, Look, literal::Extractor},
};

use super::{Automaton, describe_syntax_error};

pub struct Expression {
    pub text: String,
    regex: Automaton,
    /// Every match starts with one of these. `None` if it could start with anything.
    starts: Option<Vec<Vec<u8>>>,
}

impl Expression {
    pub fn compile(text: &str, ignore_case: bool) -> Result<Self, String> {
        // A line break inside a value must not slip past `.*`.
        let mut parser =
            ParserBuilder::new().dot_matches_new_line(true).case_insensitive(ignore_case).build();
        let inner = parser.parse(text).map_err(describe_syntax_error)?;
        let starts = Extractor::new().extract(&inner);
        let starts = starts
            .literals()
            .map(|all| all.iter().map(|start| start.as_bytes().to_vec()).collect());
        let whole = Hir::concat(vec![Hir::look(Look::Start), inner, Hir::look(Look::End)]);
        let regex = Automaton::compile(&whole)?;
        Ok(Self { text: text.into(), regex, starts })
    }

    /// Compiles a regex on paths for an ask or a deny, which also matches in any other letter case.
    pub(crate) fn compile_folded_path(&self) -> Result<Self, String> {
        // In verbose mode, a line break ends a trailing comment.
        let end = if self.text.contains("(?x") { "\n" } else { "" };
        // A negated class matches less when case is ignored, so the original stays an alternative.
        let regex = Self::compile(&format!("(?:{0}{end})|(?i:{0}{end})", self.text), false)?.regex;
        let fold =
            |starts: &Vec<Vec<u8>>| starts.iter().map(|start| start.to_ascii_lowercase()).collect();
        Ok(Self { text: self.text.clone(), regex, starts: self.starts.as_ref().map(fold) })
    }

    /// Whether some matches must start with a literal that continues `prefix`.
    pub(crate) fn is_anchored_below(&self, prefix: &str) -> bool {
        self.starts.iter().flatten().any(|start| start.starts_with(prefix.as_bytes()))
    }

    pub fn matches(&self, value: &str) -> bool {
        self.regex.is_match(value)
    }

    pub(crate) fn get_compiled_bytes(&self) -> usize {
        let prefixes = self.starts.iter().flatten();
        self.regex.get_compiled_bytes()
            + prefixes.map(|prefix| size_of_val(prefix) + prefix.len()).sum::<usize>()
    }

    /// False only if no value that starts with `head` can match.
    pub fn could_start_with(&self, head: &str) -> bool {
        let agrees = |start: &Vec<u8>| {
            start.starts_with(head.as_bytes()) || head.as_bytes().starts_with(start)
        };
        self.starts.as_ref().is_none_or(|starts| starts.iter().any(agrees))
    }
}
