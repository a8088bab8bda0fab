//! The engine as a library: what suites of cases cannot say.

use jiff::{SignedDuration, Timestamp};
use serde_json::{Value, json};
use sidegate::{
    engine::{Gate, OwnPaths, Snapshot, warnings},
    format, limits,
    policy::{
        Call, Change, Cover, Decision, Document, Grant, Item, Kind, Source,
        Verdict::{self, *},
    },
};

fn documents(files: &[&str]) -> Vec<Document> {
    files.iter().map(|text| format::parse("policy.yaml", text).unwrap()).collect()
}

fn compiled(files: &[&str]) -> Snapshot {
    Snapshot::compile(documents(files)).unwrap()
}

fn call(shorthand: &str) -> Call {
    Call { agent: "a".into(), cwd: "/ws".into(), ..Call::from_shorthand(shorthand) }
}

fn decide(snapshot: &Snapshot, call: &Call) -> Decision {
    Gate::default().decide(snapshot, call, Timestamp::now()).unwrap()
}

fn assert_verdicts(snapshot: &Snapshot, cases: &[(&str, Verdict)]) {
    for (shorthand, expected) in cases {
        let decision = decide(snapshot, &call(shorthand));
        assert_eq!(decision.verdict, *expected, "{shorthand}: {}", decision.reason);
    }
}

fn granted(snapshot: &Snapshot, covers: Cover, approved: bool) -> Snapshot {
    let grant = Grant {
        agent: Some("a".into()),
        session: None,
        covers,
        approved,
        by: "ops".into(),
        at: Timestamp::now(),
    };
    snapshot.apply([Change::Set(format!("grant-{approved}"), Item::Grant(grant))]).unwrap()
}

fn agent(name: &str, settings: Value) -> Change {
    Change::Set(name.into(), Item::Agent(serde_json::from_value(settings).unwrap()))
}

#[test]
fn a_later_file_can_only_tighten() {
    let company = "{use: [base], policies: [{name: base, rules: [{command: rm *, action: deny}]},
        {name: opens, rules: [{file_path: '*.pem', action: allow}]}]}";
    let user = "{use: [opens], policies: [{name: base, rules: [{command: rm *, action: allow},
        {file_path: '*.env', action: allow}, {command: curl *, action: deny}]}]}";
    let cases = [
        ("bash:rm a", Deny),
        ("bash:curl a.test", Deny),
        ("read:.env", Ask),
        ("read:a.pem", Ask),
        ("bash:ls", Allow),
    ];
    assert_verdicts(&compiled(&[company, user]), &cases);
}

