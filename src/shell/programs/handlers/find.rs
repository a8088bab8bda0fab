//! `find`, whose arguments are an expression. A test narrows only the actions that it guards.

use super::{
    Action, FileOperand, Handler, PipedNames,
    files::{is_plain_path, strip_directory},
    mark_placeholders,
};
use crate::{
    pattern::overlap::{OverlapQuery, tokenize_glob, tokenize_literal},
    policy::Effect,
    shell::{
        AccessKind, Exclusion, Extent, GlobSyntax, Shape, Unresolved, Word,
        budget::{Budget, Budgeted, Result},
    },
};

/// The files for which evaluation reaches a point of the expression.
#[derive(Clone, Default)]
struct Selection<'w> {
    /// Each file matches one of these. `None` if no name or path is tested.
    patterns: Option<Vec<Pattern<'w>>>,
    /// A test other than `-type` may have removed files.
    is_filtered: bool,
    /// `-type d` may have removed the files that are not directories.
    is_directory_only: bool,
    exclusions: Vec<Exclusion>,
}

#[derive(Clone, Copy)]
enum Pattern<'w> {
    Name(&'w str),
    Path(&'w str),
}

impl Pattern<'_> {
    /// Returns what is skipped under `starts` if files that match are pruned.
    fn to_exclusion(self, starts: &[Word], is_directory_only: bool) -> Option<Exclusion> {
        let (pattern, is_path) = match self {
            Self::Name(name) => (name, false),
            Self::Path(path) => match path.strip_prefix("*/") {
                Some(name) if is_plain_path(name) && !name.contains('/') => (name, false),
                None if starts.iter().all(|start| is_spelled_from(path, start)) => (path, true),
                _ => return None,
            },
        };
        Some(Exclusion { pattern: pattern.into(), is_path, is_directory_only })
    }

    /// Whether the test may be true for `start` itself.
    fn may_match_start(self, start: &Word) -> bool {
        let (pattern, text) = match self {
            Self::Name(name) => (name.to_lowercase(), start.get_file_name()),
            Self::Path(path) => (path.to_lowercase().replace(['*', '?'], "**"), &*start.text),
        };
        let text: Vec<_> = tokenize_literal(&text.to_lowercase()).collect();
        let glob = &tokenize_glob(&pattern);
        !start.is_literal()
            || OverlapQuery { glob, rule: &text, matches_dotfiles: true, is_prefix: false }
                .has_overlap()
    }

    fn get_text(&self) -> &str {
        let (Self::Name(text) | Self::Path(text)) = self;
        text
    }
}

/// `-path` compares text. Returns whether the walk from `start` spells that file as `path`, or never visits it.
fn is_spelled_from(path: &str, start: &Word) -> bool {
    let directory = start.text.strip_suffix('/').unwrap_or(&start.text);
    let is_disjoint = || {
        let [path, directory] = [path, directory].map(|it| it.trim_start_matches("./"));
        is_plain_path(path)
            && is_plain_path(directory)
            && path.split('/').next() != directory.split('/').next()
    };
    start.is_literal() && strip_directory(path, directory).map_or_else(is_disjoint, is_plain_path)
}

struct Evaluator<'h, 'a, 'w> {
    handler: &'h mut Handler<'a>,
    starts: &'w [Word],
    words: &'w [Word],
    /// `-maxdepth 1` or less.
    is_shallow: bool,
    /// `-prune` has no effect in a depth-first walk, or above the minimum depth.
    is_prune_effective: bool,
    pruned: Vec<Exclusion>,
    /// What the last primary pruned, if it was `-prune`. Only a following `-o` skips those files.
    pending_prunes: Option<Vec<Exclusion>>,
    /// An earlier alternative in the same parentheses may have been true.
    is_in_nested_alternative: bool,
    /// The expression so far has a test that is not one name, one path or `-type d`.
    has_other_tests: bool,
    has_action: bool,
    /// `None` once it prints anything but names.
    printed: Option<Vec<PipedNames>>,
}

impl Budgeted for Evaluator<'_, '_, '_> {
    fn get_budget(&mut self) -> &mut Budget {
        self.handler.budget
    }
}

