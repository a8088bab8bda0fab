//! Compares "may match" with brute force: bash expands each glob in a complete tree, and each path
//! is then matched alone. Bash only prints the matches.

use std::collections::BTreeSet;

use serde_json::json;

use super::{
    assert_no_failures, compile_patterns,
    generate::{Grammar, create_rngs, expand_template},
    is_allowed,
    sandbox::Sandbox,
};

/// The directory that the calls claim to run in.
const CWD: &str = "/srv/app";
const NAMES: [&str; 7] = ["a", "ab", "B", ".a", "_", "k", "a.k"];
const NAME_GLOBS: &[&str] = &[
    "*",
    "*",
    "?",
    "??",
    "a",
    "ab",
    "B",
    "k",
    "a*",
    "*b",
    "*.k",
    "?.k",
    "*k",
    "k*",
    ".*",
    ".?",
    "a?",
    "a?k",
    "[ab]",
    "[!a]",
    "[^k]*",
    "[A-z]",
    "[Z-a]",
    "[a-c]b",
    "[]a]",
    "[[:alpha:]]",
    "[[:upper:][:punct:]]",
    "[[=a=]]b",
    "[b\"]\"a]",
    "[b\\]a]",
    "'a'*",
    "@(a|k)",
    "!(a)",
    "+(a|b)",
    "**",
];
const GRAMMAR: Grammar = &[
    ('G', &["‹N›", "‹N›/‹N›", "‹N›/‹N›", "‹N›/‹N›/‹N›", "./‹N›//‹N›", "‹N›/../‹N›/‹N›"]),
    ('N', NAME_GLOBS),
];
/// In a tree of depth 3, each of these fixes the position of every name that it spells out.
const ANCHORED_PATTERNS: [&str; 14] = [
    "./a",
    "./_/*",
    "./.a/*",
    "./B/ab",
    "./a/k/a.k",
    "/srv/app/ab/.a/*",
    "~/k/B/",
    "./a/*/B",
    "./{ab,k}/a/*",
    "./a{b,.k}/_",
    "./[a-b]/_/*",
    "./[!a]/ab",
    "./a?k/*",
    "./k/a*",
];
/// Each names something at any depth, and spells out only the letter `k`.
const FLOATING_PATTERNS: [&str; 5] = ["*.k", "k", "*/k/*", "**/k", "./a/*.k"];

/// A complete tree, and generated globs with their matches in it.
struct Universe {
    paths: Vec<String>,
    globs: Vec<(String, Vec<String>)>,
}

impl Universe {
    fn new(glob_count: u64) -> Self {
        let list_children = |parents: &[String]| -> Vec<String> {
            parents.iter().flat_map(|parent| NAMES.map(|name| format!("{parent}/{name}"))).collect()
        };
        let top = NAMES.map(String::from).to_vec();
        let middle = list_children(&top);
        let files = list_children(&middle);
        let sandbox = Sandbox::new(&files);
        let paths = [top, middle, files].concat();
        let expand_glob = |glob: String| {
            // A final `**` also matches its own directory, which is no file to read or write.
            let files = if glob.ends_with("**") { format!("{glob}/*") } else { glob.clone() };
            let script = format!("shopt -s extglob globstar nullglob\nprintf '%s\\n' {files}");
            let output = sandbox.run_script(&script);
            let matches: BTreeSet<_> = output.lines().map(normalize_path).collect();
            (glob, matches.into_iter().filter(|path| paths.contains(path)).collect())
        };
        let globs = create_rngs(glob_count)
            .map(|mut rng| expand_template(&mut rng, GRAMMAR, "‹G›", 0))
            // Before bash 5.2, these also match `.` and `..`.
            .filter(|glob| !glob.contains(".*/") && !glob.contains(".?/"))
            .chain(["**", ".a/**", "*/.a/*"].map(String::from))
            .map(expand_glob)
            .collect();
        Self { paths, globs }
    }

