//! Shows on a terminal that long work is going on. Elsewhere, and for quick work, it shows nothing.

use std::{
    io::{IsTerminal, stderr},
    thread,
    time::Duration,
};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

const DELAY: Duration = Duration::from_millis(500);
const TICK: Duration = Duration::from_millis(100);

/// A line on stderr, which is erased when this is dropped.
pub struct Progress(ProgressBar);

/// `what` is such as `Reading the policy`.
pub fn during<T>(what: &'static str, work: impl FnOnce() -> T) -> T {
    let _progress = Progress::start(what);
    work()
}

impl Progress {
    pub fn start(what: &'static str) -> Self {
        let bar = ProgressBar::hidden().with_prefix(what);
        if stderr().is_terminal()
            && let Ok(style) = ProgressStyle::with_template("{spinner} {prefix}{msg} ({elapsed})")
        {
            bar.set_style(style);
            let unfinished = bar.downgrade();
            thread::spawn(move || {
                thread::sleep(DELAY);
                unfinished.upgrade().inspect(|bar| {
                    bar.set_draw_target(ProgressDrawTarget::stderr());
                    bar.enable_steady_tick(TICK);
                });
            });
        }
        Self(bar)
    }

    pub fn count(&self, done: usize) {
        self.0.set_message(format!(", {done} so far"));
    }

    /// Takes the line away while something else is printed.
    pub fn aside<T>(&self, print: impl FnOnce() -> T) -> T {
        self.0.suspend(print)
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}
