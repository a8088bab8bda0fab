//! Least-privilege `allow` lists: exactly the tools that a service agent called.

use std::collections::{BTreeMap, BTreeSet};

use super::{AllowList, EvaluatedSample, Options};
use crate::{
    pattern::star,
    policy::{Agent, Document, Entry, List, Name, Verdict},
};

/// Sets the lists in `base`, and returns those that changed. Each permits a subset of what the
/// agent was permitted before, since a call that the old lists deny is excluded.
pub(super) fn propose_lists(
    base: &mut Document,
    samples: &[EvaluatedSample],
    options: &Options,
) -> Vec<AllowList> {
    let mut samples_by_agent = BTreeMap::<&str, Vec<&EvaluatedSample>>::new();
    for evaluated in samples {
        samples_by_agent.entry(evaluated.sample.call.agent.trim()).or_default().push(evaluated);
    }
    let mut propose_list = |agent: &str, samples: &[&EvaluatedSample]| {
        let name: Name = agent.parse().ok().filter(|_| !star::is_pattern(agent))?;
        let current = base.agents.get(&name);
        let is_coding_agent = samples
            .iter()
            .any(|it| it.assessment.is_shell_call || !it.sample.call.project_root.is_empty());
        if is_coding_agent && !options.lists_for_all && !current.is_some_and(Agent::is_closed) {
            return None;
        }
        let list = build_list(agent, samples)?;
        let current_list = current.and_then(|agent| agent.allow.as_ref());
        if current_list.is_some_and(|old| {
            old.len() == list.allow.len()
                && list.allow.iter().all(|new| old.iter().any(|it| it == new))
        }) {
            return None;
        }
        base.agents.0.entry(name).or_default().allow = Some(list.allow.clone());
        Some(list)
    };
    let selected = samples_by_agent.iter().filter(|(agent, _)| options.is_selected(agent));
    selected.filter_map(|(agent, samples)| propose_list(agent, samples)).collect()
}

/// `None` if no tool qualifies, since an empty list would permit every tool.
fn build_list(agent: &str, samples: &[&EvaluatedSample]) -> Option<AllowList> {
    let (mut included, mut omitted) = (BTreeSet::new(), BTreeSet::new());
    for EvaluatedSample { sample, assessment, is_excluded } in samples {
        let (tool, server) = (sample.call.tool_name(), sample.call.server.trim());
        // The caller chooses these names, and a `*` in an entry is a wildcard.
        if !is_excluded && !star::is_pattern(tool) && !star::is_pattern(server) {
            included.insert((server, tool));
        } else if assessment.verdict <= Verdict::Ask {
            omitted.insert((server, tool));
        }
    }
    let entries = included.iter().map(|&(server, tool)| Entry {
        tool: tool.into(),
        server: (!server.is_empty()).then(|| server.into()),
    });
    let allow = List::new(entries).ok().filter(|list| !list.is_empty())?;
    let omitted_tools = omitted.difference(&included).map(|&(server, tool)| match server {
        "" => tool.into(),
        _ => format!("{tool} on {server}"),
    });
    Some(AllowList { agent: agent.into(), allow, omitted_tools: omitted_tools.collect() })
}
