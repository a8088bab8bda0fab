//! Expands words, once for each combination of the values of their variables.

use compact_str::CompactString;

use super::{Context, Interpreter, Output, State, state::Value};
use crate::shell::{
    GlobSyntax, Shape, Unresolved, Word,
    budget::{Budgeted, Result},
    parse::ast::{Expansion, ExpansionKind, ParameterOperator, Part, Subscript, WordNode},
};

/// Past this many combinations, a further variable has an unknown value.
const MAX_COMBINATIONS: usize = 64;
pub const DEFAULT_IFS: &str = " \t\n";
/// Splitting searches `IFS` for each character, so a longer one is unknown.
const MAX_IFS_BYTES: usize = 64;

/// The words for one combination of values.
#[derive(Default)]
pub struct ExpandedWords {
    pub words: Vec<Word>,
    /// The index of each `NAME=(…)` in `words`, with its elements.
    pub arrays: Vec<(usize, Value)>,
}

/// The possible values of one expansion.
pub(super) struct Slot {
    pub values: Vec<Value>,
    /// The variable that they come from. Its uses all have the same value in one combination.
    variable: Option<CompactString>,
    /// In combination `n` it has value `n / stride % values.len()`.
    stride: usize,
}

/// Builds the words for one combination.
struct FieldBuilder<'a> {
    slots: std::slice::Iter<'a, Slot>,
    combination: usize,
    /// `None` if the script has set `IFS` to something unknown.
    separators: Option<&'a str>,
    fields: Vec<Word>,
    current: Option<Word>,
    /// White space has just ended a field, so a separator that follows belongs to it.
    is_after_blank: bool,
}

