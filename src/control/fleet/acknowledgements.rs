//! Which sidecars have acknowledged a write, and dropping what they said of a history that is gone.

use std::collections::{HashMap, HashSet};

use tokio::time::{Instant, timeout_at};

use super::{
    Fleet, Member, State, member,
    roster::{Entry, Roster},
};
use crate::control::store::{commits::Point, fleet::Sidecar};

/// By the id of each sidecar that a write concerns, the revision that it needs.
type Needs = HashMap<String, u64>;

#[derive(Default)]
pub struct Tally {
    pub confirmed: usize,
    /// The confirmations hold only in a history that has all of these.
    pub rests_on: HashSet<Point>,
    /// Those that could still be deciding calls without the write.
    pub lagging: Vec<Member>,
}

impl Fleet {
    /// `changes` are agents, each with the revision that changed it.
    pub fn needs(&self, changes: HashMap<&str, u64>) -> Needs {
        let roster = self.roster.lock();
        let mut needs = HashMap::new();
        for (agents, revision) in changes {
            for entry in roster.serving(agents) {
                let need = needs.entry(&entry.sidecar.id).or_insert(revision);
                *need = revision.max(*need);
            }
        }
        needs.into_iter().map(|(id, revision)| (id.clone(), revision)).collect()
    }

    /// How the sidecars stand once none is lagging, or else at `deadline`.
    pub async fn await_acknowledgements(&self, needs: &Needs, deadline: Instant) -> Tally {
        let mut progress = self.progress.subscribe();
        loop {
            // One at a time, so that 10,000 acknowledgements do not cost 10,000 scans.
            'waiting: for need in needs {
                while !self.tally([need]).lagging.is_empty() {
                    if Instant::now() >= deadline {
                        break 'waiting;
                    }
                    timeout_at(deadline, progress.changed()).await.ok();
                }
            }
            let tally = self.tally(needs);
            if tally.lagging.is_empty() || Instant::now() >= deadline {
                return tally;
            }
        }
    }

    fn tally<'a>(&self, needs: impl IntoIterator<Item = (&'a String, &'a u64)>) -> Tally {
        let (roster, mut tally) = (self.roster.lock(), Tally::default());
        for (id, &revision) in needs {
            let Some(entry) = roster.entries.get(id) else { continue };
            if entry.sidecar.revision >= Some(revision) {
                tally.confirmed += 1;
                tally.rests_on.insert(entry.sidecar.sent.clone());
            } else {
                tally.lagging.extend(member(&roster, entry).filter(|it| it.state != State::Stale));
            }
        }
        tally
    }

    /// Drops the acknowledgements that rest on commits which the store has lost.
    pub fn forget_lost(&self, lost: &HashSet<Point>) {
        self.forget_where(|sidecar| {
            sidecar.diverged |= lost.contains(&sidecar.sent);
            lost.contains(&sidecar.sent)
        });
    }

    /// The store holds another history, which ends at `last`. Any sidecar may enforce a lost change
    /// that it has yet to acknowledge, so no acknowledgement counts until it is made again.
    pub fn forget_acknowledgements(&self, last: u64) {
        self.forget_where(|sidecar| {
            sidecar.diverged |= sidecar.revision > Some(last);
            true
        });
    }

    fn forget_where(&self, is_void: impl Fn(&mut Sidecar) -> bool) {
        let mut roster = self.roster.lock();
        let Roster { entries, unsaved, .. } = &mut *roster;
        for (id, Entry { sidecar, .. }) in entries {
            if is_void(sidecar) {
                (sidecar.revision, sidecar.sent) = (None, Point::default());
                unsaved.extend((sidecar.replica == self.replica).then(|| id.clone()));
            }
        }
        self.save_now.notify_one();
    }
}
