//! Turns what was written into what the engine runs, and says where it does not hold together.

mod files;
mod rule;
mod settings;

pub use files::places_of_policies;
pub use rule::{PREFIXES, rule};
pub use settings::{check_agent, check_settings, check_uses, disagreement};

use std::borrow::Cow;

use super::policy::Policy;
use crate::{
    limits,
    policy::{self as written, Place, Problem},
};

/// Each rule of a policy, with its place.
pub fn rules<'p>(
    policy: &'p written::Policy,
    place: &'p Place,
) -> impl Iterator<Item = (Cow<'p, written::Rule>, Place)> {
    let listed = policy
        .rules
        .iter()
        .flatten()
        .enumerate()
        .map(|(at, rule)| (Cow::Borrowed(rule), place.at("rules").at(at)));
    let mapped = policy.patterns.iter().flat_map(|patterns| patterns.iter());
    listed.chain(
        mapped
            .map(|(key, value)| (Cow::Owned(value.to_rule(key)), place.at("patterns").at(&**key))),
    )
}

/// `lifts` is whether its allow rules may lift a guard. What is returned is whole only if no problem was added.
/// Compilation stops with a problem at the rule that takes the compiled size past `max_bytes`.
pub fn policy(
    policy: &written::Policy,
    place: &Place,
    lifts: bool,
    max_bytes: usize,
    problems: &mut Vec<Problem>,
) -> Policy {
    let count = policy.rules.as_ref().map_or(0, Vec::len)
        + policy.patterns.as_ref().map_or(0, |patterns| patterns.len());
    let flaw = match (&policy.rules, &policy.patterns) {
        (Some(_), Some(_)) => Some(place.at("patterns").problem(
            "a policy has `rules` or `patterns`, not both",
            "make them two policies, or write each pattern as a rule with `pattern:`",
        )),
        (None, None) if policy.default.is_none() => {
            Some(place.problem("the policy has no rules", "add `rules` or `patterns`"))
        }
        _ if count > limits::POLICY_RULES => Some(place.problem(
            format!("the policy has {count} rules, and the limit is {}", limits::POLICY_RULES),
            "split it into several policies",
        )),
        _ => None,
    };
    let (mut compiled, mut compiled_bytes) = (Vec::new(), 0);
    for (at, (written, place)) in rules(policy, place).enumerate().take_while(|_| flaw.is_none()) {
        match rule(&written, at, &place) {
            // A disabled rule is checked too, so that enabling it cannot break the policy.
            Ok(rule) => {
                compiled_bytes += rule.get_compiled_bytes();
                if compiled_bytes > max_bytes {
                    problems.push(build_budget_problem(&place));
                    break;
                }
                compiled.extend((written.enabled != Some(false)).then_some(rule));
            }
            Err(problem) => problems.push(problem),
        }
    }
    problems.extend(flaw);
    Policy::new(
        policy,
        policy.effective_order(),
        policy.effective_default(),
        lifts,
        compiled,
        compiled_bytes,
    )
}

pub fn build_budget_problem(path: &Place) -> Problem {
    path.problem(
        format!(
            "the compiled regexes, globs and conditions of all policies are over the limit of {} MiB",
            limits::COMPILED_POLICY_BYTES >> 20
        ),
        "use plain `*` patterns, lower repetition counts such as `{1000}`, or merge regexes with `|`",
    )
}
