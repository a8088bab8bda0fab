//! Dashboard sessions and sign-in codes, by the hash of their secret. A dump leaves them out.

use jiff::Timestamp;
use sqlx::AnyPool;

/// Adds a secret that stands for a token until `expires_at`, and drops those that have expired.
pub async fn insert(
    pool: &AnyPool,
    hash: &str,
    token_hash: &str,
    expires_at: Timestamp,
) -> sqlx::Result<()> {
    delete_expired(pool).await?;
    sqlx::query("INSERT INTO sessions (hash, token_hash, expires_at) VALUES ($1, $2, $3)")
        .bind(hash)
        .bind(token_hash)
        .bind(expires_at.as_millisecond())
        .execute(pool)
        .await
        .map(drop)
}

/// The hash of the token that a secret stands for.
pub async fn find(pool: &AnyPool, hash: &str) -> sqlx::Result<Option<String>> {
    token_hash(pool, "SELECT token_hash FROM sessions WHERE hash = $1 AND expires_at > $2", hash)
        .await
}

/// As [`find`], and removes the secret. Of several callers, one gets it.
pub async fn take(pool: &AnyPool, hash: &str) -> sqlx::Result<Option<String>> {
    let query = "DELETE FROM sessions WHERE hash = $1 AND expires_at > $2 RETURNING token_hash";
    token_hash(pool, query, hash).await
}

async fn token_hash(
    pool: &AnyPool,
    query: &'static str,
    hash: &str,
) -> sqlx::Result<Option<String>> {
    let query = sqlx::query_scalar(query).bind(hash).bind(Timestamp::now().as_millisecond());
    // Read to the end, since SQLite commits only then.
    let found = query.fetch_all(pool).await?.pop();
    if found.is_none() {
        // So that setting the clock back cannot revive it.
        delete_expired(pool).await?;
    }
    Ok(found)
}

async fn delete_expired(pool: &AnyPool) -> sqlx::Result<()> {
    let query = sqlx::query("DELETE FROM sessions WHERE expires_at <= $1");
    query.bind(Timestamp::now().as_millisecond()).execute(pool).await.map(drop)
}

pub(crate) async fn delete_all(pool: &AnyPool) -> sqlx::Result<()> {
    sqlx::query("DELETE FROM sessions").execute(pool).await.map(drop)
}
