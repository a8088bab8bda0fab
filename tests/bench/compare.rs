//! `Decide` beside the floor and the peers.

use std::{
    fs,
    time::{Duration, Instant},
};

use bytes::Bytes;

use crate::{
    Options,
    client::{Latencies, Route, framed},
    fleet::{self, Call, Fleet},
    peers::{cedar, cerbos, opa},
    report::{self, rate, row, time},
    server::{self, Server},
};

/// Systems take turns, so that a slow moment of the machine falls on all of them.
const ROUNDS: usize = 9;
const TURN: Duration = Duration::from_secs(1);
/// Calls a second, while latency is measured.
pub const PACE: u32 = 2_000;
/// Enough calls that one stall of the machine does not make the 99th percentile.
pub const PACED_ROUNDS: usize = 30;
pub const PACED_TURN: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, PartialEq)]
enum System {
    Floor,
    Files,
    Journal,
    Opa,
    Cerbos,
}

struct Contender {
    system: System,
    server: Server,
    control: Option<Server>,
    bodies: Vec<Bytes>,
    ready: Duration,
    memory: String,
    /// Calls a second and CPU time a call, for each round.
    rounds: Vec<(f64, Duration)>,
    latencies: Latencies,
}

pub async fn run(options: &Options) {
    let mut systems = vec![System::Floor, System::Files, System::Journal];
    systems.extend(options.peers.iter().flat_map(|_| [System::Opa, System::Cerbos]));
    for &size in &options.agents {
        let mut fleet = Fleet::new(size, options.seed);
        let mut contenders = Vec::new();
        for &system in &systems {
            contenders.push(Contender::start(system, &fleet, options).await);
        }
        for _ in 0..PACED_ROUNDS {
            for contender in &mut contenders {
                let route = contender.route();
                route.pace(&contender.bodies, PACE, PACED_TURN, &mut contender.latencies).await;
            }
        }
        for _ in 0..ROUNDS {
            for contender in &mut contenders {
                contender.saturate().await;
            }
        }

        let title = format!("Agents: {size} ({} bytes of JSON)", fleet.to_json().len());
        report::table(
            &title,
            &[
                "System",
                "Calls/s",
                "Of the floor",
                "CPU a call",
                "p50",
                "p99",
                "p99.9",
                "Resident (private)",
                "Ready",
                "Change enforced",
            ],
        );
        let mut bars = Vec::new();
        for mut contender in contenders {
            contender.rounds.sort_by(|one, other| one.0.total_cmp(&other.0));
            let (name, (calls, cpu)) = (contender.system.name(), contender.rounds[ROUNDS / 2]);
            bars.push((name, calls));
            let change = contender.change(&mut fleet).await.map_or("-".into(), time);
            let [p50, p99, p999] =
                [50.0, 99.0, 99.9].map(|percentile| time(contender.latencies.at(percentile)));
            let share = format!("{:.2}x", calls / bars[0].1);
            row(&[
                &name,
                &rate(calls),
                &share,
                &time(cpu),
                &p50,
                &p99,
                &p999,
                &contender.memory,
                &time(contender.ready),
                &change,
            ]);
        }
        if let Some(peers) = &options.peers {
            cedar::print_row(&peers.join("cedar"), &Fleet::new(size, options.seed));
        }
        if let Some(path) = &options.chart {
            fs::write(path, report::chart(&format!("Decisions a second, {size} agents"), &bars))
                .unwrap();
        }
    }
}

impl System {
    fn name(self) -> &'static str {
        match self {
            Self::Floor => "Empty tonic handler",
            Self::Files => "Sidegate, on a file",
            Self::Journal => "Sidegate, journal on",
            Self::Opa => "OPA",
            Self::Cerbos => "Cerbos",
        }
    }

    fn request(self, call: &Call) -> Bytes {
        match self {
            Self::Opa => opa::request(call),
            Self::Cerbos => cerbos::request(call),
            _ => framed(&call.request()),
        }
    }

    fn is_right(self, call: &Call, answer: &[u8]) -> bool {
        match self {
            Self::Floor => !answer.is_empty(),
            Self::Opa => opa::allows(answer) == Some(call.allowed),
            Self::Cerbos => cerbos::allows(answer) == Some(call.allowed),
            Self::Files | Self::Journal => server::allows(answer) == Some(call.allowed),
        }
    }
}

