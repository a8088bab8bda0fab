//! The recorded calls, with equal calls merged so that each is evaluated once.

use std::collections::HashSet;

use indexmap::IndexMap;
use jiff::Timestamp;
use sha2::{Digest, Sha256};

use crate::{
    engine::{Assessment, Snapshot},
    journal::Entry,
    json::feed_text,
    policy::{Call, Mode, Source, Verdict},
};

pub(crate) struct RecordedCall {
    /// Equal calls with one id count once, as an ask and its retry after the approval do.
    pub id: String,
    pub call: Call,
    pub time: Timestamp,
    /// A policy or a person denied it at the time.
    pub is_denied: bool,
    /// Part of its arguments is missing.
    pub is_truncated: bool,
}

impl From<&Entry> for RecordedCall {
    fn from(entry: &Entry) -> Self {
        let approval_id = entry.approval.as_ref().map(|approval| &approval.id);
        let call_id = Some(&entry.call_id).filter(|id| !id.is_empty());
        // A mode, an outage and an earlier quarantine deny a call whatever it does.
        let is_about_call =
            !matches!(entry.source, Source::Mode | Source::Unavailable | Source::Quarantine);
        Self {
            id: call_id.or(approval_id).unwrap_or(&entry.decision_id).clone(),
            call: entry.call(),
            time: entry.time,
            is_denied: entry.verdict > Verdict::Ask && is_about_call,
            is_truncated: entry.cut,
        }
    }
}

#[derive(Default)]
pub(crate) struct History {
    samples: IndexMap<[u8; 32], Sample>,
}

/// A distinct call.
pub(super) struct Sample {
    pub call: Call,
    time: Timestamp,
    ids: HashSet<String>,
    /// Whether any occurrence was denied.
    pub is_denied: bool,
    pub is_truncated: bool,
}

impl History {
    pub fn add_call(&mut self, recorded: RecordedCall) {
        let RecordedCall { id, mut call, time, is_denied, is_truncated } = recorded;
        if call.mode == Mode::DontAsk {
            call.mode = Mode::Default;
        }
        let Call { agent, user, tool, server, arguments_json, cwd, project_root, .. } = &call;
        let details = format!("{:?}", (call.mode, call.cost_usd, &call.home, &call.resolved_paths));
        let mut hasher = Sha256::new();
        for field in [agent, user, tool, server, arguments_json, cwd, project_root, &details] {
            feed_text(field, &mut |bytes: &[u8]| hasher.update(bytes));
        }
        let sample = self.samples.entry(hasher.finalize().into()).or_insert_with(|| Sample {
            call,
            time,
            ids: HashSet::new(),
            is_denied,
            is_truncated,
        });
        sample.ids.insert(id);
        sample.is_denied |= is_denied;
    }

    pub(super) fn iter_samples(&self) -> impl Iterator<Item = &Sample> {
        self.samples.values()
    }
}

impl Sample {
    pub fn count_calls(&self) -> usize {
        self.ids.len()
    }

    pub fn assess_call(&self, snapshot: &Snapshot) -> Assessment {
        snapshot.assess_call(&self.call, self.time)
    }
}
