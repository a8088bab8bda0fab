//! What every long-running program needs: listening, dialling, TLS, readiness, drain, logs and files.

mod address;
mod backoff;
mod dial;
mod drain;
pub mod files;
mod listener;
pub(crate) mod liveness;
mod log_queue;
mod logging;
pub mod memory;
pub mod probes;
pub(crate) mod proof;
mod readiness;
mod server;
mod socket;
mod tls;
mod watch;
mod workers;

pub use address::{Address, Remote};
pub use backoff::Backoff;
pub(crate) use dial::is_token_rejected;
pub use dial::{Bearer, Credentials, endpoint, explain};
pub use drain::{Drain, stop_signal};
pub use listener::Listener;
pub(crate) use log_queue::flush_logs;
pub use logging::Logging;
pub use readiness::Readiness;
pub use server::Server;
pub(crate) use socket::get_default_socket_path;
pub use tls::{Tls, TlsFiles, install_crypto};
pub use watch::FileWatch;
pub use workers::Workers;