/// Adds the actions of `find ARGUMENTS` to `handler`. Returns the names that it prints, if it prints only names.
pub fn evaluate_find(handler: &mut Handler, mut arguments: &[Word]) -> Result<Option<PipedNames>> {
    let has_word = |names: &[&str]| arguments.iter().any(|word| names.contains(&&*word.text));
    let is_prune_effective = !has_word(&["-delete", "-depth", "-d", "-mindepth", ","]);
    // After `-exec` it may be an argument of the command.
    let option_count = arguments
        .iter()
        .take_while(|it| !it.text.starts_with("-exec") && !it.text.starts_with("-ok"))
        .count();
    let mut depths =
        arguments.windows(2).enumerate().filter(|(_, pair)| pair[0].text == "-maxdepth");
    let is_shallow = match (depths.next(), depths.next()) {
        (Some((index, pair)), None) => index < option_count && matches!(&*pair[1].text, "0" | "1"),
        _ => false,
    };
    while let [option, tail @ ..] = arguments
        && matches!(
            option.text.as_bytes(),
            [b'-', b'H' | b'L' | b'P' | b'E' | b'X' | b'd' | b's' | b'x' | b'f' | b'-']
                | [b'-', b'O', ..]
                | b"-D"
        )
    {
        arguments = tail.get(usize::from(option.text == "-D")..).unwrap_or_default();
    }
    let is_start = |word: &&Word| !word.text.starts_with('-') && !matches!(&*word.text, "(" | "!");
    let (starts, words) = arguments.split_at(arguments.iter().take_while(is_start).count());
    for start in starts {
        handler.for_each_substitution(start, true, |this, start| {
            this.add_file(start, AccessKind::List)
        })?;
    }
    let cwd = [Word::from_literal(".")];
    let starts = if starts.is_empty() { &cwd } else { starts };
    let mut evaluator = Evaluator {
        handler,
        starts,
        words,
        is_shallow,
        is_prune_effective,
        pruned: Vec::new(),
        pending_prunes: None,
        is_in_nested_alternative: false,
        has_other_tests: false,
        has_action: false,
        printed: Some(Vec::new()),
    };
    let mut selection = evaluator.evaluate_alternatives(&Selection::default(), false)?;
    // An unmatched `)` is an error, but what follows it is evaluated too.
    while evaluator.take_word().is_some() {
        selection = evaluator.evaluate_alternatives(&Selection::default(), false)?;
    }
    if !evaluator.has_action {
        // The implicit `-print` also prints the names that were pruned.
        evaluator.pruned.iter_mut().for_each(|exclusion| exclusion.is_directory_only = true);
        evaluator.print(&selection)?;
    }
    Ok(evaluator.printed.map(|mut printed| match printed.len() {
        1 => printed.remove(0),
        _ => PipedNames {
            names: printed.into_iter().flat_map(|it| it.names).collect(),
            exclusions: None,
        },
    }))
}

