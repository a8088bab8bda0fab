//! A server that is reached over streamable HTTP.

use std::{
    collections::HashMap,
    io,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
    time::Duration,
};

use anyhow::{Context, bail, ensure};
use futures::StreamExt;
use http::{
    HeaderMap, HeaderValue, Method, StatusCode,
    header::{ACCEPT, CONTENT_TYPE},
};
use parking_lot::Mutex;
use reqwest::{Client, RequestBuilder, Response, redirect};
use sse_stream::SseByteStream;
use tokio::{
    sync::{Notify, mpsc},
    task::{AbortHandle, JoinSet},
    time::{sleep, timeout},
};
use url::Url;

use super::{
    headers::{Headers, SESSION},
    json::Object,
    message::{Failure, INTERNAL_ERROR, Id, Kind, Message},
    session::SessionSetup,
};
use crate::{limits::MCP_MESSAGE_BYTES, runtime};

/// For connecting, and for the messages that later ones wait behind.
const PATIENCE: Duration = Duration::from_secs(30);
const FAREWELL: Duration = Duration::from_secs(1);
/// Between attempts to reopen a stream, unless the server says otherwise.
const RETRY: Duration = Duration::from_secs(1);

struct Server {
    client: Client,
    url: Url,
    headers: Mutex<Headers>,
    replies: mpsc::Sender<String>,
    setup: Mutex<SessionSetup>,
    /// Held while an expired session is replaced. True if the last attempt was incomplete.
    renewal: tokio::sync::Mutex<bool>,
    session_started: Notify,
}

/// A posted message, and how to handle its response.
struct Exchange<'a> {
    message: &'a Message,
    /// The session id in the response's headers.
    session: Option<HeaderValue>,
    /// The proxy repeated the message for a new session, so the client expects no response.
    is_replay: bool,
}

/// Where a broken event stream is taken up again.
#[derive(Default)]
struct Cursor {
    last_event: Option<String>,
    retry: Option<Duration>,
}

pub async fn serve(
    url: Url,
    headers: HeaderMap,
    requests: mpsc::UnboundedReceiver<Message>,
    replies: mpsc::Sender<String>,
) -> anyhow::Result<()> {
    runtime::install_crypto();
    let origin = url.origin();
    // The headers are credentials for this server alone.
    let redirects = redirect::Policy::custom(move |next| {
        let is_near = next.url().origin() == origin && next.previous().len() < 5;
        if is_near { next.follow() } else { next.stop() }
    });
    let mut client = Client::builder().default_headers(headers).redirect(redirects);
    if url.scheme() == "http" {
        // A small image may have no certificates to read.
        client = client.tls_certs_only([]);
    }
    let server = Arc::new(Server {
        client: client.connect_timeout(PATIENCE).build()?,
        url,
        headers: Mutex::default(),
        replies,
        setup: Mutex::default(),
        renewal: tokio::sync::Mutex::default(),
        session_started: Notify::new(),
    });
    tokio::select! {
        () = server.send_all(requests) => {}
        () = server.replies.closed() => {}
        () = server.listen_to_sessions() => {}
    }
    if server.headers.lock().standing.contains_key(SESSION) {
        server.request(Method::DELETE).timeout(FAREWELL).send().await.ok();
    }
    Ok(())
}

impl Server {
    async fn send_all(self: &Arc<Self>, mut requests: mpsc::UnboundedReceiver<Message>) {
        let mut tasks = JoinSet::new();
        let mut open: HashMap<Id, AbortHandle> = HashMap::new();
        let mut is_stateless = false;
        while let Some(message) = requests.recv().await {
            if message.id.is_some() {
                is_stateless = message.revision.is_some();
            }
            while let Some(ended) = tasks.try_join_next() {
                ended.ok().flatten().and_then(|id| open.remove(&id));
            }
            if let Some(id) = message.id.clone().filter(|_| message.method != "initialize") {
                let server = Arc::clone(self);
                let task = tasks.spawn(async move {
                    server.report(&message, server.exchange(&message).await).await;
                    message.id
                });
                open.insert(id, task);
                continue;
            }
            // From revision 2026-07-28 on, closing a request's stream is what cancels it.
            if let Kind::Cancel(id) = &message.kind {
                open.remove(id).inspect(|task| task.abort());
                if is_stateless {
                    continue;
                }
            }
            if message.method == "notifications/initialized" {
                self.setup.lock().record_request(&message);
            }
            // The handshake must not be overtaken.
            let sent = timeout(PATIENCE, self.exchange(&message)).await;
            self.report(&message, sent.context("it did not answer in time").flatten()).await;
            if message.method == "notifications/initialized" {
                self.session_started.notify_one();
            }
        }
    }

