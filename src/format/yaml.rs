//! YAML, without the features that would quietly change what a policy says.

use std::ops::Range;

use serde::{Serialize, de::DeserializeOwned};
use serde_saphyr::{
    Error, MergeKeyPolicy, Options,
    granit_parser::{self, ErrorKind, Event, ParseResult, Parser, ScanError},
};

use super::{hint, source::Fault};
use crate::limits;

/// Values that aliases may repeat, and their bytes: room for real use, and none for a bomb.
const ALIAS_EVENTS: usize = 1_000_000;
const ALIAS_BYTES: usize = 16 << 20;

/// YAML's own limit on a key is below ours on a pattern, which escapes can lengthen.
const KEY_CHARS: usize = 4 * limits::PATTERN_BYTES;

const QUOTE_IT: &str = "YAML gives this character a meaning; put the whole value in quotes";

/// Writes a value that [`parse`](super::parse) reads back the same.
pub fn to_yaml(value: &impl Serialize) -> Result<String, serde_saphyr::SerializeError> {
    let options =
        serde_saphyr::ser_options! { compact_list_indent: false, prefer_block_scalars: false };
    serde_saphyr::to_string_with_options(value, options)
}

pub(super) fn parse<T: DeserializeOwned>(text: &str) -> Result<T, Fault> {
    // Only a tag lets text parse well and still be misread, so most files skip this pass.
    if text.contains('!') {
        check_syntax(text)?;
    }
    // This leaves out the empty document that follows a closing `---`.
    let documents = serde_saphyr::from_str_multiple_with_options::<T, Vec<T>>(text, options(text));
    match documents.map(<[T; 1]>::try_from) {
        Ok(Ok([value])) => Ok(value),
        Ok(Err(_)) => check_syntax(text).and(Err(hint::empty_file())),
        Err(error) => check_syntax(text).and_then(|()| Err(explain::<T>(text, &error))),
    }
}

pub(super) fn events(text: &str) -> impl Iterator<Item = ParseResult<'_>> {
    let options =
        granit_parser::options! { emit_comments: false, simple_key_max_lookahead: KEY_CHARS };
    Parser::new_from_str_with_options(text, options)
}

fn options(text: &str) -> Options {
    serde_saphyr::options! {
        budget: serde_saphyr::budget! {
            // The size of the file bounds these.
            max_events: usize::MAX,
            max_nodes: usize::MAX,
            max_aliases: ALIAS_EVENTS,
            max_total_scalar_bytes: 2 * text.len() + ALIAS_BYTES,
            max_depth: limits::JSON_DEPTH,
            enforce_alias_anchor_ratio: false,
            simple_key_max_lookahead: KEY_CHARS,
        },
        alias_limits: serde_saphyr::alias_limits! { max_total_replayed_events: ALIAS_EVENTS },
        // A key beside `<<` would replace a merged deny list without a word.
        merge_keys: MergeKeyPolicy::Error,
        // `no`, `on` and `off` are words.
        strict_booleans: true,
        emit_comments: false,
        with_snippet: false,
    }
}

fn check_syntax(text: &str) -> Result<(), Fault> {
    let mut documents = 0;
    for event in events(text) {
        let (event, span) = event.map_err(|error| unreadable(text, &error))?;
        let fault = |span: Option<Range<usize>>, message: &str, hint| {
            Err(Fault::Syntax { span: span.unwrap_or_default(), message: message.into(), hint })
        };
        match &event {
            // `when: ! args.safe` would lose its `!`.
            _ if event.tag().is_some() => {
                let at = span.tag_start().and_then(|start| start.byte_offset());
                return fault(at.map(|at| at..at), "`!` starts a YAML tag here", QUOTE_IT);
            }
            Event::DocumentStart { .. } => documents += 1,
            _ if !event.is_node() || span.is_empty() && event.scalar().is_some() => {}
            _ if documents > 1 => {
                let hint = "a file holds one; remove the `---` above, or make two files";
                return fault(span.byte_range(), "a second YAML document starts here", hint);
            }
            _ => {}
        }
    }
    Ok(())
}

