//! What `/metrics` shows. No label is ever an agent or a tool.

use std::{fmt, sync::Arc};

use jiff::Timestamp;
use prometheus_client::{
    collector::Collector,
    encoding::{DescriptorEncoder, EncodeMetric},
    metrics::{
        counter::Counter,
        family::Family,
        gauge::{ConstGauge, Gauge},
        histogram::{Histogram, exponential_buckets},
    },
    registry::{Registry, Unit},
};

use super::enforced::{Enforced, Trust};
use crate::{engine::Gate, policy::Verdict};

/// One decision in this many is timed, since a histogram takes a lock that all threads share.
pub const TIMED_ONE_IN: u32 = 16;

pub struct Metrics {
    verdicts: Vec<Counter>,
    pub duration: Histogram,
    pub refused_calls: Counter,
    pub updates: Counter,
    pub refused_updates: Counter,
    pub behind: Gauge,
    pub connected: Gauge,
    pub divergences: Counter,
    pub save_failures: Counter,
}

impl Metrics {
    pub fn new(registry: &mut Registry, enforced: Arc<Enforced>, gate: Arc<Gate>) -> Self {
        let decisions = Family::<[(&str, &str); 1], Counter>::default();
        let of_verdict =
            |verdict: &Verdict| decisions.get_or_create_owned(&[("verdict", verdict.as_str())]);
        let verdicts = Verdict::ALL.iter().map(of_verdict).collect();
        registry.register("decisions", "Calls decided", decisions);
        let duration = Histogram::new(exponential_buckets(1e-6, 4.0, 11));
        let help = format!("Time to decide, for one call in {TIMED_ONE_IN}");
        registry.register_with_unit("decision_duration", help, Unit::Seconds, duration.clone());
        registry.register_collector(Box::new(State { enforced, gate }));
        macro_rules! registered {
            ($kind:ty, $name:literal, $help:literal) => {{
                let metric = <$kind>::default();
                registry.register($name, $help, metric.clone());
                metric
            }};
        }
        Self {
            verdicts,
            duration,
            refused_calls: registered!(Counter, "refused_calls", "Calls that got an error"),
            updates: registered!(Counter, "policy_updates", "Policy updates enforced"),
            refused_updates: registered!(Counter, "policy_refusals", "Policy updates refused"),
            behind: registered!(Gauge, "policy_behind", "1 while the newest policy is refused"),
            connected: registered!(Gauge, "control_connected", "1 while subscribed"),
            divergences: registered!(Counter, "history_divergences", "Restored backups noticed"),
            save_failures: registered!(
                Counter,
                "save_failures",
                "Failed writes to the data folder"
            ),
        }
    }

    pub fn count(&self, verdict: Verdict) {
        self.verdicts[verdict as usize].inc();
    }
}

/// The gauges that are read off the sidecar's state at each scrape.
struct State {
    enforced: Arc<Enforced>,
    gate: Arc<Gate>,
}

impl fmt::Debug for State {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("State").finish_non_exhaustive()
    }
}

impl Collector for State {
    fn encode(&self, mut out: DescriptorEncoder) -> fmt::Result {
        let (slice, now) = (self.enforced.load(), Timestamp::now());
        let slice = (**slice).as_ref();
        let revision = slice.map_or(0, |slice| slice.snapshot.revision);
        let fresh = slice.is_some_and(|slice| slice.trust.doubt(now).is_none());
        let age = match slice.map(|slice| &slice.trust) {
            Some(Trust::Confirmed(age)) => age.get_age(now).as_secs(),
            _ => 0,
        };
        for (name, help, value) in [
            ("policy_revision", "The revision enforced.", revision),
            ("policy_fresh", "0 while the policy is missing, stale or revoked.", fresh.into()),
            ("policy_age_seconds", "Time since the control plane confirmed the policy.", age),
            ("quarantines", "Quarantines in force.", self.gate.quarantines().len() as u64),
        ] {
            let gauge = ConstGauge::new(value);
            gauge.encode(out.encode_descriptor(name, help, None, gauge.metric_type())?)?;
        }
        Ok(())
    }
}
