//! Seeded noise in patterns, paths, hosts and arguments, and each limit of the engine at its edge.

use jiff::Timestamp;
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use serde_json::{Value, json};
use sidegate::{
    engine::{Gate, Snapshot, warnings},
    limits,
    policy::{Call, Document, Source, Verdict},
    target::Places,
};

const PIECES: [&str; 34] = [
    "/", "/", "..", ".", "~", "~u", "*", "**", "?", "[", "]", "{", "}", ",", "\\", ":", "://", "@",
    "%2e", "a", "etc", ".env", "é", "日", " ", "\0", "\n", "http", "file", "80", "[::1]", "(", "$",
    "|",
];

fn noise(rng: &mut StdRng) -> String {
    (0..rng.random_range(0..7)).map(|_| *PIECES.choose(rng).unwrap()).collect()
}

fn compile(policy: Value) -> Result<Snapshot, String> {
    let document: Document = serde_json::from_value(policy).map_err(|error| error.to_string())?;
    Snapshot::compile(vec![document]).map_err(|error| error.to_string())
}

fn verdict(snapshot: &Snapshot, call: &Call) -> Verdict {
    Gate::default().decide(snapshot, call, Timestamp::UNIX_EPOCH).unwrap().verdict
}

#[test]
fn no_pattern_and_no_call_makes_the_engine_fail() {
    let rounds =
        std::env::var("SIDEGATE_FUZZ_ROUNDS").map_or(150, |rounds| rounds.parse().unwrap());
    let mut rng = StdRng::seed_from_u64(11);
    for _ in 0..rounds {
        let rule = |rng: &mut StdRng| {
            let prefix =
                ["read:", "write:", "fetch:", "bash:", "external_dir:", ""].choose(rng).unwrap();
            json!({"pattern": format!("{prefix}{}", noise(rng)), "is_regex": rng.random_ratio(1, 10), "action": (["allow", "ask", "deny"].choose(rng))})
        };
        let rules: Vec<_> = (0..20)
            .map(|_| rule(&mut rng))
            .filter(|rule| compile(json!({"rules": [rule]})).is_ok())
            .collect();
        let policy = json!({"order": "narrowest", "rules": rules, "agents": {"a": {"workspace": "/ws"}, "b": {}}});
        warnings(&[serde_json::from_value(policy.clone()).unwrap()]);
        let snapshot = compile(policy).unwrap();
        for _ in 0..60 {
            let tool =
                *["read", "Grep", "Glob", "apply_patch", "move_file", "web_fetch", "bash", "other"]
                    .choose(&mut rng)
                    .unwrap();
            let keys = ["path", "glob", "pattern", "url", "prompt", "command", "destination"];
            let arguments: serde_json::Map<_, _> =
                keys.iter().map(|key| (key.to_string(), json!(noise(&mut rng)))).collect();
            let call = Call {
                agent: ["a", "b"].choose(&mut rng).unwrap().to_string(),
                tool: tool.into(),
                arguments_json: json!(arguments).to_string(),
                cwd: noise(&mut rng),
                home: noise(&mut rng),
                ..Call::default()
            };
            let decision = Gate::default().decide(&snapshot, &call, Timestamp::UNIX_EPOCH).unwrap();
            assert_ne!(decision.source, Source::Unavailable, "{call:?}");
            assert!(!decision.reason.contains(char::is_control), "{:?}", decision.reason);
            let bare = Call { arguments_json: String::new(), ..call.clone() };
            let has_commands = tool != "bash"
                || snapshot.explain(&call, Timestamp::UNIX_EPOCH).unwrap().targets[0]
                    .target
                    .starts_with("bash:");
            assert!(
                !snapshot.hides(&bare) || !has_commands || decision.verdict >= Verdict::Ask,
                "{call:?}"
            );
        }
    }
}

#[test]
fn a_normal_path_is_the_one_that_a_plain_walk_of_its_parts_gives() {
    let (mut rng, places) = (StdRng::seed_from_u64(12), Places::new("/ws/app", "/home/u", None));
    for _ in 0..20_000 {
        let path = format!("/{}", noise(&mut rng));
        let mut parts = Vec::new();
        for part in path.split('/') {
            match part {
                "" | "." => {}
                ".." => drop(parts.pop()),
                part => parts.push(part),
            }
        }
        assert_eq!(places.resolve("/ws/app", &path), format!("/{}", parts.join("/")));
    }
}

#[test]
fn each_limit_on_a_policy_is_accepted_at_its_edge_and_named_past_it() {
    let text = |bytes| "a".repeat(bytes);
    let policies: [(usize, &dyn Fn(usize) -> Value); 7] = [
        (
            limits::LIST_ENTRIES,
            &|count| json!({"agents": {"a": {"deny": vec![json!({"tool": "t"}); count]}}}),
        ),
        (limits::NAME_BYTES, &|bytes| json!({"agents": {text(bytes): {}}})),
        (
            limits::PATTERN_BYTES,
            &|bytes| json!({"agents": {"a": {"allow": vec![json!({"tool": text(bytes), "server": text(bytes)}); 100]}}}),
        ),
        (
            limits::PATTERN_BYTES,
            &|bytes| json!({"rules": [{"file_path": text(bytes), "action": "deny"}]}),
        ),
        (
            limits::PATTERN_BYTES,
            &|bytes| json!({"rules": [{"pattern": text(bytes), "is_regex": true, "action": "deny"}]}),
        ),
        (
            limits::PATTERN_BYTES,
            &|bytes| json!({"rules": [{"when": format!("user == '{}'", text(bytes - 10)), "action": "deny"}]}),
        ),
        (limits::POLICY_RULES, &|count| json!({"rules": vec![json!({"action": "deny"}); count]})),
    ];
    for (limit, policy) in policies {
        assert!(compile(policy(limit)).is_ok(), "{limit}");
        let error = compile(policy(limit + 1)).err().unwrap();
        assert!(error.contains(&limit.to_string()), "{error}");
    }
}

#[test]
fn past_the_limit_on_sessions_the_oldest_is_forgotten() {
    for (others, expected) in
        [(limits::TRACKED_SESSIONS - 1, Verdict::Ask), (limits::TRACKED_SESSIONS, Verdict::Allow)]
    {
        let (gate, snapshot) = (Gate::default(), Snapshot::default());
        let poll = |session: usize| {
            let call = Call { session: session.to_string(), ..Call::from_shorthand("poll") };
            gate.decide(&snapshot, &call, Timestamp::UNIX_EPOCH).unwrap().verdict
        };
        [0, 0, 0]
            .into_iter()
            .chain(1..=others)
            .for_each(|session| assert_eq!(poll(session), Verdict::Allow));
        assert_eq!(poll(0), expected);
    }
}

#[test]
fn a_long_folder_repeated_in_many_paths_is_denied() {
    let call = |paths| Call {
        cwd: format!("/{}", "d".repeat(1 << 20)),
        resolved_paths: vec!["a".into(); paths],
        ..Call::from_shorthand("other")
    };
    assert_eq!(verdict(&Snapshot::default(), &call(2)), Verdict::Allow);
    assert_eq!(verdict(&Snapshot::default(), &call(100_000)), Verdict::Deny);
}
