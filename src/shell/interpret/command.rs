//! Runs a simple command: removes its wrappers one by one, and evaluates each by its spec.

use smallvec::SmallVec;

use super::{
    Context, Interpreter, Outcome, Output, State,
    expand::ExpandedWords,
    state::{Value, Variable},
    variables::Assignment,
};
use crate::{
    limits,
    policy::{Effect, Effects, Trait},
    shell::{
        Command, CommandVariant, Shape, Unresolved, Word,
        budget::{Budgeted, LimitError, Result},
        parse::ast::SimpleCommand,
        programs::{ParsedCommand, Reading, parse_arguments},
        script::WordSelection,
    },
};

/// These builtins read, change or keep the variables that are assigned before their name.
const ASSIGNMENT_SENSITIVE_BUILTINS: &str = "eval command builtin export readonly declare typeset local \
    unset let cd pushd : . source break continue return set shift times trap";

/// A command on its way from how it was written to the program that does the work.
pub struct CommandBuilder<'a> {
    /// The words of the command, and from `end` on those that only its variants have.
    pub words: Vec<Word>,
    pub end: usize,
    /// The index of the word that is, or contains, the current program.
    pub start: usize,
    /// The index of the name of the current program.
    pub name_index: usize,
    pub arrays: Vec<(usize, Value)>,
    /// Each variant, and whether it is transparent. Texts are built last, when all messages are known.
    pub selections: SmallVec<(WordSelection, bool), 2>,
    /// Its `variants` are those from other commands, such as one that runs on another machine.
    pub command: Command,
    /// How many of its `invocations` are its own, which come before those from other commands.
    pub own_invocation_count: usize,
    /// Only transparent wrappers have been removed.
    pub is_transparent: bool,
    /// No wrapper so far has started another process.
    pub is_in_shell: bool,
    /// It is given a variable that may or may not matter to its program.
    pub has_unlisted_variable: bool,
    pub state: State,
    pub context: Context<'a>,
    /// Set by a builtin whose effect on the shell depends on its status.
    pub outcome: Option<Outcome>,
    pub output: Output,
    /// For a shell that the commands of its script replace: how many variants are those of its wrappers.
    pub replaced_variant_count: Option<usize>,
}

impl CommandBuilder<'_> {
    pub fn get_name(&self) -> &Word {
        &self.words[self.name_index]
    }

    pub fn get_arguments(&self) -> &[Word] {
        &self.words[self.start + 1..self.end]
    }

    /// Returns the index of `word`, which is not a word of the command.
    pub fn add_word(&mut self, word: Word) -> usize {
        self.words.push(word);
        self.words.len() - 1
    }

    pub fn add_variant(&mut self, head: &[usize], tail_start: usize, is_transparent: bool) {
        self.selections.push((
            WordSelection { head: head.into(), tail: tail_start..self.end },
            is_transparent,
        ));
    }

    pub fn add_current_variant(&mut self) {
        self.add_variant(&[self.name_index], self.start + 1, self.is_transparent);
    }

    /// Makes the word at `index` the program.
    pub fn advance_to(&mut self, index: usize) {
        (self.start, self.name_index) = (index, index);
        self.add_current_variant();
    }
}

