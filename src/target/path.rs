//! The one normal form of paths, for rules and calls alike.
//!
//! A normal path starts at `/`, at a `~` that stands for itself, or at `.` where no folder is known.
//! It holds no `//` or `.`, and holds `..` only right after a start that cannot be climbed from.

use std::borrow::Cow;

/// The folders that a call's paths start from, in normal form.
#[derive(Debug, Clone)]
pub struct Places<'a> {
    pub home: Cow<'a, str>,
    /// Where a call's relative paths start.
    pub cwd: Cow<'a, str>,
    pub workspace: Option<Cow<'a, str>>,
    project_root: Option<Cow<'a, str>>,
}

impl<'a> Places<'a> {
    /// An empty `cwd` or `home` is one that is not known.
    pub fn new(cwd: &'a str, home: &'a str, workspace: Option<&'a str>) -> Self {
        let mut places =
            Self { home: "~".into(), cwd: ".".into(), workspace: None, project_root: None };
        if home.starts_with('/') {
            places.home = places.settle(home);
        }
        if let Some(workspace) = workspace.map(|workspace| places.settle(workspace)) {
            (places.cwd, places.workspace) = (workspace.clone(), Some(workspace));
        }
        if !cwd.is_empty() {
            places.cwd = places.settle(cwd);
        }
        places
    }

    /// An empty `project_root` is one that is not known.
    pub fn with_project_root(mut self, project_root: &'a str) -> Self {
        self.project_root = (!project_root.is_empty()).then(|| self.settle(project_root));
        if let Some(project_root) = self.project_root.as_ref().filter(|_| self.cwd == ".") {
            self.cwd = project_root.clone();
        }
        self
    }

    /// Where a rule's relative paths start.
    pub fn base(&self) -> &str {
        self.workspace.as_deref().or(self.project_root.as_deref()).unwrap_or(&self.cwd)
    }

    /// Returns [`base`](Self::base), and for an ask or a deny the other directories that `./` may mean.
    pub fn list_roots(&self, is_strict: bool) -> impl Iterator<Item = &str> {
        let base = self.base();
        let others = self.project_root.as_deref().into_iter().chain([&*self.cwd]);
        [base].into_iter().chain(others.filter(move |root| is_strict && *root != base))
    }

    pub fn has_capitals(&self) -> bool {
        self.list_roots(true)
            .chain([&*self.home])
            .any(|directory| directory.contains(char::is_uppercase))
    }

    /// The normal form of `path`, which starts at the normal path `folder` if it is relative.
    pub fn resolve(&self, folder: &str, path: &str) -> String {
        let (start, rest) = self.start(folder, path);
        let mut normal = String::with_capacity(start.len() + rest.len() + 1);
        normal.push_str(start.trim_end_matches('/'));
        for part in rest.split('/').filter(|part| !matches!(*part, "" | ".")) {
            match normal.rfind('/') {
                Some(parent) if part == ".." && &normal[parent..] != "/.." => {
                    normal.truncate(parent)
                }
                None if part == ".." && normal.is_empty() => {}
                _ => normal.extend(["/", part]),
            }
        }
        if normal.is_empty() {
            normal.push('/');
        }
        normal
    }

    /// The folder that `path` starts from, and the rest of it.
    pub fn start<'p>(&'p self, folder: &'p str, path: &'p str) -> (&'p str, &'p str) {
        let (first, rest) = path.split_once('/').unwrap_or((path, ""));
        match first.strip_prefix('~') {
            Some(user) if user.is_empty() || user == name(&self.home) => (&self.home, rest),
            Some("root") => ("/root", rest),
            Some(user)
                if user
                    .bytes()
                    .all(|byte| byte.is_ascii_alphanumeric() || b"_-.".contains(&byte)) =>
            {
                (first, rest)
            }
            _ if path.starts_with('/') => ("/", rest),
            _ => (folder, path),
        }
    }

    /// Nearly every folder that a call carries is normal already, and need not be copied.
    fn settle(&self, path: &'a str) -> Cow<'a, str> {
        let odd = path.as_bytes().windows(2).any(|pair| matches!(pair, b"//" | b"/."));
        if path.starts_with('/') && !path.ends_with('/') && !odd {
            path.into()
        } else {
            self.resolve(&self.cwd, path).into()
        }
    }
}

/// What follows `folder` in `path`, by whole components: empty for the folder itself.
pub fn inside<'p>(folder: &str, path: &'p str) -> Option<&'p str> {
    let rest = path.strip_prefix(folder.trim_end_matches('/'))?;
    let rest = if rest.is_empty() { rest } else { rest.strip_prefix('/')? };
    (rest != ".." && !rest.starts_with("../")).then_some(rest)
}

/// Whether a normal path climbs out of a folder that is not known.
pub fn climbs(path: &str) -> bool {
    !path.starts_with('/') && path.split('/').nth(1) == Some("..")
}

pub fn name(path: &str) -> &str {
    path.rsplit_once('/').map_or(path, |(_, name)| name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_a_path_has_one_normal_form() {
        let known = Places::new("/ws//app/", "/home/u/", None);
        let unknown = Places::new("", "", None);
        for (path, with_folders, without) in [
            ("/tmp/../etc//./hosts/", "/etc/hosts", "/etc/hosts"),
            ("/../..", "/", "/"),
            ("a/../b", "/ws/app/b", "./b"),
            ("", "/ws/app", "."),
            ("../../../x", "/x", "./../../../x"),
            ("~", "/home/u", "~"),
            ("~/../v", "/home/v", "~/../v"),
            ("~u/.kube", "/home/u/.kube", "~u/.kube"),
            ("~$lock.docx", "/ws/app/~$lock.docx", "./~$lock.docx"),
            ("./~/a", "/ws/app/~/a", "./~/a"),
        ] {
            assert_eq!(known.resolve(&known.cwd, path), with_folders);
            assert_eq!(unknown.resolve(&unknown.cwd, path), without);
        }
    }

    #[test]
    fn a_folder_holds_paths_by_whole_components() {
        assert_eq!(inside("/ws/app", "/ws/app/a/b"), Some("a/b"));
        assert_eq!(inside("/ws/app", "/ws/app"), Some(""));
        assert_eq!(inside("/", "/etc"), Some("etc"));
        assert_eq!(inside("/ws/app", "/ws/app-old"), None);
        assert_eq!(inside("/", "./a"), None);
        assert_eq!(inside(".", "./../a"), None);
    }
}
