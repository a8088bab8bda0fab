//! A sidecar process and its gRPC client.

use std::path::PathBuf;

use sidegate::{
    policy::Call,
    proto::{
        DecideRequest, DecideResponse, Verdict, decision_service_client::DecisionServiceClient,
    },
    runtime::endpoint,
};
use tonic::{Status, transport::Channel};

use super::{DEADLINE, Home, Process, Rest, eventually};

/// A call in the shorthand of `sidegate check`.
pub fn call(agent: &str, shorthand: &str) -> DecideRequest {
    Call { agent: agent.into(), ..Call::from_shorthand(shorthand) }.into()
}

pub struct Sidecar {
    pub process: Process,
    /// Where it decides, as `--sidecar` takes it.
    pub address: String,
    /// Its probes and metrics.
    pub ops: Rest,
    channel: Channel,
}

impl Sidecar {
    /// A ready sidecar on this policy, which is `policy.yaml` in its home.
    pub async fn on_policy(policy: &str, args: &[&str]) -> Self {
        let home = Home::new();
        home.write("policy.yaml", policy);
        Self::spawn(home, &[&["--policy", "policy.yaml"], args].concat()).await.ready().await
    }

    /// `sidegate sidecar ARGS`, listening but perhaps not ready. Free ports and a data folder are
    /// added unless `args` has them.
    pub async fn spawn(home: Home, args: &[&str]) -> Self {
        let mut args = [&["sidecar"], args].concat();
        for default in
            [["--listen", "127.0.0.1:0"], ["--ops-listen", "127.0.0.1:0"], ["--data", "data"]]
        {
            if !args.contains(&default[0]) {
                args.extend(default);
            }
        }
        Self::of(Process::spawn(home, &args, &[])).await
    }

    /// The sidecar in a `sidecar` or `serve` process.
    pub async fn of(mut process: Process) -> Self {
        let address = process.listening("decisions", "--listen").await;
        let ops = Rest::new(&process.listening("ops", "--ops-listen").await);
        Self { channel: dial(&address), process, address, ops }
    }

    pub async fn ready(self) -> Self {
        self.wait_ready().await;
        self
    }

    pub async fn wait_ready(&self) {
        eventually("a ready sidecar", async || self.ops.is_ready().await).await;
    }

    /// Kills it if it runs, and starts it on the same ports and folder. It may not be ready yet.
    pub async fn respawn(&mut self) {
        self.process.respawn();
        self.process.listening("ops", "--ops-listen").await;
        self.channel = dial(&self.address);
    }

    /// As [`respawn`](Self::respawn), and waits until it is ready.
    pub async fn restart(&mut self) {
        self.respawn().await;
        self.wait_ready().await;
    }

    pub fn data(&self) -> PathBuf {
        self.process.home.path().join("data")
    }

    pub fn channel(&self) -> Channel {
        self.channel.clone()
    }

    pub fn client(&self) -> DecisionServiceClient<Channel> {
        DecisionServiceClient::new(self.channel())
    }

    pub async fn try_decide(&self, request: DecideRequest) -> Result<DecideResponse, Status> {
        Ok(self.client().decide(request).await?.into_inner())
    }

    pub async fn decide(&self, agent: &str, shorthand: &str) -> DecideResponse {
        self.try_decide(call(agent, shorthand)).await.unwrap()
    }

    pub async fn verdict(&self, agent: &str, shorthand: &str) -> Verdict {
        self.decide(agent, shorthand).await.verdict()
    }

    /// Repeats a call until it gets this verdict.
    pub async fn comes_to(&self, verdict: Verdict, agent: &str, shorthand: &str) -> DecideResponse {
        super::until(&format!("{verdict:?} on {agent}'s {shorthand}"), async || {
            let answer = self.try_decide(call(agent, shorthand)).await;
            answer.ok().filter(|answer| answer.verdict() == verdict)
        })
        .await
    }
}

fn dial(address: &str) -> Channel {
    endpoint(&address.parse().unwrap(), None).unwrap().timeout(DEADLINE).connect_lazy()
}
