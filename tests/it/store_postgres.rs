//! Databases for the tests that need PostgreSQL. `.ci/postgres` starts a server and runs them.

use sidegate::control::store::{Database, random_id};
use sqlx::AssertSqlSafe;
use url::Url;

/// The URL of a new, empty database on the server of `SIDEGATE_TEST_DATABASE`.
pub async fn fresh_database() -> String {
    let server = std::env::var("SIDEGATE_TEST_DATABASE").expect("run this through .ci/postgres");
    let name = format!("test_{}", random_id());
    let admin = Database::postgres(&server).await.unwrap();
    let create = AssertSqlSafe(format!("CREATE DATABASE {name}"));
    sqlx::raw_sql(create).execute(&admin.pool).await.unwrap();
    admin.pool.close().await;
    let mut url = Url::parse(&server).unwrap();
    url.set_path(&name);
    url.into()
}
