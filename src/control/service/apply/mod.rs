//! Policy as code: applying a file under an owner's name, and exporting the store as a file.

mod diff;
mod export;
mod fields;
mod plan;
mod report;
mod repository;

use std::collections::HashSet;

pub use report::{Action, Applied, Difference};
pub use repository::Repository;
use sha2::{Digest, Sha256};

use super::{Service, Written};
use crate::{
    control::{
        catalog::Catalog,
        error::{Error, Result},
        identity::{Agents, Principal, Role},
        store::{
            claims::{self, Claims},
            versions,
        },
    },
    policy::{Document, Kind, Name, Step},
};

#[derive(Debug, Clone)]
pub struct ApplyOptions {
    /// Whose fields these are. Usually the file's name.
    pub owner: Name,
    /// Where the file comes from. It takes force to apply it over another repository's.
    pub repository: Option<Repository>,
    /// Say what would change, and change nothing.
    pub dry_run: bool,
    /// Go ahead even if it opens a closed agent or replaces another owner's policy.
    pub force: bool,
    /// Do nothing if the owner last applied the same content, whatever has changed since.
    pub if_changed: bool,
}

impl Service {
    /// Sets the fields that `document` sets, and removes those that its owner used to set.
    /// Nothing is written on a dry run, or if `if_changed` finds nothing new.
    pub async fn apply(
        &self,
        who: &Principal,
        document: Document,
        options: &ApplyOptions,
    ) -> Result<(Applied, Option<Written>)> {
        who.require(Role::Admin)?;
        let ApplyOptions { owner, repository, dry_run, force, if_changed } = options.clone();
        let mut write = self.begin(who).await?;
        let before = write.before().clone();
        let owners = write.sql(|sql| claims::at(sql, before.head.revision)).await?;
        let last = write.sql(|sql| claims::last(sql, &owner)).await?;
        let holds_any = owners.get(&*owner).is_some_and(|held| !held.is_empty());

        let layout = Layout::of(&document);
        let (caller, name, catalog) = (who.clone(), owner.clone(), before.clone());
        let (mut plan, digest, same_claims) = write
            .compute(true, move || {
                let held = owners.get(&*name).cloned().unwrap_or_default();
                let plan = plan::plan(&catalog, owners, &name, document)?;
                require_for_all(&caller, &plan.claims)?;
                require_for_all(&caller, &held).map_err(|_| {
                    Error::forbidden(format!(
                        "the owner {name} holds more than the token's agents; choose another"
                    ))
                })?;
                let digest = hex::encode(Sha256::digest(serde_json::to_vec(&plan.claims)?));
                let same_claims = held == plan.claims;
                Ok((plan, digest, same_claims))
            })
            .await?;
        let first_applied = last.filter(|(_, last)| *last == digest).map(|(revision, _)| revision);
        if if_changed && first_applied.is_some() {
            return Ok((Applied { revision: before.head.revision, ..Applied::default() }, None));
        }

        write.stage_edits(plan.edits).await.map_err(|error| layout.place(error))?;
        write.mention(plan.unchanged);
        plan.notes.extend(unused_policies(write.staged().0, &plan.claims));
        if let Some(new) = &repository {
            let old = write.sql(|sql| claims::repository(sql, &owner)).await?.map(Repository);
            if let Some(other) = old.as_ref().filter(|old| holds_any && !old.is(new)) {
                let (other, new) = (other.name(), new.name());
                plan.conflicts.insert(
                    0,
                    format!(
                        "this {owner}, from the repository {new}, replaces the one from {other}"
                    ),
                );
            }
            if old.as_ref() != Some(new) {
                write.sql(|sql| claims::save_repository(sql, &owner, &new.0)).await?;
            }
        }
        let applied = Applied::review(&write, plan.notes, plan.conflicts, dry_run, force)?;
        if dry_run {
            return Ok((applied, None));
        }
        if let Some(revision) = first_applied.filter(|_| same_claims) {
            // A repeat no longer names what the file dropped, and must wait for that too.
            let changed = write.sql(|sql| versions::changed_by(sql, revision)).await?;
            let own = changed.iter().filter(|it| who.agents.covers(&it.subject));
            write.mention(own.filter_map(|it| before.record(it.kind, &it.name)).cloned());
        } else {
            let revision = write.revision();
            write.sql(|sql| claims::save(sql, &owner, revision, &digest, &plan.claims)).await?;
        }
        Ok((applied, Some(write.commit(&format!("apply {owner}")).await?)))
    }
}

/// Where a file has each of its policies. The compiler knows them only by name.
struct Layout {
    own: Option<String>,
    listed: Vec<String>,
}

impl Layout {
    fn of(document: &Document) -> Self {
        let own = document.name.as_deref().unwrap_or(Document::OWN_POLICY);
        let listed = document.policies.iter().map(|policy| policy.name.to_string()).collect();
        Self { own: document.is_policy().then(|| own.into()), listed }
    }

    /// Makes the error's places point into the file.
    fn place(&self, mut error: Error) -> Error {
        for steps in error.problems.iter_mut().map(|problem| &mut problem.place.steps) {
            let [Step::Key(key), Step::Key(name), ..] = &steps[..] else { continue };
            if key != "policies" {
                continue;
            } else if self.own.as_ref() == Some(name) {
                steps.drain(..2);
            } else if let Some(index) = self.listed.iter().position(|listed| listed == name) {
                steps[1] = index.into();
            }
        }
        error
    }
}

fn require_for_all(who: &Principal, claims: &Claims) -> Result<()> {
    claims.iter().try_for_each(|(&kind, items)| match kind {
        Kind::Agent => items.keys().try_for_each(|agent| who.require_for(Role::Admin, agent)),
        _ => who.require_for(Role::Admin, Agents::EVERYONE),
    })
}

/// Not an error, as it is in a lone file: another file, or a later write, may select them.
fn unused_policies(catalog: &Catalog, claims: &Claims) -> Vec<String> {
    let Some(policies) = claims.get(&Kind::Policy) else { return Vec::new() };
    let used: HashSet<&str> =
        catalog.selectors().flat_map(|record| record.uses()).map(|name| &**name).collect();
    let unused = policies.keys().filter(|name| !used.contains(name.as_str()));
    unused
        .map(|name| format!("the policy {name:?} decides nothing until a `use` selects it"))
        .collect()
}
