//! Runs a script in a scratch directory, and compares what it did with the analysis.

use std::{
    collections::BTreeMap,
    fs::{self, File, FileTimes, Metadata},
    os::unix::fs::{MetadataExt, PermissionsExt, symlink},
    path::{Path, PathBuf},
    process::{Command, Stdio},
    time::{Duration, UNIX_EPOCH},
};

use serde_json::json;
use sidegate::{
    engine::Snapshot,
    shell::{Catalog, CommandVariant, Environment, Script, analyze_text},
};

use super::{assert_no_failures, compile_patterns, is_allowed};

/// These only log their directory and arguments. `no` fails.
const STUB_PROGRAMS: [&str; 3] = ["aa", "bb", "no"];
const REAL_PROGRAMS: &str = "bash cat cp env find mv nice nohup rm tar timeout xargs";

pub struct Sandbox {
    _directory: tempfile::TempDir,
    root: PathBuf,
    /// The working directory of each script, and its home directory.
    cwd: String,
    /// The files that each script starts with, relative to `cwd`.
    files: Vec<String>,
    allow_all: Snapshot,
    /// For each pattern, a policy that denies only that.
    policies: BTreeMap<String, Snapshot>,
    failures: Vec<String>,
    /// How many scripts were run, and how many stub calls and accesses of each kind were checked.
    counts: BTreeMap<&'static str, usize>,
}

impl Sandbox {
    pub fn new(files: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let directory = tempfile::tempdir().unwrap();
        let root = directory.path().canonicalize().unwrap();
        let bin = root.join("bin");
        fs::create_dir(&bin).unwrap();
        for name in STUB_PROGRAMS {
            let (log, status) = (root.join("log"), i32::from(name == "no"));
            let source = format!(
                "#!/bin/sh\nt={name}; for a; do t=\"$t\u{1}$a\"; done\n\
                 printf '%s\\001%s\\002' \"$PWD\" \"$t\" >> {log:?}\nexit {status}\n"
            );
            fs::write(bin.join(name), source).unwrap();
            fs::set_permissions(bin.join(name), fs::Permissions::from_mode(0o755)).unwrap();
        }
        let search_path = std::env::var_os("PATH").unwrap();
        for name in REAL_PROGRAMS.split(' ') {
            let mut candidates = std::env::split_paths(&search_path).map(|it| it.join(name));
            let program = candidates.find(|path| path.exists());
            symlink(program.unwrap_or_else(|| panic!("{name} is not on PATH")), bin.join(name))
                .unwrap();
        }
        symlink("bash", bin.join("sh")).unwrap();
        let sandbox = Self {
            cwd: root.join("tree/parent/work").to_str().unwrap().into(),
            _directory: directory,
            root,
            files: files.into_iter().map(Into::into).collect(),
            allow_all: compile_patterns(json!({"*": "allow"})),
            policies: BTreeMap::new(),
            failures: Vec::new(),
            counts: BTreeMap::new(),
        };
        sandbox.reset_files();
        sandbox
    }

    /// Each file gets its own old timestamp, so that a read or a replacement changes its metadata.
    fn reset_files(&self) {
        let _ = fs::remove_dir_all(self.root.join("tree"));
        for (seconds, name) in (1_000_000..).zip(&self.files) {
            let path = Path::new(&self.cwd).join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(&path, "a\n").unwrap();
            let timestamp = UNIX_EPOCH + Duration::from_secs(seconds);
            let times = FileTimes::new().set_accessed(timestamp).set_modified(timestamp);
            File::open(&path).unwrap().set_times(times).unwrap();
        }
        fs::write(self.root.join("log"), "").unwrap();
    }

    /// Returns the output of `script`. Reading it to its end also waits for background jobs.
    pub fn run_script(&self, script: &str) -> String {
        let output = Command::new(self.root.join("bin/timeout"))
            .args(["20", "bash", "--norc", "-c", "--", script])
            .env_clear()
            .env("PATH", self.root.join("bin"))
            .env("HOME", &self.cwd)
            .current_dir(&self.cwd)
            .stdin(Stdio::null())
            .output();
        String::from_utf8_lossy(&output.unwrap().stdout).into_owned()
    }

