//! Calls and their decisions.

use maud::{Markup, html};
use serde_json::value::RawValue;

use super::{Sentence, Text, links, moment, table, verdict};
use crate::{
    engine::Explanation,
    journal::Entry,
    policy::{Decision, Mode, Named, Permission, RuleName},
    text::cut,
};

/// Bytes of arguments in a row. The entry's own page has them all.
const GLIMPSE_BYTES: usize = 160;

pub fn tool(tool: &str, server: &str) -> Markup {
    html! {
        span.tool { (Text(tool)) }
        @if !server.is_empty() { span.muted { " on " (Text(server)) } }
    }
}

/// The tool and the start of its arguments, as a link to the entry.
pub fn glimpse(entry: &Entry) -> Markup {
    let address = links::to("decision", &[("id", &entry.decision_id)]);
    html! {
        a.glimpse href=(address) { (tool(&entry.tool, &entry.server)) " " (start_of(&entry.args)) }
    }
}

/// A lone text argument, such as a command, stands bare.
pub fn start_of(arguments: &RawValue) -> Markup {
    let members = serde_json::from_str::<Named<&RawValue, String>>(arguments.get()).ok();
    let text = match members.as_ref().map(|members| (members.len(), members.first())) {
        Some((0, _)) => String::new(),
        Some((1, Some((_, only)))) if let Ok(text) = serde_json::from_str(only.get()) => text,
        _ => arguments.get().into(),
    };
    let start = cut(&text, GLIMPSE_BYTES);
    html! { code { (Text(start)) @if start.len() < text.len() { "…" } } }
}

pub fn decisions(entries: &[Entry], with_agent: bool) -> Markup {
    let rows = html! {
        @for entry in entries {
            tr {
                td.when { (moment(entry.time, "clock")) }
                td.verdict { (verdict(entry.verdict)) }
                @if with_agent { td.clip.who { (links::agent(&entry.agent)) } }
                td.clip.call { (glimpse(entry)) }
                td.clip.why { (Text(&entry.decided_by())) }
            }
        }
    };
    let mut headings = vec!["Time", "Verdict", "Agent", "Call", "Decided by"];
    headings.retain(|&heading| with_agent || heading != "Agent");
    table("decisions", &headings, rows)
}

/// The verdict, its reason, and each thing that had a say.
pub fn outcome(decision: &Decision) -> Markup {
    let Decision { permission, rule, guard, observed, approval, .. } = decision;
    html! {
        div class={ "outcome " (decision.verdict) } {
            (verdict(decision.verdict)) p { (Sentence(&decision.reason)) }
        }
        dl.facts {
            @if let Some(permission) = permission {
                div { dt { "Permission lists" } dd { (listed(permission)) } }
            }
            @if let Some(RuleName { policy, id }) = rule {
                div { dt { "Rule" } dd { (rule_name(policy, id)) } }
            }
            @if !decision.effects.is_empty() { div { dt { "Effects" } dd { (decision.effects) } } }
            @if let Some(guard) = guard { div { dt { "Guard" } dd { code { (guard) } } } }
            @if let Some(approval) = approval {
                div { dt { "Approval" } dd {
                    a href=(links::to("approval", &[("id", &approval.id)])) {
                        @if approval.answered_by.is_empty() { "Opened by this call" }
                        @else { "Answered by " (Text(&approval.answered_by)) }
                    }
                } }
            }
            @for seen in observed {
                div {
                    dt { "Observed" } dd {
                        (rule_name(&seen.policy, &seen.id)) " would say " (verdict(seen.verdict))
                    }
                }
            }
        }
    }
}

fn listed(Permission { allowed, tool: entry, server }: &Permission) -> Markup {
    html! {
        @if let Some(entry) = entry {
            @if *allowed { "Allowed by " } @else { "Denied by " }
            (tool(entry, server.as_deref().unwrap_or_default()))
        } @else { "No allow entry covers this tool" }
    }
}

/// With no policy it is a guard, and with no id the policy's default.
pub fn rule_name(policy: &str, id: &str) -> Markup {
    html! {
        @if policy.is_empty() {
            @if id == crate::policy::Agent::OBSERVED_ID { "observed " } @else { "guard " }
        } @else { (links::policy(policy)) span.muted { " / " } }
        @if id.is_empty() { "its default" } @else { code { (Text(id)) } }
    }
}

/// Each target of a call, and what each policy said of it.
pub fn reasoning(explanation: &Explanation) -> Markup {
    html! {
        ul.reasoning {
            @for target in &explanation.targets {
                li {
                    p {
                        code.target { (Text(&target.target)) }
                        @if target.implied { " " span.pill { "implied" } }
                    }
                    @for (spelling, harmless) in &target.spellings {
                        p.hint {
                            "Also spelled " code { (Text(spelling)) }
                            @if !harmless { ", for ask and deny rules only" }
                        }
                    }
                    @if target.policies.is_empty() {
                        p.hint { "No policy is in force for this call." }
                    }
                    @for policy in &target.policies {
                        div.said {
                            span {
                                @if let Some(said) = policy.verdict { (verdict(said)) } @else { span.pill { "abstains" } }
                            }
                            div {
                                (links::policy(&policy.policy))
                                span.muted { ": " (Text(&policy.why)) }
                                @for rule in &policy.rules {
                                    p.hint {
                                        code { (Text(&rule.id)) } " (" (rule.action) ") "
                                        (Sentence(&rule.fate))
                                    }
                                }
                            }
                        }
                    }
                }
            }
            @for objection in &explanation.objections { li { (Sentence(objection)) } }
            @if explanation.mode != Mode::Default {
                li { p { "The mode is " code { (explanation.mode) } "." } }
            }
        }
    }
}
