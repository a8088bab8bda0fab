//! Who changed what, each commit's diff, and going back.

use axum::response::{IntoResponse, Response};
use maud::{Markup, html};
use serde::Deserialize;

use super::ROWS;
use crate::{
    control::{
        dashboard::{
            session::Visit,
            view::{Done, Heading, Sentence, Text, card, changes, empty, links, moment, pager},
        },
        error::Result,
        identity::{Agents, Role},
        rest::extract::{Body, Query},
        service::{Applied, HistoryQuery, Limit},
    },
    policy::Name,
    text::count,
};

const DIFFS: Limit = Limit::of::<20>();

pub async fn page(
    Visit { service, who }: Visit,
    Query(query): Query<HistoryQuery>,
) -> Result<Markup> {
    let query = HistoryQuery { limit: ROWS, ..query };
    let found = service.history(&who, &query).await?;
    let [agent, policy] =
        [&query.agent, &query.policy].map(|name| name.as_deref().unwrap_or_default());
    let about = html! {
        @if !agent.is_empty() { "Every change to " (links::agent(agent)) "." }
        @else if !policy.is_empty() { "Every change to " (links::policy(policy)) "." }
        @else {
            "Every change to policy, and who made it. Open one to see its diff or to go back to it."
        }
    };
    let cursor = query.cursor.map(|cursor| cursor.to_string()).unwrap_or_default();
    let address = |cursor: &str| {
        links::to("history", &[("agent", agent), ("policy", policy), ("cursor", cursor)])
    };
    Ok(html! {
        (Heading::new("policies", "History", about).under("Policies", "/ui/policies"))
        section.card {
            @if found.commits.is_empty() {
                (empty(
                    "No changes here",
                    "Each save, apply, quarantine and remembered approval makes a revision.",
                    None,
                ))
            } @else { (changes::commits(&found.commits, policy)) }
            (pager(&cursor, found.next_cursor.as_deref(), address))
        }
    })
}

#[derive(Deserialize)]
pub struct Wanted {
    revision: u64,
    /// Show only what became of this policy.
    policy: Option<Name>,
    #[serde(default)]
    from: usize,
}

pub async fn commit(Visit { service, who }: Visit, Query(wanted): Query<Wanted>) -> Result<Markup> {
    let mut detail = service.commit(&who, wanted.revision, DIFFS, wanted.from).await?;
    if let Some(name) = &wanted.policy {
        detail.changes = vec![service.policy_change(&who, name, wanted.revision).await?];
        detail.next_cursor = None;
    }
    let (commit, revision) = (&detail.commit, wanted.revision.to_string());
    let address = |from: &str| links::to("commit", &[("revision", &revision), ("from", from)]);
    let may_restore = who.require_for(Role::Admin, Agents::EVERYONE).is_ok();
    let about = html! {
        (Sentence(&commit.summary)) ", by " (Text(&commit.author)) ", " (moment(commit.at, "full"))
    };
    let restorable = wanted
        .policy
        .as_ref()
        .filter(|_| may_restore && detail.changes.iter().all(|change| change.after.is_some()));
    let restore = html! {
        @if let Some(name) = restorable {
            a.button.primary href=(links::to("edit", &[("kind", "policy"), ("name", name), ("revision", &revision)])) { "Restore this version" }
        }
    };
    let size =
        html! { a href=(address("")) { (count(commit.changes as usize, "item")) " in all" } };
    let cursor = if wanted.from == 0 { String::new() } else { wanted.from.to_string() };
    Ok(html! {
        (Heading::new("policies", &format!("Revision {revision}"), about).under("History", "/ui/history").with(restore))
        (card("Changes", size, html! {
            div.body { @for change in &detail.changes { (changes::diff(change)?) } }
            (pager(&cursor, detail.next_cursor.as_deref(), address))
        }))
        @if may_restore {
            (card("Roll everything back", "", html! {
                form.body.stack method="post" action="/ui/rollback" {
                    input type="hidden" name="revision" value=(revision) data-number;
                    p.hint { "Makes all settings, policies and agents what they were just after this revision, in a new \
                        revision. Quarantines and remembered approvals stay as they are." }
                    div { button { "Review rollback" } }
                    div.answer aria-live="polite" {}
                }
            }))
        }
    })
}

#[derive(Deserialize)]
pub struct Rollback {
    revision: u64,
    /// The digest of the review that was accepted.
    reviewed: Option<String>,
}

pub async fn rollback(visit: Visit, Body(asked): Body<Rollback>) -> Result<Response> {
    let Visit { service, who } = &visit;
    let (plan, written) =
        service.rollback_as_reviewed(who, asked.revision, asked.reviewed.as_deref()).await?;
    if let Some(written) = written {
        let done = format!("Rolled back to revision {}", asked.revision);
        let notice = changes::receipt(&visit, &done, &written, None).await;
        return Ok(Done { notice, next: Some("/ui/history".into()) }.into_response());
    }
    Ok(review(&plan, asked.reviewed.is_some())?.into_response())
}

fn review(plan: &Applied, was_overtaken: bool) -> Result<Markup> {
    let shown = DIFFS.get();
    Ok(html! {
        @if was_overtaken {
            p.notice.ask {
                "The policy changed after your review, so nothing was rolled back. Here is the new review."
            }
        }
        @if plan.changes.is_empty() {
            p.notice { "Everything is already as it was at this revision." }
        } @else {
            @if !plan.opens.is_empty() {
                div.notice.deny {
                    strong { "This opens " (count(plan.opens.len(), "agent")) " to every tool" }
                    div.chips {
                        @for agent in plan.opens.iter().take(shown) { (links::agent(agent)) }
                    }
                }
            }
            @for change in plan.changes.iter().take(shown) { (changes::diff(change)?) }
            @if plan.changes.len() > shown {
                p.notice.ask { "Not shown: " (count(plan.changes.len() - shown, "more item")) "." }
            }
            div {
                button.danger name="reviewed" value=(plan.digest()?) {
                    "Roll back " (count(plan.changes.len(), "item"))
                }
            }
        }
    })
}
