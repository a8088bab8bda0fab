//! The set of possible working directories, followed as text.

use std::rc::Rc;

use smallvec::SmallVec;

use super::state::measure_word_cost;
use crate::shell::Word;

/// Past any of these bounds the working directory is unknown.
const MAX_DIRECTORIES: usize = 32;
const MAX_PATH_BYTES: usize = 1024;
const MAX_STACK_DEPTH: usize = 16;

#[derive(Clone, Default, PartialEq)]
struct Directory {
    /// Empty for the directory of the call. It may be a glob.
    path: Word,
    /// Where `cd -` goes, if that is known.
    previous: Option<Word>,
    /// What the script has pushed. `None` in it stands for entries that are no longer tracked.
    stack: Vec<Option<Word>>,
}

#[derive(Clone, Default)]
pub struct DirectorySet {
    /// `None` until the first `cd`.
    known: Option<Rc<[Directory]>>,
    /// On some path the directory is none of `known`.
    pub has_unknown: bool,
}

#[derive(Clone, Copy)]
pub enum DirectoryChange<'a> {
    Enter(&'a Word),
    Push(&'a Word),
    Previous,
    Pop,
}

impl Directory {
    fn without_history(path: Word) -> Self {
        Self { path, previous: None, stack: vec![None] }
    }

    /// Returns `None` if the new directory is unknown.
    fn apply_change(&self, change: DirectoryChange) -> Option<Self> {
        let mut stack = self.stack.clone();
        let path = match change {
            DirectoryChange::Enter(target) => enter_directory(&self.path, target)?,
            DirectoryChange::Push(target) => {
                stack.push(Some(self.path.clone()));
                enter_directory(&self.path, target)?
            }
            DirectoryChange::Previous => self.previous.clone()?,
            DirectoryChange::Pop => stack.pop()??,
        };
        let is_in_bounds = path.text.len() <= MAX_PATH_BYTES && stack.len() <= MAX_STACK_DEPTH;
        is_in_bounds.then(|| Self { path, previous: Some(self.path.clone()), stack })
    }
}

impl DirectorySet {
    fn get_known(&self) -> Rc<[Directory]> {
        self.known.clone().unwrap_or_else(|| Rc::new([Directory::default()]))
    }

    /// Returns the cost of joining the set, in bytes of budget.
    pub fn measure_cost(&self) -> usize {
        let measure = |it: &Directory| measure_word_cost(&it.path) * (1 + it.stack.len());
        let known = self.known.as_deref().unwrap_or_default();
        known.iter().map(measure).sum::<usize>() * (1 + known.len() / 8)
    }

    pub fn is_identical(&self, other: &Self) -> bool {
        self.known.as_ref().map(Rc::as_ptr) == other.known.as_ref().map(Rc::as_ptr)
    }

    /// Whether no directory at all is known.
    pub fn is_lost(&self) -> bool {
        self.known.as_ref().is_some_and(|known| known.is_empty())
    }

    pub fn apply_change(&mut self, change: DirectoryChange) {
        let mut known = self.get_known().to_vec();
        // Where an earlier `pushd` failed, `popd` fails too.
        if matches!(change, DirectoryChange::Pop) && known.iter().any(|it| !it.stack.is_empty()) {
            known.retain(|directory| !directory.stack.is_empty());
        }
        let mut changed: Vec<_> =
            known.iter().map(|directory| directory.apply_change(change)).collect();
        if let DirectoryChange::Enter(target) | DirectoryChange::Push(target) = change
            && is_absolute(target)
            && std::mem::take(&mut self.has_unknown)
        {
            changed.push(enter_directory(&Word::default(), target).map(Directory::without_history));
        }
        self.set_known(changed.into_iter());
    }

    /// `None` is an unknown directory.
    fn set_known(&mut self, directories: impl Iterator<Item = Option<Directory>>) {
        let mut known = Vec::new();
        for directory in directories {
            match directory {
                Some(directory) if !known.contains(&directory) => known.push(directory),
                Some(_) => {}
                None => self.has_unknown = true,
            }
        }
        if known.len() > MAX_DIRECTORIES {
            let paths = collect_unique(known.into_iter().map(|directory| directory.path));
            self.has_unknown |= paths.len() > MAX_DIRECTORIES;
            known =
                paths.into_iter().take(MAX_DIRECTORIES).map(Directory::without_history).collect();
        }
        self.known = Some(known.into());
    }

    pub fn join(&mut self, other: &Self) {
        self.has_unknown |= other.has_unknown;
        if !self.is_identical(other) {
            let (own, others) = (self.get_known(), other.get_known());
            self.set_known(own.iter().chain(others.iter()).cloned().map(Some));
        }
    }

    pub fn covers(&self, other: &Self) -> bool {
        self.has_unknown
            || !other.has_unknown
                && (self.is_identical(other) || {
                    let own = self.get_known();
                    other.get_known().iter().all(|directory| own.contains(directory))
                })
    }

    /// Returns `path` relative to the directory of the call, for each directory that makes a difference.
    pub fn resolve_path(&self, path: &Word) -> SmallVec<Word, 1> {
        let path = Word { glob: path.glob, ..Word::from_literal(path.to_path()) };
        match self.known.as_deref().filter(|known| !known.is_empty() && !is_absolute(&path)) {
            Some(known) => {
                collect_unique(known.iter().map(|directory| join_path(&directory.path, &path)))
            }
            None => SmallVec::from([path]),
        }
    }

    /// Returns the paths, or nothing for only the directory of the call.
    pub fn list_paths(&self) -> Vec<String> {
        if self.known.iter().flat_map(|known| known.iter()).all(|it| it.path.text.is_empty()) {
            return Vec::new();
        }
        self.resolve_path(&Word::from_literal("."))
            .into_iter()
            .map(|path| path.text.into())
            .collect()
    }
}

fn collect_unique(paths: impl Iterator<Item = Word>) -> SmallVec<Word, 1> {
    paths.fold(SmallVec::new(), |mut unique, path| {
        if !unique.contains(&path) {
            unique.push(path);
        }
        unique
    })
}

fn is_absolute(path: &Word) -> bool {
    path.to_path().starts_with(['/', '~'])
}

fn join_path(directory: &Word, path: &Word) -> Word {
    match &*path.text {
        _ if directory.text.is_empty() => path.clone(),
        "." => directory.clone(),
        _ => directory.join_path(path),
    }
}

/// Joins as `cd` does: `..` removes the last name, so that entering and leaving gives the same path.
pub fn enter_directory(directory: &Word, target: &Word) -> Option<Word> {
    let target = if target.is_static() { target.clone() } else { target.to_glob()? };
    let relative_path = target.to_path();
    let (start, glob) = if is_absolute(&target) {
        ("", target.glob)
    } else {
        (&*directory.text, target.glob.or(directory.glob))
    };
    let is_rooted = start.starts_with('/') || relative_path.starts_with('/');
    let mut names: Vec<&str> = Vec::new();
    for name in start.split('/').chain(relative_path.split('/')) {
        match (name, names.last()) {
            ("", _) | (".", Some(_)) => {}
            ("..", Some(last))
                if !matches!(*last, "." | ".." | "**")
                    && (names.len() > 1 || !last.starts_with('~')) =>
            {
                names.truncate(names.len() - 1)
            }
            _ => names.push(name),
        }
    }
    // Only `./~` needs its dot.
    if names.first() == Some(&".") && !names.get(1).is_some_and(|name| name.starts_with('~')) {
        names.remove(0);
    }
    let text = format!("{}{}", if is_rooted { "/" } else { "" }, names.join("/"));
    Some(Word {
        glob: glob.filter(|_| text.contains(['*', '?', '[', '('])),
        ..Word::from_literal(text)
    })
}
