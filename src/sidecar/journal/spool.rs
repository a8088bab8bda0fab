//! The bounded queue on disk between deciding and shipping.
//!
//! A record is written, not synced, before its answer goes out, so it outlives the process. The shipper
//! syncs what it cannot ship. Each run starts a new segment, so nothing is ever written after a torn tail.

use std::{
    collections::VecDeque,
    fs::{self, DirBuilder, File},
    io::{self, Seek},
    os::unix::fs::{DirBuilderExt, FileExt, MetadataExt},
    path::{Path, PathBuf},
};

use anyhow::Context;

use super::{WhenFull, segment::Segment};
use crate::{
    journal::frame,
    proto::{JournalGap, JournalRecord},
    runtime::files,
    sidecar::follow::SNAPSHOT_FILE,
};

/// A segment is shipped in one message, and is the unit in which the oldest records are dropped.
pub const SEGMENT_BYTES: u64 = 2 << 20;

/// Left free on the disk, beyond what it takes to write the snapshot anew.
const SPARE_BYTES: u64 = 256 << 10;

pub struct Spool {
    folder: PathBuf,
    capacity: u64,
    when_full: WhenFull,
    /// Oldest first.
    segments: VecDeque<Segment>,
    /// The file of the last segment while it takes records, and the length that it may reach.
    open: Option<(File, u64)>,
    /// What has been lost and not yet written down as a gap.
    lost: Option<JournalGap>,
    /// The last record found no room.
    is_refusing: bool,
}

impl Spool {
    /// Opens the folder `spool` in a data folder that this process has locked.
    pub fn open(data: &Path, capacity: u64, when_full: WhenFull) -> anyhow::Result<Self> {
        let folder = data.join("spool");
        let segments = create_folder(&folder)
            .map_err(anyhow::Error::from)
            .and_then(|()| Segment::list(&folder))
            .with_context(|| format!("cannot open the journal's spool {}", folder.display()))?
            .into();
        Ok(Self {
            folder,
            capacity,
            when_full,
            segments,
            open: None,
            lost: None,
            is_refusing: false,
        })
    }

    /// Writes the frames of some `entries`. If they find no room, they are counted in a gap.
    pub fn append(&mut self, frames: &[u8], entries: JournalGap) -> io::Result<()> {
        let mut written = self.write(frames);
        while written.as_ref().is_err_and(is_full) && self.drop_oldest() {
            written = self.write(frames);
        }
        if let Err(error) = &written {
            entries.add_to(&mut self.lost);
            // The first loss is written down at once, and the rest when there is room again.
            if !self.is_refusing {
                tracing::error!(%error, "the journal's spool takes no more entries");
                self.write_gap();
            }
        } else {
            self.write_gap();
        }
        self.is_refusing = written.is_err();
        written
    }

    /// The oldest segment with something to ship.
    pub fn unshipped(&mut self) -> Option<Segment> {
        self.remove_shipped();
        // A moved file is still linked, so a write does not notice it.
        if self.segments.back().is_some_and(|last| !last.path.exists()) {
            self.restore_open_segment().ok();
        }
        if self.segments.iter().all(|segment| segment.shipped == segment.length) {
            self.write_gap();
        }
        self.segments.front().filter(|segment| segment.shipped < segment.length).cloned()
    }

    /// Notes that the control plane has the first `stored` bytes of a segment.
    pub fn acknowledge(&mut self, shipped: &Segment, stored: u64) {
        if let Some(segment) = self.segments.front_mut().filter(|front| front.id == shipped.id) {
            segment.shipped = stored.min(segment.length);
        }
        self.remove_shipped();
    }

    /// Whether a segment waits that will grow no more, so that nothing is gained by waiting.
    pub fn has_backlog(&self) -> bool {
        self.segments.len() > usize::from(self.open.is_some())
    }

    /// Writes down what was lost, and ends the last segment, so that it goes once it is shipped.
    pub fn seal(&mut self) {
        self.write_gap();
        self.open = None;
    }

