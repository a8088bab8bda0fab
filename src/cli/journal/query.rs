//! The flags that choose entries, and reading them from the control plane.

use jiff::Timestamp;

use crate::{
    cli::client::Client,
    journal::{Filter, Gap, Page, parse_time},
    limits::JOURNAL_PAGE_ENTRIES,
    policy::Verdict,
    text::visible,
};

#[derive(clap::Args)]
#[command(next_help_heading = "Filters")]
pub struct Filters {
    /// A name, or a pattern with *
    #[arg(long, value_name = "ID", global = true)]
    agent: Option<String>,
    /// One session of the agent's runtime
    #[arg(long, value_name = "ID", global = true)]
    session: Option<String>,
    /// allow, ask, deny or quarantine
    #[arg(long, global = true)]
    verdict: Option<Verdict>,
    /// A name, or a pattern with *
    #[arg(long, value_name = "NAME", global = true)]
    tool: Option<String>,
    /// A time such as 2027-01-31T09:00:00Z, a date in UTC, or an age such as 2h
    #[arg(long, value_name = "TIME", value_parser = parse_time, global = true)]
    since: Option<Timestamp>,
    /// As --since; the time itself is included
    #[arg(long, value_name = "TIME", value_parser = parse_time, global = true)]
    until: Option<Timestamp>,
    /// The one decision whose answer had this id
    #[arg(long, value_name = "ID", global = true)]
    decision_id: Option<String>,
    /// Calls that the policy of this name decided or observed
    #[arg(long, value_name = "NAME", global = true)]
    policy_name: Option<String>,
    /// Calls that this rule decided or observed
    #[arg(long, value_name = "ID", global = true)]
    rule: Option<String>,
    /// Calls that waited for this approval or were decided by it
    #[arg(long, value_name = "ID", global = true)]
    approval: Option<String>,
}

impl From<Filters> for Filter {
    fn from(flags: Filters) -> Self {
        Self {
            agent: flags.agent.unwrap_or_default(),
            session: flags.session.unwrap_or_default(),
            verdict: flags.verdict,
            tool: flags.tool.unwrap_or_default(),
            since: flags.since,
            until: flags.until,
            decision_id: flags.decision_id.unwrap_or_default(),
            policy: flags.policy_name.unwrap_or_default(),
            rule: flags.rule.unwrap_or_default(),
            approval: flags.approval.unwrap_or_default(),
        }
    }
}

/// Hands `take` the newest `most` entries, a page at a time.
pub fn read_pages(
    client: &Client,
    filter: &Filter,
    most: usize,
    mut take: impl FnMut(Page) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let request = client.get(&["v1", "journal"])?.query(filter);
    client.pages(request, most, JOURNAL_PAGE_ENTRIES, |mut page: Page| {
        let (length, cursor) = (page.entries.len(), page.next_cursor.take());
        take(page).map(|()| (length, cursor))
    })
}

pub fn warn_of(gap: &Gap) {
    eprintln!("warning: the journal has a gap: {}", visible(&gap.to_string()));
}
