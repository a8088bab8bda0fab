//! Expands a glob against the disk, to find the symlinks among its matches.

use std::{
    ffi::{CString, OsStr},
    fs,
    os::unix::ffi::OsStrExt,
    path::{Path, PathBuf},
};

use anyhow::ensure;

use crate::limits;

/// The matches of the absolute `patterns` that pass through a symlink at or after a wildcard.
/// The pattern itself stands for every other match.
pub(super) fn find_linked_matches<'a>(
    patterns: impl Iterator<Item = &'a PathBuf>,
) -> anyhow::Result<Vec<PathBuf>> {
    let (mut linked_matches, mut entry_count) = (Vec::new(), 0);
    for pattern in patterns.filter(|pattern| has_wildcard(pattern.as_os_str())) {
        let mut components = pattern.iter().peekable();
        let base: PathBuf =
            std::iter::from_fn(|| components.next_if(|name| !has_wildcard(name))).collect();
        // Each with whether it has passed through a symlink.
        let mut matches = vec![(base, false)];
        for component in components {
            let mut next_matches = Vec::new();
            for (directory, is_linked) in matches {
                let children = match_children(&directory, component, &mut entry_count)?;
                next_matches.extend(
                    children.into_iter().map(|(path, is_link)| (path, is_linked || is_link)),
                );
            }
            matches = next_matches;
        }
        linked_matches
            .extend(matches.into_iter().filter_map(|(path, is_linked)| is_linked.then_some(path)));
    }
    // A loop leads to no file, and must not fail every glob in its directory.
    linked_matches.retain(|path| {
        !fs::metadata(path).is_err_and(|error| error.raw_os_error() == Some(libc::ELOOP))
    });
    Ok(linked_matches)
}

/// The entries of `directory` that match `component`, each with whether it is a symlink.
fn match_children(
    directory: &Path,
    component: &OsStr,
    entry_count: &mut usize,
) -> anyhow::Result<Vec<(PathBuf, bool)>> {
    let mut count_entry = || {
        *entry_count += 1;
        ensure!(
            *entry_count <= limits::GLOB_ENTRIES,
            "its globs cover more than the limit of {} directory entries",
            limits::GLOB_ENTRIES
        );
        Ok(())
    };
    if !has_wildcard(component) {
        count_entry()?;
        let path = directory.join(component);
        let is_link = fs::symlink_metadata(&path).map(|metadata| metadata.is_symlink());
        return Ok(is_link.map(|is_link| (path, is_link)).into_iter().collect());
    }
    let mut children = Vec::new();
    for entry in fs::read_dir(directory).into_iter().flatten().flatten() {
        count_entry()?;
        if matches_name(component, &entry.file_name()) {
            children.push((entry.path(), entry.file_type().is_ok_and(|kind| kind.is_symlink())));
        }
    }
    Ok(children)
}

fn has_wildcard(text: &OsStr) -> bool {
    text.as_bytes().iter().any(|byte| b"*?[".contains(byte))
}

/// As a shell matches: a wildcard does not match a leading dot.
fn matches_name(pattern: &OsStr, name: &OsStr) -> bool {
    let (Ok(pattern), Ok(name)) = (CString::new(pattern.as_bytes()), CString::new(name.as_bytes()))
    else {
        return false;
    };
    // SAFETY: both arguments are NUL-terminated and outlive the call.
    unsafe { libc::fnmatch(pattern.as_ptr(), name.as_ptr(), libc::FNM_PERIOD) == 0 }
}
