use std::{
    fs::File,
    io::{BufReader, BufWriter, Read, Write, stdin, stdout},
    path::{Path, PathBuf},
    pin::pin,
    process::ExitCode,
};

use anyhow::{Context, ensure};

use crate::{
    control::{
        self, Config,
        journal::Retention,
        store::{Store, dump},
    },
    policy::UnknownAgents,
    runtime::{
        Address, Logging, TlsFiles,
        files::{self, Draft},
        stop_signal,
    },
};

/// Run the control plane: REST, the dashboard and the policy stream, on one address
///
/// The first start takes SIDEGATE_ADMIN_TOKEN, or makes a token and saves it as admin.key in the data folder.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sidegate control
  sidegate control --listen 0.0.0.0:7420 --tls-cert tls.crt --tls-key tls.key
  sidegate control dump backup.jsonl
  sidegate control restore backup.jsonl --database postgres://db/sidegate")]
pub struct Args {
    #[command(subcommand)]
    command: Option<Command>,
    /// The folder for the SQLite store and admin.key [default: ~/.local/share/sidegate]
    #[arg(long, env = "SIDEGATE_DATA", value_name = "DIR", global = true)]
    data: Option<PathBuf>,
    /// Keep the store in PostgreSQL, which any number of replicas can share
    #[arg(
        long,
        env = "SIDEGATE_DATABASE",
        value_name = "URL",
        global = true,
        hide_env_values = true
    )]
    database: Option<String>,
    /// HOST:PORT or unix:PATH
    #[arg(long, env = "SIDEGATE_LISTEN", value_name = "ADDRESS", default_value = control::DEFAULT_ADDRESS)]
    listen: Address,
    /// What a new store starts with for agents that its policy does not name: open or deny
    #[arg(long, env = "SIDEGATE_UNKNOWN_AGENTS", value_name = "SETTING")]
    unknown_agents: Option<UnknownAgents>,
    #[command(flatten)]
    tls: TlsFiles,
    #[command(flatten)]
    logging: Logging,
    #[command(flatten)]
    retention: Retention,
    #[command(flatten)]
    approvals: control::approval::Options,
    #[command(flatten)]
    kubernetes: control::kubernetes::Options,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Copy the store, but not the journal, to a file that either database can restore; the control plane may be running
    #[command(after_help = "Example:\n  sidegate control dump backup.jsonl")]
    Dump {
        /// `-` is standard output
        file: PathBuf,
    },
    /// Fill the store from a dump; a control plane that is running takes it up at once
    #[command(
        after_help = "Example:\n  sidegate control restore backup.jsonl --database postgres://db/sidegate"
    )]
    Restore {
        /// `-` is standard input
        file: PathBuf,
        /// Discard the policy that the store holds now
        #[arg(long)]
        replace: bool,
    },
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let Args {
        command,
        data,
        database,
        listen,
        tls,
        logging,
        retention,
        approvals,
        kubernetes,
        unknown_agents,
    } = args;
    logging.start()?;
    let data = data.map_or_else(files::default_data_dir, Ok)?;
    let runtime = tokio::runtime::Runtime::new()?;
    let result = runtime.block_on(async {
        match command {
            None => {
                serve(Config {
                    database,
                    tls,
                    retention,
                    approvals,
                    kubernetes,
                    unknown_agents,
                    ..Config::new(data, listen)
                })
                .await
            }
            Some(Command::Dump { file }) => write_dump(&data, database.as_deref(), &file).await,
            Some(Command::Restore { file, replace }) => {
                restore(&data, database.as_deref(), &file, replace).await
            }
        }
    });
    // Dropping the runtime would wait for a blocked task, such as a DNS lookup of the database.
    runtime.shutdown_background();
    result.map(|()| ExitCode::SUCCESS)
}

async fn serve(config: Config) -> anyhow::Result<()> {
    let mut stop = pin!(stop_signal()?);
    let running = tokio::select! {
        // In its own task, since a start also blocks on files.
        started = tokio::spawn(control::start(config)) => started??,
        () = &mut stop => return Ok(()),
    };
    stop.await;
    running.shutdown().await;
    Ok(())
}

async fn write_dump(data: &Path, database: Option<&str>, file: &Path) -> anyhow::Result<()> {
    let exists = database.is_some() || data.join(Store::FILE).exists();
    ensure!(exists, "there is no store in {}; name one with --data or --database", data.display());
    let store = control::open_store(data, database).await?;
    eprintln!("note: a dump leaves the journal out; `sidegate journal export` saves that");
    if file == "-" {
        dump::write(&store, &mut BufWriter::new(stdout())).await?;
        store.close().await;
        return Ok(());
    }
    let failed = || format!("cannot write {}", file.display());
    let mut draft = Draft::of(file).with_context(failed)?;
    let rows = dump::write(&store, &mut draft).await.with_context(failed)?;
    draft.commit().with_context(failed)?;
    store.close().await;
    Ok(writeln!(stdout(), "Wrote {rows} rows to {}.", file.display())?)
}

async fn restore(
    data: &Path,
    database: Option<&str>,
    file: &Path,
    replace: bool,
) -> anyhow::Result<()> {
    let lines: Box<dyn Read> = if file == "-" {
        Box::new(stdin())
    } else {
        Box::new(File::open(file).with_context(|| format!("cannot read {}", file.display()))?)
    };
    let store = control::open_store(data, database).await?;
    let restored = dump::restore(&store, BufReader::new(lines), replace).await;
    store.close().await;
    let revision =
        restored.with_context(|| format!("nothing was restored from {}", file.display()))?;
    eprintln!(
        "note: a dump holds no journal, so past decisions stay in the database that recorded them"
    );
    Ok(writeln!(stdout(), "Restored the store to revision {revision}.")?)
}
