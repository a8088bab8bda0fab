mod watch;

use std::process::ExitCode;

use anyhow::Context;
use reqwest::{Method, RequestBuilder};
use serde_json::value::RawValue;

use super::{
    client::{self, Answer, Client},
    listing::{self, Output, count, or_dash, time},
    wait::{self, Wait},
};
use crate::{
    control::{
        approval::{Approval, Status},
        rest::{RememberedList, reply::Receipt},
        service::{AheadOfCall, ApprovalPage, NewAnswer, Remembered},
    },
    policy::Name,
    text::Quoted,
};

const APPROVALS: [&str; 4] = ["api", "v1", "beta", "approvals"];
const REMEMBERED: [&str; 2] = ["v1", "remembered-approvals"];
const LISTED: usize = 1000;
/// Small, since each approval holds its call's arguments.
const PAGE: usize = 100;

/// Answer the calls that wait for a person
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sidegate approvals watch
  sidegate approvals approve ID --scope always --reusable
  sidegate approvals create --agent coder --pattern 'bash:cargo test *'
  sidegate approvals revoke ID --wait")]
pub struct Args {
    #[command(subcommand)]
    command: Option<Command>,
    /// Only this agent; for create, also `*` for every agent
    #[arg(long, value_name = "ID", global = true)]
    agent: Option<Name>,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    control: client::Options,
}

#[derive(clap::Subcommand)]
enum Command {
    /// List approvals, newest first (the default)
    #[command(after_help = "Example:\n  sidegate approvals list --agent coder --all")]
    List {
        /// Only those with this status
        #[arg(long, value_enum, default_value = "pending")]
        status: Status,
        /// Whatever their status
        #[arg(long, conflicts_with = "status")]
        all: bool,
        /// The most to list
        #[arg(long, value_name = "N", default_value_t = LISTED)]
        limit: usize,
    },
    /// Show one approval, with its whole call
    #[command(after_help = "Example:\n  sidegate approvals show ID")]
    Show {
        /// From `sidegate approvals list`
        id: String,
    },
    /// Show each call as it asks, and answer it from the keyboard
    #[command(after_help = "Example:\n  sidegate approvals watch --agent coder")]
    Watch,
    /// Let a waiting call run
    #[command(after_help = "Example:\n  sidegate approvals approve ID --scope always --reusable")]
    Approve(Reply),
    /// Refuse a waiting call
    #[command(after_help = "Example:\n  sidegate approvals deny ID --comment 'use staging'")]
    Deny(Reply),
    /// Approve or refuse a call, or a pattern, ahead of time
    #[command(
        after_help = "Example:\n  sidegate approvals create --agent coder --pattern 'bash:cargo test *'"
    )]
    Create {
        #[command(flatten)]
        call: Ahead,
        #[command(flatten)]
        wait: Wait,
    },
    /// List the answers that are remembered
    #[command(after_help = "Example:\n  sidegate approvals remembered --agent coder")]
    Remembered,
    /// End a remembered answer, or one for once that has not been used
    #[command(after_help = "Example:\n  sidegate approvals revoke ID --wait")]
    Revoke {
        /// From `sidegate approvals remembered` or `list --all`
        id: String,
        #[command(flatten)]
        wait: Wait,
    },
    /// End the answers that were remembered for one session of --agent
    #[command(after_help = "Example:\n  sidegate approvals end-session s-17 --agent coder")]
    EndSession {
        /// The session's id
        session: String,
        #[command(flatten)]
        wait: Wait,
    },
}

#[derive(clap::Args)]
struct Reply {
    /// From `sidegate approvals list`
    id: String,
    #[command(flatten)]
    answer: NewAnswer,
    #[command(flatten)]
    wait: Wait,
}

#[derive(clap::Args)]
struct Ahead {
    /// As for `check`: bash:COMMAND, read:PATH and so on, or a tool's name
    #[arg(required_unless_present = "pattern")]
    call: Option<String>,
    /// The tool's arguments
    #[arg(long, value_name = "JSON", value_parser = |json: &str| RawValue::from_string(json.into()))]
    args: Option<Box<RawValue>>,
    /// The MCP server or other provider of the tool
    #[arg(long, value_name = "NAME")]
    server: Option<String>,
    /// The call's working directory
    #[arg(long, value_name = "DIR")]
    cwd: Option<String>,
    /// The conversation that it belongs to
    #[arg(long, value_name = "ID")]
    session: Option<String>,
    /// The person that the agent acts for
    #[arg(long, value_name = "NAME")]
    user: Option<String>,
    /// Make it a refusal
    #[arg(long)]
    deny: bool,
    #[command(flatten)]
    answer: NewAnswer,
}

