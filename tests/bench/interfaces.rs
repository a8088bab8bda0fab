//! The other gRPC methods beside the floor.

use std::time::{Duration, Instant};

use bytes::Bytes;
use serde_json::json;
use sidegate::proto::{DecideBatchRequest, DecideRequest, FilterToolsRequest, Tool};

use crate::{
    client::{Latencies, Route, Stream, framed},
    fleet::{self, Fleet},
    report::{ratios, row, time, versus},
    server::{DECIDE, Server},
};

/// The two servers take turns, so that a slow moment of the machine falls on both.
const TURNS: usize = 10;

/// Real code, with words that the journal must look at for secrets.
const SOURCE: &str = include_str!("server.rs");

pub async fn run(seed: u64) {
    ratios("Round trips, p50, with the journal on");
    let mut fleet = Fleet::new(1_000, seed);
    fleet.agents.insert("coder".into(), fleet::Lists::default());
    let (floor, control) = (Server::floor().await, Server::control(&fleet).await);
    let policy = json!({
        "policies": [{"name": "coding", "rules": [
            {"pattern": "bash:rm *", "action": "deny"},
            {"pattern": "write:/etc/*", "action": "deny"},
            {"tool": "refund", "when": "args.amount > 500", "action": "deny"},
        ]}],
        "agents": {"coder": {"use": ["coding"], "workspace": "/ws/app"}},
    });
    control.rest().await.send("PUT", "/v1/files/coding", policy.to_string()).await.unwrap();
    let mut sidecar = control.follower("").await;
    sidecar.until_right(&fleet.calls[0]).await;

    let coder = |tool: &str, arguments: serde_json::Value| {
        framed(&DecideRequest {
            agent: "coder".into(),
            tool: tool.into(),
            arguments_json: arguments.to_string(),
            ..DecideRequest::default()
        })
    };
    let write = |bytes: usize| {
        let content: String = SOURCE.chars().cycle().take(bytes).collect();
        coder("write", json!({"path": "a.rs", "content": content}))
    };
    let batch = DecideBatchRequest {
        requests: fleet.calls[..100].iter().map(fleet::Call::request).collect(),
    };
    let tools = fleet.calls[..1_000].iter().map(|call| Tool {
        name: call.tool.clone(),
        server: call.server.clone(),
        ..Tool::default()
    });
    let filter = FilterToolsRequest {
        agent: fleet::agent(0),
        tools: tools.collect(),
        ..FilterToolsRequest::default()
    };
    for (what, path, body, rounds) in [
        ("`Decide` on lists", DECIDE, framed(&fleet.calls[0].request()), 10_000),
        (
            "`Decide` on a shell command",
            DECIDE,
            coder("bash", json!({"command": "cd api && cargo test 2>&1 | tail -n 20"})),
            10_000,
        ),
        ("`Decide` on a path", DECIDE, coder("read", json!({"path": "src/main.rs"})), 10_000),
        ("`Decide` with a condition", DECIDE, coder("refund", json!({"amount": 20})), 10_000),
        ("`Decide` on a write of 4 KiB", DECIDE, write(4 << 10), 5_000),
        ("`Decide` on a write of 100 KiB", DECIDE, write(100 << 10), 500),
        ("`Decide` on a write of 1 MiB", DECIDE, write(1 << 20), 100),
        ("`DecideBatch` of 100", "/sidegate.v1.DecisionService/DecideBatch", framed(&batch), 1_000),
        (
            "`FilterTools` on 1,000",
            "/sidegate.v1.DecisionService/FilterTools",
            framed(&filter),
            500,
        ),
    ] {
        let mut times = [Latencies::new(), Latencies::new()];
        for _ in 0..TURNS {
            for (server, times) in [&sidecar, &floor].into_iter().zip(&mut times) {
                let mut connection = Route::Grpc(server.port, path).connect().await.unwrap();
                for _ in 0..rounds / TURNS {
                    let start = Instant::now();
                    assert!(!connection.call(body.clone()).await.unwrap().is_empty());
                    times.record(start.elapsed());
                }
            }
        }
        versus(what, times[0].at(50.0), "the floor", times[1].at(50.0));
    }
    let bodies: Vec<_> = fleet.calls.iter().map(|call| framed(&call.request())).collect();
    versus(
        "`DecideStream`",
        on_stream(&sidecar, &bodies).await,
        "the floor",
        on_stream(&floor, &bodies).await,
    );

    tokio::time::sleep(Duration::from_secs(2)).await;
    let before = sidecar.cpu();
    tokio::time::sleep(Duration::from_secs(5)).await;
    row(&[
        &"An idle sidecar's CPU time in a second",
        &time(sidecar.cpu().saturating_sub(before) / 5),
        &"",
        &"",
        &"",
    ]);
}

async fn on_stream(server: &Server, bodies: &[Bytes]) -> Duration {
    let mut stream = Stream::open(
        Route::Grpc(server.port, "/sidegate.v1.DecisionService/DecideStream"),
        "",
        bodies[0].clone(),
    )
    .await;
    stream.next().await.unwrap();
    let latencies = Latencies::of(2 * bodies.len(), async |round| {
        stream.out.send_data(bodies[round % bodies.len()].clone(), false).unwrap();
        stream.next().await.unwrap();
    });
    latencies.await.at(50.0)
}
