//! The string literals in code of another language. This is a heuristic and not a parser.

use crate::shell::Word;

/// A longer literal is not a path, a host or a command.
const MAX_LITERAL_BYTES: usize = 512;
/// A literal that directly follows one of these is only shown.
const PRINT_CALLS: [&str; 4] = ["print(", "print ", "puts ", "console.log("];

/// Returns each run of literals that only commas separate, such as `["rm", "a"]`.
/// A literal ends on its line, so that an apostrophe in a comment hides nothing after that line.
pub fn find_string_literals(code: &str) -> Vec<Vec<Word>> {
    let mut runs: Vec<Vec<Word>> = Vec::new();
    let (mut rest, mut continues_run) = (code, false);
    while let Some(start) = rest.find(['\'', '"', '`']) {
        let (gap, quote) = (&rest[..start], char::from(rest.as_bytes()[start]));
        let content = &rest[start + 1..];
        let mut is_escaped = false;
        let window = &content[..content.floor_char_boundary(MAX_LITERAL_BYTES)];
        let end = window.find(|character| {
            let is_end = character == '\n' || (character == quote && !is_escaped);
            is_escaped = character == '\\' && !is_escaped;
            is_end
        });
        let Some(end) = end.filter(|end| content[*end..].starts_with(quote)) else {
            (rest, continues_run) = (content, false);
            continue;
        };
        let is_printed = quote != '`'
            && PRINT_CALLS.iter().any(|call| gap.trim_end_matches('f').ends_with(call));
        if is_printed {
            (rest, continues_run) = (&content[end + 1..], false);
            continue;
        }
        let literal = Word::from_literal(content[..end].replace('\\', ""));
        let is_separator =
            gap.contains(',') && gap.chars().all(|it| it.is_whitespace() || ",[".contains(it));
        match runs.last_mut().filter(|_| continues_run && is_separator) {
            Some(run) => run.push(literal),
            None => runs.push(vec![literal]),
        }
        (rest, continues_run) = (&content[end + 1..], true);
    }
    runs
}
