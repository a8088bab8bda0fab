//! Masks a script: makes text of the same length in which only the grammar is left.
//!
//! Quotes, escapes and expansions become filler, and comments and here-documents become blanks.
//! The parser then sees one level of plain words, where it is exact and takes linear time. A
//! mistake here cannot hide a command: each word is read again from the real text, where a bare
//! operator is a syntax error, and each substitution must parse on its own.

use std::ops::Range;

use super::heredoc::{Heredoc, PendingHeredoc};
use crate::limits::{SHELL_BYTES, SHELL_DEPTH, SHELL_GROWTH};
use crate::shell::budget::{LimitError, Result};

const FILLER: u8 = b'%';
/// The parser refuses a chain of a thousand operators, so one in this many becomes a `;`.
const MAX_CHAIN_OPERATORS: usize = 400;
/// The parser follows `time` and `coproc` to any depth, so those later in a pipeline are left as programs.
const MAX_KEYWORD_PREFIXES: usize = 2;

pub struct MaskedSource {
    pub text: String,
    /// In the order of their delimiters, each of which follows a plain `<` in `text`.
    pub heredocs: Vec<Heredoc>,
    /// Every quote, parenthesis, expansion and here-document is closed.
    pub is_complete: bool,
}

pub fn mask_source(text: &str) -> Result<MaskedSource> {
    let mut scanner = Scanner { output: text.as_bytes().to_vec(), ..Scanner::new(text) };
    scanner.scan_commands()?;
    let Scanner { output, heredocs, is_complete, .. } = scanner;
    match String::from_utf8(output) {
        Ok(text) => Ok(MaskedSource { text, heredocs, is_complete }),
        Err(_) => Ok(MaskedSource { text: String::new(), heredocs, is_complete: false }),
    }
}

/// Returns the length of the `$(…)`, `${…}`, `$[…]`, `<(…)` or `>(…)` that `text` starts with, if it is closed.
pub fn measure_expansion(text: &str) -> Result<Option<usize>> {
    let mut scanner = Scanner::new(text);
    scanner.skip_word_part()?;
    Ok(scanner.is_complete.then_some(scanner.offset))
}

pub fn is_operator(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\n' | b';' | b'&' | b'|' | b'<' | b'>' | b'(' | b')')
}

struct Scanner<'a> {
    text: &'a str,
    offset: usize,
    /// Expansions that are open here. Only what lies outside them all is written.
    depth: usize,
    output: Vec<u8>,
    heredocs: Vec<Heredoc>,
    is_complete: bool,
    /// Bytes that this pass or the parser must read more than once.
    rescanned_bytes: usize,
}

/// The constructs that are open in one list of commands.
#[derive(Default)]
struct ListState {
    parenthesis_depth: usize,
    brace_depth: usize,
    /// A keyword has been read whose name a `{` may follow.
    takes_body: bool,
    /// The count of open parentheses at each open `case`, whose patterns end in a lone `)`.
    cases: Vec<usize>,
    pending: Vec<PendingHeredoc>,
    is_in_command: bool,
    operator_count: usize,
    /// How many times `time` or `coproc` has been read since the last plain command.
    prefix_count: usize,
}

impl<'a> Scanner<'a> {
    fn new(text: &'a str) -> Self {
        Self {
            text,
            offset: 0,
            depth: 0,
            output: Vec::new(),
            heredocs: Vec::new(),
            is_complete: true,
            rescanned_bytes: 0,
        }
    }

