//! The tables. A released step is never edited; a change is a new step at the end of its list.
//!
//! Times are milliseconds since the epoch, with zero for none.

/// The tables of [`POLICY`] and [`REPOSITORIES`], all of which a dump holds.
pub const POLICY_TABLES: &[&str] =
    &["head", "commits", "versions", "claims", "tokens", "approvals", "notices", "repositories"];

pub const POLICY: &[&str] = &[
    "
    CREATE TABLE head (
        only_row BIGINT PRIMARY KEY,
        store_id TEXT NOT NULL,
        revision BIGINT NOT NULL,
        commit_id TEXT NOT NULL,
        token_serial BIGINT NOT NULL,
        signals BIGINT NOT NULL
    );
    CREATE TABLE commits (
        revision BIGINT PRIMARY KEY,
        id TEXT NOT NULL,
        at BIGINT NOT NULL,
        author TEXT NOT NULL,
        summary TEXT NOT NULL,
        changes BIGINT NOT NULL
    );
    CREATE TABLE versions (
        revision BIGINT NOT NULL,
        kind TEXT NOT NULL,
        name TEXT NOT NULL,
        subject TEXT NOT NULL,
        json TEXT NOT NULL,
        PRIMARY KEY (revision, kind, name)
    );
    CREATE INDEX versions_by_item ON versions (kind, name, revision);
    CREATE INDEX versions_by_subject ON versions (subject, revision);
    CREATE TABLE claims (
        owner TEXT NOT NULL,
        revision BIGINT NOT NULL,
        digest TEXT NOT NULL,
        fields TEXT NOT NULL,
        PRIMARY KEY (owner, revision)
    );
    CREATE TABLE tokens (
        id TEXT PRIMARY KEY,
        serial BIGINT NOT NULL,
        hash TEXT NOT NULL UNIQUE,
        json TEXT NOT NULL
    );
    CREATE INDEX tokens_by_serial ON tokens (serial);
    CREATE TABLE approvals (
        id TEXT PRIMARY KEY,
        agent TEXT NOT NULL,
        fingerprint TEXT NOT NULL,
        status TEXT NOT NULL,
        expires_at BIGINT NOT NULL,
        json TEXT NOT NULL
    );
    CREATE INDEX approvals_by_call ON approvals (fingerprint, expires_at);
    CREATE INDEX approvals_by_agent ON approvals (agent, id);
    CREATE INDEX approvals_by_status ON approvals (status, id);
    CREATE INDEX approvals_by_agent_and_status ON approvals (agent, status, expires_at);
    CREATE TABLE notices (
        id TEXT PRIMARY KEY,
        due_at BIGINT NOT NULL,
        attempts BIGINT NOT NULL,
        json TEXT NOT NULL
    );
    CREATE INDEX notices_by_time ON notices (due_at);
",
    "
    ALTER TABLE approvals ADD COLUMN is_live BIGINT NOT NULL DEFAULT 1;
    ALTER TABLE approvals ADD COLUMN quota_key TEXT NOT NULL DEFAULT '';
    ALTER TABLE approvals ADD COLUMN unanswered_bytes BIGINT NOT NULL DEFAULT 0;
    CREATE INDEX live_approvals ON approvals (expires_at) WHERE is_live = 1;
    CREATE INDEX unanswered_by_agent ON approvals (agent, status, id, unanswered_bytes)
        WHERE unanswered_bytes > 0;
    CREATE INDEX unanswered_by_quota_key ON approvals (quota_key, status, id, unanswered_bytes)
        WHERE unanswered_bytes > 0;
",
];

/// Pending approvals with their secrets. Neither a dump nor PostgreSQL's WAL holds this table.
pub fn get_approval_secrets(is_postgres: bool) -> &'static [&'static str] {
    if is_postgres {
        &[
            "CREATE UNLOGGED TABLE approval_secrets (approval_id TEXT PRIMARY KEY, cleartext TEXT NOT NULL)",
        ]
    } else {
        &["CREATE TABLE approval_secrets (approval_id TEXT PRIMARY KEY, cleartext TEXT NOT NULL)"]
    }
}

/// The tables of [`FLEET`], all of which a dump holds.
pub const FLEET_TABLES: &[&str] = &["fleet_head", "sidecars", "replicas"];

pub const FLEET: &[&str] = &["
    CREATE TABLE fleet_head (only_row BIGINT PRIMARY KEY, serial BIGINT NOT NULL);
    INSERT INTO fleet_head (only_row, serial) VALUES (1, 0);
    CREATE TABLE sidecars (
        id TEXT PRIMARY KEY,
        serial BIGINT NOT NULL,
        link BIGINT NOT NULL,
        json TEXT NOT NULL
    );
    CREATE INDEX sidecars_by_serial ON sidecars (serial);
    CREATE TABLE replicas (id TEXT PRIMARY KEY, seen_at BIGINT NOT NULL);
"];

pub const SESSIONS: &[&str] = &["
    CREATE TABLE sessions (hash TEXT PRIMARY KEY, token_hash TEXT NOT NULL, expires_at BIGINT NOT NULL);
"];

/// Apart from [`POLICY`], so that the first release can still open a store that has it.
pub const REPOSITORIES: &[&str] = &["
    CREATE TABLE repositories (owner TEXT PRIMARY KEY, names TEXT NOT NULL);
"];

pub const RETENTION_CLOCK: &[&str] = &["
    CREATE TABLE retention_clock (only_row BIGINT PRIMARY KEY, high_water_mark BIGINT NOT NULL);
"];
