//! The command that a coding agent runs before each tool call.

mod event;
mod gemini;
mod gemini_prompt;
mod host;
mod install;
mod session;
pub(crate) mod transcript;
mod worktree;

use std::{
    io::{self, Read, Write},
    panic,
    path::PathBuf,
    process,
    sync::mpsc,
    thread,
    time::Duration,
};

use anyhow::{Context, ensure};
use serde_json::{Value, json};

use self::event::{Event, PreparedCall};
pub(crate) use self::install::list_commands;
pub use self::{
    host::Host,
    install::{install, uninstall},
};
use super::{Enforcer, Settings};
use crate::{
    limits,
    policy::{Agent, Decision, Verdict},
    proto::DecideRequest,
    text::visible_lines,
};

/// The only failure that stops the tool. After any other exit code, hosts run it.
const BLOCK: i32 = 2;
/// Lets an ordinary timeout, which knows more, speak before the watchdog does.
const SLACK: Duration = Duration::from_millis(500);

pub struct Hook {
    pub host: Host,
    pub settings: Settings,
    /// An ask is put to the person at the host's terminal.
    pub local_prompt: bool,
    /// An allow also skips the host's own prompt.
    pub grant: bool,
    /// A settings file in no usual location, for the `self` guard to protect.
    pub protected_file: Option<PathBuf>,
}

impl Hook {
    /// The longest that a run can take: the event and its decision, the approver, and deciding again.
    pub fn longest_run(&self) -> Duration {
        (self.settings.timeout + SLACK) * 2 + self.settings.wait
    }

    /// Answers the event on standard input. On any failure the process exits, and the tool is stopped.
    pub fn run(&self) {
        panic::set_hook(Box::new(|panic| block(&panic.to_string())));
        if let Err(error) = self.answer() {
            block(&format!("{error:#}"));
        }
    }

    fn answer(&self) -> anyhow::Result<()> {
        let watchdog = watchdog(self.settings.timeout + SLACK)?;
        let input = read_input()?;
        let event = Event::read(&input, self.host)?;
        if event.is_session_start() {
            return event.record_session_root();
        }
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let decision = runtime.block_on(self.decide(&event, &watchdog));
        // A stuck DNS lookup must not be waited for.
        runtime.shutdown_background();
        let (Decision { verdict, reason, observed, allow_command, .. }, pinned_arguments) =
            decision?;
        // The policy did not allow such a call, so the host's own prompt must stay.
        let is_only_observed =
            observed.iter().any(|it| it.policy.is_empty() && it.id == Agent::OBSERVED_ID);
        // A grant would also skip the prompts that keep the host to planning.
        let grants = self.grant && !event.is_planning() && !is_only_observed;
        let reply = if verdict != Verdict::Allow || grants {
            let advice = allow_command.map(|command| {
                format!("\nTo always allow such calls, a person can run: {command}")
            });
            let reason = reason + advice.as_deref().unwrap_or_default();
            let reason = format!("Sidegate: {}", visible_lines(&reason));
            let mut reply = self.host.reply(event.get_name(), verdict, &reason);
            // The user confirms the path that was evaluated.
            if let Some(arguments) = pinned_arguments.filter(|_| verdict == Verdict::Ask) {
                reply["hookSpecificOutput"] = pin_arguments(&event, arguments);
            }
            reply
        } else if let Some(arguments) = pinned_arguments {
            json!({"hookSpecificOutput": pin_arguments(&event, arguments)})
        } else {
            return Ok(());
        };
        writeln!(io::stdout(), "{reply}").context("cannot write the answer")
    }

    /// Returns the decision, and the arguments with which the host must run the tool.
    async fn decide(
        &self,
        event: &Event<'_>,
        watchdog: &mpsc::Sender<Duration>,
    ) -> anyhow::Result<(Decision, Option<Value>)> {
        let enforcer = Enforcer::new(self.settings.clone())?;
        let PreparedCall { mut call, pinned_arguments } =
            event.prepare_call(self.host, enforcer.new_call())?;
        call.protected_paths
            .extend(self.protected_file.iter().map(|file| file.to_string_lossy().into()));
        let local_prompt = self.local_prompt && event.can_prompt(self.host);
        let request = DecideRequest { local_prompt, ..call.into() };
        let mut decision = enforcer.decide(&request).await?;
        if decision.verdict == Verdict::Ask && !local_prompt {
            watchdog.send(self.settings.wait + self.settings.timeout + SLACK)?;
            decision = enforcer.settle(&request, decision).await?;
        }
        Ok((decision, pinned_arguments))
    }
}

fn pin_arguments(event: &Event, arguments: Value) -> Value {
    json!({"hookEventName": event.get_name(), "tool_input": arguments})
}

fn read_input() -> anyhow::Result<String> {
    let mut input = Vec::new();
    io::stdin()
        .take(limits::HOOK_EVENT_BYTES as u64 + 1)
        .read_to_end(&mut input)
        .context("cannot read standard input")?;
    ensure!(
        input.len() <= limits::HOOK_EVENT_BYTES,
        "the event is over the limit of {} bytes",
        limits::HOOK_EVENT_BYTES
    );
    String::from_utf8(input).context("the event is not UTF-8")
}

/// Stops the tool when time runs out, whatever the main thread is stuck in. Send it a new allowance.
fn watchdog(mut allowed: Duration) -> io::Result<mpsc::Sender<Duration>> {
    let (extend, extensions) = mpsc::channel();
    // Its own sender keeps it on duty until the process ends.
    let on_duty = extend.clone();
    thread::Builder::new().spawn(move || {
        let _on_duty = on_duty;
        while let Ok(more) = extensions.recv_timeout(allowed) {
            allowed = more;
        }
        block(&format!(
            "no decision within {allowed:?}; standard input may not have been closed, or a disk or the sidecar is stuck"
        ))
    })?;
    Ok(extend)
}

fn block(reason: &str) -> ! {
    let reason = visible_lines(reason);
    writeln!(io::stderr(), "Sidegate cannot check this call, so it is refused: {reason}").ok();
    process::exit(BLOCK)
}
