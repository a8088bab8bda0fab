//! The journal: a filter, a chart, and the decisions as they arrive.

use jiff::{SignedDuration, Timestamp};
use maud::{Markup, html};
use serde::Deserialize;

use super::ROWS;
use crate::{
    control::{
        dashboard::{
            session::Visit,
            view::{Heading, Text, calls, card, chart::chart, empty, links, pager},
        },
        error::{Error, Result},
        rest::extract::Query,
    },
    journal::{Filter, parse_time},
    policy::Verdict,
};

const RANGES: [(&str, &str); 5] = [
    ("30m", "Last 30 minutes"),
    ("1h", "Last hour"),
    ("24h", "Last 24 hours"),
    ("7d", "Last 7 days"),
    ("30d", "Last 30 days"),
];
const STEP_MINUTES: [i64; 8] = [1, 5, 15, 30, 60, 180, 360, 720];
const MOST_BARS: i64 = 72;

/// A [`Filter`] as it was typed, so that `24h` stays a moving window.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Search {
    agent: String,
    tool: String,
    verdict: String,
    since: String,
    until: String,
    session: String,
    policy: String,
    rule: String,
    cursor: String,
}

impl Search {
    fn since(&self) -> &str {
        if self.since.is_empty() { "24h" } else { &self.since }
    }

    fn filter(&self) -> Result<Filter, String> {
        let verdict = (!self.verdict.is_empty()).then(|| self.verdict.parse::<Verdict>());
        Ok(Filter {
            agent: self.agent.trim().into(),
            tool: self.tool.trim().into(),
            session: self.session.trim().into(),
            policy: self.policy.trim().into(),
            rule: self.rule.trim().into(),
            verdict: verdict.transpose().map_err(|error| error.to_string())?,
            since: Some(parse_time(self.since())?),
            until: (!self.until.is_empty()).then(|| parse_time(&self.until)).transpose()?,
            ..Filter::default()
        })
    }

    fn address(&self, verdict: &str, cursor: &str) -> String {
        let Self { agent, tool, since, until, session, policy, rule, .. } = self;
        let kept = [("agent", agent), ("tool", tool), ("since", since), ("until", until)]
            .into_iter()
            .chain([("session", session), ("policy", policy), ("rule", rule)])
            .map(|(key, value)| (key, value.as_str()));
        let query: Vec<_> = kept.chain([("verdict", verdict), ("cursor", cursor)]).collect();
        links::to("journal", &query)
    }
}

pub async fn page(visit: Visit, Query(search): Query<Search>) -> Result<Markup> {
    let about = "Every decision of every sidecar. Secrets in arguments are masked.";
    let is_live = search.cursor.is_empty();
    Ok(html! {
        (Heading::new("journal", "Journal", about).with(html! { @if is_live { span.live {} } }))
        (form(&search))
        div #results data-live[is_live] { (results(&visit, &search).await?) }
    })
}

fn form(search: &Search) -> Markup {
    let text = |label: &str, name: &str, value: &str, example: &str| {
        html! {
            label.field {
                (label) input type="search" name=(name) value=(value) placeholder=(example);
            }
        }
    };
    let Search { session, policy, rule, until, .. } = search;
    html! {
        form.filters action="/ui/journal" role="search" data-filter {
            div.fields {
                (text("Agent", "agent", &search.agent, "Name or pattern"))
                (text("Tool", "tool", &search.tool, "Name or pattern"))
                label.field { "Verdict" select name="verdict" {
                    option value="" { "Any" }
                    @for verdict in Verdict::ALL {
                        option selected[search.verdict == verdict.as_str()] { (verdict) }
                    }
                } }
                label.field { "Time" select name="since" {
                    @for (age, title) in RANGES {
                        option value=(age) selected[search.since() == age] { (title) }
                    }
                    @if RANGES.iter().all(|(age, _)| search.since() != *age) {
                        option value=(search.since) selected { "Since " (search.since) }
                    }
                } }
            }
            details open[[session, policy, rule, until].iter().any(|value| !value.is_empty())] {
                summary { "More filters" }
                div.fields {
                    (text("Session", "session", session, ""))
                    (text("Policy", "policy", policy, ""))
                    (text("Rule", "rule", rule, ""))
                    (text("Until", "until", until, "2h, or 2027-01-31 09:00 (UTC)"))
                }
            }
        }
    }
}

async fn results(Visit { service, who }: &Visit, search: &Search) -> Result<Markup> {
    let filter = search.filter().map_err(Error::invalid)?;
    let cursor = Some(&*search.cursor).filter(|cursor| !cursor.is_empty());
    let found = service.journal.page(who, &filter, ROWS, cursor).await?;
    let until = filter.until.unwrap_or_else(Timestamp::now);
    let since = filter.since.unwrap_or(until).min(until);
    let least = until.duration_since(since).as_mins() / MOST_BARS + 1;
    let step = STEP_MINUTES.into_iter().find(|&step| step >= least).unwrap_or(least);
    let step = SignedDuration::from_mins(step);
    let steps = service.journal.verdicts(who, &filter.agent, since, until, step).await?;
    let scope = html! {
        "All calls"
        @if !filter.agent.is_empty() {
            " of " (Text(&filter.agent))
        } ", " (format!("{step:#}")) " a bar"
    };
    let is_unfiltered =
        search.address(&search.verdict, "") == links::to("journal", &[("since", &search.since)]);
    Ok(html! {
        (card("Verdicts over time", scope, chart(&steps, |verdict| search.address(verdict.as_str(), ""))))
        @for gap in &found.gaps { p.notice.ask { (Text(&gap.to_string())) } }
        section.card {
            @if !found.entries.is_empty() { (calls::decisions(&found.entries, true)) }
            @else if is_unfiltered {
                (empty("No decisions in this time", "Each call that a sidecar decides shows here within moments. Try one:",
                    Some("sidegate check 'bash:git status' --agent my-agent")))
            } @else {
                (empty(
                    "Nothing matches",
                    "Widen the time or clear a filter. In an agent or a tool, * is any run of characters.",
                    None,
                ))
            }
            (pager(&search.cursor, found.next_cursor.as_deref(), |cursor| search.address(&search.verdict, cursor)))
        }
    })
}
