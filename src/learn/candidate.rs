//! Groups asks by their suggested pattern, and builds the narrowest allow rule that covers a group.

use super::report::ProposedRule;
use crate::{
    engine::Ask,
    journal::mask::MASK,
    policy::{Call, Effect, Effects, Rule, RuleName, Verdict},
    text,
};

/// The asks that one rule would remove have equal keys.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct GroupKey {
    policy: String,
    /// Empty for the policy's default.
    asking_rule_id: String,
    /// Empty for every agent.
    agent: String,
    /// Empty for a call with no server.
    server: String,
    pattern: String,
}

/// Returns the groups that `ask` of `call` can join, widest first.
pub(super) fn list_group_keys(
    ask: &Ask,
    call: &Call,
    for_everyone: bool,
) -> impl Iterator<Item = GroupKey> {
    // A rule on a tool covers any arguments, and these could request any privilege.
    let has_system_effect = ask.effects.contains(Effect::System);
    let is_usable = move |pattern: &&String| {
        !pattern.starts_with("delete:")
            && !(has_system_effect && pattern.starts_with("tool:"))
            && !pattern.contains(MASK)
            && !pattern.contains(text::is_hidden)
            && !call.server.contains('*')
    };
    ask.patterns.iter().filter(is_usable).filter_map(move |pattern| {
        let RuleName { policy, id } = ask.rule.clone()?;
        Some(GroupKey {
            policy,
            asking_rule_id: id,
            agent: if for_everyone { "" } else { call.agent.trim() }.into(),
            server: call.server.trim().into(),
            pattern: pattern.clone(),
        })
    })
}

/// Builds the rule for `asks`, which are all in the group `key`.
pub(super) fn build_rule(key: &GroupKey, asks: &[&Ask]) -> Option<ProposedRule> {
    let pattern = narrow_pattern(asks).unwrap_or_else(|| key.pattern.clone());
    let (kind, has_wildcard) = (pattern.split_once(':')?.0, pattern.ends_with('*'));
    let mut newly_allows = match (kind, has_wildcard) {
        ("bash", true) => "this command with any further arguments".into(),
        ("bash", false) => "exactly this command".into(),
        ("tool", _) => "this tool with any arguments".into(),
        ("fetch", _) => "any request to this host, which can carry data out".into(),
        (access, _) => format!("any {access} at or under this path"),
    };
    // The effects keep `git push *` from covering `git push --delete`.
    let effects = matches!(kind, "bash" | "tool")
        .then(|| asks.iter().fold(Effects::NONE, |effects, ask| effects | ask.effects));
    if let Some(effects) = effects {
        newly_allows += &format!(", if it has no effect but {effects}");
    }
    let rule = Rule {
        pattern: Some(pattern),
        server: Some(key.server.clone()).filter(|server| !server.is_empty()),
        effect: effects,
        agent_name: if key.agent.is_empty() { None } else { Some(key.agent.parse().ok()?) },
        action: Some(Verdict::Allow),
        ..Rule::default()
    };
    let (policy, asking_rule_id) = (key.policy.clone(), key.asking_rule_id.clone());
    Some(ProposedRule { policy, asking_rule_id, rule, newly_allows })
}

/// Returns the exact pattern if `asks` share one, or else the leading words that their commands share.
fn narrow_pattern(asks: &[&Ask]) -> Option<String> {
    let exact_patterns = asks.iter().map(|ask| {
        ask.patterns.last().filter(|it| !it.ends_with('*') && !it.contains(text::is_hidden))
    });
    let exact_patterns: Vec<_> = exact_patterns.collect::<Option<_>>()?;
    let first = exact_patterns.first().filter(|pattern| !pattern.contains(MASK))?;
    if exact_patterns.iter().all(|pattern| pattern == first) {
        return Some(first.to_string());
    }
    let words: Vec<_> = first.starts_with("bash:").then(|| first.split(' ').collect())?;
    let count_shared_words = |other: &&String| {
        words.iter().zip(other.split(' ')).take_while(|(word, other)| *word == other).count()
    };
    let shared_count = exact_patterns.iter().map(count_shared_words).min()?;
    (shared_count > 0).then(|| format!("{} *", words[..shared_count].join(" ")))
}
