//! The names that a tool may have had before a host or framework rewrote them.
//!
//! Claude Code and Codex join a server and a tool as `mcp__SERVER__TOOL` and replace punctuation
//! with `_`. Codex also trims `_` around the delimiter, appends a hash to names that collide, and
//! truncates long ones. None of this can be inverted, so only deny and ask patterns match variants.

use compact_str::CompactString;
use regex_syntax::{
    ParserBuilder,
    hir::{Class, ClassUnicode, ClassUnicodeRange, Hir, HirKind},
};

use super::{Expression, star};

/// In a joined name, stands for a server whose name the adapter does not know.
pub(crate) const ANY_SERVER: &str = "*";
const JOINED_PREFIX: &str = "mcp__";
const DELIMITER: &str = "__";
/// Hexadecimal digits in the suffix that Codex appends.
const HASH_LENGTH: usize = 12;
/// Codex truncates a joined name to 128 bytes, and may then trim some `_`.
const MIN_TRUNCATED_LENGTH: usize = 120;

/// One possible server and tool of a call.
pub(crate) struct NameVariant<'a> {
    pub server: &'a str,
    pub tool: &'a str,
    /// Whether `tool` may be only a prefix of the original name.
    pub is_truncated: bool,
}

impl<'a> NameVariant<'a> {
    /// The variants of a call. Empty unless it has an `alias`, or `tool` is a joined name.
    pub fn list_for_call(server: &'a str, tool: &'a str, alias: &'a str) -> Vec<Self> {
        let mut variants = Vec::new();
        if !alias.is_empty() {
            variants.push(Self { server, tool: alias, is_truncated: false });
        }
        for name in [tool, alias] {
            let Some(joined) = name.strip_prefix(JOINED_PREFIX) else { continue };
            // Either part may contain the delimiter, so each occurrence is a possible boundary.
            for (offset, _) in joined.match_indices(DELIMITER) {
                let (server, tool) = (&joined[..offset], &joined[offset + DELIMITER.len()..]);
                if server.ends_with('_') {
                    continue;
                }
                for server in list_without_hashes(server) {
                    variants.extend(list_without_hashes(tool).map(|original| Self {
                        server,
                        tool: original,
                        is_truncated: original != tool && name.len() >= MIN_TRUNCATED_LENGTH,
                    }));
                }
            }
        }
        variants
    }

    pub fn matches_server(&self, pattern: &str) -> bool {
        self.server == ANY_SERVER
            || !self.server.is_empty() && matches_rewritten(pattern, self.server, star::matches)
    }

    pub fn matches_tool(&self, pattern: &str) -> bool {
        let matches = |pattern: &str, tool: &str| match self.is_truncated {
            true => star::could_match(pattern, tool, ""),
            false => star::matches(pattern, tool),
        };
        self.is_comparable_with(pattern) && matches_rewritten(pattern, self.tool, matches)
    }

    pub fn matches_tool_regex(&self, regex: &Expression) -> bool {
        self.is_comparable_with(&regex.text)
            && (regex.matches(self.tool) || self.is_truncated && regex.could_start_with(self.tool))
    }

    /// A joined name contains the server's name, which a tool pattern such as `*admin*` must not match.
    fn is_comparable_with(&self, pattern: &str) -> bool {
        !self.tool.starts_with("mcp_")
            || pattern
                .as_bytes()
                .array_windows()
                .any(|window: &[u8; 3]| window.eq_ignore_ascii_case(b"mcp"))
    }
}

/// `name`, then `name` without its hash suffix, then without a second one.
fn list_without_hashes(name: &str) -> impl Iterator<Item = &str> {
    let names = std::iter::successors(Some(name), |name| {
        let (original, hash) = name.rsplit_once('_')?;
        (hash.len() == HASH_LENGTH && hash.bytes().all(|byte| byte.is_ascii_hexdigit()))
            .then_some(original)
    });
    names.take(3)
}

fn matches_rewritten(pattern: &str, name: &str, matches: impl Fn(&str, &str) -> bool) -> bool {
    // A host that rewrites names leaves only ASCII.
    if !name.is_ascii() {
        return star::matches_folded_name(pattern, name);
    }
    let (pattern, name) = (normalize_name(pattern), normalize_name(name));
    // Trimming `_*` to `*` would match every name.
    let trimmed =
        pattern.strip_prefix('_').filter(|rest| !rest.starts_with('*')).unwrap_or(&pattern);
    let trimmed = trimmed.strip_suffix('_').filter(|rest| !rest.ends_with('*')).unwrap_or(trimmed);
    matches(&pattern, &name) || matches(trimmed, &name)
}

/// Converts to lower case, and replaces each run of characters other than ASCII letters, digits
/// and `*` with one `_`.
pub(crate) fn normalize_name(name: &str) -> CompactString {
    let mut normalized = CompactString::default();
    for character in name.chars() {
        if character.is_ascii_alphanumeric() || character == '*' {
            normalized.push(character.to_ascii_lowercase());
        } else if !normalized.ends_with('_') {
            normalized.push('_');
        }
    }
    normalized
}

/// Compiles a regex over names, in which a literal separator matches any separator, and a class
/// that contains one also matches `_`.
pub(crate) fn compile_folded_regex(text: &str) -> Result<Expression, String> {
    let parsed = ParserBuilder::new().case_insensitive(true).build().parse(text);
    let folded = fold_separators(parsed.map_err(|error| error.to_string())?);
    let mut expression = Expression::compile(&folded.to_string(), false)?;
    expression.text = text.into();
    Ok(expression)
}

fn fold_separators(hir: Hir) -> Hir {
    let build_class = |ranges: &[(char, char)]| {
        ClassUnicode::new(ranges.iter().map(|&(start, end)| ClassUnicodeRange::new(start, end)))
    };
    let punctuation = build_class(&[(' ', '/'), (':', '@'), ('[', '`'), ('{', '~')]);
    let fold_character = |character: char| {
        let mut class = build_class(&[(character, character)]);
        if !character.is_ascii_alphanumeric() {
            class.union(&punctuation);
        }
        Hir::class(Class::Unicode(class))
    };
    let fold_all = |parts: Vec<Hir>| parts.into_iter().map(fold_separators).collect();
    match hir.into_kind() {
        HirKind::Literal(literal) => {
            Hir::concat(String::from_utf8_lossy(&literal.0).chars().map(fold_character).collect())
        }
        HirKind::Class(Class::Unicode(mut class)) => {
            let mut separators = class.clone();
            separators.intersect(&punctuation);
            if !separators.ranges().is_empty() {
                class.push(ClassUnicodeRange::new('_', '_'));
            }
            Hir::class(Class::Unicode(class))
        }
        HirKind::Class(class) => Hir::class(class),
        HirKind::Repetition(mut repetition) => {
            *repetition.sub = fold_separators(*repetition.sub);
            Hir::repetition(repetition)
        }
        HirKind::Capture(capture) => fold_separators(*capture.sub),
        HirKind::Concat(parts) => Hir::concat(fold_all(parts)),
        HirKind::Alternation(parts) => Hir::alternation(fold_all(parts)),
        HirKind::Look(look) => Hir::look(look),
        HirKind::Empty => Hir::empty(),
    }
}
