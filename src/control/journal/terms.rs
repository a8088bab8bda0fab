//! The index's vocabulary. A term is a hash of what a filter can ask for, with a verdict in its two
//! lowest bits. Every entry found through one is checked against the filter, so a clash costs only time.

use crate::{
    journal::Filter,
    pattern::star,
    policy::{Verdict, bare_tool},
    proto::{DecideRequest, DecideResponse},
};

pub type Term = i64;
pub type Terms = foldhash::HashSet<Term>;

/// Databases hold the hashes, so neither these letters nor the hash may change.
#[derive(Clone, Copy)]
#[repr(u8)]
enum Field {
    Any = b'*',
    Agent = b'a',
    Tool = b't',
    AgentAndTool = b'b',
    Session = b's',
    Approval = b'v',
    Policy = b'p',
    Rule = b'r',
}

/// FNV-1a of the texts.
pub fn hash(seed: u8, texts: &[&str]) -> i64 {
    let step = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    let hash = texts.iter().fold(step(0xcbf2_9ce4_8422_2325, seed), |hash, text| {
        step(text.bytes().fold(hash, step), 0xff)
    });
    (hash >> 1) as i64
}

fn term(field: Field, texts: &[&str], verdict: Verdict) -> Term {
    hash(field as u8, texts) & !3 | verdict as i64
}

/// The verdict whose number is in the two lowest bits.
pub fn verdict_of(term: Term) -> Verdict {
    Verdict::ALL[(term & 3) as usize]
}

/// With one verdict, or else with each.
fn with_verdicts(field: Field, texts: &[&str], only: Option<Verdict>) -> Terms {
    let verdicts = Verdict::ALL.iter().copied();
    let wanted = verdicts.filter(|&verdict| only.is_none_or(|only| only == verdict));
    wanted.map(|verdict| term(field, texts, verdict)).collect()
}

pub fn of_agents(agents: &[String]) -> Terms {
    agents.iter().flat_map(|agent| with_verdicts(Field::Agent, &[agent], None)).collect()
}

/// Calls `found` once with each term of a decision.
pub fn of_decision(
    request: &DecideRequest,
    response: &DecideResponse,
    mut found: impl FnMut(Term),
) {
    let verdict = response.verdict().into();
    let mut add = |field, texts: &[&str]| found(term(field, texts, verdict));
    let tool = folded(&request.tool);
    add(Field::Any, &[]);
    add(Field::Agent, &[&request.agent]);
    add(Field::Tool, &[&tool]);
    // Many agents and tools are common alone and rare together.
    add(Field::AgentAndTool, &[&request.agent, &tool]);
    if !request.session.is_empty() {
        add(Field::Session, &[&request.session]);
    }
    if let Some(approval) = &response.approval {
        add(Field::Approval, &[&approval.id]);
    }
    for (policy, id) in response.rules() {
        add(Field::Policy, &[policy]);
        add(Field::Rule, &[id]);
    }
}

/// What a block must hold to be worth reading: a term of each set, all with one verdict. The rarest
/// set comes first.
pub type Lookup = Vec<Terms>;

/// `agents` narrows the lookup to those names.
pub fn of_filter(filter: &Filter, agents: Option<&[String]>) -> Lookup {
    let tool =
        Some(folded(&filter.tool)).filter(|tool| !tool.is_empty() && !star::is_pattern(tool));
    let terms = |field, texts: &[&str]| with_verdicts(field, texts, filter.verdict);
    let exact = [
        (Field::Approval, &filter.approval),
        (Field::Session, &filter.session),
        (Field::Rule, &filter.rule),
        (Field::Policy, &filter.policy),
    ];
    let mut sets: Lookup = exact
        .into_iter()
        .filter(|(_, text)| !text.is_empty())
        .map(|(field, text)| terms(field, &[text]))
        .collect();
    let of_agent = |agent: &String| match &tool {
        Some(tool) => terms(Field::AgentAndTool, &[agent, tool]),
        None => terms(Field::Agent, &[agent]),
    };
    match (agents, &tool) {
        (Some(agents), _) => sets.push(agents.iter().flat_map(of_agent).collect()),
        (None, Some(tool)) => sets.push(terms(Field::Tool, &[tool])),
        (None, None) if sets.is_empty() => sets.push(terms(Field::Any, &[])),
        (None, None) => {}
    }
    sets
}

fn folded(tool: &str) -> String {
    bare_tool(tool).to_ascii_lowercase()
}
