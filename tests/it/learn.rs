//! `sidegate learn`, and the `observe` setting of an agent.

use serde_json::{Value, json};

use crate::harness::{Control, Home, Sidecar, call, eventually};

const STARTER_POLICY: &str = include_str!("../../deploy/policies/coding-agent.yaml");
const TIMESTAMP: &str = "2027-01-08T10:00:00Z";

fn format_lines(records: impl IntoIterator<Item = Value>) -> String {
    records.into_iter().map(|record| format!("{record}\n")).collect()
}

/// A journal entry with the verdict `ask`, and with `fields` in place of the defaults.
fn build_entry(mut fields: Value) -> Value {
    let defaults = json!({
        "time": TIMESTAMP, "decision_id": rand::random::<u64>().to_string(), "sidecar": "s",
        "sidecar_id": "s", "revision": 1, "agent": "coder", "session": "s", "user": "",
        "tool": "Bash", "server": "", "args": {}, "cwd": "/ws/app", "home": "/home/u",
        "cost_usd": 0, "mode": "default", "masked": false, "cut": false, "verdict": "ask",
        "source": "rule", "reason": "",
    });
    for (key, value) in defaults.as_object().unwrap() {
        fields.as_object_mut().unwrap().entry(key).or_insert(value.clone());
    }
    fields
}

fn build_command_entry(command: &str) -> Value {
    build_entry(json!({"args": {"command": command}}))
}

fn create_home(policy: &str, entries: impl IntoIterator<Item = Value>) -> Home {
    Home::with(&[("policy.yaml", policy), ("journal.jsonl", &format_lines(entries))])
}

fn learn_from_journal(home: &Home, flags: &[&str]) -> Value {
    let args = ["learn", "--json", "--policy", "policy.yaml", "--journal", "journal.jsonl"];
    home.run(&[&args, flags].concat()).json()
}

/// The proposed patterns, sorted.
fn list_patterns(report: &Value) -> Vec<&str> {
    let proposals = report["proposals"].as_array().unwrap().iter();
    let rules = proposals.flat_map(|proposal| proposal["rules"].as_array().unwrap());
    let mut patterns: Vec<_> = rules.map(|it| it["rule"]["pattern"].as_str().unwrap()).collect();
    patterns.sort();
    patterns
}

fn get_verdict(home: &Home, agent: &str, call: &str) -> Value {
    let flags = ["--policy", "policy.yaml", "--json", "--cwd", "/ws/app", "--home", "/home/u"];
    home.run(&[&["check", call, "--agent", agent][..], &flags].concat()).json()["verdict"].clone()
}

#[test]
fn apply_adds_the_narrowest_rules_to_the_starter_policy() {
    let commands = [
        "git push origin a",
        "git push origin b",
        "cargo test && git push origin b",
        "python3 tools/report.py",
        "curl https://api.example.com/status",
        "cat /srv/docs/a.md",
        "cat /srv/docs/b.md",
        "ls",
    ];
    let home = create_home(STARTER_POLICY, commands.map(build_command_entry));
    let report = learn_from_journal(&home, &[]);
    let expected = [
        "bash:git push origin *",
        "bash:python3 tools/report.py",
        "fetch:api.example.com",
        "read:/srv/docs/*",
    ];
    assert_eq!(list_patterns(&report), expected);
    assert_eq!(report["causes"][0]["prompt_count"], 3);
    assert_eq!(report["proposals"][0]["removed_prompt_count"], 3);
    assert_eq!([&report["prompt_count"], &report["removed_prompt_count"]], [7, 7]);
    assert_eq!(home.read("policy.yaml"), STARTER_POLICY);
    assert_eq!(list_patterns(&learn_from_journal(&home, &["--max-rules", "1"])), expected[..1]);
    assert_eq!(list_patterns(&learn_from_journal(&home, &["--only", expected[2]])), [expected[2]]);
    let local = learn_from_journal(&home, &["--exclude-effect", "remote_write"]);
    assert_eq!(list_patterns(&local), expected[1..]);

    assert_eq!(learn_from_journal(&home, &["--apply"])["applied"], true);
    let edited = home.read("policy.yaml");
    let original_lines = edited.lines().filter(|line| !line.contains("agent_name: coder"));
    assert!(original_lines.eq(STARTER_POLICY.lines()), "{edited}");
    assert_eq!(learn_from_journal(&home, &[])["prompt_count"], 0);
    for (agent, call, expected) in [
        ("coder", "bash:git push origin c", "allow"),
        ("other", "bash:git push origin c", "ask"),
        ("coder", "bash:git push origin --delete c", "ask"),
        ("coder", "bash:git push origin c --force", "deny"),
        ("coder", "write:/srv/docs/a.md", "ask"),
        ("coder", "read:/srv/docs/.env", "ask"),
    ] {
        assert_eq!(get_verdict(&home, agent, call), expected, "{agent}: {call}");
    }
}

