//! A file's text, kept beside its name so that a problem can be shown where it stands.

use std::{fs::File, io::Read, ops::Range, path::Path};

use serde::de::DeserializeOwned;
use serde_path_to_error::Segment;

use super::{Error, Finding, hint, json, outline::Node, yaml};
use crate::{
    limits::POLICY_FILE_BYTES,
    policy::{Place, Problem, Step},
};

/// Findings shown at once. Each costs a pass over the text before it.
const SHOWN: usize = 50;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Syntax {
    Yaml,
    /// With comments and trailing commas.
    Json,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Source {
    pub name: String,
    pub text: String,
}

/// Why a parser stopped.
pub(super) enum Fault {
    /// The text is not YAML or JSON, or uses a feature that is refused.
    Syntax { span: Range<usize>, message: String, hint: &'static str },
    /// A key or a value is not what belongs there. The parser may have read on, so `span` is rough.
    Shape { path: serde_path_to_error::Path, span: Range<usize>, message: String },
}

impl Source {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { name: name.into(), text: text.into() }
    }

    pub fn read(path: impl AsRef<Path>) -> Result<Self, Error> {
        let name = path.as_ref().display().to_string();
        let unreadable = |error| {
            Finding::new(&name, format!("cannot be read: {error}"), "check the path and its rights")
        };
        let file = File::open(&path).map_err(unreadable)?;
        let size = file.metadata().map_err(unreadable)?.len();
        check_size(&name, size as usize)?;
        // A pipe has no size to ask for.
        let mut bytes = Vec::with_capacity(size as usize);
        file.take(POLICY_FILE_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(unreadable)?;
        Self::from_bytes(name, bytes)
    }

    pub fn from_bytes(name: impl Into<String>, bytes: Vec<u8>) -> Result<Self, Error> {
        let name = name.into();
        check_size(&name, bytes.len())?;
        let text = String::from_utf8(bytes).map_err(|error| {
            let at = error.utf8_error().valid_up_to();
            let readable = String::from_utf8_lossy(&error.as_bytes()[..=at]);
            Finding::new(&name, "this is not UTF-8 text", hint::ENCODING).at(&readable, at..at)
        })?;
        Ok(Self { name, text })
    }

    /// By the name's extension. Without a known one, text that opens as JSON does is JSON.
    pub fn syntax(&self) -> Syntax {
        let extension = self.name.rsplit('.').next().unwrap_or_default();
        match extension.to_ascii_lowercase().as_str() {
            "json" | "jsonc" => Syntax::Json,
            "yaml" | "yml" => Syntax::Yaml,
            _ if self.body().trim_start().starts_with(['{', '[', '/']) => Syntax::Json,
            _ => Syntax::Yaml,
        }
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, Error> {
        let text = self.body();
        check_size(&self.name, text.len())?;
        // A YAML parser may take this for the end of the file, and leave out the rest.
        if let Some(at) = memchr::memchr(0, text.as_bytes()) {
            let finding = Finding::new(&self.name, "the text holds a zero byte", hint::ENCODING);
            return Err(finding.at(text, at..at).into());
        }
        let parsed = match self.syntax() {
            Syntax::Yaml => yaml::parse(text),
            Syntax::Json => json::parse(text),
        };
        parsed.map_err(|fault| self.explain(fault).into())
    }

    /// Finds the lines of problems whose places are in this file.
    pub fn locate(&self, problems: &[Problem]) -> Vec<Finding> {
        locate(std::slice::from_ref(self), problems)
    }

    /// As [`locate`](Self::locate), but those past the first few are named by their place, not left out.
    pub(super) fn locate_all(&self, problems: &[Problem]) -> Vec<Finding> {
        let (first, rest) = problems.split_at(problems.len().min(SHOWN));
        let unlocated = rest.iter().map(|Problem { place, message, hint }| {
            Finding::new(&self.name, format!("{place}: {message}"), hint).in_place(place)
        });
        self.locate(first).into_iter().chain(unlocated).collect()
    }

    /// The text without a byte-order mark. Every span counts from its start.
    pub(super) fn body(&self) -> &str {
        self.text.trim_start_matches('\u{feff}')
    }

    /// The nodes on the way to these places, and their children.
    pub(super) fn outline(&self, places: &[&[Step]]) -> Node {
        match self.syntax() {
            Syntax::Yaml => Node::of(self.body(), places),
            Syntax::Json => Node::of(&json::as_yaml(self.body()), places),
        }
    }

    fn explain(&self, fault: Fault) -> Finding {
        let (path, span, message) = match fault {
            Fault::Shape { path, span, message } => (path, span, message),
            Fault::Syntax { span, message, hint } => {
                let hint = hint::for_pasted_text(self.body(), span.start).unwrap_or(hint);
                return Finding::new(&self.name, message, hint).at(self.body(), span);
            }
        };
        let steps = path.iter().map_while(|segment| match segment {
            Segment::Seq { index } => Some(Step::Index(*index)),
            Segment::Map { key } => Some(Step::Key(key.clone())),
            Segment::Enum { .. } | Segment::Unknown => None,
        });
        let place = Place { file: 0, steps: steps.collect() };
        let outline = self.outline(&[&place.steps]);
        let rough = Node { span, ..Node::default() };
        let node = outline.find(&place.steps).unwrap_or(&rough);
        let slip = hint::diagnose(&message, &place, node, self.body());
        Finding::new(&self.name, slip.message, slip.hint)
            .at(self.body(), slip.span)
            .in_place(&place)
    }
}

/// Finds the lines of the engine's errors or warnings. [`Place::file`] counts through `sources`.
pub fn locate(sources: &[Source], problems: &[Problem]) -> Vec<Finding> {
    let (shown, hidden) = problems.split_at(problems.len().min(SHOWN));
    let mut findings = Vec::new();
    for (file, source) in sources.iter().enumerate() {
        let last = sources.len() - 1;
        let here: Vec<_> = shown.iter().filter(|it| it.place.file.min(last) == file).collect();
        if here.is_empty() {
            continue;
        }
        let places: Vec<_> = here.iter().map(|problem| &problem.place.steps[..]).collect();
        let outline = source.outline(&places);
        findings.extend(here.iter().map(|Problem { place, message, hint }| {
            let finding = Finding::new(&source.name, message, hint).in_place(place);
            match place.steps.is_empty() {
                true => finding,
                false => finding.at(source.body(), outline.nearest(&place.steps).underline(place)),
            }
        }));
    }
    if let Some(source) = hidden.first().and_then(|next| sources.get(next.place.file)) {
        let message = format!("{} more are not shown", hidden.len());
        findings.push(Finding::new(&source.name, message, "mend those above to see them"));
    }
    findings
}

fn check_size(name: &str, bytes: usize) -> Result<(), Error> {
    if bytes <= POLICY_FILE_BYTES {
        return Ok(());
    }
    let message = format!("the file is over the limit of {} MiB", POLICY_FILE_BYTES >> 20);
    Err(Finding::new(name, message, "write large fleets to the control plane in parts").into())
}
