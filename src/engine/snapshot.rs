//! Everything that decisions are made from, at one revision.

use std::{collections::BTreeMap, sync::Arc};

use compact_str::CompactString;
use foldhash::HashMap;

use super::{
    agents::Agents, compile, grants::Grants, masking::MaskingRules, patterns::Patterns,
    policy::Policy,
};
use crate::{
    limits,
    pattern::{normalize_name, star},
    policy::{
        self as written, Agent, Change, Item, Kind, Name, Names, Place, Problem, Problems, Settings,
    },
    shell::{Catalog, SpecError},
    target::Tools,
};

/// Cheap to clone and to change: the work grows with the change, not with the fleet.
#[derive(Clone, Default)]
pub struct Snapshot {
    pub revision: u64,
    pub(super) settings: Arc<Settings>,
    pub(super) tools: Arc<Tools>,
    pub catalog: Arc<Catalog>,
    pub masking: Arc<MaskingRules>,
    /// The sum of the policies' compiled sizes.
    compiled_bytes: usize,
    /// The keys of `settings.tools`, by normalized name.
    pub(super) declared_tool_names: Arc<HashMap<CompactString, Name>>,
    /// What files after the first select for everyone.
    pub(super) later_uses: Arc<Vec<Name>>,
    /// Several files may each have a policy of one name.
    pub(super) policies: Arc<HashMap<String, Vec<Arc<Policy>>>>,
    pub agents: Agents,
    pub(super) patterns: Arc<Patterns>,
    pub(super) grants: Grants,
}

impl Snapshot {
    /// The snapshot after `changes`. Quarantines are state, so they are left to the [`Gate`](super::Gate).
    pub fn apply(&self, changes: impl IntoIterator<Item = Change>) -> Result<Self, Problems> {
        Draft::of(self.clone()).apply_changes(changes)
    }

    /// As [`apply`](Self::apply), for a new write: it must fit [`limits::COMPILED_POLICY_BYTES`], or
    /// not grow a stored policy that is already larger.
    pub(crate) fn apply_within_budget(
        &self,
        changes: impl IntoIterator<Item = Change>,
    ) -> Result<Self, Problems> {
        Draft::with_budget(self.clone()).apply_changes(changes)
    }

    /// What is set under exactly this name or pattern.
    pub fn agent(&self, name: &str) -> Option<&Agent> {
        self.agents.get(name).or_else(|| self.patterns.get(name))
    }

    /// Whether `rule` exists with `action`, and depends on a call's arguments.
    pub(crate) fn has_argument_rule(
        &self,
        rule: &written::RuleName,
        action: written::Verdict,
    ) -> bool {
        let mut policies = self.policies.get(&rule.policy).into_iter().flatten();
        policies.any(|policy| !policy.observe && policy.rules.has_argument_rule(&rule.id, action))
    }

    pub(crate) fn names_agents(&self) -> bool {
        self.agents.count > 0 || !self.patterns.all().is_empty()
    }
}

/// A snapshot in the making, with what is left to check once every change is in.
pub(super) struct Draft {
    pub snapshot: Snapshot,
    pub problems: Vec<Problem>,
    /// Every agent pattern, once one has changed. They are filed anew at the end.
    patterns: Option<BTreeMap<String, Agent>>,
    /// The changed agents that select policies, and the changed patterns.
    unchecked: Vec<String>,
    settings_changed: bool,
    policy_removed: bool,
    max_compiled_bytes: usize,
    /// The compiled size of the policies added so far. It is checked at each rule, so that an
    /// oversized write is refused before it exhausts memory.
    added_bytes: usize,
}

fn place_of(agent: &str) -> Place {
    Place::default().at("agents").at(agent)
}

impl Draft {
    pub fn of(snapshot: Snapshot) -> Self {
        Self {
            snapshot,
            problems: Vec::new(),
            patterns: None,
            unchecked: Vec::new(),
            settings_changed: false,
            policy_removed: false,
            max_compiled_bytes: usize::MAX,
            added_bytes: 0,
        }
    }

    pub fn with_budget(snapshot: Snapshot) -> Self {
        let max_compiled_bytes = snapshot.compiled_bytes.max(limits::COMPILED_POLICY_BYTES);
        Self { max_compiled_bytes, ..Self::of(snapshot) }
    }

