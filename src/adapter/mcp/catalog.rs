//! Hides denied tools from each page of the server's list, and notices when policy changes that.

use std::{cell::RefCell, collections::BTreeMap, time::Duration};

use serde_json::Value;

use super::{
    Scope, defaults,
    json::{Object, write_list},
};
use crate::{adapter::Enforcer, proto::Tool};

const RECHECK: Duration = Duration::from_secs(1);

pub struct Catalog<'a> {
    enforcer: &'a Enforcer,
    scope: &'a Scope,
    /// Each tool that the server has listed, and whether the client was told of it.
    shown: RefCell<BTreeMap<String, bool>>,
    input_schemas: RefCell<BTreeMap<String, Value>>,
}

impl<'a> Catalog<'a> {
    pub fn new(enforcer: &'a Enforcer, scope: &'a Scope) -> Self {
        Self { enforcer, scope, shown: RefCell::default(), input_schemas: RefCell::default() }
    }

    /// The arguments of a call with the defaults of the tool's listed schema, if it adds any.
    pub fn apply_defaults(
        &self,
        tool: &str,
        arguments_json: &str,
    ) -> anyhow::Result<Option<String>> {
        let schemas = self.input_schemas.borrow();
        schemas
            .get(tool)
            .map_or(Ok(None), |schema| defaults::apply_defaults(arguments_json, schema))
    }

    /// The result of `tools/list` without the hidden tools.
    pub async fn filter(
        &self,
        result: &Object<'_>,
        tools: &[Object<'_>],
    ) -> anyhow::Result<String> {
        let names: Vec<String> =
            tools.iter().map(|tool| tool.get("name").unwrap_or_default()).collect();
        let schemas = tools.iter().map(|tool| tool.get("inputSchema").unwrap_or_default());
        self.input_schemas.borrow_mut().extend(names.iter().cloned().zip(schemas));
        // If the sidecar is down, its return then counts as a change.
        self.shown.borrow_mut().extend(names.iter().map(|name| (name.clone(), false)));
        self.check(&names).await?;
        let shown = self.shown.borrow();
        let kept = tools.iter().zip(&names).filter(|(_, name)| shown.get(*name) == Some(&true));
        let mut page = result.with(&["tools"], &write_list(kept.map(|(tool, _)| tool)));
        // The list is now this agent's alone, and good only until the policy changes.
        for (hint, value) in [("cacheScope", "\"private\""), ("ttlMs", "0")] {
            if result.raw(hint).is_some() {
                page = Object::parse(&page)?.with(&[hint], value);
            }
        }
        Ok(page)
    }

    /// Resolves when the policy shows or hides a listed tool.
    pub async fn changed(&self) {
        loop {
            tokio::time::sleep(RECHECK).await;
            let names: Vec<_> = self.shown.borrow().keys().cloned().collect();
            if !names.is_empty() && self.check(&names).await.unwrap_or(false) {
                return;
            }
        }
    }

    /// Asks about `names`, and tells whether any answer is new.
    async fn check(&self, names: &[String]) -> anyhow::Result<bool> {
        let tools = names.iter().map(|name| Tool {
            name: name.clone(),
            server: self.scope.server.clone(),
            alias: self.scope.build_tool_alias(name),
        });
        let now = self.enforcer.shown(tools.collect()).await?;
        let mut shown = self.shown.borrow_mut();
        let mut changed = false;
        for name in names {
            changed |= shown.insert(name.clone(), now.contains(name)) != Some(now.contains(name));
        }
        Ok(changed)
    }
}
