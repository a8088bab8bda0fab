//! The journal of a sidecar that has no control plane: a file of JSON Lines.

use std::{
    fs::{self, File, Metadata},
    io::{self, Write},
    os::unix::fs::{FileExt, MetadataExt},
    path::{Path, PathBuf},
};

use anyhow::Context;
use parking_lot::Mutex;

use crate::{
    journal::{Entry, Gap, Line, Origin},
    proto::{JournalGap, JournalRecord},
    runtime::files,
};

pub struct Lines {
    path: PathBuf,
    origin: Origin,
    output: Mutex<Output>,
}

struct Output {
    file: File,
    /// The device and inode of `file`.
    identity: (u64, u64),
    /// The file may end inside a line, so the next must start a new one.
    is_torn: bool,
    lost: Option<JournalGap>,
}

impl Lines {
    pub fn open(path: &Path, origin: Origin) -> anyhow::Result<Self> {
        let output = Output::open(path)
            .with_context(|| format!("cannot write the journal {}", path.display()))?;
        Ok(Self { path: path.into(), origin, output: output.into() })
    }

    pub fn encode(&self, record: &JournalRecord) -> io::Result<Vec<u8>> {
        let entry = Entry::new(&self.origin, record.clone()).ok_or(io::ErrorKind::InvalidData)?;
        encode(&Line::Entry(entry.into()))
    }

    /// Entries that cannot be written are counted in a gap, which comes before the next that can.
    pub fn append(&self, lines: &[u8], entries: JournalGap) -> io::Result<()> {
        let mut output = self.output.lock();
        let written = output
            .reopen_if_replaced(&self.path)
            .and_then(|()| output.write_gap(&self.origin))
            .and_then(|()| output.write(lines));
        if let Err(error) = &written {
            if output.lost.is_none() {
                tracing::error!(%error, "the journal file takes no more entries");
            }
            entries.add_to(&mut output.lost);
        }
        written
    }
}

fn get_identity(metadata: &Metadata) -> (u64, u64) {
    (metadata.dev(), metadata.ino())
}

impl Output {
    fn open(path: &Path) -> io::Result<Self> {
        let file = files::private().append(true).open(path)?;
        let (metadata, mut last) = (file.metadata()?, *b"\n");
        if let Some(end) = metadata.len().checked_sub(1) {
            File::open(path).and_then(|file| file.read_exact_at(&mut last, end)).ok();
        }
        Ok(Self { file, identity: get_identity(&metadata), is_torn: last != *b"\n", lost: None })
    }

    /// Follows `path` after a rotation or a deletion.
    fn reopen_if_replaced(&mut self, path: &Path) -> io::Result<()> {
        if !fs::metadata(path).is_ok_and(|metadata| get_identity(&metadata) == self.identity) {
            *self = Self { lost: self.lost, ..Self::open(path)? };
        }
        Ok(())
    }

    fn write_gap(&mut self, origin: &Origin) -> io::Result<()> {
        if let Some(gap) = self.lost {
            self.write(&encode(&Line::Gap { gap: Gap::new(origin, gap) })?)?;
            self.lost = None;
        }
        Ok(())
    }

    /// Whole lines in one write, so that several sidecars can share a file.
    fn write(&mut self, lines: &[u8]) -> io::Result<()> {
        if self.is_torn {
            self.file.write_all(b"\n")?;
            self.is_torn = false;
        }
        let start = self.file.write(lines)?;
        let written = self.file.write_all(&lines[start..]);
        self.is_torn = written.is_err();
        written
    }
}

fn encode(line: &Line) -> io::Result<Vec<u8>> {
    let mut text = Vec::with_capacity(512);
    serde_json::to_writer(&mut text, line)?;
    text.push(b'\n');
    Ok(text)
}
