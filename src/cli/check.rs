use std::{
    env,
    error::Error,
    io::{Write, stdout},
    path::{Path, PathBuf},
    process::ExitCode,
    time::Duration,
};

use anyhow::{Context, anyhow};
use clap::{CommandFactory, error::ErrorKind};
use jiff::Timestamp;
use reqwest::Method;
use serde::Serialize;
use tonic::{Code, Status};

use super::{
    client::{self, Client},
    listing, progress,
    sidecar::get_default_remote,
};
use crate::{
    engine::{Explanation, Gate},
    format,
    policy::{Call, Decision, Mode, Permission, RuleName, Verdict},
    proto::{DecideRequest, decision_service_client::DecisionServiceClient},
    runtime::{Remote, endpoint, explain},
    sidecar::own_paths,
    text::{Quoted, visible, visible_lines},
};

const TIMEOUT: Duration = Duration::from_secs(10);

/// Decide one call, from policy files or at a running sidecar
#[derive(clap::Args)]
#[command(after_help = r#"Exit status: 0 allow, 3 ask, 4 deny or quarantine, 1 failure, 2 usage.

Examples:
  sidegate check 'bash:git push origin main' --policy policy.yaml --explain
  sidegate check read:.env --agent coder
  sidegate check payments.refund --args '{"amount": 900}' --agent billing-bot --json"#)]
pub struct Args {
    /// bash:COMMAND, read:PATH, write:PATH, edit:PATH, delete:PATH, fetch:URL, or a tool's name
    call: String,
    /// Decide from this file, not at a sidecar. Several merge, company first
    #[arg(long, env = "SIDEGATE_POLICY", value_name = "FILE")]
    policy: Vec<PathBuf>,
    /// The sidecar to ask: HOST:PORT, unix:PATH or https://HOST:PORT. It takes the call as a real one [default: the private socket of your sidecar on 127.0.0.1:7411]
    #[arg(long, env = "SIDEGATE_SIDECAR", value_name = "ADDRESS")]
    sidecar: Option<Remote>,
    /// Show each target and what spoke to it. Without --policy this asks the control plane
    #[arg(long)]
    explain: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    fields: Fields,
    #[command(flatten)]
    control: client::Options,
}

#[derive(clap::Args)]
#[command(next_help_heading = "The call")]
struct Fields {
    /// The agent that makes it
    #[arg(long, env = "SIDEGATE_AGENT", value_name = "ID")]
    agent: Option<String>,
    /// A named tool's arguments, as a JSON object
    #[arg(long, value_name = "JSON")]
    args: Option<String>,
    /// The MCP server or other provider of the tool
    #[arg(long, value_name = "NAME")]
    server: Option<String>,
    /// The person that the agent acts for
    #[arg(long, value_name = "NAME")]
    user: Option<String>,
    /// The conversation that it belongs to
    #[arg(long, value_name = "ID")]
    session: Option<String>,
    /// The runtime's id for it. The same call with the same id is a retry
    #[arg(long, value_name = "ID")]
    call_id: Option<String>,
    /// Where relative paths start; '' sends none [default: the current folder]
    #[arg(long, value_name = "DIR")]
    cwd: Option<String>,
    /// What ./ in a pattern stands for, unless the agent has a workspace [default: --cwd]
    #[arg(long, value_name = "DIR")]
    project_root: Option<String>,
    /// What ~ stands for; '' sends none [default: your home folder]
    #[arg(long, value_name = "DIR")]
    home: Option<String>,
    /// plan or dont_ask. A call cannot loosen its agent's mode
    #[arg(long)]
    mode: Option<Mode>,
    /// What it costs, in US dollars
    #[arg(long, visible_alias = "cost-usd", value_name = "USD")]
    cost: Option<f64>,
    /// One of its paths with symlinks followed. May be repeated
    #[arg(long, value_name = "PATH")]
    resolved_path: Vec<String>,
    /// A digest of the session's last tool result, for the loop guard
    #[arg(long, value_name = "TEXT")]
    last_result_digest: Option<String>,
    /// The agent can write to the command's standard input later, with no check
    #[arg(long)]
    stdin_writable: bool,
}

#[derive(Serialize)]
struct Answer {
    #[serde(flatten)]
    decision: Decision,
    #[serde(skip_serializing_if = "Option::is_none")]
    revision: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    decision_id: Option<String>,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let call = args.fields.complete(Call::from_shorthand(&args.call))?;
    if call.tool.trim().contains(' ') {
        let call = Quoted(&call.tool);
        eprintln!("note: {call} is taken as a tool's name; put `bash:` before a shell command");
    }
    let verdict = match (args.policy.is_empty(), args.explain) {
        (true, true) => {
            let client = Client::new(&args.control)?;
            let request = client.request(Method::POST, &["v1", "explain"])?.json(&call);
            report_explanation(&client.json(request)?, args.json)?
        }
        (true, false) => {
            let ca_file = args.control.credentials.ca_file.as_deref();
            ask(&args.sidecar.unwrap_or_else(get_default_remote), ca_file, call)?
                .report(args.json)?
        }
        (false, explain) => {
            let snapshot = progress::during("Reading the policy", || format::load(&args.policy))?;
            let now = Timestamp::now();
            // Only a gate knows the paths that the `self` guard protects.
            let decision = Gate::new(own_paths(&[], &args.policy)).decide(&snapshot, &call, now)?;
            if explain {
                let explanation = Explanation { decision, ..snapshot.explain(&call, now)? };
                report_explanation(&explanation, args.json)?
            } else {
                Answer { decision, revision: None, decision_id: None }.report(args.json)?
            }
        }
    };
    Ok(ExitCode::from(match verdict {
        Verdict::Allow => 0,
        Verdict::Ask => 3,
        Verdict::Deny | Verdict::Quarantine => 4,
    }))
}

