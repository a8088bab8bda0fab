//! Loops. A short list is unrolled, and any other loop is repeated until its state is stable.

use super::{
    Context, Interpreter, Outcome, State,
    state::{Value, join_states},
};
use crate::shell::{
    Shape, Word,
    budget::Result,
    parse::ast::{Block, ForLoop, Status},
};

/// The most iterations, and bytes of loop bodies, that nested loops may unroll to.
const MAX_UNROLLED_ITERATIONS: usize = 64;
const MAX_UNROLLED_BYTES: usize = 32 * 1024;
/// The passes over a loop before the parts of the state that still change become unknown.
const EXACT_PASS_COUNT: usize = 2;

/// The states after one iteration.
struct Iteration {
    next: Option<State>,
    exit: Option<State>,
}

impl Interpreter<'_> {
    pub(super) fn run_while(
        &mut self,
        condition: &Block,
        status: Status,
        body: &Block,
        state: State,
        context: &Context,
    ) -> Result<Outcome> {
        self.find_fixed_point(state, context, |this, state, context| {
            let mut tested = this.run_block(condition, state.clone(), context)?;
            let entry = tested.take_state(status).unwrap_or(state);
            let next = this.run_block(body, entry, context)?.into_state();
            Ok(Iteration { next, exit: tested.into_state() })
        })
    }

    pub(super) fn run_for(
        &mut self,
        for_loop: &ForLoop,
        mut state: State,
        context: &Context,
    ) -> Result<Outcome> {
        let names = self.expand_single_word(&for_loop.variable, &mut state, context)?;
        for name in &names {
            self.check_assigned_name(name, &mut state, context)?;
        }
        let name = names.first().map_or("", |name| &name.text);
        let lists = self.expand_words(&for_loop.items, &mut state, context)?;
        let items: Vec<Word> = lists
            .iter()
            .flat_map(|list| &list.words)
            .map(|item| self.expand_tilde(item.clone()))
            .collect();
        let run_body = |this: &mut Self, values: &[Word], mut state: State, context: &Context| {
            let values =
                values.iter().map(|item| Value::from([Word { may_split: false, ..item.clone() }]));
            this.assign_variable(name, state.create_scalar(name, values), &mut state);
            this.run_block(&for_loop.body, state, context).map(Outcome::into_state)
        };

        let repeat_count = context.repeat_count.saturating_mul(items.len());
        let is_fixed_list =
            lists.len() == 1 && !for_loop.is_select && items.iter().all(Word::is_literal);
        if is_fixed_list
            && (1..=MAX_UNROLLED_ITERATIONS).contains(&repeat_count)
            && repeat_count * for_loop.byte_count <= MAX_UNROLLED_BYTES
        {
            let (context, mut exit) = (Context { repeat_count, ..context.clone() }, None);
            for item in items.chunks(1) {
                let run_once = |this: &mut Self, state, context: &Context| {
                    Ok(Iteration { next: run_body(this, item, state, context)?, exit: None })
                };
                let iteration = self.run_iteration(state.clone(), &context, run_once)?;
                (state, exit) =
                    (iteration.next.unwrap_or(state), join_states(exit, iteration.exit));
            }
            return Ok(Outcome::from_any_status(
                exit.map_or(state.clone(), |exit| state.join(&exit)),
            ));
        }
        // One unknown number stands for a long range. An empty list still has its body evaluated.
        let values = match items.len() {
            0 => vec![Word::default()],
            2.. if items.iter().all(Word::is_number) => {
                vec![Word::from_dynamic(&format!("${name}"), Shape::Number)]
            }
            _ => items,
        };
        self.find_fixed_point(state, context, |this, state, context| {
            Ok(Iteration {
                next: run_body(this, &values, state.clone(), context)?,
                exit: Some(state),
            })
        })
    }

    /// Adds the states of `break` and `continue` to both results, which covers either of them.
    fn run_iteration(
        &mut self,
        state: State,
        context: &Context,
        run: impl FnOnce(&mut Self, State, &Context) -> Result<Iteration>,
    ) -> Result<Iteration> {
        let enclosing = std::mem::take(&mut self.jumps);
        let Iteration { next, exit } =
            run(self, state, &Context { is_in_loop: true, ..context.clone() })?;
        let own = std::mem::replace(&mut self.jumps, enclosing);
        self.jumps.outer = join_states(self.jumps.outer.take(), own.outer.clone());
        let jumped = join_states(own.innermost_loop, own.outer);
        Ok(Iteration { next: join_states(next, jumped.clone()), exit: join_states(exit, jumped) })
    }

    fn find_fixed_point(
        &mut self,
        mut state: State,
        context: &Context,
        mut run: impl FnMut(&mut Self, State, &Context) -> Result<Iteration>,
    ) -> Result<Outcome> {
        let script = &self.script;
        let counts = (script.commands.len(), script.files.len(), script.hosts.len());
        for pass_count in 1.. {
            let Iteration { next, exit } = self.run_iteration(state.clone(), context, &mut run)?;
            let joined = next.map_or(state.clone(), |next| state.clone().join(&next));
            if state.covers(&joined) {
                state = exit.unwrap_or(joined);
                break;
            }
            state = if pass_count < EXACT_PASS_COUNT { joined } else { joined.widen(&state) };
            // The next pass finds all of these again.
            self.script.commands.truncate(counts.0);
            self.script.files.truncate(counts.1);
            self.script.hosts.truncate(counts.2);
        }
        Ok(Outcome::from_any_status(state))
    }
}
