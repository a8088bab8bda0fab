//! Turns a parsed command into the files, hosts and scripts that its arguments name.

mod addresses;
mod awk;
mod code;
mod console;
mod copies;
mod files;
mod find;
mod sed;
mod sql;

use std::rc::Rc;

pub use addresses::{split_ssh_hosts, strip_scheme};
pub use code::find_string_literals;
pub use find::evaluate_find;

use super::ParsedCommand;
use crate::{
    policy::{ArgumentKind, Effect, Effects, Trait},
    shell::{
        AccessKind, Argument, Evidence, Exclusion, Extent, ParsedOption, Shape, Unresolved, Word,
        budget::{Budget, Result},
    },
};

/// What the interpreter must record or run for a command, in order.
pub enum Action {
    AccessFile(FileOperand),
    ContactHost(Word),
    ChangeDirectory(Word),
    /// Shell text that runs in a new process.
    RunScript(Word),
    RunRemoteScript(Word),
    /// Shell text that the current shell may run at any later point.
    DeferScript(Word),
    /// A command in which placeholders stand for `names`, and the directory that it runs in.
    RunCommand {
        words: Vec<Word>,
        names: PipedNames,
        directory: Option<Word>,
    },
    /// Code in another language.
    ScanCode(Word),
    ApplySetting(Word),
    SetVariable(Word),
    DefineAlias(Word),
    SetShellOption(Word),
    EvaluateArithmetic(Word),
    MarkUnresolved(Unresolved),
}

pub struct FileOperand {
    pub word: Word,
    pub access: AccessKind,
    pub evidence: Evidence,
    pub extent: Extent,
    pub exclusions: Option<Rc<[Exclusion]>>,
}

impl FileOperand {
    pub fn new(word: Word, access: AccessKind) -> Self {
        Self { word, access, evidence: Evidence::Argument, extent: Extent::Path, exclusions: None }
    }
}

/// The names that one command supplies to another, as `find` does to `xargs`.
#[derive(Clone, Default)]
pub struct PipedNames {
    pub names: Vec<Word>,
    pub exclusions: Option<Rc<[Exclusion]>>,
}

/// What is known about a command's standard input.
#[derive(Clone, Copy)]
pub enum InputText<'a> {
    /// The terminal, or a file.
    None,
    Unknown,
    Known(&'a Word),
}

pub struct Handler<'a> {
    pub command: &'a ParsedCommand,
    /// What replaces the placeholders in the command, if that is known.
    pub piped_names: Option<&'a PipedNames>,
    pub budget: &'a mut Budget,
    pub actions: Vec<Action>,
    pub writes_files: bool,
    /// What the arguments add to the effects in the spec.
    pub effects: Effects,
    pub possible_effects: Effects,
}

impl<'a> Handler<'a> {
    pub fn new(
        command: &'a ParsedCommand,
        piped_names: Option<&'a PipedNames>,
        budget: &'a mut Budget,
    ) -> Self {
        Self {
            command,
            piped_names,
            budget,
            actions: Vec::new(),
            writes_files: false,
            effects: Effects::NONE,
            possible_effects: Effects::NONE,
        }
    }

    pub fn handle_arguments(&mut self, input: InputText) -> Result {
        let invocation = &self.command.invocation;
        let is_directory = |value: &&Argument| value.kind == ArgumentKind::WorkingDirectory;
        let is_base = |value: &&Argument| value.kind == ArgumentKind::BaseDirectory;
        for value in invocation.iter_values().filter(is_directory) {
            self.handle_argument(value)?;
        }
        for value in
            invocation.iter_values().filter(|value| !is_directory(value) && !is_base(value))
        {
            self.handle_argument(value)?;
        }
        // `tar -C` applies to the operands after it.
        let mut bases = invocation.iter_values().filter(is_base).peekable();
        let is_repeat = |a: &Argument, b: &Argument| a.kind == b.kind && a.word.is_appended();
        for operand in invocation.operands.chunk_by(is_repeat).flat_map(<[_]>::first) {
            while let Some(base) = bases.next_if(|base| base.word_index < operand.word_index) {
                self.handle_argument(base)?;
            }
            self.handle_argument(operand)?;
            if bases.peek().is_some() {
                self.add_cwd_write()?;
            }
        }
        bases.try_for_each(|base| self.handle_argument(base))?;
        self.add_cwd_write()?;
        self.add_default_operand(input)?;
        self.handle_input(input)
    }

    fn handle_input(&mut self, input: InputText) -> Result {
        match input {
            InputText::Known(patch) if self.has_trait(Trait::StdinPatch) => {
                self.add_patch(patch)?
            }
            InputText::Known(statements) if self.has_trait(Trait::StdinSql) => {
                self.add_sql(statements)?
            }
            InputText::Unknown if self.has_trait(Trait::StdinSql) => self.add_unparsed_sql(),
            _ => {}
        }
        Ok(())
    }

