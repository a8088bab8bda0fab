//! The syntax tree that the interpreter runs. It keeps only what affects the analysis.

use std::rc::Rc;

use compact_str::CompactString;
use smallvec::SmallVec;

use crate::shell::Word;

pub type Block = Vec<Statement>;

pub struct Statement {
    pub command: Command,
    pub redirects: Vec<Redirect>,
    pub is_negated: bool,
}

pub enum Command {
    Simple(SimpleCommand),
    Pipeline(Vec<Statement>),
    /// Each statement runs if the status so far is its condition. That of the first is `Success`.
    AndOr(Vec<(Status, Statement)>),
    Group(Block),
    /// Also a background job or a coprocess.
    Subshell(Block),
    /// Each branch is a condition and a body.
    If {
        branches: Vec<(Block, Block)>,
        else_body: Block,
    },
    Case {
        subject: WordNode,
        arms: Vec<CaseArm>,
    },
    /// `while` runs its body on `Success`, and `until` on `Failure`.
    While {
        condition: Block,
        status: Status,
        body: Block,
    },
    For(Box<ForLoop>),
    Arithmetic(WordNode),
    /// The operands of `[[ … ]]`.
    Test(Vec<(TestOperand, WordNode)>),
    Function {
        names: Vec<WordNode>,
        body: Rc<Statement>,
    },
}

#[derive(Clone, Copy, PartialEq)]
pub enum Status {
    Success,
    Failure,
}

#[derive(Default)]
pub struct SimpleCommand {
    /// `time` and its option, which precede the command as a keyword.
    pub keywords: &'static [&'static str],
    /// The assignments, and then the program and its arguments.
    pub words: Vec<WordNode>,
    pub assignment_count: usize,
    /// The variables that a `{name}>file` redirect sets.
    pub descriptor_variables: Vec<Word>,
}

pub struct CaseArm {
    pub patterns: Vec<WordNode>,
    pub body: Block,
    pub falls_through: bool,
}

pub struct ForLoop {
    pub variable: WordNode,
    pub items: Vec<WordNode>,
    pub body: Block,
    /// `select` runs its body any number of times, for any of the items.
    pub is_select: bool,
    pub byte_count: usize,
}

#[derive(Clone, Copy)]
pub enum TestOperand {
    Text,
    File,
    Arithmetic,
    VariableName,
    Regex,
}

pub struct Redirect {
    pub operation: RedirectOperation,
    /// The file, or the text of a here-document. Brace expansion can give several.
    pub targets: Vec<WordNode>,
    pub is_stdin: bool,
    pub is_stderr: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum RedirectOperation {
    Read,
    Write,
    ReadWrite,
    /// `>&WORD`, which writes a file unless `WORD` is a descriptor.
    DuplicateOrWrite,
    Duplicate,
    Text,
}

#[derive(Default)]
pub struct WordNode {
    pub parts: SmallVec<Part, 1>,
    /// It has the form `NAME=VALUE` in a position where bash neither splits nor globs it.
    pub is_assignment: bool,
    /// The elements of `NAME=(…)`. `parts` is then only `NAME=`.
    pub elements: Option<Box<[WordNode]>>,
}

pub enum Part {
    Text(Word),
    Expansion(Box<Expansion>),
}

pub struct Expansion {
    pub kind: ExpansionKind,
    pub source: CompactString,
    pub is_quoted: bool,
}

pub enum ExpansionKind {
    Parameter(Parameter),
    Command(Block),
    /// `$(cat <<'END' … END)`, with the text that it yields unless `cat` is a function.
    Heredoc(CompactString),
    Process(Block),
    Arithmetic(WordNode),
    /// Text that does not parse.
    Invalid,
}

pub struct Parameter {
    pub name: CompactString,
    pub subscript: Subscript,
    pub operator: ParameterOperator,
    pub operand: WordNode,
}

pub enum Subscript {
    None,
    /// `[@]` or `$@`.
    EachElement,
    /// `[*]` or `$*`.
    JoinedElements,
    Index(WordNode),
}

#[derive(Clone, Copy, PartialEq)]
pub enum ParameterOperator {
    /// `$x`, and `${x:?message}`.
    Value,
    Length,
    /// `${x:-word}`.
    Default,
    /// `${x:=word}`.
    AssignDefault,
    RemovePrefix {
        is_longest: bool,
    },
    RemoveSuffix {
        is_longest: bool,
    },
    /// `${x:offset:length}`, whose operand is arithmetic.
    Substring,
    /// Any other operator that derives text from the value.
    Transform,
}

impl From<Command> for Statement {
    fn from(command: Command) -> Self {
        Self { command, redirects: Vec::new(), is_negated: false }
    }
}

impl From<Word> for WordNode {
    fn from(word: Word) -> Self {
        Self { parts: SmallVec::from([Part::Text(word)]), ..Self::default() }
    }
}

impl SimpleCommand {
    pub fn assigns_before_redirects(&self) -> bool {
        let has_only_assignments =
            self.assignment_count > 0 && self.assignment_count == self.words.len();
        has_only_assignments
            || self.words.iter().flat_map(WordNode::iter_expansions).any(Expansion::may_assign)
    }
}

impl Expansion {
    /// Whether it may set a variable of the current shell.
    pub fn may_assign(&self) -> bool {
        match &self.kind {
            ExpansionKind::Parameter(parameter) => {
                matches!(
                    parameter.operator,
                    ParameterOperator::AssignDefault | ParameterOperator::Substring
                ) || matches!(parameter.subscript, Subscript::Index(_))
                    || parameter.operand.iter_expansions().any(Self::may_assign)
            }
            ExpansionKind::Arithmetic(_) => true,
            _ => false,
        }
    }
}

impl WordNode {
    pub fn iter_expansions(&self) -> impl Iterator<Item = &Expansion> {
        self.parts.iter().filter_map(|part| match part {
            Part::Expansion(expansion) => Some(&**expansion),
            Part::Text(_) => None,
        })
    }

    /// Returns the word if it has nothing to expand.
    pub fn get_plain_word(&self) -> Option<&Word> {
        match (&self.parts[..], &self.elements) {
            ([Part::Text(word)], None) => Some(word),
            _ => None,
        }
    }

    /// Whether it is an unquoted `*`.
    pub fn is_wildcard(&self) -> bool {
        self.get_plain_word().is_some_and(|word| word.text == "*" && word.glob.is_some())
    }
}
