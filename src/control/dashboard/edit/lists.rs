//! The editor of an agent's two permission lists.

use axum::response::Response;
use maud::{Markup, html};
use serde::Deserialize;

use super::review::{self, Progress};
use crate::{
    control::{
        dashboard::{
            session::Visit,
            view::{calls, card},
        },
        error::{Error, Result},
        rest::extract::Body,
        service::{Permissions, Proposal, Tagged},
    },
    limits,
    policy::{Entry, List, Name},
};

pub fn form(name: &str, lists: &Tagged<Permissions>, may_edit: bool) -> Markup {
    let Permissions { allow, deny } = &lists.value;
    let both =
        html! { div.lists { (list("allow", allow, may_edit)) (list("deny", deny, may_edit)) } };
    card(
        "Permission lists",
        html! { code { "*" } " is any run of characters" },
        html! {
            @if may_edit {
                form.body.stack method="post" action="/ui/agent/permissions" data-draft {
                    input type="hidden" name="name" value=(name);
                    input type="hidden" name="base" value=(lists.etag);
                    (both)
                    div { button.primary { "Review changes" } }
                    div.answer aria-live="polite" {}
                }
            } @else { div.body { (both) } }
        },
    )
}

fn list(side: &str, list: &List, may_edit: bool) -> Markup {
    let row = |tool: &str, server: &str| {
        html! {
            li {
                input.code name={ (side) "_tools[]" } value=(tool) aria-label={ "Tool to " (side) }
                placeholder="tool";
                input.code name={ (side) "_servers[]" } value=(server) aria-label="Server"
                    placeholder="any server";
                button.quiet type="button" data-remove aria-label="Remove this entry" { "×" }
            }
        }
    };
    html! {
        fieldset class={ "list " (side) } {
            legend {
                span.dot { (side) } span.muted {
                    span.size { (list.len()) } " of " (limits::LIST_ENTRIES)
                }
            }
            ul {
                @for Entry { tool, server } in list.iter() {
                    @let server = server.unwrap_or_default();
                    @if may_edit { (row(&tool, &server)) } @else {
                        li { p { (calls::tool(&tool, &server)) } }
                    }
                }
                @if may_edit && list.is_empty() { (row("", "")) }
            }
            @if may_edit {
                template { (row("", "")) }
                button.quiet type="button" data-add { "+ Add " (side) " entry" }
            }
        }
    }
}

#[derive(Deserialize)]
pub struct Draft {
    name: Name,
    #[serde(default)]
    allow_tools: Vec<String>,
    #[serde(default)]
    allow_servers: Vec<String>,
    #[serde(default)]
    deny_tools: Vec<String>,
    #[serde(default)]
    deny_servers: Vec<String>,
    #[serde(flatten)]
    progress: Progress,
}

pub async fn submit(visit: Visit, Body(draft): Body<Draft>) -> Result<Response> {
    let allow = read("allow", &draft.allow_tools, &draft.allow_servers)?;
    let deny = read("deny", &draft.deny_tools, &draft.deny_servers)?;
    let advice = html! {
        @if allow.is_empty() && !deny.is_empty() {
            div.notice.ask {
                strong { "Deny entries alone permit nothing" }
                p {
                    "Every call will be denied. To deny only these tools, add " code { "*" }
                    " to the allow list."
                }
            }
        }
    };
    let proposal = Proposal::Permissions(draft.name, Permissions { allow, deny });
    review::advance(&visit, proposal, draft.progress, advice).await
}

/// A row that is left blank is no entry.
fn read(side: &str, tools: &[String], servers: &[String]) -> Result<List> {
    if tools.len() != servers.len() {
        return Err(Error::invalid("each row has a tool and a server"));
    }
    let rows = tools.iter().zip(servers).map(|(tool, server)| (tool.trim(), server.trim()));
    let entries = rows.filter(|&row| row != ("", "")).map(|(tool, server)| Entry {
        tool: tool.into(),
        server: (!server.is_empty()).then(|| server.into()),
    });
    List::new(entries).map_err(|cause| Error::invalid(format!("in the {side} list, {cause}")))
}
