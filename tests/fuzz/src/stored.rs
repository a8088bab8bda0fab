//! What a sidecar reads from its own disk. Checksums are mended first, so that inputs get past them.

use std::{fs, sync::LazyLock};

use sidegate::{
    journal::{
        Entry, Gap, Origin,
        frame::{self, Frame},
    },
    policy::Call,
    sidecar::{DiskCopy, Incoming},
};
use tempfile::TempDir;

use crate::calls::decide;

/// From `start` on, each record is `marker` bytes, its length, its checksum and itself.
fn with_checksums(bytes: &[u8], start: usize, marker: usize) -> Vec<u8> {
    let mut mended = bytes.to_vec();
    let mut rest = mended.get_mut(start..).unwrap_or_default();
    while let Some((header, after)) = rest.split_at_mut_checked(marker + 8) {
        let length = u32::from_le_bytes(header[marker..][..4].try_into().unwrap());
        let Some((body, after)) = after.split_at_mut_checked(length as usize) else { break };
        header[marker + 4..].copy_from_slice(&crc32fast::hash(body).to_le_bytes());
        rest = after;
    }
    mended
}

pub fn spool(bytes: &[u8]) {
    let (origin, mut counted) = (Origin::default(), 0);
    for frame in frame::read(&with_checksums(bytes, 0, 4)) {
        match frame {
            Frame::Damaged(damaged) => counted += damaged,
            Frame::Record(record, body) => {
                counted += 12 + body.len();
                let _ = record.gap.map(|gap| Gap::new(&origin, gap).to_string());
                if let Some(entry) = Entry::new(&origin, record) {
                    let line = serde_json::to_string(&entry).unwrap();
                    assert!(!line.contains(['\n', '\r']), "{line:?}");
                    serde_json::from_str::<Entry>(&line).expect(&line);
                }
            }
        }
    }
    assert_eq!(counted, bytes.len());
}

pub fn snapshot(bytes: &[u8]) {
    static FOLDER: LazyLock<TempDir> = LazyLock::new(|| TempDir::new_in("target/fuzz").unwrap());
    let replay = || {
        let (mut incoming, mut snapshot, mut updates) = (Incoming::default(), None, 0);
        let agents = DiskCopy::in_folder(FOLDER.path()).replay(|chunk| {
            incoming.add(&chunk);
            if !chunk.more {
                snapshot = Some(std::mem::take(&mut incoming).compile(snapshot.as_ref())?);
                updates += 1;
            }
            Ok(())
        });
        Some(((agents.ok()?, updates), snapshot?))
    };
    let first_line = bytes.iter().position(|byte| *byte == b'\n').map_or(0, |end| end + 1);
    fs::write(FOLDER.path().join("snapshot"), with_checksums(bytes, first_line, 0)).unwrap();
    let Some((read, snapshot)) = replay() else { return };
    decide(&snapshot, Call { agent: "a".into(), ..Call::from_shorthand("bash:ls > b") });
    // Reading cuts off a torn end, and nothing else.
    assert_eq!(replay().map(|(again, _)| again), Some(read));
}
