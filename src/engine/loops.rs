//! Notices a session that keeps making the same calls.

use std::{
    collections::VecDeque,
    hash::{BuildHasher, Hasher},
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
};

use foldhash::quality::RandomState;
use hashlink::LruCache;
use jiff::{SignedDuration, Timestamp};
use parking_lot::Mutex;

use super::scene::Scene;
use crate::{json::feed_text, limits};

const WINDOW: SignedDuration = SignedDuration::from_secs(60);
const LONGEST_CYCLE: usize = 4;
const REPEATS: usize = 3;

/// Keeps only hashes, so a session costs the same whatever its calls hold.
#[derive(Default)]
pub struct Loops {
    hasher: RandomState,
    /// By agent, so that a gateway's threads seldom meet.
    shards: [Mutex<Shard>; 16],
    /// Sessions in all shards.
    session_count: AtomicUsize,
}

struct Shard {
    agents: LruCache<u64, LruCache<u64, Session>>,
    swept: Timestamp,
}

impl Default for Shard {
    fn default() -> Self {
        Self { agents: LruCache::new_unbounded(), swept: Timestamp::default() }
    }
}

pub enum Observation {
    /// The call was added to a tracked session. `looping` if it starts a cycle for the fourth time.
    Recorded { looping: bool },
    /// The session is not tracked, and nothing was stored.
    Untracked(FirstCall),
}

pub struct FirstCall {
    agent_hash: u64,
    session_hash: u64,
    seen: Seen,
}

/// The latest calls, newest first.
#[derive(Default)]
struct Session(VecDeque<Seen>);

struct Seen {
    /// The call with its `last_result_digest`.
    step: u64,
    /// The call with its `call_id`, if it has one.
    attempt: Option<u64>,
    at: Timestamp,
    retries: u8,
    looping: bool,
}

impl Loops {
    pub fn observe_call(&self, scene: &Scene, now: Timestamp) -> Observation {
        let mut hasher = self.hasher.build_hasher();
        let mut sink = |bytes: &[u8]| hasher.write(bytes);
        [scene.tool, scene.server, &scene.call.cwd]
            .iter()
            .for_each(|field| feed_text(field, &mut sink));
        scene.arguments.feed(&mut sink);
        let with = |field: &str| self.hasher.hash_one((hasher.finish(), field));
        let attempt = (!scene.call.call_id.is_empty()).then(|| with(&scene.call.call_id));
        let seen = Seen {
            step: with(&scene.call.last_result_digest),
            attempt,
            at: now,
            retries: 0,
            looping: false,
        };

        let (agent_hash, session_hash) =
            (self.hasher.hash_one(scene.agent), self.hasher.hash_one(scene.session));
        let mut shard = self.get_shard(agent_hash).lock();
        shard.sweep(now, &self.session_count);
        let sessions = shard.agents.get_mut(&agent_hash);
        match sessions.and_then(|sessions| sessions.get_mut(&session_hash)) {
            Some(session) => Observation::Recorded { looping: session.record(seen) },
            None => Observation::Untracked(FirstCall { agent_hash, session_hash, seen }),
        }
    }

    /// Starts to track a session. Past a limit, a least recently used session is evicted.
    pub fn track_session(&self, FirstCall { agent_hash, session_hash, seen }: FirstCall) {
        let mut shard = self.get_shard(agent_hash).lock();
        let mut sessions = shard.agents.remove(&agent_hash).unwrap_or_else(LruCache::new_unbounded);
        if let Some(session) = sessions.get_mut(&session_hash) {
            // Another thread has started it since `observe_call`.
            session.record(seen);
        } else {
            let is_full = self.session_count.load(Relaxed) >= limits::ALL_TRACKED_SESSIONS;
            let evicted = if sessions.len() >= limits::TRACKED_SESSIONS {
                sessions.remove_lru().is_some()
            } else {
                is_full && (shard.evict_session() || sessions.remove_lru().is_some())
            };
            self.session_count.fetch_add(usize::from(!evicted), Relaxed);
            sessions.insert(session_hash, Session(VecDeque::from([seen])));
        }
        shard.agents.insert(agent_hash, sessions);
    }

    fn get_shard(&self, agent_hash: u64) -> &Mutex<Shard> {
        &self.shards[agent_hash as usize % self.shards.len()]
    }
}

impl Shard {
    /// Forgets idle sessions now and then, so that memory follows the agents that are at work.
    fn sweep(&mut self, now: Timestamp, session_count: &AtomicUsize) {
        if now.duration_since(self.swept).abs() < WINDOW {
            return;
        }
        self.swept = now;
        let is_idle = |session: &Session| {
            session.0.front().is_none_or(|last| now.duration_since(last.at) > limits::RETRY_WINDOW)
        };
        self.agents.retain(|_, sessions| {
            while sessions.iter().next().is_some_and(|(_, oldest)| is_idle(oldest)) {
                sessions.remove_lru();
                session_count.fetch_sub(1, Relaxed);
            }
            !sessions.is_empty()
        });
    }

    /// Evicts the oldest session of the least recently used agent. False if the shard is empty.
    fn evict_session(&mut self) -> bool {
        let Some((_, sessions)) = self.agents.iter_mut().next() else { return false };
        sessions.remove_lru();
        if sessions.is_empty() {
            self.agents.remove_lru();
        }
        true
    }
}

impl Session {
    fn record(&mut self, mut seen: Seen) -> bool {
        let since = |earlier: &Seen| seen.at.duration_since(earlier.at);
        if let Some(first) = self
            .0
            .iter_mut()
            .find(|earlier| seen.attempt.is_some() && earlier.attempt == seen.attempt)
        {
            if first.retries < limits::RETRIES && since(first) <= limits::RETRY_WINDOW {
                first.retries += 1;
                // Asking again must not be a way past the guard.
                return first.looping;
            }
            seen.retries = limits::RETRIES;
        }
        seen.looping = (1..=LONGEST_CYCLE).any(|period| {
            let steps = || {
                std::iter::once(&seen)
                    .chain(self.0.iter().take(period * REPEATS))
                    .map(|seen| seen.step)
            };
            self.0
                .get(period * REPEATS - 1)
                .is_some_and(|oldest| seen.at.duration_since(oldest.at) <= WINDOW)
                && steps().zip(steps().skip(period)).all(|(later, earlier)| later == earlier)
        });
        let looping = seen.looping;
        self.0.truncate(LONGEST_CYCLE * REPEATS - 1);
        self.0.push_front(seen);
        looping
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tracked_sessions_are_bounded_across_agents() {
        let loops = Loops::default();
        for agent_hash in 0..limits::ALL_TRACKED_SESSIONS as u64 + 1_000 {
            let at = Timestamp::UNIX_EPOCH;
            let seen = Seen { step: 0, attempt: None, at, retries: 0, looping: false };
            loops.track_session(FirstCall { agent_hash, session_hash: 0, seen });
        }
        let agent_count: usize = loops.shards.iter().map(|shard| shard.lock().agents.len()).sum();
        assert_eq!(agent_count, limits::ALL_TRACKED_SESSIONS);
        assert!(!loops.get_shard(0).lock().agents.contains_key(&0));
    }
}
