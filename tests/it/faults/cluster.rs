//! The processes under test, and the links between them.

use reqwest::Method;
use serde_json::Value;

use super::{disk::Disk, ledger::PODS, load::Load, postgres::Postgres};
use crate::harness::{Control, Relay, Sidecar, until};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Setup {
    Sqlite,
    SqliteOnSmallDisks,
    PostgresOnSmallDisks,
}

pub struct Cluster {
    pub load: Load,
    /// In the order of [`PODS`].
    pub pods: Vec<Pod>,
    pub replicas: Vec<Control>,
    pub database: Option<Database>,
    /// Holds SQLite's files, or PostgreSQL's.
    pub store: Disk,
    /// How many of the ledger's decisions have been found in the journal.
    pub audited: usize,
}

pub struct Pod {
    pub sidecar: Sidecar,
    /// Leads to any replica that is up, as a Service does.
    pub link: Relay,
    pub disk: Disk,
}

pub struct Database {
    pub server: Postgres,
    /// One for each replica.
    pub links: Vec<Relay>,
}

impl Cluster {
    pub async fn start(setup: Setup) -> Self {
        let disk = |size| if setup == Setup::Sqlite { Disk::folder() } else { Disk::small(size) };
        let store = disk(384);
        let (mut replicas, mut database) = (Vec::new(), None);
        if setup == Setup::PostgresOnSmallDisks {
            let server = Postgres::start(store.path()).await;
            let mut links = Vec::new();
            for _ in 0..2 {
                let link = Relay::to(&server.address()).await;
                replicas.push(Control::start(&["--database", &Postgres::url(&link.url)]).await);
                links.push(link);
            }
            database = Some(Database { server, links });
        } else {
            replicas.push(Control::start(&["--data", store.path().to_str().unwrap()]).await);
        }

        let mut pods = Vec::new();
        for role in &PODS {
            let (link, disk) = (Relay::to_any(&urls(&replicas)).await, disk(32));
            let (_, token) = replicas[0].token("sidecar", role.agent.as_slice()).await;
            let data = disk.path().to_str().unwrap();
            let args = ["--name", role.name, "--data", data, "--journal-full", role.journal_full];
            let sidecar = Sidecar::following(&link.url, &token, &args).await.ready().await;
            pods.push(Pod { sidecar, link, disk });
        }
        let load = Load::start(&replicas, pods.iter().map(|pod| &pod.sidecar));
        let cluster = Self { load, pods, replicas, database, store, audited: 0 };
        cluster.quarantine("held").await;
        cluster
    }

    pub fn mend_link(&self, pod: usize) {
        self.pods[pod].link.lead_to_any(&urls(&self.replicas));
    }

    /// Repeats a request until a replica answers 200.
    pub async fn insist(&self, method: Method, path: &str, body: Option<Value>) -> Value {
        let mut replicas = self.replicas.iter().cycle();
        until(path, async || {
            let request = replicas.next()?.admin.request(method.clone(), path);
            let request = body.iter().fold(request, reqwest::RequestBuilder::json);
            let response = request.send().await.ok().filter(|response| response.status() == 200)?;
            response.json().await.ok()
        })
        .await
    }

    /// From when this returns, the gateway must never allow the agent a call.
    pub async fn quarantine(&self, agent: &str) {
        self.insist(Method::POST, &format!("/v1/agents/{agent}/quarantine?wait=20s"), None).await;
        self.load.ledger().quarantined.push(agent.into());
    }
}

fn urls(replicas: &[Control]) -> Vec<&str> {
    replicas.iter().map(|replica| &*replica.admin.url).collect()
}
