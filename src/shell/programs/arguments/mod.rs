//! Parses the words of a command into subcommands, options and operands, by the program's spec.

mod behavior;
mod options;

use smallvec::SmallVec;

use super::{
    Catalog, Program, Traits,
    variants::{GivenArguments, GivenOption},
};
use crate::{
    policy::{ArgumentKind, Effect, Effects, Trait},
    shell::{Argument, Invocation, Shape, Word},
};

/// Bounds the recursion of a spec whose subcommand extends its parent.
const MAX_SUBCOMMAND_DEPTH: usize = 12;
/// No spec has a kind that takes the remaining words at a later position.
const MAX_FIXED_OPERANDS: usize = 6;

/// How to resolve what the spec leaves open.
#[derive(Clone, Copy, Default)]
pub struct Reading {
    /// How many of the options that the spec lacks take the next word as their value.
    pub guessed_value_count: usize,
    /// The names that replace a placeholder are known, and none starts with a dash.
    pub are_placeholders_operands: bool,
}

#[derive(Default)]
pub struct ParsedCommand {
    pub invocation: Invocation,
    pub traits: Traits,
    pub effects: Effects,
    pub possible_effects: Effects,
    /// The kind that takes the remaining words, and the index of the first among the operands.
    /// That index is past the end if the command has none.
    pub remainder: Option<(ArgumentKind, usize)>,
    /// The indices of the words that are subcommands, known or not.
    pub subcommand_indices: SmallVec<usize, 2>,
    /// An option before a subcommand does more than name the working directory.
    pub has_opaque_prefix: bool,
    /// An operand, or a subcommand, follows an option that the spec lacks, and may be its value.
    pub has_ambiguous_operand: bool,
    pub has_ambiguous_subcommand: bool,
    /// The last kind of operand in the spec is a file.
    pub takes_files: bool,
    /// The kind of the operands that repeat.
    pub repeated_kind: Option<ArgumentKind>,
    /// The offsets at which messages start: the index of a word, and the offset in it.
    pub messages: Vec<(usize, usize)>,
}

impl ParsedCommand {
    pub fn get_remaining_words(&self) -> &[Argument] {
        self.remainder.map_or(&[], |(_, index)| &self.invocation.operands[index..])
    }
}

struct ArgumentParser<'a> {
    catalog: &'a Catalog,
    words: &'a [Word],
    next_index: usize,
    reading: Reading,
    /// The specs whose options are accepted: the current one last. Empty for an unknown program.
    programs: SmallVec<&'a Program, 3>,
    root: Option<&'a Program>,
    /// The options that are given to `programs`.
    given_options: Vec<GivenOption<'a>>,
    /// The index of the first operand after the last subcommand.
    first_operand: usize,
    /// An option of `programs` is not in their specs.
    has_unlisted_option: bool,
    /// The remaining words are the value of an option.
    has_option_remainder: bool,
    follows_unknown_option: bool,
    are_options_ended: bool,
    /// The word in the position of a subcommand has no spec, or only one for a pattern.
    has_inexact_subcommand: bool,
    has_unknown_subcommand: bool,
    parsed: ParsedCommand,
}

/// Parses `words[first_index..]` as the arguments of the program `name`.
pub fn parse_arguments(
    catalog: &Catalog,
    name: &str,
    words: &[Word],
    first_index: usize,
    reading: Reading,
) -> ParsedCommand {
    let mut parser = ArgumentParser {
        catalog,
        words,
        next_index: first_index,
        reading,
        programs: SmallVec::new(),
        root: None,
        given_options: Vec::new(),
        first_operand: 0,
        has_unlisted_option: false,
        has_option_remainder: false,
        follows_unknown_option: false,
        are_options_ended: false,
        has_inexact_subcommand: false,
        has_unknown_subcommand: false,
        parsed: ParsedCommand::default(),
    };
    match catalog.find_program(name) {
        Some((canonical_name, program)) => parser.enter_program(canonical_name, program),
        None => parser.parsed.invocation.names.push(name.into()),
    }
    parser.parsed.invocation.written_name = name.into();
    parser.parse_words(first_index);
    parser.finish()
}

impl<'a> ArgumentParser<'a> {
    fn has_trait(&self, expected: Trait) -> bool {
        self.programs.iter().any(|program| program.traits.contains(expected))
    }

