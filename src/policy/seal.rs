//! A remembered target with a secret in it is stored as its digest, and then its masked text.
//!
//! No target starts as a seal does, so an agent's text cannot pass for one. The form must never change.

use sha2::{Digest, Sha256};

const START: &str = "sha256:";

pub fn of(target: &str) -> String {
    format!("{START}{}", hex::encode(Sha256::digest(target)))
}

pub fn close(target: &str, masked: &str) -> String {
    format!("{} {masked}", of(target))
}

/// The seal and the masked text of a stored target, if it has one.
pub fn split(stored: &str) -> Option<(&str, &str)> {
    stored.starts_with(START).then(|| stored.split_once(' '))?
}
