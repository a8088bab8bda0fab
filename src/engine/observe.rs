//! Decides for an agent with `observe: true`: its violations are recorded, and the call is allowed.

use super::{
    judge::{Cause, Finding, Findings},
    outcome,
    scene::Scene,
};
use crate::policy::{Agent, Decision, Guard, Source, Verdict};

/// As [`outcome::decide`], with the agent's `observe` setting applied.
pub(super) fn decide_call(scene: &Scene, mut findings: Findings) -> Decision {
    if !scene.is_observed() {
        return outcome::decide(scene, findings);
    }
    let simulated = outcome::decide(scene, findings.clone());
    if simulated.verdict == Verdict::Allow {
        return simulated;
    }
    let suspended: Vec<_> = findings.objections.extract_if(.., |it| !is_enforced(it)).collect();
    for Finding { verdict, cause, .. } in suspended {
        match cause {
            Cause::Rule(policy, None) => findings.observe(&policy.name, "", verdict),
            Cause::Rule(policy, Some(rule))
            | Cause::PossibleMatch(policy, rule, _)
            | Cause::Condition(policy, rule, _) => {
                findings.observe(&policy.name, &rule.id, verdict)
            }
            Cause::Guard(guard, _) => findings.observe("", guard.as_str(), verdict),
            _ => {}
        }
    }
    findings.observe("", Agent::OBSERVED_ID, simulated.verdict);
    let mut decision = outcome::decide(scene, findings);
    if decision.verdict == Verdict::Allow {
        let reason = format!(
            "Allowed because the agent has `observe: true`. The verdict would be {}: {}",
            simulated.verdict, simulated.reason
        );
        decision.overrule(Verdict::Allow, Source::Mode, reason);
        decision.rule = None;
    }
    decision
}

/// Whether `finding` also applies to an observed agent. Without the `self` guard, the agent could
/// change the policy of every other agent.
pub(super) fn is_enforced(finding: &Finding) -> bool {
    matches!(
        finding.cause,
        Cause::UnnamedAgent
            | Cause::UnknownAgent
            | Cause::TooLarge
            | Cause::PlanMode
            | Cause::Guard(Guard::Myself, _)
    )
}
