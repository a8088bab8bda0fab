//! Works out what applying a file changes.
//!
//! An owner holds a field for as long as it has the value that the owner gave it. So a write through
//! the API, or by another file, takes a field over without any bookkeeping.

use std::{
    collections::{BTreeMap, HashSet},
    sync::Arc,
};

use super::fields::{self, WHOLE};
use crate::{
    control::{
        catalog::{Catalog, Record, describe},
        error::{Error, Result},
        service::write::Edit,
        store::claims::Claims,
    },
    policy::{Document, Kind},
};

#[derive(Default)]
pub struct Plan {
    pub edits: Vec<Edit>,
    pub unchanged: Vec<Arc<Record>>,
    /// What the owner holds afterwards.
    pub claims: Claims,
    /// Where the file meets another owner's fields.
    pub notes: Vec<String>,
    /// The policies of other owners that it would replace.
    pub conflicts: Vec<String>,
}

struct Planner<'a> {
    catalog: &'a Catalog,
    own: Claims,
    others: BTreeMap<String, Claims>,
    plan: Plan,
}

/// `owners` are everybody's claims so far.
pub fn plan(
    catalog: &Catalog,
    mut owners: BTreeMap<String, Claims>,
    owner: &str,
    document: Document,
) -> Result<Plan> {
    let own = owners.remove(owner).unwrap_or_default();
    let mut planner = Planner { catalog, own, others: owners, plan: Plan::default() };
    for change in document.into_changes() {
        planner.merge(Edit::of(change)?)?;
    }
    // What is left of its claims is on items that the file no longer has.
    let left =
        planner.own.iter().flat_map(|(kind, items)| items.keys().map(|name| (*kind, name.clone())));
    for (kind, name) in left.collect::<Vec<_>>() {
        planner.merge(Edit::read(kind, name, "")?)?;
    }
    Ok(planner.plan)
}

impl Planner<'_> {
    /// Merges what the file says of one item into what the store has.
    fn merge(&mut self, written: Edit) -> Result<()> {
        let (kind, name) = (written.kind, &written.name);
        if self.plan.claims.get(&kind).is_some_and(|items| items.contains_key(name)) {
            let item = describe(kind, name);
            return Err(Error::invalid(format!(
                "the file defines {item} twice; rename or merge them"
            )));
        }
        let held = self.own.get_mut(&kind).and_then(|items| items.remove(name)).unwrap_or_default();
        let wanted = fields::split(kind, &written.json)?;
        if wanted.is_empty() && held.is_empty() {
            return Ok(());
        }
        let current = fields::split(kind, self.catalog.json(kind, name))?;
        let mut dropped = HashSet::new();

        for (field, digest) in held.iter().filter(|(field, _)| !wanted.contains_key(*field)) {
            if current.get(field).is_some_and(|value| fields::digest(value) == *digest) {
                match self.other_holder(kind, name, field, current[field]) {
                    None => _ = dropped.insert(field),
                    Some(_) if kind == Kind::Agent && field == WHOLE => {}
                    Some(other) => {
                        let field = place(kind, name, field);
                        self.plan.notes.push(format!("{field} stays, since {other} also sets it"));
                    }
                }
            }
        }
        let mut merged = current.clone();
        merged.retain(|field, _| !dropped.contains(field));
        for (field, &value) in &wanted {
            let replaced = merged.insert(field.clone(), value).filter(|old| *old != value);
            if let Some(other) = replaced.and_then(|old| self.other_holder(kind, name, field, old))
            {
                let note = format!("this replaces {}, which {other} set", place(kind, name, field));
                if kind == Kind::Policy { &mut self.plan.conflicts } else { &mut self.plan.notes }
                    .push(note);
            }
        }

        if !wanted.is_empty() {
            let digests =
                wanted.iter().map(|(field, value)| (field.clone(), fields::digest(value)));
            self.plan.claims.entry(kind).or_default().insert(name.clone(), digests.collect());
        }
        // An agent that still has somebody's fields is still named.
        if kind == Kind::Agent && !merged.is_empty() {
            merged.insert(WHOLE.into(), "");
        }
        if merged == current {
            self.plan.unchanged.extend(self.catalog.record(kind, name).cloned());
        } else if merged == wanted && !wanted.is_empty() {
            self.plan.edits.push(written);
        } else {
            self.plan.edits.push(Edit::read(kind, name.clone(), &fields::join(kind, &merged)?)?);
        }
        Ok(())
    }

    fn other_holder(&self, kind: Kind, name: &str, field: &str, value: &str) -> Option<String> {
        let holds = |claims: &Claims| {
            Some(*claims.get(&kind)?.get(name)?.get(field)? == fields::digest(value))
        };
        self.others
            .iter()
            .find(|(_, claims)| holds(claims) == Some(true))
            .map(|(owner, _)| owner.clone())
    }
}

fn place(kind: Kind, name: &str, field: &str) -> String {
    let item = describe(kind, name);
    if field == WHOLE { item } else { format!("`{}` of {item}", field.replacen('/', ": ", 1)) }
}
