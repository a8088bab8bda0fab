//! `apply`, `export`, `history` and `rollback`, as typed at a terminal.

use std::io::{BufRead, BufReader, Write};

use serde_json::{Value, json};
use sidegate::proto::Verdict;

use crate::{
    harness::{Control, Home, Ran},
    rest::each,
};

fn try_apply(control: &Control, file: &str, content: &str, flags: &[&str]) -> Ran {
    control.process.home.write(file, content);
    control.run(&[&["apply", file], flags].concat())
}

fn apply(control: &Control, file: &str, content: &str) -> Ran {
    let ran = try_apply(control, file, content, &[]);
    assert_eq!(ran.code, 0, "{ran:?}");
    ran
}

fn state(control: &Control) -> Value {
    control.run(&["export", "--json"]).json()
}

#[tokio::test]
async fn an_applied_policy_and_a_quarantine_are_enforced_when_the_command_returns() {
    let control = Control::start(&[]).await;
    let sidecar = control.sidecar(&["a"], &[]).await;
    for (command, verdict) in [
        (&["apply", "p.yaml"][..], Verdict::Deny),
        (&["agents", "quarantine", "a"], Verdict::Quarantine),
        (&["rollback", "0"], Verdict::Quarantine),
        (&["agents", "release", "a"], Verdict::Allow),
    ] {
        control.process.home.write("p.yaml", "patterns: {'bash:rm *': deny}");
        let ran = control.run(&[command, &["--wait", "60s"]].concat());
        assert!(ran.code == 0 && ran.stdout.contains("Enforced by 1 sidecar."), "{ran:?}");
        assert_eq!(sidecar.verdict("a", "bash:rm x").await, verdict, "{command:?}");
    }
}

#[tokio::test]
async fn a_file_and_a_script_manage_one_agent() {
    let control = Control::start(&[]).await;
    apply(
        &control,
        "p.yaml",
        "agents: {a: {mode: plan, workspace: /ws}, b: {mode: plan}, c: {mode: plan}}",
    );
    control.allow("a", &["x"]).await;
    control.admin.put("/v1/agents/c/settings", json!({"mode": "dont_ask"})).await;
    apply(&control, "p.yaml", "agents: {a: {workspace: /other}}");
    let lists = json!({"allow": [{"tool": "x"}], "deny": []});
    let with_workspace = json!({"allow": [{"tool": "x"}], "deny": [], "workspace": "/other"});
    assert_eq!(state(&control)["agents"], json!({"a": with_workspace, "c": {"mode": "dont_ask"}}));

    control.admin.put("/v1/agents/a/settings", json!({"workspace": "/drifted"})).await;
    apply(&control, "p.yaml", "agents: {a: {workspace: /other}}");
    assert_eq!(state(&control)["agents"]["a"], with_workspace);
    apply(&control, "p.yaml", "version: 1");
    assert_eq!(state(&control)["agents"]["a"], lists);
}

#[tokio::test]
async fn two_files_keep_each_others_entries() {
    let control = Control::start(&[]).await;
    let file = |own: &str, guard: &str| {
        format!(
            "{{name: {own}, default: ask, guards: {{{guard}: observe}}, arity: {{{own}: 2, both: 3}}, \
             tools: {{{own}: {{read_only: true}}}}, users: {{{own}: {{use: {own}}}}}, agents: {{a: {{use: {own}}}}}}}"
        )
    };
    apply(&control, "one.yaml", &file("one", "loops"));
    apply(&control, "two.yaml", &file("two", "secrets"));
    let both = state(&control);
    assert_eq!(
        (&both["use"], &both["agents"]["a"]["use"]),
        (&json!(["one", "two"]), &json!(["one", "two"]))
    );
    assert_eq!(both["guards"], json!({"loops": "observe", "secrets": "observe"}));

    let emptied = apply(&control, "one.yaml", "version: 1");
    assert!(
        emptied.stderr.contains("`arity: both` of the settings stays, since two.yaml"),
        "{emptied:?}"
    );
    let alone = Control::start(&[]).await;
    apply(&alone, "two.yaml", &file("two", "secrets"));
    assert_eq!(state(&control), state(&alone));

    let taken = apply(&control, "one.yaml", "arity: {both: 1}");
    assert!(
        taken.stderr.contains("replaces `arity: both` of the settings, which two.yaml set"),
        "{taken:?}"
    );
}

#[tokio::test]
async fn one_file_does_not_replace_the_policy_of_another_unasked() {
    let control = Control::start(&[]).await;
    apply(&control, "one.yaml", "patterns: {'bash:rm *': deny}");
    let (before, other) = (state(&control), "patterns: {'bash:ls *': allow}");
    let refused = try_apply(&control, "two.yaml", other, &[]);
    assert!(
        refused.code == 1 && refused.stderr.contains("\"main\", which one.yaml set"),
        "{refused:?}"
    );
    assert_eq!(state(&control), before);
    assert_eq!(try_apply(&control, "two.yaml", other, &["--owner", "one.yaml"]).code, 0);
    assert_eq!(try_apply(&control, "two.yaml", "default: deny", &["--force"]).code, 0);
    assert_eq!(state(&control)["policies"], json!([{"name": "main", "default": "deny"}]));
}

