//! The policy file that the service enforces.

use anyhow::{Context, ensure};

use super::{
    print_line,
    settings::Settings,
    state::{StateFile, is_present, is_unmodified, remove_file},
};
use crate::{
    control::store::Store,
    format::{self, Source, Syntax},
};

pub(in crate::cli) const STARTER_POLICY: &str =
    include_str!("../../../deploy/policies/coding-agent.yaml");
/// It names a file that exists only in the repository.
const SCHEMA_COMMENT: &str = "# yaml-language-server: $schema=policy.schema.json\n";

/// Validates an existing policy file, or writes the starter. `is_explicit` is whether `--policy` named it.
pub(super) fn install_policy(
    state: &mut StateFile,
    settings: &Settings,
    is_explicit: bool,
) -> anyhow::Result<()> {
    let Settings { policy_file: path, data_directory, .. } = settings;
    if is_present(path) {
        let result = Source::read(path).and_then(|source| format::validate(&[source]));
        result.context("the policy is invalid, so nothing was changed")?;
        print_line(&format!("Kept the policy in {}.", path.display()));
    } else {
        // `serve --policy` would apply the starter over the policy in that store.
        let has_foreign_store =
            data_directory.join(Store::FILE).exists() && !state.stores.contains(data_directory);
        ensure!(
            is_explicit || !has_foreign_store,
            "{} already holds a policy store, so nothing was changed. To keep its policy, pass your policy file with --policy FILE. To apply the starter policy over it, pass --policy {}",
            data_directory.display(),
            shlex::try_quote(&path.to_string_lossy())?
        );
        let source = Source::new(
            path.display().to_string(),
            STARTER_POLICY.trim_start_matches(SCHEMA_COMMENT),
        );
        ensure!(
            matches!(source.syntax(), Syntax::Yaml),
            "the starter policy is YAML, so --policy cannot name the new JSON file {}",
            path.display()
        );
        state.write_file(path, &source.text)?;
        state.update(|state| {
            state.policies.insert(path.clone(), source.text);
            state.stores.insert(data_directory.clone());
        })?;
        print_line(&format!("Wrote the starter policy to {}.", path.display()));
    }
    Ok(())
}

pub(super) fn remove_policies(state: &mut StateFile) -> anyhow::Result<()> {
    for (path, content) in state.policies.clone() {
        if is_unmodified(&path, &content) {
            remove_file(&path)?;
            print_line(&format!("Removed the starter policy {}.", path.display()));
        } else if is_present(&path) {
            print_line(&format!("Kept the policy in {}, which was edited.", path.display()));
        }
        state.update(|state| _ = state.policies.remove(&path))?;
    }
    Ok(())
}
