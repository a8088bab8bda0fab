//! What a condition can see of a call.

use std::{
    collections::HashMap,
    sync::OnceLock,
    time::{Duration, Instant},
};

use cel::{
    Interrupt,
    common::{
        types::{
            CelBool, CelDouble, CelInt, CelList, CelMap, CelMapKey, CelNull, CelString,
            CelTimestamp, CelUInt,
        },
        value::{CowVal, Val},
    },
    context::VariableResolver,
};
use jiff::Timestamp;

use crate::{json::Json, limits};

pub(super) const NAMES: [&str; 7] = ["agent", "user", "tool", "server", "args", "cost_usd", "now"];

#[derive(Clone, Copy)]
pub struct Facts<'a> {
    pub agent: &'a str,
    pub user: &'a str,
    pub tool: &'a str,
    pub server: &'a str,
    pub args: &'a Json<'a>,
    pub cost_usd: f64,
    pub now: Timestamp,
}

/// Shared by every condition on one call. Nothing is converted until a condition reads it.
pub struct Variables<'a> {
    facts: Facts<'a>,
    args: OnceLock<Box<dyn Val + 'a>>,
    first_step: OnceLock<Instant>,
}

impl<'a> Variables<'a> {
    pub fn new(facts: Facts<'a>) -> Self {
        Self { facts, args: OnceLock::new(), first_step: OnceLock::new() }
    }

    fn spent(&self) -> Duration {
        self.first_step.get_or_init(Instant::now).elapsed()
    }
}

impl VariableResolver for Variables<'_> {
    fn resolve<'b>(&'b self, name: &str) -> Option<CowVal<'b, 'b>> {
        let Facts { agent, user, tool, server, args, cost_usd, now } = self.facts;
        Some(match name {
            "agent" => CowVal::owned(CelString::from(agent)),
            "user" => CowVal::owned(CelString::from(user)),
            "tool" => CowVal::owned(CelString::from(tool)),
            "server" => CowVal::owned(CelString::from(server)),
            "args" => CowVal::Borrowed(&**self.args.get_or_init(|| value(args))),
            "cost_usd" => CowVal::owned(CelDouble::from(cost_usd)),
            "now" => {
                let now = chrono::DateTime::from_timestamp_micros(now.as_microsecond())?;
                CowVal::owned(CelTimestamp::from(now.fixed_offset()))
            }
            _ => return None,
        })
    }
}

impl Interrupt for Variables<'_> {
    fn is_interrupted(&self) -> bool {
        self.spent() > limits::CONDITION_TIME
    }
}

fn value<'a>(json: &'a Json) -> Box<dyn Val + 'a> {
    match json {
        Json::Null => Box::new(CelNull),
        Json::Bool(value) => Box::new(CelBool::from(*value)),
        Json::Int(value) => Box::new(CelInt::from(*value)),
        Json::Unsigned(value) => Box::new(CelUInt::from(*value)),
        Json::Float(value) => Box::new(CelDouble::from(*value)),
        Json::Text(text) => Box::new(CelString::from(&**text)),
        Json::List(items) => Box::new(CelList::from(items.iter().map(value).collect::<Vec<_>>())),
        Json::Map(entries) => {
            let entries = entries.iter().map(|(key, item)| (CelMapKey::from(&**key), value(item)));
            Box::new(CelMap::from(entries.collect::<HashMap<_, _>>()))
        }
    }
}