#[tokio::test]
async fn opening_a_closed_agent_needs_force() {
    let control = Control::start(&[]).await;
    apply(&control, "p.yaml", "agents: {a: {allow: [{tool: x}]}}");
    let before = state(&control);
    for opening in
        ["agents: {a: {allow: []}}", "agents: {a: {mode: plan}}", "agents: {renamed: {}}"]
    {
        let refused = try_apply(&control, "p.yaml", opening, &[]);
        assert!(refused.code == 1 && refused.stderr.contains("would open a,"), "{refused:?}");
        let preview = try_apply(&control, "p.yaml", opening, &["--dry-run"]);
        assert!(preview.stdout.contains("\n-  - {\"tool\":\"x\"}\n"), "{preview:?}");
        assert!(preview.stderr.contains("needs --force"), "{preview:?}");
    }
    assert!(control.run(&["rollback", "0"]).stderr.contains("--force"));
    assert_eq!(state(&control), before);

    apply(&control, "p.yaml", "unknown_agents: deny");
    assert_eq!(control.run(&["rollback", "1"]).code, 0);
    assert_eq!(control.run(&["rollback", "0", "--force"]).code, 0);
    assert_eq!(state(&control)["agents"], json!({}));
}

#[tokio::test]
async fn a_file_that_does_not_compile_is_refused_with_its_line() {
    let control = Control::start(&[]).await;
    let own = "rules:\n  - {tool: x, action: deny}\n  - {when: '1 +', action: deny}\n";
    let named = "default: ask\nuse: [p, q]\npolicies:\n  - {name: p, default: ask}\n  - name: q\n    rules:\n      - {when: '1 +', action: deny}\n";
    let twice = "use: p\npolicies: [{name: p, default: deny}, {name: p, default: allow}]";
    for (content, shown) in [
        (own, "p.yaml:3:"),
        (named, "p.yaml:7:"),
        ("agents:\n  a:\n    use: [nope]\n", "p.yaml:3:"),
        ("agents:\n  a:\n    alow: []\n", "p.yaml:3:"),
        (twice, "twice"),
        ("", "empty"),
    ] {
        let refused = try_apply(&control, "p.yaml", content, &[]);
        assert!(refused.code == 1 && refused.stderr.contains(shown), "{content}\n{refused:?}");
    }
    assert_eq!(control.run(&["history", "--json"]).json(), json!([]));
}

#[tokio::test]
async fn an_export_applies_again_to_the_same_state() {
    let control = Control::start(&[]).await;
    let file = r#"{
        "patterns": {"bash:git *": "allow", "*": {"action": "ask", "description": "no: \"really\" #1"}},
        "policies": [{"name": "unused", "rules": [{"when": "args.n > 1", "action": "block"}]}],
        "guards": {"loops": "off"}, "unknown_agents": "deny", "users": {"007": {"use": "main"}},
        "agents": {"no": {"allow": [{"tool": "*", "server": "~"}]}, "null": {}, "日本-*": {"mode": "plan"}}
    }"#;
    assert!(apply(&control, "p.json", file).stderr.contains("\"unused\" decides nothing"));
    for (name, command) in [("all.yaml", &["export"][..]), ("all.json", &["export", "--json"])] {
        let exported = control.run(command).stdout;
        assert!(apply(&control, name, &exported).stdout.contains("No changes"));
        let fresh = Control::start(&[]).await;
        apply(&fresh, name, &exported);
        assert_eq!(state(&fresh), state(&control));
    }
}

#[tokio::test]
async fn a_large_export_comes_whole_with_its_hidden_characters_escaped() {
    let control = Control::start(&[]).await;
    let lists = json!({"allow": vec![json!({"tool": "日本語".repeat(200)}); 100]});
    let agents = Value::from_iter((0..20).map(|n| (format!("\"é{n}"), lists.clone())));
    let policies = json!([{"name": "p", "description": "a\u{202e}b", "default": "ask"}]);
    let file = json!({"version": 1, "policies": policies, "agents": agents});
    apply(&control, "p.json", &file.to_string());
    let exported = control.run(&["export", "--json"]);
    assert_eq!(exported.json(), file);
    assert!(!exported.stdout.contains('\u{202e}') && exported.stdout.ends_with("\n}}\n"));
}

#[test]
fn an_export_that_breaks_off_fails() {
    let head = "HTTP/1.1 200 OK\r\nconnection: close\r\n";
    for rest in ["transfer-encoding: chunked\r\n\r\n2\r\n{\n\r\n", "\r\n{\"version\":1,\n\"pol"] {
        let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        std::thread::spawn(move || {
            let (mut socket, _) = listener.accept().unwrap();
            BufReader::new(&socket).lines().find(|line| line.as_ref().unwrap().is_empty());
            write!(socket, "{head}{rest}").unwrap();
        });
        let home = Home::new();
        home.write("token", "any");
        let ran = home.run(&["export", "--json", "--control", &url, "--token-file", "token"]);
        assert!(ran.code != 0 && ran.stdout.starts_with('{'), "{ran:?}");
    }
}

