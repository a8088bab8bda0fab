//! Passes messages both ways, and holds each `tools/call` and `resources/read` until it is allowed.

use std::{
    collections::HashMap,
    io::{self, Write},
    pin::pin,
    time::Duration,
};

use futures::{
    FutureExt, StreamExt,
    future::LocalBoxFuture,
    stream::{self, FuturesOrdered, FuturesUnordered},
};
use serde_json::json;
use tokio::{sync::mpsc, time::sleep};
use tokio_util::sync::{CancellationToken, DropGuard};

use super::{
    calls::{Calls, Receipt, Scope},
    catalog::Catalog,
    json::{self, Object},
    message::{Failure, INTERNAL_ERROR, INVALID_REQUEST, Id, Kind, Message},
};
use crate::{
    adapter::Enforcer,
    policy::{Decision, Verdict},
    proto::DecideRequest,
    text::{cut, visible},
};

/// How long answers are awaited after the client's input has ended.
const LINGER: Duration = Duration::from_secs(30);
const LIST_CHANGED: &str = "notifications/tools/list_changed";
const SUBSCRIPTION_ID: &str = "io.modelcontextprotocol/subscriptionId";

pub struct Relay<'a> {
    enforcer: &'a Enforcer,
    calls: Calls<'a>,
    catalog: &'a Catalog<'a>,
    server: mpsc::UnboundedSender<Message>,
    pending: HashMap<Id, Pending>,
    /// In order, so that calls which need no approver reach the server as they were sent.
    deciding: FuturesOrdered<LocalBoxFuture<'a, Judged>>,
    held: FuturesUnordered<LocalBoxFuture<'a, Judged>>,
    client_left: CancellationToken,
    /// Before revision 2026-07-28 a client hears of changes without subscribing.
    initialized: bool,
}

/// A request of the client that has no answer yet.
enum Pending {
    /// Dropping the guard withdraws the call.
    Judging {
        _guard: DropGuard,
    },
    Running(Receipt),
    Initialize,
    Subscription {
        to_tools: bool,
        acknowledged: bool,
    },
    Other,
}

struct Judged {
    id: Id,
    message: Message,
    request: DecideRequest,
    receipt: Receipt,
    withdrawn: CancellationToken,
    decision: anyhow::Result<Decision>,
}

impl<'a> Relay<'a> {
    pub fn new(
        enforcer: &'a Enforcer,
        scope: &'a Scope,
        catalog: &'a Catalog<'a>,
        server: mpsc::UnboundedSender<Message>,
    ) -> Self {
        Self {
            enforcer,
            calls: Calls::new(enforcer, scope),
            catalog,
            server,
            pending: HashMap::new(),
            deciding: FuturesOrdered::new(),
            held: FuturesUnordered::new(),
            client_left: CancellationToken::new(),
            initialized: false,
        }
    }

    /// Returns when the server has ended, or the client has and is owed nothing.
    pub async fn run(
        mut self,
        mut client: mpsc::UnboundedReceiver<Result<Message, Failure>>,
        mut server: mpsc::Receiver<String>,
    ) -> io::Result<()> {
        let (catalog, client_left) = (self.catalog, self.client_left.clone());
        let mut changes = pin!(stream::repeat(()).then(|()| catalog.changed()));
        let mut lingered = pin!(client_left.cancelled().then(|()| sleep(LINGER)));
        while !client_left.is_cancelled() || self.pending.values().any(Pending::is_owed) {
            tokio::select! {
                message = client.recv(), if !client_left.is_cancelled() => match message {
                    Some(Ok(message)) => self.on_client(message)?,
                    Some(Err(failure)) => print(&failure.to_json())?,
                    None => client_left.cancel(),
                },
                text = server.recv() => match text {
                    Some(text) => self.on_server(&text).await?,
                    None => break,
                },
                Some(judged) = self.deciding.next() => self.on_decision(judged)?,
                Some(judged) = self.held.next() => self.on_decision(judged)?,
                _ = changes.next() => self.announce_change()?,
                () = &mut lingered => break,
            }
        }
        let reason = "the MCP server ended or fell silent before it answered";
        let mut owed = self.pending.into_iter().filter(|(_, pending)| pending.is_owed());
        owed.try_for_each(|(id, _)| {
            print(&Failure::new(Some(id), INTERNAL_ERROR, reason).to_json())
        })
    }

    fn on_client(&mut self, message: Message) -> io::Result<()> {
        if let Some(id) = message.id.as_ref().filter(|id| self.pending.contains_key(id)) {
            let reason = "a request with this id has no answer yet";
            return print(&Failure::new(Some(id.clone()), INVALID_REQUEST, reason).to_json());
        }
        match (&message.kind, message.id.clone()) {
            (Kind::Call { tool, arguments }, Some(id)) => {
                let request = self.catalog.apply_defaults(tool, arguments).and_then(|completed| {
                    self.calls.request(tool, completed.as_ref().unwrap_or(arguments))
                });
                return self.decide(id, message, request);
            }
            (Kind::ReadResource { uri }, Some(id)) => {
                let request = self.calls.build_resource_request(uri);
                return self.decide(id, message, request);
            }
            (Kind::Call { .. } | Kind::ReadResource { .. }, None) => return Ok(()),
            (Kind::Cancel(id), _) => {
                if let Some(Pending::Judging { .. }) = self.pending.remove(id) {
                    return Ok(());
                }
            }
            (Kind::Other, Some(id)) => _ = self.pending.insert(id, Pending::of(&message)),
            (Kind::Other, None) => {}
        }
        self.forward(message);
        Ok(())
    }

