//! Parses bash text into an [`ast`]. This is the only module that uses the parser crate.
//!
//! That crate is given the text with a [`mask`] over everything but the grammar, and finds the
//! statements and the ranges of their words. Each word is then read from the real text.

pub(super) mod ast;
mod braces;
mod compound;
mod escapes;
mod expansion;
mod heredoc;
mod mask;
mod redirect;
mod simple;
mod statement;
mod word;

use std::{ops::Range, panic::catch_unwind};

pub(super) use escapes::decode_c_escapes;
use heredoc::Heredoc;
use shuck_ast::Span;
use shuck_parser::parser::ParseResult;

use super::{
    Unresolved,
    budget::{Budget, Budgeted, LimitError, Result, STACK_SEGMENT_BYTES},
};

/// The parser crate stops itself at 1.5 MiB of stack.
const PARSER_STACK_BYTES: usize = 1792 * 1024;
/// The cost of starting it, in bytes of budget.
const PARSER_START_COST: usize = 16;
/// Its steps for each byte, with a wide margin.
const PARSER_FUEL_PER_BYTE: usize = 16;

/// What a truncated script most often lacks, and the largest script to try them on.
const MISSING_ENDINGS: [&str; 5] = ["\n%", "\n)", "\n}", "\nfi", "\ndone"];
const MAX_RECOVERED_BYTES: usize = 16 * 1024;

pub(super) struct Parser<'a> {
    pub budget: &'a mut Budget,
    /// Receives the first error. What can be parsed around it is still returned.
    pub unresolved: &'a mut Option<Unresolved>,
    /// The script is for `sh`, which may lack the syntax that is particular to bash.
    pub is_posix: bool,
}

/// The text that the spans of the parser crate refer to.
struct Source<'a> {
    text: &'a str,
    masked_text: &'a str,
    heredocs: &'a [Heredoc],
}

impl<'a> Source<'a> {
    fn get_text(&self, span: Span) -> &'a str {
        self.text.get(to_range(span)).unwrap_or_default()
    }
}

impl Budgeted for Parser<'_> {
    fn get_budget(&mut self) -> &mut Budget {
        self.budget
    }
}

impl Parser<'_> {
    pub fn parse_script(&mut self, text: &str) -> Result<ast::Block> {
        self.budget.consume(PARSER_START_COST + text.len())?;
        stacker::maybe_grow(PARSER_STACK_BYTES, STACK_SEGMENT_BYTES, || {
            let masked = mask::mask_source(text)?;
            let parsed = parse_grammar(&masked.text)?;
            let is_valid = parsed.as_ref().is_some_and(ParseResult::is_ok);
            // Bash drops or stops at a NUL, depending on how the text reaches it.
            if !is_valid || !masked.is_complete || text.contains('\0') {
                self.mark_syntax_error();
            }
            let recovered = if is_valid { None } else { self.recover_parse(&masked.text)? };
            let source = Source { text, masked_text: &masked.text, heredocs: &masked.heredocs };
            match recovered.or(parsed) {
                Some(parsed) => self.convert_block(&source, &parsed.file.body),
                None => Ok(Vec::new()),
            }
        })
    }

    /// The parser crate drops the line of an error, whose visible commands must still be evaluated.
    fn recover_parse(&mut self, masked_text: &str) -> Result<Option<ParseResult>> {
        for ending in MISSING_ENDINGS.iter().filter(|_| masked_text.len() <= MAX_RECOVERED_BYTES) {
            self.budget.consume(PARSER_START_COST + masked_text.len())?;
            let parsed = parse_grammar(&[masked_text, ending].concat())?;
            if parsed.as_ref().is_some_and(ParseResult::is_ok) {
                return Ok(parsed);
            }
        }
        Ok(None)
    }

    fn mark_unresolved(&mut self, reason: Unresolved) {
        self.unresolved.get_or_insert(reason);
    }

    fn mark_syntax_error(&mut self) {
        self.mark_unresolved(Unresolved::Syntax);
    }

    /// Records syntax that `dash` would read as more commands than bash does.
    fn mark_bash_only(&mut self) {
        if self.is_posix {
            self.mark_unresolved(Unresolved::Construct("syntax of bash in a script for sh"));
        }
    }
}

fn parse_grammar(masked_text: &str) -> Result<Option<ParseResult>> {
    let fuel = (PARSER_START_COST + masked_text.len()) * PARSER_FUEL_PER_BYTE;
    let parsed =
        catch_unwind(|| shuck_parser::parser::Parser::with_fuel(masked_text, fuel).parse()).ok();
    let diagnostics = parsed.iter().flat_map(|parsed| &parsed.diagnostics);
    let mut messages = diagnostics.map(|diagnostic| &diagnostic.message);
    if messages.any(|message| message.contains("too deep") || message.contains("too long")) {
        return Err(LimitError::Depth);
    }
    Ok(parsed)
}

fn to_range(span: Span) -> Range<usize> {
    span.start.offset()..span.end.offset()
}

/// Returns the length of the variable name that `text` starts with.
pub(super) fn measure_name(text: &str) -> usize {
    if text.starts_with(|character: char| character.is_ascii_digit()) {
        return 0;
    }
    text.bytes().take_while(|byte| byte.is_ascii_alphanumeric() || *byte == b'_').count()
}
