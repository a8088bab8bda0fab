//! Selects allow rules greedily, by prompts removed for each rule, and verifies each selection.

use std::collections::HashSet;

use indexmap::{IndexMap, IndexSet};

use super::{
    EvaluatedSample, Options, PolicyFiles, Proposal,
    candidate::{self, GroupKey},
    report::ProposedRule,
};
use crate::{
    engine::{Ask, Snapshot},
    format,
    policy::Verdict,
};

const EXAMPLE_COUNT: usize = 3;
/// The search ends at this many, since each rejection evaluates the stopped calls again.
const MAX_REJECTED_GROUPS: usize = 500;

/// A call that asks and that rules may allow.
struct Prompt<'a> {
    evaluated: &'a EvaluatedSample<'a>,
    /// Its asks under the rules selected so far.
    asks: Vec<Ask>,
}

/// The current group of each ask, and the prompts that each set of groups would remove.
#[derive(Default)]
struct Grouping<'a> {
    asks_by_group: IndexMap<GroupKey, Vec<&'a Ask>>,
    /// Keyed by sorted indices into `asks_by_group`.
    prompt_counts: IndexMap<Vec<usize>, usize>,
}

/// Adds the selected rules to `files.base`, and returns them in the order of selection.
pub(super) fn propose_rules(
    files: &mut PolicyFiles,
    samples: &[EvaluatedSample],
    options: &Options,
) -> Vec<Proposal> {
    let (excluded, eligible): (Vec<_>, Vec<_>) = samples
        .iter()
        .filter(|evaluated| evaluated.assessment.verdict != Verdict::Allow)
        .partition(|evaluated| evaluated.is_excluded);
    let mut prompts: Vec<_> = eligible
        .into_iter()
        .map(|evaluated| Prompt { evaluated, asks: evaluated.assessment.asks.clone() })
        .collect();
    let (mut proposals, mut rejected_keys) = (Vec::new(), HashSet::new());
    let mut remaining_rule_count = options.max_rule_count;
    while rejected_keys.len() < MAX_REJECTED_GROUPS
        && let Some((keys, rules)) = group_asks(&prompts, &rejected_keys, options)
            .select_rules(remaining_rule_count, options)
    {
        let Some((changed_files, snapshot)) = add_verified_rules(files, &rules, &excluded) else {
            // The other rules of the set may still serve other prompts.
            let is_rejected = |rule| add_verified_rules(files, rule, &excluded).is_none();
            let index = rules.chunks(1).position(is_rejected).unwrap_or(0);
            rejected_keys.extend(keys.into_iter().nth(index));
            continue;
        };
        let new_asks: Vec<_> =
            prompts.iter().map(|it| it.evaluated.sample.assess_call(&snapshot)).collect();
        let removed = || {
            let pairs = prompts.iter().zip(&new_asks);
            pairs.filter(|(_, new)| new.verdict == Verdict::Allow).map(|(prompt, _)| prompt)
        };
        let removed_prompt_count = removed().map(|it| it.evaluated.sample.count_calls()).sum();
        if removed_prompt_count == 0 {
            rejected_keys.extend(keys);
            continue;
        }
        let subjects: IndexSet<_> =
            removed().flat_map(|prompt| &prompt.asks).map(|ask| &ask.subject).collect();
        let examples = subjects.into_iter().take(EXAMPLE_COUNT).cloned().collect();
        remaining_rule_count -= rules.len();
        proposals.push(Proposal { rules, removed_prompt_count, examples });
        *files = changed_files;
        prompts.iter_mut().zip(new_asks).for_each(|(prompt, new)| prompt.asks = new.asks);
        prompts.retain(|prompt| !prompt.asks.is_empty());
    }
    proposals
}

/// Puts each ask in its widest group that is not rejected. A prompt counts only if all its asks have one.
fn group_asks<'a>(
    prompts: &'a [Prompt],
    rejected_keys: &HashSet<GroupKey>,
    options: &Options,
) -> Grouping<'a> {
    let mut grouping = Grouping::default();
    for Prompt { evaluated, asks } in prompts {
        let sample = evaluated.sample;
        let find_key = |ask| {
            candidate::list_group_keys(ask, &sample.call, options.for_everyone)
                .find(|key| !rejected_keys.contains(key))
        };
        let keys: Option<Vec<_>> = asks.iter().map(find_key).collect();
        let Some(keys) = keys.filter(|_| !sample.is_truncated) else { continue };
        let mut indices = Vec::new();
        for (key, ask) in keys.into_iter().zip(asks) {
            let entry = grouping.asks_by_group.entry(key);
            indices.push(entry.index());
            entry.or_default().push(ask);
        }
        indices.sort_unstable();
        indices.dedup();
        *grouping.prompt_counts.entry(indices).or_default() += sample.count_calls();
    }
    grouping
}

impl Grouping<'_> {
    /// Returns the set of at most `max_rule_count` rules that removes the most prompts for each rule.
    fn select_rules(
        &self,
        max_rule_count: usize,
        options: &Options,
    ) -> Option<(Vec<GroupKey>, Vec<ProposedRule>)> {
        let mut ranked: Vec<_> = self.prompt_counts.iter().collect();
        ranked.retain(|(indices, _)| (1..=max_rule_count).contains(&indices.len()));
        ranked
            .sort_by(|(a, a_count), (b, b_count)| (*b_count * a.len()).cmp(&(*a_count * b.len())));
        ranked.into_iter().find_map(|(indices, _)| {
            let build_rule = |&index: &usize| {
                let (key, asks) = self.asks_by_group.get_index(index)?;
                let proposed = candidate::build_rule(key, asks)?;
                options
                    .is_selected(proposed.rule.pattern.as_deref()?)
                    .then(|| (key.clone(), proposed))
            };
            indices.iter().map(build_rule).collect()
        })
    }
}

/// `None` if `rules` cannot be added, or could override a deny or would loosen the result of an `excluded` call.
fn add_verified_rules<'a>(
    files: &PolicyFiles<'a>,
    rules: &[ProposedRule],
    excluded: &[&EvaluatedSample],
) -> Option<(PolicyFiles<'a>, Snapshot)> {
    let mut changed = files.clone();
    for ProposedRule { policy, asking_rule_id, rule, .. } in rules {
        let policy = policy.parse().ok()?;
        // An id can be a position, so it is looked up before any insertion.
        let asking_rule = format::find_asking_rule(&files.base, &policy, asking_rule_id).ok()?;
        let insertion =
            format::insert_allow_rule(changed.base, &policy, asking_rule.as_ref(), rule).ok()?;
        if insertion.precedes_deny {
            return None;
        }
        changed.base = insertion.document;
    }
    let snapshot = changed.compile_enforced().ok()?;
    let is_loosened = |EvaluatedSample { sample, assessment: old, .. }: &&EvaluatedSample| {
        let new = sample.assess_call(&snapshot);
        // It is not known for which of its asks a person denied a call.
        new.verdict < old.verdict || sample.is_denied && new.asks.len() < old.asks.len()
    };
    (!excluded.iter().any(is_loosened)).then_some((changed, snapshot))
}
