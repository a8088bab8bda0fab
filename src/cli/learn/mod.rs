mod print;
mod sources;

use std::{path::PathBuf, process::ExitCode};

use anyhow::ensure;
use jiff::Timestamp;
use serde::Serialize;

use super::{
    client::{self, Client},
    init::STARTER_POLICY,
    listing::{self, Output},
    permissions::{Store, file::PolicyFile},
    progress,
};
use crate::{
    adapter::hook::Host,
    engine::Snapshot,
    format::{self, Source},
    journal::parse_time,
    learn::{self, Options, Report},
    policy::{Document, Effect, Effects},
};

/// Rank the prompts of recorded calls, and propose the rules that would remove them
///
/// A service agent also gets a least-privilege allow list. No destructive, credential or denied
/// call is proposed, and nothing changes without --apply.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sidegate learn --since 7d
  sidegate learn --transcripts claude-code
  sidegate learn --policy policy.yaml --agent billing-bot --apply
  sidegate learn --policy policy.yaml --journal decisions.jsonl --exclude-effect remote_write")]
pub struct Args {
    /// The policy to improve; several merge, company first [default: the control plane's, or for transcripts the starter policy]
    #[arg(long, value_name = "FILE")]
    policy: Vec<PathBuf>,
    /// Read the calls from a JSON Lines file, in place of the control plane
    #[arg(long, value_name = "FILE", conflicts_with = "transcripts")]
    journal: Option<PathBuf>,
    /// Read the calls from this host's transcripts, in place of the control plane
    #[arg(long, value_name = "HOST")]
    transcripts: Option<Host>,
    /// A transcript, or a directory of them [default: where the host keeps them]
    #[arg(long, value_name = "PATH", requires = "transcripts")]
    path: Vec<PathBuf>,
    /// Only the calls of this agent, or of a pattern with *. For transcripts, the agent that made them
    #[arg(long, value_name = "ID")]
    agent: Option<String>,
    /// A time such as 2027-01-31T09:00:00Z, a date in UTC, or an age such as 2h
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    since: Option<Timestamp>,
    /// As --since; the time itself is included
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    until: Option<Timestamp>,
    /// Propose at most this many rules
    #[arg(long, value_name = "N", default_value_t = 20)]
    max_rules: usize,
    /// Propose no call with this effect either; may be repeated
    #[arg(long, value_name = "EFFECT", value_delimiter = ',')]
    exclude_effect: Vec<Effect>,
    /// Propose only the rule with this pattern, or the list of this agent; may be repeated
    #[arg(long, value_name = "NAME")]
    only: Vec<String>,
    /// Write each rule for every agent, not only for the one that made the calls
    #[arg(long)]
    for_everyone: bool,
    /// Propose an allow list for coding agents too
    #[arg(long)]
    lists: bool,
    /// Write the proposals to the first --policy file
    #[arg(long, requires = "policy")]
    apply: bool,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    control: client::Options,
}

#[derive(Serialize)]
struct JsonOutput<'a> {
    #[serde(flatten)]
    report: &'a Report,
    applied: bool,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let mut documents = read_documents(&args)?;
    let snapshot = Snapshot::compile(documents.clone())?;
    let history = sources::read_history(&args, &snapshot)?;
    let base = documents.remove(0);
    let options = Options {
        max_rule_count: args.max_rules,
        excluded_effects: args.exclude_effect.iter().fold(Effects::NONE, |all, &it| all | it),
        selected_names: args.only.clone(),
        for_everyone: args.for_everyone,
        lists_for_all: args.lists,
    };
    let (report, changed) = progress::during("Evaluating the calls", || {
        learn::propose_changes(base.clone(), &documents, &history, &options)
    })?;
    let applied_path = args.policy.first().filter(|_| args.apply && changed != base);
    if let Some(path) = applied_path {
        let file = PolicyFile::open(path, false)?;
        ensure!(
            file.document() == base,
            "{} changed while the calls were evaluated, so nothing was written; run this again",
            path.display()
        );
        _ = file.save(changed, &[])?;
    }
    if args.output.json {
        listing::json(&JsonOutput { report: &report, applied: applied_path.is_some() })?;
    } else {
        print::print_report(&report, applied_path)?;
    }
    Ok(ExitCode::SUCCESS)
}

/// Returns at least one document.
fn read_documents(args: &Args) -> anyhow::Result<Vec<Document>> {
    if !args.policy.is_empty() {
        let sources = format::all(args.policy.iter().map(Source::read))?;
        // Reports each problem at its line.
        format::compile(&sources)?;
        Ok(format::all(sources.iter().map(Source::parse))?)
    } else if args.transcripts.is_some() {
        eprintln!("note: no --policy was given, so the starter policy is used");
        Ok(vec![format::parse("coding-agent.yaml", STARTER_POLICY)?])
    } else {
        let client = Client::new(&args.control)?;
        Ok(vec![client.json(client.get(&["v1", "export"])?)?])
    }
}
