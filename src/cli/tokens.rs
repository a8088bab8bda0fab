use std::{
    io::{Write, stdout},
    process::ExitCode,
};

use reqwest::Method;

use super::{
    client::{self, Client},
    listing::{self, Output, or_dash, time},
};
use crate::{
    control::{
        identity::{Role, Token},
        rest::Tokens,
        service::{IssuedToken, NewToken},
    },
    policy::Name,
};

/// Issue, list and revoke tokens
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sidegate tokens create --role sidecar --agent billing-bot > billing.token
  sidegate tokens create --role approver --name on-call --expires-in 30d
  sidegate tokens revoke ID")]
pub struct Args {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    control: client::Options,
}

#[derive(clap::Subcommand)]
enum Command {
    /// List tokens, without their secrets (the default)
    #[command(after_help = "Example:\n  sidegate tokens list")]
    List,
    /// Issue a token and print it, this once
    #[command(
        after_help = "Example:\n  sidegate tokens create --role sidecar --agent billing-bot > billing.token"
    )]
    Create {
        /// What its holder may do
        #[arg(long, value_enum)]
        role: Role,
        /// What the history and the journal call its holder
        #[arg(long)]
        name: Option<Name>,
        /// Bind it to this agent or star pattern; may be repeated [default: every agent]
        #[arg(long = "agent", value_name = "ID")]
        agents: Option<Vec<Name>>,
        /// Such as 12h or 30d [default: never]
        #[arg(long, value_name = "TIME")]
        expires_in: Option<String>,
    },
    /// Revoke a token; sidecars that use it then deny every call
    #[command(after_help = "Example:\n  sidegate tokens revoke ID")]
    Revoke {
        /// From `sidegate tokens list`
        id: String,
    },
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let client = Client::new(&args.control)?;
    match args.command.unwrap_or(Command::List) {
        Command::List => {
            let Tokens { tokens } = client.json(client.get(&["v1", "tokens"])?)?;
            let headings = ["ID", "NAME", "ROLE", "AGENTS", "EXPIRES", "REVOKED"];
            args.output.list(&tokens, "No tokens.", headings, |token| {
                let Token { id, name, role, agents, expires_at, revoked_at, .. } = token.clone();
                let [expires, revoked] = [expires_at, revoked_at].map(|at| or_dash(at.map(time)));
                [id, name, role.to_string(), agents.names().join(","), expires, revoked]
            })?;
        }
        Command::Create { role, name, agents, expires_in } => {
            let new = NewToken { role, name, agents, expires_in, expires_at: None };
            let issued: IssuedToken =
                client.json(client.request(Method::POST, &["v1", "tokens"])?.json(&new))?;
            if args.output.json {
                listing::json(&issued)?;
            } else {
                eprintln!("Issued the {role} token {}. It is not shown again.", issued.details.id);
                writeln!(stdout(), "{}", issued.token)?;
            }
        }
        Command::Revoke { id } => {
            let token: Token =
                client.json(client.request(Method::DELETE, &["v1", "tokens", &id])?)?;
            args.output.say(&token, &format!("Revoked {} ({}).", &*token.name, token.id))?;
        }
    }
    Ok(ExitCode::SUCCESS)
}
