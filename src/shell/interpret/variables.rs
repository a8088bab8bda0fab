//! Assignments, and the variables that change what other commands do.

use super::{
    Context, Interpreter, State,
    state::{Value, Variable},
};
use crate::{
    pattern::star,
    policy::Effect,
    shell::{
        Shape, Unresolved, Word,
        budget::{Budgeted, Result},
        parse::{ast::WordNode, measure_name},
        programs::handlers::split_ssh_hosts,
    },
};

/// These change how a program reports or what it builds for, and never what it runs or loads.
/// In each list, a `*` matches any text.
const TRANSPARENT_VARIABLES: &str = "LANG LANGUAGE LC_* TZ TERM COLORTERM COLUMNS LINES IFS CI DEBUG VERBOSE QUIET LOG_LEVEL LOGLEVEL \
    NO_COLOR FORCE_COLOR CLICOLOR CLICOLOR_FORCE LS_COLORS LSCOLORS GREP_COLOR GREP_COLORS GCC_COLORS TIME_STYLE \
    TIMEFORMAT BLOCK_SIZE BLOCKSIZE SOURCE_DATE_EPOCH DEBIAN_FRONTEND DO_NOT_TRACK PORT RUST_LOG RUST_LOG_STYLE \
    RUST_BACKTRACE RUST_LIB_BACKTRACE RUST_MIN_STACK RUST_TEST_THREADS RUST_TEST_NOCAPTURE CARGO_TERM_* \
    CARGO_INCREMENTAL CARGO_BUILD_JOBS CARGO_NET_OFFLINE SQLX_OFFLINE PROPTEST_CASES NODE_ENV NODE_NO_WARNINGS \
    NODE_DISABLE_COLORS NEXT_TELEMETRY_DISABLED RAILS_ENV RACK_ENV APP_ENV MIX_ENV FLASK_ENV PYTHONUNBUFFERED \
    PYTHONDONTWRITEBYTECODE PYTHONHASHSEED PYTHONIOENCODING PYTHONUTF8 PYTHONFAULTHANDLER \
    PYTEST_DISABLE_PLUGIN_AUTOLOAD PIP_DISABLE_PIP_VERSION_CHECK PIP_NO_INPUT GOOS GOARCH GOMAXPROCS GOEXPERIMENT \
    GO111MODULE GOTRACEBACK CGO_ENABLED OMP_NUM_THREADS CUDA_VISIBLE_DEVICES TOKENIZERS_PARALLELISM \
    GIT_TERMINAL_PROMPT GIT_OPTIONAL_LOCKS GIT_AUTHOR_DATE GIT_COMMITTER_DATE DOCKER_BUILDKIT BUILDKIT_PROGRESS \
    HOMEBREW_NO_AUTO_UPDATE TF_LOG TF_IN_AUTOMATION";

/// The value of these is shell text that some program runs.
const COMMAND_VARIABLES: &str = "PAGER *_PAGER MANPAGER EDITOR *_EDITOR VISUAL BROWSER *_ASKPASS GIT_SSH *_COMMAND \
    GIT_EXTERNAL_DIFF RSYNC_RSH";

/// Bash expands the value of these again, or takes it as a function or an alias.
const EXPANDED_VARIABLES: &str = "PS0 PS1 PS2 PS4 BASH_ENV ENV";
const DEFINITION_VARIABLES: &str = "BASH_FUNC_* BASH_ALIASES BASH_CMDS SHELLOPTS BASHOPTS CDPATH GLOBIGNORE \
    GIT_CONFIG_KEY_* GIT_CONFIG_PARAMETERS";

/// These select which code a later command runs, or which service it contacts.
const EXECUTION_VARIABLES: &str = "*PATH path LD_* DYLD_* BASH* ENV SHELL ZDOTDIR GIT_* *_OPTIONS *_OPTS *OPT *FLAGS *_PROXY \
    *_proxy *_WRAPPER *_HOME *CONFIG CC CXX RUSTC CARGO_* PYTHON* PERL* npm_config_* NPM_CONFIG_* LESS* DOCKER_* \
    GH_HOST AWS_ENDPOINT_URL* *_INDEX_URL GOPROXY GOTOOLCHAIN TAPE POSIXLY_CORRECT GLOBIGNORE";