impl Fields {
    fn complete(self, call: Call) -> anyhow::Result<Call> {
        if self.args.is_some() && !call.arguments_json.is_empty() {
            let message = "this call has its arguments already: name the tool alone to use --args";
            super::Cli::command().error(ErrorKind::ArgumentConflict, message).exit();
        }
        let text = |path: PathBuf| path.to_string_lossy().into_owned();
        let make_absolute = |directory: String, flag: &str| {
            if directory.is_empty() || directory.starts_with(['/', '~']) {
                return Ok(directory);
            }
            std::path::absolute(directory).map(text).with_context(|| {
                format!("cannot read the current directory: pass an absolute {flag}")
            })
        };
        Ok(Call {
            agent: self.agent.unwrap_or_default(),
            tool: call.tool,
            server: self.server.unwrap_or_default(),
            arguments_json: self.args.unwrap_or(call.arguments_json),
            call_id: self.call_id.unwrap_or_default(),
            session: self.session.unwrap_or_default(),
            user: self.user.unwrap_or_default(),
            cwd: make_absolute(self.cwd.unwrap_or_else(|| ".".into()), "--cwd")?,
            project_root: make_absolute(self.project_root.unwrap_or_default(), "--project-root")?,
            home: self.home.or_else(|| env::home_dir().map(text)).unwrap_or_default(),
            last_result_digest: self.last_result_digest.unwrap_or_default(),
            cost_usd: self.cost.unwrap_or_default(),
            mode: self.mode.unwrap_or_default(),
            resolved_paths: self.resolved_path,
            stdin_writable: self.stdin_writable,
            ..Call::default()
        })
    }
}

#[tokio::main(flavor = "current_thread")]
async fn ask(sidecar: &Remote, ca_file: Option<&Path>, call: Call) -> anyhow::Result<Answer> {
    let channel = endpoint(sidecar, ca_file)?.timeout(TIMEOUT).connect_lazy();
    let answered = DecisionServiceClient::new(channel).decide(DecideRequest::from(call)).await;
    let response = answered.map_err(|status| match explain(&status) {
        cause if is_from_sidecar(&status) => anyhow!(cause),
        cause => anyhow!(
            "no sidecar answers at {} ({cause}): start one with `sidegate serve`, name another with --sidecar, or pass --policy FILE",
            sidecar.address
        ),
    });
    let response = response?.into_inner();
    let (revision, decision_id) = (Some(response.revision), Some(response.decision_id.clone()));
    Ok(Answer { decision: response.into(), revision, decision_id })
}

/// A broken connection has a source, and another kind of server gives these codes.
fn is_from_sidecar(status: &Status) -> bool {
    status.source().is_none()
        && !matches!(status.code(), Code::Unimplemented | Code::Internal | Code::Unknown)
}

fn report_explanation(explanation: &Explanation, json: bool) -> anyhow::Result<Verdict> {
    let Decision { verdict, reason, .. } = &explanation.decision;
    if json {
        listing::json(explanation)?;
    } else {
        let report = format!("{verdict}: {}\n\n{explanation}", visible(reason));
        writeln!(stdout(), "{}", visible_lines(report.trim_end()))?;
    }
    Ok(*verdict)
}

impl Answer {
    fn report(&self, json: bool) -> anyhow::Result<Verdict> {
        let Decision { verdict, reason, permission, rule, guard, observed, approval, .. } =
            &self.decision;
        if json {
            return listing::json(self).map(|()| *verdict);
        }
        let mut lines = vec![format!("{verdict}: {reason}")];
        let mut add = |label: &str, text: String| lines.push(format!("  {label:<11}{text}"));
        if let Some(Permission { allowed, tool: Some(tool), server }) = permission {
            let list = if *allowed { "allow" } else { "deny" };
            let server = server.as_ref().map(|server| format!(" at {server}")).unwrap_or_default();
            add("permission", format!("{list} {tool}{server}"));
        }
        if let Some(RuleName { policy, id }) = rule {
            add("rule", format!("{policy}: {}", if id.is_empty() { "its default" } else { id }));
        }
        if let Some(guard) = guard {
            add("guard", guard.to_string());
        }
        for rule in observed {
            let policy = match (&*rule.policy, &*rule.id) {
                ("", crate::policy::Agent::OBSERVED_ID) => "overall",
                ("", _) => "guard",
                (policy, _) => policy,
            };
            add("observed", format!("{policy}: {} would {}", rule.id, rule.verdict));
        }
        if let Some(approval) = approval {
            add("approval", approval.id.clone());
        }
        lines.iter().try_for_each(|line| writeln!(stdout(), "{}", visible(line)))?;
        Ok(*verdict)
    }
}