    fn get_given_arguments(&self) -> GivenArguments<'_> {
        GivenArguments {
            options: &self.given_options,
            operands: &self.parsed.invocation.operands[self.first_operand..],
            may_have_more_options: self.parsed.invocation.may_have_more_options,
            is_parent: false,
        }
    }

    fn enter_program(&mut self, name: &'a str, program: &'a Program) {
        let Some(path) = &program.same_as else { return self.push_program(name, program) };
        let mut path = path.split_whitespace();
        let Some((root_name, mut current)) =
            path.next().and_then(|it| self.catalog.find_exact_program(it))
        else {
            return self.push_program(name, program);
        };
        // `podman container rm` is `podman rm`, although its spec comes from `docker`.
        let own_root = self.root.filter(|root| root.base_name.as_deref() == Some(root_name));
        current = own_root.unwrap_or(current);
        self.programs.clear();
        self.parsed.invocation.names.truncate(usize::from(own_root.is_some()));
        match own_root {
            Some(root) => self.programs.push(root),
            None => self.push_program(root_name, current),
        }
        for name in path {
            let Some((name, subcommand)) = self.catalog.find_subcommand(current, name) else {
                break;
            };
            self.programs.retain(|program| program.traits.contains(Trait::GlobalOptions));
            self.push_program(name, subcommand);
            current = subcommand;
        }
    }

    fn push_program(&mut self, name: &str, program: &'a Program) {
        self.root.get_or_insert(program);
        self.programs.push(program);
        self.parsed.invocation.names.push(name.into());
    }

    fn parse_words(&mut self, first_index: usize) {
        while self.parsed.remainder.is_none()
            && let Some(word) = self.words.get(self.next_index)
        {
            let index = self.next_index;
            self.next_index += 1;
            if !self.are_options_ended {
                self.parsed.invocation.may_have_more_options |= self.may_become_option(word);
                if self.parse_option_word(index, index == first_index) {
                    continue;
                }
            }
            self.parse_operand(index);
        }
    }

    fn may_become_option(&self, word: &Word) -> bool {
        let prefix = word.get_static_prefix();
        let is_in_name = prefix.starts_with('-') && !prefix.contains('=');
        if word.is_static() {
            return is_in_name && word.glob.is_some();
        }
        // The dynamic part may be empty.
        let may_start_with_dash = prefix.is_empty() && word.get_static_suffix().starts_with('-');
        match word.shape {
            Shape::Number => may_start_with_dash,
            Shape::Identifier => is_in_name || may_start_with_dash,
            Shape::Placeholder if self.reading.are_placeholders_operands => is_in_name,
            Shape::Placeholder | Shape::Text => is_in_name || prefix.is_empty() || word.may_split,
        }
    }

    fn parse_operand(&mut self, index: usize) {
        let may_be_option_value = std::mem::take(&mut self.follows_unknown_option);
        let operand = Argument {
            word: self.words[index].clone(),
            kind: ArgumentKind::MaybeFile,
            may_be_option_value,
            word_index: index,
        };
        if may_be_option_value && let Some(fewer) = self.reading.guessed_value_count.checked_sub(1)
        {
            self.reading.guessed_value_count = fewer;
            self.parsed
                .invocation
                .options
                .last_mut()
                .into_iter()
                .for_each(|it| it.values.push(operand.clone()));
            return;
        }
        self.parsed.has_ambiguous_operand |= may_be_option_value;
        let position = self.parsed.invocation.operands.len() - self.first_operand;
        let kind = self.find_fixed_operand_kind(position);
        if self.parse_subcommand(&operand, position, kind) {
            return;
        }
        match kind {
            Some(kind) if kind.takes_remaining_words() => self.take_remaining_words(kind, operand),
            _ => {
                self.parsed.invocation.operands.push(operand);
                // What follows the image is for its entry point, options too.
                let has_entrypoint =
                    || self.parsed.invocation.find_last_value(ArgumentKind::Entrypoint).is_some();
                self.are_options_ended |= position == 0 && !may_be_option_value && has_entrypoint();
            }
        }
    }

    /// Returns the kind at `position`, by the options so far, if no repeated kind precedes it.
    fn find_fixed_operand_kind(&self, position: usize) -> Option<ArgumentKind> {
        let program = self
            .programs
            .last()
            .filter(|_| position < MAX_FIXED_OPERANDS && !self.has_unknown_subcommand)?;
        let is_structural = |kind: ArgumentKind| kind >= ArgumentKind::Subcommand;
        let variant_operands = program.variants.iter().map(|variant| &variant.operands);
        let mut all_specs =
            variant_operands.chain([&program.operands]).flatten().flat_map(|specs| &specs.0);
        if !all_specs.any(|spec| is_structural(spec.kind)) {
            return None;
        }
        let operands = self.get_given_arguments().apply_variants(program, Effects::NONE).operands?;
        operands.0.get(position).map(|spec| spec.kind)
    }

    /// Returns whether `operand` was consumed as a subcommand.
    fn parse_subcommand(
        &mut self,
        operand: &Argument,
        position: usize,
        kind: Option<ArgumentKind>,
    ) -> bool {
        let Some(&program) = self.programs.last() else { return false };
        let has_fixed_position = program
            .operands
            .iter()
            .flat_map(|it| &it.0)
            .any(|it| it.kind == ArgumentKind::Subcommand);
        let is_in_position =
            if has_fixed_position { kind == Some(ArgumentKind::Subcommand) } else { position == 0 };
        if !is_in_position || program.subcommands.is_empty() || self.has_unknown_subcommand {
            return false;
        }
        let word = &self.words[operand.word_index];
        let is_exact = program.subcommands.contains_exact(&word.text);
        let may_descend = word.is_literal()
            && self.parsed.subcommand_indices.len() < MAX_SUBCOMMAND_DEPTH
            && (is_exact || !operand.may_be_option_value);
        let Some((name, subcommand)) =
            self.catalog.find_subcommand(program, &word.text).filter(|_| may_descend)
        else {
            if program.operands.is_some() && !has_fixed_position && word.is_literal() {
                return false;
            }
            self.parsed.invocation.operands.push(operand.clone());
            self.parsed.invocation.may_have_subcommand = true;
            if operand.may_be_option_value {
                self.first_operand += 1;
            } else {
                self.parsed.subcommand_indices.push(operand.word_index);
                self.check_prefix(program);
                self.has_unknown_subcommand = true;
            }
            return true;
        };
        self.parsed.subcommand_indices.push(operand.word_index);
        self.has_inexact_subcommand |= !is_exact;
        self.parsed.has_ambiguous_subcommand |= operand.may_be_option_value;
        self.check_prefix(program);
        if !program.traits.contains(Trait::GlobalOptions) {
            self.finish_parent(program);
            if std::mem::take(&mut self.has_unlisted_option)
                && !program.traits.contains(Trait::AnyOptions)
            {
                self.parsed.effects |= Effect::Unknown;
            }
            self.programs.pop();
            if self.programs.is_empty() {
                self.given_options.clear();
            }
        }
        (self.first_operand, self.are_options_ended) =
            (self.parsed.invocation.operands.len(), false);
        self.enter_program(name, subcommand);
        true
    }

    /// Records whether an allow rule may ignore the words that `program` has before a subcommand.
    fn check_prefix(&mut self, program: &Program) {
        let invocation = &self.parsed.invocation;
        let is_transparent =
            program.traits.contains(Trait::Transparent) || self.parsed.subcommand_indices.len() > 1;
        let names_directory = |option: &crate::shell::ParsedOption| {
            is_transparent
                && option.values.first().is_some_and(|it| it.kind == ArgumentKind::WorkingDirectory)
        };
        self.parsed.has_opaque_prefix |= !invocation.options.iter().all(names_directory)
            || invocation.operands.len() > usize::from(invocation.may_have_subcommand);
    }

    /// `first` may be the attached value of an option.
    fn take_remaining_words(&mut self, kind: ArgumentKind, first: Argument) {
        let operands = &mut self.parsed.invocation.operands;
        self.parsed.remainder = Some((kind, operands.len()));
        let others = (first.word_index + 1..self.words.len()).map(|word_index| Argument {
            word: self.words[word_index].clone(),
            kind,
            may_be_option_value: false,
            word_index,
        });
        operands.extend([Argument { kind, ..first }].into_iter().chain(others));
    }
}
