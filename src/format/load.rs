//! From files to a snapshot: read, merge and compile.

use std::path::Path;

use super::{Error, Finding, Source, locate};
use crate::{
    engine::{self, Snapshot},
    policy::Document,
};

/// Reads and compiles policy files, company first.
pub fn load(paths: &[impl AsRef<Path>]) -> Result<Snapshot, Error> {
    compile(&all(paths.iter().map(Source::read))?)
}

pub fn compile(sources: &[Source]) -> Result<Snapshot, Error> {
    Snapshot::compile(all(sources.iter().map(Source::parse))?)
        .map_err(|problems| Error(locate(sources, &problems.0)))
}

/// The errors that would stop these files from loading or from being applied, or else their warnings.
pub fn validate(sources: &[Source]) -> Result<Vec<Finding>, Error> {
    let documents: Vec<Document> = all(sources.iter().map(Source::parse))?;
    let warnings = engine::warnings(&documents);
    Snapshot::compile_within_budget(documents)
        .map_err(|problems| Error(locate(sources, &problems.0)))?;
    Ok(locate(sources, &warnings))
}

/// Goes on past a bad file, so that one run shows what is wrong with each.
pub fn all<T>(results: impl Iterator<Item = Result<T, Error>>) -> Result<Vec<T>, Error> {
    let mut findings = Vec::new();
    let values =
        results.filter_map(|it| it.map_err(|error| findings.extend(error.0)).ok()).collect();
    if findings.is_empty() { Ok(values) } else { Err(Error(findings)) }
}
