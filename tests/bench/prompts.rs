//! How often a policy stops the recorded calls of real agents, and why. The calls are never run.

use std::{collections::BTreeMap, fs, io::Write, path::Path};

use jiff::Timestamp;
use serde::Deserialize;
use serde_json::{json, value::RawValue};
use sidegate::{
    engine::{Gate, Snapshot},
    policy::{Call, Change, Cover, Decision, Grant, Item, Verdict},
};

use crate::report;

const STARTER_POLICY: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/deploy/policies/coding-agent.yaml");
const LISTED_CAUSE_COUNT: usize = 15;

/// One line of a traffic file.
#[derive(Deserialize)]
struct Record {
    session: String,
    /// Seconds since the epoch.
    time: f64,
    project_root: String,
    cwd: String,
    home: String,
    tool: String,
    args: Box<RawValue>,
}

struct RecordedCall {
    call: Call,
    timestamp: Timestamp,
}

/// `directory` has one `.jsonl` file for each project. `log_path` receives the starter policy's decisions.
pub fn run(directory: &Path, log_path: Option<&Path>) {
    let calls = read_calls(directory);
    let starter = sidegate::format::load(&[std::path::PathBuf::from(STARTER_POLICY)]).unwrap();
    let allow_all = serde_json::from_value(json!({"patterns": {"*": "allow"}})).unwrap();
    let allow_all = Snapshot::compile(vec![allow_all]).unwrap();
    let decisions = replay_calls(&calls, starter.clone(), false);

    report::table(
        &format!("Stopped calls, of {}", calls.len()),
        &["Policy", "All calls", "Shell calls"],
    );
    print_rates("The starter policy", &calls, &decisions);
    print_rates(
        "The same, with each ask answered `always`",
        &calls,
        &replay_calls(&calls, starter, true),
    );
    print_rates(
        "`\"*\": allow`, which leaves only the guards",
        &calls,
        &replay_calls(&calls, allow_all, false),
    );
    print_causes(&decisions);
    if let Some(log_path) = log_path {
        let mut log = std::io::BufWriter::new(fs::File::create(log_path).unwrap());
        for (RecordedCall { call, .. }, decision) in calls.iter().zip(&decisions) {
            writeln!(log, "{}", json!({"call": call, "decision": decision})).unwrap();
        }
    }
}

fn read_calls(directory: &Path) -> Vec<RecordedCall> {
    let paths = fs::read_dir(directory).unwrap().map(|entry| entry.unwrap().path());
    let mut paths: Vec<_> =
        paths.filter(|path| path.extension().is_some_and(|it| it == "jsonl")).collect();
    paths.sort();
    let mut calls = Vec::new();
    for path in paths {
        for line in fs::read_to_string(&path).unwrap().lines() {
            let Record { session, time, project_root, cwd, home, tool, args } =
                serde_json::from_str(line).unwrap();
            let mcp_names = tool.strip_prefix("mcp__").and_then(|names| names.split_once("__"));
            let (server, tool) = mcp_names.unwrap_or(("", &tool));
            let call = Call {
                // An answer for one project does not apply to another.
                agent: path.file_stem().unwrap().display().to_string(),
                tool: tool.into(),
                server: server.into(),
                arguments_json: args.get().into(),
                session,
                project_root,
                cwd,
                home,
                ..Call::default()
            };
            calls.push(RecordedCall {
                call,
                timestamp: Timestamp::from_millisecond((time * 1e3) as i64).unwrap(),
            });
        }
    }
    calls
}

/// If it `remembers_answers`, each ask is approved permanently, with its suggestion.
fn replay_calls(
    calls: &[RecordedCall],
    mut snapshot: Snapshot,
    remembers_answers: bool,
) -> Vec<Decision> {
    let gate = Gate::default();
    let decide = |(index, RecordedCall { call, timestamp }): (usize, &RecordedCall)| {
        let decision = gate.decide(&snapshot, call, *timestamp).unwrap();
        if let Some(question) = decision.question.as_deref().filter(|_| remembers_answers) {
            let covers = match question.suggestion.literal {
                true => Cover::Targets(question.targets.clone()),
                false => Cover::Derived(question.suggestion.pattern.clone()),
            };
            let agent = Some(call.agent.clone());
            let grant = Grant {
                agent,
                session: None,
                covers,
                approved: true,
                by: "benchmark".into(),
                at: *timestamp,
            };
            snapshot =
                snapshot.apply([Change::Set(index.to_string(), Item::Grant(grant))]).unwrap();
        }
        decision
    };
    calls.iter().enumerate().map(decide).collect()
}

fn print_rates(title: &str, calls: &[RecordedCall], decisions: &[Decision]) {
    let format_rate = |is_selected: fn(&Call) -> bool| {
        let selected =
            calls.iter().zip(decisions).filter(|(recorded, _)| is_selected(&recorded.call));
        let stopped_count =
            selected.clone().filter(|(_, decision)| decision.verdict != Verdict::Allow).count();
        format!("{:.1}%", 100.0 * stopped_count as f64 / selected.count() as f64)
    };
    report::row(&[&title, &format_rate(|_| true), &format_rate(|call| call.tool == "Bash")]);
}

fn print_causes(decisions: &[Decision]) {
    let mut counts = BTreeMap::<String, usize>::new();
    for decision in decisions.iter().filter(|decision| decision.verdict != Verdict::Allow) {
        *counts.entry(describe_cause(decision)).or_default() += 1;
    }
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
    report::table("What stops them under the starter policy", &["Cause", "Calls"]);
    counts.iter().take(LISTED_CAUSE_COUNT).for_each(|(cause, count)| report::row(&[cause, count]));
}

fn describe_cause(decision: &Decision) -> String {
    match (&decision.guard, &decision.rule) {
        (Some(guard), _) => format!("The `{guard}` guard"),
        (_, Some(rule)) if !rule.id.is_empty() => format!("The rule `{}`", rule.id),
        _ => {
            // The reason quotes the first target that no rule allows.
            let target = decision
                .reason
                .split_once(" allows `")
                .map_or("", |(_, rest)| rest.trim_start_matches("bash:"));
            format!("No rule allows `{}`", target.split([' ', '`']).next().unwrap_or_default())
        }
    }
}
