//! A whole policy file, and how it splits into the items that are stored and streamed.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    Agent, Change, Effects, Guard, GuardLevel, Item, Name, Named, Names, Order, PatternValue,
    Policy, ProgramSpec, Rule, ToolKind, UnknownAgents, Verdict,
    reading::{filled, maps_only, present},
};

/// Each guard's setting. One that is left out asks.
pub type Guards = Named<GuardLevel, Guard>;

/// A Sidegate policy file.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(
    remote = "Document",
    default,
    deny_unknown_fields,
    expecting = "a map with keys such as `patterns`, `policies` or `agents`"
)]
pub struct Document {
    /// Where an editor finds the schema of this file.
    #[serde(rename = "$schema", skip_serializing_if = "Option::is_none")]
    pub schema: Option<String>,
    /// The version of this file's format. It may be left out while it is 1.
    #[serde(deserialize_with = "known_version", skip_serializing_if = "Option::is_none")]
    pub version: Option<u32>,
    /// The policies in force for everyone, by name.
    #[serde(rename = "use", skip_serializing_if = "Names::is_empty")]
    pub uses: Names,
    /// The same as `use`.
    #[serde(skip_serializing_if = "Names::is_empty")]
    pub permission_policy: Names,
    /// An agent that nothing here names is `open` unless this says `deny`.
    #[serde(deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    pub unknown_agents: Option<UnknownAgents>,
    /// The setting of each guard. One that is left out asks.
    #[serde(skip_serializing_if = "Named::is_empty")]
    pub guards: Guards,
    /// Adds to the table of well-known tools.
    #[serde(skip_serializing_if = "Named::is_empty")]
    pub tools: Named<Tool>,
    /// Adds to the built-in program specs.
    #[serde(skip_serializing_if = "Named::is_empty")]
    pub programs: Named<ProgramSpec, String>,
    /// How many words of a command a derived pattern keeps, by its leading words.
    #[serde(skip_serializing_if = "Named::is_empty")]
    pub arity: Named<u8>,
    /// Policies that are added when a call carries this user.
    #[serde(skip_serializing_if = "Named::is_empty")]
    pub users: Named<User>,
    /// Adds to the secrets that are masked in the journal, closed approvals and webhooks.
    #[serde(skip_serializing_if = "Masking::is_empty")]
    pub masking: Masking,

    /// The name of the policy that this file is itself, in force for everyone.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<Name>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub description: Option<String>,
    #[serde(deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    pub order: Option<Order>,
    #[serde(deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    pub default: Option<Verdict>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub observe: bool,
    #[serde(deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    pub rules: Option<Vec<Rule>>,
    #[serde(deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    pub patterns: Option<Named<PatternValue, String>>,

    /// Named policies. One is in force only where a `use` selects it.
    #[serde(deserialize_with = "filled", skip_serializing_if = "Vec::is_empty")]
    pub policies: Vec<Policy>,
    /// By name, or by a pattern with `*` for settings that many share.
    #[serde(skip_serializing_if = "Named::is_empty")]
    pub agents: Named<Agent>,
}

/// Everything in a policy file that is neither a policy nor an agent.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(remote = "Settings", default, deny_unknown_fields)]
pub struct Settings {
    #[serde(rename = "use", skip_serializing_if = "Names::is_empty")]
    pub uses: Names,
    #[serde(deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    pub unknown_agents: Option<UnknownAgents>,
    #[serde(skip_serializing_if = "Named::is_empty")]
    pub guards: Guards,
    #[serde(skip_serializing_if = "Named::is_empty")]
    pub tools: Named<Tool>,
    #[serde(skip_serializing_if = "Named::is_empty")]
    pub programs: Named<ProgramSpec, String>,
    #[serde(skip_serializing_if = "Named::is_empty")]
    pub arity: Named<u8>,
    #[serde(skip_serializing_if = "Named::is_empty")]
    pub users: Named<User>,
    #[serde(skip_serializing_if = "Masking::is_empty")]
    pub masking: Masking,
}

