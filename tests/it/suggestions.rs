//! Suggested patterns, what a remembered answer covers, and `permissions allow` on the starter policy.

use jiff::Timestamp;
use sidegate::{
    engine::{Gate, Snapshot},
    format,
    policy::{
        Call, Change, Cover, Decision, Grant, Item, Question,
        Verdict::{self, *},
    },
};

use crate::harness::Home;

const STARTER: &str = include_str!("../../deploy/policies/coding-agent.yaml");

fn compile_policy(text: &str) -> Snapshot {
    Snapshot::compile(vec![format::parse("policy.yaml", text).unwrap()]).unwrap()
}

fn create_call(shorthand: &str) -> Call {
    Call {
        agent: "a".into(),
        session: "s".into(),
        cwd: "/ws/app".into(),
        home: "/home/u".into(),
        ..Call::from_shorthand(shorthand)
    }
}

fn decide_call(snapshot: &Snapshot, call: &Call) -> Decision {
    Gate::default().decide(snapshot, call, Timestamp::now()).unwrap()
}

fn get_question(snapshot: &Snapshot, shorthand: &str) -> Question {
    *decide_call(snapshot, &create_call(shorthand)).question.expect(shorthand)
}

fn add_approval(snapshot: &Snapshot, covers: Cover) -> Snapshot {
    let grant = Grant {
        agent: Some("a".into()),
        session: Some((String::new(), "s".into())),
        covers,
        approved: true,
        by: "ops".into(),
        at: Timestamp::now(),
    };
    snapshot.apply([Change::Set("grant".into(), Item::Grant(grant))]).unwrap()
}

fn approve_suggestion(snapshot: &Snapshot, shorthand: &str) -> Snapshot {
    let Question { suggestion, targets, .. } = get_question(snapshot, shorthand);
    let covers = if suggestion.literal {
        Cover::Targets(targets)
    } else {
        Cover::Derived(suggestion.pattern)
    };
    add_approval(snapshot, covers)
}

fn assert_verdict(snapshot: &Snapshot, shorthand: &str, expected: Verdict) {
    let decision = decide_call(snapshot, &create_call(shorthand));
    assert_eq!(decision.verdict, expected, "{shorthand}: {}", decision.reason);
}

fn assert_suggestions(policy: &str, cases: &[(&str, Option<&str>)]) {
    let snapshot = compile_policy(policy);
    let mut mismatches = Vec::new();
    for (shorthand, expected) in cases {
        let suggestion = get_question(&snapshot, shorthand).suggestion;
        if (!suggestion.literal).then_some(&*suggestion.pattern) != *expected {
            mismatches.push(format!("{shorthand}: {suggestion:?}"));
        }
        assert_verdict(&approve_suggestion(&snapshot, shorthand), shorthand, Allow);
    }
    assert!(mismatches.is_empty(), "{mismatches:#?}");
}

const STARTER_CASES: &[(&str, Option<&str>)] = &[
    ("bash:cd x && python3 tool.py 2>&1 | tail", Some("bash:python3 tool.py *")),
    ("bash:timeout 5 git -C sub push origin main", Some("bash:git push *")),
    ("bash:npm run deploy -- prod", Some("bash:npm run deploy *")),
    ("bash:uv run python x.py -v", Some("bash:uv run python x.py *")),
    ("bash:mytool sync now", Some("bash:mytool sync *")),
    ("bash:./release.sh 1.2", Some("bash:./release.sh *")),
    ("bash:gh api repos/o/r/issues -f title=x", Some("bash:gh api repos/o/r/issues -f *")),
    ("bash:git commit --no-verify -m 'a b'", Some("bash:git commit --no-verify *")),
    ("bash:git push && rm -rf build", Some("bash:git push *\nbash:rm -rf build")),
    ("bash:git push --delete origin x", Some("bash:git push --delete origin x")),
    ("bash:kill 42", Some("bash:kill 42")),
    ("bash:mytool", Some("bash:mytool")),
    ("read:/srv/lib/src/a.c", Some("read:/srv/lib/src/*")),
    ("bash:grep -rn x /srv/lib | head", Some("read:/srv/lib/*")),
    ("read:/etc/hosts", Some("read:/etc/hosts")),
    ("read:~/.config/a.toml", Some("read:/home/u/.config/a.toml")),
    ("write:.github/workflows/ci.yml", Some("write:/ws/app/.github/workflows/ci.yml")),
    ("bash:curl https://example.com/a", Some("fetch:example.com")),
    ("get_issue", Some("tool:get_issue")),
    ("bash:ls /ws", None),
    ("bash:ls ~", None),
    ("bash:rm -rf *", None),
    ("bash:rm -rf 'a b'", None),
    ("bash:python3 -c 'print(1)'", None),
    ("bash:python3 - <<E\nprint(1)\nE", None),
    ("bash:mytool sync $X", None),
    ("bash:cat .env; git push", None),
];

#[test]
fn suggestion_on_starter_policy_removes_its_ask() {
    assert_suggestions(STARTER, STARTER_CASES);
}

#[test]
fn suggestion_keeps_subcommands_and_arity() {
    assert_suggestions(
        "{patterns: {}, arity: {mytool: 1, docker compose: 2}}",
        &[
            ("bash:git status -s", Some("bash:git status *")),
            ("bash:npm run build", Some("bash:npm run build *")),
            ("bash:make test", Some("bash:make test *")),
            ("bash:docker compose up -d", Some("bash:docker compose *")),
            ("bash:ls -la", Some("bash:ls *")),
            ("bash:mytool sync now", Some("bash:mytool *")),
            ("bash:git", Some("bash:git")),
            ("bash:sudo ls", Some("bash:sudo ls")),
            ("bash:/usr/bin/git push", Some("bash:git push *")),
            ("bash:bash -c 'ls -la'", Some("bash:ls *")),
            ("bash:rm *", None),
        ],
    );
}

