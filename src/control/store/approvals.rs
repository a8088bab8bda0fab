//! Approvals. Their ids are in the order of their making.
//!
//! The row of a pending approval with a secret holds its [redacted](Record::redact) form, and
//! `approval_secrets` holds the real one. Where that table is missing, it reads as expired.

use jiff::Timestamp;
use sqlx::{AnyConnection, AnyExecutor, AssertSqlSafe};

use super::{notices, to_json, unreadable};
use crate::{
    control::approval::{Expiry, Record, Status},
    limits,
};

const SELECT: &str = "SELECT COALESCE(cleartext, json), is_live FROM approvals
                      LEFT JOIN approval_secrets ON approval_id = id";

/// Returns whether it deleted a secret.
pub async fn save(
    sql: &mut AnyConnection,
    record: &Record,
    redacted: Option<&Record>,
) -> sqlx::Result<bool> {
    let (approval, json) = (&record.approval, to_json(record)?);
    let redacted_json = redacted.map(to_json).transpose()?;
    let unanswered_bytes = match approval.answered_by {
        Some(_) => 0,
        None => json.len().max(limits::APPROVAL_MIN_CHARGED_BYTES),
    };
    sqlx::query(
        "INSERT INTO approvals (id, agent, fingerprint, status, expires_at, json, is_live, quota_key, unanswered_bytes)
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)
         ON CONFLICT (id) DO UPDATE SET status = excluded.status, expires_at = excluded.expires_at,
             json = excluded.json, is_live = excluded.is_live, unanswered_bytes = excluded.unanswered_bytes",
    )
    .bind(approval.id.as_str())
    .bind(approval.agent.as_str())
    .bind(approval.digest.as_str())
    .bind(approval.status.as_str())
    .bind(approval.expires_at.as_millisecond())
    .bind(redacted_json.as_deref().unwrap_or(&json))
    .bind(i64::from(record.is_live()))
    .bind(record.quota_key.as_str())
    .bind(unanswered_bytes as i64)
    .execute(&mut *sql)
    .await?;

    let delete = sqlx::query("DELETE FROM approval_secrets WHERE approval_id = $1");
    let deleted = delete.bind(approval.id.as_str()).execute(&mut *sql).await?;
    if redacted.is_some() {
        sqlx::query("INSERT INTO approval_secrets (approval_id, cleartext) VALUES ($1, $2)")
            .bind(approval.id.as_str())
            .bind(json)
            .execute(sql)
            .await?;
    }
    Ok(deleted.rows_affected() > 0)
}

fn read(rows: Vec<(String, i64)>) -> sqlx::Result<Vec<Record>> {
    let now = Timestamp::now();
    let read_row = |(json, is_live): &(String, i64)| {
        let record: Record = serde_json::from_str(json).map_err(unreadable)?;
        let expiry = if *is_live == 1 { Expiry::Future } else { Expiry::Recorded };
        Ok(Record { expiry, ..record }.at(now))
    };
    rows.iter().map(read_row).collect()
}

pub async fn get(sql: impl AnyExecutor<'_>, id: &str) -> sqlx::Result<Option<Record>> {
    let query = sqlx::query_as(AssertSqlSafe(format!("{SELECT} WHERE id = $1")));
    // PostgreSQL refuses a NUL in text, and no id has one.
    Ok(read(query.bind(id.replace('\0', " ")).fetch_all(sql).await?)?.pop())
}

/// Those for one exact call that had not expired at `since`, newest first.
pub async fn for_call(
    sql: impl AnyExecutor<'_>,
    agent: &str,
    fingerprint: &str,
    since: Timestamp,
) -> sqlx::Result<Vec<Record>> {
    let query = sqlx::query_as(AssertSqlSafe(format!(
        "{SELECT} WHERE fingerprint = $1 AND expires_at > $2 ORDER BY id DESC"
    )));
    let mut records =
        read(query.bind(fingerprint).bind(since.as_millisecond()).fetch_all(sql).await?)?;
    records.retain(|record| record.approval.agent == agent);
    Ok(records)
}

/// Up to `most` whose ids come before `before`, newest first.
pub async fn page(
    sql: impl AnyExecutor<'_>,
    agent: Option<&str>,
    status: Option<Status>,
    before: Option<&str>,
    most: usize,
) -> sqlx::Result<Vec<Record>> {
    // One that has expired is stored as pending until it is tidied.
    let status = match status {
        None => "$2 > 0",
        Some(Status::Pending) => "status = 'pending' AND expires_at > $2",
        Some(Status::Approved) => "status = 'approved' AND $2 > 0",
        Some(Status::Denied) => "(status = 'denied' OR status = 'pending' AND expires_at <= $2)",
    };
    let of_agent = if agent.is_some() { "agent = $3" } else { "$3 = ''" };
    let after_cursor = if before.is_some() { "id < $4" } else { "$4 = ''" };
    let query = format!(
        "{SELECT} WHERE {status} AND {of_agent} AND {after_cursor} ORDER BY id DESC LIMIT $1"
    );
    let query = sqlx::query_as(AssertSqlSafe(query))
        .bind(most as i64)
        .bind(Timestamp::now().as_millisecond());
    read(
        query
            .bind(agent.unwrap_or_default())
            .bind(before.unwrap_or_default())
            .fetch_all(sql)
            .await?,
    )
}

pub async fn count_pending(
    sql: impl AnyExecutor<'_>,
    agent: &str,
    now: Timestamp,
) -> sqlx::Result<i64> {
    sqlx::query_scalar("SELECT COUNT(*) FROM approvals WHERE agent = $1 AND status = 'pending' AND expires_at > $2")
        .bind(agent)
        .bind(now.as_millisecond())
        .fetch_one(sql)
        .await
}

