//! Policy files as people save and mistype them.

use serde::Deserialize;
use sidegate::{
    format::{self, Finding, Source, suite, to_json, to_yaml},
    limits,
    policy::{Document, Place},
};

fn refusal(name: &str, text: &str) -> Finding {
    format::parse(name, text).unwrap_err().0.remove(0)
}

#[test]
fn each_slip_is_refused_at_its_line_with_its_cause() {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Slip {
        yaml: Option<String>,
        json: Option<String>,
        line: usize,
        at: Option<String>,
        says: String,
    }
    let slips: Vec<Slip> = Source::read("tests/cases/slips.yaml").unwrap().parse().unwrap();
    let mut wrong = String::new();
    for Slip { yaml, json, line, at, says } in slips {
        let name = if yaml.is_some() { "p.yaml" } else { "p.json" };
        let text = yaml.or(json).unwrap();
        match format::parse(name, &text) {
            Err(format::Error(found))
                if found[0].line == line
                    && at.is_none_or(|at| at == found[0].excerpt[1])
                    && format!("{} {}", found[0].message, found[0].hint).contains(&says) => {}
            Err(error) => wrong += &format!("{text:?}\n{error}\n\n"),
            Ok(_) => wrong += &format!("{text:?} was accepted\n\n"),
        }
    }
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn an_error_shows_the_file_the_line_an_underline_and_a_hint() {
    let finding = refusal("p.yaml", "rules:\n  - {tool: 日本, acton: deny}\n");
    assert_eq!(
        finding.to_string(),
        "p.yaml:2:16: unknown key `acton`
  |
2 |   - {tool: 日本, acton: deny}
  |                  ^^^^^
  |
  = hint: did you mean `action`?"
    );
    assert_eq!((finding.place.as_str(), finding.length), ("rules[0].acton", 5));
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let clean = "guards: {loops: \"off\"}\nagents:\n  \"no\": {allow: [{tool: \"007\"}], use: [\"on\"]}\n  b: {allow: [{tool: \"007\"}], mode: plan}\n";
    let json = r#"/* a */ {"guards": {"loops": "off",}, // "b"
        "agents": {"no": {"allow": [{"tool": "007"},], "use": "on"}, "b": {"allow": [{"tool": "007"}], "mode": "plan"}}}"#;
    let saved = [
        ("p.yaml", format!("\u{feff}{}", clean.replace('\n', "\r\n"))),
        ("p.YML", format!("%YAML 1.2\n---\n{}...\n", clean.replace('"', ""))),
        ("p", format!("{}---\n", clean.replace("plan", "' PLAN '"))),
        ("p.yaml", "guards: {Loops: OFF}\nagents:\n  no: {allow: &a [tool: 007], use: on}\n  b: {allow: *a, mode: plan}".into()),
        ("p.json", format!("\u{feff}{}", json.replace('\n', "\r\n"))),
        ("/dev/stdin", json.into()),
    ];
    let clean = format::parse("p.yaml", clean).unwrap();
    for (name, text) in saved {
        assert_eq!(format::parse(name, &text).as_ref(), Ok(&clean), "{text}");
    }
}

#[test]
fn other_encodings_are_named() {
    let wide = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [wide("\u{feff}rules: []"), wide("rules: []"), b"name: caf\xe9".to_vec()] {
        let error = Source::from_bytes("p.yaml", bytes).and_then(|it| it.parse::<Document>());
        assert!(error.unwrap_err().to_string().contains("save the file as UTF-8"));
    }
}

