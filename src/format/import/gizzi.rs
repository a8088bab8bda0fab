//! Gizzi: ordered rules on a tool, a path and a host, alone or in a configuration.

use super::{
    draft::{Draft, Outcome},
    translate,
    tree::At,
};
use crate::policy::{Document, Name, Names, Order, Policy, Problem, Rule, Verdict};

const RULE_KEYS: &[&str] =
    &["tool", "filePath", "file_path", "networkHost", "network_host", "action", "description"];
/// Only `*` is special to Gizzi.
const PLAIN: &[char] = &['?', '[', ']', '{', '}', '\\'];

pub fn convert(top: &At, draft: &mut Draft) -> Result<Document, Problem> {
    let listed = top.get("permissionPolicies").or(top.get("permission_policies"));
    let Some(listed) = listed else {
        if top.get("rules").is_none() {
            let message = "there is neither `rules` nor `permissionPolicies`";
            return Err(top.place.problem(message, "check that FORMAT names the right tool"));
        }
        let rules = rules(top, draft)?;
        let name = top.field("name")?.or("gizzi".parse().ok());
        return Ok(Document { name, order: Some(Order::First), rules, ..Document::default() });
    };
    if let Some(stray) = top.get("rules") {
        return Err(stray.place.problem("these rules are in no policy", "move them into one"));
    }
    let choice = ["activePermissionPolicy", "active_permission_policy", "permission_policy"];
    let choice = choice.iter().find_map(|key| top.get(key));
    let active: Option<Name> = choice.as_ref().map(At::read).transpose()?;
    let mut policies = Vec::new();
    for written in listed.items()? {
        let unnamed = || written.place.problem("the policy has no `name`", "give it one");
        let name: Name = written.field("name")?.ok_or_else(unnamed)?;
        draft.is_idle = active.as_ref().is_some_and(|active| *active != name);
        let policy = Policy::with_rules(name, rules(&written, draft)?.unwrap_or_default());
        policies.push(Policy { order: Some(Order::First), ..policy });
    }
    let mut uses: Vec<_> = policies.iter().map(|policy| policy.name.clone()).collect();
    match choice.zip(active) {
        Some((_, active)) if uses.contains(&active) => uses = vec![active],
        Some((choice, active)) => {
            let message = format!("no policy here is named `{active}`");
            return Err(choice
                .place
                .problem(message, "add it to this file, or name one that is here"));
        }
        None => {
            let message = "no policy is active, so all of them are put in force";
            draft.note(&listed.place, message, "keep the one that you want in `use`");
        }
    }
    Ok(Document { uses: Names(uses), policies, ..Document::default() })
}

fn rules(policy: &At, draft: &mut Draft) -> Result<Option<Vec<Rule>>, Problem> {
    let mut unknown = policy.unknown_keys(&["name", "rules", "description", "$schema"])?;
    if policy.get("rules").is_none() && !unknown.is_empty() {
        // It may be `rules`, misspelt.
        return Err(unknown.remove(0));
    }
    draft.notes.extend(unknown);
    for rule in policy.get("rules").map(|rules| rules.items()).transpose()?.unwrap_or_default() {
        let unknown = rule.unknown_keys(RULE_KEYS)?;
        let either = |camel, snake| match (rule.field::<String>(camel)?, rule.field(snake)?) {
            (Some(_), Some(_)) => {
                Err(rule.place.at(snake).problem("this is set twice", "keep one"))
            }
            (one, other) => Ok(one.or(other)),
        };
        let (path, host) =
            (either("filePath", "file_path")?, either("networkHost", "network_host")?);
        let tool: Option<String> = rule.field("tool")?;
        let action = rule.field("action")?.unwrap_or(Verdict::Ask);
        let fields: Vec<_> = [&tool, &path, &host].into_iter().flatten().cloned().collect();

        let is_allow = action == Verdict::Allow;
        let has_inner_star = fields.iter().any(|field| field.trim_matches('*').contains('*'));
        let file_path = path.map(|path| translate::path(&path, PLAIN, is_allow));
        let tool = tool.or(fields.is_empty().then(|| "*".into()));
        let matcher = Rule { tool, file_path, network_host: host, ..Rule::default() };
        let outcome = match (has_inner_star, is_allow) {
            (false, _) => Outcome::Same(vec![matcher]),
            (true, false) => {
                Outcome::Differs(vec![matcher], "a `*` in the middle is a wildcard now")
            }
            (true, true) => Outcome::lost("Gizzi reads a `*` in the middle as itself", "*"),
        };
        let rest = Rule {
            action: Some(action),
            description: rule.field("description")?,
            ..Rule::default()
        };
        let outcome = draft.heed(unknown, outcome, &rest);
        draft.add(&rule.place, &fields.join(" "), outcome, &rest);
    }
    Ok(draft.take_rules())
}
