//! Who changed the policy, and when.

use std::collections::HashSet;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use sqlx::{AnyConnection, AnyExecutor, AssertSqlSafe};
use utoipa::ToSchema;

use super::{
    Head, random_id, unreadable,
    versions::{self, Version},
};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Commit {
    pub revision: u64,
    /// Random, so that a restored backup's revisions differ from those that it lost.
    pub id: String,
    #[schema(value_type = String, format = DateTime)]
    pub at: Timestamp,
    pub author: String,
    pub summary: String,
    /// How many items it changed.
    pub changes: u64,
}

/// A place in a history. The default is the start, which every history has.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Point {
    pub revision: u64,
    pub commit_id: String,
}

/// Which commits to list.
#[derive(Clone, Copy)]
pub enum About<'a> {
    Anything,
    Agent(&'a str),
    Policy(&'a str),
}

/// Adds the commit after `head`, and moves `head` to it. The caller saves `head`.
pub async fn append(
    sql: &mut AnyConnection,
    head: &mut Head,
    author: &str,
    summary: &str,
    changes: &[&Version],
) -> sqlx::Result<()> {
    (head.revision, head.commit_id) = (head.revision + 1, random_id());
    sqlx::query(
        "INSERT INTO commits (revision, id, at, author, summary, changes)
         VALUES ($1, $2, $3, $4, $5, $6)",
    )
    .bind(head.revision as i64)
    .bind(head.commit_id.as_str())
    .bind(Timestamp::now().as_millisecond())
    .bind(author)
    .bind(summary)
    .bind(changes.len() as i64)
    .execute(&mut *sql)
    .await?;
    versions::insert(sql, changes).await
}

/// Those of `points` that are not in the store's history, as after a restore.
pub async fn lost(
    sql: impl AnyExecutor<'_>,
    mut points: HashSet<Point>,
) -> sqlx::Result<HashSet<Point>> {
    points.remove(&Point::default());
    if points.is_empty() {
        return Ok(points);
    }
    let revisions: Vec<_> =
        points.iter().map(|point| (point.revision as i64).to_string()).collect();
    let query =
        format!("SELECT revision, id FROM commits WHERE revision IN ({})", revisions.join(","));
    let query = sqlx::query_as::<_, (i64, String)>(AssertSqlSafe(query)).persistent(false);
    for (revision, commit_id) in query.fetch_all(sql).await? {
        points.remove(&Point { revision: revision as u64, commit_id });
    }
    Ok(points)
}

pub async fn get(sql: impl AnyExecutor<'_>, revision: u64) -> sqlx::Result<Option<Commit>> {
    let found = list(sql, About::Anything, revision, 1).await?.pop();
    Ok(found.filter(|commit| commit.revision == revision))
}

/// The commits up to revision `until`, newest first.
pub async fn list(
    sql: impl AnyExecutor<'_>,
    about: About<'_>,
    until: u64,
    limit: usize,
) -> sqlx::Result<Vec<Commit>> {
    let touching = |items: &str| {
        format!(
            "revision IN (SELECT DISTINCT revision FROM versions WHERE {items} AND revision <= $1
                          ORDER BY revision DESC LIMIT $2)"
        )
    };
    let (filter, name) = match about {
        About::Anything => ("revision <= $1".into(), None),
        About::Agent(name) => (touching("subject = $3"), Some(name)),
        About::Policy(name) => (touching("kind = 'policy' AND name = $3"), Some(name)),
    };
    let mut query = sqlx::query_as(AssertSqlSafe(format!(
        "SELECT revision, id, at, author, summary, changes FROM commits WHERE {filter}
         ORDER BY revision DESC LIMIT $2"
    )))
    .bind(i64::try_from(until).unwrap_or(i64::MAX))
    .bind(limit as i64);
    if let Some(name) = name {
        query = query.bind(name);
    }
    let commit = |(revision, id, at, author, summary, changes): (i64, _, _, _, _, i64)| {
        let at = Timestamp::from_millisecond(at).map_err(unreadable)?;
        Ok(Commit { revision: revision as u64, id, at, author, summary, changes: changes as u64 })
    };
    query.fetch_all(sql).await?.into_iter().map(commit).collect()
}
