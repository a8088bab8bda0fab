//! The one policy in a document whose rules are edited by their patterns.

use std::collections::HashMap;

use crate::policy::{Document, Name, Named, Order, PatternValue, Policy, Rule, Verdict};

/// What the policy is called when one has to be made beside others.
const NEW_POLICY: &str = "permissions";

pub struct PatternRules {
    /// Whole rules, however they were written.
    pub rules: Vec<Rule>,
    /// As it was read.
    pub policy: Policy,
    document: Document,
    home: Home,
}

#[derive(Clone, Copy, PartialEq)]
enum Home {
    /// The file is, or becomes, the policy.
    Top,
    Listed(usize),
    /// It joins `policies` and `use` with its first rule.
    New,
}

impl PatternRules {
    /// Takes the policy of this name, or else the one in force for everyone in which position does
    /// not count. A new one asks about unmatched calls only if the document was empty.
    pub fn open(document: Document, name: Option<&Name>) -> Result<Self, String> {
        let editing = Self::open_in_any_order(document, name)?;
        if editing.policy.effective_order() == Order::First {
            return Err(format!(
                "in policy `{}` the first match wins, so a rule's position counts; edit it by hand",
                editing.policy.name
            ));
        }
        Ok(editing)
    }

    /// As [`open`](Self::open), but `name` may be a policy in which the first match wins.
    pub fn open_in_any_order(document: Document, name: Option<&Name>) -> Result<Self, String> {
        let bare = Document { agents: Named::default(), ..document.clone() };
        let (settings, policies, _) = bare.split();
        let is_editable = |policy: &Policy| policy.effective_order() != Order::First;
        let in_force = |policy: &Policy| settings.uses.contains(&policy.name) && !policy.observe;
        let named = |name: &str| policies.iter().position(|policy| *policy.name == *name);
        let candidates: Vec<_> = (0..policies.len())
            .filter(|&at| in_force(&policies[at]) && is_editable(&policies[at]))
            .collect();
        let chosen = match (name, &candidates[..]) {
            (Some(name), _) => named(name),
            (None, [only]) => Some(*only),
            (None, []) => named(NEW_POLICY),
            (None, several) => Some(named(NEW_POLICY).ok_or_else(|| {
                let names: Vec<_> = several.iter().map(|&at| &*policies[at].name).collect();
                format!(
                    "several policies could hold it ({}); choose with --in NAME",
                    names.join(", ")
                )
            })?),
        };
        let (policy, home) = match (chosen, document.is_policy()) {
            (Some(0), true) => (policies[0].clone(), Home::Top),
            (Some(at), is_policy) => {
                (policies[at].clone(), Home::Listed(at - usize::from(is_policy)))
            }
            (None, _) => {
                let name = name.cloned().map_or_else(|| NEW_POLICY.parse(), Ok)?;
                let is_first = policies.is_empty() && document.agents.is_empty();
                let policy = Policy {
                    default: (!is_first).then_some(Verdict::Allow),
                    rules: None,
                    patterns: Some(Named::default()),
                    ..Policy::with_rules(name, Vec::new())
                };
                (policy, Home::New)
            }
        };
        let rules = policy.whole_rules().collect();
        Ok(Self { rules, policy, document, home })
    }

    /// What the edits do beyond their own rules, and what keeps those rules from deciding.
    pub fn consequences(&self) -> Vec<String> {
        let Policy { name, observe, .. } = &self.policy;
        let (default, old) = (self.policy.effective_default(), self.policy.whole_rules());
        let allows = |rule: &Rule| rule.action == Some(Verdict::Allow);
        let (old_count, old_allows) =
            old.fold((0, 0), |(all, some), rule| (all + 1, some + usize::from(allows(&rule))));
        let adds_allow = self.rules.iter().filter(|rule| allows(rule)).count() > old_allows;
        let is_new = self.home == Home::New && !self.rules.is_empty();
        let is_alone = self.document.policies.len()
            + usize::from(self.document.is_policy())
            + usize::from(is_new)
            == 1;
        let is_selected = [&self.document.uses, &self.document.permission_policy]
            .iter()
            .any(|uses| uses.contains(name));
        let notes = [
            (is_new, format!("policy `{name}` is new, and in force for everyone")),
            (
                (old_count == 0) != self.rules.is_empty() && default != Verdict::Allow,
                format!(
                    "every call that matches no rule gets `{default}`, for every agent; allow \"*\" to let them pass"
                ),
            ),
            (
                (is_new || adds_allow) && default == Verdict::Allow,
                "calls that match no rule pass this policy as before; ask \"*\" to hold them"
                    .into(),
            ),
            (adds_allow && !is_alone, "an allow does not lift another policy's ask or deny".into()),
            (
                matches!(self.home, Home::Listed(_)) && !is_selected,
                format!("policy `{name}` holds only for the agents and users that `use` it"),
            ),
            (*observe, format!("policy `{name}` only observes, so it decides nothing")),
            (
                self.policy.patterns.is_some() && self.edited().patterns.is_none(),
                "`patterns` became `rules` with the same meaning, since a map holds a pattern once"
                    .into(),
            ),
        ];
        notes.into_iter().filter_map(|(applies, note)| applies.then_some(note)).collect()
    }

