//! What each owner's file set when it was last applied. Earlier claims are kept for rollbacks.

use std::collections::BTreeMap;

use sqlx::{AnyConnection, AnyExecutor};

use super::{to_json, unreadable};
use crate::policy::Kind;

/// A digest of the value that was applied, by the kind and name of its item and then by field.
pub type Claims = BTreeMap<Kind, BTreeMap<String, BTreeMap<String, String>>>;

/// The revision at which `owner` last applied something new, and the digest of that file.
pub async fn last(sql: impl AnyExecutor<'_>, owner: &str) -> sqlx::Result<Option<(u64, String)>> {
    let query = sqlx::query_as::<_, (i64, String)>(
        "SELECT revision, digest FROM claims WHERE owner = $1 ORDER BY revision DESC LIMIT 1",
    );
    let found = query.bind(owner).fetch_optional(sql).await?;
    Ok(found.map(|(revision, digest)| (revision as u64, digest)))
}

/// Every owner's claims as they stood at `revision`.
pub async fn at(
    sql: impl AnyExecutor<'_>,
    revision: u64,
) -> sqlx::Result<BTreeMap<String, Claims>> {
    let query = sqlx::query_as(
        "SELECT claims.owner, fields FROM claims JOIN
             (SELECT owner, MAX(revision) AS revision FROM claims WHERE revision <= $1 GROUP BY owner) last
         ON claims.owner = last.owner AND claims.revision = last.revision",
    );
    let rows: Vec<(String, String)> = query.bind(revision as i64).fetch_all(sql).await?;
    rows.into_iter()
        .map(|(owner, fields)| Ok((owner, serde_json::from_str(&fields).map_err(unreadable)?)))
        .collect()
}

pub async fn save(
    sql: &mut AnyConnection,
    owner: &str,
    revision: u64,
    digest: &str,
    claims: &Claims,
) -> sqlx::Result<()> {
    sqlx::query(
        "INSERT INTO claims (owner, revision, digest, fields) VALUES ($1, $2, $3, $4)
         ON CONFLICT (owner, revision) DO UPDATE SET digest = excluded.digest, fields = excluded.fields",
    )
    .bind(owner)
    .bind(revision as i64)
    .bind(digest)
    .bind(to_json(claims)?)
    .execute(sql)
    .await
    .map(drop)
}

/// The repository that `owner`'s file last came from, if that was said.
pub async fn repository(sql: impl AnyExecutor<'_>, owner: &str) -> sqlx::Result<Option<String>> {
    let query = sqlx::query_scalar("SELECT names FROM repositories WHERE owner = $1");
    query.bind(owner).fetch_optional(sql).await
}

pub async fn save_repository(
    sql: &mut AnyConnection,
    owner: &str,
    names: &str,
) -> sqlx::Result<()> {
    let query = sqlx::query(
        "INSERT INTO repositories (owner, names) VALUES ($1, $2)
         ON CONFLICT (owner) DO UPDATE SET names = excluded.names",
    );
    query.bind(owner).bind(names).execute(sql).await.map(drop)
}
