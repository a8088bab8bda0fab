//! Prints the report for a terminal.

use std::{
    io::{Write, stdout},
    path::PathBuf,
};

use crate::{
    cli::listing::{self, count},
    learn::{AllowList, CauseCount, Proposal, Report},
    text::{cut, visible, visible_json},
};

const SHOWN_CAUSE_COUNT: usize = 15;
const EXAMPLE_BYTES: usize = 80;

pub(super) fn print_report(report: &Report, applied_path: Option<&PathBuf>) -> anyhow::Result<()> {
    let mut out = stdout();
    let prompts = count(report.prompt_count, "prompt");
    let calls = count(report.call_count, "call");
    writeln!(out, "{calls}: {prompts}, {} denied.", report.denied_call_count)?;
    print_causes(&report.causes)?;
    report.proposals.iter().try_for_each(print_proposal)?;
    report.lists.iter().try_for_each(print_list)?;
    if report.proposals.is_empty() && report.lists.is_empty() {
        return Ok(writeln!(out, "\nThere is nothing to propose.")?);
    }
    write!(out, "\nThese changes remove {} of {prompts}", report.removed_prompt_count)?;
    if report.newly_denied_call_count > 0 {
        write!(out, ", and deny {} more", count(report.newly_denied_call_count, "recorded call"))?;
    }
    match applied_path {
        Some(path) => writeln!(out, ". They were written to {}.", path.display())?,
        None => writeln!(out, ". Nothing was changed: pass --policy FILE --apply to write them.")?,
    }
    Ok(())
}

fn print_causes(causes: &[CauseCount]) -> anyhow::Result<()> {
    if causes.is_empty() {
        return Ok(());
    }
    writeln!(stdout())?;
    let rows = causes.iter().take(SHOWN_CAUSE_COUNT).map(|it| {
        let example = cut(&it.example, EXAMPLE_BYTES).into();
        [
            it.prompt_count.to_string(),
            it.removed_prompt_count.to_string(),
            it.cause.clone(),
            example,
        ]
    });
    let headings = ["PROMPTS", "REMOVED", "CAUSE", "EXAMPLE"].map(String::from);
    listing::table([headings].into_iter().chain(rows))?;
    if causes.len() > SHOWN_CAUSE_COUNT {
        writeln!(stdout(), "--json lists all {} causes.", causes.len())?;
    }
    Ok(())
}

fn print_proposal(proposal: &Proposal) -> anyhow::Result<()> {
    let mut out = stdout();
    writeln!(out, "\nRemoves {}:", count(proposal.removed_prompt_count, "prompt"))?;
    for proposed in &proposal.rules {
        let rule = serde_json::to_string(&proposed.rule)?;
        writeln!(out, "  in {}: {}", visible(&proposed.policy), visible_json(&rule))?;
        writeln!(out, "    newly allows {}", proposed.newly_allows)?;
    }
    for example in &proposal.examples {
        writeln!(out, "    seen: {}", visible(cut(example, EXAMPLE_BYTES)))?;
    }
    Ok(())
}

fn print_list(list: &AllowList) -> anyhow::Result<()> {
    let mut out = stdout();
    writeln!(out, "\nAllow list of {}, which denies every other tool:", visible(&list.agent))?;
    for entry in list.allow.iter() {
        writeln!(out, "  - {}", visible_json(&serde_json::to_string(&entry)?))?;
    }
    for tool in &list.omitted_tools {
        writeln!(out, "  left out, as denied or for its effects: {}", visible(tool))?;
    }
    Ok(())
}
