//! The state of a shell, in which each part is a small set of possible values.

use std::rc::Rc;

use compact_str::{CompactString, format_compact};
use smallvec::SmallVec;

use super::{Output, directory::DirectorySet};
use crate::shell::{
    Shape, Word,
    parse::ast::{Statement, Status},
};

/// Past these bounds a variable has an unknown value, and a further name is not tracked.
const MAX_VALUES: usize = 32;
const MAX_VALUE_BYTES: usize = 16 * 1024;
const MAX_NAMES: usize = 128;
/// These have a default meaning while they are absent, so they are tracked past that bound.
const ALWAYS_TRACKED_NAMES: [&str; 3] = ["IFS", "PWD", "TMPDIR"];

/// The variable that contains the positional parameters.
pub const POSITIONAL_PARAMETERS: &str = "@";

/// The elements of an array. A scalar has one.
pub type Value = SmallVec<Word, 1>;

/// A small sorted map, shared between states until one changes it.
type NameMap<T> = Rc<Vec<(CompactString, Rc<T>)>>;

#[derive(Clone, Default, PartialEq)]
pub struct Variable {
    pub values: Vec<Value>,
    /// On some path the script has not set it, so it comes from the environment.
    pub may_be_inherited: bool,
    pub is_readonly: bool,
    /// It may be an array of which `values` has only the first element.
    pub has_untracked_elements: bool,
}

#[derive(Clone, Default)]
pub struct Function {
    pub bodies: Vec<Rc<Statement>>,
    /// On some path it is not defined, so its name runs a program.
    pub may_be_undefined: bool,
}

/// A name that is absent from a map has not been set by the script.
#[derive(Clone, Default)]
pub struct State {
    pub directories: DirectorySet,
    variables: NameMap<Variable>,
    functions: NameMap<Function>,
}

impl Variable {
    pub fn new(name: &str, values: impl IntoIterator<Item = Value>) -> Self {
        let mut variable = Self::default();
        values.into_iter().for_each(|value| variable.add_value(name, value));
        variable
    }

    /// A value that may be any text, or any number of elements.
    pub fn create_unknown_value(name: &str, shape: Shape) -> Value {
        Value::from([Word {
            may_split: shape == Shape::Text,
            ..Word::from_dynamic(&format_compact!("${name}"), shape)
        }])
    }

    /// Returns the cost of copying its values, in bytes of budget.
    pub fn measure_cost(&self) -> usize {
        self.values.iter().flatten().map(measure_word_cost).sum()
    }

    fn add_value(&mut self, name: &str, value: Value) {
        let is_too_large =
            value.iter().map(|word| 1 + word.text.len()).sum::<usize>() > MAX_VALUE_BYTES;
        if self.values.contains(&value) {
            return;
        }
        if self.values.len() < MAX_VALUES && !is_too_large {
            return self.values.push(value);
        }
        let is_number = matches!(&value[..], [word] if word.is_number());
        self.add_unknown_value(name, if is_number { Shape::Number } else { Shape::Text });
    }

    fn add_unknown_value(&mut self, name: &str, shape: Shape) {
        let unknown = Self::create_unknown_value(name, shape);
        if !self.values.contains(&unknown) {
            self.values.push(unknown);
        }
    }

    fn join(&mut self, name: &str, other: &Self) {
        other.values.iter().for_each(|value| self.add_value(name, value.clone()));
        self.may_be_inherited |= other.may_be_inherited;
        self.is_readonly |= other.is_readonly;
        self.has_untracked_elements |= other.has_untracked_elements;
    }

    fn covers(&self, name: &str, other: &Self) -> bool {
        let has_unknown = |shape| self.values.contains(&Self::create_unknown_value(name, shape));
        let covers_value = |value: &Value| {
            self.values.contains(value)
                || matches!(&value[..], [word] if word.is_number() && has_unknown(Shape::Number))
        };
        self.may_be_inherited >= other.may_be_inherited
            && self.is_readonly >= other.is_readonly
            && self.has_untracked_elements >= other.has_untracked_elements
            && (has_unknown(Shape::Text) || other.values.iter().all(covers_value))
    }
}

impl Function {
    fn join(&mut self, other: &Self) {
        for body in &other.bodies {
            if !self.contains_body(body) {
                self.bodies.push(body.clone());
            }
        }
        self.may_be_undefined |= other.may_be_undefined;
    }

    fn contains_body(&self, body: &Rc<Statement>) -> bool {
        self.bodies.iter().any(|own| Rc::ptr_eq(own, body))
    }
}

pub fn measure_word_cost(word: &Word) -> usize {
    1 + word.text.len() / 32
}

fn find_entry<'m, T>(map: &'m NameMap<T>, name: &str) -> Option<&'m Rc<T>> {
    map.binary_search_by(|(other, _)| other.as_str().cmp(name)).ok().map(|index| &map[index].1)
}

