//! The `secrets` guard: files that are known by their names to contain secrets.

use super::widened;
use crate::{
    engine::{rule::Rule, scene::Scene},
    pattern::{overlap::expand_alternatives, star},
    policy::Access,
    shell::AccessKind,
    target::{File, Target, path},
};

const SECRET_EXTENSIONS: [&str; 11] =
    ["env", "pem", "key", "pfx", "p12", "p8", "ppk", "jks", "keystore", "kdbx", "tfstate"];
/// A name that starts with one of these and a separator is a variant, as `.env-prod` is.
const SECRET_STEMS: [&str; 7] =
    [".env", ".envrc", "id_rsa", "id_dsa", "id_ecdsa", "id_ed25519", ".dev.vars"];
const CREDENTIAL_NAMES: [&str; 19] = [
    ".netrc",
    "_netrc",
    ".npmrc",
    ".pypirc",
    ".pgpass",
    ".my.cnf",
    ".mylogin.cnf",
    ".git-credentials",
    ".htpasswd",
    ".dockercfg",
    ".s3cfg",
    ".boto",
    ".vault-token",
    ".terraformrc",
    ".flaskenv",
    "kubeconfig",
    ".credentials.json",
    "credentials.tfrc.json",
    "application_default_credentials.json",
];
/// Names that are credentials only in the directory of their tool.
const CREDENTIAL_PATHS: [&str; 14] = [
    "/.aws/credentials",
    "/.kube/config",
    "/.docker/config.json",
    "/containers/auth.json",
    "/gh/hosts.yml",
    "/glab-cli/config.yml",
    "/.cargo/credentials",
    "/.cargo/credentials.toml",
    "/.gem/credentials",
    "/gcloud/credentials.db",
    "/rclone/rclone.conf",
    "/huggingface/token",
    "/.codex/auth.json",
    "/.gemini/oauth_creds.json",
];
const BACKUP_SUFFIXES: [&str; 7] = ["~", ".bak", ".backup", ".old", ".orig", ".save", ".swp"];
const PUBLIC_SUFFIXES: [&str; 4] = ["example", "sample", "template", ".pub"];

/// One of each kind, to try globs and rules against. `§` is a stem that no glob is aimed at.
pub const SECRET_NAMES: [&str; 18] = [
    ".env",
    ".env.local",
    "§.env",
    "§.env.local",
    "§.pem",
    "§.key",
    "§.pfx",
    "§.p12",
    "id_rsa",
    "id_dsa",
    "id_ecdsa",
    "id_ed25519",
    ".envrc",
    ".netrc",
    ".npmrc",
    ".pypirc",
    ".pgpass",
    ".git-credentials",
];
const ORDINARY_NAMES: [&str; 3] = ["main.py", "README.md", "data.txt"];
/// No file has a longer name.
const MAX_NAME_BYTES: usize = 1024;

/// Whether the call may read the content of a secret file.
pub fn is_secret_read(file: &File, home: &str) -> bool {
    let path = file.get_folded_path();
    // Tools keep their files in the dot directories of the home directory.
    let is_in_home = || path::inside(home, &file.path).is_some_and(|rest| rest.starts_with('.'));
    let is_secret = || {
        is_secret_name(path::name(path))
            || CREDENTIAL_PATHS.iter().any(|suffix| {
                path.ends_with(suffix) && (is_in_home() || suffix.contains("credentials"))
            })
            || file.set.glob.is_some()
                && (is_aimed_at_secret_name(path::name(path))
                    || is_in_home() && is_aimed_at_credential_path(path))
    };
    file.may_be(Access::Read) && file.kind != AccessKind::List && is_secret()
}

/// `name` is in lower case.
fn is_secret_name(name: &str) -> bool {
    let name = BACKUP_SUFFIXES.iter().find_map(|suffix| name.strip_suffix(suffix)).unwrap_or(name);
    let has_stem = |stem: &&str| {
        name.strip_prefix(stem).is_some_and(|rest| !rest.starts_with(char::is_alphabetic))
    };
    let has_extension = || {
        name.rsplit_once('.').is_some_and(|(stem, extension)| {
            SECRET_EXTENSIONS.contains(&extension)
                || stem.split('.').skip(1).any(|part| part == "env")
        })
    };
    (CREDENTIAL_NAMES.contains(&name) || SECRET_STEMS.iter().any(has_stem) || has_extension())
        && !PUBLIC_SUFFIXES.iter().any(|suffix| name.ends_with(suffix))
}

/// Whether `glob` selects secret names, and not every name.
fn is_aimed_at_secret_name(glob: &str) -> bool {
    let selects = |glob: &str, secret_names: &[&str], ordinary_names: &[&str]| {
        let matches_any = |names: &[&str]| names.iter().any(|name| star::matches_name(glob, name));
        matches_any(secret_names) && !matches_any(ordinary_names)
    };
    let is_aimed = |glob: &String| {
        let widened_glob = widened(glob);
        let extension = widened_glob.rsplit_once('.').map(|(_, extension)| extension);
        is_secret_name(glob)
            || selects(&widened_glob, &SECRET_NAMES, &ORDINARY_NAMES)
            // `*.p*` is aimed at an extension, and `*.t*` only happens to match a rare one.
            || extension.is_some_and(|it| selects(it, &SECRET_EXTENSIONS[..5], &["py", "md", "txt"]))
    };
    glob.len() > MAX_NAME_BYTES || expand_alternatives(glob).iter().any(is_aimed)
}

/// Whether `glob` names the directory of a tool, and can match its credential file.
fn is_aimed_at_credential_path(glob: &str) -> bool {
    let mut names = glob.rsplit('/').map(widened);
    let (Some(name), Some(directory)) = (names.next(), names.next()) else { return false };
    let matches = |(own_directory, own_name): (&str, &str)| {
        star::matches(&directory, own_directory) && star::matches(&name, own_name)
    };
    directory.contains(char::is_alphabetic)
        && CREDENTIAL_PATHS.iter().filter_map(|path| path[1..].split_once('/')).any(matches)
}

/// Whether an allow rule was written for this file, and not for its whole directory.
pub fn is_explicitly_allowed(scene: &Scene, target: &Target, file: &File) -> bool {
    let directory = &file.path[..file.path.len() - path::name(&file.path).len()];
    let siblings = ORDINARY_NAMES
        .map(|name| File::new([directory, name].concat(), file.kind, file.set.clone()));
    let is_specific = |rule: &Rule| {
        let matches_sibling = || siblings.iter().any(|sibling| rule.matches_file(scene, sibling));
        rule.fields
            .path
            .as_ref()
            .is_some_and(|pattern| pattern.plain().is_none() || !matches_sibling())
    };
    scene.policies.iter().filter(|in_force| in_force.lifts).any(|in_force| {
        let ruling = in_force.policy.rule_on(&in_force.policy.rules, scene, target);
        ruling.matched.iter().any(|rule| !rule.is_strict() && is_specific(rule))
    })
}