#[test]
fn approved_suggestion_covers_only_similar_calls() {
    let snapshot = compile_policy(STARTER);
    for (approved, other, expected) in [
        ("bash:git push origin main", "bash:git push -u origin next", Allow),
        ("bash:git push origin main", "bash:git push --delete origin main", Ask),
        ("bash:git push origin main", "bash:git push origin :main", Ask),
        ("bash:git push && rm -rf build", "bash:git push -d origin main", Ask),
        ("bash:git push && rm -rf build", "bash:rm -rf build src", Ask),
        ("bash:python3 tool.py", "bash:python3 other.py", Ask),
        ("bash:python3 - <<E\nprint(1)\nE", "bash:python3 - <<E\nprint(2)\nE", Ask),
        ("bash:psql <<E\ninsert into t values (1)\nE", "bash:psql <<E\ndrop table t\nE", Ask),
        ("read:/srv/lib/a.c", "read:/srv/lib/sub/b.c", Allow),
        ("read:/srv/lib/a.c", "read:/srv/lib/.env", Ask),
        ("read:/srv/lib/a.c", "write:/srv/lib/a.c", Ask),
        ("write:/srv/lib/a.c", "write:/srv/lib/.git/hooks/pre-commit", Ask),
        ("bash:mkdir ~/.config", "write:~/.config/autostart/a", Ask),
    ] {
        assert_verdict(&approve_suggestion(&snapshot, approved), other, expected);
    }
}

#[test]
fn stored_pattern_covers_only_high_risk_effects_of_its_own_words() {
    let snapshot = compile_policy(STARTER);
    for (covers, shorthand, expected) in [
        (Cover::Derived("bash:git push *".into()), "bash:git push --delete origin x", Ask),
        (Cover::Derived("bash:git restore *".into()), "bash:git restore a.c", Ask),
        (Cover::Pattern("bash:git push *".into()), "bash:git push origin x", Allow),
        (Cover::Pattern("bash:git push *".into()), "bash:git push --delete origin x", Ask),
        (Cover::Pattern("tool:bash".into()), "bash:git reset --hard", Ask),
        (Cover::Pattern("bash:rm -rf build/*".into()), "bash:rm -rf build/cache", Allow),
    ] {
        assert_verdict(&add_approval(&snapshot, covers), shorthand, expected);
    }
}

#[test]
fn target_approval_keeps_word_boundaries() {
    let snapshot = compile_policy("patterns: {}");
    let quoted = "bash:rm -rf './build /home/u'";
    let approved = add_approval(&snapshot, Cover::Targets(get_question(&snapshot, quoted).targets));
    assert_verdict(&approved, quoted, Allow);
    assert_verdict(&approved, "bash:rm -rf ./build /home/u", Ask);
}

#[test]
fn pattern_does_not_override_possible_deny() {
    let snapshot = compile_policy("rules: [{file_path: /srv/data/keep/*, action: deny}]");
    let shorthand = "bash:grep -r x /srv/data";
    assert!(get_question(&snapshot, shorthand).suggestion.literal);
    let approved = add_approval(&snapshot, Cover::Pattern("bash:grep *\nread:/srv/*".into()));
    assert_verdict(&approved, shorthand, Ask);
}

#[test]
fn tool_is_not_suggested_for_conditional_rule() {
    let snapshot = compile_policy("rules: [{tool: refund, when: args.amount > 500, action: ask}]");
    let call = Call { arguments_json: r#"{"amount": 900}"#.into(), ..create_call("refund") };
    assert!(decide_call(&snapshot, &call).question.unwrap().suggestion.literal);
}

#[test]
fn check_reports_effects_as_json() {
    let home = Home::with(&[("p.yaml", STARTER)]);
    let output =
        home.run(&["check", "bash:ls && git commit && git push", "--policy", "p.yaml", "--json"]);
    assert_eq!(output.json()["effects"], serde_json::json!(["write", "remote_write"]));
}

#[test]
fn permissions_allow_removes_ask_from_starter_policy() {
    let home = Home::with(&[("p.yaml", STARTER)]);
    let edit_policy = |args: &[&str]| {
        let output = home.run(&[&["permissions", "--policy", "p.yaml"], args].concat());
        assert_eq!(output.code, 0, "{args:?}: {}", output.stderr);
        compile_policy(&home.read("p.yaml"))
    };
    let cases = STARTER_CASES.iter().filter_map(|(call, patterns)| Some((*call, (*patterns)?)));
    let (calls, patterns): (Vec<_>, Vec<_>) = cases.unzip();
    let patterns: Vec<_> = patterns.into_iter().flat_map(str::lines).collect();
    let snapshot = edit_policy(&[&["allow", "--low-risk"], &*patterns].concat());
    calls.iter().for_each(|shorthand| assert_verdict(&snapshot, shorthand, Allow));
    for (shorthand, expected) in [
        ("bash:git push --delete origin main", Ask),
        ("bash:git push --force", Deny),
        ("write:.github/workflows/release.yml", Ask),
        ("fetch:https://example.org", Ask),
    ] {
        assert_verdict(&snapshot, shorthand, expected);
    }
    assert_verdict(&edit_policy(&["allow", "read:~/.ssh/*"]), "read:~/.ssh/config", Deny);
    assert_verdict(
        &edit_policy(&["remove", "fetch:example.com"]),
        "fetch:https://example.com",
        Ask,
    );
}
