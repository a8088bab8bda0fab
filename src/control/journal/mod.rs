//! The control plane's journal: takes in what sidecars ship, answers queries, and removes the oldest.

mod batch;
mod block;
pub mod grpc;
mod posting;
mod query;
pub mod rest;
mod store;
mod terms;
mod usage;

use std::{path::Path, sync::Arc, time::Duration};

use anyhow::Context;
use tokio::sync::{Semaphore, mpsc, oneshot, watch};

pub use self::store::{Retention, RuleHits, VerdictCounts};
use self::{
    batch::Batch,
    store::{Store, Writer},
};
use super::{
    error::{Error, Result},
    identity::{Principal, Role},
    store::RetentionClock,
};
use crate::{proto::ShipRequest, runtime::Drain};

/// The most batches in one transaction.
const GROUP: usize = 256;

const MIN_EXPIRY_INTERVAL: Duration = Duration::from_millis(100);
const MAX_EXPIRY_INTERVAL: Duration = Duration::from_secs(5);

/// How long a write may take, besides a second for each megabyte.
const PATIENCE: Duration = Duration::from_secs(10);

type Shipment = (Batch, oneshot::Sender<u64>);

#[derive(Clone)]
pub struct Journal {
    store: Store,
    shipments: mpsc::Sender<Shipment>,
    /// Changes with each commit of this process.
    commits: watch::Receiver<()>,
    /// A crowd of sidecars with backlogs must leave cores for policy.
    reading: Arc<Semaphore>,
    drain: Drain,
}

impl Journal {
    /// Opens PostgreSQL at `database`, or else SQLite in `data`. Followers are let go when `drain` starts.
    pub async fn start(
        data: &Path,
        database: Option<&str>,
        retention: Retention,
        clock: RetentionClock,
        drain: &Drain,
    ) -> anyhow::Result<Self> {
        let store = Store::open(data, database).await.context("cannot open the journal")?;
        let (shipments, arrivals) = mpsc::channel(GROUP);
        let (committed, commits) = watch::channel(());
        tokio::spawn(write(Writer::new(store.clone(), retention), arrivals, committed));
        drain.spawn_until_drain(expire(store.clone(), retention, clock));
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let reading = Arc::new(Semaphore::new(cores.div_ceil(2)));
        Ok(Self { store, shipments, commits, reading, drain: drain.clone() })
    }

    /// Stores a piece of a spool, and gives the length of its segment that is then durable.
    pub async fn ship(&self, who: &Principal, request: ShipRequest) -> Result<u64> {
        who.require(Role::Sidecar)?;
        let served = who.agents.clone();
        let segment =
            request.segment.parse().map_err(|_| Error::invalid("segment must be a UUID"))?;
        let turn = self.reading.clone().acquire_owned().await;
        let read =
            tokio::task::spawn_blocking(move || (Batch::read(segment, request, served), turn));
        let (batch, _) = read.await.map_err(Error::internal)?;
        let not_stored = || Error::unavailable("the journal's database cannot be written now");
        let (done, stored) = oneshot::channel();
        self.shipments.send((batch, done)).await.map_err(|_| not_stored())?;
        stored.await.map_err(|_| not_stored())
    }

    pub async fn close(&self) {
        self.store.close().await;
    }
}

/// Whatever arrives during one commit shares the next. Ends with the last [`Journal`].
async fn write(
    mut writer: Writer,
    mut arrivals: mpsc::Receiver<Shipment>,
    committed: watch::Sender<()>,
) {
    let mut group = Vec::new();
    while arrivals.recv_many(&mut group, GROUP).await > 0 {
        let (batches, waiting): (Vec<_>, Vec<_>) = group.drain(..).unzip();
        let bytes: i64 = batches.iter().map(|batch| batch.bytes.end - batch.bytes.start).sum();
        let patience = PATIENCE + Duration::from_micros(bytes.unsigned_abs());
        match within(patience, writer.write(&batches)).await {
            Ok(stored) => {
                committed.send_replace(());
                for (done, stored) in waiting.into_iter().zip(stored) {
                    done.send(stored).ok();
                }
            }
            Err(error) => {
                tracing::error!(%error, "cannot write the journal, so sidecars keep their entries")
            }
        }
    }
}

/// A query on a link that has gone silent never ends by itself.
async fn within<T>(
    limit: Duration,
    work: impl Future<Output = sqlx::Result<T>>,
) -> sqlx::Result<T> {
    tokio::time::timeout(limit, work).await.map_err(std::io::Error::from)?
}

async fn expire(store: Store, retention: Retention, clock: RetentionClock) {
    let interval =
        (retention.max_age.unsigned_abs() / 30).clamp(MIN_EXPIRY_INTERVAL, MAX_EXPIRY_INTERVAL);
    loop {
        let remove_entries = async {
            store.expire(retention, clock.get_time()).await?;
            store.evict_excess(retention).await
        };
        if let Err(error) = within(6 * PATIENCE, remove_entries).await {
            tracing::warn!(%error, "cannot remove old journal entries");
        }
        tokio::time::sleep(interval).await;
    }
}
