//! The journal's tables, on SQLite or PostgreSQL. Only this module holds the journal's SQL.
//!
//! Numbers are written into statements, which is much cheaper than binding thousands of them. Text is
//! always bound, and as bytes, since PostgreSQL refuses a NUL in text.

mod eviction;
mod index;
mod read;
mod retention;
mod schema;
mod search;
mod tallies;
mod write;

use std::{
    fmt::{Display, Write},
    path::Path,
};

use sqlx::{Any, AnyConnection, AnyPool, AssertSqlSafe, any::AnyArguments, query::Query};

pub use retention::Retention;
pub use search::Cursor;
pub use tallies::{RuleHits, VerdictCounts};
pub use write::Writer;

use crate::control::store::{Database, StoreError, Survives, Tx};

/// The file in the data folder that holds the journal, unless PostgreSQL does.
const FILE: &str = "journal.db";

#[derive(Clone)]
pub struct Store {
    /// Has connections of its own, so that readers never keep a sidecar waiting.
    writer: Database,
    readers: AnyPool,
    /// Whether any part has no pages, and its postings in `journal_rows`.
    has_postings_in_rows: bool,
}

impl Store {
    pub async fn open(data: &Path, database: Option<&str>) -> Result<Self, StoreError> {
        let connect = async || match database {
            Some(url) => Database::postgres(url).await,
            None => Database::sqlite(&data.join(FILE), Survives::PowerLoss).await,
        };
        let writer = connect().await?;
        writer
            .migrate("journal", if writer.is_shared() { schema::POSTGRES } else { schema::SQLITE })
            .await?;
        let readers = connect().await?.pool;
        let in_rows = sqlx::query("SELECT id FROM journal_parts WHERE pages = 0 LIMIT 1");
        let has_postings_in_rows = in_rows.fetch_optional(&readers).await?.is_some();
        Ok(Self { writer, readers, has_postings_in_rows })
    }

    pub async fn close(&self) {
        self.readers.close().await;
        self.writer.close().await;
    }

    /// Begins a transaction that no other writer overlaps, and gives the last id in use.
    async fn lock(&self) -> sqlx::Result<(Tx, i64)> {
        let mut transaction = self.writer.begin().await?;
        let last_id =
            sqlx::query_scalar("UPDATE journal_head SET last_id = last_id RETURNING last_id")
                .fetch_one(&mut *transaction)
                .await?;
        Ok((transaction, last_id))
    }
}

/// A statement with numbers written into it, which is not worth keeping prepared.
fn once(sql: String) -> Query<'static, Any, AnyArguments> {
    sqlx::query(AssertSqlSafe(sql)).persistent(false)
}

fn joined(items: impl IntoIterator<Item = impl Display>, separator: &str) -> String {
    let mut text = String::new();
    for (index, item) in items.into_iter().enumerate() {
        // Writing to a String cannot fail.
        let _ = write!(text, "{}{item}", if index == 0 { "" } else { separator });
    }
    text
}

/// Inserts rows of numbers, many to a statement. `conflict` follows the values.
async fn insert<const N: usize>(
    connection: &mut AnyConnection,
    table: &str,
    rows: &[[i64; N]],
    conflict: &str,
) -> sqlx::Result<()> {
    for rows in rows.chunks(2048) {
        let values = joined(rows.iter().map(|row| joined(row, ",")), "),(");
        once(format!("INSERT INTO {table} VALUES ({values}) {conflict}"))
            .execute(&mut *connection)
            .await?;
    }
    Ok(())
}

/// As [`insert`], for rows that end in bytes.
async fn insert_with_bytes<const N: usize>(
    connection: &mut AnyConnection,
    table: &str,
    rows: &[([i64; N], impl AsRef<[u8]>)],
    conflict: &str,
) -> sqlx::Result<()> {
    for rows in rows.chunks(128) {
        let values = rows
            .iter()
            .zip(1..)
            .map(|((row, _), number)| format!("{},${number}", joined(row, ",")));
        let statement =
            once(format!("INSERT INTO {table} VALUES ({}) {conflict}", joined(values, "),(")));
        let statement =
            rows.iter().fold(statement, |statement, (_, bytes)| statement.bind(bytes.as_ref()));
        statement.execute(&mut *connection).await?;
    }
    Ok(())
}

fn to_json(value: &impl serde::Serialize) -> sqlx::Result<Vec<u8>> {
    serde_json::to_vec(value).map_err(|error| sqlx::Error::Encode(error.into()))
}

fn from_json<T: serde::de::DeserializeOwned>(json: &[u8]) -> sqlx::Result<T> {
    serde_json::from_slice(json).map_err(sqlx::Error::decode)
}
