//! The layout of the follower's files: a line with the format's version, then checksummed records.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, ErrorKind, Read, Write},
    marker::PhantomData,
    os::unix::fs::FileExt,
    path::Path,
    sync::Arc,
};

use anyhow::Context;
use bytes::Bytes;
use serde::{Serialize, de::DeserializeOwned};

use crate::runtime::files;

const NAME: &str = "sidegate policy copy, version ";
const VERSION: u32 = 1;

#[derive(Debug, thiserror::Error)]
#[error("{0} has format version {1}: it needs a newer Sidegate, or another --data folder")]
pub struct TooNew(String, u32);

pub fn write_header(out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{NAME}{VERSION}")
}

/// A record is its length and its CRC-32, each four bytes with the lowest first, and then itself.
pub fn write(out: &mut impl Write, record: &[u8]) -> io::Result<()> {
    let length = u32::try_from(record.len()).map_err(io::Error::other)?;
    out.write_all(&[length, crc32fast::hash(record)].map(u32::to_le_bytes).concat())?;
    out.write_all(record)
}

pub struct Reader {
    input: BufReader<File>,
    /// Where the last whole record ended.
    pub offset: u64,
}

impl Reader {
    /// `None` if there is no such file.
    pub fn open(path: &Path) -> anyhow::Result<Option<Self>> {
        let mut input = match File::open(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            file => BufReader::new(file?),
        };
        let mut line = String::new();
        let offset = (&mut input).take(64).read_line(&mut line)? as u64;
        match line.strip_prefix(NAME).and_then(|version| version.trim_end().parse().ok()) {
            Some(VERSION) => Ok(Some(Self { input, offset })),
            Some(newer @ VERSION..) => Err(TooNew(path.display().to_string(), newer).into()),
            _ => anyhow::bail!("the first line of {} is damaged", path.display()),
        }
    }

    /// `None` at the end, and at a last record that a crash cut short.
    pub fn next(&mut self) -> io::Result<Option<Bytes>> {
        let mut head = [[0; 4]; 2];
        match self.input.read_exact(head.as_flattened_mut()) {
            Err(error) if error.kind() == ErrorKind::UnexpectedEof => return Ok(None),
            read => read?,
        }
        let [length, checksum] = head.map(u32::from_le_bytes);
        // The length is not yet known to be sound, so it reserves only so much.
        let mut record = Vec::with_capacity(length.min(1 << 22) as usize);
        if (&mut self.input).take(length.into()).read_to_end(&mut record)? < length as usize {
            return Ok(None);
        }
        if crc32fast::hash(&record) != checksum {
            return Err(io::Error::other(format!("the record at byte {} is damaged", self.offset)));
        }
        self.offset += 8 + u64::from(length);
        Ok(Some(record.into()))
    }
}

/// A file of one small JSON record. It is overwritten in place, which works on a full disk too.
#[derive(Clone)]
pub(super) struct RecordFile<T>(Arc<Path>, PhantomData<T>);

impl<T: Serialize + DeserializeOwned> RecordFile<T> {
    pub(super) fn new(path: impl Into<Arc<Path>>) -> Self {
        Self(path.into(), PhantomData)
    }

    pub(super) fn read(&self) -> anyhow::Result<Option<T>> {
        let Some(mut records) = Reader::open(&self.0)? else { return Ok(None) };
        Ok(Some(serde_json::from_slice(&records.next()?.context("the record is truncated")?)?))
    }

    /// Returns the file, for a caller that syncs it.
    pub(super) fn write(&self, value: &T) -> io::Result<File> {
        let mut content = Vec::new();
        write_header(&mut content)?;
        write(&mut content, &serde_json::to_vec(value)?)?;
        let file = files::private().open(&self.0)?;
        file.write_all_at(&content, 0)?;
        Ok(file)
    }
}
