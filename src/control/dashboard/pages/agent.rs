//! One agent: its lists, settings, sidecars and recent decisions, and its quarantine.

use std::time::Duration;

use http::StatusCode;
use maud::{Markup, html};
use serde::Deserialize;

use super::{ByName, LATEST};
use crate::{
    control::{
        dashboard::{
            edit,
            session::Visit,
            view::{
                Done, Heading, Sentence, Text, ago, calls, card, changes, empty, fact, links,
                sidecars,
            },
        },
        error::Result,
        identity::Role,
        rest::extract::{Body, Query},
        service::{Quarantined, SidecarQuery},
    },
    journal::Filter,
    pattern::star,
    policy::{Agent, Kind, Name},
};

pub async fn page(visit: Visit, Query(ByName { name }): Query<ByName>) -> Result<Markup> {
    let Visit { service, who } = &visit;
    let (patterns, quarantines) = match service.agent(who, &name) {
        Ok(found) => (found.value.patterns, found.value.quarantines),
        // The policy need not name an agent for it to call, or to be stopped.
        Err(error) if error.status == StatusCode::NOT_FOUND => Default::default(),
        Err(error) => return Err(error),
    };
    let may = |role| who.require_for(role, &name).is_ok();
    let (is_pattern, catalog) = (star::is_pattern(&name), service.catalog());
    let filter = Filter { agent: name.to_string(), ..Filter::default() };
    let recent = service.journal.page(who, &filter, LATEST, None).await?.entries;
    let about = html! {
        div #standing data-live {
            @if !quarantines.is_empty() {
                span.pill.dot.quarantine { "quarantined" }
                " Every call is stopped until an admin releases it."
            } @else if is_pattern { "Settings for every agent that this pattern matches." }
            @else if catalog.is_open(&name) {
                span.pill.ask { "open" }
                " Its lists are empty, so only policies and guards can stop a call."
            } @else if catalog.agent(&name).is_some() {
                span.pill { "closed" }
                " A call passes only if an allow entry covers it and no deny entry does."
            } @else {
                span.pill.deny { "unknown" }
                " The policy denies every call of an agent that it does not name."
            }
        }
    };
    let history = html! {
        @if may(Role::Viewer) {
            a.button href=(links::to("history", &[("agent", &name)])) { "History" }
        }
    };
    Ok(html! {
        (Heading::new("agents", &name, about).under("Agents", "/ui/agents").with(history))
        div.columns {
            div {
                @if !is_pattern {
                    (edit::lists::form(&name, &service.permissions(who, &name)?, may(Role::Lists)))
                }
                (card("Recent decisions", html! {
                    a href=(links::to("journal", &[("agent", &name)])) { "Open in the journal" }
                }, html! {
                    div #recent data-live {
                        @if recent.is_empty() {
                            (empty(
                                "No calls yet",
                                "Each decision shows here as its sidecar reports it.",
                                None,
                            ))
                        } @else { (calls::decisions(&recent, is_pattern)) }
                    }
                }))
            }
            div {
                @if !is_pattern && (may(Role::Approver) || !quarantines.is_empty()) {
                    (card("Quarantine", "", html! {
                        div.body #quarantine data-live {
                            (restraint(&name, &quarantines, may(Role::Admin)))
                        }
                    }))
                }
                (settings(&visit, &name, &patterns)?)
                @if may(Role::Viewer) { (serving(&visit, &name).await?) }
            }
        }
    })
}

fn restraint(name: &str, quarantines: &[Quarantined], may_release: bool) -> Markup {
    html! {
        @for held in quarantines {
            div.notice.quarantine {
                strong { (Sentence(&held.reason)) } p { "By " (Text(&held.by)) ", " (ago(held.at)) }
            }
        }
        @if quarantines.is_empty() {
            form.stack method="post" action="/ui/agent/quarantine" {
                input type="hidden" name="name" value=(name);
                p.hint {
                    "Stops every call of this agent, at every sidecar, until an admin releases it."
                }
                div.inline {
                    input name="reason" aria-label="Reason" placeholder="Reason";
                    button.danger { "Quarantine" }
                }
                div.answer role="alert" {}
            }
        } @else if may_release {
            form.stack method="post" action="/ui/agent/release"
                data-confirm="Release this agent? Its calls will be decided as before." {
                input type="hidden" name="name" value=(name);
                button { "Release" }
                div.answer role="alert" {}
            }
        } @else { p.hint { "Only an admin can release it." } }
    }
}

