//! Merges whole policy files into a snapshot.

use std::sync::Arc;

use foldhash::HashSet;

use crate::{
    engine::{Snapshot, snapshot::Draft},
    policy::{Document, Place, Problems, Settings},
    text::Quoted,
};

/// The place of each policy that [`Document::split`] will give.
pub fn places_of_policies(document: &Document, top: &Place) -> Vec<Place> {
    let named = (0..document.policies.len()).map(|at| top.at("policies").at(at));
    document.is_policy().then(|| top.clone()).into_iter().chain(named).collect()
}

impl Snapshot {
    /// Compiles files, company first. A later one can only tighten.
    pub fn compile(documents: Vec<Document>) -> Result<Self, Problems> {
        Self::compile_documents(Draft::of(Self::default()), documents)
    }

    /// As [`compile`](Self::compile), within the size limit that a write to a control plane must meet.
    pub(crate) fn compile_within_budget(documents: Vec<Document>) -> Result<Self, Problems> {
        Self::compile_documents(Draft::with_budget(Self::default()), documents)
    }

    fn compile_documents(mut draft: Draft, documents: Vec<Document>) -> Result<Self, Problems> {
        let (mut selections, mut first_policy, mut any_in_use) = (Vec::new(), None, false);
        for (file, document) in documents.into_iter().enumerate() {
            let top = Place { file, steps: Vec::new() };
            if document.observe && !document.is_policy() {
                let hint = "set it on a policy under `policies`, or on a rule";
                draft.problems.push(
                    top.at("observe").problem("the file has no rules of its own to observe", hint),
                );
            }
            selections.push((document.uses.clone(), top.at("use")));
            selections.push((document.permission_policy.clone(), top.at("permission_policy")));
            let places = places_of_policies(&document, &top);
            let (settings, policies, agents) = document.split();
            any_in_use |= !settings.uses.is_empty()
                || settings.users.values().any(|user| !user.uses.is_empty())
                || agents.values().any(|agent| !agent.uses.is_empty());

            let mut names = HashSet::default();
            for (policy, place) in policies.iter().zip(places) {
                if !names.insert(&policy.name) {
                    let message =
                        format!("this file already has a policy named {}", Quoted(&policy.name));
                    draft.problems.push(
                        place.at("name").problem(message, "rename one, or merge their rules"),
                    );
                }
                draft.add_policy(policy, &place, file == 0);
                first_policy.get_or_insert(place);
            }
            if file == 0 {
                draft.set_settings(settings);
                agents.0.into_iter().for_each(|(name, agent)| draft.set_agent(name.into(), agent));
                continue;
            }
            if let Some(key) = company_key(&settings).or((!agents.is_empty()).then_some("agents")) {
                let hint = "a later file can only tighten, so it holds only `use` and policies; move this to the first file";
                draft.problems.push(
                    top.at(key).problem(format!("only the first file may set `{key}`"), hint),
                );
            }
            Arc::make_mut(&mut draft.snapshot.later_uses).extend(settings.uses.0);
        }
        if let Some(place) = first_policy.filter(|_| !any_in_use) {
            let hint = "select one with `use: [NAME]`, at the top for everyone or under an agent";
            draft
                .problems
                .push(place.at("name").problem("policies are defined, but none is in use", hint));
        }
        draft.finish(&selections)
    }
}

fn company_key(settings: &Settings) -> Option<&'static str> {
    let Settings { uses: _, unknown_agents, guards, tools, programs, arity, users, masking } =
        settings;
    let absent = [
        ("unknown_agents", unknown_agents.is_none()),
        ("guards", guards.is_empty()),
        ("tools", tools.is_empty()),
        ("programs", programs.is_empty()),
        ("arity", arity.is_empty()),
        ("users", users.is_empty()),
        ("masking", masking.is_empty()),
    ];
    absent.into_iter().find_map(|(key, absent)| (!absent).then_some(key))
}
