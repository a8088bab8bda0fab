//! Compares one word of a pattern with one word of a command, as text or as a path.

use crate::{
    engine::matcher::Match,
    pattern::{
        overlap::{OverlapQuery, Token, tokenize_glob},
        star,
    },
    shell::{Shape, Word},
    target::{Places, path},
};

/// No file has a longer path.
const MAX_GLOB_BYTES: usize = 4096;

pub struct OperandComparison<'a> {
    pub places: &'a Places<'a>,
    /// Where the command may run. Empty for the directory of the call.
    pub directories: &'a [String],
    pub is_strict: bool,
}

impl OperandComparison<'_> {
    /// A strict pattern has to match from one directory of the command, and an allow from all.
    pub fn compare_path(&self, pattern: &str, word: &Word) -> Match {
        if !word.is_static() && word.shape > Shape::Identifier {
            return if self.is_strict { Match::Possible } else { Match::No };
        }
        let (places, written_path) = (self.places, word.to_path());
        let own_directory = self.directories.is_empty().then_some(&*places.cwd);
        let directories = self.directories.iter().map(String::as_str).chain(own_directory);
        let results = directories.map(|directory| {
            let path = places.resolve(directory, &written_path);
            let by_root = places
                .list_roots(self.is_strict)
                .map(|root| self.compare_normal_path(pattern, root, &path, word));
            by_root.max().unwrap_or(Match::No)
        });
        (if self.is_strict { results.max() } else { results.min() }).unwrap_or(Match::No)
    }

    fn compare_normal_path(&self, pattern: &str, root: &str, path: &str, word: &Word) -> Match {
        let pattern_path = if pattern.starts_with('*') {
            pattern.into()
        } else {
            self.places.resolve(root, pattern)
        };
        if !self.is_strict {
            // The star of `build/*` must not match the `..` that leaves an unknown directory.
            return (star::matches(&pattern_path, path) && !path::climbs(path)).into();
        }
        // `rm -rf /*` is about the root directory, and not about every file of a project under it.
        let anchor = pattern_path
            .split_once('*')
            .map(|(prefix, _)| prefix)
            .filter(|_| pattern.starts_with(['/', '~']));
        let is_above_project = anchor.is_some_and(|anchor| self.places.base().starts_with(anchor));
        if is_above_project
            && !word.to_path().starts_with(['/', '~'])
            && path::inside(self.places.base(), path).is_some()
        {
            return Match::No;
        }
        let (pattern_path, path) = (pattern_path.to_lowercase(), path.to_lowercase());
        if star::matches(&pattern_path, &path) {
            return Match::Certain;
        }
        let overlaps = || {
            let to_token = |(index, character)| match (index, character) {
                (0, '*') => Token::AnyDepth,
                (_, '*') => Token::Star,
                _ => Token::Literal(character),
            };
            let rule: Vec<_> = pattern_path.chars().enumerate().map(to_token).collect();
            OverlapQuery {
                glob: &tokenize_glob(&path),
                rule: &rule,
                matches_dotfiles: false,
                is_prefix: false,
            }
            .has_overlap()
        };
        if word.glob.is_some() && (path.len() > MAX_GLOB_BYTES || overlaps()) {
            Match::Possible
        } else {
            Match::No
        }
    }
}
