//! Keeps this replica's catalog level with the database, and knows when it cannot.

use std::{
    sync::{Arc, atomic::Ordering},
    time::Duration,
};

use tokio::{sync::Notify, time::timeout};

use super::{Service, compute};
use crate::control::{
    catalog::{Catalog, Record},
    error::{Error, Result},
    slice,
    store::{Head, Tx, commits, tokens, versions},
};

/// The delay of a change from another replica when its hint is lost.
const POLL: Duration = Duration::from_millis(250);
/// A database that is silent for this long is taken to be gone.
const PATIENCE: Duration = Duration::from_secs(3);

impl Service {
    /// Runs for as long as the replica does.
    pub async fn follow(self) {
        let (hinted, behind) = (Notify::new(), Notify::new());
        tokio::join!(
            self.hear_hints(&hinted),
            self.watch_head(&hinted, &behind),
            self.read_changes(&behind),
            self.fleet.run(self.connected.subscribe()),
        );
    }

    /// Listens anew after each outage, since the old connection may stay silent for good.
    async fn hear_hints(&self, hinted: &Notify) {
        let hint = || {
            hinted.notify_one();
            self.fleet.hint();
        };
        self.across_outages(|| self.store.policy.listen(hint)).await;
    }

    /// Apart from reading changes, so that a large change is not mistaken for an outage.
    async fn watch_head(&self, hinted: &Notify, behind: &Notify) {
        loop {
            let read_head = async {
                self.store.policy.check_file()?;
                self.store.fleet.check_file()?;
                Head::read(&self.store.policy.pool).await
            };
            let head = match timeout(PATIENCE, read_head).await {
                Ok(head) => head.map_err(|error| error.to_string()),
                Err(_) => Err(format!("no answer in {PATIENCE:?}")),
            };
            let connected = head.is_ok();
            let changed = self
                .connected
                .send_if_modified(|was| std::mem::replace(was, connected) != connected);
            match head {
                Ok(head) => {
                    if changed {
                        tracing::info!("the database is back");
                    }
                    self.readiness.unblock("database");
                    if head != self.catalog.load().head || self.readiness.check().is_err() {
                        behind.notify_one();
                    }
                }
                Err(error) if changed => {
                    tracing::error!(error, "lost the database, so every stream is closed");
                    self.readiness.block("database", "waiting for it to answer");
                }
                Err(_) => {}
            }
            timeout(POLL, hinted.notified()).await.ok();
        }
    }

    async fn read_changes(&self, behind: &Notify) {
        let mut epoch = self.catalog.load().epoch;
        loop {
            behind.notified().await;
            let reading = async {
                let catalog = self.catch_up().await?;
                if catalog.epoch != epoch {
                    self.while_connected(self.fleet.reload(&self.store.policy)).await?;
                    epoch = catalog.epoch;
                }
                Ok::<_, Error>(())
            };
            match reading.await {
                Ok(()) => self.readiness.unblock("policy"),
                Err(error) => {
                    if self.readiness.check().is_ok() {
                        tracing::error!(%error, "cannot read the latest policy, so every stream is closed");
                    }
                    self.readiness.block("policy", "waiting to read its latest revision");
                }
            }
        }
    }

    /// Runs an endless task, and starts it anew after each outage of the database.
    pub(super) async fn across_outages<F: Future<Output = ()>>(&self, task: impl Fn() -> F) {
        let mut connected = self.connected.subscribe();
        loop {
            tokio::select! {
                () = task() => {}
                _ = connected.changed() => {}
            }
        }
    }

    /// Gives `work` up if the database goes silent, as a query on a dead link never ends.
    pub async fn while_connected<T, E: Into<Error>>(
        &self,
        work: impl Future<Output = Result<T, E>>,
    ) -> Result<T> {
        let mut connected = self.connected.subscribe();
        tokio::select! {
            biased;
            _ = connected.wait_for(|connected| !connected) => {
                Err(Error::unavailable("the control plane has lost its database; try again"))
            }
            done = work => done.map_err(Into::into),
        }
    }

