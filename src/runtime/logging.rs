//! Logs, to stderr. A line is fixed text with fields.

use std::{
    io::{IsTerminal, stderr},
    panic, thread,
};

use rustix::fs::{FileType, fstat};
use tracing::level_filters::LevelFilter;
use tracing_subscriber::{filter::Targets, fmt::writer::BoxMakeWriter, prelude::*};

use super::log_queue::{QueueWriter, copy_to_stderr, flush_logs};

#[derive(Debug, Clone, clap::Args)]
#[command(next_help_heading = "Logging")]
pub struct Logging {
    /// How log lines look
    #[arg(long, env = "SIDEGATE_LOG_FORMAT", value_enum, default_value_t, value_name = "FORMAT")]
    log_format: Format,
    /// The least severe lines to show: error, warn, info, debug or trace
    #[arg(long, env = "SIDEGATE_LOG_LEVEL", default_value = "info", value_name = "LEVEL")]
    log_level: LevelFilter,
}

#[derive(Debug, Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    #[default]
    Text,
    Json,
}

impl Logging {
    pub fn start(&self) -> anyhow::Result<()> {
        // A regular file has no reader to wait for, and a direct write loses no line in a crash.
        let writer = if FileType::from_raw_mode(fstat(stderr())?.st_mode).is_file() {
            BoxMakeWriter::new(stderr)
        } else {
            thread::Builder::new().name("log-writer".into()).spawn(copy_to_stderr)?;
            BoxMakeWriter::new(|| QueueWriter)
        };
        panic::set_hook(Box::new(|panic| {
            tracing::error!(%panic, "a thread panicked");
            if thread::current().name() == Some("main") {
                flush_logs();
            }
        }));
        let lines = tracing_subscriber::fmt::layer()
            .with_writer(writer)
            .with_target(false)
            .log_internal_errors(false);
        let lines = match self.log_format {
            Format::Text if stderr().is_terminal() => lines.boxed(),
            Format::Text => lines.with_ansi(false).boxed(),
            Format::Json => lines.json().flatten_event(true).boxed(),
        };
        let levels = Targets::new()
            .with_target(env!("CARGO_CRATE_NAME"), self.log_level)
            .with_default(self.log_level.min(LevelFilter::WARN));
        Ok(tracing_subscriber::registry().with(lines).with(levels).try_init()?)
    }
}
