//! Hands log lines to a writer thread, so that a stalled reader of stderr blocks nothing else.

use std::{
    io::{self, Write},
    mem,
    time::Duration,
};

use parking_lot::{Condvar, Mutex};

use crate::limits;

const FLUSH_TIMEOUT: Duration = Duration::from_secs(1);

static QUEUE: Mutex<Queue> = Mutex::new(Queue { bytes: Vec::new(), in_flight: 0, dropped: 0 });
static CHANGED: Condvar = Condvar::new();

struct Queue {
    bytes: Vec<u8>,
    /// Bytes that the writer thread has taken and not yet written.
    in_flight: usize,
    /// Lines dropped since the last report.
    dropped: u64,
}

/// Each `write` is one line, which is queued or dropped whole.
pub(super) struct QueueWriter;

impl Write for QueueWriter {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        let mut queue = QUEUE.lock();
        if queue.bytes.len() + queue.in_flight < limits::QUEUED_LOG_BYTES {
            queue.bytes.extend_from_slice(line);
        } else {
            queue.dropped += 1;
        }
        CHANGED.notify_all();
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The body of the writer thread.
pub(super) fn copy_to_stderr() {
    loop {
        let mut queue = QUEUE.lock();
        CHANGED.wait_while(&mut queue, |queue| queue.bytes.is_empty());
        let bytes = mem::take(&mut queue.bytes);
        queue.in_flight = bytes.len();
        drop(queue);
        // Line by line, since a pipe that other processes share keeps only short writes whole.
        for line in bytes.split_inclusive(|&byte| byte == b'\n') {
            io::stderr().write_all(line).ok();
        }
        let mut queue = QUEUE.lock();
        queue.in_flight = 0;
        let line_count = mem::take(&mut queue.dropped);
        drop(queue);
        if line_count > 0 {
            tracing::error!(line_count, "dropped log lines because stderr was not read");
        }
        CHANGED.notify_all();
    }
}

/// Waits for the queued lines to be written. False on timeout, when a write to stderr would block.
pub(crate) fn flush_logs() -> bool {
    let is_pending = |queue: &mut Queue| queue.bytes.len() + queue.in_flight > 0;
    !CHANGED.wait_while_for(&mut QUEUE.lock(), is_pending, FLUSH_TIMEOUT).timed_out()
}