#[tokio::test]
async fn a_rollback_is_a_commit_that_also_restores_who_owns_what() {
    let control = Control::start(&[]).await;
    apply(&control, "p.yaml", "{default: ask, agents: {a: {mode: plan}}}");
    let first = state(&control);
    apply(&control, "p.yaml", "agents: {b: {}}");
    let second = state(&control);
    assert!(control.run(&["rollback", "1", "--dry-run"]).stdout.contains("+mode: \"plan\""));
    assert_eq!(state(&control), second);
    assert_eq!(control.run(&["rollback", "1", "--json"]).json()["revision"], 3);
    assert_eq!(state(&control), first);
    apply(&control, "p.yaml", "agents: {b: {}}");
    assert_eq!(state(&control), second);

    let history = control.run(&["history", "--policy", "main", "--limit", "3", "--json"]).json();
    assert_eq!(
        each(&history, "summary"),
        ["apply p.yaml", "roll back to revision 1", "apply p.yaml"]
    );
    let shown = control.run(&["history", "2"]).stdout;
    assert!(shown.contains("by admin") && shown.contains("remove agent a\n"), "{shown}");
}

#[tokio::test]
async fn a_sidecar_on_files_is_released_through_its_folder() {
    let sidecar =
        crate::harness::Sidecar::on_policy("rules: [{tool: trap, action: quarantine}]", &[]).await;
    assert_eq!(sidecar.verdict("a", "trap").await, Verdict::Quarantine);
    let ran = sidecar.process.home.run(&["agents", "release", "a", "--data", "data"]);
    assert!(ran.code == 0 && ran.stdout.contains("Released a"), "{ran:?}");
    sidecar.comes_to(Verdict::Allow, "a", "other").await;
}

#[tokio::test]
async fn two_files_of_one_name_in_a_repository_do_not_undo_each_other() {
    let control = Control::start(&[]).await;
    control.process.home.write(".git/HEAD", "");
    for team in ["a", "b"] {
        apply(&control, &format!("{team}/policy.yaml"), &format!("{{name: {team}, default: ask}}"));
    }
    assert_eq!(state(&control)["use"], json!(["a", "b"]));
    apply(&control, "b/../a/policy.yaml", "version: 1");
    assert_eq!(state(&control)["use"], json!(["b"]));
}

#[tokio::test]
async fn a_dump_and_a_restore_say_that_they_leave_the_journal_out() {
    let control = Control::start(&[]).await;
    for command in [
        ["dump", "-", "--data", "data"],
        ["dump", "copy", "--data", "data"],
        ["restore", "copy", "--data", "new"],
    ] {
        let ran = control.run(&[&["control"][..], &command].concat());
        assert!(
            ran.code == 0 && ran.stderr.contains("journal") && !ran.stdout.contains("note:"),
            "{ran:?}"
        );
    }
}

#[tokio::test]
#[ignore = "needs git"]
async fn a_file_does_not_undo_the_one_at_its_path_in_another_repository() {
    let control = Control::start(&[]).await;
    let git = |words: &str| {
        let mut git = std::process::Command::new("git");
        git.args(["-c", "user.name=t", "-c", "user.email=t@example.com"]).args(words.split(' '));
        assert!(
            git.current_dir(control.process.home.path()).output().unwrap().status.success(),
            "{words}"
        );
    };
    let file = |agent: &str| format!("agents: {{{agent}: {{mode: plan}}}}");
    let is_refused = |folder: &str, from: &str| {
        let ran = try_apply(&control, &format!("{folder}/policy.yaml"), &file("other"), &[]);
        assert!(
            ran.code == 1 && ran.stderr.contains(from) && ran.stderr.contains("--owner"),
            "{ran:?}"
        );
        assert!(!ran.stderr.contains("hunter2"), "{ran:?}");
    };
    git("init one");
    git("init two");
    apply(&control, "one/policy.yaml", &file("new"));
    is_refused("two", "/one");

    // One repository stays itself as it gets a commit and a remote, and in every checkout.
    for (step, folder) in [
        ("-C one commit --allow-empty -m first", "one"),
        ("clone one copy", "copy"),
        ("-C one remote add origin https://ci:hunter2@git.example/Acme/one.git", "one"),
        ("-C two remote add origin git@git.example:acme/one", "two"),
    ] {
        git(step);
        apply(&control, &format!("{folder}/policy.yaml"), &file(folder));
        assert_eq!(state(&control)["agents"], json!({ folder: {"mode": "plan"} }), "{step}");
    }
    git("-C two remote set-url origin git@git.example:acme/two.git");
    is_refused("two", "acme/one");
    assert_eq!(try_apply(&control, "two/policy.yaml", &file("own"), &["--owner", "two"]).code, 0);
    assert_eq!(state(&control)["agents"].as_object().unwrap().len(), 2);

    assert_eq!(try_apply(&control, "two/policy.yaml", &file("moved"), &["--force"]).code, 0);
    apply(&control, "two/policy.yaml", &file("again"));
    is_refused("one", "acme/two");
}