    /// Reports a loss that happened before this process started.
    pub fn record_gap(&mut self, gap: JournalGap) {
        gap.add_to(&mut self.lost);
        self.write_gap();
    }

    /// The paths to sync so that every unshipped byte survives a power loss. They then count as synced.
    pub fn take_unsynced_paths(&mut self) -> Vec<PathBuf> {
        let unsynced = self
            .segments
            .iter_mut()
            .filter(|segment| segment.length > segment.synced.max(segment.shipped));
        let mut paths: Vec<_> = unsynced
            .map(|segment| {
                segment.synced = segment.length;
                segment.path.clone()
            })
            .collect();
        paths.extend((!paths.is_empty()).then(|| self.folder.clone()));
        paths
    }

    /// The bytes that the control plane has not acknowledged.
    pub fn waiting_bytes(&self) -> u64 {
        self.segments.iter().map(|segment| segment.length - segment.shipped).sum()
    }

    fn write(&mut self, frame: &[u8]) -> io::Result<()> {
        // A write to a deleted file succeeds, and records nothing.
        if self
            .open
            .as_ref()
            .is_some_and(|(file, _)| !file.metadata().is_ok_and(|metadata| metadata.nlink() > 0))
        {
            self.restore_open_segment()?;
        }
        let length = frame.len() as u64;
        let fits = |((_, limit), last): (&(File, u64), &Segment)| last.length + length <= *limit;
        if !self.open.as_ref().zip(self.segments.back()).is_some_and(fits) {
            self.remove_shipped();
            let used = self.segments.iter().map(|segment| segment.length).sum();
            let room = self.room(used)?;
            if room < length {
                return Err(io::ErrorKind::StorageFull.into());
            }
            // An eighth of all the space there is, so that dropping one keeps most entries.
            self.start_segment(((used + room) / 8).min(SEGMENT_BYTES).clamp(length, room))?;
        }
        self.write_to_open(frame)
    }

    /// Copies the open segment, whose path is gone, back to that path. On an error no segment is open.
    fn restore_open_segment(&mut self) -> io::Result<()> {
        let Some(((mut deleted, limit), last)) = self.open.take().zip(self.segments.back_mut())
        else {
            return Ok(());
        };
        tracing::warn!(path = ?last.path, "the journal's open spool segment was deleted or moved, so it is written again");
        create_folder(&self.folder)?;
        let mut file = files::private().read(true).truncate(true).open(&last.path)?;
        deleted.rewind()?;
        io::copy(&mut deleted, &mut file)?;
        last.synced = 0;
        self.open = Some((file, limit));
        Ok(())
    }

    fn write_to_open(&mut self, frame: &[u8]) -> io::Result<()> {
        let ((file, _), last) =
            self.open.as_ref().zip(self.segments.back_mut()).ok_or(io::ErrorKind::NotFound)?;
        if let Err(error) = file.write_all_at(frame, last.length) {
            file.set_len(last.length).ok();
            self.open = None;
            return Err(error);
        }
        last.length += frame.len() as u64;
        Ok(())
    }

    /// A gap is a few bytes, and may go past the spool's bounds.
    fn write_gap(&mut self) {
        let Some(gap) = self.lost else { return };
        let mut frame = Vec::new();
        frame::write(
            &JournalRecord { time: gap.until, gap: Some(gap), ..Default::default() },
            &mut frame,
        );
        if (self.open.is_some() || self.start_segment(0).is_ok())
            && self.write_to_open(&frame).is_ok()
        {
            self.lost = None;
        }
    }

    fn start_segment(&mut self, limit: u64) -> io::Result<()> {
        // An empty one is left where the disk took a file and no bytes.
        if let Some(empty) = self.segments.pop_back_if(|last| last.length == 0) {
            self.open = None;
            remove(&empty);
        }
        let segment =
            Segment::new(&self.folder, self.segments.back().map_or(0, |last| last.number + 1));
        self.open = Some((files::private().read(true).open(&segment.path)?, limit));
        self.segments.push_back(segment);
        Ok(())
    }

