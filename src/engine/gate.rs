//! The state that a decision can depend on. The sidecar, `check` and `test` all decide through it.

use std::panic::{AssertUnwindSafe, catch_unwind};

use foldhash::HashMap;
use indexmap::IndexMap;
use jiff::Timestamp;
use parking_lot::RwLock;

use super::{
    BadCall, OwnPaths, Snapshot,
    judge::Findings,
    loops::{Loops, Observation},
    observe,
    scene::{Scene, with_scene},
};
use crate::{
    limits,
    policy::{Call, Decision, Guard, GuardLevel, Quarantine, RuleName, Source, Verdict},
    text,
};

#[derive(Default)]
pub struct Gate {
    own_paths: OwnPaths,
    loops: Loops,
    /// By agent, and then by id.
    quarantines: RwLock<HashMap<String, IndexMap<String, Quarantine>>>,
}

impl Gate {
    pub fn new(own_paths: OwnPaths) -> Self {
        Self { own_paths, ..Self::default() }
    }

    /// A quarantine verdict whose source is a rule has just been added to [`Self::quarantines`].
    pub fn decide(
        &self,
        snapshot: &Snapshot,
        call: &Call,
        now: Timestamp,
    ) -> Result<Decision, BadCall> {
        if let Some(reason) = self.quarantine_reason(&call.agent) {
            return Ok(Decision::new(Verdict::Quarantine, Source::Quarantine, reason));
        }
        let judge = || with_scene(snapshot, call, now, |scene| self.judge(scene, now));
        catch_unwind(AssertUnwindSafe(judge)).unwrap_or_else(|_| {
            Ok(Decision::new(
                Verdict::Deny,
                Source::Unavailable,
                "Denied because Sidegate failed while judging this call.",
            ))
        })
    }

    fn judge(&self, scene: &Scene, now: Timestamp) -> Decision {
        let observation = (!scene.session.is_empty()
            && scene.level(Guard::Loops) != GuardLevel::Off)
            .then(|| self.loops.observe_call(scene, now));
        let looping = matches!(observation, Some(Observation::Recorded { looping: true }));
        let mut decision =
            observe::decide_call(scene, Findings::gather(scene, &self.own_paths, looping));
        // A denied call allocates no state, so invented names cannot evict the sessions of real agents.
        if let Some(Observation::Untracked(first_call)) = observation
            && decision.verdict < Verdict::Deny
        {
            self.loops.track_session(first_call);
        }
        if decision.verdict == Verdict::Quarantine && !self.can_quarantine(scene) {
            decision.verdict = Verdict::Deny;
            decision.reason += &format!(
                " The agent is not quarantined: the policy does not name it, and the limit of {} quarantined agents is reached.",
                limits::QUARANTINED_AGENTS
            );
        }
        if let (Verdict::Quarantine, Some(RuleName { policy, id })) =
            (decision.verdict, &decision.rule)
        {
            // The reason is stored and shown widely, so it names the tool and not the arguments.
            let reason = format!("it called {}", text::Quoted(scene.tool));
            let by = if id.is_empty() {
                format!("policy {policy}")
            } else {
                format!("rule {id} of policy {policy}")
            };
            self.hold(
                uuid::Uuid::now_v7().to_string(),
                Quarantine { agent: holder(scene.agent).into(), reason, by, at: now },
            );
        }
        decision
    }

    /// Agents that the policy names are bounded by the policy, and all others by a limit.
    fn can_quarantine(&self, scene: &Scene) -> bool {
        self.quarantines.read().len() < limits::QUARANTINED_AGENTS
            || scene.snapshot.agents.get(scene.agent).is_some()
    }

    pub fn hold(&self, id: String, quarantine: Quarantine) {
        self.quarantines
            .write()
            .entry(quarantine.agent.clone())
            .or_default()
            .insert(id, quarantine);
    }

    pub fn release(&self, id: &str) {
        self.quarantines.write().retain(|_, held| {
            held.shift_remove(id);
            !held.is_empty()
        });
    }

    /// Each with its id.
    pub fn quarantines(&self) -> Vec<(String, Quarantine)> {
        self.quarantines.read().values().flat_map(IndexMap::clone).collect()
    }

    pub fn is_quarantined(&self, agent: &str) -> bool {
        self.quarantines.read().contains_key(holder(agent))
    }

    fn quarantine_reason(&self, agent: &str) -> Option<String> {
        let quarantines = self.quarantines.read();
        let (_, Quarantine { reason, by, .. }) = quarantines.get(holder(agent))?.first()?;
        let cause = if reason.is_empty() {
            format!("by {by}")
        } else {
            format!("by {by}: {}", text::cut(reason, 1024))
        };
        Some(format!(
            "The agent is quarantined until an operator releases it ({}).",
            text::visible(&cause)
        ))
    }
}

fn holder(agent: &str) -> &str {
    Some(agent.trim()).filter(|agent| !agent.is_empty()).unwrap_or(Quarantine::UNNAMED)
}
