//! Runs the examples of program specs.

use std::sync::Arc;

use jiff::Timestamp;
use serde_json::json;

use super::{Gate, Snapshot, scene::with_scene};
use crate::{
    policy::{Call, Change, Effects, Item, Named, ProgramExample, ProgramSpec, Verdict},
    shell::{Catalog, Evidence},
    target::What,
    text::Quoted,
};

/// Returns the key of the program and a message for each example of `specs` that fails with `catalog`.
pub fn check_examples<'s>(
    specs: &'s Named<ProgramSpec, String>,
    catalog: &Arc<Catalog>,
) -> Vec<(&'s str, String)> {
    let mut failures = Vec::new();
    for (key, spec) in specs.iter() {
        let own_failures = spec.examples.iter().flat_map(|example| check_example(example, catalog));
        let nested_failures =
            check_examples(&spec.subcommands, catalog).into_iter().map(|(_, message)| message);
        failures.extend(own_failures.chain(nested_failures).map(|message| (&**key, message)));
    }
    failures
}

fn check_example(example: &ProgramExample, catalog: &Arc<Catalog>) -> Vec<String> {
    let call = Call {
        cwd: "/ws/app".into(),
        home: "/home/u".into(),
        ..Call::from_shorthand(&format!("bash:{}", example.command))
    };
    let mut snapshot = Snapshot::default();
    snapshot.catalog = catalog.clone();
    let effects = with_scene(&snapshot, &call, Timestamp::UNIX_EPOCH, |scene| {
        let commands =
            scene.targets.all.iter().filter(|it| {
                matches!(it.what, What::Command(_)) && it.evidence == Evidence::Explicit
            });
        commands.fold(Effects::NONE, |effects, target| effects | target.effects).normalize()
    });
    let effects = effects.unwrap_or_default();
    let mut failures = Vec::new();
    if !example.effects.is_empty() && effects != example.effects.normalize() {
        failures.push(format!("has the effects [{effects}], not [{}]", example.effects));
    }
    for (patterns, is_expected) in [(&example.matches, true), (&example.does_not_match, false)] {
        for pattern in patterns {
            match is_stopped_by(pattern, &call, catalog) {
                None => failures.push(format!("has the invalid pattern {}", Quoted(pattern))),
                Some(is_stopped) if is_stopped == is_expected => {}
                Some(true) => failures.push(format!("matches {}", Quoted(pattern))),
                Some(false) => failures.push(format!("does not match {}", Quoted(pattern))),
            }
        }
    }
    failures
        .into_iter()
        .map(|failure| format!("the example {} {failure}", Quoted(&example.command)))
        .collect()
}

/// Whether a deny on `pattern` matches `call`, or may match it. `None` if the pattern is invalid.
fn is_stopped_by(pattern: &str, call: &Call, catalog: &Arc<Catalog>) -> Option<bool> {
    let policy = serde_json::from_value(
        json!({"name": "example", "rules": [{"pattern": pattern, "action": "deny"}]}),
    )
    .ok()?;
    let settings = serde_json::from_value(json!({"use": "example"})).ok()?;
    let changes = [
        Change::Set("example".into(), Item::Policy(policy)),
        Change::Set(String::new(), Item::Settings(settings)),
    ];
    let mut example_snapshot = Snapshot::default().apply(changes).ok()?;
    example_snapshot.catalog = catalog.clone();
    let decision = Gate::default().decide(&example_snapshot, call, Timestamp::UNIX_EPOCH).ok()?;
    let names_rule = decision.rule.is_some() || decision.reason.contains("match rule");
    Some(decision.verdict > Verdict::Allow && names_rule)
}

#[cfg(test)]
mod tests {
    use std::{fs, path::Path};

    use super::*;

    #[test]
    fn builtin_examples_pass() {
        let directory = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/shell/programs/specs");
        let mut failures = Vec::new();
        for entry in fs::read_dir(directory).unwrap() {
            let path = entry.unwrap().path();
            let options = serde_saphyr::options! { strict_booleans: true };
            let specs: Named<ProgramSpec, String> =
                serde_saphyr::from_str_with_options(&fs::read_to_string(&path).unwrap(), options)
                    .unwrap_or_else(|error| panic!("{}: {error}", path.display()));
            assert!(
                specs.values().any(|spec| !spec.examples.is_empty())
                    || path.ends_with("conventions.yaml"),
                "{} has no examples",
                path.display()
            );
            let file_name = path.file_name().unwrap().display();
            failures.extend(
                check_examples(&specs, &Arc::default())
                    .iter()
                    .map(|(_, message)| format!("{file_name}: {message}")),
            );
        }
        assert!(failures.is_empty(), "{}", failures.join("\n"));
    }
}
