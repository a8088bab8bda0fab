//! Reads one word from the real text, and removes its quotes as bash does.

use std::ops::Range;

use super::{
    Parser,
    ast::{Expansion, ExpansionKind, Part, WordNode},
    escapes,
    mask::is_operator,
};
use crate::shell::{GlobSyntax, Shape, Unresolved, Word, budget::Result};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Quoting {
    /// A word of a command, in which an unquoted blank or operator is a syntax error.
    Word,
    /// Text in which quotes count and operators do not, such as a pattern.
    Fragment,
    DoubleQuotes,
    Heredoc,
}

pub(super) struct WordReader<'a> {
    text: &'a str,
    pub offset: usize,
    node: WordNode,
    /// The offsets of the unquoted `{`, `,` and `}`.
    brace_marks: Vec<usize>,
    /// An unquoted `[` has started a class.
    has_class: bool,
}

impl<'a> WordReader<'a> {
    pub fn get_rest(&self) -> &'a str {
        &self.text[self.offset..]
    }

    /// Returns the text part at the end of the word, and adds one if there is none.
    fn get_text_part(&mut self) -> Option<&mut Word> {
        if !matches!(self.node.parts.last(), Some(Part::Text(_))) {
            self.node.parts.push(Part::Text(Word::default()));
        }
        match self.node.parts.last_mut() {
            Some(Part::Text(word)) => Some(word),
            _ => None,
        }
    }

    fn push_quoted(&mut self, text: &str) {
        // Its own part tells the quoted `~` of `name="~"` from one that is expanded.
        if text.starts_with('~') {
            self.node.parts.push(Part::Text(Word::default()));
        }
        // The text of a glob cannot show that a `]` is a member of its class.
        if self.has_class && text.contains(']') {
            return self.node.parts.push(Part::Text(Word::from_dynamic(text, Shape::Text)));
        }
        if let Some(word) = self.get_text_part() {
            word.has_literal_tilde |= text.starts_with('~');
            word.text.push_str(text);
        }
    }

    /// Copies the next `length` bytes, which are unquoted.
    pub fn copy_text(&mut self, length: usize, is_glob: bool) {
        let text = &self.get_rest()[..length];
        if let Some(word) = self.get_text_part() {
            word.text.push_str(text);
            word.glob = word.glob.or(is_glob.then_some(GlobSyntax::Shell));
        }
        self.offset += length;
    }

    pub fn push_expansion(&mut self, length: usize, kind: ExpansionKind, quoting: Quoting) {
        let source = self.get_rest()[..length].into();
        let is_quoted = matches!(quoting, Quoting::DoubleQuotes | Quoting::Heredoc);
        self.node.parts.push(Part::Expansion(Box::new(Expansion { kind, source, is_quoted })));
        self.offset += length;
    }

    fn read_backslash(&mut self, quoting: Quoting) {
        let Some(next) = self.get_rest()[1..].chars().next() else {
            // Bash keeps or drops a backslash at the very end, depending on how the text reaches it.
            self.node.parts.push(Part::Text(Word::from_dynamic("", Shape::Text)));
            self.offset += 1;
            return;
        };
        let is_escape = match quoting {
            Quoting::Word | Quoting::Fragment => true,
            Quoting::DoubleQuotes => matches!(next, '$' | '`' | '\\' | '\n' | '"'),
            Quoting::Heredoc => matches!(next, '$' | '`' | '\\' | '\n'),
        };
        if !is_escape {
            return self.copy_text(1, false);
        }
        if next != '\n' {
            self.push_quoted(next.encode_utf8(&mut [0; 4]));
        }
        self.offset += 1 + next.len_utf8();
    }

    /// Returns the length of the group of an extended glob such as `*.@(c|h)`, if one starts here.
    fn measure_glob_group(&self) -> Option<usize> {
        let inside = &self.get_rest()[1..];
        let length = inside.find(|it: char| !(it.is_alphanumeric() || "|*?._-/[]".contains(it)))?;
        let has_operator = self.text[..self.offset].ends_with(['?', '*', '+', '@', '!']);
        (has_operator && inside[length..].starts_with(')')).then_some(length + 2)
    }
}

