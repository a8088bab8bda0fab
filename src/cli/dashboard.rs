use std::{
    io::{Write, stdout},
    process::ExitCode,
};

use reqwest::Method;

use super::client::{self, Client};
use crate::control::{dashboard::sign_in_link, service::SignInCode};

/// Print a link that signs one browser in to the dashboard
///
/// The link works once, within ten minutes. The session has the rights of the token that asked for it.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sidegate dashboard
  sidegate dashboard --control https://sidegate.example.com --token-file approver.key")]
pub struct Args {
    #[command(flatten)]
    control: client::Options,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let client = Client::new(&args.control)?;
    let code: SignInCode = client.json(client.request(Method::POST, &["v1", "sign-in-codes"])?)?;
    writeln!(stdout(), "{}", sign_in_link(&client.remote, &code)?)?;
    Ok(ExitCode::SUCCESS)
}
