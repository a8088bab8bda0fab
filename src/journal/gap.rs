//! A stretch in which decisions were answered and are not in the journal.

use std::fmt;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::Origin;
use crate::proto::{self, JournalGap};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, utoipa::ToSchema)]
#[schema(as = JournalGap)]
pub struct Gap {
    pub sidecar: String,
    pub sidecar_id: String,
    /// Whose entries were evicted, if they were those of one agent.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub agent: Option<String>,
    #[schema(value_type = String)]
    pub since: Timestamp,
    #[schema(value_type = String)]
    pub until: Timestamp,
    pub cause: GapCause,
    /// At most this many entries are missing, besides those in the damaged bytes.
    pub entries: u64,
    pub damaged_bytes: u64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, utoipa::ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum GapCause {
    Full,
    Damaged,
    Refused,
    Interrupted,
    Evicted,
}

impl Gap {
    pub fn new(origin: &Origin, gap: JournalGap) -> Self {
        Self {
            sidecar: origin.name.clone(),
            sidecar_id: origin.id.clone(),
            agent: None,
            since: Timestamp::from_microsecond(gap.since).unwrap_or_default(),
            until: Timestamp::from_microsecond(gap.until).unwrap_or_default(),
            cause: match gap.cause() {
                proto::GapCause::Full => GapCause::Full,
                proto::GapCause::Refused => GapCause::Refused,
                proto::GapCause::Interrupted => GapCause::Interrupted,
                proto::GapCause::Damaged | proto::GapCause::Unspecified => GapCause::Damaged,
            },
            entries: gap.entries,
            damaged_bytes: gap.damaged_bytes,
        }
    }
}

impl fmt::Display for Gap {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { sidecar, since, until, .. } = self;
        let lost = match (self.entries, self.damaged_bytes) {
            (0, 0) => "any entries that were not yet shipped or synced".into(),
            (entries, 0) => format!("up to {entries} entries"),
            (0, bytes) => format!("{bytes} bytes of entries"),
            (entries, bytes) => format!("up to {entries} entries and {bytes} bytes more"),
        };
        let cause = match self.cause {
            GapCause::Full => "its spool or disk was full",
            GapCause::Damaged => "its spool was damaged",
            GapCause::Refused => "its token does not cover their agent",
            GapCause::Interrupted => "its machine went down",
            GapCause::Evicted => "the journal was at --journal-max-size",
        };
        let subject = match (&self.agent, self.cause) {
            (Some(agent), _) => format!("agent {agent:?}"),
            (None, GapCause::Evicted) => "various agents".into(),
            (None, _) => format!("sidecar {sidecar}"),
        };
        write!(out, "{subject} lost {lost} between {since:.0} and {until:.0}: {cause}")
    }
}

impl JournalGap {
    /// One missing entry.
    pub fn of_entry(time: i64, cause: proto::GapCause) -> Self {
        Self { since: time, until: time, entries: 1, damaged_bytes: 0, cause: cause.into() }
    }

    /// Unreadable bytes that were written between two times.
    pub fn of_damage(since: i64, until: i64, bytes: usize) -> Self {
        Self {
            since: since.min(until),
            until: since.max(until),
            entries: 0,
            damaged_bytes: bytes as u64,
            cause: proto::GapCause::Damaged.into(),
        }
    }

    /// Makes `total` take in this gap too. It keeps its own cause.
    pub fn add_to(self, total: &mut Option<Self>) {
        *total = Some(total.map_or(self, |total| Self {
            since: total.since.min(self.since),
            until: total.until.max(self.until),
            entries: total.entries.saturating_add(self.entries),
            damaged_bytes: total.damaged_bytes.saturating_add(self.damaged_bytes),
            cause: total.cause,
        }));
    }
}
