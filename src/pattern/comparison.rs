//! Three-valued comparison, for values that are only partly known.

/// The result of comparing a pattern with a value. `min` combines conditions that must all be true.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Match {
    No,
    /// It depends on the disk or on a run-time value.
    Possible,
    Certain,
}

impl From<bool> for Match {
    fn from(is_match: bool) -> Self {
        if is_match { Self::Certain } else { Self::No }
    }
}

impl Match {
    pub fn negate(self) -> Self {
        match self {
            Self::No => Self::Certain,
            Self::Possible => Self::Possible,
            Self::Certain => Self::No,
        }
    }

    pub fn any(values: impl Iterator<Item = Self>) -> Self {
        values.max().unwrap_or(Self::No)
    }
}
