//! The effects of SQL statements, from a real parser.

use std::ops::ControlFlow;

use sqlparser::{
    ast::{AlterTableOperation, CopyTarget, Expr, Select, Statement, TableFactor, Visit, Visitor},
    dialect::{Dialect, MySqlDialect, PostgreSqlDialect, SQLiteDialect},
    parser::Parser,
};

use crate::{
    pattern::star,
    policy::{Effect, Effects},
};

/// Longer text is not parsed, and may have any effect.
const MAX_SQL_BYTES: usize = 64 * 1024;

/// Functions that a query can call to change the server or to access its files.
const UNSAFE_FUNCTIONS: [&str; 19] = [
    "pg_terminate_backend",
    "pg_cancel_backend",
    "pg_reload_conf",
    "pg_promote",
    "pg_drop_*",
    "pg_create_*",
    "pg_stat_reset*",
    "pg_read_*",
    "pg_file_*",
    "lo_*",
    "dblink*",
    "query_to_xml*",
    "set_config",
    "setval",
    "nextval",
    "load_extension",
    "load_file",
    "writefile",
    "readfile",
];

/// Commands of `psql` and `sqlite3` that only describe the database or format the output.
const DESCRIBING_COMMANDS: [&str; 15] = [
    "\\d*",
    "\\l",
    "\\l+",
    "\\x",
    "\\conninfo",
    "\\timing",
    "\\pset",
    "\\q",
    ".tables",
    ".schema",
    ".indexes",
    ".databases",
    ".headers",
    ".mode",
    ".quit",
];

/// Returns `None` if `text` does not parse. A database that is not `is_local` has the remote effects.
pub fn find_effects(text: &str, is_local: bool) -> Option<Effects> {
    // MySQL executes the content of `/*! … */`, which the parser skips.
    if text.len() > MAX_SQL_BYTES || text.contains("/*!") || text.contains("/*M!") {
        return None;
    }
    let is_description = |line: &str| {
        let command = line.split_whitespace().next().unwrap_or_default();
        !line[1.min(line.len())..].contains(['\\', '`', ';', '\'', '"'])
            && DESCRIBING_COMMANDS.iter().any(|it| star::matches(it, command))
    };
    let sql: Vec<_> = text
        .lines()
        .filter(|line| !(line.starts_with(['\\', '.']) && is_description(line)))
        .collect();
    let sql = sql.join("\n");
    let (read, write) = if is_local {
        (Effect::Read, Effect::Write)
    } else {
        (Effect::RemoteRead, Effect::RemoteWrite)
    };
    // Dialects end strings and comments differently, so every one that parses the text counts.
    let dialects: [&dyn Dialect; 3] = [&PostgreSqlDialect {}, &MySqlDialect {}, &SQLiteDialect {}];
    let mut collector = EffectCollector { effects: Effects::NONE, write };
    let mut parsed_count = 0;
    // A chain of operators is a tree as deep as it is long, and dropping it recurses.
    stacker::maybe_grow(sql.len() * 256, sql.len() * 512, || {
        for statements in
            dialects.into_iter().filter_map(|dialect| Parser::parse_sql(dialect, &sql).ok())
        {
            let _ = statements.visit(&mut collector);
            parsed_count += 1;
        }
    });
    let is_ambiguous =
        parsed_count < dialects.len() && (sql.contains("\\'") || sql.contains("\\\""));
    let is_read_only = !collector.effects.contains(write);
    (parsed_count > 0 && !is_ambiguous)
        .then(|| if is_read_only { collector.effects | read } else { collector.effects })
}

struct EffectCollector {
    effects: Effects,
    write: Effect,
}

impl EffectCollector {
    fn check_function(&mut self, name: &impl ToString) {
        let name = name.to_string();
        let name = name.rsplit('.').next().unwrap_or_default().trim_matches(['"', '`']);
        if UNSAFE_FUNCTIONS.iter().any(|pattern| star::matches_name(pattern, name)) {
            self.effects |= Effect::Unknown;
        }
    }
}

impl Visitor for EffectCollector {
    type Break = ();

    fn pre_visit_statement(&mut self, statement: &Statement) -> ControlFlow<()> {
        use Statement::*;
        let destructive = self.write | Effect::Destructive;
        let drops_data = |operation: &AlterTableOperation| {
            matches!(
                operation,
                AlterTableOperation::DropColumn { .. } | AlterTableOperation::DropPartitions { .. }
            )
        };
        self.effects |= match statement {
            // The visitor goes on to the statements that these contain.
            Query(_)
            | Explain { .. }
            | ExplainTable { .. }
            | Use(_)
            | StartTransaction { .. }
            | Commit { .. }
            | Rollback { .. }
            | Savepoint { .. }
            | ReleaseSavepoint { .. }
            | ShowFunctions { .. }
            | ShowVariable { .. }
            | ShowStatus { .. }
            | ShowVariables { .. }
            | ShowCreate { .. }
            | ShowColumns { .. }
            | ShowCatalogs { .. }
            | ShowDatabases { .. }
            | ShowProcessList { .. }
            | ShowSchemas { .. }
            | ShowCharset(_)
            | ShowObjects(_)
            | ShowTables { .. }
            | ShowViews { .. }
            | ShowCollation { .. }
            | Pragma { is_eq: false, .. }
            | Copy { to: true, target: CopyTarget::Stdout, .. } => Effects::NONE,
            Truncate(_)
            | Delete(_)
            | Drop { .. }
            | DropFunction(_)
            | DropDomain(_)
            | DropProcedure { .. }
            | DropSecret { .. }
            | DropPolicy(_)
            | DropRule(_)
            | DropExtension(_)
            | DropTrigger(_) => destructive,
            Update(update) if update.selection.is_none() => destructive,
            AlterTable(alter) if alter.operations.iter().any(drops_data) => destructive,
            CreateTable(create) if create.or_replace => destructive,
            Merge(merge) if merge.to_string().contains("THEN DELETE") => destructive,
            Call(_)
            | Execute { .. }
            | Copy { .. }
            | Load { .. }
            | Install { .. }
            | AttachDatabase { .. }
            | Vacuum(_) => self.write | Effect::Unknown,
            _ => self.write.into(),
        };
        ControlFlow::Continue(())
    }

    fn pre_visit_select(&mut self, select: &Select) -> ControlFlow<()> {
        if select.into.is_some() {
            self.effects |= self.write;
        }
        ControlFlow::Continue(())
    }

    fn pre_visit_table_factor(&mut self, factor: &TableFactor) -> ControlFlow<()> {
        if let TableFactor::Table { name, args: Some(_), .. } | TableFactor::Function { name, .. } =
            factor
        {
            self.check_function(name);
        }
        ControlFlow::Continue(())
    }

    fn pre_visit_expr(&mut self, expression: &Expr) -> ControlFlow<()> {
        if let Expr::Function(function) = expression {
            self.check_function(&function.name);
        }
        ControlFlow::Continue(())
    }
}
