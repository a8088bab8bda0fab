//! A compiled policy, and how it rules on one target.

use std::cmp::Reverse;

use smallvec::SmallVec;

use super::{index::Index, matcher::Match, rule::Rule, scene::Scene};
use crate::{
    policy::{self as written, Order, Verdict},
    prefetch::prefetch,
    target::{Target, What},
};

pub struct Policy {
    pub name: String,
    pub order: Order,
    pub default: Verdict,
    pub observe: bool,
    /// Whether its allow rules may lift a guard. Those of a later file may not.
    pub lifts: bool,
    pub rules: Rules,
    /// The `external_dir:` rules, which speak only to the workspace guard.
    pub external: Rules,
    /// Whether it could deny a command, a path, a host or an effect that an expansion might hide.
    pub denies_by_text: bool,
    /// The compiled size of its rules, disabled ones included.
    pub compiled_bytes: usize,
}

pub struct Rules {
    /// As written.
    all: Vec<Rule>,
    index: Index,
    /// The positions of those that name a command, a path or a host.
    with_subject: Vec<u32>,
}

/// What one policy makes of one target.
#[derive(Default)]
pub struct Ruling<'p> {
    /// The rules that match, as written, without those that only observe.
    pub matched: SmallVec<&'p Rule, 4>,
    pub winner: Option<&'p Rule>,
    /// The ask and deny rules that may match, and would then give a stricter verdict.
    pub possible: Vec<&'p Rule>,
    /// The rules that only observe, with what they would have said.
    pub observed: Vec<(&'p Rule, Verdict)>,
    /// The ask and deny rules that might have won had their condition not failed, with the cause.
    pub failed: Vec<(&'p Rule, String)>,
}

impl Policy {
    pub fn new(
        written: &written::Policy,
        order: Order,
        default: Verdict,
        lifts: bool,
        rules: Vec<Rule>,
        compiled_bytes: usize,
    ) -> Self {
        let by_text =
            |rule: &Rule| !rule.observe && (rule.names_subject() || rule.fields.effects.is_some());
        let denies_by_text =
            rules.iter().any(|rule| by_text(rule) && rule.action.max(default) >= Verdict::Deny);
        let (external, rules) = rules.into_iter().partition(|rule| rule.fields.external);
        let (name, observe) = (written.name.to_string(), written.observe);
        Self {
            name,
            order,
            default,
            observe,
            lifts,
            rules: Rules::new(rules),
            external: Rules::new(external),
            denies_by_text,
            compiled_bytes,
        }
    }

    pub fn rule_on<'p>(&self, rules: &'p Rules, scene: &Scene, target: &Target) -> Ruling<'p> {
        let mut ruling = Ruling::default();
        for rule in rules.candidates(scene, &target.what) {
            let result = rule.compare(scene, target);
            if result == Match::No {
                continue;
            }
            match scene.meets_condition(rule) {
                Ok(true) | Err(_) if result == Match::Possible && rule.observe => {
                    ruling.observed.push((rule, Verdict::Ask))
                }
                Ok(true) | Err(_) if result == Match::Possible => ruling.possible.push(rule),
                Ok(true) if rule.observe => ruling.observed.push((rule, rule.action)),
                Ok(true) => ruling.matched.push(rule),
                Err(_) if rule.is_strict() && rule.observe => {
                    ruling.observed.push((rule, Verdict::Ask))
                }
                Err(cause) if rule.is_strict() => ruling.failed.push((rule, cause)),
                Ok(false) | Err(_) => {}
            }
        }
        self.remove_weaker_variant_matches(&mut ruling.matched, scene);
        ruling.winner = self.winner(&ruling.matched);
        let could_win =
            |rule: &Rule| !ruling.winner.is_some_and(|winner| self.outranks(winner, rule));
        ruling.failed.retain(|(rule, _)| could_win(rule));
        // A verdict that does not count for this target must not hide one that would.
        let counts =
            target.is_fully_evaluated() || ruling.winner.is_some_and(Rule::names_path_or_host);
        let verdict = if counts { self.verdict(ruling.winner) } else { Verdict::Allow };
        ruling.possible.retain(|rule| rule.action > verdict && could_win(rule));
        ruling
    }

    /// A rule that matches only a rewritten name may tighten the verdict, and must not relax it,
    /// as an ask would that precedes a deny.
    pub fn remove_weaker_variant_matches(&self, matched: &mut SmallVec<&Rule, 4>, scene: &Scene) {
        let is_exact = |rule: &&Rule| !rule.is_strict() || rule.matches_exact_caller(scene);
        if !matched.iter().all(is_exact) {
            let exact: Vec<_> = matched.iter().copied().filter(is_exact).collect();
            let exact_verdict = self.verdict(self.winner(&exact));
            matched.retain(|rule| rule.action >= exact_verdict || is_exact(rule));
        }
    }

    /// `matched` is in the order written.
    pub fn winner<'p>(&self, matched: &[&'p Rule]) -> Option<&'p Rule> {
        let priority = matched.iter().map(|rule| rule.priority).max()?;
        let top = || matched.iter().copied().filter(|rule| rule.priority == priority);
        let mut winner: Option<&Rule> = None;
        // Later rules tend to be the narrower ones, so looking from the end settles sooner.
        let is_dropped = |rule: &Rule| {
            self.order == Order::Narrowest
                && top().rev().any(|other| !std::ptr::eq(rule, other) && rule.is_wider_than(other))
        };
        for rule in top().take(if self.order == Order::First { 1 } else { usize::MAX }) {
            if winner.is_none_or(|winner| rule.action > winner.action) && !is_dropped(rule) {
                winner = Some(rule);
            }
        }
        // Covering is judged by text, so rules could in principle each be wider than the next.
        winner.or_else(|| top().min_by_key(|rule| Reverse(rule.action)))
    }

    /// Whether `rule` could not have won while `winner` matches, however strict it is.
    pub fn outranks(&self, winner: &Rule, rule: &Rule) -> bool {
        winner.priority > rule.priority
            || winner.priority == rule.priority
                && match self.order {
                    Order::First => std::ptr::from_ref(winner) < rule,
                    Order::Narrowest => rule.is_wider_than(winner),
                    Order::Strictest => false,
                }
    }

    pub fn verdict(&self, winner: Option<&Rule>) -> Verdict {
        winner.map_or(self.default, |rule| rule.action)
    }
}

