//! A person who answers approvals.

use serde_json::json;

use super::{Control, Sidecar, until};

const APPROVALS: &str = "/api/v1/beta/approvals";

impl Control {
    /// A control plane on which every tool but `search` asks, and a sidecar for `agent`.
    pub async fn asking(agent: &str) -> (Self, Sidecar) {
        let control = Self::start(&[]).await;
        control.admin.put("/v1/files/p", json!({"patterns": {"search": "allow"}})).await;
        let sidecar = control.sidecar(&[agent], &[]).await;
        (control, sidecar)
    }

    pub async fn pending_approvals(&self) -> Vec<String> {
        let page = self.admin.get(APPROVALS).await;
        let all = page["approvals"].as_array().unwrap().iter();
        let pending = all.filter(|approval| approval["status"] == "pending");
        pending.map(|approval| approval["id"].as_str().unwrap().into()).collect()
    }

    /// Waits for one, and returns its id.
    pub async fn pending_approval(&self) -> String {
        until("a pending approval", async || self.pending_approvals().await.pop()).await
    }

    /// Waits for an approval, and answers it with `approve` or `deny`.
    pub async fn answer(&self, verb: &str) {
        let path = format!("{APPROVALS}/{}/{verb}", self.pending_approval().await);
        self.admin.post(&path, json!({"comment": "my comment"})).await;
    }
}
