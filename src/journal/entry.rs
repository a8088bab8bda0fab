//! A decision as people and scripts read it.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::{Value, value::RawValue};

use super::Gap;
use crate::{
    policy::{
        Answer, Call, Decision, Effects, Guard, Mode, Observed, Permission, RuleName, Source,
        Verdict,
    },
    proto::JournalRecord,
};

/// The sidecar that decided.
#[derive(Debug, Clone, Default)]
pub struct Origin {
    pub id: String,
    pub name: String,
}

/// The fields of a call and of its decision, side by side. `decision.proto` describes each.
#[derive(Debug, Clone, Serialize, Deserialize, utoipa::ToSchema)]
#[schema(as = JournalEntry)]
pub struct Entry {
    #[serde(serialize_with = "to_microseconds")]
    #[schema(value_type = String)]
    pub time: Timestamp,
    pub decision_id: String,
    pub sidecar: String,
    pub sidecar_id: String,
    pub revision: u64,

    pub agent: String,
    pub session: String,
    pub user: String,
    pub tool: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub tool_alias: String,
    pub server: String,
    /// An object. Arguments that were no sound object, or had too many members to keep, are a string.
    #[schema(value_type = Value)]
    pub args: Box<RawValue>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub call_id: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub cwd: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub project_root: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub home: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub last_result_digest: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub resolved_paths: Vec<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub stdin_writable: bool,
    pub cost_usd: f64,
    #[schema(value_type = String)]
    pub mode: Mode,
    /// Secrets in the arguments were replaced.
    pub masked: bool,
    /// The call was too large to keep whole.
    pub cut: bool,

    #[schema(value_type = String)]
    pub verdict: Verdict,
    #[schema(value_type = String)]
    pub source: Source,
    pub reason: String,
    /// Absent if the call was not evaluated, and in entries of sidecars before 0.5.0.
    #[serde(default, skip_serializing_if = "Effects::is_empty")]
    #[schema(value_type = Vec<String>)]
    pub effects: Effects,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Object>)]
    pub permission: Option<Permission>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Object>)]
    pub rule: Option<RuleName>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<String>)]
    pub guard: Option<Guard>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schema(value_type = Vec<Object>)]
    pub observed: Vec<Observed>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Object>)]
    pub approval: Option<Answer>,
}

/// What one query found.
#[derive(Debug, Default, Serialize, Deserialize, utoipa::ToSchema)]
#[schema(as = JournalPage)]
pub struct Page {
    pub entries: Vec<Entry>,
    /// Where entries are missing, which the filter might have matched.
    pub gaps: Vec<Gap>,
    /// Leads to the page of older entries, if there are any.
    pub next_cursor: Option<String>,
    /// Leads to what arrives after this page was read.
    pub follow_cursor: String,
}

/// A line of a JSON Lines journal: an entry, or `{"gap": …}`.
#[derive(Debug, Serialize)]
#[serde(untagged)]
pub enum Line {
    Entry(Box<Entry>),
    Gap { gap: Gap },
}

impl Line {
    pub fn parse(line: &[u8]) -> serde_json::Result<Self> {
        #[derive(Deserialize)]
        struct GapLine {
            gap: Gap,
        }
        serde_json::from_slice(line).map(Self::Entry).or_else(|error| {
            serde_json::from_slice(line).map(|GapLine { gap }| Self::Gap { gap }).map_err(|_| error)
        })
    }
}

impl Entry {
    /// `None` for a record that is no decision.
    pub fn new(origin: &Origin, record: JournalRecord) -> Option<Self> {
        let (request, mut response) = record.request.zip(record.response)?;
        let (decision_id, revision) =
            (std::mem::take(&mut response.decision_id), response.revision);
        let decision = Decision::from(response);
        let is_malformed = (decision.source, decision.verdict) == (Source::Invalid, Verdict::Deny);
        Some(Self {
            time: Timestamp::from_microsecond(record.time).ok()?,
            decision_id,
            sidecar: origin.name.clone(),
            sidecar_id: origin.id.clone(),
            revision,
            mode: request.mode().into(),
            agent: request.agent,
            session: request.session,
            user: request.user,
            tool: request.tool,
            tool_alias: request.tool_alias,
            server: request.server,
            args: one_line(request.arguments_json, is_malformed).ok()?,
            call_id: request.call_id,
            cwd: request.cwd,
            project_root: request.project_root,
            home: request.home,
            last_result_digest: request.last_result_digest,
            resolved_paths: request.resolved_paths,
            stdin_writable: request.stdin_writable,
            // JSON has no other numbers, and the reason of such a call says what was wrong with it.
            cost_usd: if request.cost_usd.is_finite() { request.cost_usd } else { 0.0 },
            masked: record.masked,
            cut: record.cut,
            verdict: decision.verdict,
            source: decision.source,
            reason: decision.reason,
            effects: decision.effects,
            permission: decision.permission,
            rule: decision.rule,
            guard: decision.guard,
            observed: decision.observed,
            approval: decision.approval,
        })
    }

