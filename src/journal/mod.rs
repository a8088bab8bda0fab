//! What the journal holds: entries, their masking and their stored form.
//!
//! `sidecar::journal` writes and ships them, and `control::journal` stores and finds them.

mod entry;
mod filter;
pub mod frame;
mod gap;
pub mod mask;
mod record;
mod replay;
mod shorten;
mod units;

pub use entry::{Entry, Line, Origin, Page};
pub use filter::Filter;
pub use gap::{Gap, GapCause};
pub use record::{decision_id, decision_time};
pub use replay::Replay;
pub use shorten::shorten_arguments;
pub use units::{parse_age, parse_duration, parse_size, parse_time};
