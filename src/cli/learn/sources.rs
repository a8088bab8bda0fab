//! Reads the recorded calls from the control plane, a journal file or a host's transcripts.

use std::{collections::HashSet, env};

use anyhow::{Context, ensure};

use super::Args;
use crate::{
    adapter::hook::{Host, transcript},
    cli::{
        approvals,
        client::Client,
        journal::query::{read_pages, warn_of},
        listing::count,
        progress, replay,
    },
    control::approval::Status,
    engine::Snapshot,
    journal::{Entry, Filter, mask::Masker},
    learn::{History, RecordedCall},
    policy::Call,
};

pub(super) fn read_history(args: &Args, snapshot: &Snapshot) -> anyhow::Result<History> {
    let mut history = History::default();
    let filter = Filter {
        agent: args.agent.clone().unwrap_or_default(),
        since: args.since,
        until: args.until,
        ..Filter::default()
    };
    if let Some(host) = args.transcripts {
        read_transcripts(host, args, snapshot, &mut history)?;
    } else if let Some(path) = &args.journal {
        replay::read_lines(path, &filter, |entry| history.add_call((&entry).into()))
            .with_context(|| format!("cannot read the journal {}", path.display()))?;
    } else {
        read_control_plane(&Client::new(&args.control)?, &filter, &mut history)?;
    }
    Ok(history)
}

fn read_control_plane(
    client: &Client,
    filter: &Filter,
    history: &mut History,
) -> anyhow::Result<()> {
    // The journal has only the ask of a call that an approver denied.
    let denied = approvals::list(client, None, Some(Status::Denied), usize::MAX)?;
    let denied_ids: HashSet<_> =
        denied.into_iter().filter(|it| !it.expired).map(|it| it.id).collect();
    let mut add_entry = |entry: &Entry| {
        let mut recorded = RecordedCall::from(entry);
        recorded.is_denied |= entry.approval.as_ref().is_some_and(|it| denied_ids.contains(&it.id));
        history.add_call(recorded);
    };
    read_pages(client, filter, usize::MAX, |page| {
        page.gaps.iter().for_each(warn_of);
        page.entries.iter().for_each(&mut add_entry);
        Ok(())
    })
}

fn read_transcripts(
    host: Host,
    args: &Args,
    snapshot: &Snapshot,
    history: &mut History,
) -> anyhow::Result<()> {
    let agent = args.agent.clone().unwrap_or_default();
    ensure!(!agent.contains('*'), "with --transcripts, --agent is one name and not a pattern");
    ensure!(
        !agent.is_empty() || !snapshot.names_agents(),
        "the policy names agents, so it denies calls that name none; pass --agent ID"
    );
    let paths = match &args.path[..] {
        [] => transcript::list_transcript_directories(host),
        paths => paths.to_vec(),
    };
    ensure!(!paths.is_empty(), "found no transcripts of {}; pass --path PATH", host.name());
    let home = env::home_dir().unwrap_or_default().to_string_lossy().into();
    let add_call = |mut recorded: RecordedCall| {
        if args.since.is_none_or(|since| recorded.time >= since)
            && args.until.is_none_or(|until| recorded.time <= until)
        {
            // As in the journal, so that no secret reaches the report or a rule.
            let arguments = &mut recorded.call.arguments_json;
            *arguments = Masker::new(&snapshot.masking).arguments(arguments).into_owned();
            history.add_call(recorded);
        }
    };
    let skipped = progress::during("Reading the transcripts", || {
        transcript::read_transcripts(
            host,
            &paths,
            &Call { agent, home, ..Call::default() },
            add_call,
        )
    })?;
    for (skipped_count, noun, cause) in [
        (skipped.invalid_line_count, "line", "invalid JSON"),
        (skipped.invalid_call_count, "call", "no time or project root, or rejected by the hook"),
        (skipped.compressed_file_count, "file", "compressed; decompress with unzstd"),
    ] {
        if skipped_count > 0 {
            eprintln!("warning: skipped {} ({cause})", count(skipped_count, noun));
        }
    }
    Ok(())
}
