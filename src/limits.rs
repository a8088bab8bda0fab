//! Every limit on outside input. Past one comes a quick refusal that names it. `docs/limits.md` lists them for users.

const KIB: usize = 1024;
const MIB: usize = 1024 * KIB;

/// Entries in one permission list.
pub const LIST_ENTRIES: usize = 100;
/// Bytes in the name of an agent, user, policy, rule, tool, server or session.
pub const NAME_BYTES: usize = 512;
/// Bytes in a tool's alias, which may join the longest server and tool names.
pub const ALIAS_BYTES: usize = 4 * NAME_BYTES;
/// Bytes in a pattern, regex or condition.
pub const PATTERN_BYTES: usize = 4 * KIB;
/// Rules in one policy.
pub const POLICY_RULES: usize = 100_000;
/// Bytes that the regexes, globs and conditions of all policies compile to, after a write.
pub const COMPILED_POLICY_BYTES: usize = 128 * MIB;
/// Bytes of search caches that those regexes and globs keep between calls, in one process.
pub const REGEX_CACHE_BYTES: usize = 64 * MIB;
/// Keys and patterns under `masking`.
pub const MASKING_RULES: usize = 100;
/// Distinct values of one call that are masked because a program spec marks them as `secret`.
pub const SECRET_VALUES: usize = 256;
/// Bytes that one masking pattern compiles to.
pub const MASKING_PATTERN_BYTES: usize = 256 * KIB;
/// Agents in one fleet.
pub const AGENTS: usize = 1_000_000;
/// Bytes in a policy file.
pub const POLICY_FILE_BYTES: usize = 256 * MIB;

/// Bytes in one `Decide` request.
pub const REQUEST_BYTES: usize = 4 * MIB;
/// Bytes above which a request is large, and counts toward [`LARGE_REQUEST_BUDGET_BYTES`].
pub const LARGE_REQUEST_BYTES: usize = 64 * KIB;
/// Bytes of large requests that a sidecar holds at once. Further ones wait, unread.
pub const LARGE_REQUEST_BUDGET_BYTES: usize = 4 * REQUEST_BYTES;
/// Large requests that a sidecar holds or keeps waiting.
pub const QUEUED_LARGE_REQUESTS: usize = 1_024;
/// Time for a large request to arrive, from when the sidecar starts to read it.
pub const LARGE_REQUEST_READ_TIMEOUT: std::time::Duration = std::time::Duration::from_secs(10);
/// Calls in one `DecideBatch`.
pub const BATCH_CALLS: usize = 10_000;
/// Tools in one `FilterTools`.
pub const FILTERED_TOOLS: usize = 100_000;
/// Levels of nesting in a call's arguments.
pub const JSON_DEPTH: usize = 128;
/// Bytes that a host sends to a hook: a call, and the host's own fields around it.
pub const HOOK_EVENT_BYTES: usize = 2 * REQUEST_BYTES;
/// Bytes in one MCP message, either way. Results can hold whole files and images.
pub const MCP_MESSAGE_BYTES: usize = 64 * MIB;

/// Bytes of shell text in one call.
pub const SHELL_BYTES: usize = MIB;
/// Levels of nesting in shell text.
pub const SHELL_DEPTH: usize = 64;
/// Words that the brace expansions of one script may make.
pub const SHELL_BRACE_WORDS: usize = 10_000;
/// How many times its size a script may unfold to in spellings, paths and inner scripts, past a first `SHELL_BYTES`.
pub const SHELL_GROWTH: usize = 16;

/// Pending approvals of one agent.
pub const PENDING_APPROVALS: usize = 1_000;
/// Bytes of one agent's pending approvals. As many are kept of those that expired unanswered.
pub const UNANSWERED_BYTES_PER_AGENT: usize = 16 * MIB;
/// The same, for all agents of one sidecar that the policy does not name.
pub const UNANSWERED_BYTES_PER_SIDECAR: usize = 64 * MIB;
/// What a smaller approval counts as against those two limits.
pub const APPROVAL_MIN_CHARGED_BYTES: usize = 4 * KIB;
/// Bytes of arguments kept in an approval.
pub const APPROVAL_ARGUMENT_BYTES: usize = 256 * KIB;
/// Sessions of one agent that the loop guard tracks.
pub const TRACKED_SESSIONS: usize = 10_000;
/// Sessions of all agents together that the loop guard tracks.
pub const ALL_TRACKED_SESSIONS: usize = 100_000;
/// Quarantined agents past which a rule quarantines only the agents that the policy names.
pub const QUARANTINED_AGENTS: usize = 10_000;

/// Bytes of arguments kept in a journal entry.
pub const JOURNAL_ARGUMENT_BYTES: usize = 32 * KIB;
/// Bytes kept of an entry's reason, of each of its paths, and of its resolved paths together.
pub const JOURNAL_TEXT_BYTES: usize = 4 * KIB;
/// Entries in a page of the journal that the CLI asks for, and about as many as a follower gets at once.
pub const JOURNAL_PAGE_ENTRIES: usize = 1_000;

/// Bytes of log lines that wait for the reader of stderr. Further lines are dropped and counted.
pub const QUEUED_LOG_BYTES: usize = 4 * MIB;

/// Service-account tokens whose review one replica remembers, oldest evicted.
pub const REMEMBERED_REVIEWS: usize = 100_000;

/// Entries in one page of a listing.
pub const PAGE_ENTRIES: usize = 10_000;
/// Seconds that a write may wait for its sidecars.
pub const WAIT_SECONDS: u64 = 300;
/// Bytes past its limit of a body that are read and dropped, so that its sender sees the refusal.
pub const DISCARDED_BODY_BYTES: usize = 64 * MIB;
/// Levels of nesting in a condition.
pub const CONDITION_DEPTH: usize = 64;
/// Loop steps that one condition may take.
pub const CONDITION_STEPS: u64 = 100_000;
/// Time that the loops in all conditions on one call may take.
pub const CONDITION_TIME: std::time::Duration = std::time::Duration::from_millis(500);

/// Times that one call may come again with its `call_id` and count as a retry.
pub const RETRIES: u8 = 5;
/// How long after a call it may be retried.
pub const RETRY_WINDOW: jiff::SignedDuration = jiff::SignedDuration::from_mins(10);
/// Targets that one remembered approval may cover.
pub const REMEMBERED_TARGETS: usize = 100;
/// Bytes of normalised paths in one call. A long working directory is repeated in each.
pub const CALL_PATH_BYTES: usize = 16 * MIB;
/// Directory entries that an adapter reads to expand the globs of one call.
pub const GLOB_ENTRIES: usize = 200_000;
/// Each is compared with every file of the call.
pub const PROTECTED_PATHS: usize = 64;

/// How long a sign-in link works.
pub const SIGN_IN_LINK_AGE: jiff::SignedDuration = jiff::SignedDuration::from_mins(10);
/// How long a dashboard session lasts.
pub const DASHBOARD_SESSION_AGE: jiff::SignedDuration = jiff::SignedDuration::from_hours(12);
/// Recent calls that the preview of an edit judges again.
pub const PREVIEW_CALLS: usize = 1_000;
