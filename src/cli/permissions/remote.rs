//! The policies of a control plane.

use std::{
    io::{Write, stderr},
    process::ExitCode,
};

use anyhow::Context;
use reqwest::{
    Method,
    header::{IF_MATCH, IF_NONE_MATCH},
};

use super::{Store, checks::select_new_warnings};
use crate::{
    cli::{
        client::{Client, Options},
        listing::Output,
        wait::{self, Wait},
    },
    control::service::{AgentSummary, Permissions, PolicySummary},
    engine,
    policy::{Agent, Document, Name, Named, Policy, Settings},
};

pub struct ControlPlane {
    client: Client,
    wait: Wait,
    /// Each with its ETag.
    settings: (Settings, String),
    policies: Vec<(Policy, String)>,
    /// At most one, without its settings: enough to tell whether there are any.
    agents: Named<Agent>,
}

#[derive(serde::Deserialize)]
struct PolicyListing {
    policies: Vec<PolicySummary>,
}

impl ControlPlane {
    pub fn open(options: &Options, wait: Wait) -> anyhow::Result<Self> {
        let client = Client::new(options)?;
        let settings = client.send(client.get(&["v1", "settings"])?)?;
        let settings = (settings.json()?, settings.etag.unwrap_or_default());
        let mut policies = Vec::new();
        let listing: PolicyListing = client.json(client.get(&["v1", "policies"])?)?;
        for PolicySummary { name, .. } in listing.policies {
            let policy = client.send(client.get(&["v1", "policies", &name])?)?;
            policies.push((policy.json()?, policy.etag.unwrap_or_default()));
        }
        let agents: Vec<AgentSummary> =
            client.list(client.get(&["v1", "agents"])?, "agents", Some(1))?;
        let agents = agents.iter().filter_map(|it| Some((it.name.parse().ok()?, Agent::default())));
        Ok(Self { client, wait, settings, policies, agents: Named(agents.collect()) })
    }
}

impl ControlPlane {
    fn save_policy(&self, policy: &Policy, settings: &Settings) -> anyhow::Result<ExitCode> {
        let (Self { client, wait, .. }, name) = (self, &policy.name);
        let put = client.request(Method::PUT, &["v1", "policies", name])?.json(policy);
        let failure = || format!("policy `{name}` was not changed");
        let answer = match self.policies.iter().find(|(old, _)| old.name == *name) {
            Some((_, etag)) => {
                client.send(wait.add_to(put.header(IF_MATCH, etag))).with_context(failure)?
            }
            None => {
                client.send(put.header(IF_NONE_MATCH, "*")).with_context(failure)?;
                let select = client.request(Method::PUT, &["v1", "settings"])?.json(settings);
                client.send(wait.add_to(select.header(IF_MATCH, &self.settings.1))).with_context(
                    || format!("policy `{name}` was made, but is not in force: add it to `use`"),
                )?
            }
        };
        wait::report(&answer, Output { json: false })
    }
}

impl Store for ControlPlane {
    fn document(&self) -> Document {
        let policies = self.policies.iter().map(|(policy, _)| policy.clone()).collect();
        Document::join(self.settings.0.clone(), policies, self.agents.clone())
    }

    fn get_lists(&self, name: &Name) -> anyhow::Result<Agent> {
        let Permissions { allow, deny } =
            self.client.json(self.client.get(&["v1", "agents", name, "permissions"])?)?;
        Ok(Agent { allow: Some(allow), deny: Some(deny), ..Agent::default() })
    }

    fn save(&self, document: Document, edited: &[Name]) -> anyhow::Result<ExitCode> {
        let warnings = engine::warnings(std::slice::from_ref(&document));
        let (settings, policies, _) = document.split();
        let mut exit_code = ExitCode::SUCCESS;
        for policy in policies.iter().filter(|policy| edited.contains(&policy.name)) {
            let policy_exit_code = self.save_policy(policy, &settings)?;
            if policy_exit_code != ExitCode::SUCCESS {
                exit_code = policy_exit_code;
            }
        }
        let known = engine::warnings(&[self.document()]);
        select_new_warnings(&known, &warnings, |warning| &warning.message).try_for_each(
            |warning| writeln!(stderr(), "warning: {} ({})", warning.message, warning.hint),
        )?;
        Ok(exit_code)
    }
}
