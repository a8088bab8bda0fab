//! One subscription, from its `Hello` to its end. `policy.proto` describes the conversation.

use std::{future::ready, mem, pin::pin, time::Duration};

use foldhash::HashSet;
use futures::StreamExt;
use tokio::{
    sync::{mpsc, watch},
    time::{Instant, MissedTickBehavior, interval_at, timeout},
};
use tokio_stream::wrappers::{IntervalStream, UnboundedReceiverStream};
use tonic::{Status, Streaming, transport::Channel};

use super::Replica;
use crate::{
    limits,
    policy::{Change, Item},
    proto::{
        self, Ack, Goodbye, HEARTBEAT, Heartbeat, Hello, Position, SILENCE, SubscribeRequest,
        SubscribeResponse, Update, policy_service_client::PolicyServiceClient,
        subscribe_request::Message as Said, subscribe_response::Message as Heard,
    },
    runtime::{Bearer, Drain, explain, is_token_rejected},
    text::cut,
};

/// How long a goodbye may hold up a shutdown.
const PARTING: Duration = Duration::from_millis(500);

pub enum End {
    Outage(String),
    /// The control plane will not have this token.
    Rejected(String),
    /// The sidecar needs a new start to the stream.
    StartOver,
    Drained,
}

impl From<Status> for End {
    fn from(status: Status) -> Self {
        let cause = explain(&status);
        if is_token_rejected(&status) { Self::Rejected(cause) } else { Self::Outage(cause) }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Progress {
    Opening,
    InStep,
    /// An update was refused. Heartbeats no longer speak of what is enforced.
    Behind,
}

pub struct Link<'a> {
    replica: &'a mut Replica,
    pub progress: Progress,
    agents: Vec<String>,
    outbox: Option<mpsc::UnboundedSender<Said>>,
    /// What the heartbeats report. They are sent by the connection, however busy this thread is.
    acknowledged: watch::Sender<Option<Position>>,
    /// Revisions that are enforced and not yet acknowledged. Updates that arrive together share a sync.
    unsynced_revisions: Vec<u64>,
    /// The quarantines that the control plane knows of.
    reported: HashSet<String>,
}

impl<'a> Link<'a> {
    pub fn new(replica: &'a mut Replica) -> Self {
        Self {
            acknowledged: watch::Sender::new(replica.position()),
            replica,
            progress: Progress::Opening,
            agents: Vec::new(),
            outbox: None,
            unsynced_revisions: Vec::new(),
            reported: HashSet::default(),
        }
    }

    /// `hello` says who the sidecar is. What it has is filled in here.
    pub async fn run(
        &mut self,
        channel: Channel,
        bearer: Bearer,
        hello: Hello,
        drain: &Drain,
    ) -> End {
        let mut raised = self.replica.shared.quarantines.raised();
        let mut draining = pin!(drain.started());
        let mut inbox = tokio::select! {
            opened = timeout(SILENCE, self.open(channel, bearer, hello)) => match opened {
                Ok(Ok(inbox)) => inbox,
                Ok(Err(status)) => return status.into(),
                Err(_) => return End::Outage("it does not answer".into()),
            },
            () = &mut draining => return End::Drained,
        };
        loop {
            tokio::select! {
                biased;
                () = &mut draining => return self.take_leave(inbox).await,
                Ok(()) = raised.changed() => self.report_quarantines(),
                heard = timeout(SILENCE, inbox.message()) => match heard {
                    Ok(Ok(Some(SubscribeResponse { message }))) => {
                        if let Some(end) = message.and_then(|message| self.hear(message)) {
                            return end;
                        }
                    }
                    Ok(Ok(None)) => return End::Outage("it closed the stream".into()),
                    Ok(Err(status)) => return status.into(),
                    Err(_) => return End::Outage("it has gone silent".into()),
                },
                () = ready(()), if !self.unsynced_revisions.is_empty() => self.acknowledge_updates(),
            }
        }
    }

