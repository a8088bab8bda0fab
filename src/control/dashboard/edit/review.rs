//! The step between an edit and its save: what would change, for whom, and who else has been editing.

use axum::response::{IntoResponse, Response};
use http::StatusCode;
use indexmap::IndexMap;
use maud::{Markup, html};
use serde::Deserialize;

use crate::{
    control::{
        dashboard::{
            session::Visit,
            view::{Done, Text, ago, calls, changes, links, number, verdict},
        },
        error::Result,
        service::{Action, HistoryQuery, IfMatch, Limit, Preview, Proposal, Tagged},
    },
    journal::Replay,
    policy::{Kind, Verdict},
    text::count,
};

const SHOWN_CALLS: usize = 12;

/// How far an edit has come.
#[derive(Deserialize)]
pub struct Progress {
    /// The tag of the version that the editor opened. Empty for a new item.
    base: String,
    /// The tag of the version that a review compared with. Only that review's Save button sends it.
    reviewed: Option<String>,
}

/// Saves what has been reviewed against the current version, and reviews anything else.
pub async fn advance(
    visit: &Visit,
    proposal: Proposal,
    Progress { base, reviewed }: Progress,
    advice: Markup,
) -> Result<Response> {
    let (Visit { service, who }, (kind, name)) = (visit, proposal.item());
    if reviewed.is_some() {
        // The review has said so if this opens the agent.
        match service.set(who, proposal.clone(), &IfMatch(reviewed), true).await {
            Ok(Tagged { value: written, .. }) => {
                let (done, agent) =
                    (format!("Saved the {kind} {name}"), (kind == Kind::Agent).then_some(name));
                let notice = changes::receipt(visit, done.trim_end(), &written, agent).await;
                return Ok(Done { notice, next: Some(links::item(kind, name)) }.into_response());
            }
            Err(error) if error.status == StatusCode::PRECONDITION_FAILED => {}
            Err(error) => return Err(error),
        }
    }
    let preview = service.preview(who, &proposal).await?;
    let Some(difference) = &preview.difference else {
        return Ok(
            html! { (advice) p.notice { "This is the same as what is saved." } }.into_response()
        );
    };
    let is_new = base.is_empty() && difference.action == Action::Add;
    let is_contested = base != preview.etag && !is_new;
    let review = html! {
        div.review {
            @if is_contested { (contest(visit, kind, name).await?) }
            @if preview.opens {
                div.notice.deny {
                    strong { "This opens " (Text(name)) }
                    p {
                        "With no entry in either list, it may call every tool. Only policies and guards will stop a call."
                    }
                }
            } @else if preview.closes {
                div.notice.ask {
                    strong { "This closes " (Text(name)) }
                    p { "From now on, every tool that no allow entry covers is denied." }
                }
            }
            (advice)
            (changes::diff(difference)?)
            (effect(&preview, kind != Kind::Agent))
            div {
                button.primary[!is_contested].danger[is_contested] name="reviewed"
                value=(preview.etag) {
                    @if is_contested { "Replace their version" } @else { "Save" }
                }
            }
        }
    };
    Ok((if is_contested { StatusCode::CONFLICT } else { StatusCode::OK }, review).into_response())
}

async fn contest(Visit { service, who }: &Visit, kind: Kind, name: &str) -> Result<Markup> {
    let named = |wanted| name.parse().ok().filter(|_| kind == wanted);
    let (agent, policy) = (named(Kind::Agent), named(Kind::Policy));
    let cursor = service.catalog().record(kind, name).map(|record| record.revision);
    let query = HistoryQuery { agent, policy, cursor, limit: Limit::of::<1>() };
    let last = service.history(who, &query).await?.commits.pop();
    Ok(html! {
        div.notice.deny {
            strong { "Someone else saved this first" }
            p {
                @if let Some(last) = last {
                    (Text(&last.author)) " changed it " (ago(last.at)) ". "
                }
                "Nothing of yours was saved, and your typing is kept. The diff below leads from their version to yours, \
                 so it shows what of theirs you would undo."
            }
        }
    })
}

/// The recent calls that would get another verdict, those let through first.
fn effect(Preview { replay, changed, .. }: &Preview, with_agent: bool) -> Markup {
    let Replay { unchanged, stricter, looser, masked_or_cut, not_by_policy } = *replay;
    let (judged, skipped) = (unchanged + stricter + looser, masked_or_cut + not_by_policy);
    let mut alike = IndexMap::<_, (_, usize)>::new();
    for (entry, decision) in changed {
        // The reason names the command, path or host if one mattered, so its calls are alike.
        let call = (&entry.agent, &entry.tool, &entry.server, &decision.reason);
        alike.entry((entry.verdict, decision.verdict, call)).or_insert((entry, 0)).1 += 1;
    }
    alike.sort_by_key(|&(before, after, _): &(Verdict, Verdict, _), _| after > before);
    html! {
        div.effect {
            h2 {
                @if judged == 0 { "There are no recent calls to try it on" }
                @else if changed.is_empty() {
                    "No verdict changes in " (count(judged as usize, "recent call"))
                } @else {
                    (number(changed.len())) " of " (count(judged as usize, "recent call"))
                    " would change verdict"
                    span.muted { " · " (number(looser)) " looser, " (number(stricter)) " stricter" }
                }
            }
            ul {
                @for ((before, after, _), (entry, times)) in alike.iter().take(SHOWN_CALLS) {
                    li {
                        span.shift {
                            (verdict(*before)) span.muted aria-label="becomes" { "→" }
                            (verdict(*after))
                        }
                        span.clip {
                            @if with_agent {
                                (links::agent(&entry.agent)) " "
                            } (calls::glimpse(entry))
                        }
                        span.muted title="Calls that change for the same reason" { "×" (times) }
                    }
                }
            }
            @if alike.len() > SHOWN_CALLS {
                p.hint { "And " (count(alike.len() - SHOWN_CALLS, "other kind")) " of call." }
            }
            @if skipped > 0 {
                p.hint {
                    "Not tried: " (count(skipped as usize, "call"))
                    " with masked or cut arguments, or that a quarantine or a fault decided."
                }
            }
        }
    }
}
