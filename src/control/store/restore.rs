//! What a restore must not undo: everything that has withdrawn a right since the dump.

use std::collections::{HashMap, HashSet};

use sqlx::AnyConnection;

use super::{
    Head, approvals, commits, tokens,
    versions::{self, Version},
};
use crate::{
    control::{approval::Expiry, identity::Token},
    limits,
    policy::{Grant, Kind},
};

pub(super) struct PreservedState {
    /// The last version of each quarantine and remembered answer.
    versions: Vec<Version>,
    /// The revoked and the expired tokens, each with its hash.
    ended_tokens: Vec<(String, Token)>,
    /// The approvals of which the store knows whether they are spent.
    approval_ids: HashSet<String>,
    token_serial: u64,
}

impl PreservedState {
    /// Call this before the tables are replaced.
    pub async fn read(sql: &mut AnyConnection) -> sqlx::Result<Self> {
        let mut ended_tokens = tokens::since(&mut *sql, 0).await?;
        ended_tokens.retain(|(_, token)| token.check().is_err());
        let usable = approvals::list_usable(&mut *sql).await?;
        Ok(Self {
            versions: versions::list_quarantines_and_grants(&mut *sql).await?,
            ended_tokens,
            approval_ids: usable.into_iter().map(|record| record.approval.id).collect(),
            token_serial: Head::read(sql).await?.token_serial,
        })
    }

    /// Call this once the dump is loaded. `head` is the dump's.
    pub async fn reapply(self, sql: &mut AnyConnection, mut head: Head) -> sqlx::Result<()> {
        self.reapply_tokens(sql, &mut head).await?;
        self.reconcile_approvals(sql).await?;
        self.reapply_versions(sql, &mut head).await?;
        head.save(sql).await
    }

    async fn reapply_tokens(&self, sql: &mut AnyConnection, head: &mut Head) -> sqlx::Result<()> {
        if self.ended_tokens.is_empty() {
            return Ok(());
        }
        head.token_serial = tokens::get_next_serial(head.token_serial.max(self.token_serial));
        // With the new serial on every token, a running replica reads them all again.
        let renumber = sqlx::query("UPDATE tokens SET serial = $1").bind(head.token_serial as i64);
        renumber.execute(&mut *sql).await?;
        for (hash, token) in &self.ended_tokens {
            // SIDEGATE_ADMIN_TOKEN has the same hash and another id in each store.
            let delete = sqlx::query("DELETE FROM tokens WHERE hash = $1").bind(hash.as_str());
            delete.execute(&mut *sql).await?;
            tokens::save(sql, head.token_serial, hash, token).await?;
        }
        Ok(())
    }

    async fn reconcile_approvals(&self, sql: &mut AnyConnection) -> sqlx::Result<()> {
        for mut record in approvals::list_usable(&mut *sql).await? {
            // It allows every call below this revision, and the restore reuses revisions.
            record.granted_in = 0;
            // Only the dump has it, so it may have been spent since.
            if !self.approval_ids.contains(&record.approval.id) {
                record.expiry = Expiry::Recorded;
                record.spent.iter_mut().for_each(|spent| spent.retries = limits::RETRIES);
            }
            approvals::save(sql, &record, None).await?;
        }
        Ok(())
    }

    async fn reapply_versions(
        mut self,
        sql: &mut AnyConnection,
        head: &mut Head,
    ) -> sqlx::Result<()> {
        let restored = versions::list_quarantines_and_grants(&mut *sql).await?;
        let restored: HashMap<_, _> = restored
            .iter()
            .map(|version| ((version.kind, version.name.clone()), version))
            .collect();
        self.versions.retain(|own| {
            let restored = restored.get(&(own.kind, own.name.clone()));
            match (own.kind, own.json.as_str()) {
                (Kind::Grant, "") => restored.is_none_or(|version| !version.json.is_empty()),
                (Kind::Grant, json) => restored.is_none() && is_denial(json),
                (_, json) => restored.is_none() && !json.is_empty(),
            }
        });
        if self.versions.is_empty() {
            return Ok(());
        }
        self.versions.iter_mut().for_each(|version| version.revision = head.revision + 1);
        let summary = "keep the quarantines, refusals and revocations that the backup lacks";
        commits::append(sql, head, "restore", summary, &Vec::from_iter(&self.versions)).await
    }
}

fn is_denial(grant_json: &str) -> bool {
    serde_json::from_str(grant_json).is_ok_and(|grant: Grant| !grant.approved)
}
