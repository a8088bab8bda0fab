//! Completes the OpenAPI document with what every route shares, and with the policy file's own schemas.

use schemars::generate::SchemaSettings;
use serde_json::{Value, json};
use utoipa::{
    IntoParams, PartialSchema, ToSchema,
    openapi::{
        OpenApi,
        path::{Parameter, ParameterBuilder, ParameterIn},
    },
};

use super::problem::{Fault, MEDIA_TYPE, Problem};
use crate::{control::service, policy};

/// Stand-ins that routes refer to. [`complete`] gives each the schema of the type of its name.
macro_rules! stand_ins {
    ($($name:ident = $real:ty),+) => {
        $(#[derive(ToSchema)]
        pub enum $name {})+

        fn policy_schemas() -> serde_json::Map<String, Value> {
            let settings = SchemaSettings::draft2020_12().with(|settings| settings.definitions_path = "/components/schemas".into());
            let mut generator = settings.into_generator();
            $(generator.subschema_for::<$real>();)+
            generator.take_definitions(true)
        }
    };
}

stand_ins!(
    Agent = policy::Agent,
    Document = policy::Document,
    Permissions = service::Permissions,
    Policy = policy::Policy,
    Settings = policy::Settings
);

impl IntoParams for service::IfMatch {
    fn into_params(_: impl Fn() -> Option<ParameterIn>) -> Vec<Parameter> {
        let header = ParameterBuilder::new().name("If-Match").parameter_in(ParameterIn::Header);
        let header = header
            .description(Some("The ETag that was read. The answer is 412 if it is out of date."));
        vec![header.schema(Some(String::schema())).build()]
    }
}

pub fn complete(routes: &OpenApi) -> serde_json::Result<Value> {
    let mut api = serde_json::to_value(routes)?;
    api["info"] = json!({
        "title": "Sidegate",
        "description": env!("CARGO_PKG_DESCRIPTION"),
        "version": env!("CARGO_PKG_VERSION"),
    });
    api["security"] = json!([{ "token": [] }]);
    let components = &mut api["components"];
    components["securitySchemes"] = json!({ "token": { "type": "http", "scheme": "bearer" } });
    components["schemas"]["Problem"] = serde_json::to_value(Problem::schema())?;
    components["schemas"]["Fault"] = serde_json::to_value(Fault::schema())?;
    for (name, schema) in policy_schemas() {
        components["schemas"][name] = schema;
    }
    for (path, methods) in api["paths"].as_object_mut().into_iter().flatten() {
        for operation in
            methods.as_object_mut().into_iter().flat_map(|methods| methods.values_mut())
        {
            complete_operation(path, operation);
        }
    }
    Ok(api)
}

fn complete_operation(path: &str, operation: &mut Value) {
    let mut parameters = operation["parameters"].as_array().cloned().unwrap_or_default();
    // A route's own `Path<Name>` says nothing that a client could use.
    parameters.retain(|parameter| parameter["in"] != "path");
    let waits = parameters.iter().any(|parameter| parameter["name"] == "wait");
    for name in path.split('/').filter_map(|part| part.strip_prefix('{')?.strip_suffix('}')) {
        parameters.push(
            json!({ "name": name, "in": "path", "required": true, "schema": { "type": "string" } }),
        );
    }
    operation["parameters"] = parameters.into();

    let responses = &mut operation["responses"];
    if waits {
        responses["202"] = responses["200"].clone();
        responses["202"]["description"] =
            "The write stands, but not every sidecar has confirmed it.".into();
    }
    responses["default"] = json!({
        "description": "An error.",
        "content": { MEDIA_TYPE: { "schema": { "$ref": "#/components/schemas/Problem" } } },
    });
}