/// Returns false if the map is full.
fn set_entry<T>(map: &mut NameMap<T>, name: &str, value: Rc<T>) -> bool {
    match map.binary_search_by(|(other, _)| other.as_str().cmp(name)) {
        Ok(index) => Rc::make_mut(map)[index].1 = value,
        Err(index) if map.len() < MAX_NAMES || ALWAYS_TRACKED_NAMES.contains(&name) => {
            Rc::make_mut(map).insert(index, (name.into(), value))
        }
        Err(_) => return false,
    }
    true
}

/// `absent` is the entry of a name that one side lacks.
fn join_maps<T: Clone>(
    map: &mut NameMap<T>,
    other: &NameMap<T>,
    absent: &T,
    join: impl Fn(&str, &mut T, &T),
) {
    if Rc::ptr_eq(map, other) {
        return;
    }
    let before = map.clone();
    let only_in_other = other.iter().filter(|(name, _)| find_entry(&before, name).is_none());
    let pairs = before.iter().map(|(name, own)| (name, own, find_entry(other, name)));
    for (name, entry, counterpart) in
        pairs.chain(only_in_other.map(|(name, entry)| (name, entry, None)))
    {
        if !counterpart.is_some_and(|counterpart| Rc::ptr_eq(entry, counterpart)) {
            let mut joined = T::clone(entry);
            join(name, &mut joined, counterpart.map_or(absent, |counterpart| counterpart));
            set_entry(map, name, Rc::new(joined));
        }
    }
}

const INHERITED: Variable = Variable {
    values: Vec::new(),
    may_be_inherited: true,
    is_readonly: false,
    has_untracked_elements: false,
};
const UNDEFINED: Function = Function { bodies: Vec::new(), may_be_undefined: true };

impl State {
    /// Merges the paths that lead to `self` and to `other`.
    pub fn join(mut self, other: &Self) -> Self {
        self.directories.join(&other.directories);
        join_maps(&mut self.variables, &other.variables, &INHERITED, |name, own, other| {
            own.join(name, other)
        });
        join_maps(&mut self.functions, &other.functions, &UNDEFINED, |_, own, other| {
            own.join(other)
        });
        self
    }

    /// Whether `other`, which is `self` joined with a later state, adds nothing to evaluate.
    pub fn covers(&self, other: &Self) -> bool {
        let covers_variable = |(name, variable): &(CompactString, Rc<Variable>)| {
            self.get_variable(name).is_some_and(|own| own.covers(name, variable))
        };
        // A script that is parsed again in each pass has new bodies, so only the names are compared.
        let covers_function = |(name, function): &(CompactString, Rc<Function>)| {
            self.get_function(name).is_some_and(|own| {
                own.may_be_undefined >= function.may_be_undefined
                    && own.bodies.len() >= function.bodies.len().min(2)
            })
        };
        self.directories.covers(&other.directories)
            && (Rc::ptr_eq(&self.variables, &other.variables)
                || other.variables.iter().all(covers_variable))
            && other.functions.iter().all(covers_function)
    }

    /// Makes unknown each part that has grown since `earlier`, so that a loop reaches a fixed point.
    pub fn widen(mut self, earlier: &Self) -> Self {
        if !earlier.directories.covers(&self.directories) {
            self.directories.has_unknown = true;
        }
        self.update_variables(|name, variable| {
            if earlier.get_variable(name).is_some_and(|own| !own.covers(name, variable)) {
                let is_number = variable
                    .values
                    .iter()
                    .all(|value| matches!(&value[..], [word] if word.is_number()));
                variable
                    .add_unknown_value(name, if is_number { Shape::Number } else { Shape::Text });
            }
        });
        self
    }

    /// Whether the directory, `IFS` or a variable of `earlier` may have been set since `earlier`.
    pub fn changes(&self, earlier: &Self) -> bool {
        let is_changed = |(name, variable): &(CompactString, Rc<Variable>)| {
            match find_entry(&earlier.variables, name) {
                // Each call of a function restores the parameters.
                Some(own) if name == POSITIONAL_PARAMETERS => own != variable,
                Some(own) => !Rc::ptr_eq(own, variable),
                None => name == "IFS",
            }
        };
        !earlier.directories.is_identical(&self.directories)
            || self.variables.iter().any(is_changed)
    }

    /// Returns the cost of joining this state, which compares the values of each variable in pairs.
    pub fn measure_cost(&self) -> usize {
        let costs =
            self.variables.iter().map(|(_, it)| it.measure_cost() * (1 + it.values.len() / 8));
        let body_counts = self.functions.iter().map(|(_, it)| it.bodies.len().pow(2));
        (costs.sum::<usize>() + body_counts.sum::<usize>() / 8 + self.directories.measure_cost())
            / 4
    }

    pub fn get_variable(&self, name: &str) -> Option<&Variable> {
        find_entry(&self.variables, name).map(|variable| &**variable)
    }

