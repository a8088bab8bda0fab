//! Detects background tasks that are blocked or have panicked, for `/healthz`.
//!
//! The state is global, since the remedy is a restart of the whole process.

use std::{
    sync::Arc,
    thread,
    time::{Duration, Instant},
};

use parking_lot::Mutex;

const TICK_INTERVAL: Duration = Duration::from_secs(2);
const STALL_TIMEOUT: Duration = Duration::from_secs(20);

static TASKS: Mutex<Vec<Arc<TaskState>>> = Mutex::new(Vec::new());

struct TaskState {
    name: &'static str,
    last_tick: Mutex<Instant>,
}

struct Registration(Arc<TaskState>);

impl Drop for Registration {
    fn drop(&mut self) {
        // A task that panicked stays registered, and so counts as stalled.
        if !thread::panicking() {
            TASKS.lock().retain(|task| !Arc::ptr_eq(task, &self.0));
        }
    }
}

/// Runs `task` beside a timer, which stops when the task or its runtime blocks.
/// A task that awaits a database or a peer is live: a restart would not help it.
pub(crate) async fn monitor_task<T>(name: &'static str, task: impl Future<Output = T>) -> T {
    let registration = Registration(Arc::new(TaskState { name, last_tick: Instant::now().into() }));
    TASKS.lock().push(registration.0.clone());
    let mut task = std::pin::pin!(task);
    loop {
        tokio::select! {
            output = &mut task => return output,
            () = tokio::time::sleep(TICK_INTERVAL) => *registration.0.last_tick.lock() = Instant::now(),
        }
    }
}

/// `Err` holds a line for each stalled task.
pub(super) fn check_tasks() -> Result<(), String> {
    let describe_stall = |task: &Arc<TaskState>| {
        let elapsed = task.last_tick.lock().elapsed();
        (elapsed > STALL_TIMEOUT)
            .then(|| format!("{}: stalled for {} s\n", task.name, elapsed.as_secs()))
    };
    let stalls: String = TASKS.lock().iter().filter_map(describe_stall).collect();
    if stalls.is_empty() { Ok(()) } else { Err(stalls) }
}
