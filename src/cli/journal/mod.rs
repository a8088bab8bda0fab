mod export;
pub mod query;

use std::{
    io::{BufWriter, Write, stdout},
    num::NonZeroUsize,
    process::ExitCode,
    time::Duration,
};

use self::{
    export::Format,
    query::{Filters, read_pages, warn_of},
};
use super::{
    client::{self, Client},
    listing::{self, Output, or_dash},
};
use crate::{
    journal::{Entry, Filter, Page},
    text::visible,
};

/// List, follow or export the decisions that sidecars have made
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sidegate journal --agent billing-bot --since 2h
  sidegate journal --verdict deny --follow
  sidegate journal --decision-id ID --json
  sidegate journal export --since 2027-01-01 --format csv > january.csv")]
pub struct Args {
    #[command(subcommand)]
    command: Option<Command>,
    /// How many of the newest entries [default: 50; all in an export]
    #[arg(long, value_name = "N", global = true)]
    limit: Option<NonZeroUsize>,
    /// Go on printing entries as they arrive; with --json, one to a line
    #[arg(long, short)]
    follow: bool,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    filters: Filters,
    #[command(flatten)]
    control: client::Options,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Write every entry that matches, newest first
    #[command(
        after_help = "Example:\n  sidegate journal export --agent billing-bot --since 7d > week.jsonl"
    )]
    Export {
        /// JSON Lines hold every field, and are what `sidegate replay --journal` reads
        #[arg(long, default_value = "jsonl")]
        format: Format,
    },
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let (client, filter) = (Client::new(&args.control)?, args.filters.into());
    let limit = |default| args.limit.map_or(default, usize::from);
    match args.command {
        Some(Command::Export { format }) => export(&client, &filter, limit(usize::MAX), format)?,
        None if args.follow => follow(&client, &filter, limit(50), args.output)?,
        None => list(&newest(&client, &filter, limit(50))?, args.output)?,
    }
    Ok(ExitCode::SUCCESS)
}

fn newest(client: &Client, filter: &Filter, most: usize) -> anyhow::Result<Page> {
    let mut whole = Page::default();
    read_pages(client, filter, most, |page| {
        whole.entries.extend(page.entries);
        whole.gaps.extend(page.gaps);
        if whole.follow_cursor.is_empty() {
            whole.follow_cursor = page.follow_cursor;
        }
        Ok(())
    })?;
    Ok(whole)
}

fn list(page: &Page, output: Output) -> anyhow::Result<()> {
    let headings = ["TIME", "AGENT", "VERDICT", "DECIDED BY", "CALL"];
    output.list(&page.entries, "No entries match.", headings, row)?;
    page.gaps.iter().for_each(warn_of);
    Ok(())
}

fn follow(client: &Client, filter: &Filter, most: usize, output: Output) -> anyhow::Result<()> {
    let mut page = newest(client, filter, most)?;
    page.entries.reverse();
    loop {
        let cursor = std::mem::take(&mut page.follow_cursor);
        page.gaps.iter().for_each(warn_of);
        if output.json {
            Format::Jsonl.write(&mut stdout(), page)?;
        } else {
            listing::table(page.entries.iter().map(row))?;
        }
        page = next_arrivals(client, filter, &cursor)?;
    }
}

/// Outlasts a restart of the control plane. The cursor makes sure that nothing is missed.
fn next_arrivals(client: &Client, filter: &Filter, cursor: &str) -> anyhow::Result<Page> {
    let mut has_warned = false;
    loop {
        let request =
            client.get(&["v1", "journal", "follow"])?.query(filter).query(&[("cursor", cursor)]);
        match client.send_quietly(request).and_then(|answer| answer.json()) {
            Err(error) if client::is_passing(&error) => {
                if !std::mem::replace(&mut has_warned, true) {
                    eprintln!("warning: still following, after: {}", visible(&error.to_string()));
                }
                std::thread::sleep(Duration::from_secs(1));
            }
            answer => return answer,
        }
    }
}

fn export(client: &Client, filter: &Filter, most: usize, format: Format) -> anyhow::Result<()> {
    let mut out = BufWriter::new(stdout().lock());
    format.start(&mut out)?;
    read_pages(client, filter, most, |page| {
        page.gaps.iter().for_each(warn_of);
        format.write(&mut out, page)?;
        Ok(out.flush()?)
    })
}

fn row(entry: &Entry) -> [String; 5] {
    let verdict = format!("{:7}", entry.verdict);
    [
        listing::time(entry.time),
        or_dash(Some(&entry.agent)),
        verdict,
        entry.decided_by(),
        listing::call(&entry.tool, &entry.server, entry.args.get()),
    ]
}
