use std::{
    io::{Write, stdout},
    process::ExitCode,
};

use super::{
    changes,
    client::{self, Client},
    listing::{self, Output, time},
};
use crate::{
    control::{service::CommitDetail, store::commits::Commit},
    text::visible,
};

/// List who changed the policy and when, or show one change
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sidegate history --agent billing-bot
  sidegate history 42")]
pub struct Args {
    /// Show what this revision changed
    #[arg(conflicts_with_all = ["agent", "policy", "limit"])]
    revision: Option<u64>,
    /// Only the changes to this agent, its quarantines and its remembered approvals
    #[arg(long, value_name = "ID", conflicts_with = "policy")]
    agent: Option<String>,
    /// Only the changes to this policy
    #[arg(long, value_name = "NAME")]
    policy: Option<String>,
    /// How many to list, newest first
    #[arg(long, value_name = "N", default_value_t = 20)]
    limit: usize,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    control: client::Options,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let client = Client::new(&args.control)?;
    if let Some(revision) = args.revision {
        show(&client, revision, args.output)?;
        return Ok(ExitCode::SUCCESS);
    }
    let request =
        client.get(&["v1", "history"])?.query(&[("agent", args.agent), ("policy", args.policy)]);
    let commits: Vec<Commit> = client.list(request, "commits", Some(args.limit))?;
    let headings = ["REVISION", "TIME", "BY", "ITEMS", "WHAT"];
    args.output.list(&commits, "No changes yet.", headings, |commit| {
        let Commit { revision, at, author, changes, summary, .. } = commit.clone();
        [revision.to_string(), time(at), author, changes.to_string(), summary]
    })?;
    Ok(ExitCode::SUCCESS)
}

fn show(client: &Client, revision: u64, output: Output) -> anyhow::Result<()> {
    let page = |cursor: Option<String>| {
        let request = client.get(&["v1", "history", &revision.to_string()])?;
        client.json::<CommitDetail>(request.query(&[("cursor", cursor)]))
    };
    let mut detail = page(None)?;
    while let Some(cursor) = detail.next_cursor.take() {
        let next = page(Some(cursor))?;
        detail.changes.extend(next.changes);
        detail.next_cursor = next.next_cursor;
    }
    if output.json {
        return listing::json(&detail);
    }
    let Commit { at, author, summary, .. } = &detail.commit;
    let heading = format!("Revision {revision}, {}, by {author}: {summary}", time(*at));
    writeln!(stdout(), "{}", visible(&heading))?;
    changes::print(&detail.changes)
}
