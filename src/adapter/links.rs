//! Follows the symlinks in a call's paths, since the sidecar cannot see this disk.

use std::{
    collections::BTreeSet,
    fs,
    io::ErrorKind,
    path::{Component, Path, PathBuf},
};

use anyhow::{Context, ensure};

use super::globs::find_linked_matches;

/// Past these, no system opens a path.
const PATH_BYTES: usize = 4096;
const LINKS_IN_A_PATH: usize = 40;

/// Where absolute `paths` really lead, for those that a symlink changes.
///
/// `project` is the folder where the agent was started. Links on the way to it are how people spell
/// the workspace, so results keep that spelling. Otherwise every file in it would seem to be outside.
pub fn resolve(paths: Vec<String>, project: &Path) -> anyhow::Result<Vec<String>> {
    let mut found = BTreeSet::new();
    let mut spellings = Vec::new();
    let mut paths: BTreeSet<_> =
        paths.into_iter().map(PathBuf::from).filter(|path| path.is_absolute()).collect();
    paths.extend(find_linked_matches(paths.iter())?);
    for path in paths {
        // The kernel follows a link before a `..` that comes after it. Many tools do the reverse.
        let written = without_dots(&path);
        for path in BTreeSet::from([&path, &written]) {
            let real = follow(path).context("cannot follow the links in one of its paths")?;
            if real == written {
                continue;
            }
            if spellings.is_empty() {
                spellings = project.ancestors().map(|folder| (folder, follow(folder))).collect();
            }
            let spelled = spellings.iter().find_map(|(folder, real_folder)| {
                let rest = real.strip_prefix(real_folder.as_ref().ok()?).ok()?;
                Some(without_dots(&folder.join(rest)))
            });
            match spelled {
                Some(spelled) if spelled == written => {}
                Some(spelled) if spelled.starts_with(project) => found.extend([spelled]),
                spelled => found.extend(spelled.into_iter().chain([real])),
            }
        }
    }
    Ok(found.iter().map(|path| path.to_string_lossy().into()).collect())
}

/// As `fs::canonicalize`, but a dangling link is followed too, and what does not exist yet is kept.
pub fn follow(path: &Path) -> anyhow::Result<PathBuf> {
    let mut real = PathBuf::new();
    walk(path, &mut real, &mut 0)?;
    Ok(real)
}

fn walk(path: &Path, real: &mut PathBuf, links: &mut usize) -> anyhow::Result<()> {
    // Nothing lies under what does not exist, so the disk is not asked about that.
    let mut missing_at = usize::MAX;
    for part in path.components() {
        step(real, part);
        if real.as_os_str().len() > missing_at {
            continue;
        }
        missing_at = usize::MAX;
        if real.as_os_str().len() >= PATH_BYTES {
            // Links can reach deeper than a path can name, and from there on none can be read.
            ensure!(*links == 0, "it leads to a path of over {PATH_BYTES} bytes");
            continue;
        }
        match fs::read_link(&real) {
            Ok(target) => {
                *links += 1;
                ensure!(*links <= LINKS_IN_A_PATH, "the links at {} form a loop", real.display());
                real.pop();
                walk(&target, real, links)?;
            }
            Err(error) if error.kind() == ErrorKind::NotFound => {
                missing_at = real.as_os_str().len()
            }
            Err(_) => {}
        }
    }
    Ok(())
}

fn without_dots(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    path.components().for_each(|part| step(&mut plain, part));
    plain
}

fn step(path: &mut PathBuf, part: Component) {
    match part {
        Component::CurDir => {}
        Component::ParentDir => _ = path.pop(),
        _ => path.push(part),
    }
}

#[cfg(test)]
mod tests {
    use std::os::unix::fs::symlink;

    use super::*;

    #[test]
    fn only_paths_that_a_link_changes_are_reported() {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path().canonicalize().unwrap();
        for made in ["ws/src", "vault/inner"] {
            fs::create_dir_all(root.join(made)).unwrap();
        }
        for (link, target) in [
            ("ws/out", "../vault/inner"),
            ("ws/notes", ".env"),
            ("ws/chain", "notes"),
            ("ws/loop", "loop"),
            ("door", "ws"),
            ("vault/.hidden", "inner"),
        ] {
            symlink(target, root.join(link)).unwrap();
        }
        let absolute = |path| vec![root.join(path).display().to_string()];
        let table: [(_, _, &[_]); _] = [
            ("ws", "ws/src/../new.rs", &[]),
            ("ws", "ws/out/new/file", &["vault/inner/new/file"]),
            ("ws", "ws/chain", &["ws/.env"]),
            ("ws", "ws/out/../key", &["vault/key"]),
            ("ws", "ws/out/../notes", &["vault/notes", "ws/.env"]),
            ("ws", "ws/missing/../out", &["vault/inner"]),
            ("ws", "ws/a/b/../../out/../key", &["vault/key"]),
            ("door", "door/src/main.rs", &[]),
            ("door/src", "door/README.md", &[]),
            ("door", "door/notes", &["door/.env"]),
            ("door", "door/out/key", &["vault/inner/key"]),
            ("ws", "ws/not*", &["ws/.env"]),
            ("ws", "w?/[m-n]otes", &["ws/.env"]),
            ("ws", "w*/notes", &["ws/.env"]),
            ("ws", "ws/s*", &[]),
            ("ws", "vault/*", &[]),
            ("ws", "vault/.h*", &["vault/inner"]),
            ("ws", "door/src", &["ws/src"]),
        ];
        for (project, path, expected) in table {
            let found = resolve(absolute(path), &root.join(project)).unwrap();
            let expected: Vec<_> = expected.iter().map(|path| root.join(path)).collect();
            assert_eq!(found.iter().map(PathBuf::from).collect::<Vec<_>>(), expected, "{path}");
        }
        assert!(resolve(absolute("ws/loop"), &root).is_err());
        assert!(resolve(absolute("ws/l*"), &root).unwrap().is_empty());
    }
}
