//! The targets of a host's built-in tools, and of MCP resources.

use url::Url;

use super::{Finder, TooLarge};
use crate::{
    json::Json,
    shell::AccessKind,
    target::builtin_tools::{ArgumentKind, BuiltinTools},
    text::Quoted,
};

impl<'a> Finder<'a> {
    /// The targets are implied, so an allow on reading a file does not allow uploading it.
    pub(super) fn add_builtin_arguments(&mut self, tools: &BuiltinTools) -> Result<(), TooLarge> {
        for &(selector, kind) in tools.arguments {
            for value in self.select_values(selector) {
                let Some(text) = value.as_str() else {
                    self.unreadable(|| format!("its `{selector}` is not text"));
                    continue;
                };
                match kind {
                    ArgumentKind::InputFile => self.file(text, AccessKind::Read, true)?,
                    ArgumentKind::OutputFile => self.file(text, AccessKind::Write, true)?,
                    ArgumentKind::UrlOrId if text.contains(['.', ':']) => {
                        self.add_required_url(text, true)?;
                    }
                    ArgumentKind::UrlOrId => {}
                }
            }
        }
        Ok(())
    }

    /// Claude Code's `Monitor` opens a WebSocket in place of a command. Returns whether it does.
    pub(super) fn add_websocket(&mut self) -> Result<bool, TooLarge> {
        let urls = self.select_values("ws.url");
        for url in &urls {
            self.add_required_url(url.as_str().unwrap_or_default(), false)?;
        }
        Ok(!urls.is_empty())
    }

    /// A URI with a scheme of the server's own has no target but the call.
    pub(super) fn add_resources(&mut self) -> Result<(), TooLarge> {
        let uris = self.texts(&[], &["uri"]);
        if uris.is_empty() {
            self.unreadable(|| "its arguments hold no `uri`".into());
        }
        for uri in uris {
            match Url::parse(uri).as_ref().map(Url::scheme) {
                Ok("file" | "http" | "https") => self.add_required_url(uri, false)?,
                Ok(_) => {}
                Err(url::ParseError::RelativeUrlWithoutBase) => {
                    self.file(uri, AccessKind::Read, false)?;
                }
                Err(_) => self.unreadable(|| format!("{} is not a valid URI", Quoted(uri))),
            }
        }
        Ok(())
    }

    /// The non-null values under a dotted `selector`, with lists flattened at each level.
    fn select_values(&self, selector: &str) -> Vec<&'a Json<'a>> {
        selector.split('.').fold(vec![&self.arguments.value], |values, key| {
            values
                .into_iter()
                .flat_map(|value| if let Json::Map(members) = value { &members[..] } else { &[] })
                .filter(|(name, value)| name == key && *value != Json::Null)
                .flat_map(|(_, value)| value.each())
                .collect()
        })
    }
}
