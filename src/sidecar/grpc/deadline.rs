//! The `grpc-timeout` header.

use std::{future::poll_fn, pin::pin, task::Poll, time::Duration};

use tokio::time::{Instant, sleep_until};
use tonic::Status;

/// An ordinary call completes within this many polls. A timer would cost it more than its decision.
const POLLS_WITHOUT_TIMER: usize = 3;

#[derive(Clone, Copy, Default)]
pub(crate) struct Deadline(Option<Instant>);

impl Deadline {
    /// `header` is at most eight digits and a unit.
    pub(super) fn parse_header(header: &[u8]) -> Option<Self> {
        let (unit, digits) = header.split_last()?;
        if digits.len() > 8 || !digits.iter().all(u8::is_ascii_digit) {
            return None;
        }
        let count = str::from_utf8(digits).ok()?.parse().ok()?;
        let timeout = match unit {
            b'H' => Duration::from_hours(count),
            b'M' => Duration::from_mins(count),
            b'S' => Duration::from_secs(count),
            b'm' => Duration::from_millis(count),
            b'u' => Duration::from_micros(count),
            b'n' => Duration::from_nanos(count),
            _ => return None,
        };
        Some(Self(Instant::now().checked_add(timeout)))
    }

    /// Cancels `call` with `DEADLINE_EXCEEDED` when the deadline passes.
    pub(crate) async fn limit_call<T>(
        self,
        call: impl Future<Output = Result<T, Status>>,
    ) -> Result<T, Status> {
        let Some(deadline) = self.0 else { return call.await };
        let (mut call, mut timer, mut poll_count) = (pin!(call), None, 0);
        poll_fn(|context| {
            if Instant::now() >= deadline {
                return Poll::Ready(Err(Status::deadline_exceeded("grpc-timeout has passed")));
            }
            let result = call.as_mut().poll(context);
            poll_count += 1;
            if result.is_pending()
                && (poll_count < POLLS_WITHOUT_TIMER || {
                    let timer = timer.get_or_insert_with(|| Box::pin(sleep_until(deadline)));
                    timer.as_mut().poll(context).is_ready()
                })
            {
                context.waker().wake_by_ref();
            }
            result
        })
        .await
    }
}
