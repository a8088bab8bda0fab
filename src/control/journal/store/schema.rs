//! The journal's tables. A released step is never edited; a change is a new step at the end.
//!
//! Times are microseconds since the epoch.

macro_rules! steps {
    ($id:literal, $bytes:literal, $clustered:literal, $empty:literal) => {
        &[concat!("
-- One row. Every writer locks it first, so ids are committed in order and a follower misses none.
CREATE TABLE journal_head (last_id BIGINT PRIMARY KEY);
INSERT INTO journal_head VALUES (0);

CREATE TABLE journal_blocks (id ", $id, " PRIMARY KEY, data ", $bytes, " NOT NULL);

-- A run of blocks, named by the first. The index is split by part, so that a write touches only the
-- few pages of the newest, and retention removes the oldest whole.
CREATE TABLE journal_parts (
    id ", $id, " PRIMARY KEY, earliest BIGINT NOT NULL, latest BIGINT NOT NULL, entries BIGINT NOT NULL,
    bytes BIGINT NOT NULL, opened BIGINT NOT NULL, written BIGINT NOT NULL
);

-- The block has this many entries with the term, and its times run from latest - span to latest.
CREATE TABLE journal_terms (
    part BIGINT, term BIGINT, latest BIGINT, block BIGINT, span INTEGER NOT NULL, entries INTEGER NOT NULL,
    PRIMARY KEY (part, term, latest, block)
) ", $clustered, ";

CREATE TABLE journal_gaps (
    id ", $id, " PRIMARY KEY, earliest BIGINT NOT NULL, latest BIGINT NOT NULL, written BIGINT NOT NULL,
    json ", $bytes, " NOT NULL
);

-- How much of each spool segment is stored.
CREATE TABLE journal_segments (id ", $id, " PRIMARY KEY, bytes BIGINT NOT NULL, written BIGINT NOT NULL);

-- The names that an agent pattern may stand for.
CREATE TABLE journal_agents (id ", $id, " PRIMARY KEY, written BIGINT NOT NULL, name ", $bytes, " NOT NULL);

CREATE TABLE journal_verdicts (
    start BIGINT, verdict BIGINT, entries BIGINT NOT NULL, PRIMARY KEY (start, verdict)
) ", $clustered, ";

CREATE TABLE journal_hits (
    start BIGINT, hash BIGINT, entries BIGINT NOT NULL, json ", $bytes, " NOT NULL, PRIMARY KEY (start, hash)
) ", $clustered, ";
"), concat!("
-- As every writer does first, so that none holds one of these tables while it waits for another.
UPDATE journal_head SET last_id = last_id;

-- The postings of a part are dealt out to this many pages.
ALTER TABLE journal_parts ADD COLUMN pages BIGINT NOT NULL DEFAULT 0;
CREATE TABLE journal_pages (id ", $id, " PRIMARY KEY, data ", $bytes, " NOT NULL);

-- Parts with no pages keep their rows, since converting them would hold up the start for minutes. The new
-- name makes a replica of the step before fail, where it would write or search only a share of the index.
ALTER TABLE journal_terms RENAME TO journal_rows;
"), concat!("
UPDATE journal_head SET last_id = last_id;

-- Whose entries take up the part's bytes.
ALTER TABLE journal_parts ADD COLUMN usage_summary ", $bytes, " NOT NULL DEFAULT ", $empty, ";

-- Set on the one gap that counts the evicted entries of an agent, by its hash, or of all small agents, by zero.
ALTER TABLE journal_gaps ADD COLUMN evicted_owner BIGINT;
CREATE INDEX journal_gaps_by_owner ON journal_gaps (evicted_owner);
")]
    };
}

pub const SQLITE: &[&str] = steps!("INTEGER", "BLOB", "WITHOUT ROWID", "x''");
pub const POSTGRES: &[&str] = steps!("BIGINT", "BYTEA", "", "''");
