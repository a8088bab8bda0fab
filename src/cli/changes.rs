//! Shows what an apply, a rollback or a past commit changes.

use std::{
    io::{BufWriter, Write, stdout},
    process::ExitCode,
};

use reqwest::RequestBuilder;

use super::{
    client::Answer,
    listing::{self, Output, count},
    wait::{self, Wait},
};
use crate::{
    control::service::{Action, Applied, Difference},
    text::{visible, visible_lines},
};

/// How many changes are named when they are not shown in full.
const NAMED: usize = 20;

#[derive(clap::Args)]
pub struct Flags {
    /// Show the difference, and change nothing
    #[arg(long)]
    dry_run: bool,
    /// Go ahead even if it opens a closed agent or replaces another file's policy
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    wait: Wait,
    #[command(flatten)]
    output: Output,
}

impl Flags {
    pub fn add_to(&self, request: RequestBuilder) -> RequestBuilder {
        self.wait.add_to(request).query(&[("dry_run", self.dry_run), ("force", self.force)])
    }

    pub fn report(&self, answer: &Answer) -> anyhow::Result<ExitCode> {
        if self.output.json {
            listing::json_text(answer.text()?)?;
        } else {
            self.describe(&answer.json()?)?;
        }
        wait::report(answer, self.output)
    }

    fn describe(&self, applied: &Applied) -> anyhow::Result<()> {
        let Applied { revision, dry_run, changes, opens, conflicts, notes } = applied;
        let shown = if *dry_run { changes.len() } else { changes.len().min(NAMED) };
        print(&changes[..shown])?;
        if shown < changes.len() {
            writeln!(stdout(), "and {} more", changes.len() - shown)?;
        }
        let needs = if self.force { "" } else { ", which needs --force" };
        let opens =
            opens.iter().map(|agent| format!("this opens the agent {agent:?} to every tool"));
        for warning in opens.chain(conflicts.iter().cloned()) {
            eprintln!("warning: {}{needs}", visible(&warning));
        }
        for note in notes {
            eprintln!("note: {}", visible(note));
        }
        let items = count(changes.len(), "item");
        Ok(match (changes.is_empty(), dry_run) {
            (true, _) => writeln!(stdout(), "No changes; the policy is at revision {revision}."),
            (_, true) => writeln!(stdout(), "Would change {items}. Nothing was written."),
            (_, false) => writeln!(stdout(), "Changed {items}, as revision {revision}."),
        }?)
    }
}

/// A heading for each item, and under it a unified diff if its text is known.
pub fn print(changes: &[Difference]) -> anyhow::Result<()> {
    let mut out = BufWriter::new(stdout().lock());
    for change @ Difference { kind, name, action, .. } in changes {
        let action = match action {
            Action::Add => "add",
            Action::Change => "change",
            Action::Remove => "remove",
        };
        writeln!(out, "{}", format!("{action} {kind} {}", visible(name)).trim_end())?;
        write!(out, "{}", visible_lines(&change.unified()?))?;
    }
    Ok(out.flush()?)
}
