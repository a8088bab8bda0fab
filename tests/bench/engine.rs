//! Decisions in process, with no transport.

use std::{
    alloc::{GlobalAlloc, Layout, System},
    cell::Cell,
    fs,
    hint::black_box,
    time::{Duration, Instant},
};

use globset::{GlobBuilder, GlobSet};
use jiff::Timestamp;
use rand::{RngExt, SeedableRng, rngs::StdRng};
use serde_json::{Value, json};
use shuck_parser::parser::Parser;
use sidegate::{
    engine::{Gate, Snapshot},
    format,
    policy::Call,
};

use crate::{
    Options,
    fleet::{self, Fleet},
    report::{ratios, row, versus},
};

pub fn run(options: &Options) {
    ratios("In process");
    lists(options.seed);
    shell(options);
    many_rules(options.seed);
}

fn compiled(policy: Value) -> Snapshot {
    Snapshot::compile(vec![serde_json::from_value(policy).unwrap()]).unwrap()
}

/// The mean time for one of `inputs`, in the fastest of several passes.
fn each<T, R>(inputs: &[T], mut work: impl FnMut(&T) -> R) -> Duration {
    let (start, mut fastest) = (Instant::now(), Duration::MAX);
    while start.elapsed() < Duration::from_millis(300) {
        let pass = Instant::now();
        inputs.iter().for_each(|input| drop(black_box(work(black_box(input)))));
        fastest = fastest.min(pass.elapsed());
    }
    fastest / inputs.len() as u32
}

fn deciding(snapshot: &Snapshot, calls: &[Call]) -> Duration {
    let (gate, now) = (Gate::default(), Timestamp::now());
    each(calls, |call| gate.decide(snapshot, call, now).unwrap())
}

fn lists(seed: u64) {
    let fleet = Fleet::new(1, seed);
    let snapshot = compiled(json!(fleet));
    let (agent, lists) =
        (snapshot.agent(&fleet::agent(0)).unwrap(), &fleet.agents[&fleet::agent(0)]);
    let entries: Vec<_> = lists.deny.iter().chain(&lists.allow).collect();
    let set =
        GlobSet::new(entries.iter().map(|entry| GlobBuilder::new(&entry.tool).build().unwrap()))
            .unwrap();
    let mut found = Vec::new();
    let mut plain = |call: &fleet::Call| {
        set.matches_into(&call.tool, &mut found);
        let first = found
            .iter()
            .find(|&&at| entries[at].server.as_ref().is_none_or(|server| *server == call.server));
        first.is_some_and(|&at| at >= lists.deny.len())
    };
    let packed = |call: &fleet::Call| {
        agent.permits(&call.tool, &call.server).is_some_and(|(allowed, _)| allowed)
    };
    assert!(
        fleet.calls.iter().all(|call| plain(call) == call.allowed && packed(call) == call.allowed)
    );
    let globset = each(&fleet.calls, plain);
    versus("Lists of 200 entries", each(&fleet.calls, packed), "a plain `GlobSet`", globset);

    let calls: Vec<_> =
        fleet.calls.iter().map(|call| Call::try_from(call.request()).unwrap()).collect();
    versus(
        "The whole decision, with its reason",
        deciding(&snapshot, &calls),
        "a plain `GlobSet`",
        globset,
    );
    let (gate, now) = (Gate::default(), Timestamp::now());
    let counts = [
        allocations(&fleet.calls, packed),
        allocations(&calls, |call| gate.decide(&snapshot, call, now)),
    ];
    row(&[
        &"Allocations: the lists; the whole decision",
        &format!("{:.1}; {:.1}", counts[0], counts[1]),
        &"",
        &"",
        &"",
    ]);
}

fn shell(options: &Options) {
    let commands: Vec<String> = match &options.commands {
        Some(path) => fs::read_to_string(path).unwrap().lines().map(String::from).collect(),
        None => {
            let suites =
                format::suite::read(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases/field.yaml"))
                    .unwrap();
            let arguments = suites
                .iter()
                .flat_map(|suite| &suite.cases)
                .filter_map(|case| serde_json::from_str::<Value>(&case.call.arguments_json).ok());
            arguments.filter_map(|arguments| Some(arguments["command"].as_str()?.into())).collect()
        }
    };
    let programs = "git cargo npm docker kubectl find grep sed awk cat ls rm cp mv tar curl ssh make python sort";
    let patterns = programs.split(' ').flat_map(|program| {
        let narrow = (1..10).map(move |n| {
            (format!("bash:{program} sub{n} *"), json!(["allow", "ask", "deny"][n % 3]))
        });
        narrow.chain([(format!("bash:{program} *"), json!("allow"))])
    });
    let snapshot = compiled(
        json!({"default": "allow", "patterns": patterns.collect::<serde_json::Map<_, _>>()}),
    );
    let calls: Vec<_> =
        commands.iter().map(|command| in_workspace(&format!("bash:{command}"))).collect();
    let what = format!("A shell command, 200 rules, {} lines", commands.len());
    versus(
        &what,
        deciding(&snapshot, &calls),
        "the bare parse",
        each(&commands, |command| Parser::new(command).parse()),
    );
}

fn in_workspace(shorthand: &str) -> Call {
    Call {
        agent: "a".into(),
        cwd: "/ws/app".into(),
        home: "/home/u".into(),
        ..Call::from_shorthand(shorthand)
    }
}

fn many_rules(seed: u64) {
    for (kind, pattern, call, when) in [
        ("tools", "tool-N.*", "tool-N.get", None),
        ("programs", "bash:tool-N run *", "bash:tool-N run --fast", None),
        ("folders", "write:/srv/app-N/*", "write:/srv/app-N/src/main.rs", None),
        ("hosts", "fetch:*.site-N.example", "fetch:https://api.site-N.example/v1", None),
        ("tools with a condition", "tool-N", "tool-N", Some("args.amount > 500 && user != 'cfo'")),
    ] {
        let [few, many] = [100, 10_000].map(|count| {
            let rule = |n: usize| {
                let mut rule = json!({"pattern": pattern.replace('N', &n.to_string()), "action": (["allow", "deny"][n % 2])});
                when.inspect(|when| rule["when"] = json!(when));
                rule
            };
            let snapshot = compiled(json!({"rules": (0..count).map(rule).collect::<Vec<_>>()}));
            let mut rng = StdRng::seed_from_u64(seed);
            let calls = (0..5_000).map(|_| {
                let mut call = in_workspace(&call.replace('N', &rng.random_range(0..count).to_string()));
                when.inspect(|_| call.arguments_json = json!({"amount": rng.random_range(0..1000)}).to_string());
                call
            });
            deciding(&snapshot, &calls.collect::<Vec<_>>())
        });
        versus(&format!("10,000 rules on {kind}"), many, "100 rules", few);
    }
}

fn allocations<T, R>(inputs: &[T], work: impl Fn(&T) -> R) -> f64 {
    let before = ALLOCATIONS.get();
    inputs.iter().for_each(|input| drop(black_box(work(input))));
    (ALLOCATIONS.get() - before) as f64 / inputs.len() as f64
}

thread_local!(static ALLOCATIONS: Cell<usize> = const { Cell::new(0) });

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: every call goes to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }

    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        unsafe { System.realloc(pointer, layout, size) }
    }
}
