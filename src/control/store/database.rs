//! A pool on SQLite or PostgreSQL, and the few places where the two differ.
//!
//! Queries use `$1` placeholders and only `TEXT` and `BIGINT` columns, which both read alike.

use std::{fmt::Write, io, path::Path, sync::Arc, time::Duration};

use sqlx::{
    Any, AnyConnection, AnyPool, AssertSqlSafe, ConnectOptions, Connection, SqlSafeStr,
    Transaction,
    any::{AnyConnectOptions, AnyPoolOptions},
    postgres::{PgListener, PgPoolOptions},
};
use tokio::time::{sleep, timeout};
use url::Url;

use super::{StoreError, postgres_driver, sqlite_file::SqliteFile};

pub type Tx = Transaction<'static, Any>;

/// What a commit on SQLite survives. On PostgreSQL that is the server's setting.
#[derive(Clone, Copy)]
pub enum Survives {
    PowerLoss,
    /// The end of the process, but not of the machine. A commit needs no fsync.
    Crash,
}

#[derive(Clone)]
pub struct Database {
    pub pool: AnyPool,
    /// For transactions that write. SQLite takes one at a time, and a connection drops its cache of
    /// pages whenever another has written, so there it is a single connection.
    writers: AnyPool,
    /// `None` on SQLite.
    postgres: Option<Url>,
    /// `None` on PostgreSQL.
    file: Option<Arc<SqliteFile>>,
}

const CHANNEL: &str = "sidegate";
const SQLITE_CONNECTIONS: u32 = 8;
/// A replica's four pools and its listener total 14, which leaves room for a dump in PgBouncer's
/// default pool of 20.
const POSTGRES_CONNECTIONS: u32 = 3;
pub(super) const POSTGRES_POLICY_CONNECTIONS: u32 = 5;
pub(super) const POSTGRES_FLEET_CONNECTIONS: u32 = 2;
const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
const MOMENT: Duration = Duration::from_secs(1);

impl Database {
    pub async fn sqlite(path: &Path, survives: Survives) -> Result<Self, StoreError> {
        Self::open_sqlite(path, survives, "").await
    }

    /// `writer_pragmas` run on the connection that writes.
    pub(super) async fn open_sqlite(
        path: &Path,
        survives: Survives,
        writer_pragmas: &str,
    ) -> Result<Self, StoreError> {
        let file = Arc::new(SqliteFile::open(path)?);
        let synchronous = match survives {
            Survives::PowerLoss => "FULL",
            Survives::Crash => "NORMAL",
        };
        let setup = format!(
            "PRAGMA busy_timeout = 60000; PRAGMA journal_mode = WAL;
             PRAGMA journal_size_limit = 16777216; PRAGMA synchronous = {synchronous}"
        );
        let url = file.get_url()?;
        // The commit that fills the log also copies it back, with three more fsyncs. A change to policy
        // is about ten pages, so at the usual 1,000 that would be one change in a hundred.
        // The cache holds the parts of the journal's index that a write takes in.
        let writing = format!(
            "{setup}; PRAGMA wal_autocheckpoint = 4000; PRAGMA cache_size = -12288; PRAGMA temp_store = MEMORY; {writer_pragmas}"
        );
        let readers = pool(&url, &setup, SQLITE_CONNECTIONS, None).await?;
        let writers = pool(&url, &writing, 1, Some(file.clone())).await?;
        Ok(Self { pool: readers, writers, postgres: None, file: Some(file) })
    }

    pub async fn postgres(url: &str) -> Result<Self, StoreError> {
        Self::open_postgres(url, POSTGRES_CONNECTIONS).await
    }

    pub(super) async fn open_postgres(url: &str, connections: u32) -> Result<Self, StoreError> {
        let Some(parsed) =
            Url::parse(url).ok().filter(|url| matches!(url.scheme(), "postgres" | "postgresql"))
        else {
            return Err(StoreError::Address(
                "the database must be a URL such as postgres://USER:PASSWORD@HOST/NAME; \
                 leave it out to use SQLite in the data folder"
                    .into(),
            ));
        };
        // A replica that vanishes in the middle of a write keeps the others out for this long.
        let setup = "SET idle_in_transaction_session_timeout = '5s'; \
                     SET lock_timeout = '15s'; SET statement_timeout = '60s'; \
                     SET client_min_messages = warning";
        let pool = pool(url, setup, connections, None).await?;
        Ok(Self { writers: pool.clone(), pool, postgres: Some(parsed), file: None })
    }

