//! Converts branches, loops and the other compound commands.

use std::ops::Range;

use shuck_ast::{
    CaseCommand, CaseTerminator, CompoundCommand, ConditionalBinaryOp, ConditionalCommand,
    ConditionalExpr, ConditionalUnaryOp, IfCommand, Span, StmtSeq, TimeCommand,
};

use super::{
    Parser, Source,
    ast::{CaseArm, Command, ForLoop, SimpleCommand, Status, TestOperand},
    to_range,
    word::is_word_boundary,
};
use crate::shell::{
    Word,
    budget::{Budgeted, Result},
};

impl Parser<'_> {
    pub(super) fn convert_compound(
        &mut self,
        source: &Source,
        compound: &CompoundCommand,
    ) -> Result<Command> {
        self.with_depth_limit(|this| this.convert_nested_compound(source, compound))
    }

    fn convert_nested_compound(
        &mut self,
        source: &Source,
        compound: &CompoundCommand,
    ) -> Result<Command> {
        Ok(match compound {
            CompoundCommand::BraceGroup(body) => Command::Group(self.convert_block(source, body)?),
            CompoundCommand::Subshell(body) => Command::Subshell(self.convert_block(source, body)?),
            CompoundCommand::Coproc(coproc) => {
                let name = coproc.name_span.map(|span| source.get_text(span));
                let descriptor_variables = name.into_iter().map(Word::from_literal).collect();
                let binding = SimpleCommand { descriptor_variables, ..SimpleCommand::default() };
                let name_expansions = vec![(
                    TestOperand::VariableName,
                    self.parse_fragment(name.unwrap_or_default())?,
                )];
                let job = Command::Subshell(vec![self.convert_statement(source, &coproc.body)?]);
                let commands = [Command::Test(name_expansions), Command::Simple(binding), job];
                Command::Group(commands.map(Into::into).into())
            }
            CompoundCommand::Time(time) => self.convert_time(source, time)?,
            CompoundCommand::If(command) => self.convert_if(source, command)?,
            CompoundCommand::Case(command) => self.convert_case(source, command)?,
            CompoundCommand::While(command) => {
                self.convert_while(source, &command.condition, Status::Success, &command.body)?
            }
            CompoundCommand::Until(command) => {
                self.convert_while(source, &command.condition, Status::Failure, &command.body)?
            }
            CompoundCommand::For(command) => match &command.targets[..] {
                [target] => {
                    let words = command.words.as_deref();
                    Command::For(
                        self.convert_for(source, target.span, words, &command.body)?.into(),
                    )
                }
                _ => {
                    self.reject_foreign_syntax();
                    Command::Group(self.convert_block(source, &command.body)?)
                }
            },
            CompoundCommand::Select(command) => {
                let words = Some(&command.words[..]);
                let converted =
                    self.convert_for(source, command.variable_span, words, &command.body)?;
                Command::For(ForLoop { is_select: true, ..converted }.into())
            }
            CompoundCommand::ArithmeticFor(command) => {
                let range =
                    to_range(command.left_paren_span).end..to_range(command.right_paren_span).start;
                let header = source.text.get(range).unwrap_or_default();
                // The whole header is evaluated before the loop, and all but its first clause in it.
                let repeated = header.split_once(';').map_or(header, |(_, repeated)| repeated);
                let repeated = if header.contains(['(', '`', '{']) { header } else { repeated };
                let condition = vec![Command::Arithmetic(self.parse_fragment(repeated)?).into()];
                let body = self.convert_block(source, &command.body)?;
                Command::Group(vec![
                    Command::Arithmetic(self.parse_fragment(header)?).into(),
                    Command::While { condition, status: Status::Success, body }.into(),
                ])
            }
            CompoundCommand::Arithmetic(command) => {
                self.convert_arithmetic(source, to_range(command.span))?
            }
            CompoundCommand::Conditional(command) => self.convert_test(source, command)?,
            CompoundCommand::Repeat(_)
            | CompoundCommand::Foreach(_)
            | CompoundCommand::Always(_) => self.reject_foreign_syntax(),
        })
    }

    fn convert_time(&mut self, source: &Source, time: &TimeCommand) -> Result<Command> {
        let Some(timed) = &time.command else { return Ok(Command::Group(Vec::new())) };
        let mut statement = self.convert_statement(source, timed)?;
        let first_command = match &mut statement.command {
            Command::Pipeline(stages) => &mut stages[0].command,
            command => command,
        };
        if let Command::Simple(simple) = first_command {
            simple.keywords = if time.posix_format { &["time", "-p"] } else { &["time"] };
        }
        Ok(Command::Group(vec![statement]))
    }

    fn convert_if(&mut self, source: &Source, command: &IfCommand) -> Result<Command> {
        let others = command.elif_branches.iter().map(|(condition, body)| (condition, body));
        let mut branches = Vec::new();
        for (condition, body) in
            [(&command.condition, &command.then_branch)].into_iter().chain(others)
        {
            branches
                .push((self.convert_block(source, condition)?, self.convert_block(source, body)?));
        }
        let else_body = command.else_branch.as_ref().map(|body| self.convert_block(source, body));
        Ok(Command::If { branches, else_body: else_body.transpose()?.unwrap_or_default() })
    }

    fn convert_case(&mut self, source: &Source, command: &CaseCommand) -> Result<Command> {
        let subject = self.parse_single_word(source.text, to_range(command.word.span))?;
        let mut arms = Vec::new();
        for item in &command.cases {
            let patterns =
                item.patterns.iter().map(|it| self.parse_fragment(source.get_text(it.span)));
            arms.push(CaseArm {
                patterns: patterns.collect::<Result<_>>()?,
                body: self.convert_block(source, &item.body)?,
                falls_through: item.terminator != CaseTerminator::Break,
            });
        }
        Ok(Command::Case { subject, arms })
    }

    fn convert_while(
        &mut self,
        source: &Source,
        condition: &StmtSeq,
        status: Status,
        body: &StmtSeq,
    ) -> Result<Command> {
        let condition = self.convert_block(source, condition)?;
        Ok(Command::While { condition, status, body: self.convert_block(source, body)? })
    }

    fn convert_for(
        &mut self,
        source: &Source,
        variable: Span,
        words: Option<&[shuck_ast::Word]>,
        body: &StmtSeq,
    ) -> Result<ForLoop> {
        Ok(ForLoop {
            variable: self.parse_fragment(source.get_text(variable))?,
            items: match words {
                Some(words) => self.convert_word_list(source, words)?,
                None => vec![self.parse_fragment("\"$@\"")?],
            },
            body: self.convert_block(source, body)?,
            is_select: false,
            byte_count: to_range(body.span).len(),
        })
    }

    /// The parser crate also takes the subshells of `((a) && (b))` for arithmetic, with a wrong end.
    fn convert_arithmetic(&mut self, source: &Source, range: Range<usize>) -> Result<Command> {
        let text = source.text.get(range.start..source.text.floor_char_boundary(range.end));
        let text = text.unwrap_or_default();
        let masked = source.masked_text.get(range);
        let inside = masked.and_then(|masked| masked.strip_prefix("((")?.strip_suffix("))"));
        if inside.is_some_and(|inside| inside.trim_matches([' ', ';']).is_empty()) {
            self.mark_bash_only();
            return self.parse_fragment(text).map(Command::Arithmetic);
        }
        self.mark_syntax_error();
        let script = text.rfind(')').and_then(|end| text.get(1..end)).unwrap_or_default();
        self.parse_script(script).map(Command::Subshell)
    }

    fn convert_test(&mut self, source: &Source, test: &ConditionalCommand) -> Result<Command> {
        // The parser crate also ends it at a `]]` inside a word, and drops the rest of that word.
        let before = source.masked_text.get(..to_range(test.span).end).unwrap_or_default();
        let is_own_word =
            before.strip_suffix("]]").is_some_and(|it| it.ends_with([' ', '\t', '\n', ')']));
        if !is_own_word || !is_word_boundary(source.text, before.len()) {
            self.mark_syntax_error();
        }
        if source.get_text(test.span).contains(['|', '&', '<', '>', '\n']) {
            self.mark_bash_only();
        }
        let operands = list_test_operands(&test.expression).into_iter();
        let operands =
            operands.map(|(kind, span)| Ok((kind, self.parse_fragment(source.get_text(span))?)));
        operands.collect::<Result<_>>().map(Command::Test)
    }
}

