//! The compiled spec of one program or subcommand.

use std::sync::Arc;

use compact_str::CompactString;
use foldhash::HashMap;

use super::catalog::NameTable;
use crate::{
    pattern::star,
    policy::{Effects, ProgramSpec, Trait, ValueSpec, ValueSpecs, VariantSpec},
};

#[derive(Debug, Clone, Copy, Default)]
pub struct Traits(u64);

impl Traits {
    pub fn contains(self, expected: Trait) -> bool {
        self.0 & (1 << expected as u32) != 0
    }

    pub fn insert_all(&mut self, traits: &[Trait]) {
        traits.iter().for_each(|added| self.0 |= 1 << *added as u32);
    }

    pub fn remove_all(&mut self, traits: &[Trait]) {
        traits.iter().for_each(|removed| self.0 &= !(1 << *removed as u32));
    }
}

#[derive(Debug)]
pub(super) struct OptionDefinition {
    /// With their dashes.
    pub names: Vec<CompactString>,
    /// Empty for a flag.
    pub values: Vec<ValueSpec>,
    pub equivalents: Vec<String>,
}

impl OptionDefinition {
    pub fn get_canonical_name(&self) -> &str {
        self.names.iter().find(|name| name.len() > 2).unwrap_or(&self.names[0])
    }

    pub fn get_letter(&self) -> Option<char> {
        self.names.iter().find_map(|name| get_option_letter(name))
    }
}

pub(super) fn get_option_letter(name: &str) -> Option<char> {
    let [b'-', letter] = name.as_bytes() else { return None };
    (*letter != b'-').then_some(char::from(*letter))
}

#[derive(Debug, Clone, Default)]
pub struct Program {
    pub traits: Traits,
    pub separator: Option<String>,
    pub(super) same_as: Option<String>,
    /// The program that it extends, such as `docker` for `podman`.
    pub(super) base_name: Option<String>,
    pub(super) effects: Effects,
    pub(super) operands: Option<ValueSpecs>,
    pub(super) variants: Vec<Arc<VariantSpec>>,
    pub(super) subcommands: NameTable,
    options: HashMap<CompactString, Arc<OptionDefinition>>,
    option_patterns: Vec<(CompactString, Arc<OptionDefinition>)>,
}

impl Program {
    /// Compiles all of `spec` but its subcommands, which the caller adds.
    pub(super) fn compile(spec: &ProgramSpec, base: Option<&Self>) -> Result<Self, String> {
        let mut program = base.cloned().unwrap_or_default();
        program.traits.insert_all(&spec.traits);
        program.separator = spec.separator.clone().or(program.separator);
        program.same_as = spec.same_as.clone().or(program.same_as);
        program.base_name = program.base_name.or_else(|| spec.extends.clone());
        program.operands = spec.operands.clone().or(program.operands);
        if !spec.effects.is_empty() {
            program.effects = spec.effects;
        }
        program.variants.extend(spec.variants.iter().cloned().map(Arc::new));
        program.options.reserve(2 * (spec.flags.len() + spec.options.len()));
        for names in &spec.flags {
            program.add_option(names, Vec::new(), Vec::new())?;
        }
        for (names, values) in spec.options.iter() {
            program.add_option(names, values.0.clone(), Vec::new())?;
        }
        for (names, equivalents) in spec.equivalents.iter() {
            let existing =
                names.split_whitespace().find_map(|name| program.options.get(name)).cloned();
            let names = existing.as_ref().map_or_else(|| names.clone(), |it| it.names.join(" "));
            program.add_option(
                &names,
                existing.map(|it| it.values.clone()).unwrap_or_default(),
                equivalents.clone(),
            )?;
        }
        Ok(program)
    }

    fn add_option(
        &mut self,
        names: &str,
        values: Vec<ValueSpec>,
        equivalents: Vec<String>,
    ) -> Result<(), String> {
        let is_valid = |name: &str| {
            (name.starts_with(['-', '+']) || self.traits.contains(Trait::KeyValueOptions))
                && (name.len() == 2 || !name.contains([',', '=']))
        };
        if names.trim().is_empty() || !names.split_whitespace().all(is_valid) {
            return Err(format!(
                "{names:?} is not a list of option names; write them as in \"-f --force\""
            ));
        }
        let names = names.split_whitespace().map(Into::into).collect();
        let definition = Arc::new(OptionDefinition { names, values, equivalents });
        for name in &definition.names {
            if star::is_pattern(name) {
                self.option_patterns.insert(0, (name.clone(), definition.clone()));
            } else {
                self.options.insert(name.clone(), definition.clone());
            }
        }
        Ok(())
    }

    pub(super) fn find_option(&self, name: &str) -> Option<&OptionDefinition> {
        self.options.get(name).map(|definition| &**definition)
    }

    pub(super) fn find_option_by_pattern(&self, name: &str) -> Option<&OptionDefinition> {
        let mut patterns = self.option_patterns.iter();
        patterns
            .find(|(pattern, _)| star::matches(pattern, name))
            .map(|(_, definition)| &**definition)
    }

    /// Finds the first option, in alphabetical order, whose name starts with `prefix`.
    pub(super) fn find_option_by_prefix(&self, prefix: &str) -> Option<&OptionDefinition> {
        let candidates = self.options.iter().filter(|(name, _)| name.starts_with(prefix));
        candidates.min_by_key(|(name, _)| *name).map(|(_, definition)| &**definition)
    }
}