    fn apply_changes(
        mut self,
        changes: impl IntoIterator<Item = Change>,
    ) -> Result<Snapshot, Problems> {
        changes.into_iter().for_each(|change| self.change(change));
        let everyone = (self.snapshot.settings.uses.clone(), Place::default().at("use"));
        self.finish(&[everyone])
    }

    /// Returns whether the policy existed.
    fn remove_policy(&mut self, name: &str) -> bool {
        let removed = Arc::make_mut(&mut self.snapshot.policies).remove(name);
        self.snapshot.compiled_bytes -=
            removed.iter().flatten().map(|policy| policy.compiled_bytes).sum::<usize>();
        removed.is_some()
    }

    fn change(&mut self, change: Change) {
        let snapshot = &mut self.snapshot;
        match change {
            Change::Set(_, Item::Settings(settings)) => self.set_settings(settings),
            Change::Remove(_, Kind::Settings) => self.set_settings(Settings::default()),
            Change::Set(name, Item::Policy(policy)) => {
                let place = Place::default().at("policies").at(&*name);
                if *policy.name != name {
                    self.problems.push(place.at("name").problem(
                        "the policy is stored under another name",
                        "use one name for both",
                    ));
                }
                self.remove_policy(&name);
                self.add_policy(&policy, &place, true);
            }
            Change::Remove(name, Kind::Policy) => self.policy_removed |= self.remove_policy(&name),
            Change::Set(name, Item::Agent(agent)) => self.set_agent(name, agent),
            Change::Remove(name, Kind::Agent) if star::is_pattern(&name) => {
                drop(self.patterns().remove(&name))
            }
            Change::Remove(name, Kind::Agent) => snapshot.agents.remove(&name),
            Change::Set(id, Item::Grant(grant)) => {
                self.problems.extend(snapshot.grants.set(id, grant).err())
            }
            Change::Remove(id, Kind::Grant) => snapshot.grants.remove(&id),
            Change::Set(_, Item::Quarantine(_)) | Change::Remove(_, Kind::Quarantine) => {}
        }
    }

    pub fn set_settings(&mut self, settings: Settings) {
        compile::check_settings(&settings, &Place::default(), &mut self.problems);
        self.snapshot.tools = Arc::new(Tools::new(&settings.tools));
        match Catalog::compile(&settings.programs) {
            Ok(catalog) => self.snapshot.catalog = Arc::new(catalog),
            Err(SpecError { keys, message }) => {
                let path =
                    keys.iter().fold(Place::default().at("programs"), |path, key| path.at(&**key));
                self.problems.push(path.problem(message, "see the manual's page on program specs"));
            }
        }
        let (tools, catalog) = (self.snapshot.tools.clone(), self.snapshot.catalog.clone());
        let masking_path = Place::default().at("masking");
        self.snapshot.masking = MaskingRules::compile(
            &settings.masking,
            tools,
            catalog,
            &masking_path,
            &mut self.problems,
        )
        .into();
        let names = settings.tools.keys().map(|name| (normalize_name(name), name.clone()));
        self.snapshot.declared_tool_names = Arc::new(names.collect());
        self.snapshot.settings = Arc::new(settings);
        self.settings_changed = true;
    }

    pub fn add_policy(&mut self, policy: &written::Policy, place: &Place, lifts: bool) {
        let same_name =
            Arc::make_mut(&mut self.snapshot.policies).entry(policy.name.to_string()).or_default();
        // Past the limit, an earlier policy has already reported the problem.
        let Some(remaining_bytes) = self.max_compiled_bytes.checked_sub(self.added_bytes) else {
            return;
        };
        let compiled = compile::policy(policy, place, lifts, remaining_bytes, &mut self.problems);
        self.added_bytes += compiled.compiled_bytes;
        self.snapshot.compiled_bytes += compiled.compiled_bytes;
        same_name.push(Arc::new(compiled));
    }

    pub fn set_agent(&mut self, name: String, agent: Agent) {
        compile::check_agent(&name, &agent, || place_of(&name), &mut self.problems);
        if star::is_pattern(&name) || !agent.uses.is_empty() {
            self.unchecked.push(name.clone());
        }
        if star::is_pattern(&name) {
            self.patterns().insert(name, agent);
        } else {
            self.snapshot.agents.set(&name, agent);
        }
    }