impl Interpreter<'_> {
    pub(super) fn run_simple_command(
        &mut self,
        command: &SimpleCommand,
        mut state: State,
        context: &Context,
    ) -> Result<Outcome> {
        for name in &command.descriptor_variables {
            self.assign_unknown_value(name, true, &mut state, context)?;
        }
        let (assignments, arguments) = command.words.split_at(command.assignment_count);
        if arguments.is_empty() {
            return self.run_assignments(assignments, state, context);
        }
        let mut outcome: Option<Outcome> = None;
        for expanded in self.expand_words(&command.words, &mut state, context)? {
            // With an empty variable for its program, the assignments of a command last.
            let next = match expanded.words.len() == assignments.len() {
                true => self.run_assignments(assignments, state.clone(), context)?,
                false => self.run_expanded_command(expanded, command, state.clone(), context)?,
            };
            outcome = Some(match outcome {
                Some(outcome) => outcome.join(next),
                None => next,
            });
        }
        Ok(outcome.unwrap_or_default())
    }

    fn run_assignments(
        &mut self,
        nodes: &[crate::shell::parse::ast::WordNode],
        state: State,
        context: &Context,
    ) -> Result<Outcome> {
        let state = nodes
            .iter()
            .try_fold(state, |state, node| self.run_assignment(node, state, context))?;
        Ok(Outcome::from_any_status(state))
    }

    fn run_expanded_command(
        &mut self,
        expanded: ExpandedWords,
        command: &SimpleCommand,
        mut state: State,
        context: &Context,
    ) -> Result<Outcome> {
        let (assignments, words) = expanded.words.split_at(command.assignment_count);
        let runs_in_shell = || {
            state.get_function(&words[0].text).is_some()
                || context.is_posix
                || ASSIGNMENT_SENSITIVE_BUILTINS.split(' ').any(|name| words[0].text == name)
        };
        if assignments.is_empty() || !runs_in_shell() {
            return self.run_function_or_program(expanded, command, state, context);
        }
        // Depending on the builtin and the shell, the assignments last or are undone.
        let mut names = Vec::new();
        for (word, node) in assignments.iter().zip(&command.words) {
            let Some(assignment) = Assignment::parse(word) else { continue };
            let name = assignment.get_name();
            let mut variable = self.evaluate_assignment(&assignment, None, &state);
            // It was expanded without the assignments before it.
            if !names.is_empty() && node.get_plain_word().is_none() {
                variable.values.push(Variable::create_unknown_value(name, Shape::Text));
            }
            self.budget.consume(variable.measure_cost())?;
            if assignment.affects_directory() && (words[0].text == "cd" || !context.is_posix) {
                self.mark_unresolved(Unresolved::Directory);
            }
            state.merge_variable(name, &variable);
            names.push(name.to_owned());
        }
        let mut outcome =
            self.run_function_or_program(expanded, command, state.clone(), context)?;
        for after in outcome.iter_states_mut() {
            names.iter().for_each(|name| after.restore_variable(name, &state, true));
        }
        Ok(outcome)
    }

    fn run_function_or_program(
        &mut self,
        expanded: ExpandedWords,
        command: &SimpleCommand,
        state: State,
        context: &Context,
    ) -> Result<Outcome> {
        let (assignments, words) = expanded.words.split_at(command.assignment_count);
        let function = state.get_function(&words[0].text).cloned();
        let mut function_outcome = None;
        if let Some(function) = function {
            let outcome = self.call_function(&function, &words[1..], &state, context)?;
            let is_program = self.environment.catalog.find_program(&words[0].text).is_some();
            if !function.may_be_undefined && !is_program && assignments.is_empty() {
                return Ok(outcome);
            }
            function_outcome = Some(outcome);
        }
        let mut builder = create_builder(expanded.words, state, context.clone());
        builder.arrays = expanded.arrays;
        if !command.keywords.is_empty() {
            let head: Vec<_> = command
                .keywords
                .iter()
                .map(|it| builder.add_word(Word::from_literal(*it)))
                .collect();
            builder.add_variant(&head, 0, true);
        }
        let outcome = self.run_command(builder, command.assignment_count)?;
        Ok(match function_outcome {
            Some(function_outcome) => outcome.join(function_outcome),
            None => outcome,
        })
    }

    /// Runs a command that another program starts, and returns what it prints.
    pub(super) fn run_child_command(
        &mut self,
        words: Vec<Word>,
        state: State,
        context: &Context,
    ) -> Result<Output> {
        if words.is_empty() {
            return Ok(Output::Unknown);
        }
        self.budget.consume(words.len())?;
        let builder = CommandBuilder {
            is_in_shell: false,
            ..create_builder(words, state, context.enter_subshell())
        };
        let mut output = Output::Unknown;
        self.with_deferred_scope(context, |this| {
            output = this.with_depth_limit(|this| this.run_command(builder, 0))?.output;
            Ok(Outcome::default())
        })?;
        Ok(output)
    }

    fn run_command(
        &mut self,
        mut builder: CommandBuilder,
        assignment_count: usize,
    ) -> Result<Outcome> {
        let (entry, index) = (builder.state.clone(), self.script.commands.len());
        // What it runs is listed after it.
        self.script.commands.push(Command::default());
        builder.add_current_variant();
        self.skip_assignments(&mut builder, assignment_count)?;
        let mut wrapper_count = 0;
        while self.evaluate_program(&mut builder)? {
            wrapper_count += 1;
            if wrapper_count > limits::SHELL_DEPTH {
                return Err(LimitError::Depth);
            }
        }
        self.add_elevated_variant(&mut builder);
        let ignores_directory = builder.outcome.is_some();
        if builder.state.directories.has_unknown && !ignores_directory {
            self.mark_unresolved(Unresolved::Directory);
        }

        let CommandBuilder { words, selections, mut command, mut state, .. } = builder;
        let words = words.into();
        for (position, (selection, is_transparent)) in selections.into_iter().enumerate() {
            let variant = CommandVariant::new(&words, selection, is_transparent);
            self.budget.consume(variant.text.len())?;
            command.variants.insert(position, variant);
        }
        // Whatever a variable does to the tools of the project, they already run its code.
        if builder.has_unlisted_variable
            && !command.effects.intersects(Effect::Build | Effect::Script)
        {
            command.effects |= Effect::Unknown;
        }
        command.effects = if command.effects.is_empty() {
            Effect::Read.into()
        } else {
            command.effects.normalize()
        };
        command.possible_effects = command.possible_effects.without(command.effects | Effect::Read);
        command.directories = state.directories.list_paths();
        self.budget.consume(command.directories.iter().map(String::len).sum())?;
        self.script.commands[index] = command;
        if let Some(variant_count) = builder.replaced_variant_count {
            self.replace_shell_by_script(index, variant_count);
        }

        state.directories = entry.directories.clone();
        let outcome = builder.outcome.unwrap_or_else(|| {
            Outcome::from_any_status(if builder.is_in_shell { state } else { entry })
        });
        Ok(Outcome { output: builder.output, ..outcome })
    }

    /// Records a word that is evaluated like a command, such as `PATH=/tmp`.
    pub(super) fn record_single_word_command(&mut self, word: &Word, effect: Effect) -> Result {
        self.budget.consume(word.text.len())?;
        let selection = WordSelection { head: SmallVec::new(), tail: 0..1 };
        let variants = vec![CommandVariant::new(&[word.clone()].into(), selection, true)];
        self.script.commands.push(Command {
            variants,
            effects: effect.into(),
            ..Command::default()
        });
        Ok(())
    }

    /// Removes the `count` assignments before the program: first the transparent ones at the start.
    pub(super) fn skip_assignments(
        &mut self,
        builder: &mut CommandBuilder,
        count: usize,
    ) -> Result {
        let (start, mut transparent_count) = (builder.start, 0);
        for index in start..start + count {
            let assignment =
                self.check_assignment(&builder.words[index], &mut builder.state, &builder.context)?;
            let is_transparent = assignment.as_ref().is_some_and(Assignment::is_transparent);
            transparent_count += usize::from(is_transparent && start + transparent_count == index);
            builder.has_unlisted_variable |= !is_transparent;
            if assignment.is_none_or(|assignment| assignment.affects_execution()) {
                builder.command.effects |= Effect::Unknown;
            }
        }
        if transparent_count > 0 {
            builder.advance_to(start + transparent_count);
        }
        if transparent_count < count {
            builder.is_transparent = false;
            builder.advance_to(start + count);
        }
        Ok(())
    }

    /// Evaluates the current program. Returns whether it is a wrapper, whose command is now current.
    fn evaluate_program(&mut self, builder: &mut CommandBuilder) -> Result<bool> {
        let program_path = self.normalize_program_name(builder);
        let name = builder.get_name().clone();
        // The parser crate leaves an option of `time`, as in `time -v command`, as a program.
        if name.text.starts_with('-') && builder.start + 1 < builder.end {
            builder.is_transparent &= name.text == "--";
            builder.advance_to(builder.start + 1);
            let is_assignment = |word: &&Word| {
                !word.text.starts_with('-') && word.get_static_prefix().contains('=')
            };
            let count = builder.words[builder.start..builder.end - 1]
                .iter()
                .take_while(is_assignment)
                .count();
            return self.skip_assignments(builder, count).map(|()| true);
        }
        let catalog = self.environment.catalog;
        let exact_program = catalog.find_exact_program(&name.text);
        let program = exact_program.or_else(|| catalog.find_program(&name.text));
        // `env2` is parsed as `env` is, but may be any program.
        if exact_program.is_none() && program.is_some() {
            (builder.is_transparent, builder.is_in_shell) = (false, false);
        }
        let separator = program.and_then(|(_, program)| program.separator.as_deref());
        if separator.map_or(Ok(false), |separator| self.run_command_list(builder, separator))? {
            return Ok(false);
        }

        let is_operand =
            |name: &Word| !name.get_static_prefix().is_empty() && !name.text.starts_with('-');
        let are_placeholders_operands =
            builder.context.piped_names.is_some_and(|it| it.names.iter().all(is_operand));
        let reading = Reading { guessed_value_count: 0, are_placeholders_operands };
        let mut parsed = parse_arguments(
            catalog,
            &name.text,
            &builder.words[..builder.end],
            builder.start + 1,
            reading,
        );
        for (index, offset) in &parsed.messages {
            builder.words[*index].message_offset = u32::try_from(*offset).ok();
        }
        if let Some(path) = program_path {
            parsed.effects = get_effects_of_path(&path, parsed.effects, program.is_some());
            parsed.invocation.program_path = Some(path.into());
        }
        if parsed.traits.contains(Trait::Elevates) {
            builder.context.elevated_by = Some(parsed.invocation.names[0].clone());
        }
        self.add_subcommand_variants(builder, &parsed);
        self.add_alternative_readings(builder, &parsed, reading)?;
        let is_wrapper = self.evaluate_invocation(builder, &mut parsed)?;
        builder.command.effects |=
            if is_wrapper { parsed.effects.without(Effect::Read) } else { parsed.effects };
        builder.command.possible_effects |= parsed.possible_effects;
        let position = builder.command.invocations.len().min(builder.own_invocation_count);
        builder.command.invocations.insert(position, parsed.invocation);
        builder.own_invocation_count += 1;
        Ok(is_wrapper)
    }

    fn evaluate_invocation(
        &mut self,
        builder: &mut CommandBuilder,
        parsed: &mut ParsedCommand,
    ) -> Result<bool> {
        if parsed.traits.contains(Trait::Find) {
            self.run_find(builder, parsed)?;
        } else if parsed.traits.contains(Trait::Shell) || parsed.traits.contains(Trait::PosixShell)
        {
            self.run_shell(builder, parsed)?;
        } else if !self.run_builtin(builder, parsed)? {
            self.run_handlers(builder, parsed)?;
            if builder.context.captures_output {
                builder.output = self.describe_output(builder, parsed);
            }
            return self.run_remaining_words(builder, parsed);
        }
        Ok(false)
    }
}

fn create_builder(words: Vec<Word>, state: State, context: Context) -> CommandBuilder {
    CommandBuilder {
        end: words.len(),
        words,
        start: 0,
        name_index: 0,
        arrays: Vec::new(),
        selections: SmallVec::new(),
        command: Command::default(),
        own_invocation_count: 0,
        is_transparent: true,
        is_in_shell: true,
        has_unlisted_variable: false,
        state,
        context,
        outcome: None,
        output: Output::Unknown,
        replaced_variant_count: None,
    }
}

/// A file outside the system's directories can be any program, whatever its name.
fn get_effects_of_path(path: &Word, effects: Effects, has_spec: bool) -> Effects {
    let is_in_project = !path.text.starts_with(['/', '~']) && !path.text.contains("..");
    match has_spec {
        _ if super::variants::is_system_program(&path.text) => effects,
        // Such as `./gradlew` and `node_modules/.bin/eslint`.
        true if is_in_project && effects.contains(Effect::Build) => effects,
        true => effects | Effect::Script,
        false => Effect::Script.into(),
    }
}
