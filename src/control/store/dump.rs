//! A copy of the store that either database can load: for backups, and for moving to PostgreSQL.
//!
//! It is JSON Lines: a header, each table's columns followed by its rows, and a count at the end.

use std::{
    collections::HashSet,
    io::{BufRead, Write},
};

use futures::TryStreamExt;
use serde::{Deserialize, Serialize};
use sqlx::{AssertSqlSafe, Column, Row, any::AnyRow};

use super::{
    Cell, Head, Store, StoreError, Tx, fleet, insert_rows, restore::PreservedState, schema,
};
use crate::{control::approval::Record, engine::MaskingRules};

/// The store's own rows of these tables are newer than a dump's, so a restore only adds to them.
const MERGED_TABLES: &[&str] = &["approvals", "notices"];

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Line {
    /// The schema versions of the policy and of the fleet.
    SidegateDump(usize, usize),
    Table {
        name: String,
        columns: Vec<String>,
    },
    Row(Vec<Value>),
    /// The number of rows, so that a file cut short is refused.
    End(u64),
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Value {
    Number(i64),
    Text(String),
}

/// Writes the store as it is at one moment, while it stays in use. Returns the number of rows.
pub async fn write(store: &Store, out: &mut impl Write) -> Result<u64, StoreError> {
    let mut put = |line: &Line| {
        serde_json::to_writer(&mut *out, line)?;
        out.write_all(b"\n")
    };
    put(&Line::SidegateDump(schema::POLICY.len(), schema::FLEET.len()))?;
    let mut count = 0;
    // The fleet goes first, so that no sidecar in the dump is ahead of its policy.
    for (database, tables) in
        [(&store.fleet, schema::FLEET_TABLES), (&store.policy, schema::POLICY_TABLES)]
    {
        let mut tx = database.begin_reading().await?;
        for &table in tables {
            let mut rows =
                sqlx::query(AssertSqlSafe(format!("SELECT * FROM {table}"))).fetch(&mut *tx);
            let first = count;
            while let Some(row) = rows.try_next().await? {
                if count == first {
                    let columns = row.columns().iter().map(|column| column.name().into()).collect();
                    put(&Line::Table { name: table.into(), columns })?;
                }
                let mut values = values(&row)?;
                if table == "approvals" {
                    redact_pending_approval(&row, &mut values)?;
                }
                put(&Line::Row(values))?;
                count += 1;
            }
        }
    }
    put(&Line::End(count))?;
    out.flush()?;
    Ok(count)
}

fn values(row: &AnyRow) -> sqlx::Result<Vec<Value>> {
    let text = |index: usize| row.try_get(index).map(Value::Text);
    (0..row.len())
        .map(|index| row.try_get(index).map(Value::Number).or_else(|_| text(index)))
        .collect()
}

/// A row can hold a secret if it predates `approval_secrets`.
fn redact_pending_approval(row: &AnyRow, values: &mut [Value]) -> Result<(), StoreError> {
    if row.try_get::<String, _>("status")? == "pending" {
        let index = row.try_column("json")?.ordinal();
        let record: Record =
            serde_json::from_str(&row.try_get::<String, _>(index)?).map_err(super::unreadable)?;
        if let Some(redacted) = record.redact(&MaskingRules::default()) {
            values[index] = Value::Text(super::to_json(&redacted)?);
        }
    }
    Ok(())
}

/// Replaces the store's policy with a dump's, wholly or not at all. Returns the dump's revision.
///
/// The store's sidecars, approvals and [`PreservedState`] stay.
pub async fn restore(store: &Store, dump: impl BufRead, replace: bool) -> Result<u64, StoreError> {
    let mut lines = dump.lines().zip(1..).map(|(text, number)| {
        serde_json::from_str(&text?).map_err(|error| {
            StoreError::Dump(format!("line {number} is not part of a Sidegate dump: {error}"))
        })
    });
    let Some(Line::SidegateDump(policy, fleet)) = lines.next().transpose()? else {
        return Err(StoreError::Dump("this is not the start of a Sidegate dump".into()));
    };
    for (found, known) in [(policy, schema::POLICY.len()), (fleet, schema::FLEET.len())] {
        if found > known {
            return Err(StoreError::Newer { found, known });
        }
    }
    let mut tx = store.policy.begin().await?;
    store.policy.allow_pauses(&mut tx).await?;
    let revision = Head::lock(&mut tx).await?.revision;
    if revision > 0 && !replace {
        return Err(StoreError::Dump(format!(
            "the store already holds policy, at revision {revision}; pass --replace to discard it"
        )));
    }
    let preserved = PreservedState::read(&mut tx).await?;
    for table in schema::POLICY_TABLES.iter().filter(|table| !MERGED_TABLES.contains(table)) {
        sqlx::query(AssertSqlSafe(format!("DELETE FROM {table}"))).execute(&mut *tx).await?;
    }

    let (mut table, mut count, mut of_fleet) = (None, 0, Vec::new());
    loop {
        match (lines.next().transpose()?, &table) {
            (Some(Line::Table { name, columns }), _) => {
                table = Some(Table::checked(name, columns)?)
            }
            (Some(Line::Row(values)), Some(table)) if values.len() == table.columns.len() => {
                if schema::FLEET_TABLES.contains(&table.name.as_str()) {
                    of_fleet.push((table.clone(), values));
                } else if MERGED_TABLES.contains(&table.name.as_str()) {
                    table.insert(&mut tx, &values, "ON CONFLICT DO NOTHING").await?;
                } else {
                    table.insert(&mut tx, &values, "").await?;
                }
                count += 1;
            }
            (Some(Line::End(rows)), _) if rows == count => break,
            _ => return Err(StoreError::Dump("the dump is cut short or has lost lines".into())),
        }
    }
    let head = Head::read(&mut *tx).await?;
    let revision = head.revision;
    preserved.reapply(&mut tx, head).await?;
    add_to_fleet(store, &of_fleet).await?;
    store.policy.commit_and_hint(tx).await?;
    Ok(revision)
}

/// Adds the sidecars that only the dump knows. What they acknowledged then says nothing of them now.
async fn add_to_fleet(store: &Store, rows: &[(Table, Vec<Value>)]) -> sqlx::Result<()> {
    let mut tx = store.fleet.begin().await?;
    let known: HashSet<_> = fleet::since(&mut *tx, 0).await?.into_iter().map(|it| it.id).collect();
    for (table, values) in rows {
        table.insert(&mut tx, values, "ON CONFLICT DO NOTHING").await?;
    }
    let mut added = fleet::since(&mut *tx, 0).await?;
    added.retain(|sidecar| !known.contains(&sidecar.id));
    added.iter_mut().for_each(|sidecar| sidecar.revision = None);
    fleet::save(&mut tx, &added).await?;
    tx.commit().await
}

#[derive(Clone)]
struct Table {
    name: String,
    columns: Vec<String>,
}

impl Table {
    /// These names come from a file and go into SQL.
    fn checked(name: String, columns: Vec<String>) -> Result<Self, StoreError> {
        let plain =
            |name: &String| name.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_');
        let known = schema::POLICY_TABLES.iter().chain(schema::FLEET_TABLES).any(|it| *it == name);
        if !known || !columns.iter().all(plain) {
            return Err(StoreError::Dump(format!("the dump's table {name:?} is not one of ours")));
        }
        Ok(Self { name, columns })
    }

    async fn insert(&self, tx: &mut Tx, values: &[Value], after: &str) -> sqlx::Result<()> {
        let cells = values.iter().map(|value| match value {
            Value::Number(number) => Cell::Number(*number),
            Value::Text(text) => Cell::Text(text),
        });
        let before = format!("INSERT INTO {} ({})", self.name, self.columns.join(","));
        insert_rows(tx, &before, &[cells.collect::<Vec<_>>()], after).await
    }
}
