//! Follows a control plane, through its outages and the sidecar's own restarts.

mod age;
mod copy;
mod incoming;
mod link;
mod packing;
mod records;
mod replica;
mod standing;

use std::time::Duration;

use tokio::runtime::Handle;
use tonic::transport::Channel;

pub(super) use self::age::PolicyAge;
use self::link::{End, Link, Progress};
pub use self::{copy::DiskCopy, incoming::Incoming, replica::Replica};
use crate::{
    proto::{HEARTBEAT, Hello, SILENCE},
    runtime::{Backoff, Bearer, Credentials, Drain, Remote, liveness::monitor_task},
};

/// The file in the data folder that holds the last policy.
pub const SNAPSHOT_FILE: &str = "snapshot";

/// The silence after which a ping is sent, and the wait for its answer.
const PING: (Duration, Duration) = (HEARTBEAT, SILENCE);
/// The waits between attempts to connect: at first, and at most.
const RETRY: (Duration, Duration) = (Duration::from_millis(100), Duration::from_secs(2));

/// The control plane to follow, and on what terms.
#[derive(Clone)]
pub struct Upstream {
    pub remote: Remote,
    pub credentials: Credentials,
    /// What operators see this sidecar as.
    pub name: String,
    pub max_staleness: Duration,
    /// A store to follow even though the sidecar has followed another.
    pub accepted_store: Option<String>,
    /// Whether to decide from the saved snapshot until the control plane answers. One in the same
    /// process is never away, and may have a newer policy already.
    pub starts_from_copy: bool,
    /// Whether a clean stop is for good, so that writes need not wait for this sidecar afterwards.
    pub ephemeral: bool,
}

impl Upstream {
    /// How long a confirmation lasts. Staleness starts when the next heartbeat is missed.
    fn good_for(&self) -> Duration {
        self.max_staleness.saturating_add(HEARTBEAT)
    }

    /// A connection of its own, made on first use, with the token and authorities as they are now.
    pub fn dial(&self) -> anyhow::Result<(Channel, Bearer)> {
        Ok((
            self.credentials.open_channel(&self.remote, |endpoint| endpoint)?,
            self.credentials.bearer()?,
        ))
    }

    /// As [`dial`](Self::dial), for calls without heartbeats: pings tell a long wait from a dead link.
    pub fn pinged_channel(&self) -> anyhow::Result<Channel> {
        self.credentials.open_channel(&self.remote, |endpoint| {
            endpoint.http2_keep_alive_interval(PING.0).keep_alive_timeout(PING.1)
        })
    }
}

pub struct Follower {
    upstream: Upstream,
    hello: Hello,
    replica: Replica,
}

impl Follower {
    /// Fails on a set-up that no retry would mend.
    pub fn new(
        upstream: Upstream,
        sidecar_id: String,
        directory_id: String,
        replica: Replica,
    ) -> anyhow::Result<Self> {
        upstream.dial()?;
        let hello = Hello {
            sidecar_id,
            directory_id,
            instance_id: uuid::Uuid::now_v7().to_string(),
            name: upstream.name.clone(),
            version: env!("CARGO_PKG_VERSION").into(),
            agents: replica.shared.agents.clone(),
            max_staleness_seconds: upstream.good_for().as_secs_f64().ceil() as u64,
            ..Hello::default()
        };
        Ok(Self { upstream, hello, replica })
    }

    /// Follows on a thread of its own, since it compiles and writes to the disk between messages.
    /// Its connection is driven by the current runtime.
    pub fn spawn(self, drain: &Drain) {
        let (runtime, draining) = (Handle::current(), drain.clone());
        let follow = move || runtime.block_on(monitor_task("policy stream", self.run(draining)));
        drain.spawn(tokio::task::spawn_blocking(follow));
    }

    async fn run(mut self, drain: Drain) {
        let mut backoff = Backoff::new(RETRY.0, RETRY.1);
        let mut logged = String::new();
        // The refusal of a token that has since been replaced. It counts unless the new one works.
        let mut excused: Option<String> = None;
        loop {
            let token = self.upstream.credentials.token().ok();
            let (end, progress) = self.subscribe(&drain).await;
            if progress == Progress::InStep {
                backoff.reset();
                logged.clear();
            }
            if let Some(why) = excused.take().filter(|_| progress != Progress::InStep) {
                self.replica.revoke(&why);
            }
            let trouble = match end {
                End::Drained => return,
                End::StartOver => None,
                End::Outage(why) => Some(format!("cannot reach {}: {why}", self.upstream.remote)),
                End::Rejected(why) if token != self.upstream.credentials.token().ok() => {
                    excused = Some(why);
                    continue;
                }
                End::Rejected(why) => {
                    self.replica.revoke(&why);
                    Some(format!("{} refuses the token: {why}", self.upstream.remote))
                }
            };
            if let Some(trouble) = trouble.filter(|trouble| *trouble != logged) {
                tracing::warn!(trouble, "not following the control plane");
                self.replica.shared.enforced.waiting_for(&trouble);
                logged = trouble;
            }
            tokio::select! { () = backoff.wait() => {}, () = drain.started() => return }
        }
    }

    async fn subscribe(&mut self, drain: &Drain) -> (End, Progress) {
        let mut link = Link::new(&mut self.replica);
        let end = match self.upstream.dial() {
            Ok((channel, bearer)) => link.run(channel, bearer, self.hello.clone(), drain).await,
            Err(error) => End::Outage(format!("{error:#}")),
        };
        let progress = link.progress;
        self.replica.break_off();
        self.replica.shared.metrics.connected.set(0);
        (end, progress)
    }
}
