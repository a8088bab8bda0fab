//! What a new user needs next.

use std::{
    io::{Write, stdout},
    path::{Path, PathBuf},
};

use super::Args;
use crate::{
    control::{self, dashboard},
    runtime::{Address, Remote},
};

/// A link for the admin token of this start. It fails if that token is gone or has been revoked.
pub async fn sign_in_link(
    control: &control::Running,
    given: Option<String>,
    admin_key: &Path,
) -> anyhow::Result<String> {
    let token = given.map_or_else(|| std::fs::read_to_string(admin_key), Ok)?;
    let admin = control.service.authenticate(token.trim()).await?;
    dashboard::sign_in_link(&control.remote(), &control.service.create_sign_in_code(&admin).await?)
}

pub struct Welcome<'a> {
    pub args: &'a Args,
    pub decisions: Address,
    pub has_private_socket: bool,
    pub ops: Remote,
    pub control: Remote,
    pub sign_in: Option<String>,
    pub admin_key: Option<PathBuf>,
}

impl Welcome<'_> {
    pub fn print(&self) -> std::io::Result<()> {
        let Self { args, decisions, has_private_socket, ops, control, sign_in, admin_key } = self;
        let quoted = |word: &dyn ToString| {
            shlex::try_quote(&word.to_string()).unwrap_or_default().into_owned()
        };
        let token = admin_key
            .as_ref()
            .map_or("in SIDEGATE_ADMIN_TOKEN".into(), |key| key.display().to_string());
        let policy = match &args.policy {
            Some(path) => format!("{}, applied whenever it changes", path.display()),
            None => "none from a file; until one is set, only the guards stop a call".into(),
        };
        let at_sidecar = match has_private_socket {
            true => String::new(),
            false => format!(" --sidecar {}", quoted(decisions)),
        };
        let in_data = args.data.as_ref().map(|data| format!(" --data {}", quoted(&data.display())));
        let in_data = in_data.unwrap_or_default();
        let without_link = || {
            format!("`sidegate dashboard{in_data}` prints a sign-in link for the dashboard.\n\n")
        };
        let sign_in = sign_in.as_ref().map_or_else(without_link, |link| {
            format!("Open the dashboard (the link works once; `sidegate dashboard{in_data}` prints another):\n\n  {link}\n\n")
        });
        writeln!(
            stdout(),
            "
Sidegate is ready.

  Decisions (gRPC)    {decisions}
  REST and dashboard  {control}
  Probes and metrics  {ops}
  Admin token         {token}
  Policy              {policy}

{sign_in}Try, in another terminal:

  sidegate check 'bash:cat .env' --agent my-agent{at_sidecar}
  sidegate status{in_data}
"
        )
    }
}
