//! Tokens, by the hash of their secret.

use sqlx::{AnyConnection, AnyExecutor};

use super::{to_json, unreadable};
use crate::control::identity::Token;

/// Adds a token, or records its revocation.
pub async fn save(
    sql: &mut AnyConnection,
    serial: u64,
    hash: &str,
    token: &Token,
) -> sqlx::Result<()> {
    sqlx::query(
        "INSERT INTO tokens (id, serial, hash, json) VALUES ($1, $2, $3, $4)
         ON CONFLICT (id) DO UPDATE SET serial = excluded.serial, json = excluded.json",
    )
    .bind(token.id.as_str())
    .bind(serial as i64)
    .bind(hash)
    .bind(to_json(token)?)
    .execute(sql)
    .await
    .map(drop)
}

/// Each token saved after `serial`, with its hash.
pub async fn since(sql: impl AnyExecutor<'_>, serial: u64) -> sqlx::Result<Vec<(String, Token)>> {
    let query = sqlx::query_as("SELECT hash, json FROM tokens WHERE serial > $1");
    let rows: Vec<(String, String)> = query.bind(serial as i64).fetch_all(sql).await?;
    rows.into_iter()
        .map(|(hash, json)| Ok((hash, serde_json::from_str(&json).map_err(unreadable)?)))
        .collect()
}

/// The serial of the next change to tokens. It follows the clock, so that a restored store does not
/// reuse a serial that some replica has passed.
pub fn get_next_serial(last_serial: u64) -> u64 {
    jiff::Timestamp::now().as_microsecond().unsigned_abs().max(last_serial + 1)
}

pub async fn count(sql: impl AnyExecutor<'_>) -> sqlx::Result<usize> {
    let count: i64 = sqlx::query_scalar("SELECT COUNT(*) FROM tokens").fetch_one(sql).await?;
    Ok(count as usize)
}
