//! Test suites: a policy, calls, and what must come back.

use std::{fmt, path::Path, sync::Arc};

use jiff::Timestamp;
use serde::{
    Deserialize, Deserializer,
    de::{self, MapAccess, SeqAccess, Visitor},
};
use serde_json::{Value, json};

use super::{Error, Finding, Source};
use crate::{
    engine::Snapshot,
    policy::{
        Call, Decision, Document, Guard, Mode, Permission, Place, Problem, Problems, Verdict,
    },
};

/// Cases that run in order against one gate, so that loops and quarantines carry over.
#[derive(Debug)]
pub struct Suite {
    pub name: String,
    /// Company first.
    pub policy: Vec<Document>,
    pub cases: Vec<Case>,
    source: Arc<Source>,
    place: Place,
    /// Empty where the policy stands in the suite itself.
    policy_files: Vec<Source>,
}

#[derive(Debug)]
pub struct Case {
    /// Its `name`, or else its call.
    pub name: String,
    pub call: Call,
    /// The time that conditions see, if the case sets one.
    pub now: Option<Timestamp>,
    pub expect: Verdict,
    written: WrittenCase,
    place: Place,
}

/// Reads a file of suites, and the policy files that they name.
pub fn read(path: impl AsRef<Path>) -> Result<Vec<Suite>, Error> {
    let source = Arc::new(Source::read(&path)?);
    let folder = path.as_ref().parent().unwrap_or(Path::new(""));
    let top = Place::default().at("suites");
    let refuse = |problem| Error(source.locate(&[problem]));
    let SuiteFile { suites } = source.parse()?;
    if suites.is_empty() {
        return Err(refuse(top.problem("there are no suites", "add one")));
    }
    let read_suite = |(index, suite): (usize, WrittenSuite)| {
        let place = top.at(index);
        if suite.cases.is_empty() {
            return Err(refuse(place.at("cases").problem("the suite has no cases", "add one")));
        }
        let cases = suite.cases.into_iter().enumerate();
        let cases = cases.map(|(n, case)| case.resolve(&suite.defaults, place.at("cases").at(n)));
        let cases = cases.collect::<Result<_, _>>().map_err(refuse)?;
        let (policy, policy_files) = match suite.policy {
            WrittenPolicy::Inline(document) => (vec![*document], Vec::new()),
            WrittenPolicy::Files(paths) => {
                let files = paths.iter().map(|path| Source::read(folder.join(path)));
                let files = files.collect::<Result<Vec<_>, _>>()?;
                (files.iter().map(Source::parse).collect::<Result<_, _>>()?, files)
            }
        };
        Ok(Suite { name: suite.name, policy, cases, source: source.clone(), place, policy_files })
    };
    suites.into_iter().enumerate().map(read_suite).collect()
}

impl Suite {
    pub fn compile(&self) -> Result<Snapshot, Error> {
        Snapshot::compile(self.policy.clone()).map_err(|Problems(mut problems)| {
            if !self.policy_files.is_empty() {
                return Error(super::locate(&self.policy_files, &problems));
            }
            for problem in &mut problems {
                problem.place.steps.splice(..0, self.place.at("policy").steps);
            }
            Error(self.locate(&problems))
        })
    }

    /// Finds the lines of [failures](Case::failure).
    pub fn locate(&self, failures: &[Problem]) -> Vec<Finding> {
        self.source.locate(failures)
    }
}

impl Case {
    pub fn failure(&self, message: &str, hint: &str) -> Problem {
        self.place.problem(message, hint)
    }

