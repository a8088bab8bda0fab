//! What must come true, with nobody's help, once a fault is over.

use std::{
    collections::HashMap,
    time::{Duration, Instant},
};

use jiff::Timestamp;
use reqwest::Method;
use serde::Deserialize;
use sidegate::{
    journal::{Gap, GapCause},
    proto::Verdict,
};
use tokio::time::sleep;

use super::{
    cluster::Cluster,
    ledger::{AGENTS, Decision, PODS},
    load::number_of,
};
use crate::harness::{DEADLINE, call, eventually};

/// No entry takes less of the spool.
const ENTRY_BYTES: u64 = 50;

impl Cluster {
    pub async fn settle(&mut self) {
        let paused = self.load.pause_writes().await;
        insist_on(async || self.check_convergence().await).await;
        drop(paused);
        self.audit_journal(self.audited).await;
        self.writes_reach(0..PODS.len()).await;
        self.load.ledger().excuses = Default::default();
    }

    /// Waits until each of these pods has acknowledged a new write for each of its agents.
    pub async fn writes_reach(&self, pods: impl IntoIterator<Item = usize>) {
        let pairs = pods.into_iter().flat_map(|pod| AGENTS.map(|agent| (pod, agent)));
        let pairs: Vec<_> = pairs.filter(|&(pod, agent)| PODS[pod].serves(agent)).collect();
        let before = self.load.ledger().history.confirmed.clone();
        eventually("writes to be acknowledged", async || {
            let ledger = self.load.ledger();
            ledger.assert_sound();
            pairs.iter().all(|pair| ledger.history.confirmed.get(pair) > before.get(pair))
        })
        .await;
    }

    /// Each sidecar enforces what is stored, and each replica knows that it does.
    async fn check_convergence(&self) -> Result<(), String> {
        self.load.ledger().assert_sound();
        for agent in AGENTS {
            let path = format!("/v1/agents/{agent}/permissions");
            let stored = number_of(&self.insist(Method::GET, &path, None).await);
            self.load.ledger().read(agent, stored);
            for (pod, role) in self.pods.iter().zip(&PODS).filter(|(_, role)| role.serves(agent)) {
                let answer = pod.sidecar.try_decide(call(agent, &format!("v{stored}"))).await;
                if !answer.as_ref().is_ok_and(|answer| answer.verdict() == Verdict::Allow) {
                    return Err(format!(
                        "{} lacks {agent}'s write {stored}: {answer:?}",
                        role.name
                    ));
                }
            }
        }
        for replica in &self.replicas {
            let (_, page) = replica.admin.send(Method::GET, "/v1/sidecars", None).await;
            let listed = page["sidecars"].as_array().into_iter().flatten();
            let in_step = listed.filter(|it| it["state"] == "connected" && it["current"] == true);
            if in_step.count() != PODS.len() {
                return Err(format!("a replica lists {page}"));
            }
        }
        let held = self.insist(Method::GET, "/v1/quarantines", None).await.to_string();
        let ledger = self.load.ledger();
        match ledger.quarantined.iter().find(|agent| !held.contains(&format!("{agent:?}"))) {
            Some(agent) => Err(format!("the store has no quarantine of {agent}")),
            None => Ok(()),
        }
    }

    /// Each decision from number `first` on is in the journal, once, unless a gap owns up to it.
    pub async fn audit_journal(&mut self, first: usize) {
        let decisions = self.load.ledger().decisions[first..].to_vec();
        let Some(since) = decisions.iter().map(|decision| decision.asked_at).min() else { return };
        let lost = insist_on(async || {
            let (verdicts, gaps) = self.read_journal(since).await;
            let (found, lost): (Vec<_>, Vec<_>) =
                decisions.iter().partition(|decision| verdicts.contains_key(&decision.id));
            for Decision { id, verdict, .. } in found {
                let recorded = format!("VERDICT_{}", verdicts[id].to_uppercase());
                assert_eq!(recorded, verdict.as_str_name(), "in the entry of {id}");
            }
            self.account_for(&lost, &gaps).map(|()| lost)
        })
        .await;
        let mut ledger = self.load.ledger();
        ledger.decisions.retain(|decision| lost.iter().all(|lost| lost.id != decision.id));
        ledger.excused_entries += lost.len();
        self.audited = first + decisions.len() - lost.len();
    }

    fn account_for(&self, lost: &[&Decision], gaps: &[Gap]) -> Result<(), String> {
        let excuses = self.load.ledger().excuses;
        let is_owned = |decision: &Decision, gap: &Gap| {
            let role = &PODS[decision.pod];
            let should_have_denied = gap.cause == GapCause::Full && role.journal_full == "deny";
            excuses[decision.pod].lossy
                && gap.sidecar == role.name
                && decision.asked_at.as_microsecond() <= gap.until.as_microsecond()
                && decision.answered_at >= gap.since
                && !(should_have_denied && decision.verdict == Verdict::Allow)
        };
        let owned: u64 = gaps.iter().map(|gap| gap.entries + gap.damaged_bytes / ENTRY_BYTES).sum();
        let unowned = lost.iter().find(|lost| !gaps.iter().any(|gap| is_owned(lost, gap)));
        if unowned.is_some() || lost.len() as u64 > owned {
            return Err(format!("the journal lacks {}, such as {unowned:?}; {gaps:?}", lost.len()));
        }
        Ok(())
    }

    /// The verdicts by decision id, and the gaps.
    async fn read_journal(&self, since: Timestamp) -> (HashMap<String, String>, Vec<Gap>) {
        #[derive(Deserialize)]
        struct Entry {
            decision_id: String,
            verdict: String,
        }
        #[derive(Deserialize)]
        struct Page {
            entries: Vec<Entry>,
            gaps: Vec<Gap>,
            next_cursor: Option<String>,
        }

        let (mut verdicts, mut gaps, mut cursor) = (HashMap::new(), Vec::new(), None);
        loop {
            let query = [("since", Some(format!("{since:.3}"))), ("cursor", cursor)];
            let query = serde_urlencoded::to_string(query).unwrap();
            let page =
                self.insist(Method::GET, &format!("/v1/journal?limit=1000&{query}"), None).await;
            let page = Page::deserialize(page).unwrap();
            for Entry { decision_id, verdict } in page.entries {
                let earlier = verdicts.insert(decision_id.clone(), verdict);
                assert!(earlier.is_none(), "{decision_id} is in the journal twice");
            }
            gaps.extend(page.gaps);
            cursor = page.next_cursor;
            if cursor.is_none() {
                return (verdicts, gaps);
            }
        }
    }
}

/// As `until`, for a check that is costly and says what is wrong.
async fn insist_on<T>(mut check: impl AsyncFnMut() -> Result<T, String>) -> T {
    let started = Instant::now();
    loop {
        match check().await {
            Ok(found) => return found,
            Err(wrong) => assert!(started.elapsed() < DEADLINE, "no recovery: {wrong}"),
        }
        sleep(Duration::from_millis(200)).await;
    }
}
