//! The limits that keep the analysis of a script linear in its size.

use crate::limits;

pub(super) type Result<T = ()> = std::result::Result<T, LimitError>;

/// Stack that must be free for one level of nesting.
const LEVEL_STACK_BYTES: usize = 256 * 1024;
pub(super) const STACK_SEGMENT_BYTES: usize = 8 * 1024 * 1024;

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum LimitError {
    #[error("the shell text is over the limit of {} bytes", limits::SHELL_BYTES)]
    Size,
    #[error("the shell text nests past the limit of {} levels", limits::SHELL_DEPTH)]
    Depth,
    #[error("the shell text expands past the limit of {} words", limits::SHELL_BRACE_WORDS)]
    Braces,
    #[error("the shell text expands past the limit of {} times its size", limits::SHELL_GROWTH)]
    Growth,
}

#[derive(Clone, Copy)]
pub(super) struct Budget {
    pub remaining_bytes: usize,
    pub remaining_brace_words: usize,
    depth: usize,
}

impl Budget {
    pub fn new(byte_count: usize) -> Result<Self> {
        if byte_count > limits::SHELL_BYTES {
            return Err(LimitError::Size);
        }
        Ok(Self {
            remaining_bytes: limits::SHELL_BYTES + byte_count * limits::SHELL_GROWTH,
            remaining_brace_words: limits::SHELL_BRACE_WORDS,
            depth: 0,
        })
    }

    /// Charges for bytes that are copied or read again.
    pub fn consume(&mut self, byte_count: usize) -> Result {
        let remaining_bytes = self.remaining_bytes.checked_sub(byte_count);
        self.remaining_bytes = remaining_bytes.ok_or(LimitError::Growth)?;
        Ok(())
    }
}

/// A recursive pass that a [`Budget`] bounds.
pub(super) trait Budgeted: Sized {
    fn get_budget(&mut self) -> &mut Budget;

    /// Runs `inner` one level deeper.
    fn with_depth_limit<T>(&mut self, inner: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.get_budget().depth == limits::SHELL_DEPTH {
            return Err(LimitError::Depth);
        }
        self.get_budget().depth += 1;
        let result = stacker::maybe_grow(LEVEL_STACK_BYTES, STACK_SEGMENT_BYTES, || inner(self));
        self.get_budget().depth -= 1;
        result
    }
}
