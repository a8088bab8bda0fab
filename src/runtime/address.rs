//! Where a program listens, and where another finds it.

use std::{fmt, net::IpAddr, path::PathBuf, str::FromStr};

/// `HOST:PORT` or `unix:PATH`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Address {
    /// An IPv6 host keeps its brackets.
    Tcp {
        host: String,
        port: u16,
    },
    Unix(PathBuf),
}

impl Address {
    /// Whether traffic to it stays on this machine.
    pub fn is_local(&self) -> bool {
        let Self::Tcp { host, .. } = self else { return true };
        let ip = host.trim_matches(['[', ']']).parse::<IpAddr>();
        ip.map_or_else(|_| host == "localhost", |ip| ip.to_canonical().is_loopback())
    }

    /// Where a client on this machine finds a server that listens here.
    pub fn seen_locally(&self) -> Self {
        match self {
            Self::Tcp { host, port } if host == "0.0.0.0" => {
                Self::Tcp { host: "127.0.0.1".into(), port: *port }
            }
            Self::Tcp { host, port } if host == "[::]" => {
                Self::Tcp { host: "[::1]".into(), port: *port }
            }
            other => other.clone(),
        }
    }
}

impl FromStr for Address {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim();
        let address = match text.strip_prefix("unix://").or_else(|| text.strip_prefix("unix:")) {
            Some(path) => (!path.is_empty()).then(|| Self::Unix(path.into())),
            None => text.rsplit_once(':').and_then(|(host, port)| {
                let host = url::Host::parse(host).ok()?.to_string();
                Some(Self::Tcp { host, port: port.parse().ok()? })
            }),
        };
        address.ok_or_else(|| "expected HOST:PORT, such as 127.0.0.1:7411, or unix:PATH".into())
    }
}

impl fmt::Display for Address {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Tcp { host, port } => write!(out, "{host}:{port}"),
            Self::Unix(path) => write!(out, "unix:{}", path.display()),
        }
    }
}

/// A server to call: an `http://` or `https://` URL, or a plain [`Address`].
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Remote {
    pub address: Address,
    pub tls: bool,
}

impl From<Address> for Remote {
    fn from(address: Address) -> Self {
        Self { address, tls: false }
    }
}

impl FromStr for Remote {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let expected = || "expected http://HOST:PORT, https://HOST:PORT, HOST:PORT or unix:PATH";
        let url = url::Url::parse(text).ok();
        let Some(url) = url.filter(|url| matches!(url.scheme(), "http" | "https")) else {
            return text.parse::<Address>().map(Self::from).map_err(|_| expected().into());
        };
        if url.as_str() != url.origin().ascii_serialization() + "/" {
            return Err(format!("{}, with no path, query or user", expected()));
        }
        let (host, port) = url.host_str().zip(url.port_or_known_default()).ok_or_else(expected)?;
        Ok(Self { address: Address::Tcp { host: host.into(), port }, tls: url.scheme() == "https" })
    }
}

/// As a URL with no trailing slash.
impl fmt::Display for Remote {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match (&self.address, self.tls) {
            (address @ Address::Unix(_), _) => address.fmt(out),
            (address, true) => write!(out, "https://{address}"),
            (address, false) => write!(out, "http://{address}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_to_name_a_server_is_read_and_only_this_machine_is_local() {
        for (text, shown, local) in [
            ("127.0.0.1:7411", "http://127.0.0.1:7411", true),
            (" LocalHost:1 ", "http://localhost:1", true),
            ("[::1]:0", "http://[::1]:0", true),
            ("unix:///run/a:b.sock", "unix:/run/a:b.sock", true),
            ("HTTPS://gate.example/", "https://gate.example:443", false),
            ("http://localhost.example:7420", "http://localhost.example:7420", false),
            ("0.0.0.0:7420", "http://0.0.0.0:7420", false),
        ] {
            let remote: Remote = text.parse().unwrap();
            assert_eq!((remote.to_string(), remote.address.is_local()), (shown.into(), local));
        }
    }

    #[test]
    fn half_an_address_is_refused() {
        for text in ["", "7411", ":7411", "host", "host:70000", "unix:", "ftp://a:1", "http://a/v1"]
        {
            assert!(text.parse::<Remote>().is_err(), "{text}");
        }
    }
}
