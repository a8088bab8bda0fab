//! Keeps the gate's quarantines on disk, so that no restart ends one.

mod file;

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use parking_lot::Mutex;
use tokio::{sync::watch, task::spawn_blocking, time::sleep};

use self::file::{Content, Damaged, Locked};
pub use self::file::{Keeper, release};
use super::metrics::Metrics;
use crate::{
    engine::Gate,
    runtime::{Drain, FileWatch, files},
};

const RETRY: Duration = Duration::from_secs(2);

pub struct Quarantines {
    path: PathBuf,
    keeper: Keeper,
    gate: Arc<Gate>,
    metrics: Arc<Metrics>,
    /// The ids in the file when it was last read or written. One that has left it was released.
    saved: Mutex<BTreeSet<String>>,
    raised: watch::Sender<()>,
    /// Whether the file was there, and complete, at the start. If not, the gate may lack some.
    pub recovered: bool,
}

impl Quarantines {
    /// Puts the saved quarantines into the gate, and keeps the two in step from then on.
    pub fn open(
        folder: &Path,
        keeper: Keeper,
        gate: Arc<Gate>,
        metrics: Arc<Metrics>,
        drain: &Drain,
    ) -> anyhow::Result<Arc<Self>> {
        let path = file::path_in(folder);
        let watch = (keeper == Keeper::Folder).then(|| FileWatch::new(std::slice::from_ref(&path)));
        let file = Locked::open(&path)?;
        let found = match file.read() {
            Err(error) if keeper == Keeper::ControlPlane && error.is::<Damaged>() => {
                tracing::error!(
                    ?path,
                    "the quarantines are damaged; waiting for the control plane's"
                );
                file.set_aside().map(|()| None)?
            }
            read => read?,
        };
        let is_incomplete = file.is_incomplete()?;
        drop(file);
        anyhow::ensure!(
            !is_incomplete || keeper == Keeper::ControlPlane,
            "a quarantine could not be saved, and the earlier log names its agent: delete {} to start without it",
            path.with_extension("lock").display()
        );
        let recovered = found.is_some() && !is_incomplete;
        let found = found.map(|content| content.quarantines).unwrap_or_default();
        let saved = Mutex::new(found.keys().cloned().collect());
        for (id, quarantine) in found {
            tracing::warn!(
                agent = quarantine.agent,
                reason = quarantine.reason,
                "still quarantined"
            );
            gate.hold(id, quarantine);
        }
        let raised = watch::Sender::default();
        let this = Arc::new(Self { path, keeper, gate, metrics, saved, raised, recovered });
        drain.spawn_until_drain(this.clone().save_when_raised(this.raised()));
        // With a control plane the file waits for a whole slice, since its presence vouches for it.
        if let Some(watch) = watch {
            this.reconcile(&[]);
            drain.spawn_until_drain(this.clone().notice_releases(watch));
        }
        Ok(this)
    }

    /// Says that a rule has added a quarantine to the gate.
    pub fn announce(&self) {
        self.raised.send_replace(());
    }

    pub fn raised(&self) -> watch::Receiver<()> {
        self.raised.subscribe()
    }

    /// [`reconcile`](Self::reconcile), on a thread that may block.
    pub async fn save(self: &Arc<Self>) -> bool {
        let this = self.clone();
        spawn_blocking(move || this.reconcile(&[])).await.unwrap_or(false)
    }

    /// Ends the `released` quarantines and makes the file and the gate agree. Returns whether they do.
    pub fn reconcile(&self, released: &[String]) -> bool {
        let mut saved = self.saved.lock();
        released.iter().for_each(|id| self.gate.release(id));
        let reconciled = self.merge(&mut saved).inspect_err(|error| {
            self.metrics.save_failures.inc();
            tracing::error!(error = format!("{error:#}"), "the quarantines are not saved");
        });
        reconciled.is_ok()
    }

    fn merge(&self, saved: &mut BTreeSet<String>) -> anyhow::Result<()> {
        if self.keeper == Keeper::Folder {
            self.path.parent().map(files::create_data_dir).transpose()?;
        }
        let file = Locked::open(&self.path)?;
        let merged = self.merge_file(&file, saved);
        let is_incomplete =
            merged.is_err() && self.gate.quarantines().iter().any(|(id, _)| !saved.contains(id));
        merged.and(file.set_incomplete(is_incomplete).map_err(Into::into))
    }

    fn merge_file(&self, file: &Locked, saved: &mut BTreeSet<String>) -> anyhow::Result<()> {
        let found = file.read()?;
        // A file that is gone releases nobody: it is written again.
        if let Some(Content { quarantines, keeper: Keeper::Folder, .. }) = &found
            && self.keeper == Keeper::Folder
        {
            for id in saved.extract_if(.., |id| !quarantines.contains_key(id)) {
                self.gate.release(&id);
                tracing::info!(id, "released a quarantine");
            }
            for (id, quarantine) in quarantines {
                if saved.insert(id.clone()) {
                    self.gate.hold(id.clone(), quarantine.clone());
                }
            }
        }
        let held = Content::new(self.keeper, self.gate.quarantines().into_iter().collect());
        if found.as_ref() != Some(&held) {
            file.write(&held)?;
        }
        *saved = held.quarantines.into_keys().collect();
        Ok(())
    }

    /// The call that raised one saves it too. This is for a caller that hangs up, and a full disk.
    async fn save_when_raised(self: Arc<Self>, mut raised: watch::Receiver<()>) {
        while raised.changed().await.is_ok() {
            while !self.save().await {
                sleep(RETRY).await;
            }
        }
    }

    async fn notice_releases(self: Arc<Self>, mut watch: FileWatch) {
        loop {
            let this = self.clone();
            watch.reload(move || Ok(this.reconcile(&[]))).await.ok();
        }
    }
}