/// What holds for the agent, whether it is set for everyone, by a pattern or under its own name.
fn settings(Visit { service, who }: &Visit, name: &Name, patterns: &[String]) -> Result<Markup> {
    let (catalog, everyone) = (service.catalog(), service.settings(who)?.value);
    let sources = [&**name].into_iter().chain(patterns.iter().map(String::as_str));
    let layers: Vec<_> = sources.filter_map(|from| Some((from, catalog.agent(from)?))).collect();
    let first =
        |value: fn(&Agent) -> Option<&str>| layers.iter().find_map(|(_, layer)| value(layer));
    let edit = html! {
        @if who.require_for(Role::Admin, name).is_ok() {
            a href=(links::editor(Kind::Agent, name)) { "Edit" }
        }
    };
    let uses_none =
        everyone.uses.is_empty() && layers.iter().all(|(_, layer)| layer.uses.is_empty());
    Ok(card(
        "Policies and settings",
        edit,
        html! {
            dl.body.facts {
                div { dt { "Policies" } dd {
                    @if uses_none { span.muted { "none" } }
                    @for policy in everyone.uses.iter() {
                        p { (links::policy(policy)) span.muted { " for everyone" } }
                    }
                    @for (from, layer) in &layers { @for policy in layer.uses.iter() {
                        p {
                            (links::policy(policy))
                            @if **from != **name { span.muted { " from " (Text(from)) } }
                        }
                    } }
                } }
                (fact("Mode", first(|layer| layer.mode.map(|mode| mode.as_str())).unwrap_or("default")))
                @if layers.iter().find_map(|(_, layer)| layer.observe) == Some(true) {
                    (fact("Enforcement", "observe only: lists, rules and guards stop no call"))
                }
                (fact("Workspace", first(|layer| layer.workspace.as_deref()).unwrap_or_default()))
                (fact("User", first(|layer| layer.user.as_deref()).unwrap_or_default()))
                (fact("Home", first(|layer| layer.home.as_deref()).unwrap_or_default()))
                @if !patterns.is_empty() {
                    div {
                        dt { "Shares" } dd.chips {
                            @for pattern in patterns { (links::agent(pattern)) }
                        }
                    }
                }
            }
        },
    ))
}

async fn serving(Visit { service, who }: &Visit, name: &str) -> Result<Markup> {
    let query = SidecarQuery { agent: Some(name.into()), limit: LATEST, cursor: String::new() };
    let found = service.sidecars(who, &query).await?.sidecars;
    let all = html! { a href=(links::to("fleet", &[("agent", name)])) { "Open in Fleet" } };
    Ok(card(
        "Sidecars",
        all,
        html! {
            div.body #sidecars data-live {
                @if found.is_empty() { p.hint { "No sidecar serves this agent yet." } }
                ul.rows {
                    @for sidecar in &found {
                        li { (Text(&sidecar.name)) (sidecars::health(sidecar)) }
                    }
                }
            }
        },
    ))
}

#[derive(Deserialize)]
pub struct Order {
    name: Name,
    #[serde(default)]
    reason: String,
}

pub async fn quarantine(visit: Visit, Body(Order { name, reason }): Body<Order>) -> Result<Done> {
    let (_, written) = visit.service.quarantine(&visit.who, &name, &reason).await?;
    let unknown = visit.service.check_agent_known(&visit.who, &name, Duration::ZERO).await;
    let notice = html! {
        (changes::receipt(&visit, &format!("Quarantined {name}"), &written, Some(&name)).await)
        @if let Some(unknown) = unknown { p { (Text(&unknown.to_string())) } }
    };
    Ok(Done { notice, next: None })
}

pub async fn release(visit: Visit, Body(Order { name, .. }): Body<Order>) -> Result<Done> {
    let written = visit.service.release(&visit.who, &name).await?;
    let notice = changes::receipt(&visit, &format!("Released {name}"), &written, Some(&name)).await;
    Ok(Done { notice, next: None })
}
