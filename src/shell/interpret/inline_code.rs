//! Records each string literal of inline code as a possible file, host and command.

use super::{Context, Interpreter, State, Stdin};
use crate::{
    policy::{Effect, Effects},
    shell::{
        AccessKind, Evidence, HostAccess, Word,
        budget::Result,
        programs::handlers::{FileOperand, find_string_literals, strip_scheme},
    },
};

impl Interpreter<'_> {
    pub(super) fn scan_string_literals(
        &mut self,
        code: &Word,
        state: &State,
        context: &Context,
    ) -> Result {
        if context.is_speculative {
            return Ok(());
        }
        self.budget.consume(code.text.len())?;
        // A guess must not use up the budget, so the scan has a share of it and stops when that ends.
        let mut budget = self.budget;
        let share = (4096 + 4 * code.text.len()).min(budget.remaining_bytes / 2);
        budget.remaining_bytes = share;
        let mut scanner = Interpreter::with_budget(self.environment, budget);
        let context = Context { stdin: &Stdin::File, is_speculative: true, ..Context::new() };
        let mut runs = find_string_literals(&code.text).into_iter();
        let _ = runs.try_for_each(|run| scanner.scan_literal_run(&run, state, &context));
        self.budget.consume(share - scanner.budget.remaining_bytes)?;

        let script = scanner.script;
        for mut command in
            script.commands.into_iter().filter(|command| !command.variants.is_empty())
        {
            (command.effects, command.possible_effects) =
                (command.effects & Effect::Destructive.into(), Effects::NONE);
            command.evidence = Evidence::CodeLiteral;
            self.script.commands.push(command);
        }
        // Prose would make a bare operand of every word.
        for mut file in
            script.files.into_iter().filter(|file| file.evidence != Evidence::BareOperand)
        {
            file.evidence = Evidence::CodeLiteral;
            self.script.files.push(file);
        }
        self.script.hosts.extend(
            script
                .hosts
                .into_iter()
                .map(|host| HostAccess { evidence: Evidence::CodeLiteral, ..host }),
        );
        Ok(())
    }

    fn scan_literal_run(&mut self, literals: &[Word], state: &State, context: &Context) -> Result {
        for literal in literals {
            let text = &*literal.text;
            if text.contains(char::is_whitespace) {
                for command in text.split([';', '|', '&']) {
                    self.scan_command(Word::from_literal(command).split_fields(), state, context)?;
                }
                continue;
            }
            let authority = text.split('/').next().unwrap_or_default();
            if strip_scheme(text).is_some() || authority.trim_matches('.').contains('.') {
                self.record_host(literal);
            }
            if strip_scheme(text).is_none() {
                self.record_file(
                    FileOperand {
                        evidence: Evidence::CodeLiteral,
                        ..FileOperand::new(literal.clone(), AccessKind::Unknown)
                    },
                    state,
                )?;
            }
        }
        self.scan_command(literals.to_vec(), state, context)
    }

    fn scan_command(&mut self, words: Vec<Word>, state: &State, context: &Context) -> Result {
        let is_name_character =
            |it: char| it.is_ascii_lowercase() || it.is_ascii_digit() || "-_./".contains(it);
        let is_program = |word: &Word| {
            word.text.contains(char::is_alphabetic) && word.text.chars().all(is_name_character)
        };
        if words.first().is_some_and(is_program) {
            let words = words.into_iter().map(|word| Word::from_literal(word.text)).collect();
            self.run_child_command(words, state.clone(), context)?;
        }
        Ok(())
    }
}
