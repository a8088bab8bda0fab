//! Adds an allow rule to each policy that asks about its calls, at a position where it decides.

use crate::{
    engine::Snapshot,
    pattern::star,
    policy::{Call, Document, Name, Order, Rule, RuleName, Verdict},
};

use super::PatternRules;

/// Contains no path that a pattern names, so that `./*` matches only relative patterns.
const SAMPLE_PROJECT: &str = "/§project";

pub struct AllowRuleEdit {
    pub document: Document,
    /// The policies that got the rule.
    pub policies: Vec<Name>,
    pub notes: Vec<String>,
}

/// Returns `None` if no policy asks about the sample calls of `rule`, which must have a `pattern`.
pub fn add_allow_rule(
    mut document: Document,
    rule: &Rule,
) -> Result<Option<AllowRuleEdit>, String> {
    let (mut policies, mut notes) = (Vec::new(), Vec::new());
    for call in list_sample_calls(rule) {
        for RuleName { policy, id } in list_asking_rules(&document, &call) {
            let name: Name = policy.parse()?;
            let asking_rule = find_asking_rule(&document, &name, &id)?;
            let insertion = insert_allow_rule(document, &name, asking_rule.as_ref(), rule)?;
            let Insertion { mut precedes_deny, policy_has_deny, .. } = insertion;
            document = insertion.document;

            let still_asks =
                list_asking_rules(&document, &call).iter().any(|it| it.policy == policy);
            if still_asks && rule.priority.is_none() {
                let priority =
                    asking_rule.as_ref().and_then(|it| it.priority).unwrap_or(0).saturating_add(1);
                if policy_has_deny && !is_within(rule, asking_rule.as_ref()) {
                    return Err(format!(
                        "rule `{id}` of policy `{name}` would still ask, so nothing was changed; \
                         --priority {priority} overrides it, and the policy's deny rules too"
                    ));
                }
                let raised = Rule { priority: Some(priority), ..rule.clone() };
                document =
                    insert_allow_rule(document, &name, asking_rule.as_ref(), &raised)?.document;
                precedes_deny |= policy_has_deny;
            }
            notes.extend(precedes_deny.then(|| {
                format!("where both match, the rule also overrides a deny rule of policy `{name}`")
            }));
            if !policies.contains(&name) {
                policies.push(name);
            }
        }
    }
    Ok((!policies.is_empty()).then_some(AllowRuleEdit { document, policies, notes }))
}

/// Whether `rule` has no wildcard, or only narrows the command of `asking_rule`. A higher priority
/// then changes only calls of the kind that asked.
fn is_within(rule: &Rule, asking_rule: Option<&Rule>) -> bool {
    let pattern = rule.pattern.as_deref().unwrap_or_default();
    let commands =
        pattern.strip_prefix("bash:").zip(asking_rule.and_then(|it| it.command.as_ref()));
    !star::is_pattern(pattern)
        || commands.is_some_and(|(command, asked)| asked != "*" && star::matches(asked, command))
}

pub(crate) struct Insertion {
    pub document: Document,
    /// The first match wins, and a deny rule comes after the new one.
    pub precedes_deny: bool,
    policy_has_deny: bool,
}

/// Returns the ask rule `id` of `policy`, or `None` for its default.
pub(crate) fn find_asking_rule(
    document: &Document,
    policy: &Name,
    id: &str,
) -> Result<Option<Rule>, String> {
    let rules = PatternRules::open_in_any_order(document.clone(), Some(policy))?.rules;
    let is_asking = |(index, rule): &(usize, Rule)| {
        rule.action == Some(Verdict::Ask) && rule.label(*index) == id
    };
    Ok(rules.into_iter().enumerate().find(is_asking).map(|(_, rule)| rule))
}

/// Inserts `rule` into `policy`, before `asking_rule` and with its priority unless `rule` has one.
pub(crate) fn insert_allow_rule(
    document: Document,
    policy: &Name,
    asking_rule: Option<&Rule>,
    rule: &Rule,
) -> Result<Insertion, String> {
    let mut editing = PatternRules::open_in_any_order(document, Some(policy))?;
    let position = editing.rules.iter().position(|other| Some(other) == asking_rule);
    let index = position.unwrap_or(editing.rules.len());
    let is_ordered = editing.policy.effective_order() == Order::First;
    let has_deny = |rules: &[Rule]| rules.iter().any(|it| it.action > Some(Verdict::Ask));
    let precedes_deny = is_ordered && has_deny(&editing.rules[index..]);
    let policy_has_deny = has_deny(&editing.rules);
    let priority = rule.priority.or(asking_rule.and_then(|it| it.priority));
    editing.set_at(index, Rule { priority, ..rule.clone() });
    Ok(Insertion { document: editing.into_document(), precedes_deny, policy_has_deny })
}

/// Returns calls that `rule` matches: one without a trailing ` *`, and one with a word for each star.
fn list_sample_calls(rule: &Rule) -> Vec<Call> {
    let Some(pattern) = rule.pattern.as_deref().filter(|_| !rule.is_regex) else {
        return Vec::new();
    };
    let pattern = match pattern.strip_prefix("fetch:") {
        Some(host) => format!("fetch:https://{host}/"),
        None => pattern.into(),
    };
    let create_call = |pattern: &str| Call {
        agent: rule.agent_name.as_deref().unwrap_or_default().into(),
        cwd: SAMPLE_PROJECT.into(),
        home: std::env::home_dir().unwrap_or_default().to_string_lossy().into(),
        ..Call::from_shorthand(&pattern.replace('*', "x"))
    };
    pattern.strip_suffix(" *").into_iter().chain([&*pattern]).map(create_call).collect()
}

/// An invalid `document` has none. Saving it reports the cause.
fn list_asking_rules(document: &Document, call: &Call) -> Vec<RuleName> {
    let snapshot = Snapshot::compile(vec![document.clone()]).ok();
    snapshot.and_then(|snapshot| snapshot.list_asking_rules(call).ok()).unwrap_or_default()
}
