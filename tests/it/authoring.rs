//! `validate`, `test` and `schema`, and the starter policies.

use std::{fs, path::Path};

use serde_json::Value;

use crate::harness::{Home, Ran};

fn run_in(folder: &Path, args: &[&str]) -> Ran {
    Home::new().command(args).current_dir(folder).output().unwrap().into()
}

#[test]
fn every_starter_policy_is_free_of_warnings_and_passes_its_own_suite() {
    let folder = Path::new("deploy/policies");
    let names =
        fs::read_dir(folder).unwrap().map(|it| it.unwrap().file_name().into_string().unwrap());
    let policies: Vec<_> =
        names.filter(|it| it.ends_with(".yaml") && !it.contains(".test.")).collect();
    assert!(policies.len() >= 4);
    let mut wrong = String::new();
    for policy in policies {
        let suite = policy.replace(".yaml", ".test.yaml");
        for ran in
            [run_in(folder, &["validate", "--strict", &policy]), run_in(folder, &["test", &suite])]
        {
            if ran.code != 0 {
                wrong += &(ran.stdout + &ran.stderr);
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn the_projects_own_suites_pass_through_the_command() {
    let ran = run_in(Path::new("tests/cases"), &["test", "core.yaml", "field.yaml"]);
    assert_eq!(ran.code, 0, "{}{}", ran.stdout, ran.stderr);
    assert!(ran.stdout.contains("ok   permission lists (15 of 15)"), "{}", ran.stdout);
}

#[test]
fn the_schema_file_is_current() {
    let schema = Home::new().run(&["schema"]).stdout;
    let stored = fs::read_to_string("deploy/policies/policy.schema.json").unwrap();
    assert!(schema == stored, "run: sidegate schema > deploy/policies/policy.schema.json");
    assert!(!schema.contains("null"), "the schema accepts a key with no value");
}

#[test]
fn validate_shows_the_engines_errors_at_their_lines_in_the_right_file() {
    let home = Home::with(&[
        ("company.yaml", "rules:\n  - {tool: a, action: deny}\n"),
        ("mine.yaml", "# mine\nrules:\n  - {}\n  - tool: b\n    when: args.n >\n    action: ask\n"),
    ]);
    let ran = home.run(&["validate", "--json", "company.yaml", "mine.yaml"]);
    let report: Value = serde_json::from_str(&ran.stdout).unwrap();
    let errors = report["errors"].as_array().unwrap();
    let found: Vec<_> = errors.iter().map(|it| format!("{} {}", it["file"], it["line"])).collect();
    assert_eq!((ran.code, found), (1, vec![r#""mine.yaml" 3"#.into(), r#""mine.yaml" 5"#.into()]));
    let shown = home.run(&["validate", "mine.yaml"]).stderr;
    assert!(shown.contains("error: mine.yaml:5:11: ") && shown.contains("^^^^^^^^"), "{shown}");
}

#[test]
fn validate_merges_files_unless_told_to_take_each_alone() {
    let home = Home::with(&[("a.yaml", "agents: {a: {}}"), ("b.yaml", "agents: {b: {}}")]);
    assert_eq!(home.run(&["validate", "a.yaml", "b.yaml"]).code, 1);
    assert_eq!(
        home.run(&["validate", "--each", "a.yaml", "b.yaml"]).stdout,
        "a.yaml: valid\nb.yaml: valid\n"
    );
    let ran = home.run(&["validate", "x.yaml", "y.yaml"]);
    assert!(
        ran.code == 1
            && ran.stderr.contains("x.yaml: cannot")
            && ran.stderr.contains("y.yaml: cannot")
    );
}

#[test]
fn a_warning_fails_only_when_strict() {
    let shadowed = "rules:\n  - {tool: '*', action: allow}\n  - {tool: drop, action: deny}\n";
    let home = Home::with(&[("p.yaml", shadowed)]);
    let ran = home.run(&["validate", "p.yaml"]);
    assert!(ran.code == 0 && ran.stderr.starts_with("warning: p.yaml:3:"), "{ran:?}");
    assert_eq!(home.run(&["validate", "--strict", "p.yaml"]).code, 1);
}

#[test]
fn a_failing_case_is_shown_at_its_line_with_what_differed() {
    let suite = "suites:
  - name: merged
    policy: [../company.yaml, mine.json]
    cases:
      - {tool: a, expect: deny, rule: a, guard: null, permission: null, observed: []}
      - {tool: b, expect: allow}
      - {tool: a, expect: deny, rule: b}
      - {tool: a, expect: deny, guard: loops}
      - {tool: a, expect: deny, permission: {allowed: false}}
      - {tool: a, expect: deny, observed: [x]}
      - {tool: c, now: '2030-01-01T00:00:00Z', expect: deny}
      - {tool: c, now: '2020-01-01T00:00:00Z', expect: allow}
      - {tool: c, cost_usd: -1, expect: deny}
";
    let mine = r#"{"rules": [{"tool": "b", "action": "ask"},
        {"tool": "c", "when": "now > timestamp('2025-01-01T00:00:00Z')", "action": "deny"}]}"#;
    let home = Home::with(&[
        ("company.yaml", "patterns: {'*': allow, a: deny}"),
        ("t/mine.json", mine),
        ("t/s.yaml", suite),
    ]);
    let ran = home.run(&["test", "t/s.yaml"]);
    for expected in [
        "t/s.yaml:6:9: expected allow, got ask",
        "t/s.yaml:7:9: expected rule b, got a",
        "t/s.yaml:8:9: expected guard loops, got null",
        r#"t/s.yaml:9:9: expected permission {"allowed":false}, got null"#,
        r#"t/s.yaml:10:9: expected observed ["x"], got []"#,
        "t/s.yaml:13:9: the call is not valid",
        "3 passed, 6 failed",
    ] {
        assert!(ran.stdout.contains(expected), "{expected}\n{}{}", ran.stdout, ran.stderr);
    }
    assert_eq!(ran.code, 1);
}

#[test]
fn a_suite_that_would_check_nothing_is_an_error() {
    let suite = |rest: &str| format!("suites:\n  - name: s\n    {rest}\n");
    for (text, says) in [
        ("suites: []".into(), "no suites"),
        (suite("policy: {}\n    cases: []"), "s.yaml:4:5: the suite has no cases"),
        (suite("policy: {}\n    cases: [{tool: a}]"), "expects nothing"),
        (suite("policy: {}\n    cases: [{expect: allow}]"), "`call` or `tool`"),
        (suite("policy: {}\n    cases: [{tool: a, expect: allow, gaurd: self}]"), "`guard`?"),
        (suite("policy: {}\n    cases: [{call: 'read:a', args: {}, expect: ask}]"), "arguments"),
        (suite("policy:\n    cases: [{tool: a, expect: allow}]"), "`policy` has no value"),
        (suite("policy: {use: nope}\n    cases: [{tool: a, expect: allow}]"), "s.yaml:3:"),
        (suite("policy: gone.yaml\n    cases: [{tool: a, expect: allow}]"), "gone.yaml: cannot"),
    ] {
        let ran = Home::with(&[("s.yaml", &text)]).run(&["test", "s.yaml"]);
        assert!(ran.code == 1 && ran.stderr.contains(says), "{text}\n{}", ran.stderr);
    }
}

#[test]
fn a_version_1_policy_file_keeps_its_meaning() {
    let suite = "suites:
  - name: version 1
    policy: policy.yaml
    cases:
      - {agent: billing, tool: payments.refund, server: stripe, args: {amount: 501}, expect: ask}
      - {agent: coder-1, tool: run_script, args: {script: rm a}, expect: deny}
      - {agent: coder-2, call: 'write:/etc/hosts', expect: deny, rule: etc}
      - {agent: coder-2, call: 'read:.env', expect: allow}
      - {agent: stranger, tool: lookup, expect: deny}
";
    let policy = fs::read_to_string("tests/fixtures/policy-v1.yaml").unwrap();
    let ran = Home::with(&[("policy.yaml", &policy), ("s.yaml", suite)]).run(&["test", "s.yaml"]);
    assert_eq!(ran.code, 0, "{ran:?}");
}

#[test]
fn the_examples_in_the_reference_are_valid() {
    let page = fs::read_to_string("docs/policy.md").unwrap();
    let examples: Vec<_> = page.split("```").filter_map(|it| it.strip_prefix("yaml\n")).collect();
    assert!(!examples.is_empty());
    for example in examples {
        let ran = Home::with(&[("p.yaml", example)]).run(&["validate", "--strict", "p.yaml"]);
        assert_eq!(ran.code, 0, "{}", ran.stderr);
    }
}
