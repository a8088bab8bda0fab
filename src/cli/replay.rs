use std::{
    fs::File,
    io::{BufRead, BufReader, Write, stdout},
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::{Context, bail};
use serde::Serialize;

use super::{
    client::{self, Client},
    journal::query::{Filters, read_pages, warn_of},
    listing::{self, Output, count, or_dash},
    progress::{self, Progress},
};
use crate::{
    format,
    journal::{Entry, Filter, Line, Replay},
    policy::{Decision, Source},
    text::visible,
};

/// Show which journalled calls would get another verdict under a policy
///
/// Each call is judged at its own time, by these files alone. If lists or settings are also set through
/// the API, start the candidate from `sidegate export`.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sidegate replay policy.yaml --since 7d
  sidegate replay policy.yaml --agent 'coder-*' --fail-on-change
  sidegate replay policy.yaml --journal decisions.jsonl")]
pub struct Args {
    /// The candidate policy; several files merge, company first
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Read the calls from a JSON Lines file, in place of the control plane
    #[arg(long, value_name = "FILE")]
    journal: Option<PathBuf>,
    /// Judge only the newest N calls
    #[arg(long, value_name = "N", conflicts_with = "journal")]
    limit: Option<usize>,
    /// How many changes to list; all are counted [default: 50; all with --json]
    #[arg(long, value_name = "N")]
    show: Option<usize>,
    /// Exit with 3 if any verdict would change
    #[arg(long)]
    fail_on_change: bool,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    filters: Filters,
    #[command(flatten)]
    control: client::Options,
}

#[derive(Default, Serialize)]
struct Report {
    #[serde(flatten)]
    counts: Replay,
    changes: Vec<Change>,
}

#[derive(Serialize)]
struct Change {
    entry: Entry,
    decision: Decision,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let candidate = progress::during("Reading the policy", || format::load(&args.files))?;
    let filter = args.filters.into();
    let shown = args.show.unwrap_or(if args.output.json { usize::MAX } else { 50 });
    let mut report = Report::default();
    let mut judge = |entry: Entry| {
        if let Some(decision) = report.counts.judge(&candidate, &entry)
            && report.changes.len() < shown
        {
            report.changes.push(Change { entry, decision });
        }
    };
    match &args.journal {
        Some(path) => read_lines(path, &filter, judge)
            .with_context(|| format!("cannot read the journal {}", path.display()))?,
        None => read_pages(
            &Client::new(&args.control)?,
            &filter,
            args.limit.unwrap_or(usize::MAX),
            |page| {
                page.gaps.iter().for_each(warn_of);
                page.entries.into_iter().for_each(&mut judge);
                Ok(())
            },
        )?,
    }
    if args.output.json {
        listing::json(&report)?;
    } else {
        print(&report)?;
    }
    let fails = args.fail_on_change && report.counts.stricter + report.counts.looser > 0;
    Ok(if fails { ExitCode::from(3) } else { ExitCode::SUCCESS })
}

pub(super) fn read_lines(
    path: &Path,
    filter: &Filter,
    mut take: impl FnMut(Entry),
) -> anyhow::Result<()> {
    let progress = Progress::start("Reading entries");
    for (number, line) in (1..).zip(BufReader::new(File::open(path)?).split(b'\n')) {
        if number % 1000 == 0 {
            progress.count(number);
        }
        let line = line?;
        let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line).trim_ascii();
        match Line::parse(line) {
            Ok(Line::Entry(entry)) if filter.matches_entry(&entry) => take(*entry),
            Ok(Line::Entry(_)) => {}
            Ok(Line::Gap { gap }) => progress.aside(|| warn_of(&gap)),
            Err(_) if line.is_empty() => {}
            // A full disk leaves such a line.
            Err(error) if error.is_eof() && line.starts_with(b"{\"") => {
                progress.aside(|| eprintln!("warning: line {number} is cut short, and is skipped"));
            }
            Err(error) => bail!(
                "line {number} is no entry ({}); `sidegate journal export` writes this format",
                visible(&error.to_string())
            ),
        }
    }
    Ok(())
}

fn print(Report { counts, changes }: &Report) -> anyhow::Result<()> {
    let &Replay { unchanged, stricter, looser, masked_or_cut, not_by_policy } = counts;
    let mut out = stdout();
    if !changes.is_empty() {
        let rows = changes.iter().map(|Change { entry, decision }| {
            let verdicts = format!("{} -> {}", entry.verdict, decision.verdict);
            let call = listing::call(&entry.tool, &entry.server, entry.args.get());
            [
                listing::time(entry.time),
                or_dash(Some(&entry.agent)),
                verdicts,
                call,
                decision.reason.clone(),
            ]
        });
        listing::table(
            [["TIME", "AGENT", "VERDICT", "CALL", "WHY"].map(String::from)].into_iter().chain(rows),
        )?;
        writeln!(out)?;
    }
    let (changed, calls) = (stricter + looser, |number| count(number as usize, "call"));
    writeln!(
        out,
        "{changed} of {} would change: {stricter} stricter, {looser} looser.",
        calls(changed + unchanged)
    )?;
    if changed > changes.len() as u64 {
        writeln!(out, "Only {} are listed; --show N lists more.", changes.len())?;
    }
    if masked_or_cut > 0 {
        writeln!(
            out,
            "No change found, but the arguments were masked or cut: {}.",
            calls(masked_or_cut)
        )?;
    }
    if not_by_policy > 0 {
        writeln!(
            out,
            "Not judged, as a quarantine, a fault or a malformed call decided: {}.",
            calls(not_by_policy)
        )?;
    }
    if changes.iter().any(|Change { entry, decision }| {
        entry.source == Source::Permissions
            && entry.permission.is_some()
            && decision.permission.is_none()
    }) {
        writeln!(
            out,
            "Some agents had permission lists that the candidate lacks. If the API sets them, start from `sidegate export`."
        )?;
    }
    Ok(())
}
