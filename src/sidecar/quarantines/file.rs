//! The file of quarantines. It stands apart from the snapshot, so that it outlives a corrupt one.

use std::{
    collections::BTreeMap,
    fs::{self, File},
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

use anyhow::{Context, ensure};
use serde::{Deserialize, Serialize};

use crate::{policy::Quarantine, runtime::files};

const VERSION: u32 = 1;

/// Who may end a quarantine.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Keeper {
    /// An operator, with [`release`].
    Folder,
    ControlPlane,
}

#[derive(PartialEq, Serialize, Deserialize)]
pub struct Content {
    version: u32,
    pub keeper: Keeper,
    pub quarantines: BTreeMap<String, Quarantine>,
}

impl Content {
    pub fn new(keeper: Keeper, quarantines: BTreeMap<String, Quarantine>) -> Self {
        Self { version: VERSION, keeper, quarantines }
    }
}

#[derive(Debug, thiserror::Error)]
#[error("{0} is damaged ({1}): mend it, or delete it to release every agent in it")]
pub struct Damaged(PathBuf, serde_json::Error);

/// The file, locked against other processes for as long as this lives.
pub struct Locked {
    path: PathBuf,
    /// It is empty, unless a quarantine is missing from the file.
    lock: File,
}

pub fn path_in(folder: &Path) -> PathBuf {
    folder.join("quarantines.json")
}

impl Locked {
    pub fn open(path: &Path) -> anyhow::Result<Self> {
        let lock = files::private().open(path.with_extension("lock"));
        let lock = lock.and_then(|lock| lock.lock().map(|()| lock));
        let lock = lock.with_context(|| format!("cannot lock {}", path.display()))?;
        Ok(Self { path: path.into(), lock })
    }

    pub fn read(&self) -> anyhow::Result<Option<Content>> {
        #[derive(Deserialize)]
        struct Head {
            version: u32,
        }
        let path = self.path.display();
        let json = match fs::read(&self.path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            read => read.with_context(|| format!("cannot read {path}"))?,
        };
        let damaged = |error| Damaged(self.path.clone(), error);
        let Head { version } = serde_json::from_slice(&json).map_err(damaged)?;
        ensure!(
            version <= VERSION,
            "{path} has format version {version}: it needs a newer Sidegate"
        );
        Ok(Some(serde_json::from_slice(&json).map_err(damaged)?))
    }

    pub fn write(&self, content: &Content) -> anyhow::Result<()> {
        files::write_durably(&self.path, &serde_json::to_vec_pretty(content)?)
            .with_context(|| format!("cannot write {}", self.path.display()))
    }

    /// Records whether a quarantine is missing from the file. A change of length needs neither free
    /// space nor a writable directory.
    pub(super) fn set_incomplete(&self, is_incomplete: bool) -> io::Result<()> {
        if self.is_incomplete()? != is_incomplete {
            self.lock.set_len(is_incomplete.into())?;
            self.lock.sync_all()?;
        }
        Ok(())
    }

    pub(super) fn is_incomplete(&self) -> io::Result<bool> {
        Ok(self.lock.metadata()?.len() > 0)
    }

    pub fn set_aside(&self) -> io::Result<()> {
        fs::rename(&self.path, self.path.with_extension("damaged"))
    }
}

/// Ends an agent's quarantines in the data folder of a sidecar on policy files, running or not, and
/// returns them.
pub fn release(folder: &Path, agent: &str) -> anyhow::Result<Vec<Quarantine>> {
    let missing = || {
        format!("{} is no sidecar's data folder: a sidecar logs its own at start", folder.display())
    };
    let path = path_in(folder);
    ensure!(path.exists(), missing());
    let file = Locked::open(&path)?;
    let mut content = file.read()?.with_context(missing)?;
    ensure!(
        content.keeper == Keeper::Folder,
        "this sidecar follows a control plane: release the agent there, without --data"
    );
    let released = content.quarantines.extract_if(.., |_, held| held.agent == agent.trim());
    let released: Vec<_> = released.map(|(_, quarantine)| quarantine).collect();
    if !released.is_empty() {
        file.write(&content)?;
    }
    Ok(released)
}
