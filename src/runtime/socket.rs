//! Paths of Unix sockets.

use std::{
    fs::File,
    os::{fd::IntoRawFd, unix::net::SocketAddr},
    path::{Path, PathBuf},
};

use super::files;

/// Where the user's sidecar listens beside its default port. Only that user can bind it.
pub(crate) fn get_default_socket_path() -> PathBuf {
    files::default_data_dir().unwrap_or_else(|_| "/var/lib/sidegate".into()).join("sidecar.sock")
}

/// An alias of `path` that fits a socket address of about 100 bytes, as under a long home directory.
/// An alias keeps its directory open until the process exits.
pub(super) fn shorten_socket_path(path: &Path) -> PathBuf {
    let build_alias = || {
        let descriptor = File::open(path.parent()?).ok()?.into_raw_fd();
        Some(Path::new(&format!("/proc/self/fd/{descriptor}")).join(path.file_name()?))
    };
    let needs_alias = cfg!(target_os = "linux") && SocketAddr::from_pathname(path).is_err();
    needs_alias.then(build_alias).flatten().unwrap_or_else(|| path.into())
}