impl Contender {
    /// Starts a system, and checks its answer to every call.
    async fn start(system: System, fleet: &Fleet, options: &Options) -> Self {
        let peer = |name| options.peers.as_ref().unwrap().join(name);
        let mut control = None;
        let server = match system {
            System::Floor => Server::floor().await,
            System::Files => Server::on_file(&fleet.to_json()),
            System::Journal => control.insert(Server::control(fleet).await).follower("").await,
            System::Opa => opa::start(&peer("opa"), fleet),
            System::Cerbos => cerbos::start(&peer("cerbos"), fleet),
        };
        let bodies = fleet.calls.iter().map(|call| system.request(call)).collect();
        let (rounds, latencies) = (Vec::new(), Latencies::new());
        let mut contender = Self {
            system,
            server,
            control,
            bodies,
            ready: Duration::ZERO,
            memory: String::new(),
            rounds,
            latencies,
        };
        contender.until_right(fleet.calls.iter().find(|call| call.allowed).unwrap()).await;
        contender.ready = contender.server.started.elapsed();

        let mut connection = contender.route().connect().await.unwrap();
        for (call, body) in fleet.calls.iter().zip(&contender.bodies) {
            let answer = connection.call(body.clone()).await.unwrap();
            assert!(
                system.is_right(call, &answer),
                "{} is wrong on {}",
                system.name(),
                serde_json::json!(call)
            );
        }
        contender.memory = contender.server.memory();
        contender
    }

    fn route(&self) -> Route {
        match self.system {
            System::Opa => Route::Http(self.server.port, opa::PATH),
            System::Cerbos => Route::Grpc(self.server.port, cerbos::PATH),
            _ => self.server.decide(),
        }
    }

    async fn until_right(&mut self, call: &Call) {
        let (system, route) = (self.system, self.route());
        self.server
            .until(route, system.request(call), |answer| system.is_right(call, answer))
            .await;
    }

    async fn saturate(&mut self) {
        let (start, before) = (Instant::now(), self.server.cpu());
        let calls = self.route().saturate(&self.bodies, TURN).await;
        self.rounds.push((
            calls as f64 / start.elapsed().as_secs_f64(),
            self.server.cpu().saturating_sub(before) / calls as u32,
        ));
        // What is left to ship or to collect must not slow the next in line.
        for server in [Some(&self.server), self.control.as_ref()].into_iter().flatten() {
            for _ in 0..100 {
                let before = server.cpu();
                std::thread::sleep(Duration::from_millis(100));
                if server.cpu().saturating_sub(before) < Duration::from_millis(5) {
                    break;
                }
            }
        }
    }

    /// The median time from giving a system one agent's new lists to its first new answer.
    async fn change(&mut self, fleet: &mut Fleet) -> Option<Duration> {
        let (agent, mut times) = (fleet::agent(0), Latencies::new());
        for round in 0..3 {
            let (lists, call) = fleet.agents[&agent].changed(agent.clone(), round);
            fleet.agents.insert(agent.clone(), lists.clone());
            let folder = self.server.folder.path();
            let mut rest = self.control.as_ref().unwrap_or(&self.server).rest().await;
            if self.system == System::Files {
                fs::write(folder.join("next.json"), fleet.to_json()).unwrap();
            }
            let start = Instant::now();
            match self.system {
                System::Floor => return None,
                System::Files => {
                    fs::rename(folder.join("next.json"), folder.join("policy.json")).unwrap()
                }
                System::Cerbos => cerbos::write(folder, &agent, &lists),
                System::Journal => drop(
                    rest.send(
                        "PUT",
                        &format!("/v1/agents/{agent}/permissions"),
                        serde_json::to_vec(&lists).unwrap(),
                    )
                    .await
                    .unwrap(),
                ),
                System::Opa => drop(
                    rest.send(
                        "PUT",
                        &format!("/v1/data/agents/{agent}"),
                        opa::data(&lists).to_string(),
                    )
                    .await
                    .unwrap(),
                ),
            }
            self.until_right(&call).await;
            times.record(start.elapsed());
        }
        Some(times.at(50.0))
    }
}
