//! Weighs the findings on a call: the strictest wins, and modes and approvals may settle an ask.

use std::fmt::{self, Display};

use super::{
    grants::Applicable,
    judge::{About, Cause, Finding, Findings},
    matcher::{Matcher, Pattern},
    policy::Policy,
    question::{self, Keys},
    rule::Rule,
    scene::Scene,
};
use crate::{
    policy::{Decision, Entry, Guard, Mode, Permission, RuleName, Source, ToolKind, Verdict},
    shell::Evidence,
    target::{Target, What},
    text::{self, Quoted},
};

pub fn decide(scene: &Scene, mut findings: Findings) -> Decision {
    let strictest = findings.objections.iter().map(|finding| finding.verdict).max();
    let mut decision =
        match findings.objections.iter().find(|finding| Some(finding.verdict) == strictest) {
            None => allowed(scene, &findings),
            Some(refusal) if refusal.verdict > Verdict::Ask => refused(scene, refusal),
            Some(_) => asked(scene, &mut findings),
        };
    decision.permission = scene.permission.as_ref().map(|(allowed, entry)| {
        let (tool, server) = entry
            .clone()
            .map_or((None, None), |entry| (Some(entry.tool.into()), entry.server.map(Into::into)));
        Permission { allowed: *allowed, tool, server }
    });
    decision.observed = findings.observed;
    decision.effects = scene.targets.get_effects();
    decision.secret_values = Some(scene.targets.find_secret_values());
    decision
}

fn allowed(scene: &Scene, findings: &Findings) -> Decision {
    let (source, reason) = match (&scene.permission, findings.allowed_by) {
        (_, Some((policy, rule))) => {
            (Source::Rule, sentence(format_args!("Allowed by {}.", Named(policy, rule))))
        }
        (Some(_), None) => (Source::Permissions, "The agent's permissions allow this call.".into()),
        (None, None) if scene.policies.is_empty() => {
            (Source::Default, "No permission list or policy limits this agent.".into())
        }
        (None, None) => (Source::Default, "No rule stands against this call.".into()),
    };
    let rule = findings.allowed_by.map(|(policy, rule)| name(policy, Some(rule)));
    Decision { rule, ..Decision::new(Verdict::Allow, source, reason) }
}

fn refused(scene: &Scene, refusal: &Finding) -> Decision {
    let reason = match (&refusal.cause, &scene.permission) {
        (Cause::Permissions, Some((_, entry))) => by_permissions(scene, entry.as_ref()),
        _ if refusal.verdict == Verdict::Quarantine => sentence(format_args!(
            "The agent is quarantined until an operator releases it, because {}.",
            Clause(scene, refusal)
        )),
        _ => sentence(format_args!("Denied because {}.", Clause(scene, refusal))),
    };
    Decision {
        rule: rule_of(refusal),
        ..Decision::new(refusal.verdict, source_of(refusal), reason)
    }
}

fn by_permissions(scene: &Scene, entry: Option<&Entry>) -> String {
    let tool = Quoted(scene.tool);
    match entry {
        Some(entry) => sentence(format_args!(
            "The agent's permissions refused {tool}: the deny entry {} covers it.",
            Quoted(&entry.tool)
        )),
        None => sentence(format_args!(
            "The agent's permissions refused {tool}: no allow entry covers it."
        )),
    }
}

fn asked(scene: &Scene, findings: &mut Findings) -> Decision {
    let asks = &mut findings.objections;
    asks.retain(|ask| !mode_lifts(scene, ask));
    asks.sort_by_key(|ask| match ask.cause {
        Cause::Condition(..) | Cause::PossibleMatch(..) => (0, None),
        Cause::Guard(guard, _) => (1, Some(guard)),
        Cause::Unreadable => (2, None),
        _ => (3, None),
    });
    let (keys, grants) = (Keys::new(scene), Applicable::to(scene));
    if let Some(refusal) = grants.refusal(&keys, asks) {
        return refusal.decision();
    }
    let mut approval = None;
    asks.retain(|ask| {
        grants.approval(&keys, ask).map(|grant| approval.get_or_insert(grant)).is_none()
    });
    let Some(first) = asks.first() else {
        let by_mode = || {
            Decision::new(
                Verdict::Allow,
                Source::Mode,
                format!("The mode {} allows what would ask.", scene.mode),
            )
        };
        return approval.map_or_else(by_mode, |grant| grant.decision());
    };

    // An approval covers every ask, so the approver is told of more than the first.
    const SHOWN: usize = 3;
    let mut clauses: Vec<_> =
        asks.iter().take(SHOWN).map(|ask| Clause(scene, ask).to_string()).collect();
    clauses.dedup();
    clauses.extend((asks.len() > SHOWN).then(|| format!("{} more", asks.len() - SHOWN)));
    let because = clauses.join("; and ");
    let decision = if scene.is_in(Mode::DontAsk) {
        Decision::new(
            Verdict::Deny,
            Source::Mode,
            format!("Denied in the mode dont_ask, as it needs approval because {because}."),
        )
    } else {
        Decision::new(Verdict::Ask, source_of(first), format!("Needs approval because {because}."))
    };
    Decision {
        rule: asks.iter().find_map(rule_of),
        guard: asks.iter().find_map(|ask| {
            if let Cause::Guard(guard, _) = ask.cause { Some(guard) } else { None }
        }),
        question: Some(Box::new(question::about(&keys, asks))),
        ..decision
    }
}

