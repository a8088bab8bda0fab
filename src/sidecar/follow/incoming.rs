//! An update, gathered from its chunks. Each is parsed as it comes, so its JSON is never held.

use anyhow::{Context, ensure};

use crate::{
    engine::Snapshot,
    policy::{Change, Item, Kind, Quarantine},
    proto::Update,
};

#[derive(Default)]
pub struct Incoming {
    pub whole: bool,
    pub diverged: bool,
    changes: Vec<Change>,
    pub held: Vec<(String, Quarantine)>,
    pub released: Vec<String>,
    /// Why it cannot be enforced. The remaining chunks are still read, for their quarantines.
    fault: Option<String>,
}

impl Incoming {
    pub fn add(&mut self, chunk: &Update) {
        self.whole |= chunk.whole;
        self.diverged |= chunk.diverged;
        for change in &chunk.changes {
            match Change::try_from(change) {
                Ok(Change::Set(id, Item::Quarantine(quarantine))) => {
                    self.held.push((id, quarantine))
                }
                Ok(Change::Remove(id, Kind::Quarantine)) => self.released.push(id),
                Ok(change) => self.changes.push(change),
                Err(error) => _ = self.fault.get_or_insert_with(|| error.to_string()),
            }
        }
    }

    /// The snapshot that it makes of `current`.
    pub fn compile(&mut self, current: Option<&Snapshot>) -> anyhow::Result<Snapshot> {
        ensure!(self.fault.is_none(), self.fault.take().unwrap_or_default());
        let empty = Snapshot::default();
        let base = if self.whole { Some(&empty) } else { current };
        let base = base.context("a whole slice was due, and only changes came")?;
        let mut snapshot = base.apply(std::mem::take(&mut self.changes))?;
        if self.whole {
            snapshot.agents.pack();
        }
        Ok(snapshot)
    }
}
