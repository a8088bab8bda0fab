//! A command as its program's spec parses it.

use compact_str::CompactString;
use smallvec::SmallVec;

use super::Word;
use crate::policy::ArgumentKind;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Invocation {
    /// The canonical names of the program and its subcommands.
    pub names: SmallVec<CompactString, 2>,
    /// The name of the program as written, which may have a version.
    pub written_name: CompactString,
    /// The path by which the program is run, unless it is found on `PATH`.
    pub program_path: Option<Box<Word>>,
    pub options: Vec<ParsedOption>,
    pub operands: Vec<Argument>,
    /// No spec says whether the first operand is a subcommand.
    pub may_have_subcommand: bool,
    /// A dynamic word may become an option.
    pub may_have_more_options: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub struct ParsedOption {
    /// The first long name in the spec, or else the name as written. It includes its dashes.
    pub name: CompactString,
    /// The one-letter name, if the spec has one.
    pub letter: Option<char>,
    /// How many names precede it, if it belongs to that one program or subcommand.
    pub depth: Option<usize>,
    pub values: Vec<Argument>,
}

/// An operand, or the value of an option.
#[derive(Debug, Clone, PartialEq)]
pub struct Argument {
    pub word: Word,
    pub kind: ArgumentKind,
    /// It follows an option that the spec lacks, and may be the value of that option.
    pub may_be_option_value: bool,
    /// The index of the command's word that contains it.
    pub word_index: usize,
}

impl Invocation {
    pub(super) fn iter_values(&self) -> impl DoubleEndedIterator<Item = &Argument> + Clone {
        self.options.iter().flat_map(|option| &option.values)
    }

    pub fn iter_arguments(&self) -> impl Iterator<Item = &Argument> + Clone {
        self.iter_values().chain(&self.operands)
    }

    /// Records that any words may follow, as they do after an alias.
    pub(super) fn add_unknown_words(&mut self) {
        let word = Word { may_split: true, ..Word::from_dynamic("", super::Shape::Text) };
        self.operands.push(Argument {
            word,
            kind: ArgumentKind::Text,
            may_be_option_value: false,
            word_index: 0,
        });
        self.may_have_more_options = true;
    }

    pub(super) fn find_last_value(&self, kind: ArgumentKind) -> Option<&Word> {
        self.iter_values().rfind(|value| value.kind == kind).map(|value| &value.word)
    }
}

impl Argument {
    /// Whether it is compared with a pattern as a path.
    pub fn is_path(&self) -> bool {
        let text = &self.word.text;
        let is_remote = text.split('/').next().is_some_and(|start| start.contains(':'));
        !is_remote && (self.kind.is_file() || (self.kind.may_be_file() && text.contains('/')))
    }
}
