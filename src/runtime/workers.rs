//! Threads that each run a runtime of their own.
//!
//! A connection stays on one thread with all its requests. That spares the wake-ups and lock traffic
//! of a work-stealing runtime, which cost more than a decision does.

use std::{io, num::NonZeroUsize, thread};

use tokio::runtime::{Builder, Handle};
use tokio_util::sync::{CancellationToken, DropGuard};

use super::liveness::monitor_task;

/// The threads stop when this is dropped.
pub struct Workers {
    runtimes: Vec<Handle>,
    _stop: DropGuard,
}

impl Workers {
    pub fn start(threads: NonZeroUsize) -> io::Result<Self> {
        let stop = CancellationToken::new();
        let start = |number| {
            let runtime = Builder::new_current_thread().enable_all().build()?;
            let (handle, stopped) = (runtime.handle().clone(), stop.clone().cancelled_owned());
            let named = thread::Builder::new().name(format!("worker-{number}"));
            named.spawn(move || {
                #[cfg(target_os = "linux")]
                take_short_turns();
                runtime.block_on(monitor_task("worker thread", stopped));
            })?;
            Ok(handle)
        };
        let runtimes = (0..threads.get()).map(start).collect::<io::Result<_>>()?;
        Ok(Self { runtimes, _stop: stop.drop_guard() })
    }

    pub(super) fn runtimes(&self) -> &[Handle] {
        &self.runtimes
    }
}

/// Asks for the shortest time slice. From Linux 6.12 a call then wakes this thread ahead of a busy
/// neighbour, with no larger share of the core. Older kernels ignore it, and a refusal costs only that.
#[cfg(target_os = "linux")]
fn take_short_turns() {
    const NANOSECONDS: u64 = 100_000;
    // SAFETY: the struct is plain numbers, and the kernel is told its size.
    unsafe {
        let mut settings: libc::sched_attr = std::mem::zeroed();
        if libc::syscall(libc::SYS_sched_getattr, 0, &raw mut settings, size_of_val(&settings), 0)
            == 0
        {
            settings.sched_runtime = NANOSECONDS;
            libc::syscall(libc::SYS_sched_setattr, 0, &raw const settings, 0);
        }
    }
}
