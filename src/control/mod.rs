//! The control plane: it stores policy, checks each change with the sidecar's compiler, and streams
//! every sidecar its slice.
//!
//! ```text
//! rest, stream      translate requests
//! dashboard         pages for people
//! service           checks the caller, and does the work
//! catalog, slice    the store in memory, and the part of it that some agents need
//! approval, webhook a question for a person, and telling a chat or paging tool of it
//! fleet             the sidecars, and what each has acknowledged
//! kubernetes        reviews of service-account tokens
//! journal           the decisions that sidecars ship, with its own routes and SQL
//! store             SQL
//! ```

pub mod approval;
pub mod catalog;
pub mod dashboard;
pub mod error;
pub mod fleet;
pub mod identity;
pub mod journal;
pub mod kubernetes;
mod metrics;
pub mod rest;
pub mod service;
mod slice;
pub mod store;
mod stream;
pub mod webhook;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use anyhow::{Context, ensure};
use identity::{Principal, Role};
use prometheus_client::registry::Registry;
use service::Approvals;
pub use service::Service;
use store::Store;
use tokio::time::timeout;

use crate::{
    policy::{Change, Item, Settings, UnknownAgents},
    proto::{approval_service_server, journal_service_server, policy_service_server},
    runtime::{Address, Drain, Listener, Remote, Server, TlsFiles, files, probes},
};

pub const DEFAULT_ADDRESS: &str = "127.0.0.1:7420";
/// The file in the data folder that holds the first admin token.
pub const ADMIN_KEY: &str = "admin.key";

/// The file in the data folder that tells commands on this machine where the control plane listens.
pub const URL_FILE: &str = "control.url";

const GRPC_SERVICES: &[&str] = &[
    policy_service_server::SERVICE_NAME,
    approval_service_server::SERVICE_NAME,
    journal_service_server::SERVICE_NAME,
];

pub struct Config {
    pub data: PathBuf,
    /// A PostgreSQL URL. Without one, the store is SQLite in `data`.
    pub database: Option<String>,
    pub listen: Address,
    /// The flag that sets `listen`, for the message when it is taken.
    pub listen_flag: &'static str,
    pub tls: TlsFiles,
    /// Becomes an admin token, in place of one that is made and saved as [`ADMIN_KEY`].
    pub admin_token: Option<String>,
    pub retention: journal::Retention,
    pub approvals: approval::Options,
    pub kubernetes: kubernetes::Options,
    /// The setting that a new store starts with.
    pub unknown_agents: Option<UnknownAgents>,
}

impl Config {
    /// SQLite in `data`, no TLS, and the admin token of the environment if there is one.
    pub fn new(data: PathBuf, listen: Address) -> Self {
        let admin_token = std::env::var("SIDEGATE_ADMIN_TOKEN").ok();
        Self {
            data,
            database: None,
            listen,
            listen_flag: "--listen",
            tls: TlsFiles::default(),
            admin_token,
            retention: journal::Retention::default(),
            approvals: approval::Options::default(),
            kubernetes: kubernetes::Options::default(),
            unknown_agents: None,
        }
    }
}

pub struct Running {
    /// Where REST, the dashboard and gRPC are served.
    pub address: Address,
    pub tls: bool,
    pub service: Service,
    requests: Drain,
    background: Drain,
}

