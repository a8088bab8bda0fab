//! The files that people write: policies, and other tools' permissions.

use sidegate::{
    format::{
        self, Finding, PatternRules, Source,
        import::{self, Format},
    },
    policy::{Call, Document, Rule, Verdict},
};

use crate::calls::decide;

fn assert_fit_to_show(findings: &[Finding]) {
    for shown in findings.iter().map(Finding::to_string) {
        assert!(!shown.contains(|c: char| c.is_control() && c != '\n'), "{shown:?}");
    }
}

fn assert_reads_back(document: &Document) {
    let yaml = format::to_yaml(document).unwrap();
    for (name, text) in [("p.yaml", yaml), ("p.json", format::to_json(document).unwrap())] {
        assert_eq!(format::parse(name, &text).as_ref(), Ok(document), "{text}");
    }
}

/// With no extension in its name, the text itself chooses between YAML and JSON.
pub fn policy(text: &str) {
    let sources = [Source::new("policy", text)];
    match format::validate(&sources) {
        Ok(warnings) => assert_fit_to_show(&warnings),
        Err(error) => return assert_fit_to_show(&error.0),
    }
    let call = Call::from_shorthand("bash:git $(a) && curl -o ~/b c.test");
    decide(&format::compile(&sources).unwrap(), Call { agent: "a".into(), ..call });
    let document: Document = sources[0].parse().unwrap();
    assert_reads_back(&document);

    let Ok(mut editing) = PatternRules::open(document, None) else { return };
    editing.rules.pop();
    editing.set([Rule {
        pattern: Some("x".into()),
        action: Some(Verdict::Ask),
        ..Rule::default()
    }]);
    let wanted = editing.into_document();
    match format::rewrite(&sources[0], &wanted) {
        Ok(edited) => assert_eq!(edited.parse(), Ok(wanted)),
        Err(error) => assert_fit_to_show(&error.0),
    }
}

pub fn import(text: &str) {
    let format = match () {
        () if text.contains("\"permissions\"") => Format::ClaudeCode,
        () if text.contains("tool") && !text.contains("pattern") => Format::Gizzi,
        () => Format::PraisonAi,
    };
    match import::import(format, &Source::new("theirs", text)) {
        Ok(imported) => {
            assert_fit_to_show(&imported.notes);
            assert_reads_back(&imported.document);
        }
        Err(error) => assert_fit_to_show(&error.0),
    }
}
