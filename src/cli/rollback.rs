use std::process::ExitCode;

use reqwest::Method;

use super::{
    changes,
    client::{self, Client},
};

/// Make the settings, policies and agents what they were at a revision
///
/// This is a new commit, so it can be rolled back too. Quarantines and remembered approvals stay as they are.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sidegate rollback 41 --dry-run
  sidegate rollback 41 --wait")]
pub struct Args {
    /// A revision from `sidegate history`
    revision: u64,
    #[command(flatten)]
    flags: changes::Flags,
    #[command(flatten)]
    control: client::Options,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let client = Client::new(&args.control)?;
    let request =
        client.request(Method::POST, &["v1", "history", &args.revision.to_string(), "rollback"])?;
    args.flags.report(&client.send(args.flags.add_to(request))?)
}
