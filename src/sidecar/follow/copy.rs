//! The policy on disk: a transcript of the stream, from the last whole slice on.
//!
//! An update is appended, so it costs its own size. When the updates outgrow the slice, another
//! thread writes the transcript again without what was replaced.

use std::{
    fs::{self, File, OpenOptions},
    io::{self, BufWriter, ErrorKind, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
    thread::{self, JoinHandle},
};

use anyhow::Context;
use foldhash::HashMap;
use prost::Message as _;

use super::records;
use crate::{
    proto::{SubscribeResponse, Update, Welcome, subscribe_response::Message},
    runtime::files::{self, Draft},
};

/// Less than this is not worth compacting.
const SLACK_BYTES: u64 = 256 * 1024;

pub struct DiskCopy {
    path: PathBuf,
    /// Absent while the disk has no copy to go on from.
    log: Option<Log>,
    /// A whole slice on its way in.
    draft: Option<Draft>,
    /// Gives the start of the next file, which stands for this many bytes of the present one.
    compaction: Option<(JoinHandle<anyhow::Result<Draft>>, u64)>,
    /// Whether the file could not be discarded, so that a restart would load an outdated policy.
    pub(super) is_outdated: bool,
}

struct Log {
    file: BufWriter<File>,
    /// Where the whole slice ends.
    base: u64,
    /// Where the last finished update ends.
    end: u64,
    synced: bool,
}

impl DiskCopy {
    pub fn in_folder(folder: &Path) -> Self {
        Self {
            path: folder.join(super::SNAPSHOT_FILE),
            log: None,
            draft: None,
            compaction: None,
            is_outdated: false,
        }
    }

    /// Fails on a file of a later format.
    pub fn check_version(&self) -> anyhow::Result<()> {
        match records::Reader::open(&self.path) {
            Err(error) if error.is::<records::TooNew>() => Err(error),
            _ => Ok(()),
        }
    }

    /// Gives each chunk to `take` and returns the slice's agents. The last update may be unfinished.
    pub fn replay(
        &mut self,
        mut take: impl FnMut(Update) -> anyhow::Result<()>,
    ) -> anyhow::Result<Vec<String>> {
        let mut transcript = Transcript::open(&self.path)?;
        let (mut base, mut end) = (None, 0);
        while let Some(chunk) = transcript.next()? {
            if !chunk.more {
                end = transcript.records.offset;
                base.get_or_insert(end);
            }
            take(chunk)?;
        }
        self.go_on_from(base.context("it is cut short")?, end)?;
        Ok(transcript.welcome.agents)
    }

    pub fn exists(&self) -> bool {
        self.log.is_some()
    }

    /// Starts a whole slice, which takes the copy's place when it is finished.
    pub fn begin_whole(&mut self, agents: &[String]) -> io::Result<()> {
        self.drop_drafts();
        self.draft = Some(start(&self.path, Welcome { agents: agents.into() })?);
        Ok(())
    }

    pub fn write(&mut self, chunk: Update) -> io::Result<()> {
        match (&mut self.draft, &mut self.log) {
            (Some(draft), _) => write(draft, Message::Update(chunk)),
            (None, Some(log)) => write(&mut log.file, Message::Update(chunk)),
            (None, None) => Ok(()),
        }
    }

    /// Ends an update. From here on it survives the death of the process.
    pub fn finish(&mut self) -> io::Result<()> {
        if let Some(draft) = self.draft.take() {
            draft.commit()?;
            let end = fs::metadata(&self.path)?.len();
            return self.go_on_from(end, end);
        }
        if let Some(log) = &mut self.log {
            (log.end, log.synced) = (log.file.stream_position()?, false);
        }
        Ok(())
    }

    /// Takes back an update that was refused or broken off.
    pub fn abandon(&mut self) -> io::Result<()> {
        self.draft = None;
        let Some(Log { base, end, .. }) = self.log.take() else { return Ok(()) };
        self.go_on_from(base, end)
    }

    /// Removes the copy, so that no restart goes back to it.
    pub fn discard(&mut self) -> io::Result<()> {
        self.drop_drafts();
        self.log = None;
        let discarded = match fs::remove_file(&self.path) {
            Ok(()) => files::sync_parent_directory(&self.path),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
            // A file in a read-only directory can still be emptied.
            Err(_) => File::create(&self.path).and_then(|file| file.sync_all()),
        };
        self.is_outdated = discarded.is_err();
        discarded
    }

    /// From here on the finished updates survive a power failure.
    pub(super) fn sync(&mut self) -> io::Result<()> {
        if let Some(log) = self.log.as_mut().filter(|log| !log.synced) {
            log.file.get_ref().sync_data()?;
            log.synced = true;
        }
        Ok(())
    }

    /// Compacts, off this thread. Call it between updates.
    pub fn tidy(&mut self) -> anyhow::Result<()> {
        let Some(log) = &mut self.log else { return Ok(()) };
        if let Some((compaction, covered)) = self.compaction.take_if(|(it, _)| it.is_finished()) {
            let mut draft = compaction.join().ok().context("the compaction failed")??;
            let mut old = File::open(&self.path)?;
            old.seek(SeekFrom::Start(covered))?;
            let since = io::copy(&mut old, &mut draft)?;
            draft.commit()?;
            let end = fs::metadata(&self.path)?.len();
            self.go_on_from(end - since, end)?;
        } else if self.compaction.is_none() && log.end > 2 * log.base + SLACK_BYTES {
            let (path, end) = (self.path.clone(), log.end);
            self.compaction =
                Some((thread::Builder::new().spawn(move || compact(&path, end))?, end));
        }
        Ok(())
    }

    fn go_on_from(&mut self, base: u64, end: u64) -> io::Result<()> {
        let mut file = OpenOptions::new().write(true).open(&self.path)?;
        file.set_len(end)?;
        file.seek(SeekFrom::End(0))?;
        self.log = Some(Log { file: BufWriter::new(file), base, end, synced: false });
        self.is_outdated = false;
        Ok(())
    }

    fn drop_drafts(&mut self) {
        self.draft = None;
        if let Some((compaction, _)) = self.compaction.take() {
            compaction.join().ok();
        }
    }
}

fn start(path: &Path, welcome: Welcome) -> io::Result<Draft> {
    let mut draft = Draft::of(path)?;
    records::write_header(&mut draft)?;
    write(&mut draft, Message::Welcome(welcome))?;
    Ok(draft)
}

fn write(out: &mut impl Write, message: Message) -> io::Result<()> {
    records::write(out, &SubscribeResponse { message: Some(message) }.encode_to_vec())
}

/// Writes the first `end` bytes of a transcript as one whole slice. It reads them twice, so that
/// only the names of the items are ever held.
fn compact(path: &Path, end: u64) -> anyhow::Result<Draft> {
    let mut writes = HashMap::<_, usize>::default();
    let mut transcript = Transcript::open(path)?;
    while transcript.records.offset < end {
        for change in transcript.next()?.context("the copy has shrunk")?.changes {
            *writes.entry((change.kind, change.name)).or_default() += 1;
        }
    }
    let mut transcript = Transcript::open(path)?;
    let mut draft = start(path, transcript.welcome.clone())?;
    while transcript.records.offset < end {
        let mut chunk = transcript.next()?.context("the copy has shrunk")?;
        chunk.changes.retain(|change| {
            let later = writes.entry((change.kind, change.name.clone())).or_insert(1);
            *later -= 1;
            *later == 0 && !change.json.is_empty()
        });
        (chunk.whole, chunk.more) = (true, transcript.records.offset < end);
        if !chunk.changes.is_empty() || !chunk.more {
            write(&mut draft, Message::Update(chunk))?;
        }
    }
    draft.sync()?;
    Ok(draft)
}

struct Transcript {
    welcome: Welcome,
    records: records::Reader,
}

impl Transcript {
    fn open(path: &Path) -> anyhow::Result<Self> {
        let mut records = records::Reader::open(path)?.context("there is none")?;
        match SubscribeResponse::decode(records.next()?.context("it is empty")?)?.message {
            Some(Message::Welcome(welcome)) => Ok(Self { welcome, records }),
            _ => anyhow::bail!("it does not name its agents"),
        }
    }

    fn next(&mut self) -> anyhow::Result<Option<Update>> {
        let Some(record) = self.records.next()? else { return Ok(None) };
        match SubscribeResponse::decode(record)?.message {
            Some(Message::Update(chunk)) => Ok(Some(chunk)),
            _ => anyhow::bail!("it holds something other than updates"),
        }
    }
}
