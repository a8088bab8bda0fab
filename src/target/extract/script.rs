//! The targets of a call to a shell, or to a database.

use smallvec::SmallVec;

use super::{Finder, TooLarge};
use crate::{
    json::Json,
    policy::{Effect, Effects},
    shell::{
        self, AccessKind, Environment, Evidence, Exclusion, FileAccess, PathSet, Script, Unresolved,
    },
    sql,
    target::{File, Target, What, path, tools::Manner},
};

const COMMAND_ARGUMENTS: &[&str] = &["command", "cmd"];
const DIRECTORY_ARGUMENTS: &[&str] =
    &["dir_path", "workdir", "working_dir", "working_directory", "cwd", "directory"];
const SQL_ARGUMENTS: &[&str] = &["sql", "query", "statement"];
const TEMPORARY_DIRECTORIES: [&str; 7] = [
    "/tmp",
    "/var/tmp",
    "/dev/shm",
    "/var/folders",
    "/private/tmp",
    "/private/var/tmp",
    "/private/var/folders",
];

impl<'a> Finder<'a> {
    pub(super) fn add_shell_targets(
        &mut self,
        own: &'a [String],
        manner: Manner,
    ) -> Result<(), TooLarge> {
        match self.texts(&[], DIRECTORY_ARGUMENTS)[..] {
            [] => {}
            [directory] => self.folder = self.resolve(directory)?.into(),
            _ => self.unreadable(|| "its arguments give more than one working directory".into()),
        }
        let mut runs_in_own_directory = false;
        for value in self.values(own, COMMAND_ARGUMENTS) {
            let Some(words) =
                value.each().iter().map(Json::as_str).collect::<Option<SmallVec<&str, 4>>>()
            else {
                self.unreadable(|| "its command is neither text nor a list of words".into());
                continue;
            };
            let is_absolute = |path: &&str| path.starts_with('/');
            let environment = Environment {
                catalog: self.catalog,
                home: Some(&*self.places.home).filter(is_absolute),
                cwd: Some(&*self.folder).filter(is_absolute),
            };
            let mut script = match words[..] {
                // Some runtimes pass even the only word of a list to a shell.
                [text] => shell::analyze_text(text, environment)?,
                _ => shell::analyze_words(&words, environment)?,
            };
            if manner == Manner::Foreign {
                script.unresolved = Some(Unresolved::Construct("a shell other than bash"));
            }
            if script.reads_code_from_stdin && self.call.stdin_writable {
                script.unresolved.get_or_insert(Unresolved::InteractiveInput);
            }
            // The separators keep a list of words, or a second command, from passing for other text.
            self.found.script = Some(match self.found.script.take() {
                Some(earlier) => earlier + "\0\0" + &words.join("\0"),
                None => words.join("\0"),
            });
            runs_in_own_directory |=
                script.commands.iter().any(|command| command.directories.is_empty());
            self.add_script(script)?;
        }
        if self.found.script.as_deref().is_none_or(str::is_empty) {
            self.unreadable(|| "its arguments contain no command".into());
        }
        self.name_path("");
        if runs_in_own_directory && self.places.workspace.is_some() {
            self.found.folders.push(self.folder.to_string());
        }
        Ok(())
    }

    fn add_script(&mut self, script: Script) -> Result<(), TooLarge> {
        self.found.unknown = self.found.unknown.take().or(script.unresolved);
        let (mut script_effects, mut working_directories) = (Effects::NONE, Vec::new());
        self.found.all.reserve(script.commands.len() + script.files.len());
        for mut command in script.commands {
            if command.evidence == Evidence::Explicit {
                script_effects |= command.effects;
                self.add_command_locations(&command)?;
            }
            // A pattern compares operands from these, so they must be absolute.
            if command.directories.is_empty() && self.folder != self.places.cwd {
                command.directories.push(".".into());
            }
            for directory in &mut command.directories {
                *directory = self.resolve(directory)?;
            }
            working_directories.extend(self.list_changed_directories(&command));
            let (evidence, effects, possible_effects) =
                (command.evidence, command.effects, command.possible_effects);
            self.found.all.push(Target {
                possible_effects,
                ..Target::new(What::Command(command), evidence, effects)
            });
        }
        for directory in working_directories {
            self.add(What::File(File::new(directory, AccessKind::Write, PathSet::default())), true);
        }
        script.files.into_iter().try_for_each(|file| self.add_script_file(file))?;
        let remote_effects =
            script_effects & (Effect::RemoteRead | Effect::RemoteWrite | Effect::Install);
        for host in script.hosts {
            let first_index = self.found.all.len();
            if !self.url(&host.address, true)? && host.evidence == Evidence::Argument {
                self.found
                    .unknown
                    .get_or_insert(Unresolved::Construct("an address with no plain host"));
            }
            for target in &mut self.found.all[first_index..] {
                target.evidence = host.evidence;
                target.effects =
                    if remote_effects.is_empty() { Effect::Unknown.into() } else { remote_effects };
            }
        }
        Ok(())
    }

