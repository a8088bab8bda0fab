//! A policy file, edited in place.

use std::{
    fs::{self, File},
    io::{Write, stderr},
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::Context;

use super::{Store, checks::select_new_warnings};
use crate::{
    format::{self, Source, Syntax},
    policy::{Agent, Document, Name},
    runtime::files,
};

pub struct PolicyFile {
    /// Past any symbolic link, which is kept.
    path: PathBuf,
    source: Source,
    document: Document,
    /// Held on the folder, since the file is replaced. Two edits at once would lose one.
    _lock: File,
}

impl PolicyFile {
    pub fn open(given: &Path, may_create: bool) -> anyhow::Result<Self> {
        let path = fs::canonicalize(given).or_else(|_| std::path::absolute(given))?;
        let lock = File::open(path.parent().unwrap_or(&path))
            .and_then(|folder| folder.lock().map(|()| folder));
        let _lock =
            lock.with_context(|| format!("cannot open the folder of {}", given.display()))?;
        let source = match may_create && !path.try_exists()? {
            true => blank(given),
            false => Source::read(given)?,
        };
        Ok(Self { document: source.parse()?, path, source, _lock })
    }
}

impl Store for PolicyFile {
    fn document(&self) -> Document {
        self.document.clone()
    }

    fn get_lists(&self, name: &Name) -> anyhow::Result<Agent> {
        Ok(self.document.agents.get(name).cloned().unwrap_or_default())
    }

    fn save(&self, document: Document, _: &[Name]) -> anyhow::Result<ExitCode> {
        if document == self.document {
            return Ok(ExitCode::SUCCESS);
        }
        let edited = format::rewrite(&self.source, &document)?;
        let validate = |source| format::validate(std::slice::from_ref(source));
        let warnings = validate(&edited).context("nothing was changed")?;
        let known = validate(&self.source).unwrap_or_default();
        files::replace(&self.path, &edited.text, 0o644)
            .with_context(|| format!("cannot write {}", edited.name))?;
        let mut new = select_new_warnings(&known, &warnings, |warning| &warning.message);
        new.try_for_each(|warning| writeln!(stderr(), "warning: {warning}\n"))?;
        Ok(ExitCode::SUCCESS)
    }
}

fn blank(path: &Path) -> Source {
    let source = Source::new(path.display().to_string(), "");
    let text = match source.syntax() {
        Syntax::Yaml => "patterns: {}\n",
        Syntax::Json => "{\n  \"patterns\": {}\n}\n",
    };
    Source { text: text.into(), ..source }
}
