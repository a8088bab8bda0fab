use std::{
    path::{self, Path, PathBuf},
    process::{Command, ExitCode},
};

use anyhow::Context;
use reqwest::Method;
use url::Url;

use super::{
    changes,
    client::{self, Client},
};
use crate::{
    control::{
        identity::Role,
        rest::Problem,
        service::{Repository, Status},
    },
    format::{self, Source},
    policy::Document,
};

/// Make the control plane follow a policy file
///
/// The file owns only the fields that it sets. They are replaced, those that it used to set are removed,
/// and the rest are left, so several files and a script can manage one agent.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sidegate apply policy.yaml --dry-run
  sidegate apply policy.yaml --wait
  sidegate apply payments/policy.yaml --owner payments")]
pub struct Args {
    file: PathBuf,
    /// Whose fields these are [default: the file's path in its git repository, or else its name]
    #[arg(long, env = "SIDEGATE_OWNER", value_name = "NAME")]
    owner: Option<String>,
    #[command(flatten)]
    flags: changes::Flags,
    #[command(flatten)]
    control: client::Options,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let source = Source::read(&args.file)?;
    let document: Document = super::progress::during("Reading the policy", || source.parse())?;
    let owner = args.owner.clone().or_else(|| default_owner(&args.file));
    let owner = owner.context("name the file's owner with --owner")?;
    let client = Client::new(&args.control)?;
    // A refusal that comes while a large body is on its way would look like a broken connection.
    let status: Status = client.json(client.get(&["v1", "status"])?)?;
    status.caller.require(Role::Admin)?;
    let mut request = client.request(Method::PUT, &["v1", "files", &owner])?.json(&document);
    // An owner that was named is meant, wherever the file comes from.
    if args.owner.is_none()
        && let Some(Repository(names)) = repository_of(&args.file)
    {
        request = request.header(Repository::HEADER, names);
    }
    let answer = client.send(args.flags.add_to(request)).map_err(|error| {
        match error.downcast_ref::<Problem>().filter(|problem| !problem.problems.is_empty()) {
            Some(problem) => format::Error(source.locate(&problem.faults())).into(),
            None => error,
        }
    })?;
    args.flags.report(&answer)
}

/// The same in every checkout, and different for two teams' files of one name.
pub fn default_owner(file: &Path) -> Option<String> {
    let folder = path::absolute(file).ok()?.parent()?.canonicalize().ok()?;
    let repository = folder.ancestors().find(|folder| folder.join(".git").exists());
    let inside = folder.strip_prefix(repository.unwrap_or(&folder)).ok()?;
    Some(inside.join(file.file_name()?).to_string_lossy().into())
}

/// By its remote, its first commit and its folder, as far as it has them. `None` if git cannot say.
fn repository_of(file: &Path) -> Option<Repository> {
    let folder = path::absolute(file).ok()?.parent()?.to_owned();
    let git = |args: &[&str]| {
        let ran = Command::new("git").args(args).current_dir(&folder).output().ok()?;
        ran.status.success().then(|| String::from_utf8_lossy(&ran.stdout).trim().to_owned())
    };
    let top = git(&["rev-parse", "--show-toplevel"])?;
    let remote = git(&["config", "--get", "remote.origin.url"]).map(|url| path_of_remote(&url));
    let is_whole = git(&["rev-parse", "--is-shallow-repository"])? == "false";
    let first = is_whole.then(|| git(&["rev-list", "--first-parent", "--max-parents=0", "HEAD"]));
    Some(Repository::of([remote, first.flatten(), Some(top)].into_iter().flatten()))
}

/// Such as `acme/billing`: the same over SSH and HTTPS, and without a password.
fn path_of_remote(remote: &str) -> String {
    let url = Url::parse(remote).ok().filter(Url::has_host);
    match url.as_ref().map(Url::path).or_else(|| Some(remote.split_once(':')?.1)) {
        Some(path) => path.trim_matches('/').trim_end_matches(".git").to_lowercase(),
        None => remote.into(),
    }
}