    fn patterns(&mut self) -> &mut BTreeMap<String, Agent> {
        self.patterns.get_or_insert_with(|| self.snapshot.patterns.all().iter().cloned().collect())
    }

    /// `everyone` holds the selections that are in force for everyone, each with its place.
    pub fn finish(self, everyone: &[(Names, Place)]) -> Result<Snapshot, Problems> {
        let Self {
            mut snapshot,
            mut problems,
            patterns,
            mut unchecked,
            settings_changed,
            policy_removed,
            max_compiled_bytes,
            added_bytes,
        } = self;
        if snapshot.compiled_bytes > max_compiled_bytes && added_bytes <= max_compiled_bytes {
            problems.push(compile::build_budget_problem(&Place::default().at("policies")));
        }
        if let Some(patterns) = patterns {
            snapshot.patterns = Arc::new(Patterns::new(patterns));
        }
        let mut check_uses = |uses: &Names, place: &dyn Fn() -> Place| {
            let known = || snapshot.policies.keys().map(String::as_str);
            compile::check_uses(
                uses,
                |name| snapshot.policies.contains_key(name),
                known,
                place,
                &mut problems,
            );
        };
        everyone.iter().for_each(|(uses, place)| check_uses(uses, &|| place.clone()));
        if settings_changed || policy_removed {
            for (name, user) in snapshot.settings.users.iter() {
                check_uses(&user.uses, &|| Place::default().at("users").at(&**name).at("use"));
            }
        }
        if policy_removed {
            let all = snapshot.agents.iter().filter(|(_, agent)| !agent.uses.is_empty());
            let patterns = snapshot.patterns.all().iter().map(|(pattern, _)| pattern.clone());
            unchecked = all.map(|(name, _)| name.into()).chain(patterns).collect();
        }
        let unchecked =
            || unchecked.iter().filter_map(|name| Some((name.as_str(), snapshot.agent(name)?)));
        unchecked().for_each(|(name, agent)| check_uses(&agent.uses, &|| place_of(name).at("use")));

        let mut waiting: foldhash::HashSet<_> =
            unchecked().map(|(name, _)| name).filter(|name| star::is_pattern(name)).collect();
        for (name, agent) in unchecked().filter(|(name, _)| star::is_pattern(name)) {
            // A pair is reported once, at the later of the two.
            let mut earlier =
                snapshot.patterns.near(name).filter(|(other, _)| !waiting.contains(other.as_str()));
            problems.extend(earlier.find_map(|(other, settings)| {
                compile::disagreement((name, agent), (other, settings), || place_of(name))
            }));
            waiting.remove(name);
        }
        if snapshot.agents.count > limits::AGENTS {
            let message = format!("there are more agents than the limit of {}", limits::AGENTS);
            problems.push(
                Place::default()
                    .at("agents")
                    .problem(message, "let a pattern stand for agents that share their settings"),
            );
        }
        if problems.is_empty() { Ok(snapshot) } else { Err(Problems(problems)) }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn set_policy(name: &str, regex: &str) -> Change {
        let rule = json!({"pattern": format!("bash:{regex}"), "is_regex": true, "action": "deny"});
        let policy = serde_json::from_value(json!({"name": name, "rules": [rule]})).unwrap();
        Change::Set(name.into(), Item::Policy(policy))
    }

    #[test]
    fn stored_policy_over_the_budget_loads_and_cannot_grow() {
        let oversized =
            Snapshot { compiled_bytes: limits::COMPILED_POLICY_BYTES, ..Snapshot::default() };
        let stored = oversized.apply([set_policy("a", "x{100}")]).unwrap();
        for growth in [set_policy("a", "x{200}"), set_policy("b", "x")] {
            let error = stored.apply_within_budget([growth]).err().unwrap().to_string();
            assert!(error.contains("limit of 128 MiB"), "{error}");
        }
        stored
            .apply_within_budget([Change::Set("bot".into(), Item::Agent(Agent::default()))])
            .unwrap();
        stored.apply_within_budget([set_policy("a", "x{50}")]).unwrap();
        stored
            .apply_within_budget([set_policy("b", "x"), Change::Remove("a".into(), Kind::Policy)])
            .unwrap();
    }
}
