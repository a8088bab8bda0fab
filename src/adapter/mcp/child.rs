//! A server that runs as our child, with a message on each line.

use std::{env, ffi::OsString, process::Stdio, time::Duration};

use anyhow::{Context, ensure};
use futures::StreamExt;
use tokio::{
    io::AsyncWriteExt,
    process::{Child, ChildStdin, ChildStdout, Command},
    sync::mpsc,
    time::timeout,
};
use tokio_util::codec::{AnyDelimiterCodec, FramedRead};

use super::{json, message::Message};
use crate::limits;

/// How long the server has to exit once its input is closed, and again after SIGTERM.
const GRACE: Duration = Duration::from_secs(2);

pub async fn serve(
    command: &[OsString],
    requests: mpsc::UnboundedReceiver<Message>,
    replies: mpsc::Sender<String>,
) -> anyhow::Result<()> {
    let (program, arguments) = command.split_first().context("there is no command to run")?;
    let mut command = Command::new(program);
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).kill_on_drop(true);
    // A server does what the agent says, so it must not hold a token that can answer approvals.
    for (name, _) in env::vars_os() {
        if name.as_encoded_bytes().starts_with(b"SIDEGATE_") {
            command.env_remove(name);
        }
    }
    let mut child = command
        .spawn()
        .with_context(|| format!("cannot start the MCP server {}", program.display()))?;
    let (input, mut output) =
        child.stdin.take().zip(child.stdout.take()).context("the MCP server has no pipes")?;
    let relayed = tokio::select! {
        // The client's last messages are written before its end is noticed.
        biased;
        () = async { write(input, requests).await; replies.closed().await } => Ok(()),
        read = read(&mut output, &replies) => read,
        () = replies.closed() => Ok(()),
    };
    drop(replies);
    relayed.and(stop_child(&mut child).await)
}

/// Waits for a child whose input is closed, then sends SIGTERM, then SIGKILL.
async fn stop_child(child: &mut Child) -> anyhow::Result<()> {
    if let Ok(status) = timeout(GRACE, child.wait()).await {
        let status = status?;
        ensure!(status.success(), "the MCP server ended with {status}");
    } else if let Some(pid) = child.id() {
        // SAFETY: `kill` takes no pointer. The child is not reaped, so `pid` is still its own.
        unsafe { libc::kill(pid.cast_signed(), libc::SIGTERM) };
        if timeout(GRACE, child.wait()).await.is_err() {
            child.kill().await.context("cannot send SIGKILL to the MCP server")?;
        }
    }
    Ok(())
}

async fn write(mut input: ChildStdin, mut requests: mpsc::UnboundedReceiver<Message>) {
    while let Some(message) = requests.recv().await
        && input.write_all(&json::line(&message.text)).await.is_ok()
    {}
}

async fn read(output: &mut ChildStdout, replies: &mpsc::Sender<String>) -> anyhow::Result<()> {
    let limit = limits::MCP_MESSAGE_BYTES;
    let codec = AnyDelimiterCodec::new_with_max_length(b"\n".into(), Vec::new(), limit);
    let mut lines = FramedRead::new(output, codec);
    while let Some(line) = lines.next().await {
        let line = line.with_context(|| {
            format!("cannot read a message of the MCP server; the limit is {limit} bytes")
        })?;
        if replies.send(String::from_utf8_lossy(line.trim_ascii()).into()).await.is_err() {
            break;
        }
    }
    Ok(())
}
