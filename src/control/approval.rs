//! An approval: a call that waits for a person, and what became of it.

use std::path::PathBuf;

use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use url::Url;
use utoipa::ToSchema;

use crate::wire::to_timestamp;
use crate::{
    engine::MaskingRules,
    journal::mask::{MASK, Masker},
    policy::{Call, Cover, Effect, Grant, seal},
    proto,
    text::{self, Quoted},
};

#[derive(Debug, Clone, clap::Args)]
#[group(skip)]
#[command(next_help_heading = "Approvals")]
pub struct Options {
    /// How long a call waits for an answer, and how long an answer for once stays good
    #[arg(long, env = "SIDEGATE_APPROVAL_TIMEOUT", value_name = "TIME", default_value = "5m", value_parser = crate::journal::parse_duration)]
    pub approval_timeout: SignedDuration,
    /// POST each new approval and quarantine here, signed with SIDEGATE_WEBHOOK_SECRET
    #[arg(long, env = "SIDEGATE_WEBHOOK_URL", value_name = "URL", hide_env_values = true)]
    pub webhook_url: Option<Url>,
    /// Read the webhook's secret from this file
    #[arg(long, env = "SIDEGATE_WEBHOOK_SECRET_FILE", value_name = "FILE")]
    pub webhook_secret_file: Option<PathBuf>,
}

/// The same as the flags' defaults.
impl Default for Options {
    fn default() -> Self {
        Self {
            approval_timeout: SignedDuration::from_mins(5),
            webhook_url: None,
            webhook_secret_file: None,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
#[schema(as = ApprovalStatus)]
pub enum Status {
    Pending,
    Approved,
    /// By a person, or as expired.
    Denied,
}

impl Status {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Pending => "pending",
            Self::Approved => "approved",
            Self::Denied => "denied",
        }
    }
}

#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema, clap::ValueEnum,
)]
#[serde(rename_all = "lowercase")]
pub enum Scope {
    /// This exact call, one time
    #[default]
    Once,
    /// The same target, for this agent, user and session
    Session,
    /// The same target, for this agent, until revoked
    Always,
}

impl Scope {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Once => "once",
            Self::Session => "session",
            Self::Always => "always",
        }
    }
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
pub struct Approval {
    pub id: String,
    pub status: Status,
    /// `*` for one that was made for every agent.
    pub agent: String,
    pub user_id: String,
    pub session: String,
    pub tool: String,
    pub server: String,
    pub cwd: String,
    /// Whole for those who may answer, while it is pending. Otherwise secret-looking values are masked.
    #[schema(value_type = Object)]
    pub args: Box<RawValue>,
    /// `args` was too long to keep whole. `digest` still covers all of it.
    pub args_cut: bool,
    /// Of the exact call. Empty where `args` is masked, since it would confirm a guess of the secret.
    pub digest: String,
    /// Why it asked.
    pub reason: String,
    pub guard: Option<String>,
    /// What the call does. Empty if a sidecar before 0.5.0 asked.
    #[serde(default)]
    #[schema(value_type = Vec<String>)]
    pub effects: Vec<Effect>,
    /// What `reusable_scope` would store. Unless it is literal, one pattern on each line.
    pub suggested_pattern: String,
    /// The suggestion is the call's own text, so it must not be sent as a `pattern`.
    pub suggestion_is_literal: bool,
    /// The scopes that an answer may have.
    pub scopes: Vec<Scope>,
    #[schema(value_type = String, format = DateTime)]
    pub created_at: Timestamp,
    /// While pending, when it is denied. Afterwards, when an answer for once lapses.
    #[schema(value_type = String, format = DateTime)]
    pub expires_at: Timestamp,
    /// Nobody answered in time.
    pub expired: bool,
    pub answered_by: Option<String>,
    #[schema(value_type = Option<String>, format = DateTime)]
    pub answered_at: Option<Timestamp>,
    pub scope: Option<Scope>,
    /// The pattern that was remembered, if any.
    pub pattern: Option<String>,
    pub comment: Option<String>,
    pub revoked_by: Option<String>,
}

/// An approval as it is stored.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Record {
    pub approval: Approval,
    /// What a remembered answer would cover.
    pub targets: Vec<String>,
    /// The `call_id` that opened it.
    pub call_id: String,
    /// The revision that holds its remembered answer, or zero.
    pub granted_in: u64,
    pub spent: Option<Spent>,
    /// Shared by the approvals of one sidecar. Empty if the policy names the agent.
    #[serde(default)]
    pub quota_key: String,
    #[serde(skip)]
    pub expiry: Expiry,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Expiry {
    #[default]
    Future,
    /// `expires_at` has passed by the clock, but the database does not say so yet.
    Observed,
    /// Stored, so it holds even if the clock is set back.
    Recorded,
}

/// The call that an approval let run.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Spent {
    pub sidecar_id: String,
    pub call_id: String,
    pub at: Timestamp,
    pub retries: u8,
}

