//! The table of well-known tools: what each does, and which of its arguments matter.

use std::{borrow::Cow, sync::LazyLock};

use foldhash::HashMap;

use super::builtin_tools::{Activity, BUILTIN_TOOLS, BuiltinTools};
use crate::policy::{Effect, Effects, Name, Named, Tool, ToolKind};

/// How a tool's arguments differ from the usual ones of its kind.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Manner {
    Usual,
    /// Searches a folder, by default the working one, and may narrow that by a glob.
    Search,
    /// As `Search`, but it shows only names.
    Browse,
    /// Lists the names that match the glob in `pattern`.
    List,
    /// Names its files inside a patch.
    Patch,
    /// Names its URLs inside a prompt.
    Prompt,
    /// Runs a script that is not bash.
    Foreign,
    /// Runs a command, or opens the WebSocket in `ws.url`.
    Monitor,
    /// Reads the MCP resource in `uri`.
    Resource,
    Builtin(&'static BuiltinTools),
}

/// Names are in lower case, and are compared whole.
const WELL_KNOWN: &[(ToolKind, Manner, &str)] = &[
    (
        ToolKind::Shell,
        Manner::Usual,
        "bash shell sh execute_command run_shell_command run_command run_terminal_cmd exec_command shell_command \
         local_shell execute_bash terminal",
    ),
    (ToolKind::Shell, Manner::Monitor, "monitor"),
    (ToolKind::Shell, Manner::Foreign, "powershell"),
    (
        ToolKind::Read,
        Manner::Usual,
        "read read_file file.read readfile read_text_file read_media_file read_multiple_files notebookread view_image \
         get_file_info",
    ),
    (
        ToolKind::Read,
        Manner::Search,
        "grep grep_search grep_files search_file_content search_files read_many_files",
    ),
    (
        ToolKind::Read,
        Manner::Browse,
        "ls list_dir list_files list_directory list_directory_with_sizes directory_tree",
    ),
    (ToolKind::Read, Manner::List, "glob"),
    (
        ToolKind::Read,
        Manner::Resource,
        "read_mcp_resource readmcpresource readmcpresourcetool readmcpresourcedir readmcpresourcedirtool",
    ),
    (
        ToolKind::Write,
        Manner::Usual,
        "write write_file file.write writefile write_to_file create_file append_file edit edit_file file.edit multiedit \
         notebookedit replace replace_in_file create_directory",
    ),
    (ToolKind::Write, Manner::Patch, "apply_patch"),
    (
        ToolKind::Delete,
        Manner::Usual,
        "delete delete_file file.delete remove_file delete_directory",
    ),
    (ToolKind::Move, Manner::Usual, "move_file file.move rename_file"),
    (ToolKind::Fetch, Manner::Usual, "fetch webfetch http.get fetch_url"),
    (ToolKind::Fetch, Manner::Prompt, "web_fetch"),
];

#[derive(Debug, Clone)]
pub struct Description {
    pub kind: ToolKind,
    pub(super) manner: Manner,
    /// Takes the place of the usual arguments of its kind, unless it is empty.
    pub(super) arguments: Vec<String>,
    pub read_only: bool,
    /// For a shell or a database, those of a call in which nothing finer is found.
    pub effects: Effects,
}

static OTHER: Description = Description::of(ToolKind::Other, Manner::Usual);

static TABLE: LazyLock<HashMap<&str, Description>> = LazyLock::new(|| {
    let rows = WELL_KNOWN.iter().flat_map(|&(kind, manner, names)| {
        names.split_whitespace().map(move |name| (name, Description::of(kind, manner)))
    });
    rows.collect()
});

static BUILTINS: LazyLock<HashMap<&str, Description>> = LazyLock::new(|| {
    let rows = BUILTIN_TOOLS.iter().flat_map(|tools| {
        let description = Description {
            read_only: matches!(tools.activity, Activity::Bookkeeping | Activity::RemoteRead),
            effects: tools.activity.get_effect().into(),
            ..Description::of(ToolKind::Other, Manner::Builtin(tools))
        };
        tools.names.split_whitespace().map(move |name| (name, description.clone()))
    });
    rows.collect()
});

impl Description {
    /// `None` unless it is a host's built-in tool of no general kind.
    pub fn get_activity(&self) -> Option<Activity> {
        if let Manner::Builtin(tools) = self.manner { Some(tools.activity) } else { None }
    }

    const fn of(kind: ToolKind, manner: Manner) -> Self {
        Self {
            kind,
            manner,
            arguments: Vec::new(),
            read_only: matches!(kind, ToolKind::Read | ToolKind::Fetch),
            effects: Effects::new(match kind {
                ToolKind::Read => Effect::Read,
                ToolKind::Write | ToolKind::Move => Effect::Write,
                ToolKind::Delete => Effect::Destructive,
                ToolKind::Fetch => Effect::RemoteRead,
                ToolKind::Shell | ToolKind::Sql | ToolKind::Other => Effect::Unknown,
            }),
        }
    }
}

/// The well-known tools, and those that a policy adds.
#[derive(Debug, Default)]
pub struct Tools(HashMap<String, Description>);

impl Tools {
    pub fn new(added: &Named<Tool>) -> Self {
        let describe = |(name, tool): (&Name, &Tool)| {
            let mut description = match tool.kind {
                Some(kind) => Description::of(kind, Manner::Usual),
                None => Self::default().describe(name).clone(),
            };
            if matches!(description.manner, Manner::Builtin(_)) && !tool.argument.is_empty() {
                description.manner = Manner::Usual;
            }
            description.arguments = tool.argument.iter().map(Name::to_string).collect();
            if !tool.effects.is_empty() {
                description.effects = tool.effects;
                description.read_only = tool.effects.is_read_only();
            } else if tool.read_only && !description.read_only {
                description.effects = Effect::Read.into();
            }
            description.read_only |= tool.read_only;
            (name.to_ascii_lowercase(), description)
        };
        Self(added.iter().map(describe).collect())
    }

    /// The well-known and added tools of `kind`.
    pub(crate) fn list_names(&self, kind: ToolKind) -> impl Iterator<Item = &str> {
        let names =
            self.0.keys().map(String::as_str).chain(TABLE.keys().chain(BUILTINS.keys()).copied());
        names.filter(move |name| self.describe(name).kind == kind)
    }

    /// Describes a tool that has no server.
    pub fn describe(&self, tool: &str) -> &Description {
        self.describe_on_server(tool, "")
    }

    pub fn describe_on_server(&self, tool: &str, server: &str) -> &Description {
        let has_capitals = tool.bytes().fold(false, |any, byte| any | byte.is_ascii_uppercase());
        let name: Cow<str> =
            if has_capitals { tool.to_ascii_lowercase().into() } else { tool.into() };
        let find_builtin = || server.is_empty().then(|| BUILTINS.get(tool)).flatten();
        self.0.get(&*name).or_else(|| TABLE.get(&*name)).or_else(find_builtin).unwrap_or(&OTHER)
    }
}