    /// Returns a glob and a path for each `command` that is allowed although it reaches a denied path.
    fn find_wrong_allows(
        &self,
        pattern: &str,
        command: &str,
        is_reached: impl Fn(&str, &str, &str) -> bool,
    ) -> Vec<String> {
        let access = if command.starts_with("rm") { "write" } else { "read" };
        let policy = compile_patterns(json!({"*": "allow", format!("{access}:{pattern}"): "deny"}));
        let is_denied = |path: &&String| !is_allowed(&policy, &format!("{access}:{path}"), CWD);
        let denied_paths: Vec<_> = self.paths.iter().filter(is_denied).collect();
        let (mut failures, mut allowed_count, mut reaching_count) = (Vec::new(), 0, 0);
        for (glob, matches) in &self.globs {
            let reached_path = denied_paths
                .iter()
                .find(|denied| matches.iter().any(|matched| is_reached(glob, matched, denied)));
            reaching_count += usize::from(reached_path.is_some());
            if is_allowed(&policy, &format!("bash:{command} {glob}"), CWD) {
                allowed_count += 1;
                failures.extend(reached_path.map(|path| {
                    format!("`{command} {glob}` reaches {path} under a deny on {pattern}")
                }));
            }
        }
        assert!(reaching_count > 0, "no `{command}` reaches {pattern}");
        assert!(allowed_count * 5 > self.globs.len(), "{pattern} stops nearly every `{command}`");
        failures
    }
}

fn normalize_path(path: &str) -> String {
    let mut names = Vec::new();
    for name in path.split('/') {
        match name {
            "" | "." => {}
            ".." => drop(names.pop()),
            _ => names.push(name),
        }
    }
    names.join("/")
}

#[test]
fn anchored_deny_stops_every_glob_and_tree_that_reaches_it() {
    let (universe, mut failures) = (Universe::new(120), Vec::new());
    let is_in_tree = |_: &str, root: &str, path: &str| {
        path.strip_prefix(root).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
    };
    for pattern in ANCHORED_PATTERNS {
        failures.extend(universe.find_wrong_allows(pattern, "cat", |_, one, other| one == other));
        for command in ["grep -r x", "rm -r"] {
            failures.extend(universe.find_wrong_allows(pattern, command, is_in_tree));
        }
    }
    assert_no_failures(failures);
}

#[test]
fn floating_deny_stops_only_globs_aimed_at_its_name() {
    let universe = Universe::new(300);
    // The glob spells out the only `k` of the path.
    let is_aimed = |glob: &str, matched: &str, denied: &str| {
        matched == denied
            && glob.replace("[^k]", "").replace("@(a|k)", "").contains('k')
            && !glob.contains("..")
            && denied.matches('k').count() == 1
    };
    for pattern in FLOATING_PATTERNS {
        assert_no_failures(universe.find_wrong_allows(pattern, "cat", is_aimed));
        let policy = compile_patterns(json!({"*": "allow", format!("read:{pattern}"): "deny"}));
        for command in ["cat B/*", "cat B/*/*", "cat B/**", "grep -r x B"] {
            assert!(is_allowed(&policy, &format!("bash:{command}"), CWD), "{pattern}: {command}");
        }
    }
}

#[test]
fn allow_covers_a_glob_only_if_it_covers_every_match() {
    let (universe, mut failures, mut allowed_count) = (Universe::new(200), Vec::new(), 0);
    let wide_patterns = ["./?", "./??/*", "./*/*", "./*b", "./[!a]*", "./{a,?}/*", "./*/*/*"];
    for pattern in [&ANCHORED_PATTERNS[..], &FLOATING_PATTERNS, &wide_patterns].concat() {
        let policy =
            compile_patterns(json!({"bash:echo *": "allow", format!("write:{pattern}"): "allow"}));
        let is_write_allowed =
            |path: &str| is_allowed(&policy, &format!("bash:echo > {path}"), CWD);
        let mut checked_paths = BTreeSet::new();
        for (glob, matches) in universe.globs.iter().filter(|(glob, _)| is_write_allowed(glob)) {
            allowed_count += 1;
            let uncovered_path =
                matches.iter().find(|path| checked_paths.insert(*path) && !is_write_allowed(path));
            failures.extend(
                uncovered_path.map(|path| format!("{pattern} allows {glob} and not {path}")),
            );
        }
    }
    assert_no_failures(failures);
    assert!(allowed_count > 100, "only {allowed_count} globs were allowed");
}