    /// Adds rules. One that matches the same calls as an old one takes its place, and keeps what it does not set.
    pub fn set(&mut self, rules: impl IntoIterator<Item = Rule>) {
        let mut known: HashMap<_, _> = self.rules.iter().map(subject).zip(0..).collect();
        for rule in rules {
            let at = *known.entry(subject(&rule)).or_insert(self.rules.len());
            match self.rules.get_mut(at) {
                None => self.rules.push(rule),
                Some(old) => {
                    let same_action = old.action == rule.action;
                    *old = Rule {
                        id: rule.id.or(old.id.take()),
                        pattern: old.pattern.take(),
                        priority: rule.priority.or(old.priority),
                        // It gives the reason for the old action.
                        description: rule
                            .description
                            .or(old.description.take().filter(|_| same_action)),
                        ..rule
                    }
                }
            }
        }
    }

    /// As [`set`](Self::set). Where the first match wins, `rule` moves up to `index`.
    pub(super) fn set_at(&mut self, index: usize, rule: Rule) {
        let key = subject(&rule);
        self.set([rule]);
        let position = self.rules.iter().rposition(|other| subject(other) == key);
        if let Some(position) = position.filter(|position| *position > index)
            && self.policy.effective_order() == Order::First
        {
            self.rules[index..=position].rotate_right(1);
        }
    }

    /// The policy with its rules as they are now: in a map while it was one, and each pattern is still a key.
    fn edited(&self) -> Policy {
        let as_map = |old: &Named<PatternValue, String>| {
            let entry = |rule: &Rule| {
                let pattern = rule.pattern.clone()?;
                let unchanged = old.get(&pattern).filter(|value| value.to_rule(&pattern) == *rule);
                Some((pattern, unchanged.cloned().unwrap_or_else(|| value_of(rule))))
            };
            let map = Named(self.rules.iter().map(entry).collect::<Option<_>>()?);
            (map.len() == self.rules.len()).then_some(map)
        };
        match self.policy.patterns.as_ref().and_then(as_map) {
            Some(map) => Policy { patterns: Some(map), ..self.policy.clone() },
            None if self.policy.rules.is_some() => {
                Policy { rules: Some(self.rules.clone()), ..self.policy.clone() }
            }
            None => Policy {
                order: Some(self.policy.effective_order()),
                default: Some(self.policy.effective_default()),
                rules: Some(self.rules.clone()),
                patterns: None,
                ..self.policy.clone()
            },
        }
    }

    pub fn into_document(self) -> Document {
        let policy = self.edited();
        let mut document = self.document;
        match self.home {
            Home::Top => {
                let Policy { order, default, rules, patterns, .. } = policy;
                document = Document { order, default, rules, patterns, ..document };
            }
            Home::Listed(at) => document.policies[at] = policy,
            Home::New if self.rules.is_empty() => {}
            Home::New => {
                document.uses.0.push(policy.name.clone());
                document.policies.push(policy);
            }
        }
        document
    }
}

/// The same for two rules that match the same calls.
fn subject(rule: &Rule) -> String {
    let Rule { is_regex, tool, server, command, file_path, access, network_host, when, .. } = rule;
    let pattern = rule.pattern.as_deref().map(crate::policy::bare_tool);
    let fields = (pattern, is_regex, tool, server, command, file_path, access, network_host, when);
    format!("{fields:?} {:?} {:?}", rule.agent_name, rule.effect)
}

fn value_of(rule: &Rule) -> PatternValue {
    let rest = Rule { pattern: None, ..rule.clone() };
    match rule.action {
        Some(action) if rest == (Rule { action: Some(action), ..Rule::default() }) => {
            PatternValue::Action(action)
        }
        _ => PatternValue::Rule(Box::new(rest)),
    }
}
