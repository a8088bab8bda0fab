//! Which entries a query wants.

use jiff::Timestamp;
use serde::{Deserialize, Deserializer, Serialize, de};

use super::{Entry, parse_time};
use crate::{
    pattern::star,
    policy::{Verdict, bare_tool},
    proto::{DecideRequest, DecideResponse, JournalRecord},
};

/// Every field that is set must match. An empty text is not set.
#[derive(Debug, Clone, Default, Serialize, Deserialize, utoipa::IntoParams)]
#[serde(default, deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct Filter {
    /// A name, or a pattern with `*`.
    pub agent: String,
    pub session: String,
    /// `allow`, `ask`, `deny` or `quarantine`.
    #[param(value_type = Option<String>)]
    pub verdict: Option<Verdict>,
    /// A name, or a pattern with `*`, in any letter case.
    pub tool: String,
    /// From this time on: RFC 3339, a date, or an age such as `2h`.
    #[serde(deserialize_with = "time")]
    #[param(value_type = Option<String>)]
    pub since: Option<Timestamp>,
    /// Up to this time, inclusive.
    #[serde(deserialize_with = "time")]
    #[param(value_type = Option<String>)]
    pub until: Option<Timestamp>,
    pub decision_id: String,
    /// A policy that decided, or would have in observe mode.
    pub policy: String,
    /// The id of a rule that decided, or would have in observe mode.
    pub rule: String,
    /// The id of the approval that a call waited for or was decided by.
    pub approval: String,
}

impl Filter {
    pub fn matches(&self, record: &JournalRecord) -> bool {
        let Some((request, response)) = record.decision() else { return false };
        let is = |wanted: &str, found: &str| wanted.is_empty() || wanted == found;
        let approval = response.approval.as_ref().map_or("", |approval| &approval.id);
        self.verdict.is_none_or(|verdict| verdict == response.verdict().into())
            && is(&self.session, &request.session)
            && is(&self.decision_id, &response.decision_id)
            && is(&self.approval, approval)
            && (self.agent.is_empty() || star::matches(&self.agent, &request.agent))
            && (self.tool.is_empty()
                || star::matches_name(bare_tool(&self.tool), bare_tool(&request.tool)))
            && self.since.is_none_or(|since| record.time >= since.as_microsecond())
            && self.until.is_none_or(|until| record.time <= until.as_microsecond())
            && (self.policy.is_empty() && self.rule.is_empty()
                || response
                    .rules()
                    .any(|(policy, id)| is(&self.policy, policy) && is(&self.rule, id)))
    }

    /// As [`Filter::matches`], for an entry from a file.
    pub fn matches_entry(&self, entry: &Entry) -> bool {
        let Entry { agent, session, tool, decision_id, .. } = entry;
        let (agent, session, tool) = (agent.clone(), session.clone(), tool.clone());
        let response =
            DecideResponse { decision_id: decision_id.clone(), ..entry.decision().into() };
        self.matches(&JournalRecord {
            time: entry.time.as_microsecond(),
            request: Some(DecideRequest { agent, session, tool, ..Default::default() }),
            response: Some(response),
            ..Default::default()
        })
    }
}

impl DecideResponse {
    /// The policy and id of the rule that decided, and of each that observed.
    pub fn rules(&self) -> impl Iterator<Item = (&str, &str)> {
        let observed = self.observed.iter().map(|rule| (&*rule.policy, &*rule.id));
        self.rule.iter().map(|rule| (&*rule.policy, &*rule.id)).chain(observed)
    }
}

fn time<'de, D: Deserializer<'de>>(input: D) -> Result<Option<Timestamp>, D::Error> {
    parse_time(&String::deserialize(input)?).map(Some).map_err(de::Error::custom)
}
