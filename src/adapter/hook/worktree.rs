//! Lets another git worktree of the project's repository count as the project.
//!
//! A call has one `project_root`. It moves to a worktree only for a call that cannot reach the tree
//! where the session started, so a deny on that tree always holds.

use std::{
    env, fs,
    path::{Path, PathBuf},
};

use serde_json::Value;

use crate::{policy::Call, target::Places};

pub(super) struct Project {
    /// Where the session started. It may be below the top of its worktree.
    pub root: PathBuf,
    /// Where the host has moved the session. The agent can cause that, so it never becomes `root`.
    pub moved_root: Option<PathBuf>,
}

pub(super) struct RootSelection {
    pub root: PathBuf,
    /// The counterpart under `root` of each path in another tree, so that denies hold there too.
    pub counterparts: Vec<String>,
}

impl Project {
    /// `paths` are those that `call` names, made absolute.
    pub(super) fn select_root(&self, call: &Call, paths: &[String]) -> RootSelection {
        let places = Places::new(&call.cwd, &call.home, None);
        let normalize = |path: &str| PathBuf::from(places.resolve(&places.cwd, path));
        let paths: Vec<_> = paths.iter().map(|path| normalize(path)).collect();
        let (top, worktrees) = find_worktrees(&self.root).unwrap_or((&self.root, Vec::new()));
        let find_worktree = |path: &Path| {
            let containing = worktrees.iter().filter(|worktree| path.starts_with(worktree));
            // The project's own tree may be nested in the main one.
            containing
                .max()
                .filter(|worktree| !(path.starts_with(top) && top.starts_with(worktree)))
        };
        let selected = paths.iter().find_map(|path| find_worktree(path)).filter(|worktree| {
            let arguments: Value = serde_json::from_str(&call.arguments_json).unwrap_or_default();
            let command = arguments["command"].as_str().unwrap_or_default();
            // A policy may describe an MCP tool's arguments, which this process does not know.
            call.server.is_empty()
                && can_be_root(
                    worktree,
                    top,
                    paths.iter().cloned().chain(find_path_words(command).map(normalize)),
                )
        });
        let selected_top = selected.map_or(top, PathBuf::as_path);
        let subdirectory = self.root.strip_prefix(top).unwrap_or(Path::new(""));
        let root: PathBuf = selected_top.join(subdirectory).components().collect();
        let find_counterpart = |path: &PathBuf| {
            let (from, to) = match find_worktree(path) {
                Some(worktree) => (worktree.as_path(), selected_top),
                None => (self.moved_root.as_deref()?, root.as_path()),
            };
            let relative = path.strip_prefix(from).ok()?;
            (from != to && relative != Path::new(""))
                .then(|| to.join(relative).to_string_lossy().into_owned())
        };
        let counterparts = paths.iter().filter_map(find_counterpart).collect();
        RootSelection { root, counterparts }
    }
}

/// Whatever looks like a path in `command`. Rules also match the string literals of inline code.
fn find_path_words(command: &str) -> impl Iterator<Item = &str> {
    let words = command.split(|c: char| c.is_whitespace() || "'\"`\\(),;=".contains(c));
    words.filter(|word| word.contains('/') && word.contains(|c| c != '/'))
}

/// Whether no deny on the tree at `top` is lost if `worktree` is the root of a call on `paths`.
fn can_be_root(worktree: &Path, top: &Path, mut paths: impl Iterator<Item = PathBuf>) -> bool {
    // The disks of macOS ignore letter case.
    let fold_case = |path: &Path| PathBuf::from(path.to_string_lossy().to_lowercase());
    let tops = [fold_case(top), fold_case(&top.canonicalize().unwrap_or_else(|_| top.into()))];
    let nested_path = tops
        .iter()
        .find_map(|top| fold_case(worktree).strip_prefix(top).ok().map(Path::to_path_buf));
    // Any other directory of the project, such as `secrets/copy`, stays under the project's rules.
    let is_in_worktrees_directory = |relative: &PathBuf| {
        let parents = relative.parent().unwrap_or(relative).iter();
        parents.take(2).any(|name| name == "worktrees" || name == ".worktrees")
    };
    let reaches_top = |path: PathBuf| {
        let is_literal =
            |name: &&std::ffi::OsStr| !name.to_string_lossy().contains(['*', '?', '[']);
        let prefix: PathBuf = path.iter().take_while(is_literal).collect();
        let is_in_nested_worktree = nested_path.is_some() && prefix.starts_with(worktree);
        let prefix = fold_case(&prefix);
        !is_in_nested_worktree
            && tops.iter().any(|top| prefix.starts_with(top) || top.starts_with(&prefix))
    };
    nested_path.as_ref().is_none_or(is_in_worktrees_directory)
        && !env::home_dir().is_some_and(|home| home.starts_with(worktree))
        && !paths.any(reaches_top)
}

/// The top of the worktree that contains `directory`, and the repository's other worktrees.
fn find_worktrees(directory: &Path) -> Option<(&Path, Vec<PathBuf>)> {
    let (top, metadata) = directory
        .ancestors()
        .find_map(|top| Some((top, top.join(".git").symlink_metadata().ok()?)))?;
    let real_top = top.canonicalize().ok()?;
    // A `.git` that is a symlink, or an unregistered link file, could name any repository.
    let common_directory = if metadata.is_dir() {
        real_top.join(".git")
    } else {
        let registration = read_git_link(&real_top)?;
        read_registration(&registration).filter(|worktree| *worktree == real_top)?;
        registration.parent()?.parent()?.into()
    };
    let registrations = fs::read_dir(common_directory.join("worktrees")).ok()?.flatten();
    let linked = registrations.filter_map(|entry| read_registration(&entry.path()));
    let main = common_directory.parent().filter(|_| common_directory.ends_with(".git"));
    let worktrees = linked.chain(main.map(Path::to_path_buf));
    Some((top, worktrees.filter(|worktree| *worktree != real_top).collect()))
}

/// The worktree that `.git/worktrees/NAME` registers, if its `.git` file links back.
fn read_registration(registration: &Path) -> Option<PathBuf> {
    let git_file = registration.join(read_small_file(&registration.join("gitdir"))?);
    let worktree = git_file.parent()?.canonicalize().ok()?;
    (read_git_link(&worktree)? == registration).then_some(worktree)
}

/// The real path of the directory that the `.git` file of `worktree` names.
fn read_git_link(worktree: &Path) -> Option<PathBuf> {
    let text = read_small_file(&worktree.join(".git"))?;
    worktree.join(text.strip_prefix("gitdir: ")?).canonicalize().ok()
}

/// `None` for anything but a regular file that is short enough to hold one path.
fn read_small_file(path: &Path) -> Option<String> {
    path.symlink_metadata().ok().filter(|metadata| metadata.is_file() && metadata.len() < 8192)?;
    Some(fs::read_to_string(path).ok()?.trim_end_matches(['\n', '\r']).into())
}
