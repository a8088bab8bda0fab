//! The call that the hook sends is the one that the host will run.

use std::{
    collections::BTreeMap,
    fs,
    os::unix::fs::symlink,
    path::{Path, PathBuf},
};

use serde_json::{Value, json};
use sidegate::{policy::ToolKind, target::Tools};

use super::{answer, assert_blocked, command, feed};
use crate::harness::{Home, Ran, Sidecar, until};

const POLICY: &str = r#"
rules:
  - {file_path: ./secrets/*, action: deny}
  - {file_path: "*/.github/workflows/*", access: write, action: deny}
  - {server: prod-db, action: deny}
  - {command: git push *, action: ask}
"#;

/// A sidecar, and a project in `app` under a home directory.
struct Fixture {
    sidecar: Sidecar,
    home: Home,
    root: PathBuf,
}

impl Fixture {
    async fn start() -> Self {
        let files = ["secrets/db.txt", "src/main.rs", ".github/workflows/ci.yml", ".git/HEAD"];
        let home = Home::new();
        files.iter().for_each(|file| drop(home.write(&format!("app/{file}"), "")));
        let root = home.path().canonicalize().unwrap().join("app");
        let sidecar = Sidecar::on_policy(POLICY, &["--journal", "journal.jsonl"]).await;
        Self { sidecar, home, root }
    }

    fn run_hook(&self, host: &str, variables: &[(&str, &Path)], event: &Value) -> Ran {
        let mut hook = command(&self.home, host, &self.sidecar.address);
        hook.current_dir(&self.root).env("CLAUDE_PROJECT_DIR", &self.root);
        feed(hook.envs(variables.iter().copied()), event.to_string())
    }

    fn build_event(&self, cwd: &str, tool: &str, input: Value) -> Value {
        let cwd: PathBuf = self.root.join(cwd).canonicalize().unwrap();
        json!({"cwd": cwd, "tool_name": tool, "tool_input": input})
    }

    /// The journal's entry for the call that `event` stands for.
    async fn get_entry(&self, host: &str, variables: &[(&str, &Path)], mut event: Value) -> Value {
        let call_id = rand::random::<u64>().to_string();
        event["tool_use_id"] = call_id.clone().into();
        let ran = self.run_hook(host, variables, &event);
        assert_eq!(ran.code, 0, "{ran:?}");
        let journal = self.sidecar.process.home.path().join("journal.jsonl");
        until("the call's journal entry", async || {
            let lines = fs::read_to_string(&journal).ok()?;
            serde_json::from_str(lines.lines().find(|line| line.contains(&call_id))?).ok()
        })
        .await
    }

    /// Writes the two links that `git worktree add` writes.
    fn add_worktree(&self, path: &str) -> PathBuf {
        fs::create_dir_all(self.root.join(path).join("src")).unwrap();
        let worktree = self.root.join(path).canonicalize().unwrap();
        let registration = self.root.join(".git/worktrees").join(worktree.file_name().unwrap());
        fs::create_dir_all(&registration).unwrap();
        fs::write(registration.join("gitdir"), format!("{}/.git\n", worktree.display())).unwrap();
        fs::write(worktree.join(".git"), format!("gitdir: {}\n", registration.display())).unwrap();
        worktree
    }
}

#[tokio::test]
async fn gemini_paths_are_evaluated_as_gemini_resolves_them() {
    let fixture = Fixture::start().await;
    symlink("%73ecrets/db.txt", fixture.root.join("link")).unwrap();
    for (tool, key, path, expected) in [
        ("read_file", "file_path", "@secrets/db.txt", "deny"),
        ("read_file", "file_path", "@/secrets/db.txt", "deny"),
        ("read_file", "file_path", "%73ecrets/db.txt", "deny"),
        ("read_file", "file_path", "%2573ecrets%2Fdb.txt", "deny"),
        ("read_file", "file_path", "link", "deny"),
        ("read_file", "file_path", "~/../secrets/db.txt", "deny"),
        ("read_file", "file_path", "server%2Epem", "ask"),
        ("write_file", "file_path", "@.gemini/settings.json", "ask"),
        ("replace", "file_path", "ci.yml", "deny"),
        ("replace", "file_path", "@lows/ci.yml", "deny"),
        ("grep_search", "dir_path", "%73ecrets", "deny"),
        ("read_file", "file_path", "src/100%.txt", "allow"),
        ("write_file", "file_path", "ci.yml", "allow"),
    ] {
        let event = fixture.build_event(".", tool, json!({key: path}));
        assert_eq!(fixture.get_entry("gemini", &[], event).await["verdict"], expected, "{path}");
    }
    let input = json!({"command": "bash -c cat secrets/db.txt"});
    let event = fixture.build_event(".", "run_shell_command", input);
    assert_blocked(&fixture.run_hook("gemini", &[], &event), "no shell wrapper");
}

#[tokio::test]
async fn gemini_is_given_the_path_that_was_checked() {
    let fixture = Fixture::start().await;
    fixture.home.write("app/@types/a.ts", "");
    let build_event =
        |tool, path| fixture.build_event(".", tool, json!({"file_path": path, "old_string": "a"}));
    for (tool, path, expected) in [
        ("replace", "main.rs", "src/main.rs"),
        ("replace", "missing.rs", "missing.rs"),
        ("read_file", "@src/main.rs", "src/main.rs"),
        ("read_file", "@types/a.ts", "@types/a.ts"),
    ] {
        let reply = fixture.run_hook("gemini", &[], &build_event(tool, path)).json();
        let expected = json!({"file_path": fixture.root.join(expected), "old_string": "a"});
        assert_eq!(reply["hookSpecificOutput"]["tool_input"], expected);
    }
    fixture.home.write("app/examples/main.rs", "");
    let ran = fixture.run_hook("gemini", &[], &build_event("replace", "main.rs"));
    assert_blocked(&ran, "full path");
}

#[tokio::test]
async fn the_project_root_does_not_follow_the_agent() {
    let fixture = Fixture::start().await;
    let mut event = fixture.build_event("src", "Bash", json!({"command": "ls"}));
    event["session_id"] = "../s".into();
    event["session_root_dir"] = json!(fixture.root.join("src"));
    for (host, is_stdin_writable) in [("claude-code", Value::Null), ("codex", true.into())] {
        let entry = fixture.get_entry(host, &[], event.clone()).await;
        assert_eq!(entry["project_root"], json!(fixture.root));
        assert_eq!(entry["stdin_writable"], is_stdin_writable);
    }
    for (source, cwd, expected) in
        [("startup", "/a", "/a"), ("compact", "/b", "/a"), ("resume", "/c", "/c")]
    {
        let start = json!({"hook_event_name": "SessionStart", "session_id": "../s", "source": source, "cwd": cwd});
        assert_eq!(answer("codex", &fixture.run_hook("codex", &[], &start)).0, "silent");
        assert_eq!(fixture.get_entry("codex", &[], event.clone()).await["project_root"], expected);
    }
}

#[tokio::test]
async fn a_worktree_is_the_root_only_of_calls_that_cannot_reach_the_main_tree() {
    let fixture = Fixture::start().await;
    for worktree in ["../sibling", ".claude/worktrees/nested", "secrets/copy", "../unregistered"] {
        fixture.add_worktree(worktree);
    }
    fs::remove_dir_all(fixture.root.join(".git/worktrees/unregistered")).unwrap();
    symlink("../app/secrets", fixture.root.join("../sibling/link")).unwrap();
    for (cwd, script, expected_root) in [
        ("../sibling/src", "cat main.rs /etc/hosts", "../sibling"),
        (".claude/worktrees/nested/src", "cat *.rs", ".claude/worktrees/nested"),
        ("../sibling", "cat ../app/secrets/db.txt", "."),
        ("../sibling", "cat ../APP/secrets/db.txt", "."),
        ("../sibling", "cat ../a*/secrets/db.txt", "."),
        ("../sibling", "cat link/db.txt", "."),
        ("../sibling", "grep -r x ..", "."),
        ("../sibling", "python3 -c \"open('../app/secrets/db.txt')\"", "."),
        ("../sibling", "python3 -c \"open('src/a'); 1 / 2\"", "../sibling"),
        (".claude/worktrees/nested", "cat ../../../secrets/db.txt", "."),
        ("secrets/copy", "ls", "."),
        ("../unregistered", "ls", "."),
    ] {
        let event = fixture.build_event(cwd, "Bash", json!({"command": script}));
        let entry = fixture.get_entry("claude-code", &[], event).await;
        let expected = fixture.root.join(expected_root).canonicalize().unwrap();
        assert_eq!(entry["project_root"], json!(expected), "{cwd}: {script}");
    }
    let event = fixture.build_event(".", "Bash", json!({"command": "cat ../sibling/secrets/a"}));
    assert_eq!(fixture.get_entry("codex", &[], event).await["verdict"], "deny");

    // A project cannot join another repository by linking to it.
    let other = fixture.root.with_file_name("other");
    fs::create_dir(&other).unwrap();
    fs::copy(fixture.root.join("../sibling/.git"), other.join(".git")).unwrap();
    let event = fixture.build_event(".", "Bash", json!({"command": "ls"}));
    let entry = fixture.get_entry("claude-code", &[("CLAUDE_PROJECT_DIR", &other)], event).await;
    assert_eq!(entry["project_root"], json!(other));
}