/// Settings of git whose value is a command.
const COMMAND_SETTINGS: &str = "*.pager pager.* *.editor *.sshcommand *.fsmonitor *.askpass *.external *.textconv \
    *.command *.cmd *.program *.clean *.smudge proxycommand localcommand";

/// The shell changes these itself, or ignores an assignment to them.
const VOLATILE_VARIABLES: &str = "_ REPLY OPTARG OPTIND MAPFILE COPROC* PWD DIRSTACK FUNCNAME GROUPS UID EUID PPID BASH* \
    EPOCH* HISTCMD SRANDOM COMP_* status argv pipestatus";

pub const EVALUATED_VARIABLE: Unresolved =
    Unresolved::Construct("a variable whose value is evaluated");
pub const SHELL_SETTING: Unresolved =
    Unresolved::Construct("a setting that changes how the shell reads commands");

fn is_listed(name: &str, list: &str) -> bool {
    list.split(' ')
        .any(|pattern| pattern == name || (pattern.contains('*') && star::matches(pattern, name)))
}

/// `NAME=VALUE`, `NAME+=VALUE` or `NAME[SUBSCRIPT]=VALUE`.
pub struct Assignment {
    /// With its subscript.
    pub target: Word,
    pub value: Word,
    is_append: bool,
}

impl Assignment {
    pub fn parse(word: &Word) -> Option<Self> {
        let (target, _) = word.get_static_prefix().split_once('=')?;
        let value =
            Word { has_literal_tilde: word.has_literal_tilde, ..word.slice_from(target.len() + 1) };
        Some(Self {
            target: Word::from_literal(target.trim_end_matches('+')),
            value,
            is_append: target.ends_with('+'),
        })
    }

    pub fn get_name(&self) -> &str {
        get_variable_name(&self.target)
    }

    /// Whether it sets where `cd` or `cd -` goes.
    pub fn affects_directory(&self) -> bool {
        matches!(self.get_name(), "HOME" | "OLDPWD")
    }

    /// Whether an allow rule for a command also covers it with this assignment before it.
    pub fn is_transparent(&self) -> bool {
        is_listed(self.get_name(), TRANSPARENT_VARIABLES)
            || (is_listed(self.get_name(), COMMAND_VARIABLES) && runs_nothing(&self.value))
    }

    pub fn affects_execution(&self) -> bool {
        affects_execution(self.get_name()) && !self.is_transparent()
    }
}

fn get_variable_name(target: &Word) -> &str {
    &target.text[..measure_name(&target.text)]
}

fn affects_execution(name: &str) -> bool {
    is_listed(name, EXECUTION_VARIABLES) || is_listed(name, COMMAND_VARIABLES)
}

/// Whether `value` turns a pager or an editor off.
fn runs_nothing(value: &Word) -> bool {
    matches!(&*value.text, "" | "cat" | "true" | "false" | ":")
}

