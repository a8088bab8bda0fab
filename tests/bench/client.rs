//! The load generator. Requests are encoded ahead of time, so that it costs less than any server.

use std::time::{Duration, Instant};

use bytes::{Bytes, BytesMut};
use futures::future::join_all;
use hdrhistogram::Histogram;
use http_body_util::{BodyExt, Full};
use hyper::client::conn::http1;
use hyper_util::rt::TokioIo;
use tokio::net::TcpStream;

use crate::server::TOKEN;

/// Where requests of one kind go.
#[derive(Clone, Copy)]
pub enum Route {
    Grpc(u16, &'static str),
    Http(u16, &'static str),
}

pub enum Connection {
    Grpc(h2::client::SendRequest<Bytes>, http::Uri),
    Http(http1::SendRequest<Full<Bytes>>, &'static str),
}

pub fn framed(message: &impl prost::Message) -> Bytes {
    let body = message.encode_to_vec();
    [&[0][..], &(body.len() as u32).to_be_bytes(), &body].concat().into()
}

pub fn unframed<T: prost::Message + Default>(body: &[u8]) -> Option<T> {
    T::decode(body.get(5..)?).ok()
}

impl Route {
    pub async fn connect(self) -> Option<Connection> {
        let (Self::Grpc(port, path) | Self::Http(port, path)) = self;
        let socket = TcpStream::connect(("127.0.0.1", port)).await.ok()?;
        socket.set_nodelay(true).unwrap();
        if let Self::Http(..) = self {
            let (sender, driver) = http1::handshake(TokioIo::new(socket)).await.ok()?;
            tokio::spawn(driver);
            return Some(Connection::Http(sender, path));
        }
        let mut settings = h2::client::Builder::new();
        settings.initial_window_size(1 << 22).initial_connection_window_size(1 << 24);
        let (sender, driver) = settings.handshake(socket).await.ok()?;
        tokio::spawn(driver);
        Some(Connection::Grpc(sender, format!("http://localhost{path}").parse().unwrap()))
    }

    /// Calls with many in flight for a while, and returns how many were answered.
    pub async fn saturate(self, bodies: &[Bytes], time: Duration) -> usize {
        let mut callers = Vec::new();
        for _ in 0..if let Self::Grpc(..) = self { 4 } else { 32 } {
            match self.connect().await.unwrap() {
                Connection::Grpc(sender, uri) => {
                    callers.extend((0..32).map(|_| Connection::Grpc(sender.clone(), uri.clone())))
                }
                single => callers.push(single),
            }
        }
        let (end, stride) = (Instant::now() + time, bodies.len() / callers.len());
        let shared: std::sync::Arc<[Bytes]> = bodies.into();
        let callers = callers.into_iter().enumerate().map(|(number, mut caller)| {
            let bodies = shared.clone();
            tokio::spawn(async move {
                let mut answered = 0;
                while Instant::now() < end {
                    let body = bodies[(number * stride + answered) % bodies.len()].clone();
                    assert!(!caller.call(body).await.unwrap().is_empty(), "a call failed");
                    answered += 1;
                }
                answered
            })
        });
        join_all(callers).await.into_iter().map(Result::unwrap).sum()
    }

    /// Calls at a fixed rate. Each is timed from its planned moment, so that a stall shows in the tail.
    pub async fn pace(
        self,
        bodies: &[Bytes],
        rate: u32,
        time: Duration,
        latencies: &mut Latencies,
    ) {
        let mut connection = self.connect().await.unwrap();
        connection.call(bodies[0].clone()).await.unwrap();
        let bodies = bodies.iter().cycle().skip(latencies.0.len() as usize % bodies.len());
        let (start, gap) = (Instant::now(), Duration::from_secs(1) / rate);
        for (body, number) in bodies.zip(0..time.div_duration_f64(gap) as u32) {
            let planned = start + gap * number;
            // A timer would wake a millisecond late. Yielding leaves the core to whoever needs it.
            while Instant::now() < planned {
                std::thread::yield_now();
            }
            connection.call(body.clone()).await.unwrap();
            latencies.record(planned.elapsed());
        }
    }
}

impl Connection {
    /// The body of the answer. A gRPC error has none.
    pub async fn call(&mut self, body: Bytes) -> Option<Bytes> {
        let (sender, uri) = match self {
            Self::Grpc(sender, uri) => (sender, uri),
            &mut Self::Http(_, path) => return self.send("POST", path, body).await,
        };
        let request = http::Request::post(uri.clone())
            .header("content-type", "application/grpc")
            .header("te", "trailers");
        std::future::poll_fn(|context| sender.poll_ready(context)).await.ok()?;
        let (response, mut stream) = sender.send_request(request.body(()).unwrap(), false).ok()?;
        stream.send_data(body, true).ok()?;
        let (mut chunks, mut answer) = (response.await.ok()?.into_body(), Vec::new());
        while let Some(chunk) = chunks.data().await {
            let chunk = chunk.ok()?;
            chunks.flow_control().release_capacity(chunk.len()).ok()?;
            answer.extend_from_slice(&chunk);
        }
        Some(answer.into())
    }

    /// Any HTTP request. `None` unless it succeeds.
    pub async fn send(
        &mut self,
        method: &str,
        path: &str,
        body: impl Into<Bytes>,
    ) -> Option<Bytes> {
        let Self::Http(sender, _) = self else { panic!("this connection speaks gRPC") };
        let request = http::Request::builder().method(method).uri(path).header("host", "localhost");
        let request = request
            .header("authorization", format!("Bearer {TOKEN}"))
            .body(Full::new(body.into()))
            .unwrap();
        sender.ready().await.ok()?;
        let (head, body) = sender.send_request(request).await.ok()?.into_parts();
        let body = body.collect().await.ok()?.to_bytes();
        matches!(head.status.as_u16(), 200 | 201 | 204).then_some(body)
    }
}

/// A two-way gRPC stream.
pub struct Stream {
    pub out: h2::SendStream<Bytes>,
    chunks: h2::RecvStream,
    buffer: BytesMut,
}

impl Stream {
    pub async fn open(route: Route, token: &str, first: Bytes) -> Self {
        let Some(Connection::Grpc(sender, uri)) = route.connect().await else {
            panic!("cannot connect; `ulimit -n` must be above the number of streams");
        };
        let request = http::Request::post(uri).header("content-type", "application/grpc");
        let request = request.header("authorization", format!("Bearer {token}")).body(()).unwrap();
        let (response, mut out) =
            sender.ready().await.unwrap().send_request(request, false).unwrap();
        out.send_data(first, false).unwrap();
        Self { out, chunks: response.await.unwrap().into_body(), buffer: BytesMut::new() }
    }

    /// The next message, in its frame.
    pub async fn next(&mut self) -> Option<Bytes> {
        loop {
            let length = self
                .buffer
                .get(1..5)
                .map(|length| 5 + u32::from_be_bytes(length.try_into().unwrap()) as usize);
            if let Some(length) = length.filter(|&length| length <= self.buffer.len()) {
                return Some(self.buffer.split_to(length).freeze());
            }
            let chunk = self.chunks.data().await?.ok()?;
            self.chunks.flow_control().release_capacity(chunk.len()).ok()?;
            self.buffer.extend_from_slice(&chunk);
        }
    }
}

pub struct Latencies(Histogram<u64>);

impl Latencies {
    pub fn new() -> Self {
        Self(Histogram::new(3).unwrap())
    }

    /// Times `work` this many times, one after another.
    pub async fn of(rounds: usize, mut work: impl AsyncFnMut(usize)) -> Self {
        let mut latencies = Self::new();
        for round in 0..rounds {
            let start = Instant::now();
            work(round).await;
            latencies.record(start.elapsed());
        }
        latencies
    }

    pub fn record(&mut self, latency: Duration) {
        self.0.record(latency.as_nanos() as u64).unwrap();
    }

    pub fn at(&self, percentile: f64) -> Duration {
        Duration::from_nanos(self.0.value_at_percentile(percentile))
    }
}
