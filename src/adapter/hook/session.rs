//! Records the directory in which a Codex session starts, since its later events do not carry it.

use std::{
    fs,
    io::ErrorKind,
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::Context;
use sha2::{Digest, Sha256};

use crate::runtime::files;

const RECORD_RETENTION: Duration = Duration::from_hours(30 * 24);

/// Only a resume replaces a record: the user may resume a session in another directory.
pub(super) fn record_root(session_id: &str, root: &str, is_resume: bool) -> anyhow::Result<()> {
    let directory = get_records_directory()?;
    files::create_data_dir(&directory)?;
    delete_expired_records(&directory)?;
    let record = directory.join(get_record_name(session_id));
    if is_resume || !record.exists() {
        files::replace(&record, root, 0o600)
            .with_context(|| format!("cannot write {}", record.display()))?;
    }
    Ok(())
}

pub(super) fn read_root(session_id: &str) -> anyhow::Result<Option<PathBuf>> {
    let Ok(directory) = get_records_directory() else { return Ok(None) };
    let record = directory.join(get_record_name(session_id));
    match fs::read_to_string(&record) {
        Ok(root) => Ok(Some(root.into())),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error).with_context(|| format!("cannot read {}", record.display())),
    }
}

/// It is in the data directory, which the `self` guard protects.
pub(super) fn get_records_directory() -> anyhow::Result<PathBuf> {
    Ok(files::default_data_dir()?.join("codex-sessions"))
}

fn get_record_name(session_id: &str) -> String {
    Sha256::digest(session_id).iter().map(|byte| format!("{byte:02x}")).collect()
}

fn delete_expired_records(directory: &Path) -> anyhow::Result<()> {
    for entry in fs::read_dir(directory)?.flatten() {
        let modified = entry.metadata().and_then(|metadata| metadata.modified());
        if modified.is_ok_and(|time| time.elapsed().is_ok_and(|age| age > RECORD_RETENTION)) {
            // Another session may be deleting it too.
            fs::remove_file(entry.path()).ok();
        }
    }
    Ok(())
}