impl Record {
    /// Applies the expiry as of `now`. Every reader does this, so expiry waits for no timer.
    pub fn at(mut self, now: Timestamp) -> Self {
        if self.is_live() && self.approval.expires_at <= now {
            self.expiry = Expiry::Observed;
        }
        if self.approval.status == Status::Pending && !self.is_live() {
            self.approval.expired = true;
            self.close(Status::Denied);
        }
        self
    }

    pub fn is_live(&self) -> bool {
        self.expiry == Expiry::Future
    }

    pub fn close(&mut self, status: Status) {
        self.approval.status = status;
        self.targets.clear();
    }

    /// For a pending approval that holds a secret: a masked copy that has expired, so that nobody
    /// approves a call that they cannot read in full.
    pub(crate) fn redact(&self, rules: &MaskingRules) -> Option<Self> {
        let (mut redacted, original) = (self.clone(), &self.approval);
        let masked = &mut redacted.approval;
        masked.mask(rules);
        masked.expires_at = masked.created_at;
        let has_secret = masked.args.get() != original.args.get()
            || masked.reason != original.reason
            || masked.suggested_pattern != original.suggested_pattern;
        has_secret.then(|| redacted.at(original.created_at))
    }
}

impl Approval {
    pub(crate) fn format_effects(&self) -> String {
        self.effects.iter().map(|effect| effect.as_str()).collect::<Vec<_>>().join(", ")
    }

    pub fn mask(&mut self, rules: &MaskingRules) {
        let (tool, server, arguments_json) =
            (self.tool.clone(), self.server.clone(), self.args.get().into());
        let call = Call { tool, server, arguments_json, ..Call::default() };
        let mut masker = Masker::for_call(rules, &call, None);
        let masked = RawValue::from_string(masker.arguments(self.args.get()).into());
        self.args = masked.unwrap_or_default();
        self.reason = masker.text(&self.reason).into();
        self.suggested_pattern = masker.text(&self.suggested_pattern).into();
        self.pattern = self.pattern.as_deref().map(|pattern| mask_pattern(pattern, rules));
    }

    /// As [`mask`](Self::mask), for a copy that leaves the control plane.
    pub(crate) fn into_public(mut self, rules: &MaskingRules) -> Self {
        self.mask(rules);
        if self.args.get().contains(MASK) {
            self.digest.clear();
        }
        self
    }

    /// One sentence on where it stands, for the agent.
    pub fn outcome(&self) -> String {
        let by = Quoted(self.answered_by.as_deref().unwrap_or_default());
        let comment = self
            .comment
            .as_deref()
            .map(|comment| format!(": {}", text::visible(comment.trim_end_matches('.'))));
        let comment = comment.unwrap_or_default();
        match self.status {
            Status::Pending => self.reason.clone(),
            Status::Denied if self.expired => {
                "Denied because its approval expired with no answer.".into()
            }
            Status::Denied => format!("Denied by the approver {by}{comment}."),
            Status::Approved => format!("Approved by {by}{comment}."),
        }
    }

    pub fn to_wire(&self) -> (proto::ApprovalStatus, proto::Approval) {
        let status = match self.status {
            Status::Pending => proto::ApprovalStatus::Pending,
            Status::Approved => proto::ApprovalStatus::Approved,
            Status::Denied => proto::ApprovalStatus::Denied,
        };
        let answered_by = self.answered_by.clone().unwrap_or_default();
        (
            status,
            proto::Approval {
                id: self.id.clone(),
                expires_at: Some(to_timestamp(self.expires_at)),
                answered_by,
            },
        )
    }
}

/// A remembered answer as people are shown it.
pub fn masked(mut grant: Grant, rules: &MaskingRules) -> Grant {
    match &mut grant.covers {
        Cover::Pattern(pattern) | Cover::Derived(pattern) => {
            *pattern = mask_pattern(pattern, rules)
        }
        Cover::Targets(targets) => {
            for target in targets {
                let text = seal::split(target).map_or(&**target, |(_, masked)| masked);
                *target = mask_target(&spaced(text), rules);
            }
        }
    }
    grant
}

/// Targets as they are remembered, with no secret in them.
pub fn sealed(targets: &[String], rules: &MaskingRules) -> Vec<String> {
    let close = |target: &String| {
        let text = spaced(target);
        let masked = mask_target(&text, rules);
        if masked == text { target.clone() } else { seal::close(target, &masked) }
    };
    targets.iter().map(close).collect()
}

fn mask_target(target: &str, rules: &MaskingRules) -> String {
    Masker::for_call(rules, &Call::from_shorthand(target), None).text(target).into()
}

/// NUL parts the words of a command that came as a list.
fn spaced(target: &str) -> String {
    target.replace('\0', " ")
}

/// No star is masked, since the stars say how far a pattern reaches.
pub(crate) fn mask_pattern(pattern: &str, rules: &MaskingRules) -> String {
    let mut masker = Masker::for_call(rules, &Call::from_shorthand(pattern), None);
    pattern.split('*').map(|part| masker.text(part)).collect::<Vec<_>>().join("*")
}
