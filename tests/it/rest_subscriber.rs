//! The sidecar's end of the policy stream, by hand, so that a test sees each message and chooses each answer.

use std::time::Duration;

use sidegate::{
    proto::{
        Ack, Heartbeat, Hello, Position, SubscribeRequest, SubscribeResponse, Update,
        policy_service_client::PolicyServiceClient, subscribe_request::Message as Said,
        subscribe_response::Message as Heard,
    },
    runtime::{Bearer, endpoint},
};
use tokio::{sync::mpsc, time::timeout};
use tokio_stream::wrappers::UnboundedReceiverStream;
use tokio_util::task::AbortOnDropHandle;
use tonic::{Status, Streaming};

use crate::harness::{Control, DEADLINE};

pub fn hello(id: &str, agents: &[&str]) -> Hello {
    let agents: Vec<_> = agents.iter().map(|&agent| agent.into()).collect();
    Hello { sidecar_id: id.into(), name: format!("pod-{id}"), agents, ..Hello::default() }
}

/// The names of an update's changes, sorted, with `-` before a removal. The settings have none.
pub fn names(update: &Update) -> Vec<String> {
    let sign = |json: &[u8]| if json.is_empty() { "-" } else { "" };
    let mut names: Vec<_> =
        update.changes.iter().map(|it| format!("{}{}", sign(&it.json), it.name)).collect();
    names.sort();
    names
}

pub struct Subscriber {
    pub served: Vec<String>,
    /// Of the last update or heartbeat.
    pub position: Option<Position>,
    pub heartbeats: AbortOnDropHandle<()>,
    outbox: mpsc::UnboundedSender<SubscribeRequest>,
    inbox: Streaming<SubscribeResponse>,
}

impl Subscriber {
    /// One that has acknowledged its first update.
    pub async fn start(control: &Control, id: &str, agents: &[&str]) -> Self {
        let mut subscriber =
            Self::greet(control, Control::ADMIN_TOKEN, hello(id, agents)).await.unwrap();
        subscriber.enforce().await;
        subscriber
    }

    /// One that has been welcomed.
    pub async fn greet(control: &Control, token: &str, hello: Hello) -> Result<Self, Status> {
        let channel = endpoint(&control.admin.url.parse().unwrap(), None).unwrap().connect_lazy();
        let mut client =
            PolicyServiceClient::with_interceptor(channel, Bearer::new(token).unwrap());
        let (outbox, said) = mpsc::unbounded_channel();
        outbox.send(SubscribeRequest { message: Some(Said::Hello(hello)) }).unwrap();
        let beats = outbox.clone();
        let heartbeats = AbortOnDropHandle::new(tokio::spawn(async move {
            let beat = SubscribeRequest { message: Some(Said::Heartbeat(Heartbeat::default())) };
            while beats.send(beat.clone()).is_ok() {
                tokio::time::sleep(Duration::from_millis(500)).await;
            }
        }));
        let mut inbox = client.subscribe(UnboundedReceiverStream::new(said)).await?.into_inner();
        let Some(Heard::Welcome(welcome)) = inbox.message().await?.unwrap().message else {
            panic!("the first message is no welcome")
        };
        Ok(Self { served: welcome.agents, position: None, heartbeats, outbox, inbox })
    }

    /// `hello`, from where this one stands.
    pub fn resuming(&self, hello: Hello) -> Hello {
        Hello { position: self.position.clone(), served: self.served.clone(), ..hello }
    }

    pub fn say(&self, message: Said) {
        self.outbox.send(SubscribeRequest { message: Some(message) }).unwrap();
    }

    /// The next chunk. `None` for a heartbeat.
    pub async fn hear(&mut self) -> Result<Option<Update>, Status> {
        let response = timeout(DEADLINE, self.inbox.message()).await.unwrap()?;
        let (position, chunk) = match response.ok_or(Status::ok("closed"))?.message.unwrap() {
            Heard::Update(chunk) => (chunk.position.clone(), Some(chunk)),
            Heard::Heartbeat(heartbeat) => (heartbeat.position, None),
            Heard::Welcome(_) => panic!("a second welcome"),
        };
        self.position = position;
        Ok(chunk)
    }

    pub async fn chunk(&mut self) -> Update {
        let next = async {
            loop {
                if let Some(chunk) = self.hear().await.unwrap() {
                    return chunk;
                }
            }
        };
        timeout(DEADLINE, next).await.expect("only heartbeats came")
    }

    /// Takes the next update, which is of one chunk, and acknowledges it.
    pub async fn enforce(&mut self) -> Update {
        self.answer("").await
    }

    pub async fn answer(&mut self, refusal: &str) -> Update {
        let update = self.chunk().await;
        let revision = update.position.as_ref().unwrap().revision;
        self.say(Said::Ack(Ack { revision, refusal: refusal.into() }));
        update
    }

    /// Reads until the stream ends, and gives the reason.
    pub async fn end(&mut self) -> Status {
        let ended = async {
            loop {
                if let Err(status) = self.hear().await {
                    return status;
                }
            }
        };
        timeout(DEADLINE, ended).await.expect("the stream goes on")
    }
}
