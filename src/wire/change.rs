//! Changes on the policy stream.

use crate::{
    policy::{Change, Item, Kind},
    proto,
};

#[derive(Debug, thiserror::Error)]
pub enum BadChange {
    #[error("the item {0:?} is of a kind that this version does not know")]
    Kind(String),
    #[error("the {0} {1:?} cannot be read: {2}")]
    Json(Kind, String, serde_json::Error),
}

impl From<Kind> for proto::Kind {
    fn from(kind: Kind) -> Self {
        match kind {
            Kind::Settings => Self::Settings,
            Kind::Policy => Self::Policy,
            Kind::Agent => Self::Agent,
            Kind::Quarantine => Self::Quarantine,
            Kind::Grant => Self::Grant,
        }
    }
}

impl TryFrom<&proto::Change> for Change {
    type Error = BadChange;

    fn try_from(change: &proto::Change) -> Result<Self, BadChange> {
        let name = change.name.clone();
        let Some(&kind) = Kind::ALL.iter().find(|&&kind| change.kind() == kind.into()) else {
            return Err(BadChange::Kind(name));
        };
        if change.json.is_empty() {
            return Ok(Self::Remove(name, kind));
        }
        match Item::from_json(kind, &change.json) {
            Ok(item) => Ok(Self::Set(name, item)),
            Err(error) => Err(BadChange::Json(kind, name, error)),
        }
    }
}

impl TryFrom<&Change> for proto::Change {
    type Error = serde_json::Error;

    fn try_from(change: &Change) -> serde_json::Result<Self> {
        let (name, kind, json) = match change {
            Change::Set(name, item) => (name, item.kind(), serde_json::to_vec(item)?),
            Change::Remove(name, kind) => (name, *kind, Vec::new()),
        };
        Ok(Self { kind: proto::Kind::from(kind).into(), name: name.clone(), json: json.into() })
    }
}
