//! Serves HTTP/1, HTTP/2 and so gRPC on one socket.

use std::{convert::Infallible, pin::pin, time::Duration};

use hyper::body::{Body, Incoming};
use hyper_util::{
    rt::{TokioExecutor, TokioIo, TokioTimer},
    server::conn::auto,
};
use tokio::{
    io::{AsyncRead, AsyncWrite},
    runtime::Handle,
    time::{sleep, timeout},
};
use tokio_util::either::Either;
use tower::{BoxError, Service};

use super::{
    Drain, Listener, Tls, Workers,
    listener::Accepted,
    proof::{self, DigestLookup},
};

/// For a TLS handshake, and for the head of an HTTP/1 request.
const GREETING_TIMEOUT: Duration = Duration::from_secs(30);
/// On drain, a client that neither finishes nor hangs up is cut off after this.
const LINGER: Duration = Duration::from_secs(5);
/// Requests in flight on one connection. Each call that waits for an approver holds one.
const STREAMS: u32 = 2048;
/// Unread bytes that a client may send on one stream, and on one connection.
///
/// h2 counts each unread small frame as 256 bytes, and hangs up when they pass half the connection's
/// window. With the two this far apart, a client that streams small calls is paused well before that.
const WINDOWS: (u32, u32) = (256 << 10, 32 << 20);
/// For a service that leaves requests unread. Each such request buffers one stream window, and all
/// of them together must not fill the connection's, or the requests being read would starve.
const BACK_PRESSURE_WINDOWS: (u32, u32) = (64 << 10, 4 * STREAMS * (64 << 10));

pub struct Server {
    listener: Listener,
    tls: Option<Tls>,
    digest_lookup: Option<DigestLookup>,
    windows: (u32, u32),
    runtimes: Vec<Handle>,
}

impl Server {
    pub fn new(listener: Listener) -> Self {
        Self {
            listener,
            tls: None,
            digest_lookup: None,
            windows: WINDOWS,
            runtimes: vec![Handle::current()],
        }
    }

    pub fn tls(self, tls: Option<Tls>) -> Self {
        Self { tls, ..self }
    }

    /// Answers the [challenges](proof) of clients on plain TCP.
    pub(crate) fn with_proof(self, digest_lookup: DigestLookup) -> Self {
        Self { digest_lookup: Some(digest_lookup), ..self }
    }

    pub(crate) fn with_back_pressure(self) -> Self {
        Self { windows: BACK_PRESSURE_WINDOWS, ..self }
    }

    /// Deals connections out to `workers` in turn, instead of serving them on the current runtime.
    pub fn on(self, workers: &Workers) -> Self {
        Self { runtimes: workers.runtimes().to_vec(), ..self }
    }

    /// Serves an axum router or a tonic service. On drain it accepts no more and finishes its requests.
    pub fn spawn<S, B>(self, service: S, drain: &Drain)
    where
        S: Service<http::Request<Incoming>, Response = http::Response<B>, Error = Infallible>,
        S: Clone + Send + 'static,
        S::Future: Send,
        B: Body<Data: Send, Error: Into<BoxError>> + Send + 'static,
    {
        let connections = drain.clone();
        drain.spawn_until_drain(async move {
            for runtime in self.runtimes.iter().cycle() {
                let accepted = self.accept().await;
                let (tls, service, drain) =
                    (self.tls.clone(), service.clone(), connections.clone());
                let (digest_lookup, windows) = (self.digest_lookup.clone(), self.windows);
                connections.spawn_on(runtime, async move {
                    let served = async {
                        let mut stream = accepted.adopt()?;
                        if let (None, Some(lookup), Either::Left(tcp)) =
                            (&tls, &digest_lookup, &mut stream)
                        {
                            let answer =
                                timeout(GREETING_TIMEOUT, proof::answer_challenge(tcp, lookup));
                            tokio::select! {
                                biased;
                                answered = answer => answered??,
                                () = drain.started() => return Ok(()),
                            }
                        }
                        let Some(tls) = tls else {
                            return converse(stream, service, windows, drain).await;
                        };
                        let stream = tokio::select! {
                            stream = timeout(GREETING_TIMEOUT, tls.accept(stream)) => stream??,
                            () = drain.started() => return Ok(()),
                        };
                        converse(stream, service, windows, drain).await
                    };
                    if let Err(error) = served.await {
                        tracing::debug!(%error, "a connection failed");
                    }
                });
            }
        });
    }

    async fn accept(&self) -> Accepted {
        loop {
            match self.listener.accept().await {
                Ok(accepted) => return accepted,
                Err(error) => tracing::warn!(%error, "cannot accept a connection"),
            }
            // Most often the process is out of file descriptors, and some must close first.
            sleep(Duration::from_millis(100)).await;
        }
    }
}

async fn converse<S, B>(
    stream: impl AsyncRead + AsyncWrite + Unpin + Send + 'static,
    service: S,
    windows: (u32, u32),
    drain: Drain,
) -> Result<(), BoxError>
where
    S: Service<http::Request<Incoming>, Response = http::Response<B>, Error = Infallible>,
    S: Clone + Send + 'static,
    S::Future: Send,
    B: Body<Data: Send, Error: Into<BoxError>> + Send + 'static,
{
    let mut http = auto::Builder::new(TokioExecutor::new());
    http.http1().timer(TokioTimer::new()).header_read_timeout(GREETING_TIMEOUT);
    http.http2().timer(TokioTimer::new()).max_concurrent_streams(STREAMS).auto_date_header(false);
    http.http2().initial_stream_window_size(windows.0).initial_connection_window_size(windows.1);
    // Routers and tonic's services are always ready, and waiting would copy each request twice more.
    let service = hyper::service::service_fn(move |request| service.clone().call(request));
    let mut connection = pin!(http.serve_connection(TokioIo::new(stream), service));
    tokio::select! {
        biased;
        ended = &mut connection => return ended,
        () = drain.started() => connection.as_mut().graceful_shutdown(),
    }
    timeout(LINGER, connection).await?
}
