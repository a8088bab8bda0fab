//! Programs that run their remaining words, or their input.

use super::{Context, Interpreter, Output, State, Stdin, command::CommandBuilder};
use crate::{
    policy::{ArgumentKind, Effect, Trait},
    shell::{
        Argument, Shape, Unresolved, Word,
        budget::Result,
        programs::{
            ParsedCommand,
            handlers::{PipedNames, mark_placeholders},
        },
    },
};

impl Interpreter<'_> {
    /// Returns whether the words are a wrapped command, which is now the current program.
    pub(super) fn run_remaining_words(
        &mut self,
        builder: &mut CommandBuilder,
        parsed: &mut ParsedCommand,
    ) -> Result<bool> {
        self.add_entrypoint_commands(builder, parsed)?;
        let Some(first) = parsed.get_remaining_words().first().cloned() else {
            return self.run_without_command(builder, parsed).map(|()| false);
        };
        let is_shifting = |word: &Word| word.may_split || word.glob.is_some() || word.is_appended();
        if first.kind.is_local_command()
            && builder.words[builder.start + 1..first.word_index].iter().any(is_shifting)
        {
            self.mark_unresolved(Unresolved::Program);
        }
        if first.kind == ArgumentKind::WrappedCommand {
            return self.unwrap_command(builder, parsed, first);
        }
        let collect_words =
            || parsed.get_remaining_words().iter().map(|it| it.word.clone()).collect::<Vec<_>>();
        let (state, context) = (builder.state.clone(), builder.context.clone());
        match first.kind {
            ArgumentKind::XargsCommand => builder.output = self.run_xargs(builder, parsed)?,
            ArgumentKind::JoinedScript
                if parsed.traits.contains(Trait::ExecutesWords)
                    && parsed.get_remaining_words().len() > 1 =>
            {
                self.run_words(ArgumentKind::WrappedCommand, collect_words(), state, &context)?;
            }
            ArgumentKind::JoinedScript
                if builder.is_in_shell && parsed.traits.contains(Trait::Builtin) =>
            {
                let script = Word::join(&collect_words());
                let mut state = state;
                if !script.is_literal() {
                    state.forget_definitions();
                }
                builder.outcome = Some(self.run_script(&script, state, &context)?);
            }
            ArgumentKind::JoinedScript => {
                self.run_words(first.kind, collect_words(), state, &context)?
            }
            ArgumentKind::SplitCommand => {
                if first.word.text.contains(['\\', '#', '$', '\'', '"']) {
                    self.mark_unresolved(Unresolved::Construct("the quoting of `env -S`"));
                }
                let words = [
                    &[Word::from_literal("env")],
                    &first.word.split_fields()[..],
                    &collect_words()[1..],
                ]
                .concat();
                self.run_child_command(words, state, &context)?;
            }
            ArgumentKind::RemoteCommand | ArgumentKind::RemoteJoinedScript => {
                let words = collect_words();
                self.add_foreign_commands(builder, |this, context| {
                    this.run_words(first.kind, words, State::default(), context)
                })?;
            }
            ArgumentKind::CodeFile if first.word.is_pipe => {
                self.mark_unresolved(Unresolved::Program)
            }
            ArgumentKind::CodeFile if first.word.text == "-" || first.word.is_special_file() => {
                self.read_code_from_stdin(builder)?
            }
            _ => {}
        }
        Ok(false)
    }

    /// Runs words that are a command, or that their `kind` joins into shell text, in a new process.
    pub(super) fn run_words(
        &mut self,
        kind: ArgumentKind,
        words: Vec<Word>,
        state: State,
        context: &Context,
    ) -> Result {
        match kind {
            ArgumentKind::JoinedScript | ArgumentKind::RemoteJoinedScript => {
                self.run_child_script(&Word::join(&words), &state, context)
            }
            _ => self.run_child_command(words, state, context).map(drop),
        }
    }

    fn unwrap_command(
        &mut self,
        builder: &mut CommandBuilder,
        parsed: &mut ParsedCommand,
        first: Argument,
    ) -> Result<bool> {
        let words = &builder.words[first.word_index..builder.end];
        let is_assignment = |word: &&Word| {
            parsed.traits.contains(Trait::AcceptsAssignments)
                && word.get_static_prefix().contains('=')
        };
        let assignment_count = words.iter().take_while(is_assignment).count();
        if words[..assignment_count].iter().any(|word| word.may_split) {
            self.mark_unresolved(Unresolved::Program);
        }
        let Some(program) = words.get(assignment_count) else {
            // `env A=b` prints the environment, and the spec only sees that it has an operand.
            parsed.effects |= Effect::Credential;
            return Ok(false);
        };
        // `sudo -s` and the like pass their words to a shell, which expands them again.
        if parsed.traits.contains(Trait::StartsShell)
            && words.iter().any(|word| word.text.contains('$'))
        {
            self.mark_unresolved(Unresolved::HiddenScript);
        }
        let package = self.environment.catalog.find_exact_program(&program.text);
        if parsed.traits.contains(Trait::DownloadsProgram)
            && !package.is_some_and(|(_, it)| it.traits.contains(Trait::LocalPackage))
        {
            parsed.effects |= Effect::Install;
        }
        builder.is_transparent &= parsed.traits.contains(Trait::Transparent);
        builder.is_in_shell &= parsed.traits.contains(Trait::Builtin);
        builder.output = Output::Unknown;
        (builder.start, builder.name_index) = (first.word_index, first.word_index);
        // In `python -mpip` the program is the end of a word.
        if first.word.text.len() < builder.words[first.word_index].text.len() {
            builder.name_index = builder.add_word(first.word);
        }
        builder.add_current_variant();
        parsed.invocation.operands.truncate(parsed.remainder.take().map_or(0, |(_, index)| index));
        self.skip_assignments(builder, assignment_count)?;
        Ok(true)
    }

    fn add_entrypoint_commands(
        &mut self,
        builder: &mut CommandBuilder,
        parsed: &ParsedCommand,
    ) -> Result {
        for entrypoint in
            parsed.invocation.iter_values().filter(|value| value.kind == ArgumentKind::Entrypoint)
        {
            let mut entrypoint = entrypoint.word.clone();
            // Podman also takes a list in JSON.
            if entrypoint.is_static() && entrypoint.text.starts_with('[') {
                entrypoint.text = entrypoint.text.replace(['[', ',', ']'], " ").into();
            }
            let mut words = entrypoint.split_fields();
            words.extend(parsed.get_remaining_words().iter().map(|argument| argument.word.clone()));
            self.add_foreign_commands(builder, |this, context| {
                this.run_child_command(words, State::default(), context).map(drop)
            })?;
        }
        Ok(())
    }

    /// A program that is given no command may take commands from its input.
    fn run_without_command(
        &mut self,
        builder: &mut CommandBuilder,
        parsed: &ParsedCommand,
    ) -> Result {
        let invocation = &parsed.invocation;
        let has_code = invocation
            .iter_values()
            .any(|it| matches!(it.kind, ArgumentKind::Script | ArgumentKind::Code));
        let is_inherited = matches!(builder.context.stdin, Stdin::Inherited);
        match (parsed.remainder.map(|(kind, _)| kind), builder.context.stdin) {
            (Some(ArgumentKind::RemoteJoinedScript), Stdin::Text(script)) => {
                self.add_foreign_commands(builder, |this, context| {
                    this.run_child_script(script, &State::default(), context)
                })?;
            }
            (Some(ArgumentKind::RemoteJoinedScript | ArgumentKind::RemoteCommand), _) => {
                self.script.reads_code_from_stdin |= is_inherited
            }
            // Without a pipe, an option such as `--test` most likely gives it something else to do.
            (Some(ArgumentKind::CodeFile), _) if is_inherited && !invocation.options.is_empty() => {
                self.script.reads_code_from_stdin |= !has_code
            }
            (Some(ArgumentKind::CodeFile), _) => self.read_code_from_stdin(builder)?,
            _ if parsed.traits.contains(Trait::StartsShell) && !has_code => {
                self.run_script_from_stdin(builder)?;
            }
            (Some(kind), _)
                if kind.is_local_command()
                    && builder
                        .get_arguments()
                        .last()
                        .is_some_and(|it| it.may_split || it.is_appended()) =>
            {
                self.mark_unresolved(Unresolved::Program);
            }
            _ => {}
        }
        Ok(())
    }

    /// The code of an interpreter is not analysed, but code from a pipe is not even in the request.
    fn read_code_from_stdin(&mut self, builder: &CommandBuilder) -> Result {
        match builder.context.stdin {
            Stdin::Text(code) => {
                return self.scan_string_literals(code, &builder.state, &builder.context);
            }
            Stdin::File => {}
            Stdin::Inherited | Stdin::Pipe(_) => self.mark_unresolved(Unresolved::Program),
        }
        Ok(())
    }

    /// Runs the command of `xargs`, `parallel` or `fd -x`, and returns what it prints.
    fn run_xargs(
        &mut self,
        builder: &mut CommandBuilder,
        parsed: &ParsedCommand,
    ) -> Result<Output> {
        let remaining_words = parsed.get_remaining_words();
        let mut parts =
            remaining_words.split(|it| it.word.text.starts_with(":::") || it.word.text == ";");
        let words: Vec<_> =
            parts.next().unwrap_or_default().iter().map(|it| it.word.clone()).collect();
        let listed_names: Vec<_> = parts.flatten().map(|it| it.word.clone()).collect();
        let reads_file = parsed.invocation.find_last_value(ArgumentKind::Read).is_some()
            || remaining_words.iter().any(|it| it.word.text == "::::");
        let names = match self.describe_output(builder, parsed) {
            Output::FileNames(found_names) => Some(found_names),
            _ if reads_file => None,
            _ if !listed_names.is_empty() => {
                Some(PipedNames { names: listed_names, exclusions: None })
            }
            _ => builder.context.stdin.get_names(),
        };
        self.script.reads_code_from_stdin |=
            names.is_none() && matches!(builder.context.stdin, Stdin::Inherited);

        let placeholder = parsed.invocation.find_last_value(ArgumentKind::Placeholder);
        if placeholder.is_some_and(|placeholder| !placeholder.is_static()) {
            self.mark_unresolved(Unresolved::Program);
        }
        let context = Context {
            stdin: &Stdin::Pipe(Output::Unknown),
            piped_names: names.as_ref(),
            ..builder.context.clone()
        };
        let is_shell_text = |word: &Word| {
            word.text.contains(|it: char| it.is_whitespace() || ";&|<>()`$'\"\\".contains(it))
        };
        if parsed.traits.contains(Trait::StartsShell)
            && (words.is_empty() || words.iter().any(is_shell_text))
        {
            self.mark_unresolved(Unresolved::HiddenScript);
            let scripts = if words.is_empty() {
                names.clone().unwrap_or_default().names
            } else {
                vec![Word::join(&words)]
            };
            scripts
                .iter()
                .try_for_each(|script| self.run_child_script(script, &builder.state, &context))?;
            return Ok(Output::Unknown);
        }
        let mut command = mark_placeholders(&words, placeholder.map_or("{}", |word| &word.text));
        let replaces = placeholder.is_some() || parsed.traits.contains(Trait::ReplacesPlaceholder);
        if !(replaces && command.iter().any(|word| word.is_placeholder())) {
            // Two, so that both the sources and the destination of a copy are dynamic.
            command.extend(std::iter::repeat_n(Word::from_dynamic("", Shape::Placeholder), 2));
        }
        Ok(match self.run_child_command(command, builder.state.clone(), &context)? {
            Output::FileNames(printed) if !printed.names.iter().any(Word::is_placeholder) => {
                Output::FileNames(printed)
            }
            _ => Output::Unknown,
        })
    }

    /// Runs each part of `tmux a \; b` as a command of the same program. Returns whether there are several.
    pub(super) fn run_command_list(
        &mut self,
        builder: &mut CommandBuilder,
        separator: &str,
    ) -> Result<bool> {
        // Only `tmux` also accepts its separator at the end of a word.
        let ends_command = |word: &Word| {
            word.text.strip_suffix(separator).is_some_and(|before| {
                before.is_empty() || (separator == ";" && !before.ends_with('\\'))
            })
        };
        if !builder.get_arguments().iter().any(ends_command) {
            return Ok(false);
        }
        for arguments in builder.get_arguments().split_inclusive(ends_command) {
            let mut words = [std::slice::from_ref(builder.get_name()), arguments].concat();
            if let Some(last) =
                words.pop_if(|last| ends_command(last)).filter(|last| last.text != separator)
            {
                words.push(last.slice(0..last.text.trim_end_matches(separator).len()));
            }
            self.run_child_command(words, builder.state.clone(), &builder.context)?;
        }
        Ok(true)
    }
}
