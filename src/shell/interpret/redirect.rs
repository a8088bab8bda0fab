//! Records the files of redirects, and finds what they leave on the standard input.

use super::{Context, Interpreter, Output, State, Stdin};
use crate::shell::{
    AccessKind, Evidence, Shape, Word,
    budget::Result,
    parse::ast::{Redirect, RedirectOperation},
    programs::handlers::FileOperand,
};

#[derive(Default)]
pub struct AppliedRedirects {
    pub stdin: Option<Stdin>,
    /// A file may fail to open, and the command then does not run.
    pub may_fail: bool,
    /// The standard output is no longer exactly what the command prints there.
    pub changes_output: bool,
}

impl Interpreter<'_> {
    pub(super) fn apply_redirects(
        &mut self,
        redirects: &[Redirect],
        state: &mut State,
        context: &Context,
    ) -> Result<AppliedRedirects> {
        let mut applied = AppliedRedirects::default();
        for redirect in redirects {
            let mut stdin = Stdin::Pipe(Output::Unknown);
            if redirect.operation == RedirectOperation::Text {
                for node in &redirect.targets {
                    stdin = Stdin::Text(join_alternatives(
                        self.expand_single_word(node, state, context)?,
                    ));
                }
            } else {
                let combinations = self.expand_words(&redirect.targets, state, context)?;
                let targets: Vec<_> = combinations.into_iter().flat_map(|it| it.words).collect();
                targets.iter().try_for_each(|target| {
                    self.record_redirect_target(target, redirect.operation, state)
                })?;
                let is_file = |target: &Word| {
                    !target.is_special_file()
                        && !target.text.starts_with("/dev/tcp/")
                        && !target.text.starts_with("/dev/udp/")
                };
                if matches!(
                    redirect.operation,
                    RedirectOperation::Read | RedirectOperation::ReadWrite
                ) && targets.iter().all(is_file)
                {
                    stdin = Stdin::File;
                }
                applied.may_fail |=
                    targets.is_empty() || !targets.iter().all(|target| target.text == "/dev/null");
                let is_discarded =
                    redirect.is_stderr && targets.first().is_some_and(|it| it.text == "/dev/null");
                applied.changes_output |= !redirect.is_stdin && !is_discarded;
            }
            if redirect.is_stdin {
                applied.stdin = Some(stdin);
            }
        }
        Ok(applied)
    }

    fn record_redirect_target(
        &mut self,
        target: &Word,
        operation: RedirectOperation,
        state: &State,
    ) -> Result {
        let socket =
            ["/dev/tcp/", "/dev/udp/"].iter().find_map(|device| target.text.strip_prefix(device));
        if let Some(address) = socket.map(|address| address.replace('/', ":")) {
            let address = if target.is_static() {
                Word::from_literal(address)
            } else {
                Word::from_dynamic(&address, Shape::Text)
            };
            self.record_host(&address);
            return Ok(());
        }
        let is_descriptor =
            target.text.trim_end_matches('-').bytes().all(|byte| byte.is_ascii_digit());
        if matches!(operation, RedirectOperation::Read | RedirectOperation::ReadWrite) {
            self.record_file(FileOperand::new(target.clone(), AccessKind::Read), state)?;
        }
        let is_write = match operation {
            RedirectOperation::Write | RedirectOperation::ReadWrite => true,
            RedirectOperation::DuplicateOrWrite => !is_descriptor,
            RedirectOperation::Read | RedirectOperation::Duplicate | RedirectOperation::Text => {
                false
            }
        };
        if is_write {
            self.record_file(
                FileOperand {
                    evidence: Evidence::Explicit,
                    ..FileOperand::new(target.clone(), AccessKind::Write)
                },
                state,
            )?;
        }
        Ok(())
    }
}

/// Returns one text that contains each possible value of a here-document, on its own lines.
fn join_alternatives(alternatives: Vec<Word>) -> Word {
    let mut alternatives = alternatives.into_iter();
    let mut text = alternatives.next().unwrap_or_default();
    for alternative in alternatives {
        text.text.push('\n');
        text.append(&alternative);
        // Joined, the alternatives may not parse as each does alone.
        text.append(&Word::from_dynamic("", Shape::Identifier));
    }
    text
}
