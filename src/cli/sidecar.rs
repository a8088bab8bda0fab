use std::{
    env, fs,
    num::NonZeroUsize,
    path::{Path, PathBuf},
    process::ExitCode,
    thread::available_parallelism,
    time::Duration,
};

use crate::{
    pattern::star,
    policy::Name,
    runtime::{
        Address, Credentials, Listener, Logging, Remote, files, get_default_socket_path,
        stop_signal,
    },
    sidecar::{Config, JournalFile, JournalOptions, Listeners, PolicySource, Sidecar, Upstream},
};

/// Where a sidecar decides unless it is told otherwise.
pub const DEFAULT_ADDRESS: &str = "127.0.0.1:7411";
const DEFAULT_OPS_PORT: u16 = 7412;

/// Decide tool calls, from a control plane's policy or from files
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sidegate sidecar --policy policy.yaml
  sidegate sidecar --policy company.yaml --policy mine.yaml --listen unix:/run/sidegate/sidecar.sock
  sidegate sidecar --control https://sidegate.example:7420 --token-file token --agent billing-bot")]
#[command(group(clap::ArgGroup::new("source").args(["control", "policy"]).required(true)))]
pub struct Args {
    /// Follow this control plane
    #[arg(long, env = "SIDEGATE_CONTROL", value_name = "URL")]
    control: Option<Remote>,
    /// Enforce and watch these files. Several merge, company first
    #[arg(long, env = "SIDEGATE_POLICY", value_name = "FILE", num_args = 1..)]
    policy: Vec<PathBuf>,
    /// Serve only this agent, or those that a star pattern matches. May be repeated
    #[arg(long, env = "SIDEGATE_AGENT", value_name = "ID")]
    agent: Vec<Name>,
    /// Where to keep quarantines and the last snapshot [default: under ~/.local/share/sidegate]
    #[arg(long, env = "SIDEGATE_DATA", value_name = "DIR")]
    data: Option<PathBuf>,
    /// A clean stop is for good, as in a pod: drop the saved policy, so that writes stop waiting for this sidecar
    #[arg(long, env = "SIDEGATE_EPHEMERAL", value_parser = clap::builder::BoolishValueParser::new())]
    ephemeral: bool,
    /// With --policy: append every decision to this file, as JSON Lines
    #[arg(long, env = "SIDEGATE_JOURNAL", value_name = "FILE", conflicts_with_all = ["control", "no_journal"], help_heading = "Journal")]
    journal: Option<PathBuf>,
    #[command(flatten)]
    serving: Serving,
    #[command(flatten, next_help_heading = "Control plane")]
    credentials: Credentials,
    #[command(flatten)]
    logging: Logging,
}

/// The flags that `serve` has too.
#[derive(clap::Args)]
pub struct Serving {
    /// Where to decide calls: HOST:PORT or unix:PATH
    #[arg(long, env = "SIDEGATE_LISTEN", default_value = DEFAULT_ADDRESS, value_name = "ADDRESS")]
    listen: Address,
    /// Where to serve /healthz, /readyz and /metrics [default: 127.0.0.1:7412, or a free port if that is taken]
    #[arg(long, env = "SIDEGATE_OPS_LISTEN", value_name = "ADDRESS")]
    ops_listen: Option<Address>,
    /// Threads that decide calls [default: 1 for named agents, else one for each core]
    #[arg(long, env = "SIDEGATE_THREADS", value_name = "COUNT")]
    threads: Option<NonZeroUsize>,
    /// What operators see this sidecar as [default: the host name]
    #[arg(long, env = "SIDEGATE_NAME")]
    name: Option<Name>,
    /// Deny every call once the control plane has been out of reach this long
    #[arg(long, env = "SIDEGATE_MAX_STALENESS", default_value = "1h", value_name = "TIME", value_parser = staleness)]
    max_staleness: Duration,
    /// Follow the store with this id, though the sidecar has followed another
    #[arg(long, env = "SIDEGATE_ACCEPT_STORE", value_name = "ID")]
    accept_store: Option<String>,
    #[command(flatten)]
    pub journal: JournalOptions,
}

impl Serving {
    pub async fn bind(&self) -> anyhow::Result<Listeners> {
        let decisions = Listener::bind("decisions", &self.listen, "--listen").await?;
        if !self.listen.is_local() {
            tracing::warn!(
                "whoever can reach the decisions address can ask as any agent that it serves"
            );
        }
        let ops = async |address| Listener::bind("ops", &address, "--ops-listen").await;
        let loopback = |port| Address::Tcp { host: "127.0.0.1".into(), port };
        let ops = match self.ops_listen.clone() {
            Some(address) => ops(address).await?,
            None => match ops(loopback(DEFAULT_OPS_PORT)).await {
                Ok(listener) => listener,
                Err(_) => ops(loopback(0)).await?,
            },
        };
        let private_socket =
            bind_private_socket(decisions.address(), &get_default_socket_path()).await;
        Ok(Listeners { decisions, private_socket, ops })
    }

