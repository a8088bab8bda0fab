//! The spool, as the threads that decide and the shipper share it.

use std::{fmt, io};

use parking_lot::Mutex;
use prometheus_client::{
    collector::Collector,
    encoding::{DescriptorEncoder, EncodeMetric},
    metrics::gauge::ConstGauge,
};
use tokio::sync::Notify;

use super::spool::Spool;
use crate::proto::JournalGap;

pub struct Outbox {
    state: Mutex<(Spool, Awaited)>,
    wake: Notify,
}

/// What the shipper sleeps until, so that most records wake nobody and an idle sidecar has no timer.
#[derive(PartialEq)]
pub enum Awaited {
    Nothing,
    Record,
    FullSegment,
}

impl Outbox {
    pub fn new(spool: Spool) -> Self {
        Self { state: Mutex::new((spool, Awaited::Nothing)), wake: Notify::new() }
    }

    pub fn append(&self, frames: &[u8], entries: JournalGap) -> io::Result<()> {
        let (spool, awaited) = &mut *self.state.lock();
        let written = spool.append(frames, entries);
        if *awaited == Awaited::Record || (*awaited == Awaited::FullSegment && spool.has_backlog())
        {
            *awaited = Awaited::Nothing;
            self.wake.notify_waiters();
        }
        written
    }

    pub fn with_spool<T>(&self, work: impl FnOnce(&mut Spool) -> T) -> T {
        work(&mut self.state.lock().0)
    }

    pub fn waiting_bytes(&self) -> u64 {
        self.state.lock().0.waiting_bytes()
    }

    pub async fn wait_for(&self, event: Awaited) {
        let woken = self.wake.notified();
        {
            let (spool, awaited) = &mut *self.state.lock();
            if spool.has_backlog() || (event == Awaited::Record && spool.unshipped().is_some()) {
                return;
            }
            *awaited = event;
        }
        woken.await;
    }
}

impl fmt::Debug for Outbox {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("Outbox").finish_non_exhaustive()
    }
}

impl Collector for Outbox {
    fn encode(&self, mut out: DescriptorEncoder) -> fmt::Result {
        let (name, help) = ("journal_waiting_bytes", "Journal entries not yet shipped.");
        let gauge = ConstGauge::new(self.waiting_bytes());
        gauge.encode(out.encode_descriptor(name, help, None, gauge.metric_type())?)
    }
}
