use std::{
    io::{Write, stdout},
    process::ExitCode,
};

use reqwest::Method;
use serde_json::json;

use super::{
    client::{self, Client},
    listing::{self, Output, or_dash, time},
};
use crate::control::{
    fleet::{Census, State},
    service::{SidecarView, Status},
};

/// Show the control plane's revision, and each sidecar's
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sidegate status --agent billing-bot
  sidegate status forget SIDECAR_ID")]
pub struct Args {
    #[command(subcommand)]
    command: Option<Command>,
    /// Only the sidecars that serve this agent
    #[arg(long, value_name = "ID")]
    agent: Option<String>,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    control: client::Options,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Say that a disconnected sidecar is gone for good, so that --wait no longer waits for it
    #[command(after_help = "Example:\n  sidegate status forget SIDECAR_ID")]
    Forget {
        /// From `sidegate status`
        sidecar_id: String,
    },
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let client = Client::new(&args.control)?;
    if let Some(Command::Forget { sidecar_id }) = args.command {
        client.send(client.request(Method::DELETE, &["v1", "sidecars", &sidecar_id])?)?;
        args.output
            .say(&json!({ "id": sidecar_id }), &format!("Forgot the sidecar {sidecar_id}."))?;
        return Ok(ExitCode::SUCCESS);
    }
    let status: Status = client.json(client.get(&["v1", "status"])?)?;
    let request = client.get(&["v1", "sidecars"])?.query(&[("agent", args.agent)]);
    let mut sidecars: Vec<SidecarView> = client.list(request, "sidecars", None)?;
    sidecars.sort_by(|one, other| one.name.cmp(&other.name));
    if args.output.json {
        let mut whole = serde_json::to_value(&status)?;
        whole["sidecar_counts"] = std::mem::replace(&mut whole["sidecars"], json!(sidecars));
        listing::json(&whole)?;
        return Ok(ExitCode::SUCCESS);
    }
    let Census { connected, disconnected, stale, .. } = status.sidecars;
    listing::table([
        ["Control plane".into(), format!("{}, version {}", client.remote, status.version)],
        ["Signed in as".into(), format!("{} ({})", status.caller.name, status.caller.role)],
        ["Revision".into(), format!("{} of store {}", status.revision, status.store_id)],
        ["Agents".into(), status.agents.to_string()],
        ["Policies".into(), status.policies.to_string()],
        ["Quarantines".into(), status.quarantines.to_string()],
        [
            "Sidecars".into(),
            format!("{connected} connected, {disconnected} disconnected, {stale} stale"),
        ],
    ])?;
    writeln!(stdout())?;
    let empty = "No sidecar has subscribed. Start one with `sidegate sidecar --control URL`.";
    args.output.list(
        &sidecars,
        empty,
        ["SIDECAR", "ID", "AGENTS", "REVISION", "STATE"],
        |sidecar| {
            let SidecarView { name, id, agents, revision, .. } = sidecar;
            [name.clone(), id.clone(), agents.join(","), or_dash(*revision), state(sidecar)]
        },
    )?;
    Ok(ExitCode::SUCCESS)
}

fn state(sidecar: &SidecarView) -> String {
    let mut words = vec![match sidecar.state {
        State::Connected => "connected".into(),
        State::Disconnected => format!("disconnected since {}", time(sidecar.last_seen)),
        State::Stale => format!("stale, last seen {}", time(sidecar.last_seen)),
    }];
    words.push(if sidecar.current { "current" } else { "behind" }.into());
    words.extend(sidecar.diverged.then(|| "came from a lost history".into()));
    words.extend(sidecar.refusal.as_ref().map(|refusal| format!("refused: {refusal}")));
    words.join(", ")
}
