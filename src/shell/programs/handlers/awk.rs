//! The commands and files that an `awk` program names literally.

use super::{
    Handler,
    sed::{skip_past, skip_regex},
};
use crate::{
    policy::Effect,
    shell::{AccessKind, Unresolved, Word, budget::Result},
};

impl Handler<'_> {
    pub(super) fn add_awk_program(&mut self, program: &Word) -> Result {
        self.check_filter_program(program);
        let text = &*program.text;
        if text.contains("ENVIRON") {
            self.effects |= Effect::Credential;
        }
        let (mut rest, mut is_in_print, mut is_in_getline) = (text, false, false);
        while let Some(offset) = rest.find(['"', '/', '|', ';', '}', '\n', 'g', 'p', 's']) {
            let (before, token) = text.split_at(text.len() - rest.len() + offset);
            rest = &token[1..];
            match token.as_bytes()[0] {
                b'g' => is_in_getline |= token.starts_with("getline"),
                b'p' => is_in_print |= token.starts_with("print"),
                b's' if let Some(after) = token.strip_prefix("system")
                    && let Some(argument) = after.trim_start().strip_prefix('(') =>
                {
                    self.add_awk_command(argument)?;
                }
                b'|' if rest.starts_with('|') => rest = &rest[1..],
                // One whose command is a string was passed with that string.
                b'|' if skip_getline_pipe(token).is_some() => {
                    self.mark_unresolved(Unresolved::HiddenScript)
                }
                b'|' if is_in_print => self.add_awk_command(rest)?,
                b'/' if is_regex_start(before) => rest = skip_regex(rest, '/'),
                b'"' => {
                    let (string, after) = split_awk_string(rest);
                    rest = skip_getline_pipe(after).unwrap_or(after);
                    if rest.len() < after.len() {
                        self.run_script(&string.text);
                    } else if is_in_print && before.trim_end().ends_with('>') {
                        self.add_file(&string, AccessKind::Write)?;
                    } else if is_in_getline && before.trim_end().ends_with('<') {
                        self.add_file(&string, AccessKind::Read)?;
                    }
                }
                b'/' | b'|' | b's' => {}
                _ => (is_in_print, is_in_getline) = (false, false),
            }
        }
        Ok(())
    }

    /// The expression that `text` starts with is run. It is only known if it is one string.
    fn add_awk_command(&mut self, text: &str) -> Result {
        let Some((command, after)) = text.trim_start().strip_prefix('"').map(split_awk_string)
        else {
            self.mark_unresolved(Unresolved::HiddenScript);
            return Ok(());
        };
        if after.trim_start_matches([' ', '\t']).starts_with(|next| !");}\n".contains(next)) {
            self.mark_unresolved(Unresolved::HiddenScript);
        }
        self.run_script(&command.text);
        Ok(())
    }
}

/// Returns the string that `text` is the rest of, and what follows it.
fn split_awk_string(text: &str) -> (Word, &str) {
    let after = skip_past(text, '"');
    let string = &text[..text.len() - after.len()];
    (Word::from_literal(string.strip_suffix('"').unwrap_or(string).replace("\\\"", "\"")), after)
}

fn skip_getline_pipe(text: &str) -> Option<&str> {
    text.trim_start().strip_prefix('|')?.trim_start().strip_prefix("getline")
}

/// Whether a slash after `before` starts a regex, and is no division.
fn is_regex_start(before: &str) -> bool {
    before
        .trim_end_matches([' ', '\t'])
        .chars()
        .last()
        .is_none_or(|last| "~(,!&|{};\n".contains(last))
}
