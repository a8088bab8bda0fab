//! Hands freed memory back to the system. An allocator does so only as it allocates, so a process
//! that went idle after one large input would keep all that it took.

use std::{thread, time::Duration};

pub fn release() {
    mimalloc::collect(true);
    // SQLite is in the C library's heap.
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: it takes no pointer, and locks what it trims.
    unsafe {
        libc::malloc_trim(0);
    }
}

/// For a program that runs long. On a thread of its own, since a gigabyte takes a while.
pub fn keep_releasing() {
    thread::spawn(|| {
        loop {
            thread::sleep(Duration::from_secs(2));
            release();
        }
    });
}
