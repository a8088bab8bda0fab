//! Narrows a policy's rules to the few that could match a target.
//!
//! Each rule is filed under a literal that one of its fields starts or ends with. The index only
//! proposes: every candidate is then matched in full.

use std::collections::BTreeMap;

use foldhash::HashMap;
use smallvec::SmallVec;

use super::{
    matcher::{Anchor, Matcher, NamePattern, Pattern},
    rule::{Fields, Rule},
    scene::Scene,
};
use crate::{
    pattern::{ANY_SERVER, Prefixes, star},
    shell::{Command, Invocation},
    target::{File, What, path},
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum Field {
    Agent,
    Tool,
    Server,
    Command,
    /// The canonical names of a command, which a pattern also matches by.
    Invocation,
    Path(Anchor),
    /// Filed back to front.
    Host,
}

#[derive(Default)]
pub struct Index {
    shelves: Vec<(Field, Prefixes)>,
    /// The rules with no literal to be filed under.
    unfiled: Vec<u32>,
}

pub type Positions = SmallVec<u32, 16>;

impl Index {
    pub fn new(rules: &[Rule]) -> Self {
        let keys: Vec<_> = rules.iter().map(|rule| keys(&rule.fields)).collect();
        let mut crowds = HashMap::<_, usize>::default();
        keys.iter().flatten().for_each(|key| *crowds.entry(key).or_default() += 1);

        let (mut shelves, mut unfiled) = (BTreeMap::<_, BTreeMap<_, Vec<_>>>::new(), Vec::new());
        for (at, keys) in (0..).zip(&keys) {
            match keys.iter().min_by_key(|key| crowds[key]) {
                Some((field, key)) => {
                    if let Some(Matcher::Plain(pattern)) = &rules[at as usize].fields.command
                        && *field == Field::Command
                    {
                        let name_prefix = pattern.get_name_prefix().into_bytes();
                        shelves
                            .entry(Field::Invocation)
                            .or_default()
                            .entry(name_prefix)
                            .or_default()
                            .push(at);
                    }
                    shelves.entry(*field).or_default().entry(key.clone()).or_default().push(at)
                }
                None => unfiled.push(at),
            }
        }
        Self {
            shelves: shelves
                .into_iter()
                .map(|(field, keys)| (field, Prefixes::new(keys)))
                .collect(),
            unfiled,
        }
    }

    /// The positions of the rules that could match, in order.
    pub fn candidates(&self, scene: &Scene, what: &What) -> Positions {
        let mut found = Positions::from(&self.unfiled[..]);
        for (field, shelf) in &self.shelves {
            let mut look = |text: &[u8]| found.extend(shelf.of(text));
            match (field, what) {
                (Field::Agent, _) => look(scene.agent.as_bytes()),
                (Field::Tool, _) => {
                    look(&build_name_key(scene.tool));
                    for variant in scene.name_variants {
                        let key = build_name_key(variant.tool);
                        found.extend(shelf.of(&key));
                        if variant.is_truncated {
                            found.extend(shelf.starting_with(&key));
                        }
                    }
                }
                (Field::Server, _) => {
                    look(&build_name_key(scene.server));
                    for variant in scene.name_variants {
                        match variant.server {
                            ANY_SERVER => found.extend(shelf.starting_with(&[])),
                            server => found.extend(shelf.of(&build_name_key(server))),
                        }
                    }
                }
                (Field::Command, What::Command(command)) => {
                    add_text_candidates(shelf, command, &mut found)
                }
                (Field::Invocation, What::Command(command)) => {
                    for invocation in &command.invocations {
                        // The keys come from the built-in specs, which a policy's own may rename.
                        if scene.snapshot.catalog.is_custom(&invocation.names[0]) {
                            found.extend(shelf.starting_with(&[]));
                        }
                        add_invocation_candidates(shelf, invocation, &mut found);
                    }
                }
                (Field::Host, What::Host(host)) => {
                    look(&host.name.bytes().rev().collect::<SmallVec<u8, 64>>())
                }
                (Field::Path(anchor), What::File(file)) => {
                    add_path_candidates(shelf, *anchor, file, scene, &mut found)
                }
                _ => {}
            }
        }
        found.sort_unstable();
        found.dedup();
        found
    }
}

fn add_text_candidates(prefixes: &Prefixes, command: &Command, found: &mut Positions) {
    for variant in &command.variants {
        found.extend(prefixes.of(variant.text.as_bytes()));
        if let Some(range) = &variant.dynamic_range {
            found.extend(prefixes.starting_with(variant.text[..range.start].trim_end().as_bytes()));
        }
    }
}

fn add_invocation_candidates(prefixes: &Prefixes, invocation: &Invocation, found: &mut Positions) {
    let mut key = SmallVec::<u8, 64>::new();
    invocation.names.iter().for_each(|name| key.extend(name.bytes().chain(*b" ")));
    found.extend(prefixes.of(&key));
    if !invocation.may_have_subcommand {
        return;
    }
    // Any operand up to the first that is certainly no option's value may be the subcommand.
    let value_count =
        invocation.operands.iter().take_while(|operand| operand.may_be_option_value).count();
    for operand in invocation.operands.iter().take(value_count + 1) {
        if operand.word.is_static() {
            found.extend(prefixes.of(&[&key[..], operand.word.text.as_bytes(), b" "].concat()));
        } else {
            return found.extend(prefixes.starting_with(&key));
        }
    }
}

fn add_path_candidates(
    prefixes: &Prefixes,
    anchor: Anchor,
    file: &File,
    scene: &Scene,
    found: &mut Positions,
) {
    let (path, places) = (file.get_folded_path(), &scene.places);
    let starts: SmallVec<&str, 3> = match anchor {
        Anchor::Root => SmallVec::from(["/"]),
        Anchor::Home => SmallVec::from([&*places.home]),
        Anchor::Base => places.list_roots(true).collect(),
        Anchor::Name if file.set.glob.is_some() => {
            return found.extend(prefixes.starting_with(&[]));
        }
        Anchor::Name => {
            return path.split('/').for_each(|name| found.extend(prefixes.of(name.as_bytes())));
        }
    };
    for start in starts {
        let folded_start = start.contains(char::is_uppercase).then(|| start.to_lowercase());
        let start = folded_start.as_deref().unwrap_or(start);
        found.extend(
            path::inside(start, path).into_iter().flat_map(|rest| prefixes.of(rest.as_bytes())),
        );
        // A set also contains paths that continue its literal prefix.
        if !file.is_single_path() {
            let prefix = file.get_literal_prefix();
            let rest =
                if start.starts_with(prefix) { Some("") } else { path::inside(start, prefix) };
            found.extend(rest.into_iter().flat_map(|rest| prefixes.starting_with(rest.as_bytes())));
        }
    }
}

/// The ASCII letters and digits of `name` in lower case, which no host's rewriting changes.
fn build_name_key(name: &str) -> SmallVec<u8, 64> {
    name.bytes().filter(u8::is_ascii_alphanumeric).map(|byte| byte.to_ascii_lowercase()).collect()
}

fn keys(fields: &Fields) -> Vec<(Field, Vec<u8>)> {
    fn head(name: &Option<Matcher<NamePattern>>) -> Option<Vec<u8>> {
        let text = name.as_ref()?.plain()?.text();
        Some(build_name_key(star::ends(text).map_or(text, |(head, _)| head)).to_vec())
    }
    // A rule on both a path and a host matches either kind of target, so neither files it.
    let path = fields
        .path
        .as_ref()
        .filter(|_| fields.host.is_none())
        .and_then(|path| path.plain()?.get_index_key());
    let host = fields.host.as_ref().filter(|_| fields.path.is_none()).and_then(Matcher::plain);
    let forward = [
        fields
            .command
            .as_ref()
            .and_then(Matcher::plain)
            .map(|command| (Field::Command, command.get_text_prefix().into())),
        path.map(|(anchor, head)| (Field::Path(anchor), head.into())),
        head(&fields.tool).map(|head| (Field::Tool, head)),
        head(&fields.server).map(|head| (Field::Server, head)),
        fields.agent.as_deref().map(|agent| (Field::Agent, agent.into())),
    ];
    let backward = host.map(|host| (Field::Host, host.tail().bytes().rev().collect::<Vec<_>>()));
    backward
        .into_iter()
        .chain(forward.into_iter().flatten())
        .filter(|(_, key)| !key.is_empty())
        .collect()
}