#[test]
fn unsafe_and_explicitly_asked_calls_are_never_proposed() {
    let commands = [
        "git reset --hard",
        "git push origin a && rm -rf src",
        "gh auth token",
        "sudo make install",
        "cat .env",
        "git commit --no-verify -m x",
        "echo x > .github/workflows/ci.yml",
        "python3 - <<'END'\nprint(1)\nEND",
        "ls /home/u",
        "deployctl [masked]",
        "$TOOL run",
    ];
    let others = [
        json!({"args": {"command": "npm publish"}, "verdict": "deny"}),
        json!({"args": {"command": "npm publish"}}),
        json!({"args": {"command": "gh pr merge 1"}, "cut": true}),
        json!({"tool": "request_permissions"}),
        json!({"tool": "*"}),
        json!({"tool": "query", "server": "*"}),
    ];
    let entries = commands.map(build_command_entry).into_iter().chain(others.map(build_entry));
    let home = create_home(STARTER_POLICY, entries);
    let report = learn_from_journal(&home, &["--apply"]);
    assert_eq!(list_patterns(&report), [""; 0]);
    assert_eq!([&report["prompt_count"], &report["denied_call_count"]], [16, 1]);
    assert_eq!(home.read("policy.yaml"), STARTER_POLICY);
}

#[test]
fn rule_that_would_cover_a_denied_call_is_replaced_by_exact_rules() {
    let denied = json!({"args": {"command": "git push origin main"}, "verdict": "deny"});
    let entries = ["git push origin a", "git push origin b"].map(build_command_entry);
    let home = create_home(STARTER_POLICY, entries.into_iter().chain([build_entry(denied)]));
    let expected = ["bash:git push origin a", "bash:git push origin b"];
    assert_eq!(list_patterns(&learn_from_journal(&home, &[])), expected);
}

#[test]
fn rules_are_inserted_into_a_json_list() {
    let policy = "{\"rules\": [\n  // Comment\n  {\"command\": \"*\", \"action\": \"ask\"}\n]}\n";
    let home = create_home("{}", [build_command_entry("git push")]);
    home.write("p.json", policy);
    home.run(&["learn", "--journal", "journal.jsonl", "--policy", "p.json", "--apply"]);
    let edited = home.read("p.json");
    let (inserted, original): (Vec<_>, Vec<_>) = edited.lines().partition(|it| it.contains("push"));
    assert_eq!((inserted.len(), original), (1, policy.lines().collect()));
    assert!(edited.contains("\"allow\"},\n  // Comment"), "{edited}");
}

#[test]
fn service_agents_get_least_privilege_lists() {
    let policy = "# Agents\nagents:\n  billing: {observe: true}\n  support:\n    allow: [{tool: 'tickets.*'}]\n";
    let entries = [
        json!({"agent": "billing", "tool": "refund", "server": "payments", "verdict": "allow"}),
        json!({"agent": "billing", "tool": "export", "verdict": "deny"}),
        json!({"agent": "billing", "tool": "*", "verdict": "allow"}),
        json!({"agent": "support", "tool": "tickets.read", "verdict": "allow"}),
        json!({"agent": "support", "tool": "refund", "verdict": "allow"}),
        json!({"agent": "unlisted", "tool": "search", "verdict": "allow"}),
        json!({"args": {"command": "ls"}, "verdict": "allow"}),
    ];
    let home = create_home(policy, entries.map(build_entry));
    let report = learn_from_journal(&home, &["--apply"]);
    let expected = json!([
        {"agent": "billing", "allow": [{"tool": "refund", "server": "payments"}], "omitted_tools": ["*", "export"]},
        {"agent": "support", "allow": [{"tool": "tickets.read"}], "omitted_tools": []},
        {"agent": "unlisted", "allow": [{"tool": "search"}], "omitted_tools": []},
    ]);
    assert_eq!((&report["lists"], &report["newly_denied_call_count"]), (&expected, &json!(2)));
    assert!(home.read("policy.yaml").starts_with("# Agents\nagents:\n  billing: {observe: true"));
    assert_eq!(get_verdict(&home, "support", "tickets.read"), "allow");
    assert_eq!(get_verdict(&home, "support", "tickets.close"), "deny");
    assert_eq!(learn_from_journal(&home, &[])["lists"], json!([]));
}

