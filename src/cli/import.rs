use std::{
    io::{Write, stderr, stdout},
    path::PathBuf,
    process::ExitCode,
};

use crate::format::{
    self, Finding, Source,
    import::{Format, Imported, import},
};

/// Convert another tool's permission file to a policy, and list what does not carry over
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sidegate import claude-code .claude/settings.json > policy.yaml
  sidegate import praisonai agents.yaml > policy.yaml
  sidegate import gizzi config.json --json > policy.json")]
pub struct Args {
    /// The tool that the file is for
    #[arg(ignore_case = true)]
    format: Format,
    /// That tool's settings or rules
    file: PathBuf,
    /// Print the policy as JSON, not YAML
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let Imported { document, notes } = import(args.format, &Source::read(&args.file)?)?;
    notes.iter().try_for_each(|note| writeln!(stderr(), "warning: {note}\n"))?;
    let mut out = stdout().lock();
    if args.json {
        out.write_all(format::to_json(&document)?.as_bytes())?;
    } else {
        // The warnings stay with the policy, for whoever reviews it.
        for Finding { message, hint, .. } in &notes {
            writeln!(out, "# To review: {message} ({hint})")?;
        }
        out.write_all(format::to_yaml(&document)?.as_bytes())?;
    }
    Ok(ExitCode::SUCCESS)
}
