//! The sidecar's slice of the control plane's policy: what is enforced, what is on disk, and how far
//! either can be trusted.

use std::{
    fmt::Display,
    path::Path,
    sync::Arc,
    time::{Duration, Instant},
};

use anyhow::{Context, ensure};
use jiff::Timestamp;

use super::{
    Upstream,
    age::PolicyAge,
    copy::DiskCopy,
    incoming::Incoming,
    packing::Packing,
    records::{RecordFile, TooNew},
    standing::Standing,
};
use crate::{
    engine::Snapshot,
    limits,
    proto::{Position, Update},
    runtime::memory,
    sidecar::{
        enforced::{Slice, Trust},
        served::Served,
        shared::Shared,
    },
    text::cut,
};

/// How long after a failed write the disk is tried again: at first, and at most.
const RESAVE: (Duration, Duration) = (Duration::from_secs(5), Duration::from_secs(300));

pub struct Replica {
    pub shared: Shared,
    age: Arc<PolicyAge>,
    accepted_store: Option<String>,
    ephemeral: bool,
    standing: Standing,
    standing_file: RecordFile<Standing>,
    copy: DiskCopy,
    current: Option<Current>,
    incoming: Option<Incoming>,
    /// When to ask for a whole slice to save, if there is no copy, and how long the wait was.
    resave: (Instant, Duration),
}

struct Current {
    snapshot: Snapshot,
    agents: Vec<String>,
    served: Arc<Served>,
    packing: Packing,
}

impl Current {
    fn new(snapshot: Snapshot, agents: Vec<String>) -> Self {
        Self { snapshot, served: Served::new(&agents).into(), agents, packing: Packing::default() }
    }
}

impl Replica {
    /// Enforces the copy in `folder`, if it is sound from end to end.
    pub fn open(folder: &Path, upstream: &Upstream, shared: Shared) -> anyhow::Result<Self> {
        let standing_file = RecordFile::<Standing>::new(folder.join("standing"));
        let copy = DiskCopy::in_folder(folder);
        copy.check_version()?;
        let standing = match standing_file.read() {
            Err(error) if error.is::<TooNew>() => return Err(error),
            read => read.inspect_err(|error| tracing::error!(%error, "the standing is damaged")),
        };
        let standing = standing.ok().flatten().unwrap_or_default();
        let mut replica = Self {
            shared,
            age: PolicyAge::load(folder, standing.confirmed_at, upstream.good_for()).into(),
            accepted_store: upstream.accepted_store.clone(),
            ephemeral: upstream.ephemeral,
            standing,
            standing_file,
            copy,
            current: None,
            incoming: None,
            resave: (Instant::now(), RESAVE.0),
        };
        if upstream.starts_from_copy
            && !replica.standing.store_id.is_empty()
            && let Err(error) = replica.restore()
        {
            tracing::error!(error = format!("{error:#}"), "cannot start from the saved snapshot");
        }
        if replica.current.is_none() {
            replica.copy.discard().context("cannot remove the unusable snapshot")?;
        }
        Ok(replica)
    }

    fn restore(&mut self) -> anyhow::Result<()> {
        ensure!(self.shared.quarantines.recovered, "its quarantines are missing");
        let (mut incoming, mut snapshot, mut reached) = (Incoming::default(), None, None);
        let agents = self.copy.replay(|chunk| {
            incoming.add(&chunk);
            if !chunk.more {
                snapshot = Some(std::mem::take(&mut incoming).compile(snapshot.as_ref())?);
                reached = chunk.position;
            }
            Ok(())
        })?;
        let (snapshot, reached) = snapshot.zip(reached).context("it has no revision")?;
        let Standing { store_id, acknowledged, .. } = &self.standing;
        ensure!(
            reached.store_id == *store_id && reached.revision >= *acknowledged,
            "it is not the one that was last acknowledged"
        );
        let current = Current::new(snapshot, agents);
        let uncovered = self.shared.agents.iter().find(|agent| !current.served.covers(agent));
        ensure!(uncovered.is_none(), "it was saved for other agents");
        if reached.revision > *acknowledged {
            self.standing.move_to(reached);
        }
        self.current = Some(current);
        self.publish();
        memory::release();
        tracing::info!(revision = self.standing.revision, "started from the saved snapshot");
        Ok(())
    }

