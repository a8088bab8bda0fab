//! Packs a gateway's agents again once many have changed, on a thread that no update waits for.

use std::thread::{self, JoinHandle};

use crate::engine::Agents;

/// Gives the agents that it started from, and the same packed.
#[derive(Default)]
pub struct Packing(Option<JoinHandle<(Agents, Agents)>>);

impl Packing {
    /// Takes in the work that is finished, or starts more. Call it between updates.
    pub fn tidy(&mut self, agents: &mut Agents) {
        if let Some(Ok((before, packed))) =
            self.0.take_if(|it| it.is_finished()).map(JoinHandle::join)
        {
            agents.adopt(&before, &packed);
            tracing::debug!(agents = agents.count, "packed the permission lists");
        } else if self.0.is_none() && agents.is_due_to_pack() {
            let (before, mut packed) = (agents.clone(), agents.clone());
            let pack = move || {
                packed.pack();
                (before, packed)
            };
            // Without a thread they only stay larger.
            self.0 = thread::Builder::new().spawn(pack).ok();
        }
    }
}