    async fn open(
        &mut self,
        channel: Channel,
        bearer: Bearer,
        hello: Hello,
    ) -> Result<Streaming<SubscribeResponse>, Status> {
        let (outbox, said) = mpsc::unbounded_channel();
        self.outbox = Some(outbox);
        let (position, served) = (self.replica.position(), self.replica.resumable_agents());
        let quarantines = self.unreported_quarantines();
        self.say(Said::Hello(Hello { position, served, quarantines, ..hello }));

        let mut ticks = interval_at(Instant::now() + HEARTBEAT, HEARTBEAT);
        ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
        let acknowledged = self.acknowledged.subscribe();
        let beats = IntervalStream::new(ticks).map(move |_| {
            Some(Said::Heartbeat(Heartbeat { position: acknowledged.borrow().clone() }))
        });
        // The `None` ends the request, and so the heartbeats, when the outbox is dropped.
        let said = UnboundedReceiverStream::new(said).map(Some).chain(tokio_stream::once(None));
        let said_first = |(): &mut ()| futures::stream::PollNext::Left;
        let messages = futures::stream::select_with_strategy(said, beats, said_first);
        let requests = tokio_stream::StreamExt::map_while(messages, |message| {
            message.is_some().then_some(SubscribeRequest { message })
        });
        // One policy is one change, and may be as large as a file.
        let mut client = PolicyServiceClient::with_interceptor(channel, bearer)
            .max_decoding_message_size(2 * limits::POLICY_FILE_BYTES);
        Ok(client.subscribe(requests).await?.into_inner())
    }

    fn hear(&mut self, message: Heard) -> Option<End> {
        match (message, self.progress) {
            (Heard::Welcome(welcome), _) => {
                self.agents = welcome.agents;
                self.replica.shared.metrics.connected.set(1);
            }
            // It builds on the refused one. A new stream brings both together, which may be sound.
            (Heard::Update(_), Progress::Behind) => return Some(End::StartOver),
            (Heard::Update(chunk), _) => self.receive(chunk),
            (Heard::Heartbeat(Heartbeat { position: Some(position) }), Progress::InStep) => {
                self.acknowledge_updates();
                self.replica.confirm(position);
                self.acknowledged.send_replace(self.replica.position());
                return self.replica.is_due_to_resave().then_some(End::StartOver);
            }
            (Heard::Heartbeat(_), _) => {}
        }
        None
    }

    fn receive(&mut self, chunk: Update) {
        let quarantines = chunk.changes.iter().filter(|it| it.kind() == proto::Kind::Quarantine);
        self.reported.extend(quarantines.map(|change| change.name.clone()));
        let revision = chunk.position.as_ref().map_or(0, |position| position.revision);
        let Some(outcome) = self.replica.receive(chunk, &self.agents) else { return };
        let refusal = outcome.err().map(|error| format!("{error:#}")).unwrap_or_default();
        let refusal = cut(&refusal, limits::PATTERN_BYTES).to_owned();
        if !refusal.is_empty() {
            tracing::error!(revision, refusal, "refused an update");
            self.replica.shared.enforced.waiting_for(&refusal);
        } else if self.progress == Progress::Opening {
            tracing::info!(revision, "following the control plane");
        }
        self.progress = if refusal.is_empty() { Progress::InStep } else { Progress::Behind };
        if refusal.is_empty() {
            self.unsynced_revisions.push(revision);
        } else {
            self.acknowledge_updates();
            self.say(Said::Ack(Ack { revision, refusal }));
        }
    }

    fn acknowledge_updates(&mut self) {
        let refusal = self.replica.make_durable().err().map(|error| error.to_string());
        for revision in mem::take(&mut self.unsynced_revisions) {
            self.say(Said::Ack(Ack { revision, refusal: refusal.clone().unwrap_or_default() }));
        }
        self.acknowledged.send_replace(self.replica.position());
    }

    fn report_quarantines(&mut self) {
        for change in self.unreported_quarantines() {
            self.say(Said::Quarantine(change));
        }
    }

    fn unreported_quarantines(&mut self) -> Vec<proto::Change> {
        let held = self.replica.shared.gate.quarantines().into_iter();
        held.filter(|(id, _)| self.reported.insert(id.clone()))
            .filter_map(|(id, held)| (&Change::Set(id, Item::Quarantine(held))).try_into().ok())
            .collect()
    }

    async fn take_leave(&mut self, mut inbox: Streaming<SubscribeResponse>) -> End {
        self.acknowledge_updates();
        self.report_quarantines();
        if self.replica.retire() {
            self.say(Said::Goodbye(Goodbye {}));
        }
        self.outbox = None;
        timeout(PARTING, async { while let Ok(Some(_)) = inbox.message().await {} }).await.ok();
        End::Drained
    }

    fn say(&self, message: Said) {
        // If the stream has ended, the inbox says why.
        if let Some(outbox) = &self.outbox {
            outbox.send(message).ok();
        }
    }
}
