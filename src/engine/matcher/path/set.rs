//! Compares the pattern of an ask or a deny with a set of paths: a glob, or all under a directory.

use super::{PathComparison, PathPattern, Shape};
use crate::{
    engine::matcher::{Match, Matcher},
    pattern::{
        Glob,
        overlap::{OverlapQuery, Token, expand_alternatives, tokenize_glob, tokenize_literal},
        star,
    },
    shell::{Exclusion, Extent, GlobSyntax},
    target::{File, path},
};

/// No file has a longer path, so a longer glob is not searched and may match anything.
const MAX_GLOB_BYTES: usize = 4096;
/// Each `[` may be scanned to the end of the glob, so a glob with more may match anything too.
const MAX_GLOB_BRACKETS: usize = 64;
/// Bounds the readings of a glob in which only its first brackets are literal.
const MAX_ESCAPED_BRACKETS: usize = 4;

/// One choice among the braces of a pattern. For an anchored pattern, it follows the directory.
pub struct Alternative {
    /// In lower case.
    tokens: Vec<Token>,
    /// Its leading names that have no wildcard, as written.
    literal_names: String,
    /// Those names are the whole pattern and end in an extension, so they most likely name a file.
    is_file: bool,
}

impl PathPattern {
    fn build_alternatives(&self) -> Box<[Alternative]> {
        let (glob, prefix) = match &self.shape {
            Shape::Whole(glob) => (glob.as_str(), ""),
            Shape::Name(glob) => (glob.as_str(), "**/"),
            Shape::Under(_, glob) => (glob.as_ref().map_or("*", Glob::as_str), "/"),
        };
        let mut globs = expand_alternatives(glob);
        // Brackets and braces also match themselves.
        globs.extend(glob.contains(['[', '{']).then(|| glob.replace('[', "\\[")));
        let mut alternatives = Vec::new();
        for glob in globs {
            let text = format!("{prefix}{glob}").to_lowercase();
            let literal_count =
                glob.split('/').take_while(|name| !name.contains(Glob::SPECIAL)).count();
            let literal_names = glob.split('/').take(literal_count).collect::<Vec<_>>().join("/");
            let last_name = match &self.shape {
                Shape::Under(directory, None) => path::name(directory),
                _ if literal_names == glob => path::name(&glob),
                _ => "",
            };
            let is_file =
                last_name.trim_start_matches('.').contains('.') && !last_name.ends_with(".d");
            let under_name = matches!(self.shape, Shape::Name(_)).then(|| format!("{text}/*"));
            let directory = text
                .trim_end_matches('*')
                .strip_suffix('/')
                .filter(|_| text.ends_with('*'))
                .map(String::from);
            for text in [Some(text), under_name, directory].into_iter().flatten() {
                let mut tokens = tokenize_glob(&text);
                if let Some(first @ Token::Star) = tokens.first_mut() {
                    *first = Token::AnyDepth;
                }
                alternatives.push(Alternative {
                    tokens,
                    literal_names: literal_names.clone(),
                    is_file,
                });
            }
        }
        alternatives.into()
    }

    /// Returns whether `file` may match, and whether it is or may be a parent of a match.
    fn find_overlap(&self, file: &File, comparison: PathComparison) -> (bool, bool) {
        let prefix = file.get_literal_prefix();
        let directories: Vec<_> = match &self.shape {
            Shape::Under(directory, _) => comparison.resolve_directory(directory).collect(),
            _ => vec!["".into()],
        };
        let globs = std::cell::LazyCell::new(|| tokenize_file(file));
        let (mut overlaps, mut is_parent) = (false, false);
        for directory in directories.iter().map(|directory| directory.trim_end_matches('/')) {
            let folded_directory = directory.to_lowercase();
            if !folded_directory.starts_with(prefix) && !prefix.starts_with(&folded_directory) {
                continue;
            }
            for alternative in self.alternatives.get_or_init(|| self.build_alternatives()) {
                if is_excluded(file, directory, alternative) {
                    continue;
                }
                let rule: Vec<_> = tokenize_literal(&folded_directory)
                    .chain(alternative.tokens.iter().cloned())
                    .collect();
                let matches_dotfiles = file.set.glob != Some(GlobSyntax::Shell);
                for glob in globs.iter() {
                    let query =
                        OverlapQuery { glob, rule: &rule, matches_dotfiles, is_prefix: true };
                    is_parent = is_parent || file.set.extent != Extent::Path && query.has_overlap();
                    let query =
                        OverlapQuery { glob: &glob[..glob.len() - 1], is_prefix: false, ..query };
                    overlaps = overlaps || file.set.glob.is_some() && query.has_overlap();
                }
            }
        }
        (overlaps, is_parent)
    }
}

