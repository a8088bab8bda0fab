//! Lists, pipelines and branches.

use super::{Context, Interpreter, Outcome, Output, State, Stdin, state::join_states};
use crate::shell::{
    budget::{Budgeted, Result},
    parse::ast::{Block, CaseArm, Command, Statement, Status, WordNode},
};

/// The cost of running a statement, in bytes of budget.
const STATEMENT_COST: usize = 2;

impl Interpreter<'_> {
    pub(super) fn run_block(
        &mut self,
        block: &[Statement],
        state: State,
        context: &Context,
    ) -> Result<Outcome> {
        let (mut outcome, mut entry) = (Outcome::from_success(state.clone()), state);
        for statement in block {
            // Code that seems unreachable is evaluated too, from the last state before it.
            entry = outcome.into_state().unwrap_or(entry);
            outcome = self.run_statement(statement, entry.clone(), context)?;
        }
        if block.len() > 1 {
            outcome.output = Output::Unknown;
        }
        Ok(outcome)
    }

    pub(super) fn run_statement(
        &mut self,
        statement: &Statement,
        mut state: State,
        context: &Context,
    ) -> Result<Outcome> {
        self.budget.consume(STATEMENT_COST + state.measure_cost())?;
        let redirects = self.apply_redirects(&statement.redirects, &mut state, context)?;
        let is_simple = matches!(statement.command, Command::Simple(_));
        // Several commands share the input of a compound command, so none of them has all of its text.
        let shared_input = Stdin::Pipe(Output::Unknown);
        let stdin = match redirects.stdin.as_ref().unwrap_or(context.stdin) {
            Stdin::Text(_) | Stdin::Pipe(_) if !is_simple => &shared_input,
            stdin => stdin,
        };
        let context = &Context { stdin, ..context.clone() };
        let failed_redirect = redirects.may_fail.then(|| state.clone());
        let mut outcome = match &statement.command {
            Command::Simple(command) => self.run_simple_command(command, state, context)?,
            Command::Pipeline(stages) => self.run_pipeline(stages, state, context)?,
            Command::AndOr(operands) => self.run_and_or(operands, state, context)?,
            command => self.with_depth_limit(|this| this.run_compound(command, state, context))?,
        };
        // Bash expands the redirects last, so they see what the words of the command assign.
        if let Command::Simple(command) = &statement.command
            && !statement
                .redirects
                .iter()
                .flat_map(|it| &it.targets)
                .all(|it| it.get_plain_word().is_some())
            && command.assigns_before_redirects()
            && let Some(mut assigned) = outcome.success.clone()
        {
            self.apply_redirects(&statement.redirects, &mut assigned, context)?;
        }
        outcome.failure = join_states(outcome.failure, failed_redirect);
        if redirects.changes_output {
            outcome.output = Output::Unknown;
        }
        if statement.is_negated {
            std::mem::swap(&mut outcome.success, &mut outcome.failure);
        }
        // It keeps values that the current state has dropped. Most of them are only copied.
        self.budget.consume(self.later_states.as_ref().map_or(0, State::measure_cost) / 4)?;
        self.record_later_states(&outcome);
        Ok(outcome)
    }

    fn run_compound(
        &mut self,
        command: &Command,
        mut state: State,
        context: &Context,
    ) -> Result<Outcome> {
        let context = &Context { captures_output: false, ..context.clone() };
        let outcome = match command {
            Command::Group(block) => self.run_block(block, state, context)?,
            Command::Subshell(block) => {
                self.run_block(block, state.clone(), &context.enter_subshell())?;
                Outcome::from_any_status(state)
            }
            Command::If { branches, else_body } => {
                self.run_if(branches, else_body, state, context)?
            }
            Command::Case { subject, arms } => self.run_case(subject, arms, state, context)?,
            Command::While { condition, status, body } => {
                self.run_while(condition, *status, body, state, context)?
            }
            Command::For(for_loop) => self.run_for(for_loop, state, context)?,
            Command::Arithmetic(expression) => {
                self.expand_arithmetic(expression, &mut state, context)?;
                Outcome::from_any_status(state)
            }
            Command::Test(operands) => self.run_extended_test(operands, state, context)?,
            Command::Function { names, body } => {
                self.define_function(names, body, state, context)?
            }
            Command::Simple(_) | Command::Pipeline(_) | Command::AndOr(_) => {
                Outcome::from_any_status(state)
            }
        };
        Ok(Outcome { output: Output::Unknown, ..outcome })
    }

    fn run_and_or(
        &mut self,
        operands: &[(Status, Statement)],
        state: State,
        context: &Context,
    ) -> Result<Outcome> {
        let (mut outcome, mut entry) = (Outcome::from_success(state.clone()), state);
        for (status, statement) in operands {
            entry = outcome.take_state(*status).unwrap_or(entry);
            outcome = outcome.join(self.run_statement(statement, entry.clone(), context)?);
        }
        Ok(outcome)
    }

    fn run_pipeline(
        &mut self,
        stages: &[Statement],
        state: State,
        context: &Context,
    ) -> Result<Outcome> {
        let (mut pipe, mut last) = (None, Outcome::default());
        for (index, stage) in stages.iter().enumerate() {
            let stdin = pipe.as_ref().unwrap_or(context.stdin);
            let captures_output = context.captures_output || index + 1 < stages.len();
            last = self.run_statement(
                stage,
                state.clone(),
                &Context { stdin, captures_output, ..context.enter_subshell() },
            )?;
            pipe = Some(Stdin::Pipe(std::mem::take(&mut last.output)));
        }
        let output = if let Some(Stdin::Pipe(output)) = pipe { output } else { Output::Unknown };
        // Zsh runs the last stage in the current shell.
        let state = last.into_state().map_or(state.clone(), |last| state.join(&last));
        Ok(Outcome { output, ..Outcome::from_any_status(state) })
    }

    fn run_if(
        &mut self,
        branches: &[(Block, Block)],
        else_body: &Block,
        mut state: State,
        context: &Context,
    ) -> Result<Outcome> {
        let mut outcome = Outcome::default();
        for (condition, body) in branches {
            let tested = self.run_block(condition, state.clone(), context)?;
            outcome = outcome.join(self.run_block(
                body,
                tested.success.unwrap_or_else(|| state.clone()),
                context,
            )?);
            state = tested.failure.unwrap_or(state);
        }
        Ok(outcome.join(self.run_block(else_body, state, context)?))
    }

    fn run_case(
        &mut self,
        subject: &WordNode,
        arms: &[CaseArm],
        mut state: State,
        context: &Context,
    ) -> Result<Outcome> {
        self.expand_single_word(subject, &mut state, context)?;
        let (mut outcome, mut fallthrough) = (Outcome::default(), None);
        for arm in arms {
            for pattern in &arm.patterns {
                self.expand_single_word(pattern, &mut state, context)?;
            }
            let entry =
                fallthrough.as_ref().map_or(state.clone(), |earlier| state.clone().join(earlier));
            let ended = self.run_block(&arm.body, entry, context)?;
            if arm.falls_through {
                fallthrough = join_states(
                    fallthrough,
                    join_states(ended.success.clone(), ended.failure.clone()),
                );
            }
            outcome = outcome.join(ended);
        }
        let has_default_arm = arms.iter().flat_map(|arm| &arm.patterns).any(WordNode::is_wildcard);
        Ok(if has_default_arm { outcome } else { outcome.join(Outcome::from_success(state)) })
    }
}
