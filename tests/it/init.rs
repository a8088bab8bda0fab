//! `sidegate init` and `init --undo`, with temporary homes and stub service managers.

use std::{
    collections::BTreeMap,
    fs::{self, File},
    os::unix::fs::symlink,
    path::{Path, PathBuf},
    process::Command,
};

use serde_json::{Value, json};

use crate::harness::{Home, Ran, StubServiceManager, free_port};

const POLICY: &str = ".config/sidegate/policy.yaml";
const UNIT: &str = ".config/systemd/user/sidegate.service";
const PLIST: &str = "Library/LaunchAgents/local.sidegate.plist";
const DATA: &str = ".local/share/sidegate";
const CLAUDE_SETTINGS: &str = ".claude/settings.json";
const USER_SETTINGS: &str = "{\"model\":\"x\" /* comment */}";
/// Special to a shell, to systemd or to XML.
const SPECIAL_NAME: &str = r#"it's "a" $HOME ${X} %h <b>&amp; \n `c` ; é"#;

struct Laptop {
    manager: StubServiceManager,
    home: PathBuf,
    program: PathBuf,
    addresses: [(&'static str, String); 2],
    root: Home,
}

impl Laptop {
    /// Claude Code has settings, Codex is only on `PATH`, and Gemini CLI is absent.
    fn new(manager_program: &str) -> Self {
        let (root, manager) = (Home::new(), StubServiceManager::new(manager_program));
        fs::write(manager.get_directory().join("codex"), "").unwrap();
        let laptop = Self {
            manager,
            home: root.path().join(SPECIAL_NAME),
            program: env!("CARGO_BIN_EXE_sidegate").into(),
            addresses: ["SIDEGATE_LISTEN", "SIDEGATE_CONTROL_LISTEN"]
                .map(|name| (name, format!("127.0.0.1:{}", free_port()))),
            root,
        };
        laptop.write_file(CLAUDE_SETTINGS, USER_SETTINGS);
        laptop
    }

    fn write_file(&self, name: &str, content: &str) {
        self.root.write(&format!("{SPECIAL_NAME}/{name}"), content);
    }

    fn read_file(&self, name: &str) -> String {
        fs::read_to_string(self.home.join(name)).unwrap()
    }

    fn build_command(&self, program: &Path) -> Command {
        let mut command = Command::new(program);
        command.env_clear().env("HOME", &self.home).env("PATH", self.manager.get_directory());
        command.envs(self.addresses.clone()).env("SIDEGATE_START_TIMEOUT", "1m");
        command.current_dir(&self.home);
        command
    }

    fn run_sidegate(&self, arguments: &[&str]) -> Ran {
        self.build_command(&self.program).args(arguments).output().unwrap().into()
    }

    /// Asserts success, and returns stdout.
    fn run_init(&self, flags: &[&str]) -> String {
        let output = self.run_sidegate(&[&["init"], flags].concat());
        assert_eq!(output.code, 0, "{output:#?}");
        output.stdout
    }

    /// Runs the installed Claude Code hook on a shell command.
    fn run_hook(&self, shell_command: &str) -> Ran {
        let settings = self.read_file(CLAUDE_SETTINGS).replace("/* comment */", "");
        let settings: Value = serde_json::from_str(&settings).unwrap();
        let hook = settings["hooks"]["PreToolUse"][0]["hooks"][0]["command"].as_str().unwrap();
        let event = json!({"tool_name": "Bash", "cwd": "/project", "tool_input": {"command": shell_command}});
        let event = File::open(self.root.write("event", event.to_string())).unwrap();
        let mut shell = self.build_command(Path::new("/bin/sh"));
        shell.args(["-c", hook]).stdin(event).output().unwrap().into()
    }

    /// Each path under the home directory, with a file's content.
    fn snapshot_home(&self) -> BTreeMap<PathBuf, Option<String>> {
        let (mut snapshot, mut pending) = (BTreeMap::new(), vec![self.home.clone()]);
        while let Some(path) = pending.pop() {
            pending.extend(fs::read_dir(&path).into_iter().flatten().map(|it| it.unwrap().path()));
            snapshot.insert(path.clone(), fs::read_to_string(path).ok());
        }
        snapshot
    }

    /// As [`Self::snapshot_home`], without the service's data.
    fn snapshot_configuration(&self) -> BTreeMap<PathBuf, Option<String>> {
        let mut snapshot = self.snapshot_home();
        snapshot.retain(|path, _| !path.starts_with(self.home.join(".local")));
        snapshot
    }
}

#[test]
fn init_guards_agents_is_idempotent_and_undo_restores_the_home() {
    for (manager_program, definition) in [("systemctl", UNIT), ("launchctl", PLIST)] {
        let mut laptop = Laptop::new(manager_program);
        let original = laptop.snapshot_configuration();
        let stdout = laptop.run_init(&["--agent", "coder"]);
        for file in [POLICY, definition, CLAUDE_SETTINGS, ".codex/hooks.json"] {
            assert!(stdout.contains(laptop.home.join(file).to_str().unwrap()), "{file}: {stdout}");
        }
        assert!(!laptop.home.join(".gemini").exists());
        let allowed = laptop.run_hook("git status");
        assert_eq!((allowed.code, &*allowed.stdout), (0, ""), "{allowed:?}");
        assert!(laptop.run_hook("git push --force").stdout.contains("\"deny\""));

        let (installed, pid) = (laptop.snapshot_configuration(), laptop.manager.read_pid());
        laptop.run_init(&[]);
        assert_eq!(laptop.snapshot_configuration(), installed);
        assert_eq!(laptop.manager.read_pid(), pid);

        // The binary moves, so the definition and the hooks follow and the service restarts.
        let directory = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        let moved_program = directory.path().join(SPECIAL_NAME);
        fs::hard_link(&laptop.program, &moved_program).unwrap();
        laptop.program = moved_program;
        assert!(laptop.run_init(&[]).contains("Updated the claude-code hook"));
        assert_ne!(laptop.manager.read_pid(), pid);
        assert!(laptop.read_file(CLAUDE_SETTINGS).contains("--agent coder"));
        assert!(laptop.run_hook("git push").stdout.contains("\"ask\""));

        assert!(laptop.run_init(&["--undo"]).contains("Kept the journal"));
        assert_eq!(laptop.snapshot_configuration(), original);
        assert_eq!(laptop.manager.read_pid(), None);
        assert!(laptop.run_init(&["--undo"]).contains("nothing to undo"));
        fs::remove_file(laptop.manager.get_directory().join("unloading")).ok();
        assert!(laptop.run_init(&[]).contains("Sidegate is running"));
    }
}

#[test]
fn edits_survive_a_second_run_and_an_undo() {
    let laptop = Laptop::new("systemctl");
    laptop.run_init(&[]);
    let [policy, unit] = [POLICY, UNIT].map(|file| laptop.read_file(file) + "# edited\n");
    laptop.write_file(POLICY, &policy);
    laptop.write_file(UNIT, &unit);
    laptop
        .write_file(CLAUDE_SETTINGS, &laptop.read_file(CLAUDE_SETTINGS).replace("\"x\"", "\"y\""));
    assert_eq!(laptop.run_sidegate(&["hook", "install", "codex", "--wait", "9m"]).code, 0);
    let codex_settings = laptop.read_file(".codex/hooks.json");

    laptop.run_init(&["--agent", "renamed"]);
    let stdout = laptop.run_init(&["--undo"]);
    assert_eq!(laptop.read_file(POLICY), policy);
    assert_eq!(laptop.read_file(&format!("{UNIT}.bak")), unit);
    assert_eq!(laptop.read_file(".codex/hooks.json"), codex_settings);
    assert!(stdout.contains("`sidegate hook uninstall codex`"), "{stdout}");
    let settings = laptop.read_file(CLAUDE_SETTINGS);
    assert!(settings.contains("\"y\"") && settings.contains("/* comment */"), "{settings}");
    assert!(!settings.contains("hooks"), "{settings}");
    assert_eq!(laptop.manager.read_pid(), None);
}

#[test]
fn an_existing_policy_unit_hook_and_symlink_are_kept() {
    let laptop = Laptop::new("systemctl");
    laptop.write_file(POLICY, "default: deny\n");
    laptop.write_file(UNIT, "[Service]\nExecStart=/bin/true\n");
    laptop.write_file("dotfiles/gemini.json", "{}");
    let link = laptop.home.join(".gemini/settings.json");
    fs::create_dir(link.parent().unwrap()).unwrap();
    symlink("../dotfiles/gemini.json", &link).unwrap();
    assert_eq!(laptop.run_sidegate(&["hook", "install", "claude-code"]).code, 0);
    let original = laptop.snapshot_home();

    laptop.run_init(&[]);
    assert!(laptop.read_file("dotfiles/gemini.json").contains("hook gemini"));
    laptop.run_init(&["--undo"]);
    assert_eq!(laptop.snapshot_home(), original);
    assert!(link.is_symlink());
    assert_eq!(laptop.manager.read_calls(), "--user show-environment\n");
}

#[tokio::test]
async fn without_a_service_manager_the_printed_command_starts_sidegate() {
    let laptop = Laptop::new("none");
    let stdout = laptop.run_init(&[]);
    assert!(stdout.contains("NOT running") && stdout.contains("sidegate init --undo"), "{stdout}");
    let blocked = laptop.run_hook("git status");
    assert!(blocked.code == 2 && blocked.stderr.contains("`sidegate init`"), "{blocked:?}");

    let command_line = stdout.lines().find(|line| line.starts_with("  ")).unwrap();
    let mut shell = laptop.build_command(Path::new("/bin/sh"));
    shell.args(["-c", &format!("exec {command_line} >/dev/null 2>&1")]);
    shell.env("SIDEGATE_OPS_LISTEN", "127.0.0.1:0");
    let _server = tokio::process::Command::from(shell).kill_on_drop(true).spawn().unwrap();
    let is_denied = async || laptop.run_hook("sudo ls").stdout.contains("rule `root`");
    crate::harness::eventually("a denial by the starter policy", is_denied).await;
}

#[test]
fn a_service_that_does_not_start_is_an_error_with_instructions() {
    let laptop = Laptop::new("systemctl");
    let original = laptop.snapshot_home();
    laptop.manager.ignore_starts();
    let output = laptop.run_sidegate(&["init", "--start-timeout", "1s"]);
    assert!(output.code == 1 && output.stderr.contains("journalctl --user"), "{output:?}");
    assert!(output.stdout.contains(" serve --policy "), "{output:?}");
    // A unit that is already gone does not stop the undo.
    fs::remove_file(laptop.home.join(UNIT)).unwrap();
    laptop.run_init(&["--undo"]);
    assert_eq!(laptop.snapshot_home(), original);
}

#[test]
fn malformed_settings_fail_only_their_host() {
    let laptop = Laptop::new("systemctl");
    laptop.write_file(CLAUDE_SETTINGS, "{");
    let output = laptop.run_sidegate(&["init", "--no-service"]);
    assert!(output.code == 1 && output.stderr.contains("for claude-code"), "{output:?}");
    assert_eq!(laptop.read_file(CLAUDE_SETTINGS), "{");
    assert!(laptop.read_file(".codex/hooks.json").contains("hook codex"));
    assert_eq!(laptop.manager.read_calls(), "");
}

#[test]
fn invalid_input_changes_no_configuration() {
    let store = format!("{DATA}/policy.db");
    for (file, flags, expected_error) in [
        (POLICY, &[][..], "the policy is invalid"),
        (&store, &[], "already holds a policy store"),
        ("unused", &["--policy", "a\nExecStartPre=b"], "control character"),
        ("unused", &["--policy", "new.json"], "is YAML"),
        ("unused", &["--listen", "127.0.0.1:0"], "port 0"),
    ] {
        let laptop = Laptop::new("systemctl");
        laptop.write_file(file, "unknown_key: 1\n");
        let original = laptop.snapshot_configuration();
        let output = laptop.run_sidegate(&[&["init"], flags].concat());
        assert!(output.code != 0 && output.stderr.contains(expected_error), "{output:?}");
        assert_eq!(laptop.snapshot_configuration(), original);
        assert_eq!(laptop.manager.read_calls(), "");
    }
}

#[test]
fn hooks_use_the_private_socket_by_default() {
    let laptop = Laptop::new("none");
    let data_home = laptop.root.path().join("data");
    let mut init = laptop.build_command(&laptop.program);
    init.arg("init").env_remove("SIDEGATE_LISTEN").env("XDG_DATA_HOME", &data_home);
    assert!(init.output().unwrap().status.success());
    let expected = format!("unix:{}/sidegate/sidecar.sock", data_home.display());
    assert!(laptop.read_file(CLAUDE_SETTINGS).contains(&expected));
}
