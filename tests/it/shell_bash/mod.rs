//! Checks the shell analysis against real bash and real programs, on seeded input.
//!
//! Only generated text is run, and each generator states why it stays in its scratch directory.

mod file_programs;
mod generate;
mod globs;
mod sandbox;
mod syntax;
mod variables;

use jiff::Timestamp;
use sidegate::{
    engine::{Gate, Snapshot},
    format::{self, Source},
    policy::{Call, Verdict},
};
pub use syntax::mutate;

const MAX_REPORTED_FAILURES: usize = 25;

fn compile_patterns(patterns: serde_json::Value) -> Snapshot {
    let document = serde_json::json!({ "patterns": patterns }).to_string();
    format::compile(&[Source::new("policy.json", &document)]).unwrap()
}

fn is_allowed(policy: &Snapshot, shorthand: &str, cwd: &str) -> bool {
    let call = Call {
        agent: "a".into(),
        cwd: cwd.into(),
        home: cwd.into(),
        ..Call::from_shorthand(shorthand)
    };
    Gate::default().decide(policy, &call, Timestamp::UNIX_EPOCH).unwrap().verdict == Verdict::Allow
}

/// Reports the shortest of `failures`.
#[track_caller]
fn assert_no_failures(mut failures: Vec<String>) {
    failures.sort_by_key(|failure| (failure.len(), failure.clone()));
    failures.dedup();
    let shortest = failures[..failures.len().min(MAX_REPORTED_FAILURES)].join("\n");
    assert!(failures.is_empty(), "{} failures:\n{shortest}", failures.len());
}
