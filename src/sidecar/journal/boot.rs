//! Detects that the machine went down under a running sidecar, which loses the spool's unsynced bytes.

use std::{
    fs,
    path::{Path, PathBuf},
};

use jiff::Timestamp;

use crate::{
    proto::{GapCause, JournalGap},
    runtime::files,
};

const BOOT_ID_PATH: &str = "/proc/sys/kernel/random/boot_id";

/// A file that holds the kernel's boot id for as long as the spool may have unsynced bytes.
pub struct BootMarker(PathBuf);

impl BootMarker {
    /// Writes the marker. Also returns a gap if it replaced one from an earlier boot.
    pub fn create(data_directory: &Path) -> (Self, Option<JournalGap>) {
        let marker = Self(data_directory.join("spool.boot"));
        // Only Linux has a boot id.
        let Ok(boot_id) = fs::read(BOOT_ID_PATH) else { return (marker, None) };
        let is_stale = fs::read(&marker.0).is_ok_and(|previous_id| previous_id != boot_id);
        let gap = is_stale.then(|| {
            let now = Timestamp::now();
            let modified = fs::metadata(&marker.0).and_then(|metadata| metadata.modified());
            let started =
                modified.ok().and_then(|time| Timestamp::try_from(time).ok()).unwrap_or(now);
            JournalGap {
                since: started.min(now).as_microsecond(),
                until: now.as_microsecond(),
                cause: GapCause::Interrupted.into(),
                ..JournalGap::default()
            }
        });
        if let Err(error) = files::write_durably(&marker.0, &boot_id) {
            tracing::warn!(%error, "cannot write the spool's boot marker, so a power loss would go unreported");
        }
        (marker, gap)
    }

    /// Call this once every entry is shipped or synced.
    pub fn remove_file(self) {
        fs::remove_file(self.0).ok();
    }
}
