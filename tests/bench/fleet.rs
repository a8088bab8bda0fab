//! A seeded fleet of agents, each with 100 allow and 100 deny entries, and calls with their right answers.

use std::collections::BTreeMap;

use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use serde::Serialize;
use sidegate::proto::DecideRequest;

const SYSTEMS: &str = "orders stripe gitlab wiki pager storage calendar invoices index notes inbox sql cluster blob tables support people books freight keys";
const THINGS: &str = "order account user issue file event message record secret job report refund branch page payout contact";
const ACTIONS: &str = "get list create update delete search export approve send archive";
const CALLS: usize = 5_000;

#[derive(Clone, Serialize)]
pub struct Entry {
    pub tool: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub server: Option<String>,
}

#[derive(Clone, Default, Serialize)]
pub struct Lists {
    pub allow: Vec<Entry>,
    pub deny: Vec<Entry>,
}

#[derive(Clone, Serialize)]
pub struct Call {
    pub agent: String,
    pub tool: String,
    pub server: String,
    pub allowed: bool,
}

/// Serialises as a policy file.
#[derive(Default, Serialize)]
pub struct Fleet {
    pub agents: BTreeMap<String, Lists>,
    #[serde(skip)]
    pub calls: Vec<Call>,
}

pub fn agent(number: usize) -> String {
    format!("agent-{number:05}")
}

impl Fleet {
    pub fn new(size: usize, seed: u64) -> Self {
        let words = [SYSTEMS, THINGS, ACTIONS].map(|words| words.split(' ').collect());
        let mut dice = Dice { rng: StdRng::seed_from_u64(seed), words };
        let mut list = || (0..100).map(|_| dice.entry()).collect();
        let agents: BTreeMap<_, _> = (0..size)
            .map(|number| (agent(number), Lists { allow: list(), deny: list() }))
            .collect();
        let calls = (0..CALLS).map(|_| {
            let agent = agent(dice.rng.random_range(0..size));
            dice.call(&agents[&agent], agent.clone())
        });
        Self { calls: calls.collect(), agents }
    }

    pub fn to_json(&self) -> Vec<u8> {
        serde_json::to_vec(self).unwrap()
    }
}

impl Lists {
    /// These lists with their first allow entry replaced, and a call that only then is allowed.
    pub fn changed(&self, agent: String, round: usize) -> (Self, Call) {
        let (mut lists, tool) = (self.clone(), format!("fresh{round}"));
        lists.allow[0] = Entry { tool: tool.clone(), server: None };
        (lists, Call { agent, tool, server: String::new(), allowed: true })
    }
}

impl Entry {
    /// An entry here has at most one star.
    fn covers(&self, tool: &str, server: &str) -> bool {
        let by_ends =
            |(head, tail)| tool.strip_prefix(head).is_some_and(|rest: &str| rest.ends_with(tail));
        self.tool.split_once('*').map_or(self.tool == tool, by_ends)
            && self.server.as_ref().is_none_or(|own| own == server)
    }
}

impl Call {
    pub fn request(&self) -> DecideRequest {
        let Self { agent, tool, server, .. } = self.clone();
        DecideRequest { agent, tool, server, ..DecideRequest::default() }
    }
}

struct Dice {
    rng: StdRng,
    words: [Vec<&'static str>; 3],
}

impl Dice {
    fn word(&mut self, kind: usize) -> &'static str {
        self.words[kind].choose(&mut self.rng).unwrap()
    }

    fn entry(&mut self) -> Entry {
        let system = format!("{}{}", self.word(0), self.rng.random_range(0..8));
        let (thing, action) = (self.word(1), self.word(2));
        let tool = match self.rng.random_range(0..100) {
            0..60 => format!("{system}.{thing}.{action}"),
            60..82 => format!("{system}.{thing}.*"),
            82..92 => format!("{system}.*.{action}"),
            92..97 => format!("*.{thing}.{action}"),
            _ => format!("{system}.*"),
        };
        Entry { tool, server: self.rng.random_bool(0.15).then(|| self.word(0).into()) }
    }

    /// Seven in ten aim at an allow entry, one at a deny entry, and two at neither.
    fn call(&mut self, lists: &Lists, agent: String) -> Call {
        let aim = match self.rng.random_range(0..10) {
            0..7 => lists.allow.choose(&mut self.rng).unwrap().clone(),
            7 => lists.deny.choose(&mut self.rng).unwrap().clone(),
            _ => self.entry(),
        };
        let tool = aim.tool.replace('*', self.word(1));
        let server = aim
            .server
            .or_else(|| self.rng.random_bool(0.3).then(|| self.word(0).into()))
            .unwrap_or_default();
        let covered = |list: &[Entry]| list.iter().any(|entry| entry.covers(&tool, &server));
        Call { allowed: covered(&lists.allow) && !covered(&lists.deny), agent, tool, server }
    }
}
