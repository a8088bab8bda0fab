use std::{
    env,
    io::{Write, stdout},
    path::{self, Path, PathBuf},
    process::ExitCode,
    time::Duration,
};

use anyhow::Context;
use clap::{Parser, builder::BoolishValueParser};

use super::enforcement::{Enforcement, duration};
use crate::{
    adapter::hook::{self, Hook, Host},
    runtime::{Address, Remote},
};

pub(super) const CODEX_TRUST_NOTE: &str = "Codex skips a new or changed hook until you trust it in /hooks. It cannot prompt: with a \
     control plane, answer its asks in `sidegate approvals watch`.";

/// Check each tool call of a coding agent
///
/// The host runs `sidegate hook HOST` with the call on standard input. Any failure is exit 2, which
/// stops the call.
#[derive(clap::Args)]
#[command(
    args_conflicts_with_subcommands = true,
    subcommand_negates_reqs = true,
    after_help = "Examples:
  sidegate hook install claude-code --agent laptop
  sidegate hook install codex --project --wait 5m
  sidegate hook uninstall gemini
  echo '{\"tool_name\": \"Bash\", \"tool_input\": {\"command\": \"ls\"}}' | sidegate hook codex"
)]
pub struct Args {
    #[command(subcommand)]
    command: Option<Command>,
    /// The coding agent
    #[arg(required = true)]
    host: Option<Host>,
    #[command(flatten)]
    flags: Flags,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Add the hook, with these flags, to the host's settings
    #[command(after_help = "Example:\n  sidegate hook install claude-code --agent laptop")]
    Install {
        #[command(flatten)]
        place: Place,
        #[command(flatten)]
        flags: Box<Flags>,
    },
    /// Remove the hook from the host's settings
    #[command(after_help = "Example:\n  sidegate hook uninstall claude-code")]
    Uninstall(Place),
}

#[derive(clap::Args)]
struct Place {
    /// The coding agent
    host: Host,
    /// Edit the settings of the project in this folder, not the user's
    #[arg(long)]
    project: bool,
    /// Edit this file
    #[arg(long, value_name = "FILE", conflicts_with = "project")]
    settings: Option<PathBuf>,
}

#[derive(Parser)]
struct Flags {
    #[command(flatten)]
    enforcement: Enforcement,
    /// Who answers an ask. Codex cannot prompt, so it always waits
    #[arg(long, env = "SIDEGATE_ASK", value_enum, default_value = "local", value_name = "WHO")]
    ask: Ask,
    /// How long to wait for an approver. The host's own timeout must be longer; `install` sees to that
    #[arg(long, env = "SIDEGATE_WAIT", default_value = "45s", value_parser = duration, value_name = "TIME")]
    wait: Duration,
    /// Let an allow skip Claude Code's own permission prompt
    #[arg(long, env = "SIDEGATE_GRANT", value_parser = BoolishValueParser::new())]
    grant: bool,
    /// Ask before the agent changes this file. `install --settings FILE` sets it to FILE
    #[arg(long, value_name = "FILE")]
    protect: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Ask {
    /// The person at the host's terminal
    Local,
    /// An approver, through the control plane
    Remote,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    match args.command {
        None => args.flags.hook(args.host.context("name a host")?).run(),
        Some(Command::Install { place, flags }) => {
            let (file, mut hook) = (place.file()?, flags.hook(place.host));
            let protected_file = hook.protected_file.take().or(place.settings);
            hook.protected_file = protected_file.map(path::absolute).transpose()?;
            let changed = hook::install(&hook, &command_line(&hook)?, &file)?;
            let done = if changed { "Installed the hook in" } else { "The hook is already in" };
            writeln!(stdout(), "{done} {}.", file.display())?;
            let sidecar = &hook.settings.sidecar.address;
            writeln!(stdout(), "Tool calls are refused unless a sidecar answers at {sidecar}.")?;
            if place.host == Host::Codex {
                writeln!(stdout(), "{CODEX_TRUST_NOTE}")?;
            }
        }
        Some(Command::Uninstall(place)) => {
            let file = place.file()?;
            let changed = hook::uninstall(place.host, &file)?;
            let done = if changed { "Removed the hook from" } else { "There is no hook in" };
            writeln!(stdout(), "{done} {}.", file.display())?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

/// `hook install HOST --agent AGENT --sidecar SIDECAR` on `file`. Returns whether the file changed.
pub(super) fn install_with_defaults(
    host: Host,
    agent: &str,
    sidecar: &Remote,
    file: &Path,
) -> anyhow::Result<bool> {
    let flags = Flags::try_parse_from(["", "--agent", agent, "--sidecar", &sidecar.to_string()])?;
    let hook = flags.hook(host);
    hook::install(&hook, &command_line(&hook)?, file)
}

impl Place {
    fn file(&self) -> anyhow::Result<PathBuf> {
        self.settings.clone().map_or_else(|| self.host.settings_file(self.project), Ok)
    }
}

impl Flags {
    fn hook(self, host: Host) -> Hook {
        Hook {
            host,
            settings: self.enforcement.settings(self.wait),
            local_prompt: host.prompts() && self.ask == Ask::Local,
            grant: host == Host::ClaudeCode && self.grant,
            protected_file: self.protect,
        }
    }
}

/// Spells out every setting, since the host runs the hook in another folder and environment.
fn command_line(hook: &Hook) -> anyhow::Result<Vec<String>> {
    let settings = &hook.settings;
    let sidecar = match &settings.sidecar {
        Remote { address: Address::Unix(file), .. } => {
            Address::Unix(path::absolute(file)?).to_string()
        }
        Remote { address, tls: false } => address.to_string(),
        url => url.to_string(),
    };
    let ca_file = settings.ca_file.as_ref().map(path::absolute).transpose()?.unwrap_or_default();
    let ask = if hook.local_prompt { "local" } else { "remote" };
    let time = |time: Duration| format!("{time:?}");
    let program = env::current_exe()?.to_string_lossy().into();
    let mut words = vec![program, "hook".into(), hook.host.name().into()];
    for (flag, value) in [
        ("--agent", settings.agent.clone()),
        ("--user", settings.user.clone()),
        ("--sidecar", sidecar),
        ("--ca-file", ca_file.to_string_lossy().into()),
        ("--protect", hook.protected_file.clone().unwrap_or_default().to_string_lossy().into()),
        ("--ask", ask.into()),
        ("--timeout", time(settings.timeout)),
        ("--wait", time(settings.wait)),
    ] {
        if !value.is_empty() {
            words.extend([flag.into(), value]);
        }
    }
    words.extend(hook.grant.then(|| "--grant".into()));
    Ok(words)
}
