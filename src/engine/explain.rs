//! Shows how a call was decided: each target, each rule that matched, and why the winner won.

use std::fmt;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::{
    BadCall, OwnPaths, Snapshot,
    judge::{Cause, Findings},
    observe,
    outcome::Clause,
    policy::Policy,
    question,
    rule::Rule,
    scene::{Scene, with_scene},
};
use crate::{
    policy::{Call, Decision, Effect, Mode, Order, RuleName, Suggestion, Verdict},
    target::{Target, What},
    text::{Quoted, visible},
};

#[derive(Debug, Serialize, Deserialize)]
pub struct Explanation {
    pub decision: Decision,
    pub mode: Mode,
    pub targets: Vec<TargetAccount>,
    /// What the lists, the guards and the mode hold against the call.
    pub objections: Vec<String>,
    /// What an approver would be offered to remember.
    pub suggestion: Suggestion,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct TargetAccount {
    pub target: String,
    pub implied: bool,
    pub effects: Vec<Effect>,
    /// A command's other spellings. Those marked true are matched by allow rules too.
    pub spellings: Vec<(String, bool)>,
    pub policies: Vec<PolicyAccount>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct PolicyAccount {
    pub policy: String,
    /// `None` if the policy does not count here.
    pub verdict: Option<Verdict>,
    pub why: String,
    pub rules: Vec<RuleAccount>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct RuleAccount {
    pub id: String,
    pub action: Verdict,
    /// What became of it.
    pub fate: String,
}

impl Snapshot {
    /// Judges `call` with no state: as if its session were new and its agent not quarantined.
    pub fn explain(&self, call: &Call, now: Timestamp) -> Result<Explanation, BadCall> {
        with_scene(self, call, now, |scene| {
            let findings = Findings::gather(scene, &OwnPaths::default(), false);
            let others = findings.objections.iter().filter(|finding| {
                !matches!(
                    finding.cause,
                    Cause::Rule(..) | Cause::PossibleMatch(..) | Cause::Condition(..)
                )
            });
            let objections = others
                .map(|finding| format!("{}: {}", finding.verdict, Clause(scene, finding)))
                .collect();
            let decision = observe::decide_call(scene, findings);
            Explanation {
                objections,
                suggestion: question::get_suggestion(scene, &decision),
                decision,
                mode: scene.mode,
                targets: scene.targets.all.iter().map(|target| account(scene, target)).collect(),
            }
        })
    }

    /// Returns the rule or default of each policy that asks about the first target of `call`.
    pub(crate) fn list_asking_rules(&self, call: &Call) -> Result<Vec<RuleName>, BadCall> {
        with_scene(self, call, Timestamp::now(), |scene| {
            let asking_rules = scene.enforced().filter_map(|policy| {
                let winner = policy.rule_on(&policy.rules, scene, &scene.targets.all[0]).winner;
                let id = winner.map(|rule| rule.id.clone()).unwrap_or_default();
                (policy.verdict(winner) == Verdict::Ask)
                    .then(|| RuleName { policy: policy.name.clone(), id })
            });
            asking_rules.collect()
        })
    }
}

fn account(scene: &Scene, target: &Target) -> TargetAccount {
    let spellings =
        if let What::Command(command) = &target.what { &command.variants[..] } else { &[] };
    TargetAccount {
        target: if target.what == What::Call {
            format!("tool:{}", scene.tool)
        } else {
            target.what.to_string()
        },
        implied: target.is_implied(),
        effects: target.effects.iter().collect(),
        spellings: spellings
            .iter()
            .skip(1)
            .map(|spelling| (spelling.quote(), spelling.is_transparent))
            .collect(),
        policies: scene
            .policies
            .iter()
            .map(|in_force| policy_account(scene, in_force.policy, target))
            .collect(),
    }
}

fn policy_account(scene: &Scene, policy: &Policy, target: &Target) -> PolicyAccount {
    let ruling = policy.rule_on(&policy.rules, scene, target);
    let verdict = policy.verdict(ruling.winner);
    let passed_over =
        !target.is_fully_evaluated() && !ruling.winner.is_some_and(Rule::names_path_or_host);
    let why = match (ruling.winner, policy.order) {
        _ if passed_over => "the target is implied, and no rule on a path or host won".into(),
        _ if policy.observe => format!("it only observes, and would say {verdict}"),
        (None, _) => "no rule matched, so its default applies".into(),
        _ if ruling.matched.len() == 1 => "one rule matched".into(),
        (Some(winner), _)
            if ruling.matched.iter().filter(|rule| rule.priority == winner.priority).count()
                == 1 =>
        {
            "the highest priority wins".into()
        }
        (_, Order::First) => "the first match wins".into(),
        (_, Order::Narrowest) => "the strictest of the narrowest matches wins".into(),
        (_, Order::Strictest) => "the strictest match wins".into(),
    };
    let fate = |rule: &Rule| match ruling.winner {
        Some(winner) if std::ptr::eq(winner, rule) => "wins".into(),
        Some(winner) if winner.priority > rule.priority => "has a lower priority".into(),
        _ if policy.order == Order::First => "comes later".into(),
        _ => match ruling
            .matched
            .iter()
            .find(|other| other.priority == rule.priority && rule.is_wider_than(other))
        {
            Some(other) if policy.order == Order::Narrowest => {
                format!("is wider than {}", Quoted(&other.id))
            }
            _ => "is no stricter".into(),
        },
    };
    let matched = ruling.matched.iter().map(|&rule| (rule, fate(rule)));
    let observed = ruling.observed.iter().map(|&(rule, _)| (rule, "only observes".into()));
    let failed = ruling
        .failed
        .iter()
        .map(|(rule, cause)| (*rule, format!("asks, since its condition failed: {cause}")));
    let possible = ruling.possible.iter().map(|&rule| (rule, "asks, since it may match".into()));
    let rules = matched
        .chain(observed)
        .chain(failed)
        .chain(possible)
        .map(|(rule, fate)| RuleAccount { id: rule.id.clone(), action: rule.action, fate });
    let floor = if ruling.failed.is_empty() { Verdict::Allow } else { Verdict::Ask };
    let verdict = (!passed_over).then_some(verdict.max(floor));
    let verdict =
        verdict.max(ruling.possible.first().map(|_| Verdict::Ask)).filter(|_| !policy.observe);
    PolicyAccount { policy: policy.name.clone(), verdict, why, rules: rules.collect() }
}

/// Everything but the decision itself.
impl fmt::Display for Explanation {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for target in &self.targets {
            writeln!(
                out,
                "target {}{}",
                visible(&target.target),
                if target.implied { " (implied)" } else { "" }
            )?;
            if !target.implied {
                let effects: Vec<_> = target.effects.iter().map(|effect| effect.as_str()).collect();
                writeln!(out, "  effects: {}", effects.join(", "))?;
            }
            for (text, harmless) in &target.spellings {
                writeln!(
                    out,
                    "  also spelled {}{}",
                    Quoted(text),
                    if *harmless { "" } else { ", for ask and deny rules only" }
                )?;
            }
            for policy in &target.policies {
                let verdict = policy.verdict.map_or("abstains", Verdict::as_str);
                writeln!(out, "  policy {}: {verdict} ({})", visible(&policy.policy), policy.why)?;
                policy.rules.iter().try_for_each(|rule| {
                    writeln!(out, "    {:<5} {} {}", rule.action, Quoted(&rule.id), rule.fate)
                })?;
            }
        }
        self.objections.iter().try_for_each(|objection| writeln!(out, "{objection}"))?;
        if self.mode != Mode::Default {
            writeln!(out, "mode: {}", self.mode)?;
        }
        let suffix = if self.suggestion.literal { ", literally" } else { "" };
        writeln!(out, "a reusable approval would cover {}{suffix}", self.suggestion)
    }
}