impl Interpreter<'_> {
    /// Runs one assignment of a command that has no program.
    pub(super) fn run_assignment(
        &mut self,
        node: &WordNode,
        mut state: State,
        context: &Context,
    ) -> Result<State> {
        let mut result: Option<State> = None;
        for mut expanded in self.expand_words(std::slice::from_ref(node), &mut state, context)? {
            let mut assigned = state.clone();
            let elements = expanded.arrays.pop().map(|(_, elements)| elements);
            for word in &expanded.words {
                self.assign_in_shell(word, elements.clone(), &mut assigned, context)?;
            }
            result = Some(result.map_or(assigned.clone(), |result| result.join(&assigned)));
        }
        Ok(result.unwrap_or(state))
    }

    /// Runs an assignment that lasts. One that affects execution is a command, which a rule must allow.
    pub(super) fn assign_in_shell(
        &mut self,
        word: &Word,
        elements: Option<Value>,
        state: &mut State,
        context: &Context,
    ) -> Result {
        let Some(assignment) = self.check_assignment(word, state, context)? else {
            return self.record_assignment_command(word);
        };
        if assignment.affects_execution() {
            self.record_assignment_command(word)?;
        }
        if assignment.affects_directory() {
            self.mark_unresolved(Unresolved::Directory);
        }
        let variable = self.evaluate_assignment(&assignment, elements, state);
        self.budget.consume(variable.measure_cost())?;
        self.assign_variable(assignment.get_name(), variable, state);
        Ok(())
    }

    pub(super) fn evaluate_assignment(
        &mut self,
        assignment: &Assignment,
        elements: Option<Value>,
        state: &State,
    ) -> Variable {
        let (name, is_array) = (assignment.get_name(), elements.is_some());
        let elements = elements.unwrap_or_else(|| Value::from([assignment.value.clone()]));
        let mut elements: Value =
            elements.into_iter().map(|word| self.expand_tilde(word)).collect();
        // `[INDEX]=VALUE` puts an element at any position.
        let has_index = |word: &Word| word.text.starts_with('[') && word.text.contains('=');
        if is_array && elements.iter().any(has_index) {
            elements = Variable::create_unknown_value(name, Shape::Text);
        }
        let existing = state.get_variable(name);
        let has_subscript = name.len() < assignment.target.text.len();
        // Assigning a scalar to an array replaces only its first element.
        let was_array = existing.is_some_and(|it| it.values.iter().any(|value| value.len() > 1));
        if !assignment.is_append && !has_subscript && (is_array || !was_array) {
            return if is_array {
                Variable::new(name, [elements])
            } else {
                state.create_scalar(name, [elements])
            };
        }
        let unknown = Variable::create_unknown_value(name, Shape::Text);
        let update_value = |value: &Value| {
            let mut value = value.clone();
            match value.first_mut().filter(|_| !is_array && !has_subscript) {
                Some(first) if assignment.is_append => first.append(&elements[0]),
                Some(first) => *first = elements[0].clone(),
                None => value.extend(elements.iter().cloned()),
            }
            value
        };
        let may_be_inherited = existing.is_none_or(|variable| variable.may_be_inherited);
        let mut values: Vec<_> =
            existing.iter().flat_map(|variable| &variable.values).map(update_value).collect();
        if may_be_inherited || has_subscript {
            values.extend([elements.clone(), unknown]);
        }
        let has_untracked_elements = existing.is_some_and(|it| it.has_untracked_elements);
        Variable { may_be_inherited, has_untracked_elements, ..Variable::new(name, values) }
    }

    pub(super) fn assign_variable(&mut self, name: &str, variable: Variable, state: &mut State) {
        if !is_listed(name, VOLATILE_VARIABLES) {
            return state.set_variable(name, variable);
        }
        state.merge_variable(name, &variable);
        state.merge_variable(
            name,
            &Variable::new(name, [Variable::create_unknown_value(name, Shape::Text)]),
        );
    }

    /// Gives a variable an unknown value, as `read` does. If it `may_fail`, the old value remains possible.
    pub(super) fn assign_unknown_value(
        &mut self,
        target: &Word,
        may_fail: bool,
        state: &mut State,
        context: &Context,
    ) -> Result {
        self.check_assigned_name(target, state, context)?;
        let name = get_variable_name(target);
        let variable = Variable::new(name, [Variable::create_unknown_value(name, Shape::Text)]);
        if may_fail {
            state.merge_variable(name, &variable)
        } else {
            state.set_variable(name, variable)
        }
        Ok(())
    }

    /// Looks for commands in the name and the value of `word`. Returns `None` if its name is dynamic.
    pub(super) fn check_assignment(
        &mut self,
        word: &Word,
        state: &mut State,
        context: &Context,
    ) -> Result<Option<Assignment>> {
        let Some(assignment) = Assignment::parse(word) else {
            self.check_variable_name(word, state, context)?;
            return Ok(None);
        };
        self.check_variable_name(&assignment.target, state, context)?;
        let (name, value) = (assignment.get_name(), &assignment.value);
        let has_substitution =
            value.get_static_prefix().contains('`') || value.get_static_prefix().contains("$(");
        if (has_substitution && value.text.contains(['[', '(']) && value.text.ends_with([']', ')']))
            || (is_listed(name, EXPANDED_VARIABLES)
                && (value.text.contains(['$', '`', '\\']) || value.is_special_file()))
        {
            self.mark_unresolved(EVALUATED_VARIABLE);
        }
        if is_listed(name, DEFINITION_VARIABLES) {
            self.mark_unresolved(SHELL_SETTING);
        }
        if is_listed(name, COMMAND_VARIABLES) && !runs_nothing(value) {
            self.run_child_script(value, state, context)?;
        }
        Ok(Some(assignment))
    }

    /// Checks a variable that a loop or a builtin gives a value.
    pub(super) fn check_assigned_name(
        &mut self,
        target: &Word,
        state: &mut State,
        context: &Context,
    ) -> Result {
        self.check_variable_name(target, state, context)?;
        let name = get_variable_name(target);
        if matches!(name, "HOME" | "OLDPWD") {
            self.mark_unresolved(Unresolved::Directory);
        }
        if is_listed(name, DEFINITION_VARIABLES)
            || is_listed(name, EXPANDED_VARIABLES)
            || is_listed(name, COMMAND_VARIABLES)
        {
            self.mark_unresolved(SHELL_SETTING);
        }
        // `for path in …` is common in bash, where only `PATH` is special.
        if affects_execution(name) && name != "path" {
            let mut assignment = Word::from_literal(format!("{name}="));
            assignment.append(&Word::from_dynamic("", Shape::Text));
            self.record_assignment_command(&assignment)?;
        }
        Ok(())
    }

    /// Bash evaluates a subscript wherever it takes the name of a variable.
    pub(super) fn check_variable_name(
        &mut self,
        target: &Word,
        state: &mut State,
        context: &Context,
    ) -> Result {
        if !target.is_static() {
            self.mark_unresolved(Unresolved::Construct("a variable whose name is computed"));
        }
        let Some((_, subscript)) = target.text.split_once('[') else { return Ok(()) };
        let node = self.create_parser(context).parse_fragment(subscript)?;
        self.with_depth_limit(|this| this.expand_arithmetic(&node, state, context))
    }

    fn record_assignment_command(&mut self, assignment: &Word) -> Result {
        self.record_single_word_command(assignment, Effect::Unknown)
    }

    /// Evaluates `git -c KEY=VALUE` and `ssh -o KEY=VALUE`.
    pub(super) fn apply_setting(
        &mut self,
        setting: &Word,
        state: &State,
        context: &Context,
    ) -> Result {
        let prefix = setting.get_static_prefix();
        let key_length = prefix.find(['=', ' ']).unwrap_or(prefix.len());
        let key = prefix[..key_length].to_ascii_lowercase();
        let value = setting.slice_from(setting.text.ceil_char_boundary(key_length + 1));
        if key.starts_with("alias.") {
            self.mark_unresolved(Unresolved::Construct("an alias of git"));
        }
        if matches!(&*key, "hostname" | "proxyjump") {
            split_ssh_hosts(&value).iter().for_each(|host| self.record_host(host));
        } else if value.text.starts_with('!') {
            self.run_child_script(&value.slice_from(1), state, context)?;
        } else if is_listed(&key, COMMAND_SETTINGS) && !runs_nothing(&value) {
            self.run_child_script(&value, state, context)?;
        }
        Ok(())
    }
}
