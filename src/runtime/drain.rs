//! Stopping without dropping work.

use std::{any::type_name_of_val, io, time::Duration};

use futures::{Stream, StreamExt, stream};
use tokio::{
    runtime::Handle,
    signal::unix::{SignalKind, signal},
    task::JoinHandle,
};
use tokio_util::{sync::CancellationToken, task::TaskTracker};
use tonic::Status;

use super::liveness::monitor_task;

/// How long work in flight may take. Kubernetes kills a pod after thirty seconds.
const GRACE: Duration = Duration::from_secs(10);

/// A group of tasks that stop together. Use one for each stage of a shutdown.
#[derive(Debug, Clone, Default)]
pub struct Drain {
    started: CancellationToken,
    tasks: TaskTracker,
}

impl Drain {
    /// Runs a task that [`finish`](Self::finish) waits for. It must end once the drain has started.
    pub fn spawn<T: Send + 'static>(
        &self,
        task: impl Future<Output = T> + Send + 'static,
    ) -> JoinHandle<T> {
        self.tasks.spawn(task)
    }

    /// As [`spawn`](Self::spawn), on another runtime.
    pub fn spawn_on(&self, runtime: &Handle, task: impl Future<Output = ()> + Send + 'static) {
        self.tasks.spawn_on(task, runtime);
    }

    /// Runs a task that has nothing to finish, and drops it when the drain starts. Liveness covers it.
    pub fn spawn_until_drain(&self, task: impl Future<Output = ()> + Send + 'static) {
        let name = type_name_of_val(&task).trim_end_matches("::{{closure}}");
        let task = monitor_task(name, task);
        self.tasks.spawn(self.started.clone().run_until_cancelled_owned(task));
    }

    /// Resolves when the drain starts.
    pub fn started(&self) -> impl Future<Output = ()> + Send + use<> {
        // Each poll locks the token, so every waiter gets its own.
        self.started.child_token().cancelled_owned()
    }

    pub fn has_started(&self) -> bool {
        self.started.is_cancelled()
    }

    /// Ends a gRPC stream with `UNAVAILABLE` when the drain starts, so that its client moves on.
    pub fn end_stream<T, S: Stream<Item = Result<T, Status>>>(
        &self,
        messages: S,
    ) -> impl Stream<Item = Result<T, Status>> + use<T, S> {
        let started = self.started.clone();
        let farewell = stream::once(async move { started.is_cancelled() })
            .filter_map(async |cut| cut.then(|| Err(Status::unavailable("shutting down"))));
        messages.take_until(self.started()).chain(farewell)
    }

    /// Starts the drain, and waits a bounded time for its tasks.
    pub async fn finish(&self) {
        self.started.cancel();
        self.tasks.close();
        if tokio::time::timeout(GRACE, self.tasks.wait()).await.is_err() {
            tracing::warn!(tasks = self.tasks.len(), "stopped with work unfinished");
        }
    }
}

/// Resolves on SIGTERM or SIGINT. Call it before start-up, so that an early signal is not fatal.
pub fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    let mut terminate = signal(SignalKind::terminate())?;
    let mut interrupt = signal(SignalKind::interrupt())?;
    Ok(async move {
        tokio::select! { _ = terminate.recv() => {}, _ = interrupt.recv() => {} }
        tracing::info!("shutting down");
    })
}
