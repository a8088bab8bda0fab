//! Every version of every item. A row changes only to lose its secrets, in the commit that ends it,
//! so a read up to a revision needs no lock.

use sqlx::{AnyConnection, AnyExecutor};

use super::{Cell, insert_rows, unreadable};
use crate::policy::Kind;

#[derive(Debug, Clone, PartialEq)]
pub struct Version {
    pub revision: u64,
    pub kind: Kind,
    pub name: String,
    /// The name or pattern of the agents that it concerns. Empty for a policy.
    pub subject: String,
    /// Empty for a tombstone.
    pub json: String,
}

type Row = (i64, String, String, String, String);

fn read(rows: Vec<Row>) -> sqlx::Result<Vec<Version>> {
    let version = |(revision, kind, name, subject, json): Row| {
        let kind = kind.parse().map_err(unreadable)?;
        Ok(Version { revision: revision as u64, kind, name, subject, json })
    };
    rows.into_iter().map(version).collect()
}

pub async fn insert(sql: &mut AnyConnection, versions: &[&Version]) -> sqlx::Result<()> {
    let mut rows = Vec::with_capacity(versions.len());
    for Version { revision, kind, name, subject, json } in versions {
        let [kind, name, subject, json] = [kind.as_str(), name, subject, json].map(Cell::Text);
        rows.push([Cell::Number(*revision as i64), kind, name, subject, json]);
    }
    insert_rows(sql, "INSERT INTO versions (revision, kind, name, subject, json)", &rows, "").await
}

pub async fn redact(sql: &mut AnyConnection, version: &Version, json: &str) -> sqlx::Result<()> {
    sqlx::query("UPDATE versions SET json = $1 WHERE revision = $2 AND kind = $3 AND name = $4")
        .bind(json)
        .bind(version.revision as i64)
        .bind(version.kind.as_str())
        .bind(version.name.as_str())
        .execute(sql)
        .await
        .map(drop)
}

/// The last version of each item up to revision `until`, for the items that changed after `after`.
pub async fn latest(
    sql: impl AnyExecutor<'_>,
    after: u64,
    until: u64,
) -> sqlx::Result<Vec<Version>> {
    let query = sqlx::query_as(
        "SELECT revision, kind, name, subject, json FROM versions v
         WHERE revision > $1 AND revision <= $2 AND NOT EXISTS (
             SELECT 1 FROM versions later WHERE later.kind = v.kind AND later.name = v.name
                 AND later.revision > v.revision AND later.revision <= $2)",
    );
    read(query.bind(after as i64).bind(until as i64).fetch_all(sql).await?)
}

/// The last version of each quarantine and remembered answer, in force or not.
pub async fn list_quarantines_and_grants(sql: impl AnyExecutor<'_>) -> sqlx::Result<Vec<Version>> {
    let query = sqlx::query_as(
        "SELECT revision, kind, name, subject, json FROM versions v
         WHERE kind IN ('quarantine', 'grant') AND NOT EXISTS (
             SELECT 1 FROM versions later WHERE later.kind = v.kind AND later.name = v.name
                 AND later.revision > v.revision)",
    );
    read(query.fetch_all(sql).await?)
}

/// An item's JSON as it was at `revision`. Empty if it did not exist.
pub async fn at(
    sql: impl AnyExecutor<'_>,
    kind: Kind,
    name: &str,
    revision: u64,
) -> sqlx::Result<String> {
    let query = sqlx::query_scalar(
        "SELECT json FROM versions WHERE kind = $1 AND name = $2 AND revision <= $3
         ORDER BY revision DESC LIMIT 1",
    );
    let query = query.bind(kind.as_str()).bind(name).bind(revision as i64);
    Ok(query.fetch_optional(sql).await?.unwrap_or_default())
}

/// What one commit changed, without the JSON.
pub async fn changed_by(sql: impl AnyExecutor<'_>, revision: u64) -> sqlx::Result<Vec<Version>> {
    let query = sqlx::query_as(
        "SELECT revision, kind, name, subject, '' FROM versions WHERE revision = $1
         ORDER BY kind, name",
    );
    read(query.bind(revision as i64).fetch_all(sql).await?)
}