impl Parser<'_> {
    /// Adds the words that brace expansion makes of `text[range]` to `words`.
    pub(super) fn parse_word(
        &mut self,
        text: &str,
        range: Range<usize>,
        words: &mut Vec<WordNode>,
    ) -> Result {
        let source = self.check_word_range(text, range);
        if let Some(prefix) = ["~+", "~-"].into_iter().find(|prefix| source.starts_with(prefix)) {
            self.mark_unresolved(Unresolved::Variable(prefix.into()));
        }
        if let Some(word) = parse_plain_word(source) {
            words.push(word.into());
            return Ok(());
        }
        let reader = self.read_text(source, Quoting::Word)?;
        let Some(sources) = self.expand_braces(source, &reader.brace_marks)? else {
            words.push(reader.node);
            return Ok(());
        };
        for source in sources.iter().filter(|source| !source.is_empty()) {
            words.push(self.read_text(source, Quoting::Word)?.node);
        }
        Ok(())
    }

    /// Parses a word in a position where braces are not expanded.
    pub(super) fn parse_single_word(
        &mut self,
        text: &str,
        range: Range<usize>,
    ) -> Result<WordNode> {
        let source = self.check_word_range(text, range);
        Ok(self.read_text(source, Quoting::Word)?.node)
    }

    /// Parses text that is not a word of a command, such as a pattern or arithmetic.
    pub fn parse_fragment(&mut self, text: &str) -> Result<WordNode> {
        self.budget.consume(text.len())?;
        Ok(self.read_text(text, Quoting::Fragment)?.node)
    }

    pub(super) fn parse_heredoc_body(&mut self, body: &str) -> Result<WordNode> {
        Ok(self.read_text(body, Quoting::Heredoc)?.node)
    }

    fn check_word_range<'a>(&mut self, text: &'a str, range: Range<usize>) -> &'a str {
        let source = text.get(range.clone());
        if !is_word_boundary(text, range.end) || source.is_none_or(|it| it.starts_with('#')) {
            self.mark_syntax_error();
        }
        source.unwrap_or_default()
    }

    fn read_text<'a>(&mut self, text: &'a str, quoting: Quoting) -> Result<WordReader<'a>> {
        let mut reader = WordReader {
            text,
            offset: 0,
            node: WordNode::default(),
            brace_marks: Vec::new(),
            has_class: false,
        };
        match quoting {
            Quoting::Word | Quoting::Fragment => self.read_unquoted(&mut reader, quoting)?,
            Quoting::DoubleQuotes | Quoting::Heredoc => self.read_quoted(&mut reader, quoting)?,
        }
        Ok(reader)
    }

    fn read_unquoted(&mut self, reader: &mut WordReader, quoting: Quoting) -> Result {
        while let rest = reader.get_rest()
            && let Some(byte) = rest.bytes().next()
        {
            match byte {
                b'\\' => reader.read_backslash(quoting),
                b'\'' => match rest[1..].split_once('\'') {
                    Some((text, _)) => {
                        reader.push_quoted(text);
                        reader.offset += text.len() + 2;
                    }
                    None => self.reject_rest(reader),
                },
                b'"' => {
                    reader.offset += 1;
                    self.read_quoted(reader, Quoting::DoubleQuotes)?;
                }
                b'$' if rest.starts_with("$\"") => reader.offset += 1,
                b'$' if rest.starts_with("$'") => match escapes::decode_ansi_c_string(&rest[2..]) {
                    Some((text, length)) => {
                        if text.contains('\'') {
                            self.mark_bash_only();
                        }
                        reader.push_quoted(&text);
                        reader.offset += 2 + length;
                    }
                    None => self.reject_rest(reader),
                },
                b'$' | b'`' => self.read_expansion(reader, quoting)?,
                b'<' | b'>' if rest[1..].starts_with('(') => {
                    self.read_expansion(reader, quoting)?
                }
                b'{' | b',' | b'}' => {
                    reader.brace_marks.push(reader.offset);
                    reader.copy_text(1, false);
                }
                b'*' | b'?' => reader.copy_text(1, true),
                b'[' => {
                    let is_class = rest.ends_with(']') || is_closed_class(rest);
                    reader.has_class |= is_class;
                    reader.copy_text(1, is_class)
                }
                b'(' if let Some(length) = reader.measure_glob_group() => {
                    reader.copy_text(length, true)
                }
                _ if is_operator(byte) && quoting == Quoting::Word => self.reject_rest(reader),
                _ => {
                    let length = rest.bytes().skip(1).take_while(|byte| is_ordinary(*byte)).count();
                    reader.copy_text(1 + length, false);
                }
            }
        }
        Ok(())
    }

    /// Reads to the closing double quote, or to the end of a here-document.
    fn read_quoted(&mut self, reader: &mut WordReader, quoting: Quoting) -> Result {
        let is_special = |byte| {
            matches!(byte, b'\\' | b'$' | b'`')
                || (byte == b'"' && quoting == Quoting::DoubleQuotes)
        };
        // Empty quotes are a word, and `"$@"` may be none.
        if reader.get_rest().starts_with('"') {
            reader.push_quoted("");
        }
        loop {
            let rest = reader.get_rest();
            let length = rest.bytes().position(is_special).unwrap_or(rest.len());
            if length > 0 {
                reader.push_quoted(&rest[..length]);
            }
            reader.offset += length;
            match rest.as_bytes().get(length) {
                Some(b'\\') => reader.read_backslash(quoting),
                Some(b'"') => {
                    reader.offset += 1;
                    return Ok(());
                }
                Some(_) => self.read_expansion(reader, quoting)?,
                None => {
                    if quoting == Quoting::DoubleQuotes {
                        self.mark_syntax_error();
                    }
                    return Ok(());
                }
            }
        }
    }

    /// Records a syntax error, and makes the rest of the word dynamic.
    pub(super) fn reject_rest(&mut self, reader: &mut WordReader) {
        self.mark_syntax_error();
        reader.push_expansion(reader.get_rest().len(), ExpansionKind::Invalid, Quoting::Word);
    }
}