#[tokio::test]
async fn control_plane_journal_is_read_without_calls_that_an_approver_denied() {
    let control = Control::start(&[]).await;
    control.run(&["permissions", "ask", "*"]);
    control.admin.put("/v1/agents/observed/settings", json!({"observe": true})).await;
    let sidecar = control.sidecar(&[], &[]).await;
    let observed = sidecar.try_decide(call("observed", "search")).await.unwrap();
    assert!(
        observed.approval.is_none() && observed.reason.contains("would be ask"),
        "{observed:?}"
    );
    let approval = sidecar.try_decide(call("bot", "wipe")).await.unwrap().approval.unwrap();
    control.run(&["approvals", "deny", &approval.id]);
    let get_report = || control.run(&["learn", "--json"]).json();
    eventually("both journal entries", async || get_report()["prompt_count"] == 2).await;
    assert_eq!(list_patterns(&get_report()), ["tool:search"]);
}

#[tokio::test]
async fn observed_call_keeps_the_hosts_own_prompt() {
    let policy = "{rules: [{command: git push *, action: deny}], agents: {coder: {observe: true}}}";
    let sidecar = Sidecar::on_policy(policy, &[]).await;
    let home = Home::new();
    for (command, expects_grant) in [("ls", true), ("git push", false)] {
        let event = json!({"tool_name": "Bash", "tool_input": {"command": command}});
        let input = std::fs::File::open(home.write("event.json", event.to_string())).unwrap();
        let flags =
            ["--agent", "coder", "--grant", "--timeout", "30s", "--sidecar", &sidecar.address];
        let output =
            home.command(&["hook", "claude-code"]).args(flags).stdin(input).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        assert_eq!(!output.stdout.is_empty(), expects_grant, "{output:?}");
    }
}

#[test]
fn later_file_cannot_set_observe() {
    let later = "agents: {coder: {observe: true}}";
    let home = Home::with(&[("company.yaml", STARTER_POLICY), ("later.yaml", later)]);
    let output = home.run(&["validate", "company.yaml", "later.yaml"]);
    assert!(
        output.code != 0 && format!("{output:?}").contains("only the first file"),
        "{output:?}"
    );
}

fn learn_from_transcripts(host: &str, files: &[(&str, &str)]) -> (Value, String) {
    let output = Home::with(files).run(&["learn", "--json", "--transcripts", host]);
    (output.json(), output.stderr)
}

#[test]
fn claude_code_transcripts_are_read() {
    let build_record = |cwd: &str, block: Value| json!({"sessionId": "s", "cwd": cwd, "timestamp": TIMESTAMP, "message": {"content": [block]}});
    let build_use = |cwd: &str, id: &str, name: &str, input: Value| {
        build_record(cwd, json!({"type": "tool_use", "id": id, "name": name, "input": input}))
    };
    let rejection = json!({"type": "tool_result", "tool_use_id": "2", "content": "The user doesn't want to proceed with this tool use."});
    let secret_command = "curl -H 'Authorization: Bearer abcdef0123456789abcd' -d x $URL";
    let session = format_lines([
        build_use("/ws/app", "1", "Bash", json!({"command": "git push"})),
        build_use("/ws/app", "2", "Bash", json!({"command": "npm publish"})),
        build_record("/ws/app", rejection),
        build_use("/ws/app", "3", "mcp__docs__search", json!({})),
        build_use("/ws/app", "4", "Bash", json!({"command": secret_command})),
    ]);
    let read = build_use("/ws/app/src", "5", "Read", json!({"file_path": "/ws/app/a.md"}));
    let (report, stderr) = learn_from_transcripts(
        "claude-code",
        &[
            (".claude/projects/p/s.jsonl", &session),
            (".claude/projects/p/resumed.jsonl", &format!("{session}{{\"truncated")),
            (".claude/projects/p/s/subagents/agent-1.jsonl", &format_lines([read])),
        ],
    );
    assert_eq!(list_patterns(&report), ["bash:git push", "tool:search"]);
    assert_eq!([&report["call_count"], &report["prompt_count"]], [5, 4]);
    assert!(!report.to_string().contains("abcdef0123456789abcd"), "{report}");
    assert!(stderr.contains("skipped 1 line"), "{stderr}");
}