    /// What is enforced.
    pub fn position(&self) -> Option<Position> {
        self.current.as_ref().map(|_| self.standing.position())
    }

    /// The agents of the slice to go on from. With none, the control plane sends a whole one.
    pub fn resumable_agents(&self) -> Vec<String> {
        let current = self.current.as_ref().filter(|_| self.copy.exists());
        current.map(|current| current.agents.clone()).unwrap_or_default()
    }

    /// Takes a chunk of the slice of `agents`. After the last, says whether the update is enforced
    /// and saved, and if not, why.
    pub fn receive(&mut self, chunk: Update, agents: &[String]) -> Option<anyhow::Result<()>> {
        let position = chunk.position.clone().unwrap_or_default();
        let gathered = self.check_store(&position.store_id).map(|()| self.gather(&chunk, agents));
        if chunk.more {
            if gathered.is_ok()
                && let Err(error) = self.copy.write(chunk)
            {
                self.lose_copy(error);
            }
            return None;
        }
        let is_whole = self.incoming.as_ref().is_some_and(|update| update.whole);
        let outcome = gathered.and_then(|()| self.enforce(position, agents));
        match outcome {
            Ok(()) => self.save(chunk),
            Err(_) => self.break_off(),
        }
        if is_whole {
            memory::release();
        }
        let metrics = &self.shared.metrics;
        metrics.behind.set(outcome.is_err().into());
        if outcome.is_ok() { &metrics.updates } else { &metrics.refused_updates }.inc();
        Some(outcome)
    }

    /// Syncs the updates so far. Fails if a restart could return to the policy before them.
    pub(super) fn make_durable(&mut self) -> anyhow::Result<()> {
        if let Err(error) = self.copy.sync() {
            self.lose_copy(error);
        }
        ensure!(
            !self.copy.is_outdated,
            "the update is enforced, but a restart would undo it: the sidecar can neither save it nor remove its outdated snapshot, so make its data directory writable"
        );
        Ok(())
    }

    fn check_store(&self, store_id: &str) -> anyhow::Result<()> {
        let known = &self.standing.store_id;
        ensure!(!store_id.is_empty(), "the update names no store");
        ensure!(
            known.is_empty()
                || known == store_id
                || self.accepted_store.as_deref() == Some(store_id),
            "the control plane has a different store than this sidecar has followed: restore its database, or restart the sidecar with --accept-store {}",
            store_id.escape_debug()
        );
        Ok(())
    }

    fn gather(&mut self, chunk: &Update, agents: &[String]) {
        if self.incoming.is_none()
            && chunk.whole
            && let Err(error) = self.copy.begin_whole(agents)
        {
            self.lose_copy(error);
        }
        self.incoming.get_or_insert_default().add(chunk);
    }

    /// The last chunk is written only now, so that no copy holds an update that was refused, or whose
    /// quarantines are not yet saved.
    fn save(&mut self, last: Update) {
        let written = self.copy.write(last).and_then(|()| self.copy.finish());
        if let Err(error) = written.and_then(|()| self.standing_file.write(&self.standing)) {
            self.lose_copy(error);
        }
    }

    fn enforce(&mut self, position: Position, agents: &[String]) -> anyhow::Result<()> {
        let mut update = self.incoming.take().unwrap_or_default();
        // A quarantine holds even if the rest is refused. A release waits for the policy it came with.
        let any_held = !update.held.is_empty();
        update.held.drain(..).for_each(|(id, quarantine)| self.shared.gate.hold(id, quarantine));
        let same_store = position.store_id == self.standing.store_id;
        let base = self.current.as_ref().filter(|current| same_store && current.agents == agents);
        let compiled = update.compile(base.map(|current| &current.snapshot));
        let compiled = compiled.map(|snapshot| {
            match &mut self.current {
                Some(current) if !update.whole => current.snapshot = snapshot,
                current => *current = Some(Current::new(snapshot, agents.into())),
            }
            self.note_history(&position, update.diverged, update.whole);
            self.standing.acknowledged = position.revision;
            self.stand_at(position);
        });
        let released = if compiled.is_ok() { &update.released[..] } else { &[] };
        let touched = update.whole || any_held || !released.is_empty();
        if touched && !self.shared.quarantines.reconcile(released) {
            self.lose_copy("the quarantines are not saved");
        }
        compiled
    }

