//! Carries out what the handlers of a spec return, and records files and hosts.

use super::{
    Context, Interpreter, Output, State, Stdin,
    command::CommandBuilder,
    deferred::DeferredCode,
    directory::DirectoryChange,
    variables::{Assignment, SHELL_SETTING},
};
use crate::{
    policy::{Effect, Trait},
    shell::{
        AccessKind, Evidence, Exclusion, FileAccess, HostAccess, PathSet, Shape, Unresolved, Word,
        budget::Result,
        programs::{
            ParsedCommand,
            handlers::{Action, FileOperand, Handler, evaluate_find, strip_scheme},
        },
    },
};

/// Options of the shell that change how it reads or expands later commands.
const PARSING_OPTIONS: [&str; 8] = [
    "keyword",
    "expand_aliases",
    "cdable_vars",
    "autocd",
    "lastpipe",
    "histexpand",
    "dotglob",
    "nocaseglob",
];

impl Interpreter<'_> {
    pub(super) fn run_handlers(
        &mut self,
        builder: &mut CommandBuilder,
        parsed: &mut ParsedCommand,
    ) -> Result {
        if parsed.traits.contains(Trait::ChangesShell) {
            self.mark_unresolved(SHELL_SETTING);
        }
        let invocation = &parsed.invocation;
        let has_statements =
            invocation.iter_arguments().any(|it| it.kind == crate::policy::ArgumentKind::Sql);
        let is_interactive = parsed.traits.contains(Trait::Interactive)
            || parsed.traits.contains(Trait::StdinSql) && !has_statements;
        let is_open =
            matches!(builder.context.stdin, Stdin::Inherited | Stdin::Pipe(Output::Unknown));
        self.script.reads_code_from_stdin |= is_interactive && is_open;
        let input = builder.context.stdin.get_text();
        self.run_handler(builder, parsed, |handler, _| handler.handle_arguments(input))
    }

    pub(super) fn run_find(
        &mut self,
        builder: &mut CommandBuilder,
        parsed: &mut ParsedCommand,
    ) -> Result {
        // Its tests are not options, and an unknown one does nothing.
        (parsed.effects, parsed.possible_effects) =
            (parsed.effects.without(Effect::Unknown), Default::default());
        let names = self.run_handler(builder, parsed, evaluate_find)?;
        builder.output = names.map_or(Output::Unknown, Output::FileNames);
        Ok(())
    }

    /// Calls `handle` with the arguments of the current program, and applies the actions that it adds.
    pub(super) fn run_handler<T>(
        &mut self,
        builder: &mut CommandBuilder,
        parsed: &mut ParsedCommand,
        handle: impl FnOnce(&mut Handler, &[Word]) -> Result<T>,
    ) -> Result<T> {
        let mut handler = Handler::new(parsed, builder.context.piped_names, &mut self.budget);
        let result = handle(&mut handler, builder.get_arguments())?;
        let Handler { actions, effects, possible_effects, writes_files, .. } = handler;
        parsed.effects |= effects;
        parsed.possible_effects |= possible_effects;
        if writes_files
            && (Effect::Read | Effect::RemoteRead | Effect::Unknown).contains(parsed.effects)
        {
            parsed.effects |= Effect::Write;
        }
        // With a bad option `read` fails, and a variable of the environment keeps its value.
        let has_options = parsed.invocation.options.iter().any(|option| option.letter != Some('r'));
        actions
            .into_iter()
            .try_for_each(|action| self.apply_action(action, has_options, builder))?;
        Ok(result)
    }

    fn apply_action(
        &mut self,
        action: Action,
        has_options: bool,
        builder: &mut CommandBuilder,
    ) -> Result {
        let (state, context) = (&mut builder.state, &builder.context);
        match action {
            Action::AccessFile(file) => self.record_file(file, state)?,
            Action::ContactHost(address) => self.record_host(&address),
            Action::ChangeDirectory(directory) => {
                state.directories.apply_change(DirectoryChange::Enter(&directory))
            }
            Action::RunScript(script) => self.run_child_script(&script, state, context)?,
            Action::RunRemoteScript(script) => {
                self.add_foreign_commands(builder, |this, context| {
                    this.run_child_script(&script, &State::default(), context)
                })?;
            }
            Action::DeferScript(script) => self.defer_code(DeferredCode::Trap(script), state),
            Action::DefineAlias(definition) => {
                Assignment::parse(&definition)
                    .into_iter()
                    .for_each(|it| self.defer_code(DeferredCode::Alias(it.value), state));
            }
            Action::RunCommand { words, names, directory } => {
                let mut state = state.clone();
                directory
                    .iter()
                    .for_each(|it| state.directories.apply_change(DirectoryChange::Enter(it)));
                let context = Context {
                    piped_names: Some(&names),
                    captures_output: false,
                    ..context.clone()
                };
                self.run_child_command(words, state, &context)?;
            }
            Action::ScanCode(code) => {
                if !code.is_static() && code.shape > Shape::Identifier {
                    self.mark_unresolved(Unresolved::Program);
                }
                self.scan_string_literals(&code, state, context)?;
            }
            Action::ApplySetting(setting) => self.apply_setting(&setting, state, context)?,
            Action::SetVariable(name) => {
                let is_exported_by_convention =
                    !name.text.contains(|it: char| it.is_ascii_lowercase());
                self.assign_unknown_value(
                    &name,
                    has_options && is_exported_by_convention,
                    state,
                    context,
                )?;
            }
            Action::SetShellOption(name) => self.check_shell_option(&name),
            Action::EvaluateArithmetic(expression) => {
                self.evaluate_arithmetic(&expression, state, context)?
            }
            Action::MarkUnresolved(reason) => self.mark_unresolved(reason),
        }
        Ok(())
    }

    pub(super) fn check_shell_option(&mut self, name: &Word) {
        if !name.is_static() || PARSING_OPTIONS.contains(&&*name.text) {
            self.mark_unresolved(SHELL_SETTING);
        }
    }

    /// Records `file` under each directory that the command may run in.
    pub(super) fn record_file(&mut self, file: FileOperand, state: &State) -> Result {
        let FileOperand { word, access, evidence, extent, exclusions } = file;
        if word.is_stream() {
            return Ok(());
        }
        let word = word.to_glob().unwrap_or(word);
        // Before bash 5.2, and in `sh`, `.*` also matches `..`.
        let may_be_parent = |name: &str| {
            name.starts_with('.') && matches!(&name[1..], "*" | "?" | ".*" | "?*" | "*." | "[.]")
        };
        let may_escape = word.glob.is_some()
            && word.text.rsplit('/').skip(1).any(may_be_parent)
            && access != AccessKind::List;
        if (!word.is_static() || may_escape) && evidence <= Evidence::Argument {
            self.mark_unresolved(Unresolved::Operand);
        }
        if state.directories.has_unknown && !word.text.starts_with(['/', '~']) {
            self.mark_unresolved(Unresolved::Directory);
        }
        let paths = state.directories.resolve_path(&word);
        // An excluded path is relative too, so it is kept only if there is one directory.
        let resolve_exclusion = |exclusion: &Exclusion| {
            if !exclusion.is_path {
                return Some(exclusion.clone());
            }
            match &state.directories.resolve_path(&Word::from_literal(&*exclusion.pattern))[..] {
                [path] if path.is_literal() => {
                    Some(Exclusion { pattern: path.text.to_string(), ..*exclusion })
                }
                _ => None,
            }
        };
        self.budget.consume(exclusions.as_ref().map_or(0, |exclusions| exclusions.len()))?;
        let exclusions: Option<std::rc::Rc<[_]>> =
            exclusions.map(|all| all.iter().filter_map(resolve_exclusion).collect());
        for path in paths {
            self.budget.consume(path.text.len())?;
            // `..` after any number of directories has no single normal form.
            let after_any_depth = path.text.split_once("**").filter(|_| path.glob.is_some());
            if after_any_depth.is_some_and(|(_, rest)| rest.split('/').any(|name| name == "..")) {
                self.mark_unresolved(Unresolved::Operand);
            }
            let exclusions = exclusions.clone();
            let set = PathSet { glob: path.glob, extent, exclusions };
            self.script.files.push(FileAccess {
                path: path.text.to_string(),
                access,
                evidence,
                set,
            });
        }
        Ok(())
    }

    /// Records a URL or a host name.
    pub(super) fn record_host(&mut self, address: &Word) {
        let prefix = address.get_static_prefix();
        let authority = strip_scheme(prefix).map_or(prefix, |rest| rest.trim_start_matches('/'));
        let end = authority.find(['/', '?', '#']);
        let name = &authority[..end.unwrap_or(authority.len())];
        // `curl` expands `{a,b}` and `[1-9]` itself.
        let is_pattern = name.contains('{') || (name.contains('[') && name.contains('-'));
        let is_complete = address.is_static() || end.is_some();
        if address.may_split || is_pattern || !is_complete {
            self.mark_unresolved(Unresolved::Operand);
        }
        if !name.is_empty() && is_complete {
            self.script
                .hosts
                .push(HostAccess { address: prefix.into(), evidence: Evidence::Argument });
        }
    }
}
