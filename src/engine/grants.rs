//! Remembered approvals and refusals, and which asks they cover.

use std::{cell::LazyCell, collections::HashSet, sync::Arc};

use foldhash::fast::RandomState;
use rpds::HashTrieMapSync;

use super::{
    approved_pattern::{ApprovedPattern, PolicyAsk},
    judge::{Cause, Finding},
    question::Keys,
    scene::Scene,
};
use crate::{
    limits,
    policy::{Answer, Cover, Decision, Grant, Guard, Place, Problem, Source, Verdict, seal},
    text::Quoted,
};

/// A map whose copies share all that they have not changed.
struct Shared<V>(HashTrieMapSync<String, V, RandomState>);

impl<V> Default for Shared<V> {
    fn default() -> Self {
        Self(HashTrieMapSync::new_with_hasher_and_ptr_kind(RandomState::default()))
    }
}

impl<V> Clone for Shared<V> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

#[derive(Clone, Default)]
pub struct Grants {
    by_id: Shared<Arc<Remembered>>,
    /// By [`holder`], and then by id.
    by_holder: Shared<Shared<Arc<Remembered>>>,
}

pub struct Remembered {
    id: String,
    grant: Grant,
    patterns: Vec<ApprovedPattern>,
}

/// No name holds a line break, so no agent can pass for every agent.
fn holder(agent: Option<&str>) -> &str {
    agent.unwrap_or("\n")
}

impl Grants {
    pub fn set(&mut self, id: String, grant: Grant) -> Result<(), Problem> {
        let patterns = match &grant.covers {
            Cover::Targets(_) => Vec::new(),
            Cover::Pattern(text) => compile_patterns(text, grant.approved, false)?,
            Cover::Derived(text) => compile_patterns(text, grant.approved, true)?,
        };
        self.remove(&id);
        let holder = holder(grant.agent.as_deref()).to_owned();
        let remembered = Arc::new(Remembered { id: id.clone(), grant, patterns });
        let mut held = self.by_holder.0.get(&holder).cloned().unwrap_or_default();
        held.0.insert_mut(id.clone(), remembered.clone());
        self.by_holder.0.insert_mut(holder, held);
        self.by_id.0.insert_mut(id, remembered);
        Ok(())
    }

    pub fn remove(&mut self, id: &str) {
        let Some(remembered) = self.by_id.0.get(id).cloned() else { return };
        self.by_id.0.remove_mut(id);
        let holder = holder(remembered.grant.agent.as_deref());
        if self
            .by_holder
            .0
            .get_mut(holder)
            .is_some_and(|held| held.0.remove_mut(id) && held.0.is_empty())
        {
            self.by_holder.0.remove_mut(holder);
        }
    }
}

/// `text` has one pattern on each line.
fn compile_patterns(
    text: &str,
    is_approved: bool,
    is_derived: bool,
) -> Result<Vec<ApprovedPattern>, Problem> {
    let lines = text.trim().split('\n');
    if lines.clone().count() > limits::REMEMBERED_TARGETS {
        let message = format!("there are more than {} patterns", limits::REMEMBERED_TARGETS);
        return Err(Place::default().problem(message, "split them among several approvals"));
    }
    let action = if is_approved { Verdict::Allow } else { Verdict::Deny };
    lines.map(|line| ApprovedPattern::compile(line, action, is_derived)).collect()
}

/// The grants that serve one call's agent, user and session.
pub struct Applicable<'a>(Vec<&'a Remembered>);

impl<'a> Applicable<'a> {
    pub fn to(scene: &'a Scene) -> Self {
        let held = [Some(scene.agent), None]
            .into_iter()
            .filter_map(|agent| scene.snapshot.grants.by_holder.0.get(holder(agent)));
        let in_session =
            |(user, session): &(String, String)| user == scene.user && session == scene.session;
        let all = held.flat_map(|held| held.0.values()).map(|remembered| &**remembered);
        let mut applicable: Vec<_> = all
            .filter(|remembered| remembered.grant.session.as_ref().is_none_or(in_session))
            .collect();
        // So that every sidecar names the same one.
        applicable.sort_unstable_by_key(|remembered| &remembered.id);
        Self(applicable)
    }

    /// A refusal of one of `asks`. One with a pattern holds whichever part of the call asked.
    pub fn refusal(&self, keys: &Keys, asks: &[Finding]) -> Option<&'a Remembered> {
        let scene = keys.scene;
        let asked = LazyCell::new(|| {
            asks.iter()
                .flat_map(|ask| [Some(keys.of(ask.about)), keys.get_unquoted_key(ask.about)])
                .flatten()
                .collect::<HashSet<_>>()
        });
        let sealed =
            LazyCell::new(|| asked.iter().map(|key| seal::of(key)).collect::<HashSet<_>>());
        let is_asked = |stored: &String| match seal::split(stored) {
            Some((seal, _)) => sealed.contains(seal),
            None => asked.contains(stored),
        };
        let mut refusals = self
            .0
            .iter()
            .copied()
            .filter(|remembered| !remembered.grant.approved && !asks.is_empty());
        refusals.find(|remembered| match &remembered.grant.covers {
            Cover::Targets(targets) => targets.iter().any(is_asked),
            _ => remembered.patterns.iter().any(|pattern| {
                scene.targets.all.iter().any(|target| pattern.rule.matches(scene, target))
            }),
        })
    }

    pub fn approval(&self, keys: &Keys, ask: &Finding) -> Option<&'a Remembered> {
        let key = LazyCell::new(|| keys.of(ask.about));
        let sealed = LazyCell::new(|| seal::of(&key));
        let is_asked = |stored: &String| match seal::split(stored) {
            Some((seal, _)) => seal == *sealed,
            None => *stored == *key,
        };
        let mut approvals = self.0.iter().copied().filter(|remembered| remembered.grant.approved);
        approvals.find(|remembered| match (&remembered.grant.covers, &ask.cause) {
            (_, Cause::Guard(Guard::Myself, _)) => false,
            (Cover::Targets(targets), _) => targets.iter().any(is_asked),
            _ => PolicyAsk::from_finding(ask).is_some_and(|ask| {
                remembered.patterns.iter().any(|pattern| pattern.overrides(keys.scene, ask))
            }),
        })
    }
}

impl Remembered {
    pub fn decision(&self) -> Decision {
        let Grant { approved, by, .. } = &self.grant;
        let (verdict, reason) = match approved {
            true => (
                Verdict::Allow,
                format!("Allowed by an approval that {} gave earlier.", Quoted(by)),
            ),
            false => {
                (Verdict::Deny, format!("Denied by a refusal that {} gave earlier.", Quoted(by)))
            }
        };
        let approval = Answer { id: self.id.clone(), expires_at: None, answered_by: by.clone() };
        Decision { approval: Some(approval), ..Decision::new(verdict, Source::Approver, reason) }
    }
}