    pub async fn close(&self) {
        self.writers.close().await;
        self.pool.close().await;
    }

    /// Whether it is meant for several replicas.
    pub fn is_shared(&self) -> bool {
        self.postgres.is_some()
    }

    /// A transaction that will write. SQLite takes its lock now, since it cannot wait for it later.
    pub async fn begin(&self) -> sqlx::Result<Tx> {
        let Some(file) = &self.file else { return self.writers.begin().await };
        file.check_exists()?;
        let transaction = self.writers.begin_with("BEGIN IMMEDIATE").await?;
        file.check_wal_identity()?;
        Ok(transaction)
    }

    /// Fails if the SQLite file has been deleted or replaced, so that a restart would not find it.
    pub(crate) fn check_file(&self) -> sqlx::Result<()> {
        Ok(self.file.as_deref().map_or(Ok(()), SqliteFile::check_exists)?)
    }

    /// Call this inside a transaction that deletes a secret, whose old pages stay in SQLite's WAL.
    pub(crate) fn schedule_wal_truncation(&self) {
        self.file.iter().for_each(|file| file.schedule_wal_truncation());
    }

    /// If a reader or an error prevents the truncation, it stays scheduled.
    pub(crate) async fn truncate_wal_if_scheduled(&self) {
        if let Some(file) = &self.file {
            file.truncate_wal_if_scheduled(&self.pool).await;
        }
    }

    /// A transaction whose reads all see one moment.
    pub async fn begin_reading(&self) -> sqlx::Result<Tx> {
        let postgres = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY";
        let mut tx =
            self.pool.begin_with(if self.postgres.is_some() { postgres } else { "BEGIN" }).await?;
        self.allow_pauses(&mut tx).await?;
        Ok(tx)
    }

    /// Lets a transaction stay open while its replica does long work, such as compiling a large policy.
    pub async fn allow_pauses(&self, tx: &mut AnyConnection) -> sqlx::Result<()> {
        if self.postgres.is_some() {
            let longer = "SET LOCAL idle_in_transaction_session_timeout = '120s'; \
                          SET LOCAL statement_timeout = 0";
            sqlx::raw_sql(longer).execute(tx).await?;
        }
        Ok(())
    }

    /// Commits, and hints to the other replicas that there is something new to read.
    pub async fn commit_and_hint(&self, mut tx: Tx) -> sqlx::Result<()> {
        if self.postgres.is_some() {
            sqlx::raw_sql(AssertSqlSafe(format!("NOTIFY {CHANNEL}"))).execute(&mut *tx).await?;
        }
        tx.commit().await
    }

    /// Calls `hinted` for each hint, for good. Hints can be lost, so callers also poll.
    pub async fn listen(&self, hinted: impl Fn()) {
        let Some(url) = &self.postgres else { return std::future::pending().await };
        loop {
            let listening = async {
                let pool = PgPoolOptions::new()
                    .max_connections(1)
                    .acquire_timeout(CONNECT_TIMEOUT)
                    .connect_lazy_with(postgres_driver::build_connect_options(url)?);
                let mut listener = PgListener::connect_with(&pool).await?;
                listener.listen(CHANNEL).await?;
                loop {
                    listener.recv().await?;
                    hinted();
                }
            };
            let ended: sqlx::Result<()> = listening.await;
            tracing::debug!(?ended, "not hearing from other replicas; polling only");
            sleep(MOMENT).await;
        }
    }

