//! `sidegate hook`, run as a host runs it.

mod calls;

use std::{
    fs,
    io::Write,
    os::unix::fs::symlink,
    process::{Command, Stdio},
};

use serde_json::{Value, json};

use crate::harness::{Control, Home, Ran, Sidecar, eventually};

const HOSTS: [&str; 3] = ["claude-code", "codex", "gemini"];

const POLICY: &str = r#"
use: [company]
policies:
  - name: company
    rules:
      - {command: rm *, action: deny, description: nothing is deleted here}
      - {command: git push *, action: ask}
      - {command: nc *, action: quarantine}
      - {file_path: "*/vault/*", action: deny}
      - {network_host: evil.example, action: deny}
      - {tool: drop__table, server: my.db__eu, action: deny}
      - {tool: send, server: mail, action: deny}
"#;

fn bash(command: &str) -> Value {
    json!({"tool_name": "Bash", "tool_input": {"command": command}, "new_field": [1]})
}

fn hook(home: &Home, host: &str, address: &str, flags: &[&str], input: impl AsRef<[u8]>) -> Ran {
    feed(command(home, host, address).args(flags), input)
}

fn command(home: &Home, host: &str, address: &str) -> Command {
    let mut command = home.command(&["hook", host, "--sidecar", address]);
    command.env("SIDEGATE_TIMEOUT", "60s").env("SIDEGATE_AGENT", "coder");
    command
}

fn feed(command: &mut Command, input: impl AsRef<[u8]>) -> Ran {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    // It may refuse before it has read everything.
    child.stdin.take().unwrap().write_all(input.as_ref()).ok();
    child.wait_with_output().unwrap().into()
}

/// The decision and its reason, from where this host looks for them.
fn answer(host: &str, ran: &Ran) -> (String, String) {
    assert_eq!((ran.code, ran.stderr.as_str()), (0, ""));
    if ran.stdout.is_empty() {
        return ("silent".into(), String::new());
    }
    let fields = match host {
        "gemini" => ["/decision", "/reason"],
        _ => [
            "/hookSpecificOutput/permissionDecision",
            "/hookSpecificOutput/permissionDecisionReason",
        ],
    };
    fields.map(|field| ran.json().pointer(field).unwrap().as_str().unwrap().to_owned()).into()
}

fn ask(sidecar: &Sidecar, host: &str, flags: &[&str], event: &Value) -> (String, String) {
    answer(host, &hook(&sidecar.process.home, host, &sidecar.address, flags, event.to_string()))
}

#[track_caller]
fn assert_blocked(ran: &Ran, reason: &str) {
    assert!(ran.code == 2 && ran.stdout.is_empty() && ran.stderr.contains(reason), "{ran:?}");
}

#[tokio::test]
async fn each_host_is_answered_in_its_own_words() {
    let sidecar = Sidecar::on_policy(POLICY, &[]).await;
    for (host, flags, command, expected, reason) in [
        ("claude-code", &[][..], "ls", "silent", ""),
        ("claude-code", &["--grant"], "ls", "allow", "Sidegate"),
        ("claude-code", &["--grant"], "git push", "ask", "git push"),
        ("claude-code", &["--ask", "remote"], "git push", "deny", "No approver"),
        ("claude-code", &[], "rm a", "deny", "nothing is deleted here"),
        ("codex", &["--grant"], "ls", "silent", ""),
        ("codex", &["--ask", "local"], "git push", "deny", "No approver"),
        ("codex", &[], "rm a", "deny", "nothing is deleted here"),
        ("gemini", &[], "ls", "silent", ""),
        ("gemini", &[], "git push", "ask", "git push"),
        ("gemini", &["--ask", "remote"], "git push", "deny", "No approver"),
        ("gemini", &[], "rm a", "deny", "nothing is deleted here"),
        ("claude-code", &[], "nc a 1", "deny", ""),
        ("codex", &[], "ls", "deny", "quarantine"),
    ] {
        let (decision, why) = ask(&sidecar, host, flags, &bash(command));
        assert!(decision == expected && why.contains(reason), "{host} {command}: {decision} {why}");
    }
}

#[tokio::test]
async fn the_tools_of_each_host_are_judged_by_what_they_touch() {
    let sidecar = Sidecar::on_policy(POLICY, &[]).await;
    let patch = "*** Begin Patch\n*** Add File: vault/a\n+x\n*** End Patch";
    let mcp = |name, key: &str, value| json!({"tool_name": name, "tool_input": {}, key: value});
    let tool = |name, input| json!({"tool_name": name, "tool_input": input, "cwd": "/ws"});
    for (host, event) in [
        ("claude-code", tool("NotebookEdit", json!({"notebook_path": "vault/a.ipynb"}))),
        ("claude-code", tool("WebFetch", json!({"url": "https://evil.example/"}))),
        (
            "claude-code",
            mcp("mcp__my_db__eu__drop__table", "mcp_server", json!({"name": "my.db__eu"})),
        ),
        ("codex", mcp("mcp__mail__send", "mcp_server", json!(null))),
        ("codex", tool("apply_patch", json!({"command": patch}))),
        ("gemini", tool("run_shell_command", json!({"command": "cat a", "dir_path": "vault"}))),
        ("gemini", tool("web_fetch", json!({"prompt": "Sum up https://evil.example/a."}))),
        (
            "gemini",
            mcp(
                "mcp_mail_send",
                "mcp_context",
                json!({"server_name": "mail", "tool_name": "send"}),
            ),
        ),
    ] {
        assert_eq!(ask(&sidecar, host, &[], &event).0, "deny", "{event}");
    }
}