impl<'w> Evaluator<'_, '_, 'w> {
    fn take_word(&mut self) -> Option<&'w Word> {
        self.words.split_off_first()
    }

    fn peek_text(&self) -> Option<&'w str> {
        self.words.first().map(|word| &*word.text)
    }

    /// Evaluates `A -o B , C` up to a closing parenthesis, and returns the files for which it is true.
    fn evaluate_alternatives(
        &mut self,
        incoming: &Selection<'w>,
        is_nested: bool,
    ) -> Result<Selection<'w>> {
        let was_in_nested_alternative = self.is_in_nested_alternative;
        let mut result = self.evaluate_conjunction(incoming.clone())?;
        while matches!(self.peek_text(), Some("-o" | "-or" | ",")) {
            self.take_word();
            match self.pending_prunes.take() {
                _ if is_nested => self.is_in_nested_alternative = true,
                Some(exclusions) => self.pruned.extend(exclusions),
                None => self.has_other_tests = true,
            }
            let other =
                self.evaluate_conjunction(Selection { is_filtered: true, ..incoming.clone() })?;
            result = Selection {
                patterns: result.patterns.zip(other.patterns).map(|(mut first, second)| {
                    first.extend(second);
                    first
                }),
                is_filtered: true,
                is_directory_only: result.is_directory_only || other.is_directory_only,
                exclusions: incoming.exclusions.clone(),
            };
        }
        self.is_in_nested_alternative = was_in_nested_alternative;
        Ok(result)
    }

    fn evaluate_conjunction(&mut self, mut selection: Selection<'w>) -> Result<Selection<'w>> {
        while !matches!(self.peek_text(), None | Some("-o" | "-or" | "," | ")")) {
            self.handler.budget.consume(
                1 + selection.exclusions.len() + selection.patterns.as_ref().map_or(0, Vec::len),
            )?;
            selection = self.evaluate_primary(selection)?;
        }
        Ok(selection)
    }

    fn evaluate_primary(&mut self, mut selection: Selection<'w>) -> Result<Selection<'w>> {
        let Some(word) = self.take_word() else { return Ok(selection) };
        self.pending_prunes = None;
        match &*word.text {
            "(" => {
                selection =
                    self.with_depth_limit(|this| this.evaluate_alternatives(&selection, true))?;
                self.take_word();
            }
            "!" | "-not" => {
                let excluded = match self.words {
                    [test, path, ..] if test.text == "-path" && path.is_static() => {
                        path.text.strip_suffix("/*")
                    }
                    _ => None,
                };
                self.has_other_tests = true;
                self.handler.budget.consume(self.starts.len())?;
                self.with_depth_limit(|this| this.evaluate_primary(selection.clone()))?;
                selection.exclusions.extend(
                    excluded.and_then(|path| Pattern::Path(path).to_exclusion(self.starts, true)),
                );
                selection.is_filtered = true;
            }
            "-exec" | "-ok" | "-execdir" | "-okdir" => {
                self.add_command(&selection, word.text.ends_with("dir"))?;
                (selection.is_filtered, self.has_other_tests) = (true, true);
            }
            "-delete" => self.add_deletion(&selection)?,
            "-print" | "-print0" => self.print(&selection)?,
            "-ls" | "-printf" => {
                self.words =
                    self.words.get(usize::from(word.text == "-printf")..).unwrap_or_default();
                (self.has_action, self.printed) = (true, None);
            }
            "-fprint" | "-fprint0" | "-fprintf" | "-fls" => {
                if let Some(file) = self.take_word() {
                    self.handler.for_each_substitution(file, true, |this, file| {
                        this.add_file(file, AccessKind::Write)
                    })?;
                }
                self.words =
                    self.words.get(usize::from(word.text == "-fprintf")..).unwrap_or_default();
                self.has_action = true;
            }
            "-files0-from" => self.handler.mark_unresolved(Unresolved::Operand),
            // It skips every directory that matches only if nothing else could be false before it.
            "-prune"
                if self.is_prune_effective
                    && !self.has_other_tests
                    && !self.has_action
                    && !self.is_in_nested_alternative =>
            {
                let patterns = selection.patterns.as_deref().unwrap_or_default();
                self.handler.budget.consume(patterns.len() * self.starts.len())?;
                let exclusions = patterns.iter().filter_map(|pattern| {
                    pattern.to_exclusion(self.starts, selection.is_directory_only)
                });
                self.pending_prunes = Some(exclusions.collect());
            }
            "-a" | "-and" | "-prune" | "-depth" | "-xdev" | "-mount" => {}
            _ if !word.is_static() && word.shape > Shape::Number => {
                self.handler.mark_unresolved(Unresolved::Program)
            }
            test => self.apply_test(test, &mut selection),
        }
        Ok(selection)
    }

    fn apply_test(&mut self, test: &str, selection: &mut Selection<'w>) {
        let value = self.words.first().filter(|value| takes_value(test) && !value.may_split);
        self.words = &self.words[usize::from(value.is_some())..];
        let pattern = value.filter(|value| value.is_static()).and_then(|value| match test {
            "-name" | "-iname" => Some(Pattern::Name(&value.text)),
            "-path" | "-ipath" | "-wholename" => Some(Pattern::Path(&value.text)),
            _ => None,
        });
        let is_structural = matches!(test, "-type" | "-mindepth");
        let is_directory_test = test == "-type" && value.is_some_and(|it| it.text == "d");
        selection.is_directory_only |= is_directory_test;
        self.has_other_tests |= pattern.is_none() && test != "-maxdepth" && !is_directory_test
            || pattern.is_some() && selection.patterns.is_some();
        selection.is_filtered |= !is_structural;
        if let Some(pattern) =
            pattern.filter(|it| selection.patterns.is_none() || matches!(it, Pattern::Name(_)))
        {
            selection.patterns = Some(vec![pattern]);
        }
    }

    /// Returns globs that cover the files of `selection`.
    fn list_names(&mut self, selection: &Selection) -> Result<PipedNames> {
        let mut names = Vec::new();
        for start in self.starts {
            let directory = if self.is_shallow { start.clone() } else { start.get_descendants() };
            let select_name = |name| directory.join_path(&create_glob(name));
            let is_named = !matches!(start.get_file_name(), "" | "." | "..");
            for pattern in selection.patterns.as_deref().unwrap_or(&[Pattern::Name("*")]) {
                let pattern_length = pattern.get_text().len();
                self.handler
                    .budget
                    .consume((2 + pattern_length / 4) * (1 + start.text.len()) + pattern_length)?;
                match *pattern {
                    Pattern::Name("*") if !self.is_shallow => names.push(directory.clone()),
                    Pattern::Name(name) => names.push(select_name(name)),
                    Pattern::Path(path) => names.extend(select_path(start, path)),
                }
                // The start is tested too. `./**` already stands for all of `.`.
                let is_covered = !is_named && pattern.get_text() == "*";
                if !is_covered && pattern.may_match_start(start) {
                    names.push(start.clone());
                }
            }
        }
        let exclusions: Vec<_> = selection.exclusions.iter().chain(&self.pruned).cloned().collect();
        self.handler.budget.consume(exclusions.len())?;
        Ok(PipedNames { names, exclusions: (!exclusions.is_empty()).then(|| exclusions.into()) })
    }

    fn print(&mut self, selection: &Selection) -> Result {
        self.has_action = true;
        let names = self.list_names(selection)?;
        self.printed.iter_mut().for_each(|printed| printed.push(names.clone()));
        Ok(())
    }

    fn add_deletion(&mut self, selection: &Selection) -> Result {
        self.has_action = true;
        self.handler.effects |= Effect::Write | Effect::Destructive;
        let PipedNames { names, exclusions } = self.list_names(selection)?;
        let extent = if selection.is_filtered { Extent::Path } else { Extent::Tree };
        names.iter().try_for_each(|name| {
            self.handler.for_each_substitution(name, true, |this, name| {
                let exclusions = exclusions.clone();
                this.push_file(FileOperand {
                    extent,
                    exclusions,
                    ..FileOperand::new(name.clone(), AccessKind::Delete)
                })
            })
        })
    }

    fn add_command(&mut self, selection: &Selection, runs_in_directory: bool) -> Result {
        let words = self.words;
        let is_end = |index: &usize| {
            words[*index].text == ";"
                || (words[*index].text == "+" && *index > 0 && words[index - 1].text == "{}")
        };
        let end = (0..words.len()).find(is_end).unwrap_or(words.len());
        self.words = words.get(end + 1..).unwrap_or_default();
        let names = self.list_names(selection)?;
        // `-exec grep -l` prints some of the names. Any other output is not followed.
        let lists_names = words.first().is_some_and(|it| it.text == "grep")
            && words[..end].iter().any(|it| it.text == "-l");
        self.has_action = true;
        match &mut self.printed {
            Some(printed) if lists_names && !runs_in_directory => printed.push(names.clone()),
            printed => *printed = None,
        }
        let words = mark_placeholders(&words[..end], "{}");
        if runs_in_directory {
            for name in &names.names {
                self.handler.budget.consume(words.len())?;
                // After its last `**`, a name is in any directory under what precedes it.
                let file_name = name.get_file_name();
                let parent = name.slice(0..name.text.trim_end_matches('/').len() - file_name.len());
                let parent = if parent.text.is_empty() { Word::from_literal(".") } else { parent };
                let (directory, file_name) = match file_name.rsplit_once("**") {
                    Some((_, suffix)) => (parent.get_descendants(), format!("*{suffix}")),
                    None => (parent, file_name.to_owned()),
                };
                let names = PipedNames { names: vec![create_glob(&file_name)], exclusions: None };
                self.handler.actions.push(Action::RunCommand {
                    words: words.clone(),
                    names,
                    directory: Some(directory),
                });
            }
        } else {
            self.handler.actions.push(Action::RunCommand { words, names, directory: None });
        }
        Ok(())
    }
}

/// Braces are literal in the patterns of `find`.
fn create_glob(pattern: &str) -> Word {
    let glob = pattern.contains(['*', '?', '[', '\\']).then_some(GlobSyntax::Search);
    Word { glob, ..Word::from_literal(pattern.replace('{', "?")) }
}

/// Returns globs for the files under `start` whose path matches `pattern`, in which `*` matches `/`.
fn select_path(start: &Word, pattern: &str) -> Vec<Word> {
    let to_glob = |pattern: &str| {
        start.join_path(&create_glob(&pattern.replace('*', "**").replace("****", "**")))
    };
    let prefix = start.text.trim_end_matches('/');
    match pattern.strip_prefix(prefix).and_then(|rest| rest.strip_prefix('/')) {
        _ if pattern.contains(['?', '[', '\\']) || !start.is_literal() => {
            vec![start.get_descendants()]
        }
        Some(rest) => vec![to_glob(rest)],
        None if prefix == "." && pattern.starts_with("*/") => vec![to_glob(pattern)],
        // A part of the pattern may match `start` itself.
        None => {
            let last_part = pattern.rsplit(['/', '*']).next().unwrap_or_default();
            let mut globs =
                vec![start.get_descendants().join_path(&create_glob(&format!("*{last_part}")))];
            globs.extend(pattern.starts_with('*').then(|| to_glob(pattern)));
            globs
        }
    }
}

/// Whether the word after `test` is its value, and so never an action.
fn takes_value(test: &str) -> bool {
    const SUFFIXES: [&str; 7] = ["name", "path", "regex", "type", "depth", "time", "min"];
    const TESTS: [&str; 11] = [
        "-size",
        "-perm",
        "-user",
        "-group",
        "-uid",
        "-gid",
        "-inum",
        "-links",
        "-used",
        "-context",
        "-samefile",
    ];
    test.starts_with('-')
        && (SUFFIXES.iter().any(|it| test.ends_with(it))
            || test.contains("newer")
            || TESTS.contains(&test))
}
