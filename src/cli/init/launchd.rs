//! The service as a launchd agent.

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use maud::html;

use super::{
    service::{ServiceManager, run_command, wait_until},
    settings::{ServeCommand, encode_path, get_home_directory},
};
use crate::runtime::files;

const LABEL: &str = "local.sidegate";
/// `bootout` returns before the job has exited, and `bootstrap` fails until it has.
const UNLOAD_TIMEOUT: Duration = Duration::from_secs(30);

pub(super) struct Launchd;

impl ServiceManager for Launchd {
    fn get_definition_kind(&self) -> &'static str {
        "launchd agent"
    }

    fn is_available(&self) -> bool {
        run_launchctl(&["print", &get_domain()]).is_ok()
    }

    fn get_definition_path(&self) -> anyhow::Result<PathBuf> {
        Ok(get_home_directory()?.join(format!("Library/LaunchAgents/{LABEL}.plist")))
    }

    fn render_definition(&self, command: &ServeCommand) -> anyhow::Result<String> {
        let render_string = |text: &str| html! { string { (text) } }.into_string();
        let arguments: Vec<_> = command.arguments.iter().map(|word| render_string(word)).collect();
        // Without `Interactive`, launchd throttles the job's CPU and I/O.
        Ok(format!(
            r#"<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<!-- Written by `sidegate init`, version {version}. -->
<plist version="1.0">
<dict>
  <key>Label</key>
  <string>{LABEL}</string>
  <key>ProgramArguments</key>
  <array>
    {arguments}
  </array>
  <key>EnvironmentVariables</key>
  <dict>
    <key>XDG_DATA_HOME</key>
    {data_home}
  </dict>
  <key>StandardErrorPath</key>
  {log_path}
  <key>ProcessType</key>
  <string>Interactive</string>
  <key>RunAtLoad</key>
  <true/>
  <key>KeepAlive</key>
  <true/>
</dict>
</plist>
"#,
            version = env!("CARGO_PKG_VERSION"),
            arguments = arguments.join("\n    "),
            data_home = render_string(&command.data_home),
            log_path = render_string(&get_log_path()?),
        ))
    }

    fn enable_service(&self, definition_path: &Path, is_changed: bool) -> anyhow::Result<()> {
        let target = get_service_target();
        if !is_changed && run_launchctl(&["kickstart", &target]).is_ok() {
            return Ok(());
        }
        let was_loaded = run_launchctl(&["print", &target]).is_ok();
        if was_loaded {
            // It can report an error while the job is still exiting, so `bootstrap` decides.
            run_launchctl(&["bootout", &target]).ok();
        }
        run_launchctl(&["enable", &target])?;
        let path = encode_path(definition_path)?;
        let mut result = Ok(());
        wait_until(UNLOAD_TIMEOUT, || {
            result = run_launchctl(&["bootstrap", &get_domain(), &path]);
            result.is_ok() || !was_loaded
        });
        result
    }

    fn disable_service(
        &self,
        remove_definition: &dyn Fn() -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let target = get_service_target();
        // It also fails if the job is not loaded, or is still exiting.
        if let Err(error) = run_launchctl(&["bootout", &target])
            && !wait_until(UNLOAD_TIMEOUT, || run_launchctl(&["print", &target]).is_err())
        {
            return Err(error);
        }
        remove_definition()
    }

    fn format_log_command(&self) -> anyhow::Result<String> {
        Ok(shlex::try_join(["tail", &get_log_path()?])?)
    }
}

fn run_launchctl(arguments: &[&str]) -> anyhow::Result<()> {
    run_command("launchctl", arguments)
}

fn get_domain() -> String {
    // SAFETY: `getuid` has no preconditions and cannot fail.
    format!("gui/{}", unsafe { libc::getuid() })
}

fn get_service_target() -> String {
    format!("{}/{LABEL}", get_domain())
}

fn get_log_path() -> anyhow::Result<String> {
    encode_path(&files::default_data_dir()?.join("serve.log"))
}
