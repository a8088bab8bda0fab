//! The closed sets of words in a program spec. `docs/programs.md` describes each word.

use std::{borrow::Cow, fmt, str::FromStr};

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::keywords::{UnknownKeyword, keywords};

keywords! {
    /// What an argument is to its program.
    ArgumentKind, "kind of argument" {
        Text = "text",
        Message = "message",
        Secret = "secret",
        Read = "read",
        Write = "write",
        Delete = "delete",
        Edit = "edit",
        Move = "move",
        List = "list",
        PrivateKey = "private_key",
        MaybeFile = "maybe_file",
        Revision = "revision",
        RevisionOrFile = "revision_or_file",
        Destination = "destination",
        OutputDirectory = "output_directory",
        LinkTarget = "link_target",
        Patch = "patch",
        IncludeGlob = "include_glob",
        ExcludedPath = "excluded_path",
        ExcludedDirectoryName = "excluded_directory_name",
        WorkingDirectory = "working_directory",
        BaseDirectory = "base_directory",
        Host = "host",
        UploadUrl = "upload_url",
        UrlOrFile = "url_or_file",
        UrlOrMaybeFile = "url_or_maybe_file",
        UrlOrText = "url_or_text",
        Repository = "repository",
        RemoteSource = "remote_source",
        RemoteDestination = "remote_destination",
        ObjectSource = "object_source",
        ObjectDestination = "object_destination",
        ArchiveRead = "archive_read",
        ArchiveWrite = "archive_write",
        SshHost = "ssh_host",
        Server = "server",
        Image = "image",
        PostgresConnection = "postgres_connection",
        HttpieItem = "httpie_item",
        DnsName = "dns_name",
        FileUrl = "file_url",
        Data = "data",
        Cookies = "cookies",
        KeyedFile = "keyed_file",
        Mount = "mount",
        Opaque = "opaque",
        Script = "script",
        RemoteScript = "remote_script",
        WriteOrScript = "write_or_script",
        Transport = "transport",
        Entrypoint = "entrypoint",
        Setting = "setting",
        Code = "code",
        SedProgram = "sed_program",
        AwkProgram = "awk_program",
        JqProgram = "jq_program",
        ConsoleCommands = "console_commands",
        Sql = "sql",
        Placeholder = "placeholder",
        Variable = "variable",
        Arithmetic = "arithmetic",
        ShellOption = "shell_option",
        Alias = "alias",
        DeferredScript = "deferred_script",
        Subcommand = "subcommand",
        /// This kind and all that follow take the remaining words of the command.
        WrappedCommand = "wrapped_command",
        XargsCommand = "xargs_command",
        JoinedScript = "joined_script",
        SplitCommand = "split_command",
        RemoteCommand = "remote_command",
        RemoteJoinedScript = "remote_joined_script",
        CodeFile = "code_file",
        InlineCode = "inline_code",
        Arguments = "arguments",
        ReadFiles = "read_files",
        EditedFiles = "edited_files",
        SettingWords = "setting_words",
        Ignored = "ignored",
    }

    /// A property of a program's syntax or behaviour.
    Trait, "trait" {
        Abbreviations = "abbreviations",
        SingleDashOptions = "single_dash_options",
        KeyValueOptions = "key_value_options",
        DashlessFirstOption = "dashless_first_option",
        GlobalOptions = "global_options",
        AnyOptions = "any_options",
        Transparent = "transparent",
        Elevates = "elevates",
        AcceptsAssignments = "accepts_assignments",
        OptionalOperand = "optional_operand",
        StartsShell = "starts_shell",
        ExecutesWords = "executes_words",
        ReplacesPlaceholder = "replaces_placeholder",
        DownloadsProgram = "downloads_program",
        LocalPackage = "local_package",
        BuildTargets = "build_targets",
        Recursive = "recursive",
        DefaultsToCwd = "defaults_to_cwd",
        PrefersStdin = "prefers_stdin",
        PositionalExcludes = "positional_excludes",
        WritesCwd = "writes_cwd",
        SavesUrlName = "saves_url_name",
        RemovesSources = "removes_sources",
        MergesDirectories = "merges_directories",
        PrunesDestination = "prunes_destination",
        StdinPatch = "stdin_patch",
        StdinSql = "stdin_sql",
        Interactive = "interactive",
        PrintsFileNames = "prints_file_names",
        PrintsOperands = "prints_operands",
        FiltersLines = "filters_lines",
        PrintsNumber = "prints_number",
        PrintsIdentifiers = "prints_identifiers",
        Builtin = "builtin",
        ChangesShell = "changes_shell",
        Shell = "shell",
        PosixShell = "posix_shell",
        Find = "find",
    }
}

impl ArgumentKind {
    pub fn takes_remaining_words(self) -> bool {
        self >= Self::WrappedCommand
    }

    /// Whether the words are a command that runs on this machine.
    pub fn is_local_command(self) -> bool {
        (Self::WrappedCommand..=Self::SplitCommand).contains(&self)
    }

    /// Whether the words are a command, on this machine or another.
    pub fn is_command(self) -> bool {
        (Self::WrappedCommand..=Self::RemoteJoinedScript).contains(&self)
    }

    /// Whether the argument is normally the path of a local file.
    pub fn is_file(self) -> bool {
        use ArgumentKind::*;
        matches!(
            self,
            Read | Write
                | Delete
                | Edit
                | Move
                | List
                | PrivateKey
                | Destination
                | OutputDirectory
                | LinkTarget
                | WorkingDirectory
                | BaseDirectory
                | RemoteSource
                | RemoteDestination
                | ObjectSource
                | ObjectDestination
                | ArchiveRead
                | ArchiveWrite
                | CodeFile
                | ReadFiles
                | EditedFiles
        )
    }

    /// Whether the argument is a file for some values, and something else for others.
    pub fn may_be_file(self) -> bool {
        use ArgumentKind::*;
        matches!(self, MaybeFile | RevisionOrFile | UrlOrFile | UrlOrMaybeFile | Arguments)
    }
}
