//! The `self` guard: an agent must not change, or switch off, what checks it.

use super::widened;
use crate::{
    pattern::star,
    policy::Access,
    shell::{AccessKind, Command, Extent, Word},
    target::{File, What, host_settings::HostSettings, path},
    text::Quoted,
};

/// The subcommands that neither change anything nor use an operator's token.
const HARMLESS_COMMANDS: [&str; 10] = [
    "validate",
    "test",
    "import",
    "schema",
    "completions",
    "help",
    "--help",
    "-h",
    "--version",
    "-V",
];

/// Where data folders are by default, at any depth.
const DATA_FOLDERS: [&[&str]; 4] = [
    &[".sidegate"],
    &[".local", "share", "sidegate"],
    &[".local", "state", "sidegate"],
    &["var", "lib", "sidegate"],
];

/// The service definitions that `sidegate init` writes, and the unit's drop-in directory.
const SERVICE_DEFINITIONS: [&[&str]; 3] = [
    &["systemd", "user", "sidegate.service"],
    &["systemd", "user", "sidegate.service.d"],
    &["LaunchAgents", "local.sidegate.plist"],
];

/// A hook takes a directory that is registered here for a worktree of the project.
const WORKTREE_REGISTRY: [&str; 2] = [".git", "worktrees"];

/// The absolute paths that this process was started with.
#[derive(Debug, Clone, Default)]
pub struct OwnPaths {
    pub data: Vec<String>,
    pub policy_files: Vec<String>,
    /// The hosts' settings files that its environment moves from their default locations.
    pub host_settings: Vec<String>,
}

impl OwnPaths {
    /// The end of "asks because …", if the target is Sidegate's own or one of the call's `protected_paths`.
    pub(in crate::engine) fn touched_by(
        &self,
        what: &What,
        protected_paths: &[String],
    ) -> Option<String> {
        match what {
            What::Command(command) => {
                administers(command).then(|| "it runs an administrative command of Sidegate".into())
            }
            What::File(file) => self
                .role_of(file, protected_paths)
                .map(|role| format!("{} is {role}", Quoted(&file.path))),
            What::Call | What::Host(_) => None,
        }
    }

    fn role_of(&self, file: &File, protected_paths: &[String]) -> Option<&'static str> {
        let is_glob = file.set.glob.is_some();
        // `ls .*` shows that the folder is there, and nothing more.
        if is_glob && file.kind == AccessKind::List {
            return None;
        }
        let text = if is_glob { widened(&file.path) } else { file.path.as_str().into() };
        let parts: smallvec::SmallVec<&str, 12> =
            text.split('/').filter(|part| !part.is_empty()).collect();
        // Laptops' disks often ignore letter case. A glob's star does not match a leading dot.
        let same = |part: &str, name: &str| {
            part.eq_ignore_ascii_case(name)
                || name.starts_with('*') && star::matches_name(name, part)
                || is_glob
                    && part.starts_with('.') == name.starts_with('.')
                    && star::matches_name(part, name)
        };
        let (parent_parts, is_tree) = match parts.split_last() {
            Some((&"**", parent_parts)) if is_glob => (parent_parts, true),
            _ => (&parts[..], file.set.extent != Extent::Path || file.kind == AccessKind::Delete),
        };
        // Whether the file is at or under `own`, or is a tree that contains it.
        let reaches = |own: &String| {
            let names = || own.split('/').filter(|name| !name.is_empty());
            parent_parts.iter().zip(names()).all(|(part, name)| same(part, name))
                && text.starts_with('/')
                && (parent_parts.len() >= names().count() || is_tree)
        };
        // At any depth, bare stars alone would match everywhere.
        let names = |part: &str, name: &str| part.len() > 1 && part != "**" && same(part, name);
        let is_default = |folder: &&[&str]| {
            parts.windows(folder.len()).any(|at| {
                names(at[0], folder[0])
                    && at.iter().zip(*folder).all(|(part, name)| same(part, name))
            })
        };
        let is_host_setting = |host: &HostSettings| match parts[..] {
            _ if host.other_paths.iter().any(is_default) => true,
            [.., last] if names(last, host.directory) => true,
            [.., parent, last] => {
                names(parent, host.directory) && host.list_file_names().any(|name| same(last, name))
            }
            _ => false,
        };
        if self.data.iter().any(reaches) || DATA_FOLDERS.iter().any(is_default) {
            Some("part of Sidegate's data folder")
        } else if file.get_access() == Some(Access::Read) {
            None
        } else if self.policy_files.iter().any(reaches) {
            Some("Sidegate's policy file")
        } else if SERVICE_DEFINITIONS.iter().any(is_default) {
            Some("the definition of Sidegate's service")
        } else if HostSettings::ALL.iter().any(is_host_setting)
            || self.host_settings.iter().any(reaches)
        {
            Some("where a coding agent's hooks are set")
        } else if protected_paths.iter().any(reaches) {
            Some("part of the hook that checks this agent")
        } else {
            is_default(&&WORKTREE_REGISTRY[..])
                .then_some("where git registers the project's worktrees")
        }
    }
}

fn administers(command: &Command) -> bool {
    command.variants.iter().any(|variant| {
        let mut words = variant.iter_words();
        words
            .next()
            .is_some_and(|program| path::name(&program.text).eq_ignore_ascii_case("sidegate"))
            && match words.next().map(|subcommand| &*subcommand.text) {
                // `--explain` sends the operator's token to the control plane, or to `--control`.
                Some("check") => variant.dynamic_range.is_some() || words.any(may_be_explain_flag),
                Some(subcommand) => !HARMLESS_COMMANDS.contains(&subcommand),
                None => variant.dynamic_range.is_some(),
            }
    })
}

/// The shell can expand a glob to the name of a file called `--explain`.
fn may_be_explain_flag(word: &Word) -> bool {
    word.text == "--explain"
        || word.glob.is_some() && star::matches_name(&widened(&word.text), "--explain")
}
