//! Shows each call as it asks, and takes its answer from the keyboard.

use std::{
    collections::{BTreeMap, HashSet},
    io::{IsTerminal, Write, stdin, stdout},
    sync::mpsc::{Receiver, channel},
    thread,
    time::Duration,
};

use serde_json::value::RawValue;

use super::{answered, answering, list};
use crate::{
    cli::{
        client::{self, Client},
        listing::{self, Output, time},
    },
    control::{
        approval::{Approval, Scope, Status},
        service::NewAnswer,
    },
    policy::Suggestion,
    text::visible,
};

const POLL: Duration = Duration::from_millis(300);

pub fn run(client: &Client, agent: Option<&str>, output: Output) -> anyhow::Result<()> {
    let pending = || list(client, agent, Some(Status::Pending), usize::MAX);
    let mut waiting = pending()?;
    let (mut seen, mut is_reachable, lines) = (HashSet::new(), true, lines());
    eprintln!("Watching for calls that need approval. Ctrl-C stops.");
    loop {
        let mut unseen = waiting.iter().rev().filter(|approval| seen.insert(approval.id.clone()));
        if output.json {
            unseen
                .try_for_each(|approval| listing::json_text(&serde_json::to_string(approval)?))?;
        }
        // One at a time, since the rest may be answered elsewhere meanwhile.
        match unseen.next() {
            Some(oldest) if !prompt(client, oldest, &lines, output)? => return Ok(()),
            Some(_) => {}
            None => thread::sleep(POLL),
        }
        match pending() {
            Ok(now) => {
                let ids: HashSet<_> = now.iter().map(|approval| &approval.id).collect();
                seen.retain(|id| ids.contains(id));
                (waiting, is_reachable) = (now, true);
            }
            Err(error) if !client::is_passing(&error) => return Err(error),
            Err(error) => {
                if std::mem::take(&mut is_reachable) {
                    eprintln!("warning: {}; still trying", visible(&format!("{error:#}")));
                }
                waiting.clear();
            }
        }
    }
}

fn lines() -> Receiver<String> {
    let (sender, lines) = channel();
    thread::spawn(move || {
        stdin().lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
    });
    lines
}

/// Returns false when the input has ended.
fn prompt(
    client: &Client,
    approval: &Approval,
    lines: &Receiver<String>,
    output: Output,
) -> anyhow::Result<bool> {
    // What was typed before the call was shown is no answer to it.
    if stdin().is_terminal() {
        lines.try_iter().for_each(drop);
    }
    show(approval)?;
    let answer = |scope, reusable_scope| NewAnswer {
        scope: Some(scope),
        reusable_scope,
        ..NewAnswer::default()
    };
    let suggestion = Suggestion {
        pattern: approval.suggested_pattern.clone(),
        literal: approval.suggestion_is_literal,
    };
    let mut choices = vec![
        ("y", "yes, once".to_owned(), true, answer(Scope::Once, false)),
        ("s", "for the session".into(), true, answer(Scope::Session, false)),
        ("a", "always".into(), true, answer(Scope::Always, false)),
        ("p", format!("always {}", suggestion), true, answer(Scope::Always, true)),
        ("n", "no".into(), false, answer(Scope::Once, false)),
        ("never", "no, always".into(), false, answer(Scope::Always, false)),
    ];
    choices.retain(|(.., answer)| {
        approval.scopes.contains(&answer.scope.unwrap_or_default())
            && !(answer.reusable_scope && approval.suggestion_is_literal)
    });
    let menu: String =
        choices.iter().map(|(key, label, ..)| format!("[{key}] {label}  ")).collect();
    loop {
        write!(stdout(), "{menu}[Enter] skip\n> ")?;
        stdout().flush()?;
        let Ok(line) = lines.recv() else { return Ok(false) };
        if line.trim().is_empty() {
            return Ok(true);
        }
        let Some((.., approved, answer)) =
            choices.iter().find(|(key, ..)| key.eq_ignore_ascii_case(line.trim()))
        else {
            continue;
        };
        match client.send(answering(client, &approval.id, *approved, answer)?) {
            Ok(reply) => drop(answered(&reply, output)?),
            Err(error) => eprintln!("error: {}", visible(&format!("{error:#}"))),
        }
        return Ok(true);
    }
}

pub fn show(approval: &Approval) -> anyhow::Result<()> {
    let mut out = stdout().lock();
    writeln!(
        out,
        "\nApproval {} ({}, until {})",
        approval.id,
        approval.status.as_str(),
        time(approval.expires_at)
    )?;
    let Approval { agent, user_id, session, tool, server, cwd, reason, .. } = approval;
    let facts = [
        ("agent", agent),
        ("user", user_id),
        ("session", session),
        ("tool", tool),
        ("server", server),
        ("cwd", cwd),
        ("effects", &approval.format_effects()),
        ("why", reason),
    ];
    for (label, value) in facts.into_iter().filter(|(_, value)| !value.is_empty()) {
        writeln!(out, "  {label:<8} {}", visible(value))?;
    }
    let whole = || BTreeMap::from([(String::new(), &*approval.args)]);
    for (key, value) in serde_json::from_str::<BTreeMap<String, &RawValue>>(approval.args.get())
        .unwrap_or_else(|_| whole())
    {
        writeln!(out, "  args.{}", visible(&key))?;
        // The bar keeps a line of an argument from passing for one of ours.
        let text =
            serde_json::from_str::<String>(value.get()).unwrap_or_else(|_| value.get().into());
        text.split('\n').try_for_each(|line| writeln!(out, "    | {}", visible(line)))?;
    }
    if approval.args_cut {
        writeln!(
            out,
            "  The arguments were too long to keep whole, and an answer covers what is not shown too."
        )?;
    }
    if approval.status != Status::Pending {
        writeln!(out, "  {}", approval.outcome())?;
    }
    Ok(())
}
