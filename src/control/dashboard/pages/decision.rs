//! One journal entry: the call, what decided it, and how the policy judges it now.

use maud::{Markup, html};

use super::{ById, LATEST};
use crate::{
    control::{
        dashboard::{
            session::Visit,
            view::{Heading, Text, arguments, calls, card, fact, links, moment, verdict},
        },
        error::{Error, Result},
        rest::extract::Query,
    },
    journal::Filter,
    policy::Mode,
};

pub async fn page(
    Visit { service, who }: Visit,
    Query(ById { id }): Query<ById>,
) -> Result<Markup> {
    let filter = Filter { decision_id: id.clone(), ..Filter::default() };
    let found = service.journal.page(&who, &filter, LATEST, None).await?.entries;
    let entry = found.into_iter().find(|entry| entry.decision_id == id).ok_or_else(|| {
        Error::not_found(
            "entry_not_found",
            "the journal has no such decision; it may have aged out",
        )
    })?;
    let (call, revision) = (entry.call(), entry.revision.to_string());
    let now = match entry.masked || entry.cut {
        true => None,
        false => service.explain(&who, call.clone()).await.ok(),
    };
    let about = html! {
        (links::agent(&entry.agent)) " called " (calls::tool(&entry.tool, &entry.server)) ", "
        (moment(entry.time, "full"))
    };
    Ok(html! {
        (Heading::new("journal", "Decision", about).under("Journal", "/ui/journal"))
        div.columns {
            div {
                section.card { div.body { (calls::outcome(&entry.decision())) } }
                (card("Arguments", "", html! { div.body {
                    @if entry.masked {
                        p.notice { "Values that look like secrets were masked at the sidecar." }
                    }
                    @if entry.cut { p.notice.ask { "The call was too large to keep whole." } }
                    (arguments(&call.arguments_json))
                } }))
                @if let Some(now) = now {
                    (card("Under the current policy", verdict(now.decision.verdict), html! { div.body {
                        (calls::reasoning(&now))
                        p.hint { "Judged without quarantines, loops or answers given once." }
                    } }))
                }
            }
            div { (card("Context", "", html! { dl.body.facts {
                @if !entry.session.is_empty() {
                    div { dt { "Session" } dd {
                        a href=(links::to("journal", &[("agent", &entry.agent), ("session", &entry.session), ("since", "30d")])) { (Text(&entry.session)) }
                    } }
                }
                (fact("User", &entry.user))
                (fact("Directory", &entry.cwd))
                (fact("Project root", &entry.project_root))
                @if entry.stdin_writable { (fact("Standard input", "writable by the agent")) }
                (fact("Home", &entry.home))
                @for path in &entry.resolved_paths { (fact("Resolves to", path)) }
                @if entry.mode != Mode::Default { (fact("Mode", entry.mode.as_str())) }
                @if entry.cost_usd > 0.0 { (fact("Cost", &format!("${}", entry.cost_usd))) }
                (fact("Sidecar", &entry.sidecar))
                (fact("Revision", &revision))
                (fact("Call id", &entry.call_id))
                (fact("Decision id", &entry.decision_id))
            } })) }
        }
    })
}
