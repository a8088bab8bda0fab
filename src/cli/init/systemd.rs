//! The service as a systemd user unit.

use std::path::{Path, PathBuf};

use super::{
    service::{ServiceManager, run_command},
    settings::{ServeCommand, encode_path, get_config_home},
};

const UNIT: &str = "sidegate.service";

pub(super) struct Systemd;

impl ServiceManager for Systemd {
    fn get_definition_kind(&self) -> &'static str {
        "systemd user unit"
    }

    fn is_available(&self) -> bool {
        run_systemctl(&["show-environment"]).is_ok()
    }

    fn get_definition_path(&self) -> anyhow::Result<PathBuf> {
        Ok(get_config_home()?.join("systemd/user").join(UNIT))
    }

    fn render_definition(&self, command: &ServeCommand) -> anyhow::Result<String> {
        // systemd rejects quotes and backslashes in the executable's path, but not in arguments.
        let is_plain = |c: char| c.is_alphanumeric() || "/._-+ ".contains(c);
        let launcher: &[&str] = match command.arguments.first() {
            Some(program) if program.chars().all(is_plain) => &[],
            _ => &["/bin/sh", "-c", r#"exec "$0" "$@""#],
        };
        let words = launcher.iter().copied().chain(command.arguments.iter().map(String::as_str));
        let words: Vec<_> = words.map(|word| quote_word(&word.replace('$', "$$"))).collect();
        // Agents are blocked while it is down, so it restarts without a limit.
        Ok(format!(
            "# Written by `sidegate init`, version {version}.
[Unit]
Description=Sidegate, the permission check for coding agents
StartLimitIntervalSec=0

[Service]
Environment={environment}
ExecStart={command_line}
SyslogIdentifier=sidegate
Restart=always
RestartSec=2

[Install]
WantedBy=default.target
",
            version = env!("CARGO_PKG_VERSION"),
            environment = quote_word(&format!("XDG_DATA_HOME={}", command.data_home)),
            command_line = words.join(" "),
        ))
    }

    fn enable_service(&self, definition_path: &Path, is_changed: bool) -> anyhow::Result<()> {
        // By path, because the manager's XDG_CONFIG_HOME can differ from the shell's. This also reloads.
        run_systemctl(&["enable", &encode_path(definition_path)?])?;
        run_systemctl(&[if is_changed { "restart" } else { "start" }, UNIT])
    }

    fn disable_service(
        &self,
        remove_definition: &dyn Fn() -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        // Both verbs fail if the user has already removed the unit.
        for (verb, query) in [("stop", "is-active"), ("disable", "is-enabled")] {
            if let Err(error) = run_systemctl(&[verb, UNIT])
                && (!self.is_available() || run_systemctl(&[query, UNIT]).is_ok())
            {
                return Err(error);
            }
        }
        remove_definition()?;
        run_systemctl(&["daemon-reload"])
    }

    fn format_log_command(&self) -> anyhow::Result<String> {
        Ok(format!("journalctl --user -u {UNIT}"))
    }
}

fn run_systemctl(arguments: &[&str]) -> anyhow::Result<()> {
    run_command("systemctl", &[&["--user"], arguments].concat())
}

/// Quotes as in systemd.syntax(7), and escapes `%` specifiers.
fn quote_word(word: &str) -> String {
    format!("\"{}\"", word.replace('\\', r"\\").replace('"', "\\\"").replace('%', "%%"))
}