    /// Runs those of `steps` that this database has not had. Steps are only ever appended.
    pub async fn migrate(&self, part: &str, steps: &[&'static str]) -> Result<(), StoreError> {
        let mut tx = self.begin().await?;
        self.allow_pauses(&mut tx).await?;
        if self.postgres.is_some() {
            // Replicas start together, and `IF NOT EXISTS` alone does not settle their race.
            sqlx::raw_sql("DO 'BEGIN PERFORM pg_advisory_xact_lock(7420); END'")
                .execute(&mut *tx)
                .await?;
        }
        sqlx::raw_sql(
            "CREATE TABLE IF NOT EXISTS schemas (part TEXT PRIMARY KEY, version BIGINT NOT NULL)",
        )
        .execute(&mut *tx)
        .await?;
        let found: Option<i64> = sqlx::query_scalar("SELECT version FROM schemas WHERE part = $1")
            .bind(part)
            .fetch_optional(&mut *tx)
            .await?;
        let (found, known) = (found.unwrap_or(0) as usize, steps.len());
        for step in steps.get(found..).ok_or(StoreError::Newer { found, known })? {
            sqlx::raw_sql(*step).execute(&mut *tx).await?;
        }
        sqlx::query(
            "INSERT INTO schemas (part, version) VALUES ($1, $2)
             ON CONFLICT (part) DO UPDATE SET version = excluded.version",
        )
        .bind(part)
        .bind(known as i64)
        .execute(&mut *tx)
        .await?;
        Ok(tx.commit().await?)
    }
}

/// `written_file` is the SQLite file whose writer this is.
async fn pool(
    url: &str,
    setup: &str,
    connections: u32,
    written_file: Option<Arc<SqliteFile>>,
) -> sqlx::Result<AnyPool> {
    let setup = AssertSqlSafe(setup).into_sql_str();
    postgres_driver::install_drivers();
    let options = url.parse::<AnyConnectOptions>()?.disable_statement_logging();
    // A pool would retry a refused connection until its timeout, and then hide the cause.
    let connected = timeout(CONNECT_TIMEOUT, options.connect()).await.map_err(|_| {
        io::Error::new(io::ErrorKind::TimedOut, format!("no response in {CONNECT_TIMEOUT:?}"))
    });
    connected??.close().await?;
    let remote = options.database_url.scheme() != "sqlite";
    Ok(AnyPoolOptions::new()
        .max_connections(connections)
        .acquire_timeout(CONNECT_TIMEOUT)
        .test_before_acquire(false)
        .before_acquire(move |connection, used| {
            Box::pin(check(connection, remote && used.idle_for > MOMENT))
        })
        .after_release(move |connection, _| Box::pin(check(connection, remote)))
        .after_connect(move |connection, _| {
            let (setup, written_file) = (setup.clone(), written_file.clone());
            Box::pin(async move {
                sqlx::raw_sql(setup).execute(&mut *connection).await?;
                if let Some(file) = written_file {
                    // A new database has no WAL until its first read.
                    sqlx::raw_sql("PRAGMA schema_version").execute(connection).await?;
                    file.record_wal_identity()?;
                }
                Ok(())
            })
        })
        .connect_lazy_with(options))
}

/// The pool's own checks have no time limit, so a link that went silent would keep its place for good.
/// An error drops the connection, where `false` would wait to close it politely.
async fn check(connection: &mut AnyConnection, is_due: bool) -> sqlx::Result<bool> {
    if is_due {
        timeout(MOMENT, connection.ping()).await.map_err(io::Error::from)??;
    }
    Ok(true)
}

/// A value in a row.
#[derive(Clone, Copy)]
pub enum Cell<'a> {
    Text(&'a str),
    Number(i64),
}

/// Runs `before VALUES (…), (…) after` over `rows`, many to a statement.
pub async fn insert_rows<'a, R: AsRef<[Cell<'a>]>>(
    sql: &mut AnyConnection,
    before: &str,
    rows: &[R],
    after: &str,
) -> sqlx::Result<()> {
    for rows in rows.chunks(32) {
        let mut text = format!("{before} VALUES ");
        let mut numbers = 1..;
        for (index, row) in rows.iter().enumerate() {
            let places: Vec<_> =
                numbers.by_ref().take(row.as_ref().len()).map(|n| format!("${n}")).collect();
            let _ = write!(text, "{}({})", if index == 0 { "" } else { "," }, places.join(","));
        }
        let cells = rows.iter().flat_map(AsRef::as_ref);
        let query =
            cells.fold(sqlx::query(AssertSqlSafe(text + " " + after)), |query, cell| match *cell {
                Cell::Text(text) => query.bind(text),
                Cell::Number(number) => query.bind(number),
            });
        query.execute(&mut *sql).await?;
    }
    Ok(())
}
