//! The one way to change the store.

use std::sync::Arc;

use sqlx::AnyConnection;
use tokio::sync::MutexGuard;

use super::{Service, compute, follow::is_large};
use crate::{
    control::{
        catalog::{self, Catalog, Record},
        error::{Error, Result},
        identity::{Agents, Principal, Token},
        store::{Head, Tx, commits, tokens, versions::Version},
    },
    policy::{Change, Item, Kind},
};

/// A transaction that every other writer, on any replica, waits for. Dropped, it changes nothing.
pub struct Write<'a> {
    service: &'a Service,
    author: String,
    /// The agents of the author's token, unless it covers all.
    pub(super) bound_agents: Option<Agents>,
    tx: Tx,
    before: Arc<Catalog>,
    next: Catalog,
    changed: Vec<Arc<Record>>,
    /// Items that were asked to be what they already are.
    unchanged: Vec<Arc<Record>>,
    _writer: MutexGuard<'a, ()>,
}

/// A write that is durable.
pub struct Written {
    /// The store just after it.
    pub catalog: Arc<Catalog>,
    /// How many items it changed. With none, it made no revision.
    pub changed: usize,
    /// The items that it spoke of, changed or not.
    pub(super) records: Vec<Arc<Record>>,
}

impl Written {
    pub fn revision(&self) -> u64 {
        self.catalog.head.revision
    }
}

/// What an item is to become, as both text and value.
pub(super) struct Edit {
    pub kind: Kind,
    pub name: String,
    pub json: String,
    pub item: Option<Item>,
}

impl Edit {
    pub fn of(change: Change) -> Result<Self> {
        Ok(match change {
            Change::Set(name, item) => Self {
                kind: item.kind(),
                name,
                json: serde_json::to_string(&item)?,
                item: Some(item),
            },
            Change::Remove(name, kind) => Self { kind, name, json: String::new(), item: None },
        })
    }

    /// Empty `json` removes the item.
    pub fn read(kind: Kind, name: String, json: &str) -> Result<Self> {
        Self::of(match json {
            "" => Change::Remove(name, kind),
            _ => Change::Set(name, Item::from_json(kind, json.as_bytes())?),
        })
    }
}

impl Service {
    /// Starts a write in the name of `who`, whose token must still be good once it is their turn.
    pub async fn begin(&self, who: &Principal) -> Result<Write<'_>> {
        self.while_connected(async {
            let _writer = self.writer.lock().await;
            let mut tx = self.store.policy.begin().await?;
            let head = Head::lock(&mut tx).await?;
            let before = self.level_with(head, &mut tx).await?;
            self.recheck_token(who)?;
            let (author, next) = (who.name.clone(), Catalog::clone(&before));
            let (changed, unchanged) = (Vec::new(), Vec::new());
            let (service, bound_agents) =
                (self, (!who.agents.is_all()).then(|| who.agents.clone()));
            Ok::<_, Error>(Write {
                service,
                author,
                bound_agents,
                tx,
                before,
                next,
                changed,
                unchanged,
                _writer,
            })
        })
        .await
    }
}