    /// What decided, in a few words: the list entry, rule, guard or approver.
    pub fn decided_by(&self) -> String {
        let Self { permission, rule, guard, approval, .. } = self;
        match (self.source, permission, rule, guard, approval) {
            (Source::Approver, .., Some(Answer { answered_by, .. })) if !answered_by.is_empty() => {
                format!("approver {answered_by}")
            }
            (Source::Guard, _, _, Some(guard), _) => format!("guard {guard}"),
            (Source::Rule, _, Some(RuleName { policy, id }), ..) => {
                format!("rule {policy}/{}", if id.is_empty() { "(default)" } else { id })
            }
            (Source::Permissions, Some(Permission { tool: Some(tool), server, .. }), ..) => {
                match server {
                    Some(server) => format!("permission {tool} on {server}"),
                    None => format!("permission {tool}"),
                }
            }
            (Source::Permissions, ..) => "no permission".into(),
            (source, ..) => source.to_string(),
        }
    }

    pub fn decision(&self) -> Decision {
        Decision {
            effects: self.effects,
            permission: self.permission.clone(),
            rule: self.rule.clone(),
            guard: self.guard,
            observed: self.observed.clone(),
            approval: self.approval.clone(),
            ..Decision::new(self.verdict, self.source, &self.reason)
        }
    }

    /// The call, as far as it was kept.
    pub fn call(&self) -> Call {
        Call {
            agent: self.agent.clone(),
            tool: self.tool.clone(),
            tool_alias: self.tool_alias.clone(),
            server: self.server.clone(),
            arguments_json: serde_json::from_str(self.args.get())
                .unwrap_or_else(|_| self.args.get().into()),
            call_id: self.call_id.clone(),
            session: self.session.clone(),
            user: self.user.clone(),
            cwd: self.cwd.clone(),
            project_root: self.project_root.clone(),
            home: self.home.clone(),
            last_result_digest: self.last_result_digest.clone(),
            cost_usd: self.cost_usd,
            mode: self.mode,
            resolved_paths: self.resolved_paths.clone(),
            stdin_writable: self.stdin_writable,
            protected_paths: Vec::new(),
        }
    }
}

/// Arguments that could trip a reader of the whole page, by their syntax or depth, become a string.
fn one_line(json: String, is_malformed: bool) -> serde_json::Result<Box<RawValue>> {
    if json.is_empty() {
        return RawValue::from_string("{}".into());
    }
    // A page puts three levels around them.
    let is_sound = serde_json::from_str::<Value>(&format!("[[[{json}]]]")).is_ok();
    // Sound JSON has line breaks and tabs only between its tokens.
    match is_sound.then(|| RawValue::from_string(json.replace(['\n', '\r', '\t'], " "))) {
        Some(Ok(raw)) if !is_malformed => Ok(raw),
        _ => serde_json::value::to_raw_value(&json),
    }
}

/// Always six digits, so that times sort as text.
fn to_microseconds<S: serde::Serializer>(time: &Timestamp, out: S) -> Result<S::Ok, S::Error> {
    out.collect_str(&format_args!("{time:.6}"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::proto::DecideRequest;

    #[test]
    fn whatever_the_arguments_an_entry_is_one_line_that_gives_them_back() {
        let deep = format!("{{\"a\":{}{}}}", "[".repeat(126), "]".repeat(126));
        let long_number = r#"{"n":12345678901234567890123}"#;
        let cases = [long_number, "{\"a\":\r\n1}", "{\"a\"", "1],[2", r#"{"a":"\ud800"}"#, &deep];
        for json in cases {
            let request = DecideRequest {
                arguments_json: json.into(),
                cost_usd: f64::NAN,
                ..Default::default()
            };
            let (request, response) = (Some(request), Some(Default::default()));
            let record = JournalRecord { request, response, ..Default::default() };
            let line = serde_json::to_string(&Entry::new(&Origin::default(), record)).unwrap();
            assert!(!line.contains(['\n', '\r']));
            serde_json::from_str::<Value>(&format!("[[{line}]]")).unwrap();
            let Line::Entry(entry) = Line::parse(line.as_bytes()).unwrap() else {
                panic!("{line}")
            };
            assert_eq!(entry.call().arguments_json, json.replace(['\n', '\r'], " "));
        }
    }
}
