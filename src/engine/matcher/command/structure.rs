//! Matches the parsed pattern of an ask or a deny: its subcommand, at least its options, and its
//! operands in order.

use super::operand::OperandComparison;
use crate::{
    engine::matcher::Match,
    pattern::star,
    shell::{Argument, Catalog, Invocation, ParsedOption, Word, parse_pattern},
};

pub struct ParsedPattern {
    /// Its wrappers, and then its program.
    invocations: Box<[Invocation]>,
    /// The indices of the words that are paths, each with whether it is a program or its code.
    pub(super) path_words: Box<[(usize, bool)]>,
    pub(super) has_wildcard_paths: bool,
    /// It has no wildcard, option or operand, so it matches only the bare subcommand.
    is_bare: bool,
}

/// A name of a subcommand that the other side has no spec for, or an operand.
#[derive(Clone, Copy)]
enum Positional<'a> {
    Name(&'a str),
    Operand(&'a Argument),
}

impl ParsedPattern {
    pub fn new(text: &str, catalog: &Catalog) -> Self {
        let invocations = parse_pattern(text, catalog);
        let words: Vec<_> = text.split(' ').collect();
        let mut path_words = Vec::new();
        for invocation in &invocations {
            let program_index = invocation
                .program_path
                .as_ref()
                .and_then(|path| words.iter().position(|word| *word == path.text));
            path_words.extend(program_index.map(|index| (index, true)));
            let is_path = |argument: &&Argument| {
                argument.is_path()
                    && argument.word.text != "*"
                    && argument.word.text == words[argument.word_index]
            };
            let is_code =
                |argument: &Argument| argument.kind == crate::policy::ArgumentKind::CodeFile;
            path_words.extend(
                invocation.iter_arguments().filter(is_path).map(|it| (it.word_index, is_code(it))),
            );
        }
        Self {
            has_wildcard_paths: path_words.iter().any(|(index, _)| star::is_pattern(words[*index])),
            is_bare: !star::is_pattern(text)
                && invocations
                    .last()
                    .is_some_and(|it| it.options.is_empty() && it.operands.is_empty()),
            invocations: invocations.into(),
            path_words: path_words.into(),
        }
    }

    pub fn has_paths(&self) -> bool {
        !self.path_words.is_empty()
    }

    pub fn has_options(&self) -> bool {
        self.invocations.iter().any(|invocation| !invocation.options.is_empty())
    }

    pub fn get_name_prefix(&self) -> String {
        let Some(first) = self.invocations.first() else { return String::new() };
        let mut prefix = first.names.join(" ") + " ";
        let subcommand = first
            .operands
            .first()
            .filter(|it| first.may_have_subcommand && !it.may_be_option_value && !it.is_path());
        prefix.extend(subcommand.map(|operand| &*operand.word.text));
        prefix.truncate(prefix.find('*').unwrap_or(prefix.len()));
        prefix
    }

    /// The invocations of the pattern must be among `invocations`, in order.
    pub fn compare_invocations(
        &self,
        invocations: &[Invocation],
        comparison: &OperandComparison,
    ) -> Match {
        let is_bare = |invocation: &Invocation| {
            invocation.options.is_empty() && invocation.operands.is_empty()
        };
        let ends_as_pattern = |last: &Invocation| {
            is_bare(last)
                && self.invocations.last().is_some_and(|own| own.names.len() == last.names.len())
        };
        if self.is_bare && !invocations.last().is_some_and(ends_as_pattern) {
            return Match::No;
        }
        find_best_level(|level| {
            let mut remaining = invocations.iter();
            self.invocations.iter().all(|pattern| {
                remaining.any(|it| compare_invocation(pattern, it, comparison) >= level)
            })
        })
    }
}

fn find_best_level(is_reached: impl Fn(Match) -> bool) -> Match {
    match is_reached(Match::Possible) {
        false => Match::No,
        true if is_reached(Match::Certain) => Match::Certain,
        true => Match::Possible,
    }
}

fn compare_invocation(
    pattern: &Invocation,
    invocation: &Invocation,
    comparison: &OperandComparison,
) -> Match {
    // `python2 *` is not about `python3`, although they share a spec.
    let has_version = pattern.written_name.ends_with(|it: char| it.is_ascii_digit())
        && pattern.written_name != pattern.names[0];
    let program = match (&pattern.program_path, &invocation.program_path) {
        _ if has_version && !invocation.written_name.starts_with(&*pattern.written_name) => {
            Match::No
        }
        _ if !pattern
            .names
            .iter()
            .zip(&invocation.names)
            .all(|(pattern, name)| star::matches(pattern, name)) =>
        {
            Match::No
        }
        (Some(pattern), Some(path)) => comparison.compare_path(&pattern.text, path),
        (Some(_), None) => Match::No,
        (None, _) => Match::Certain,
    };
    if program == Match::No {
        return program;
    }
    let options =
        pattern.options.iter().map(|option| compare_option(option, invocation, comparison));
    match options.fold(program, Match::min) {
        Match::No => Match::No,
        best => best
            .min(find_best_level(|level| has_positionals(pattern, invocation, comparison, level))),
    }
}

fn compare_option(
    pattern: &ParsedOption,
    invocation: &Invocation,
    comparison: &OperandComparison,
) -> Match {
    let has_name = |option: &&ParsedOption| {
        let is_long = |option: &ParsedOption| option.name.len() > 2;
        let matches_long_name = is_long(pattern)
            && is_long(option)
            && star::matches(
                pattern.name.trim_start_matches('-'),
                option.name.trim_start_matches('-'),
            );
        // Where one side has no spec, only the letter can show that two names are the same option.
        let matches_letter = pattern.letter.is_some()
            && pattern.letter == option.letter
            && !(is_long(pattern) && is_long(option));
        pattern.depth.zip(option.depth).is_none_or(|(first, second)| first == second)
            && (star::matches(&pattern.name, &option.name) || matches_long_name || matches_letter)
    };
    let compare_values = |option: &ParsedOption| {
        let compare_value = |(index, expected): (usize, &Argument)| match option.values.get(index) {
            Some(value) => compare_argument(expected, value, comparison, star::matches_name),
            None if expected.word.text == "*" => Match::Certain,
            // Without a spec, `--name=value` and `--name value` are the same.
            None => compare_any(
                expected,
                invocation.operands.iter().filter(|it| it.may_be_option_value),
                comparison,
            ),
        };
        pattern.values.iter().enumerate().map(compare_value).fold(Match::Certain, Match::min)
    };
    let fallback = if invocation.may_have_more_options { Match::Possible } else { Match::No };
    invocation.options.iter().filter(has_name).map(compare_values).fold(fallback, Match::max)
}

fn compare_any<'a>(
    pattern: &Argument,
    arguments: impl Iterator<Item = &'a Argument>,
    comparison: &OperandComparison,
) -> Match {
    arguments
        .map(|argument| compare_argument(pattern, argument, comparison, star::matches))
        .fold(Match::No, Match::max)
}