    async fn report(&self, message: &Message, outcome: anyhow::Result<()>) {
        let Err(error) = outcome else { return };
        // The rest of the URL may hold a key.
        let origin = self.url.origin().ascii_serialization();
        let reason = format!("the MCP server at {origin} failed: {error:#}");
        tracing::warn!(method = message.method, reason, "a message was not delivered");
        if message.id.is_some() {
            let failure = Failure::new(message.id.clone(), INTERNAL_ERROR, reason);
            self.replies.send(failure.to_json()).await.ok();
        }
    }

    /// Posts a message, and relays all that comes back until it is answered.
    async fn exchange(&self, message: &Message) -> anyhow::Result<()> {
        self.renew_session(None).await?;
        let (mut response, session) = self.post_message(message).await?;
        if response.status() == StatusCode::NOT_FOUND && session.is_some() {
            self.renew_session(session).await?;
            // A response or a cancellation refers to a request of the expired session.
            if message.method.is_empty() || matches!(message.kind, Kind::Cancel(_)) {
                return Ok(());
            }
            (response, _) = self.post_message(message).await?;
        }
        self.read_response(message, response, false).await
    }

    /// Returns the response, and the session id that was sent.
    async fn post_message(
        &self,
        message: &Message,
    ) -> anyhow::Result<(Response, Option<HeaderValue>)> {
        let headers = self.headers.lock().of(message);
        let session = headers.get(SESSION).cloned();
        let post = self.client.post(self.url.clone()).headers(headers).body(message.text.clone());
        let post = post
            .header(CONTENT_TYPE, "application/json")
            .header(ACCEPT, "application/json, text/event-stream");
        Ok((post.send().await.map_err(reqwest::Error::without_url)?, session))
    }

    /// Starts a new session if the current one is `expired_session`, or an earlier attempt failed.
    /// Concurrent requests wait here, so that they share one handshake and do not overtake it.
    async fn renew_session(&self, expired_session: Option<HeaderValue>) -> anyhow::Result<()> {
        let mut is_incomplete = self.renewal.lock().await;
        *is_incomplete |= expired_session
            .is_some_and(|expired| self.headers.lock().standing.get(SESSION) == Some(&expired));
        if !*is_incomplete {
            return Ok(());
        }
        let messages = self.setup.lock().list_messages();
        let replay = async {
            for message in &messages {
                let (response, _) = self.post_message(message).await?;
                self.read_response(message, response, true).await?;
            }
            anyhow::Ok(())
        };
        let replayed = timeout(PATIENCE, replay).await.context("it did not answer in time");
        replayed.flatten().context("its session expired, and a new one cannot be started")?;
        *is_incomplete = false;
        self.session_started.notify_one();
        Ok(())
    }

    async fn read_response(
        &self,
        message: &Message,
        mut response: Response,
        is_replay: bool,
    ) -> anyhow::Result<()> {
        let (status, session) = (response.status(), response.headers().get(SESSION).cloned());
        if !status.is_success() {
            if !is_replay {
                return self.relay_error(message, response).await;
            }
            bail!("it answered {status} to {}", message.method);
        } else if message.id.is_none() {
            return Ok(());
        }
        // The server may send a ping on the stream of `initialize`, and its response needs the id.
        if let Some(session) = &session {
            self.headers.lock().standing.insert(SESSION, session.clone());
        }
        let exchange = Exchange { message, session, is_replay };
        if !is_stream(&response) {
            let answered = self.relay(body(response).await?, Some(&exchange)).await?;
            ensure!(answered, "its reply, with status {status}, is not an answer");
            return Ok(());
        }
        let mut cursor = Cursor::default();
        loop {
            match self.relay_events(response, Some(&exchange), &mut cursor).await {
                Ok(true) => return Ok(()),
                // From revision 2026-07-28 on, streams are not resumable.
                ended if cursor.last_event.is_none() || message.revision.is_some() => {
                    ended?;
                    bail!("its stream ended without an answer");
                }
                _ => sleep(cursor.retry.unwrap_or(RETRY)).await,
            }
            response = self.open_stream(&cursor).await?;
            ensure!(is_stream(&response), "its stream broke, and cannot be resumed");
        }
    }

    /// A client tells protocol revisions apart by such errors, so their codes must get through.
    async fn relay_error(&self, message: &Message, response: Response) -> anyhow::Result<()> {
        let (status, body) = (response.status(), body(response).await?);
        let reply = Object::parse(&body).unwrap_or_default();
        let is_rpc_error =
            reply.object("error").raw("code").is_some() && reply.raw("jsonrpc").is_some();
        let hint = if status == StatusCode::UNAUTHORIZED {
            "; pass credentials with --header"
        } else {
            ""
        };
        ensure!(is_rpc_error && message.id.is_some(), "it answered {status}{hint}");
        Ok(self.replies.send(reply.with(&["id"], &serde_json::to_string(&message.id)?)).await?)
    }

