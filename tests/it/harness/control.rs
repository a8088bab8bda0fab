//! A control-plane process and its REST client.

use std::path::PathBuf;

use serde_json::{Value, json};

use super::{Home, Process, Ran, Rest, Sidecar, eventually};

pub struct Control {
    pub process: Process,
    /// Presents the admin token. Its `url` is what `--control` takes.
    pub admin: Rest,
}

impl Control {
    pub const ADMIN_TOKEN: &str = "an-admin-token-that-is-only-for-tests";

    /// A ready `sidegate control ARGS`, on a free port and with its data in its home unless `args` say.
    pub async fn start(args: &[&str]) -> Self {
        let data: &[_] = if args.contains(&"--data") { &[] } else { &["--data", "data"] };
        let args = [&["control", "--listen", "127.0.0.1:0"], data, args].concat();
        let env = [("SIDEGATE_ADMIN_TOKEN", Self::ADMIN_TOKEN)];
        let mut process = Process::spawn(Home::new(), &args, &env);
        let address = process.listening("control", "--listen").await;
        let control = Self { process, admin: Rest::new(&address).with_token(Self::ADMIN_TOKEN) };
        control.wait_ready().await;
        control
    }

    /// Kills it if it runs, and starts it on the same port and folder.
    pub async fn restart(&mut self) {
        self.process.respawn();
        self.wait_ready().await;
    }

    async fn wait_ready(&self) {
        eventually("a ready control plane", async || self.admin.is_ready().await).await;
    }

    pub fn data(&self) -> PathBuf {
        self.process.home.path().join("data")
    }

    /// Runs a command of the CLI against it, as the admin.
    pub fn run(&self, args: &[&str]) -> Ran {
        let mut command = self.process.home.command(args);
        command.env("SIDEGATE_CONTROL", &self.admin.url).env("SIDEGATE_TOKEN", Self::ADMIN_TOKEN);
        command.output().unwrap().into()
    }

    /// A new token's id and secret. No agents means all.
    pub async fn token(&self, role: &str, agents: &[&str]) -> (String, String) {
        let mut wanted = json!({ "role": role });
        if !agents.is_empty() {
            wanted["agents"] = json!(agents);
        }
        let made = self.admin.post("/v1/tokens", wanted).await;
        let field = |name: &str| made[name].as_str().unwrap().to_owned();
        (field("id"), field("token"))
    }

    /// Lets an agent call just these tools, without waiting for its sidecars.
    pub async fn allow(&self, agent: &str, tools: &[&str]) -> Value {
        let allow: Vec<_> = tools.iter().map(|tool| json!({ "tool": tool })).collect();
        let path = format!("/v1/agents/{agent}/permissions");
        self.admin.put(&path, json!({"allow": allow, "deny": []})).await
    }

    /// A ready sidecar for these agents, or for all, with a token of its own.
    pub async fn sidecar(&self, agents: &[&str], args: &[&str]) -> Sidecar {
        let (_, token) = self.token("sidecar", agents).await;
        let agents = agents.iter().flat_map(|&agent| ["--agent", agent]);
        let args: Vec<_> = agents.chain(args.iter().copied()).collect();
        let sidecar = Sidecar::following(&self.admin.url, &token, &args).await;
        // It is ready a moment before its first snapshot is saved and counted.
        let saved = async || sidecar.ops.metric("sidegate_policy_updates_total").await > 0.0;
        eventually("a saved snapshot", saved).await;
        sidecar
    }
}

impl Sidecar {
    /// A sidecar that follows `url`, perhaps not yet ready. Its token is the file `token` in its home.
    pub async fn following(url: &str, token: &str, args: &[&str]) -> Self {
        let home = Home::new();
        home.write("token", token);
        Self::spawn(home, &[&["--control", url, "--token-file", "token"], args].concat()).await
    }
}
