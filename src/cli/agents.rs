use std::{
    io::{Write, stdout},
    process::ExitCode,
};

use reqwest::Method;
use serde_json::json;

use super::{
    client::{self, Answer, Client},
    listing::{self, Output, count, or_dash, time},
    wait::{self, Wait},
};
use crate::{
    control::{
        rest::{NewQuarantineResponse, Quarantines, reply::Receipt},
        service::{AgentDetail, AgentSummary, Quarantined},
    },
    format, sidecar,
    text::{visible, visible_lines},
};

/// List agents, and quarantine or release one
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sidegate agents list billing
  sidegate agents show billing-bot
  sidegate agents quarantine billing-bot --reason 'odd refunds' --wait
  sidegate agents release billing-bot")]
pub struct Args {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    control: client::Options,
}

#[derive(clap::Subcommand)]
enum Command {
    /// List the agents that the policy names (the default)
    #[command(after_help = "Example:\n  sidegate agents list 'coder-*' --limit 20")]
    List {
        /// Part of a name; `*` is any run of characters
        search: Option<String>,
        /// The most to list [default: all]
        #[arg(long, value_name = "N")]
        limit: Option<usize>,
    },
    /// Show an agent's lists, settings and quarantines
    #[command(alias = "get")]
    #[command(after_help = "Example:\n  sidegate agents show billing-bot")]
    Show {
        /// The agent's name, or a pattern that the policy has
        id: String,
    },
    /// Stop every call of an agent, at all of its sidecars, until it is released
    #[command(
        after_help = "Example:\n  sidegate agents quarantine billing-bot --reason 'odd refunds' --wait"
    )]
    Quarantine {
        /// The agent's name
        id: String,
        /// Reaches the agent and the history
        #[arg(long, default_value = "", hide_default_value = true)]
        reason: String,
        #[command(flatten)]
        wait: Wait,
    },
    /// End an agent's quarantine
    ///
    /// For a sidecar with no control plane, give that sidecar's folder as --data.
    /// `(unnamed)` stands for the callers that name no agent.
    #[command(after_help = "Example:\n  sidegate agents release billing-bot --wait")]
    Release {
        /// The agent's name
        id: String,
        #[command(flatten)]
        wait: Wait,
    },
    /// List the quarantines in force
    #[command(after_help = "Example:\n  sidegate agents quarantined --json")]
    Quarantined,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let Args { command, output, control } = args;
    if let (Some(Command::Release { id, .. }), Some(folder)) = (&command, control.foreign_data()) {
        let ended = sidecar::release(folder, id)?.len();
        output.say(&json!({ "changed": ended }), &released(id, ended))?;
        return Ok(ExitCode::SUCCESS);
    }
    let client = Client::new(&control)?;
    match command.unwrap_or(Command::List { search: None, limit: None }) {
        Command::List { search, limit } => list(&client, search, limit, output)?,
        Command::Show { id } => show(&client, &id, output)?,
        Command::Quarantined => {
            let Quarantines { quarantines } = client.json(client.get(&["v1", "quarantines"])?)?;
            let headings = ["AGENT", "SINCE", "BY", "REASON"];
            output.list(&quarantines, "No agent is quarantined.", headings, |held| {
                [held.agent.clone(), time(held.at), held.by.clone(), held.reason.clone()]
            })?;
        }
        Command::Quarantine { id, reason, wait } => {
            let request = client.request(Method::POST, &["v1", "agents", &id, "quarantine"])?;
            let response = client.send(wait.add_to(request).json(&json!({ "reason": reason })))?;
            return report_quarantine(&id, &response, output);
        }
        Command::Release { id, wait } => {
            let request = client.request(Method::POST, &["v1", "agents", &id, "release"])?;
            let response = client.send(wait.add_to(request))?;
            let message = released(&id, response.json::<Receipt>()?.changed);
            output.say(&response.json::<serde_json::Value>()?, &message)?;
            return wait::report(&response, output);
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn list(
    client: &Client,
    search: Option<String>,
    limit: Option<usize>,
    output: Output,
) -> anyhow::Result<()> {
    let request = client.get(&["v1", "agents"])?.query(&[("search", search)]);
    let agents: Vec<AgentSummary> = client.list(request, "agents", limit)?;
    let empty = "No agents found. `sidegate apply FILE` adds those of a policy file.";
    output.list(&agents, empty, ["AGENT", "STATE", "ALLOW", "DENY", "MODE", "POLICIES"], |agent| {
        let state = match (agent.quarantined, agent.closed) {
            (true, _) => "quarantined",
            (_, true) => "closed",
            _ => "open",
        };
        let [allow, deny] =
            [agent.allow_entries, agent.deny_entries].map(|entries| entries.to_string());
        [
            agent.name.clone(),
            state.into(),
            allow,
            deny,
            or_dash(agent.mode),
            or_dash(Some(agent.uses.join(","))),
        ]
    })
}

fn show(client: &Client, id: &str, output: Output) -> anyhow::Result<()> {
    let detail: AgentDetail = client.json(client.get(&["v1", "agents", id])?)?;
    if output.json {
        return listing::json(&detail);
    }
    let mut out = stdout();
    for Quarantined { by, at, reason, .. } in &detail.quarantines {
        writeln!(out, "{}", visible(&format!("# Quarantined by {by} at {}: {reason}", time(*at))))?;
    }
    for pattern in &detail.patterns {
        writeln!(out, "# The settings of {} also apply.", visible(pattern))?;
    }
    Ok(write!(out, "{}", visible_lines(&format::to_yaml(&detail.agent)?))?)
}

fn report_quarantine(id: &str, response: &Answer, output: Output) -> anyhow::Result<ExitCode> {
    output.say(&response.json::<serde_json::Value>()?, &format!("Quarantined {id}."))?;
    let NewQuarantineResponse { unknown_agent, .. } = response.json()?;
    let has_waited = response.json::<Receipt>()?.enforcement.is_some();
    match unknown_agent {
        // The intended agent is probably still running, so `--wait` must not confirm a stop.
        Some(unknown) if has_waited && unknown.suggestion.is_some() => {
            eprintln!("error: the quarantine is saved, but {unknown}");
            return Ok(ExitCode::FAILURE);
        }
        Some(unknown) => eprintln!("warning: {unknown}"),
        None => {}
    }
    wait::report(response, output)
}

fn released(id: &str, ended: usize) -> String {
    match ended {
        0 => format!("{id} was not quarantined."),
        _ => format!("Released {id} from {}.", count(ended, "quarantine")),
    }
}
