//! What an agent sends: shell text, paths, hosts and patches, and the conditions that read them.

use std::sync::LazyLock;

use jiff::Timestamp;
use serde_json::json;
use sidegate::{
    condition::{Condition, Facts, Variables},
    engine::{Gate, Snapshot},
    format::{self, Source},
    json::Arguments,
    policy::Call,
    shell::{self, Catalog, Environment, Evidence, Script},
    target::{
        Places,
        host::{self, Address},
    },
};

static POLICY: LazyLock<Snapshot> = LazyLock::new(|| {
    let text = r#"patterns: {"*": allow, "bash:git push --force *": deny, "bash:rm -rf build/*": ask,
        "write:/etc/*": deny, "read:./{a,b}/*/[c-e]?": deny, "read:*.pem": deny, "fetch:*.test": ask}"#;
    format::compile(&[Source::new("policy.yaml", text)]).unwrap()
});

/// Nothing that an agent wrote may reach a terminal as a control character.
pub fn decide(snapshot: &Snapshot, call: Call) {
    if let Ok(decision) = Gate::default().decide(snapshot, &call, Timestamp::UNIX_EPOCH) {
        assert!(!decision.reason.contains(char::is_control), "{:?}", decision.reason);
    }
}

fn analyze(text: &str) -> Option<Script> {
    let (home, cwd) = (Some("/home/u"), Some("/ws/app"));
    shell::analyze_text(text, Environment { catalog: &Catalog::default(), home, cwd }).ok()
}

/// The text is only ever parsed.
pub fn shell(text: &str) {
    let Some(script) = analyze(text) else { return };
    for command in &script.commands {
        assert!(command.evidence != Evidence::Explicit || command.variants[0].is_transparent);
        for variant in &command.variants {
            let range = variant.dynamic_range.clone();
            assert!(range.is_none_or(|range| variant.text.get(range).is_some()));
        }
    }
    // Each input gets one of the dearer checks, so that the fuzzer stays quick.
    let around = match crc32fast::hash(text.as_bytes()) % 5 {
        0 => {
            let call = Call::from_shorthand(&format!("bash:{text}"));
            return decide(&POLICY, Call { cwd: "/ws/app".into(), home: "/home/u".into(), ..call });
        }
        _ if script.unresolved.is_some() || text.ends_with('\\') => return,
        1 => return finds_substitutions(text),
        2 => format!("{text}\n\nlast"),
        3 => format!(": $(:\n{text}\n\n); last"),
        _ => format!("bash -c ':\n{}'; last", text.replace('\'', r"'\''")),
    };
    // A script that is understood does the same wherever it stands, and hides nothing after it.
    let Some(outer) = analyze(&around).filter(|outer| outer.unresolved.is_none()) else { return };
    let runs = |text: &str| {
        outer.commands.iter().flat_map(|it| &it.variants).any(|variant| variant.text == text)
    };
    assert!(runs("last"), "{outer:?}");
    assert!(script.commands.iter().all(|it| runs(&it.variants[0].text)), "{script:?}\n{outer:?}");
    assert_eq!((script.files, script.hosts), (outer.files, outer.hosts));
}

/// Where nothing can quote it, a substitution is found in each word of a script that is understood.
fn finds_substitutions(text: &str) {
    if text.contains(['\'', '#', '\\']) || text.contains("<<") {
        return;
    }
    let offsets = text.match_indices(|c| " \n;|&<>()=".contains(c)).map(|(offset, _)| offset);
    // After a `$` it would form `$$`.
    for offset in offsets.filter(|offset| !text[..*offset].ends_with('$')).take(12) {
        let text = format!("{}$(inner){}", &text[..offset], &text[offset..]);
        if let Some(script) = analyze(&text).filter(|script| script.unresolved.is_none()) {
            assert!(script.commands.iter().any(|it| it.variants[0].text == "inner"), "{text:?}");
        }
    }
}

/// A folder on the first line, then a path, a URL or a patch.
pub fn places(text: &str) {
    let (cwd, written) = text.split_once('\n').unwrap_or(("", text));
    for home in ["", "/home/u"] {
        let places = Places::new(cwd, home, None);
        let normal = places.resolve(&places.cwd, written);
        assert_eq!(places.resolve(".", &normal), normal);
        assert!(normal == "/" || normal.split('/').skip(1).all(|part| !matches!(part, "" | ".")));
        assert!(!normal.starts_with('/') || !normal.split('/').any(|part| part == ".."));
    }
    if let Some(Address::Host(found)) = host::address(written) {
        assert_eq!(host::name(&found.name).as_ref(), Some(&found.name));
    }
    for (tool, key) in [("read", "path"), ("web_fetch", "prompt"), ("apply_patch", "patch")] {
        let arguments_json = json!({ key: written }).to_string();
        let call = Call { tool: tool.into(), arguments_json, cwd: cwd.into(), ..Call::default() };
        decide(&POLICY, call);
    }
}

pub fn condition(text: &str) {
    let Ok(condition) = Condition::compile(text) else { return };
    let json =
        r#"{"n": 3, "price": 2.5, "big": 18446744073709551615, "to": ["a@x.io"], "s": "Aé"}"#;
    let arguments = Arguments::parse(json).unwrap();
    let (args, now) = (&arguments.value, Timestamp::UNIX_EPOCH);
    let facts = Facts { agent: "a", user: "", tool: "t", server: "", args, cost_usd: 2.5, now };
    if let Err(why) = condition.holds(&Variables::new(facts)) {
        assert!(!why.contains(char::is_control), "{why:?}");
    }
}
