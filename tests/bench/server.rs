//! The processes under test.

use std::{
    fs::{self, File},
    net::TcpListener,
    path::Path,
    process::{Child, Command, Stdio},
    time::{Duration, Instant},
};

use bytes::Bytes;
use serde_json::{Value, json};
use sidegate::proto::{DecideResponse, Verdict};
use tempfile::TempDir;

use crate::{
    client::{Connection, Route, framed, unframed},
    fleet::{Call, Fleet},
};

pub const SIDEGATE: &str = env!("CARGO_BIN_EXE_sidegate");
pub const TOKEN: &str = "an-admin-token-for-the-benchmark-alone";
pub const DECIDE: &str = "/sidegate.v1.DecisionService/Decide";
/// A peer may take minutes to load a large fleet.
const PATIENCE: Duration = Duration::from_secs(600);

/// Killed when dropped.
pub struct Server {
    pub port: u16,
    pub folder: TempDir,
    pub started: Instant,
    child: Child,
}

/// On the disk that the build uses, since a temporary folder may be in memory, where a commit is free.
pub fn folder() -> TempDir {
    tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap()
}

pub fn free_port() -> u16 {
    TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port()
}

impl Server {
    /// Runs `program` in `folder`. `PORT` in `args` becomes a free port.
    pub fn start(program: impl AsRef<Path>, args: &str, folder: TempDir) -> Self {
        let port = free_port();
        let mut command = Command::new(program.as_ref());
        command
            .args(args.replace("PORT", &port.to_string()).split_whitespace())
            .current_dir(&folder);
        command.env("SIDEGATE_ADMIN_TOKEN", TOKEN).env("CERBOS_NO_TELEMETRY", "1");
        command.stdout(Stdio::null()).stderr(File::create(folder.path().join("log")).unwrap());
        Self { port, started: Instant::now(), child: command.spawn().unwrap(), folder }
    }

    pub async fn floor() -> Self {
        let mut floor = Self::start(std::env::current_exe().unwrap(), "--floor PORT", folder());
        floor.until(floor.decide(), framed(&()), |body| !body.is_empty()).await;
        floor
    }

    /// A sidecar on this policy, with no journal. It may not be ready yet.
    pub fn on_file(policy: &[u8]) -> Self {
        let folder = folder();
        fs::write(folder.path().join("policy.json"), policy).unwrap();
        Self::sidecar("--policy policy.json", folder)
    }

    /// A control plane that holds `fleet`.
    pub async fn control(fleet: &Fleet) -> Self {
        let mut control =
            Self::start(SIDEGATE, "control --listen 127.0.0.1:PORT --data data", folder());
        control
            .until(Route::Http(control.port, "/v1/tokens"), r#"{"role": "viewer"}"#.into(), |_| {
                true
            })
            .await;
        control.rest().await.send("PUT", "/v1/permissions", fleet.to_json()).await.unwrap();
        control
    }

    /// A sidecar that follows this control plane. It may not be ready yet.
    pub async fn follower(&self, args: &str) -> Self {
        let folder = folder();
        fs::write(folder.path().join("token"), self.sidecar_token().await).unwrap();
        Self::sidecar(
            &format!("--control http://127.0.0.1:{} --token-file token {args}", self.port),
            folder,
        )
    }

    pub async fn sidecar_token(&self) -> String {
        let issued = self
            .rest()
            .await
            .send("POST", "/v1/tokens", json!({"role": "sidecar"}).to_string())
            .await
            .unwrap();
        serde_json::from_slice::<Value>(&issued).unwrap()["token"].as_str().unwrap().into()
    }

    /// One thread, as the floor has.
    fn sidecar(source: &str, folder: TempDir) -> Self {
        let args = format!(
            "sidecar {source} --listen 127.0.0.1:PORT --ops-listen 127.0.0.1:0 --data data --threads 1"
        );
        Self::start(SIDEGATE, &args, folder)
    }

    pub fn decide(&self) -> Route {
        Route::Grpc(self.port, DECIDE)
    }

    pub async fn rest(&self) -> Connection {
        Route::Http(self.port, "/").connect().await.unwrap()
    }

    /// Waits until a sidecar answers `call` as it should.
    pub async fn until_right(&mut self, call: &Call) {
        self.until(self.decide(), framed(&call.request()), |body| {
            allows(body) == Some(call.allowed)
        })
        .await;
    }

    /// Repeats a request until `is_right` takes its answer.
    pub async fn until(&mut self, route: Route, body: Bytes, is_right: impl Fn(&[u8]) -> bool) {
        let (start, mut connection) = (Instant::now(), None);
        loop {
            if connection.is_none() {
                connection = route.connect().await;
            }
            if let Some(open) = &mut connection {
                match open.call(body.clone()).await {
                    Some(answer) if is_right(&answer) => return,
                    Some(_) => {}
                    None => connection = None,
                }
            }
            let is_alive = self.child.try_wait().unwrap().is_none() && start.elapsed() < PATIENCE;
            assert!(
                is_alive,
                "no right answer came: {}",
                fs::read_to_string(self.folder.path().join("log")).unwrap()
            );
            // Often enough to time it within a few percent, and not so often as to slow it.
            if start.elapsed() > Duration::from_millis(3) {
                std::thread::sleep(start.elapsed() / 50);
            }
        }
    }

    /// The CPU time of all its threads so far.
    pub fn cpu(&self) -> Duration {
        let threads = fs::read_dir(format!("/proc/{}/task", self.child.id())).unwrap();
        let nanoseconds = threads.filter_map(|thread| {
            fs::read_to_string(thread.ok()?.path().join("schedstat"))
                .ok()?
                .split(' ')
                .next()?
                .parse::<u64>()
                .ok()
        });
        Duration::from_nanos(nanoseconds.sum())
    }

    /// Its resident memory, and the part of that which is not pages of its program file.
    pub fn memory(&self) -> String {
        let [resident, private] = ["VmRSS:", "RssAnon:"]
            .map(|key| crate::report::memory(bytes_of(&self.child, key).unwrap()));
        format!("{resident} ({private})")
    }

    pub fn peak_memory(&self) -> usize {
        peak_memory(&self.child).unwrap()
    }
}

/// `None` once the process has ended.
pub fn peak_memory(process: &Child) -> Option<usize> {
    bytes_of(process, "VmHWM:")
}

fn bytes_of(process: &Child, key: &str) -> Option<usize> {
    let status = fs::read_to_string(format!("/proc/{}/status", process.id())).ok()?;
    let kibibytes = status.lines().find_map(|line| line.strip_prefix(key)?.strip_suffix(" kB"))?;
    Some(kibibytes.trim().parse::<usize>().unwrap() * 1024)
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

/// Whether a sidecar's answer is an allow.
pub fn allows(body: &[u8]) -> Option<bool> {
    unframed::<DecideResponse>(body).map(|response| response.verdict() == Verdict::Allow)
}
