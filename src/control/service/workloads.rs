//! What a Kubernetes service account may do: serve the agents whose settings list it.
//!
//! A sidecar denies every call on `UNAUTHENTICATED` or `PERMISSION_DENIED`, and goes on deciding on
//! `UNAVAILABLE`. So whatever may pass by itself is reported as the last.

use super::Service;
use crate::{
    control::{
        error::{Error, Result},
        identity::{Agents, Principal, Role, Workload},
        kubernetes::{AccountToken, Finding, Reviewer},
    },
    pattern::star,
};

impl Service {
    pub(super) async fn authenticate_workload(&self, token: AccountToken) -> Result<Principal> {
        let reviewer = self.reviewer()?;
        // After a long outage of the API server, every token is expired until its kubelet renews it.
        if token.has_expired() {
            return Err(Error::unavailable(
                "the service-account token has expired, and the kubelet has not renewed it yet",
            ));
        }
        let account = match reviewer.review(&token).await {
            Finding::Account(account) => account,
            Finding::Refused(why) if !token.has_expired() => {
                return Err(Error::unauthenticated(format!("Kubernetes refuses the token: {why}")));
            }
            Finding::Refused(why) | Finding::Unknown(why) => {
                return Err(Error::unavailable(format!(
                    "Kubernetes has not confirmed the token: {why}"
                )));
            }
        };
        let catalog = self.catalog();
        let listing = catalog.accounts.get(&account).ok_or_else(|| unlisted(&account))?;
        Ok(Principal {
            name: format!("system:serviceaccount:{account}"),
            role: Role::Sidecar,
            agents: Agents::new(listing.iter().filter_map(|agent| agent.parse().ok())),
            expires_at: None,
            token_hash: None,
            workload: Some(Workload { account, token, listings: listing.size() }),
        })
    }

    /// Fails if a sidecar that serves `served` must sign in again, with the token that it has now.
    pub(super) fn recheck_workload(&self, workload: &Workload, served: &Agents) -> Result<()> {
        let Workload { account, token, listings } = workload;
        let catalog = self.catalog();
        let listing = catalog.accounts.get(account).ok_or_else(|| unlisted(account))?;
        let is_listed = |agent: &String| {
            listing.contains(agent) || listing.iter().any(|listed| star::matches(listed, agent))
        };
        let may_want_more = served.names().len() == *listings && listing.size() > *listings;
        if may_want_more || !served.names().iter().all(is_listed) {
            return Err(Error::unavailable("the service account's agents have changed"));
        }
        // A rotated token is refused too, in the end. Only the one that the pod holds now can tell.
        match self.reviewer()?.last_finding(token) {
            Finding::Refused(_) => Err(Error::unavailable("this stream's token has lapsed")),
            Finding::Account(_) | Finding::Unknown(_) => Ok(()),
        }
    }

    fn reviewer(&self) -> Result<&Reviewer> {
        self.reviewer.as_ref().ok_or_else(|| {
            Error::unauthenticated(
                "this control plane takes no service-account tokens; start it with --kubernetes-audience",
            )
        })
    }
}

fn unlisted(account: &str) -> Error {
    Error::forbidden(format!(
        "no agent lists this service account; add {account:?} to an agent's `service_accounts`"
    ))
}
