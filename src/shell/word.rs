//! One word of a command, after expansion and quote removal.

use std::{borrow::Cow, ops::Range};

use compact_str::{CompactString, format_compact};

use crate::pattern::{Match, star};

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Word {
    /// A part that is only known at run time appears as it was written.
    pub text: CompactString,
    /// The bytes from the first to the last such part.
    pub dynamic_range: Option<Range<usize>>,
    /// What `dynamic_range` can contain.
    pub shape: Shape,
    /// A dynamic part is unquoted, so the word may become several.
    pub may_split: bool,
    pub glob: Option<GlobSyntax>,
    /// It starts with a `~` that the shell does not expand.
    pub(super) has_literal_tilde: bool,
    /// It is a process substitution, which names a pipe.
    pub(super) is_pipe: bool,
    /// The offset from which a spec marks it as a message or a search term.
    pub(super) message_offset: Option<u32>,
}

/// What is known about a run-time value, from the most to the least.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shape {
    Number,
    /// It has no slash or white space, and starts with a letter or digit.
    Identifier,
    /// A name that `xargs` or `find` supplies.
    Placeholder,
    #[default]
    Text,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum GlobSyntax {
    /// A wildcard does not match the leading dot of a name.
    Shell,
    /// It does, as in `find` and in search tools.
    Search,
}

impl Word {
    pub fn from_literal(text: impl Into<CompactString>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    /// A run-time value that `source` produces.
    pub(super) fn from_dynamic(source: &str, shape: Shape) -> Self {
        Self { dynamic_range: Some(0..source.len()), shape, ..Self::from_literal(source) }
    }

    /// A pattern of `find` or of a search tool.
    pub(super) fn from_search_pattern(pattern: &str) -> Self {
        let glob = pattern.contains(['*', '?', '[', '{']).then_some(GlobSyntax::Search);
        Self { glob, ..Self::from_literal(pattern) }
    }

    /// Joins `words` with single spaces.
    pub(super) fn join<'w>(words: impl IntoIterator<Item = &'w Self>) -> Self {
        let mut joined = Self::default();
        for (index, word) in words.into_iter().enumerate() {
            if index > 0 && !word.is_appended() {
                joined.text.push(' ');
            }
            joined.append(word);
        }
        joined
    }

    pub(super) fn append(&mut self, other: &Self) {
        let offset = self.text.len();
        if offset == 0 {
            self.has_literal_tilde = other.has_literal_tilde;
        }
        self.text.push_str(&other.text);
        self.may_split |= other.may_split;
        self.glob = self.glob.or(other.glob);
        let Some(added) = &other.dynamic_range else { return };
        let (start, shape) = match &self.dynamic_range {
            None => (offset + added.start, other.shape),
            Some(range) => {
                // The static text between two dynamic parts becomes part of the range.
                let between = &self.text[range.end..offset + added.start];
                let is_identifier = self.shape.max(other.shape) <= Shape::Identifier
                    && !between.contains(['/', ' ']);
                (range.start, if is_identifier { Shape::Identifier } else { Shape::Text })
            }
        };
        (self.dynamic_range, self.shape) = (Some(start..offset + added.end), shape);
    }

    /// Returns a part of the word, such as the value in `--file=value`.
    pub(super) fn slice(&self, range: Range<usize>) -> Self {
        let overlaps = |dynamic: &&Range<usize>| {
            dynamic.start <= range.end && (dynamic.end > range.start || dynamic.is_empty())
        };
        let dynamic_range = self.dynamic_range.as_ref().filter(overlaps).map(|dynamic| {
            dynamic.start.saturating_sub(range.start)
                ..dynamic.end.min(range.end).saturating_sub(range.start)
        });
        Self {
            dynamic_range,
            has_literal_tilde: self.has_literal_tilde && range.start == 0,
            message_offset: None,
            text: self.text[range].into(),
            ..*self
        }
    }

    pub(super) fn slice_from(&self, start: usize) -> Self {
        self.slice(start..self.text.len())
    }

    /// Returns the path of `child` in the directory that this word names.
    pub(super) fn join_path(&self, child: &Self) -> Self {
        let mut path = self.slice(0..self.text.trim_end_matches('/').len());
        path.text.push('/');
        path.append(child);
        path.glob = child.glob.or(self.glob);
        path
    }

    /// Returns a glob for all that is under the directory that this word names.
    pub(super) fn get_descendants(&self) -> Self {
        self.join_path(&Self::from_search_pattern("**"))
    }

    /// Returns the names that `xargs` would read from this text.
    pub(super) fn split_fields(&self) -> Vec<Self> {
        let text = self.text.replace("\\n", " ").replace("\\0", " ").replace(['\'', '"'], "");
        let create_field = |text: &str| {
            // `printf` combines its other words in ways that are not followed.
            let is_format = text.contains('\\') || (text.contains('%') && text != "%s");
            let dynamic_range = (!self.is_static() || is_format).then_some(0..text.len());
            Self { dynamic_range, glob: self.glob, ..Self::from_literal(text) }
        };
        text.split_whitespace().map(create_field).collect()
    }

    pub fn is_static(&self) -> bool {
        self.dynamic_range.is_none()
    }

    /// Whether it is static and no glob, so that the program receives exactly `text`.
    pub fn is_literal(&self) -> bool {
        self.is_static() && self.glob.is_none()
    }

    pub(super) fn is_placeholder(&self) -> bool {
        !self.is_static() && self.shape == Shape::Placeholder
    }