fn is_ordinary(byte: u8) -> bool {
    !is_operator(byte)
        && !matches!(
            byte,
            b'\\' | b'\'' | b'"' | b'$' | b'`' | b'{' | b',' | b'}' | b'*' | b'?' | b'['
        )
}

/// Whether a word can end at `offset`.
pub(super) fn is_word_boundary(text: &str, offset: usize) -> bool {
    text.get(offset..)
        .is_some_and(|rest| rest.trim_start_matches("\\\n").bytes().next().is_none_or(is_operator))
}

fn is_closed_class(text: &str) -> bool {
    text.bytes().skip(1).find(|byte| matches!(byte, b'[' | b']')) == Some(b']')
}

/// Parses the most frequent words: bare text, or one pair of quotes with nothing to expand.
fn parse_plain_word(source: &str) -> Option<Word> {
    let inside = match source.as_bytes() {
        [b'\'', inside @ .., b'\''] if !inside.contains(&b'\'') => &source[1..=inside.len()],
        [b'"', inside @ .., b'"'] if !inside.iter().any(|byte| b"\"\\$`".contains(byte)) => {
            &source[1..=inside.len()]
        }
        bare => {
            return bare.iter().all(|byte| is_ordinary(*byte)).then(|| Word::from_literal(source));
        }
    };
    Some(Word { has_literal_tilde: inside.starts_with('~'), ..Word::from_literal(inside) })
}
