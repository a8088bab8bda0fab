//! What `learn` found. These types are its JSON output.

use serde::Serialize;

use crate::policy::{List, Rule};

#[derive(Default, Serialize)]
pub(crate) struct Report {
    pub call_count: usize,
    pub prompt_count: usize,
    pub denied_call_count: usize,
    /// The prompts that all proposals together remove.
    pub removed_prompt_count: usize,
    /// The recorded calls that the proposed lists would deny.
    pub newly_denied_call_count: usize,
    /// Most frequent first. A prompt counts under one cause.
    pub causes: Vec<CauseCount>,
    pub proposals: Vec<Proposal>,
    pub lists: Vec<AllowList>,
}

#[derive(Default, Serialize)]
pub(crate) struct CauseCount {
    pub cause: String,
    pub prompt_count: usize,
    pub removed_prompt_count: usize,
    pub example: String,
}

/// One rule, or the several that the same calls need.
#[derive(Serialize)]
pub(crate) struct Proposal {
    pub rules: Vec<ProposedRule>,
    /// The prompts that it removes once the earlier proposals are in place.
    pub removed_prompt_count: usize,
    /// Some of the recorded targets that it allows.
    pub examples: Vec<String>,
}

#[derive(Serialize)]
pub(crate) struct ProposedRule {
    /// The policy that asks, and that gets the rule.
    pub policy: String,
    /// Empty if the policy's default asks.
    pub asking_rule_id: String,
    pub rule: Rule,
    pub newly_allows: String,
}

#[derive(Serialize)]
pub(crate) struct AllowList {
    pub agent: String,
    pub allow: List,
    /// The tools that the agent called and that the list leaves out.
    pub omitted_tools: Vec<String>,
}
