//! The commands and files that a `sed` program names.

use super::Handler;
use crate::{
    policy::Effect,
    shell::{AccessKind, Shape, Unresolved, Word, budget::Result},
};

impl Handler<'_> {
    /// Dynamic text in the program of a filter can be a command that writes or runs anything.
    pub(super) fn check_filter_program(&mut self, program: &Word) {
        if !program.is_static() && program.shape > Shape::Number {
            self.possible_effects |= Effect::Unknown;
        }
    }

    pub(super) fn add_sed_program(&mut self, program: &Word) -> Result {
        self.check_filter_program(program);
        let mut rest = &*program.text;
        while let Some(command) = rest.chars().next() {
            rest = &rest[command.len_utf8()..];
            match command {
                '/' => rest = skip_regex(rest, '/'),
                '\\' | 's' | 'y' => {
                    let Some(delimiter) = rest.chars().next() else { break };
                    let skip = if command == 'y' { skip_past } else { skip_regex };
                    rest = skip(&rest[delimiter.len_utf8()..], delimiter);
                    if command != '\\' {
                        rest = skip_past(rest, delimiter);
                        let flag_count = rest
                            .find(|c: char| c == 'w' || !c.is_ascii_alphanumeric())
                            .unwrap_or(rest.len());
                        if rest[..flag_count].contains('e') {
                            self.mark_unresolved(Unresolved::HiddenScript);
                        }
                        rest = &rest[flag_count..];
                    }
                }
                ':' | 'b' | 't' | 'T' => {
                    // GNU sed ends a label at a blank, and goes on with the next command.
                    rest = (rest.trim_start_matches([' ', '\t']))
                        .trim_start_matches(|c: char| c != ';' && !c.is_whitespace())
                }
                'a' | 'i' | 'c' | '#' => rest = skip_past(rest, '\n'),
                'r' | 'R' | 'w' | 'W' | 'e' => {
                    let (line, after) = rest.split_once('\n').unwrap_or((rest, ""));
                    let argument = Word::from_literal(line.trim_start());
                    match command {
                        'e' if argument.text.is_empty() => {
                            self.mark_unresolved(Unresolved::HiddenScript)
                        }
                        'e' => self.run_script(&argument.text),
                        'r' | 'R' => self.add_file(&argument, AccessKind::Read)?,
                        _ => self.add_file(&argument, AccessKind::Write)?,
                    }
                    rest = after;
                }
                _ => {}
            }
        }
        Ok(())
    }
}

/// Returns what follows the first `delimiter` that no backslash escapes.
pub(super) fn skip_past(text: &str, delimiter: char) -> &str {
    let mut is_escaped = false;
    let end = text.find(|character| {
        let found = character == delimiter && !is_escaped;
        is_escaped = character == '\\' && !is_escaped;
        found
    });
    end.map_or("", |end| &text[end + delimiter.len_utf8()..])
}

/// As `skip_past`, where a delimiter inside a bracket expression such as `[^/]` does not count.
pub(super) fn skip_regex(mut text: &str, delimiter: char) -> &str {
    while let Some(offset) = text.find([delimiter, '\\', '[']) {
        let mut rest = text[offset..].chars();
        match rest.next() {
            Some('\\') => text = rest.next().map_or("", |_| rest.as_str()),
            Some('[') if delimiter != '[' => {
                let class = rest.as_str().strip_prefix('^').unwrap_or(rest.as_str());
                let class = class.strip_prefix(']').unwrap_or(class);
                // The `:]` of `[:alpha:]` closes only that name.
                let closes = |(offset, _): &(usize, _)| {
                    let name = class[..*offset].strip_suffix(':').unwrap_or_default();
                    !name.trim_end_matches(|c: char| c.is_ascii_lowercase()).ends_with("[:")
                };
                text = class
                    .match_indices(']')
                    .find(closes)
                    .map_or("", |(offset, _)| &class[offset + 1..]);
            }
            _ => return rest.as_str(),
        }
    }
    ""
}
