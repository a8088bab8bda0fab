//! Adds the hook to a host's settings file, and changes nothing else in it.

use std::{collections::BTreeSet, env, fs, io::ErrorKind, path::Path, time::Duration};

use anyhow::{Context, ensure};
use jsonc_parser::{
    ParseOptions,
    cst::{CstArray, CstInputValue, CstNode, CstObject, CstRootNode},
};
use serde_json::{Value, json};

use super::{Hook, Host};
use crate::{adapter::links, runtime::files};

/// Time for the host to start a shell and the hook, on a busy machine.
const STARTUP: Duration = Duration::from_secs(10);

/// Blocks the tool if the binary is missing or killed. Codex ignores exit 2 with an empty stderr,
/// and runs this in the user's shell, so the syntax is also valid in zsh and fish.
const FAILURE_SUFFIX: &str = " || /bin/sh -c 'echo The Sidegate hook failed. >&2; exit 2'";

/// Comments and trailing commas, and none of the parser's other liberties, which no host shares.
const JSONC: ParseOptions = ParseOptions {
    allow_comments: true,
    allow_trailing_commas: true,
    allow_loose_object_property_names: false,
    allow_missing_commas: false,
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

/// Makes `command` the one Sidegate hook in the file. Returns whether the file changed.
pub fn install(hook: &Hook, command: &[String], file: &Path) -> anyhow::Result<bool> {
    let command = shlex::try_join(command.iter().map(String::as_str))? + FAILURE_SUFFIX;
    let handler = hook.host.handler(&command, hook.longest_run() + STARTUP);
    let group = json!({"matcher": "*", "hooks": [handler]});
    edit(file, |settings| {
        for event in hook.host.list_events() {
            let groups = groups(settings, event)?;
            let is_current = |found: &CstNode| found.to_serde_value().as_ref() == Some(&group);
            let current = groups.elements().into_iter().find(is_current);
            remove_ours(&groups, hook.host, current.as_ref().map(CstNode::child_index));
            if current.is_none() {
                groups.append(input(&group));
            }
        }
        Ok(())
    })
}

/// Returns whether the file had the hook.
pub fn uninstall(host: Host, file: &Path) -> anyhow::Result<bool> {
    edit(file, |settings| {
        for groups in list_event_groups(settings, host) {
            let group_count = groups.elements().len();
            remove_ours(&groups, host, None);
            if groups.elements().len() < group_count {
                remove_if_empty(groups.into());
            }
        }
        Ok(())
    })
}

/// The distinct commands of the Sidegate hooks in `file`.
pub(crate) fn list_commands(host: Host, file: &Path) -> anyhow::Result<BTreeSet<String>> {
    let mut commands = BTreeSet::new();
    edit(file, |settings| {
        let groups = list_event_groups(settings, host).flat_map(|groups| groups.elements());
        let handlers = groups.flat_map(|group| list_handlers(&group));
        commands.extend(
            handlers.filter(|handler| is_ours(handler, host)).filter_map(|handler| {
                Some(handler.to_serde_value()?["command"].as_str()?.to_owned())
            }),
        );
        Ok(())
    })?;
    Ok(commands)
}

fn list_event_groups(settings: &CstRootNode, host: Host) -> impl Iterator<Item = CstArray> {
    let hooks = settings.object_value().and_then(|root| root.object_value("hooks"));
    host.list_events().iter().filter_map(move |event| hooks.as_ref()?.array_value(event))
}

fn list_handlers(group: &CstNode) -> Vec<CstNode> {
    let handlers = group.as_object().and_then(|group| group.array_value("hooks"));
    handlers.map(|handlers| handlers.elements()).unwrap_or_default()
}

/// Removes the property whose value is `container` if that holds no element and no comment, and then its parent likewise.
fn remove_if_empty(container: CstNode) {
    let is_empty = container.to_string().chars().all(|c| c.is_whitespace() || "[]{}".contains(c));
    let property = container.parent().and_then(|parent| parent.as_object_prop());
    if is_empty && let Some(property) = property {
        let object = property.parent();
        property.remove();
        object.into_iter().for_each(|object| remove_if_empty(object.into()));
    }
}

fn groups(settings: &CstRootNode, event: &str) -> anyhow::Result<CstArray> {
    // A host reads the last of two equal keys, and an edit would go to the first.
    let once = |object: CstObject, key: &str| {
        let properties = object.properties();
        let named = properties.iter().filter(|each| each.decoded_name().as_deref() == Some(key));
        ensure!(named.count() <= 1, "the key {key:?} is there twice");
        Ok(object)
    };
    let root = settings.object_value_or_create().context("it is not a JSON object")?;
    let hooks = once(root, "hooks")?.object_value_or_create("hooks");
    let groups = once(hooks.context("\"hooks\" is not an object")?, event)?;
    groups.array_value_or_create(event).with_context(|| format!("{event:?} is not a list"))
}

/// Removes Sidegate's handlers, and the groups that held nothing else.
fn remove_ours(groups: &CstArray, host: Host, except: Option<usize>) {
    let mut others = groups.elements();
    others.retain(|group| Some(group.child_index()) != except);
    for group in others {
        let (ours, theirs): (Vec<_>, Vec<_>) =
            list_handlers(&group).into_iter().partition(|handler| is_ours(handler, host));
        if theirs.is_empty() && !ours.is_empty() {
            group.remove();
        } else {
            ours.into_iter().for_each(CstNode::remove);
        }
    }
}

fn is_ours(handler: &CstNode, host: Host) -> bool {
    let handler = handler.to_serde_value().unwrap_or_default();
    let words = handler["command"].as_str().and_then(shlex::split).unwrap_or_default();
    let is_us = |program: &str| {
        program.rsplit('/').next().is_some_and(|file| file.contains("sidegate"))
            || env::current_exe().is_ok_and(|renamed| renamed == Path::new(program))
    };
    matches!(&words[..], [program, hook, name, ..] if hook == "hook" && name == host.name() && is_us(program))
}

fn input(value: &Value) -> CstInputValue {
    match value {
        Value::Null => CstInputValue::Null,
        Value::Bool(flag) => CstInputValue::Bool(*flag),
        Value::Number(number) => CstInputValue::Number(number.to_string()),
        Value::String(text) => CstInputValue::String(text.clone()),
        Value::Array(items) => CstInputValue::Array(items.iter().map(input).collect()),
        Value::Object(fields) => CstInputValue::Object(
            fields.iter().map(|(key, value)| (key.clone(), input(value))).collect(),
        ),
    }
}

fn edit(
    file: &Path,
    change: impl FnOnce(&CstRootNode) -> anyhow::Result<()>,
) -> anyhow::Result<bool> {
    let edited = || {
        let file = links::follow(&std::path::absolute(file)?)?;
        let before = match fs::read_to_string(&file) {
            Err(error) if error.kind() == ErrorKind::NotFound => String::new(),
            read => read?,
        };
        let json = before.trim_start_matches('\u{feff}');
        let settings = CstRootNode::parse(json, &JSONC)?;
        change(&settings)?;
        let after = format!("{}{settings}", &before[..before.len() - json.len()]);
        if after != before {
            file.parent().map(fs::create_dir_all).transpose()?;
            files::replace(&file, &after, 0o600)?;
        }
        anyhow::Ok(after != before)
    };
    edited().with_context(|| format!("cannot edit {}, so it is unchanged", file.display()))
}