#[test]
fn an_error_is_short_and_holds_no_control_character_whatever_the_file_holds() {
    let long = "x".repeat(200_000);
    for name in ["p.json", "p.yaml"] {
        for text in [
            format!(
                r#"{{"description": "{long}", "default": "\u001b[2J{long}", "name": "{long}"}}"#
            ),
            format!(r#"{{"rules": [{{"\u001b[2J\u202e{long}": 1}}]}}"#),
            format!("{{\"rules\": \u{1b}[2J\u{9b}{long}}}"),
        ] {
            let shown = refusal(name, &text).to_string();
            assert!(shown.len() < 1_000, "{shown}");
            assert!(!shown.contains(['\u{1b}', '\u{9b}', '\u{202e}']), "{shown:?}");
        }
    }
}

#[test]
fn alias_bombs_and_deep_nesting_are_refused() {
    let rules =
        |first: &str, count| format!("rules: &rules [&r {first}{}]\n", ", *r".repeat(count));
    let policies = format!("policies: [{}]", "{name: p, rules: *rules}, ".repeat(1_000));
    for text in [
        rules(&format!("{{action: deny, description: {}}}", "x".repeat(1 << 20)), 10_000),
        rules("{}", 10_000) + &policies,
        format!("rules: {}", "[".repeat(100_000)),
        format!("rules:\n{}x", "- ".repeat(100_000)),
    ] {
        let Finding { message, hint, .. } = refusal("p.yaml", &text);
        assert!(hint.contains("at most"), "{message} {hint}");
    }
    let deep = refusal("p.json", &format!("{{\"rules\": {}", "[".repeat(100_000)));
    assert!(deep.message.contains("expected a map"), "{deep}");
}

#[test]
fn a_pattern_a_list_and_a_file_are_refused_just_past_their_limits() {
    let pattern = |bytes| format!("patterns:\n  bash:{}: deny\n", "x".repeat(bytes));
    let compile = |bytes| format::compile(&[Source::new("p.yaml", pattern(bytes))]).err();
    assert_eq!(compile(limits::PATTERN_BYTES), None);
    assert!(compile(limits::PATTERN_BYTES + 1).unwrap().to_string().contains("limit of 4096"));

    let list = |count| format!("agents:\n  a:\n    allow:\n{}", "      - tool: t\n".repeat(count));
    assert!(format::parse("p.yaml", &list(limits::LIST_ENTRIES)).is_ok());
    let over = refusal("p.yaml", &list(limits::LIST_ENTRIES + 1));
    assert_eq!((over.line, &*over.message), (104, "a permission list holds at most 100 entries"));

    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(limits::POLICY_FILE_BYTES as u64 + 1).unwrap();
    assert!(format::read(file.path()).unwrap_err().to_string().contains("limit of 256 MiB"));
}

#[test]
fn a_problem_is_found_by_its_place_in_either_syntax() {
    let place = Place::default().at("policies").at(1).at("rules").at(0).at("when");
    let yaml = "policies:\n  - {name: a}\n  - name: b\n    rules:\n      - when: a >\n";
    let json = "{\"policies\": [{\"name\": \"a\"}, // b\n{\"rules\": [{\"when\":\"a >\"}]}]}";
    for (name, text, line, at) in [("p.yaml", yaml, 5, "a >"), ("p.json", json, 2, "\"a >\"")] {
        let found = Source::new(name, text).locate(&[place.problem("bad", "mend it")]);
        assert_eq!((found[0].line, &*found[0].excerpt[1]), (line, at));
    }
}

#[test]
fn a_written_policy_reads_back_the_same() {
    let awkward = [
        "*", "no", "null", "~", "1e3", "007", "true", "a: b", "a #b", "#a", "!a", "&a", "- a",
        "<<", "é日本", "a\\b'\"", "---", "{a}", "[a", "a,b", "? a", "%a", "a:", "/* a */", ".inf",
    ];
    let long = "word  ".repeat(300) + "end";
    let texts = [&long, " a\n\n b \n", "a\r\u{0}\u{1b}\u{85}\u{2028}\u{feff}\t", ""];
    let mut documents = vec![Document::default()];
    for (name, text) in awkward.iter().zip(texts.iter().cycle()) {
        let document = serde_json::json!({
            "use": [name], "description": text, "patterns": {*name: "deny", *text: {"action": "ask", "when": name}},
            "policies": [{"name": name, "rules": []}],
            "agents": {*name: {"allow": [{"tool": name}], "deny": [], "guards": {"loops": "off"}}, "b": {}},
        });
        documents.push(serde_json::from_value(document).unwrap());
    }
    for file in ["tests/cases/core.yaml", "tests/cases/field.yaml"] {
        documents.extend(suite::read(file).unwrap().into_iter().flat_map(|suite| suite.policy));
    }
    for document in documents {
        let written =
            [("p.yaml", to_yaml(&document).unwrap()), ("p.json", to_json(&document).unwrap())];
        for (name, text) in written {
            assert_eq!(format::parse(name, &text).as_ref(), Ok(&document), "{text}");
        }
    }
}
