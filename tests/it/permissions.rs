//! The `permissions` command.

use std::{
    fs,
    os::unix::fs::{PermissionsExt, symlink},
};

use jiff::Timestamp;
use serde::Deserialize;
use sidegate::{
    engine::Gate,
    format::{self, Source},
    policy::{Call, Verdict},
    proto,
};

use crate::harness::{Control, Home, Ran};

fn edit(home: &Home, file: &str, args: &[&str]) -> Ran {
    home.run(&[&["permissions"], args, &["--policy", file]].concat())
}

fn verdict(home: &Home, agent: &str, call: &str) -> Verdict {
    let snapshot = format::load(&[home.path().join("p.yaml")]).unwrap();
    let call = Call { agent: agent.into(), ..Call::from_shorthand(call) };
    Gate::default().decide(&snapshot, &call, Timestamp::now()).unwrap().verdict
}

#[test]
fn an_edit_changes_only_its_own_lines() {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Case {
        file: String,
        before: Option<String>,
        run: Vec<Vec<String>>,
        after: String,
    }
    let cases: Vec<Case> = Source::read("tests/cases/edits.yaml").unwrap().parse().unwrap();
    let mut wrong = String::new();
    for Case { file, before, run, after } in cases {
        let home = Home::with(&Vec::from_iter(before.as_deref().map(|text| (&*file, text))));
        for args in &run {
            let ran = edit(&home, &file, &args.iter().map(String::as_str).collect::<Vec<_>>());
            if ran.code != 0 {
                wrong += &ran.stderr;
            }
        }
        if home.read(&file) != after {
            wrong += &format!("{run:?} gave\n{}\nnot\n{after}\n", home.read(&file));
        }
    }
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn a_first_policy_says_that_unmatched_calls_ask() {
    let home = Home::new();
    let ran = edit(&home, "p.yaml", &["allow", "bash:git *"]);
    assert!(ran.stderr.contains("every call that matches no rule gets `ask`"), "{ran:?}");
    assert_eq!(verdict(&home, "a", "bash:git status"), Verdict::Allow);
    assert_eq!(verdict(&home, "a", "bash:ls"), Verdict::Ask);
    assert_eq!(edit(&home, "p.yaml", &["deny", "bash:rm *"]).stderr, "");
}

#[test]
fn a_policy_made_beside_others_leaves_other_calls_as_they_were() {
    let home = Home::with(&[("p.yaml", "rules: [{tool: drop, action: deny}]\n")]);
    assert!(edit(&home, "p.yaml", &["deny", "wipe"]).stderr.contains("is new"));
    assert!(edit(&home, "p.yaml", &["allow", "drop"]).stderr.contains("does not lift"));
    let verdicts = ["wipe", "drop", "search"].map(|tool| verdict(&home, "a", tool));
    assert_eq!(verdicts, [Verdict::Deny, Verdict::Deny, Verdict::Allow]);
}

#[test]
fn an_agents_rule_is_an_exception_for_that_agent_alone() {
    let home = Home::with(&[("p.yaml", "patterns: {deploy: deny}")]);
    assert_eq!(edit(&home, "p.yaml", &["allow", "deploy", "--agent", "releaser"]).code, 0);
    let verdicts = |tool| ["releaser", "other", ""].map(|agent| verdict(&home, agent, tool));
    assert_eq!(verdicts("deploy"), [Verdict::Allow, Verdict::Deny, Verdict::Deny]);
    assert_eq!(verdicts("search"), [Verdict::Ask; 3]);
    let listed = |agent| edit(&home, "p.yaml", &["list", "--agent", agent]).stdout;
    assert!(listed("releaser").contains("allow") && !listed("other").contains("allow"));
    assert_eq!(edit(&home, "p.yaml", &["reset", "--yes", "--agent", "releaser"]).code, 0);
    assert_eq!(verdicts("deploy"), [Verdict::Deny; 3]);
}

#[test]
fn a_refused_edit_leaves_the_file_as_it_was() {
    let two = "use: [a, b]\npolicies: [{name: a, patterns: {}}, {name: b, patterns: {}}]\n";
    let shared = "use: [a, b]\npolicies:\n- name: a\n  patterns: &p\n    x: deny\n- {name: b, patterns: *p}\n";
    let other = fs::canonicalize("deploy/policies/example.yaml").unwrap();
    let one = "patterns: {x: deny}\n";
    for (text, args, says) in [
        (one, &["deny", "bash:(", "--regex"][..], "nothing was changed"),
        (one, &["deny", "fetch:https://a.test/x"], "nothing was changed"),
        (one, &["deny", "“bash:rm *”"], "quotes"),
        (one, &["deny", " "], "empty"),
        (one, &["remove", "y"], "no rule `y`"),
        (one, &["remove", "x", "--agent", "a"], "no rule `x` for a"),
        (one, &["reset"], "--yes"),
        (two, &["deny", "x"], "--in NAME"),
        (
            "{order: strictest, rules: []}",
            &["import-rules", other.to_str().unwrap()],
            "same `order`",
        ),
        (shared, &["allow", "x", "--in", "a"], "anchor"),
        ("rules: []", &["deny", "x", "--in", "main"], "first match"),
        ("patterns: {x: dney}", &["deny", "y"], "`deny`?"),
    ] {
        let home = Home::with(&[("p.yaml", text)]);
        let ran = edit(&home, "p.yaml", args);
        assert!(ran.code == 1 && ran.stderr.contains(says), "{args:?}: {}", ran.stderr);
        assert_eq!(home.read("p.yaml"), text);
        assert_eq!(fs::read_dir(home.path()).unwrap().count(), 1);
    }
}

#[test]
fn an_export_imports_as_the_same_rules() {
    let text = "patterns:\n  a: deny\n  'bash:x|y': {action: allow, is_regex: true, priority: -2, agent_name: b}\n";
    let home = Home::with(&[
        ("old.yaml", text),
        ("theirs.json", r#"[{"pattern": "a", "action": "ask"}]"#),
    ]);
    fs::write(home.path().join("rules.json"), edit(&home, "old.yaml", &["export"]).stdout).unwrap();
    for _ in 0..2 {
        assert_eq!(edit(&home, "p.yaml", &["import-rules", "rules.json"]).code, 0);
        assert_eq!(format::parse("p.yaml", &home.read("p.yaml")), format::parse("p.yaml", text));
    }
    assert_eq!(edit(&home, "p.yaml", &["import-rules", "theirs.json"]).code, 0);
    assert_eq!(verdict(&home, "", "a"), Verdict::Ask);
}

#[test]
fn edits_at_once_all_land_and_keep_the_link_and_the_mode() {
    let home = Home::with(&[("real/p.yaml", "patterns: {'*': allow}\n")]);
    let real = home.path().join("real/p.yaml");
    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&real, home.path().join("p.yaml")).unwrap();
    let tools = ["a", "b", "c", "d", "e", "f"];
    std::thread::scope(|threads| {
        for tool in &tools {
            threads.spawn(|| assert_eq!(edit(&home, "p.yaml", &["deny", tool]).code, 0));
        }
    });
    assert_eq!(tools.map(|tool| verdict(&home, "", tool)), [Verdict::Deny; 6]);
    assert!(home.path().join("p.yaml").is_symlink());
    assert_eq!(fs::metadata(real).unwrap().permissions().mode() & 0o777, 0o640);
}

#[tokio::test]
async fn edits_on_the_control_plane_reach_a_sidecar() {
    use proto::Verdict::{Allow, Ask, Deny};
    let control = Control::start(&[]).await;
    let sidecar = control.sidecar(&[], &[]).await;
    let edit = |args: &[&str]| {
        let ran = control.run(&[&["permissions"], args, &["--wait=60s"]].concat());
        assert_eq!(ran.code, 0, "{ran:?}");
        ran
    };
    assert!(edit(&["deny", "deploy"]).stderr.contains("no rule gets `ask`"));
    edit(&["allow", "deploy", "--agent", "releaser"]);
    assert_eq!(sidecar.verdict("releaser", "deploy").await, Allow);
    assert_eq!(sidecar.verdict("other", "deploy").await, Deny);
    assert_eq!(sidecar.verdict("other", "search").await, Ask);

    assert_eq!(control.run(&["permissions", "deny", "bash:(", "--regex"]).code, 1);
    edit(&["remove", "deploy"]);
    assert_eq!(sidecar.verdict("other", "deploy").await, Ask);
    let listed = edit(&["list", "--json"]).json();
    let rule =
        r#"[{"pattern":"deploy","agent_name":"releaser","action":"allow","policy":"permissions"}]"#;
    assert_eq!(listed.to_string(), rule);
}

#[tokio::test]
async fn racing_edits_of_a_fleet_lose_no_rule_and_change_no_other_verdict() {
    let control = Control::start(&[]).await;
    control.allow("bot", &["*"]).await;
    let tools = ["a", "b", "c", "d"];
    let deny = |tool| control.run(&["permissions", "deny", tool]).code == 0;
    let landed = std::thread::scope(|threads| {
        tools.map(|tool| threads.spawn(move || deny(tool))).map(|thread| thread.join().unwrap())
    });
    assert!(landed.contains(&true));
    let sidecar = control.sidecar(&[], &[]).await;
    for (tool, landed) in tools.into_iter().zip(landed).chain([("search", false)]) {
        let expected = if landed { proto::Verdict::Deny } else { proto::Verdict::Allow };
        assert_eq!(sidecar.verdict("bot", tool).await, expected, "{tool}");
    }
}

#[test]
fn export_writes_the_named_file_but_never_the_policy_itself() {
    let policy = "patterns: {deploy: deny}\nagents: {bot: {}}\n";
    let home = Home::with(&[("p.yaml", policy)]);
    assert_eq!(edit(&home, "p.yaml", &["export", "rules.json"]).code, 0);
    assert_eq!(home.read("rules.json"), edit(&home, "p.yaml", &["export"]).stdout);
    assert_eq!(edit(&home, "p.yaml", &["export", "./p.yaml"]).code, 1);
    assert_eq!(home.read("p.yaml"), policy);
}

#[tokio::test]
async fn edits_report_warnings_and_refuse_rules_that_lists_override() {
    let policy = "agents: {bot: {allow: [{tool: 'pay.*'}, {tool: search, server: docs}, {tool: 'read_*'}], deny: [{tool: pay.out}]}}\n";
    let control = Control::start(&[]).await;
    control.process.home.write("p.yaml", policy);
    assert_eq!(control.run(&["apply", "p.yaml"]).code, 0);
    for store in [&[][..], &["--policy", "p.yaml"]] {
        let run_edit = |args: &[&str]| control.run(&[&["permissions"], args, store].concat());
        for (pattern, expected) in [
            ("deploy", "add an allow entry"),
            ("tool:pay.out", "remove the deny entry `pay.out`"),
            ("bash:git *", "deny the tool `bash`"),
        ] {
            let output = run_edit(&["allow", pattern, "--agent", "bot"]);
            assert!(output.code == 1 && output.stderr.contains(expected), "{output:?}");
        }
        assert_eq!(run_edit(&["list", "--json"]).json(), serde_json::json!([]));
        for pattern in ["pay.in", "pay*", "search", "read:/srv/*", "*"] {
            assert_eq!(run_edit(&["allow", pattern, "--agent", "bot"]).code, 0, "{pattern}");
        }
        let output = run_edit(&["deny", "rm *"]);
        assert!(
            output.code == 0 && output.stderr.contains("write `bash:` before it"),
            "{output:?}"
        );
        assert!(!run_edit(&["deny", "bash:rm *"]).stderr.contains("warning"));
    }
}