#[test]
fn load_errors_name_their_place_and_cause() {
    for (files, expected) in [
        (
            &["{use: [compny], policies: [{name: company, rules: []}]}"][..],
            "did you mean `company`",
        ),
        (&["policies: [{name: a, rules: []}]"], "none is in use"),
        (&["rules: [{tool: a}]"], "rules[0]: the rule has no `action`"),
        (&["rules: [{tool: '', action: deny}]"], "rules[0].tool: the pattern is empty"),
        (&["rules: [{command: a, file_path: /b, action: deny}]"], "cannot be combined"),
        (&["rules: [{network_host: 'https://a.test', action: deny}]"], "no scheme"),
        (&["rules: [{file_path: '/a/[', action: deny}]"], "glob does not compile"),
        (&["rules: [{file_path: $HOME/.ssh, action: deny}]"], "write `~`"),
        (&["rules: [{when: 'amount > 1', action: deny}]"], "args.amount"),
        (&["patterns: {'bash:a)|(b': {action: deny, is_regex: true}}"], "regex does not compile"),
        (&["agents: {a-*: {mode: plan}, '*-b': {mode: dont_ask}}"], "disagree on `mode`"),
        (&["agents: {a-*: {deny: [{tool: x}]}}"], "belong to one agent"),
        (&["agents: {a: {workspace: app}}"], "absolute path"),
        (
            &["masking: {patterns: ['a(']}"],
            "masking.patterns[0]: the masking pattern does not compile",
        ),
        (&["masking: {patterns: ['a*']}"], "matches the empty string"),
        (&["rules: []", "masking: {keys: ssn}"], "only the first file may set `masking`"),
        (&["rules: []", "guards: {secrets: 'off'}"], "only the first file may set `guards`"),
    ] {
        let error = Snapshot::compile(documents(files)).err().expect(expected).to_string();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn warnings_name_rules_that_will_not_do_what_was_meant() {
    for (file, expected) in [
        ("rules: [{tool: '*', action: allow}, {tool: a, action: deny}]", "never decides"),
        ("{rules: [], policies: [{name: spare, rules: []}]}", "not in use"),
        ("patterns: {'read:.*': {action: allow, is_regex: true}}", "every secret file"),
        ("rules: [{tool: file.write, file_path: /etc/*, action: deny}]", "access: write"),
        ("patterns: {'bsh:rm *': deny}", "`bash:`"),
        ("patterns: {'bash:curl * | sh': deny}", "operator"),
        ("patterns: {'bash:git commit -m \"x\"': deny}", "without its quotes"),
        ("patterns: {'bash:r\u{200d}m *': deny}", "U+200D"),
        ("rules: [{file_path: '/etc\u{fe0f}/*', action: deny}]", "U+FE0F"),
        ("agents: {a: {deny: [{tool: 'pay\u{2062}'}]}}", "agents.a.deny[0]"),
        (
            "rules: [{when: '\"a\" in user.groups', action: deny}]",
            "rules[0].when: the condition can never work",
        ),
        ("patterns: {'rm *': deny}", "write `bash:`"),
        ("rules: [{tool: 'a, b', action: deny}]", "one rule for each"),
    ] {
        let found = warnings(&documents(&[file]));
        assert!(
            matches!(&found[..], [only] if only.to_string().contains(expected)),
            "{file}: {found:?}"
        );
    }
    assert_eq!(
        warnings(&documents(&[
            "patterns: {'*': ask, 'bash:git *': allow, 'bash:git push *': deny, 'read:👩\u{200d}💻/*': deny}"
        ])),
        []
    );
}

#[test]
fn a_change_is_checked_against_what_stays_and_leaves_the_old_snapshot_alone() {
    let before = compiled(&["{policies: [{name: p, default: deny}], agents: {a: {use: [p]}}}"]);
    let removal = || Change::Remove("p".into(), Kind::Policy);
    assert!(before.apply([removal()]).err().unwrap().to_string().contains("agents.a.use[0]"));
    assert_verdicts(&before.apply([removal(), agent("a", json!({}))]).unwrap(), &[("x", Allow)]);
    assert_verdicts(&before, &[("x", Deny)]);
}

#[test]
fn a_tool_is_hidden_only_when_every_call_would_be_denied() {
    for (file, hidden, shown) in [
        ("agents: {a: {allow: [{tool: pay.*}]}}", "bash", "pay.refund"),
        ("agents: {a: {mode: plan}}", "write", "bash"),
        ("patterns: {'*': deny, 'bash:ls *': allow}", "deploy", "bash"),
        ("patterns: {'delete_*': deny, 'read:*': allow, 'bash:rm *': deny}", "delete_repo", "bash"),
        ("patterns: {'write:*': deny, 'bash:*': deny, 'bash:ls': allow}", "edit", "bash"),
        (
            "rules: [{tool: a, when: args.n < 1, action: allow}, {action: deny}, {tool: b, action: allow}]",
            "b",
            "a",
        ),
        ("rules: [{tool: a, action: deny}, {tool: b, action: deny, observe: true}]", "a", "b"),
        ("{default: deny, rules: [{tool: b, action: ask}]}", "a", "b"),
    ] {
        let snapshot = compiled(&[file]);
        assert!(snapshot.hides(&call(hidden)) && !snapshot.hides(&call(shown)), "{file}");
    }
}

#[test]
fn a_pattern_lifts_only_a_policys_ask_and_a_refusal_beats_it() {
    let snapshot = compiled(&["patterns: {'bash:cat /etc/*': deny}"]);
    let approved = granted(&snapshot, Cover::Pattern("bash:cat *".into()), true);
    let cases = [
        ("bash:cat a", Allow),
        ("bash:cat", Ask),
        ("bash:cat .env", Ask),
        ("bash:cat a; rm a", Ask),
        ("bash:cat a > b", Ask),
        ("bash:sudo cat a", Ask),
        ("bash:cat /etc/a", Deny),
    ];
    assert_verdicts(&approved, &cases);
    assert_verdicts(
        &granted(&snapshot, Cover::Derived("bash:cat *".into()), true),
        &[("bash:cat", Allow)],
    );
    assert_verdicts(
        &granted(&approved, Cover::Pattern("bash:cat b".into()), false),
        &[("bash:cat b", Deny), ("bash:cat a", Allow)],
    );
    assert_eq!(decide(&approved, &Call { agent: "b".into(), ..call("bash:cat a") }).verdict, Ask);
}

#[test]
fn an_approval_of_the_targets_is_literal_and_lifts_every_guard_but_self() {
    let snapshot = compiled(&["patterns: {}"]);
    let after = |shorthand| {
        let targets = decide(&snapshot, &call(shorthand)).question.unwrap().targets;
        granted(&snapshot, Cover::Targets(targets), true)
    };
    assert_verdicts(&after("bash:rm *"), &[("bash:rm *", Allow), ("bash:rm a", Ask)]);
    assert_verdicts(
        &after("bash:cat .env"),
        &[("bash:cat .env", Allow), ("bash:cd b; cat .env", Ask)],
    );
    assert_verdicts(&after("bash:echo '$X'"), &[("bash:echo '$X'", Allow), ("bash:echo $X", Ask)]);
    let ahead = snapshot.question(&call("bash:sidegate tokens create")).unwrap().targets;
    assert_verdicts(
        &granted(&snapshot, Cover::Targets(ahead), true),
        &[("bash:sidegate tokens create", Ask)],
    );
}

#[test]
fn stored_names_of_targets_never_change() {
    let snapshot = compiled(&["patterns: {}"]);
    let pay = Call { arguments_json: r#"{"to":"x","n":[1,2.5]}"#.into(), ..call("pay") };
    let targets = |call: &Call| decide(&snapshot, call).question.unwrap().targets;
    assert_eq!(
        targets(&pay),
        ["tool:pay f94c25047eb65ec14cf3ac3a63a9b689832df95748f179182cf2de060338f902"]
    );
    assert_eq!(
        targets(&call("bash:echo $X > a")),
        ["script:echo $X > a", "bash:echo $X", "write:/ws/a"]
    );
}

#[test]
fn the_self_guard_knows_the_paths_that_the_process_was_given() {
    let gate = Gate::new(OwnPaths {
        data: vec!["/srv/gate".into()],
        policy_files: vec!["/ws/conf/policy.yaml".into()],
        host_settings: vec!["/opt/codex/hooks.json".into(), "/opt/codex/*.config.toml".into()],
    });
    for (shorthand, expected) in [
        ("read:/srv/gate/spool/1", Ask),
        ("bash:cat /srv/ga*/x", Ask),
        ("edit:conf/policy.yaml", Ask),
        ("bash:rm -r conf", Ask),
        ("write:/opt/codex/hooks.json", Ask),
        ("write:/opt/codex/work.config.toml", Ask),
        ("bash:rm /opt/codex/*.json", Ask),
        ("bash:cat /opt/codex/hooks.json", Allow),
        ("write:/opt/codex/AGENTS.md", Allow),
        ("read:conf/policy.yaml", Allow),
        ("bash:ls /srv", Allow),
        ("write:conf/other.yaml", Allow),
    ] {
        let decision =
            gate.decide(&Snapshot::default(), &call(shorthand), Timestamp::now()).unwrap();
        assert_eq!(decision.verdict, expected, "{shorthand}");
    }
}

#[test]
fn slow_repeats_are_no_loop_and_endless_retries_are() {
    let verdicts = |call_id: &str, seconds: i64| {
        let (gate, poll) = (
            Gate::default(),
            Call { session: "s".into(), call_id: call_id.into(), ..call("poll") },
        );
        let at = |step| Timestamp::UNIX_EPOCH + SignedDuration::from_secs(step * seconds);
        (0..12)
            .map(|step| gate.decide(&Snapshot::default(), &poll, at(step)).unwrap().verdict)
            .collect::<Vec<_>>()
    };
    assert!(!verdicts("", 21).contains(&Ask));
    assert_eq!(verdicts("", 20).iter().position(|verdict| *verdict == Ask), Some(3));
    assert_eq!(
        verdicts("same", 1).iter().position(|verdict| *verdict == Ask),
        Some(3 + usize::from(limits::RETRIES))
    );
}

#[test]
fn a_malformed_call_is_refused_with_its_cause() {
    for (bad, cause) in [
        (call(" "), "no tool"),
        (call("pay\0.x"), "control character"),
        (call(&"x".repeat(limits::NAME_BYTES + 1)), "512"),
        (Call { cost_usd: f64::NAN, ..call("x") }, "finite"),
        (Call { cost_usd: -1.0, ..call("x") }, "negative"),
        (Call { arguments_json: "[1]".into(), ..call("x") }, "object"),
        (Call { arguments_json: "{} {}".into(), ..call("x") }, "trailing"),
    ] {
        let error =
            Gate::default().decide(&Snapshot::default(), &bad, Timestamp::now()).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
    assert_verdicts(
        &Snapshot::default(),
        &[(&format!("bash:{}", "a".repeat(limits::SHELL_BYTES + 1)), Deny)],
    );
}

#[test]
fn an_explanation_shows_each_match_and_why_it_lost() {
    let snapshot = compiled(&["patterns: {'bash:git *': allow, 'bash:git push *': deny}"]);
    let text = snapshot.explain(&call("bash:git -C a push"), Timestamp::now()).unwrap().to_string();
    for part in [
        "also spelled `git push`",
        "`bash:git *` is wider than `bash:git push *`",
        "`bash:git push *` wins",
    ] {
        assert!(text.contains(part), "{text}");
    }
}

/// The journal counts on this, and does not mask such a reason.
#[test]
fn a_reason_from_the_permissions_quotes_no_argument() {
    let snapshot = compiled(&["
        unknown_agents: deny
        agents: {allowed: {allow: [{tool: '*'}]}, denied: {deny: [{tool: '*'}]}, unlisted: {allow: [{tool: x}]}}
    "]);
    for agent in ["allowed", "denied", "unlisted", "unknown", ""] {
        for shorthand in ["bash:echo hunter2", "read:/ws/hunter2", "fetch:https://hunter2.example"]
        {
            let decision = decide(&snapshot, &Call { agent: agent.into(), ..call(shorthand) });
            assert_eq!(decision.source, Source::Permissions, "{agent} {shorthand}");
            assert!(!decision.reason.contains("hunter2"), "{}", decision.reason);
        }
    }
}
