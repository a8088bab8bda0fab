//! Counts that are kept as entries arrive, so that a chart reads no entry.

use std::{collections::BTreeMap, ops::Range};

use foldhash::HashMap;
use jiff::Timestamp;
use serde::Serialize;
use sqlx::{AnyConnection, Row};

use super::{Store, from_json, insert, insert_with_bytes, once, to_json};
use crate::{
    control::journal::{batch::Batch, posting::Posting, terms},
    policy::Verdict,
};

/// The verdicts of one step of time.
#[derive(Debug, Clone, Default, PartialEq, Serialize, utoipa::ToSchema)]
pub struct VerdictCounts {
    #[schema(value_type = String)]
    pub start: Timestamp,
    pub allow: i64,
    pub ask: i64,
    pub deny: i64,
    pub quarantine: i64,
}

impl VerdictCounts {
    fn of(&mut self, verdict: Verdict) -> &mut i64 {
        match verdict {
            Verdict::Allow => &mut self.allow,
            Verdict::Ask => &mut self.ask,
            Verdict::Deny => &mut self.deny,
            Verdict::Quarantine => &mut self.quarantine,
        }
    }
}

/// How often a rule met a call that ended in a verdict, or in observe mode would have given it.
#[derive(Debug, Clone, PartialEq, Serialize, utoipa::ToSchema)]
pub struct RuleHits {
    /// Empty for an observed guard.
    pub policy: String,
    /// Empty for the policy's default.
    pub id: String,
    pub observed: bool,
    #[schema(value_type = String)]
    pub verdict: Verdict,
    pub hits: i64,
}

pub(super) async fn add(connection: &mut AnyConnection, batches: &[&Batch]) -> sqlx::Result<()> {
    // PostgreSQL refuses a statement that updates one row twice.
    let (mut verdicts, mut hits) = (HashMap::<_, i64>::default(), HashMap::default());
    for batch in batches {
        for (key, count) in &batch.verdicts {
            *verdicts.entry(*key).or_default() += count;
        }
        for (key, rule) in &batch.hits {
            hits.entry(*key).or_insert((0, rule)).0 += rule.count;
        }
    }
    let sum = |key| {
        format!(
            "ON CONFLICT (start, {key}) DO UPDATE SET entries = tally.entries + excluded.entries"
        )
    };
    let rows: Vec<_> = verdicts
        .into_iter()
        .map(|((start, verdict), count)| [start, verdict as i64, count])
        .collect();
    insert(connection, "journal_verdicts AS tally", &rows, &sum("verdict")).await?;
    let rows = hits.into_iter().map(|((start, hash), (count, rule))| {
        Ok(([start, hash, count], to_json(&(&rule.policy, &rule.id, rule.observed, rule.verdict))?))
    });
    let rows = rows.collect::<sqlx::Result<Vec<_>>>()?;
    insert_with_bytes(connection, "journal_hits AS tally", &rows, &sum("hash")).await
}

impl Store {
    /// One count for each `step` of `times`, empty ones too. Both are in whole minutes.
    pub async fn verdicts(
        &self,
        agents: Option<&[String]>,
        times: Range<i64>,
        step: i64,
    ) -> sqlx::Result<Vec<VerdictCounts>> {
        let (from, to) = (times.start, times.end);
        let starts = times
            .clone()
            .step_by(step as usize)
            .map(|start| Timestamp::from_microsecond(start).unwrap_or_default());
        let mut counts: Vec<_> =
            starts.map(|start| VerdictCounts { start, ..Default::default() }).collect();
        let mut count = |time, term, entries| {
            if times.contains(&time) {
                *counts[((time - from) / step) as usize].of(terms::verdict_of(term)) += entries;
            }
        };
        if let Some(agents) = agents {
            let parts = format!("latest >= {from} AND earliest < {to}");
            let found = |Posting { latest, term, entries, .. }| count(latest, term, entries);
            self.postings(&parts, &terms::of_agents(agents), found).await?;
        } else {
            let sums = once(format!(
                "SELECT MIN(start), verdict, CAST(SUM(entries) AS BIGINT) FROM journal_verdicts
                 WHERE start >= {from} AND start < {to} GROUP BY (start - {from}) / {step}, verdict"
            ));
            for row in sums.fetch_all(&self.readers).await? {
                count(row.try_get(0)?, row.try_get(1)?, row.try_get(2)?);
            }
        }
        Ok(counts)
    }

    /// In the order of policy and id.
    pub async fn rule_hits(&self, since: i64) -> sqlx::Result<Vec<RuleHits>> {
        let rows: Vec<(Vec<u8>, i64)> =
            sqlx::query_as("SELECT json, CAST(SUM(entries) AS BIGINT) FROM journal_hits WHERE start >= $1 GROUP BY json")
                .bind(since)
                .fetch_all(&self.readers)
                .await?;
        let rules = rows.into_iter().map(|(json, hits)| Ok((from_json(&json)?, hits)));
        let rules = rules.collect::<sqlx::Result<BTreeMap<_, _>>>()?.into_iter();
        Ok(rules
            .map(|((policy, id, observed, verdict), hits)| RuleHits {
                policy,
                id,
                observed,
                verdict,
                hits,
            })
            .collect())
    }
}
