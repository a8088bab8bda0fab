//! Entries for other programs: JSON Lines, and CSV that is safe to open in a spreadsheet.

use std::io::{self, Write};

use serde::Serialize;

use crate::{
    journal::{Entry, Gap, Line, Page},
    text::{visible, visible_json},
};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Format {
    Jsonl,
    Csv,
}

const COLUMNS: [&str; 24] = [
    "time",
    "verdict",
    "reason",
    "sidecar",
    "agent",
    "session",
    "user",
    "tool",
    "server",
    "args",
    "cwd",
    "cost_usd",
    "source",
    "decided_by",
    "permission",
    "rule",
    "guard",
    "observed",
    "approval",
    "answered_by",
    "revision",
    "masked",
    "cut",
    "decision_id",
];

impl Format {
    pub fn start(self, out: &mut impl Write) -> io::Result<()> {
        match self {
            Self::Jsonl => Ok(()),
            Self::Csv => write_rows(out, [COLUMNS.map(String::from)]),
        }
    }

    /// Gaps are written too, so that an export never looks more complete than it is.
    pub fn write(self, out: &mut impl Write, Page { entries, gaps, .. }: Page) -> io::Result<()> {
        match self {
            Self::Jsonl => {
                let entries = entries.into_iter().map(|entry| Line::Entry(entry.into()));
                let mut lines = entries.chain(gaps.into_iter().map(|gap| Line::Gap { gap }));
                lines.try_for_each(|line| {
                    writeln!(out, "{}", visible_json(&serde_json::to_string(&line)?))
                })
            }
            Self::Csv => {
                write_rows(out, entries.into_iter().map(entry_row).chain(gaps.iter().map(gap_row)))
            }
        }
    }
}

fn entry_row(entry: Entry) -> [String; COLUMNS.len()] {
    let decided_by = entry.decided_by();
    let (approval, answered_by) =
        entry.approval.map(|answer| (answer.id, answer.answered_by)).unwrap_or_default();
    [
        format!("{:.6}", entry.time),
        entry.verdict.to_string(),
        entry.reason,
        entry.sidecar,
        entry.agent,
        entry.session,
        entry.user,
        entry.tool,
        entry.server,
        entry.args.to_string(),
        entry.cwd,
        entry.cost_usd.to_string(),
        entry.source.to_string(),
        decided_by,
        json_cell(entry.permission),
        json_cell(entry.rule),
        entry.guard.map(|guard| guard.to_string()).unwrap_or_default(),
        json_cell(Some(entry.observed).filter(|observed| !observed.is_empty())),
        approval,
        answered_by,
        entry.revision.to_string(),
        entry.masked.to_string(),
        entry.cut.to_string(),
        entry.decision_id,
    ]
}

fn gap_row(gap: &Gap) -> [String; COLUMNS.len()] {
    let mut cells =
        [format!("{:.6}", gap.until), "gap".into(), gap.to_string(), gap.sidecar.clone()]
            .into_iter();
    std::array::from_fn(|_| cells.next().unwrap_or_default())
}

fn json_cell(value: Option<impl Serialize>) -> String {
    value.and_then(|value| serde_json::to_string(&value).ok()).unwrap_or_default()
}

/// Every cell is quoted, as some spreadsheets also split at a semicolon.
fn write_rows(
    out: &mut impl Write,
    rows: impl IntoIterator<Item = [String; COLUMNS.len()]>,
) -> io::Result<()> {
    let mut csv =
        csv::WriterBuilder::new().quote_style(csv::QuoteStyle::Always).from_writer(Vec::new());
    for row in rows {
        csv.write_record(row.map(|cell| inert(&cell)))?;
    }
    out.write_all(&csv.into_inner().map_err(|error| error.into_error())?)
}

/// An apostrophe keeps a spreadsheet from running a cell as a formula.
fn inert(cell: &str) -> String {
    let is_formula = cell.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    format!("{}{}", if is_formula { "'" } else { "" }, visible(cell))
}
