//! Finds the end of a here-document.

use std::ops::Range;

pub struct Heredoc {
    /// The range of its delimiter after the `<<`.
    pub delimiter: Range<usize>,
    pub body: Range<usize>,
    pub is_quoted: bool,
    pub strips_tabs: bool,
}

/// A here-document whose body starts on the next line.
pub struct PendingHeredoc {
    heredoc: Heredoc,
    terminator: String,
}

impl PendingHeredoc {
    /// Returns `None` for a delimiter that shells read in different ways.
    pub fn new(source: &str, offset: usize, strips_tabs: bool) -> Option<Self> {
        let terminator = match source.as_bytes() {
            [b'\'', inside @ .., b'\''] if !inside.contains(&b'\'') => {
                source[1..=inside.len()].to_owned()
            }
            _ if source.is_empty() || source.contains(['$', '`', '\n', '(']) => return None,
            _ => source
                .strip_prefix('\\')
                .unwrap_or(source)
                .replace(if source.contains('"') { '"' } else { '\'' }, ""),
        };
        let (delimiter, is_quoted) = (offset..offset + source.len(), source != terminator);
        let is_plain = !terminator.contains(['\\', '\'', '"', '\n']);
        is_plain.then_some(Self {
            heredoc: Heredoc { delimiter, body: 0..0, is_quoted, strips_tabs },
            terminator,
        })
    }

    /// Reads the body from `start`. Also returns the offset after it, and whether all shells agree on that.
    pub fn read_body(
        self,
        text: &str,
        start: usize,
        in_substitution: bool,
    ) -> (Heredoc, usize, bool) {
        let Self { heredoc, terminator } = self;
        let (mut offset, mut joined, mut line_start) = (start, String::new(), start);
        for source in text[start..].split_inclusive('\n') {
            offset += source.len();
            let line = source.strip_suffix('\n').unwrap_or(source);
            let backslashes = line.len() - line.trim_end_matches('\\').len();
            if !heredoc.is_quoted && backslashes % 2 == 1 {
                joined.push_str(&line[..line.len() - 1]);
                continue;
            }
            joined.push_str(line);
            let line = if heredoc.strips_tabs { joined.trim_start_matches('\t') } else { &joined };
            // In a substitution, bash also ends it at a line such as `END)`.
            let after = line
                .strip_prefix(&terminator)
                .filter(|after| after.is_empty() || (in_substitution && after.contains(')')));
            if let Some(after) = after {
                let is_unambiguous = after.is_empty()
                    || (after.starts_with(')') && offset - line_start == source.len());
                let end = if after.is_empty() || !is_unambiguous {
                    offset
                } else {
                    line_start + joined.len() - after.len()
                };
                return (Heredoc { body: start..line_start, ..heredoc }, end, is_unambiguous);
            }
            joined.clear();
            line_start = offset;
        }
        (Heredoc { body: start..text.len(), ..heredoc }, text.len(), false)
    }
}
