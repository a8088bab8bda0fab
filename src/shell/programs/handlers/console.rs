//! The shell escapes among the commands that an editor, a debugger or a database client takes.

use std::sync::LazyLock;

use regex::Regex;

use super::Handler;
use crate::{
    pattern::regex,
    shell::{Unresolved, Word, budget::Result},
};

/// `:%!sort` and `:r !date` in an editor, `shell ls` in a debugger, `!ls` in an FTP client.
static CONSOLE_ESCAPE: LazyLock<Regex> = LazyLock::new(|| {
    let bang = r"(?: sil[a-z]* !? \ + )? [%0-9,.$]* (?: r (?: ead )? \ * | w (?: rite )? \ + )? !";
    let word = r"(?: (?: platform \ + )? shell | term (?: inal )? ) \ ";
    let pipe = r"^ \ * (?: pipe \  | \| ) [^|\n]* \|";
    compile_escape(&format!(r"(?: ^ | ; | \ \|\ ) [\ \t:]* (?: {bang} | {word} ) | {pipe}"))
});

/// Each is matched only where it cannot be the name of a column.
static SQL_ESCAPE: LazyLock<Regex> = LazyLock::new(|| {
    let sqlite = r"^ \. (?: (?: sh | sy ) [a-z]* \  | (?: o | im | rea ) [a-z]* \ + \| )";
    let psql = r"(?: ^ | [\ ;] ) \\ (?: ! | (?: gx? | o | out | w | write ) \ * \| )";
    compile_escape(&format!(r"{sqlite} | {psql} | (?: \A | ; ) [\ \n]* system \ "))
});

/// Separate from `SQL_ESCAPE`, where one inside a string would hide an escape later on its line.
static COPY_PROGRAM: LazyLock<Regex> =
    LazyLock::new(|| regex(r"\\copy .*?(?i:program) *'((?:[^'\n]|'')*)'"));

fn compile_escape(start: &str) -> Regex {
    regex(&format!("(?mx)(?:{start})(.*)"))
}

impl Handler<'_> {
    pub(super) fn add_console_commands(&mut self, commands: &Word) -> Result {
        if commands.text.contains("system(") {
            self.mark_unresolved(Unresolved::HiddenScript);
        }
        self.add_shell_escapes(&CONSOLE_ESCAPE, commands);
        Ok(())
    }

    pub(super) fn add_sql_shell_escapes(&mut self, statements: &Word) {
        // Most have none, and the hook would compile the regex for each call.
        let text = &statements.text;
        if text.contains("\\copy") {
            self.add_shell_escapes(&COPY_PROGRAM, statements);
        }
        if text.starts_with('.') || ["\n.", "system ", "\\"].iter().any(|hint| text.contains(hint))
        {
            self.add_shell_escapes(&SQL_ESCAPE, statements);
        }
    }

    fn add_shell_escapes(&mut self, escape: &Regex, commands: &Word) {
        for script in escape.captures_iter(&commands.text).filter_map(|captures| captures.get(1)) {
            if commands.dynamic_range.as_ref().is_some_and(|range| range.end > script.start()) {
                self.mark_unresolved(Unresolved::HiddenScript);
            }
            self.run_script(script.as_str());
        }
    }
}
