//! Calls that are ready on one thread together, and can so share a wait for memory or for a write.

use std::{cell::RefCell, future::poll_fn, mem, task::Poll};

use super::enforced::Enforced;
use crate::{engine::Hint, proto::DecideRequest};

/// The most calls that are looked ahead to, so that what the first needs is still in the cache.
pub const LOOK_AHEAD: usize = 128;

thread_local!(static EXPECTED: RefCell<Vec<Hint>> = const { RefCell::new(Vec::new()) });

/// Lets the other calls that are ready on this thread go first.
///
/// Tokio's own yield would also poll the sockets, which costs a lone call a system call.
pub async fn let_others_pass() {
    let mut is_due = false;
    let behind_the_others = poll_fn(|context| {
        if mem::replace(&mut is_due, true) {
            return Poll::Ready(());
        }
        context.waker().wake_by_ref();
        Poll::Pending
    });
    behind_the_others.await;
}

/// In a large fleet, each call says what it will read, and the first to go on fetches it for all.
pub async fn prefetch_together(enforced: &Enforced, request: &DecideRequest) {
    let Some(hint) = enforced.agents(|agents| agents.hint(&request.agent, &request.tool)).flatten()
    else {
        return;
    };
    EXPECTED.with_borrow_mut(|hints| hints.extend((hints.len() < LOOK_AHEAD).then_some(hint)));
    let_others_pass().await;
    EXPECTED.with_borrow_mut(|hints| {
        if hints.len() > 1 {
            enforced.agents(|agents| agents.prefetch(hints.iter().copied()));
        }
        hints.clear();
    });
}

/// The same for the next calls of a batch.
pub fn prefetch(enforced: &Enforced, requests: &[DecideRequest]) {
    enforced.agents(|agents| {
        let next = requests.iter().take(LOOK_AHEAD);
        agents.prefetch(next.filter_map(|it| agents.hint(&it.agent, &it.tool)));
    });
}
