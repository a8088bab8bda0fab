//! The one normal form of hosts, for rules and calls alike.

use std::fmt;

use url::Url;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Host {
    /// In lower case and ASCII, with no trailing dot. An IPv6 address keeps its brackets.
    pub name: String,
    /// As given, or else the scheme's own.
    pub port: Option<u16>,
}

impl fmt::Display for Host {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.port {
            None | Some(80 | 443) => out.write_str(&self.name),
            Some(port) => write!(out, "{}:{port}", self.name),
        }
    }
}

pub enum Address {
    Host(Host),
    /// The path of a `file:` URL.
    File(String),
}

/// Reads a URL. One with no scheme is read as `http`.
pub fn address(text: &str) -> Option<Address> {
    let url = match Url::parse(text) {
        Ok(url) if url.scheme() == "file" => {
            return Some(Address::File(url.to_file_path().ok()?.to_str()?.into()));
        }
        Ok(url) if url.has_host() => url,
        // A broken URL must not be read as a host that is named after its scheme.
        _ if text
            .split_once("://")
            .is_some_and(|(scheme, _)| !scheme.contains(['/', '.', '?'])) =>
        {
            return None;
        }
        _ if text.starts_with('/') && !text.starts_with("//") => return None,
        _ => Url::parse(&format!("http://{}", text.trim())).ok()?,
    };
    Some(Address::Host(Host { name: name(url.host_str()?)?, port: url.port_or_known_default() }))
}

/// The normal form of a bare host name or address.
pub fn name(text: &str) -> Option<String> {
    Some(match url::Host::parse(text).ok()? {
        // Without its dots it may be an address.
        url::Host::Domain(domain) if domain.ends_with('.') => name(domain.trim_end_matches('.'))?,
        url::Host::Ipv6(address) if let Some(mapped) = address.to_ipv4_mapped() => {
            mapped.to_string()
        }
        other => other.to_string(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_a_host_has_one_normal_form() {
        for (url, expected) in [
            ("https://user:pw@BAD.example.:443/x", Some("bad.example")),
            ("bad.example:8080/x?next=https://ok.example", Some("bad.example:8080")),
            ("https:\\\\bad.example", Some("bad.example")),
            ("ssh://git@BAD.example/repo", Some("bad.example")),
            ("http://bücher.example", Some("xn--bcher-kva.example")),
            ("http://0x7f.1", Some("127.0.0.1")),
            ("http://0x7f.1../", Some("127.0.0.1")),
            ("http://../", None),
            ("http://[::ffff:127.0.0.1]", Some("127.0.0.1")),
            ("https://bad example/", None),
            ("/v1/items", None),
            ("", None),
        ] {
            let found = address(url).map(|address| {
                if let Address::Host(host) = address { host.to_string() } else { panic!() }
            });
            assert_eq!(found.as_deref(), expected, "{url}");
        }
    }
}
