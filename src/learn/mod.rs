//! Proposes policy from recorded calls: allow rules that remove prompts, and least-privilege lists.
//!
//! Every count comes from evaluating the calls again under the changed policy.

mod candidate;
mod history;
mod lists;
mod report;
mod rules;

use indexmap::IndexMap;

use self::history::Sample;
pub(crate) use self::{
    history::{History, RecordedCall},
    report::{AllowList, CauseCount, Proposal, Report},
};
use crate::{
    engine::{Assessment, Snapshot},
    policy::{Document, Effect, Effects, Problems, Verdict},
};

#[derive(Default)]
pub(crate) struct Options {
    pub max_rule_count: usize,
    /// No call with one of these is proposed, in addition to `destructive` and `credential`.
    pub excluded_effects: Effects,
    /// If not empty, the only patterns and agents for which anything is proposed.
    pub selected_names: Vec<String>,
    /// Rules apply to every agent, and not only to the one that made the calls.
    pub for_everyone: bool,
    /// Every named agent gets a list, and not only service agents.
    pub lists_for_all: bool,
}

impl Options {
    fn is_selected(&self, name: &str) -> bool {
        self.selected_names.is_empty() || self.selected_names.iter().any(|it| it == name)
    }
}

/// A distinct call, and its result under the unchanged policy.
struct EvaluatedSample<'a> {
    sample: &'a Sample,
    assessment: Assessment,
    /// It was denied, or has an excluded effect, so no change may allow it.
    is_excluded: bool,
}

/// Policy files, of which only the first is edited.
#[derive(Clone)]
struct PolicyFiles<'a> {
    base: Document,
    later: &'a [Document],
}

impl PolicyFiles<'_> {
    /// Compiles the files as they will decide once no agent is observed.
    fn compile_enforced(&self) -> Result<Snapshot, Problems> {
        let mut base = self.base.clone();
        base.agents.0.values_mut().for_each(|agent| agent.observe = None);
        Snapshot::compile([base].into_iter().chain(self.later.iter().cloned()).collect())
    }
}

/// Returns the report, and `base` with every proposed change. `later` are the further policy files.
pub(crate) fn propose_changes(
    base: Document,
    later: &[Document],
    history: &History,
    options: &Options,
) -> Result<(Report, Document), Problems> {
    let mut files = PolicyFiles { base, later };
    let snapshot = files.compile_enforced()?;
    let excluded_effects = Effect::Destructive | Effect::Credential | options.excluded_effects;
    let evaluate_sample = |sample| {
        let assessment = Sample::assess_call(sample, &snapshot);
        let is_excluded = sample.is_denied
            || assessment.verdict > Verdict::Ask
            || assessment.effects.intersects(excluded_effects);
        EvaluatedSample { sample, assessment, is_excluded }
    };
    let samples: Vec<_> = history.iter_samples().map(evaluate_sample).collect();

    let proposals = rules::propose_rules(&mut files, &samples, options);
    let lists = lists::propose_lists(&mut files.base, &samples, options);
    let mut report = Report { proposals, lists, ..Report::default() };
    count_results(&mut report, &samples, &files.compile_enforced()?);
    Ok((report, files.base))
}

/// Compares each call's verdict with the one under `changed`, and ranks the prompts by cause.
fn count_results(report: &mut Report, samples: &[EvaluatedSample], changed: &Snapshot) {
    let mut causes = IndexMap::<&str, CauseCount>::new();
    for EvaluatedSample { sample, assessment, .. } in samples {
        let call_count = sample.count_calls();
        report.call_count += call_count;
        if assessment.verdict > Verdict::Ask {
            report.denied_call_count += call_count;
            continue;
        }
        if assessment.verdict == Verdict::Allow && report.lists.is_empty() {
            continue;
        }
        let new_verdict = sample.assess_call(changed).verdict;
        if new_verdict > Verdict::Ask {
            report.newly_denied_call_count += call_count;
        }
        let Some(ask) = assessment.asks.first() else { continue };
        let removed_count = if new_verdict == Verdict::Allow { call_count } else { 0 };
        report.prompt_count += call_count;
        report.removed_prompt_count += removed_count;
        let cause = causes.entry(&ask.cause).or_insert_with(|| CauseCount {
            cause: ask.cause.clone(),
            example: ask.subject.clone(),
            ..CauseCount::default()
        });
        cause.prompt_count += call_count;
        cause.removed_prompt_count += removed_count;
    }
    report.causes = causes.into_values().collect();
    report.causes.sort_by_key(|cause| std::cmp::Reverse(cause.prompt_count));
}
