//! Turns a shipped piece of a spool into what the store writes. No input makes it fail.

use std::ops::Range;

use compact_str::CompactString;
use foldhash::{HashMap, HashSet};
use jiff::Timestamp;
use uuid::Uuid;

use super::{
    block::{Block, Packer, SECOND},
    terms,
};
use crate::{
    control::identity::Agents,
    journal::{
        Gap, Origin, decision_time,
        frame::{self, Frame},
    },
    limits::NAME_BYTES,
    policy::Verdict,
    proto::{DecideResponse, GapCause, JournalGap, ShipRequest},
    text::cut,
};

pub const MINUTE: i64 = 60 * SECOND;
pub const HOUR: i64 = 60 * MINUTE;

/// The times that a sound record can have, up to the year 9000.
const TIMES: Range<i64> = 0..7030 * 8766 * HOUR;

pub struct Batch {
    /// Folded from the segment's UUID.
    pub segment: i64,
    /// The part of the segment that this is.
    pub bytes: Range<i64>,
    pub blocks: Vec<Block>,
    pub gaps: Vec<Gap>,
    /// The agents that the sidecar's token covers, whose entries a gap may have held.
    pub served: Agents,
    pub agents: HashSet<CompactString>,
    /// By the minute's start.
    pub verdicts: HashMap<(i64, Verdict), i64>,
    /// By the hour's start and a hash of the rest.
    pub hits: HashMap<(i64, i64), Hits>,
}

#[derive(Clone)]
pub struct Hits {
    pub policy: String,
    pub id: String,
    pub observed: bool,
    pub verdict: Verdict,
    pub count: i64,
}

impl Batch {
    pub fn read(segment: Uuid, request: ShipRequest, served: Agents) -> Self {
        let name = |text: &str| cut(text, NAME_BYTES).to_owned();
        let origin = Origin { id: name(&request.sidecar_id), name: name(&request.sidecar_name) };
        let (high, low) = segment.as_u64_pair();
        let start = request.offset.min(u64::MAX >> 2) as i64;
        let bytes = start..start + request.frames.len() as i64;
        let mut batch = Self {
            segment: ((high ^ low) >> 1) as i64,
            bytes,
            served,
            blocks: Vec::new(),
            gaps: Vec::new(),
            agents: HashSet::default(),
            verdicts: HashMap::default(),
            hits: HashMap::default(),
        };

        let mut packer = Packer::new(&origin);
        let (mut reported, mut refused) = (None, None);
        let segment_start = decision_time(&request.segment).map(Timestamp::as_microsecond);
        let mut damage = Damage { since: segment_start, ..Damage::default() };
        for frame in frame::read(&request.frames) {
            match frame {
                Frame::Damaged(bytes) => damage.bytes += bytes,
                Frame::Record(record, encoded) => match (record.decision(), record.gap) {
                    (_, Some(gap)) => gap.add_to(&mut reported),
                    (Some((call, response)), None) if TIMES.contains(&record.time) => {
                        damage.reach(record.time);
                        if batch.admit(&call.agent) {
                            batch.tally(record.time, response);
                            packer.add(&record, request.frames.slice_ref(encoded));
                        } else {
                            JournalGap::of_entry(record.time, GapCause::Refused)
                                .add_to(&mut refused);
                        }
                    }
                    _ => damage.bytes += encoded.len(),
                },
            }
        }
        damage.reach(Timestamp::now().as_microsecond());
        let gaps = [reported, refused, damage.gap].into_iter().flatten();
        Self {
            blocks: packer.finish(),
            gaps: gaps.map(|gap| Gap::new(&origin, gap)).collect(),
            ..batch
        }
    }

    fn admit(&mut self, agent: &str) -> bool {
        self.agents.contains(agent)
            || (self.served.covers(agent) && self.agents.insert(agent.into()))
    }

    fn tally(&mut self, time: i64, response: &DecideResponse) {
        let verdict = response.verdict().into();
        *self.verdicts.entry((time - time % MINUTE, verdict)).or_default() += 1;
        let deciding = response.rule.iter().map(|rule| (&rule.policy, &rule.id, false, verdict));
        let observed = response
            .observed
            .iter()
            .map(|rule| (&rule.policy, &rule.id, true, rule.verdict().into()));
        for (policy, id, observed, verdict) in deciding.chain(observed) {
            let key = terms::hash(u8::from(observed), &[policy, id, verdict.as_str()]);
            let first =
                || Hits { policy: policy.clone(), id: id.clone(), observed, verdict, count: 0 };
            self.hits.entry((time - time % HOUR, key)).or_insert_with(first).count += 1;
        }
    }
}

/// Damaged bytes have no time of their own, so they get those of the records around them, or the segment's start.
#[derive(Default)]
struct Damage {
    since: Option<i64>,
    bytes: usize,
    gap: Option<JournalGap>,
}

impl Damage {
    fn reach(&mut self, time: i64) {
        if self.bytes > 0 {
            JournalGap::of_damage(self.since.unwrap_or(time), time, self.bytes)
                .add_to(&mut self.gap);
        }
        (self.since, self.bytes) = (Some(time), 0);
    }
}