#[tokio::test]
async fn a_skill_command_is_checked_and_never_prompts() {
    let fixture = Fixture::start().await;
    for (script, reason) in [("cat secrets/db.txt", "secrets"), ("git push", "No approver")] {
        let mut event = fixture.build_event(".", "Bash", json!({"command": script}));
        event["hook_event_name"] = "PreSkillShellCommand".into();
        let ran = fixture.run_hook("claude-code", &[], &event);
        assert_eq!(ran.json()["hookSpecificOutput"]["hookEventName"], "PreSkillShellCommand");
        let (decision, message) = answer("claude-code", &ran);
        assert!(decision == "deny" && message.contains(reason), "{decision} {message}");
    }
}

#[tokio::test]
async fn a_resource_meets_the_rules_on_its_server_and_its_path() {
    let fixture = Fixture::start().await;
    let uri = format!("file://{}/secrets/db.txt", fixture.root.display());
    for (host, tool, input, expected) in [
        ("claude-code", "ReadMcpResourceTool", json!({"server": "files", "uri": uri}), "deny"),
        ("codex", "read_mcp_resource", json!({"server": "prod-db", "uri": "db://a"}), "deny"),
        ("codex", "read_mcp_resource", json!({"server": "test-db", "uri": "db://a"}), "allow"),
        ("gemini", "read_mcp_resource", json!({"uri": uri}), "deny"),
        ("gemini", "read_mcp_resource", json!({"uri": format!("files:{uri}")}), "deny"),
        ("gemini", "read_mcp_resource", json!({"uri": "prod-db:db://a"}), "deny"),
    ] {
        let event = fixture.build_event(".", tool, input.clone());
        assert_eq!(fixture.get_entry(host, &[], event).await["verdict"], expected, "{input}");
    }
}