fn mode_lifts(scene: &Scene, ask: &Finding) -> bool {
    match (scene.mode, &ask.cause) {
        (_, Cause::PossibleMatch(_, rule, _)) if rule.action > Verdict::Ask => false,
        (Mode::AcceptEdits, Cause::Rule(..) | Cause::PossibleMatch(..)) => {
            scene.targets.kind == ToolKind::Write
        }
        (Mode::BypassPermissions, Cause::Condition(..) | Cause::Guard(Guard::Myself, _)) => false,
        // What cannot be seen could be what a deny names.
        (Mode::BypassPermissions, Cause::Guard(Guard::Expansion, _) | Cause::Unreadable) => {
            !scene.enforced().any(|policy| policy.denies_by_text)
        }
        (Mode::BypassPermissions, _) => true,
        _ => false,
    }
}

fn source_of(finding: &Finding) -> Source {
    match finding.cause {
        Cause::Permissions | Cause::UnnamedAgent | Cause::UnknownAgent => Source::Permissions,
        Cause::TooLarge | Cause::Unreadable => Source::Invalid,
        Cause::PlanMode => Source::Mode,
        Cause::Rule(..) | Cause::PossibleMatch(..) | Cause::Condition(..) => Source::Rule,
        Cause::Guard(..) => Source::Guard,
    }
}

fn rule_of(finding: &Finding) -> Option<RuleName> {
    match finding.cause {
        Cause::Rule(policy, rule) => Some(name(policy, rule)),
        Cause::Condition(policy, rule, _) | Cause::PossibleMatch(policy, rule, _) => {
            Some(name(policy, Some(rule)))
        }
        _ => None,
    }
}

fn name(policy: &Policy, rule: Option<&Rule>) -> RuleName {
    RuleName {
        policy: policy.name.clone(),
        id: rule.map(|rule| rule.id.clone()).unwrap_or_default(),
    }
}

/// Returns how to change a call so that `target` can no longer match `rule`.
fn suggest_correction(rule: &Rule, target: &Target) -> String {
    let pattern = rule.fields.path.as_ref().and_then(Matcher::plain).map(Pattern::text);
    match (&target.what, pattern) {
        _ if target.evidence == Evidence::CodeLiteral => {
            "remove that string from the inline code".into()
        }
        (What::File(file), Some(pattern))
            if file.set.glob.is_none() || file.path.contains("**") =>
        {
            format!(
                "exclude {}, or name the files",
                Quoted(pattern.trim_start_matches("./").trim_end_matches("/*"))
            )
        }
        (What::File(_), _) => "name the files".into(),
        _ if rule.fields.effects.is_some() => {
            "write the command or the SQL out, in standard syntax".into()
        }
        _ => "name the operands, without a glob".into(),
    }
}

/// As `format!`, in one allocation.
fn sentence(parts: fmt::Arguments) -> String {
    let mut text = String::with_capacity(160);
    fmt::write(&mut text, parts).unwrap_or_default();
    text
}

/// A rule with its policy and description.
struct Named<'a>(&'a Policy, &'a Rule);

impl Display for Named<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self(policy, rule) = self;
        write!(out, "rule {} of policy {}", Quoted(&rule.id), Quoted(&policy.name))?;
        let description = rule
            .description
            .as_deref()
            .map(|text| text::cut(text.trim(), 1024).trim_end_matches('.'));
        description.into_iter().try_for_each(|text| write!(out, " ({})", text::visible(text)))
    }
}

/// A finding as the end of "… because".
pub struct Clause<'a>(pub &'a Scene<'a>, pub &'a Finding<'a>);

impl Display for Clause<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self(scene, finding) = self;
        let subject = || match finding.about {
            About::Call | About::Target(Target { what: What::Call, .. }) => scene.tool.into(),
            About::Target(target) => target.what.to_string(),
            About::Folder(folder) => folder.into(),
        };
        match &finding.cause {
            Cause::Permissions => out.write_str("the agent's permissions refuse the tool"),
            Cause::UnnamedAgent => {
                out.write_str("the call names no agent, and the policy names some")
            }
            Cause::UnknownAgent => write!(
                out,
                "the agent {} has no permissions, and unknown agents are refused",
                Quoted(scene.agent)
            ),
            Cause::TooLarge => scene.too_large.iter().try_for_each(|limit| write!(out, "{limit}")),
            Cause::PlanMode if matches!(scene.targets.kind, ToolKind::Shell | ToolKind::Sql) => {
                out.write_str("the mode is plan, and the call is not known to only read")
            }
            Cause::PlanMode => write!(
                out,
                "the mode is plan, and {} is not a tool that only reads",
                Quoted(scene.tool)
            ),
            Cause::Rule(policy, Some(rule)) => {
                write!(out, "{} matches {}", Quoted(&subject()), Named(policy, rule))
            }
            Cause::Rule(policy, None) => write!(
                out,
                "no rule of policy {} allows {}",
                Quoted(&policy.name),
                Quoted(&subject())
            ),
            Cause::PossibleMatch(policy, rule, target) => {
                let subject = if target.what == What::Call {
                    scene.tool.into()
                } else {
                    target.what.to_string()
                };
                write!(
                    out,
                    "{} may match {}; {}",
                    Quoted(&subject),
                    Named(policy, rule),
                    suggest_correction(rule, target)
                )
            }
            Cause::Condition(policy, rule, cause) => {
                write!(out, "the condition of {} failed: {cause}", Named(policy, rule))
            }
            Cause::Guard(guard, why) => write!(out, "{why} (the {guard} guard)"),
            Cause::Unreadable => {
                out.write_str(scene.targets.unreadable.as_deref().unwrap_or_default())
            }
        }
    }
}