    /// Runs [`Self::listen`] for the current session. Never returns.
    async fn listen_to_sessions(&self) {
        self.session_started.notified().await;
        loop {
            tokio::select! {
                () = self.session_started.notified() => {}
                () = self.listen() => self.session_started.notified().await,
            }
        }
    }

    /// Relays the messages that the server starts, for as long as it offers a stream of them.
    async fn listen(&self) {
        let mut cursor = Cursor::default();
        loop {
            match self.open_stream(&cursor).await {
                Ok(stream) if is_stream(&stream) => {
                    self.relay_events(stream, None, &mut cursor).await.ok();
                }
                Ok(other) if !other.status().is_server_error() => return,
                _ => {}
            }
            sleep(cursor.retry.unwrap_or(RETRY)).await;
        }
    }

    async fn open_stream(&self, cursor: &Cursor) -> reqwest::Result<Response> {
        let mut get = self.request(Method::GET).header(ACCEPT, "text/event-stream");
        if let Some(id) = &cursor.last_event {
            get = get.header("last-event-id", id);
        }
        get.send().await.map_err(reqwest::Error::without_url)
    }

    /// Tells whether `request` was answered before the stream ended.
    async fn relay_events(
        &self,
        stream: Response,
        request: Option<&Exchange<'_>>,
        cursor: &mut Cursor,
    ) -> anyhow::Result<bool> {
        let unparsed = AtomicUsize::new(0);
        let chunks = stream.bytes_stream().map(|chunk| {
            let chunk = chunk.map_err(|error| io::Error::other(error.without_url()))?;
            within_limit(unparsed.fetch_add(chunk.len(), Relaxed)).map(|()| chunk)
        });
        let mut events = std::pin::pin!(SseByteStream::new(chunks));
        while let Some(event) = events.next().await {
            // Resuming would only fetch the same event again.
            let event = event.inspect_err(|_| {
                cursor.last_event.take_if(|_| unparsed.load(Relaxed) > MCP_MESSAGE_BYTES);
            })?;
            unparsed.store(0, Relaxed);
            cursor.last_event = event.id.or(cursor.last_event.take());
            cursor.retry = event.retry.map(Duration::from_millis).or(cursor.retry);
            if let Some(data) = event.data.filter(|data| !data.is_empty())
                && self.relay(data, request).await?
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Tells whether `text` answers `request`.
    async fn relay(&self, text: String, request: Option<&Exchange<'_>>) -> anyhow::Result<bool> {
        let reply = Object::parse(&text).unwrap_or_default();
        let answered = request.filter(|request| {
            reply.raw("method").is_none() && reply.get("id") == request.message.id
        });
        let mut edited = None;
        if let Some(Exchange { message, session, is_replay }) = answered {
            let succeeded = reply.raw("result").is_some();
            if message.method == "initialize" && succeeded {
                self.headers.lock().start_session(session.clone(), &reply);
            } else if message.method == "tools/list" {
                edited = self.headers.lock().register_tools(&reply);
            }
            if *is_replay {
                ensure!(succeeded || message.method != "initialize", "it rejected initialize");
                return Ok(true);
            } else if succeeded {
                self.setup.lock().record_request(message);
            }
        }
        self.replies.send(edited.unwrap_or(text)).await?;
        Ok(answered.is_some())
    }

    fn request(&self, method: Method) -> RequestBuilder {
        self.client.request(method, self.url.clone()).headers(self.headers.lock().standing.clone())
    }
}

fn is_stream(response: &Response) -> bool {
    let kind = response.headers().get(CONTENT_TYPE);
    response.status().is_success()
        && kind.is_some_and(|kind| kind.as_bytes().starts_with(b"text/event-stream"))
}

async fn body(mut response: Response) -> anyhow::Result<String> {
    let mut body = Vec::new();
    while let Some(chunk) = response.chunk().await.map_err(reqwest::Error::without_url)? {
        body.extend_from_slice(&chunk);
        within_limit(body.len())?;
    }
    Ok(String::from_utf8_lossy(&body).into())
}

fn within_limit(bytes: usize) -> io::Result<()> {
    if bytes > MCP_MESSAGE_BYTES {
        return Err(io::Error::other(format!(
            "a message is over the limit of {MCP_MESSAGE_BYTES} bytes"
        )));
    }
    Ok(())
}
