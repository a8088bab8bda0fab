use std::{
    env,
    ffi::OsString,
    path::{self, PathBuf},
    process::ExitCode,
    time::Duration,
};

use anyhow::Context;
use http::{HeaderName, HeaderValue};
use url::Url;

use super::enforcement::{Enforcement, duration};
use crate::{
    adapter::mcp::{self, Scope, Server},
    runtime::Logging,
};

/// Stand in front of an MCP server: hide denied tools and check each call
///
/// The MCP client runs this command in the server's place, and talks to it over stdio.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sidegate mcp --agent coder --server git -- uvx mcp-server-git
  sidegate mcp --agent coder --server docs --url https://docs.example.com/mcp")]
pub struct Args {
    /// The server's command, after `--`
    #[arg(last = true, required_unless_present = "url", conflicts_with = "url")]
    command: Vec<OsString>,
    /// The server's streamable HTTP endpoint
    #[arg(long, value_parser = http_url)]
    url: Option<Url>,
    /// A header to send with --url, as 'Name: value'. The variable takes one a line
    #[arg(long, env = "SIDEGATE_HEADER", hide_env_values = true, value_delimiter = '\n')]
    header: Vec<String>,
    /// The server's name in the policy. Without it, denies and asks on every server apply, and allows on none
    #[arg(long, env = "SIDEGATE_SERVER", value_name = "NAME")]
    server: Option<String>,
    /// Where the server starts relative paths [default: this folder, and each that COMMAND names]
    #[arg(long, env = "SIDEGATE_CWD", value_name = "DIR")]
    cwd: Option<PathBuf>,
    /// The directory that `./` in a pattern stands for [default: --cwd, else the current directory]
    #[arg(long, env = "SIDEGATE_PROJECT_ROOT", value_name = "DIR")]
    project_root: Option<PathBuf>,
    /// The session that approvals and the loop guard go by [default: a new one]
    #[arg(long, env = "SIDEGATE_SESSION", value_name = "ID")]
    session: Option<String>,
    #[command(flatten)]
    enforcement: Enforcement,
    /// How long a call may wait for an approver
    #[arg(long, env = "SIDEGATE_WAIT", default_value = "10m", value_parser = duration, value_name = "TIME")]
    wait: Duration,
    #[command(flatten)]
    logging: Logging,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    args.logging.start()?;
    let folders: Vec<_> = match args.cwd {
        Some(cwd) => vec![path::absolute(cwd)?],
        None => {
            let named = args.command.iter().filter_map(|word| path::absolute(word).ok());
            let here = env::current_dir().context("cannot find the current folder: pass --cwd")?;
            [here].into_iter().chain(named.filter(|path| path.is_dir())).collect()
        }
    };
    let scope = Scope {
        server: args.server.unwrap_or_default(),
        session: args.session.unwrap_or_else(|| uuid::Uuid::new_v4().to_string()),
        project_root: path::absolute(args.project_root.as_ref().unwrap_or(&folders[0]))?,
        folders,
    };
    let server = match args.url {
        Some(url) => {
            let lines = args.header.iter().filter(|line| !line.trim().is_empty());
            // A value is a secret, so the error does not repeat it, as one from clap would.
            let headers = lines.map(|line| header(line)).collect::<Option<_>>();
            Server::Http { url, headers: headers.context("write each --header as 'Name: value'")? }
        }
        None => Server::Command(args.command),
    };
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let outcome = runtime.block_on(mcp::run(args.enforcement.settings(args.wait), &scope, server));
    runtime.shutdown_background();
    outcome.map(|()| ExitCode::SUCCESS)
}

fn http_url(text: &str) -> Result<Url, &'static str> {
    let url = Url::parse(text).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
    url.ok_or("expected a URL that starts with http:// or https://")
}

fn header(line: &str) -> Option<(HeaderName, HeaderValue)> {
    let (name, value) = line.split_once(':')?;
    Some((name.trim().parse().ok()?, value.trim().parse().ok()?))
}
