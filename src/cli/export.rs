use std::{
    io::{Write, stdout},
    process::ExitCode,
};

use super::{
    client::{self, Client},
    listing::{self, Output},
    progress,
};
use crate::{format, policy::Document};

/// Print the settings, policies and agents as one policy file, in YAML or JSON
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sidegate export > policy.yaml
  sidegate export --json > fleet.json  # much quicker for thousands of agents")]
pub struct Args {
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    control: client::Options,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let client = Client::new(&args.control)?;
    let request = client.get(&["v1", "export"])?;
    if args.output.json {
        client.lines(request, listing::json_text)?;
    } else {
        let file = client.send(request)?;
        let yaml = || anyhow::Ok(format::to_yaml(&file.json::<Document>()?)?);
        stdout().write_all(progress::during("Writing YAML", yaml)?.as_bytes())?;
    }
    Ok(ExitCode::SUCCESS)
}