    /// How many more bytes the capacity and the disk allow.
    fn room(&self, used: u64) -> io::Result<u64> {
        let Some(room) = self.capacity.checked_sub(used) else { return Ok(0) };
        create_folder(&self.folder)?;
        let disk = rustix::fs::statvfs(&self.folder)?;
        let snapshot = fs::metadata(self.folder.with_file_name(SNAPSHOT_FILE));
        let reserve = SPARE_BYTES + 2 * snapshot.map_or(0, |snapshot| snapshot.len());
        Ok(room.min(disk.f_bavail.saturating_mul(disk.f_frsize).saturating_sub(reserve)))
    }

    /// Gives up the oldest segment, if it is shipped or the operator has chosen to lose it.
    fn drop_oldest(&mut self) -> bool {
        let may_lose = self.when_full == WhenFull::Drop;
        let Some(oldest) =
            self.segments.pop_front_if(|oldest| may_lose || oldest.shipped == oldest.length)
        else {
            return false;
        };
        if self.segments.is_empty() {
            self.open = None;
        }
        if oldest.shipped < oldest.length {
            if !self.is_refusing {
                tracing::warn!("the journal's spool is full, so its oldest entries are dropped");
            }
            oldest.count_as_lost(&mut self.lost);
            if self.open.is_some() {
                self.write_gap();
            }
        }
        remove(&oldest);
        true
    }

    fn remove_shipped(&mut self) {
        while self.has_backlog()
            && let Some(done) = self.segments.pop_front_if(|front| front.shipped == front.length)
        {
            remove(&done);
        }
    }
}

fn create_folder(folder: &Path) -> io::Result<()> {
    DirBuilder::new().recursive(true).mode(0o700).create(folder)
}

fn is_full(error: &io::Error) -> bool {
    use io::ErrorKind::{FileTooLarge, QuotaExceeded, StorageFull};
    matches!(error.kind(), StorageFull | QuotaExceeded | FileTooLarge)
}