/// Returns once it serves.
pub async fn start(config: Config) -> anyhow::Result<Running> {
    let (requests, background) = (Drain::default(), Drain::default());
    let tls = config.tls.load(&config.listen, &background)?;
    let (data, database) = (&config.data, config.database.as_deref());
    let store = open_store(data, database).await?;
    let journal = journal::Journal::start(
        data,
        database,
        config.retention,
        store.retention_clock.clone(),
        &requests,
    )
    .await?;
    let mut registry = Registry::default();
    let reviewer = kubernetes::Reviewer::new(&config.kubernetes, &mut registry)?;
    let service =
        Service::open(store, journal, Approvals::new(&config.approvals)?, reviewer).await?;
    if let Some(setting) = config.unknown_agents {
        start_new_store_with(&service, setting).await?;
    }
    ensure_admin(&service, &config).await?;

    metrics::register(&service, &mut registry);
    let grpc = probes::grpc(GRPC_SERVICES, service.readiness.clone(), requests.clone())?
        .add_service(stream::server(service.clone(), requests.clone()))
        .add_service(stream::asks::server(service.clone(), requests.clone()))
        .add_service(journal::grpc::server(service.clone()));
    let http = rest::router(&service)?
        .merge(dashboard::router(service.clone()))
        .merge(probes::http(service.readiness.clone(), Arc::new(registry)));
    let router = grpc.into_axum_router().merge(http);

    // Last, so that whoever sees it listening also finds the admin key.
    let listener = Listener::bind("control", &config.listen, config.listen_flag).await?;
    if tls.is_none() && !service.store.fleet.is_shared() {
        // While the port was free, any local process could serve it and collect a browser's session.
        store::sessions::delete_all(&service.store.fleet.pool).await?;
    }
    background.spawn_until_drain(service.clone().follow());
    background.spawn_until_drain(service.clone().tend_approvals());
    let (address, serves_tls) = (listener.address().clone(), tls.is_some());
    let server = Server::new(listener).tls(tls).with_proof(service.build_digest_lookup());
    server.spawn(rest::with_fallbacks(router), &requests);
    let running = Running { address, tls: serves_tls, service, requests, background };
    // A replica on PostgreSQL may have no folder to write in, and `--control` does the same job.
    std::fs::write(config.data.join(URL_FILE), running.remote().to_string()).ok();
    Ok(running)
}

impl Running {
    /// Where a client on this machine finds it.
    pub fn remote(&self) -> Remote {
        Remote { address: self.address.seen_locally(), tls: self.tls }
    }

    /// Ends the streams, finishes the requests in flight and closes the store.
    pub async fn shutdown(self) {
        self.requests.finish().await;
        let closing = async {
            self.service.fleet.saved().await.ok();
            self.background.finish().await;
            self.service.store.close().await;
            self.service.journal.close().await;
        };
        if timeout(Duration::from_secs(3), closing).await.is_err() {
            self.background.finish().await;
        }
    }
}

pub async fn open_store(data: &Path, database: Option<&str>) -> anyhow::Result<Store> {
    if database.is_some() {
        return Store::open(data, database).await.context("cannot open the database of --database");
    }
    files::create_data_dir(data)?;
    Store::open(data, None).await.with_context(|| {
        format!("cannot open the store in {} (--data names another folder)", data.display())
    })
}

/// Before anything is served, so that no sidecar ever sees the store without the setting.
async fn start_new_store_with(service: &Service, setting: UnknownAgents) -> error::Result<()> {
    let mut write = service.begin(&Principal::local("start-up", Role::Admin)).await?;
    if write.before().head.revision == 0 {
        let settings = Settings { unknown_agents: Some(setting), ..Settings::default() };
        write.stage(vec![Change::Set(String::new(), Item::Settings(settings))]).await?;
        write.commit(&format!("start with unknown_agents: {setting}")).await?;
    }
    Ok(())
}

async fn ensure_admin(service: &Service, config: &Config) -> anyhow::Result<()> {
    let given = config.admin_token.as_deref().map(str::trim).filter(|token| !token.is_empty());
    if let Some(token) = given {
        let is_word = token.bytes().all(|byte| byte.is_ascii_graphic());
        ensure!(is_word, "SIDEGATE_ADMIN_TOKEN must be one word of ASCII");
        if token.len() < 16 {
            tracing::warn!(
                "SIDEGATE_ADMIN_TOKEN is short enough to guess; use 32 random characters"
            );
        }
    }
    let save = |secret: &str| {
        files::create_data_dir(&config.data)?;
        let path = config.data.join(ADMIN_KEY);
        files::write_durably(&path, format!("{secret}\n").as_bytes()).with_context(|| {
            format!("cannot write {}; or set SIDEGATE_ADMIN_TOKEN", path.display())
        })?;
        tracing::info!(?path, "saved a new admin token");
        Ok(())
    };
    service.ensure_admin(given, save).await
}
