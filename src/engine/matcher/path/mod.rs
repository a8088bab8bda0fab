//! A pattern on a normalised path.

mod set;

use std::{borrow::Cow, sync::OnceLock};

use super::{Flaw, Match, Matcher, Pattern};
use crate::{
    pattern::{Glob, star},
    policy::Access,
    shell::GlobSyntax,
    target::{File, Places, path},
};

pub struct PathPattern {
    text: String,
    shape: Shape,
    /// The same pattern in lower case, if that differs.
    folded: Option<Box<PathPattern>>,
    /// Built on the first comparison with a glob or a tree.
    alternatives: OnceLock<Box<[set::Alternative]>>,
}

enum Shape {
    /// It starts with a star, and is matched against the whole path.
    Whole(Glob),
    /// It has no slash, and is matched against a name at any depth.
    Name(Glob),
    /// A literal directory, and a glob on what follows it. With no glob, everything there.
    Under(String, Option<Glob>),
}

/// The part of a path that an index key is the start of.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Anchor {
    Root,
    Home,
    Base,
    Name,
}

/// How one path is compared with a pattern.
#[derive(Clone, Copy)]
pub struct PathComparison<'a> {
    pub places: &'a Places<'a>,
    /// The pattern is that of an ask or a deny.
    pub is_strict: bool,
    /// `DIR/*` also matches `DIR`.
    pub covers_directory: bool,
    /// The path is in lower case, so the directories of `places` must be folded too.
    pub is_folded: bool,
}

impl PathComparison<'_> {
    /// Returns each normalised path that the `directory` of a pattern stands for.
    fn resolve_directory<'d>(&self, directory: &'d str) -> impl Iterator<Item = Cow<'d, str>> {
        let root_count = if directory.starts_with(['/', '~']) { 1 } else { usize::MAX };
        self.places.list_roots(self.is_strict).take(root_count).map(move |root| {
            match directory.starts_with('/') {
                true => directory.into(),
                false if self.is_folded => {
                    self.places.resolve(root, directory).to_lowercase().into()
                }
                false => self.places.resolve(root, directory).into(),
            }
        })
    }
}

impl PathPattern {
    /// Whether it matches `path` as text, so that the wildcards of a glob match only its own stars.
    pub fn matches_path(&self, path: &str, comparison: PathComparison) -> bool {
        let matches_glob = |glob: &Glob, path: &str| {
            let has_final_star = || {
                glob.as_str().contains("/*") && glob.as_str().trim_end_matches('}').ends_with('*')
                    || glob.as_str().contains("/*,")
            };
            glob.matches(path)
                || (comparison.covers_directory
                    && has_final_star()
                    && glob.matches(&format!("{path}/")))
        };
        match &self.shape {
            Shape::Whole(glob) => matches_glob(glob, path),
            Shape::Name(glob) if comparison.is_strict => {
                path.split('/').any(|name| glob.matches(name))
            }
            Shape::Name(glob) => glob.matches(path::name(path)),
            Shape::Under(directory, glob) => {
                comparison.resolve_directory(directory).any(|directory| {
                    match (path::inside(&directory, path), glob) {
                        (None, _) => false,
                        (Some(""), Some(glob)) => {
                            comparison.covers_directory
                                && glob.as_str().bytes().all(|byte| byte == b'*')
                        }
                        (Some(rest), glob) => {
                            glob.as_ref().is_none_or(|glob| matches_glob(glob, rest))
                        }
                    }
                })
            }
        }
    }

    fn get_folded(&self) -> &Self {
        self.folded.as_deref().unwrap_or(self)
    }

    /// Returns what one part of every matching path starts with, in lower case.
    pub fn get_index_key(&self) -> Option<(Anchor, &str)> {
        let Self { text, shape, .. } = self.get_folded();
        let prefix = text.split(Glob::SPECIAL).next()?.trim_end_matches('/');
        match shape {
            Shape::Whole(_) => None,
            Shape::Name(_) => Some((Anchor::Name, prefix)),
            Shape::Under(..) => [(Anchor::Root, "/"), (Anchor::Home, "~"), (Anchor::Base, ".")]
                .into_iter()
                .find_map(|(anchor, start)| Some((anchor, path::inside(start, prefix)?)))
                .filter(|_| !path::climbs(text)),
        }
    }
}