/// The id and the expiry, in milliseconds, of each that is stored as pending.
pub async fn pending(sql: impl AnyExecutor<'_>) -> sqlx::Result<Vec<(String, i64)>> {
    sqlx::query_as("SELECT id, expires_at FROM approvals WHERE status = 'pending'")
        .fetch_all(sql)
        .await
}

/// Whether any approval has expired by `now` and is not yet stored as expired.
pub async fn has_unrecorded_expiry(
    sql: impl AnyExecutor<'_>,
    now: Timestamp,
) -> sqlx::Result<bool> {
    let query =
        sqlx::query("SELECT id FROM approvals WHERE is_live = 1 AND expires_at <= $1 LIMIT 1");
    Ok(query.bind(now.as_millisecond()).fetch_optional(sql).await?.is_some())
}

/// Stores the expiry of closed approvals, and returns a batch of the expired pending ones to close.
pub async fn record_expiries(sql: &mut AnyConnection, now: Timestamp) -> sqlx::Result<Vec<Record>> {
    const IS_DUE: &str = "is_live = 1 AND expires_at <= $1";
    let update = format!("UPDATE approvals SET is_live = 0 WHERE {IS_DUE} AND status <> 'pending'");
    sqlx::query(AssertSqlSafe(update)).bind(now.as_millisecond()).execute(&mut *sql).await?;
    let select = format!("{SELECT} WHERE {IS_DUE} AND status = 'pending' LIMIT 64");
    let query = sqlx::query_as(AssertSqlSafe(select)).bind(now.as_millisecond());
    // The column is rounded to milliseconds, so the record itself may not have expired yet.
    let expire = |record| Record { expiry: Expiry::Recorded, ..record }.at(now);
    Ok(read(query.fetch_all(sql).await?)?.into_iter().map(expire).collect())
}

/// The approved ones that may still allow a call.
pub async fn list_usable(sql: impl AnyExecutor<'_>) -> sqlx::Result<Vec<Record>> {
    let since = Timestamp::now() - limits::RETRY_WINDOW;
    let select = format!("{SELECT} WHERE status = 'approved' AND expires_at > $1");
    read(sqlx::query_as(AssertSqlSafe(select)).bind(since.as_millisecond()).fetch_all(sql).await?)
}

/// A group of approvals that share a limit on the size of the unanswered ones.
#[derive(PartialEq, Eq, Hash)]
pub struct Quota<'a> {
    column: &'static str,
    key: &'a str,
    pub max_bytes: usize,
    /// Whose quota it is, for an error message.
    pub owner: &'static str,
}

impl<'a> Quota<'a> {
    pub fn list_for(record: &'a Record) -> impl Iterator<Item = Self> {
        let agent = Self {
            column: "agent",
            key: &record.approval.agent,
            max_bytes: limits::UNANSWERED_BYTES_PER_AGENT,
            owner: "the agent",
        };
        let sidecar = (!record.quota_key.is_empty()).then(|| Self {
            column: "quota_key",
            key: &record.quota_key,
            max_bytes: limits::UNANSWERED_BYTES_PER_SIDECAR,
            owner: "this sidecar, for agents that the policy does not name,",
        });
        [agent].into_iter().chain(sidecar)
    }

    fn build_query(&self, columns: &str, status: Status, order: &str) -> AssertSqlSafe<String> {
        let (column, status) = (self.column, status.as_str());
        AssertSqlSafe(format!(
            "SELECT {columns} FROM approvals
             WHERE {column} = $1 AND status = '{status}' AND unanswered_bytes > 0 {order}"
        ))
    }

    pub async fn is_exhausted(&self, sql: &mut AnyConnection) -> sqlx::Result<bool> {
        let sum = "CAST(COALESCE(SUM(unanswered_bytes), 0) AS BIGINT)";
        let query = sqlx::query_scalar(self.build_query(sum, Status::Pending, ""));
        let pending_bytes: i64 = query.bind(self.key).fetch_one(sql).await?;
        Ok(pending_bytes as usize >= self.max_bytes)
    }

    /// Deletes the oldest expired approvals past the quota, with their undelivered webhook events.
    pub async fn evict_expired(&self, sql: &mut AnyConnection) -> sqlx::Result<usize> {
        let query = self.build_query("id, unanswered_bytes", Status::Denied, "ORDER BY id DESC");
        let rows: Vec<(String, i64)> =
            sqlx::query_as(query).bind(self.key).fetch_all(&mut *sql).await?;
        let (mut total_bytes, mut evicted_count) = (0, 0);
        for (id, bytes) in rows {
            total_bytes += bytes as usize;
            if total_bytes > self.max_bytes {
                let delete = sqlx::query("DELETE FROM approvals WHERE id = $1");
                delete.bind(id.as_str()).execute(&mut *sql).await?;
                notices::remove(&mut *sql, &id).await?;
                evicted_count += 1;
            }
        }
        Ok(evicted_count)
    }
}

/// Removes a batch of the closed ones whose ids come before `id`.
pub async fn remove_before(sql: impl AnyExecutor<'_>, id: &str) -> sqlx::Result<()> {
    sqlx::query("DELETE FROM approvals WHERE id IN (SELECT id FROM approvals WHERE id < $1 AND status <> 'pending' LIMIT 2000)")
        .bind(id)
        .execute(sql)
        .await
        .map(drop)
}
