//! Policies and their rules, as written.

use std::fmt;

use schemars::JsonSchema;
use serde::{
    Deserialize, Deserializer, Serialize,
    de::{self, MapAccess, Visitor},
};

use super::{
    Access, Effects, Name, Named, Order, Verdict,
    reading::{maps_only, present},
};

/// A named set of rules. It has `rules` or `patterns`, not both.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(remote = "Policy", deny_unknown_fields)]
pub struct Policy {
    pub name: Name,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub description: Option<String>,
    /// Which matching rule wins. Unless set: `first` for rules, `narrowest` for patterns.
    #[serde(default, deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    pub order: Option<Order>,
    /// The verdict with no match. Unless set: `allow` for rules, `ask` for patterns.
    #[serde(default, deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    pub default: Option<Verdict>,
    /// Report what the policy would say, and decide nothing.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub observe: bool,
    #[serde(default, deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    pub rules: Option<Vec<Rule>>,
    /// A map from a pattern, such as `bash:git *`, to an action or to the rest of a rule.
    #[serde(default, deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    pub patterns: Option<Named<PatternValue, String>>,
}

impl Policy {
    pub fn with_rules(name: Name, rules: Vec<Rule>) -> Self {
        let rules = Some(rules);
        Self {
            name,
            description: None,
            order: None,
            default: None,
            observe: false,
            rules,
            patterns: None,
        }
    }

    pub fn effective_order(&self) -> Order {
        self.order.unwrap_or(if self.patterns.is_some() { Order::Narrowest } else { Order::First })
    }

    pub fn effective_default(&self) -> Verdict {
        self.default.unwrap_or(if self.patterns.is_some() { Verdict::Ask } else { Verdict::Allow })
    }

    /// Its rules, however they were written.
    pub fn whole_rules(&self) -> impl Iterator<Item = Rule> {
        let patterns = self.patterns.iter().flat_map(|patterns| patterns.iter());
        let patterns = patterns.map(|(pattern, value)| value.to_rule(pattern));
        self.rules.iter().flatten().cloned().chain(patterns)
    }
}

/// Gives an action to the calls that match every field present.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(remote = "Rule", default, deny_unknown_fields)]
#[schemars(extend("required" = ["action"]))]
pub struct Rule {
    /// Names the rule in answers and the journal. Unless set: its pattern, or `#` and its position.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<Name>,
    /// Shorthand such as `bash:git *`, `read:/etc/*`, `fetch:example.com` or `tool:deploy`.
    #[serde(deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    pub pattern: Option<String>,
    /// What follows the prefix of `pattern` is a regex over the whole value.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_regex: bool,
    /// A tool name, in which `*` is any run of characters.
    #[serde(deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    pub tool: Option<String>,
    /// A server name, in which `*` is any run of characters.
    #[serde(deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    pub server: Option<String>,
    /// One simple shell command. A trailing ` *` also matches no arguments.
    #[serde(deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    pub command: Option<String>,
    /// A glob over the normalised path. A plain path also covers everything under it.
    #[serde(deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    pub file_path: Option<String>,
    #[serde(deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    pub access: Option<Access>,
    /// A host, and perhaps a port, in which `*` is any run of characters.
    #[serde(deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    pub network_host: Option<String>,
    /// An allow matches if this has every effect of the target, and an ask or a deny if it has any.
    #[serde(deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    pub effect: Option<Effects>,
    /// A CEL condition over `agent`, `user`, `tool`, `server`, `args`, `cost_usd` and `now`.
    #[serde(deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    pub when: Option<String>,
    /// Exactly this agent.
    #[serde(deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    pub agent_name: Option<Name>,
    /// Required. It is optional here so that the compiler can name the rule that lacks it.
    #[serde(deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Verdict", description = "The verdict for a call that matches.")]
    pub action: Option<Verdict>,
    /// Reaches the caller, in the reason.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub description: Option<String>,
    /// Only the matching rules of the highest priority count. Zero unless set.
    #[serde(deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    pub priority: Option<i64>,
    #[serde(deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    pub enabled: Option<bool>,
    /// Report what the rule would say, and decide nothing.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub observe: bool,
}

maps_only!(Policy, Rule);

impl Rule {
    /// What answers and the journal call it, if it is the rule of this index in its policy.
    pub fn label(&self, at: usize) -> String {
        let id = self.id.as_deref().or(self.pattern.as_deref());
        id.map_or_else(|| format!("#{}", at + 1), |id| id.trim().into())
    }
}

/// A value in `patterns`: an action, or the rest of a rule.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[serde(untagged)]
pub enum PatternValue {
    Action(Verdict),
    Rule(Box<Rule>),
}

impl PatternValue {
    /// The whole rule that this value makes with its key.
    pub fn to_rule(&self, pattern: &str) -> Rule {
        let rest = match self {
            Self::Action(action) => Rule { action: Some(*action), ..Rule::default() },
            Self::Rule(rule) => Rule::clone(rule),
        };
        Rule { pattern: Some(pattern.into()), ..rest }
    }
}

// By hand, because `untagged` would replace the cause and place of an error with a vague one.
impl<'de> Deserialize<'de> for PatternValue {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        struct ActionOrRule;

        impl<'de> Visitor<'de> for ActionOrRule {
            type Value = PatternValue;

            fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
                out.write_str("an action, or a map with `action`")
            }

            fn visit_str<E: de::Error>(self, action: &str) -> Result<PatternValue, E> {
                action.parse().map(PatternValue::Action).map_err(E::custom)
            }

            fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<PatternValue, A::Error> {
                let rule = Rule::deserialize(de::value::MapAccessDeserializer::new(map))?;
                if rule.pattern.is_some() {
                    return Err(de::Error::custom(
                        "the key is the pattern here, so `pattern` cannot be set",
                    ));
                }
                Ok(PatternValue::Rule(Box::new(rule)))
            }
        }

        input.deserialize_any(ActionOrRule)
    }
}
