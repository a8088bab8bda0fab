//! Part of the build script: converts `specs/*.yaml` to the tables that `builtin.rs` includes.
//!
//! Each program and each subcommand becomes its own JSON text, so that a process parses only the
//! specs that it uses. The tables contain offsets and no pointers, which would need relocating.

use std::{collections::BTreeMap, error::Error, fmt::Write, fs, path::Path};

use serde_json::{Map, Value};

const SPEC_DIRECTORY: &str = "src/shell/programs/specs";

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

pub fn write_spec_tables(output_directory: &Path) -> Result {
    println!("cargo::rerun-if-changed={SPEC_DIRECTORY}");
    // From a path to its JSON, and from a program's name to its canonical name and path.
    let (mut specs, mut names) = (BTreeMap::new(), BTreeMap::new());
    for entry in fs::read_dir(SPEC_DIRECTORY)? {
        let file = entry?.path();
        let options = serde_saphyr::options! { strict_booleans: true };
        let programs: Map<String, Value> =
            serde_saphyr::from_str_with_options(&fs::read_to_string(&file)?, options)
                .map_err(|error| format!("{}: {error}", file.display()))?;
        for (key, mut spec) in programs {
            convert_scalars_to_strings(&mut spec);
            let own_names: Vec<_> = key.split(',').map(str::trim).collect();
            let aliases =
                spec["aliases"].as_array().into_iter().flatten().filter_map(Value::as_str);
            let aliases = aliases.map(|alias| (alias, own_names[0]));
            for (name, canonical_name) in own_names.iter().map(|name| (*name, *name)).chain(aliases)
            {
                if names.insert(name.to_owned(), (canonical_name.to_owned(), key.clone())).is_some()
                {
                    return Err(
                        format!("{}: the program `{name}` has two specs", file.display()).into()
                    );
                }
            }
            flatten_spec(key, spec, &mut specs);
        }
    }

    let mut text = String::new();
    let mut add_text = |part: &str| {
        text.push_str(part);
        [text.len() - part.len(), text.len()]
    };
    // The names come first, so that a search reads few pages.
    let paths: Vec<_> = specs.keys().collect();
    let mut tables = format!("static NAMES: [(Span, Span, u32); {}] = [", names.len());
    for (name, (canonical_name, path)) in &names {
        let index = paths.partition_point(|other| *other < path);
        write!(tables, "({:?}, {:?}, {index}),", add_text(name), add_text(canonical_name))?;
    }
    let path_spans: Vec<_> = paths.iter().map(|path| add_text(path)).collect();
    write!(tables, "];\nconst SPEC_COUNT: usize = {};\n", specs.len())?;
    tables.push_str("static SPECS: [(Span, Span); SPEC_COUNT] = [");
    for (path_span, json) in path_spans.iter().zip(specs.values()) {
        write!(tables, "({path_span:?}, {:?}),", add_text(json))?;
    }
    fs::write(output_directory.join("spec_tables.rs"), tables + "];\n")?;
    Ok(fs::write(output_directory.join("specs.txt"), text)?)
}

/// Adds `spec` and its subcommands to `specs`, and leaves only their aliases in the parent.
fn flatten_spec(path: String, mut spec: Value, specs: &mut BTreeMap<String, String>) {
    if let Some(fields) = spec.as_object_mut() {
        fields.remove("examples");
    }
    for (key, child) in
        spec.get_mut("subcommands").and_then(Value::as_object_mut).into_iter().flatten()
    {
        let aliases = child.get("aliases").map(|aliases| ("aliases".to_owned(), aliases.clone()));
        let stub = Value::Object(aliases.into_iter().collect());
        flatten_spec(format!("{path}\t{key}"), std::mem::replace(child, stub), specs);
    }
    specs.insert(path, spec.to_string());
}

/// Without the schema, YAML reads the option `-1` as a number and the operand `true` as a boolean.
fn convert_scalars_to_strings(value: &mut Value) {
    match value {
        Value::Number(_) | Value::Bool(_) => *value = value.to_string().into(),
        Value::Array(items) => items.iter_mut().for_each(convert_scalars_to_strings),
        Value::Object(fields) => {
            let fields = fields.iter_mut().filter(|(key, _)| *key != "min_operands");
            fields.for_each(|(_, value)| convert_scalars_to_strings(value));
        }
        Value::Null | Value::String(_) => {}
    }
}
