//! `permissions allow`: chooses the policies in which a new rule removes an ask.

use std::{
    io::{Write, stderr, stdout},
    process::ExitCode,
};

use anyhow::anyhow;
use indexmap::IndexSet;

use super::{NewRule, Store, check_new_rule, describe_rule};
use crate::{
    format::{AllowRuleEdit, PatternRules, add_allow_rule},
    pattern::star,
    policy::{Document, Effects, Name, Order, Rule, Verdict},
    text::visible,
};

pub fn create_rules(
    new_rule: &NewRule,
    more_patterns: &[String],
    is_low_risk: bool,
    agent: &Option<Name>,
) -> Vec<Rule> {
    let create_rule = |pattern: &String| {
        let is_command =
            ["bash:", "shell:"].iter().any(|prefix| pattern.trim().starts_with(prefix));
        let is_restricted =
            is_low_risk && is_command && (new_rule.regex || star::is_pattern(pattern));
        Rule {
            effect: is_restricted.then(|| Effects::ALL.without(Effects::HIGH_RISK)),
            ..new_rule.to_rule(pattern, Verdict::Allow, agent)
        }
    };
    [&new_rule.pattern].into_iter().chain(more_patterns).map(create_rule).collect()
}

/// Adds `rules` to the policy `within`, or else to each policy that asks about their calls.
pub fn add_rules(
    store: &dyn Store,
    rules: &[Rule],
    within: Option<&Name>,
) -> anyhow::Result<ExitCode> {
    let mut document = store.document();
    let (mut edited_policies, mut lines, mut notes) = (Vec::new(), Vec::new(), IndexSet::new());
    for rule in rules {
        let list_note = check_new_rule(store, rule)?;
        let edit = add_rule(document, rule, within).map_err(|cause| anyhow!(cause))?;
        lines.extend(
            edit.policies.iter().map(|name| format!("policy `{name}`: {}", describe_rule(rule))),
        );
        edited_policies.extend(edit.policies);
        notes.extend(edit.notes.into_iter().chain(list_note));
        document = edit.document;
    }
    let exit_code = store.save(document, &edited_policies)?;
    lines.iter().try_for_each(|line| writeln!(stdout(), "{}", visible(line)))?;
    notes.iter().try_for_each(|note| writeln!(stderr(), "note: {}", visible(note)))?;
    Ok(exit_code)
}

fn add_rule(
    document: Document,
    rule: &Rule,
    within: Option<&Name>,
) -> Result<AllowRuleEdit, String> {
    let (_, policies, _) = document.clone().split();
    let has_one_position = match &policies[..] {
        [] => true,
        [only] => only.effective_order() != Order::First,
        _ => false,
    };
    if within.is_none()
        && !has_one_position
        && let Some(edit) = add_allow_rule(document.clone(), rule)?
    {
        return Ok(edit);
    }
    let mut editing = PatternRules::open(document, within)?;
    editing.set([rule.clone()]);
    let (policies, notes) = (vec![editing.policy.name.clone()], editing.consequences());
    Ok(AllowRuleEdit { document: editing.into_document(), policies, notes })
}
