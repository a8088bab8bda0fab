//! A regex as a CEL value, so that `matches` compiles nothing when it runs.

use std::{any::Any, sync::Arc};

use cel::{
    ExecutionError,
    common::{
        types::{CelBool, CelString, DYN_TYPE, Type},
        value::{CowVal, StaticVal, Val},
    },
    context::VariableResolver,
};

use crate::pattern::Automaton;

/// Takes the place of `matches`.
pub const MATCHES: &str = "@matches";
/// With a position after it, the variable that takes the place of a regex's text.
pub const VARIABLE: &str = "@regex";

#[derive(Debug, Clone)]
pub struct Regex(pub(super) Arc<Automaton>);

pub fn matches<'b, 'v>(args: Vec<CowVal<'b, 'v>>) -> Result<CowVal<'b, 'v>, ExecutionError> {
    let operands = args[0].downcast_ref::<CelString>().zip(args[1].downcast_ref::<Regex>());
    let (text, Regex(regex)) = operands.ok_or(ExecutionError::MissingArgumentOrTarget)?;
    Ok(CowVal::owned(CelBool::from(regex.is_match(text.inner()))))
}

/// A call's variables, and one condition's regexes.
pub struct Scope<'a>(pub &'a dyn VariableResolver, pub &'a [Regex]);

impl VariableResolver for Scope<'_> {
    fn resolve<'b>(&'b self, name: &str) -> Option<CowVal<'b, 'b>> {
        match name.strip_prefix(VARIABLE) {
            Some(position) => Some(CowVal::Borrowed(self.1.get(position.parse::<usize>().ok()?)?)),
            None => self.0.resolve(name),
        }
    }
}

impl Val for Regex {
    fn get_type(&self) -> &Type {
        Self::cel_type()
    }

    fn cel_type() -> &'static Type {
        &DYN_TYPE
    }

    fn clone_as_boxed<'v>(&self) -> Box<dyn Val + 'v> {
        Box::new(self.clone())
    }

    fn as_any(&self) -> Option<&dyn Any> {
        Some(self)
    }
}

impl StaticVal for Regex {}
