//! Prints a listing: a table for people, or JSON for programs.

use std::io::{BufWriter, Write, stdout};

use jiff::Timestamp;
use serde::Serialize;

pub use crate::text::count;
use crate::text::{cut, visible, visible_json};

#[derive(Clone, Copy, clap::Args)]
pub struct Output {
    /// Print JSON
    #[arg(long, global = true)]
    pub json: bool,
}

impl Output {
    /// Prints what a command has done: `value` as JSON, or else `words`.
    pub fn say(self, value: &impl Serialize, words: &str) -> anyhow::Result<()> {
        if self.json { json(value) } else { Ok(writeln!(stdout(), "{}", visible(words))?) }
    }

    /// Prints `entries` as a JSON array, or as a row each. `empty` is said in place of an empty table.
    pub fn list<T: Serialize, const N: usize>(
        self,
        entries: &[T],
        empty: &str,
        headings: [&str; N],
        row: impl Fn(&T) -> [String; N],
    ) -> anyhow::Result<()> {
        if self.json {
            return json(&entries);
        }
        if entries.is_empty() {
            eprintln!("{empty}");
            return Ok(());
        }
        table(std::iter::once(headings.map(String::from)).chain(entries.iter().map(row)))
    }
}

pub fn json(value: &impl Serialize) -> anyhow::Result<()> {
    json_text(&serde_json::to_string_pretty(value)?)
}

/// JSON is read on terminals too, so all of it is printed here.
pub fn json_text(json: &str) -> anyhow::Result<()> {
    Ok(writeln!(stdout(), "{}", visible_json(json.trim_end()))?)
}

/// Prints rows in aligned columns, with any hidden character spelled out.
pub fn table<const N: usize>(rows: impl IntoIterator<Item = [String; N]>) -> anyhow::Result<()> {
    let rows: Vec<_> =
        rows.into_iter().map(|row| row.map(|cell| visible(&cell).into_owned())).collect();
    let widths: [usize; N] = std::array::from_fn(|column| {
        rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0).min(WIDEST)
    });
    let mut out = BufWriter::new(stdout().lock());
    for row in &rows {
        let cells: Vec<_> =
            row.iter().zip(widths).map(|(cell, width)| format!("{cell:width$}")).collect();
        writeln!(out, "{}", cells.join("  ").trim_end())?;
    }
    Ok(out.flush()?)
}

/// A longer cell pushes only its own row out of line.
const WIDEST: usize = 64;

pub fn time(at: Timestamp) -> String {
    format!("{at:.0}")
}

/// A cell with the tool, and the start of its arguments.
pub fn call(tool: &str, server: &str, arguments: &str) -> String {
    let start = cut(arguments, 160);
    let more = if start.len() < arguments.len() { "…" } else { "" };
    let on_server = if server.is_empty() { String::new() } else { format!(" on {server}") };
    format!("{tool}{on_server} {start}{more}")
}

/// A cell for a value that may be missing.
pub fn or_dash(value: Option<impl ToString>) -> String {
    value
        .map(|value| value.to_string())
        .filter(|text| !text.is_empty())
        .unwrap_or_else(|| "-".into())
}
