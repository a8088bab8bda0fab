//! The built-in specs. Each is compiled on first use, since the hook starts anew for each call.

use std::sync::OnceLock;

use super::{
    catalog::{Catalog, ProgramId},
    program::Program,
};
use crate::policy::ProgramSpec;

/// The start and end of a part of `TEXT`.
type Span = [u32; 2];

static TEXT: &str = include_str!(concat!(env!("OUT_DIR"), "/specs.txt"));
// `NAMES` has a name, its canonical name and an index into `SPECS`, which has a path and its JSON.
include!(concat!(env!("OUT_DIR"), "/spec_tables.rs"));

static PROGRAMS: [OnceLock<Box<Program>>; SPEC_COUNT] = [const { OnceLock::new() }; SPEC_COUNT];

fn get_text([start, end]: Span) -> &'static str {
    &TEXT[start as usize..end as usize]
}

/// Returns the canonical name and the id of the program `name`.
pub fn find_program(name: &str) -> Option<(&'static str, ProgramId)> {
    let index = NAMES.binary_search_by_key(&name, |(name, ..)| get_text(*name)).ok()?;
    let (_, canonical_name, spec_index) = NAMES[index];
    Some((get_text(canonical_name), ProgramId::Builtin(spec_index as usize)))
}

#[allow(clippy::expect_used, reason = "the specs are constants, and a test compiles each")]
pub fn get_program(index: usize) -> &'static Program {
    PROGRAMS[index].get_or_init(|| Box::new(compile_program(index).expect("a valid built-in spec")))
}

fn compile_program(index: usize) -> Result<Program, String> {
    let (path, json) = (get_text(SPECS[index].0), get_text(SPECS[index].1));
    let spec: ProgramSpec = serde_json::from_str(json).map_err(|error| error.to_string())?;
    let catalog = Catalog::default();
    let base = spec.extends.as_deref().map(|path| catalog.resolve_path(path)).transpose()?;
    let mut program = Program::compile(&spec, base)?;
    for (key, subcommand) in spec.subcommands.iter() {
        let child_path = format!("{path}\t{key}");
        let index = SPECS.partition_point(|(path, _)| get_text(*path) < child_path.as_str());
        program.subcommands.insert(key, subcommand, ProgramId::Builtin(index));
    }
    Ok(program)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_builtin_spec_compiles() {
        let check_spec = |index| {
            let program = compile_program(index)?;
            program
                .same_as
                .as_deref()
                .map(|path| Catalog::default().resolve_path(path).map(drop))
                .transpose()
        };
        let errors = (0..SPEC_COUNT).filter_map(|index| {
            check_spec(index).err().map(|error| format!("{}: {error}", get_text(SPECS[index].0)))
        });
        assert_eq!(errors.collect::<Vec<_>>().join("\n"), "");
    }
}
