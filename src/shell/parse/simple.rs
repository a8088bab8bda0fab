//! Collects the words of a simple command, from each node that the parser crate uses for one.

use std::ops::Range;

use shuck_ast::{self as shuck, Assignment, AssignmentValue, BuiltinCommand, DeclOperand, Stmt};
use smallvec::SmallVec;

use super::{
    Parser, Source,
    ast::{SimpleCommand, WordNode},
    mask::mask_source,
    to_range,
};
use crate::shell::{Unresolved, Word, budget::Result};

/// The cost of a word beyond its text, in bytes of budget.
const WORD_COST: usize = 6;

#[derive(Clone, Copy, PartialEq)]
enum WordRole {
    Argument,
    Assignment,
    Array,
}

/// The ranges of a command's words in the text.
#[derive(Default)]
struct Layout(SmallVec<(Range<usize>, WordRole), 12>);

impl Layout {
    /// The parser crate splits some words in two, such as `[[a`, so adjacent ranges are merged.
    fn add_range(&mut self, range: Range<usize>, role: WordRole) {
        match self.0.last_mut() {
            _ if range.is_empty() => {}
            Some((last, _)) if last.end == range.start => last.end = range.end,
            _ => self.0.push((range, role)),
        }
    }

    fn add_words<'a>(&mut self, words: impl IntoIterator<Item = &'a shuck::Word>) {
        words.into_iter().for_each(|word| self.add_range(to_range(word.span), WordRole::Argument));
    }

    fn add_assignments(&mut self, assignments: &[Assignment]) {
        for assignment in assignments {
            let is_array = matches!(assignment.value, AssignmentValue::Compound(_));
            let role = if is_array { WordRole::Array } else { WordRole::Assignment };
            self.add_range(to_range(assignment.span), role);
        }
    }

    fn add_command(&mut self, source: &Source, command: &shuck::Command) {
        match command {
            shuck::Command::Simple(simple) => {
                self.add_assignments(&simple.assignments);
                self.add_words([&simple.name].into_iter().chain(&simple.args));
            }
            shuck::Command::Decl(declaration) => {
                self.add_assignments(&declaration.assignments);
                self.add_range(to_range(declaration.variant_span), WordRole::Argument);
                for operand in &declaration.operands {
                    match operand {
                        DeclOperand::Flag(word) | DeclOperand::Dynamic(word) => {
                            self.add_words([word])
                        }
                        DeclOperand::Name(name) => {
                            self.add_range(to_range(name.span), WordRole::Argument)
                        }
                        DeclOperand::Assignment(it) => {
                            self.add_assignments(std::slice::from_ref(it))
                        }
                    }
                }
            }
            shuck::Command::Builtin(builtin) => self.add_builtin(source, builtin),
            _ => {}
        }
    }

    fn add_builtin(&mut self, source: &Source, builtin: &BuiltinCommand) {
        let (name, span, assignments, first, rest) = match builtin {
            BuiltinCommand::Break(it) => {
                ("break", it.span, &it.assignments, &it.depth, &it.extra_args)
            }
            BuiltinCommand::Continue(it) => {
                ("continue", it.span, &it.assignments, &it.depth, &it.extra_args)
            }
            BuiltinCommand::Return(it) => {
                ("return", it.span, &it.assignments, &it.code, &it.extra_args)
            }
            BuiltinCommand::Exit(it) => {
                ("exit", it.span, &it.assignments, &it.code, &it.extra_args)
            }
        };
        self.add_assignments(assignments);
        // The parser crate keeps no span for the name.
        let start = self.0.last().map_or(to_range(span).start, |(last, _)| last.end);
        if let Some(offset) = source.text.get(start..).and_then(|text| text.find(name)) {
            self.add_range(start + offset..start + offset + name.len(), WordRole::Argument);
        }
        self.add_words(first.iter().chain(rest));
    }
}

