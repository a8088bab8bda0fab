//! A token that is bound to agents may tighten what they inherit, but not loosen it.
//!
//! An agent inherits the settings for everyone, and those of the patterns that the token cannot write.

use super::write::{Edit, Write};
use crate::{
    control::{
        catalog::Catalog,
        error::{Error, Result},
        identity::Agents,
    },
    pattern::star,
    policy::{Agent, GuardLevel, Item, Kind, Mode, Name, Policy, Rule, Verdict},
};

impl Write<'_> {
    /// Only changed fields count, so a value that an unbound admin set can be written back.
    pub(super) fn check_agent_settings(&self, edits: &[Edit]) -> Result<()> {
        let Some(bound_agents) = &self.bound_agents else { return Ok(()) };
        let (catalog, unset) = (self.before(), Agent::default());
        for Edit { name, item, .. } in edits {
            let Some(Item::Agent(new)) = item else { continue };
            let inherited = Inherited { catalog, bound_agents, name };
            if let Some(setting) =
                inherited.find_loosening(catalog.agent(name).unwrap_or(&unset), new)
            {
                return Err(build_forbidden_error(&format!("set {setting} on {name:?}")));
            }
        }
        Ok(())
    }

    /// A remembered pattern would cancel an inherited ask for calls that no approver has seen.
    pub(super) fn check_pattern_approval(&self, name: &str) -> Result<()> {
        let Some(bound_agents) = &self.bound_agents else { return Ok(()) };
        match (Inherited { catalog: self.before(), bound_agents, name }).list_policies().next() {
            Some(policy) => Err(build_forbidden_error(&format!(
                "approve its own pattern under the policy {:?}",
                &*policy.name
            ))),
            None => Ok(()),
        }
    }
}

fn build_forbidden_error(action: &str) -> Error {
    Error::forbidden(format!(
        "a token that is bound to agents cannot {action}, since that can loosen what is in force \
         beyond its agents; use a token for all agents"
    ))
}

struct Inherited<'a> {
    catalog: &'a Catalog,
    bound_agents: &'a Agents,
    /// The agent, or the agent pattern, that inherits.
    name: &'a str,
}

impl Inherited<'_> {
    /// The first setting of `new` that differs from `old` and can loosen what is inherited.
    fn find_loosening(&self, old: &Agent, new: &Agent) -> Option<String> {
        if let Some(mode) = new.mode.filter(|&mode| Some(mode) != old.mode && self.is_looser(mode))
        {
            return Some(format!("`mode: {mode}`"));
        }
        if new.observe == Some(true) && old.observe != Some(true) {
            return Some("`observe: true`".into());
        }
        for (guard, level) in new.guards.iter() {
            if *level != GuardLevel::Ask && old.guards.get(guard) != Some(level) {
                return Some(format!("the guard `{guard}: {level}`"));
            }
        }
        // These decide which user's policies apply, and what `~` and relative paths in a rule mean.
        if new.user.is_some() && new.user != old.user {
            return Some("`user`".into());
        }
        if new.home.is_some() && new.home != old.home {
            return Some("`home`".into());
        }
        if new.workspace.is_some() && new.workspace != old.workspace && self.depends_on_workspace()
        {
            return Some("`workspace`".into());
        }
        let added = new.uses.iter().filter(|name| !old.uses.contains(name));
        let policy = added.filter_map(|name| self.get_policy(name)).find(|policy| {
            !policy.observe && policy.whole_rules().any(|rule| can_override_guard(&rule))
        })?;
        Some(format!("`use: {}`, whose allow rules on paths can override a guard,", policy.name))
    }

    fn is_looser(&self, mode: Mode) -> bool {
        let rank = |mode| match mode {
            Mode::BypassPermissions | Mode::AcceptEdits => 0,
            Mode::Default => 1,
            Mode::Plan | Mode::DontAsk => 2,
        };
        // `plan` and `dont_ask` each allow calls that the other denies.
        let overrides = |inherited: Mode| inherited != mode && rank(inherited) >= rank(mode);
        rank(mode) == 0 || self.list_patterns().filter_map(|pattern| pattern.mode).any(overrides)
    }

    fn depends_on_workspace(&self) -> bool {
        let mut rules = self.list_policies().flat_map(Policy::whole_rules);
        self.list_patterns().any(|pattern| pattern.workspace.is_some())
            || rules.any(|rule| get_path(&rule).is_some())
    }

    fn list_patterns(&self) -> impl Iterator<Item = &Agent> {
        self.catalog.lane_since(Agents::EVERYONE, 0).filter_map(|record| {
            let Some(Item::Agent(agent)) = &record.item else { return None };
            (star::overlap(&record.name, self.name) && !self.bound_agents.covers(&record.name))
                .then_some(agent)
        })
    }

    fn list_policies(&self) -> impl Iterator<Item = &Policy> {
        let for_everyone = self.catalog.items(Kind::Settings).flat_map(|record| record.uses());
        let by_pattern = self.list_patterns().flat_map(|pattern| pattern.uses.iter());
        for_everyone.chain(by_pattern).filter_map(|name| self.get_policy(name))
    }

    fn get_policy(&self, name: &Name) -> Option<&Policy> {
        match self.catalog.get(Kind::Policy, name)? {
            Item::Policy(policy) => Some(policy),
            _ => None,
        }
    }
}

/// The path of a rule on files, and whether the rule is an `external_dir:` one.
fn get_path(rule: &Rule) -> Option<(&str, bool)> {
    let shorthand = rule.pattern.as_deref().and_then(|pattern| {
        let (prefix, path) = pattern.split_once(':')?;
        match prefix.trim().to_ascii_lowercase().trim_end_matches("_file") {
            "read" | "write" | "edit" | "delete" => Some((path, false)),
            "external_dir" => Some((path, true)),
            _ => None,
        }
    });
    shorthand.or(rule.file_path.as_deref().map(|path| (path, false)))
}

/// A glob that matches every file of a directory does not override the secrets guard.
fn can_override_guard(rule: &Rule) -> bool {
    rule.action == Some(Verdict::Allow)
        && get_path(rule).is_some_and(|(path, is_external)| {
            let file_name = path.trim().rsplit('/').next();
            is_external || rule.is_regex || !matches!(file_name, Some("*" | "**"))
        })
}
