//! Everything that the control plane keeps, and all of its SQL.
//!
//! Policy is an append-only log: each commit has a revision, and adds a version of each item that
//! it changed. One row, the [`Head`], says where the log ends. Writers lock it, so they take turns
//! on any number of replicas, and readers poll it.

pub mod approvals;
pub mod claims;
mod clock;
pub mod commits;
mod database;
pub mod dump;
pub mod fleet;
pub mod notices;
mod postgres_driver;
mod restore;
mod schema;
pub mod sessions;
mod sqlite_file;
pub mod tokens;
pub mod versions;

use std::{io, path::Path};

pub use clock::RetentionClock;
pub use database::{Cell, Database, Survives, Tx, insert_rows};
use sqlx::{AnyConnection, AnyExecutor};

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("{0}")]
    Address(String),
    #[error(
        "the data is in format {found} and this Sidegate reads up to {known}; use a newer release"
    )]
    Newer { found: usize, known: usize },
    #[error("{0}")]
    Dump(String),
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("{0}")]
    Sql(sqlx::Error),
}

// Not `#[from]`: these errors repeat their source in their own text.
impl From<sqlx::Error> for StoreError {
    fn from(error: sqlx::Error) -> Self {
        Self::Sql(error)
    }
}

#[derive(Clone)]
pub struct Store {
    pub policy: Database,
    /// What sidecars have acknowledged, and the dashboard's sessions. It has its own connections and,
    /// on SQLite, its own file, so that it never delays a change to policy.
    pub fleet: Database,
    pub retention_clock: RetentionClock,
}

impl Store {
    /// The file in the data folder that holds the policy, unless PostgreSQL does.
    pub const FILE: &str = "policy.db";

    /// Opens PostgreSQL at `database`, or else SQLite in `data`, and brings its tables up to date.
    pub async fn open(data: &Path, database: Option<&str>) -> Result<Self, StoreError> {
        let (policy, fleet) = match database {
            Some(url) => (
                Database::open_postgres(url, database::POSTGRES_POLICY_CONNECTIONS).await?,
                Database::open_postgres(url, database::POSTGRES_FLEET_CONNECTIONS).await?,
            ),
            None => {
                // Pending approvals hold secrets, which must not stay in free pages.
                let (path, pragmas) = (data.join(Self::FILE), "PRAGMA secure_delete = ON");
                let policy = Database::open_sqlite(&path, Survives::PowerLoss, pragmas).await?;
                (policy, Database::sqlite(&data.join("fleet.db"), Survives::Crash).await?)
            }
        };
        policy.migrate("policy", schema::POLICY).await?;
        policy.migrate("repositories", schema::REPOSITORIES).await?;
        policy
            .migrate("approval_secrets", schema::get_approval_secrets(policy.is_shared()))
            .await?;
        fleet.migrate("fleet", schema::FLEET).await?;
        fleet.migrate("sessions", schema::SESSIONS).await?;
        fleet.migrate("retention_clock", schema::RETENTION_CLOCK).await?;
        sqlx::query(
            "INSERT INTO head (only_row, store_id, revision, commit_id, token_serial, signals)
             VALUES (1, $1, 0, '', 0, 0) ON CONFLICT DO NOTHING",
        )
        .bind(random_id())
        .execute(&policy.pool)
        .await?;
        let retention_clock = RetentionClock::load(&policy.pool, &fleet.pool).await?;
        Ok(Self { policy, fleet, retention_clock })
    }

    pub async fn close(&self) {
        tokio::join!(self.policy.close(), self.fleet.close());
    }
}

/// Where the store stands. Every write that replicas must hear of changes it.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Head {
    pub store_id: String,
    pub revision: u64,
    pub commit_id: String,
    /// Grows with each change to tokens.
    pub token_serial: u64,
    /// Counts the writes to other tables that asked to wake every replica.
    pub signals: u64,
}

impl Head {
    pub fn point(&self) -> commits::Point {
        commits::Point { revision: self.revision, commit_id: self.commit_id.clone() }
    }

    pub async fn read(sql: impl AnyExecutor<'_>) -> sqlx::Result<Self> {
        Self::fetch(sql, "SELECT store_id, revision, commit_id, token_serial, signals FROM head")
            .await
    }

    /// Reads it, and keeps every other writer waiting until the transaction ends.
    pub async fn lock(sql: &mut AnyConnection) -> sqlx::Result<Self> {
        let query = "UPDATE head SET revision = revision
                     RETURNING store_id, revision, commit_id, token_serial, signals";
        Self::fetch(sql, query).await
    }

    pub async fn save(&self, sql: &mut AnyConnection) -> sqlx::Result<()> {
        sqlx::query(
            "UPDATE head SET revision = $1, commit_id = $2, token_serial = $3, signals = $4",
        )
        .bind(self.revision as i64)
        .bind(self.commit_id.as_str())
        .bind(self.token_serial as i64)
        .bind(self.signals as i64)
        .execute(sql)
        .await
        .map(drop)
    }

    async fn fetch(sql: impl AnyExecutor<'_>, query: &'static str) -> sqlx::Result<Self> {
        let (store_id, revision, commit_id, token_serial, signals): (_, i64, _, i64, i64) =
            sqlx::query_as(query).fetch_one(sql).await?;
        let (revision, token_serial, signals) =
            (revision as u64, token_serial as u64, signals as u64);
        Ok(Self { store_id, revision, commit_id, token_serial, signals })
    }
}

pub fn random_id() -> String {
    uuid::Uuid::new_v4().simple().to_string()
}

/// A stored value that this release cannot read.
fn unreadable(error: impl std::error::Error + Send + Sync + 'static) -> sqlx::Error {
    sqlx::Error::Decode(Box::new(error))
}

fn to_json(value: &impl serde::Serialize) -> sqlx::Result<String> {
    serde_json::to_string(value).map_err(|error| sqlx::Error::Encode(Box::new(error)))
}
