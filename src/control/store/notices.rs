//! What the webhook has yet to be told.

use jiff::Timestamp;
use sqlx::{AnyConnection, AnyExecutor, AnyPool};

pub struct Due {
    pub id: String,
    /// With the one that is about to be made.
    pub attempts: i64,
    pub json: String,
}

pub async fn add(sql: &mut AnyConnection, id: &str, json: &str) -> sqlx::Result<()> {
    sqlx::query("INSERT INTO notices (id, due_at, attempts, json) VALUES ($1, $2, 0, $3)")
        .bind(id)
        .bind(Timestamp::now().as_millisecond())
        .bind(json)
        .execute(sql)
        .await
        .map(drop)
}

pub async fn next_due(sql: impl AnyExecutor<'_>) -> sqlx::Result<Option<Timestamp>> {
    let due = sqlx::query_scalar("SELECT due_at FROM notices ORDER BY due_at LIMIT 1")
        .fetch_optional(sql)
        .await?;
    Ok(due.and_then(|due| Timestamp::from_millisecond(due).ok()))
}

/// Takes a few that are due, and hides them from other replicas until `until`.
pub async fn claim(sql: &AnyPool, now: Timestamp, until: Timestamp) -> sqlx::Result<Vec<Due>> {
    let rows: Vec<(String, i64, String)> = sqlx::query_as(
        "UPDATE notices SET due_at = $2, attempts = attempts + 1
         WHERE due_at <= $1 AND id IN (SELECT id FROM notices WHERE due_at <= $1 ORDER BY due_at LIMIT 8)
         RETURNING id, attempts, json",
    )
    .bind(now.as_millisecond())
    .bind(until.as_millisecond())
    .fetch_all(sql)
    .await?;
    Ok(rows.into_iter().map(|(id, attempts, json)| Due { id, attempts, json }).collect())
}

pub async fn postpone(sql: &AnyPool, id: &str, until: Timestamp) -> sqlx::Result<()> {
    let query = sqlx::query("UPDATE notices SET due_at = $2 WHERE id = $1");
    query.bind(id).bind(until.as_millisecond()).execute(sql).await.map(drop)
}

pub async fn remove(sql: impl AnyExecutor<'_>, id: &str) -> sqlx::Result<()> {
    sqlx::query("DELETE FROM notices WHERE id = $1").bind(id).execute(sql).await.map(drop)
}
