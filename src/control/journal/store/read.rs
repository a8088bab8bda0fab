//! The plain reads: by id, and of the small tables.

use sqlx::Row;

use super::{Store, from_json, once};
use crate::{control::identity::Agents, journal::Gap, limits::PAGE_ENTRIES};

/// A gap, and the agents that its sidecar could serve.
pub type StoredGap = (Gap, Agents);

impl Store {
    /// Every block and gap up to this id is committed.
    pub async fn last_id(&self) -> sqlx::Result<i64> {
        sqlx::query_scalar("SELECT last_id FROM journal_head").fetch_one(&self.readers).await
    }

    /// The data of the blocks after one id, up to another, in order.
    pub async fn blocks_between(&self, after: i64, last: i64) -> sqlx::Result<Vec<Vec<u8>>> {
        sqlx::query_scalar("SELECT data FROM journal_blocks WHERE id > $1 AND id <= $2 ORDER BY id")
            .bind(after)
            .bind(last)
            .fetch_all(&self.readers)
            .await
    }

    pub async fn gaps_between(&self, after: i64, last: i64) -> sqlx::Result<Vec<StoredGap>> {
        self.gaps(format!("id > {after} AND id <= {last}")).await
    }

    /// The gaps that end in `ends` and start by `start_by`.
    pub async fn gaps_during(
        &self,
        ends: std::ops::Range<i64>,
        start_by: i64,
        last_id: i64,
    ) -> sqlx::Result<Vec<StoredGap>> {
        let (from, to) = (ends.start, ends.end);
        self.gaps(format!(
            "latest >= {from} AND latest < {to} AND earliest <= {start_by} AND id <= {last_id}"
        ))
        .await
    }

    async fn gaps(&self, condition: String) -> sqlx::Result<Vec<StoredGap>> {
        let select = format!(
            "SELECT json FROM journal_gaps WHERE {condition} ORDER BY latest DESC LIMIT {PAGE_ENTRIES}"
        );
        let rows = once(select).fetch_all(&self.readers).await?;
        rows.iter().map(|row| from_json(row.try_get(0)?)).collect()
    }

    /// Every agent that has an entry.
    pub async fn agents(&self) -> sqlx::Result<Vec<String>> {
        let names: Vec<Vec<u8>> =
            sqlx::query_scalar("SELECT name FROM journal_agents").fetch_all(&self.readers).await?;
        names.into_iter().map(|name| String::from_utf8(name).map_err(sqlx::Error::decode)).collect()
    }
}
