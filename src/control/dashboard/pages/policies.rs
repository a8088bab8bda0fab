//! The list of policies, the settings for everyone, and what observe rules would have done.

use std::collections::HashMap;

use jiff::{SignedDuration, Timestamp};
use maud::{Markup, html};

use super::{Paging, ROWS, trial};
use crate::{
    control::{
        dashboard::{
            session::Visit,
            view::{Heading, Text, calls, card, empty, fact, links, number, pager, table, verdict},
        },
        error::Result,
        identity::{Agents, Role},
        journal::RuleHits,
        rest::extract::Query,
    },
    policy::{Guard, GuardLevel, Kind, Settings, UnknownAgents},
    text::count,
};

pub async fn page(visit: Visit, Query(Paging { cursor }): Query<Paging>) -> Result<Markup> {
    let Visit { service, who } = &visit;
    let (mut policies, settings) = (service.policies(who)?, service.settings(who)?.value);
    policies.retain(|policy| policy.name >= cursor);
    let next = policies.get(ROWS.get()).map(|next| &*next.name);
    let (hits, reach) = (recent_hits(&visit).await?, Reach::of(&visit)?);
    let decided = |policy: &str| {
        let own = hits.iter().flatten().filter(|rule| rule.policy == policy);
        own.map(|rule| rule.hits).sum::<i64>()
    };
    let may_edit = who.require_for(Role::Admin, Agents::EVERYONE).is_ok();
    let actions = html! {
        a.button href="/ui/history" { "History" }
        @if may_edit { a.button.primary href=(links::editor(Kind::Policy, "")) { "New policy" } }
    };
    let rows = html! {
        @for policy in policies.iter().take(ROWS.get()) {
            tr {
                td {
                    (links::policy(&policy.name))
                    @if policy.observe { " " span.pill { "observes" } }
                    @if let Some(description) = &policy.description {
                        small { (Text(description)) }
                    }
                }
                td { (reach.describe(&policy.name)) }
                td.number { (number(policy.rules)) }
                td.number { @if hits.is_some() { (number(decided(&policy.name))) } }
            }
        }
    };
    Ok(html! {
        (Heading::new("policies", "Policies", "Rules on commands, files, hosts and arguments. The strictest verdict wins.").with(actions))
        div.columns {
            div {
                section.card {
                    @if policies.is_empty() {
                        (empty("No policies yet", "Until there is one, only permission lists and the built-in guards stop a call. \
                            Write one here, or keep a file in git and apply it.", Some("sidegate apply policy.yaml")))
                    } @else {
                        (table("", &["Policy", "In force for", "#Rules", "#Hits in 24 h"], rows))
                    }
                    (pager(&cursor, next, |cursor| links::to("policies", &[("cursor", cursor)])))
                }
                @if let Some(hits) = &hits { (observed(hits)) }
                (for_everyone(&settings, may_edit))
            }
            div { (trial::form()) }
        }
    })
}

/// `None` for a token that is bound to agents, since hits count everyone's calls.
pub async fn recent_hits(Visit { service, who }: &Visit) -> Result<Option<Vec<RuleHits>>> {
    if !who.agents.is_all() {
        return Ok(None);
    }
    let since = Timestamp::now() - SignedDuration::from_hours(24);
    service.journal.rule_hits(who, since).await.map(Some)
}

/// Who selects each policy, as far as the visitor may know.
pub struct Reach {
    settings: Settings,
    /// The first agent or pattern that selects a policy, and how many do.
    agents: HashMap<String, (String, usize)>,
}

impl Reach {
    pub fn of(Visit { service, who }: &Visit) -> Result<Self> {
        let (catalog, mut agents) = (service.catalog(), HashMap::new());
        for agent in catalog.items(Kind::Agent) {
            for policy in agent.uses().filter(|_| who.agents.meets(&agent.name)) {
                agents.entry(policy.to_string()).or_insert_with(|| (agent.name.clone(), 0)).1 += 1;
            }
        }
        Ok(Self { settings: service.settings(who)?.value, agents })
    }

    pub fn describe(&self, policy: &str) -> Markup {
        let Settings { uses, users, .. } = &self.settings;
        if uses.iter().any(|used| **used == *policy) {
            return html! { "everyone" };
        }
        let users = users.values().filter(|user| user.uses.iter().any(|used| **used == *policy));
        let (users, agents) = (users.count(), self.agents.get(policy));
        html! {
            @if let Some((first, all)) = agents {
                (links::agent(first))
                @if *all > 1 { " and " (number(all - 1)) " more" } @if users > 0 { ", and " }
            }
            @if users > 0 { (count(users, "user")) }
            @else if agents.is_none() {
                span.pill.ask title="It decides nothing until a `use` selects it" { "nobody yet" }
            }
        }
    }
}

fn observed(hits: &[RuleHits]) -> Markup {
    let mut observed: Vec<_> = hits.iter().filter(|rule| rule.observed).collect();
    observed.sort_by_key(|rule| std::cmp::Reverse((rule.verdict, rule.hits)));
    card(
        "What observe rules would have done",
        "Last 24 hours",
        html! {
            @if observed.is_empty() {
                (empty(
                    "Nothing was observed",
                    "Add this to a rule or a policy to see what it would do before it decides anything.",
                    Some("observe: true"),
                ))
            } @else {
                (table("", &["Rule", "Would say", "#Calls"], html! {
                    @for rule in observed.iter().take(ROWS.get()) { tr {
                        td { (calls::rule_name(&rule.policy, &rule.id)) }
                        td { (verdict(rule.verdict)) }
                        td.number {
                            a href=(links::hits(&rule.policy, &rule.id)) { (number(rule.hits)) }
                        }
                    } }
                }))
            }
        },
    )
}

fn for_everyone(settings: &Settings, may_edit: bool) -> Markup {
    let edit = html! { @if may_edit { a href=(links::editor(Kind::Settings, "")) { "Edit" } } };
    card(
        "Settings for everyone",
        edit,
        html! {
            dl.body.facts {
                div { dt { "Policies" } dd.chips {
                    @if settings.uses.is_empty() { span.muted { "none" } }
                    @for policy in settings.uses.iter() { (links::policy(policy)) }
                } }
                (fact("Unknown agents", settings.unknown_agents.unwrap_or(UnknownAgents::Open).as_str()))
                div { dt { "Guards" } dd.chips {
                    @for guard in Guard::ALL {
                        @match settings.guards.get(guard) {
                            None | Some(GuardLevel::Ask) => span.pill { (guard) },
                            Some(level) => span.pill.ask { (guard) ": " (level) },
                        }
                    }
                } }
            }
        },
    )
}
