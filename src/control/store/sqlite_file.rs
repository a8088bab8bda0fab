//! The files of a SQLite database. SQLite itself keeps writing to a file that has been deleted.

use std::{
    fs, io,
    os::unix::fs::MetadataExt,
    path::{Path, PathBuf},
    sync::{
        Mutex, PoisonError,
        atomic::{AtomicBool, Ordering},
    },
};

use sqlx::{AnyPool, Row};
use url::Url;

use crate::runtime::files;

pub(super) struct SqliteFile {
    path: PathBuf,
    /// The device and the inode at open.
    identity: (u64, u64),
    /// Those of the WAL that the writing connection has open.
    wal_identity: Mutex<Option<(u64, u64)>>,
    is_wal_truncation_scheduled: AtomicBool,
}

impl SqliteFile {
    /// Creates the file if it is absent.
    pub fn open(path: &Path) -> io::Result<Self> {
        let path = std::path::absolute(path)?;
        // SQLite would make it readable to all. Only a new file is opened, since closing one drops its locks.
        if let Err(error) = files::private().create_new(true).open(&path)
            && !path.exists()
        {
            return Err(error);
        }
        let identity = read_identity(&path)?;
        Ok(Self {
            path,
            identity,
            wal_identity: Mutex::default(),
            is_wal_truncation_scheduled: AtomicBool::new(false),
        })
    }

    /// With `mode=rw`, no connection creates an empty database after a deletion.
    pub fn get_url(&self) -> io::Result<String> {
        let url = Url::from_file_path(&self.path)
            .map_err(|()| io::Error::other(format!("{:?} is not a usable path", self.path)))?;
        Ok(format!("sqlite://{}?mode=rw", url.path()))
    }

    pub fn check_exists(&self) -> io::Result<()> {
        match read_identity(&self.path) {
            Ok(identity) if identity == self.identity => Ok(()),
            _ => Err(build_deleted_error(&self.path)),
        }
    }

    /// SQLite deletes the WAL with its last connection, so each new writing connection calls this.
    pub fn record_wal_identity(&self) -> io::Result<()> {
        let identity = read_identity(&self.get_wal_path()?)?;
        *self.wal_identity.lock().unwrap_or_else(PoisonError::into_inner) = Some(identity);
        Ok(())
    }

    /// Call this while the writing connection is open. A reader recreates a deleted WAL, so its existence proves nothing.
    pub fn check_wal_identity(&self) -> io::Result<()> {
        let wal_path = self.get_wal_path()?;
        let expected = *self.wal_identity.lock().unwrap_or_else(PoisonError::into_inner);
        match read_identity(&wal_path) {
            Ok(identity) if Some(identity) == expected => Ok(()),
            _ => Err(build_deleted_error(&wal_path)),
        }
    }

    fn get_wal_path(&self) -> io::Result<PathBuf> {
        // SQLite resolves symbolic links before it names the WAL.
        let mut wal_path = self.path.canonicalize()?.into_os_string();
        wal_path.push("-wal");
        Ok(wal_path.into())
    }

    pub fn schedule_wal_truncation(&self) {
        self.is_wal_truncation_scheduled.store(true, Ordering::SeqCst);
    }

    pub async fn truncate_wal_if_scheduled(&self, pool: &AnyPool) {
        if self.is_wal_truncation_scheduled.swap(false, Ordering::SeqCst)
            && !truncate_wal(pool).await.unwrap_or(false)
        {
            self.schedule_wal_truncation();
        }
    }
}

/// Returns false if another connection is using the WAL.
async fn truncate_wal(pool: &AnyPool) -> sqlx::Result<bool> {
    let mut connection = pool.acquire().await?;
    // The checkpoint blocks writers while it waits for readers, so its busy timeout is short.
    connection.close_on_drop();
    sqlx::raw_sql("PRAGMA busy_timeout = 200").execute(&mut *connection).await?;
    let result = sqlx::query("PRAGMA wal_checkpoint(TRUNCATE)").fetch_one(&mut *connection).await?;
    Ok(result.try_get::<i64, _>("busy")? == 0)
}

fn read_identity(path: &Path) -> io::Result<(u64, u64)> {
    fs::metadata(path).map(|metadata| (metadata.dev(), metadata.ino()))
}

fn build_deleted_error(path: &Path) -> io::Error {
    io::Error::other(format!(
        "{} was deleted or replaced while the control plane ran, so a write would be lost; \
         restore a backup and restart",
        path.display()
    ))
}
