//! Times Cedar on `policy.json` and `calls.json`, after checking its answers, and prints the figures.
//!
//! Each agent has a policy set of its own, with one permit and one forbid, and its exact names in sets.

use std::{
    collections::{BTreeMap, HashMap},
    error::Error,
    fs,
    time::{Duration, Instant},
};

use cedar_policy::{
    Authorizer, Context, Decision, Entities, EntityUid, PolicySet, Request, RestrictedExpression,
};
use serde::Deserialize;

#[derive(Deserialize)]
struct Fleet {
    agents: HashMap<String, Lists>,
}

#[derive(Deserialize)]
struct Lists {
    allow: Vec<Entry>,
    deny: Vec<Entry>,
}

#[derive(Deserialize)]
struct Entry {
    tool: String,
    server: Option<String>,
}

#[derive(Deserialize)]
struct Call {
    agent: String,
    tool: String,
    server: String,
    allowed: bool,
}

fn condition(list: &[Entry]) -> String {
    let mut by_server = BTreeMap::<_, Vec<_>>::new();
    list.iter().for_each(|entry| by_server.entry(&entry.server).or_default().push(&entry.tool));
    let groups = by_server.into_iter().map(|(server, tools)| {
        let (patterns, exact): (Vec<_>, Vec<_>) =
            tools.into_iter().partition(|tool| tool.contains('*'));
        let likes: String =
            patterns.iter().map(|pattern| format!(" || context.tool like {pattern:?}")).collect();
        let at_server = server
            .as_ref()
            .map(|server| format!("context.server == {server:?} && "))
            .unwrap_or_default();
        format!("{at_server}({exact:?}.contains(context.tool){likes})")
    });
    groups.collect::<Vec<_>>().join(" || ")
}

fn main() -> Result<(), Box<dyn Error>> {
    let start = Instant::now();
    let mut sets = HashMap::<_, PolicySet>::new();
    for (agent, lists) in serde_json::from_slice::<Fleet>(&fs::read("policy.json")?)?.agents {
        let (allow, deny) = (condition(&lists.allow), condition(&lists.deny));
        let text = format!(
            "permit(principal, action, resource) when {{ {allow} }}; forbid(principal, action, resource) when {{ {deny} }};"
        );
        sets.insert(agent, text.parse()?);
    }
    let ready = start.elapsed();

    let (authorizer, entities, anyone) =
        (Authorizer::new(), Entities::empty(), r#"Any::"one""#.parse::<EntityUid>()?);
    let mut times = Vec::new();
    for call in serde_json::from_slice::<Vec<Call>>(&fs::read("calls.json")?)? {
        let start = Instant::now();
        let fields = [("tool", call.tool), ("server", call.server)];
        let context = Context::from_pairs(
            fields.map(|(key, value)| (key.into(), RestrictedExpression::new_string(value))),
        )?;
        let request = Request::new(anyone.clone(), anyone.clone(), anyone.clone(), context, None)?;
        let decision = authorizer.is_authorized(&request, &sets[&call.agent], &entities).decision();
        times.push(start.elapsed());
        if (decision == Decision::Allow) != call.allowed {
            return Err("Cedar gave a wrong answer".into());
        }
    }
    times.sort();
    let status = fs::read_to_string("/proc/self/status")?;
    let resident = status
        .lines()
        .find_map(|line| line.strip_prefix("VmRSS:")?.trim().strip_suffix(" kB"))
        .ok_or("no VmRSS")?;
    let figures = serde_json::json!({
        "mean": times.iter().sum::<Duration>() / times.len() as u32,
        "percentiles": ([500, 990, 999].map(|thousandths| times[times.len() * thousandths / 1000])),
        "resident_bytes": resident.parse::<usize>()? * 1024,
        "ready": ready,
    });
    println!("{figures}");
    Ok(())
}
