//! Shares the roster with the other replicas, and with the next start, through the database.

use std::{collections::HashSet, mem, time::Duration};

use jiff::{SignedDuration, Timestamp};
use tokio::{
    sync::{oneshot, watch},
    time::{Instant, sleep, timeout},
};

use super::{Fleet, State};
use crate::control::{
    error::{Error, Result},
    store::{
        Database, commits,
        fleet::{self as table, Presence},
    },
};

const PULSE: Duration = Duration::from_secs(1);
/// The delay of another replica's acknowledgements when their hint is lost.
const POLL: Duration = Duration::from_millis(250);
const PRUNE: Duration = Duration::from_secs(600);
/// How long a sidecar that is stale or has left stays in the database.
const KEPT: SignedDuration = SignedDuration::from_hours(24);

impl Fleet {
    /// Saves and reads for as long as the replica runs, and rests while `connected` is false.
    pub async fn run(&self, mut connected: watch::Receiver<bool>) {
        loop {
            tokio::select! {
                _ = connected.wait_for(|connected| !connected) => {}
                () = self.keep_saving() => {}
                () = self.keep_reading() => {}
                () = self.keep_pulse() => {}
            }
            self.awaiting_save.lock().clear();
            connected.wait_for(|connected| *connected).await.ok();
            // What comes back may be an older copy, and a batch may have been cut off.
            *self.serial.lock().await = 0;
            let mut roster = self.roster.lock();
            let own = roster.entries.values().filter(|entry| entry.sidecar.replica == self.replica);
            let own: Vec<_> = own.map(|entry| entry.sidecar.id.clone()).collect();
            roster.unsaved.extend(own);
        }
    }

    /// Another replica has written something.
    pub fn hint(&self) {
        self.read_now.notify_one();
    }

    /// Resolves when every change to the roster so far is in the database.
    pub async fn saved(&self) -> Result<()> {
        let (done, saved) = oneshot::channel();
        self.awaiting_save.lock().push(done);
        self.save_now.notify_one();
        saved.await.map_err(|_| Error::unavailable("the control plane has lost its database"))?
    }

    async fn keep_saving(&self) {
        loop {
            timeout(PULSE, self.save_now.notified()).await.ok();
            let awaiting = mem::take(&mut *self.awaiting_save.lock());
            let saved = self.save().await;
            for done in awaiting {
                done.send(saved.clone()).ok();
            }
            if let Err(error) = saved {
                tracing::warn!(%error, "cannot save the list of sidecars");
                sleep(POLL).await;
            }
        }
    }

    /// Writes every entry that has changed, as one batch.
    async fn save(&self) -> Result<()> {
        let batch: Vec<_> = {
            let mut roster = self.roster.lock();
            let ids = mem::take(&mut roster.unsaved);
            ids.iter().filter_map(|id| Some(roster.entries.get(id)?.sidecar.clone())).collect()
        };
        if batch.is_empty() {
            return Ok(());
        }
        let saving = async {
            let mut tx = self.database.begin().await?;
            let serial = table::save(&mut tx, &batch).await?;
            table::mark_alive(&mut *tx, &self.replica).await?;
            self.database.commit_and_hint(tx).await.map(|()| serial)
        };
        let serial = saving.await.inspect_err(|_| {
            self.roster.lock().unsaved.extend(batch.iter().map(|sidecar| sidecar.id.clone()));
        })?;
        // There is no need to read our own batch back.
        let mut read = self.serial.lock().await;
        if *read + 1 == serial {
            *read = serial;
        }
        Ok(())
    }

    async fn keep_reading(&self) {
        loop {
            timeout(POLL, self.read_now.notified()).await.ok();
            if let Err(error) = self.sync().await {
                tracing::debug!(%error, "cannot read the list of sidecars");
            }
        }
    }

    /// Takes in every batch that any replica has saved.
    pub async fn sync(&self) -> Result<()> {
        let mut read = self.serial.lock().await;
        let serial = table::serial(&self.database.pool).await?;
        if serial == *read {
            return Ok(());
        }
        let since = if serial < *read { 0 } else { *read };
        let sidecars = table::since(&self.database.pool, since).await?;
        let mut roster = self.roster.lock();
        for sidecar in sidecars {
            let is_news = roster.entries.get(&sidecar.id).is_none_or(|known| {
                let (theirs, ours) = (sidecar.link, known.sidecar.link);
                theirs > ours || (theirs == ours && sidecar.replica != self.replica)
            });
            if is_news {
                roster.insert(sidecar, None);
            }
        }
        *read = serial;
        self.progress.send_replace(());
        Ok(())
    }

    /// Reads everything again, and forgets the acknowledgements of revisions that a restore undid.
    pub async fn reload(&self, policy: &Database) -> Result<()> {
        *self.serial.lock().await = 0;
        self.sync().await?;
        let replicas = table::replicas(&self.database.pool).await?;
        let acknowledged = {
            let mut roster = self.roster.lock();
            roster.replicas = replicas;
            roster.entries.values().map(|entry| entry.sidecar.sent.clone()).collect()
        };
        self.forget_lost(&commits::lost(&policy.pool, acknowledged).await?);
        Ok(())
    }

    async fn keep_pulse(&self) {
        let mut pruned = Instant::now();
        loop {
            sleep(PULSE).await;
            let pulse = async {
                if self.roster.lock().entries.values().any(|entry| entry.stream.is_some()) {
                    table::mark_alive(&self.database.pool, &self.replica).await?;
                }
                let replicas = table::replicas(&self.database.pool).await?;
                self.roster.lock().replicas = replicas;
                if pruned.elapsed() > PRUNE {
                    pruned = Instant::now();
                    self.prune().await?;
                }
                Ok::<_, Error>(())
            };
            if let Err(error) = pulse.await {
                tracing::debug!(%error, "cannot tell the other replicas that this one lives");
            }
            // Time alone can make a sidecar stale, which ends a wait for it.
            self.progress.send_replace(());
        }
    }

    async fn prune(&self) -> Result<()> {
        let now = Timestamp::now();
        let (sidecars, replicas): (Vec<_>, Vec<_>) = {
            let mut roster = self.roster.lock();
            let long_gone = roster.entries.values().filter(|entry| {
                match (entry.sidecar.presence, roster.state(entry, now)) {
                    (Presence::LeftAt(at), _) | (_, Some((State::Stale, at))) => at + KEPT < now,
                    _ => false,
                }
            });
            let ids: Vec<_> = long_gone.map(|entry| entry.sidecar.id.clone()).collect();
            let sidecars = ids.iter().filter_map(|id| roster.remove(id)).collect();
            let in_use: HashSet<_> =
                roster.entries.values().map(|entry| &entry.sidecar.replica).collect();
            let unused =
                roster.replicas.iter().filter(|(id, at)| **at + KEPT < now && !in_use.contains(id));
            (sidecars, unused.map(|(id, _)| id.clone()).collect())
        };
        for entry in sidecars {
            table::delete(&self.database.pool, &entry.sidecar.id, entry.sidecar.link).await?;
        }
        for replica in replicas {
            table::delete_replica(&self.database.pool, &replica).await?;
        }
        Ok(())
    }
}
