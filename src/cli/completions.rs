use std::{
    io::{Write, stdout},
    process::ExitCode,
};

use clap::CommandFactory;

/// Print a completion script for a shell
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  sidegate completions bash > ~/.sidegate.bash && source ~/.sidegate.bash"
)]
pub struct Args {
    /// The shell that is to read it
    shell: clap_complete::Shell,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut super::Cli::command(), "sidegate", &mut script);
    stdout().write_all(&script)?;
    Ok(ExitCode::SUCCESS)
}
