//! Which asks a remembered pattern overrides. Suggestions are verified with the same test.

use super::{
    compile,
    judge::{About, Cause, Finding},
    matcher::{Matcher, PathComparison, Pattern},
    rule::Rule,
    scene::Scene,
};
use crate::{
    pattern::{Glob, star},
    policy::{self as written, Effects, Place, Problem, ToolKind, Verdict},
    shell::{self, Environment},
    target::{Target, What},
};

/// The ask of a policy about one target. No pattern overrides any other kind of ask.
#[derive(Clone, Copy)]
pub struct PolicyAsk<'a> {
    pub target: &'a Target,
    /// `None` if the policy's default asked.
    pub rule: Option<&'a Rule>,
}

impl<'a> PolicyAsk<'a> {
    pub fn from_finding(finding: &Finding<'a>) -> Option<Self> {
        let About::Target(target) = finding.about else { return None };
        match finding.cause {
            Cause::Rule(_, rule) => Some(Self { target, rule }),
            Cause::PossibleMatch(_, rule, _) if rule.action == Verdict::Ask => {
                Some(Self { target, rule: Some(rule) })
            }
            _ => None,
        }
    }
}

pub struct ApprovedPattern {
    pub rule: Rule,
    has_wildcard: bool,
    /// It is a suggestion, and not an approver's own pattern.
    is_derived: bool,
}

impl ApprovedPattern {
    pub fn compile(text: &str, action: Verdict, is_derived: bool) -> Result<Self, Problem> {
        let rule = written::Rule {
            pattern: Some(text.into()),
            action: Some(action),
            ..written::Rule::default()
        };
        let rule = compile::rule(&rule, 0, &Place::default())?;
        Ok(Self { rule, has_wildcard: star::is_pattern(text), is_derived })
    }

    pub fn overrides(&self, scene: &Scene, ask: PolicyAsk) -> bool {
        !self.rule.fields.external
            && self.rule.matches(scene, ask.target)
            && self.matches_literally(scene, &ask.target.what)
            && self.covers_effects(scene, ask.target)
            && (!self.is_derived || self.may_override_rule(ask))
    }

    /// Compares a command by its text, and a path from the workspace or else from `cwd`. In an
    /// approver's own pattern, a trailing ` *` needs an argument.
    fn matches_literally(&self, scene: &Scene, what: &What) -> bool {
        let (command, path) = (self.rule.fields.command.as_ref(), self.rule.fields.path.as_ref());
        match (what, command.and_then(Matcher::plain), path.and_then(Matcher::plain)) {
            (What::Command(command), Some(pattern), _) => {
                let mut variants = command.variants.iter().filter(|variant| variant.is_transparent);
                variants.any(|variant| match self.is_derived {
                    true => pattern.covers(&variant.text),
                    false => star::matches(pattern.text(), &variant.text),
                })
            }
            (What::File(file), _, Some(pattern)) => {
                let places = &scene.places.clone().with_project_root("");
                let covers_directory =
                    pattern.text().trim_end_matches('*').find(Glob::SPECIAL).is_none();
                pattern.matches_path(
                    &file.path,
                    PathComparison { places, is_strict: false, covers_directory, is_folded: false },
                )
            }
            _ => true,
        }
    }

    /// A high-risk effect is covered only if the pattern itself has it, and never by the wildcard
    /// of a suggestion.
    fn covers_effects(&self, scene: &Scene, target: &Target) -> bool {
        let high_risk = (target.effects | target.possible_effects) & Effects::HIGH_RISK;
        let command = self.rule.fields.command.as_ref().and_then(Matcher::plain);
        match (&target.what, command) {
            _ if high_risk.is_empty() => true,
            _ if self.is_derived && self.has_wildcard => false,
            (What::Command(_), Some(pattern)) => {
                find_text_effects(scene, pattern.text()).contains(high_risk)
            }
            (What::Command(_), None) => false,
            _ => !self.has_wildcard && scene.targets.kind != ToolKind::Sql,
        }
    }

    /// A suggested directory or tool does not override a rule that selects some of its files or
    /// calls, such as one on `.git` or on an amount.
    fn may_override_rule(&self, PolicyAsk { target, rule }: PolicyAsk) -> bool {
        let own_path = self.rule.fields.path.as_ref().and_then(Matcher::plain);
        let is_conditional = rule.is_some_and(|rule| rule.fields.when.is_some());
        match (&target.what, own_path) {
            (What::Call, _) => !is_conditional,
            _ if self.rule.fields.tool.is_some() => false,
            (What::File(file), Some(own_path)) => {
                let asked_path = rule.and_then(|rule| rule.fields.path.as_ref());
                own_path.text() == file.path
                    || self.has_wildcard
                        && !is_conditional
                        && asked_path.is_none_or(Matcher::is_bare_star)
            }
            _ => true,
        }
    }
}

/// Returns every effect that the shell text `text` may have with no standard input.
pub fn find_text_effects(scene: &Scene, text: &str) -> Effects {
    let script = shell::analyze_text(text, Environment::new(&scene.snapshot.catalog));
    let commands = script.unwrap_or_default().commands.into_iter();
    commands.fold(Effects::NONE, |all, command| all | command.effects | command.possible_effects)
}
