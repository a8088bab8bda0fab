//! Applies the variants once all arguments are parsed: assigns kinds, traits and effects.

use super::{ArgumentParser, ParsedCommand};
use crate::{
    policy::{ArgumentKind, Effect, Effects, Trait, ValueSpec},
    shell::programs::{
        Program,
        variants::{Behavior, GivenArguments},
    },
};

impl<'a> ArgumentParser<'a> {
    pub(super) fn finish(mut self) -> ParsedCommand {
        let leaf = self.programs.last().copied().filter(|_| !self.has_unknown_subcommand);
        for index in 0..self.programs.len() - usize::from(leaf.is_some()) {
            self.finish_parent(self.programs[index]);
        }
        match leaf {
            Some(program) => self.finish_leaf(program),
            None => self.finish_unspecified(),
        }
        for argument in
            self.parsed.invocation.iter_arguments().filter(|it| it.kind == ArgumentKind::Message)
        {
            let offset =
                self.words[argument.word_index].text.len().saturating_sub(argument.word.text.len());
            self.parsed.messages.push((argument.word_index, offset));
        }
        self.parsed
    }

    /// The options of a parent can add effects to its subcommand, as `git -c` does.
    pub(super) fn finish_parent(&mut self, program: &'a Program) {
        let behavior = GivenArguments { is_parent: true, ..self.get_given_arguments() }
            .apply_variants(program, Effects::NONE);
        self.parsed.effects |= behavior.effects.without(Effect::Read);
        self.parsed.possible_effects |= behavior.possible_effects.without(Effect::Read);
        self.assign_value_kinds(&behavior);
    }

    fn finish_unspecified(&mut self) {
        self.parsed.effects |= Effect::Unknown;
        self.parsed.invocation.may_have_subcommand = true;
        let kind = self.get_unlisted_value_kind();
        self.parsed.invocation.operands.iter_mut().for_each(|operand| operand.kind = kind);
        let subcommand =
            self.parsed.subcommand_indices.last().filter(|_| self.has_unknown_subcommand);
        if subcommand.is_some_and(|index| !self.words[*index].is_literal()) {
            self.parsed.possible_effects = Effects::ALL;
        }
    }

    fn finish_leaf(&mut self, program: &'a Program) {
        let base_effects =
            if program.effects.is_empty() { Effect::Unknown.into() } else { program.effects };
        let given = self.get_given_arguments();
        let mut behavior = given.apply_variants(program, base_effects);
        if behavior.traits.contains(Trait::BuildTargets) && given.operands.len() > 1 {
            (behavior.effects, behavior.possible_effects) = (Effects::NONE, Effects::NONE);
            for operands in given.operands.chunks(1) {
                let target =
                    GivenArguments { operands, ..given }.apply_variants(program, base_effects);
                behavior.effects |= target.effects;
                behavior.possible_effects |= target.possible_effects;
            }
        }
        self.parsed.traits = behavior.traits;
        if self.is_help_request() {
            self.parsed.effects = Effect::Read.into();
            self.parsed.traits = Default::default();
            return;
        }
        self.parsed.effects |= behavior.effects;
        self.parsed.possible_effects |= behavior.possible_effects;
        if self.has_unlisted_option && !behavior.traits.contains(Trait::AnyOptions) {
            self.parsed.effects |= Effect::Unknown;
        }
        if self.parsed.invocation.may_have_more_options
            && !behavior.traits.contains(Trait::AnyOptions)
        {
            self.parsed.possible_effects |= Effect::Unknown;
        }
        self.assign_value_kinds(&behavior);
        self.assign_operand_kinds(behavior.operands.map_or(&[], |specs| &specs.0));
    }

    fn is_help_request(&self) -> bool {
        let invocation = &self.parsed.invocation;
        let is_help =
            |name: &str| name == "--help" || (name == "--version" && invocation.names.len() == 1);
        matches!(&invocation.options[..], [only] if is_help(&only.name) && only.values.is_empty())
            && self.words.last().is_some_and(|word| is_help(&word.text))
            && invocation.operands.is_empty()
            && !self.has_inexact_subcommand
    }

    fn assign_value_kinds(&mut self, behavior: &Behavior) {
        for (names, specs) in
            behavior.applied_variants.iter().flat_map(|variant| variant.options.iter())
        {
            let given_options = self.given_options.iter();
            let affected =
                given_options.filter(|it| names.split_whitespace().any(|name| it.has_name(name)));
            for option_index in affected.filter_map(|option| option.option_index) {
                let values = self.parsed.invocation.options[option_index].values.iter_mut();
                values.zip(&specs.0).for_each(|(value, spec)| value.kind = spec.kind);
            }
        }
    }

    fn assign_operand_kinds(&mut self, specs: &[ValueSpec]) {
        let operand_count = self.parsed.invocation.operands.len();
        self.parsed.takes_files = specs.last().is_some_and(|spec| spec.kind.is_file());
        self.parsed.repeated_kind =
            specs.iter().find(|spec| spec.is_repeated).map(|spec| spec.kind);
        let rest_position = specs.iter().position(|spec| spec.kind.takes_remaining_words());
        if let Some(position) = rest_position.filter(|_| self.parsed.remainder.is_none()) {
            // A variant whose option came later, as in `runuser rm a -u b`, or no word is left for it.
            let index = operand_count.min(self.first_operand + position);
            let first = self.parsed.invocation.operands.drain(index..).next();
            match first {
                Some(first) => self.take_remaining_words(specs[position].kind, first),
                None => self.parsed.remainder = Some((specs[position].kind, index)),
            }
        }
        // A variant can depend on the first of the remaining words, and change their kind.
        if let Some((kind, index)) =
            self.parsed.remainder.as_mut().filter(|_| !self.has_option_remainder)
        {
            *kind = rest_position.map_or(*kind, |position| specs[position].kind);
            self.parsed.invocation.operands[*index..]
                .iter_mut()
                .for_each(|operand| operand.kind = *kind);
        }
        let end = self.parsed.remainder.map_or(operand_count, |(_, index)| index);
        let operands = &mut self.parsed.invocation.operands[self.first_operand..end];
        let count = operands.len();
        let repeated_position = specs.iter().position(|spec| spec.is_repeated);
        for (index, operand) in operands.iter_mut().enumerate() {
            let position = match repeated_position {
                Some(repeated) if index > repeated => {
                    (specs.len() + index).saturating_sub(count).max(repeated)
                }
                _ => index,
            };
            let kind = specs.get(position).map(|spec| spec.kind);
            operand.kind = kind
                .filter(|kind| *kind < ArgumentKind::Subcommand)
                .unwrap_or(ArgumentKind::MaybeFile);
        }
        // In `cp dir/*`, the last match is the destination.
        if let ([operand], [sources, last]) = (operands, specs)
            && operand.word.glob == Some(crate::shell::GlobSyntax::Shell)
            && matches!(sources.kind, ArgumentKind::Read | ArgumentKind::Move)
            && last.kind == ArgumentKind::Destination
        {
            operand.kind = last.kind;
        }
    }
}