    /// Adds, for the workspace guard, the directories of `command` and each program that it runs by a path.
    fn add_command_locations(&mut self, command: &shell::Command) -> Result<(), TooLarge> {
        let has_workspace = self.places.workspace.is_some();
        let programs =
            command.invocations.iter().filter_map(|invocation| invocation.program_path.as_ref());
        let programs =
            programs.filter(|program| has_workspace && !shell::is_system_program(&program.text));
        for directory in &command.directories {
            self.name_path(directory);
            let directory = self.resolve(directory)?;
            if !self
                .found
                .folders
                .iter()
                .rev()
                .take(command.directories.len())
                .any(|known| *known == directory)
            {
                self.found.folders.push(directory);
            }
        }
        for program in programs {
            for directory in command
                .directories
                .iter()
                .map(String::as_str)
                .chain(command.directories.is_empty().then_some("."))
            {
                let directory = self.resolve(directory)?;
                self.found.folders.push(self.places.resolve(&directory, &program.to_path()));
            }
        }
        Ok(())
    }

    /// A command such as `git commit` or `make` changes its working directory without naming a file.
    /// Returns those directories of `command` that are outside the project.
    fn list_changed_directories(&self, command: &shell::Command) -> Vec<String> {
        let operands = || command.invocations.iter().flat_map(|invocation| &invocation.operands);
        if !command.effects.intersects(Effect::Write | Effect::Build)
            || operands().any(|operand| operand.kind.is_file())
        {
            return Vec::new();
        }
        let own_directory = command.directories.is_empty().then_some(&*self.folder);
        let directories = command.directories.iter().map(String::as_str).chain(own_directory);
        directories
            .filter(|directory| self.is_outside_project(directory))
            .map(String::from)
            .collect()
    }

    fn is_outside_project(&self, path: &str) -> bool {
        !TEMPORARY_DIRECTORIES
            .into_iter()
            .chain([self.places.base()])
            .any(|root| path::inside(root, path).is_some())
    }

    fn add_script_file(
        &mut self,
        FileAccess { path, access, evidence, set }: FileAccess,
    ) -> Result<(), TooLarge> {
        // A guess is not worth a look at the disk, nor a prompt for where it leads.
        let path =
            if evidence <= Evidence::Argument { self.path(&path)? } else { self.resolve(&path)? };
        let file = File::new(path, access, self.normalize_exclusions(set));
        let is_outside_write = evidence == Evidence::Argument
            && matches!(access, AccessKind::Write | AccessKind::Delete)
            && self.is_outside_project(&file.path);
        let effects = file.get_effects();
        self.found
            .all
            .push(Target { is_outside_write, ..Target::new(What::File(file), evidence, effects) });
        Ok(())
    }

    pub(super) fn normalize_exclusions(&self, set: PathSet) -> PathSet {
        let normalize = |exclusion: &Exclusion| match exclusion.is_path {
            true => Exclusion {
                pattern: self.places.resolve(&self.folder, &exclusion.pattern),
                ..*exclusion
            },
            false => exclusion.clone(),
        };
        PathSet {
            exclusions: set.exclusions.as_ref().map(|all| all.iter().map(normalize).collect()),
            ..set
        }
    }

    /// Adds the call itself, with the effects of its SQL.
    pub(super) fn add_sql_target(&mut self, own: &'a [String]) {
        let texts = self.texts(own, SQL_ARGUMENTS);
        if texts.is_empty() {
            self.unreadable(|| "its arguments contain no SQL".into());
        }
        let effects = texts.iter().try_fold(Effects::NONE, |effects, text| {
            Some(effects | sql::find_effects(text, false)?)
        });
        self.found.all.push(match effects.filter(|effects| !effects.is_empty()) {
            Some(effects) => Target::new(What::Call, Evidence::Explicit, effects),
            None => Target {
                possible_effects: Effects::ALL,
                ..Target::new(What::Call, Evidence::Explicit, Effect::Unknown.into())
            },
        });
    }
}
