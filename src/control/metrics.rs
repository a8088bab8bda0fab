//! What `/metrics` shows. Counters are this replica's own; gauges describe the whole fleet.

use std::fmt;

use prometheus_client::{
    collector::Collector,
    encoding::{DescriptorEncoder, EncodeMetric},
    metrics::{counter::Counter, gauge::ConstGauge},
    registry::Registry,
};

use super::{identity::Agents, service::Service};
use crate::policy::Kind;

#[derive(Default)]
pub struct Counters {
    pub commits: Counter,
    pub subscriptions: Counter,
    pub updates: Counter,
    pub refusals: Counter,
    pub divergences: Counter,
}

pub fn register(service: &Service, registry: &mut Registry) {
    let Counters { commits, subscriptions, updates, refusals, divergences } = &service.counters;
    for (name, help, counter) in [
        ("commits", "Changes committed", commits),
        ("subscriptions", "Streams opened by sidecars", subscriptions),
        ("updates", "Updates sent to sidecars", updates),
        ("refusals", "Updates that a sidecar refused", refusals),
        ("divergences", "Sidecars that came with a revision that the store has lost", divergences),
    ] {
        registry.register(format!("sidegate_control_{name}"), help, counter.clone());
    }
    registry.register_collector(Box::new(Gauges(service.clone())));
}

struct Gauges(Service);

impl fmt::Debug for Gauges {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("Gauges")
    }
}

impl Collector for Gauges {
    fn encode(&self, mut out: DescriptorEncoder) -> fmt::Result {
        let (catalog, census) = (self.0.catalog(), self.0.fleet.census(&Agents::all()));
        for (name, help, value) in [
            (
                "ready",
                "1 while this replica has its database.",
                self.0.readiness.check().is_ok().into(),
            ),
            ("revision", "The latest revision.", catalog.head.revision as usize),
            ("agents", "Agents and agent patterns in the policy.", catalog.agents),
            ("quarantines", "Quarantines in force.", catalog.items(Kind::Quarantine).count()),
            ("sidecars_connected", "Sidecars with a stream.", census.connected),
            (
                "sidecars_disconnected",
                "Sidecars that may be deciding without one.",
                census.disconnected,
            ),
            ("sidecars_stale", "Sidecars gone past their staleness bound.", census.stale),
            ("sidecars_refusing", "Sidecars that refused their last update.", census.refusing),
            ("sidecars_diverged", "Sidecars that came with a lost revision.", census.diverged),
        ] {
            let (name, gauge) = (format!("sidegate_control_{name}"), ConstGauge::new(value as i64));
            gauge.encode(out.encode_descriptor(&name, help, None, gauge.metric_type())?)?;
        }
        Ok(())
    }
}
