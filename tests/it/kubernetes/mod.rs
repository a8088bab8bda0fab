//! What is under `deploy/`, against a real API server. `.ci/kubernetes` runs these.

mod cluster;
mod identity;
mod kubelet;
mod manifests;
