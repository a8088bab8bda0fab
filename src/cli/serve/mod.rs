mod file;
mod welcome;

use std::{
    io::{IsTerminal, stdout},
    path::{self, PathBuf},
    pin::pin,
    process::ExitCode,
};

use anyhow::Context;

use self::welcome::{Welcome, sign_in_link};
use super::sidecar::Serving;
use crate::{
    control::{
        self,
        identity::{Principal, Role},
    },
    runtime::{Address, Credentials, Drain, Logging, files, stop_signal},
    sidecar::{Config, PolicySource, Sidecar, Upstream},
};

/// Run a control plane and a sidecar in one process, with no set-up
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sidegate serve
  sidegate serve --policy policy.yaml --data ./sidegate-data")]
pub struct Args {
    /// Apply this file, as `sidegate apply` would, whenever its content changes
    #[arg(long, env = "SIDEGATE_POLICY", value_name = "FILE")]
    policy: Option<PathBuf>,
    /// Apply the file at this start even if it opens a closed agent
    #[arg(long, requires = "policy")]
    force: bool,
    /// The folder for the store and admin.key [default: ~/.local/share/sidegate]
    #[arg(long, env = "SIDEGATE_DATA", value_name = "DIR")]
    data: Option<PathBuf>,
    /// Where to serve REST, the dashboard and the policy stream
    #[arg(long, env = "SIDEGATE_CONTROL_LISTEN", default_value = control::DEFAULT_ADDRESS, value_name = "ADDRESS")]
    control_listen: Address,
    /// Take tokens in clear text from other machines, as behind a proxy. For TLS, use `sidegate control`
    #[arg(long, env = "SIDEGATE_INSECURE_PLAINTEXT", value_parser = clap::builder::BoolishValueParser::new())]
    insecure_plaintext: bool,
    #[command(flatten)]
    serving: Serving,
    #[command(flatten)]
    retention: control::journal::Retention,
    #[command(flatten)]
    logging: Logging,
    #[command(flatten)]
    approvals: control::approval::Options,
}

#[tokio::main]
pub async fn run(args: Args) -> anyhow::Result<ExitCode> {
    args.logging.start()?;
    let mut stop = pin!(stop_signal()?);
    let data = path::absolute(args.data.clone().map_or_else(files::default_data_dir, Ok)?)?;
    let listeners = args.serving.bind().await?;
    files::create_data_dir(&data)?;
    let _lock = files::try_lock(&data.join("serve.lock"))?.with_context(|| {
        format!("another `sidegate serve` uses {}: give each its own --data", data.display())
    })?;

    let mut config = control::Config::new(data.clone(), args.control_listen.clone());
    (config.listen_flag, config.tls.insecure_plaintext) =
        ("--control-listen", args.insecure_plaintext);
    config.approvals = args.approvals.clone();
    config.retention = args.retention;
    let given_token = config.admin_token.clone();
    let control = tokio::select! {
        control = control::start(config) => control?,
        () = &mut stop => return Ok(ExitCode::SUCCESS),
    };
    let watching = Drain::default();
    if let Some(path) = &args.policy {
        file::follow(path, args.force, control.service.clone(), &watching).await?;
    }

    let token = control.service.local_token(Principal::local("serve", Role::Sidecar));
    // The token never leaves this machine, whichever of its addresses the control plane has.
    let credentials =
        Credentials { token: Some(token), insecure_plaintext: true, ..Credentials::default() };
    let upstream = Upstream {
        starts_from_copy: false,
        ephemeral: true,
        ..args.serving.upstream(control.remote(), credentials)
    };
    let admin_key = data.join(control::ADMIN_KEY);
    // The link is a credential, and redirected output ends up in log files.
    let sign_in = match stdout().is_terminal() {
        true => sign_in_link(&control, given_token.clone(), &admin_key).await.ok(),
        false => None,
    };
    let welcome = Welcome {
        args: &args,
        decisions: listeners.decisions.address().seen_locally(),
        has_private_socket: listeners.private_socket.is_some(),
        ops: listeners.ops.address().seen_locally().into(),
        control: control.remote(),
        sign_in,
        admin_key: given_token.is_none().then_some(admin_key),
    };
    let config = Config {
        source: PolicySource::Control(upstream),
        agents: Vec::new(),
        data: Some(data.join("sidecar")),
        guarded_data: vec![data],
        guarded_files: args.policy.iter().cloned().collect(),
        threads: args.serving.threads(&[]),
        journal: args.serving.journal,
        journal_file: None,
    };
    let sidecar = Sidecar::start(config, listeners)?;
    tokio::select! {
        () = &mut stop => {}
        () = sidecar.readiness.ready() => {
            // Nobody reading is no reason to stop deciding.
            welcome.print().ok();
            stop.await;
        }
    }
    watching.finish().await;
    sidecar.stop().await;
    control.shutdown().await;
    Ok(ExitCode::SUCCESS)
}