#[tokio::test]
async fn a_host_that_is_planning_can_still_search_write_its_plan_and_leave() {
    let sidecar = Sidecar::on_policy(POLICY, &[]).await;
    for (mode, tool, input, expected) in [
        ("plan", "Write", json!({"file_path": "src/main.rs"}), "deny"),
        ("plan", "Write", json!({"file_path": "plans/first.md"}), "silent"),
        ("plan", "Bash", json!({"command": "ls"}), "silent"),
        ("plan", "ExitPlanMode", json!({}), "silent"),
        ("dontAsk", "Bash", json!({"command": "git push"}), "deny"),
        ("bypassPermissions", "Bash", json!({"command": "git push"}), "ask"),
    ] {
        let event = json!({"permission_mode": mode, "tool_name": tool, "tool_input": input});
        assert_eq!(ask(&sidecar, "claude-code", &["--grant"], &event).0, expected, "{event}");
    }
}

#[tokio::test]
async fn symlinks_are_followed_but_a_workspace_may_sit_behind_one() {
    let disk = Home::new();
    disk.write("real/src/main.rs", "");
    fs::create_dir(disk.path().join("vault")).unwrap();
    for (link, target) in
        [("door", "real"), ("real/docs", "../vault"), ("real/notes", ".env"), ("real/up", "..")]
    {
        symlink(target, disk.path().join(link)).unwrap();
    }
    let door = disk.path().join("door");
    let policy = format!("{POLICY}agents: {{coder: {{workspace: {}}}}}", door.display());
    let sidecar = Sidecar::on_policy(&policy, &[]).await;
    for (tool, input, expected) in [
        ("Edit", json!({"file_path": door.join("src/main.rs")}), "silent"),
        ("Bash", json!({"command": "cat src/main.rs > src/new.rs"}), "silent"),
        ("Write", json!({"file_path": "docs/new/file"}), "deny"),
        ("Bash", json!({"command": "cd docs && echo hi > new"}), "deny"),
        ("Read", json!({"file_path": "notes"}), "ask"),
        ("Bash", json!({"command": "cat notes"}), "ask"),
        ("Read", json!({"file_path": "up/other"}), "ask"),
        ("Bash", json!({"command": "cd up && make"}), "ask"),
    ] {
        let event = json!({"cwd": door, "tool_name": tool, "tool_input": input});
        assert_eq!(ask(&sidecar, "claude-code", &[], &event).0, expected, "{event}");
    }
    for host in ["claude-code", "codex"] {
        for (chosen_by_the_agent, expected) in [("src", "silent"), ("docs", "deny")] {
            let mut event = bash("touch new");
            event["cwd"] = json!(door.join(chosen_by_the_agent));
            let mut hook = command(&disk, host, &sidecar.address);
            hook.current_dir(&door).env("CLAUDE_PROJECT_DIR", &door);
            assert_eq!(answer(host, &feed(&mut hook, event.to_string())).0, expected, "{event}");
        }
    }
}

#[tokio::test]
async fn a_sidecar_that_is_not_ready_hanging_or_down_stops_the_tool() {
    let mut sidecar = Sidecar::following("unix:no-control-plane", "token", &[]).await;
    let home = Home::new();
    let refuses = |sidecar: &Sidecar, flags: &[&str]| {
        for host in HOSTS {
            let ran = hook(&home, host, &sidecar.address, flags, bash("ls").to_string());
            assert_blocked(&ran, "sidecar");
        }
    };
    refuses(&sidecar, &[]);
    sidecar.process.signal("STOP");
    refuses(&sidecar, &["--timeout", "100ms"]);
    sidecar.process.kill();
    refuses(&sidecar, &[]);
}

