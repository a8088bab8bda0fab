//! Back-pressure: bounds the memory of the large requests that are in progress.

use std::sync::Arc;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tonic::Status;

use crate::limits;

/// A list up to this long needs no reservation.
const SHORT_LIST_LENGTH: usize = 256;

pub(crate) struct MemoryBudget {
    queue_slots: Arc<Semaphore>,
    bytes: Arc<Semaphore>,
    /// Apart from `bytes`, since a request that waited twice on one semaphore could deadlock.
    list_entries: Arc<Semaphore>,
}

/// Returns its share of the budget when dropped.
pub(crate) struct Reservation {
    _queue_slot: OwnedSemaphorePermit,
    _share: OwnedSemaphorePermit,
}

impl MemoryBudget {
    pub(crate) fn new() -> Self {
        Self {
            queue_slots: Semaphore::new(limits::QUEUED_LARGE_REQUESTS).into(),
            bytes: Semaphore::new(limits::LARGE_REQUEST_BUDGET_BYTES).into(),
            list_entries: Semaphore::new(2 * limits::BATCH_CALLS).into(),
        }
    }

    pub(super) async fn reserve_bytes(&self, byte_count: usize) -> Result<Reservation, Status> {
        self.reserve_share(&self.bytes, byte_count).await
    }

    /// For a batch or a list of tools, whose entries are far larger in memory than on the wire.
    pub(crate) async fn reserve_list(&self, length: usize) -> Result<Option<Reservation>, Status> {
        if length <= SHORT_LIST_LENGTH {
            return Ok(None);
        }
        self.reserve_share(&self.list_entries, length.min(limits::BATCH_CALLS)).await.map(Some)
    }

    async fn reserve_share(
        &self,
        pool: &Arc<Semaphore>,
        size: usize,
    ) -> Result<Reservation, Status> {
        let _queue_slot = self.queue_slots.clone().try_acquire_owned().map_err(|_| {
            Status::unavailable(format!(
                "the limit of {} queued large requests is reached: try again",
                limits::QUEUED_LARGE_REQUESTS
            ))
        })?;
        let share = pool.clone().acquire_many_owned(size as u32).await;
        Ok(Reservation {
            _queue_slot,
            _share: share.map_err(|error| Status::from_error(error.into()))?,
        })
    }
}
