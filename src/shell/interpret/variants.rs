//! The further textual forms of a command, so that no directory, option or wrapper hides it from a rule.

use smallvec::SmallVec;

use super::{Interpreter, State, command::CommandBuilder};
use crate::{
    policy::{ArgumentKind, Trait},
    shell::{
        CommandVariant, Unresolved, Word,
        budget::Result,
        programs::{ParsedCommand, Reading, parse_arguments},
    },
};

const SYSTEM_DIRECTORIES: [&str; 7] = [
    "/bin",
    "/sbin",
    "/usr/bin",
    "/usr/sbin",
    "/usr/local/bin",
    "/usr/local/sbin",
    "/opt/homebrew/bin",
];
/// Each guess copies the command, so only this many of the first and of the last are made.
const MAX_GUESSES: usize = 4;

pub fn is_system_program(path: &str) -> bool {
    path.rsplit_once('/').is_some_and(|(directory, _)| SYSTEM_DIRECTORIES.contains(&directory))
}

impl Interpreter<'_> {
    /// Removes the directory of the program, and other ways to write its name. Returns its path, if it has one.
    pub(super) fn normalize_program_name(&mut self, builder: &mut CommandBuilder) -> Option<Word> {
        let word = builder.get_name();
        if !word.is_literal() {
            self.mark_unresolved(Unresolved::Program);
        }
        // The one word `ls /../x` would pass for the command `ls`.
        let is_rooted = word.text.starts_with(['/', '~']) && !word.text.contains("..");
        if word.is_static() && !is_rooted && word.text.contains(' ') {
            self.mark_unresolved(Unresolved::Construct("a program whose name contains a space"));
        }
        if !word.text.bytes().any(|byte| matches!(byte, b'/' | b'=' | b'A'..=b'Z'))
            && !word.text.starts_with("git-")
        {
            return None;
        }
        let name_offset = word.text.rfind('/').map_or(0, |slash| slash + 1);
        let path = (name_offset > 0).then(|| word.clone());
        if name_offset == word.text.len()
            || word.dynamic_range.as_ref().is_some_and(|range| range.end > name_offset)
        {
            return path;
        }
        // Zsh reads `=rm` as the path of `rm`, and macOS finds `RM`.
        let written_name = &word.text[name_offset..];
        let name = written_name.trim_start_matches('=').to_ascii_lowercase();
        let has_own_spec = self.environment.catalog.find_exact_program(&name).is_some();
        let subcommand = name.strip_prefix("git-").filter(|_| !has_own_spec);
        if name == word.text && subcommand.is_none() {
            return None;
        }
        builder.is_transparent &=
            name == written_name && is_system_program(&word.text) && subcommand.is_none();
        builder.is_in_shell = false;
        if let Some(subcommand) = subcommand {
            // `git-push` is `git push`, so the arguments move to a copy that has one more word.
            let words = [Word::from_literal("git"), Word::from_literal(subcommand)];
            let words = [&words, builder.get_arguments()].concat();
            builder.start = builder.words.len();
            builder.words.extend(words);
            (builder.name_index, builder.end) = (builder.start, builder.words.len());
        } else {
            builder.name_index = builder.add_word(Word::from_literal(name));
        }
        builder.add_current_variant();
        path
    }

    /// Adds the command without the options before each subcommand.
    pub(super) fn add_subcommand_variants(
        &mut self,
        builder: &mut CommandBuilder,
        parsed: &ParsedCommand,
    ) {
        let mut head = SmallVec::<usize, 3>::from([builder.name_index]);
        let mut next_index = builder.start + 1;
        for &index in &parsed.subcommand_indices {
            if builder.words[next_index..index].iter().any(|word| word.may_split)
                || builder.words[index].glob.is_some()
            {
                self.mark_unresolved(Unresolved::Program);
            }
            if index > next_index {
                builder.is_transparent &= !parsed.has_opaque_prefix;
                builder.add_variant(&head, index, builder.is_transparent);
            }
            head.push(index);
            next_index = index + 1;
        }
        // Each operand of `make` is a target. Without a spec, any operand after an option may be a subcommand.
        let operands =
            parsed.invocation.operands.iter().filter(|operand| operand.word_index >= next_index);
        let indices: Vec<_> = if parsed.traits.contains(Trait::BuildTargets) {
            operands.map(|operand| operand.word_index).filter(|index| *index > next_index).collect()
        } else if parsed.invocation.may_have_subcommand
            && builder.words.get(next_index).is_some_and(|it| it.text.starts_with('-'))
        {
            let count = operands.clone().take_while(|operand| operand.may_be_option_value).count();
            operands.take(count + 1).map(|operand| operand.word_index).collect()
        } else {
            Vec::new()
        };
        for (position, index) in indices.iter().enumerate().rev() {
            if position < MAX_GUESSES || indices.len() - position <= MAX_GUESSES {
                builder.add_variant(&head, *index, false);
            }
        }
    }

    /// An option that the spec lacks may take the next word, and so move the subcommand or the wrapped command.
    pub(super) fn add_alternative_readings(
        &mut self,
        builder: &mut CommandBuilder,
        parsed: &ParsedCommand,
        reading: Reading,
    ) -> Result {
        if let Some(operand) = parsed
            .invocation
            .operands
            .first()
            .filter(|_| parsed.traits.contains(Trait::OptionalOperand))
        {
            self.add_guessed_command(builder, operand.word_index, ArgumentKind::WrappedCommand)?;
        }
        let mut is_ambiguous = self.is_ambiguous(parsed) && !builder.context.is_speculative;
        for guessed_value_count in 1..=MAX_GUESSES {
            if !is_ambiguous {
                break;
            }
            let (name, words) = (&builder.get_name().text, &builder.words[..builder.end]);
            self.budget.consume(words.len())?;
            let other = parse_arguments(
                self.environment.catalog,
                name,
                words,
                builder.start + 1,
                Reading { guessed_value_count, ..reading },
            );
            if let Some(first) =
                other.get_remaining_words().first().filter(|first| first.kind.is_command())
            {
                self.add_guessed_command(builder, first.word_index, first.kind)?;
            }
            is_ambiguous = self.is_ambiguous(&other);
            if other.subcommand_indices != parsed.subcommand_indices
                && let Some((last, parents)) = other.subcommand_indices.split_last()
            {
                builder.add_variant(&[&[builder.name_index], parents].concat(), *last, false);
                builder.command.possible_effects |= other.effects;
                builder.command.invocations.push(other.invocation);
            }
        }
        Ok(())
    }

    /// The value of an option is seldom the name of a known program.
    fn is_ambiguous(&self, parsed: &ParsedCommand) -> bool {
        let command = parsed.get_remaining_words().first().filter(|first| first.kind.is_command());
        let is_unknown = command.is_some_and(|first| {
            self.environment.catalog.find_program(first.word.get_file_name()).is_none()
        });
        parsed.has_ambiguous_subcommand || (parsed.has_ambiguous_operand && is_unknown)
    }

    /// A guess counts only by its static text, so nothing in it asks.
    fn add_guessed_command(
        &mut self,
        builder: &mut CommandBuilder,
        start: usize,
        kind: ArgumentKind,
    ) -> Result {
        let (words, effects) =
            (builder.words[start..builder.end].to_vec(), builder.command.effects);
        let first_variant = builder.command.variants.len();
        self.add_foreign_commands(builder, |this, context| {
            this.run_words(kind, words, State::default(), context)
        })?;
        builder.command.variants[first_variant..]
            .iter_mut()
            .for_each(|variant| variant.dynamic_range = None);
        let guessed_effects = std::mem::replace(&mut builder.command.effects, effects);
        builder.command.possible_effects |= guessed_effects.without(crate::policy::Effect::Unknown);
        Ok(())
    }

    /// Adds what `run` runs to the command, for ask and deny rules. Its files and hosts are another machine's.
    pub(super) fn add_foreign_commands(
        &mut self,
        builder: &mut CommandBuilder,
        run: impl FnOnce(&mut Self, &super::Context) -> Result,
    ) -> Result {
        let local_script = std::mem::take(&mut self.script);
        run(self, &builder.context)?;
        let foreign_script = std::mem::replace(&mut self.script, local_script);
        self.script.reads_code_from_stdin |= foreign_script.reads_code_from_stdin;
        for command in foreign_script.commands {
            let variants = command.variants.into_iter();
            builder.command.variants.extend(variants.map(CommandVariant::into_opaque));
            builder.command.invocations.extend(command.invocations);
            builder.command.effects |= command.effects;
            builder.command.possible_effects |= command.possible_effects;
        }
        Ok(())
    }

    /// Lets a rule on `sudo rm *` match `sudo -u root nice /bin/rm a` and `sudo sh -c 'rm a'`.
    pub(super) fn add_elevated_variant(&mut self, builder: &mut CommandBuilder) {
        let Some(wrapper) = builder.context.elevated_by.clone() else { return };
        if builder.command.invocations.iter().all(|invocation| invocation.names[0] != wrapper) {
            let names = SmallVec::from([wrapper.clone()]);
            builder
                .command
                .invocations
                .insert(0, crate::shell::Invocation { names, ..Default::default() });
        }
        let is_wrapper =
            |index: Option<usize>| index.is_some_and(|index| builder.words[index].text == wrapper);
        let Some((last, _)) =
            builder.selections.last().filter(|(last, _)| !is_wrapper(last.iter_indices().next()))
        else {
            return;
        };
        let is_duplicate = builder.selections.iter().any(|(other, _)| {
            is_wrapper(other.iter_indices().next())
                && other.iter_indices().skip(1).eq(last.iter_indices())
        });
        if !is_duplicate {
            let mut selection = last.clone();
            selection.head.insert(0, builder.add_word(Word::from_literal(wrapper)));
            builder.selections.push((selection, false));
        }
    }
}
