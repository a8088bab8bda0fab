//! Which tools a model need not be shown.

use jiff::Timestamp;

use super::{
    Snapshot,
    judge::Findings,
    observe,
    policy::Policy,
    rule::Rule,
    scene::{Scene, with_scene},
};
use crate::{
    policy::{Access, Call, Order, ToolKind, Verdict},
    shell::Evidence,
    target::{Target, What},
};

impl Snapshot {
    /// Whether it is plain that every call to the tool would be denied. The arguments are not read.
    pub fn hides(&self, call: &Call) -> bool {
        let hidden = |scene: &Scene| {
            let violations = Findings::on_tool(scene).objections;
            if scene.is_observed() {
                return violations.iter().any(observe::is_enforced);
            }
            !violations.is_empty()
                || scene.enforced().any(|policy| denies_whole_tool(policy, scene))
        };
        with_scene(self, call, Timestamp::UNIX_EPOCH, hidden).unwrap_or(true)
    }
}

fn denies_whole_tool(policy: &Policy, scene: &Scene) -> bool {
    let kind = scene.targets.kind;
    let applies = |rule: &&Rule| !rule.observe && rule.matches_caller(scene);
    // Each call to a shell or a database has its own effects.
    let has_tool_effects = |rule: &Rule| {
        let call = Target::new(What::Call, Evidence::Explicit, scene.description.effects);
        rule.fields.effects.is_none()
            || !matches!(kind, ToolKind::Shell | ToolKind::Sql) && rule.matches(scene, &call)
    };
    let is_blanket = |rule: &Rule| {
        rule.fields.when.is_none()
            && has_tool_effects(rule)
            && (!rule.names_subject() || rule.covers_kind(kind))
    };
    let on_call: Vec<_> = policy.rules.candidates(scene, &What::Call).filter(applies).collect();
    let mut blanket_rules = on_call.iter().copied().filter(|rule| is_blanket(rule)).collect();
    policy.remove_weaker_variant_matches(&mut blanket_rules, scene);
    let winner = policy.winner(&blanket_rules);
    let beats_winner = |rule: &Rule| {
        winner.is_none_or(|winner| {
            !policy.outranks(winner, rule)
                && (rule.priority > winner.priority
                    || policy.order == Order::First
                    || policy.order == Order::Narrowest && winner.is_wider_than(rule))
        })
    };
    // A deny whose condition fails only asks, but it does not displace the winner.
    let is_exception = |rule: &Rule| {
        rule.action < Verdict::Deny
            && !is_blanket(rule)
            && could_meet(rule, kind)
            && beats_winner(rule)
    };
    policy.verdict(winner) >= Verdict::Deny
        && !on_call.iter().any(|rule| is_exception(rule))
        && !policy.rules.with_subject().any(|rule| is_exception(rule) && applies(&rule))
}

/// Whether a tool of this kind could have a target that the rule names.
fn could_meet(rule: &Rule, kind: ToolKind) -> bool {
    let on_path = |accesses: &[Option<Access>]| {
        rule.fields.path.is_some() && accesses.iter().any(|&access| rule.meets(access))
    };
    !rule.names_subject()
        || match kind {
            ToolKind::Shell => rule.fields.command.is_some(),
            ToolKind::Read => on_path(&[Some(Access::Read)]),
            ToolKind::Write => on_path(&[Some(Access::Write), Some(Access::Delete)]),
            ToolKind::Delete => on_path(&[Some(Access::Delete)]),
            ToolKind::Move => rule.fields.path.is_some(),
            ToolKind::Fetch => rule.fields.host.is_some(),
            ToolKind::Sql => false,
            ToolKind::Other => rule.fields.host.is_some() || on_path(&[None]),
        }
}
