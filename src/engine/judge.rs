//! Gathers what the lists, the policies and the guards each say of a call.

use super::{
    guards::{self, OwnPaths},
    policy::{Policy, Ruling},
    rule::Rule,
    scene::Scene,
};
use crate::{
    policy::{Guard, GuardLevel, Mode, Observed, ToolKind, UnknownAgents, Verdict},
    shell::{Command, Evidence},
    target::{Target, What},
    text::Quoted,
};

/// One voice on a call.
#[derive(Clone)]
pub struct Finding<'a> {
    pub verdict: Verdict,
    pub cause: Cause<'a>,
    pub about: About<'a>,
}

#[derive(Clone)]
pub enum Cause<'a> {
    /// The lists refuse the call.
    Permissions,
    UnnamedAgent,
    UnknownAgent,
    TooLarge,
    PlanMode,
    /// A policy's rule, or its default.
    Rule(&'a Policy, Option<&'a Rule>),
    /// An ask or deny rule may match this target, depending on the disk or on a run-time value.
    PossibleMatch(&'a Policy, &'a Rule, &'a Target),
    /// A rule's condition failed, with this cause.
    Condition(&'a Policy, &'a Rule, String),
    /// With the end of "asks because …".
    Guard(Guard, String),
    Unreadable,
}

/// What an approval would have to cover.
#[derive(Clone, Copy)]
pub enum About<'a> {
    Call,
    Target(&'a Target),
    /// A command's working directory.
    Folder(&'a str),
}

#[derive(Clone)]
pub struct Findings<'a> {
    /// The first rule that allowed a target.
    pub allowed_by: Option<(&'a Policy, &'a Rule)>,
    /// Every ask, deny and quarantine.
    pub objections: Vec<Finding<'a>>,
    pub observed: Vec<Observed>,
}

impl<'a> Findings<'a> {
    /// `looping` is what the gate knows of the session.
    pub fn gather(scene: &'a Scene<'a>, own_paths: &OwnPaths, looping: bool) -> Self {
        let mut findings = Self::on_tool(scene);
        if scene.too_large.is_some() {
            findings.object(Verdict::Deny, Cause::TooLarge, About::Call);
        }
        for target in &scene.targets.all {
            for policy in scene.policies.iter().map(|in_force| in_force.policy) {
                let mut ruling = policy.rule_on(&policy.rules, scene, target);
                findings.record_possible_match(
                    scene,
                    policy,
                    std::mem::take(&mut ruling.possible),
                    target,
                );
                // Only rules on paths and hosts apply to an implied target.
                let counts = |rule: Option<&Rule>| {
                    target.is_fully_evaluated()
                        || target.evidence != Evidence::CodeLiteral
                            && rule.is_some_and(Rule::names_path_or_host)
                };
                findings.hear(policy, ruling, About::Target(target), counts);
            }
        }
        let is_read_only = || {
            scene.targets.unknown.is_none() && scene.targets.all.iter().all(Target::is_read_only)
        };
        if scene.is_in(Mode::Plan) && has_own_effects(scene) && !is_read_only() {
            findings.objections.insert(
                0,
                Finding { verdict: Verdict::Deny, cause: Cause::PlanMode, about: About::Call },
            );
        }
        guards::run(scene, own_paths, looping, &mut findings);
        if scene.targets.unreadable.is_some() {
            findings.object(Verdict::Ask, Cause::Unreadable, About::Call);
        }
        findings
    }

    /// What holds for every call to the tool, whatever its arguments.
    pub fn on_tool(scene: &'a Scene<'a>) -> Self {
        let refusal = if matches!(scene.permission, Some((false, _))) {
            Some(Cause::Permissions)
        } else if scene.agent.is_empty() && scene.snapshot.names_agents() {
            Some(Cause::UnnamedAgent)
        } else if scene.layers.is_empty()
            && scene.snapshot.settings.unknown_agents == Some(UnknownAgents::Deny)
        {
            Some(Cause::UnknownAgent)
        } else {
            None
        };
        let violates_plan_mode =
            scene.is_in(Mode::Plan) && !scene.description.read_only && !has_own_effects(scene);
        let causes = refusal.into_iter().chain(violates_plan_mode.then_some(Cause::PlanMode));
        let objections =
            causes.map(|cause| Finding { verdict: Verdict::Deny, cause, about: About::Call });
        Self { allowed_by: None, objections: objections.collect(), observed: Vec::new() }
    }

