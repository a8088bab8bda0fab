//! One approval: the whole call, why it asked, and the form that answers it.

use maud::{Markup, html};
use serde::Deserialize;

use super::ById;
use crate::{
    control::{
        approval::{Approval, Scope, Status},
        dashboard::{
            session::Visit,
            view::{Done, Heading, Sentence, Text, arguments, calls, fact, links, moment},
        },
        error::{Error, Result},
        identity::{Principal, Role},
        rest::extract::{Body, Query},
        service::NewAnswer,
    },
    limits,
    text::is_hidden,
};

pub async fn page(
    Visit { service, who }: Visit,
    Query(ById { id }): Query<ById>,
) -> Result<Markup> {
    let approval = service.approval(&who, &id).await?;
    let about = html! { "Asked " (moment(approval.created_at, "full")) };
    Ok(html! {
        (Heading::new("approvals", "Approval", about).under("Inbox", "/ui/approvals"))
        div.inbox { (request(&approval, &who)) }
    })
}

pub fn status(approval: &Approval) -> Markup {
    match approval.status {
        Status::Pending => html! { span.pill.dot.ask { "waiting" } },
        _ if approval.revoked_by.is_some() => html! { span.pill.dot { "revoked" } },
        Status::Approved => html! { span.pill.dot.allow { "approved" } },
        Status::Denied if approval.expired => html! { span.pill.dot { "expired" } },
        Status::Denied => html! { span.pill.dot.deny { "denied" } },
    }
}

pub fn request(approval: &Approval, who: &Principal) -> Markup {
    let (call, is_pending) = (arguments(approval.args.get()), approval.status == Status::Pending);
    html! {
        article.card.request id={ "approval-" (approval.id) } {
            header {
                h2 {
                    (links::agent(&approval.agent)) span.muted { " asks to call " }
                    (calls::tool(&approval.tool, &approval.server))
                }
                @if is_pending {
                    span.pill.ask.countdown { (moment(approval.expires_at, "left")) " left" }
                } @else { (status(approval)) }
            }
            div.body {
                (call)
                @if approval.args_cut {
                    p.notice.deny { strong {
                        "You are not seeing the whole call. "
                    } "Its arguments were cut at "
                        (limits::APPROVAL_ARGUMENT_BYTES >> 10) " KiB, and an approval lets all of them run." }
                }
                dl.facts {
                    div { dt { "Why it asks" } dd { (Sentence(&approval.reason)) } }
                    (fact("Effects", &approval.format_effects()))
                    (fact("Directory", &approval.cwd))
                    (fact("User", &approval.user_id))
                    (fact("Session", &approval.session))
                }
            }
            div.reply {
                @if !is_pending { (outcome(approval)) }
                @else if who.role.includes(Role::Approver) { (form(approval)) }
                @else {
                    p.hint {
                        "An approver or an admin can answer. Secret-looking values are masked for you."
                    }
                }
                div.cover tabindex="-1" role="status" {
                    p {
                        "No longer waiting. "
                        a href=(links::to("approval", &[("id", &approval.id)])) { "See what became of it" }
                    }
                }
            }
        }
    }
}

fn outcome(approval: &Approval) -> Markup {
    html! {
        p {
            (status(approval)) " " (Sentence(&approval.outcome()))
            @match approval.scope {
                Some(Scope::Once) => " Just this once.",
                Some(Scope::Session) => " Remembered for this session.",
                Some(Scope::Always) => " Remembered until it is revoked.",
                None => {}
            }
            @if let Some(pattern) = &approval.pattern { " It covers " code { (Text(pattern)) } "." }
            @if let Some(by) = &approval.revoked_by { " Revoked by " (Text(by)) "." }
        }
    }
}

/// The suggestion, unless a field could not show it as it is.
fn offered(approval: &Approval) -> &str {
    let pattern = approval.suggested_pattern.trim();
    let separates_patterns = |character| character == '\n' && !approval.suggestion_is_literal;
    let has_hidden = pattern.contains(|it| is_hidden(it) && !separates_patterns(it));
    if has_hidden || pattern.len() > limits::PATTERN_BYTES { "" } else { pattern }
}

fn form(approval: &Approval) -> Markup {
    html! {
        form method="post" action="/ui/approval/answer" {
            input type="hidden" name="id" value=(approval.id);
            // Enter in a field presses the first button, and must answer nothing.
            button disabled hidden {}
            fieldset.scopes aria-label="How long the answer lasts" {
                @for (scope, title) in [(Scope::Once, "Once"), (Scope::Session, "This session"), (Scope::Always, "Always")] {
                    label {
                        input type="radio" name="scope" value=(scope.as_str())
                        checked[scope == Scope::Once]
                            disabled[!approval.scopes.contains(&scope)];
                        (title)
                    }
                }
            }
            input.comment name="comment" aria-label="Comment for the agent"
                placeholder="Comment for the agent (optional)";
            fieldset.covers {
                legend { "Remember it for" }
                label {
                    input type="radio" name="covers" value="same"
                    checked; "exactly the same command, path, host or arguments"
                }
                @if approval.guard.is_some() {
                    p.hint { "A guard asked, and no pattern lifts a guard." }
                } @else {
                    label {
                        input type="radio" name="covers"
                        value="pattern"; "every call that matches this pattern"
                    }
                    @if offered(approval).contains('\n') {
                        textarea.code name="pattern" rows=(offered(approval).lines().count())
                            aria-label="Patterns, one on each line" data-chooses="pattern" { (offered(approval)) }
                    } @else {
                        input.code name="pattern" value=(offered(approval)) aria-label="Pattern"
                            data-chooses="pattern";
                    }
                    @if approval.suggestion_is_literal {
                        p.hint {
                            "This call has no safe general form. Unedited, it covers only itself; once you edit it, * matches anything."
                        }
                    }
                }
            }
            div.answer role="alert" {}
            div.buttons {
                button.danger name="verdict" value="deny" { "Deny" }
                button.primary name="verdict" value="approve" { "Approve" }
            }
        }
    }
}

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Choice {
    Approve,
    Deny,
}

#[derive(Default, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Covers {
    #[default]
    Same,
    Pattern,
}

#[derive(Deserialize)]
pub struct Reply {
    id: String,
    verdict: Choice,
    scope: Scope,
    #[serde(default)]
    covers: Covers,
    #[serde(default)]
    pattern: String,
    comment: Option<String>,
}

pub async fn answer(Visit { service, who }: Visit, Body(reply): Body<Reply>) -> Result<Done> {
    let mut answer =
        NewAnswer { scope: Some(reply.scope), comment: reply.comment, ..Default::default() };
    if reply.scope != Scope::Once && reply.covers == Covers::Pattern {
        let pattern = &*reply.pattern.trim().replace("\r\n", "\n");
        if pattern.is_empty() {
            return Err(Error::invalid("write a pattern, or choose exactly the same call"));
        }
        // The service knows whether its own suggestion is literal. Sent back as a pattern, it never is.
        answer.reusable_scope = pattern == offered(&service.approval(&who, &reply.id).await?);
        answer.pattern = (!answer.reusable_scope).then(|| pattern.into());
    }
    let (approval, _) =
        service.answer(&who, &reply.id, reply.verdict == Choice::Approve, answer).await?;
    Ok(Done { notice: outcome(&approval), next: None })
}
