//! A call's verdict with each of its asks in structured form, for proposing rules.

use jiff::Timestamp;

use super::{
    OwnPaths, Snapshot,
    approved_pattern::PolicyAsk,
    judge::{About, Cause, Finding, Findings},
    outcome,
    rule::Rule,
    scene::{Scene, with_scene},
    suggestion,
};
use crate::{
    policy::{Call, Effects, RuleName, ToolKind, Verdict},
    target::{Target, What},
    text,
};

/// Bytes kept of [`Ask::subject`].
const SUBJECT_BYTES: usize = 200;

pub(crate) struct Assessment {
    /// An ask that `dont_ask` turns into a deny is an ask here.
    pub verdict: Verdict,
    /// The effects that any target has or may have.
    pub effects: Effects,
    pub is_shell_call: bool,
    /// Empty unless `verdict` is an ask. Those that no rule should remove come first.
    pub asks: Vec<Ask>,
}

#[derive(Clone)]
pub(crate) struct Ask {
    /// The guard or the rule, in a few words.
    pub cause: String,
    /// The start of the target, in the shorthand of patterns.
    pub subject: String,
    pub effects: Effects,
    /// The rule or the default that asks. `None` for any other cause.
    pub rule: Option<RuleName>,
    /// The patterns that would remove it, from the general to the exact. Empty unless a default or a
    /// general rule asks.
    pub patterns: Vec<String>,
}

impl Snapshot {
    /// Evaluates `call` with no state, and whether or not its agent is observed. An invalid call is a deny.
    pub(crate) fn assess_call(&self, call: &Call, now: Timestamp) -> Assessment {
        with_scene(self, call, now, assess_scene).unwrap_or(Assessment {
            verdict: Verdict::Deny,
            effects: Effects::NONE,
            is_shell_call: false,
            asks: Vec::new(),
        })
    }
}

fn assess_scene(scene: &Scene) -> Assessment {
    let findings = Findings::gather(scene, &OwnPaths::default(), false);
    let violations = findings.objections.clone();
    let decision = outcome::decide(scene, findings);
    let verdict = if decision.question.is_some() { Verdict::Ask } else { decision.verdict };
    let violations = violations.iter().filter(|_| verdict == Verdict::Ask);
    let mut asks: Vec<_> = violations.map(|finding| describe_ask(scene, finding)).collect();
    asks.sort_by_key(|ask| !ask.patterns.is_empty());
    let effects = scene.targets.all.iter().map(get_all_effects);
    Assessment {
        verdict,
        effects: effects.fold(Effects::NONE, |all, effects| all | effects),
        is_shell_call: scene.targets.kind == ToolKind::Shell,
        asks,
    }
}

fn get_all_effects(target: &Target) -> Effects {
    target.effects | target.possible_effects
}

fn describe_ask(scene: &Scene, finding: &Finding) -> Ask {
    let target = match (finding.about, &finding.cause) {
        (About::Target(target), _) | (_, &Cause::PossibleMatch(_, _, target)) => Some(target),
        _ => None,
    };
    let effects = target.map_or(Effects::NONE, get_all_effects);
    let cause = match &finding.cause {
        Cause::Rule(policy, None) => format!("default of {} ({effects})", policy.name),
        Cause::Rule(policy, Some(rule))
        | Cause::PossibleMatch(policy, rule, _)
        | Cause::Condition(policy, rule, _) => format!("rule {}/{}", policy.name, rule.id),
        Cause::Guard(guard, _) => format!("guard {guard}"),
        _ => "unreadable arguments".into(),
    };
    let subject = match (target.map(|target| &target.what), &scene.targets.script) {
        (None | Some(What::Call), Some(script)) => format!("bash:{script}"),
        (None | Some(What::Call), None) => format!("tool:{}", scene.tool),
        (Some(what), _) => what.to_string(),
    };
    let (rule, patterns) = match (&finding.cause, target) {
        (&Cause::Rule(policy, rule), Some(target)) => {
            let id = rule.map(|rule| rule.id.clone()).unwrap_or_default();
            let patterns = rule
                .is_none_or(|rule| is_general(scene, rule))
                .then(|| suggestion::list_patterns(scene, PolicyAsk { target, rule }).collect());
            (Some(RuleName { policy: policy.name.clone(), id }), patterns.unwrap_or_default())
        }
        _ => (None, Vec::new()),
    };
    Ask { cause, subject: text::cut(&subject, SUBJECT_BYTES).into(), effects, rule, patterns }
}

/// Whether `rule` stands in for a default. Any other ask rule was written to prompt for its calls.
fn is_general(scene: &Scene, rule: &Rule) -> bool {
    let fields = &rule.fields;
    let names_tool = fields.tool.is_some() || fields.server.is_some();
    fields.when.is_none()
        && if rule.names_subject() { rule.is_catch_all(scene) } else { !names_tool }
}