pub fn run(Args { command, agent, output, control }: Args) -> anyhow::Result<ExitCode> {
    let client = Client::new(&control)?;
    let answer = |request, wait: Wait| answered(&client.send(wait.add_to(request))?, output);
    let revoke = |path: &[&str], wait: Wait| {
        revoked(&client.send(wait.add_to(client.request(Method::DELETE, path)?))?, output)
    };
    match command.unwrap_or(Command::List { status: Status::Pending, all: false, limit: LISTED }) {
        Command::List { status, all, limit } => {
            let approvals = list(&client, agent.as_deref(), (!all).then_some(status), limit)?;
            let headings = ["ID", "STATUS", "CREATED", "AGENT", "CALL"];
            output.list(&approvals, "No approvals.", headings, approval_row)?;
        }
        Command::Show { id } => {
            let approval: Approval =
                client.json(client.get(&[&APPROVALS[..], &[&id]].concat())?)?;
            if output.json { listing::json(&approval)? } else { watch::show(&approval)? }
        }
        Command::Watch => watch::run(&client, agent.as_deref(), output)?,
        Command::Remembered => {
            let request = client.get(&REMEMBERED)?.query(&[("agent", agent)]);
            let RememberedList { remembered } = client.json(request)?;
            let headings = ["ID", "ANSWER", "AGENT", "SESSION", "BY", "COVERS"];
            output.list(&remembered, "No answers are remembered.", headings, remembered_row)?;
        }
        Command::Approve(reply) => {
            return answer(answering(&client, &reply.id, true, &reply.answer)?, reply.wait);
        }
        Command::Deny(reply) => {
            return answer(answering(&client, &reply.id, false, &reply.answer)?, reply.wait);
        }
        Command::Create { call, wait } => {
            let agent = agent
                .context("name the agent with --agent, or give --agent '*' for every agent")?;
            return answer(client.request(Method::POST, &REMEMBERED)?.json(&call.of(agent)), wait);
        }
        Command::Revoke { id, wait } => return revoke(&[&REMEMBERED[..], &[&id]].concat(), wait),
        Command::EndSession { session, wait } => {
            let agent = agent.context("name the agent with --agent")?;
            return revoke(&["v1", "agents", &agent, "sessions", &session], wait);
        }
    }
    Ok(ExitCode::SUCCESS)
}

impl Ahead {
    fn of(self, agent: Name) -> AheadOfCall {
        let NewAnswer { scope, reusable_scope, pattern, comment } = self.answer;
        AheadOfCall {
            agent: Some(agent),
            call: self.call,
            args: self.args,
            server: self.server.unwrap_or_default(),
            cwd: self.cwd.unwrap_or_default(),
            session: self.session.unwrap_or_default(),
            user_id: self.user.unwrap_or_default(),
            deny: self.deny,
            scope,
            reusable_scope,
            pattern,
            comment,
            ..AheadOfCall::default()
        }
    }
}

pub(super) fn list(
    client: &Client,
    agent: Option<&str>,
    status: Option<Status>,
    most: usize,
) -> anyhow::Result<Vec<Approval>> {
    let filters = [("agent", agent), ("status", status.map(Status::as_str))];
    let mut approvals = Vec::new();
    client.pages(client.get(&APPROVALS)?.query(&filters), most, PAGE, |page: ApprovalPage| {
        let length = page.approvals.len();
        approvals.extend(page.approvals);
        Ok((length, page.next_cursor))
    })?;
    Ok(approvals)
}

fn approval_row(approval: &Approval) -> [String; 5] {
    let Approval { id, status, created_at, agent, tool, server, args, .. } = approval;
    let call = listing::call(tool, server, args.get());
    [id.clone(), status.as_str().into(), time(*created_at), or_dash(Some(agent)), call]
}

fn remembered_row(remembered: &Remembered) -> [String; 6] {
    let Remembered { id, approved, agent, session, by, pattern, targets, .. } = remembered;
    let answer = if *approved { "approved" } else { "refused" };
    let covers = pattern.clone().unwrap_or_else(|| format!("exactly {}", targets.join(", ")));
    [id.clone(), answer.into(), agent.clone(), or_dash(session.as_ref()), by.clone(), covers]
}

fn answering(
    client: &Client,
    id: &str,
    approved: bool,
    answer: &NewAnswer,
) -> anyhow::Result<RequestBuilder> {
    let path = [&APPROVALS[..], &[id, if approved { "approve" } else { "deny" }]].concat();
    Ok(client.request(Method::POST, &path)?.json(answer))
}

fn answered(answer: &Answer, output: Output) -> anyhow::Result<ExitCode> {
    let approval: Approval = answer.json()?;
    let (status, scope) = (approval.status.as_str(), approval.scope.unwrap_or_default().as_str());
    let pattern = approval.pattern.as_deref().map(|pattern| format!(", as {}", Quoted(pattern)));
    let words = format!("{}: {status} ({scope}{})", approval.id, pattern.unwrap_or_default());
    output.say(&approval, &words)?;
    wait::report(answer, output)
}

fn revoked(answer: &Answer, output: Output) -> anyhow::Result<ExitCode> {
    let receipt: Receipt = answer.json()?;
    let ended = count(receipt.changed, "remembered answer");
    output.say(&receipt, &format!("Revoked, which ended {ended}."))?;
    wait::report(answer, output)
}
