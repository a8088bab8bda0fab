//! Records every decision before it is answered: in a spool that is shipped to the control plane, or
//! in a file of JSON Lines.

mod boot;
mod lines;
mod options;
mod outbox;
mod segment;
mod shipper;
mod spool;

use std::{
    io,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

use jiff::Timestamp;
use parking_lot::Mutex;
use prometheus_client::registry::Registry;

pub use self::options::{JournalFile, Options, WhenFull};
use self::{boot::BootMarker, lines::Lines, outbox::Outbox, spool::Spool};
use super::{Config, PolicySource, company::let_others_pass, folder::Folder};
use crate::{
    journal::{Origin, frame, mask::Masker},
    proto::{DecideRequest, DecideResponse, GapCause, JournalGap, JournalRecord, Source, Verdict},
    runtime::Drain,
};

/// The most that entries gather to before they are written. Small beside the smallest spool.
const GATHERED_BYTES: usize = 16 << 10;

pub struct Journal {
    sink: Option<Sink>,
    when_full: WhenFull,
    /// A write costs more than a decision, so calls that arrive together share one.
    gathered: Mutex<Gathered>,
}

enum Sink {
    Lines(Lines),
    Spool(Arc<Outbox>),
}

#[derive(Default)]
struct Gathered {
    bytes: Vec<u8>,
    /// The gap that their loss would leave.
    entries: Option<JournalGap>,
    /// Set when the write of these entries succeeds.
    is_written: Arc<AtomicBool>,
}

/// A response whose entry may not be written yet. [`Journal::confirm_response`] gives the one to send.
pub struct PendingResponse {
    response: DecideResponse,
    /// `None` if the response stands whether or not its entry is written.
    is_written: Option<Arc<AtomicBool>>,
}

/// Writes what is recorded when it is dropped: before the answers go out, or when the caller hangs up.
pub struct Writing<'a>(&'a Journal);

impl Journal {
    /// Ships until `drain` has finished, so start that drain once the last call is answered.
    pub(super) fn open(config: &Config, folder: &Folder, drain: &Drain) -> anyhow::Result<Self> {
        let Options { no_journal, journal_full, spool_size } = config.journal;
        let when_full = journal_full.unwrap_or(WhenFull::Deny);
        let origin = |name: &str| Origin { id: folder.sidecar_id(), name: name.into() };
        let sink = match (&config.source, &config.journal_file) {
            _ if no_journal => None,
            (PolicySource::Control(upstream), _) => {
                let mut spool = Spool::open(&folder.path, spool_size, when_full)?;
                let (boot_marker, gap) = BootMarker::create(&folder.path);
                if let Some(gap) = gap {
                    spool.record_gap(gap);
                }
                let outbox = Arc::new(Outbox::new(spool));
                drain.spawn(shipper::run(
                    outbox.clone(),
                    upstream.clone(),
                    origin(&upstream.name),
                    boot_marker,
                    drain.started(),
                ));
                Some(Sink::Spool(outbox))
            }
            (PolicySource::Files(_), Some(file)) => {
                Some(Sink::Lines(Lines::open(&file.path, origin(&file.sidecar))?))
            }
            (PolicySource::Files(_), None) => None,
        };
        anyhow::ensure!(
            journal_full != Some(WhenFull::Deny) || sink.is_some(),
            "--journal-full deny needs a journal: pass --control or --journal FILE, and not --no-journal"
        );
        Ok(Self { sink, when_full, gathered: Mutex::default() })
    }

    pub fn register(&self, registry: &mut Registry) {
        if let Some(Sink::Spool(outbox)) = &self.sink {
            registry.register_collector(Box::new(outbox.clone()));
        }
    }

    pub fn writing(&self) -> Writing<'_> {
        Writing(self)
    }

    /// Records a decision whose id was made from `time`. Hold a [`Writing`] meanwhile.
    pub fn record(
        &self,
        time: Timestamp,
        masker: Masker,
        request: DecideRequest,
        response: DecideResponse,
    ) -> PendingResponse {
        let Some(sink) = &self.sink else { return PendingResponse { response, is_written: None } };
        let (response, is_written) =
            JournalRecord::of(time, masker, request, response, |record| self.gather(sink, record));
        // An ask stops too, since a caller that prompts its own user would then run the call.
        let needs_entry = self.when_full == WhenFull::Deny
            && matches!(response.verdict(), Verdict::Allow | Verdict::Ask);
        PendingResponse {
            response,
            is_written: needs_entry.then(|| is_written.unwrap_or_default()),
        }
    }

    /// Call this after the [`Writing`] is dropped. Denies the call if it needs an entry and has none.
    pub fn confirm_response(
        PendingResponse { mut response, is_written }: PendingResponse,
    ) -> DecideResponse {
        if is_written.is_some_and(|is_written| !is_written.load(Ordering::Acquire)) {
            response.set_verdict(Verdict::Deny);
            response.set_source(Source::Unavailable);
            response.approval = None;
            response.reason = "The journal is full or cannot be written, and no call is allowed unrecorded; try again once an operator has made room.".into();
        }
        response
    }

    /// Writes what is recorded so far.
    pub fn flush(&self) {
        if let Some(sink) = &self.sink {
            sink.write(&mut self.gathered.lock());
        }
    }

    /// Returns the flag that says whether the entry has been written.
    fn gather(&self, sink: &Sink, record: &JournalRecord) -> io::Result<Arc<AtomicBool>> {
        let bytes = sink.encode(record)?;
        let mut gathered = self.gathered.lock();
        gathered.bytes.extend_from_slice(&bytes);
        JournalGap::of_entry(record.time, GapCause::Full).add_to(&mut gathered.entries);
        let is_written = gathered.is_written.clone();
        if gathered.bytes.len() >= GATHERED_BYTES {
            sink.write(&mut gathered);
        }
        Ok(is_written)
    }
}

impl Writing<'_> {
    /// Writes once the other calls that are ready on this thread have been recorded.
    pub async fn share(self) {
        if self.0.sink.is_some() {
            let_others_pass().await;
        }
    }
}

impl Drop for Writing<'_> {
    fn drop(&mut self) {
        self.0.flush();
    }
}

impl Sink {
    fn encode(&self, record: &JournalRecord) -> io::Result<Vec<u8>> {
        match self {
            Self::Lines(lines) => lines.encode(record),
            Self::Spool(_) => {
                let mut bytes = Vec::with_capacity(512);
                frame::write(record, &mut bytes);
                Ok(bytes)
            }
        }
    }

    /// The sink logs a failure, and reports the gap.
    fn write(&self, Gathered { bytes, entries, is_written }: &mut Gathered) {
        let Some(entries) = entries.take() else { return };
        let written = match self {
            Self::Lines(lines) => lines.append(bytes, entries),
            Self::Spool(outbox) => outbox.append(bytes, entries),
        };
        bytes.clear();
        std::mem::take(is_written).store(written.is_ok(), Ordering::Release);
    }
}