/// Secrets to mask in addition to the built-in ones.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(remote = "Masking", default, deny_unknown_fields)]
pub struct Masking {
    /// Names of keys, variables, headers and flags whose values are secret. `*` is any run of characters, and letter case is ignored.
    #[serde(skip_serializing_if = "Names::is_empty")]
    pub keys: Names,
    /// RE2 regexes. Each match is masked, or only its group named `secret` if it has one.
    #[serde(deserialize_with = "filled", skip_serializing_if = "Vec::is_empty")]
    pub patterns: Vec<String>,
}

impl Masking {
    pub fn is_empty(&self) -> bool {
        self.keys.is_empty() && self.patterns.is_empty()
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(remote = "User", default, deny_unknown_fields)]
pub struct User {
    #[serde(rename = "use", alias = "permission_policy")]
    pub uses: Names,
}

/// Says what a tool does, so that rules on commands, paths and hosts hold for it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(remote = "Tool", default, deny_unknown_fields)]
pub struct Tool {
    #[serde(deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    pub kind: Option<ToolKind>,
    /// The arguments that hold its command, paths or URLs. For a move: the source, then the destination.
    #[serde(skip_serializing_if = "Names::is_empty")]
    pub argument: Names,
    /// It changes nothing, so it may run in plan mode.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub read_only: bool,
    /// What calling it does. Unless set: the effects of its kind.
    #[serde(skip_serializing_if = "Effects::is_empty")]
    pub effects: Effects,
}

maps_only!(Document, Settings, Masking, User, Tool);

fn known_version<'de, D: serde::Deserializer<'de>>(input: D) -> Result<Option<u32>, D::Error> {
    match u32::deserialize(input)? {
        1 => Ok(Some(1)),
        other => Err(serde::de::Error::custom(format_args!(
            "this Sidegate reads format version 1, not {other}; upgrade Sidegate"
        ))),
    }
}

impl Document {
    /// What a file's own policy is called unless it has a `name`.
    pub const OWN_POLICY: &str = "main";

    /// Whether the file is itself a policy.
    pub fn is_policy(&self) -> bool {
        self.rules.is_some()
            || self.patterns.is_some()
            || self.default.is_some()
            || self.order.is_some()
    }

    /// The settings, policies and agents. The file's own policy comes first, and joins `use`.
    pub fn split(self) -> (Settings, Vec<Policy>, Named<Agent>) {
        let is_policy = self.is_policy();
        let Self {
            name, description, order, default, observe, rules, patterns, mut policies, ..
        } = self;
        let Self {
            uses,
            permission_policy,
            unknown_agents,
            guards,
            tools,
            programs,
            arity,
            users,
            masking,
            agents,
            ..
        } = self;
        let own = name.or_else(|| Self::OWN_POLICY.parse().ok()).filter(|_| is_policy);
        let uses: indexmap::IndexSet<_> =
            own.iter().cloned().chain(uses.0).chain(permission_policy.0).collect();
        if let Some(name) = own {
            policies
                .insert(0, Policy { name, description, order, default, observe, rules, patterns });
        }
        let uses = Names(uses.into_iter().collect());
        (
            Settings { uses, unknown_agents, guards, tools, programs, arity, users, masking },
            policies,
            agents,
        )
    }

    /// The inverse of [`split`](Self::split).
    pub fn join(settings: Settings, policies: Vec<Policy>, agents: Named<Agent>) -> Self {
        let Settings { uses, unknown_agents, guards, tools, programs, arity, users, masking } =
            settings;
        Self {
            uses,
            unknown_agents,
            guards,
            tools,
            programs,
            arity,
            users,
            masking,
            policies,
            agents,
            ..Self::default()
        }
    }

    pub fn into_changes(self) -> impl Iterator<Item = Change> {
        let (settings, policies, agents) = self.split();
        let policies = policies
            .into_iter()
            .map(|policy| Change::Set(policy.name.to_string(), Item::Policy(policy)));
        let agents =
            agents.0.into_iter().map(|(name, agent)| Change::Set(name.into(), Item::Agent(agent)));
        [Change::Set(String::new(), Item::Settings(settings))]
            .into_iter()
            .chain(policies)
            .chain(agents)
    }
}