fn list_test_operands(expression: &ConditionalExpr) -> Vec<(TestOperand, Span)> {
    use ConditionalBinaryOp::{
        ArithmeticEq, ArithmeticGe, ArithmeticGt, ArithmeticLe, ArithmeticLt, ArithmeticNe,
        RegexMatch,
    };
    use ConditionalUnaryOp::{
        EmptyString, FdTerminal, NonEmptyString, Not, OptionSet, VariableSet,
    };
    let (mut pending, mut operands) = (vec![expression], Vec::new());
    while let Some(expression) = pending.pop() {
        match expression {
            ConditionalExpr::Binary(binary) => {
                let spans = [binary.left.span(), binary.right.span()];
                match binary.op {
                    ArithmeticEq | ArithmeticNe | ArithmeticLe | ArithmeticGe | ArithmeticLt
                    | ArithmeticGt => {
                        operands.extend(spans.map(|span| (TestOperand::Arithmetic, span)));
                    }
                    RegexMatch => operands.extend(spans.map(|span| (TestOperand::Regex, span))),
                    _ => pending.extend([&*binary.right, &*binary.left]),
                }
            }
            ConditionalExpr::Unary(unary) => match unary.op {
                Not | EmptyString | NonEmptyString | OptionSet | FdTerminal => {
                    pending.push(&unary.expr)
                }
                VariableSet => operands.push((TestOperand::VariableName, unary.expr.span())),
                _ => operands.push((TestOperand::File, unary.expr.span())),
            },
            ConditionalExpr::Parenthesized(inner) => pending.push(&inner.expr),
            operand => operands.push((TestOperand::Text, operand.span())),
        }
    }
    operands
}