    /// Takes in the parts of a ruling that `counts`, which is given `None` for the policy's default.
    pub fn hear(
        &mut self,
        policy: &'a Policy,
        ruling: Ruling<'a>,
        about: About<'a>,
        counts: impl Fn(Option<&Rule>) -> bool,
    ) {
        for (rule, verdict) in ruling.observed.into_iter().filter(|(rule, _)| counts(Some(rule))) {
            self.observe(&policy.name, &rule.id, verdict);
        }
        for (rule, cause) in ruling.failed.into_iter().filter(|(rule, _)| counts(Some(rule))) {
            if policy.observe {
                self.observe(&policy.name, &rule.id, Verdict::Ask);
            } else {
                self.object(Verdict::Ask, Cause::Condition(policy, rule, cause), about);
            }
        }
        match (policy.verdict(ruling.winner), ruling.winner) {
            (_, rule) if !counts(rule) => {}
            (Verdict::Allow, None) => {}
            (verdict, rule) if policy.observe => {
                self.observe(&policy.name, rule.map_or("", |rule| &rule.id), verdict)
            }
            (Verdict::Allow, Some(rule)) => drop(self.allowed_by.get_or_insert((policy, rule))),
            (verdict, rule) => self.object(verdict, Cause::Rule(policy, rule), about),
        }
    }

    /// Asks for the strictest of `rules`, each of which may match `target`.
    fn record_possible_match(
        &mut self,
        scene: &Scene,
        policy: &'a Policy,
        rules: Vec<&'a Rule>,
        target: &'a Target,
    ) {
        let Some(rule) = rules.into_iter().min_by_key(|rule| std::cmp::Reverse(rule.action)) else {
            return;
        };
        let is_dynamic = |command: &Command| {
            command.variants.iter().any(|variant| variant.dynamic_range.is_some())
        };
        match &target.what {
            _ if policy.observe => self.observe(&policy.name, &rule.id, Verdict::Ask),
            What::Command(command) if is_dynamic(command) => {
                let reason = format!(
                    "words that are only known at run time could make it match rule {}; write them out",
                    Quoted(&rule.id)
                );
                self.guard(scene, Guard::Expansion, About::Call, reason);
            }
            // An approval of the target alone, as for `ls DIR`, must not cover `grep -r x DIR`.
            _ if rule.action > Verdict::Ask => {
                self.object(Verdict::Ask, Cause::PossibleMatch(policy, rule, target), About::Call)
            }
            _ => self.object(
                Verdict::Ask,
                Cause::PossibleMatch(policy, rule, target),
                About::Target(target),
            ),
        }
    }

    /// Asks, observes or does nothing, as the guard is set.
    pub fn guard(&mut self, scene: &Scene, guard: Guard, about: About<'a>, why: String) {
        match scene.level(guard) {
            GuardLevel::Ask => self.object(Verdict::Ask, Cause::Guard(guard, why), about),
            GuardLevel::Observe => self.observe("", guard.as_str(), Verdict::Ask),
            GuardLevel::Off => {}
        }
    }

    fn object(&mut self, verdict: Verdict, cause: Cause<'a>, about: About<'a>) {
        self.objections.push(Finding { verdict, cause, about });
    }

    pub fn observe(&mut self, policy: &str, id: &str, verdict: Verdict) {
        if !self
            .observed
            .iter()
            .any(|seen| seen.id == id && seen.policy == policy && seen.verdict == verdict)
        {
            self.observed.push(Observed { policy: policy.into(), id: id.into(), verdict });
        }
    }
}

/// Whether each call to the tool has effects of its own, which decide whether `plan` mode runs it.
fn has_own_effects(scene: &Scene) -> bool {
    matches!(scene.description.kind, ToolKind::Shell | ToolKind::Sql)
        && !scene.description.read_only
}
