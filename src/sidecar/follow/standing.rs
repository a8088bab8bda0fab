//! How the copy of the policy stood with the control plane when the two last spoke.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::proto::Position;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Standing {
    /// Empty until a first update has come.
    pub store_id: String,
    pub revision: u64,
    pub commit_id: String,
    /// The last update, which a copy must reach. Heartbeats take `revision` past it.
    pub acknowledged: u64,
    pub confirmed_at: Timestamp,
    /// Why the control plane refused the token.
    pub revoked: Option<String>,
}

impl Standing {
    pub fn position(&self) -> Position {
        let Self { store_id, revision, commit_id, .. } = self.clone();
        Position { store_id, revision, commit_id }
    }

    pub fn move_to(&mut self, Position { store_id, revision, commit_id }: Position) {
        (self.store_id, self.revision, self.commit_id) = (store_id, revision, commit_id);
    }
}