/// One that stays is shipped again by the next run, and skipped by the control plane.
fn remove(segment: &Segment) {
    fs::remove_file(&segment.path).ok();
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        journal::frame::Frame,
        proto::{DecideRequest, GapCause},
    };

    const CAPACITY: u64 = 16 << 10;

    fn append(spool: &mut Spool, time: i64) -> bool {
        let request = Some(DecideRequest { tool: "t".repeat(100), ..Default::default() });
        let mut bytes = Vec::new();
        frame::write(&JournalRecord { time, request, ..Default::default() }, &mut bytes);
        spool.append(&bytes, JournalGap::of_entry(time, GapCause::Full)).is_ok()
    }

    /// The times of the entries, and the sum of the gaps.
    fn ship(spool: &mut Spool) -> (Vec<i64>, JournalGap) {
        let (mut times, mut lost) = (Vec::new(), None);
        while let Some(segment) = spool.unshipped() {
            let frames = segment.read_unshipped(u64::MAX).unwrap();
            for frame in frame::read(&frames) {
                match frame {
                    Frame::Record(JournalRecord { gap: Some(gap), .. }, _) => gap.add_to(&mut lost),
                    Frame::Record(record, _) => times.push(record.time),
                    Frame::Damaged(bytes) => JournalGap::of_damage(0, 0, bytes).add_to(&mut lost),
                }
            }
            spool.acknowledge(&segment, segment.length);
        }
        (times, lost.unwrap_or_default())
    }

    fn bytes_on_disk(data: &Path) -> u64 {
        Segment::list(&data.join("spool")).unwrap().iter().map(|segment| segment.length).sum()
    }

    #[test]
    fn a_full_spool_keeps_the_newest_and_counts_every_other_entry_across_restarts() {
        let data = tempfile::tempdir().unwrap();
        for run in 0..3 {
            let mut spool = Spool::open(data.path(), CAPACITY, WhenFull::Drop).unwrap();
            assert!((run * 500..(run + 1) * 500).all(|time| append(&mut spool, time)));
            assert!(bytes_on_disk(data.path()) < CAPACITY + 100);
        }
        let (times, gap) = ship(&mut Spool::open(data.path(), CAPACITY, WhenFull::Drop).unwrap());
        assert!(times.len() > 100);
        assert_eq!(times, Vec::from_iter(gap.entries as i64..1500));
        assert_eq!((gap.since, gap.until, gap.cause()), (0, times[0] - 1, GapCause::Full));
        assert_eq!(bytes_on_disk(data.path()), 0);
    }

    #[test]
    fn set_to_deny_it_keeps_the_oldest_and_takes_more_once_they_are_shipped() {
        let data = tempfile::tempdir().unwrap();
        let mut spool = Spool::open(data.path(), CAPACITY, WhenFull::Deny).unwrap();
        let kept: Vec<_> = (0..500).filter(|&time| append(&mut spool, time)).collect();
        assert!(bytes_on_disk(data.path()) < CAPACITY + 100);
        let (times, gap) = ship(&mut spool);
        assert_eq!((&times, times[0], gap.entries as usize), (&kept, 0, 500 - kept.len()));
        assert!(append(&mut spool, 500));
    }

    #[test]
    fn a_segment_that_vanishes_is_reported_and_the_rest_are_shipped() {
        let data = tempfile::tempdir().unwrap();
        let mut spool = Spool::open(data.path(), CAPACITY, WhenFull::Drop).unwrap();
        assert!((0..50).all(|time| append(&mut spool, time)));
        let oldest = spool.unshipped().unwrap();
        fs::remove_file(&oldest.path).unwrap();
        let (times, gap) = ship(&mut spool);
        assert_eq!((times.last(), gap.damaged_bytes), (Some(&49), oldest.length));
    }

    #[test]
    fn deleted_or_moved_directory_loses_no_entry_of_the_open_segment() {
        let parent = tempfile::tempdir().unwrap();
        let data = parent.path().join("data");
        let mut spool = Spool::open(&data, 1 << 20, WhenFull::Deny).unwrap();
        assert!(append(&mut spool, 0));
        fs::remove_dir_all(&data).unwrap();
        assert!(append(&mut spool, 1));
        assert_eq!(bytes_on_disk(&data), spool.waiting_bytes());
        fs::rename(&data, parent.path().join("moved")).unwrap();
        assert!(append(&mut spool, 2));
        assert_eq!(ship(&mut spool), (vec![0, 1, 2], JournalGap::default()));

        fs::remove_dir_all(&data).unwrap();
        fs::write(&data, "a file, so that the directory cannot be created").unwrap();
        assert!(!append(&mut spool, 3) && !append(&mut spool, 4));
    }

    #[test]
    fn only_unshipped_bytes_are_synced_and_only_once() {
        let data = tempfile::tempdir().unwrap();
        let mut spool = Spool::open(data.path(), CAPACITY, WhenFull::Deny).unwrap();
        assert!(append(&mut spool, 0));
        assert_eq!(
            spool.take_unsynced_paths(),
            [spool.unshipped().unwrap().path, data.path().join("spool")]
        );
        assert!(spool.take_unsynced_paths().is_empty() && append(&mut spool, 1));
        ship(&mut spool);
        assert!(spool.take_unsynced_paths().is_empty());
    }

    #[test]
    fn a_newer_format_is_refused_and_left_alone() {
        let data = tempfile::tempdir().unwrap();
        create_folder(&data.path().join("spool")).unwrap();
        let newer = Segment::new(&data.path().join("spool"), 0).path.with_extension("v2");
        fs::write(&newer, "later").unwrap();
        let error = Spool::open(data.path(), CAPACITY, WhenFull::Drop).err().unwrap();
        assert!(format!("{error:#}").contains("upgrade"), "{error:#}");
        assert_eq!(fs::read(newer).unwrap(), b"later");
    }
}
