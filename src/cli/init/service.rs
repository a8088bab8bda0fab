//! The login service that runs `sidegate serve`.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, ensure};
use serde::{Deserialize, Serialize};
use tonic_health::pb::{
    HealthCheckRequest, health_check_response::ServingStatus, health_client::HealthClient,
};

use super::{
    launchd::Launchd,
    print_line,
    settings::{ServeCommand, Settings},
    state::{ServiceRecord, StateFile, is_present, is_unmodified, remove_file},
    systemd::Systemd,
};
use crate::runtime::{Remote, endpoint};

const POLL_INTERVAL: Duration = Duration::from_millis(100);
const PROBE_TIMEOUT: Duration = Duration::from_secs(5);

pub(super) trait ServiceManager {
    /// What the manager calls a service definition.
    fn get_definition_kind(&self) -> &'static str;
    /// Whether it is running for this user.
    fn is_available(&self) -> bool;
    fn get_definition_path(&self) -> anyhow::Result<PathBuf>;
    fn render_definition(&self, command: &ServeCommand) -> anyhow::Result<String>;
    /// Starts the service now and at each login. `is_changed` restarts a running one.
    fn enable_service(&self, definition_path: &Path, is_changed: bool) -> anyhow::Result<()>;
    /// Stops the service, calls `remove_definition`, and makes the manager forget the service.
    fn disable_service(
        &self,
        remove_definition: &dyn Fn() -> anyhow::Result<()>,
    ) -> anyhow::Result<()>;
    fn format_log_command(&self) -> anyhow::Result<String>;
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Manager {
    Systemd,
    Launchd,
}

impl Manager {
    fn get_backend(self) -> &'static dyn ServiceManager {
        match self {
            Self::Systemd => &Systemd,
            Self::Launchd => &Launchd,
        }
    }
}

pub(super) enum Outcome {
    Ready,
    NotReady { log_command: String },
    Skipped,
}

pub(super) fn install_service(
    state: &mut StateFile,
    settings: &Settings,
    start_timeout: Duration,
) -> anyhow::Result<Outcome> {
    let mut managers = [Manager::Systemd, Manager::Launchd].into_iter();
    let Some(manager) = managers.find(|manager| manager.get_backend().is_available()) else {
        print_line("Found no systemd or launchd user session, so no service was installed.");
        return Ok(Outcome::Skipped);
    };
    let backend = manager.get_backend();
    let kind = backend.get_definition_kind();
    let previous = state.service.clone();
    let path = match &previous {
        Some(record) => record.path.clone(),
        None => backend.get_definition_path()?,
    };
    let content = backend.render_definition(&settings.command)?;
    let is_changed = match &previous {
        _ if !is_present(&path) => true,
        None => {
            print_line(&format!("Kept your own {kind} {}, and did not start it.", path.display()));
            return Ok(Outcome::Skipped);
        }
        Some(record) if is_unmodified(&path, &record.content) => record.content != content,
        Some(_) => {
            print_line(&format!("Kept the {kind} {}, which was edited.", path.display()));
            false
        }
    };
    let is_address_in_use = previous.is_none() && is_sidecar_ready(&settings.sidecar);
    if is_changed {
        state.write_file(&path, &content)?;
        let record = ServiceRecord { manager, path: path.clone(), content };
        state.update(|state| state.service = Some(record))?;
        print_line(&format!("Wrote the {kind} {}.", path.display()));
    }
    backend.enable_service(&path, is_changed)?;
    print_line("The service is enabled, and starts at each login.");
    if is_address_in_use {
        print_line(
            "Another Sidegate is already running, with its own policy. The service takes over when you stop it.",
        );
    }
    Ok(match wait_until(start_timeout, || is_sidecar_ready(&settings.sidecar)) {
        true => Outcome::Ready,
        false => Outcome::NotReady { log_command: backend.format_log_command()? },
    })
}

pub(super) fn remove_service(state: &mut StateFile) -> anyhow::Result<()> {
    let Some(ServiceRecord { manager, path, content }) = state.service.clone() else {
        return Ok(());
    };
    let backend = manager.get_backend();
    let kind = backend.get_definition_kind();
    backend.disable_service(&|| {
        print_line("Stopped the service.");
        if is_unmodified(&path, &content) {
            remove_file(&path)?;
            print_line(&format!("Removed the {kind} {}.", path.display()));
        } else if is_present(&path) {
            // Under its own name, launchd would load it at the next login.
            let mut backup_path = path.with_added_extension("bak");
            while is_present(&backup_path) {
                backup_path.add_extension("bak");
            }
            fs::rename(&path, &backup_path)
                .with_context(|| format!("cannot rename {}", path.display()))?;
            print_line(&format!("Moved the edited {kind} to {}.", backup_path.display()));
        }
        Ok(())
    })?;
    state.update(|state| state.service = None)
}

/// Uses the health service, because a decision would be journaled.
pub(super) fn is_sidecar_ready(sidecar: &Remote) -> bool {
    fetch_health(sidecar).is_ok_and(|status| status == ServingStatus::Serving)
}

#[tokio::main(flavor = "current_thread")]
async fn fetch_health(sidecar: &Remote) -> anyhow::Result<ServingStatus> {
    let mut client = HealthClient::new(endpoint(sidecar, None)?.connect_lazy());
    let service = crate::proto::decision_service_server::SERVICE_NAME.into();
    let response =
        tokio::time::timeout(PROBE_TIMEOUT, client.check(HealthCheckRequest { service }));
    Ok(response.await??.into_inner().status())
}

/// Returns whether `condition` became true within `timeout`.
pub(super) fn wait_until(timeout: Duration, mut condition: impl FnMut() -> bool) -> bool {
    let deadline = Instant::now() + timeout;
    while !condition() {
        if Instant::now() >= deadline {
            return false;
        }
        thread::sleep(POLL_INTERVAL);
    }
    true
}

/// A nonzero exit status is an error that holds the command and its stderr.
pub(super) fn run_command(program: &str, arguments: &[&str]) -> anyhow::Result<()> {
    let command = shlex::try_join([program].into_iter().chain(arguments.iter().copied()))?;
    let output = Command::new(program).args(arguments).output();
    let output = output.with_context(|| format!("cannot run `{command}`"))?;
    let stderr = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "`{command}` failed ({}): {}", output.status, stderr.trim());
    Ok(())
}
