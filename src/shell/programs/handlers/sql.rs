//! The SQL that a database client is given.

use super::Handler;
use crate::{
    policy::{Effect, Effects},
    shell::{Shape, Word, budget::Result},
    sql,
};

impl Handler<'_> {
    pub(super) fn add_sql(&mut self, statements: &Word) -> Result {
        self.budget.consume(statements.text.len())?;
        self.add_sql_shell_escapes(statements);
        let text = match statements.shape {
            _ if statements.is_static() => Some(statements.text.to_string()),
            Shape::Number => {
                Some([statements.get_static_prefix(), statements.get_static_suffix()].join("0"))
            }
            _ => None,
        };
        let is_local = !self.command.effects.intersects(Effect::RemoteRead | Effect::RemoteWrite);
        match text.and_then(|text| sql::find_effects(&text, is_local)) {
            Some(effects) => self.effects |= effects,
            None => self.add_unparsed_sql(),
        }
        Ok(())
    }

    pub(super) fn add_unparsed_sql(&mut self) {
        self.effects |= Effect::Unknown;
        self.possible_effects = Effects::ALL;
    }
}
