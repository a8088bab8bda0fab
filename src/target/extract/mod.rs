//! Finds a call's targets in its arguments.

mod builtin;
mod script;
mod search;

use std::borrow::Cow;

use smallvec::SmallVec;

use super::{
    Description, File, Places, Target, Targets, Tools, What,
    host::{self, Address},
    path,
    tools::Manner,
};
use crate::{
    json::{Arguments, Json},
    limits,
    policy::{Call, Effect, Effects, ToolKind},
    shell::{self, AccessKind, Catalog, Evidence, Extent, PathSet},
    text::Quoted,
};

const PATHS: &[&str] = &[
    "path",
    "file_path",
    "filepath",
    "paths",
    "file_paths",
    "file",
    "filename",
    "target_file",
    "absolute_path",
    "notebook_path",
    "dir_path",
    "directory",
];
const PATHS_OF_ANY_TOOL: &[&str] = &["path", "file_path", "filepath"];
const PATCHES: &[&str] = &["patch", "input", "command", "patchtext", "diff"];
const SOURCES: &[&str] = &["source", "source_path", "src", "from", "old_path", "path"];
const DESTINATIONS: &[&str] =
    &["destination", "destination_path", "dest", "dst", "to", "new_path", "target"];
const URLS: &[&str] = &["url", "urls", "uri"];

#[derive(Debug, thiserror::Error)]
pub enum TooLarge {
    #[error(transparent)]
    Shell(#[from] shell::LimitError),
    #[error("its paths add up to more than the limit of {} bytes", limits::CALL_PATH_BYTES)]
    Paths,
}

impl Targets {
    pub fn of(
        call: &Call,
        arguments: &Arguments,
        tool: &Description,
        places: &Places,
        catalog: &Catalog,
    ) -> Result<Self, TooLarge> {
        Ok(Finder::run(call, arguments, tool, places, catalog, None)?.found)
    }

    pub fn only_the_call(kind: ToolKind) -> Self {
        Self {
            all: SmallVec::from([Target::new(
                What::Call,
                Evidence::Explicit,
                Effect::Unknown.into(),
            )]),
            ..Self::none(kind)
        }
    }

    fn none(kind: ToolKind) -> Self {
        Self {
            kind,
            all: SmallVec::new(),
            folders: Vec::new(),
            script: None,
            unknown: None,
            unreadable: None,
        }
    }
}

/// The paths that a call names, joined to their folders but with `..` left in: what a caller that
/// can see the disk follows to fill in `resolved_paths`.
pub fn named_paths(call: &Call) -> Vec<String> {
    let (tools, places) = (Tools::default(), Places::new(&call.cwd, &call.home, None));
    let Ok(arguments) = Arguments::parse(&call.arguments_json) else { return Vec::new() };
    let tool = tools.describe_on_server(call.tool_name(), call.server.trim());
    let catalog = Catalog::default();
    let finder = Finder::run(call, &arguments, tool, &places, &catalog, Some(Vec::new()));
    finder.ok().and_then(|finder| finder.as_written).unwrap_or_default()
}

struct Finder<'a> {
    call: &'a Call,
    catalog: &'a Catalog,
    /// Those of the tool.
    effects: Effects,
    arguments: &'a Arguments<'a>,
    places: &'a Places<'a>,
    /// Where relative paths start now.
    folder: Cow<'a, str>,
    found: Targets,
    path_bytes: usize,
    as_written: Option<Vec<String>>,
}

impl<'a> Finder<'a> {
    fn run(
        call: &'a Call,
        arguments: &'a Arguments,
        tool: &'a Description,
        places: &'a Places,
        catalog: &'a Catalog,
        as_written: Option<Vec<String>>,
    ) -> Result<Self, TooLarge> {
        let found = Targets::none(tool.kind);
        let mut finder = Self {
            call,
            catalog,
            effects: tool.effects,
            arguments,
            places,
            folder: Cow::Borrowed(&places.cwd),
            found,
            path_bytes: 0,
            as_written,
        };
        let access = finder.read_arguments(tool)?;
        let has_subject = |target: &Target| {
            !target.is_implied()
                && (tool.kind != ToolKind::Shell || matches!(target.what, What::Command(_)))
        };
        if !finder.found.all.iter().any(has_subject) {
            if !matches!(tool.kind, ToolKind::Other | ToolKind::Shell)
                && tool.manner != Manner::Resource
            {
                finder
                    .unreadable(|| format!("its arguments do not say what it would {}", tool.kind));
            }
            // A script with no command only sets variables.
            if tool.kind == ToolKind::Shell
                && finder.found.script.is_some()
                && finder.found.unknown.is_none()
            {
                finder.effects = Effect::Read.into();
            }
            finder.add(What::Call, false);
        }
        // Nothing says which of a script's files a resolved path belongs to.
        let implied = access == AccessKind::Unknown
            && (tool.kind != ToolKind::Other || tool.get_activity().is_some());
        call.resolved_paths.iter().try_for_each(|path| finder.file(path, access, implied))?;
        Ok(finder)
    }

