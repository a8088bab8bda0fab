//! Arithmetic. Bash evaluates the value of each name in it, and runs the substitutions in subscripts,
//! so an expression is resolved only if all that it reads are numbers.

use super::{Context, Interpreter, State, state::Variable};
use crate::shell::{
    Shape, Unresolved, Word,
    budget::{Budgeted, Result},
    parse::{
        ast::{Part, WordNode},
        measure_name,
    },
};

const EVALUATED_TEXT: Unresolved = Unresolved::Construct("text that is evaluated as arithmetic");

impl Interpreter<'_> {
    pub(super) fn expand_arithmetic(
        &mut self,
        expression: &WordNode,
        state: &mut State,
        context: &Context,
    ) -> Result {
        // Each expansion is replaced alone, since one dynamic range would hide the names between two.
        let mut text = String::new();
        for part in &expression.parts {
            let expansion = match part {
                Part::Text(word) => {
                    text.push_str(&word.text);
                    continue;
                }
                Part::Expansion(expansion) => expansion,
            };
            let values = self.evaluate_expansion(expansion, state, context)?.values;
            let mut words = values.iter().flatten();
            let is_inside_name = text.ends_with(|it: char| it.is_alphabetic() || it == '_');
            match (words.next(), words.next()) {
                (Some(word), None) if word.is_literal() => text.push_str(&word.text),
                _ if !is_inside_name && values.iter().flatten().all(Word::is_number) => {
                    text.push_str("0 ")
                }
                _ => self.mark_unresolved(EVALUATED_TEXT),
            }
        }
        self.evaluate_arithmetic(&Word::from_literal(text), state, context)
    }

    pub(super) fn evaluate_arithmetic(
        &mut self,
        expression: &Word,
        state: &mut State,
        context: &Context,
    ) -> Result {
        self.budget.consume(expression.text.len())?;
        let text = match expression.is_static() {
            true => expression.text.to_string(),
            false => [expression.get_static_prefix(), expression.get_static_suffix()].join("0"),
        };
        if (!expression.is_static() && expression.shape != Shape::Number) || text.contains('[') {
            self.mark_unresolved(EVALUATED_TEXT);
        }
        if text.contains('`') || text.contains("$(") {
            self.mark_unresolved(EVALUATED_TEXT);
            let node = self.create_parser(context).parse_fragment(&text)?;
            return self
                .with_depth_limit(|this| this.expand_single_word(&node, state, context))
                .map(drop);
        }
        let is_conditional = text.contains('?') || text.contains("&&") || text.contains("||");
        // An assignment takes effect after its value is read, which is at the end of its clause.
        for clause in text.split([',', ';']) {
            for name in self.read_arithmetic_names(clause, state)? {
                self.check_assigned_name(&Word::from_literal(name), state, context)?;
                // After an error, such as `x = 08`, the variable keeps its value.
                let earlier_values = state.get_variable(name).into_iter().flat_map(|it| &it.values);
                let earlier_texts = earlier_values.filter(|value| !matches!(&value[..], [word] if word.is_number() && !word.text.is_empty()));
                let values = earlier_texts
                    .cloned()
                    .chain([Variable::create_unknown_value(name, Shape::Number)]);
                let number = state.create_scalar(name, values);
                self.budget.consume(number.measure_cost())?;
                let is_certain = !is_conditional && !text.contains(['/', '%']);
                if is_certain {
                    self.assign_variable(name, number, state)
                } else {
                    state.merge_variable(name, &number)
                }
            }
        }
        Ok(())
    }

    /// Checks the names that `clause` reads, and returns those that it assigns.
    fn read_arithmetic_names<'c>(
        &mut self,
        clause: &'c str,
        state: &State,
    ) -> Result<Vec<&'c str>> {
        let is_token_character = |it: char| it.is_alphanumeric() || "_#".contains(it);
        let (mut rest, mut assigned_names) = (clause, Vec::new());
        while let Some(start) = rest.find(is_token_character) {
            let length =
                rest[start..].find(|it| !is_token_character(it)).unwrap_or(rest.len() - start);
            let (before, token) = (rest[..start].trim_end(), &rest[start..start + length]);
            rest = &rest[start + length..];
            if measure_name(token) == 0 {
                continue;
            }
            let after = rest.trim_start();
            let operator_end = after.find(|it| !"+-*/%&|^<>=".contains(it)).unwrap_or(after.len());
            let operator = &after[..operator_end];
            let is_plain_assignment = operator.starts_with('=') && !operator.starts_with("==");
            let is_comparison = ["==", "<=", ">="].iter().any(|it| operator.starts_with(it));
            let is_step = |text: &str| matches!(text, "++" | "--");
            if (operator.contains('=') && !is_comparison)
                || operator.get(..2).is_some_and(is_step)
                || before.get(before.len().saturating_sub(2)..).is_some_and(is_step)
            {
                assigned_names.push(token);
            }
            if !is_plain_assignment
                && !self.read_variable(token, token, state)?.iter().flatten().all(Word::is_number)
            {
                self.mark_unresolved(EVALUATED_TEXT);
            }
        }
        Ok(assigned_names)
    }
}