    /// The catalog with every write that had been committed, anywhere, when this was called.
    pub async fn catch_up(&self) -> Result<Arc<Catalog>> {
        let ticket = self.asked.fetch_add(1, Ordering::SeqCst) + 1;
        self.while_connected(async {
            // One read serves all who asked before it began, so a crowd costs few queries.
            let mut answered = self.answered.lock().await;
            if *answered < ticket {
                let serves = self.asked.load(Ordering::SeqCst);
                let before = self.catalog();
                let head = Head::read(&self.store.policy.pool).await?;
                if head != before.head && head != self.catalog.load().head {
                    let _writer = self.writer.lock().await;
                    let mut tx = self.store.policy.begin_reading().await?;
                    let head = Head::read(&mut *tx).await?;
                    self.level_with(head, &mut tx).await?;
                }
                *answered = serves;
            }
            Ok::<_, Error>(self.catalog())
        })
        .await
    }

    /// Brings the catalog to `head`, which `tx` has just read. The caller holds `writer`.
    pub(super) async fn level_with(&self, head: Head, tx: &mut Tx) -> Result<Arc<Catalog>> {
        let old = self.catalog();
        if old.head == head {
            return Ok(old);
        }
        let lost = commits::lost(&mut **tx, [old.head.point()].into()).await?;
        let continues = old.head.store_id == head.store_id
            && old.head.token_serial <= head.token_serial
            && lost.is_empty();
        let mut next = if continues { Catalog::clone(&old) } else { old.successor() };
        if !continues && !old.head.store_id.is_empty() {
            let (was, now) = (old.head.revision, head.revision);
            tracing::warn!(was, now, "the database holds another history, as after a restore");
        }
        if next.head.token_serial != head.token_serial {
            for (hash, token) in tokens::since(&mut **tx, next.head.token_serial).await? {
                next.tokens.insert_mut(hash, token);
            }
            // Only a restore removes tokens, and one that undid no commit is not noticed otherwise.
            if next.tokens.size() != tokens::count(&mut **tx).await? {
                next.tokens = tokens::since(&mut **tx, 0).await?.into_iter().collect();
            }
        }
        let versions = versions::latest(&mut **tx, next.head.revision, head.revision).await?;
        let large = is_large(versions.iter().map(|version| version.json.len()));
        if large {
            self.store.policy.allow_pauses(tx).await?;
        }
        let (next, records) = compute(large, move || {
            let records = versions.into_iter().map(|version| Record::read(version).map(Arc::new));
            let records = records.collect::<Result<Vec<_>>>()?;
            next.advance(head.revision, &records, false).map_err(|error| {
                Error::unavailable(format!(
                    "this release cannot compile the stored policy: {error}"
                ))
            })?;
            next.head = head;
            Ok((next, records))
        })
        .await?;
        Ok(self.publish(next, &records))
    }

    /// Makes `next` the catalog, and wakes the streams whose slices hold one of `changed`.
    pub(super) fn publish(&self, next: Catalog, changed: &[Arc<Record>]) -> Arc<Catalog> {
        let next = Arc::new(next);
        let old = self.catalog.swap(next.clone());
        if old.epoch == next.epoch {
            self.fleet.wake(slice::audience(&next, changed).into_keys());
        } else {
            self.fleet.forget_acknowledgements(next.head.revision);
            self.fleet.wake_all();
        }
        let signals = next.head.signals;
        self.signals.send_if_modified(|seen| std::mem::replace(seen, signals) != signals);
        next
    }
}

/// Whether items of these sizes take long enough to compile that other work should not wait.
pub(super) fn is_large(sizes: impl Iterator<Item = usize>) -> bool {
    sizes.map(|bytes| bytes + 256).sum::<usize>() > 32 * 1024
}