impl Interpreter<'_> {
    pub(super) fn expand_words(
        &mut self,
        nodes: &[WordNode],
        state: &mut State,
        context: &Context,
    ) -> Result<Vec<ExpandedWords>> {
        self.expand_nodes(nodes, true, state, context)
    }

    /// Returns the possible values of a word that is neither split nor matched against files.
    pub(super) fn expand_single_word(
        &mut self,
        node: &WordNode,
        state: &mut State,
        context: &Context,
    ) -> Result<Vec<Word>> {
        let combinations = self.expand_nodes(std::slice::from_ref(node), false, state, context)?;
        Ok(combinations.into_iter().flat_map(|expanded| expanded.words).collect())
    }

    fn expand_nodes(
        &mut self,
        nodes: &[WordNode],
        splits: bool,
        state: &mut State,
        context: &Context,
    ) -> Result<Vec<ExpandedWords>> {
        let (mut slots, mut combination_count) = (Vec::<Slot>::new(), 1);
        // The slots with several values are few, since each multiplies the count.
        let mut varying: Vec<usize> = Vec::new();
        let all_nodes =
            nodes.iter().flat_map(|node| [node].into_iter().chain(node.elements.iter().flatten()));
        for expansion in all_nodes.flat_map(WordNode::iter_expansions) {
            let mut slot = self.evaluate_expansion(expansion, state, context)?;
            if expansion.may_assign() {
                varying.clear();
            }
            let is_same = |other: &&Slot| {
                other.variable.is_some()
                    && other.variable == slot.variable
                    && other.values.len() == slot.values.len()
            };
            if let Some(other) = varying.iter().map(|index| &slots[*index]).find(is_same) {
                slot.stride = other.stride;
            } else if combination_count * slot.values.len() > MAX_COMBINATIONS {
                slot.values = vec![create_dynamic_value(expansion, Shape::Text)];
            } else if slot.values.len() > 1 {
                (slot.stride, combination_count) =
                    (combination_count, combination_count * slot.values.len());
                varying.push(slots.len());
            }
            slots.push(slot);
        }

        let separators = match state.get_variable("IFS") {
            None => Some(DEFAULT_IFS),
            Some(ifs) => match &ifs.values[..] {
                [value] if !ifs.may_be_inherited => value
                    .first()
                    .filter(|it| it.is_static() && it.text.len() <= MAX_IFS_BYTES)
                    .map(|it| &*it.text),
                _ => None,
            },
        };
        let mut combinations = Vec::with_capacity(combination_count);
        for combination in 0..combination_count {
            let fields = Vec::with_capacity(nodes.len());
            let mut builder = FieldBuilder {
                slots: slots.iter(),
                combination,
                separators,
                fields,
                current: None,
                is_after_blank: false,
            };
            let mut arrays = Vec::new();
            for node in nodes {
                let first_field = builder.fields.len();
                builder.add_node(node, splits && !node.is_assignment);
                if let Some(elements) = &node.elements {
                    arrays.push((first_field, builder.add_array(elements)));
                }
                self.budget.consume(
                    builder.fields[first_field..]
                        .iter()
                        .map(|field| field.text.len())
                        .sum::<usize>()
                        / 2,
                )?;
            }
            combinations.push(ExpandedWords { words: builder.fields, arrays });
        }
        Ok(combinations)
    }

    pub(super) fn evaluate_expansion(
        &mut self,
        expansion: &Expansion,
        state: &mut State,
        context: &Context,
    ) -> Result<Slot> {
        let create_dynamic = |shape| vec![create_dynamic_value(expansion, shape)];
        let mut variable = None;
        let values = match &expansion.kind {
            ExpansionKind::Parameter(parameter) => {
                // A default changes the order of the values.
                let has_default = parameter.operator == ParameterOperator::Default;
                variable =
                    (!has_default && !expansion.may_assign()).then(|| parameter.name.clone());
                self.with_depth_limit(|this| {
                    this.evaluate_parameter(parameter, expansion, state, context)
                })?
            }
            ExpansionKind::Command(block) | ExpansionKind::Process(block) => {
                let context = Context { captures_output: true, ..context.enter_subshell() };
                let outcome =
                    self.with_depth_limit(|this| this.run_block(block, state.clone(), &context))?;
                match outcome.output {
                    _ if matches!(expansion.kind, ExpansionKind::Process(_)) => {
                        vec![Value::from([Word {
                            is_pipe: true,
                            ..Word::from_literal(&*expansion.source)
                        }])]
                    }
                    Output::Path(paths) => {
                        paths.into_iter().map(|path| Value::from([path])).collect()
                    }
                    Output::Shaped(shape) => create_dynamic(shape),
                    _ => create_dynamic(Shape::Text),
                }
            }
            ExpansionKind::Heredoc(_) if state.get_function("cat").is_some() => {
                self.mark_unresolved(Unresolved::Construct(
                    "a function named `cat` in a substitution",
                ));
                create_dynamic(Shape::Text)
            }
            ExpansionKind::Heredoc(text) => vec![Value::from([Word {
                has_literal_tilde: text.starts_with('~'),
                ..Word::from_literal(&**text)
            }])],
            ExpansionKind::Arithmetic(expression) => {
                self.with_depth_limit(|this| this.expand_arithmetic(expression, state, context))?;
                create_dynamic(Shape::Number)
            }
            ExpansionKind::Invalid => create_dynamic(Shape::Text),
        };
        self.budget
            .consume(values.iter().flatten().map(|word| 1 + word.text.len()).sum::<usize>() / 2)?;
        Ok(Slot { values, variable, stride: 1 })
    }

    /// Replaces a leading `~` in a value that is stored, where it is no longer at the start of a word.
    pub(super) fn expand_tilde(&self, word: Word) -> Word {
        let has_tilde =
            !word.has_literal_tilde && (word.text == "~" || word.text.starts_with("~/"));
        let Some(home) = self.environment.home.filter(|_| has_tilde) else { return word };
        let mut expanded = Word::from_literal(home);
        expanded.append(&word.slice_from(1));
        expanded
    }
}

pub(super) fn create_dynamic_value(expansion: &Expansion, shape: Shape) -> Value {
    Value::from([Word::from_dynamic(&expansion.source, shape)])
}