    /// Returns the access of the call as a whole.
    fn read_arguments(&mut self, tool: &'a Description) -> Result<AccessKind, TooLarge> {
        let own = &tool.arguments[..];
        let access = match tool.kind {
            ToolKind::Read => AccessKind::Read,
            ToolKind::Write => AccessKind::Write,
            ToolKind::Delete => AccessKind::Delete,
            _ => AccessKind::Unknown,
        };
        match tool.kind {
            _ if let Manner::Builtin(tools) = tool.manner => self.add_builtin_arguments(tools)?,
            ToolKind::Shell => {
                let has_websocket = tool.manner == Manner::Monitor && self.add_websocket()?;
                if !has_websocket || !self.values(own, &["command"]).is_empty() {
                    self.add_shell_targets(own, tool.manner)?;
                }
            }
            ToolKind::Sql => self.add_sql_target(own),
            ToolKind::Read if tool.manner == Manner::Resource => self.add_resources()?,
            ToolKind::Read if tool.manner != Manner::Usual => self.search(own, tool.manner)?,
            ToolKind::Read | ToolKind::Write | ToolKind::Delete => {
                self.files(own, PATHS, access)?;
                if tool.manner == Manner::Patch {
                    for (path, access) in
                        self.texts(&[], PATCHES).into_iter().flat_map(shell::find_patched_files)
                    {
                        self.file(&path, access, false)?;
                    }
                }
            }
            ToolKind::Move => {
                let (source, destination) = own.split_at(own.len().min(1));
                self.files(source, SOURCES, AccessKind::Read)?;
                let has_source = self.files(source, SOURCES, AccessKind::Delete)?;
                if !(self.files(destination, DESTINATIONS, AccessKind::Write)? && has_source) {
                    self.unreadable(|| {
                        "its arguments do not give both a source and a destination".into()
                    });
                }
            }
            ToolKind::Fetch => {
                let prompts = if tool.manner == Manner::Prompt {
                    self.texts(&[], &["prompt"])
                } else {
                    SmallVec::new()
                };
                for url in
                    self.texts(own, URLS).into_iter().chain(prompts.into_iter().flat_map(urls_in))
                {
                    self.add_required_url(url, false)?;
                    // Gemini CLI fetches a file on GitHub from the host of its raw content.
                    if tool.manner == Manner::Prompt && is_github_blob(url) {
                        self.url("https://raw.githubusercontent.com", true)?;
                    }
                }
            }
            ToolKind::Other => {
                self.files(own, PATHS_OF_ANY_TOOL, AccessKind::Unknown)?;
                self.texts(&[], &["url"])
                    .into_iter()
                    .try_for_each(|url| self.url(url, false).map(drop))?;
            }
        }
        Ok(access)
    }

    fn values(&self, own: &'a [String], usual: &'static [&str]) -> SmallVec<&'a Json<'a>, 2> {
        if own.is_empty() {
            self.arguments.named(usual).collect()
        } else {
            self.arguments.named(own).collect()
        }
    }

