//! Waiting until the sidecars that a write concerns enforce it.

use std::{collections::HashSet, time::Duration};

use serde::{Deserialize, Serialize};
use tokio::time::Instant;
use utoipa::ToSchema;

use super::{Service, SidecarView, Written};
use crate::control::{
    error::{Error, Result},
    fleet::Tally,
    identity::Principal,
    slice,
    store::commits::{self, Point},
};

#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct Enforcement {
    /// Every sidecar that the write concerns enforces it. This also holds if there is none.
    pub enforced: bool,
    /// How many have confirmed it.
    pub confirmed: usize,
    /// Those that have not, connected or not.
    pub unconfirmed: Vec<SidecarView>,
    /// Why the sidecars could not be checked.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
}

impl Service {
    /// Returns when each sidecar that the write concerns has acknowledged it, or after `patience`.
    pub async fn enforcement(
        &self,
        who: &Principal,
        written: &Written,
        patience: Duration,
    ) -> Enforcement {
        let deadline = Instant::now() + patience;
        // A sidecar is saved before it is served, and then served from the latest revision. So one
        // that this read misses will start with the write.
        let mut checked = self.while_connected(self.fleet.sync()).await;
        let needs = self.fleet.needs(slice::audience(&written.catalog, &written.records));
        let Tally { confirmed, lagging, .. } = loop {
            let tally = self.fleet.await_acknowledgements(&needs, deadline).await;
            match self.lost_among(&tally.rests_on, written).await {
                Ok(lost) if lost.is_empty() => break tally,
                Ok(lost) => self.fleet.forget_lost(&lost),
                Err(error) => {
                    checked = Err(error);
                    break Tally { confirmed: 0, ..tally };
                }
            }
        };
        let catalog = self.catalog();
        let mut unconfirmed: Vec<_> =
            lagging.into_iter().map(|member| SidecarView::of(member, who, &catalog)).collect();
        unconfirmed.sort_by(|one, other| (&one.name, &one.id).cmp(&(&other.name, &other.id)));
        Enforcement {
            enforced: unconfirmed.is_empty() && checked.is_ok(),
            confirmed,
            unconfirmed,
            error: checked.err().map(|error| error.detail),
        }
    }

    /// Those of `points` that are not in one history with the write.
    async fn lost_among(
        &self,
        points: &HashSet<Point>,
        written: &Written,
    ) -> Result<HashSet<Point>> {
        let own = written.catalog.head.point();
        if points.iter().all(|point| *point == own) {
            return Ok(HashSet::new());
        }
        let all = points.iter().chain([&own]).cloned().collect();
        let lost = self.while_connected(commits::lost(&self.store.policy.pool, all)).await?;
        if lost.contains(&own) {
            return Err(Error::unavailable(
                "the store has since been restored without this write; make it again",
            ));
        }
        Ok(lost)
    }
}
