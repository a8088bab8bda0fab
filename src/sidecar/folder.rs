//! The sidecar's data folder, and who may use it.

use std::{
    fs::{self, File},
    os::unix::fs::MetadataExt,
    path::{self, Path, PathBuf},
    time::UNIX_EPOCH,
};

use anyhow::Context;
use sha2::{Digest, Sha256};
use uuid::Uuid;

use super::{Config, PolicySource};
use crate::{engine::OwnPaths, runtime::files, target::host_settings::HostSettings};

const LOCK: &str = "sidecar.lock";
const ID: &str = "sidecar.id";

pub struct Folder {
    pub path: PathBuf,
    _lock: Option<File>,
}

impl Folder {
    /// A folder that was named is for one process. Without a name, the sidecar's source of policy
    /// picks one, so that a restart finds it again wherever it listens.
    pub fn open(config: &Config) -> anyhow::Result<Self> {
        if let Some(path) = &config.data {
            return Self::claim(path::absolute(path)?)?.with_context(|| {
                format!("another sidecar uses {}: give each its own --data", path.display())
            });
        }
        match &config.source {
            // They keep only quarantines, which sidecars on one policy do well to share.
            PolicySource::Files(paths) => {
                let company = path::absolute(paths.first().context("there is no policy file")?)?;
                let path = default_path("files", company.as_os_str().as_encoded_bytes())?;
                files::create_data_dir(&path)?;
                Ok(Self { path, _lock: None })
            }
            PolicySource::Control(upstream) => {
                let key = format!("{} {}", upstream.remote, config.agents.join(" "));
                let stem = default_path("control", key.as_bytes())?;
                let slots = (1..=u16::MAX).map(|slot| stem.with_extension(slot.to_string()));
                let free = slots.map(Self::claim).find_map(Result::transpose);
                free.context("every default data folder is in use: pass --data")?
            }
        }
    }

    fn claim(path: PathBuf) -> anyhow::Result<Option<Self>> {
        files::create_data_dir(&path)?;
        Ok(files::try_lock(&path.join(LOCK))?.map(|lock| Self { path, _lock: Some(lock) }))
    }

    /// What the control plane knows this sidecar by, across restarts.
    pub fn sidecar_id(&self) -> String {
        let path = self.path.join(ID);
        let saved = fs::read_to_string(&path).ok().and_then(|id| Uuid::try_parse(id.trim()).ok());
        let id = saved.unwrap_or_else(Uuid::new_v4).to_string();
        if saved.is_none()
            && let Err(error) = files::write_durably(&path, id.as_bytes())
        {
            tracing::error!(?path, %error, "cannot save the sidecar's id");
        }
        id
    }

    /// The directory's inode and creation time, which a copy of the directory does not keep.
    pub fn get_directory_id(&self) -> std::io::Result<String> {
        let metadata = fs::metadata(&self.path)?;
        let created = metadata.created().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
        Ok(format!("{}-{}", metadata.ino(), created.unwrap_or_default().as_nanos()))
    }
}

fn default_path(kind: &str, key: &[u8]) -> anyhow::Result<PathBuf> {
    let name = format!("{kind}-{}", hex::encode(&Sha256::digest(key)[..6]));
    Ok(files::default_data_dir()?.join("sidecars").join(name))
}

/// What the `self` guard protects: these paths as given and as their links resolve, and the default
/// data folder, where a control plane on this machine keeps its key.
pub fn own_paths(data: &[PathBuf], policy_files: &[PathBuf]) -> OwnPaths {
    let default = files::default_data_dir().ok();
    OwnPaths {
        data: data.iter().chain(&default).flat_map(|path| spellings(path)).collect(),
        policy_files: policy_files.iter().flat_map(|path| spellings(path)).collect(),
        host_settings: (HostSettings::ALL.iter().flat_map(HostSettings::list_moved_files))
            .flat_map(|path| spellings(&path))
            .collect(),
    }
}

fn spellings(path: &Path) -> Vec<String> {
    let found = [path::absolute(path), path.canonicalize()].into_iter().flatten();
    let mut spellings: Vec<_> = found.map(|path| path.to_string_lossy().into_owned()).collect();
    spellings.dedup();
    spellings
}
