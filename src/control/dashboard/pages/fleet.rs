//! The sidecars, and how far each has followed the policy.

use maud::{Markup, html};

use super::{ById, ROWS};
use crate::control::{
    dashboard::{
        session::Visit,
        view::{Done, Heading, Text, ago, empty, links, number, pager, sidecars, table},
    },
    error::Result,
    fleet::{Census, State},
    identity::{Agents, Role},
    rest::extract::{Body, Query},
    service::{SidecarQuery, SidecarView},
};

const NAMED_AGENTS: usize = 3;

pub async fn page(
    Visit { service, who }: Visit,
    Query(query): Query<SidecarQuery>,
) -> Result<Markup> {
    let query = SidecarQuery { limit: ROWS, ..query };
    let (found, status) = (service.sidecars(&who, &query).await?, service.status(&who).await?);
    let Census { connected, disconnected, stale, refusing, .. } = status.sidecars;
    let agent = query.agent.as_deref().unwrap_or_default();
    let address = |cursor: &str| links::to("fleet", &[("agent", agent), ("cursor", cursor)]);
    let about = html! {
        @if agent.is_empty() { "Every sidecar, and the revision that it enforces." }
        @else {
            "The sidecars that serve " (links::agent(agent)) ". " a href="/ui/fleet" { "Show all" }
        }
    };
    let tallies = [
        ("Connected", "allow", connected),
        ("Disconnected", "ask", disconnected),
        ("Stale", "deny", stale),
        ("Refusing", "deny", refusing),
    ];
    Ok(html! {
        (Heading::new("fleet", "Fleet", about).with(html! { span.live {} }))
        section.card #census data-live {
            div.totals {
                div { span { "Revision" } strong { (number(status.revision)) } }
                @for (name, tone, total) in tallies {
                    div class=(tone) { span.dot { (name) } strong { (number(total)) } }
                }
            }
        }
        section.card #sidecars data-live {
            @if found.sidecars.is_empty() {
                (empty("No sidecars yet", "A sidecar runs beside each agent and decides its calls. It shows here once it connects.",
                    Some("sidegate sidecar --control URL --token-file sidecar.key --agent my-agent")))
            } @else {
                (table("stacked", &["Sidecar", "State", "Serves", "#Revision", "Lag", "Last contact", "#Actions"], html! {
                    @for sidecar in &found.sidecars {
                        (row(sidecar, status.revision, who.role == Role::Admin))
                    }
                }))
            }
            (pager(&query.cursor, found.next_cursor.as_deref(), address))
        }
    })
}

fn row(sidecar: &SidecarView, head: u64, may_forget: bool) -> Markup {
    let is_connected = sidecar.state == State::Connected;
    html! {
        tr {
            td.wide {
                strong { (Text(&sidecar.name)) }
                small { (Text(&sidecar.version)) " · token " (Text(&sidecar.identity)) }
                @if let Some(refusal) = &sidecar.refusal { small.deny { (Text(refusal)) } }
                @if sidecar.diverged {
                    small.ask {
                        "It came with a revision that this store never had, as after a restore."
                    }
                }
            }
            td { (sidecars::health(sidecar)) }
            td { div.chips {
                @for agent in sidecar.agents.iter().take(NAMED_AGENTS) {
                    @if agent == Agents::EVERYONE { "all agents" } @else { (links::agent(agent)) }
                }
                @if sidecar.agents.len() > NAMED_AGENTS {
                    span.muted { "and " (sidecar.agents.len() - NAMED_AGENTS) " more" }
                }
            } }
            td.number { @if let Some(revision) = sidecar.revision { (number(revision)) } }
            td.when {
                @if sidecar.current { "none" }
                @else {
                    span.ask {
                        (number(head.saturating_sub(sidecar.revision.unwrap_or_default())))
                        " behind"
                    }
                }
            }
            td.when { @if is_connected { "now" } @else { (ago(sidecar.last_seen)) } }
            td.number {
                @if may_forget && !is_connected {
                    form method="post" action="/ui/fleet/forget"
                        data-confirm="Forget this sidecar? Changes will no longer wait for it." {
                        input type="hidden" name="id" value=(sidecar.id);
                        button.quiet { "Forget" }
                    }
                }
            }
        }
    }
}

pub async fn forget(Visit { service, who }: Visit, Body(ById { id }): Body<ById>) -> Result<Done> {
    service.forget_sidecar(&who, &id).await?;
    Ok(Done { notice: html! { p.notice.allow { "Forgot the sidecar." } }, next: None })
}
