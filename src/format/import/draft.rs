//! Collects converted rules. An ask or a deny that cannot be converted leaves an ask in its place.

use crate::{
    engine::Snapshot,
    policy::{Document, Place, Policy, Problem, Rule, Verdict},
};

/// The stand-ins are a policy of their own, so that no order or priority lets an allow past them.
const STAND_INS: &str = "not-carried-over";

/// What becomes of one rule of another tool. The rules here hold only what they match.
pub enum Outcome {
    Same(Vec<Rule>),
    /// With how it differs.
    Differs(Vec<Rule>, &'static str),
    /// With why, and a rule that covers at least what it did.
    Lost(String, Box<Rule>),
}

impl Outcome {
    pub fn one(pattern: impl Into<String>) -> Self {
        Self::Same(vec![matching(pattern)])
    }

    pub fn lost(why: impl Into<String>, wider: impl Into<String>) -> Self {
        Self::Lost(why.into(), Box::new(matching(wider)))
    }

    /// The rules of both, and the first difference. Lost if either is.
    pub fn join(self, other: Self) -> Self {
        match (self, other) {
            (lost @ Self::Lost(..), _) | (_, lost @ Self::Lost(..)) => lost,
            (Self::Same(first), Self::Same(second)) => Self::Same([first, second].concat()),
            (Self::Differs(first, how), Self::Same(second) | Self::Differs(second, _))
            | (Self::Same(first), Self::Differs(second, how)) => {
                Self::Differs([first, second].concat(), how)
            }
        }
    }

    pub fn differing(self, how: &'static str) -> Self {
        match self {
            Self::Same(rules) => Self::Differs(rules, how),
            other => other,
        }
    }
}

pub fn matching(pattern: impl Into<String>) -> Rule {
    Rule { pattern: Some(pattern.into()), ..Rule::default() }
}

#[derive(Default)]
pub struct Draft {
    rules: Vec<Rule>,
    stand_ins: Vec<Rule>,
    pub notes: Vec<Problem>,
    /// The rules being added belong to a policy that is not in force.
    pub is_idle: bool,
}

impl Draft {
    pub fn note(&mut self, place: &Place, message: impl Into<String>, hint: impl Into<String>) {
        self.notes.push(place.problem(message, hint));
    }

    /// Notes a rule's unknown keys. One of them might have limited an allow, so that is left out.
    pub fn heed(&mut self, unknown: Vec<Problem>, outcome: Outcome, rest: &Rule) -> Outcome {
        let is_unsafe = !unknown.is_empty() && rest.action == Some(Verdict::Allow);
        self.notes.extend(unknown);
        if is_unsafe { Outcome::lost("it has an unknown key", "*") } else { outcome }
    }

    /// Adds the rule that was `written` at `place`. `rest` has its action and its other fields.
    pub fn add(&mut self, place: &Place, written: &str, outcome: Outcome, rest: &Rule) {
        let action = rest.action.unwrap_or(Verdict::Ask);
        let (rules, difference) = match outcome {
            Outcome::Same(rules) => (rules, None),
            Outcome::Differs(rules, how) => (rules, Some(how)),
            Outcome::Lost(why, wider) => return self.lose(place, written, &why, *wider, rest),
        };
        let mut rules: Vec<_> = rules.into_iter().map(|rule| complete(rule, rest)).collect();
        if let Some((why, rule)) = rules.iter().find_map(|rule| Some((fault(rule)?, rule))) {
            return self.lose(place, written, &why, widen(rule), rest);
        }
        if let Some(how) = difference {
            self.note(place, format!("{action} `{written}` has changed: {how}"), "check its rule");
        }
        // An id names one rule.
        rules.iter_mut().skip(1).for_each(|rule| rule.id = None);
        self.rules.extend(rules);
    }

    fn lose(&mut self, place: &Place, written: &str, why: &str, wider: Rule, rest: &Rule) {
        let action = rest.action.unwrap_or(Verdict::Ask);
        let message = format!("{action} `{written}` does not carry over: {why}");
        if action == Verdict::Allow || rest.enabled == Some(false) || self.is_idle {
            return self.note(place, message, "write a rule for it, if you need it");
        }
        let rest = Rule {
            action: Some(Verdict::Ask),
            agent_name: rest.agent_name.clone(),
            description: Some(format!(
                "stands in for {action} `{}`",
                crate::text::cut(written, 200)
            )),
            ..Rule::default()
        };
        let wider =
            if fault(&complete(wider.clone(), &rest)).is_none() { wider } else { matching("*") };
        let covered = wider.pattern.as_ref().or(wider.tool.as_ref()).map_or("*", String::as_str);
        let hint = format!("`{covered}` asks in its place; write your own rule in `{STAND_INS}`");
        self.note(place, message, hint);
        self.stand_ins.push(complete(wider, &rest));
    }

    /// The rules added since this was last called.
    pub fn take_rules(&mut self) -> Option<Vec<Rule>> {
        Some(std::mem::take(&mut self.rules))
    }

    pub fn finish(self, mut document: Document) -> Result<(Document, Vec<Problem>), Problem> {
        if let (false, Ok(name)) = (self.stand_ins.is_empty(), STAND_INS.parse()) {
            let policy = Policy::with_rules(name, self.stand_ins);
            document.uses.0.push(policy.name.clone());
            document.policies.push(policy);
        }
        match Snapshot::compile(vec![document.clone()]) {
            Ok(_) => Ok((document, self.notes)),
            Err(problems) => Err(Place::default().problem(problems.to_string(), "mend the file")),
        }
    }
}

/// An action or a priority in `matcher` takes precedence.
fn complete(matcher: Rule, rest: &Rule) -> Rule {
    let Rule { id, agent_name, action, description, priority, enabled, .. } = rest.clone();
    let (action, priority) = (matcher.action.or(action), matcher.priority.or(priority));
    Rule { id, agent_name, action, description, priority, enabled, ..matcher }
}

/// Why the engine refuses a rule.
fn fault(rule: &Rule) -> Option<String> {
    let alone = Document { rules: Some(vec![rule.clone()]), ..Document::default() };
    Some(Snapshot::compile(vec![alone]).err()?.0.into_iter().next()?.message)
}

/// Every command, path or host of the rule's kind, or else its tool.
fn widen(rule: &Rule) -> Rule {
    match rule.pattern.as_ref().and_then(|pattern| pattern.split_once(':')) {
        Some((kind, _)) => matching(format!("{kind}:*")),
        None => matching(format!("tool:{}", rule.tool.as_deref().unwrap_or("*"))),
    }
}