    fn note_history(&self, position: &Position, diverged: bool, whole: bool) {
        let (from, revision) = (self.standing.revision, position.revision);
        let went_back = position.store_id == self.standing.store_id && revision < from;
        if diverged || went_back {
            self.shared.metrics.divergences.inc();
            tracing::error!(
                from,
                revision,
                "history diverged: the control plane was restored from a backup"
            );
        } else if whole {
            tracing::info!(revision, store = position.store_id, "loaded the policy");
        } else {
            tracing::debug!(revision, "updated the policy");
        }
    }

    /// Takes the control plane's word that the slice is unchanged up to `position`, which is current.
    pub fn confirm(&mut self, position: Position) {
        let Standing { store_id, revision, .. } = &self.standing;
        if self.incoming.is_some()
            || position.store_id != *store_id
            || position.revision < *revision
        {
            return;
        }
        if let Some(Current { snapshot, packing, .. }) = &mut self.current {
            packing.tidy(&mut snapshot.agents);
        }
        self.stand_at(position);
        let saved = self.standing_file.write(&self.standing).map_err(Into::into);
        if let Err(error) = saved.and_then(|_| self.copy.tidy())
            && self.copy.exists()
        {
            self.lose_copy(error);
        }
    }

    /// Denies every call, now and after a restart, until the control plane sends an update again.
    pub fn revoke(&mut self, why: &str) {
        if self.standing.revoked.is_some() || self.current.is_none() {
            return;
        }
        self.standing.revoked = Some(cut(why, limits::NAME_BYTES).into());
        self.publish();
        if let Err(error) =
            self.standing_file.write(&self.standing).and_then(|file| file.sync_data())
        {
            self.lose_copy(error);
        }
    }

    /// Whether it is now sure never to decide by this policy again. Only then may it say goodbye.
    pub fn retire(&mut self) -> bool {
        self.ephemeral && self.copy.discard().is_ok()
    }

    /// Forgets an unfinished update.
    pub fn break_off(&mut self) {
        self.incoming = None;
        if let Err(error) = self.copy.abandon() {
            self.lose_copy(error);
        }
    }

    /// Whether it is time to try again to get a copy onto the disk.
    pub fn is_due_to_resave(&mut self) -> bool {
        let (due, wait) = &mut self.resave;
        if self.copy.exists() {
            *wait = RESAVE.0;
        }
        let is_due = !self.copy.exists() && self.incoming.is_none() && Instant::now() >= *due;
        if is_due {
            *wait = (*wait * 2).min(RESAVE.1);
        }
        is_due
    }

    fn stand_at(&mut self, position: Position) {
        self.standing.move_to(position);
        (self.standing.confirmed_at, self.standing.revoked) = (Timestamp::now(), None);
        self.age = self.age.restart_at(self.standing.confirmed_at).into();
        self.publish();
    }

    fn publish(&self) {
        let Some(Current { snapshot, served, .. }) = &self.current else { return };
        let mut snapshot = snapshot.clone();
        snapshot.revision = self.standing.revision;
        let trust = match &self.standing.revoked {
            Some(why) => Trust::Revoked(why.as_str().into()),
            None => Trust::Confirmed(self.age.clone()),
        };
        self.shared.enforced.swap(Slice { snapshot, served: served.clone(), trust });
    }

    /// Updates go on in memory. With no copy, a restart waits for the control plane instead of going
    /// back to an older policy.
    fn lose_copy(&mut self, cause: impl Display) {
        self.shared.metrics.save_failures.inc();
        self.resave.0 = Instant::now() + self.resave.1;
        tracing::error!(%cause, "cannot save the snapshot, so a restart will need the control plane");
        if let Err(error) = self.copy.discard() {
            tracing::error!(%error, "cannot remove the outdated snapshot");
        }
    }
}
