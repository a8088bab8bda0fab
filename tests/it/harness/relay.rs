//! A TCP relay whose link can fail without a word, as a network does.

use std::net::SocketAddr;

use rand::seq::SliceRandom;
use tokio::{
    io::copy_bidirectional,
    net::{TcpListener, TcpStream},
    sync::watch,
    task::JoinSet,
};
use tokio_util::task::AbortOnDropHandle;

pub struct Relay {
    /// What `--control` takes.
    pub url: String,
    /// Where new connections lead. With none they are accepted and ignored.
    target: watch::Sender<Vec<SocketAddr>>,
    _task: AbortOnDropHandle<()>,
}

impl Relay {
    pub async fn to(url: &str) -> Self {
        Self::to_any(&[url]).await
    }

    /// Each connection leads to one of those that take it, as behind a load balancer.
    pub async fn to_any(urls: &[&str]) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let (target, targets) = watch::channel(Vec::new());
        let own = format!("http://{}", listener.local_addr().unwrap());
        let task = tokio::spawn(async move {
            let mut connections = JoinSet::new();
            while let Ok((client, _)) = listener.accept().await {
                connections.spawn(relay(client, targets.clone()));
            }
        });
        let relay = Self { url: own, target, _task: AbortOnDropHandle::new(task) };
        relay.lead_to_any(urls);
        relay
    }

    /// Connections that are open stay open, and silent.
    pub fn lead_to(&self, url: &str) {
        self.lead_to_any(&[url]);
    }

    pub fn lead_to_any(&self, urls: &[&str]) {
        let addresses = urls.iter().map(|url| url.trim_start_matches("http://").parse().unwrap());
        self.target.send_replace(addresses.collect());
    }

    pub fn go_silent(&self) {
        self.lead_to_any(&[]);
    }
}

async fn relay(mut client: TcpStream, mut targets: watch::Receiver<Vec<SocketAddr>>) {
    let mut addresses = targets.borrow_and_update().clone();
    if addresses.is_empty() {
        return std::future::pending().await;
    }
    addresses.shuffle(&mut rand::rng());
    let Ok(mut server) = TcpStream::connect(&addresses[..]).await else { return };
    for stream in [&client, &server] {
        stream.set_nodelay(true).ok();
    }
    tokio::select! {
        biased;
        _ = targets.changed() => std::future::pending().await,
        _ = copy_bidirectional(&mut client, &mut server) => {}
    }
}
