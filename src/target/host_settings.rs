//! Where each coding agent keeps the settings that install or disable its hooks.
//!
//! `hook install` writes to these files and the `self` guard protects them.

use std::{
    env,
    path::{Path, PathBuf},
};

pub(crate) struct HostSettings {
    /// Its name in the home directory and in a project.
    pub directory: &'static str,
    /// The file in `directory` that `hook install` edits.
    pub hooks_file: &'static str,
    other_files: &'static [&'static str],
    /// Paths outside `directory`, as components that match at any depth.
    pub other_paths: &'static [&'static [&'static str]],
    /// Moves the user's `directory`.
    directory_variable: &'static str,
    /// Whether `directory_variable` names the parent of `directory`.
    is_parent_variable: bool,
    /// Each names one more settings file.
    file_variables: &'static [&'static str],
}

impl HostSettings {
    pub const CLAUDE_CODE: Self = Self {
        directory: ".claude",
        hooks_file: "settings.json",
        other_files: &["settings.local.json", "remote-settings.json", ".claude.json"],
        other_paths: &[
            &[".claude.json"],
            &["etc", "claude-code"],
            &["Application Support", "ClaudeCode"],
        ],
        directory_variable: "CLAUDE_CONFIG_DIR",
        is_parent_variable: false,
        file_variables: &[],
    };
    pub const CODEX: Self = Self {
        directory: ".codex",
        hooks_file: "hooks.json",
        other_files: &[
            "config.toml",
            "*.config.toml",
            "managed_config.toml",
            "requirements.toml",
            ".env",
        ],
        other_paths: &[&["etc", "codex"]],
        directory_variable: "CODEX_HOME",
        is_parent_variable: false,
        file_variables: &[],
    };
    pub const GEMINI: Self = Self {
        directory: ".gemini",
        hooks_file: "settings.json",
        other_files: &["trustedFolders.json", ".env"],
        other_paths: &[&["etc", "gemini-cli"], &["Application Support", "GeminiCli"]],
        directory_variable: "GEMINI_CLI_HOME",
        is_parent_variable: true,
        file_variables: &[
            "GEMINI_CLI_SYSTEM_SETTINGS_PATH",
            "GEMINI_CLI_SYSTEM_DEFAULTS_PATH",
            "GEMINI_CLI_TRUSTED_FOLDERS_PATH",
        ],
    };
    pub const ALL: [Self; 3] = [Self::CLAUDE_CODE, Self::CODEX, Self::GEMINI];

    /// The names of the settings files in `directory`. A name may hold a `*`.
    pub fn list_file_names(&self) -> impl Iterator<Item = &'static str> {
        self.other_files.iter().copied().chain([self.hooks_file])
    }

    pub fn find_user_directory(&self) -> Option<PathBuf> {
        self.find_moved_directory().or_else(|| Some(env::home_dir()?.join(self.directory)))
    }

    /// The settings files that this process's environment moves from their default locations.
    pub fn list_moved_files(&self) -> Vec<PathBuf> {
        let mut files: Vec<_> =
            self.file_variables.iter().copied().filter_map(read_path_variable).collect();
        if let Some(directory) = self.find_moved_directory() {
            files.extend(self.list_files_in(&directory));
        }
        files
    }

    pub fn list_files_in(&self, directory: &Path) -> Vec<PathBuf> {
        self.list_file_names().map(|name| directory.join(name)).collect()
    }

    fn find_moved_directory(&self) -> Option<PathBuf> {
        let path = read_path_variable(self.directory_variable)?;
        Some(if self.is_parent_variable { path.join(self.directory) } else { path })
    }
}

/// `None` if the environment variable is unset or empty.
pub(crate) fn read_path_variable(name: &str) -> Option<PathBuf> {
    env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from)
}
