//! Keeps the snapshot in step with policy files.

use std::path::PathBuf;

use super::{
    enforced::{Slice, Trust},
    served::Served,
    shared::Shared,
};
use crate::{
    engine::Snapshot,
    format,
    runtime::{Drain, FileWatch, memory},
};

/// Loads the files, and then again whenever they change. Revisions count the loads of this process.
pub fn watch(
    paths: Vec<PathBuf>,
    Shared { enforced, metrics, .. }: Shared,
    drain: &Drain,
) -> anyhow::Result<()> {
    let mut watch = FileWatch::new(&paths);
    let load = move || {
        let mut snapshot = format::load(&paths)?;
        snapshot.agents.pack();
        anyhow::Ok(snapshot)
    };
    let (mut revision, counts) = (0, metrics.clone());
    let mut enforce = move |mut snapshot: Snapshot| {
        revision += 1;
        snapshot.revision = revision;
        enforced.swap(Slice { snapshot, served: Served::everyone().into(), trust: Trust::Always });
        memory::release();
        counts.updates.inc();
        counts.behind.set(0);
        tracing::info!(revision, "loaded the policy");
    };
    enforce(load()?);
    drain.spawn_until_drain(async move {
        loop {
            match watch.reload(load.clone()).await {
                Ok(snapshot) => enforce(snapshot),
                Err(error) => {
                    tracing::error!(%error, "kept the last good policy");
                    metrics.refused_updates.inc();
                    metrics.behind.set(1);
                }
            }
        }
    });
    Ok(())
}
