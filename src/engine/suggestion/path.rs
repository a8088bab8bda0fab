//! Candidate patterns for a file: its directory, and the path itself.

use crate::{
    pattern::Glob,
    policy::Access,
    shell::{AccessKind, Extent},
    target::{File, Places, path},
};

pub fn list_candidates(places: &Places, file: &File) -> [Option<String>; 2] {
    let Some(access) = file.get_access().filter(|_| file.path.starts_with('/')) else {
        return [None, None];
    };
    let wildcard_offset = file.path.find(Glob::SPECIAL);
    let may_be_directory = file.kind == AccessKind::List || file.set.extent != Extent::Path;
    let get_parent = |path: &'_ str| path.rfind('/').unwrap_or_default();
    let directory = match wildcard_offset {
        Some(offset) => &file.path[..get_parent(&file.path[..offset])],
        None if may_be_directory => &file.path,
        None => &file.path[..get_parent(&file.path)],
    };
    let general = (access != Access::Delete && is_specific_directory(places, directory))
        .then(|| format!("{access}:{directory}/*"));
    // A plain path also covers all that is under it.
    let is_exact = wildcard_offset.is_none()
        && match may_be_directory {
            true => is_specific_directory(places, &file.path),
            false => !contains_root(places, &file.path) && get_parent(&file.path) > 0,
        };
    [general, is_exact.then(|| format!("{access}:{}", file.path))]
}

/// Whether `directory` is at least two levels below the home directory, or else below `/`.
/// That excludes `/etc`, `~/.config` and `~/Documents`.
fn is_specific_directory(places: &Places, directory: &str) -> bool {
    let relative_path = path::inside(&places.home, directory).or(path::inside("/", directory));
    relative_path.is_some_and(|path| path.contains('/')) && !contains_root(places, directory)
}

/// Whether `directory` contains the home directory or the project.
fn contains_root(places: &Places, directory: &str) -> bool {
    [&places.home, places.base()].into_iter().any(|root| path::inside(directory, root).is_some())
}
