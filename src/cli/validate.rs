use std::{
    io::{Write, stderr, stdout},
    path::PathBuf,
    process::ExitCode,
};

use serde_json::json;

use super::{listing, progress};
use crate::format::{self, Source};

/// Check policy files, and show each error and warning at its line
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sidegate validate policy.yaml
  sidegate validate company.yaml mine.yaml        # merged, as a sidecar would
  sidegate validate --each --strict teams/*.yaml  # one by one; a warning fails too")]
pub struct Args {
    /// YAML or JSON files. They merge, company first
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Check each file as a whole policy, without merging
    #[arg(long)]
    each: bool,
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
    /// Print the errors and warnings as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let (mut errors, mut warnings, mut valid) = (Vec::new(), Vec::new(), Vec::new());
    for files in args.files.chunks(if args.each { 1 } else { args.files.len() }) {
        let validate = || format::validate(&format::all(files.iter().map(Source::read))?);
        match progress::during("Checking the policy", validate) {
            Ok(found) => {
                warnings.extend(found);
                valid.extend(files);
            }
            Err(error) => errors.extend(error.0),
        }
    }
    let passed = errors.is_empty() && (warnings.is_empty() || !args.strict);
    if args.json {
        let report = json!({"valid": errors.is_empty(), "errors": errors, "warnings": warnings});
        listing::json(&report)?;
    } else {
        for (level, findings) in [("warning", &warnings), ("error", &errors)] {
            findings.iter().try_for_each(|finding| writeln!(stderr(), "{level}: {finding}\n"))?;
        }
        for file in valid {
            writeln!(stdout(), "{}: valid", crate::text::visible(&file.to_string_lossy()))?;
        }
    }
    Ok(if passed { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