impl Matcher<PathPattern> {
    /// Compares the pattern of an ask or a deny if `is_strict`, and otherwise that of an allow.
    pub fn compare_file(&self, file: &File, places: &Places, is_strict: bool) -> Match {
        let covers_directory = is_strict || !file.may_be(Access::Delete);
        let comparison = PathComparison { places, is_strict, covers_directory, is_folded: false };
        if !is_strict {
            // `?` and a class would take a wildcard of the glob for one character.
            let is_comparable = |pattern: &PathPattern| {
                file.set.glob.is_none()
                    || !pattern.text.contains(['?', '['])
                    || star::matches(&pattern.text, &file.path)
            };
            let matches_path = |path: &str| {
                self.matches(path, |pattern| {
                    is_comparable(pattern) && pattern.matches_path(path, comparison)
                })
            };
            // `**/` also matches no directory at all.
            let has_any_depth = file.set.glob.is_some() && file.path.contains("/**/");
            let get_shallowest_path =
                || file.path.split_inclusive('/').filter(|name| *name != "**/").collect::<String>();
            return (matches_path(&file.path)
                && (!has_any_depth || matches_path(&get_shallowest_path())))
            .into();
        }
        let matches_path = |path: &str, folded_path: &str| match self {
            Self::Regex(regex) => regex.matches(path),
            Self::Plain(pattern) => {
                let is_folding_needed =
                    pattern.folded.is_some() || path != folded_path || places.has_capitals();
                pattern.matches_path(path, comparison)
                    || is_folding_needed
                        && pattern.get_folded().matches_path(
                            folded_path,
                            PathComparison { is_folded: true, ..comparison },
                        )
            }
        };
        let folded_path = file.get_folded_path();
        // A search at any depth certainly looks at depth one.
        let is_deep_search = file.set.glob == Some(GlobSyntax::Search)
            && file.path.contains("/**/")
            && file.set.exclusions.is_none();
        if matches_path(&file.path, folded_path)
            || is_deep_search
                && matches_path(&file.path.replace("/**/", "/"), &folded_path.replace("/**/", "/"))
        {
            return Match::Certain;
        }
        if file.is_single_path() { Match::No } else { self.compare_set(file, comparison) }
    }
}

impl Pattern for PathPattern {
    const IGNORES_CASE: bool = false;

    fn compile(text: &str) -> Result<Self, Flaw> {
        if text.starts_with("$HOME") || text.starts_with("${") {
            return Err((
                "a path pattern has no variables".into(),
                "write `~` for the home directory",
            ));
        }
        if text.starts_with('{') && ["{/", ",/", "{~", ",~"].iter().any(|root| text.contains(root))
        {
            return Err((
                "a path pattern cannot choose between starting points".into(),
                "write one rule for each",
            ));
        }
        let glob = |text| {
            Glob::compile(text).map_err(|cause| {
                (
                    format!("the glob does not compile: {cause}"),
                    "a literal [ { or \\ needs a backslash",
                )
            })
        };
        let written_text = text;
        let unknown = Places::new("", "", None);
        let normal = unknown.resolve(".", text);
        let unanchored = normal
            .strip_prefix("./")
            .filter(|_| text.starts_with('*') || !text.contains('/') && text != "..");
        let (text, shape) = match unanchored {
            // `*/build/` names a directory, so it covers what is inside.
            Some(whole) if text.starts_with('*') && text.ends_with('/') => {
                return Self::compile(&format!("{whole}/*"));
            }
            Some(whole) if text.starts_with('*') => (whole, Shape::Whole(glob(whole)?)),
            Some(name) => (name, Shape::Name(glob(name)?)),
            None if text.ends_with('/') && text.contains(Glob::SPECIAL) => {
                return Self::compile(&format!("{normal}/*"));
            }
            None => match normal
                .find(Glob::SPECIAL)
                .and_then(|special| normal[..special].rfind('/'))
            {
                Some(slash) => (
                    &*normal,
                    Shape::Under(normal[..slash.max(1)].into(), Some(glob(&normal[slash + 1..])?)),
                ),
                None => (&*normal, Shape::Under(normal.clone(), None)),
            },
        };
        let folded_text = written_text.to_lowercase();
        // Folding can turn a valid range such as `[Z-a]` into an invalid one.
        let folded =
            (folded_text != written_text).then(|| Self::compile(&folded_text).ok()).flatten();
        Ok(Self {
            text: text.into(),
            shape,
            folded: folded.map(Box::new),
            alternatives: OnceLock::new(),
        })
    }

    fn get_compiled_bytes(&self) -> usize {
        match &self.shape {
            Shape::Under(_, None) => 0,
            Shape::Whole(glob) | Shape::Name(glob) | Shape::Under(_, Some(glob)) => {
                glob.get_compiled_bytes() * (1 + usize::from(self.folded.is_some()))
            }
        }
    }

    fn text(&self) -> &str {
        &self.text
    }

    fn covers(&self, text: &str) -> bool {
        match &self.shape {
            Shape::Under(directory, None) => path::inside(directory, text).is_some(),
            Shape::Whole(glob) | Shape::Name(glob) | Shape::Under(_, Some(glob)) => {
                glob.is_star_only() && star::matches(&self.text, text)
            }
        }
    }
}
