//! One policy: its rules with their hits, and its history.

use std::collections::HashMap;

use maud::{Markup, html};
use serde::Deserialize;

use super::{
    LATEST,
    policies::{Reach, recent_hits},
    trial,
};
use crate::{
    control::{
        dashboard::{
            session::Visit,
            view::{Done, Heading, Text, card, changes, links, number, pager, table, verdict},
        },
        error::Result,
        identity::{Agents, Role},
        rest::extract::{Body, Query},
        service::{HistoryQuery, IfMatch, Tagged},
    },
    policy::{Kind, Name, Order, Rule},
};

const RULES: usize = 200;

#[derive(Deserialize)]
pub struct Wanted {
    name: Name,
    /// The index of the first rule.
    #[serde(default)]
    from: usize,
}

pub async fn page(visit: Visit, Query(Wanted { name, from }): Query<Wanted>) -> Result<Markup> {
    let Visit { service, who } = &visit;
    let Tagged { value: policy, etag } = service.policy(who, &name)?;
    let (recent, mut hits) = (recent_hits(&visit).await?, HashMap::<&str, i64>::new());
    for rule in recent.iter().flatten().filter(|rule| rule.policy == *name) {
        *hits.entry(&rule.id).or_default() += rule.hits;
    }
    let hits_of = |id: &str| match hits.get(id) {
        Some(hits) if id.is_empty() => html! { (number(hits)) },
        Some(hits) => html! { a href=(links::hits(&name, id)) { (number(hits)) } },
        None => html! { @if recent.is_some() { span.muted { "0" } } },
    };
    let mut rules = policy.whole_rules().enumerate().skip(from);
    let rows = html! {
        @for (at, rule) in rules.by_ref().take(RULES) {
            @let id = rule.label(at);
            tr { (cells(&rule, &id)) td.number { (hits_of(&id)) } }
        }
        tr {
            td.verdict {
                (verdict(policy.effective_default()))
            } td.wide.muted { "when no rule matches" } td.number { (hits_of("")) }
        }
    };
    let next = rules.next().map(|(at, _)| at.to_string());
    let order = match policy.effective_order() {
        Order::First => "The first match wins",
        Order::Narrowest => "The narrowest match wins",
        Order::Strictest => "The strictest match wins",
    };
    let about = html! {
        @if let Some(description) = &policy.description { (Text(description)) " · " }
        "In force for " (Reach::of(&visit)?.describe(&name))
        @if policy.observe { " " span.pill { "only observes" } }
    };
    let actions = html! {
        @if who.require_for(Role::Admin, Agents::EVERYONE).is_ok() {
            form method="post" action="/ui/policy/delete"
                data-confirm="Delete this policy? Its history stays." {
                input type="hidden" name="name" value=(name);
                input type="hidden" name="etag" value=(etag);
                button { "Delete" }
            }
            a.button.primary href=(links::editor(Kind::Policy, &name)) { "Edit" }
        }
    };
    let cursor = if from == 0 { String::new() } else { from.to_string() };
    Ok(html! {
        (Heading::new("policies", &name, about).under("Policies", "/ui/policies").with(actions))
        div.columns {
            div {
                (card("Rules", order, html! {
                    (table("rules stacked", &["Action", "Matches", "#Hits in 24 h"], rows))
                    (pager(&cursor, next.as_deref(), |from| links::to("policy", &[("name", &name), ("from", from)])))
                }))
                @if who.agents.is_all() { (history(&visit, &name).await?) }
            }
            div { (trial::form()) }
        }
    })
}

fn cells(rule: &Rule, id: &str) -> Markup {
    let conditions = [
        (if rule.is_regex { "regex" } else { "" }, rule.pattern.as_deref()),
        ("tool", rule.tool.as_deref()),
        ("server", rule.server.as_deref()),
        ("command", rule.command.as_deref()),
        ("access", rule.access.map(|access| access.as_str())),
        ("path", rule.file_path.as_deref()),
        ("host", rule.network_host.as_deref()),
        ("agent", rule.agent_name.as_deref()),
        ("when", rule.when.as_deref()),
    ];
    let notes: Vec<_> =
        [rule.id.as_ref().map(|_| id), rule.description.as_deref()].into_iter().flatten().collect();
    html! {
        td.verdict { @if let Some(action) = rule.action { (verdict(action)) } }
        td.wide {
            div.chips {
                @if conditions.iter().all(|(_, value)| value.is_none()) { "every call" }
                @for (field, value) in conditions { @if let Some(value) = value {
                    span { span.muted { (field) " " } code { (Text(value)) } }
                } }
                @if let Some(priority) = rule.priority { span.pill { "priority " (priority) } }
                @if rule.observe { span.pill { "observes" } }
                @if rule.enabled == Some(false) { span.pill.ask { "disabled" } }
            }
            @if !notes.is_empty() { small { (Text(&notes.join(" · "))) } }
        }
    }
}

async fn history(Visit { service, who }: &Visit, name: &Name) -> Result<Markup> {
    let query = HistoryQuery { policy: Some(name.clone()), limit: LATEST, ..Default::default() };
    let all = html! { a href=(links::to("history", &[("policy", name)])) { "All changes" } };
    Ok(card("History", all, changes::commits(&service.history(who, &query).await?.commits, name)))
}

#[derive(Deserialize)]
pub struct Removal {
    name: Name,
    etag: String,
}

pub async fn delete(visit: Visit, Body(Removal { name, etag }): Body<Removal>) -> Result<Done> {
    let written = visit.service.delete_policy(&visit.who, &name, &IfMatch(Some(etag))).await?;
    let notice = changes::receipt(&visit, &format!("Deleted {name}"), &written, None).await;
    Ok(Done { notice, next: Some("/ui/policies".into()) })
}
