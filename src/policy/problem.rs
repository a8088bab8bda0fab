//! What is wrong with a policy, and where.

use std::fmt;

use serde::Serialize;

/// One step from the top of a document toward a value.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Step {
    Key(String),
    Index(usize),
}

impl From<&str> for Step {
    fn from(key: &str) -> Self {
        Self::Key(key.into())
    }
}

impl From<usize> for Step {
    fn from(index: usize) -> Self {
        Self::Index(index)
    }
}

/// The way to a value, shown as `policies[0].rules[2].when`. A file's reader turns it into a line.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Place {
    /// Which of several merged files it is in.
    pub file: usize,
    pub steps: Vec<Step>,
}

impl Place {
    pub fn at(&self, step: impl Into<Step>) -> Self {
        let mut place = self.clone();
        place.steps.push(step.into());
        place
    }

    pub fn problem(&self, message: impl Into<String>, hint: impl Into<String>) -> Problem {
        Problem { place: self.clone(), message: message.into(), hint: hint.into() }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.steps.iter().enumerate().try_for_each(|(depth, step)| match step {
            Step::Key(key) if depth == 0 => write!(out, "{}", key.escape_debug()),
            Step::Key(key) => write!(out, ".{}", key.escape_debug()),
            Step::Index(index) => write!(out, "[{index}]"),
        })
    }
}

impl Serialize for Place {
    fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_str(self)
    }
}

/// An error or a warning.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Problem {
    pub place: Place,
    pub message: String,
    pub hint: String,
}

impl fmt::Display for Problem {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if !self.place.steps.is_empty() {
            write!(out, "{}: ", self.place)?;
        }
        write!(out, "{} ({})", self.message, self.hint)
    }
}

/// The errors that stop a policy from compiling. Never empty.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, thiserror::Error)]
#[error("{}", .0.iter().map(Problem::to_string).collect::<Vec<_>>().join("; "))]
pub struct Problems(pub Vec<Problem>);
