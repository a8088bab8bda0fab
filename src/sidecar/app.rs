//! Wires a sidecar together, and takes it apart in order.

use std::{num::NonZeroUsize, path::PathBuf, sync::Arc};

use prometheus_client::registry::Registry;

use super::{
    approvers::Approvers,
    decider::Decider,
    enforced::Enforced,
    folder::{Folder, own_paths},
    follow::{Follower, Replica, Upstream},
    journal::{self, Journal, JournalFile},
    metrics::Metrics,
    policy_files,
    quarantines::{Keeper, Quarantines},
    service,
    shared::Shared,
};
use crate::{
    engine::Gate,
    runtime::{Drain, Listener, Readiness, Server, Workers, probes},
};

pub struct Config {
    pub source: PolicySource,
    /// The names and patterns to serve. None means every agent.
    pub agents: Vec<String>,
    pub data: Option<PathBuf>,
    /// For the `self` guard: the data and the policy files of a control plane in this process.
    pub guarded_data: Vec<PathBuf>,
    pub guarded_files: Vec<PathBuf>,
    pub threads: NonZeroUsize,
    pub journal: journal::Options,
    pub journal_file: Option<JournalFile>,
}

pub enum PolicySource {
    /// Company first.
    Files(Vec<PathBuf>),
    Control(Upstream),
}

pub struct Listeners {
    /// Serves `DecisionService`.
    pub decisions: Listener,
    /// Serves it too, in a directory that only this user can enter.
    pub private_socket: Option<Listener>,
    /// Serves probes and metrics.
    pub ops: Listener,
}

/// A running sidecar.
pub struct Sidecar {
    pub readiness: Readiness,
    /// Stops first, so that whatever the last calls leave behind is still sent.
    calls: Drain,
    background: Drain,
    _workers: Workers,
    _folder: Folder,
}

impl Sidecar {
    pub fn start(config: Config, listeners: Listeners) -> anyhow::Result<Self> {
        let Listeners { decisions, private_socket, ops } = listeners;
        let folder = Folder::open(&config)?;
        tracing::info!(data = %folder.path.display(), version = env!("CARGO_PKG_VERSION"), "starting the sidecar");
        let (readiness, calls, background) =
            (Readiness::default(), Drain::default(), Drain::default());
        let journal = Journal::open(&config, &folder, &background)?;
        let Config { source, agents, mut guarded_data, mut guarded_files, threads, .. } = config;
        guarded_data.push(folder.path.clone());
        guarded_data.extend(config.journal_file.map(|file| file.path));
        let keeper = match &source {
            PolicySource::Files(paths) => {
                guarded_files.extend_from_slice(paths);
                Keeper::Folder
            }
            PolicySource::Control(upstream) => {
                guarded_data.extend(upstream.credentials.token_file.clone());
                Keeper::ControlPlane
            }
        };

        let gate = Arc::new(Gate::new(own_paths(&guarded_data, &guarded_files)));
        let enforced = Arc::new(Enforced::new(readiness.clone()));
        let mut registry = Registry::with_prefix("sidegate");
        let metrics = Arc::new(Metrics::new(&mut registry, enforced.clone(), gate.clone()));
        journal.register(&mut registry);
        let quarantines =
            Quarantines::open(&folder.path, keeper, gate.clone(), metrics.clone(), &background)?;
        let shared = Shared { agents, enforced, gate, quarantines, metrics };
        let (mut approvers, mut policy_paths) = (None, Vec::new());
        match source {
            PolicySource::Files(paths) => {
                policy_paths.clone_from(&paths);
                policy_files::watch(paths, shared.clone(), &background)?
            }
            PolicySource::Control(upstream) => {
                let replica = Replica::open(&folder.path, &upstream, shared.clone())?;
                let id = folder.sidecar_id();
                approvers =
                    Some(Approvers::new(upstream.clone(), id.clone(), shared.metrics.clone()));
                Follower::new(upstream, id, folder.get_directory_id()?, replica)?
                    .spawn(&background);
                background.spawn_until_drain(shared.enforced.clone().track_policy_age());
            }
        }

        let workers = Workers::start(threads)?;
        let decider = Arc::new(Decider::new(shared, approvers, policy_paths, journal, threads));
        let routes = service::routes(decider, readiness.clone(), calls.clone())?;
        for listener in [decisions].into_iter().chain(private_socket) {
            Server::new(listener).with_back_pressure().on(&workers).spawn(routes.clone(), &calls);
        }
        Server::new(ops).spawn(probes::http(readiness.clone(), registry.into()), &background);
        Ok(Self { readiness, calls, background, _workers: workers, _folder: folder })
    }

    /// Answers the calls in flight, and then takes leave of the control plane.
    pub async fn stop(self) {
        self.readiness.block("sidecar", "shutting down");
        self.calls.finish().await;
        self.background.finish().await;
    }
}
