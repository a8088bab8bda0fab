//! One sidecar's stream, after the greeting.

use std::{collections::VecDeque, sync::Arc};

use jiff::Timestamp;
use tokio::{
    sync::mpsc,
    task::JoinSet,
    time::{Instant, MissedTickBehavior, interval_at},
};
use tonic::{Status, Streaming};

use super::{Outgoing, greeting};
use crate::{
    control::{
        catalog::{Catalog, Record},
        error::{Error, Result},
        fleet::Link,
        identity::Principal,
        service::Service,
        slice::Slice,
        store::{commits::Point, fleet::Presence},
    },
    limits,
    proto::{
        Ack, HEARTBEAT, Heartbeat, SILENCE, SubscribeRequest, SubscribeResponse, Update, Welcome,
        subscribe_request::Message as Said, subscribe_response::Message,
    },
    text,
};

const CHUNK_BYTES: usize = 1024 * 1024;

pub struct Session<'a> {
    service: &'a Service,
    who: Principal,
    link: Link<'a>,
    id: String,
    slice: Slice,
    epoch: u64,
    /// Nothing is added while this holds anything, so a slow reader gets fewer, merged updates.
    outbox: VecDeque<Message>,
    /// Where the last update led.
    sent: Point,
    /// Later changes build on the refused one, so only a new stream can confirm them.
    refused: bool,
}

impl<'a> Session<'a> {
    pub fn new(
        service: &'a Service,
        who: Principal,
        link: Link<'a>,
        id: String,
        slice: Slice,
        epoch: u64,
    ) -> Self {
        let outbox = [Message::Welcome(Welcome { agents: who.agents.names().to_vec() })].into();
        Self {
            service,
            who,
            link,
            id,
            slice,
            epoch,
            outbox,
            sent: Point::default(),
            refused: false,
        }
    }

    pub async fn run(
        mut self,
        mut inbound: Streaming<SubscribeRequest>,
        out: &mpsc::Sender<Outgoing>,
    ) -> Result<(), Status> {
        let mut heard = Instant::now();
        let mut beat = interval_at(heard + HEARTBEAT, HEARTBEAT);
        beat.set_missed_tick_behavior(MissedTickBehavior::Delay);
        // A report may wait for the write lock, and the stream must go on meanwhile.
        let mut reports = JoinSet::new();
        self.check()?;
        loop {
            tokio::select! {
                biased;
                room = out.reserve(), if !self.outbox.is_empty() => {
                    let Ok(room) = room else { return Ok(()) };
                    room.send(Ok(SubscribeResponse { message: self.outbox.pop_front() }));
                }
                () = self.link.woken(), if self.outbox.is_empty() => {
                    self.check()?;
                    self.send_changes(&self.service.catalog());
                }
                request = inbound.message() => {
                    heard = Instant::now();
                    let Some(request) = request? else { return Ok(()) };
                    match request.message {
                        Some(Said::Ack(ack)) => self.acknowledged(ack),
                        Some(Said::Quarantine(change)) => {
                            let (service, who) = (self.service.clone(), self.who.clone());
                            let held = greeting::quarantine(&who, &change).into_iter().collect();
                            reports.spawn(async move { service.report_quarantines(&who, held).await });
                        }
                        Some(Said::Goodbye(_)) => {
                            self.link.update(|sidecar| sidecar.presence = Presence::LeftAt(Timestamp::now()));
                            reports.join_all().await;
                            return Ok(());
                        }
                        Some(Said::Hello(_)) => return Err(Status::invalid_argument("Hello comes only once")),
                        Some(Said::Heartbeat(_)) | None => {}
                    }
                }
                // If it failed, the sidecar reports again in its next Hello.
                Some(reported) = reports.join_next() => reported.map_err(Error::internal)??,
                _ = beat.tick() => {
                    self.check()?;
                    if heard.elapsed() > SILENCE {
                        tracing::info!(sidecar = self.id, "a sidecar went silent");
                        return Err(Status::unavailable("no heartbeat came"));
                    }
                    self.send_heartbeat();
                }
            }
        }
    }

    /// Fails if this stream may no longer tell the sidecar that it is current.
    fn check(&self) -> Result<()> {
        self.service.readiness.check().map_err(Error::unavailable)?;
        if self.service.catalog().epoch != self.epoch {
            return Err(Error::unavailable("the store has been replaced"));
        }
        if self.link.is_displaced() {
            return Err(Error::unavailable(
                "a newer stream has this sidecar's id; each sidecar needs a data folder of its own",
            ));
        }
        self.service.recheck(&self.who)
    }

    fn acknowledged(&mut self, Ack { revision, refusal }: Ack) {
        if !refusal.is_empty() {
            let refusal = text::cut(&refusal, limits::PATTERN_BYTES);
            tracing::error!(sidecar = self.id, revision, refusal, "a sidecar refused an update");
            self.service.counters.refusals.inc();
            self.link.update(|sidecar| sidecar.refusal = Some(refusal.into()));
            self.refused = true;
        } else if !self.refused && revision <= self.sent.revision {
            // Checked under the roster's lock, so that a late one cannot follow a restore.
            self.link.update(|sidecar| {
                if self.service.catalog().epoch == self.epoch {
                    sidecar.revision = sidecar.revision.max(Some(revision));
                    sidecar.sent = self.sent.clone();
                }
            });
        }
    }

    fn send_heartbeat(&mut self) {
        if self.outbox.is_empty() {
            let catalog = self.service.catalog();
            self.send_changes(&catalog);
            let position = (catalog.epoch == self.epoch).then(|| catalog.position());
            self.outbox.push_back(Message::Heartbeat(Heartbeat { position }));
        }
    }

    fn send_changes(&mut self, catalog: &Catalog) {
        if catalog.epoch != self.epoch {
            return;
        }
        let changes = self.slice.advance(catalog);
        if !changes.is_empty() {
            self.send_update(catalog, &changes, false, false);
        }
    }

    pub fn send_update(
        &mut self,
        catalog: &Catalog,
        changes: &[Arc<Record>],
        whole: bool,
        diverged: bool,
    ) {
        let chunk = |changes, more| {
            Message::Update(Update {
                position: Some(catalog.position()),
                whole,
                diverged,
                changes,
                more,
            })
        };
        let (mut pending, mut bytes) = (Vec::new(), 0);
        for record in changes {
            let size = record.json.len() + record.name.len() + 16;
            if bytes + size > CHUNK_BYTES && !pending.is_empty() {
                self.outbox.push_back(chunk(std::mem::take(&mut pending), true));
                bytes = 0;
            }
            pending.push(record.to_wire());
            bytes += size;
        }
        self.outbox.push_back(chunk(pending, false));
        self.sent = catalog.head.point();
        self.service.counters.updates.inc();
    }
}
