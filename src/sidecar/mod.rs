//! The decision point: answers `Decide` from a snapshot that policy files or a control plane supply.

mod allow_command;
mod app;
mod approvers;
mod bounds;
mod company;
mod decider;
mod enforced;
mod folder;
mod follow;
mod grpc;
mod journal;
mod metrics;
mod policy_files;
mod quarantines;
mod served;
mod service;
mod shared;

pub use app::{Config, Listeners, PolicySource, Sidecar};
pub use folder::own_paths;
pub use follow::{DiskCopy, Incoming, Upstream};
pub use journal::{JournalFile, Options as JournalOptions};
pub use quarantines::release;
