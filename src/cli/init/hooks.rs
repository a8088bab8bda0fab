//! The hook in each host's user settings.

use std::{fs, path};

use anyhow::Context;
use clap::ValueEnum;

use super::{
    print_line,
    settings::Settings,
    state::{HookRecord, StateFile, is_unmodified, read_optional, remove_file},
};
use crate::{
    adapter::hook::{self, Host},
    cli::hook::{CODEX_TRUST_NOTE, install_with_defaults},
    runtime::files,
};

/// Installs the hook, or updates one that `init` installed. Any other Sidegate hook is the user's.
pub(super) fn install_hook(
    state: &mut StateFile,
    settings: &Settings,
    host: Host,
) -> anyhow::Result<()> {
    let path = path::absolute(host.settings_file(false)?)?;
    let (name, file) = (host.name(), path.display());
    let commands = hook::list_commands(host, &path)?;
    let previous = state.hooks.get(&path).filter(|record| record.commands == commands).cloned();
    if previous.is_none() && !commands.is_empty() {
        print_line(&format!(
            "Kept your own {name} hook in {file}. To replace it, run `sidegate hook uninstall {name}` and `sidegate init`."
        ));
        return Ok(());
    }
    let content_before = read_optional(&path)?;
    state.create_parents(&path)?;
    if !install_with_defaults(host, &settings.agent, &settings.sidecar, &path)? {
        print_line(&format!("The {name} hook is already in {file}."));
        return Ok(());
    }
    let content_after = read_optional(&path)?;
    let action = if previous.is_some() { "Updated" } else { "Installed" };
    let (original_content, installed_content) = match previous {
        None => (content_before, content_after),
        Some(record) if record.installed_content == content_before => {
            (record.original_content, content_after)
        }
        // The file was edited since the backup was taken.
        Some(_) => (None, None),
    };
    let commands = hook::list_commands(host, &path)?;
    let record = HookRecord { host: name.into(), commands, original_content, installed_content };
    state.update(|state| _ = state.hooks.insert(path.clone(), record))?;
    print_line(&format!("{action} the {name} hook in {file}. Restart {name} to load it."));
    if host == Host::Codex {
        print_line(CODEX_TRUST_NOTE);
    }
    Ok(())
}

pub(super) fn remove_hooks(state: &mut StateFile) -> anyhow::Result<()> {
    for (path, record) in state.hooks.clone() {
        let host = Host::from_str(&record.host, false).map_err(anyhow::Error::msg)?;
        if hook::list_commands(host, &path)? == record.commands {
            restore_settings(host, &path, &record)?;
            let (name, file) = (host.name(), path.display());
            print_line(&format!(
                "Removed the {name} hook from {file}. Restart {name} to unload it."
            ));
        }
        state.update(|state| _ = state.hooks.remove(&path))?;
    }
    for &host in Host::value_variants() {
        let path = host.settings_file(false)?;
        if hook::list_commands(host, &path).is_ok_and(|commands| !commands.is_empty()) {
            let (name, file) = (host.name(), path.display());
            print_line(&format!(
                "Kept your own {name} hook in {file}. It refuses every call while no sidecar answers; `sidegate hook uninstall {name}` removes it."
            ));
        }
    }
    Ok(())
}

/// Restores the backup if the file is unmodified. Otherwise removes only the hook.
fn restore_settings(host: Host, path: &path::Path, record: &HookRecord) -> anyhow::Result<()> {
    // A symlink into a dotfiles repository stays a symlink.
    let target = fs::canonicalize(path)?;
    let is_unmodified_at = |path| {
        record.installed_content.as_ref().is_some_and(|content| is_unmodified(path, content))
    };
    match &record.original_content {
        Some(content) if is_unmodified_at(&target) => files::replace(&target, content, 0o600)
            .with_context(|| format!("cannot write {}", path.display())),
        None if is_unmodified_at(path) => remove_file(path),
        _ => hook::uninstall(host, path).map(drop),
    }
}
