//! Validates the `x-mcp-header` annotations of an input schema, as revision 2026-07-28 requires.

use std::collections::HashSet;

use http::HeaderName;
use serde_json::Value;

/// An argument that is copied to a header.
pub struct Annotation {
    /// A JSON pointer into the arguments.
    pub pointer: String,
    pub name: HeaderName,
}

/// The error says which constraint is violated.
pub fn parse_annotations(input_schema: &Value) -> Result<Vec<Annotation>, &'static str> {
    let mut annotations = Vec::new();
    collect_annotations(input_schema, Some(""), &mut annotations)?;
    let names: HashSet<_> = annotations.iter().map(|annotation| &annotation.name).collect();
    if names.len() < annotations.len() {
        return Err("two properties have the same header name");
    }
    Ok(annotations)
}

/// `pointer` is `None` below any keyword other than `properties`.
fn collect_annotations(
    schema: &Value,
    pointer: Option<&str>,
    annotations: &mut Vec<Annotation>,
) -> Result<(), &'static str> {
    for subschema in schema.as_array().into_iter().flatten() {
        collect_annotations(subschema, None, annotations)?;
    }
    for (keyword, value) in schema.as_object().into_iter().flatten() {
        match keyword.as_str() {
            "x-mcp-header" => annotations.push(parse_annotation(schema, value, pointer)?),
            "properties" | "patternProperties" | "dependentSchemas" | "$defs" | "definitions" => {
                for (key, subschema) in value.as_object().into_iter().flatten() {
                    let pointer = pointer.filter(|_| keyword == "properties").map(|pointer| {
                        format!("{pointer}/{}", key.replace('~', "~0").replace('/', "~1"))
                    });
                    collect_annotations(subschema, pointer.as_deref(), annotations)?;
                }
            }
            // These contain instances, not schemas.
            "const" | "default" | "enum" | "examples" => {}
            _ => collect_annotations(value, None, annotations)?,
        }
    }
    Ok(())
}

fn parse_annotation(
    schema: &Value,
    name: &Value,
    pointer: Option<&str>,
) -> Result<Annotation, &'static str> {
    let pointer = pointer
        .filter(|pointer| !pointer.is_empty())
        .ok_or("the annotated schema is not reachable through `properties` alone")?;
    let is_primitive =
        |name: &Value| matches!(name.as_str(), Some("string" | "integer" | "boolean" | "null"));
    let has_primitive_type = match &schema["type"] {
        Value::Null => schema.get("properties").or(schema.get("items")).is_none(),
        Value::Array(names) => names.iter().all(is_primitive),
        name => is_primitive(name),
    };
    if !has_primitive_type {
        return Err("the annotated property is not a string, an integer or a boolean");
    }
    let name = name
        .as_str()
        .filter(|name| !name.is_empty())
        .and_then(|name| format!("mcp-param-{name}").parse().ok())
        .ok_or("the header name is not an HTTP token")?;
    Ok(Annotation { pointer: pointer.into(), name })
}
