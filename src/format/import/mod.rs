//! Converts other tools' permission files, and says what does not carry over.

mod claude_code;
mod draft;
mod gizzi;
mod praisonai;
mod translate;
mod tree;

use super::{Error, Finding, Source};
use crate::policy::Document;

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// YAML with `permissions`, or `rules.json`
    #[value(name = "praisonai")]
    PraisonAi,
    /// A policy, or a configuration with `permissionPolicies`
    Gizzi,
    /// A `settings.json`
    ClaudeCode,
}

#[derive(Debug)]
pub struct Imported {
    /// It compiles.
    pub document: Document,
    /// Everything that was left out or means something else now, at its line in the source.
    pub notes: Vec<Finding>,
}

pub fn import(format: Format, source: &Source) -> Result<Imported, Error> {
    let tree = tree::read(source)?;
    let mut draft = draft::Draft::default();
    let top = tree::At::top(&tree);
    let converted = match format {
        Format::PraisonAi => praisonai::convert(&top, &mut draft),
        Format::Gizzi => gizzi::convert(&top, &mut draft),
        Format::ClaudeCode => claude_code::convert(&top, &mut draft, source.name.as_ref()),
    };
    let (document, notes) = converted
        .and_then(|document| draft.finish(document))
        .map_err(|problem| Error(source.locate(&[problem])))?;
    Ok(Imported { document, notes: source.locate_all(&notes) })
}