impl Rules {
    fn new(all: Vec<Rule>) -> Self {
        let with_subject =
            (0..).zip(&all).filter_map(|(at, rule)| rule.names_subject().then_some(at)).collect();
        Self { index: Index::new(&all), with_subject, all }
    }

    /// Whether a rule with this `id` and `action` depends on a call's arguments.
    pub fn has_argument_rule(&self, id: &str, action: Verdict) -> bool {
        let reads_arguments = |rule: &Rule| rule.names_subject() || rule.fields.when.is_some();
        self.all.iter().any(|rule| {
            rule.id == id && rule.action == action && !rule.observe && reads_arguments(rule)
        })
    }

    pub fn with_subject(&self) -> impl Iterator<Item = &Rule> {
        self.with_subject.iter().map(|&at| &self.all[at as usize])
    }

    /// The rules that could match, as written.
    pub fn candidates<'p>(
        &'p self,
        scene: &Scene,
        what: &What,
    ) -> impl Iterator<Item = &'p Rule> + use<'p> {
        let rules = self.index.candidates(scene, what).into_iter().map(|at| &self.all[at as usize]);
        rules.inspect(|&rule| prefetch(rule))
    }
}

#[cfg(test)]
mod tests {
    use rand::{SeedableRng, rngs::StdRng, seq::IndexedRandom};
    use serde_json::json;

    use super::*;
    use crate::{
        engine::{Snapshot, scene::with_scene},
        policy::Call,
    };

    #[test]
    fn the_index_proposes_every_rule_that_a_plain_scan_finds() {
        let mut rng = StdRng::seed_from_u64(3);
        let mut text = |parts: &[&str], most: usize| {
            let count = *(1..=most).collect::<Vec<_>>().choose(&mut rng).unwrap();
            (0..count).map(|_| *parts.choose(&mut rng).unwrap()).collect::<String>()
        };
        let mut rules = Vec::new();
        while rules.len() < 1500 {
            let pattern = match &*text(&["t", "c", "p", "p", "h"], 1) {
                "t" => text(&["read", "Ba", "sh", "fetch", "*", "-", "é"], 2),
                "c" => format!(
                    "bash:{}",
                    text(&["git", " ", "a", "ab", "*", " *", "sudo ", " -f", "rm "], 4)
                ),
                "p" => format!(
                    "read:{}",
                    text(
                        &[
                            "/", "/", "~/", "./", "../", "ws", "a", "ab", "*", "?", "{a,b}",
                            "home/u"
                        ],
                        5
                    )
                ),
                _ => format!("fetch:{}", text(&["a", ".b", "*", "*.", ":80"], 3)),
            };
            let mut rule = json!({"pattern": pattern, "action": text(&["allow", "deny"], 1)});
            for (key, values) in
                [("server", ["", "", "s*", "S"]), ("agent_name", ["", "", "", "a"])]
            {
                if let value @ [_, ..] = text(&values, 1).as_bytes() {
                    rule[key] = str::from_utf8(value).unwrap().into();
                }
            }
            if Snapshot::compile(vec![serde_json::from_value(json!({"rules": [&rule]})).unwrap()])
                .is_ok()
            {
                rules.push(rule);
            }
        }
        let snapshot =
            Snapshot::compile(vec![serde_json::from_value(json!({"rules": rules})).unwrap()])
                .unwrap();
        let rules = &snapshot.policies["main"][0].rules;
        let mut matches = 0;
        for _ in 0..600 {
            let shorthand = match &*text(&["c", "p", "p", "h"], 1) {
                "c" => format!(
                    "bash:{}",
                    text(&["git", " ", "a", "ab", "sudo ", " -f", "$(a)", "rm -r ", "/ws", "*"], 5)
                ),
                "p" => {
                    format!(
                        "read:{}",
                        text(&["/", "/", "~/", "../", "ws", "a", "b", "A", "home/u"], 5)
                    )
                }
                _ => format!("fetch:{}", text(&["a", ".b", "a.", ":80"], 3)),
            };
            let call = Call {
                agent: text(&["a", "ab"], 1),
                server: text(&["", "s", "Sx"], 1),
                tool_alias: text(&["", "", "mcp__s__", "read", "_", "sh", "_0123456789ab"], 4),
                cwd: text(&["", "/", "/ws", "/ws/a", ".."], 1),
                project_root: text(&["", "/ws"], 1),
                home: text(&["", "/home/u"], 1),
                ..Call::from_shorthand(&shorthand)
            };
            with_scene(&snapshot, &call, jiff::Timestamp::UNIX_EPOCH, |scene| {
                for target in &scene.targets.all {
                    let found = |rule: &Rule| {
                        (rule.compare(scene, target) > Match::No).then(|| rule.id.clone())
                    };
                    let scanned: Vec<_> = rules.all.iter().filter_map(found).collect();
                    let indexed: Vec<_> =
                        rules.candidates(scene, &target.what).filter_map(found).collect();
                    assert_eq!(indexed, scanned, "{call:?}");
                    matches += scanned.len();
                }
            })
            .unwrap();
        }
        assert!(matches > 5_000, "{matches}");
    }
}
