//! Changes to policy: their diffs, their history, and which sidecars have confirmed one.

use std::time::Duration;

use maud::{Markup, html};

use super::{Lines, Sentence, Text, ago, links, number, sidecars, table};
use crate::{
    control::{
        dashboard::session::Visit,
        error::Result,
        service::{Action, Difference, Enforcement, Limit, SidecarQuery, Written},
        store::commits::Commit,
    },
    policy::Kind,
    text::count,
};

const DIFF_LINES: usize = 2_000;
/// Twice the time in which a connected sidecar enforces a change.
const PATIENCE: Duration = Duration::from_secs(2);
const NAMED_SIDECARS: usize = 8;

pub fn diff(change: &Difference) -> Result<Markup> {
    let text = change.unified()?;
    let lines = text.lines().skip(1);
    let more = lines.clone().skip(DIFF_LINES).count();
    Ok(html! {
        figure.diff {
            figcaption {
                @match change.action {
                    Action::Add => "Adds",
                    Action::Change => "Changes",
                    Action::Remove => "Removes",
                }
                " the " (change.kind) " "
                @match change.kind {
                    Kind::Agent => (links::agent(&change.name)),
                    Kind::Policy => (links::policy(&change.name)),
                    _ => {}
                }
            }
            @for line in lines.take(DIFF_LINES) {
                @match line.split_at_checked(1) {
                    Some(("+", rest)) => ins { (Lines(rest)) },
                    Some(("-", rest)) => del { (Lines(rest)) },
                    Some((" ", rest)) => div { (Lines(rest)) },
                    _ => hr;,
                }
            }
            @if more > 0 { p.notice.ask { "The diff goes on for " (count(more, "line")) "." } }
        }
    })
}

/// `policy` narrows each commit's page to that policy.
pub fn commits(commits: &[Commit], policy: &str) -> Markup {
    let rows = html! {
        @for commit in commits {
            @let revision = commit.revision.to_string();
            tr {
                td.when { (revision) }
                td.wide {
                    a href=(links::to("commit", &[("revision", &revision), ("policy", policy)])) {
                        (Sentence(&commit.summary))
                    }
                }
                td { (Text(&commit.author)) }
                td.when { (ago(commit.at)) }
            }
        }
    };
    table("stacked", &["Revision", "Change", "By", "When"], rows)
}

/// Waits a moment for the sidecars that a write concerns, and says which of them enforce it. Those of
/// `agent` are named even when all is well.
pub async fn receipt(
    Visit { service, who }: &Visit,
    done: &str,
    written: &Written,
    agent: Option<&str>,
) -> Markup {
    let Enforcement { enforced, confirmed, unconfirmed, error } =
        service.enforcement(who, written, PATIENCE).await;
    let mut named = Vec::new();
    if let Some(agent) = agent {
        let limit = Limit::of::<NAMED_SIDECARS>();
        let query = SidecarQuery { agent: Some(agent.into()), limit, cursor: String::new() };
        // The write stands, so its receipt must not fail.
        named = service.sidecars(who, &query).await.map(|page| page.sidecars).unwrap_or_default();
        named.retain(|sidecar| sidecar.revision >= Some(written.revision()));
    }
    let total = confirmed + unconfirmed.len();
    html! {
        div.notice.receipt.allow[enforced].ask[!enforced] {
            strong { (Text(done)) span.muted { " · revision " (written.revision()) } }
            p {
                @if let Some(error) = error { "The sidecars could not be checked: " (Text(&error)) }
                @else if total == 0 { "No sidecar needs this yet. One gets it as it connects." }
                @else { "Confirmed by " (number(confirmed)) " of " (count(total, "sidecar")) "." }
            }
            ul.rows {
                @for sidecar in unconfirmed.iter().take(NAMED_SIDECARS) {
                    li {
                        span {
                            (Text(&sidecar.name)) " has not confirmed"
                        } (sidecars::health(sidecar))
                    }
                }
                @for sidecar in &named {
                    li { (Text(&sidecar.name)) span.pill.dot.allow { "confirmed" } }
                }
            }
            @if !enforced { a href="/ui/fleet" { "Follow them in Fleet" } }
        }
    }
}