    /// Compares the verdict, and each other part of the answer that the case gives.
    pub fn check(&self, decision: &Decision) -> Result<(), String> {
        let WrittenCase { permission, guard, rule, observed, .. } = &self.written;
        let decided_by = decision.rule.as_ref().map(|rule| &rule.id).filter(|id| !id.is_empty());
        let mut seen: Vec<_> = decision.observed.iter().map(|rule| &rule.id).collect();
        let mut observed = observed.clone();
        seen.sort();
        observed.iter_mut().for_each(|ids| ids.sort());
        let parts = [
            ("", Some(json!(self.expect)), json!(decision.verdict)),
            ("permission ", permission.as_ref().map(|it| json!(it)), json!(decision.permission)),
            ("guard ", guard.map(|it| json!(it)), json!(decision.guard)),
            ("rule ", rule.as_ref().map(|it| json!(it)), json!(decided_by)),
            ("observed ", observed.map(|it| json!(it)), json!(seen)),
        ];
        let show = |value: &Value| value.as_str().map_or_else(|| value.to_string(), String::from);
        for (part, expected, got) in parts {
            if let Some(expected) = expected.filter(|expected| *expected != got) {
                return Err(format!("expected {part}{}, got {}", show(&expected), show(&got)));
            }
        }
        Ok(())
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a map with `suites`")]
struct SuiteFile {
    suites: Vec<WrittenSuite>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenSuite {
    name: String,
    policy: WrittenPolicy,
    #[serde(default)]
    defaults: WrittenCase,
    cases: Vec<WrittenCase>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct WrittenCase {
    name: Option<String>,
    call: Option<String>,
    tool: Option<String>,
    tool_alias: Option<String>,
    args: Option<Value>,
    server: Option<String>,
    agent: Option<String>,
    user: Option<String>,
    session: Option<String>,
    call_id: Option<String>,
    cwd: Option<String>,
    project_root: Option<String>,
    home: Option<String>,
    last_result_digest: Option<String>,
    cost_usd: Option<f64>,
    mode: Option<Mode>,
    resolved_paths: Option<Vec<String>>,
    stdin_writable: Option<bool>,
    now: Option<Timestamp>,
    expect: Option<Verdict>,
    #[serde(deserialize_with = "given")]
    permission: Option<Option<Permission>>,
    #[serde(deserialize_with = "given")]
    guard: Option<Option<Guard>>,
    #[serde(deserialize_with = "given")]
    rule: Option<Option<String>>,
    #[serde(deserialize_with = "given")]
    observed: Option<Vec<String>>,
}

/// `null` expects that a part is absent, which differs from leaving it out.
fn given<'de, D: Deserializer<'de>, T: Deserialize<'de>>(input: D) -> Result<Option<T>, D::Error> {
    T::deserialize(input).map(Some)
}

impl WrittenCase {
    fn resolve(mut self, defaults: &Self, place: Place) -> Result<Case, Problem> {
        macro_rules! inherit {
            ($($field:ident)+) => {$(
                self.$field = self.$field.take().or_else(|| defaults.$field.clone());
            )+};
        }
        if self.call.is_none() && self.tool.is_none() {
            inherit!(call tool);
        }
        let mut call = match (&self.call, &self.tool) {
            (Some(shorthand), None) => Call::from_shorthand(shorthand),
            (None, Some(tool)) => Call { tool: tool.clone(), ..Call::default() },
            _ => return Err(place.problem("a case has `call` or `tool`", "give one of the two")),
        };
        if call.arguments_json.is_empty() {
            inherit!(args);
            call.arguments_json = self.args.as_ref().map(Value::to_string).unwrap_or_default();
        } else if self.args.is_some() {
            let hint = "name the `tool` instead, and put every argument in `args`";
            return Err(place.at("args").problem("this `call` has its arguments already", hint));
        }
        inherit!(now expect permission guard rule observed);
        macro_rules! fill {
            ($($field:ident)+) => {
                inherit!($($field)+);
                $(call.$field = self.$field.take().unwrap_or_default();)+
            };
        }
        fill!(tool_alias server agent user session call_id cwd project_root home);
        fill!(last_result_digest cost_usd mode resolved_paths stdin_writable);
        let hint = "add `expect:` with allow, ask, deny or quarantine";
        let expect = self.expect.ok_or_else(|| place.problem("the case expects nothing", hint))?;
        let name = self.name.take().or(self.call.take());
        let name = name.unwrap_or_else(|| format!("{} {}", call.tool, call.arguments_json));
        Ok(Case { name: name.trim().into(), call, now: self.now, expect, written: self, place })
    }
}

enum WrittenPolicy {
    Inline(Box<Document>),
    /// Relative to the suite's file.
    Files(Vec<String>),
}

impl<'de> Deserialize<'de> for WrittenPolicy {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        struct InlineOrFiles;

        impl<'de> Visitor<'de> for InlineOrFiles {
            type Value = WrittenPolicy;

            fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
                out.write_str("a policy, a path or a list of paths")
            }

            fn visit_str<E: de::Error>(self, path: &str) -> Result<WrittenPolicy, E> {
                Ok(WrittenPolicy::Files(vec![path.into()]))
            }

            fn visit_seq<A: SeqAccess<'de>>(self, paths: A) -> Result<WrittenPolicy, A::Error> {
                match Vec::deserialize(de::value::SeqAccessDeserializer::new(paths))? {
                    paths if paths.is_empty() => Err(de::Error::custom("no policy; name a file")),
                    paths => Ok(WrittenPolicy::Files(paths)),
                }
            }

            fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<WrittenPolicy, A::Error> {
                Box::deserialize(de::value::MapAccessDeserializer::new(map))
                    .map(WrittenPolicy::Inline)
            }
        }

        input.deserialize_any(InlineOrFiles)
    }
}
