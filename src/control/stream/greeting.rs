//! The start of a stream: whom the sidecar serves, and where its history meets the store's.

use jiff::Timestamp;
use tonic::{Status, Streaming};

use super::session::Session;
use crate::{
    control::{
        catalog::Catalog,
        error::{Error, Result},
        identity::{Agents, Principal, Role},
        service::{Service, compute},
        slice::Slice,
        store::{
            commits::{self, Point},
            fleet::{Presence, Sidecar},
        },
    },
    limits,
    policy::{Change, Item, Kind, Name, Quarantine},
    proto::{self, Hello, Position, SILENCE, SubscribeRequest, subscribe_request::Message},
    text,
};

const DEFAULT_STALENESS_SECONDS: u64 = 3600;

pub async fn greet<'a>(
    service: &'a Service,
    who: Principal,
    inbound: &mut Streaming<SubscribeRequest>,
) -> Result<Session<'a>, Status> {
    let first = tokio::time::timeout(SILENCE, inbound.message()).await;
    let first = first.map_err(|_| Status::deadline_exceeded("no Hello came"))??;
    let Some(Message::Hello(hello)) = first.and_then(|request| request.message) else {
        return Err(Status::invalid_argument("a stream starts with Hello"));
    };
    if service.store.fleet.is_shared() {
        // Another replica may have just entered a sidecar with this id.
        service.while_connected(service.fleet.sync()).await?;
    }
    let token_agents = who.agents.clone();
    // From here on the sidecar may speak only for the agents that it serves.
    let who = Principal { agents: served(&who, &hello)?, ..who };
    let link = service.fleet.join(entry(service, &who, &hello)?, &token_agents).await?;
    let held = hello.quarantines.iter().filter_map(|held| quarantine(&who, held)).collect();
    service.report_quarantines(&who, held).await?;

    // Only now, so that it starts with every write that did not wait for it.
    let catalog = service.catch_up().await?;
    let position = hello.position.filter(|position| position.store_id == catalog.head.store_id);
    let diverged = match &position {
        Some(position) => !is_in_history(service, &catalog, position).await?,
        None => false,
    };
    let resumes = position.as_ref().filter(|_| !diverged && hello.served == who.agents.names());
    let resumes = resumes.map(|position| position.revision);
    if let Some(position) = position.filter(|_| diverged) {
        service.counters.divergences.inc();
        link.update(|sidecar| sidecar.diverged = true);
        tracing::warn!(
            sidecar = hello.sidecar_id,
            name = hello.name,
            theirs = position.revision,
            ours = catalog.head.revision,
            "a sidecar has a revision that this store has lost, as after a restore"
        );
    }
    service.counters.subscriptions.inc();
    tracing::debug!(
        sidecar = hello.sidecar_id,
        name = hello.name,
        ?resumes,
        "a sidecar subscribed"
    );

    let (agents, current) = (who.agents.clone(), catalog.clone());
    let (slice, mut changes) = compute(agents.has_patterns(), move || {
        let mut slice = Slice::at(agents, &current, resumes);
        let changes = slice.advance(&current);
        Ok((slice, changes))
    })
    .await?;
    let released =
        hello.quarantines.iter().filter_map(|held| catalog.record(Kind::Quarantine, &held.name));
    changes.extend(released.filter(|record| record.item.is_none()).cloned());

    let mut session = Session::new(service, who, link, hello.sidecar_id, slice, catalog.epoch);
    session.send_update(&catalog, &changes, resumes.is_none(), diverged);
    Ok(session)
}

fn served(who: &Principal, hello: &Hello) -> Result<Agents> {
    if hello.agents.is_empty() {
        return Ok(who.agents.clone());
    }
    let names = hello.agents.iter().map(|agent| {
        let name: Name = agent.parse().map_err(Error::invalid)?;
        who.require_for(Role::Sidecar, &name).map(|()| name)
    });
    Ok(Agents::new(names.collect::<Result<Vec<_>>>()?))
}

fn entry(service: &Service, who: &Principal, hello: &Hello) -> Result<Sidecar> {
    let id: Name =
        hello.sidecar_id.parse().map_err(|why| Error::invalid(format!("sidecar_id: {why}")))?;
    Ok(Sidecar {
        id: id.into(),
        instance_id: text::cut(&hello.instance_id, limits::NAME_BYTES).into(),
        directory_id: text::cut(&hello.directory_id, limits::NAME_BYTES).into(),
        link: 0,
        replica: service.fleet.replica.clone(),
        name: text::cut(&hello.name, limits::NAME_BYTES).into(),
        version: text::cut(&hello.version, limits::NAME_BYTES).into(),
        agents: who.agents.clone(),
        identity: who.name.clone(),
        max_staleness_seconds: match hello.max_staleness_seconds {
            0 => DEFAULT_STALENESS_SECONDS,
            seconds => seconds,
        },
        connected_at: Timestamp::now(),
        presence: Presence::Connected,
        revision: None,
        sent: Point::default(),
        refusal: None,
        diverged: false,
    })
}

async fn is_in_history(service: &Service, catalog: &Catalog, position: &Position) -> Result<bool> {
    if position.revision >= catalog.head.revision {
        return Ok(*position == catalog.position());
    }
    let point = Point { revision: position.revision, commit_id: position.commit_id.clone() };
    let lost = commits::lost(&service.store.policy.pool, [point].into());
    Ok(service.while_connected(lost).await?.is_empty())
}

/// A quarantine that a sidecar reports, unless it is unreadable or not the sidecar's to report.
pub fn quarantine(who: &Principal, change: &proto::Change) -> Option<(String, Quarantine)> {
    let is_id = |id: &str| id.parse::<Name>().is_ok_and(|name| *name == *id);
    let is_agent = |agent: &str| {
        (1..=limits::NAME_BYTES).contains(&agent.len())
            && !agent.contains('\0')
            && who.agents.covers(agent)
    };
    match Change::try_from(change) {
        Ok(Change::Set(id, Item::Quarantine(mut held))) if is_id(&id) && is_agent(&held.agent) => {
            for note in [&mut held.reason, &mut held.by] {
                note.truncate(text::cut(note, limits::PATTERN_BYTES).len());
            }
            Some((id, held))
        }
        _ => {
            let id = text::cut(&change.name, limits::NAME_BYTES);
            tracing::warn!(
                id,
                token = who.name,
                "ignored a quarantine that is unreadable, or for an agent that its sidecar does not serve"
            );
            None
        }
    }
}
