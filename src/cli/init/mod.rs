//! `sidegate init`: a policy file, a login service and a hook in each host.

mod hooks;
mod launchd;
mod policy;
mod service;
mod settings;
mod state;
mod systemd;

use std::{
    io::{Write, stdout},
    process::ExitCode,
    time::Duration,
};

use anyhow::{bail, ensure};
use clap::ValueEnum;

pub(super) use self::policy::STARTER_POLICY;
use self::{
    service::Outcome,
    settings::{Overrides, Settings},
    state::StateFile,
};
use super::enforcement::duration;
use crate::{adapter::hook::Host, text::visible};

/// Guard this user's coding agents: write the starter policy, start Sidegate at login and install the hooks
///
/// It prints each change, and overwrites no policy, service definition or hook that you wrote or
/// edited. A later run keeps the flags of earlier runs.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sidegate init
  sidegate init --policy ~/dotfiles/sidegate.yaml
  sidegate init --undo")]
pub struct Args {
    /// Revert the changes of earlier runs. Edited files and the journal are kept
    #[arg(long)]
    undo: bool,
    #[command(flatten)]
    overrides: Overrides,
    /// Install no service, and print the command that starts Sidegate
    #[arg(long, conflicts_with = "undo")]
    no_service: bool,
    /// How long the service may take to become ready
    #[arg(long, env = "SIDEGATE_START_TIMEOUT", default_value = "15s", value_parser = duration, value_name = "TIME")]
    start_timeout: Duration,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    if args.undo { undo_changes() } else { apply_changes(args) }.map(|()| ExitCode::SUCCESS)
}

fn apply_changes(args: Args) -> anyhow::Result<()> {
    let mut state = StateFile::open()?;
    let overrides = args.overrides.merge(&state.overrides)?;
    let settings = Settings::resolve(&overrides)?;
    policy::install_policy(&mut state, &settings, overrides.policy.is_some())?;
    state.update(|state| state.overrides = overrides)?;

    // The service starts first, because a hook refuses every call while no sidecar answers.
    let outcome = match args.no_service {
        true => Ok(Outcome::Skipped),
        false => service::install_service(&mut state, &settings, args.start_timeout),
    };
    let hooks_result = install_hooks(&mut state, &settings);

    if service::is_sidecar_ready(&settings.sidecar) {
        print_line(&format!("Sidegate is running at {}.", settings.sidecar.address));
    } else {
        print_line(
            "\nSidegate is NOT running, so a hooked agent can use no tool. Run this in another terminal, and again after each login:\n",
        );
        print_line(&format!("  {}\n", settings.command.format_shell_command()?));
        print_line("Or remove the hooks with `sidegate init --undo`.");
    }
    if let Outcome::NotReady { log_command } = outcome? {
        bail!(
            "the service was not ready within --start-timeout {:?}; `{log_command}` shows its log",
            args.start_timeout
        );
    }
    hooks_result
}

/// One host's malformed settings do not leave the other hosts unguarded.
fn install_hooks(state: &mut StateFile, settings: &Settings) -> anyhow::Result<()> {
    let hosts: Vec<_> = Host::value_variants().iter().filter(|host| host.is_installed()).collect();
    if hosts.is_empty() {
        print_line(
            "Found no Claude Code, Codex or Gemini CLI. Run `sidegate init` again after you install one.",
        );
    }
    let mut failed_hosts = Vec::new();
    for &host in hosts {
        if let Err(error) = hooks::install_hook(state, settings, host) {
            _ = super::failure(&error);
            failed_hosts.push(host.name());
        }
    }
    ensure!(failed_hosts.is_empty(), "no hook was installed for {}", failed_hosts.join(", "));
    Ok(())
}

/// Stops at the first error, so that the service outlives the hooks. A later run continues from there.
fn undo_changes() -> anyhow::Result<()> {
    let mut state = StateFile::open()?;
    if !state.has_changes() {
        print_line("There is nothing to undo.");
    }
    hooks::remove_hooks(&mut state)?;
    service::remove_service(&mut state)?;
    policy::remove_policies(&mut state)?;
    state.clear()
}

/// A closed stdout must not abort a run between two changes.
fn print_line(message: &str) {
    for line in message.split('\n') {
        writeln!(stdout(), "{}", visible(line)).ok();
    }
}