    pub fn upstream(&self, remote: Remote, credentials: Credentials) -> Upstream {
        Upstream {
            remote,
            credentials,
            name: self.name(),
            max_staleness: self.max_staleness,
            accepted_store: self.accept_store.clone(),
            starts_from_copy: true,
            ephemeral: false,
        }
    }

    fn name(&self) -> String {
        self.name.clone().map_or_else(host_name, Into::into)
    }

    pub fn threads(&self, agents: &[String]) -> NonZeroUsize {
        let is_gateway = agents.is_empty() || agents.iter().any(|agent| star::is_pattern(agent));
        // The count of cores heeds a container's CPU limit.
        let cores = available_parallelism().ok().filter(|_| is_gateway);
        self.threads.or(cores).unwrap_or(NonZeroUsize::MIN)
    }
}

#[tokio::main(flavor = "current_thread")]
pub async fn run(args: Args) -> anyhow::Result<ExitCode> {
    args.logging.start()?;
    let stop = stop_signal()?;
    let source = match args.control {
        None => PolicySource::Files(args.policy),
        Some(remote) => PolicySource::Control(Upstream {
            ephemeral: args.ephemeral,
            ..args.serving.upstream(remote, args.credentials)
        }),
    };
    let agents: Vec<String> = args.agent.into_iter().map(Into::into).collect();
    let threads = args.serving.threads(&agents);
    let config = Config {
        source,
        agents,
        data: args.data,
        guarded_data: Vec::new(),
        guarded_files: Vec::new(),
        threads,
        journal: args.serving.journal,
        journal_file: args.journal.map(|path| JournalFile { path, sidecar: args.serving.name() }),
    };
    let sidecar = Sidecar::start(config, args.serving.bind().await?)?;
    stop.await;
    sidecar.stop().await;
    Ok(ExitCode::SUCCESS)
}

/// The sidecar that a client uses when none is named. Any local process could bind the default port.
pub(super) fn get_default_remote() -> Remote {
    let socket_path = get_default_socket_path();
    // The containers of a pod share their loopback interface with nothing else, and no directory.
    let is_in_another_container = env::var_os("KUBERNETES_SERVICE_HOST").is_some()
        && !socket_path.parent().is_some_and(Path::exists);
    let port = is_in_another_container.then(|| DEFAULT_ADDRESS.parse().ok()).flatten();
    port.unwrap_or_else(|| Address::Unix(socket_path).into())
}

/// The sidecar on the default port also serves the clients of [`get_default_remote`].
async fn bind_private_socket(address: &Address, path: &Path) -> Option<Listener> {
    if address.seen_locally().to_string() != DEFAULT_ADDRESS {
        return None;
    }
    let listener = async {
        path.parent().map(files::create_data_dir).transpose()?;
        Listener::bind("private-socket", &Address::Unix(path.into()), "XDG_DATA_HOME").await
    };
    let log_failure = |error: &anyhow::Error| {
        let cause = error.root_cause();
        tracing::warn!(?path, %cause, "no private socket, so clients outside a pod need --sidecar");
    };
    listener.await.inspect_err(log_failure).ok()
}

/// In a pod, the pod's name.
fn host_name() -> String {
    let name = env::var("HOSTNAME").or_else(|_| fs::read_to_string("/etc/hostname"));
    name.map_or_else(|_| "sidecar".into(), |name| name.trim().into())
}

fn staleness(text: &str) -> Result<Duration, String> {
    let time = crate::journal::parse_duration(text)?.unsigned_abs();
    Some(time).filter(|time| time.as_secs() > 0).ok_or_else(|| "the least is 1s".into())
}

#[cfg(test)]
mod tests {
    use std::os::unix::fs::PermissionsExt;

    use super::*;

    #[tokio::test]
    async fn only_the_default_port_gets_a_private_socket() {
        let home = tempfile::tempdir().unwrap();
        let directory = home.path().join("sidegate");
        let path = directory.join("sidecar.sock");
        for (address, expected) in
            [("127.0.0.1:7411", true), ("0.0.0.0:7411", true), ("127.0.0.1:7500", false)]
        {
            let listener = bind_private_socket(&address.parse().unwrap(), &path).await;
            assert_eq!((listener.is_some(), path.exists()), (expected, expected), "{address}");
        }
        assert_eq!(fs::metadata(directory).unwrap().permissions().mode() & 0o777, 0o700);
    }
}
