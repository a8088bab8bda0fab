//! Updates that a real control plane would not send, from one that the test speaks for.

use futures::{StreamExt, stream::BoxStream};
use sidegate::{
    proto::{
        Ack, Change, Heartbeat, Hello, Kind, Position, SubscribeRequest, SubscribeResponse, Update,
        Verdict, Welcome,
        policy_service_server::{PolicyService, PolicyServiceServer},
        subscribe_request::Message as Said,
        subscribe_response::Message,
    },
    runtime::{Drain, Listener, Server},
};
use tokio::{sync::mpsc, time::timeout};
use tokio_stream::wrappers::UnboundedReceiverStream;
use tonic::{Request, Response, Status, Streaming};

use crate::harness::{DEADLINE, Sidecar, eventually};

struct Puppet(mpsc::UnboundedSender<Link>);

struct Link {
    inbox: Streaming<SubscribeRequest>,
    outbox: mpsc::UnboundedSender<Message>,
}

#[tonic::async_trait]
impl PolicyService for Puppet {
    type SubscribeStream = BoxStream<'static, Result<SubscribeResponse, Status>>;

    async fn subscribe(
        &self,
        request: Request<Streaming<SubscribeRequest>>,
    ) -> Result<Response<Self::SubscribeStream>, Status> {
        let (outbox, messages) = mpsc::unbounded_channel();
        outbox.send(Message::Welcome(Welcome { agents: vec!["*".into()] })).unwrap();
        self.0.send(Link { inbox: request.into_inner(), outbox }).ok();
        let messages = UnboundedReceiverStream::new(messages);
        Ok(Response::new(messages.map(|it| Ok(SubscribeResponse { message: Some(it) })).boxed()))
    }
}

fn position(revision: u64) -> Option<Position> {
    Some(Position { store_id: "store".into(), revision, commit_id: format!("commit-{revision}") })
}

fn change(kind: Kind, name: &str, json: &'static str) -> Change {
    Change { kind: kind.into(), name: name.into(), json: json.into() }
}

fn closed(agent: &str) -> Change {
    change(Kind::Agent, agent, r#"{"allow": [{"tool": "a"}]}"#)
}

impl Link {
    fn send(&self, revision: u64, changes: Vec<Change>, more: bool) {
        let update = Update {
            position: position(revision),
            whole: revision == 1,
            changes,
            more,
            diverged: false,
        };
        self.outbox.send(Message::Update(update)).unwrap();
    }

    async fn hear(&mut self) -> Said {
        loop {
            let heard = timeout(DEADLINE, self.inbox.message()).await.unwrap();
            match heard.unwrap().unwrap().message.unwrap() {
                Said::Heartbeat(_) => {}
                said => return said,
            }
        }
    }

    async fn hello(&mut self) -> Hello {
        let Said::Hello(hello) = self.hear().await else { panic!("no Hello") };
        hello
    }

    async fn update(&mut self, revision: u64, changes: Vec<Change>) -> Ack {
        self.send(revision, changes, false);
        let Said::Ack(ack) = self.hear().await else { panic!("no Ack") };
        assert_eq!(ack.revision, revision);
        ack
    }
}

/// A sidecar at revision 1, in which `bot` is closed, with its link and those to come.
async fn start(args: &[&str]) -> (Sidecar, Link, mpsc::UnboundedReceiver<Link>) {
    let listener = Listener::bind("puppet", &"127.0.0.1:0".parse().unwrap(), "").await.unwrap();
    let (url, (opened, mut links)) = (listener.address().to_string(), mpsc::unbounded_channel());
    Server::new(listener).spawn(PolicyServiceServer::new(Puppet(opened)), &Drain::default());
    let sidecar = Sidecar::following(&url, "a-token", args).await;
    let mut link = timeout(DEADLINE, links.recv()).await.unwrap().unwrap();
    assert_eq!(link.hello().await.position, None);
    assert_eq!(link.update(1, vec![closed("bot")]).await.refusal, "");
    (sidecar, link, links)
}

#[tokio::test]
async fn a_refused_update_changes_only_quarantines_and_the_policy_goes_stale() {
    let (sidecar, mut link, mut links) = start(&["--max-staleness", "2s"]).await;
    let held = r#"{"agent": "rogue", "reason": "", "by": "admin", "at": "2026-01-01T00:00:00Z"}"#;
    let changes = vec![
        change(Kind::Agent, "bot", ""),
        change(Kind::Agent, "other", r#"{"field_of_a_later_version": 1}"#),
        change(Kind::Quarantine, "q", held),
    ];
    assert!(link.update(2, changes).await.refusal.contains("field_of_a_later_version"));
    assert_eq!(sidecar.verdict("bot", "b").await, Verdict::Deny);
    assert_eq!(sidecar.verdict("rogue", "a").await, Verdict::Quarantine);
    eventually("staleness, in spite of heartbeats", async || {
        link.outbox.send(Message::Heartbeat(Heartbeat { position: position(2) })).unwrap();
        sidecar.decide("bot", "a").await.reason.contains("stale")
    })
    .await;

    link.send(3, vec![closed("other")], false);
    let mut link = timeout(DEADLINE, links.recv()).await.unwrap().unwrap();
    assert_eq!(link.hello().await.position, position(1));
    assert_eq!(link.update(3, vec![closed("other")]).await.refusal, "");
    assert_eq!(sidecar.verdict("other", "b").await, Verdict::Deny);
    assert_eq!(sidecar.ops.metric("sidegate_policy_behind").await, 0.0);
}

#[tokio::test]
async fn an_update_that_breaks_off_is_neither_enforced_nor_saved() {
    let (mut sidecar, link, mut links) = start(&[]).await;
    link.send(2, vec![change(Kind::Agent, "bot", "")], true);
    drop(link.outbox);
    let mut link = timeout(DEADLINE, links.recv()).await.unwrap().unwrap();
    assert_eq!(link.hello().await.position, position(1));
    assert_eq!(sidecar.verdict("bot", "b").await, Verdict::Deny);

    link.send(3, vec![closed("first")], true);
    assert_eq!(link.update(3, vec![closed("second")]).await.refusal, "");
    sidecar.restart().await;
    for agent in ["bot", "first", "second"] {
        let answer = sidecar.decide(agent, "b").await;
        assert_eq!((answer.verdict(), answer.revision), (Verdict::Deny, 3), "{agent}");
    }
}

#[tokio::test]
async fn an_ephemeral_sidecar_that_drains_says_goodbye() {
    let (mut sidecar, mut link, _links) = start(&["--ephemeral"]).await;
    sidecar.process.signal("TERM");
    assert!(matches!(link.hear().await, Said::Goodbye(_)));
    assert!(sidecar.process.exit().await.success());
}
