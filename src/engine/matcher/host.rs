//! A pattern on a host, and perhaps a port.

use super::{Flaw, Pattern};
use crate::{
    pattern::star,
    target::{Host, host},
};

pub struct HostPattern {
    /// The name, and then `:` and the port if there is one.
    text: String,
    name_length: usize,
    port: Option<u16>,
}

const HINT: &str =
    "write only the host, such as `example.com`, `*.example.com` or `localhost:8080`";

impl HostPattern {
    fn name(&self) -> &str {
        &self.text[..self.name_length]
    }

    /// What every host that it matches ends with.
    pub fn tail(&self) -> &str {
        star::ends(self.name()).map_or(self.name(), |(_, tail)| tail)
    }

    pub fn matches(&self, host: &Host) -> bool {
        star::matches(self.name(), &host.name)
            && self.port.is_none_or(|port| host.port == Some(port))
    }
}

fn split_port(text: &str) -> (&str, Option<&str>) {
    match text.rsplit_once(':') {
        Some((name, port)) if !port.contains(']') => (name, Some(port).filter(|port| *port != "*")),
        _ => (text, None),
    }
}

impl Pattern for HostPattern {
    const IGNORES_CASE: bool = true;

    fn compile(text: &str) -> Result<Self, Flaw> {
        if text.contains(['/', '@', '?', '#']) {
            return Err(("a host pattern has no scheme, user or path".into(), HINT));
        }
        let (name, port) = split_port(text);
        let port = port
            .map(str::parse)
            .transpose()
            .map_err(|_| ("the port is not a number".to_owned(), HINT))?;
        let name = if star::is_pattern(name) {
            // Label by label, since `10.*` is no address and a star is no letter.
            let label = |label: &str| match label.is_ascii() {
                true => (!label.contains([' ', ':', ','])).then(|| label.to_ascii_lowercase()),
                false => host::name(label).filter(|_| !star::is_pattern(label)),
            };
            name.trim_end_matches('.')
                .split('.')
                .map(label)
                .collect::<Option<Vec<_>>>()
                .map(|labels| labels.join("."))
        } else {
            host::name(name)
        };
        let name = name.filter(|name| !name.starts_with('.') && !name.contains(','));
        let name = name.ok_or_else(|| ("this is not a host".to_owned(), HINT))?;
        let text = port.map_or_else(|| name.clone(), |port| format!("{name}:{port}"));
        Ok(Self { text, name_length: name.len(), port })
    }

    fn text(&self) -> &str {
        &self.text
    }

    fn covers(&self, text: &str) -> bool {
        let (name, port) = split_port(text);
        star::matches(self.name(), name)
            && (self.port.is_none() || self.port == port.and_then(|port| port.parse().ok()))
    }
}
