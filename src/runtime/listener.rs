//! A bound socket.

use std::{
    fs::{self, Permissions},
    io::{self, ErrorKind},
    net::SocketAddr,
    os::unix::fs::{FileTypeExt, PermissionsExt},
    path::Path,
};

use anyhow::Context;
use tokio::net::{TcpListener, TcpSocket, TcpStream, UnixListener, UnixStream};
use tokio_util::either::Either;

use super::{Address, socket::shorten_socket_path};

/// Room for a whole fleet that reconnects at once. The kernel may cap it.
const BACKLOG: u32 = 16_384;

#[derive(Debug)]
pub struct Listener {
    socket: Either<TcpListener, UnixListener>,
    address: Address,
}

/// A connection that belongs to no runtime yet, so that any thread may serve it.
pub(super) struct Accepted(Either<std::net::TcpStream, std::os::unix::net::UnixStream>);

impl Listener {
    /// Binds, and logs `listening` with `name` and the `address` that it got, which tells port 0's
    /// port. `flag` is how a user would choose another address.
    pub async fn bind(name: &str, address: &Address, flag: &str) -> anyhow::Result<Self> {
        // Each connection is a file, and many systems allow only 1,024 until they are asked.
        if let Err(error) = rlimit::increase_nofile_limit(u64::MAX) {
            tracing::warn!(%error, "cannot raise the limit on open files");
        }
        let bound = match address {
            Address::Tcp { .. } => Self::bind_tcp(address).await,
            Address::Unix(path) => Self::bind_unix(path).await,
        };
        let in_use = bound.as_ref().is_err_and(|error| error.kind() == ErrorKind::AddrInUse);
        let advice = if in_use { "stop what is using it, or choose" } else { "choose" };
        let listener = bound.with_context(|| {
            format!("cannot listen on {address} ({advice} another address with {flag})")
        })?;
        tracing::info!(name = %name, address = %listener.address, "listening");
        Ok(listener)
    }

    pub fn address(&self) -> &Address {
        &self.address
    }

    async fn bind_tcp(address: &Address) -> io::Result<Self> {
        let found = tokio::net::lookup_host(address.to_string()).await?;
        let wanted = found.min_by_key(SocketAddr::is_ipv6).ok_or(ErrorKind::AddrNotAvailable)?;
        let socket = if wanted.is_ipv4() { TcpSocket::new_v4()? } else { TcpSocket::new_v6()? };
        socket.set_reuseaddr(true)?;
        socket.bind(wanted)?;
        let socket = socket.listen(BACKLOG)?;
        let address = socket.local_addr()?.to_string().parse().map_err(io::Error::other)?;
        Ok(Self { socket: Either::Left(socket), address })
    }

    async fn bind_unix(path: &Path) -> io::Result<Self> {
        let short_path = shorten_socket_path(path);
        // A killed process leaves its socket file behind, with nobody answering on it.
        if fs::symlink_metadata(path).is_ok_and(|file| file.file_type().is_socket())
            && let Err(error) = UnixStream::connect(&short_path).await
            && error.kind() == ErrorKind::ConnectionRefused
        {
            fs::remove_file(path)?;
        }
        let socket = UnixListener::bind(short_path)?;
        // As open as a loopback port, since the agent may run as another user. Its folder limits it.
        fs::set_permissions(path, Permissions::from_mode(0o666))?;
        Ok(Self { socket: Either::Right(socket), address: Address::Unix(path.into()) })
    }

    pub(super) async fn accept(&self) -> io::Result<Accepted> {
        Ok(Accepted(match &self.socket {
            Either::Left(tcp) => Either::Left(tcp.accept().await?.0.into_std()?),
            Either::Right(unix) => Either::Right(unix.accept().await?.0.into_std()?),
        }))
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        if let Address::Unix(path) = &self.address {
            fs::remove_file(path).ok();
        }
    }
}

impl Accepted {
    /// Ties it to the current runtime.
    pub(super) fn adopt(self) -> io::Result<Either<TcpStream, UnixStream>> {
        Ok(match self.0 {
            Either::Left(tcp) => {
                tcp.set_nodelay(true)?;
                Either::Left(TcpStream::from_std(tcp)?)
            }
            Either::Right(unix) => Either::Right(UnixStream::from_std(unix)?),
        })
    }
}