    /// Whether it stands for the words that `xargs` adds at the end of a command.
    pub fn is_appended(&self) -> bool {
        self.is_placeholder() && self.text.is_empty()
    }

    /// Whether its value is an integer, or empty, which arithmetic reads as zero.
    pub(super) fn is_number(&self) -> bool {
        let has_only_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
        (self.is_static() || self.shape == Shape::Number)
            && has_only_digits(self.get_static_prefix().trim_start_matches('-'))
            && has_only_digits(self.get_static_suffix())
    }

    /// Returns the text before the dynamic range, or all of a static word.
    pub fn get_static_prefix(&self) -> &str {
        self.dynamic_range.as_ref().map_or(&self.text, |range| &self.text[..range.start])
    }

    pub fn get_static_suffix(&self) -> &str {
        self.dynamic_range.as_ref().map_or("", |range| &self.text[range.end..])
    }

    /// Compares it with `pattern` by `matches`.
    pub fn compare_text(&self, pattern: &str, matches: fn(&str, &str) -> bool) -> Match {
        if self.is_static() {
            return matches(pattern, &self.text).into();
        }
        let (prefix, suffix) = (self.get_static_prefix(), self.get_static_suffix());
        let is_incompatible = match self.shape {
            Shape::Number => !pattern.contains(|it: char| it.is_ascii_digit()),
            Shape::Identifier => {
                prefix.is_empty()
                    && pattern.starts_with(|it: char| !it.is_alphanumeric() && it != '*')
            }
            Shape::Placeholder | Shape::Text => false,
        };
        // Only a star of `pattern` matches the NUL that stands for the dynamic range.
        if matches(pattern, &[prefix, suffix].join("\0")) {
            Match::Certain
        } else if self.may_split
            || !is_incompatible
                && star::could_match(
                    &pattern.to_lowercase(),
                    &prefix.to_lowercase(),
                    &suffix.to_lowercase(),
                )
        {
            Match::Possible
        } else {
            Match::No
        }
    }

    pub(super) fn get_file_name(&self) -> &str {
        self.text.trim_end_matches('/').rsplit('/').next().unwrap_or_default()
    }

    /// Returns the text as a path, in which a leading `~` is always the home directory.
    pub fn to_path(&self) -> Cow<'_, str> {
        if self.has_literal_tilde {
            format!("./{}", self.text).into()
        } else {
            (&*self.text).into()
        }
    }

    /// Replaces a dynamic range that cannot contain a slash by `*`.
    pub(super) fn to_glob(&self) -> Option<Self> {
        self.dynamic_range.as_ref().filter(|_| self.shape <= Shape::Identifier)?;
        Some(Self {
            text: format_compact!("{}*{}", self.get_static_prefix(), self.get_static_suffix()),
            dynamic_range: None,
            glob: self.glob.or(Some(GlobSyntax::Shell)),
            ..*self
        })
    }

    /// Whether its form shows that it is a path, whatever the program.
    pub fn is_explicit_path(&self) -> bool {
        let text = &*self.text;
        let is_rooted = text.starts_with('/') || (text.starts_with('~') && !self.has_literal_tilde);
        let has_parent_segment = text.split('/').any(|segment| segment == "..");
        (is_rooted || text.starts_with("./") || (has_parent_segment && !text.contains([':', '='])))
            && !self.get_static_prefix().contains(char::is_whitespace)
    }

    /// Whether it may name a pipe or a descriptor, and so contain what another command wrote.
    pub(super) fn is_special_file(&self) -> bool {
        let name = self.get_file_name();
        self.is_pipe || matches!(name, "stdin" | "stdout" | "stderr") || name.parse::<u32>().is_ok()
    }

    /// Whether it names a pipe, a standard stream or a device that stores nothing.
    pub(super) fn is_stream(&self) -> bool {
        self.is_pipe
            || (self.text.is_empty() && self.is_static())
            || self.text.strip_prefix("/dev/").is_some_and(|device| {
                matches!(device, "null" | "zero" | "random" | "urandom" | "tty")
                    || matches!(device, "stdin" | "stdout" | "stderr" | "fd/0" | "fd/1" | "fd/2")
            })
    }

    /// Returns the text, with quotes if it could otherwise be read as different words.
    pub fn quote(&self) -> Cow<'_, str> {
        let is_special = |character: char| {
            character.is_whitespace()
                || "'\"\\$`".contains(character)
                || (self.glob.is_none() && self.text != "[" && "*?[".contains(character))
        };
        let static_parts = [self.get_static_prefix(), self.get_static_suffix()];
        let needs_quotes = self.has_literal_tilde
            || (self.text.is_empty() && self.is_static())
            || static_parts.iter().any(|part| part.contains(is_special));
        match &self.dynamic_range {
            _ if !needs_quotes => (&*self.text).into(),
            None if self.glob.is_none() => format!("'{}'", self.text.replace('\'', r"'\''")).into(),
            dynamic_range => {
                let mut quoted = String::with_capacity(self.text.len() + 8);
                for (offset, character) in self.text.char_indices() {
                    let is_dynamic = dynamic_range.as_ref().is_some_and(|it| it.contains(&offset));
                    if !is_dynamic
                        && (is_special(character) || offset == 0 && self.has_literal_tilde)
                    {
                        quoted.push('\\');
                    }
                    quoted.push(character);
                }
                quoted.into()
            }
        }
    }
}
