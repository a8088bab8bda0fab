//! Judges journalled calls again under a candidate policy, and finds the verdicts that would change.

use serde::Serialize;

use super::Entry;
use crate::{
    engine::Snapshot,
    policy::{Decision, Guard, Source, Verdict},
};

/// How the calls given to [`Replay::judge`] came out. Each is in one count.
#[derive(Debug, Default, Clone, PartialEq, Serialize)]
pub struct Replay {
    pub unchanged: u64,
    pub stricter: u64,
    pub looser: u64,
    /// Not certain, since the verdict could depend on text that the journal does not hold.
    pub masked_or_cut: u64,
    /// Not judged, since a quarantine, a fault or a malformed call gave the verdict.
    pub not_by_policy: u64,
}

impl Replay {
    /// Counts a call, judged at its own time. Gives the new decision if the verdict would change.
    pub fn judge(&mut self, candidate: &Snapshot, entry: &Entry) -> Option<Decision> {
        if matches!(
            (entry.source, entry.verdict),
            (Source::Quarantine | Source::Unavailable, _) | (Source::Invalid, Verdict::Deny)
        ) {
            self.not_by_policy += 1;
            return None;
        }
        let decision = candidate.explain(&entry.call(), entry.time).map_or_else(
            |refusal| Decision::new(Verdict::Deny, Source::Invalid, refusal.to_string()),
            |explanation| explanation.decision,
        );
        let is_unchanged =
            decision.verdict == entry.verdict || state_would_prevail(entry, &decision);
        if (entry.masked || entry.cut)
            && !is_list_denial(decision.source, decision.verdict)
            && (is_unchanged || missing_text_explains_change(candidate, entry, &decision))
        {
            self.masked_or_cut += 1;
            return None;
        }
        if is_unchanged {
            self.unchanged += 1;
            return None;
        }
        *if decision.verdict > entry.verdict { &mut self.stricter } else { &mut self.looser } += 1;
        Some(decision)
    }
}

/// Lists never read arguments.
fn is_list_denial(source: Source, verdict: Verdict) -> bool {
    (source, verdict) == (Source::Permissions, Verdict::Deny)
}

/// Whether an unchanged policy could also give the masked or cut `entry` this other `decision`.
fn missing_text_explains_change(candidate: &Snapshot, entry: &Entry, decision: &Decision) -> bool {
    if is_list_denial(entry.source, entry.verdict) {
        return false;
    }
    // The rule that decided is still there, and may have matched the missing text.
    let action = if entry.source == Source::Approver { Verdict::Ask } else { entry.verdict };
    let rule_remains =
        entry.rule.as_ref().is_some_and(|rule| candidate.has_argument_rule(rule, action));
    if decision.verdict < entry.verdict {
        return rule_remains
            || matches!(entry.source, Source::Guard | Source::Invalid) && entry.cut;
    }
    // A mask or a cut can leave a script that no longer parses.
    let is_unreadable = decision.source == Source::Invalid
        || decision.guard == Some(Guard::Expansion) && decision.rule.is_none();
    is_unreadable || rule_remains && decision.rule.as_ref().is_some_and(|rule| rule.id.is_empty())
}

/// Whether what the sidecar knew, and a policy alone does not, would give the old verdict again.
fn state_would_prevail(entry: &Entry, decision: &Decision) -> bool {
    let asks = decision.question.is_some();
    if matches!(entry.guard, Some(Guard::Loops | Guard::Myself)) {
        asks || decision.verdict == Verdict::Allow
    } else {
        asks && entry.source == Source::Approver
    }
}
