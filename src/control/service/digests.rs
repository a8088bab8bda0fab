//! The token lookup with which the control plane proves its identity to a client.

use std::sync::Arc;

use futures::FutureExt;

use super::Service;
use crate::{control::catalog::Catalog, runtime::proof::DigestLookup};

impl Service {
    /// Includes revoked and expired tokens, so that their holders learn why they are rejected.
    pub(crate) fn build_digest_lookup(&self) -> DigestLookup {
        let service = self.clone();
        Arc::new(move |prefix| service.clone().find_digest(prefix).boxed())
    }

    async fn find_digest(self, prefix: String) -> anyhow::Result<Option<String>> {
        let find_in = |catalog: &Catalog| {
            catalog.tokens.keys().find(|digest| digest.starts_with(&prefix)).cloned()
        };
        match find_in(&self.catalog()) {
            // Another replica may have just issued it.
            None => Ok(find_in(&*self.catch_up().await?)),
            digest => Ok(digest),
        }
    }
}
