//! gRPC over hyper's HTTP/2. tonic serves a unary call as two streams, which costs more than a
//! decision, and it buffers a message before its size can be budgeted.

mod budget;
mod deadline;
mod headers;
mod reader;
mod response;

pub(super) use self::{
    budget::MemoryBudget,
    deadline::Deadline,
    headers::check_headers,
    reader::MessageReader,
    response::{build_stream_response, build_unary_response},
};

/// The compression flag and the length that precede a message.
const PREFIX_BYTES: usize = 5;
