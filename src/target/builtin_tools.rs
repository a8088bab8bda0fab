//! The built-in tools of Claude Code, Codex and Gemini CLI that are of no general kind.
//!
//! Names are those that a hook receives. They are compared with their letter case, and never for a
//! tool of an MCP server: a mail server's `sendMessage` is not Claude Code's `SendMessage`.

use self::{Activity::*, ArgumentKind::*};
use crate::policy::Effect;

/// What a built-in tool does, apart from the files and hosts in its arguments.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Activity {
    /// Manages the session's own tasks, plans, questions, context or sub-agents. The calls of a
    /// sub-agent are checked one by one.
    Bookkeeping,
    /// Reads from a service.
    RemoteRead,
    /// Changes local state that outlasts the session.
    LocalWrite,
    /// Can upload data or change a service.
    RemoteWrite,
    /// Widens the session's permissions or installs code.
    Configuration,
}

impl Activity {
    pub(super) fn get_effect(self) -> Effect {
        match self {
            Bookkeeping => Effect::Read,
            RemoteRead => Effect::RemoteRead,
            LocalWrite => Effect::Write,
            RemoteWrite => Effect::RemoteWrite,
            Configuration => Effect::System,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum ArgumentKind {
    InputFile,
    OutputFile,
    /// A URL, or an id of the host's own.
    UrlOrId,
}

#[derive(Debug, PartialEq, Eq)]
pub(super) struct BuiltinTools {
    /// Separated by white space.
    pub names: &'static str,
    pub activity: Activity,
    /// A dot selects a member of an object, or of each object in a list.
    pub arguments: &'static [(&'static str, ArgumentKind)],
}

const fn define_tools(
    names: &'static str,
    activity: Activity,
    arguments: &'static [(&'static str, ArgumentKind)],
) -> BuiltinTools {
    BuiltinTools { names, activity, arguments }
}

pub(super) const BUILTIN_TOOLS: &[BuiltinTools] = &[
    // Claude Code
    define_tools(
        "Agent Task SubagentHandback ListAgents ListPeers SendMessage \
         TodoWrite TaskCreate TaskGet TaskList TaskUpdate TaskOutput TaskStop BashOutput KillShell KillBash \
         EnterPlanMode ExitPlanMode SetGoal ProposeGoal AskUserQuestion ReportFindings EndConversation \
         ScheduleWakeup CronList ReadNotifications PushNotification \
         Skill propose_skills ToolSearch DeferredToolPlaceholder StructuredOutput \
         WaitForMcpServers RefreshMcpTools ShowOnboardingRolePicker OfferChromeSetup",
        Bookkeeping,
        &[],
    ),
    define_tools("SendUserMessage Brief", Bookkeeping, &[("attachments", InputFile)]),
    define_tools("Workflow", Bookkeeping, &[("scriptPath", InputFile)]),
    define_tools("LSP", Bookkeeping, &[("filePath", InputFile)]),
    define_tools("WebSearch", RemoteRead, &[]),
    define_tools("EnterWorktree", LocalWrite, &[("path", InputFile)]),
    define_tools("ExitWorktree CronCreate CronDelete", LocalWrite, &[]),
    define_tools("RemoteTrigger SendFeedback ShareOnboardingGuide ClaudeDesign", RemoteWrite, &[]),
    define_tools("SendUserFile", RemoteWrite, &[("files", InputFile)]),
    define_tools("Projects", RemoteWrite, &[("local_path", InputFile)]),
    define_tools(
        "Artifact",
        RemoteWrite,
        &[
            ("file_path", InputFile),
            ("file_paths", InputFile),
            ("out_dir", OutputFile),
            ("url", UrlOrId),
        ],
    ),
    // Codex, which joins most namespaces to the name with no separator
    define_tools(
        "update_plan create_goal get_goal update_goal \
         request_user_input request_user_input_async send_message_to_user_async \
         clockcurr_time clocksleep new_context get_context_remaining wait_for_environment tool_search \
         list_agent_models list_available_plugins_to_install \
         multi_agent_v1close_agent multi_agent_v1resume_agent multi_agent_v1wait_agent \
         collaborationspawn_agent collaborationfollowup_task collaborationinterrupt_agent \
         collaborationlist_agents collaborationsend_message collaborationwait_agent \
         skillslist skillsread memorieslist memoriesread memoriessearch",
        Bookkeeping,
        &[],
    ),
    define_tools("spawn_agent multi_agent_v1send_input", Bookkeeping, &[("items.path", InputFile)]),
    define_tools(
        "webrun",
        RemoteRead,
        &[("open.ref_id", UrlOrId), ("find.ref_id", UrlOrId), ("screenshot.ref_id", UrlOrId)],
    ),
    define_tools("memoriesadd_ad_hoc_note", LocalWrite, &[]),
    define_tools("image_genimagegen", RemoteWrite, &[("referenced_image_paths", InputFile)]),
    define_tools(
        "multi_env_copy_file",
        RemoteWrite,
        &[("source_path", InputFile), ("target_path", OutputFile)],
    ),
    define_tools("request_permissions request_plugin_install", Configuration, &[]),
    // Gemini CLI
    define_tools(
        "write_todos update_topic ask_user enter_plan_mode exit_plan_mode invoke_agent complete_task \
         tracker_create_task tracker_update_task tracker_get_task tracker_list_tasks \
         tracker_add_dependency tracker_visualize \
         activate_skill get_internal_docs list_background_processes read_background_output",
        Bookkeeping,
        &[],
    ),
    define_tools("google_web_search", RemoteRead, &[]),
    // MCP resource listings, in all three
    define_tools(
        "ListMcpResourcesTool ListMcpResources list_mcp_resources list_mcp_resource_templates",
        RemoteRead,
        &[],
    ),
];