impl Parser<'_> {
    pub(super) fn convert_simple_command(
        &mut self,
        source: &Source,
        statement: &Stmt,
    ) -> Result<SimpleCommand> {
        let mut layout = Layout::default();
        layout.add_command(source, &statement.command);
        let command = self.parse_layout(source.text, &layout)?;
        let last_range = layout.0.last().map_or(0..0, |(range, _)| range.clone());
        // To `sh`, the `&` of `a &>file b` ends a command.
        let splits_command = |redirect: &shuck::Redirect| {
            source.get_text(redirect.span).starts_with('&')
                && to_range(redirect.span).start < last_range.start
        };
        if statement.redirects.iter().any(splits_command) {
            self.mark_bash_only();
        }
        // The parser crate takes `a (b)` for two commands, and misses a keyword that a continued line
        // splits, the second `!` of `! ! a` and an assignment such as `a[ 1 ]=b`.
        let after =
            layout.0.last().and_then(|(last, _)| source.text.get(last.end..)).unwrap_or_default();
        let program = layout.0.get(command.assignment_count);
        let program =
            program.and_then(|(range, _)| source.text.get(range.clone())).unwrap_or_default();
        let opens_subscript =
            program.find('[').is_some_and(|offset| offset > 0 && !program.contains(']'));
        if after.trim_start_matches([' ', '\t']).starts_with('(')
            || program.contains("\\\n")
            || program == "!"
            || opens_subscript
        {
            self.mark_syntax_error();
        }
        Ok(command)
    }

    pub(super) fn convert_word_list(
        &mut self,
        source: &Source,
        words: &[shuck::Word],
    ) -> Result<Vec<WordNode>> {
        let mut layout = Layout::default();
        layout.add_words(words);
        Ok(self.parse_layout(source.text, &layout)?.words)
    }

    fn parse_layout(&mut self, text: &str, layout: &Layout) -> Result<SimpleCommand> {
        self.budget.consume(layout.0.len() * WORD_COST)?;
        let mut command =
            SimpleCommand { words: Vec::with_capacity(layout.0.len()), ..SimpleCommand::default() };
        for (range, role) in layout.0.iter().cloned() {
            let precedes_program = command.assignment_count == command.words.len();
            if let Some(descriptor) = find_descriptor(text, &range) {
                // What follows may be an assignment that the parser crate took for a word.
                if precedes_program {
                    self.mark_unresolved(Unresolved::Construct(
                        "a numbered redirect before its command",
                    ));
                }
                let name = descriptor.strip_prefix('{').map(|name| name.trim_end_matches('}'));
                command.descriptor_variables.extend(name.map(Word::from_literal));
                continue;
            }
            command.assignment_count += usize::from(precedes_program && role != WordRole::Argument);
            // Bash expands the braces in `export a={b,c}`, and not those in `a={b,c}`.
            let has_braces =
                !precedes_program && text.get(range.clone()).is_some_and(|it| it.contains(','));
            let first_index = command.words.len();
            match role {
                WordRole::Array => {
                    command.words.push(self.parse_array(text.get(range).unwrap_or_default())?)
                }
                WordRole::Assignment if !has_braces => {
                    command.words.push(self.parse_single_word(text, range)?)
                }
                _ => self.parse_word(text, range, &mut command.words)?,
            }
            for word in &mut command.words[first_index..] {
                word.is_assignment = role != WordRole::Argument;
            }
        }
        Ok(command)
    }

    /// Parses `NAME=(…)`.
    fn parse_array(&mut self, text: &str) -> Result<WordNode> {
        self.budget.consume(text.len())?;
        let masked_text = mask_source(text)?.text;
        let (Some(open), Some(masked_text)) =
            (masked_text.find('('), masked_text.strip_suffix(')'))
        else {
            self.mark_syntax_error();
            return self.parse_fragment(text);
        };
        let masked_elements = &masked_text[open + 1..];
        // The parser crate takes anything for an element. Bash abandons the line, and runs the next.
        if masked_elements.contains([';', '&', '|', '<', '>', '(', ')']) {
            self.mark_syntax_error();
            return self.parse_fragment(text);
        }
        if masked_elements.contains("]=") || masked_elements.contains("]+=") {
            self.mark_unresolved(Unresolved::Construct("an array subscript"));
        }
        let (mut elements, mut start) = (Vec::new(), open + 1);
        for element in masked_elements.split([' ', '\t', '\n']) {
            if !element.is_empty() {
                self.parse_word(text, start..start + element.len(), &mut elements)?;
            }
            start += element.len() + 1;
        }
        let name = self.parse_fragment(text.get(..open).unwrap_or_default())?;
        Ok(WordNode { elements: Some(elements.into()), ..name })
    }
}

/// Returns the `3` or `{name}` of a redirect, where the parser crate took it for a word.
fn find_descriptor<'a>(text: &'a str, range: &Range<usize>) -> Option<&'a str> {
    text.get(range.end..)?.trim_start_matches("\\\n").strip_prefix(['<', '>'])?;
    let word = text.get(range.clone())?;
    let name = word.strip_prefix('{').and_then(|name| name.strip_suffix('}'));
    let is_name = name.is_some_and(|name| !name.is_empty() && !name.contains([',', '.']));
    let is_number = word.split("\\\n").flat_map(str::bytes).all(|byte| byte.is_ascii_digit());
    (is_name || is_number).then_some(word)
}
