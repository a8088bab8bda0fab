//! The answer to a call.

use std::fmt;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::{Effects, Guard, Source, Verdict};
use crate::text::Quoted;

/// `decision.proto` describes each field.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Decision {
    pub verdict: Verdict,
    pub source: Source,
    pub reason: String,
    #[serde(default, skip_serializing_if = "Effects::is_empty")]
    pub effects: Effects,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub allow_command: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub permission: Option<Permission>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rule: Option<RuleName>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub guard: Option<Guard>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub observed: Vec<Observed>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub approval: Option<Answer>,
    /// Present when an approver's answer could still allow the call: on an ask, and on the deny that
    /// `dont_ask` makes of one.
    #[serde(skip)]
    pub question: Option<Box<Question>>,
    /// The values that program specs mark as `secret`. `None` if the call's commands were not analysed.
    #[serde(skip)]
    pub secret_values: Option<Vec<String>>,
}

impl Decision {
    pub fn new(verdict: Verdict, source: Source, reason: impl Into<String>) -> Self {
        Self {
            verdict,
            source,
            reason: reason.into(),
            effects: Effects::NONE,
            allow_command: None,
            permission: None,
            rule: None,
            guard: None,
            observed: Vec::new(),
            approval: None,
            question: None,
            secret_values: None,
        }
    }

    /// Changes the outcome, and keeps the record of what the lists and rules said.
    pub fn overrule(&mut self, verdict: Verdict, source: Source, reason: impl Into<String>) {
        (self.verdict, self.source, self.reason, self.question) =
            (verdict, source, reason.into(), None);
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Permission {
    pub allowed: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tool: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub server: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct RuleName {
    pub policy: String,
    /// Empty where the policy's default decided.
    pub id: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Observed {
    pub policy: String,
    pub id: String,
    pub verdict: Verdict,
}

/// The approval that decided a call, or that it waits for.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Answer {
    pub id: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub expires_at: Option<Timestamp>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub answered_by: String,
}

/// What an approver is asked, beyond the call and the reason.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Question {
    /// A digest of the exact call, which is all that an answer for once covers.
    pub fingerprint: String,
    /// The call's user, or the one that its agent's settings pin.
    pub user: String,
    /// What a remembered answer would cover. Empty for the `self` guard, which takes only once.
    pub targets: Vec<String>,
    pub suggestion: Suggestion,
    pub effects: Effects,
}

/// The patterns that an approver is offered.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Suggestion {
    /// Unless `literal`, one pattern on each line. Together they override every ask of the call.
    pub pattern: String,
    /// The call cannot be generalised, so this is its own text and must not be read as a pattern.
    pub literal: bool,
}

impl fmt::Display for Suggestion {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if self.literal {
            return Quoted(&self.pattern).fmt(out);
        }
        let patterns: Vec<_> = self.pattern.lines().map(|line| Quoted(line).to_string()).collect();
        out.write_str(&patterns.join(" and "))
    }
}
