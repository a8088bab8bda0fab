//! What a script would do, as far as its text shows.

use std::{ops::Range, rc::Rc};

use smallvec::SmallVec;

use super::{GlobSyntax, Invocation, Shape, Word};
use crate::policy::Effects;

#[derive(Debug, Default, Clone, PartialEq)]
pub struct Script {
    /// Every simple command, once for each combination of the values of its variables.
    pub commands: Vec<Command>,
    pub files: Vec<FileAccess>,
    pub hosts: Vec<HostAccess>,
    /// The first part that the text does not determine. The other parts are still reported.
    pub unresolved: Option<Unresolved>,
    /// A command goes on to read code from the standard input of the script.
    pub reads_code_from_stdin: bool,
}

/// How a target is known, from the most to the least certain.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Evidence {
    /// A command, an output redirect or the argument of a tool.
    #[default]
    Explicit,
    /// An argument of a command, or an input redirect.
    Argument,
    /// A word that would be a file if its program takes files.
    BareOperand,
    /// A string literal in inline code.
    CodeLiteral,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Command {
    /// Never empty: the command as written, and then with each wrapper removed.
    pub variants: Vec<CommandVariant>,
    /// Each wrapper and then the program, parsed by their specs.
    pub invocations: Vec<Invocation>,
    /// The directories that it may run in, in the form of [`FileAccess::path`].
    /// Empty for the directory of the call.
    pub directories: Vec<String>,
    pub effects: Effects,
    /// The further effects that it has for some run-time values.
    pub possible_effects: Effects,
    pub evidence: Evidence,
}

/// One textual form of a command.
#[derive(Debug, Clone, PartialEq)]
pub struct CommandVariant {
    /// The words, joined by single spaces.
    pub text: String,
    /// `text` with the dashes inside messages and search terms replaced, if it has any.
    pub masked_text: Option<String>,
    /// Only transparent wrappers were removed, so an allow rule may match it.
    pub is_transparent: bool,
    /// The bytes of `text` from the first to the last dynamic part outside a message.
    /// An empty range at the end stands for the words that `xargs` adds.
    pub dynamic_range: Option<Range<usize>>,
    /// The least specific shape of those parts.
    pub shape: Shape,
    words: Rc<[Word]>,
    selection: WordSelection,
}

/// The indices of the words of a variant.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct WordSelection {
    pub head: SmallVec<usize, 3>,
    pub tail: Range<usize>,
}

impl WordSelection {
    pub fn iter_indices(&self) -> impl Iterator<Item = usize> + Clone {
        self.head.iter().copied().chain(self.tail.clone())
    }
}

impl CommandVariant {
    pub(super) fn new(words: &Rc<[Word]>, selection: WordSelection, is_transparent: bool) -> Self {
        let selected = || selection.iter_indices().map(|index| &words[index]);
        let mut text = String::with_capacity(selected().map(|word| word.text.len() + 1).sum());
        let (mut dynamic_range, mut shape) = (None::<Range<usize>>, Shape::Number);
        let mut dash_offsets = Vec::new();
        for (position, word) in selected().enumerate() {
            if position > 0 && !word.is_appended() {
                text.push(' ');
            }
            let is_message = word.message_offset.is_some() && !word.may_split;
            if let Some(part) = word.dynamic_range.as_ref().filter(|_| !is_message) {
                let start = dynamic_range.map_or(text.len() + part.start, |range| range.start);
                dynamic_range = Some(start..text.len() + part.end);
                shape = shape.max(word.shape);
            }
            if let Some(offset) = word.message_offset {
                let offsets = find_option_dashes(&word.text[offset as usize..]);
                dash_offsets.extend(offsets.map(|dash| text.len() + offset as usize + dash));
            }
            text.push_str(&word.text);
        }
        let masked_text = (!dash_offsets.is_empty()).then(|| {
            let mut bytes = text.clone().into_bytes();
            dash_offsets.into_iter().for_each(|offset| bytes[offset] = 0x01);
            String::from_utf8_lossy(&bytes).into_owned()
        });
        let words = words.clone();
        Self { text, masked_text, is_transparent, dynamic_range, shape, words, selection }
    }

    /// Returns the same variant for ask and deny rules only.
    pub(super) fn into_opaque(self) -> Self {
        Self { is_transparent: false, ..self }
    }

    pub fn iter_words(&self) -> impl Iterator<Item = &Word> {
        self.selection.iter_indices().map(|index| &self.words[index])
    }

    /// Returns the text with the quotes that keep the boundaries of its words.
    pub fn quote(&self) -> String {
        let words = self.iter_words().filter(|word| !word.is_appended());
        words.map(Word::quote).collect::<Vec<_>>().join(" ")
    }
}

/// Returns the offsets of the dashes that make a word of `message` look like an option.
fn find_option_dashes(message: &str) -> impl Iterator<Item = usize> {
    let mut is_word_start = true;
    message.bytes().enumerate().filter_map(move |(offset, byte)| {
        let is_option_dash = is_word_start && byte == b'-';
        is_word_start = is_option_dash || !byte.is_ascii_alphanumeric();
        is_option_dash.then_some(offset)
    })
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct FileAccess {
    /// Absolute, or from `~`, or relative to the directory of the call. Not normalised.
    pub path: String,
    pub access: AccessKind,
    pub evidence: Evidence,
    pub set: PathSet,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum AccessKind {
    Read,
    /// A read that shows the name or size of the file and none of its content, as `ls` does.
    List,
    /// A read of a key that the program uses and does not show.
    UseKey,
    Write,
    Delete,
    Unknown,
}

/// The files that a path stands for.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct PathSet {
    pub glob: Option<GlobSyntax>,
    pub extent: Extent,
    pub exclusions: Option<Rc<[Exclusion]>>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Extent {
    /// The path alone.
    #[default]
    Path,
    /// The path and, depending on the disk, anything under it: a recursive read or a copy into it.
    Subtree,
    /// The path and everything under it: a recursive delete, move or change.
    Tree,
}

/// What a recursive operation skips, with all that is under it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Exclusion {
    /// A pattern for a name at any depth, or a path in the form of [`FileAccess::path`].
    pub pattern: String,
    pub is_path: bool,
    /// A regular file that matches is not skipped.
    pub is_directory_only: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct HostAccess {
    /// A URL or a host name, as written.
    pub address: String,
    pub evidence: Evidence,
}

/// Why part of a script cannot be evaluated. Each message completes "asks because …".
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Unresolved {
    #[error(
        "the shell would expand the variable {0}, which the script does not set; write its value"
    )]
    Variable(String),
    #[error("the program or code to run is only known at run time; write it out")]
    Program,
    #[error("a file or host is only known at run time; name the files or the host")]
    Operand,
    #[error("the working directory is only known at run time; `cd` to a literal path")]
    Directory,
    #[error("a shell would run a script that is not in the request; write the commands out")]
    HiddenScript,
    #[error(
        "the command would read code from its input, which is not checked; pass the code as an argument"
    )]
    InteractiveInput,
    #[error("the text does not parse as bash")]
    Syntax,
    #[error("the script uses {0}, which is not supported")]
    Construct(&'static str),
}