impl FieldBuilder<'_> {
    fn add_node(&mut self, node: &WordNode, splits: bool) {
        self.is_after_blank = false;
        if let Some(word) = node.get_plain_word().filter(|word| splits || word.glob.is_none()) {
            return self.fields.push(word.clone());
        }
        for part in &node.parts {
            match part {
                Part::Text(text) => {
                    self.append(&Word { glob: text.glob.filter(|_| splits), ..text.clone() }, node)
                }
                Part::Expansion(expansion) => self.add_expansion(expansion, splits, node),
            }
        }
        if !splits {
            self.current.get_or_insert_default();
        }
        self.end_field();
    }

    /// Moves the elements into the text of the last field, which is `NAME=`, and returns them.
    fn add_array(&mut self, nodes: &[WordNode]) -> Value {
        let first_field = self.fields.len();
        nodes.iter().for_each(|node| self.add_node(node, true));
        let elements: Value = self.fields.drain(first_field..).collect();
        if let Some(assignment) = self.fields.last_mut() {
            assignment.text.push('(');
            assignment.append(&Word { may_split: false, glob: None, ..Word::join(&elements) });
            assignment.text.push(')');
        }
        elements
    }

    fn add_expansion(&mut self, expansion: &Expansion, splits: bool, node: &WordNode) {
        let Some(slot) = self.slots.next() else { return };
        let value = &slot.values[self.combination / slot.stride % slot.values.len()];
        let is_each = matches!(&expansion.kind, ExpansionKind::Parameter(it) if matches!(it.subscript, Subscript::EachElement));
        let is_joined = matches!(&expansion.kind, ExpansionKind::Parameter(it) if matches!(it.subscript, Subscript::JoinedElements));
        if expansion.is_quoted && !is_each {
            self.current.get_or_insert_default();
        }
        for (index, element) in value.iter().enumerate() {
            match index {
                0 => {}
                // Bash joins the elements with the first separator, and splits the result.
                _ if splits && !expansion.is_quoted => {
                    self.split_at(self.separators.and_then(|it| it.chars().next()).unwrap_or(' '))
                }
                _ if splits && is_each => self.end_field(),
                _ if is_joined => self.append(&self.get_joining_separator(), node),
                _ => self.append(&Word::from_literal(" "), node),
            }
            if element.is_pipe && self.current.is_none() && node.parts.len() == 1 {
                self.current = Some(element.clone());
            } else if splits && !expansion.is_quoted && !element.is_pipe {
                self.add_unquoted(element, node);
            } else {
                self.append(
                    &Word { may_split: element.may_split && is_each && splits, ..element.clone() },
                    node,
                );
            }
        }
    }

    /// `"$*"` joins its elements with the first character of `IFS`.
    fn get_joining_separator(&self) -> Word {
        match self.separators {
            Some(separators) => Word::from_literal(&separators[..separators.ceil_char_boundary(1)]),
            None => Word::from_dynamic("$IFS", Shape::Text),
        }
    }

    fn add_unquoted(&mut self, value: &Word, node: &WordNode) {
        let Some(separators) = self.separators else {
            return self.append(
                &Word { may_split: true, ..Word::from_dynamic(&value.text, Shape::Text) },
                node,
            );
        };
        self.add_split_text(value, 0..value.get_static_prefix().len(), separators, node);
        if let Some(range) = value.dynamic_range.clone() {
            let may_split = value.shape == Shape::Text || separators != DEFAULT_IFS;
            let shape = if may_split { Shape::Text } else { value.shape };
            self.append(&Word { may_split, shape, ..value.slice(range.clone()) }, node);
            self.add_split_text(value, range.end..value.text.len(), separators, node);
        }
    }

    fn add_split_text(
        &mut self,
        value: &Word,
        range: std::ops::Range<usize>,
        separators: &str,
        node: &WordNode,
    ) {
        for (index, piece) in
            value.text[range.clone()].split_inclusive(|it| separators.contains(it)).enumerate()
        {
            let separator = piece.chars().next_back().filter(|last| separators.contains(*last));
            let text = &piece[..piece.len() - separator.map_or(0, char::len_utf8)];
            let is_first = index == 0 && range.start == 0;
            // The other bracket of a class may be in another part of the word.
            let has_wildcard = text.contains(['*', '?'])
                || (text.contains('[') && text.contains(']'))
                || (text.contains(['[', ']']) && node.parts.len() > 1);
            if !text.is_empty() {
                let glob = has_wildcard.then(|| value.glob.unwrap_or(GlobSyntax::Shell));
                let has_literal_tilde =
                    text.starts_with('~') && (value.has_literal_tilde || !is_first);
                self.append(&Word { glob, has_literal_tilde, ..Word::from_literal(text) }, node);
            }
            separator.into_iter().for_each(|separator| self.split_at(separator));
        }
    }

    /// A separator other than white space delimits a field even if that is empty.
    fn split_at(&mut self, separator: char) {
        let is_blank = DEFAULT_IFS.contains(separator);
        if !is_blank && !self.is_after_blank {
            self.current.get_or_insert_default();
        }
        self.is_after_blank = is_blank && (self.is_after_blank || self.current.is_some());
        self.end_field();
    }

    fn append(&mut self, part: &Word, node: &WordNode) {
        self.is_after_blank = false;
        let current = self.current.get_or_insert_default();
        // On an assignment the flag describes the start of the value.
        let starts_value = node.is_assignment
            && part.has_literal_tilde
            && current.text.find('=') == Some(current.text.len().wrapping_sub(1));
        current.append(part);
        current.has_literal_tilde |= starts_value;
    }

    fn end_field(&mut self) {
        self.fields.extend(self.current.take());
    }
}
