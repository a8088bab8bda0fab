//! Converts lists, pipelines and function definitions.

use std::rc::Rc;

use shuck_ast::{self as shuck, BinaryOp, Stmt, StmtSeq, StmtTerminator};

use super::{
    Parser, Source,
    ast::{Block, Command, Statement, Status},
};
use crate::shell::{Unresolved, budget::Result};

impl Parser<'_> {
    pub(super) fn convert_block(&mut self, source: &Source, list: &StmtSeq) -> Result<Block> {
        let convert = |statement: &Stmt| {
            let converted = self.convert_statement(source, statement)?;
            Ok(match statement.terminator {
                Some(StmtTerminator::Background(_)) => Command::Subshell(vec![converted]).into(),
                _ => converted,
            })
        };
        list.iter().map(convert).collect()
    }

    pub(super) fn convert_statement(
        &mut self,
        source: &Source,
        statement: &Stmt,
    ) -> Result<Statement> {
        let redirects = self.convert_redirects(source, &statement.redirects)?;
        let command = match &statement.command {
            shuck::Command::Simple(_) | shuck::Command::Builtin(_) | shuck::Command::Decl(_) => {
                Command::Simple(self.convert_simple_command(source, statement)?)
            }
            shuck::Command::Binary(binary) => self.convert_chain(source, statement, binary.op)?,
            shuck::Command::Compound(compound) => self.convert_compound(source, compound)?,
            shuck::Command::Function(function) => {
                // Zsh expands the name of a function.
                let names = function.header.entries.iter();
                let names =
                    names.map(|entry| self.parse_fragment(source.get_text(entry.word.span)));
                let names = names.collect::<Result<_>>()?;
                let body = Rc::new(self.convert_statement(source, &function.body)?);
                Command::Function { names, body }
            }
            shuck::Command::AnonymousFunction(_) => self.reject_foreign_syntax(),
        };
        Ok(Statement { command, redirects, is_negated: statement.negated })
    }

    /// Chains nest to the left and can be long, so they are flattened without recursion.
    fn convert_chain(
        &mut self,
        source: &Source,
        mut first: &Stmt,
        operator: BinaryOp,
    ) -> Result<Command> {
        let is_pipe = |operator| matches!(operator, BinaryOp::Pipe | BinaryOp::PipeAll);
        let mut operands = Vec::new();
        while let shuck::Command::Binary(binary) = &first.command
            && is_pipe(binary.op) == is_pipe(operator)
            && (operands.is_empty() || (!first.negated && first.redirects.is_empty()))
        {
            let status = if binary.op == BinaryOp::Or { Status::Failure } else { Status::Success };
            operands.push((status, &*binary.right));
            first = &binary.left;
        }
        operands.push((Status::Success, first));
        let statements = operands.into_iter().rev().map(|(status, operand)| {
            self.convert_statement(source, operand).map(|statement| (status, statement))
        });
        Ok(match is_pipe(operator) {
            true => Command::Pipeline(statements.map(|it| Ok(it?.1)).collect::<Result<_>>()?),
            false => Command::AndOr(statements.collect::<Result<_>>()?),
        })
    }

    pub(super) fn reject_foreign_syntax(&mut self) -> Command {
        self.mark_unresolved(Unresolved::Construct("syntax of another shell"));
        Command::Group(Vec::new())
    }
}
