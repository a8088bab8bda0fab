//! The inbox of calls that wait for a person, the answers that are remembered, and past answers.

use std::collections::BTreeMap;

use maud::{Markup, html};

use super::{ById, Paging, ROWS, approval};
use crate::{
    control::{
        approval::{Approval, Status},
        dashboard::{
            session::Visit,
            view::{Done, Heading, Text, ago, calls, changes, empty, links, number, pager, table},
        },
        error::Result,
        identity::Role,
        rest::extract::{Body, Query},
        service::{ApprovalQuery, Limit, Remembered},
    },
    limits,
};

/// Enough to see past one agent that has filled its own queue.
const WAITING: Limit = Limit::of::<{ 2 * limits::PENDING_APPROVALS }>();
const CARDS: usize = 25;
const NAMED_AGENTS: usize = 20;

fn top(current: &str, about: &str) -> Markup {
    let tabs = [
        ("Inbox", "/ui/approvals"),
        ("Remembered", "/ui/approvals/remembered"),
        ("History", "/ui/approvals/history"),
    ];
    html! {
        (Heading::new("approvals", "Approvals", about))
        nav.tabs aria-label="Approvals" {
            @for (title, address) in tabs {
                a href=(address) aria-current=[(title == current).then_some("page")] { (title) }
            }
        }
    }
}

pub async fn inbox(
    Visit { service, who }: Visit,
    Query(query): Query<ApprovalQuery>,
) -> Result<Markup> {
    let query =
        ApprovalQuery { status: Some(Status::Pending), limit: WAITING, cursor: None, ..query };
    let found = service.approvals(&who, &query).await?;
    let mut agents = BTreeMap::<&str, usize>::new();
    for approval in &found.approvals {
        *agents.entry(&approval.agent).or_default() += 1;
    }
    Ok(html! {
        (top("Inbox", "Calls that wait for an answer, oldest first."))
        @if let Some(agent) = &query.agent {
            p { "Only those of " (links::agent(agent)) ". " a href="/ui/approvals" { "Show all" } }
        }
        div.inbox #inbox data-live data-queue {
            @for waiting in found.approvals.iter().rev().take(CARDS) {
                (approval::request(waiting, &who))
            }
        }
        div.card.when-empty {
            (empty("Nothing is waiting", "When a rule or a guard says ask, the call appears here at once. Try one:",
                Some("sidegate check read:.env --agent my-agent")))
        }
        div.inbox #backlog data-live {
            @if found.approvals.len() > CARDS {
                div.notice {
                    strong {
                        (number(found.approvals.len() - CARDS))
                        @if found.next_cursor.is_some() { "+" } " more are waiting"
                    }
                    p { "They move up as you answer. Or look at one agent:" }
                    div.chips { @for (agent, waiting) in agents.iter().take(NAMED_AGENTS) {
                        a href=(links::to("approvals", &[("agent", agent)])) {
                            (Text(agent)) " (" (waiting) ")"
                        }
                    } }
                }
            }
        }
    })
}

pub async fn remembered(
    Visit { service, who }: Visit,
    Query(Paging { cursor }): Query<Paging>,
) -> Result<Markup> {
    let mut all = service.remembered(&who, None)?;
    all.retain(|answer| cursor.is_empty() || answer.id <= cursor);
    let next = all.get(ROWS.get()).map(|next| &*next.id);
    Ok(html! {
        (top("Remembered", "Answers that settle later calls without asking again."))
        section.card {
            @if all.is_empty() {
                (empty(
                    "No remembered answers",
                    "Answer for the session or always, and it stays here until it is revoked.",
                    None,
                ))
            } @else {
                (table("stacked", &["Answer", "Covers", "Agent", "Lasts", "Given", "#Actions"], html! {
                    @for answer in all.iter().take(ROWS.get()) {
                        (remembered_row(answer, who.role.includes(Role::Approver)))
                    }
                }))
            }
            (pager(&cursor, next, |cursor| links::to("approvals/remembered", &[("cursor", cursor)])))
        }
    })
}

fn remembered_row(answer: &Remembered, may_revoke: bool) -> Markup {
    html! {
        tr {
            td.verdict {
                @if answer.approved {
                    span.pill.dot.allow { "approved" }
                } @else { span.pill.dot.deny { "denied" } }
            }
            td.wide {
                @for covered in answer.pattern.iter().chain(&answer.targets) {
                    p { code { (Text(covered)) } }
                }
                small { @if answer.pattern.is_some() { "pattern" } @else { "exactly this" } }
            }
            td { @if answer.agent == "*" { "every agent" } @else { (links::agent(&answer.agent)) } }
            td {
                @if let Some(session) = &answer.session {
                    "session " (Text(session))
                } @else { "always" }
            }
            td.when {
                a href=(links::to("approval", &[("id", &answer.id)])) { (ago(answer.at)) } " by "
                (Text(&answer.by))
            }
            td.number {
                @if may_revoke {
                    form method="post" action="/ui/approvals/revoke" {
                        input type="hidden" name="id" value=(answer.id);
                        button { "Revoke" }
                    }
                }
            }
        }
    }
}

pub async fn revoke(visit: Visit, Body(ById { id }): Body<ById>) -> Result<Done> {
    let written = visit.service.revoke_approval(&visit.who, &id).await?;
    let notice = changes::receipt(&visit, "Revoked the answer", &written, None).await;
    Ok(Done { notice, next: Some("/ui/approvals/remembered".into()) })
}

pub async fn history(
    Visit { service, who }: Visit,
    Query(query): Query<ApprovalQuery>,
) -> Result<Markup> {
    let query = ApprovalQuery { limit: ROWS, ..query };
    let found = service.approvals(&who, &query).await?;
    let address = |cursor: &str| links::to("approvals/history", &[("cursor", cursor)]);
    Ok(html! {
        (top("History", "Every call that asked, and what became of it."))
        section.card {
            @if found.approvals.is_empty() {
                (empty(
                    "No call has asked yet",
                    "Each approval stays here with its answer and who gave it.",
                    None,
                ))
            } @else {
                (table("decisions", &["Asked", "Answer", "Agent", "Call", "Answered by"], html! {
                    @for asked in &found.approvals { (history_row(asked)) }
                }))
            }
            (pager(query.cursor.as_deref().unwrap_or_default(), found.next_cursor.as_deref(), address))
        }
    })
}

fn history_row(asked: &Approval) -> Markup {
    let address = links::to("approval", &[("id", &asked.id)]);
    html! {
        tr {
            td.when { (ago(asked.created_at)) }
            td.verdict { (approval::status(asked)) }
            td.clip.who { (links::agent(&asked.agent)) }
            td.clip.call {
                a.glimpse href=(address) {
                    (calls::tool(&asked.tool, &asked.server)) " " (calls::start_of(&asked.args))
                }
            }
            td.clip.why {
                @if let (Some(by), Some(scope)) = (&asked.answered_by, asked.scope) {
                    (Text(by)) " · " (scope.as_str())
                }
            }
        }
    }
}
