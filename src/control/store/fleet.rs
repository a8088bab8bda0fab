//! The sidecars that have subscribed, and the replicas that hold their streams.

use std::collections::HashMap;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use sqlx::{AnyConnection, AnyExecutor};

use super::{Cell, commits::Point, insert_rows, to_json, unreadable};
use crate::control::identity::Agents;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Sidecar {
    /// The id that it presented, followed by `~` and a suffix if another sidecar has that id.
    pub id: String,
    /// As in `Hello`. Both are empty before release 0.5.0.
    #[serde(default)]
    pub instance_id: String,
    #[serde(default)]
    pub directory_id: String,
    /// Grows with each connection, so that a replica with a dead one cannot overwrite a live one.
    pub link: i64,
    pub replica: String,
    pub name: String,
    pub version: String,
    pub agents: Agents,
    /// The name of its token.
    pub identity: String,
    pub max_staleness_seconds: u64,
    pub connected_at: Timestamp,
    pub presence: Presence,
    /// The revision of this store that it has acknowledged on this connection.
    pub revision: Option<u64>,
    /// The last commit that it had been sent by then. A restored store gives its revisions out again,
    /// so the acknowledgement counts only in a history that has this commit.
    #[serde(default)]
    pub sent: Point,
    /// Why it did not take the last update.
    pub refusal: Option<String>,
    /// It came with a revision that is not in this store's history.
    pub diverged: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Presence {
    /// For as long as its replica lives.
    Connected,
    /// It may still be deciding calls.
    LostAt(Timestamp),
    /// It said goodbye, or an operator forgot it.
    LeftAt(Timestamp),
}

/// Counts the batches that have been saved.
pub async fn serial(sql: impl AnyExecutor<'_>) -> sqlx::Result<i64> {
    sqlx::query_scalar("SELECT serial FROM fleet_head").fetch_one(sql).await
}

/// Saves a batch, and returns its serial.
pub async fn save(sql: &mut AnyConnection, sidecars: &[Sidecar]) -> sqlx::Result<i64> {
    let serial = sqlx::query_scalar("UPDATE fleet_head SET serial = serial + 1 RETURNING serial")
        .fetch_one(&mut *sql)
        .await?;
    let texts = sidecars.iter().map(to_json).collect::<sqlx::Result<Vec<_>>>()?;
    let rows: Vec<_> = std::iter::zip(sidecars, &texts)
        .map(|(sidecar, json)| {
            [
                Cell::Text(&sidecar.id),
                Cell::Number(serial),
                Cell::Number(sidecar.link),
                Cell::Text(json),
            ]
        })
        .collect();
    let unless_superseded = "ON CONFLICT (id) DO UPDATE
        SET serial = excluded.serial, link = excluded.link, json = excluded.json
        WHERE excluded.link >= sidecars.link";
    insert_rows(sql, "INSERT INTO sidecars (id, serial, link, json)", &rows, unless_superseded)
        .await?;
    Ok(serial)
}

pub async fn since(sql: impl AnyExecutor<'_>, serial: i64) -> sqlx::Result<Vec<Sidecar>> {
    let query = sqlx::query_scalar("SELECT json FROM sidecars WHERE serial > $1");
    let rows: Vec<String> = query.bind(serial).fetch_all(sql).await?;
    let read = |json: &String| {
        let mut sidecar: Sidecar = serde_json::from_str(json).map_err(unreadable)?;
        // The first release did not save `sent`.
        sidecar.revision.take_if(|revision| *revision > sidecar.sent.revision);
        Ok(sidecar)
    };
    rows.iter().map(read).collect()
}

/// Removes a sidecar, unless it has connected again.
pub async fn delete(sql: impl AnyExecutor<'_>, id: &str, link: i64) -> sqlx::Result<()> {
    let query = sqlx::query("DELETE FROM sidecars WHERE id = $1 AND link = $2");
    query.bind(id).bind(link).execute(sql).await.map(drop)
}

pub async fn mark_alive(sql: impl AnyExecutor<'_>, replica: &str) -> sqlx::Result<()> {
    let query = sqlx::query(
        "INSERT INTO replicas (id, seen_at) VALUES ($1, $2)
         ON CONFLICT (id) DO UPDATE SET seen_at = excluded.seen_at",
    );
    query.bind(replica).bind(Timestamp::now().as_millisecond()).execute(sql).await.map(drop)
}

/// When each replica was last alive.
pub async fn replicas(sql: impl AnyExecutor<'_>) -> sqlx::Result<HashMap<String, Timestamp>> {
    let rows: Vec<(String, i64)> =
        sqlx::query_as("SELECT id, seen_at FROM replicas").fetch_all(sql).await?;
    rows.into_iter()
        .map(|(id, at)| Ok((id, Timestamp::from_millisecond(at).map_err(unreadable)?)))
        .collect()
}

pub async fn delete_replica(sql: impl AnyExecutor<'_>, replica: &str) -> sqlx::Result<()> {
    sqlx::query("DELETE FROM replicas WHERE id = $1").bind(replica).execute(sql).await.map(drop)
}
