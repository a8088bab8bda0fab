//! Functions, traps and aliases: code that is defined at one point and runs at another.

use std::rc::Rc;

use super::{
    Context, Interpreter, Outcome, State,
    state::{Function, POSITIONAL_PARAMETERS, Value, Variable, join_states},
};
use crate::shell::{
    Shape, Unresolved, Word,
    budget::{Budgeted, Result},
    parse::ast::{Statement, WordNode},
};

pub enum DeferredCode {
    Trap(Word),
    /// It runs with whatever words follow its name.
    Alias(Word),
    /// A function that has the name of a known program may be called by a later request too.
    Function {
        body: Rc<Statement>,
        shadows_program: bool,
    },
}

impl Interpreter<'_> {
    /// Runs `inner` as one process, and then the code that it deferred, from every state since then.
    pub(super) fn with_deferred_scope(
        &mut self,
        context: &Context,
        inner: impl FnOnce(&mut Self) -> Result<Outcome>,
    ) -> Result {
        let enclosing = (std::mem::take(&mut self.deferred), self.later_states.take());
        inner(self)?;
        while let Some(code) = self.deferred.pop()
            && let Some(state) = self.later_states.clone()
        {
            self.run_deferred_code(code, state, context)?;
        }
        (self.deferred, self.later_states) = enclosing;
        Ok(())
    }

    fn run_deferred_code(
        &mut self,
        code: DeferredCode,
        mut state: State,
        context: &Context,
    ) -> Result {
        let first_command = self.script.commands.len();
        match &code {
            DeferredCode::Function { body, shadows_program } => {
                if self.called_functions.insert(Rc::as_ptr(body)) || *shadows_program {
                    state.restore_variable(POSITIONAL_PARAMETERS, &State::default(), false);
                    self.run_function_body(body, state, context)?;
                }
            }
            DeferredCode::Trap(script) | DeferredCode::Alias(script) => {
                let after = self.run_script(script, state.clone(), context)?.into_state();
                if after.is_some_and(|after| after.changes(&state)) {
                    self.mark_unresolved(Unresolved::Construct(
                        "a trap or an alias that changes the directory or a variable",
                    ));
                }
            }
        }
        if matches!(code, DeferredCode::Alias(_)) {
            for command in &mut self.script.commands[first_command..] {
                for variant in &mut command.variants {
                    let end = variant.text.len();
                    variant.dynamic_range =
                        Some(variant.dynamic_range.as_ref().map_or(end, |it| it.start)..end);
                    variant.shape = Shape::Text;
                }
                command
                    .invocations
                    .iter_mut()
                    .for_each(crate::shell::Invocation::add_unknown_words);
            }
        }
        Ok(())
    }

    pub(super) fn defer_code(&mut self, code: DeferredCode, state: &State) {
        self.deferred.push(code);
        self.later_states = join_states(self.later_states.take(), Some(state.clone()));
    }

    pub(super) fn record_later_states(&mut self, outcome: &Outcome) {
        for state in [&outcome.success, &outcome.failure].into_iter().flatten() {
            self.later_states = self.later_states.take().map(|later| later.join(state));
        }
    }

    pub(super) fn define_function(
        &mut self,
        names: &[WordNode],
        body: &Rc<Statement>,
        mut state: State,
        context: &Context,
    ) -> Result<Outcome> {
        let mut shadows_program = false;
        for node in names {
            for name in self.expand_single_word(node, &mut state, context)? {
                shadows_program |= self.environment.catalog.find_program(&name.text).is_some();
                if !name.is_static() || !state.define_function(&name.text, body) {
                    self.mark_unresolved(Unresolved::Construct(
                        "a computed function name, or too many functions",
                    ));
                }
            }
        }
        self.defer_code(DeferredCode::Function { body: body.clone(), shadows_program }, &state);
        Ok(Outcome::from_success(state))
    }

    pub(super) fn call_function(
        &mut self,
        function: &Function,
        arguments: &[Word],
        state: &State,
        context: &Context,
    ) -> Result<Outcome> {
        let mut entry = state.clone();
        let arguments: Value =
            arguments.iter().map(|word| self.expand_tilde(word.clone())).collect();
        entry
            .set_variable(POSITIONAL_PARAMETERS, Variable::new(POSITIONAL_PARAMETERS, [arguments]));
        let mut result = None;
        for body in &function.bodies {
            self.called_functions.insert(Rc::as_ptr(body));
            result = join_states(result, self.run_function_body(body, entry.clone(), context)?);
        }
        let Some(mut result) = result else { return Ok(Outcome::default()) };
        result.restore_variable(POSITIONAL_PARAMETERS, state, false);
        Ok(Outcome::from_any_status(result))
    }

    fn run_function_body(
        &mut self,
        body: &Rc<Statement>,
        entry: State,
        context: &Context,
    ) -> Result<Option<State>> {
        if self.call_stack.iter().any(|(running, _)| *running == Rc::as_ptr(body)) {
            self.mark_unresolved(Unresolved::Construct("a recursive function"));
            return Ok(Some(entry));
        }
        self.call_stack.push((Rc::as_ptr(body), Vec::new()));
        let enclosing_jumps = std::mem::take(&mut self.jumps);
        let context = Context { is_in_loop: false, is_in_function: true, ..context.clone() };
        let outcome =
            self.with_depth_limit(|this| this.run_statement(body, entry.clone(), &context))?;
        let returned = std::mem::replace(&mut self.jumps, enclosing_jumps).outer;
        let mut result = join_states(outcome.into_state(), returned);
        // `local` may have run on only some paths, so both values remain possible.
        for name in self.call_stack.pop().into_iter().flat_map(|(_, names)| names) {
            result.iter_mut().for_each(|state| state.restore_variable(&name, &entry, true));
        }
        Ok(result)
    }
}
