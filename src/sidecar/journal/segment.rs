//! One file of the spool: framed records and nothing else.
//!
//! Its name is `NUMBER_UUID.vVERSION`, where damage to the content cannot reach. The number gives
//! the order. The UUID is how the control plane knows what it has had before. It is version 7,
//! and its time is a lower bound for entries that are too damaged to have one.

use std::{
    fs::{self, File},
    io::{self, Read, Seek, SeekFrom},
    path::{Path, PathBuf},
};

use anyhow::ensure;
use jiff::Timestamp;
use uuid::Uuid;

use crate::{
    journal::frame::{self, Frame},
    proto::{GapCause, JournalGap},
};

const VERSION: u32 = 1;

#[derive(Clone)]
pub struct Segment {
    pub path: PathBuf,
    pub number: u64,
    pub id: Uuid,
    pub length: u64,
    /// How much of it the control plane has acknowledged to this process.
    pub shipped: u64,
    /// How much of it this process has synced to disk.
    pub synced: u64,
}

impl Segment {
    pub fn new(folder: &Path, number: u64) -> Self {
        let id = Uuid::now_v7();
        let path = folder.join(format!("{number:012}_{id}.v{VERSION}"));
        Self { path, number, id, length: 0, shipped: 0, synced: 0 }
    }

    /// What earlier runs left, oldest first.
    pub fn list(folder: &Path) -> anyhow::Result<Vec<Self>> {
        let mut segments = Vec::new();
        for file in fs::read_dir(folder)? {
            let path = file?.path();
            let Some((number, id, version)) = parse_name(&path) else { continue };
            ensure!(
                version <= VERSION,
                "{} has format {version}, and this sidegate reads up to {VERSION}: upgrade it",
                path.display()
            );
            segments.push(Self {
                length: path.metadata()?.len(),
                path,
                number,
                id,
                shipped: 0,
                synced: 0,
            });
        }
        segments.sort_by_key(|segment| segment.number);
        Ok(segments)
    }

    /// At most `limit` of the bytes that are not yet shipped. Where the file has been shortened or
    /// removed they are zeros, which every reader reports as damage.
    pub fn read_unshipped(&self, limit: u64) -> io::Result<Vec<u8>> {
        let length = limit.min(self.length - self.shipped);
        let mut frames = Vec::with_capacity(length as usize);
        match File::open(&self.path) {
            Ok(mut file) => {
                file.seek(SeekFrom::Start(self.shipped))?;
                file.take(length).read_to_end(&mut frames)?;
            }
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            Err(error) => return Err(error),
        }
        frames.resize(length as usize, 0);
        Ok(frames)
    }

    /// Adds to `lost` what would be missing without this segment, its own gaps included.
    pub fn count_as_lost(&self, lost: &mut Option<JournalGap>) {
        let frames = self.read_unshipped(u64::MAX).unwrap_or_default();
        let mut damaged = (self.length - self.shipped) as usize - frames.len();
        let mut time = Timestamp::now().as_microsecond();
        for frame in frame::read(&frames) {
            match frame {
                Frame::Record(record, _) => {
                    time = record.time;
                    record.gap.unwrap_or(JournalGap::of_entry(time, GapCause::Full)).add_to(lost);
                }
                Frame::Damaged(bytes) => damaged += bytes,
            }
        }
        if damaged > 0 {
            JournalGap::of_damage(time, time, damaged).add_to(lost);
        }
    }
}

fn parse_name(path: &Path) -> Option<(u64, Uuid, u32)> {
    let (number, rest) = path.file_name()?.to_str()?.split_once('_')?;
    let (id, version) = rest.split_once(".v")?;
    Some((number.parse().ok()?, id.parse().ok()?, version.parse().ok()?))
}
