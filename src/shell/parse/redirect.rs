//! Converts redirects and here-documents.

use shuck_ast::{self as shuck, RedirectKind};

use super::{
    Parser, Source,
    ast::{Redirect, RedirectOperation, WordNode},
    heredoc::Heredoc,
    to_range,
    word::is_word_boundary,
};
use crate::shell::{Word, budget::Result};

impl Parser<'_> {
    pub(super) fn convert_redirects(
        &mut self,
        source: &Source,
        redirects: &[shuck::Redirect],
    ) -> Result<Vec<Redirect>> {
        let convert = |redirect| {
            let (operation, targets) = self.convert_target(source, redirect)?;
            let descriptor = get_descriptor(source, redirect);
            Ok(Redirect {
                operation,
                targets,
                is_stdin: descriptor == Some(0),
                is_stderr: descriptor == Some(2),
            })
        };
        redirects.iter().map(convert).collect()
    }

    fn convert_target(
        &mut self,
        source: &Source,
        redirect: &shuck::Redirect,
    ) -> Result<(RedirectOperation, Vec<WordNode>)> {
        let range = redirect.word_target().map_or(0..0, |target| to_range(target.span));
        let text =
            source.get_text(redirect.span).trim_start_matches(|it: char| it.is_ascii_digit());
        // The parser crate gives no span for the number in `2>&1`.
        if range.is_empty() {
            let is_terminated =
                text.starts_with('&') || is_word_boundary(source.text, to_range(redirect.span).end);
            if !is_terminated || redirect.word_target().is_none() {
                self.mark_syntax_error();
            }
            return Ok((RedirectOperation::Duplicate, Vec::new()));
        }
        if text.starts_with("<<<") {
            return Ok((
                RedirectOperation::Text,
                vec![self.parse_single_word(source.text, range)?],
            ));
        }
        let heredocs = source.heredocs;
        if let Ok(index) = heredocs.binary_search_by_key(&range.start, |it| it.delimiter.start) {
            return Ok((
                RedirectOperation::Text,
                vec![self.parse_heredoc(source.text, &heredocs[index])?],
            ));
        }
        let mut targets = Vec::new();
        self.parse_word(source.text, range, &mut targets)?;
        let operation = match redirect.kind {
            RedirectKind::DupInput => RedirectOperation::Duplicate,
            RedirectKind::DupOutput => RedirectOperation::DuplicateOrWrite,
            RedirectKind::Input => RedirectOperation::Read,
            RedirectKind::ReadWrite => RedirectOperation::ReadWrite,
            _ => RedirectOperation::Write,
        };
        Ok((operation, targets))
    }

    pub(super) fn parse_heredoc(&mut self, text: &str, heredoc: &Heredoc) -> Result<WordNode> {
        let (body, stripped_body);
        body = match &text[heredoc.body.clone()] {
            body if heredoc.strips_tabs => {
                let lines = body.split_inclusive('\n');
                stripped_body = lines.map(|line| line.trim_start_matches('\t')).collect::<String>();
                &stripped_body
            }
            body => body,
        };
        if heredoc.is_quoted {
            Ok(Word::from_literal(body).into())
        } else {
            self.parse_heredoc_body(body)
        }
    }
}

/// The parser crate leaves the number of some redirects as a word, so it is read from the text.
fn get_descriptor(source: &Source, redirect: &shuck::Redirect) -> Option<u32> {
    let operator_offset = source.get_text(redirect.span).find(['<', '>', '&']).unwrap_or(0);
    let (before, operator) =
        source.text.split_at_checked(to_range(redirect.span).start + operator_offset)?;
    match &before[before.trim_end_matches(|it: char| it.is_ascii_digit() || it == '}').len()..] {
        "" => Some(u32::from(!operator.starts_with('<'))),
        number => number.parse().ok(),
    }
}
