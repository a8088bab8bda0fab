//! Counts a request's list before it is decoded.
//!
//! An empty call takes two bytes on the wire and hundreds in memory, so a batch that is within the
//! limit on bytes could otherwise exhaust a small sidecar.

use prost::{DecodeError, Message};
use tonic::Status;

use crate::limits;

/// `DecideBatchRequest`, with calls that take no room.
#[derive(Message)]
struct Batch {
    #[prost(message, repeated, tag = "1")]
    requests: Vec<()>,
}

/// `FilterToolsRequest`, likewise.
#[derive(Message)]
struct Filter {
    #[prost(message, repeated, tag = "2")]
    tools: Vec<()>,
}

pub fn check_calls(message: &[u8]) -> Result<usize, Status> {
    check(Batch::decode(message).map(|batch| batch.requests.len()), limits::BATCH_CALLS, "calls")
}

pub fn check_tools(message: &[u8]) -> Result<usize, Status> {
    check(Filter::decode(message).map(|filter| filter.tools.len()), limits::FILTERED_TOOLS, "tools")
}

fn check(count: Result<usize, DecodeError>, limit: usize, what: &str) -> Result<usize, Status> {
    match count {
        Ok(count) if count <= limit => Ok(count),
        Ok(count) => {
            Err(Status::invalid_argument(format!("{count} {what} are over the limit of {limit}")))
        }
        Err(error) => Err(Status::invalid_argument(error.to_string())),
    }
}