    pub fn set_variable(&mut self, name: &str, variable: Variable) {
        match self.get_variable(name) {
            Some(existing) if existing.is_readonly => self.merge_variable(name, &variable),
            _ => drop(set_entry(&mut self.variables, name, Rc::new(variable))),
        }
    }

    /// Records an assignment that may not take place.
    pub fn merge_variable(&mut self, name: &str, other: &Variable) {
        let mut variable = self.get_variable(name).cloned().unwrap_or(INHERITED);
        variable.join(name, other);
        set_entry(&mut self.variables, name, Rc::new(variable));
    }

    /// Adds `value` to the values that the script may have given `name`.
    pub fn add_possible_value(&mut self, name: &str, value: Value) {
        let earlier_values = self.get_variable(name).into_iter().flat_map(|it| it.values.clone());
        self.set_variable(name, self.create_scalar(name, earlier_values.chain([value])));
    }

    /// Returns `name` after it is assigned one of `values`, which replaces only the first element of an array.
    pub fn create_scalar(&self, name: &str, values: impl IntoIterator<Item = Value>) -> Variable {
        let may_be_array = |value: &Value| {
            value.len() > 1 || value.iter().any(|it| it.may_split || it.glob.is_some())
        };
        let has_untracked_elements = self
            .get_variable(name)
            .is_some_and(|it| it.has_untracked_elements || it.values.iter().any(may_be_array));
        Variable { has_untracked_elements, ..Variable::new(name, values) }
    }

    /// Gives `name` the value that it has in `earlier`, or with `keeps_current` either value.
    pub fn restore_variable(&mut self, name: &str, earlier: &Self, keeps_current: bool) {
        let variable = earlier.get_variable(name).cloned().unwrap_or(INHERITED);
        if keeps_current {
            self.merge_variable(name, &variable)
        } else {
            self.set_variable(name, variable)
        }
    }

    fn update_variables(&mut self, mut update: impl FnMut(&str, &mut Variable)) {
        for (name, variable) in Rc::make_mut(&mut self.variables) {
            update(name, Rc::make_mut(variable));
        }
    }

    /// After code that the request does not contain, each variable and function may have changed.
    pub fn forget_definitions(&mut self) {
        self.update_variables(|name, variable| variable.add_unknown_value(name, Shape::Text));
        self.mark_functions_undefined();
    }

    pub fn mark_functions_undefined(&mut self) {
        for (_, function) in Rc::make_mut(&mut self.functions) {
            Rc::make_mut(function).may_be_undefined = true;
        }
    }

    /// A child has only the variables and functions that were exported, which is not tracked.
    pub fn enter_child_process(&self) -> Self {
        let mut child = self.clone();
        Rc::make_mut(&mut child.variables)
            .retain(|(name, _)| name != "IFS" && name != POSITIONAL_PARAMETERS);
        child.update_variables(|_, variable| {
            (variable.may_be_inherited, variable.is_readonly) = (true, false)
        });
        child.mark_functions_undefined();
        child
    }

    pub fn get_function(&self, name: &str) -> Option<&Rc<Function>> {
        find_entry(&self.functions, name)
    }

    /// Returns false if too many functions are defined.
    pub fn define_function(&mut self, name: &str, body: &Rc<Statement>) -> bool {
        set_entry(
            &mut self.functions,
            name,
            Rc::new(Function { bodies: vec![body.clone()], may_be_undefined: false }),
        )
    }
}

/// `None` is a point that no path reaches.
pub fn join_states(first: Option<State>, second: Option<State>) -> Option<State> {
    match (first, second) {
        (Some(first), Some(second)) => Some(first.join(&second)),
        (first, second) => first.or(second),
    }
}

/// The states after a statement.
#[derive(Default)]
pub struct Outcome {
    pub success: Option<State>,
    pub failure: Option<State>,
    pub output: Output,
}

impl Outcome {
    pub fn from_success(state: State) -> Self {
        Self { success: Some(state), ..Self::default() }
    }

    pub fn from_any_status(state: State) -> Self {
        Self { success: Some(state.clone()), failure: Some(state), ..Self::default() }
    }

    pub fn join(self, other: Self) -> Self {
        Self {
            success: join_states(self.success, other.success),
            failure: join_states(self.failure, other.failure),
            output: self.output.join(other.output),
        }
    }

    pub fn iter_states_mut(&mut self) -> impl Iterator<Item = &mut State> {
        self.success.iter_mut().chain(&mut self.failure)
    }

    pub fn take_state(&mut self, status: Status) -> Option<State> {
        match status {
            Status::Success => self.success.take(),
            Status::Failure => self.failure.take(),
        }
    }

    /// Returns the state after either status.
    pub fn into_state(self) -> Option<State> {
        join_states(self.success, self.failure)
    }
}
