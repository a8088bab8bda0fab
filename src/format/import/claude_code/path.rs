//! `Read(path)` and `Edit(path)`, which follow gitignore.

use std::{env, path::Path};

use crate::{
    format::import::{
        draft::{Outcome, matching},
        translate,
    },
    policy::{Rule, Verdict},
};

/// Below every converted rule, so that the ask which bounds one allow overrides no other rule.
const BOUNDED_ALLOW_PRIORITY: i64 = -10_000;

/// What a leading `/` stands for, which depends on where the settings file is.
pub enum SettingsScope {
    /// With the glob for the user's configuration directory.
    User(String),
    Project,
    Unknown,
}

impl SettingsScope {
    pub fn from_file(file: &Path) -> Self {
        // The file itself may be a link into a dotfiles repository.
        let absolute = std::path::absolute(file).unwrap_or_default();
        let directory = absolute.parent().and_then(|directory| directory.canonicalize().ok());
        let is_directory =
            |other: &Path| directory.is_some() && other.canonicalize().ok() == directory;
        let configured = env::var("CLAUDE_CONFIG_DIR").ok();
        if absolute.ends_with("settings.local.json") {
            Self::Project
        } else if let Some(path) = configured.filter(|path| is_directory(Path::new(path))) {
            Self::User(translate::escape(path.trim_end_matches('/'), translate::GLOB_CHARACTERS))
        } else if env::home_dir().is_some_and(|home| is_directory(&home.join(".claude"))) {
            Self::User("~/.claude".into())
        } else if absolute.ends_with(".claude/settings.json") {
            Self::Project
        } else {
            Self::Unknown
        }
    }
}

/// `//` is the root, and `/` depends on `scope`.
pub fn convert_path(
    accesses: &[&str],
    specifier: &str,
    is_allow: bool,
    scope: &SettingsScope,
) -> Outcome {
    if specifier.starts_with('!') {
        return Outcome::Differs(
            Vec::new(),
            "the exception is left out, so its paths are covered too",
        );
    }
    let glob = translate::escape(specifier, &['{', '}']);
    let folder = glob.strip_suffix("/**").or(glob.strip_suffix('/'));
    let stem = folder.unwrap_or(&glob);
    // Without a slash it matches at any depth, but an allow of `src/**` is only the top `src`.
    let floats =
        !specifier.starts_with('/') && !stem.contains('/') && !matches!(stem, "." | ".." | "~");
    let floats = floats && !(is_allow && glob.ends_with("/**"));
    let is_scoped = specifier.starts_with('/') && !specifier.starts_with("//");
    let base = if let SettingsScope::User(directory) = scope { directory } else { "." };
    let anchored = match stem {
        "/" | "//" => "/".into(),
        _ if stem.starts_with("//") => stem[1..].into(),
        _ if stem.is_empty() || stem.starts_with('/') => format!("{base}{stem}"),
        _ if matches!(stem.split('/').next(), Some("." | ".." | "~")) => stem.into(),
        "*" | "**" => "./*".into(),
        // Unanchored, these also hold outside the project and when the caller sends no folder.
        _ if !is_allow && (stem.starts_with("**/") || floats && folder.is_none()) => stem.into(),
        _ if floats => format!("./**/{stem}"),
        _ => format!("./{stem}"),
    };
    // A glob that matches a folder covers what is in it, as a plain path does here.
    let name = anchored.rsplit('/').next().unwrap_or_default();
    let is_open = !anchored.contains(['*', '?', '[']) || anchored.ends_with('*');
    let may_be_folder = folder.is_some() || !is_allow && !name.starts_with("*.");
    let inside = (!is_open && may_be_folder).then(|| format!("{anchored}/*"));
    let globs: Vec<_> = [Some(&anchored), inside.as_ref()].into_iter().flatten().collect();
    let outcome = if is_allow && find_single_level_stars(&anchored).next().is_some() {
        Outcome::Same(bound_allows(accesses, &globs))
    } else {
        let rules = globs.iter().flat_map(|glob| {
            accesses.iter().map(move |access| matching(format!("{access}:{glob}")))
        });
        Outcome::Same(rules.collect())
    };
    match scope {
        SettingsScope::Unknown if is_scoped => outcome.differing(
            "`/` is read as the project, since the file is in no `.claude` directory; in user settings it is `~/.claude`",
        ),
        _ => outcome,
    }
}

/// In a path pattern `*` crosses `/`. Pairs each allow with asks on the paths that only this adds.
fn bound_allows(accesses: &[&str], globs: &[&String]) -> Vec<Rule> {
    let mut rules = Vec::new();
    for (glob, access) in
        globs.iter().flat_map(|glob| accesses.iter().map(move |access| (glob, access)))
    {
        // An allow that spells out more levels wins over the ask of one with fewer.
        let priority = BOUNDED_ALLOW_PRIORITY + 2 * glob.matches('/').count() as i64;
        rules.push(Rule { priority: Some(priority), ..matching(format!("{access}:{glob}")) });
        rules.extend(find_single_level_stars(glob).map(|offset| Rule {
            action: Some(Verdict::Ask),
            priority: Some(priority + 1),
            ..matching(format!("{access}:{}*/{}", &glob[..offset], &glob[offset..]))
        }));
    }
    rules
}

/// The offsets of each `*` that would match more by crossing a `/`.
fn find_single_level_stars(glob: &str) -> impl Iterator<Item = usize> {
    glob.match_indices('*').map(|(offset, _)| offset).filter(|&offset| {
        let (before, after) = (&glob[..offset], &glob[offset + 1..]);
        !(before.ends_with(['*', '\\'])
            || before.ends_with("**/")
            || after.starts_with('*')
            || after.is_empty())
    })
}