    fn handle_argument(&mut self, argument: &Argument) -> Result {
        use ArgumentKind::*;
        let word = || argument.word.clone();
        let is_first_remaining = || {
            self.command.get_remaining_words().first().is_some_and(|it| std::ptr::eq(it, argument))
        };
        let action = match argument.kind {
            Text | Message | Secret => return self.check_splitting(argument),
            WorkingDirectory | BaseDirectory => Action::ChangeDirectory(word()),
            Transport if is_plain_ssh(&argument.word) => return Ok(()),
            Script | Transport => Action::RunScript(word()),
            WriteOrScript if argument.word.text.starts_with(['|', '!']) => {
                Action::RunScript(argument.word.slice_from(1))
            }
            RemoteScript => Action::RunRemoteScript(word()),
            DeferredScript if argument.word.text != "-" => Action::DeferScript(word()),
            Alias => Action::DefineAlias(word()),
            Setting => Action::ApplySetting(word()),
            SettingWords if is_first_remaining() => Action::ApplySetting(Word::join(
                self.command.get_remaining_words().iter().map(|it| &it.word),
            )),
            Variable => Action::SetVariable(word()),
            Arithmetic => Action::EvaluateArithmetic(word()),
            ShellOption => Action::SetShellOption(word()),
            Opaque => Action::MarkUnresolved(Unresolved::Operand),
            Code => Action::ScanCode(word()),
            InlineCode if is_first_remaining() => Action::ScanCode(word()),
            // The interpreter handles code on the standard input.
            CodeFile if is_first_remaining() && argument.word.is_special_file() => return Ok(()),
            CodeFile if is_first_remaining() => return self.add_resource(Read, argument),
            InlineCode | CodeFile | Arguments => return self.add_resource(MaybeFile, argument),
            ReadFiles => return self.add_resource(Read, argument),
            EditedFiles => return self.add_resource(Edit, argument),
            SedProgram => return self.add_sed_program(&argument.word),
            AwkProgram => return self.add_awk_program(&argument.word),
            JqProgram => return self.add_jq_program(&argument.word),
            ConsoleCommands => return self.add_console_commands(&argument.word),
            Sql => return self.add_sql(&argument.word),
            Patch => return self.add_patch(&argument.word),
            kind if kind.takes_remaining_words() => return Ok(()),
            kind => return self.add_resource(kind, argument),
        };
        self.actions.push(action);
        Ok(())
    }

    /// A pattern or a mode that splits into several words shifts the others into file positions.
    fn check_splitting(&mut self, argument: &Argument) -> Result {
        if argument.word.may_split && self.command.takes_files {
            self.mark_unresolved(Unresolved::Operand);
        }
        Ok(())
    }

    /// Calls `add` with `word`, or with each word that `xargs` or `find` may make of it.
    fn for_each_substitution(
        &mut self,
        word: &Word,
        is_required: bool,
        mut add: impl FnMut(&mut Self, &Word) -> Result,
    ) -> Result {
        self.budget.consume(1)?;
        let Some(range) = word.dynamic_range.as_ref().filter(|_| word.shape == Shape::Placeholder)
        else {
            return add(self, word);
        };
        let Some(piped) = self.piped_names else {
            if is_required {
                self.mark_unresolved(Unresolved::Operand);
            }
            return Ok(());
        };
        for name in &piped.names {
            let mut substituted = Word {
                glob: name.glob.or(word.glob),
                ..Word::from_literal(&word.text[..range.start])
            };
            substituted.append(name);
            substituted.text.push_str(&word.text[range.end..]);
            // What an outer command put in the name is not known here.
            substituted.shape =
                if substituted.is_placeholder() { Shape::Text } else { substituted.shape };
            self.budget.consume(1 + substituted.text.len())?;
            add(self, &substituted)?;
        }
        Ok(())
    }

    fn add_jq_program(&mut self, program: &Word) -> Result {
        let is_name_character = |it: char| it.is_alphanumeric() || it == '_';
        let reads_environment = |(offset, name): (usize, &str)| {
            let (before, after) = (&program.text[..offset], &program.text[offset + name.len()..]);
            !before.ends_with(|it| is_name_character(it) || ".$\"".contains(it))
                && !after.starts_with(|it| is_name_character(it) || it == ':')
        };
        if program.text.contains("$ENV") || program.text.match_indices("env").any(reads_environment)
        {
            self.effects |= Effect::Credential;
        }
        if !program.is_static() && program.shape > Shape::Identifier {
            self.possible_effects |= Effect::Credential;
        }
        Ok(())
    }

    fn has_trait(&self, expected: Trait) -> bool {
        self.command.traits.contains(expected)
    }

    /// Returns the last option with the canonical `name`.
    fn find_option(&self, name: &str) -> Option<&'a ParsedOption> {
        self.command.invocation.options.iter().rfind(|option| option.name == name)
    }

    fn mark_unresolved(&mut self, reason: Unresolved) {
        self.actions.push(Action::MarkUnresolved(reason));
    }

    fn run_script(&mut self, script: &str) {
        self.actions.push(Action::RunScript(Word::from_literal(script)));
    }
}

fn is_plain_ssh(word: &Word) -> bool {
    word.is_static()
        && word.text.split(' ').next() == Some("ssh")
        && !word.text.to_ascii_lowercase().contains("command")
}

/// Marks the range in which each word contains `placeholder`.
pub fn mark_placeholders<'w>(
    words: impl IntoIterator<Item = &'w Word>,
    placeholder: &str,
) -> Vec<Word> {
    let mark_word = |word: &Word| match (word.text.find(placeholder), word.text.rfind(placeholder))
    {
        (Some(first), Some(last)) if word.is_static() && first == last => Word {
            dynamic_range: Some(first..last + placeholder.len()),
            shape: Shape::Placeholder,
            ..word.clone()
        },
        (None, _) if !word.is_placeholder() => word.clone(),
        _ => Word { dynamic_range: Some(0..word.text.len()), shape: Shape::Text, ..word.clone() },
    };
    words.into_iter().map(mark_word).collect()
}
