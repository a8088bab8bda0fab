//! The record of what `init` changed, from which `--undo` reverts it.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs::{self, File},
    io::ErrorKind,
    ops::Deref,
    path::{Path, PathBuf},
};

use anyhow::{Context, ensure};
use serde::{Deserialize, Serialize};

use super::{print_line, service::Manager, settings::Overrides};
use crate::{control::store::Store, runtime::files};

/// It is in the default data directory, which the `self` guard protects and only its owner can
/// read: the backups of the hosts' settings can hold API keys.
const STATE_FILE: &str = "init.json";
const FORMAT_VERSION: u32 = 1;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct State {
    version: u32,
    pub overrides: Overrides,
    /// The content of each starter policy, as written.
    pub policies: BTreeMap<PathBuf, String>,
    pub service: Option<ServiceRecord>,
    /// By settings file.
    pub hooks: BTreeMap<PathBuf, HookRecord>,
    /// The data directories whose store was set up by `init`. Like the stores, this outlives an undo.
    pub stores: BTreeSet<PathBuf>,
    created_directories: BTreeSet<PathBuf>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct ServiceRecord {
    pub manager: Manager,
    pub path: PathBuf,
    pub content: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct HookRecord {
    pub host: String,
    pub commands: BTreeSet<String>,
    /// `None` if the settings file did not exist.
    pub original_content: Option<String>,
    /// While the file has this content, `original_content` can replace it without loss.
    pub installed_content: Option<String>,
}

impl State {
    pub fn has_changes(&self) -> bool {
        !self.policies.is_empty() || self.service.is_some() || !self.hooks.is_empty()
    }
}

pub(super) struct StateFile {
    path: PathBuf,
    state: State,
    /// On the data directory, against a concurrent `init`.
    _lock: File,
}

impl Deref for StateFile {
    type Target = State;

    fn deref(&self) -> &State {
        &self.state
    }
}

impl StateFile {
    pub fn open() -> anyhow::Result<Self> {
        let directory = files::default_data_dir()?;
        let path = directory.join(STATE_FILE);
        let missing_directories = list_missing_parents(&path);
        files::create_data_dir(&directory)?;
        let lock = File::open(&directory).and_then(|file| file.lock().map(|()| file));
        let _lock = lock.with_context(|| format!("cannot lock {}", directory.display()))?;
        let mut state = match read_optional(&path)? {
            Some(json) => serde_json::from_str(&json)
                .with_context(|| format!("cannot parse {}", path.display()))?,
            None => State { version: FORMAT_VERSION, ..State::default() },
        };
        ensure!(
            state.version == FORMAT_VERSION,
            "{} has format version {}, and this release reads version {FORMAT_VERSION}",
            path.display(),
            state.version
        );
        state.created_directories.extend(missing_directories);
        Ok(Self { path, state, _lock })
    }

    /// Applies `change` and saves the result.
    pub fn update(&mut self, change: impl FnOnce(&mut State)) -> anyhow::Result<()> {
        change(&mut self.state);
        files::write_durably(&self.path, &serde_json::to_vec_pretty(&self.state)?)
            .with_context(|| format!("cannot write {}", self.path.display()))
    }

    /// Creates the missing parent directories of `path`, and records them.
    pub fn create_parents(&mut self, path: &Path) -> anyhow::Result<()> {
        self.update(|state| state.created_directories.extend(list_missing_parents(path)))?;
        let result = path.parent().map_or(Ok(()), fs::create_dir_all);
        result.with_context(|| format!("cannot create the directory of {}", path.display()))
    }

    pub fn write_file(&mut self, path: &Path, content: &str) -> anyhow::Result<()> {
        self.create_parents(path)?;
        files::replace(path, content, 0o644)
            .with_context(|| format!("cannot write {}", path.display()))
    }

    /// Ends an undo: removes the created directories that are empty, and the record itself.
    pub fn clear(mut self) -> anyhow::Result<()> {
        let State { mut stores, created_directories, .. } = std::mem::take(&mut self.state);
        stores.retain(|directory| directory.join(Store::FILE).exists());
        for directory in &stores {
            print_line(&format!("Kept the journal and the store in {}.", directory.display()));
        }
        if !stores.is_empty() {
            self.update(|state| (state.version, state.stores) = (FORMAT_VERSION, stores))?;
        } else if self.path.exists() {
            remove_file(&self.path)?;
        }
        // Children sort after their parents. A directory that is not empty stays.
        for directory in created_directories.iter().rev() {
            fs::remove_dir(directory).ok();
        }
        Ok(())
    }
}

fn list_missing_parents(path: &Path) -> Vec<PathBuf> {
    path.ancestors().skip(1).take_while(|parent| !is_present(parent)).map(Into::into).collect()
}

/// Unlike [`Path::exists`], true for a dangling symlink.
pub(super) fn is_present(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// Whether `path` is still the regular file that `init` wrote with `content`.
pub(super) fn is_unmodified(path: &Path, content: &str) -> bool {
    !path.is_symlink() && fs::read(path).is_ok_and(|bytes| bytes == content.as_bytes())
}

/// `None` if `path` does not exist.
pub(super) fn read_optional(path: &Path) -> anyhow::Result<Option<String>> {
    match fs::read_to_string(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        result => result.map(Some).with_context(|| format!("cannot read {}", path.display())),
    }
}

pub(super) fn remove_file(path: &Path) -> anyhow::Result<()> {
    fs::remove_file(path).with_context(|| format!("cannot remove {}", path.display()))
}