impl Matcher<PathPattern> {
    /// `file` does not match as text.
    pub(super) fn compare_set(&self, file: &File, comparison: PathComparison) -> Match {
        if file.path.len() > MAX_GLOB_BYTES {
            return if file.set.glob.is_some() { Match::Possible } else { Match::No };
        }
        if file.set.glob.is_some() && file.path.matches('[').count() > MAX_GLOB_BRACKETS {
            return Match::Possible;
        }
        let (overlaps, is_parent) = match self {
            Self::Plain(pattern) => pattern.find_overlap(file, comparison),
            Self::Regex(regex) if file.set.glob.is_some() => {
                (regex.is_anchored_below(file.get_literal_prefix()), false)
            }
            Self::Regex(regex) => (
                false,
                regex.is_anchored_below(&format!(
                    "{}/",
                    file.get_literal_prefix().trim_end_matches('/')
                )),
            ),
        };
        // `find DIR -delete` is `DIR/**`.
        let is_all_under_prefix =
            file.get_folded_path().strip_prefix(file.get_literal_prefix()) == Some("**");
        match file.set.extent {
            _ if !overlaps && !is_parent => Match::No,
            Extent::Tree if file.set.glob.is_none() || is_all_under_prefix => Match::Certain,
            _ => Match::Possible,
        }
    }
}

/// Returns the tokens of each reading of the path, with a final `/`.
fn tokenize_file(file: &File) -> Vec<Vec<Token>> {
    let path = format!("{}/", file.get_folded_path().trim_end_matches('/'));
    let mut globs = match file.set.glob {
        None => return vec![tokenize_literal(&path).collect()],
        Some(GlobSyntax::Search) => expand_alternatives(&path),
        Some(GlobSyntax::Shell) => vec![path.replace('\\', "\\\\")],
    };
    // The brackets may be quoted, or those of a directory that the glob is relative to.
    let escaped_counts = 1..path.matches('[').count().min(MAX_ESCAPED_BRACKETS);
    globs.extend(escaped_counts.map(|count| path.replacen('[', "\\[", count)));
    // In the value of a variable, a backslash escapes.
    globs.extend(path.contains('\\').then(|| path.clone()));
    globs.extend(
        path.contains(['[', '{', '(']).then(|| path.replace('[', "\\[").replace('(', "\\(")),
    );
    // In lower case, a range such as `[A-z]` loses the punctuation between its ends.
    let is_mixed_range = |range: &[u8]| matches!(range, [b'A'..=b'Z', b'-', b'['..=u8::MAX]);
    if file.path.as_bytes().windows(3).any(is_mixed_range) && path.contains('[') {
        globs.push(path.replace('[', "[!"));
    }
    globs.iter().map(|glob| tokenize_glob(glob)).collect()
}

/// Whether the command skips `directory/literal_names`, which contains every match of the rule.
fn is_excluded(file: &File, directory: &str, alternative: &Alternative) -> bool {
    let Some(exclusions) = file.set.exclusions.as_ref().filter(|_| !directory.is_empty()) else {
        return false;
    };
    let protected_path = format!("{directory}/{}", alternative.literal_names);
    let protected_path = protected_path.trim_end_matches('/');
    // Only the names under the operand are tested.
    let operand = file.path.trim_end_matches('/');
    let operand_depth = operand.split('/').take_while(|name| !name.contains("**")).count();
    exclusions.iter().any(|Exclusion { pattern, is_path, is_directory_only }| {
        let tested_path = match protected_path.rsplit_once('/') {
            Some((parent, _)) if *is_directory_only && alternative.is_file => parent,
            _ => protected_path,
        };
        match is_path {
            true => path::inside(pattern, tested_path).is_some(),
            false => tested_path
                .split('/')
                .skip(operand_depth)
                .any(|name| !name.is_empty() && star::matches(pattern, name)),
        }
    })
}
