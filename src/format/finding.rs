//! An error or a warning at a place in a file, as data and as underlined text.

use std::{fmt, ops::Range};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use serde::Serialize;

use crate::text::{cut, visible};

/// Bytes of a line shown before the underline, and at most underlined or shown after it.
const CONTEXT_BYTES: usize = 60;
/// A message may quote a value, which may be as long as the file.
const MESSAGE_BYTES: usize = 400;

/// Its text is short, and holds no control character.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
pub struct Finding {
    pub file: String,
    /// From 1. Zero where it concerns the whole file.
    pub line: usize,
    /// In characters, from 1.
    pub column: usize,
    /// Characters underlined.
    pub length: usize,
    /// Such as `policies[0].rules[2].when`. Empty for an error of syntax.
    pub place: String,
    pub message: String,
    pub hint: String,
    /// The line, or as much as fits: before, in and after the underline.
    pub excerpt: [String; 3],
}

impl Finding {
    pub(super) fn new(file: &str, message: impl AsRef<str>, hint: impl AsRef<str>) -> Self {
        let (message, hint) = (shorten(message.as_ref()), shorten(hint.as_ref()));
        Self { file: visible(file).into(), message, hint, ..Self::default() }
    }

    /// Underlines these bytes of `text`, as far as their first line goes.
    pub(super) fn at(self, text: &str, span: Range<usize>) -> Self {
        let start = text.floor_char_boundary(span.start.min(text.trim_end().len()));
        let (earlier, rest) = text.split_at(start);
        let before = earlier.rsplit(['\n', '\r']).next().unwrap_or_default();
        let rest = cut(rest, 2 * CONTEXT_BYTES).split(['\n', '\r']).next().unwrap_or_default();
        let width = rest.ceil_char_boundary(span.len().clamp(1, CONTEXT_BYTES));
        let (underlined, after) = rest.split_at(width);
        let lead = match before.len().checked_sub(2 * CONTEXT_BYTES) {
            Some(_) => {
                format!("…{}", &before[before.ceil_char_boundary(before.len() - CONTEXT_BYTES)..])
            }
            None => before.into(),
        };
        let lone_returns = earlier.split('\r').skip(1).filter(|rest| !rest.starts_with('\n'));
        Self {
            line: 1 + earlier.matches('\n').count() + lone_returns.count(),
            column: 1 + before.chars().count(),
            length: underlined.chars().count(),
            excerpt: [&lead, underlined, after].map(|part| visible(part).into()),
            ..self
        }
    }

    pub(super) fn in_place(self, place: &impl ToString) -> Self {
        Self { place: shorten(&place.to_string()), ..self }
    }
}

/// Keeps both ends, since a message ends with what was expected.
fn shorten(text: &str) -> String {
    if text.len() <= MESSAGE_BYTES {
        return visible(text).into();
    }
    let tail = &text[text.ceil_char_boundary(text.len() - MESSAGE_BYTES / 4)..];
    format!("{}…{}", visible(cut(text, MESSAGE_BYTES / 4)), visible(tail))
}

/// `FILE:LINE:COLUMN: message`, the underlined line and the hint. The caller says `error:` or `warning:`.
impl fmt::Display for Finding {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { file, line, column, message, hint, excerpt, .. } = self;
        let title = |text| Group::with_title(Level::ERROR.no_name().primary_title(text));
        let mut report = match line {
            0 => title(format!("{file}: {message}")),
            _ => {
                let start = excerpt[0].len();
                let underline = AnnotationKind::Primary.span(start..start + excerpt[1].len());
                title(format!("{file}:{line}:{column}: {message}")).element(
                    Snippet::source(excerpt.concat()).line_start(*line).annotation(underline),
                )
            }
        };
        if !hint.is_empty() {
            report = report.element(Level::HELP.with_name("hint").message(hint));
        }
        out.write_str(&Renderer::plain().render(&[report]))
    }
}

/// Why a file cannot be used. Never empty.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, thiserror::Error)]
#[error("{}", .0.iter().map(Finding::to_string).collect::<Vec<_>>().join("\n\nerror: "))]
pub struct Error(pub Vec<Finding>);

impl From<Finding> for Error {
    fn from(finding: Finding) -> Self {
        Self(vec![finding])
    }
}
