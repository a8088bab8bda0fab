//! What an operator chooses about the journal.

use std::path::PathBuf;

use crate::journal::parse_size;

#[derive(Debug, Clone, Copy, clap::Args)]
#[group(skip)]
#[command(next_help_heading = "Journal")]
pub struct Options {
    /// Record no decisions
    #[arg(long, env = "SIDEGATE_NO_JOURNAL", value_parser = clap::builder::BoolishValueParser::new())]
    pub no_journal: bool,
    /// What to do when an entry cannot be written, as when the spool is full [default: deny]
    #[arg(long, env = "SIDEGATE_JOURNAL_FULL", value_name = "ACTION")]
    pub journal_full: Option<WhenFull>,
    /// The most that entries take on disk while they wait for the control plane
    #[arg(long, env = "SIDEGATE_SPOOL_SIZE", value_name = "SIZE", default_value = "256MiB", value_parser = parse_size)]
    pub spool_size: u64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum WhenFull {
    /// Lose entries, the oldest first, and report the gap
    Drop,
    /// Allow no call until there is room
    Deny,
}

/// Where a sidecar without a control plane writes its entries, and its name in them.
pub struct JournalFile {
    pub path: PathBuf,
    pub sidecar: String,
}
