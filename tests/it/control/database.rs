//! Deleted SQLite files, a PostgreSQL that hangs or is locked, and PgBouncer.

use std::{fs, os::unix::process::CommandExt, process::Stdio};

use futures::future::join_all;
use reqwest::Method;
use sidegate::{
    control::store::{Database, Head},
    proto::Verdict,
};
use tokio::net::{TcpListener, TcpStream};
use url::Url;

use crate::{
    harness::{Control, Home, Process, eventually, free_port},
    rest::only,
    store_postgres::fresh_database,
};

const LISTS: &str = "/v1/agents/a/permissions";

#[tokio::test]
async fn write_fails_once_a_sqlite_file_is_deleted_or_replaced() {
    for deleted in ["", "policy.db", "policy.db-wal", "./policy.db-wal"] {
        let control = Control::start(&[]).await;
        control.allow("a", &["x"]).await;
        let path = control.data().join(deleted);
        if deleted.is_empty() {
            fs::remove_dir_all(path).unwrap();
        } else if deleted == "policy.db" {
            control.process.home.write("data/policy.db", fs::read(path).unwrap());
        } else {
            fs::remove_file(&path).unwrap();
            if deleted.starts_with("./") {
                // As a reader's new connection does.
                fs::write(path, "").unwrap();
            }
        }
        assert_eq!(
            control.admin.send(Method::PUT, LISTS, Some(only("y"))).await.0,
            503,
            "{deleted}"
        );
        if !deleted.ends_with("-wal") {
            control.process.logs("was deleted or replaced").await;
            eventually("a failing readiness probe", async || !control.admin.is_ready().await).await;
        }
    }
}

/// Starts a control plane on a database that accepts a connection and never responds.
async fn start_on_silent_database() -> (Process, TcpStream) {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("postgres://sidegate@{}/sidegate", listener.local_addr().unwrap());
    let args = ["control", "--listen", "127.0.0.1:0", "--database", &url];
    let process = Process::spawn(Home::new(), &args, &[]);
    (process, listener.accept().await.unwrap().0)
}

#[tokio::test]
async fn sigterm_ends_a_hung_start() {
    let (mut process, _connection) = start_on_silent_database().await;
    assert!(process.terminate().await.success(), "the connect timeout would exit with an error");
}

#[tokio::test]
async fn hung_start_ends_at_the_connect_timeout() {
    let (mut process, _connection) = start_on_silent_database().await;
    assert!(!process.exit().await.success());
    assert!(process.log().contains("no response in 10s"));
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn write_on_postgres_fails_at_the_lock_timeout() {
    let url = fresh_database().await;
    let control = Control::start(&["--database", &url]).await;
    let database = Database::postgres(&url).await.unwrap();
    let timeout = sqlx::query_scalar::<_, String>("SELECT current_setting('statement_timeout')");
    assert_eq!(timeout.fetch_one(&database.pool).await.unwrap(), "1min");

    let mut lock = database.begin().await.unwrap();
    database.allow_pauses(&mut lock).await.unwrap();
    Head::lock(&mut lock).await.unwrap();
    let (status, problem) = control.admin.send(Method::PUT, LISTS, Some(only("x"))).await;
    assert!(status == 503 && problem.to_string().contains("lock timeout"), "{problem}");
    lock.rollback().await.unwrap();
    control.allow("a", &["x"]).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL and PgBouncer"]
async fn postgres_is_usable_through_pgbouncer_with_default_settings() {
    let mut url = Url::parse(&fresh_database().await).unwrap();
    let (server_port, pooler_port) = (url.port().unwrap(), free_port());
    let configuration = format!(
        "[databases]\n* = host=127.0.0.1 port={server_port}\n[pgbouncer]\nlisten_addr = 127.0.0.1\n\
         listen_port = {pooler_port}\nunix_socket_dir =\nauth_type = trust\nauth_file = users.txt\n"
    );
    let home =
        Home::with(&[("pgbouncer.ini", &configuration), ("users.txt", "\"sidegate\" \"\"\n")]);
    let mut command = std::process::Command::new("/usr/sbin/pgbouncer");
    command.arg("pgbouncer.ini").current_dir(home.path()).stderr(Stdio::null());
    if std::os::unix::fs::chown(home.path(), Some(65534), None).is_ok() {
        // PgBouncer does not run as root.
        command.uid(65534);
    }
    let _pooler = tokio::process::Command::from(command).kill_on_drop(true).spawn().unwrap();
    eventually("PgBouncer", async || TcpStream::connect(("127.0.0.1", pooler_port)).await.is_ok())
        .await;
    url.set_port(Some(pooler_port)).unwrap();

    let control = Control::start(&["--database", url.as_str()]).await;
    let sidecar = control.sidecar(&[], &[]).await;
    // Enough concurrent requests to open every connection of the pools that they use.
    let requests = (0..40).map(async |index| {
        control.allow(&format!("agent-{index}"), &["x"]).await;
        sidecar.decide("a", "x").await;
        control.admin.get("/v1/journal").await;
        control.admin.get("/v1/sidecars").await;
    });
    join_all(requests).await;
    control.admin.put(&format!("{LISTS}?wait=30s"), only("y")).await;
    assert_eq!(sidecar.verdict("a", "x").await, Verdict::Deny);
    super::run_store_command(&control, &["--database", url.as_str()], &["dump", "backup"]);
}