#[test]
fn codex_transcripts_are_read() {
    let build_record = |kind: &str, payload: Value| json!({"timestamp": TIMESTAMP, "type": kind, "payload": payload});
    let build_call = |id: &str, namespace: Option<&str>, name: &str, arguments: Value| {
        let payload = json!({"type": "function_call", "call_id": id, "namespace": namespace, "name": name, "arguments": arguments.to_string()});
        build_record("response_item", payload)
    };
    let build_execution = |id: &str, script: &str, status: &str| {
        let item = json!({"type": "CommandExecution", "id": id, "command": ["/bin/bash", "-lc", script], "cwd": "file:///ws/app", "status": status});
        build_record("event_msg", json!({"type": "item_completed", "item": item}))
    };
    let patch = "*** Begin Patch\n*** Add File: /srv/notes/a.md\n+x\n*** End Patch";
    let rollout = format_lines([
        build_record("session_meta", json!({"id": "s", "cwd": "/ws/app"})),
        build_call("1", None, "exec_command", json!({"cmd": "git push"})),
        build_execution("1", "git push", "completed"),
        build_call("2", None, "exec_command", json!({"cmd": "cat ../a.md", "workdir": "src"})),
        build_call("3", None, "write_stdin", json!({"chars": "y"})),
        build_call("4", Some("collaboration"), "list_agents", json!({})),
        build_call("5", Some("mcp__docs"), "search", json!({})),
        build_execution("exec-1", "python3 a.py", "completed"),
        build_execution("exec-2", "npm publish", "declined"),
        build_record(
            "response_item",
            json!({"type": "custom_tool_call", "call_id": "6", "name": "apply_patch", "input": patch}),
        ),
    ]);
    let (report, _) = learn_from_transcripts(
        "codex",
        &[(".codex/sessions/2027/01/08/rollout-1.jsonl", &rollout)],
    );
    let expected = ["bash:git push", "bash:python3 a.py", "tool:search", "write:/srv/notes/a.md"];
    assert_eq!(list_patterns(&report), expected);
    assert_eq!([&report["call_count"], &report["prompt_count"]], [7, 5]);
}

#[test]
fn gemini_transcripts_are_read() {
    let build_message = |id: &str, name: &str, args: Value, status: &str| json!({"type": "gemini", "toolCalls": [{"id": id, "name": name, "args": args, "status": status, "timestamp": TIMESTAMP}]});
    let build_command = |id: &str, command: &str, status: &str| {
        build_message(id, "run_shell_command", json!({"command": command}), status)
    };
    let session = format_lines([
        json!({"sessionId": "s"}),
        build_command("1", "git push", "scheduled"),
        build_command("1", "git push", "success"),
        build_command("2", "npm publish", "scheduled"),
        build_command("2", "npm publish", "cancelled"),
        build_message("3", "read_file", json!({"file_path": "src/a.rs"}), "success"),
    ]);
    let messages = [build_message("4", "mcp_docs_search", json!({}), "success")];
    let (report, _) = learn_from_transcripts(
        "gemini",
        &[
            (".gemini/tmp/app/.project_root", "/ws/app"),
            (".gemini/tmp/app/chats/session-1.jsonl", &session),
            (
                ".gemini/tmp/app/chats/session-0.json",
                &format!("{:#}", json!({"messages": messages})),
            ),
        ],
    );
    assert_eq!(list_patterns(&report), ["bash:git push", "tool:search"]);
    assert_eq!([&report["call_count"], &report["prompt_count"]], [4, 3]);
}
