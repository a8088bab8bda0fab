//! Conversions between the gRPC messages and the domain types.

mod ask;
mod change;
mod decision;

pub use ask::ask_request;
pub use change::BadChange;
pub use decision::{decode_effects, from_timestamp, to_timestamp};
