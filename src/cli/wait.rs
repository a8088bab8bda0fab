//! `--wait`, for the commands that write.

use std::{
    io::{Write, stdout},
    process::ExitCode,
};

use reqwest::RequestBuilder;
use serde::Deserialize;

use super::{
    client::Answer,
    listing::{Output, count, time},
};
use crate::{
    control::{
        fleet::State,
        service::{Enforcement, SidecarView},
    },
    journal::parse_duration,
    text::visible,
};

#[derive(Clone, clap::Args)]
pub struct Wait {
    /// Wait until every sidecar concerned enforces it; if one does not in time, name it and exit 1
    #[arg(long, value_name = "TIME", num_args = 0..=1, default_missing_value = "5s", value_parser = length, global = true)]
    wait: Option<String>,
}

impl Wait {
    pub fn add_to(&self, request: RequestBuilder) -> RequestBuilder {
        request.query(&[("wait", &self.wait)])
    }
}

/// The time is optional, so the flag takes any word that follows it.
fn length(text: &str) -> Result<String, String> {
    parse_duration(text).map_err(|why| format!("{why}, or put --wait last"))?;
    Ok(text.into())
}

/// Says how the wait of a write ended, if there was one.
pub fn report(answer: &Answer, output: Output) -> anyhow::Result<ExitCode> {
    #[derive(Deserialize)]
    struct Waited {
        enforcement: Option<Enforcement>,
    }

    let Waited { enforcement } = &answer.json()?;
    let Some(Enforcement { enforced, confirmed, unconfirmed, error }) = enforcement else {
        return Ok(ExitCode::SUCCESS);
    };
    if *enforced {
        match confirmed {
            0 => eprintln!("note: no known sidecar is concerned, so none had to confirm it"),
            _ if output.json => {}
            _ => writeln!(stdout(), "Enforced by {}.", count(*confirmed, "sidecar"))?,
        }
        return Ok(ExitCode::SUCCESS);
    }
    if let Some(error) = error {
        eprintln!(
            "error: the change is saved, but the sidecars could not be checked: {}",
            visible(error)
        );
    }
    if !unconfirmed.is_empty() {
        let sidecars = count(unconfirmed.len(), "sidecar");
        eprintln!(
            "error: the change is saved, but {sidecars} did not confirm it ({confirmed} did):"
        );
    }
    for sidecar in unconfirmed {
        eprintln!("  {}", visible(&format!("{} ({}): {}", sidecar.name, sidecar.id, why(sidecar))));
    }
    Ok(ExitCode::FAILURE)
}

fn why(sidecar: &SidecarView) -> String {
    match (&sidecar.refusal, sidecar.state) {
        (Some(refusal), State::Connected) => format!("it refused: {refusal}"),
        (None, State::Connected) => "connected, but it has not answered".into(),
        _ => format!("disconnected since {}", time(sidecar.last_seen)),
    }
}