fn unreadable(text: &str, error: &ScanError) -> Fault {
    use ErrorKind::*;
    let at = text.floor_char_boundary(error.marker().byte_offset().unwrap_or_default());
    let line = |end| text[..end].rsplit('\n').next().unwrap_or_default();
    let hint = match error.kind() {
        TabNotAllowed | TabInBlockIndentation | TabInIndentation | TabInPlainScalar => {
            "indent with spaces, not tabs"
        }
        UnknownAnchor | MissingAnchorOrAliasName | UnexpectedCharacter { .. } => QUOTE_IT,
        UnknownQuotedScalarEscape | InvalidQuotedScalarHexEscape => {
            "in single quotes a backslash stands for itself"
        }
        RecursionLimitExceeded => "values nest at most 128 deep",
        UnclosedQuotedScalar
        | UnclosedFlowCollection { .. }
        | MismatchedFlowCollectionEnd { .. } => {
            "close each quote and bracket; inside `{}` or `[]`, quote a value that holds one"
        }
        InvalidTrailingSingleQuotedScalar | InvalidTrailingDoubleQuotedScalar => {
            "quote the whole value, and put a space after a key's colon"
        }
        _ if text[at..].starts_with(['*', '!', '>', '|', '%']) => QUOTE_IT,
        _ if line(at).contains('\t') => "indent with spaces, not tabs",
        _ => {
            "line up the keys of one map, put a space after each colon, and quote a value that holds `: `"
        }
    };
    Fault::Syntax { span: at..at, message: format!("not valid YAML: {}", error.info()), hint }
}

/// For text whose syntax is sound. Reads it again if need be, keeping track of the way to each value.
fn explain<T: DeserializeOwned>(text: &str, error: &Error) -> Fault {
    let span = error.location().map(|location| location.span());
    let at = span.and_then(|span| span.byte_offset()).unwrap_or_default() as usize;
    let span = at..at + span.and_then(|span| span.byte_len()).unwrap_or_default() as usize;
    let syntax =
        |message: &str, hint| Fault::Syntax { span: span.clone(), message: message.into(), hint };
    let message = match error.original_error() {
        Error::DuplicateMappingKey { .. } => return syntax("this key is repeated", hint::REPEATED),
        Error::MergeKeyNotAllowed { .. } => {
            let hint = "write the keys out, or share settings through a pattern such as `coder-*`";
            return syntax("merge keys are refused, since they hide what is replaced", hint);
        }
        Error::NullIntoString { .. } if text.get(span.clone()).is_some_and(|it| !it.is_empty()) => {
            return syntax("YAML reads this as no value", "put it in quotes");
        }
        Error::Budget { .. }
        | Error::AliasReplayLimitExceeded { .. }
        | Error::AliasReplayStackDepthExceeded { .. }
        | Error::RecursiveReferencesRequireWeakTypes { .. } => {
            let hint = "values nest at most 128 deep; aliases repeat at most a million, or 16 MiB";
            return syntax("past the limit on nesting or on aliases", hint);
        }
        Error::Message { msg, .. } => msg.clone(),
        Error::SerdeUnknownField { field, expected, .. } => {
            format!("unknown field `{field}`, expected `{}`", expected.join("`, `"))
        }
        Error::SerdeMissingField { field, .. } => format!("missing field `{field}`"),
        Error::SerdeInvalidType { unexpected, expected, .. }
        | Error::SerdeInvalidValue { unexpected, expected, .. } => {
            format!("invalid type: {unexpected}, expected {expected}")
        }
        Error::InvalidBooleanStrict { .. } => "invalid type: other, expected a boolean".into(),
        Error::InvalidScalar { ty, .. } => format!("invalid type: other, expected {ty}"),
        Error::Unexpected { expected, .. } => format!("invalid type: other, expected {expected}"),
        other => other.to_string(),
    };
    let mut track = serde_path_to_error::Track::new();
    let _ = serde_saphyr::with_deserializer_from_str_with_options(text, options(text), |input| {
        T::deserialize(serde_path_to_error::Deserializer::new(input, &mut track))
    });
    Fault::Shape { path: track.path(), span, message }
}
