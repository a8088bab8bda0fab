//! The flags that `hook` and `mcp` share.

use std::{path::PathBuf, time::Duration};

use crate::{adapter::Settings, runtime::Remote};

#[derive(clap::Args)]
pub struct Enforcement {
    /// The agent's name in the policy. A sidecar that serves one agent needs none
    #[arg(long, env = "SIDEGATE_AGENT", value_name = "ID")]
    agent: Option<String>,
    /// The person for whom the agent acts
    #[arg(long, env = "SIDEGATE_USER", value_name = "NAME")]
    user: Option<String>,
    /// HOST:PORT, unix:PATH or https://HOST:PORT [default: the private socket of your sidecar on 127.0.0.1:7411]
    #[arg(long, env = "SIDEGATE_SIDECAR", value_name = "ADDRESS")]
    sidecar: Option<Remote>,
    /// Trust only these PEM certificates for an https sidecar
    #[arg(long, env = "SIDEGATE_CA_FILE", value_name = "FILE")]
    ca_file: Option<PathBuf>,
    /// How long a decision may take
    #[arg(long, env = "SIDEGATE_TIMEOUT", default_value = "5s", value_parser = duration, value_name = "TIME")]
    timeout: Duration,
}

impl Enforcement {
    pub fn settings(self, wait: Duration) -> Settings {
        Settings {
            sidecar: self.sidecar.unwrap_or_else(super::sidecar::get_default_remote),
            ca_file: self.ca_file,
            agent: self.agent.unwrap_or_default(),
            user: self.user.unwrap_or_default(),
            timeout: self.timeout,
            wait,
        }
    }
}

pub fn duration(text: &str) -> Result<Duration, String> {
    let time = Some(crate::journal::parse_duration(text)?).filter(|time| time.as_hours() <= 24);
    Ok(time.ok_or("the most is a day")?.unsigned_abs())
}
