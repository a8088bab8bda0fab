//! A stub service manager, so that no test reaches this machine's.

use std::{fs, os::unix::fs::symlink, path::Path, process::Command};

use super::Home;

const SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/it/harness/service_manager.sh");

/// A directory for `PATH`. Dropping it kills the service.
pub struct StubServiceManager(Home);

impl StubServiceManager {
    /// `program` is `systemctl` or `launchctl`. Any other name leaves the machine with no manager.
    pub fn new(program: &str) -> Self {
        let directory = Home::new();
        symlink(SCRIPT, directory.path().join(program)).unwrap();
        Self(directory)
    }

    pub fn get_directory(&self) -> &Path {
        self.0.path()
    }

    /// The arguments of each call, one call a line.
    pub fn read_calls(&self) -> String {
        self.read_file("calls").unwrap_or_default()
    }

    /// The process id of the running service.
    pub fn read_pid(&self) -> Option<String> {
        self.read_file("pid")
    }

    /// Start requests then succeed and start nothing.
    pub fn ignore_starts(&self) {
        self.0.write("never-start", "");
    }

    fn read_file(&self, name: &str) -> Option<String> {
        fs::read_to_string(self.0.path().join(name)).ok()
    }
}

impl Drop for StubServiceManager {
    fn drop(&mut self) {
        if let Some(pid) = self.read_pid() {
            Command::new("/bin/sh").args(["-c", &format!("kill -9 {pid}")]).status().ok();
        }
        if std::thread::panicking() {
            let log = self.read_file("log").unwrap_or_default();
            eprintln!("--- service manager\n{}{log}", self.read_calls());
        }
    }
}
