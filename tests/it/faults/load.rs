//! The steady load: a writer for each agent, and a caller at each sidecar.

use std::{sync::Arc, time::Duration};

use jiff::Timestamp;
use parking_lot::{Mutex, MutexGuard};
use reqwest::{Method, header};
use serde_json::{Value, json};
use sidegate::proto::{Source, Verdict, decision_service_client::DecisionServiceClient};
use tokio::{
    sync::{RwLock, RwLockWriteGuard},
    task::JoinSet,
    time::sleep,
};
use tonic::transport::Channel;

use super::ledger::{AGENTS, Decision, GATEWAY, Ledger, PODS};
use crate::harness::{Control, Rest, Sidecar, call};

const PAUSE: Duration = Duration::from_millis(10);
/// After this a write is given up, and may or may not be committed.
const PATIENCE: Duration = Duration::from_secs(3);

#[derive(Clone)]
pub struct Load {
    ledger: Arc<Mutex<Ledger>>,
    writing: Arc<RwLock<()>>,
    _tasks: Option<Arc<JoinSet<()>>>,
}

/// The number of the write that made an agent's lists.
pub fn number_of(lists: &Value) -> u64 {
    lists["allow"][0]["tool"].as_str().map_or(0, |tool| tool[1..].parse().unwrap())
}

impl Load {
    pub fn start<'a>(replicas: &[Control], sidecars: impl Iterator<Item = &'a Sidecar>) -> Self {
        let load = Self { ledger: Arc::default(), writing: Arc::default(), _tasks: None };
        let mut tasks = JoinSet::new();
        for agent in AGENTS {
            let replicas = replicas.iter().map(|replica| replica.admin.clone()).collect();
            tasks.spawn(load.clone().keep_writing(agent, replicas));
        }
        for (pod, sidecar) in sidecars.enumerate() {
            tasks.spawn(load.clone().keep_calling(pod, sidecar.client()));
        }
        Self { _tasks: Some(tasks.into()), ..load }
    }

    pub fn ledger(&self) -> MutexGuard<'_, Ledger> {
        self.ledger.lock()
    }

    pub async fn pause_writes(&self) -> RwLockWriteGuard<'_, ()> {
        self.writing.write().await
    }

    async fn keep_writing(self, agent: &'static str, replicas: Vec<Rest>) {
        for number in 1..=u64::MAX {
            let any = || &replicas[rand::random_range(..replicas.len())];
            let turn = self.writing.read().await;
            self.write(agent, number, any(), any()).await;
            drop(turn);
            sleep(PAUSE).await;
        }
    }

    async fn write(&self, agent: &'static str, number: u64, from: &Rest, to: &Rest) -> Option<()> {
        let path = format!("/v1/agents/{agent}/permissions");
        let read = from.request(Method::GET, &path).timeout(PATIENCE).send().await;
        let read = read.ok()?.error_for_status().ok()?;
        let tag = read.headers()[header::ETAG].clone();
        let stored = number_of(&read.json().await.ok()?);
        self.ledger().read(agent, stored);

        // With the tag, a write that was given up cannot land after a later one.
        let lists = json!({"allow": [{"tool": format!("v{number}")}], "deny": []});
        // Mostly short, so that writes flow past a sidecar that is away.
        let wait = if number.is_multiple_of(8) { "1s" } else { "100ms" };
        let request = to.request(Method::PUT, &format!("{path}?wait={wait}")).timeout(PATIENCE);
        let answer = request.header(header::IF_MATCH, tag).json(&lists).send().await.ok()?;
        let (status, answer) = (answer.status().as_u16(), answer.json::<Value>().await.ok()?);
        match status {
            200 | 202 => self.ledger().wrote(agent, number, &answer),
            _ => self.ledger().require(matches!(status, 412 | 503), || format!("{answer}")),
        }
        Some(())
    }

    async fn keep_calling(self, pod: usize, mut client: DecisionServiceClient<Channel>) {
        let served = AGENTS.into_iter().filter(|agent| PODS[pod].serves(agent));
        // What it allowed last is what a sidecar that is stuck would go on allowing.
        let mut allowed: Vec<_> = served.map(|agent| (agent, 0)).collect();
        loop {
            for (agent, last_allowed) in &mut allowed {
                let (era, floor, newest) = {
                    let ledger = self.ledger();
                    let floor = ledger.history.confirmed.get(&(pod, *agent)).copied();
                    (ledger.history.era, floor, ledger.last_write(agent))
                };
                let number = [*last_allowed, newest, newest + 1][rand::random_range(..3usize)];
                let Some(answer) = self.decide(pod, &mut client, agent, number).await else {
                    continue;
                };
                if answer.verdict() == Verdict::Allow {
                    *last_allowed = number;
                }
                let mut ledger = self.ledger();
                if let Some(floor) = floor.filter(|_| ledger.history.era == era) {
                    ledger.judge(agent, number, floor, &answer);
                }
            }
            let held = self.ledger().quarantined.last().filter(|_| pod == GATEWAY).cloned();
            if let Some(agent) = held
                && let Some(answer) = self.decide(pod, &mut client, &agent, 0).await
            {
                let holds = answer.verdict() != Verdict::Allow;
                self.ledger().require(holds, || format!("{agent} is out of quarantine"));
            }
        }
    }

    /// Makes one call. A sidecar that no fault has struck must decide it, whatever else has failed.
    async fn decide(
        &self,
        pod: usize,
        client: &mut DecisionServiceClient<Channel>,
        agent: &str,
        number: u64,
    ) -> Option<sidegate::proto::DecideResponse> {
        sleep(PAUSE).await;
        let (was_down, asked_at) = (self.ledger().excuses[pod].down, Timestamp::now());
        let answer = client.decide(call(agent, &format!("v{number}"))).await;
        let answer = answer.map(tonic::Response::into_inner);
        let mut ledger = self.ledger();
        let decided = answer.as_ref().is_ok_and(|answer| answer.source() != Source::Unavailable);
        let excused = was_down || ledger.excuses[pod].down;
        ledger.require(decided || excused, || format!("{} failed: {answer:?}", PODS[pod].name));
        let answer = answer.ok()?;
        let (id, verdict) = (answer.decision_id.clone(), answer.verdict());
        ledger.decisions.push(Decision {
            id,
            pod,
            verdict,
            asked_at,
            answered_at: Timestamp::now(),
        });
        Some(answer)
    }
}
