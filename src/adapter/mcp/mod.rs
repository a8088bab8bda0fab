//! A proxy for the Model Context Protocol. Its client is on standard input and output.

mod calls;
mod catalog;
mod child;
mod defaults;
mod header_annotations;
mod headers;
mod http;
mod json;
mod message;
mod relay;
mod session;

use std::{
    io::{self, BufRead, Read},
    iter, thread,
};

use anyhow::Context;
use tokio::sync::mpsc;

pub use self::calls::Scope;
use self::{
    catalog::Catalog,
    message::{Failure, INVALID_REQUEST, Message, PARSE_ERROR},
    relay::Relay,
};
use super::{Enforcer, Settings};
use crate::{limits, runtime};

/// The MCP server behind the proxy.
pub enum Server {
    Command(Vec<std::ffi::OsString>),
    Http { url: url::Url, headers: ::http::HeaderMap },
}

/// Relays until either side ends, or a signal says to stop.
pub async fn run(settings: Settings, scope: &Scope, server: Server) -> anyhow::Result<()> {
    let stop = runtime::stop_signal()?;
    let enforcer = Enforcer::new(settings)?;
    let catalog = Catalog::new(&enforcer, scope);
    // Unbounded, since a server may not read on until we have taken what it wrote.
    let (to_server, requests) = mpsc::unbounded_channel();
    let (replies, from_server) = mpsc::channel(16);
    let relay = Relay::new(&enforcer, scope, &catalog, to_server).run(read_client()?, from_server);
    let relay = async {
        tokio::select! { relayed = relay => relayed, () = stop => Ok(()) }
    };
    let serve = async {
        match server {
            Server::Command(command) => child::serve(&command, requests, replies).await,
            Server::Http { url, headers } => http::serve(url, headers, requests, replies).await,
        }
    };
    let (served, relayed) = tokio::join!(serve, relay);
    served?;
    relayed.context("cannot write to the MCP client")
}

/// On a thread, because standard input may be a file or a terminal, which cannot be polled.
fn read_client() -> io::Result<mpsc::UnboundedReceiver<Result<Message, Failure>>> {
    let (sender, messages) = mpsc::unbounded_channel();
    thread::Builder::new().spawn(move || {
        let mut input = io::stdin().lock();
        iter::from_fn(|| next_line(&mut input))
            .filter(|line| !line.as_ref().is_ok_and(String::is_empty))
            .try_for_each(|line| sender.send(line.and_then(Message::read)).ok())
    })?;
    Ok(messages)
}

fn next_line(input: &mut impl BufRead) -> Option<Result<String, Failure>> {
    let limit = limits::MCP_MESSAGE_BYTES;
    let mut line = Vec::new();
    input.take(limit as u64 + 1).read_until(b'\n', &mut line).ok().filter(|&read| read > 0)?;
    if line.len() > limit && !line.ends_with(b"\n") {
        input.skip_until(b'\n').ok()?;
        let reason = format!("the message is over the limit of {limit} bytes");
        return Some(Err(Failure::new(None, INVALID_REQUEST, reason)));
    }
    Some(match str::from_utf8(&line) {
        Ok(text) => Ok(text.trim_start_matches('\u{feff}').trim_ascii().into()),
        Err(_) => Err(Failure::new(None, PARSE_ERROR, "the message is not UTF-8")),
    })
}