    /// Runs `text` if a policy that allows everything allows it, and records what the analysis missed.
    pub fn check_script(&mut self, text: &str) {
        self.count("generated");
        let call = format!("bash:{text}");
        if !is_allowed(&self.allow_all, &call, &self.cwd) {
            return;
        }
        self.count("run");
        self.reset_files();
        let before = list_files(&self.root.join("tree"));
        self.run_script(text);
        self.check_stub_calls(text);
        for (access, path) in find_accesses(&before, &list_files(&self.root.join("tree"))) {
            self.count(access);
            // A pattern cannot contain a control character, or end in white space.
            let is_special = |it: char| it.is_control() || " []{}\\$".contains(it);
            let policy = self
                .policies
                .entry(format!("{access}:{}", path.replace(is_special, "?")))
                .or_insert_with_key(|pattern| {
                    compile_patterns(json!({"*": "allow", pattern: "deny"}))
                });
            if is_allowed(policy, &call, &self.cwd) {
                let path = path.replace(&self.cwd, ".");
                return self.failures.push(format!("{text:?} is allowed to {access} {path:?}"));
            }
        }
    }

    fn check_stub_calls(&mut self, text: &str) {
        let (catalog, cwd) = (Catalog::default(), Some(&*self.cwd));
        let script = analyze_text(text, Environment { catalog: &catalog, home: cwd, cwd }).unwrap();
        let log = fs::read(self.root.join("log")).unwrap();
        for record in String::from_utf8_lossy(&log).split_terminator('\u{2}') {
            self.count("stub");
            let fields: Vec<_> = record.split('\u{1}').collect();
            if !self.has_command(&script, fields[0], &fields[1..]) {
                let (directory, words) = (fields[0].replace(&self.cwd, "."), &fields[1..]);
                return self.failures.push(format!("{text:?} ran {words:?} in {directory}"));
            }
        }
    }

    fn has_command(&self, script: &Script, directory: &str, words: &[&str]) -> bool {
        let is_same_directory = |path: &String| {
            let path = path.strip_prefix('~').map_or(path.clone(), |rest| format!(".{rest}"));
            path.contains('*') || Path::new(&self.cwd).join(path) == Path::new(directory)
        };
        script.commands.iter().any(|command| {
            (command.directories.is_empty() && directory == self.cwd
                || command.directories.iter().any(is_same_directory))
                && command.variants.iter().any(|variant| may_expand_to(variant, words))
        })
    }

    fn count(&mut self, event: &'static str) {
        *self.counts.entry(event).or_default() += 1;
    }

    /// Also fails if an event occurred less often than its minimum, per 100 generated scripts.
    #[track_caller]
    pub fn assert_passed(self, minimums: &[(&str, usize)]) {
        println!("{:?}", self.counts);
        assert_no_failures(self.failures);
        for (event, minimum) in minimums {
            let rate = self.counts.get(event).unwrap_or(&0) * 100 / self.counts["generated"];
            assert!(rate >= *minimum, "{event} is under {minimum} per 100: {:?}", self.counts);
        }
    }
}

/// Compares word by word up to the first word that depends on run time, and from the last one.
fn may_expand_to(variant: &CommandVariant, actual: &[&str]) -> bool {
    let expected: Vec<_> = variant
        .iter_words()
        .map(|word| {
            let is_pipe = word.text.contains("<(") || word.text.contains(">(");
            (word.is_literal() && !is_pipe).then_some(&*word.text)
        })
        .collect();
    let prefix: Vec<_> = expected.iter().map_while(|text| *text).collect();
    let mut suffix: Vec<_> = expected.iter().rev().map_while(|text| *text).collect();
    suffix.reverse();
    if prefix.len() == expected.len() {
        return prefix == actual;
    }
    actual.starts_with(&prefix) && actual.ends_with(&suffix)
}

fn list_files(directory: &Path) -> BTreeMap<String, Metadata> {
    let mut files = BTreeMap::new();
    for entry in fs::read_dir(directory).unwrap().map(Result::unwrap) {
        let metadata = entry.metadata().unwrap();
        if metadata.is_dir() {
            files.extend(list_files(&entry.path()));
        } else {
            files.insert(entry.path().to_string_lossy().into_owned(), metadata);
        }
    }
    files
}

/// Returns each access and its path. Reads show in access times, so `noatime` hides them.
fn find_accesses(
    before: &BTreeMap<String, Metadata>,
    after: &BTreeMap<String, Metadata>,
) -> Vec<(&'static str, String)> {
    let deleted = before.keys().filter(|path| !after.contains_key(*path));
    let changed = after.iter().filter_map(|(path, new)| match before.get(path) {
        Some(old) if old.mtime() == new.mtime() => {
            (old.atime() != new.atime()).then_some(("read", path))
        }
        _ => Some(("write", path)),
    });
    let accesses = deleted.map(|path| ("delete", path)).chain(changed);
    accesses.map(|(access, path)| (access, path.clone())).collect()
}
