//! From a `PUT` to its enforcement, and what a flow of changes costs the calls.

use std::time::{Duration, Instant};

use sidegate::control::store::{Database, Survives};

use crate::{
    client::{Connection, Latencies, Route, framed},
    compare::{PACE, PACED_ROUNDS, PACED_TURN},
    fleet::{self, Fleet},
    report::{ratios, row, versus},
    server::{Server, allows, folder},
};

const ROUNDS: usize = 1_000;

pub async fn run(seed: u64) {
    ratios("Changes");
    let floor = Server::floor().await;
    for size in [10, 10_000] {
        let fleet = Fleet::new(size, seed);
        let control = Server::control(&fleet).await;
        let mut sidecar = control.follower("").await;
        sidecar.until_right(&fleet.calls[0]).await;

        let (mut rest, mut decisions) =
            (control.rest().await, sidecar.decide().connect().await.unwrap());
        let (mut enforced, mut least) = (Latencies::new(), Latencies::new());
        let mut bare = Bare::new(&floor).await;
        for round in 0..ROUNDS {
            let (path, body, call) = change(&fleet, round);
            let start = Instant::now();
            rest.send("PUT", &format!("{path}?wait=10s"), body.clone()).await.unwrap();
            enforced.record(start.elapsed());
            assert_eq!(allows(&decisions.call(framed(&call.request())).await.unwrap()), Some(true));
            least.record(bare.change(body).await);
        }
        for (name, percentile) in [("p50", 50.0), ("p99", 99.0)] {
            let what = format!("`PUT` to confirmed, {size} agents, {name}");
            versus(
                &what,
                enforced.at(percentile),
                "a durable commit and two round trips",
                least.at(percentile),
            );
        }

        let bodies: Vec<_> = fleet.calls.iter().map(|call| framed(&call.request())).collect();
        let (mut calls, mut empty) = (Latencies::new(), Latencies::new());
        let writes: Vec<_> = (0..PACED_ROUNDS * 100)
            .map(|round| change(&fleet, ROUNDS + round))
            .map(|(path, body, _)| (path, body))
            .collect();
        let port = control.port;
        let writer = std::thread::spawn(move || write_steadily(port, writes));
        // The floor runs under the same writes, which share its two cores too.
        for _ in 0..PACED_ROUNDS {
            sidecar.decide().pace(&bodies, PACE, PACED_TURN, &mut calls).await;
            floor.decide().pace(&bodies, PACE, PACED_TURN, &mut empty).await;
        }
        writer.join().unwrap();
        versus(
            &format!("`Decide` p99 under 100 changes a second, {size} agents"),
            calls.at(99.0),
            "the floor, meanwhile",
            empty.at(99.0),
        );

        if size == 10_000 {
            let puts: Vec<_> = (0..size).map(|round| change(&fleet, size + round)).collect();
            // The first connection has been idle for too long.
            let mut rest = control.rest().await;
            let start = Instant::now();
            for (path, body, _) in puts {
                rest.send("PUT", &path, body).await.unwrap();
            }
            versus(
                "10,000 `PUT`s, one after another",
                start.elapsed(),
                "as many commits and round trips",
                least.at(50.0) * size as u32,
            );
            tokio::time::sleep(Duration::from_secs(6)).await;
            row(&[&"The gateway's memory after them", &sidecar.memory(), &"", &"", &""]);
        }
    }
}

fn change(fleet: &Fleet, round: usize) -> (String, String, fleet::Call) {
    let agent = fleet::agent(round % fleet.agents.len());
    let (lists, call) = fleet.agents[&agent].changed(agent.clone(), round);
    (format!("/v1/agents/{agent}/permissions"), serde_json::to_string(&lists).unwrap(), call)
}

#[tokio::main(flavor = "current_thread")]
async fn write_steadily(port: u16, writes: Vec<(String, String)>) {
    let mut rest = Route::Http(port, "/").connect().await.unwrap();
    let mut beat = tokio::time::interval(Duration::from_millis(10));
    for (path, body) in writes {
        beat.tick().await;
        rest.send("PUT", &path, body).await.unwrap();
    }
}

/// The least that a change could cost.
struct Bare {
    database: Database,
    floor: Connection,
    _folder: tempfile::TempDir,
}

impl Bare {
    async fn new(floor: &Server) -> Self {
        let folder = folder();
        let database =
            Database::sqlite(&folder.path().join("bare.db"), Survives::PowerLoss).await.unwrap();
        sqlx::raw_sql("CREATE TABLE rows (json TEXT)").execute(&database.pool).await.unwrap();
        Self { database, floor: floor.decide().connect().await.unwrap(), _folder: folder }
    }

    async fn change(&mut self, json: String) -> Duration {
        let start = Instant::now();
        self.floor.call(framed(&())).await.unwrap();
        sqlx::query("INSERT INTO rows VALUES ($1)")
            .bind(json)
            .execute(&self.database.pool)
            .await
            .unwrap();
        self.floor.call(framed(&())).await.unwrap();
        start.elapsed()
    }
}
