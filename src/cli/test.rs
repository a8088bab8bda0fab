use std::{
    io::{Write, stdout},
    path::PathBuf,
    process::ExitCode,
};

use jiff::Timestamp;
use serde::Serialize;

use super::{listing, progress::Progress};
use crate::{
    engine::Gate,
    format::{
        self, Finding,
        suite::{self, Suite},
    },
    text::visible,
};

/// Run suites of calls against a policy, and compare each answer
#[derive(clap::Args)]
#[command(after_help = r#"Example:
  sidegate test policy.test.yaml

where policy.test.yaml holds:
  suites:
    - name: the shell
      policy: policy.yaml
      defaults: {agent: coder, cwd: /ws/app}
      cases:
        - {call: "bash:git status", expect: allow}
        - {call: "read:.env", expect: ask, guard: secrets}"#)]
pub struct Args {
    /// Files of suites, in YAML or JSON
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Run only the suites whose name contains this
    #[arg(long, value_name = "TEXT")]
    suite: Option<String>,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Outcome {
    name: String,
    passed: usize,
    failed: usize,
    failures: Vec<Finding>,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let progress = Progress::start("Running the suites");
    let suites = format::all(args.files.iter().map(suite::read))?;
    let wanted = args.suite.unwrap_or_default();
    let chosen = suites.iter().flatten().filter(|suite| suite.name.contains(&wanted));
    let outcomes = format::all(chosen.map(run_suite))?;
    drop(progress);
    anyhow::ensure!(!outcomes.is_empty(), "no suite has `{wanted}` in its name");
    let passed: usize = outcomes.iter().map(|outcome| outcome.passed).sum();
    let failed: usize = outcomes.iter().map(|outcome| outcome.failed).sum();

    let mut out = stdout().lock();
    if args.json {
        let report = serde_json::json!({"passed": passed, "failed": failed, "suites": outcomes});
        listing::json(&report)?;
    } else {
        for Outcome { name, passed, failed, failures } in &outcomes {
            let status = if *failed == 0 { "ok  " } else { "FAIL" };
            writeln!(out, "{status} {} ({passed} of {})", visible(name), passed + failed)?;
            failures.iter().try_for_each(|failure| writeln!(out, "{failure}\n"))?;
        }
        writeln!(out, "{passed} passed, {failed} failed")?;
    }
    Ok(if failed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn run_suite(suite: &Suite) -> Result<Outcome, format::Error> {
    let (snapshot, gate, started) = (suite.compile()?, Gate::default(), Timestamp::now());
    let mut failures = Vec::new();
    for case in &suite.cases {
        let (message, hint) = match gate.decide(&snapshot, &case.call, case.now.unwrap_or(started))
        {
            Ok(decision) => match case.check(&decision) {
                Ok(()) => continue,
                Err(difference) => (difference, decision.reason),
            },
            Err(refusal) => (format!("the call is not valid: {refusal}"), "mend the case".into()),
        };
        failures.push(case.failure(&message, &hint));
    }
    let (passed, failed) = (suite.cases.len() - failures.len(), failures.len());
    Ok(Outcome { name: suite.name.clone(), passed, failed, failures: suite.locate(&failures) })
}
