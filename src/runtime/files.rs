//! The data folder, and writes to it that survive a crash.

use std::{
    env,
    fs::{self, DirBuilder, File, OpenOptions, Permissions, TryLockError},
    io::{self, BufWriter, Write},
    os::unix::fs::{DirBuilderExt, MetadataExt, OpenOptionsExt, PermissionsExt, fchown},
    path::{Path, PathBuf},
};

use anyhow::Context;

/// `$XDG_DATA_HOME/sidegate`, or else `~/.local/share/sidegate`.
pub fn default_data_dir() -> anyhow::Result<PathBuf> {
    let base = env::var_os("XDG_DATA_HOME").map(PathBuf::from).filter(|path| path.is_absolute());
    let base = base.or_else(|| Some(env::home_dir()?.join(".local/share")));
    Ok(base.context("there is no home folder to keep data in: pass --data DIR")?.join("sidegate"))
}

/// Makes a folder that only this user can open, unless it exists.
pub fn create_data_dir(path: &Path) -> anyhow::Result<()> {
    DirBuilder::new().recursive(true).mode(0o700).create(path).with_context(|| {
        format!("cannot make the data folder {}; choose another with --data", path.display())
    })
}

/// Opens for writing, and creates with mode 0600.
pub fn private() -> OpenOptions {
    let mut options = OpenOptions::new();
    options.write(true).create(true).mode(0o600);
    options
}

/// Locks a file until the result is dropped or the process ends. `None` if another process has it.
pub fn try_lock(path: &Path) -> anyhow::Result<Option<File>> {
    let failed = || format!("cannot write {}; choose another folder with --data", path.display());
    let file = private().open(path).with_context(failed)?;
    match file.try_lock() {
        Ok(()) => Ok(Some(file)),
        Err(TryLockError::WouldBlock) => Ok(None),
        Err(TryLockError::Error(error)) => Err(error).with_context(failed),
    }
}

/// Replaces a file, whole or not at all, with mode 0600. It is on the disk when this returns.
pub fn write_durably(path: &Path, content: &[u8]) -> io::Result<()> {
    let mut draft = Draft::of(path)?;
    draft.write_all(content)?;
    draft.commit()
}

/// Makes the creation, rename or removal of the absolute `path` durable.
pub(crate) fn sync_parent_directory(path: &Path) -> io::Result<()> {
    path.parent().map_or(Ok(()), |directory| File::open(directory)?.sync_all())
}

/// Replaces a file of the user's, whole or not at all. It keeps its owner and mode, and a new one gets `mode`.
pub fn replace(path: &Path, text: &str, mode: u32) -> io::Result<()> {
    let mut draft = tempfile::Builder::new()
        .permissions(Permissions::from_mode(mode))
        .tempfile_in(path.parent().unwrap_or(path))?;
    if let Ok(old) = fs::metadata(path) {
        // A file that may not be written is not replaced either.
        File::options().write(true).open(path)?;
        fchown(&draft, Some(old.uid()), Some(old.gid()))?;
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.write_all(text.as_bytes())?;
    draft.as_file().sync_all()?;
    draft.persist(path)?;
    Ok(())
}

/// The next content of a file, written piece by piece. Dropped, it leaves the file as it was.
///
/// Its name is fixed, so that crashes leave no pile of drafts: a file must have one writer at a time.
pub struct Draft {
    out: BufWriter<File>,
    draft: PathBuf,
    target: PathBuf,
}

impl Draft {
    pub fn of(target: &Path) -> io::Result<Self> {
        let target = std::path::absolute(target)?;
        let draft = target.with_added_extension("draft");
        Ok(Self { out: BufWriter::new(private().truncate(true).open(&draft)?), draft, target })
    }

    /// Gets what is written so far onto the disk, which makes a later commit quick.
    pub fn sync(&mut self) -> io::Result<()> {
        self.out.flush()?;
        self.out.get_ref().sync_all()
    }

    /// Puts it in the file's place, durably.
    pub fn commit(mut self) -> io::Result<()> {
        self.sync()?;
        fs::rename(&self.draft, &self.target)?;
        sync_parent_directory(&self.target)
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        // After a commit there is nothing to remove.
        fs::remove_file(&self.draft).ok();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_abandoned_draft_leaves_the_private_file_as_it_was() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("state.json");
        write_durably(&path, b"first").unwrap();
        Draft::of(&path).unwrap().write_all(b"second").unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"first");
        assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o777, 0o600);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