#[tokio::test]
async fn the_self_guard_protects_moved_and_linked_settings_and_the_hook_itself() {
    let fixture = Fixture::start().await;
    let moved = fixture.root.with_file_name("moved");
    let link_target = fixture.home.write("dotfiles/claude.json", "{}");
    fs::create_dir(fixture.home.path().join(".claude")).unwrap();
    symlink(&link_target, fixture.home.path().join(".claude/settings.json")).unwrap();
    for (variable, path, expected_guard) in [
        ("CLAUDE_CONFIG_DIR", moved.join("settings.json"), json!("self")),
        ("CODEX_HOME", moved.join("config.toml"), json!("self")),
        ("GEMINI_CLI_HOME", moved.join(".gemini/trustedFolders.json"), json!("self")),
        ("GEMINI_CLI_SYSTEM_SETTINGS_PATH", moved.clone(), json!("self")),
        ("UNRELATED", link_target, json!("self")),
        ("UNRELATED", env!("CARGO_BIN_EXE_sidegate").into(), json!("self")),
        ("UNRELATED", moved.join("settings.json"), Value::Null),
        ("CLAUDE_CONFIG_DIR", moved.join("plans/a.md"), Value::Null),
    ] {
        let event = fixture.build_event(".", "Write", json!({"file_path": path}));
        let entry = fixture.get_entry("claude-code", &[(variable, &moved)], event).await;
        assert_eq!(entry["guard"], expected_guard, "{variable} {}", path.display());
    }
}

/// `.ci/hosts` checks that the real hosts offer nothing that `tools.json` lacks.
#[test]
fn every_tool_that_a_host_offers_is_in_the_tool_table() {
    let hosts: BTreeMap<String, BTreeMap<String, String>> =
        serde_json::from_str(include_str!("../../hosts/tools.json")).unwrap();
    let tools = Tools::default();
    for name in hosts.values().flat_map(BTreeMap::keys) {
        let description = tools.describe(name);
        assert!(
            description.kind != ToolKind::Other || description.get_activity().is_some(),
            "{name}"
        );
    }
}
