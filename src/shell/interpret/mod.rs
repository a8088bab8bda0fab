//! Executes a syntax tree on sets of possible values, and records what it would do.
//!
//! Each step takes a [`State`] and returns an [`Outcome`]: the states after success and after failure.
//! Where paths meet, [`State::join`] merges them.

mod actions;
mod arithmetic;
mod builtins;
mod command;
mod deferred;
mod directory;
mod expand;
mod flow;
mod inline_code;
mod loops;
mod output;
mod parameters;
mod redirect;
mod shells;
mod state;
mod variables;
mod variants;
mod wrappers;

use compact_str::CompactString;
use deferred::DeferredCode;
use foldhash::HashSet;
use output::{Output, Stdin};
use state::{Outcome, State};
pub use variants::is_system_program;

use super::{
    Catalog, Script, Unresolved, Word,
    budget::{Budget, Budgeted, Result},
    parse::{Parser, ast::Statement},
    programs::handlers::PipedNames,
};

/// What is known about the shell before the script starts.
#[derive(Clone, Copy)]
pub struct Environment<'a> {
    pub catalog: &'a Catalog,
    /// The value of `$HOME`.
    pub home: Option<&'a str>,
    /// The absolute directory of the call.
    pub cwd: Option<&'a str>,
}

impl<'a> Environment<'a> {
    pub fn new(catalog: &'a Catalog) -> Self {
        Self { catalog, home: None, cwd: None }
    }
}

/// What a statement inherits from the statements around it.
#[derive(Clone)]
struct Context<'a> {
    stdin: &'a Stdin,
    /// What replaces the placeholders of `xargs` or `find`, if that is known.
    piped_names: Option<&'a PipedNames>,
    /// The wrapper, such as `sudo`, that everything runs under.
    elevated_by: Option<CompactString>,
    is_posix: bool,
    is_in_loop: bool,
    is_in_function: bool,
    /// A pipe or a substitution reads the output, so it is worth describing.
    captures_output: bool,
    /// The command comes from a string literal, and may never run.
    is_speculative: bool,
    /// How many times unrolled loops repeat the statement.
    repeat_count: usize,
}

impl Context<'_> {
    fn new() -> Self {
        Self {
            stdin: &Stdin::Inherited,
            piped_names: None,
            elevated_by: None,
            is_posix: false,
            is_in_loop: false,
            is_in_function: false,
            captures_output: false,
            is_speculative: false,
            repeat_count: 1,
        }
    }

    /// `break` and `return` do not leave a subshell.
    fn enter_subshell(&self) -> Self {
        Self { is_in_loop: false, is_in_function: false, ..self.clone() }
    }
}

/// The states from which `break`, `continue` or `return` left a block.
#[derive(Default)]
struct Jumps {
    innermost_loop: Option<State>,
    /// `break 2` or `return`, which may resume at any enclosing loop or function.
    outer: Option<State>,
}

pub(super) struct Interpreter<'a> {
    environment: Environment<'a>,
    budget: Budget,
    script: Script,
    jumps: Jumps,
    /// Traps, aliases and functions, which may run at any later point of the current process.
    deferred: Vec<DeferredCode>,
    /// The join of every state since the first of `deferred` was defined.
    later_states: Option<State>,
    called_functions: HashSet<*const Statement>,
    /// Each running function, with the names of its local variables.
    call_stack: Vec<(*const Statement, Vec<CompactString>)>,
}

impl Budgeted for Interpreter<'_> {
    fn get_budget(&mut self) -> &mut Budget {
        &mut self.budget
    }
}

impl<'a> Interpreter<'a> {
    pub fn new(environment: Environment<'a>, byte_count: usize) -> Result<Self> {
        Ok(Self::with_budget(environment, Budget::new(byte_count)?))
    }

    fn with_budget(environment: Environment<'a>, budget: Budget) -> Self {
        Self {
            environment,
            budget,
            script: Script::default(),
            jumps: Jumps::default(),
            deferred: Vec::new(),
            later_states: None,
            called_functions: HashSet::default(),
            call_stack: Vec::new(),
        }
    }

    pub fn analyze_text(mut self, text: &str) -> Result<Script> {
        let context = Context::new();
        self.with_deferred_scope(&context, |this| this.run_text(text, State::default(), &context))?;
        Ok(self.script)
    }

    pub fn analyze_words(mut self, words: &[&str]) -> Result<Script> {
        let words = words.iter().map(|word| Word::from_literal(*word)).collect();
        self.run_child_command(words, State::default(), &Context::new())?;
        Ok(self.script)
    }

    fn create_parser(&mut self, context: &Context) -> Parser<'_> {
        Parser {
            budget: &mut self.budget,
            unresolved: &mut self.script.unresolved,
            is_posix: context.is_posix,
        }
    }

    fn run_text(&mut self, text: &str, state: State, context: &Context) -> Result<Outcome> {
        let block = self.create_parser(context).parse_script(text)?;
        self.run_block(&block, state, context)
    }

    /// Runs the text of `word` in the current shell.
    fn run_script(&mut self, word: &Word, state: State, context: &Context) -> Result<Outcome> {
        if !word.is_literal() {
            self.mark_unresolved(Unresolved::HiddenScript);
        }
        self.with_depth_limit(|this| this.run_text(&word.text, state, context))
    }

    /// Runs the text of `word` in a new shell. `state` is that of its parent.
    fn run_child_script(&mut self, word: &Word, state: &State, context: &Context) -> Result {
        self.run_new_shell(word, state.enter_child_process(), context)
    }

    fn run_new_shell(&mut self, word: &Word, state: State, context: &Context) -> Result {
        let context = Context { captures_output: false, ..context.enter_subshell() };
        self.with_deferred_scope(&context, |this| this.run_script(word, state, &context))
    }

    fn mark_unresolved(&mut self, reason: Unresolved) {
        self.script.unresolved.get_or_insert(reason);
    }
}
