//! A PostgreSQL server that belongs to one test, and so may be killed.

use std::{
    fs::{self, File},
    os::unix::{fs::chown, process::CommandExt},
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
};

use tempfile::NamedTempFile;

use crate::harness::{eventually, free_port};

/// `nobody`, since PostgreSQL refuses to run as root.
const OWNER: u32 = 65534;

pub struct Postgres {
    port: u16,
    data: PathBuf,
    log: NamedTempFile,
    server: Option<Child>,
}

/// One of PostgreSQL's programs, from the `PATH`.
fn program(name: &str) -> Command {
    let mut command = Command::new(name);
    command.uid(OWNER).gid(OWNER).current_dir("/").stdin(Stdio::null());
    command
}

impl Postgres {
    pub async fn start(folder: &Path) -> Self {
        chown(folder, Some(OWNER), Some(OWNER)).unwrap();
        let data = folder.join("postgres");
        let options = "--username=sidegate --auth=trust --encoding=UTF8 --no-locale --no-sync --wal-segsize=1";
        let made = program("initdb").args(options.split(' ')).arg(&data).output().expect("initdb");
        assert!(made.status.success(), "{made:?}");
        let log = NamedTempFile::new().unwrap();
        let mut postgres = Self { port: free_port(), data, log, server: None };
        postgres.revive().await;
        postgres
    }

    pub fn address(&self) -> String {
        format!("127.0.0.1:{}", self.port)
    }

    /// The URL of its database, for a client that finds the server at `address`.
    pub fn url(address: &str) -> String {
        format!("postgres://sidegate@{}/postgres", address.trim_start_matches("http://"))
    }

    /// Starts it unless it runs, and waits until it takes connections.
    pub async fn revive(&mut self) {
        let port = self.port.to_string();
        eventually("PostgreSQL", async || {
            // A start fails until the last process of a killed server has gone.
            if self.server.as_mut().is_none_or(|server| server.try_wait().unwrap().is_some()) {
                let mut server = program("postgres");
                server.args(["-h", "127.0.0.1", "-p", &port, "-k", "", "-D"]).arg(&self.data);
                server.args(["-c", "max_wal_size=32MB", "-c", "dynamic_shared_memory_type=mmap"]);
                server.stderr(File::options().append(true).open(self.log.path()).unwrap());
                self.server = Some(server.spawn().unwrap());
            }
            let asking = ["-q", "-h", "127.0.0.1", "-p", &port, "-U", "sidegate", "-d", "postgres"];
            program("pg_isready").args(asking).status().unwrap().success()
        })
        .await;
    }

    /// `kill -9` of the server and of every process that it has started.
    pub fn kill(&mut self) {
        let Some(mut server) = self.server.take() else { return };
        if server.try_wait().unwrap().is_none() {
            let id = server.id();
            let kill =
                format!("kill -STOP {id}; kill -9 $(cat /proc/{id}/task/{id}/children) {id}");
            Command::new("sh").args(["-c", &kill]).status().unwrap();
            server.wait().unwrap();
        }
    }
}

impl Drop for Postgres {
    fn drop(&mut self) {
        self.kill();
        if std::thread::panicking() {
            eprintln!("--- postgres\n{}", fs::read_to_string(self.log.path()).unwrap_or_default());
        }
    }
}
