//! Brace expansion. As in bash, it rewrites the source of a word before any other expansion.

use std::ops::Range;

use super::Parser;
use crate::shell::{
    Unresolved,
    budget::{Budgeted, LimitError, Result},
};

/// Indices into the marks of a word: an opening brace, its commas and its closing brace.
type Group = Vec<usize>;

impl Parser<'_> {
    /// Returns the sources that `source` expands to, or `None` if it has no brace expression.
    /// `marks` are the offsets of its unquoted braces and commas.
    pub(super) fn expand_braces(
        &mut self,
        source: &str,
        marks: &[usize],
    ) -> Result<Option<Vec<String>>> {
        if marks.len() < 2 || (marks.len() == 2 && !source.contains("..")) {
            return Ok(None);
        }
        let sources = self.expand_range(source, 0..source.len(), marks)?;
        if sources == [source] {
            return Ok(None);
        }
        let remaining_words = &mut self.budget.remaining_brace_words;
        *remaining_words = remaining_words.saturating_sub(sources.len());
        Ok(Some(sources))
    }

    /// Expands `text[within]`, whose unquoted braces and commas are at `marks`.
    fn expand_range(
        &mut self,
        text: &str,
        within: Range<usize>,
        marks: &[usize],
    ) -> Result<Vec<String>> {
        let mut results = vec![String::new()];
        let (mut consumed, mut next) = (within.start, 0);
        while next < marks.len() {
            let Some(group) = self.find_group(text, marks, next, consumed)? else {
                next += 1;
                continue;
            };
            let close = group[group.len() - 1];
            let mut choices = Vec::new();
            if group.len() == 2 {
                let inside = &text[marks[next] + 1..marks[close]];
                choices =
                    self.expand_sequence(inside)?.unwrap_or_else(|| vec![format!("{{{inside}}}")]);
            } else {
                for pair in group.windows(2) {
                    let (part, inner) =
                        (marks[pair[0]] + 1..marks[pair[1]], &marks[pair[0] + 1..pair[1]]);
                    choices.extend(
                        self.with_depth_limit(|this| this.expand_range(text, part, inner))?,
                    );
                    self.check_word_count(choices.len())?;
                }
            }
            results = self.build_product(&results, &text[consumed..marks[next]], &choices)?;
            (consumed, next) = (marks[close] + 1, close + 1);
        }
        self.build_product(&results, &text[consumed..within.end], &[String::new()])
    }

    /// Returns the group that opens at mark `first`. As in bash, only a brace after a comma or `..` closes it.
    fn find_group(
        &mut self,
        text: &str,
        marks: &[usize],
        first: usize,
        start: usize,
    ) -> Result<Option<Group>> {
        let opening = &text[marks[first]..];
        if !opening.starts_with('{') || (marks[first] == start && opening.starts_with("{}")) {
            return Ok(None);
        }
        let (mut group, mut depth, mut has_dots) = (vec![first], 0usize, false);
        for index in first + 1..marks.len() {
            let between = &text[marks[index - 1]..marks[index]];
            self.budget.consume(between.len())?;
            has_dots |= depth == 0 && between.contains("..");
            match text.as_bytes()[marks[index]] {
                b'{' => depth += 1,
                b',' if depth == 0 => group.push(index),
                b'}' if depth == 0 && (group.len() > 1 || has_dots) => {
                    if group.len() == 1 && index > first + 1 {
                        self.mark_unresolved(Unresolved::Construct("braces inside a range"));
                    }
                    group.push(index);
                    return Ok(Some(group));
                }
                b'}' => depth = depth.saturating_sub(1),
                _ => {}
            }
        }
        Ok(None)
    }

    fn build_product(
        &mut self,
        heads: &[String],
        middle: &str,
        tails: &[String],
    ) -> Result<Vec<String>> {
        self.check_word_count(heads.len() * tails.len())?;
        let mut results = Vec::with_capacity(heads.len() * tails.len());
        for head in heads {
            for tail in tails {
                self.budget.consume(1 + head.len() + middle.len() + tail.len())?;
                results.push([head, middle, tail].concat());
            }
        }
        Ok(results)
    }

    fn check_word_count(&self, count: usize) -> Result {
        if count > 1 && count > self.budget.remaining_brace_words {
            return Err(LimitError::Braces);
        }
        Ok(())
    }

    /// Returns the terms of `1..9`, `01..10..2` or `a..e`.
    fn expand_sequence(&mut self, text: &str) -> Result<Option<Vec<String>>> {
        let mut parts = text.splitn(3, "..");
        let (Some(from), Some(to)) = (parts.next(), parts.next()) else { return Ok(None) };
        let Ok(step) = parts.next().map_or(Ok(1), str::parse::<i64>) else { return Ok(None) };
        let (first, last, is_alphabetic) =
            match (from.parse::<i64>(), to.parse::<i64>(), from.as_bytes(), to.as_bytes()) {
                (Ok(first), Ok(last), ..) => (first, last, false),
                (.., [first], [last])
                    if first.is_ascii_alphabetic() && last.is_ascii_alphabetic() =>
                {
                    if first.is_ascii_lowercase() != last.is_ascii_lowercase() {
                        self.mark_unresolved(Unresolved::Construct(
                            "a range that contains a backquote",
                        ));
                    }
                    (i64::from(*first), i64::from(*last), true)
                }
                _ => return Ok(None),
            };
        let step = step.unsigned_abs().max(1);
        let count =
            usize::try_from(first.abs_diff(last) / step).unwrap_or(usize::MAX).saturating_add(1);
        self.check_word_count(count)?;
        let is_padded = [from, to]
            .iter()
            .map(|end| end.trim_start_matches('-'))
            .any(|n| n.len() > 1 && n.starts_with('0'));
        let width = if is_padded { from.len().max(to.len()) } else { 0 };
        self.budget.consume(count * width)?;
        if width > usize::from(u16::MAX) {
            return Err(LimitError::Growth);
        }
        let stride = i128::from(step) * if last < first { -1 } else { 1 };
        let terms = (0..count as i128).map(|index| i128::from(first) + index * stride);
        let format_term = |term| {
            if is_alphabetic {
                char::from(term as u8).to_string()
            } else {
                format!("{term:0width$}")
            }
        };
        Ok(Some(terms.map(format_term).collect()))
    }
}
