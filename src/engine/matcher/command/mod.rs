//! A pattern on one simple shell command.
//!
//! Every pattern matches as text. An ask or a deny also matches by `structure`, and an allow
//! compares its paths in normal form, in `allow`.

mod allow;
mod operand;
mod structure;

use operand::OperandComparison;
use structure::ParsedPattern;

use super::{Flaw, Match, Matcher, Pattern};
use crate::{
    pattern::star,
    shell::{Catalog, Command, CommandVariant, Shape},
    target::Places,
};

pub struct CommandPattern {
    text: String,
    /// By the built-in specs. A program that the policy describes is parsed for each comparison.
    parsed: ParsedPattern,
}

impl CommandPattern {
    /// The pattern for the command with no arguments, which a trailing ` *` also matches.
    fn get_bare_text(&self) -> Option<&str> {
        self.text.strip_suffix(" *")
    }

    /// Returns what every text that it matches starts with.
    pub fn get_text_prefix(&self) -> &str {
        let pattern = self.get_bare_text().unwrap_or(&self.text);
        star::ends(pattern).map_or(pattern, |(prefix, _)| prefix)
    }

    /// Returns what the canonical names, and the first operand, of a matching invocation start with.
    pub fn get_name_prefix(&self) -> String {
        self.parsed.get_name_prefix()
    }

    fn may_match_text(&self, prefix: &str, suffix: &str) -> bool {
        let may_match = |pattern| star::could_match(pattern, prefix, suffix);
        // A dynamic part may also be empty, and the space beside it then disappears too.
        may_match(&self.text)
            || self.get_bare_text().is_some_and(may_match)
            || self.covers([prefix.trim_end(), suffix.trim_start()].join(" ").trim())
    }
}

impl Pattern for CommandPattern {
    const IGNORES_CASE: bool = false;

    fn compile(text: &str) -> Result<Self, Flaw> {
        let text = text.split(' ').filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
        Ok(Self { parsed: ParsedPattern::new(&text, &Catalog::default()), text })
    }

    fn text(&self) -> &str {
        &self.text
    }

    fn covers(&self, command: &str) -> bool {
        star::matches(&self.text, command)
            || self.get_bare_text().is_some_and(|bare| star::matches(bare, command))
    }
}

impl Matcher<CommandPattern> {
    pub fn matches_text(&self, text: &str) -> bool {
        self.matches(text, |pattern| pattern.covers(text))
    }

    /// Compares the pattern of an ask or a deny if `is_strict`, and otherwise that of an allow.
    pub fn compare_command(
        &self,
        command: &Command,
        places: &Places,
        catalog: &Catalog,
        is_strict: bool,
    ) -> Match {
        let is_custom =
            command.invocations.iter().any(|invocation| catalog.is_custom(&invocation.names[0]));
        let reparsed = self
            .plain()
            .filter(|_| is_custom)
            .map(|pattern| ParsedPattern::new(&pattern.text, catalog));
        let parsed = reparsed.as_ref().or(self.plain().map(|pattern| &pattern.parsed));
        let comparison = OperandComparison { places, directories: &command.directories, is_strict };
        if !is_strict {
            let matches_variant = |variant: &CommandVariant| {
                let matches_text = || self.matches_text(&variant.text);
                match (self.plain(), parsed) {
                    (Some(pattern), Some(parsed)) if parsed.has_paths() => {
                        (!parsed.has_wildcard_paths && matches_text())
                            || parsed.allows_words(&pattern.text, variant, command, &comparison)
                    }
                    _ => matches_text(),
                }
            };
            return command
                .variants
                .iter()
                .filter(|variant| variant.is_transparent)
                .any(matches_variant)
                .into();
        }
        if command
            .variants
            .iter()
            .any(|variant| self.matches_text(variant.masked_text.as_ref().unwrap_or(&variant.text)))
        {
            return Match::Certain;
        }
        let by_structure = parsed.map_or(Match::No, |parsed| {
            parsed.compare_invocations(&command.invocations, &comparison)
        });
        // Whether a dynamic word can be an option is known from the structure, and not from the text.
        let has_options = parsed.is_some_and(ParsedPattern::has_options);
        if by_structure == Match::No
            && !has_options
            && command.variants.iter().any(|variant| self.may_match_variant(variant))
        {
            return Match::Possible;
        }
        by_structure
    }

    /// Whether it could match once the dynamic range of `variant` has its value.
    fn may_match_variant(&self, variant: &CommandVariant) -> bool {
        let Some(range) = &variant.dynamic_range else { return false };
        let (prefix, suffix) = (&variant.text[..range.start], &variant.text[range.end..]);
        // Words that are added at the end come after a space.
        let spaced_prefix = range.is_empty().then(|| format!("{prefix} "));
        let prefix = spaced_prefix.as_deref().unwrap_or(prefix);
        match self {
            Self::Regex(regex) => regex.could_start_with(prefix),
            Self::Plain(pattern)
                if variant.shape == Shape::Number
                    && !pattern.text.contains(|it: char| it.is_ascii_digit()) =>
            {
                false
            }
            Self::Plain(pattern) => pattern.may_match_text(prefix, suffix),
        }
    }
}
