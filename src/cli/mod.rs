//! The `sidegate` command: flags, output and exit codes. One file a command.

mod agents;
mod apply;
mod approvals;
mod changes;
mod check;
mod client;
mod completions;
mod control;
mod dashboard;
mod enforcement;
mod export;
mod history;
mod hook;
mod import;
mod init;
mod journal;
mod learn;
mod listing;
mod mcp;
mod permissions;
mod progress;
mod replay;
mod rollback;
mod schema;
mod serve;
mod sidecar;
mod status;
mod test;
mod tokens;
mod validate;
mod wait;

use std::{env, io, process::ExitCode};

use clap::{Parser, Subcommand};

use crate::text::visible_lines;

/// The permission check in front of every tool call that an AI agent makes.
#[derive(Parser)]
#[command(
    name = "sidegate",
    version,
    after_help = "Examples:
  sidegate init
  sidegate permissions allow 'bash:git *' --policy policy.yaml
  sidegate check 'bash:git status && rm -rf build' --policy policy.yaml
  sidegate serve --policy policy.yaml
  sidegate hook install claude-code --agent laptop"
)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Init(init::Args),
    Serve(serve::Args),
    Sidecar(sidecar::Args),
    Check(check::Args),
    Control(control::Args),
    Validate(validate::Args),
    Test(test::Args),
    Schema(schema::Args),
    Import(import::Args),
    Permissions(permissions::Args),
    Apply(apply::Args),
    Export(export::Args),
    Replay(replay::Args),
    Learn(learn::Args),
    History(history::Args),
    Rollback(rollback::Args),
    Agents(agents::Args),
    Approvals(approvals::Args),
    Journal(journal::Args),
    Tokens(tokens::Args),
    Status(status::Args),
    Dashboard(dashboard::Args),
    Hook(hook::Args),
    Mcp(mcp::Args),
    Completions(completions::Args),
}

/// The hook starts for every tool call, so it does not pay for building the other commands' flags.
#[derive(Parser)]
#[command(name = "sidegate")]
enum HookAlone {
    Hook(hook::Args),
}

/// Runs the command that the process was started with.
pub fn main() -> ExitCode {
    let command = if env::args_os().nth(1).is_some_and(|word| word == "hook") {
        let HookAlone::Hook(args) = HookAlone::parse();
        Command::Hook(args)
    } else {
        Cli::parse().command
    };
    if let Command::Serve(_) | Command::Sidecar(_) | Command::Control(_) | Command::Mcp(_) = command
    {
        crate::runtime::memory::keep_releasing();
    }
    let outcome = match command {
        Command::Init(args) => init::run(args),
        Command::Control(args) => control::run(args),
        Command::Validate(args) => validate::run(args),
        Command::Test(args) => test::run(args),
        Command::Schema(args) => schema::run(args),
        Command::Import(args) => import::run(args),
        Command::Permissions(args) => permissions::run(args),
        Command::Apply(args) => apply::run(args),
        Command::Export(args) => export::run(args),
        Command::Replay(args) => replay::run(args),
        Command::Learn(args) => learn::run(args),
        Command::History(args) => history::run(args),
        Command::Rollback(args) => rollback::run(args),
        Command::Approvals(args) => approvals::run(args),
        Command::Agents(args) => agents::run(args),
        Command::Journal(args) => journal::run(args),
        Command::Tokens(args) => tokens::run(args),
        Command::Status(args) => status::run(args),
        Command::Dashboard(args) => dashboard::run(args),
        Command::Hook(args) => hook::run(args),
        Command::Mcp(args) => mcp::run(args),
        Command::Serve(args) => serve::run(args),
        Command::Sidecar(args) => sidecar::run(args),
        Command::Check(args) => check::run(args),
        Command::Completions(args) => completions::run(args),
    };
    if !crate::runtime::flush_logs() {
        // Stderr is not being read, so an error message would block the exit.
        return outcome.unwrap_or(ExitCode::FAILURE);
    }
    outcome.unwrap_or_else(|error| failure(&error))
}

/// Reports an error. A reader that has stopped, as `head` does, is not worth a message.
fn failure(error: &anyhow::Error) -> ExitCode {
    if error.downcast_ref().map(io::Error::kind) != Some(io::ErrorKind::BrokenPipe) {
        eprintln!("error: {}", visible_lines(&format!("{error:#}")));
    }
    ExitCode::FAILURE
}