    fn decide(
        &mut self,
        id: Id,
        message: Message,
        request: anyhow::Result<(DecideRequest, Receipt)>,
    ) -> io::Result<()> {
        let (request, receipt) = match request {
            Ok(request) => request,
            Err(error) => return print(&message.refusal(&format!("{error:#}"))),
        };
        let (enforcer, withdrawn) = (self.enforcer, CancellationToken::new());
        self.pending
            .insert(id.clone(), Pending::Judging { _guard: withdrawn.clone().drop_guard() });
        self.deciding.push_back(Box::pin(async move {
            let decision = enforcer.decide(&request).await;
            Judged { id, message, request, receipt, withdrawn, decision }
        }));
        Ok(())
    }

    fn on_decision(&mut self, judged: Judged) -> io::Result<()> {
        if judged.withdrawn.is_cancelled() {
            return Ok(());
        }
        let reason = match &judged.decision {
            Ok(Decision { verdict: Verdict::Allow, .. }) => {
                self.pending.insert(judged.id, Pending::Running(judged.receipt));
                self.forward(judged.message);
                return Ok(());
            }
            Ok(ask @ Decision { verdict: Verdict::Ask, .. }) => {
                self.hold(ask.clone(), judged);
                return Ok(());
            }
            Ok(refusal) => refusal.reason.clone(),
            Err(error) => format!("{error:#}"),
        };
        self.pending.remove(&judged.id);
        print(&judged.message.refusal(&reason))
    }

    fn hold(&mut self, ask: Decision, mut judged: Judged) {
        let (enforcer, client_left) = (self.enforcer, self.client_left.clone());
        if let Some(approval) = &ask.approval {
            tracing::info!(tool = ?judged.request.tool, approval = approval.id, "waiting for an approver");
        }
        self.held.push(Box::pin(async move {
            judged.decision = tokio::select! {
                biased;
                decision = enforcer.settle(&judged.request, ask) => decision,
                () = judged.withdrawn.cancelled() => Err(anyhow::anyhow!("it was cancelled")),
                () = client_left.cancelled() => Err(anyhow::anyhow!("the client left before an approver answered")),
            };
            judged
        }));
    }

    fn forward(&self, message: Message) {
        // If the server has ended, so has its output, and `run` then answers what is pending.
        self.server.send(message).ok();
    }

    async fn on_server(&mut self, text: &str) -> io::Result<()> {
        let Ok(message) = Object::parse(text) else {
            tracing::warn!(text = %visible(cut(text, 200)), "the server wrote something that is not a message");
            return Ok(());
        };
        let edited = match message.get::<String>("method").as_deref() {
            None => self.on_response(&message).await,
            Some("notifications/subscriptions/acknowledged") => self.on_acknowledged(&message),
            Some(_) => None,
        };
        print(edited.as_deref().unwrap_or(text))
    }

    /// Returns the response if it has to be changed.
    async fn on_response(&mut self, response: &Object<'_>) -> Option<String> {
        let (id, result) = (response.get::<Id>("id"), response.object("result"));
        // The server has not seen a call that is being judged, so this answers a cancelled request.
        let is_sent = |id: &&Id| !matches!(self.pending.get(id), Some(Pending::Judging { .. }));
        match id.as_ref().filter(is_sent).and_then(|id| self.pending.remove(id)) {
            Some(Pending::Running(receipt)) => {
                self.calls.finish(receipt, response);
                return None;
            }
            Some(Pending::Initialize) => {
                result.object("capabilities").raw("tools")?;
                self.initialized = true;
                return Some(
                    response.with(&["result", "capabilities", "tools", "listChanged"], "true"),
                );
            }
            _ => {}
        }
        // A list is known by its shape, so no trick with ids gets one past the filter.
        Some(match self.catalog.filter(&result, &result.list("tools")?).await {
            Ok(page) => response.with(&["result"], &page),
            Err(error) => Failure::new(id, INTERNAL_ERROR, format!("{error:#}")).to_json(),
        })
    }

    /// Our list changes even if the server's never does.
    fn on_acknowledged(&mut self, notification: &Object) -> Option<String> {
        let id: Id = notification.object("params").object("_meta").get(SUBSCRIPTION_ID)?;
        let Pending::Subscription { to_tools: true, acknowledged } = self.pending.get_mut(&id)?
        else {
            return None;
        };
        *acknowledged = true;
        Some(notification.with(&["params", "notifications", "toolsListChanged"], "true"))
    }

    fn announce_change(&self) -> io::Result<()> {
        let mut notification = json!({"jsonrpc": "2.0", "method": LIST_CHANGED});
        if self.initialized {
            print(&notification.to_string())?;
        }
        for (id, pending) in &self.pending {
            if let Pending::Subscription { acknowledged: true, .. } = pending {
                notification["params"] = json!({"_meta": {SUBSCRIPTION_ID: id}});
                print(&notification.to_string())?;
            }
        }
        Ok(())
    }
}

impl Pending {
    fn of(request: &Message) -> Self {
        match request.method.as_str() {
            "initialize" => Self::Initialize,
            "subscriptions/listen" => {
                let wanted = request.params().object("notifications").get("toolsListChanged");
                Self::Subscription { to_tools: wanted == Some(true), acknowledged: false }
            }
            _ => Self::Other,
        }
    }

    fn is_owed(&self) -> bool {
        !matches!(self, Self::Subscription { .. })
    }
}

/// Blocks, so that a client which reads slowly slows the server down and nothing piles up here.
fn print(json: &str) -> io::Result<()> {
    io::stdout().write_all(&json::line(json))
}
