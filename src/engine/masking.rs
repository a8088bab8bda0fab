//! What a policy adds to the built-in masking: the names and patterns under `masking`, and its program specs.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::Arc,
};

use regex_automata::meta::Regex;

use crate::{
    json::Arguments,
    limits,
    pattern::{describe_build_error, parse_re2, star},
    policy::{Call, Masking, Name, Place, Problem, ToolKind, checked},
    shell::Catalog,
    target::{Places, Targets, Tools},
};

#[derive(Debug, Default)]
pub struct MaskingRules {
    keys: Vec<Name>,
    patterns: Vec<Regex>,
    tools: Arc<Tools>,
    catalog: Arc<Catalog>,
}

impl MaskingRules {
    /// The result is complete only if nothing was added to `problems`.
    pub(super) fn compile(
        masking: &Masking,
        tools: Arc<Tools>,
        catalog: Arc<Catalog>,
        path: &Place,
        problems: &mut Vec<Problem>,
    ) -> Self {
        let rule_count = masking.keys.len() + masking.patterns.len();
        if rule_count > limits::MASKING_RULES {
            let message = format!(
                "`masking` has {rule_count} keys and patterns, and the limit is {}",
                limits::MASKING_RULES
            );
            problems.push(path.problem(message, "combine keys with `*`, and patterns with `|`"));
            return Self::default();
        }
        let mut patterns = Vec::new();
        for (index, pattern) in masking.patterns.iter().enumerate() {
            match compile_pattern(pattern) {
                Ok(regex) => patterns.push(regex),
                Err(cause) => problems.push(path.at("patterns").at(index).problem(
                    format!("the masking pattern does not compile: {cause}"),
                    r"write an RE2 regex such as `ACME-\d{8}`, in single quotes",
                )),
            }
        }
        Self { keys: masking.keys.to_vec(), patterns, tools, catalog }
    }

    /// Computes [`Decision::secret_values`](crate::policy::Decision::secret_values) for a call that has no such decision.
    pub(crate) fn find_secret_values(&self, call: &Call) -> Vec<String> {
        let tool = self.tools.describe_on_server(call.tool_name(), call.server.trim());
        let analyze_call = || {
            let arguments = Arguments::parse(&call.arguments_json).ok()?;
            let places = Places::new(&call.cwd, &call.home, None);
            Some(
                Targets::of(call, &arguments, tool, &places, &self.catalog)
                    .ok()?
                    .find_secret_values(),
            )
        };
        // The call may be one whose evaluation panicked, and it must still be recorded.
        let analyzed =
            (tool.kind == ToolKind::Shell).then(|| catch_unwind(AssertUnwindSafe(analyze_call)));
        analyzed.and_then(Result::ok).flatten().unwrap_or_default()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.keys.is_empty() && self.patterns.is_empty()
    }

    pub(crate) fn has_keys(&self) -> bool {
        !self.keys.is_empty()
    }

    /// Whether the value of the key, variable, header or flag `name` is secret.
    pub(crate) fn matches_key(&self, name: &str) -> bool {
        self.keys.iter().any(|key| star::matches_name(key, name.trim_start_matches('-')))
    }

    /// The byte ranges that the patterns mask in `text`: the group `secret`, or else the whole match.
    pub(crate) fn find_secrets(&self, text: &str) -> impl Iterator<Item = std::ops::Range<usize>> {
        let matching = self.patterns.iter().filter(move |regex| regex.is_match(text));
        matching.flat_map(move |regex| regex.captures_iter(text)).filter_map(|captures| {
            let span = captures.get_group_by_name("secret").or_else(|| captures.get_group(0))?;
            (!span.is_empty()).then(|| span.range())
        })
    }
}

fn compile_pattern(pattern: &str) -> Result<Regex, String> {
    let hir = parse_re2(checked("pattern", pattern, limits::PATTERN_BYTES)?)?;
    if hir.properties().minimum_len() == Some(0) {
        return Err("it matches the empty string".into());
    }
    let config = Regex::config()
        .nfa_size_limit(Some(limits::MASKING_PATTERN_BYTES))
        .hybrid_cache_capacity(limits::MASKING_PATTERN_BYTES)
        .onepass(false)
        .backtrack(false);
    Regex::builder().configure(config).build_from_hir(&hir).map_err(describe_build_error)
}
