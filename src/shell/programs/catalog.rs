//! Finds the spec of a program or a subcommand, among a policy's own and the built-in ones.

use compact_str::CompactString;
use foldhash::HashMap;

use super::{Program, builtin};
use crate::{
    pattern::star,
    policy::{ArgumentKind, Named, ProgramSpec, Trait},
};

#[derive(Debug, Clone, Copy)]
pub(super) enum ProgramId {
    Builtin(usize),
    Custom(usize),
}

/// From names and aliases to a canonical name and a spec.
#[derive(Debug, Clone, Default)]
pub(super) struct NameTable {
    exact: HashMap<CompactString, (CompactString, ProgramId)>,
    /// The longest first.
    patterns: Vec<(CompactString, ProgramId)>,
}

impl NameTable {
    /// `key` is one name, or several with commas between them.
    pub fn insert(&mut self, key: &str, spec: &ProgramSpec, id: ProgramId) {
        let names = key.split(',').map(str::trim);
        let first_name = names.clone().next().unwrap_or_default();
        let aliases = spec.aliases.iter().map(|alias| (&**alias, first_name));
        for (name, canonical_name) in names.map(|name| (name, name)).chain(aliases) {
            if star::is_pattern(name) {
                let index = self.patterns.partition_point(|(other, _)| other.len() > name.len());
                self.patterns.insert(index, (name.into(), id));
            } else {
                self.exact.insert(name.into(), (canonical_name.into(), id));
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.exact.is_empty() && self.patterns.is_empty()
    }

    pub fn contains_exact(&self, name: &str) -> bool {
        self.exact.contains_key(name)
    }

    fn find<'a>(&'a self, name: &'a str) -> Option<(&'a str, ProgramId)> {
        match self.exact.get(name) {
            Some((canonical_name, id)) => Some((canonical_name, *id)),
            None => self
                .patterns
                .iter()
                .find(|(it, _)| star::matches(it, name))
                .map(|(_, id)| (name, *id)),
        }
    }
}

/// An invalid spec, with the keys that lead to it from `programs`.
#[derive(Debug)]
pub struct SpecError {
    pub keys: Vec<String>,
    pub message: String,
}

/// The default has only the built-in specs.
#[derive(Debug, Default)]
pub struct Catalog {
    names: NameTable,
    programs: Vec<Program>,
}

impl Catalog {
    /// Adds the `programs` of a policy to the built-in specs.
    pub fn compile(specs: &Named<ProgramSpec, String>) -> Result<Self, SpecError> {
        let mut catalog = Self::default();
        specs.iter().try_for_each(|(key, spec)| catalog.add_spec(None, key, spec))?;
        Ok(catalog)
    }

    fn add_spec(
        &mut self,
        parent_index: Option<usize>,
        key: &str,
        spec: &ProgramSpec,
    ) -> Result<(), SpecError> {
        let create_error = |message| SpecError { keys: vec![key.into()], message };
        for name in key.split(',').map(str::trim) {
            if name.is_empty()
                || name.contains(['/', ' '])
                || parent_index.is_none() && (name.contains('*') || name != name.to_lowercase())
            {
                let message = format!(
                    "{name:?} is not a valid name; write it in lower case, without a directory or arguments"
                );
                return Err(create_error(message));
            }
            let existing = match parent_index {
                Some(index) => Some(&self.programs[index])
                    .filter(|parent| parent.subcommands.contains_exact(name))
                    .and_then(|parent| self.find_subcommand(parent, name)),
                None => self.find_exact_program(name),
            };
            let base = match &spec.extends {
                Some(path) => Some(self.resolve_path(path).map_err(create_error)?),
                None => existing.map(|(_, program)| program),
            };
            let program = Program::compile(spec, base).map_err(create_error)?;
            spec.same_as
                .iter()
                .try_for_each(|path| self.resolve_path(path).map(drop))
                .map_err(create_error)?;
            let index = self.programs.len();
            self.programs.push(program);
            let names =
                parent_index.map_or(&mut self.names, |index| &mut self.programs[index].subcommands);
            names.insert(name, spec, ProgramId::Custom(index));
            for (child_key, child) in spec.subcommands.iter() {
                self.add_spec(Some(index), child_key, child).map_err(|mut error| {
                    error.keys.splice(..0, [key.into(), "subcommands".into()]);
                    error
                })?;
            }
        }
        Ok(())
    }

    /// Whether the policy has its own spec for the program `name`.
    pub fn is_custom(&self, name: &str) -> bool {
        self.names.contains_exact(name)
    }

    /// Whether the spec at `path`, such as `git stash`, has subcommands.
    pub fn has_subcommands(&self, path: &str) -> bool {
        self.resolve_path(path).is_ok_and(|program| !program.subcommands.is_empty())
    }

    /// Whether the program `name` runs a command or a script that its operands give.
    pub fn runs_commands(&self, name: &str) -> bool {
        let is_command =
            |kind: ArgumentKind| kind.is_local_command() || kind == ArgumentKind::DeferredScript;
        matches!(name, "source" | ".")
            || self.find_program(name).is_some_and(|(_, program)| {
                program
                    .operands
                    .iter()
                    .flat_map(|operands| &operands.0)
                    .any(|spec| is_command(spec.kind))
                    || [Trait::Shell, Trait::PosixShell, Trait::StartsShell]
                        .into_iter()
                        .any(|it| program.traits.contains(it))
            })
    }

    /// Returns the canonical name and the spec. It finds `python3.12` as `python` and `gcc-14` as `gcc`.
    pub(in crate::shell) fn find_program<'a>(
        &'a self,
        name: &'a str,
    ) -> Option<(&'a str, &'a Program)> {
        self.find_exact_program(name).or_else(|| {
            let base_name = name.trim_end_matches(|it: char| it.is_ascii_digit() || it == '.');
            (base_name != name).then(|| self.find_exact_program(base_name.trim_end_matches('-')))?
        })
    }

    pub(in crate::shell) fn find_exact_program<'a>(
        &'a self,
        name: &'a str,
    ) -> Option<(&'a str, &'a Program)> {
        let (canonical_name, id) = self.names.find(name).or_else(|| builtin::find_program(name))?;
        // A policy that extends a program extends its aliases too.
        let id = self.names.find(canonical_name).map_or(id, |(_, id)| id);
        Some((canonical_name, self.get_program(id)))
    }

    pub(super) fn find_subcommand<'a>(
        &'a self,
        parent: &'a Program,
        name: &'a str,
    ) -> Option<(&'a str, &'a Program)> {
        parent
            .subcommands
            .find(name)
            .map(|(canonical_name, id)| (canonical_name, self.get_program(id)))
    }

    /// Finds the spec at a path such as `docker rm`.
    pub(super) fn resolve_path<'a>(&'a self, path: &'a str) -> Result<&'a Program, String> {
        let mut names = path.split_whitespace();
        let root = names.next().and_then(|name| self.find_exact_program(name));
        let found = root.and_then(|root| {
            names.try_fold(root, |(_, parent), name| self.find_subcommand(parent, name))
        });
        found
            .map(|(_, program)| program)
            .ok_or_else(|| format!("there is no earlier spec at the path {path:?}"))
    }

    fn get_program(&self, id: ProgramId) -> &Program {
        match id {
            ProgramId::Builtin(index) => builtin::get_program(index),
            ProgramId::Custom(index) => &self.programs[index],
        }
    }
}
