//! Fills in the defaults of a tool's input schema, so that rules see what the server will use.

use anyhow::ensure;
use serde_json::Value;

use crate::{json::Arguments, limits};

/// The arguments with each omitted property's non-null default. `None` if that changes nothing.
pub fn apply_defaults(arguments_json: &str, schema: &Value) -> anyhow::Result<Option<String>> {
    // The sidecar rejects these with a reason, and `Value` would hide a repeated key.
    if arguments_json.len() > limits::REQUEST_BYTES || Arguments::parse(arguments_json).is_err() {
        return Ok(None);
    }
    let (mut arguments, mut added_bytes) = (serde_json::from_str(arguments_json)?, 0);
    insert_defaults(&mut arguments, vec![schema], schema, &mut added_bytes)?;
    Ok((added_bytes > 0).then(|| arguments.to_string()))
}

fn insert_defaults<'a>(
    value: &mut Value,
    schemas: Vec<&'a Value>,
    root_schema: &'a Value,
    added_bytes: &mut usize,
) -> anyhow::Result<()> {
    if schemas.is_empty() {
        return Ok(());
    }
    let schemas = expand_schemas(schemas, root_schema);
    if let Value::Array(items) = value {
        for item in items {
            let item_schemas = schemas.iter().filter_map(|schema| schema.get("items")).collect();
            insert_defaults(item, item_schemas, root_schema, added_bytes)?;
        }
    } else if let Value::Object(members) = value {
        let properties = schemas.iter().filter_map(|schema| schema["properties"].as_object());
        for (name, member) in members.iter_mut() {
            let member_schemas = properties.clone().filter_map(|all| all.get(name)).collect();
            insert_defaults(member, member_schemas, root_schema, added_bytes)?;
        }
        for (name, property) in properties.flatten() {
            let default = &property["default"];
            if !default.is_null() && !members.contains_key(name) {
                *added_bytes += name.len() + default.to_string().len();
                ensure!(
                    *added_bytes <= limits::REQUEST_BYTES,
                    "with its default arguments, the call is over the limit of {} bytes",
                    limits::REQUEST_BYTES
                );
                members.insert(name.clone(), default.clone());
            }
        }
    }
    Ok(())
}

/// Adds the schemas that `schemas` include for every non-null value.
fn expand_schemas<'a>(mut pending: Vec<&'a Value>, root_schema: &'a Value) -> Vec<&'a Value> {
    let mut expanded: Vec<&Value> = Vec::new();
    while let Some(schema) = pending.pop() {
        if expanded.iter().any(|&visited| std::ptr::eq(visited, schema)) {
            continue;
        }
        expanded.push(schema);
        let list_subschemas = |keyword: &str| schema[keyword].as_array().into_iter().flatten();
        pending.extend(list_subschemas("allOf"));
        let mut alternatives = list_subschemas("anyOf").filter(|each| each["type"] != "null");
        pending.extend(alternatives.next().filter(|_| alternatives.next().is_none()));
        let pointer = schema["$ref"].as_str().and_then(|reference| reference.strip_prefix('#'));
        pending.extend(pointer.and_then(|pointer| root_schema.pointer(pointer)));
    }
    expanded
}
