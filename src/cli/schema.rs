use std::{
    io::{Write, stdout},
    process::ExitCode,
};

/// Print the JSON Schema of the policy file, for editors
#[derive(clap::Args)]
#[command(after_help = "Example:
  sidegate schema > policy.schema.json

Then start a YAML policy with this line:
  # yaml-language-server: $schema=policy.schema.json")]
pub struct Args {}

pub fn run(_: Args) -> anyhow::Result<ExitCode> {
    stdout().write_all(crate::format::to_json(&crate::format::schema())?.as_bytes())?;
    Ok(ExitCode::SUCCESS)
}
