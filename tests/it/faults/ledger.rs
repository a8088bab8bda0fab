//! What the system has promised so far, and whether each new answer keeps those promises.
//!
//! Write number `n` lets its agent call the tool `v{n}` and no other, so a verdict tells which
//! write a sidecar enforces.

use std::collections::{BTreeMap, HashMap};

use jiff::Timestamp;
use serde_json::Value;
use sidegate::proto::{DecideResponse, Source, Verdict};

pub const AGENTS: [&str; 2] = ["a", "b"];

pub struct Role {
    pub name: &'static str,
    /// `None` for a gateway, which serves all.
    pub agent: Option<&'static str>,
    pub journal_full: &'static str,
}

pub const PODS: [Role; 3] = [
    Role { name: "pod-a", agent: Some("a"), journal_full: "deny" },
    Role { name: "pod-b", agent: Some("b"), journal_full: "drop" },
    Role { name: "gateway", agent: None, journal_full: "deny" },
];
pub const GATEWAY: usize = 2;

impl Role {
    pub fn serves(&self, agent: &str) -> bool {
        self.agent.is_none_or(|own| own == agent)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, PartialOrd)]
pub struct Write {
    pub number: u64,
    pub revision: u64,
}

#[derive(Debug, Clone)]
pub struct Decision {
    pub id: String,
    pub pod: usize,
    pub verdict: Verdict,
    pub asked_at: Timestamp,
    pub answered_at: Timestamp,
}

/// What the faults since the last recovery excuse in one sidecar.
#[derive(Debug, Clone, Copy, Default)]
pub struct Excuses {
    /// It may give errors, or deny for want of a policy or of room.
    pub down: bool,
    /// It may lose journal entries, if it reports the gap.
    pub lossy: bool,
}

/// The promises that a restore takes back.
#[derive(Default)]
pub struct History {
    /// Counts the restores.
    pub era: u32,
    /// The revision of each acknowledged write, by agent and number.
    pub written: HashMap<&'static str, BTreeMap<u64, u64>>,
    /// The last write that each pod has acknowledged for each agent.
    pub confirmed: HashMap<(usize, &'static str), Write>,
}

#[derive(Default)]
pub struct Ledger {
    pub history: History,
    pub quarantined: Vec<String>,
    pub decisions: Vec<Decision>,
    pub excuses: [Excuses; PODS.len()],
    pub writes: u64,
    pub excused_entries: usize,
    broken: Vec<String>,
}

impl Ledger {
    pub fn require(&mut self, holds: bool, otherwise: impl FnOnce() -> String) {
        if !holds {
            self.broken.push(format!("{}: {}", Timestamp::now(), otherwise()));
        }
    }

    pub fn assert_sound(&self) {
        let first = &self.broken[..self.broken.len().min(10)];
        assert!(first.is_empty(), "{} broken promises:\n{}", self.broken.len(), first.join("\n"));
    }

    pub fn last_write(&self, agent: &str) -> u64 {
        let last = self.history.written.get(agent).and_then(BTreeMap::last_key_value);
        last.map_or(0, |(&number, _)| number)
    }

    /// No acknowledged write is lost, whichever replica is asked.
    pub fn read(&mut self, agent: &str, stored: u64) {
        let last = self.last_write(agent);
        self.require(stored >= last, || format!("write {last} of {agent} is lost: read {stored}"));
    }

    /// Notes an acknowledged write. Each sidecar of its agent has confirmed it, or is named.
    pub fn wrote(&mut self, agent: &'static str, number: u64, answer: &Value) {
        let revision = answer["revision"].as_u64().unwrap();
        self.history.written.entry(agent).or_default().insert(number, revision);
        self.writes += 1;

        let enforcement = &answer["enforcement"];
        let named = enforcement["unconfirmed"].as_array().unwrap();
        let others: Vec<_> = (0..PODS.len())
            .filter(|&pod| PODS[pod].serves(agent))
            .filter(|&pod| named.iter().all(|sidecar| sidecar["name"] != PODS[pod].name))
            .collect();
        let confirmed = enforcement["confirmed"].as_u64().unwrap() as usize;
        if confirmed == others.len() {
            let write = Write { number, revision };
            self.history.confirmed.extend(others.iter().map(|&pod| ((pod, agent), write)));
        } else {
            let excused = enforcement["error"].is_string();
            self.require(excused, || {
                format!("a write of {agent} miscounts its sidecars: {answer}")
            });
        }
    }

    /// Judges the answer to a call of `v{number}`, made after its pod had acknowledged `floor`.
    pub fn judge(&mut self, agent: &str, number: u64, floor: Write, answer: &DecideResponse) {
        let (revision, allowed) = (answer.revision, answer.verdict() == Verdict::Allow);
        if !allowed && answer.source() == Source::Unavailable {
            return;
        }
        let written = &self.history.written[agent];
        let is_outdated = revision < floor.revision || (allowed && number < floor.number);
        let is_wrong = if allowed {
            written.get(&number).is_some_and(|&at| at > revision)
                || written.range(number + 1..).next().is_some_and(|(_, &at)| at <= revision)
        } else {
            let span = written.get(&number).zip(written.get(&(number + 1)));
            span.is_some_and(|(&from, &to)| (from..to).contains(&revision))
        };
        self.require(!is_outdated, || format!("{agent}'s v{number} after {floor:?}: {answer:?}"));
        self.require(!is_wrong, || format!("{agent}'s v{number} is misjudged: {answer:?}"));
    }

    pub fn totals(&self) -> String {
        format!(
            "{} writes and {} decisions, of which {} fell in reported gaps of the journal",
            self.writes,
            self.decisions.len() + self.excused_entries,
            self.excused_entries
        )
    }
}
