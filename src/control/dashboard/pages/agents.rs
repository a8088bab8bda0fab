//! The list of agents.

use std::collections::BTreeSet;

use maud::{Markup, html};

use super::ROWS;
use crate::{
    control::{
        dashboard::{
            session::Visit,
            view::{Heading, Sentence, Text, ago, card, empty, links, number, pager, table},
        },
        error::Result,
        identity::Role,
        rest::extract::Query,
        service::{AgentQuery, AgentSummary, Limit, Quarantined},
    },
    journal::Filter,
    pattern::star,
    policy::{Kind, Name},
    text::count,
};

const SHOWN_QUARANTINES: usize = 10;

pub async fn page(visit: Visit, Query(query): Query<AgentQuery>) -> Result<Markup> {
    let (Visit { service, who }, query) = (&visit, AgentQuery { limit: ROWS, ..query });
    let (found, search) = (service.agents(who, &query)?, query.search.trim());
    let total = service.status(who).await?.agents;
    let unlisted = match (search, &*query.cursor) {
        ("", "") => unlisted(&visit).await?,
        _ => BTreeSet::new(),
    };
    let add = html! {
        @if who.role.includes(Role::Lists) {
            form.inline action="/ui/agent" {
                input name="name" aria-label="Name of a new agent" placeholder="New agent's name"
                required;
                button { "Add agent" }
            }
        }
    };
    let address = |cursor: &str| links::to("agents", &[("search", search), ("cursor", cursor)]);
    Ok(html! {
        (Heading::new("agents", "Agents", "Which tools each agent may call, and the policies that bind it.").with(add))
        div #quarantines data-live { (quarantines(&service.quarantines(who)?)) }
        section.card {
            header {
                form.search action="/ui/agents" role="search" data-filter {
                    input type="search" name="search" value=(search) aria-label="Search agents"
                        placeholder="Search by name" aria-keyshortcuts="/";
                }
                span.aside { (number(total)) " in the policy" }
            }
            div #results {
                @if !found.agents.is_empty() {
                    (table("agents", &["Agent", "Permission lists", "#Allow", "#Deny", "Own policies", "Mode"],
                        html! { @for agent in &found.agents { (row(agent)) } }))
                } @else if let Ok(name) = search.parse::<Name>() {
                    div.empty {
                        h2 { "No agent matches" }
                        p { a href=(links::item(Kind::Agent, &name)) {
                            "Open “" (Text(&name)) "” anyway"
                        }
                            " to see its calls or give it lists." }
                    }
                } @else {
                    (empty("No agents yet",
                        "An agent that the policy does not name may call any tool. Add one to give it \
                         an allow list, or apply a policy file.",
                        Some("sidegate apply policy.yaml")))
                }
                (pager(&query.cursor, found.next_cursor.as_deref(), address))
            }
        }
        @if !unlisted.is_empty() {
            (card("Seen in recent calls", "No lists or settings of their own", html! {
                div.body.chips { @for name in &unlisted { (links::agent(name)) } }
            }))
        }
    })
}

/// The agents that have called lately and are not in the list.
async fn unlisted(Visit { service, who }: &Visit) -> Result<BTreeSet<String>> {
    let recent = service.journal.page(who, &Filter::default(), Limit::default(), None).await?;
    let (catalog, callers) =
        (service.catalog(), recent.entries.into_iter().map(|entry| entry.agent));
    Ok(callers.filter(|name| catalog.agent(name).is_none()).collect())
}

fn quarantines(held: &[Quarantined]) -> Markup {
    html! {
        @if !held.is_empty() {
            section.notice.quarantine {
                strong { (count(held.len(), "quarantine")) " in force" }
                ul.rows {
                    @for held in held.iter().rev().take(SHOWN_QUARANTINES) {
                        li {
                            span {
                                (links::agent(&held.agent)) ": " (Sentence(&held.reason))
                                span.muted { " · by " (Text(&held.by)) }
                            } (ago(held.at))
                        }
                    }
                }
                @if held.len() > SHOWN_QUARANTINES { p { "These are the newest." } }
            }
        }
    }
}

fn row(agent: &AgentSummary) -> Markup {
    html! {
        tr {
            td {
                (links::agent(&agent.name))
                @if agent.quarantined { " " span.pill.dot.quarantine { "quarantined" } }
            }
            td {
                @if star::is_pattern(&agent.name) { span.muted { "shared settings" } }
                @else if agent.closed { span.pill { "closed" } }
                @else { span.pill.ask { "open" } }
            }
            @for entries in [agent.allow_entries, agent.deny_entries] {
                td.number { @if agent.closed { (entries) } }
            }
            td { div.chips { @for policy in &agent.uses { (links::policy(policy)) } } }
            td { @if let Some(mode) = agent.mode { code { (mode) } } }
        }
    }
}