    /// The texts, and lists of texts, under the tool's own argument names or else the usual ones.
    fn texts(&mut self, own: &'a [String], usual: &'static [&str]) -> SmallVec<&'a str, 2> {
        let mut texts = SmallVec::new();
        for value in self.values(own, usual).into_iter().flat_map(Json::each) {
            match value.as_str() {
                Some("") => {}
                Some(text) => texts.push(text),
                // Any other tool may mean anything by `path`.
                None if self.found.kind == ToolKind::Other => {}
                None => self.unreadable(|| {
                    format!("its `{}` is not text", own.first().map_or(usual[0], |name| name))
                }),
            }
        }
        texts
    }

    /// Returns whether there were any.
    fn files(
        &mut self,
        own: &'a [String],
        usual: &'static [&str],
        access: AccessKind,
    ) -> Result<bool, TooLarge> {
        let paths = self.texts(own, usual);
        // A tool that deletes or moves may be given a directory.
        let extent = match (self.found.kind, access) {
            (ToolKind::Delete | ToolKind::Move, AccessKind::Delete) => Extent::Tree,
            (ToolKind::Move, _) => Extent::Subtree,
            _ => Extent::Path,
        };
        let set = PathSet { extent, ..PathSet::default() };
        paths.iter().try_for_each(|path| self.add_path_set(path, access, false, &set))?;
        Ok(!paths.is_empty())
    }

    fn file(&mut self, written: &str, access: AccessKind, implied: bool) -> Result<(), TooLarge> {
        self.add_path_set(written, access, implied, &PathSet::default())
    }

    fn add_path_set(
        &mut self,
        written: &str,
        access: AccessKind,
        implied: bool,
        set: &PathSet,
    ) -> Result<(), TooLarge> {
        // Tools differ. Some trim a path, stop at or drop a NUL, or take a `file:` URL, so each reading counts.
        let mut readings = SmallVec::<Cow<str>, 2>::new();
        let short = written.split('\0').next().unwrap_or(written).trim();
        if short.starts_with("file://")
            && let Some(Address::File(path)) = host::address(short)
        {
            readings.push(path.into());
        } else if short != written {
            readings.push(short.into());
        }
        // Read as a plain path, a URL names a file of no interest unless it climbs.
        if !written.starts_with("file://") || written.contains("..") || readings.is_empty() {
            readings.push(written.into());
        }
        if written.contains('\0') {
            readings.push(written.replace('\0', "").into());
        }
        // Codex and Gemini CLI do not expand `~`: it names an entry of the working directory.
        if written.starts_with('~') {
            let literal = format!("./{written}");
            self.name_path(&literal);
            readings.extend(written.contains("..").then_some(Cow::Owned(literal)));
        }
        for reading in readings {
            let file = File::new(self.path(&reading)?, access, set.clone());
            self.add(What::File(file), implied);
        }
        Ok(())
    }

    /// The normal form of a path that the call touches.
    fn path(&mut self, written: &str) -> Result<String, TooLarge> {
        let path = self.resolve(written)?;
        if path::climbs(&path) {
            self.unreadable(|| {
                format!("{} climbs out of a folder that the call does not name", Quoted(written))
            });
        }
        self.name_path(written);
        Ok(path)
    }

    fn name_path(&mut self, written: &str) {
        if let Some(as_written) = &mut self.as_written {
            let (start, rest) = self.places.start(&self.folder, written);
            as_written.push(format!("{}/{rest}", start.trim_end_matches('/')));
        }
    }

    fn add_required_url(&mut self, url: &str, implied: bool) -> Result<(), TooLarge> {
        if !self.url(url, implied)? {
            self.unreadable(|| format!("{} is not a URL with a host", Quoted(url)));
        }
        Ok(())
    }

    /// Returns whether it could be read.
    fn url(&mut self, url: &str, implied: bool) -> Result<bool, TooLarge> {
        let Some(address) = host::address(url) else { return Ok(false) };
        match address {
            Address::File(path) => self.file(&path, AccessKind::Read, implied)?,
            Address::Host(host) => self.add(What::Host(host), implied),
        }
        // A browser ends the host at a backslash, and curl does not. Both readings are judged.
        if url.contains('\\') {
            self.url(&url.replace('\\', "%5C"), implied)?;
        }
        Ok(true)
    }

    fn resolve(&mut self, written: &str) -> Result<String, TooLarge> {
        self.path_bytes += self.folder.len().max(self.places.home.len()) + written.len();
        if self.path_bytes > limits::CALL_PATH_BYTES {
            return Err(TooLarge::Paths);
        }
        Ok(self.places.resolve(&self.folder, written))
    }

    fn add(&mut self, what: What, implied: bool) {
        let effects = match &what {
            What::File(file) if implied => file.get_effects(),
            _ => self.effects,
        };
        let evidence = if implied { Evidence::Argument } else { Evidence::Explicit };
        self.found.all.push(Target::new(what, evidence, effects));
    }

    fn unreadable(&mut self, why: impl FnOnce() -> String) {
        self.found.unreadable.get_or_insert_with(why);
    }
}

fn is_github_blob(url: &str) -> bool {
    url::Url::parse(url)
        .is_ok_and(|url| url.host_str() == Some("github.com") && url.path().contains("/blob/"))
}

/// The URLs in prose, without the punctuation around them.
fn urls_in(prose: &str) -> impl Iterator<Item = &str> {
    // Gemini CLI splits at JavaScript's white space, and parses each word as a whole.
    let is_separator = |c: char| c == '\u{feff}' || c.is_whitespace() && c != '\u{85}';
    prose.split(is_separator).filter_map(|word| {
        let scheme_end = word.find("://")?;
        let word = word.trim_end_matches(['.', ',', ';', ':', '!', '?', ')', '>', '"', '\'', '`']);
        if url::Url::parse(word).is_ok_and(|url| matches!(url.scheme(), "http" | "https")) {
            return Some(word);
        }
        Some(&word[word[..scheme_end].trim_end_matches(|c: char| c.is_ascii_alphabetic()).len()..])
    })
}
