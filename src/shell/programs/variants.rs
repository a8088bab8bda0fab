//! Evaluates the variants of a spec against the arguments of one command.

use compact_str::CompactString;

use super::program::{OptionDefinition, Program, Traits};
use crate::{
    pattern::{Match, star},
    policy::{Effects, ValueSpecs, VariantSpec},
    shell::{Argument, Word},
};

/// An option of the command, under all of its names.
pub(super) struct GivenOption<'c> {
    pub name: CompactString,
    pub definition: Option<&'c OptionDefinition>,
    pub value: Option<Word>,
    /// Its index in the invocation, unless it only stands for other options.
    pub option_index: Option<usize>,
}

impl GivenOption<'_> {
    /// Programs with single-dash long options take either number of dashes.
    pub fn has_name(&self, name: &str) -> bool {
        let is_same =
            |own: &CompactString| own.trim_start_matches('-') == name.trim_start_matches('-');
        is_same(&self.name)
            || self.definition.is_some_and(|it| it.names.iter().any(is_same))
            || star::is_pattern(name) && star::matches(name, &self.name)
    }
}

#[derive(Clone, Copy)]
pub(super) struct GivenArguments<'a> {
    pub options: &'a [GivenOption<'a>],
    pub operands: &'a [Argument],
    pub may_have_more_options: bool,
    /// The variants are those of a parent, whose own first operand is a subcommand.
    pub is_parent: bool,
}

/// A spec with its variants applied.
pub(super) struct Behavior<'c> {
    pub effects: Effects,
    pub possible_effects: Effects,
    pub traits: Traits,
    pub operands: Option<&'c ValueSpecs>,
    pub applied_variants: Vec<&'c VariantSpec>,
}

impl GivenArguments<'_> {
    /// Applies the variants of `program`, starting from `effects`.
    pub fn apply_variants<'c>(self, program: &'c Program, effects: Effects) -> Behavior<'c> {
        let mut behavior = Behavior {
            effects,
            possible_effects: Effects::NONE,
            traits: program.traits,
            operands: program.operands.as_ref(),
            applied_variants: Vec::new(),
        };
        for variant in &program.variants {
            match self.evaluate_conditions(variant) {
                Match::No => {}
                Match::Possible => {
                    behavior.possible_effects |= variant.effects | variant.add_effects;
                    // What a program prints is relied on only if it is certain.
                    behavior.traits.remove_all(&variant.remove_traits);
                }
                Match::Certain => {
                    if !variant.effects.is_empty() {
                        (behavior.effects, behavior.possible_effects) =
                            (variant.effects, Effects::NONE);
                    }
                    behavior.effects |= variant.add_effects;
                    behavior.operands = variant.operands.as_ref().or(behavior.operands);
                    behavior.traits.insert_all(&variant.traits);
                    behavior.traits.remove_all(&variant.remove_traits);
                    if !variant.options.is_empty() {
                        behavior.applied_variants.push(variant);
                    }
                }
            }
        }
        behavior
    }

    fn evaluate_conditions(self, variant: &VariantSpec) -> Match {
        let if_listed = |list: &[String], evaluate: &dyn Fn(&[String]) -> Match| {
            if list.is_empty() { Match::Certain } else { evaluate(list) }
        };
        let truth = if_listed(&variant.if_any, &|list| {
            Match::any(list.iter().map(|it| self.test_option(it)))
        });
        let needs_own_operands =
            !variant.unless_operand.is_empty() || !variant.if_first_operand.is_empty();
        if truth == Match::No || (self.is_parent && needs_own_operands) {
            return Match::No;
        }
        let may_grow = || {
            self.operands
                .iter()
                .any(|it| it.word.may_split || it.word.glob.is_some() || it.word.is_appended())
        };
        let operand_count = match variant.min_operands {
            Some(count) if self.operands.len() < count && may_grow() => Match::Possible,
            Some(count) if self.operands.len() < count => Match::No,
            _ => Match::Certain,
        };
        let first_operand = &self.operands[..self.operands.len().min(1)];
        let others = [
            operand_count,
            if_listed(&variant.unless, &|list| self.test_exemptions(list).negate()),
            if_listed(&variant.if_operand, &|list| test_operands(self.operands, list)),
            if_listed(&variant.unless_operand, &|list| test_operands(self.operands, list).negate()),
            if_listed(&variant.if_first_operand, &|list| test_operands(first_operand, list)),
        ];
        let all_options = variant.if_all.iter().map(|condition| self.test_option(condition));
        others.into_iter().chain(all_options).fold(truth, Match::min)
    }

    /// Tests `--name` or `--name=PATTERN`.
    fn test_option(self, condition: &str) -> Match {
        let (name, pattern) = split_condition(condition);
        let options = self.options.iter().filter(|option| option.has_name(name));
        let fallback = if self.may_have_more_options { Match::Possible } else { Match::No };
        Match::any(options.map(|option| test_value(option, pattern))).max(fallback)
    }

    /// Whether one of `conditions` is true for every occurrence of its option.
    fn test_exemptions(self, conditions: &[String]) -> Match {
        let is_exempt = |option: &GivenOption| {
            let conditions = conditions.iter().map(|condition| split_condition(condition));
            let own_conditions = conditions.filter(|(name, _)| option.has_name(name));
            Match::any(own_conditions.map(|(_, pattern)| test_value(option, pattern)))
        };
        let test_name = |condition: &String| {
            let options =
                self.options.iter().filter(|it| it.has_name(split_condition(condition).0));
            options.map(is_exempt).min().unwrap_or(Match::No)
        };
        Match::any(conditions.iter().map(test_name))
    }
}

fn split_condition(condition: &str) -> (&str, Option<&str>) {
    condition.split_once('=').map_or((condition, None), |(name, pattern)| (name, Some(pattern)))
}

fn test_value(option: &GivenOption, pattern: Option<&str>) -> Match {
    match (pattern, &option.value) {
        (None, _) => Match::Certain,
        (Some(_), None) => Match::No,
        (Some(pattern), Some(value)) => test_word(value, pattern),
    }
}

fn test_operands(operands: &[Argument], patterns: &[String]) -> Match {
    Match::any(
        operands.iter().flat_map(|it| patterns.iter().map(|pattern| test_word(&it.word, pattern))),
    )
}

fn test_word(word: &Word, pattern: &str) -> Match {
    word.compare_text(pattern, star::matches_name)
}