#[tokio::test]
async fn bad_input_and_bad_flags_stop_the_tool() {
    let sidecar = Sidecar::on_policy(POLICY, &[]).await;
    let (home, address) = (&sidecar.process.home, &sidecar.address);
    let huge = |bytes| bash(&"a".repeat(bytes)).to_string();
    let (over_a_call, over_an_event) = (huge(5 << 20), huge(9 << 20));
    for (input, reason) in [
        (&b""[..], "is not a"),
        (b"\xff", "UTF-8"),
        (br#"{"tool_name": "Bash"}"#, "tool_input"),
        (br#"{"tool_name": "a", "tool_name": "b", "tool_input": {}}"#, "duplicate"),
        (br#"{"tool_name": "a", "tool_input": {"b": 1, "b": 2}}"#, "refused"),
        (br#"{"tool_name": "", "tool_input": {}}"#, "refused"),
        (br#"{"hook_event_name": "Stop", "tool_name": "a", "tool_input": {}}"#, "this is Stop"),
        (over_a_call.as_bytes(), "over the limit"),
        (over_an_event.as_bytes(), "over the limit"),
    ] {
        HOSTS
            .iter()
            .for_each(|host| assert_blocked(&hook(home, host, address, &[], input), reason));
    }
    let input = bash("ls").to_string();
    assert_blocked(&hook(home, "cursor", address, &[], &input), "cursor");
    assert_blocked(&hook(home, "codex", "nowhere", &[], &input), "HOST:PORT");
    assert_blocked(&hook(home, "codex", address, &["--wait", "soon"], &input), "--wait");
    let saved_on_windows = hook(home, "codex", address, &[], format!("\u{feff}{input}\r\n"));
    assert_eq!(answer("codex", &saved_on_windows).0, "silent");
}

#[test]
fn input_that_never_ends_stops_the_tool() {
    let home = Home::new();
    let mut command =
        home.command(&["hook", "codex", "--sidecar", "unix:none", "--timeout", "1ms"]);
    let (input, _never_closed) = std::io::pipe().unwrap();
    assert_blocked(&command.stdin(input).output().unwrap().into(), "standard input");
}

#[tokio::test]
async fn prompt_shows_command_that_removes_the_ask() {
    let policy = include_str!("../../deploy/policies/coding-agent.yaml");
    let sidecar = Sidecar::on_policy(policy, &["--journal", "journal.jsonl"]).await;
    let home = &sidecar.process.home;
    for (host, shell_command) in [
        ("claude-code", "git push origin main"),
        ("gemini", "cd src && python3 tool.py 2>&1 | tail"),
        ("codex", "curl https://example.com/a"),
    ] {
        let mut event = bash(shell_command);
        event["cwd"] = home.path().to_str().into();
        let output = hook(home, host, &sidecar.address, &[], event.to_string());
        let (_, reason) = answer(host, &output);
        assert_eq!(output.json()["systemMessage"] == reason, host == "gemini");
        let (_, arguments) = reason.split_once("can run: sidegate ").expect(&reason);
        let arguments = shlex::split(arguments).unwrap();
        let edit = home.run(&arguments.iter().map(String::as_str).collect::<Vec<_>>());
        assert_eq!(edit.code, 0, "{edit:?}");
        eventually("the policy reload", async || ask(&sidecar, host, &[], &event).0 == "silent")
            .await;
    }
    assert_eq!(ask(&sidecar, "claude-code", &[], &bash("git push -d origin main")).0, "ask");
    let subagent = json!({"tool_name": "invoke_agent", "tool_input": {}});
    let asking_sidecar = Sidecar::on_policy("patterns: {}", &[]).await;
    assert_eq!(ask(&asking_sidecar, "gemini", &[], &subagent).0, "deny");
    let (_, reason) = ask(&sidecar, "claude-code", &[], &bash("python3 -c 'print(1)'"));
    assert!(!reason.contains("sidegate permissions"), "{reason}");
    let journal = home.read("journal.jsonl");
    let first_entry: Value = serde_json::from_str(journal.lines().next().unwrap()).unwrap();
    assert_eq!(first_entry["effects"], json!(["remote_write"]));
}

#[tokio::test]
async fn an_ask_waits_for_an_approver_whose_answer_covers_one_call() {
    let (control, sidecar) = Control::asking("coder").await;
    let start = |host: &'static str, wait| {
        let mut hook = command(&sidecar.process.home, host, &sidecar.address);
        hook.args(["--ask", "remote", "--wait", wait]);
        tokio::task::spawn_blocking(move || answer(host, &feed(&mut hook, bash(host).to_string())))
    };
    for host in HOSTS {
        let (decision, reason) = start(host, "10ms").await.unwrap();
        let id = control.pending_approval().await;
        assert!(
            decision == "deny" && reason.contains(&format!("`sidegate approvals approve {id}`")),
            "{decision} {reason}"
        );
        let waiting = start(host, "60s");
        control.answer("approve").await;
        assert_eq!(waiting.await.unwrap().0, "silent");
        let waiting = start(host, "60s");
        control.answer("deny").await;
        let (decision, reason) = waiting.await.unwrap();
        assert!(decision == "deny" && reason.contains("my comment"), "{decision} {reason}");
    }
    assert_eq!(ask(&sidecar, "claude-code", &[], &bash("ls")).0, "ask");
    assert_eq!(control.pending_approvals().await, [""; 0]);
}
