//! The builtins that change the state of the shell, which a spec cannot describe.

use super::{
    Context, Interpreter, Outcome, State,
    command::CommandBuilder,
    directory::DirectoryChange,
    expand::DEFAULT_IFS,
    state::{POSITIONAL_PARAMETERS, Value, Variable, join_states},
    variables::{Assignment, EVALUATED_VARIABLE},
};
use crate::{
    policy::ArgumentKind,
    shell::{
        AccessKind, Shape, Unresolved, Word,
        budget::Result,
        parse::ast::{TestOperand, WordNode},
        programs::{ParsedCommand, handlers::FileOperand},
    },
};

impl Interpreter<'_> {
    /// Returns whether the current program is such a builtin, and its spec has nothing to add.
    pub(super) fn run_builtin(
        &mut self,
        builder: &mut CommandBuilder,
        parsed: &mut ParsedCommand,
    ) -> Result<bool> {
        let name = builder.get_name().text.clone();
        match &*name {
            "test" | "[" => self.run_test(builder, parsed)?,
            "source" | "." => {
                let offset = builder.get_arguments().iter().position(|word| word.text != "--");
                let is_heredoc = match offset {
                    Some(offset) => {
                        self.run_script_file(builder, parsed, builder.start + 1 + offset)?
                    }
                    None => false,
                };
                builder.state.forget_definitions();
                // It was evaluated as a child process, so its `cd` was not followed.
                if is_heredoc {
                    let mut state = builder.state.clone();
                    state.directories.has_unknown = true;
                    builder.outcome = Some(Outcome::from_any_status(state));
                }
            }
            "export" | "declare" | "typeset" | "local" | "readonly" => {
                self.run_declaration(&name, builder)?
            }
            "unset" => self.run_unset(builder)?,
            "cd" | "pushd" | "popd" | "exit" | "break" | "continue" | "return" | "shift"
                if !builder.is_in_shell => {}
            "cd" | "pushd" | "popd" => self.run_directory_change(&name, builder),
            // With more arguments it reports an error, and the shell goes on.
            "exit" if builder.get_arguments().len() <= 1 => {
                builder.outcome = Some(Outcome::default())
            }
            "exit" => {}
            "break" | "continue" | "return" => self.run_jump(&name, builder),
            "shift" => shift_parameters(builder),
            "set" => {
                self.set_parameters(builder, parsed);
                return Ok(false);
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn run_directory_change(&mut self, name: &str, builder: &mut CommandBuilder) {
        let (home, unknown) = (Word::from_literal("~"), Word::from_dynamic("", Shape::Text));
        let is_option = |word: &&Word| matches!(&*word.text, "-L" | "-P" | "-e" | "--");
        let mut operands = builder.get_arguments().iter().skip_while(is_option);
        let change = match (name, operands.next(), operands.next()) {
            ("cd", None, _) => DirectoryChange::Enter(&home),
            ("cd", Some(target), None) if target.text == "-" => DirectoryChange::Previous,
            ("popd", None, _) => DirectoryChange::Pop,
            (_, Some(target), _) if target.text.starts_with(['-', '+']) => {
                DirectoryChange::Enter(&unknown)
            }
            ("cd", Some(target), None) => DirectoryChange::Enter(target),
            ("pushd", Some(target), None) => DirectoryChange::Push(target),
            _ => DirectoryChange::Enter(&unknown),
        };
        let mut changed = builder.state.clone();
        changed.directories.apply_change(change);
        if changed.directories.is_lost() {
            self.mark_unresolved(Unresolved::Directory);
        }
        let is_ancestor =
            |target: &Word| target.text.split('/').all(|name| matches!(name, "" | "." | ".."));
        let may_fail = !matches!(change, DirectoryChange::Enter(target) if is_ancestor(target));
        let failure = may_fail.then(|| builder.state.clone());
        builder.outcome = Some(Outcome { failure, ..Outcome::from_success(changed) });
    }

    /// Outside a loop or a function these do nothing, and the shell goes on.
    fn run_jump(&mut self, name: &str, builder: &mut CommandBuilder) {
        let (context, argument_count) = (&builder.context, builder.get_arguments().len());
        if !(if name == "return" { context.is_in_function } else { context.is_in_loop }) {
            return;
        }
        let is_innermost = name != "return" && argument_count == 0;
        let jumps =
            if is_innermost { &mut self.jumps.innermost_loop } else { &mut self.jumps.outer };
        *jumps = join_states(jumps.take(), Some(builder.state.clone()));
        if argument_count <= 1 {
            builder.outcome = Some(Outcome::default());
        }
    }

    fn run_test(&mut self, builder: &mut CommandBuilder, parsed: &mut ParsedCommand) -> Result {
        // Its operators are not options.
        (parsed.effects, parsed.possible_effects) =
            (parsed.effects.without(crate::policy::Effect::Unknown), Default::default());
        for index in builder.start + 2..builder.end {
            match builder.words[index - 1].text.as_bytes() {
                b"-v" => self.check_variable_name(
                    &builder.words[index],
                    &mut builder.state,
                    &builder.context,
                )?,
                [b'-', test] if b"bcdefghkprsuwxGLNOS".contains(test) => {
                    self.add_file_operand(builder, parsed, index, ArgumentKind::List)?
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Evaluates `[[ … ]]`.
    pub(super) fn run_extended_test(
        &mut self,
        operands: &[(TestOperand, WordNode)],
        entry: State,
        context: &Context,
    ) -> Result<Outcome> {
        let mut state = entry.clone();
        for (kind, node) in operands {
            if matches!(kind, TestOperand::Arithmetic) {
                self.expand_arithmetic(node, &mut state, context)?;
                continue;
            }
            for word in self.expand_single_word(node, &mut state, context)? {
                match kind {
                    TestOperand::File => {
                        self.record_file(FileOperand::new(word, AccessKind::List), &state)?
                    }
                    TestOperand::VariableName => {
                        self.check_variable_name(&word, &mut state, context)?
                    }
                    TestOperand::Regex => {
                        let name = "BASH_REMATCH";
                        state.set_variable(
                            name,
                            Variable::new(
                                name,
                                [Variable::create_unknown_value(name, Shape::Text)],
                            ),
                        );
                    }
                    TestOperand::Text | TestOperand::Arithmetic => {}
                }
            }
        }
        // Only the first operands are certain to be evaluated.
        Ok(Outcome::from_any_status(if operands.len() > 2 { state.join(&entry) } else { state }))
    }

    /// Evaluates `export`, `declare`, `typeset`, `local` and `readonly`.
    fn run_declaration(&mut self, name: &str, builder: &mut CommandBuilder) -> Result {
        let entry = builder.state.clone();
        // A subshell of a function has its local variables too.
        let is_local = !self.call_stack.is_empty() && !matches!(name, "export" | "readonly");
        let mut is_global = false;
        let (mut is_readonly, mut may_fail) =
            (name == "readonly", name == "local" && !builder.context.is_in_function);
        for index in builder.start + 1..builder.end {
            let (word, state, context) =
                (&builder.words[index], &mut builder.state, &builder.context);
            if word.text.starts_with(['-', '+']) {
                if !word.is_static()
                    || (name != "export" && word.text.contains(['i', 'n', 'l', 'u', 'c']))
                {
                    self.mark_unresolved(EVALUATED_VARIABLE);
                }
                is_readonly |= word.text.contains('r');
                is_global |= word.text.contains('g');
                may_fail |= name == "export" || !word.text.chars().all(|it| "-arxg".contains(it));
                continue;
            }
            let assignment = Assignment::parse(word);
            let variable_name = assignment.as_ref().map_or(&*word.text, Assignment::get_name);
            // `-g` sets the variable that a local one hides.
            let mut local_names = self.call_stack.iter().flat_map(|(_, names)| names);
            if is_global {
                self.budget.consume(local_names.clone().count())?;
                if local_names.any(|local_name| local_name == variable_name) {
                    self.mark_unresolved(Unresolved::Construct("`declare -g` of a local variable"));
                }
            }
            if let Some(assignment) = &assignment {
                let array =
                    builder.arrays.binary_search_by_key(&index, |(array_index, _)| *array_index);
                let elements = array.ok().map(|position| builder.arrays[position].1.clone());
                // A quoted list is parsed as an array if the variable is one.
                let value = &assignment.value.text;
                if elements.is_none() && value.starts_with('(') && value.ends_with(')') {
                    self.mark_unresolved(EVALUATED_VARIABLE);
                }
                self.assign_in_shell(word, elements, state, context)?;
                // An assignment before the name of the function hides the global variable too.
                if is_global && is_local && entry.get_variable(variable_name).is_some() {
                    state.restore_variable(variable_name, &entry, true);
                }
            } else {
                self.check_variable_name(word, state, context)?;
                // It is unset, unless it is already local or is assigned before the call.
                if is_local && !is_global {
                    let text = if variable_name == "IFS" { DEFAULT_IFS } else { "" };
                    state
                        .add_possible_value(variable_name, Value::from([Word::from_literal(text)]));
                    self.budget.consume(state.measure_cost())?;
                }
            }
            if is_readonly {
                state.merge_variable(
                    variable_name,
                    &Variable { is_readonly, ..Variable::default() },
                );
            }
            self.call_stack
                .last_mut()
                .filter(|_| is_local && !is_global)
                .into_iter()
                .for_each(|(_, names)| names.push(variable_name.into()));
        }
        if may_fail {
            builder.state = entry.join(&builder.state);
        }
        Ok(())
    }

    fn run_unset(&mut self, builder: &mut CommandBuilder) -> Result {
        let has_options = builder.get_arguments().iter().any(|word| word.text.starts_with('-'));
        for index in builder.start + 1..builder.end {
            let (word, state) = (&builder.words[index], &mut builder.state);
            if state.get_function(&word.text).is_some() {
                state.mark_functions_undefined();
            }
            // In a function it may uncover the variable of a caller. Without `IFS`, the default applies.
            let is_certain = !has_options
                && self.call_stack.is_empty()
                && !word.text.contains('[')
                && word.text != "IFS";
            if is_certain {
                self.check_assigned_name(word, state, &builder.context)?;
                self.assign_variable(&word.text, Variable::new(&word.text, [Value::new()]), state);
            } else if word.text == "IFS" && !has_options && self.call_stack.is_empty() {
                state.set_variable(
                    "IFS",
                    Variable::new("IFS", [Value::from([Word::from_literal(DEFAULT_IFS)])]),
                );
            } else if !word.text.starts_with('-') {
                self.assign_unknown_value(word, true, state, &builder.context)?;
            }
        }
        Ok(())
    }

    /// Evaluates `set -- a b` and `set a b`.
    fn set_parameters(&mut self, builder: &mut CommandBuilder, parsed: &ParsedCommand) {
        let arguments = builder.get_arguments();
        let value = match arguments.split_first() {
            Some((first, rest)) if first.text == "--" => {
                rest.iter().map(|word| self.expand_tilde(word.clone())).collect()
            }
            _ if parsed.invocation.operands.is_empty()
                && arguments.iter().all(|word| word.text != "--") =>
            {
                return;
            }
            _ => Variable::create_unknown_value(POSITIONAL_PARAMETERS, Shape::Text),
        };
        builder
            .state
            .set_variable(POSITIONAL_PARAMETERS, Variable::new(POSITIONAL_PARAMETERS, [value]));
    }
}

fn shift_parameters(builder: &mut CommandBuilder) {
    let Some(parameters) = builder.state.get_variable(POSITIONAL_PARAMETERS) else { return };
    let count =
        builder.get_arguments().first().map_or(Some(1), |count| count.text.parse::<usize>().ok());
    let shift_value = |value: &Value| match count {
        Some(count) if value.iter().take(count).all(|it| it.glob.is_none() && !it.may_split) => {
            Value::from(value.get(count..).unwrap_or(value))
        }
        _ => Variable::create_unknown_value(POSITIONAL_PARAMETERS, Shape::Text),
    };
    let shifted = Variable::new(POSITIONAL_PARAMETERS, parameters.values.iter().map(shift_value));
    let shifted = Variable { may_be_inherited: parameters.may_be_inherited, ..shifted };
    builder.state.set_variable(POSITIONAL_PARAMETERS, shifted);
}
