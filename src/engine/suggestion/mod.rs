//! Derives the patterns that an approver is offered from the targets that asked.

mod command;
mod path;

use indexmap::IndexSet;

use super::{
    approved_pattern::{ApprovedPattern, PolicyAsk},
    judge::Finding,
    question::depends_on_input,
    scene::Scene,
};
use crate::{
    limits,
    policy::{Suggestion, ToolKind, Verdict},
    target::{Target, What},
    text,
};

/// Returns patterns that together override all of `asks`, or else the call itself.
pub fn suggest_for_asks(scene: &Scene, asks: &[Finding]) -> Suggestion {
    suggest(scene, asks.iter().map(PolicyAsk::from_finding))
}

/// Returns the suggestion for a call that does not ask, as if a default asked about each target.
pub fn suggest_for_call(scene: &Scene) -> Suggestion {
    let targets = scene.targets.all.iter().filter(|target| target.is_fully_evaluated());
    let is_resolved = scene.targets.unknown.is_none() && scene.targets.unreadable.is_none();
    suggest(scene, targets.map(|target| is_resolved.then_some(PolicyAsk { target, rule: None })))
}

/// An element of `asks` is `None` if no pattern can override it.
fn suggest<'a>(scene: &Scene, asks: impl Iterator<Item = Option<PolicyAsk<'a>>>) -> Suggestion {
    let asks: Option<Vec<_>> = asks.collect();
    let patterns = asks
        .filter(|asks| (1..=limits::REMEMBERED_TARGETS).contains(&asks.len()))
        .and_then(|asks| asks.into_iter().map(|ask| list_patterns(scene, ask).next()).collect());
    let text = patterns.map(|patterns: IndexSet<_>| Vec::from_iter(patterns).join("\n"));
    match text.filter(|text| text.len() <= limits::PATTERN_BYTES) {
        Some(pattern) => Suggestion { pattern, literal: false },
        None => Suggestion {
            pattern: text::cut(&format_call(scene), limits::PATTERN_BYTES).into(),
            literal: true,
        },
    }
}

/// Returns the candidates that override `ask`, from the general to the exact.
pub fn list_patterns(scene: &Scene, ask: PolicyAsk) -> impl Iterator<Item = String> {
    let candidates = match (&ask.target.what, scene.targets.kind) {
        (What::Call, ToolKind::Other) if !scene.tool.contains('*') => {
            [Some(format!("tool:{}", scene.tool)), None]
        }
        (What::Call, _) => [None, None],
        (What::Command(command), _) if depends_on_input(scene, command) => [None, None],
        (What::Command(command), _) => command::list_candidates(scene, command, ask.rule),
        (What::File(file), _) => path::list_candidates(&scene.places, file),
        (What::Host(host), _) => {
            [(!host.name.contains('*')).then(|| format!("fetch:{host}")), None]
        }
    };
    candidates.into_iter().flatten().filter(move |text| {
        ApprovedPattern::compile(text, Verdict::Allow, true)
            .is_ok_and(|pattern| pattern.overrides(scene, ask))
    })
}

fn format_call(scene: &Scene) -> String {
    match (&scene.targets.script, &scene.targets.all[..]) {
        (Some(script), _) => format!("bash:{}", script.replace('\0', " ")),
        (None, [Target { what, .. }])
            if *what != What::Call && scene.targets.kind != ToolKind::Other =>
        {
            what.to_string()
        }
        _ => format!("tool:{}", scene.tool),
    }
}
