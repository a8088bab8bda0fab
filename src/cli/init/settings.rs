//! The flags of `init`, and the `serve` command that they describe.

use std::{
    env,
    path::{self, Path, PathBuf},
};

use anyhow::{Context, ensure};
use serde::{Deserialize, Serialize};

use crate::{
    cli::sidecar::DEFAULT_ADDRESS,
    policy::Name,
    runtime::{Address, Remote, files, get_default_socket_path},
};

const DEFAULT_AGENT: &str = "laptop";

/// The flags that persist between runs.
#[derive(Default, clap::Args, Serialize, Deserialize)]
pub(super) struct Overrides {
    /// The policy file. The starter policy is written if it does not exist [default: ~/.config/sidegate/policy.yaml]
    #[arg(long, env = "SIDEGATE_POLICY", value_name = "FILE")]
    pub policy: Option<PathBuf>,
    /// The name of the hooked agents in the policy and the journal [default: laptop]
    #[arg(long, env = "SIDEGATE_AGENT", value_name = "ID")]
    agent: Option<Name>,
    /// The service's data directory [default: ~/.local/share/sidegate]
    #[arg(long, env = "SIDEGATE_DATA", value_name = "DIR")]
    data: Option<PathBuf>,
    /// Where the service decides calls: HOST:PORT or unix:PATH [default: 127.0.0.1:7411]
    #[arg(long, env = "SIDEGATE_LISTEN", value_name = "ADDRESS", value_parser = normalize_address)]
    listen: Option<String>,
    /// Where the service serves REST and the dashboard [default: 127.0.0.1:7420]
    #[arg(long, env = "SIDEGATE_CONTROL_LISTEN", value_name = "ADDRESS", value_parser = normalize_address)]
    control_listen: Option<String>,
}

impl Overrides {
    /// Makes paths absolute, and takes each unset flag from `previous`.
    pub fn merge(self, previous: &Self) -> anyhow::Result<Self> {
        let merge_path = |path: Option<PathBuf>, previous: &Option<PathBuf>| {
            path.or_else(|| previous.clone()).map(path::absolute).transpose()
        };
        Ok(Self {
            policy: merge_path(self.policy, &previous.policy)?,
            data: merge_path(self.data, &previous.data)?,
            agent: self.agent.or_else(|| previous.agent.clone()),
            listen: self.listen.or_else(|| previous.listen.clone()),
            control_listen: self.control_listen.or_else(|| previous.control_listen.clone()),
        })
    }

    pub fn get_data_directory(&self) -> anyhow::Result<PathBuf> {
        self.data.clone().map_or_else(files::default_data_dir, Ok)
    }
}

fn normalize_address(text: &str) -> anyhow::Result<String> {
    Ok(match text.parse().map_err(anyhow::Error::msg)? {
        Address::Unix(path) => Address::Unix(path::absolute(path)?).to_string(),
        Address::Tcp { port: 0, .. } => anyhow::bail!("port 0 would change at each start"),
        address => address.to_string(),
    })
}

pub(super) struct Settings {
    pub policy_file: PathBuf,
    pub data_directory: PathBuf,
    pub agent: String,
    /// Where the hooks connect.
    pub sidecar: Remote,
    pub command: ServeCommand,
}

pub(super) struct ServeCommand {
    /// The absolute path of this binary, then its arguments.
    pub arguments: Vec<String>,
    /// `XDG_DATA_HOME`, which locates the private socket. A service does not inherit the shell's.
    pub data_home: String,
}

impl Settings {
    pub fn resolve(overrides: &Overrides) -> anyhow::Result<Self> {
        let policy_file = match &overrides.policy {
            Some(path) => path.clone(),
            None => get_config_home()?.join("sidegate/policy.yaml"),
        };
        let mut arguments = vec![encode_path(&env::current_exe()?)?, "serve".into()];
        for (flag, value) in [
            ("--policy", Some(encode_path(&policy_file)?)),
            ("--data", overrides.data.as_deref().map(encode_path).transpose()?),
            ("--listen", overrides.listen.clone()),
            ("--control-listen", overrides.control_listen.clone()),
        ] {
            arguments.extend(value.into_iter().flat_map(|value| [flag.into(), value]));
        }
        let mut data_home = files::default_data_dir()?;
        data_home.pop();
        let listen = overrides.listen.as_deref().unwrap_or(DEFAULT_ADDRESS);
        let sidecar = match listen.parse::<Address>().map_err(anyhow::Error::msg)?.seen_locally() {
            address if address.to_string() == DEFAULT_ADDRESS => {
                Address::Unix(get_default_socket_path())
            }
            address => address,
        };
        if let Address::Unix(path) = &sidecar {
            encode_path(path)?;
        }
        Ok(Self {
            policy_file,
            data_directory: overrides.get_data_directory()?,
            agent: overrides.agent.clone().map_or_else(|| DEFAULT_AGENT.into(), Into::into),
            sidecar: sidecar.into(),
            command: ServeCommand { arguments, data_home: encode_path(&data_home)? },
        })
    }
}

impl ServeCommand {
    pub fn format_shell_command(&self) -> anyhow::Result<String> {
        Ok(shlex::try_join(self.arguments.iter().map(String::as_str))?)
    }
}

pub(super) fn get_home_directory() -> anyhow::Result<PathBuf> {
    env::home_dir().filter(|path| path.is_absolute()).context("HOME is not an absolute path")
}

/// `$XDG_CONFIG_HOME`, or else `~/.config`.
pub(super) fn get_config_home() -> anyhow::Result<PathBuf> {
    match env::var_os("XDG_CONFIG_HOME").map(PathBuf::from).filter(|path| path.is_absolute()) {
        Some(path) => Ok(path),
        None => Ok(get_home_directory()?.join(".config")),
    }
}

/// Unit files and property lists hold only UTF-8, and XML has no escape for most control characters.
pub(super) fn encode_path(path: &Path) -> anyhow::Result<String> {
    let text = path.to_str().with_context(|| format!("the path {path:?} is not UTF-8"))?;
    ensure!(!text.contains(char::is_control), "the path {path:?} contains a control character");
    Ok(text.into())
}