    fn get_rest(&self) -> &'a [u8] {
        &self.text.as_bytes()[self.offset..]
    }

    fn fill_range(&mut self, range: Range<usize>, byte: u8) {
        if self.depth == 0
            && let Some(output) = self.output.get_mut(range)
        {
            output.fill(byte);
        }
    }

    fn blank_out(&mut self, length: usize) {
        self.fill_range(self.offset..self.offset + length, b' ');
        self.offset += length;
    }

    /// Scans to the end of the text or, inside a substitution, past its closing parenthesis.
    fn scan_commands(&mut self) -> Result {
        let mut list = ListState::default();
        loop {
            match self.get_rest() {
                [] => {
                    self.is_complete &= self.depth == 0;
                    break;
                }
                [b' ' | b'\t', ..] => self.offset += 1,
                [b'\\', b'\n', ..] => self.blank_out(2),
                [b'#', ..] if !self.text[..self.offset].ends_with(')') => {
                    self.blank_out(
                        memchr::memchr(b'\n', self.get_rest()).unwrap_or(self.get_rest().len()),
                    );
                }
                [b'\n' | b';', ..] => self.scan_separator(&mut list),
                [b'<' | b'>', b'(', ..] => self.scan_token(&mut list)?,
                [b'<', b'<', b'<', ..] => {
                    self.offset += 1;
                    self.blank_out(2);
                }
                [b'<', b'<', ..] => self.scan_heredoc_delimiter(&mut list)?,
                [b'<' | b'>', b'&', ..] | [b'>', b'|', ..] | [b'&', b'>', ..] => self.offset += 2,
                [b'<' | b'>', ..] => self.offset += 1,
                [b'&', b'&', ..] | [b'|', b'|' | b'&', ..] => {
                    self.scan_chain_operator(&mut list, 2)
                }
                [b'|' | b'&', ..] => self.scan_chain_operator(&mut list, 1),
                [b'(', ..] => self.scan_parenthesis(&mut list)?,
                [b')', ..] => {
                    self.offset += 1;
                    list.is_in_command = false;
                    match list.parenthesis_depth {
                        open if list.cases.last() == Some(&open) => {}
                        0 if self.depth > 0 => break,
                        open => {
                            list.parenthesis_depth = open.saturating_sub(1);
                            // At each `(` of `(a)(b)(c)`, the parser reads on to the end of the run.
                            if !matches!(
                                self.get_rest(),
                                [] | [
                                    b' ' | b'\t' | b'\n' | b';' | b'&' | b'|' | b'<' | b'>' | b')',
                                    ..
                                ] | [b'{', b' ' | b'\n', ..]
                            ) {
                                self.charge_rescan(self.get_rest().len())?;
                            }
                        }
                    }
                }
                _ => self.scan_token(&mut list)?,
            }
        }
        self.is_complete &= list.pending.is_empty() && list.parenthesis_depth == 0;
        Ok(())
    }

    fn charge_rescan(&mut self, bytes: usize) -> Result {
        self.rescanned_bytes += bytes;
        if self.rescanned_bytes > SHELL_BYTES + self.text.len() * SHELL_GROWTH {
            return Err(LimitError::Growth);
        }
        Ok(())
    }

    fn scan_separator(&mut self, list: &mut ListState) {
        if std::mem::take(&mut list.is_in_command) {
            (list.operator_count, list.prefix_count) = (0, 0);
        }
        self.offset += 1;
        if !self.text[..self.offset].ends_with('\n') {
            return;
        }
        for pending in list.pending.drain(..) {
            let (heredoc, end, is_unambiguous) =
                pending.read_body(self.text, self.offset, self.depth > 0);
            self.is_complete &= is_unambiguous;
            self.blank_out(end - self.offset);
            if self.depth == 0 {
                self.heredocs.push(heredoc);
            }
        }
    }

    fn scan_chain_operator(&mut self, list: &mut ListState, length: usize) {
        (list.is_in_command, list.operator_count) = (false, list.operator_count + 1);
        if self.get_rest().starts_with(b"|") && !self.get_rest().starts_with(b"||") {
            list.prefix_count = MAX_KEYWORD_PREFIXES;
        }
        if list.operator_count.is_multiple_of(MAX_CHAIN_OPERATORS)
            && (length == 2 || self.get_rest()[0] == b'|')
        {
            self.fill_range(self.offset..self.offset + length, b' ');
            self.fill_range(self.offset..self.offset + 1, b';');
        }
        self.offset += length;
    }

    fn scan_heredoc_delimiter(&mut self, list: &mut ListState) -> Result {
        let strips_tabs = self.get_rest().starts_with(b"<<-");
        self.offset += 1;
        self.blank_out(1 + usize::from(strips_tabs));
        self.offset +=
            self.get_rest().iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
        let start = self.offset;
        self.scan_word()?;
        self.fill_range(start..self.offset, FILLER);
        match PendingHeredoc::new(&self.text[start..self.offset], start, strips_tabs) {
            Some(pending) => list.pending.push(pending),
            None => self.is_complete = false,
        }
        Ok(())
    }

    fn scan_parenthesis(&mut self, list: &mut ListState) -> Result {
        let (start, is_complete) = (self.offset, self.is_complete);
        list.is_in_command = false;
        if self.get_rest().starts_with(b"((") {
            // Inside a substitution only the end matters, and that is the same for two subshells.
            if self.depth > 0 {
                return self.scan_nested(1, |this| this.skip_to_matching(b'(', b')'));
            }
            self.scan_nested(2, |this| this.skip_to_matching(b'(', b')'))?;
            if self.is_complete && self.get_rest().starts_with(b")") {
                // The parser still needs the `;` of `for ((;;))`.
                let inside = self.output.get_mut(start + 2..self.offset - 1).unwrap_or_default();
                inside.iter_mut().filter(|byte| **byte != b';').for_each(|byte| *byte = b' ');
                self.offset += 1;
                return Ok(());
            }
            self.charge_rescan(self.offset - start)?;
            (self.offset, self.is_complete) = (start, is_complete);
        }
        self.offset += 1;
        list.parenthesis_depth += 1;
        if list.parenthesis_depth > SHELL_DEPTH { Err(LimitError::Depth) } else { Ok(()) }
    }

    fn scan_token(&mut self, list: &mut ListState) -> Result {
        let start = self.offset;
        self.scan_word()?;
        let word = &self.text[start..self.offset];
        self.mask_brackets(list, start)?;
        match word {
            "time" | "coproc" if list.prefix_count == MAX_KEYWORD_PREFIXES => {
                self.fill_range(start..self.offset, FILLER)
            }
            "time" | "coproc" => list.prefix_count += 1,
            _ if list.is_in_command => {}
            "if" | "then" | "elif" | "else" | "while" | "until" | "do" | "{" | "!" | "-p" => {}
            "case" => {
                list.cases.push(list.parenthesis_depth);
                list.is_in_command = true;
            }
            "esac" => list.is_in_command = list.cases.pop().is_some(),
            _ => (list.is_in_command, list.prefix_count) = (true, 0),
        }
        Ok(())
    }

    /// Leaves only the brackets of the word at `start` that are grammar. The parser would search the
    /// rest of the text for the partner of any other.
    fn mask_brackets(&mut self, list: &mut ListState, start: usize) -> Result {
        let word = &self.text[start..self.offset];
        let may_open = !list.is_in_command || list.takes_body;
        let is_spaced = self.get_rest().first().is_none_or(|next| b" \t\n\\".contains(next));
        match word {
            "{" if may_open && is_spaced => {
                self.fill_range(start..self.offset, b'{');
                (list.brace_depth, list.takes_body, list.is_in_command) =
                    (list.brace_depth + 1, false, false);
            }
            "}" => {
                self.fill_range(start..self.offset, b'}');
                list.brace_depth = list.brace_depth.saturating_sub(1);
            }
            "function" | "coproc" => list.takes_body = true,
            "[[" => {}
            _ if let Some(open) = word.find('[').filter(|_| !word.contains(']')) => {
                self.fill_range(start + open..self.offset, FILLER);
            }
            _ => {}
        }
        if list.brace_depth > SHELL_DEPTH { Err(LimitError::Depth) } else { Ok(()) }
    }

    /// Reads one word.
    fn scan_word(&mut self) -> Result {
        loop {
            let start = self.offset;
            match self.get_rest() {
                [b'\\', b'\n', ..] => {
                    let length =
                        self.get_rest().chunks(2).take_while(|pair| pair == b"\\\n").count() * 2;
                    if self.get_rest().get(length).is_none_or(|next| is_operator(*next)) {
                        return Ok(());
                    }
                    self.offset += length;
                }
                [b'\\' | b'\'' | b'"' | b'`' | b'$', ..] | [b'<' | b'>', b'(', ..] => {
                    self.skip_word_part()?
                }
                [b'{' | b'}' | b'#' | 0x7f.., ..] => self.offset += 1,
                [byte, ..] if is_operator(*byte) => return Ok(()),
                [..b' ', ..] => self.offset += 1,
                [_, ..] => {
                    self.offset += 1;
                    continue;
                }
                [] => return Ok(()),
            }
            self.fill_range(start..self.offset, FILLER);
        }
    }

    /// Skips one escape, quotation or expansion, or else one byte.
    fn skip_word_part(&mut self) -> Result {
        match self.get_rest() {
            [b'\\', _, ..] | [b'$', b'$', ..] => self.offset += 2,
            [b'\'', rest @ ..] => self.skip_past(1, memchr::memchr(b'\'', rest)),
            [b'`', rest @ ..] => self.skip_past(1, super::escapes::find_closing_quote(rest, b'`')),
            [b'$', b'\'', rest @ ..] => {
                self.skip_past(2, super::escapes::find_closing_quote(rest, b'\''))
            }
            [b'"', ..] => self.skip_double_quotes()?,
            [b'$', b'(', b'(', ..] => {
                self.scan_nested(2, |this| this.skip_to_matching(b'(', b')'))?
            }
            [b'$' | b'<' | b'>', b'(', ..] => self.scan_nested(2, Self::scan_commands)?,
            [b'$', b'{', ..] => self.scan_nested(2, |this| this.skip_to_matching(b'}', b'}'))?,
            [b'$', b'[', ..] => self.scan_nested(2, |this| this.skip_to_matching(b'[', b']'))?,
            _ => self.offset += 1,
        }
        Ok(())
    }

    fn skip_past(&mut self, opening: usize, length: Option<usize>) {
        self.is_complete &= length.is_some();
        self.offset = length.map_or(self.text.len(), |length| self.offset + opening + length + 1);
    }

    fn scan_nested(&mut self, opening: usize, read: impl FnOnce(&mut Self) -> Result) -> Result {
        if self.depth == SHELL_DEPTH {
            return Err(LimitError::Depth);
        }
        (self.offset, self.depth) = (self.offset + opening, self.depth + 1);
        read(self)?;
        self.depth -= 1;
        Ok(())
    }

    fn skip_double_quotes(&mut self) -> Result {
        self.offset += 1;
        loop {
            match self.get_rest() {
                [] | [b'"', ..] => {
                    self.skip_past(0, self.get_rest().first().map(|_| 0));
                    return Ok(());
                }
                [b'\\' | b'`', ..] | [b'$', b'(' | b'{' | b'[' | b'$', ..] => {
                    self.skip_word_part()?
                }
                _ => self.offset += 1,
            }
        }
    }

    /// Reads past the `close` that matches a bracket just opened.
    fn skip_to_matching(&mut self, open: u8, close: u8) -> Result {
        let mut unmatched = 1usize;
        while unmatched > 0 {
            match self.get_rest().first() {
                None => {
                    self.is_complete = false;
                    break;
                }
                Some(byte) if *byte == close => unmatched -= 1,
                Some(byte) if *byte == open => unmatched += 1,
                Some(_) => {}
            }
            self.skip_word_part()?;
        }
        Ok(())
    }
}