fn compare_argument(
    pattern: &Argument,
    argument: &Argument,
    comparison: &OperandComparison,
    matches: fn(&str, &str) -> bool,
) -> Match {
    let by_text = argument.word.compare_text(&pattern.word.text, matches);
    let may_be_path = argument.is_path() || argument.kind.may_be_file();
    if by_text == Match::Certain || !pattern.is_path() || !may_be_path {
        return by_text;
    }
    by_text.max(comparison.compare_path(&pattern.word.text, &argument.word))
}

/// Whether the subcommands and operands of `pattern` occur in `invocation`, each at least at `level`.
fn has_positionals(
    pattern: &Invocation,
    invocation: &Invocation,
    comparison: &OperandComparison,
    level: Match,
) -> bool {
    let shared_count = pattern.names.len().min(invocation.names.len());
    let list_positionals = |invocation| iter_positionals(invocation, shared_count);
    let compare = |expected: Positional, actual: Positional| match (expected, actual) {
        (Positional::Operand(expected), Positional::Operand(actual)) => {
            compare_argument(expected, actual, comparison, star::matches)
        }
        (_, Positional::Operand(actual)) => {
            actual.word.compare_text(expected.get_text(), star::matches)
        }
        (_, Positional::Name(name)) => {
            Word::from_literal(name).compare_text(expected.get_text(), star::matches)
        }
    };
    // A subcommand must come first. Any other operand may follow further operands.
    let mut is_anchored =
        invocation.may_have_subcommand || pattern.names.len() != invocation.names.len();
    let mut remaining = list_positionals(invocation);
    for expected in list_positionals(pattern) {
        match expected {
            _ if expected.get_text() == "*" => is_anchored = false,
            Positional::Operand(operand) if operand.may_be_option_value => {
                if compare_any(operand, invocation.iter_arguments(), comparison) < level {
                    return false;
                }
            }
            _ => loop {
                let Some(actual) = remaining.next() else { return false };
                let operand =
                    if let Positional::Operand(operand) = actual { Some(operand) } else { None };
                if level == Match::Possible
                    && operand.is_some_and(|it| it.word.may_split || it.word.is_appended())
                {
                    return true;
                }
                if compare(expected, actual) >= level {
                    is_anchored &= matches!(expected, Positional::Name(_));
                    break;
                }
                let is_path = matches!(expected, Positional::Operand(operand) if operand.is_path());
                if is_anchored && !is_path && !operand.is_some_and(|it| it.may_be_option_value) {
                    return false;
                }
            },
        }
    }
    true
}

fn iter_positionals(
    invocation: &Invocation,
    shared_count: usize,
) -> impl Iterator<Item = Positional<'_>> {
    let names = invocation.names[shared_count..].iter().map(|name| Positional::Name(name));
    names.chain(invocation.operands.iter().map(Positional::Operand))
}

impl<'a> Positional<'a> {
    fn get_text(self) -> &'a str {
        match self {
            Self::Name(name) => name,
            Self::Operand(operand) => &operand.word.text,
        }
    }
}
