//! The targets of a tool that searches or lists a directory.

use std::collections::BTreeSet;

use super::{Finder, PATHS, TooLarge};
use crate::{
    limits,
    shell::{AccessKind, Exclusion, Extent, GlobSyntax, PathSet},
    target::tools::Manner,
    text::Quoted,
};

impl<'a> Finder<'a> {
    pub(super) fn search(&mut self, own: &'a [String], manner: Manner) -> Result<(), TooLarge> {
        let mut directories = self.texts(own, PATHS);
        if directories.is_empty() {
            directories.push(".");
        }
        let mut filters = self.texts(&[], &["glob", "include", "include_pattern"]);
        if manner == Manner::List {
            // Only names are listed, so the pattern matters only where it leaves the directory.
            let escapes = |glob: &&str| glob.starts_with(['/', '~']) || glob.contains("..");
            filters.extend(self.texts(&[], &["pattern"]).into_iter().filter(escapes));
        }
        let mut globs = BTreeSet::new();
        for filter in &filters {
            if has_unsupported_syntax(filter) {
                self.unreadable(|| {
                    format!("the glob {} uses syntax that is not supported", Quoted(filter))
                });
            }
            self.expand_filter(filter, &mut globs)?;
        }
        let outer_directory = self.folder.clone();
        for directory in directories {
            let reads_content = manner == Manner::Search;
            let exclusions = list_exclusions(&filters, directory);
            let set = self.normalize_exclusions(PathSet {
                exclusions: Some(exclusions.into()),
                ..PathSet::default()
            });
            let extent =
                if reads_content && globs.is_empty() { Extent::Subtree } else { Extent::Path };
            self.add_path_set(directory, AccessKind::Read, false, &PathSet { extent, ..set })?;
            self.folder = self.resolve(directory)?.into();
            for glob in &globs {
                // A glob without a slash matches at any depth, and a literal one may name a directory.
                let depth = if reads_content && !glob.contains('/') { "**/" } else { "" };
                let extent = if reads_content && !glob.contains(['*', '.']) {
                    Extent::Subtree
                } else {
                    Extent::Path
                };
                let set = PathSet { glob: Some(GlobSyntax::Search), extent, exclusions: None };
                self.add_path_set(&format!("{depth}{glob}"), AccessKind::Read, true, &set)?;
            }
            self.folder = outer_directory.clone();
        }
        Ok(())
    }

    /// Adds to `globs` each brace-free glob that some tool takes `filter` for.
    fn expand_filter(
        &mut self,
        filter: &str,
        globs: &mut BTreeSet<String>,
    ) -> Result<(), TooLarge> {
        // Claude Code's Grep splits a filter at white space and at commas outside braces.
        let words = filter.split(|c: char| c.is_whitespace() || c == '\u{feff}');
        for word in words.chain([filter]).collect::<BTreeSet<_>>() {
            for expanded in self.expand_braces(word)? {
                let parts = expanded.split(',').chain([expanded.as_str()]);
                for glob in parts.filter(|glob| !glob.is_empty() && !is_exclusion(glob)) {
                    // A backslash escapes in ripgrep, and separates components in Gemini CLI.
                    for glob in [glob.replace('\\', ""), glob.replace('\\', "/")] {
                        // In ripgrep, a leading slash anchors the glob at the search directory.
                        globs.extend(glob.starts_with('/').then(|| format!(".{glob}")));
                        globs.insert(glob);
                    }
                }
            }
        }
        Ok(())
    }

    /// Expands the innermost group first. A range such as `{a..z}` becomes `*`.
    fn expand_braces(&mut self, glob: &str) -> Result<Vec<String>, TooLarge> {
        let (mut pending, mut expanded) = (vec![glob.to_owned()], Vec::new());
        while let Some(glob) = pending.pop() {
            let end = glob.find('{').and_then(|start| Some(start + glob[start..].find('}')?));
            let Some((end, (prefix, group))) =
                end.and_then(|end| Some((end, glob[..end].rsplit_once('{')?)))
            else {
                expanded.push(glob);
                continue;
            };
            let is_range = group.contains("..") && !group.contains([',', '/']);
            for alternative in if is_range { "*" } else { group }.split(',') {
                self.path_bytes += glob.len();
                if self.path_bytes > limits::CALL_PATH_BYTES {
                    return Err(TooLarge::Paths);
                }
                pending.push([prefix, alternative, &glob[end + 1..]].concat());
            }
        }
        Ok(expanded)
    }
}

/// Returns what filters such as `!private` leave out of a search of `directory`.
fn list_exclusions(filters: &[&str], directory: &str) -> Vec<Exclusion> {
    let words = filters.iter().flat_map(|filter| filter.split([' ', ',']));
    words
        .filter_map(|word| Exclusion::from_pattern(word.strip_prefix('!')?, Some(directory)))
        .collect()
}

/// A tool with no negation takes `!` for part of a name, which matters only if `..` then leaves it.
fn is_exclusion(glob: &str) -> bool {
    (glob.starts_with('!') || glob.contains(" !")) && !glob.contains("..")
}

/// Git's pathspec magic, an extglob, or a quoted character that would change how braces pair.
fn has_unsupported_syntax(filter: &str) -> bool {
    let quotes_brace_syntax = || {
        let classes = filter.split('[').skip(1).filter_map(|rest| Some(rest.split_once(']')?.0));
        let escapes = filter.split('\\').skip(1).filter_map(|rest| rest.get(..1));
        classes.chain(escapes).any(|quoted| quoted.contains(['{', '}', ',']))
    };
    filter.starts_with(':')
        || ["@(", "+(", "?(", "*(", "!("].iter().any(|operator| filter.contains(operator))
        || filter.contains('{') && quotes_brace_syntax()
}