impl Write<'_> {
    pub fn author(&self) -> &str {
        &self.author
    }

    /// The store as it was when the write began. Nobody else can change it meanwhile.
    pub fn before(&self) -> &Arc<Catalog> {
        &self.before
    }

    /// Runs a query that stands or falls with this write. It is given up in an outage, since a
    /// write that hung would keep every other one waiting.
    pub async fn sql<'s, T, F: Future<Output = sqlx::Result<T>>>(
        &'s mut self,
        query: impl FnOnce(&'s mut AnyConnection) -> F,
    ) -> Result<T> {
        self.service.while_connected(query(&mut self.tx)).await
    }

    /// Makes the commit wake [`Service::signals`] on every replica.
    pub fn signal(&mut self) {
        self.next.head.signals += 1;
    }

    /// Makes the commit erase the old pages of a secret that this write deletes.
    pub(super) fn schedule_wal_truncation(&self) {
        self.service.store.policy.schedule_wal_truncation();
    }

    /// Adds changes to the write, unless a sidecar could not compile the result. Each item may be
    /// changed once in a write.
    pub async fn stage(&mut self, changes: Vec<Change>) -> Result<()> {
        let edits =
            self.compute(changes.len() > 8, || changes.into_iter().map(Edit::of).collect()).await?;
        self.stage_edits(edits).await
    }

    pub(super) async fn stage_edits(&mut self, edits: Vec<Edit>) -> Result<()> {
        self.check_agent_settings(&edits)?;
        let revision = self.before.head.revision + 1;
        let mut next = self.next.clone();
        let large = is_large(edits.iter().map(|edit| edit.json.len()));
        let (next, changed, unchanged) = self
            .compute(large, move || {
                let (mut changed, mut unchanged) = (Vec::new(), Vec::new());
                for Edit { kind, name, json, item } in edits {
                    let old = next.record(kind, &name);
                    if next.json(kind, &name) == json {
                        unchanged.extend(old.cloned());
                        continue;
                    }
                    // A tombstone goes to those who had the item.
                    let subject = item.as_ref().map(|item| catalog::subject(&name, item));
                    let subject =
                        subject.or(old.map(|old| &*old.subject)).unwrap_or_default().into();
                    let version = Version { revision, kind, name, subject, json };
                    changed.push(Arc::new(Record { version, item }));
                }
                if !changed.is_empty() {
                    next.advance(revision, &changed, true)?;
                }
                Ok((next, changed, unchanged))
            })
            .await?;
        self.next = next;
        self.changed.extend(changed);
        self.unchanged.extend(unchanged);
        Ok(())
    }

    /// As [`compute`], while the database keeps the write open.
    pub(super) async fn compute<T: Send + 'static>(
        &mut self,
        large: bool,
        work: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Result<T> {
        if large {
            let database = &self.service.store.policy;
            self.sql(|sql| database.allow_pauses(sql)).await?;
        }
        compute(large, work).await
    }

    /// Lets `?wait` cover items that need no change.
    pub(super) fn mention(&mut self, records: impl IntoIterator<Item = Arc<Record>>) {
        self.unchanged.extend(records);
    }

    /// The store as it will be, and the records that make it so.
    pub(super) fn staged(&self) -> (&Catalog, &[Arc<Record>]) {
        (&self.next, &self.changed)
    }

    /// The revision at which the store will stand.
    pub(super) fn revision(&self) -> u64 {
        self.before.head.revision + u64::from(!self.changed.is_empty())
    }

    pub(super) async fn save_token(&mut self, hash: String, token: Token) -> Result<()> {
        let serial = tokens::get_next_serial(self.next.head.token_serial);
        self.next.head.token_serial = serial;
        self.sql(|sql| tokens::save(sql, serial, &hash, &token)).await?;
        self.next.tokens.insert_mut(hash, token);
        Ok(())
    }

    /// Returns once the write is durable. If it changed an item, `summary` goes into the history.
    pub async fn commit(self, summary: &str) -> Result<Written> {
        let revision = self.revision();
        let Self {
            service, author, mut tx, before, mut next, changed, mut unchanged, _writer, ..
        } = self;
        let saving = async {
            if !changed.is_empty() {
                let versions: Vec<_> = changed.iter().map(|record| &record.version).collect();
                commits::append(&mut tx, &mut next.head, &author, summary, &versions).await?;
            }
            if next.head != before.head {
                next.head.save(&mut tx).await?;
            }
            service.store.policy.commit_and_hint(tx).await
        };
        service.while_connected(saving).await?;
        let catalog = service.publish(next, &changed);
        if !changed.is_empty() {
            service.counters.commits.inc();
            tracing::info!(revision, author, summary, "committed a change");
        }
        service.store.policy.truncate_wal_if_scheduled().await;
        let count = changed.len();
        unchanged.extend(changed);
        Ok(Written { catalog, changed: count, records: unchanged })
    }
}
