//! Shells, and script files.

use super::{
    Context, Interpreter, Stdin,
    command::CommandBuilder,
    state::{POSITIONAL_PARAMETERS, Value, Variable},
};
use crate::{
    policy::{ArgumentKind, Effect, Trait},
    shell::{
        CommandVariant, Unresolved, Word,
        budget::Result,
        programs::{ParsedCommand, Reading, parse_arguments},
    },
};

/// How a shell was started.
#[derive(Default)]
struct ShellOptions {
    has_command: bool,
    reads_stdin: bool,
    is_interactive: bool,
    /// It only prints its version or its help.
    runs_nothing: bool,
    /// `-n`, with which it only checks the syntax.
    only_parses: bool,
    startup_files: Vec<usize>,
    /// The index of the first word that is not an option.
    operand_index: usize,
}

impl Interpreter<'_> {
    pub(super) fn run_shell(
        &mut self,
        builder: &mut CommandBuilder,
        parsed: &mut ParsedCommand,
    ) -> Result {
        builder.is_in_shell = false;
        builder.context.is_posix = parsed.traits.contains(Trait::PosixShell);
        let options = self.parse_shell_options(builder);
        parsed.effects = parsed.effects.without(Effect::Unknown);
        if options.only_parses
            && !options.is_interactive
            && parsed.invocation.program_path.is_none()
        {
            parsed.effects = Effect::Read.into();
        }
        self.script.reads_code_from_stdin |= options.is_interactive && !options.has_command;
        for index in &options.startup_files {
            self.add_file_operand(builder, parsed, *index, ArgumentKind::Read)?;
        }
        let index = options.operand_index;
        let is_visible = match builder.words[..builder.end].get(index) {
            Some(script) if options.has_command => {
                let mut state = builder.state.enter_child_process();
                let arguments = builder.words[..builder.end].get(index + 2..).unwrap_or_default();
                // After `-c SCRIPT`, the first word that `xargs` adds is `$0`.
                let appended =
                    builder.words[index + 1..builder.end].first().filter(|word| word.is_appended());
                let arguments: Value = arguments
                    .iter()
                    .chain(appended)
                    .map(|word| self.expand_tilde(word.clone()))
                    .collect();
                state.set_variable(
                    POSITIONAL_PARAMETERS,
                    Variable::new(POSITIONAL_PARAMETERS, [arguments]),
                );
                self.run_new_shell(script, state, &builder.context)?;
                true
            }
            Some(_) if !options.reads_stdin => self.run_script_file(builder, parsed, index)?,
            None if options.runs_nothing || options.has_command => false,
            _ => self.run_script_from_stdin(builder)?,
        };
        if is_visible
            && parsed.traits.contains(Trait::Transparent)
            && builder.is_transparent
            && options.startup_files.is_empty()
        {
            let is_own = |(selection, _): &(crate::shell::script::WordSelection, bool)| {
                selection.head.first() == Some(&builder.start)
            };
            builder.replaced_variant_count = builder.selections.iter().position(is_own);
        }
        Ok(())
    }

    /// The options of a shell differ from `getopt`'s: `-c` takes no value, and `-o` always takes the next word.
    fn parse_shell_options(&mut self, builder: &CommandBuilder) -> ShellOptions {
        let (words, mut index) = (&builder.words[..builder.end], builder.start + 1);
        let mut options = ShellOptions::default();
        while let Some(word) =
            words.get(index).filter(|word| word.get_static_prefix().starts_with(['-', '+']))
        {
            index += 1;
            if !word.is_literal() {
                self.mark_unresolved(Unresolved::HiddenScript);
            }
            match &*word.text {
                "-" | "--" => break,
                "--version" | "--help" => options.runs_nothing = true,
                "--command" => options.has_command = true,
                "--rcfile" | "--init-file" | "-rcfile" | "-init-file" => {
                    options.startup_files.extend((index < words.len()).then_some(index));
                    index += 1;
                }
                "-login" | "-noprofile" | "-norc" | "-posix" | "-verbose" | "-restricted"
                | "-noediting" => {}
                long if long.starts_with("--") => {}
                letters => {
                    for _ in letters.matches(['o', 'O']) {
                        words.get(index).into_iter().for_each(|name| self.check_shell_option(name));
                        index += 1;
                    }
                    if letters.contains('k') {
                        self.check_shell_option(&Word::from_literal("keyword"));
                    }
                    options.has_command |= letters.contains('c');
                    options.reads_stdin |= letters.contains('s');
                    options.is_interactive |= letters.contains('i');
                    options.only_parses = letters == "-n" && index == builder.start + 2;
                }
            }
        }
        ShellOptions { operand_index: index, ..options }
    }

    /// Runs the script on the standard input of a new shell. Returns whether the request contains it.
    pub(super) fn run_script_from_stdin(&mut self, builder: &CommandBuilder) -> Result<bool> {
        match builder.context.stdin {
            Stdin::Text(script) => {
                // Its commands read the rest of that same text.
                let context = Context {
                    stdin: &Stdin::Pipe(super::Output::Unknown),
                    ..builder.context.clone()
                };
                return self.run_child_script(script, &builder.state, &context).map(|()| true);
            }
            Stdin::File => {}
            Stdin::Inherited | Stdin::Pipe(_) => self.mark_unresolved(Unresolved::HiddenScript),
        }
        Ok(false)
    }

    /// Evaluates the script that the word at `index` names. Returns whether that is a here-document.
    pub(super) fn run_script_file(
        &mut self,
        builder: &mut CommandBuilder,
        parsed: &mut ParsedCommand,
        index: usize,
    ) -> Result<bool> {
        (index + 1..builder.end).try_for_each(|index| {
            self.add_file_operand(builder, parsed, index, ArgumentKind::MaybeFile)
        })?;
        let file = builder.words[index].clone();
        if matches!(&*file.text, "/dev/stdin" | "/dev/fd/0") {
            return self.run_script_from_stdin(builder);
        }
        if file.is_special_file() || !file.is_literal() && parsed.effects != Effect::Read.into() {
            self.mark_unresolved(Unresolved::HiddenScript);
        }
        self.add_file_operand(builder, parsed, index, ArgumentKind::Read)?;
        if parsed.effects == Effect::Read.into() {
            return Ok(false);
        }
        // A rule on `./deploy.sh` applies to `bash deploy.sh` too.
        let name = file.get_file_name();
        builder.add_variant(&[], index, false);
        if name != file.text {
            let name_index = builder.add_word(Word::from_literal(name));
            builder.add_variant(&[name_index], index + 1, false);
        }
        let words = &builder.words[..builder.end];
        let mut invocation =
            parse_arguments(self.environment.catalog, name, words, index + 1, Reading::default())
                .invocation;
        invocation.program_path = Some(file.into());
        builder.command.invocations.push(invocation);
        Ok(false)
    }

    pub(super) fn add_file_operand(
        &mut self,
        builder: &mut CommandBuilder,
        parsed: &mut ParsedCommand,
        index: usize,
        kind: ArgumentKind,
    ) -> Result {
        let word = builder.words[index].clone();
        let argument =
            crate::shell::Argument { word, kind, may_be_option_value: false, word_index: index };
        self.run_handler(builder, parsed, |handler, _| handler.add_resource(kind, &argument))
    }

    /// Drops the shell at `index` in favour of the commands of its script. Its first `variant_count`
    /// variants show its wrappers, and move to the first of those commands for ask and deny rules.
    pub(super) fn replace_shell_by_script(&mut self, index: usize, variant_count: usize) {
        let Some(first) =
            self.script.commands.get(index + 1).filter(|it| it.evidence == Default::default())
        else {
            return;
        };
        let has_wrappers = variant_count > 0 && !first.variants.is_empty();
        let mut shell = self.script.commands.remove(index);
        if has_wrappers {
            let command = &mut self.script.commands[index];
            command.variants.extend(
                shell.variants.into_iter().take(variant_count).map(CommandVariant::into_opaque),
            );
            shell.invocations.pop();
            command.invocations.splice(..0, shell.invocations);
        }
    }
}
