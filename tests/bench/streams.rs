//! One control plane with a crowd of subscribers, each on a connection of its own.

use std::time::{Duration, Instant};

use futures::future::join_all;
use serde_json::json;
use sidegate::proto::{
    Ack, Heartbeat, Hello, Position, SubscribeRequest, SubscribeResponse,
    subscribe_request::Message as Said, subscribe_response::Message as Heard,
};
use tokio::{sync::oneshot, task::JoinSet};

use crate::{
    client::{Latencies, Route, Stream, framed, unframed},
    fleet::{self, Fleet},
    report::{ratios, row, versus},
    server::Server,
};

const SUBSCRIBE: &str = "/sidegate.v1.PolicyService/Subscribe";

pub async fn run() {
    ratios("Subscribed streams");
    for size in [1_000, 10_000] {
        let floor = Server::floor().await;
        let start = Instant::now();
        let bare = (0..size).map(|_| {
            let route = Route::Grpc(floor.port, "/sidegate.v1.DecisionService/DecideStream");
            tokio::spawn(async move {
                let mut stream = Stream::open(route, "", framed(&())).await;
                stream.next().await.unwrap();
                stream
            })
        });
        let bare = join_all(bare).await;
        let opening = start.elapsed();
        drop((bare, floor));

        let control = Server::control(&Fleet::new(size, 1)).await;
        let token = control.sidecar_token().await;
        let (mut crowd, _, positions) = subscribe(&control, &token, vec![None; size]).await;
        let mut rest = control.rest().await;
        let to_all = Latencies::of(9, async |round| {
            let settings = json!({"arity": {"tool": round + 1}}).to_string();
            rest.send("PUT", "/v1/settings?wait=30s", settings).await.unwrap();
        });
        let promise = Duration::from_secs(1);
        versus(
            &format!("One change, acknowledged by all of {size}"),
            to_all.await.at(50.0),
            "the promise",
            promise,
        );
        row(&[
            &format!("The control plane's memory with {size}"),
            &control.memory(),
            &"",
            &"",
            &"",
        ]);

        crowd.shutdown().await;
        tokio::time::sleep(Duration::from_secs(3)).await;
        // Each comes back from its first revision, so each has changes to catch up on.
        let (mut crowd, returning, _) = subscribe(&control, &token, positions).await;
        versus(
            &format!("{size} reconnect at once, until all are current"),
            returning,
            "opening as many bare streams",
            opening,
        );
        crowd.shutdown().await;
    }
}

/// Returns the running subscribers, the time until each had its first update, and where that left it.
async fn subscribe(
    control: &Server,
    token: &str,
    from: Vec<Option<Position>>,
) -> (JoinSet<()>, Duration, Vec<Option<Position>>) {
    let (start, mut crowd, mut firsts) = (Instant::now(), JoinSet::new(), Vec::new());
    for (number, position) in from.into_iter().enumerate() {
        let agents = vec![fleet::agent(number)];
        let served = if position.is_some() { agents.clone() } else { Vec::new() };
        let hello = Hello {
            sidecar_id: format!("{number:032}"),
            name: format!("pod-{number}"),
            agents,
            served,
            position,
            ..Hello::default()
        };
        let (first, arrived) = oneshot::channel();
        crowd.spawn(follow(Route::Grpc(control.port, SUBSCRIBE), token.into(), hello, first));
        firsts.push(arrived);
    }
    let positions = join_all(firsts).await.into_iter().map(Result::unwrap).collect();
    (crowd, start.elapsed(), positions)
}

/// Speaks the protocol as a sidecar does, but compiles nothing.
async fn follow(
    route: Route,
    token: String,
    hello: Hello,
    first: oneshot::Sender<Option<Position>>,
) {
    let said = |message| framed(&SubscribeRequest { message: Some(message) });
    let mut stream = Stream::open(route, &token, said(Said::Hello(hello))).await;
    let mut first = Some(first);
    while let Some(message) = stream.next().await {
        let reply = match unframed::<SubscribeResponse>(&message).unwrap().message.unwrap() {
            Heard::Update(update) if !update.more => {
                let revision = update.position.as_ref().unwrap().revision;
                first.take().map(|first| first.send(update.position));
                Said::Ack(Ack { revision, ..Ack::default() })
            }
            Heard::Heartbeat(Heartbeat { position }) => Said::Heartbeat(Heartbeat { position }),
            _ => continue,
        };
        stream.out.send_data(said(reply), false).unwrap();
    }
    panic!("the control plane ended a stream");
}
