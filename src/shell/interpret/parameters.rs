//! The possible values of `$NAME` and `${NAME…}`.

use super::{
    Context, Interpreter, State,
    expand::create_dynamic_value,
    state::{POSITIONAL_PARAMETERS, Value, Variable},
};
use crate::{
    pattern::star,
    shell::{
        Shape, Unresolved, Word,
        budget::Result,
        parse::ast::{Expansion, Parameter, ParameterOperator, Subscript, WordNode},
    },
};

/// The shell sets these to numbers, whatever the environment contains.
const NUMERIC_PARAMETERS: [&str; 9] =
    ["?", "#", "$", "!", "PIPESTATUS", "RANDOM", "SECONDS", "LINENO", "BASHPID"];
/// Removing a prefix or a suffix takes quadratic time, so a longer value becomes unknown.
const MAX_TRIMMED_BYTES: usize = 256;
/// The most of a variable's source that a reason quotes.
const MAX_QUOTED_BYTES: usize = 64;

impl Interpreter<'_> {
    pub(super) fn evaluate_parameter(
        &mut self,
        parameter: &Parameter,
        expansion: &Expansion,
        state: &mut State,
        context: &Context,
    ) -> Result<Vec<Value>> {
        let create_dynamic = |shape| create_dynamic_value(expansion, shape);
        if let Subscript::Index(index) = &parameter.subscript {
            self.expand_arithmetic(index, state, context)?;
        }
        let mut values = self.select_elements(parameter, expansion, state)?;
        if parameter.operator == ParameterOperator::Value && parameter.operand.parts.is_empty() {
            return Ok(values);
        }
        // The operand is expanded only for some values, so its assignments may not take place.
        let mut operand_state = state.clone();
        let operands = self.expand_single_word(&parameter.operand, &mut operand_state, context)?;
        if expansion.may_assign() {
            self.budget.consume(state.measure_cost())?;
        }
        *state = operand_state.join(state);
        match parameter.operator {
            ParameterOperator::Value => {}
            ParameterOperator::Length => values = vec![create_dynamic(Shape::Number)],
            ParameterOperator::Default | ParameterOperator::AssignDefault => {
                let may_be_empty = |value: &Value| {
                    value.iter().all(|it| {
                        it.get_static_prefix().is_empty() && it.get_static_suffix().is_empty()
                    })
                };
                if values.iter().any(may_be_empty) {
                    // `${x-word}` keeps an empty value, and `${x:-word}` does not.
                    let has_colon = expansion
                        .source
                        .trim_start_matches(|it| it != ':' && it != '-' && it != '=')
                        .starts_with(':');
                    values.retain(|value| !has_colon || value.iter().any(|it| !it.text.is_empty()));
                    let defaults = operands.into_iter().map(|word| match expansion.is_quoted {
                        true => Value::from([Word {
                            has_literal_tilde: word.text.starts_with('~'),
                            ..word
                        }]),
                        false => Value::from([self.expand_tilde(word)]),
                    });
                    values.extend(defaults);
                }
                if parameter.operator == ParameterOperator::AssignDefault {
                    self.check_assigned_name(
                        &Word::from_literal(&*parameter.name),
                        state,
                        context,
                    )?;
                    state.merge_variable(
                        &parameter.name,
                        &Variable::new(&parameter.name, values.clone()),
                    );
                }
            }
            ParameterOperator::RemovePrefix { .. } | ParameterOperator::RemoveSuffix { .. } => {
                // Quotes make a wildcard literal, which the expanded pattern no longer shows.
                let is_simple = |pattern: &Word| {
                    pattern.is_literal()
                        && !pattern.text.contains(['?', '[', '(', '\\', '~'])
                        && !(pattern.text.contains('*')
                            && expansion.source.contains(['"', '\'', '\\']))
                };
                let pattern_length =
                    operands.first().map_or(0, |it| it.text.len().min(MAX_TRIMMED_BYTES));
                for word in values.iter_mut().flatten() {
                    self.budget.consume(word.text.len() * (1 + pattern_length / 4))?;
                    let trimmed = match &operands[..] {
                        [pattern] if is_simple(pattern) => {
                            trim_word(word, &pattern.text, parameter.operator)
                        }
                        _ => None,
                    };
                    *word = trimmed
                        .unwrap_or_else(|| Word::from_dynamic(&expansion.source, Shape::Text));
                }
            }
            ParameterOperator::Substring | ParameterOperator::Transform => {
                for operand in
                    operands.iter().filter(|_| parameter.operator == ParameterOperator::Substring)
                {
                    self.evaluate_arithmetic(operand, state, context)?;
                }
                values = vec![Value::from([Word {
                    may_split: true,
                    ..Word::from_dynamic(&expansion.source, Shape::Text)
                }])];
            }
        }
        Ok(values)
    }

    /// Returns the elements that the name and the subscript select. Never empty.
    fn select_elements(
        &mut self,
        parameter: &Parameter,
        expansion: &Expansion,
        state: &State,
    ) -> Result<Vec<Value>> {
        let position =
            parameter.name.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
        let name = if position.is_some() { POSITIONAL_PARAMETERS } else { &parameter.name };
        let index = match &parameter.subscript {
            // One word stands for all of its elements.
            Subscript::Index(node) if name == "PIPESTATUS" => {
                parse_index(node).filter(|index| *index == 0)
            }
            Subscript::Index(node) => parse_index(node),
            _ => Some(position.unwrap_or(0)),
        };
        let mut selected = Vec::new();
        for value in self.read_variable(name, &expansion.source, state)? {
            // A glob or a split value is any number of elements, so a later one may have any position.
            let is_exact = |index: &usize| {
                *index == 0
                    || value
                        .iter()
                        .take(index.saturating_add(1))
                        .all(|it| it.glob.is_none() && !it.may_split)
            };
            match (&parameter.subscript, index.filter(is_exact)) {
                (Subscript::EachElement | Subscript::JoinedElements, _) => selected.push(value),
                (_, Some(index)) => {
                    selected.push(Value::from([value.get(index).cloned().unwrap_or_default()]))
                }
                // The index may also be past the last element.
                (_, None) => {
                    let elements = value.into_iter().chain([Word::default()]);
                    selected.extend(elements.map(|element| Value::from([element])))
                }
            }
        }
        if !matches!(parameter.subscript, Subscript::None)
            && state.get_variable(name).is_some_and(|it| it.has_untracked_elements)
        {
            selected.push(Variable::create_unknown_value(name, Shape::Text));
        }
        Ok(selected)
    }

    /// Returns the possible values of `name`, and records the use of one from the environment. Never empty.
    pub(super) fn read_variable(
        &mut self,
        name: &str,
        source: &str,
        state: &State,
    ) -> Result<Vec<Value>> {
        let variable = state.get_variable(name);
        self.budget.consume(variable.map_or(0, Variable::measure_cost))?;
        let mut values = variable.map(|variable| variable.values.clone()).unwrap_or_default();
        let from_word = |word| Value::from([word]);
        if NUMERIC_PARAMETERS.contains(&name) {
            values.push(from_word(Word::from_dynamic(source, Shape::Number)));
            // `$!` is empty until a background job starts.
            values.extend((name == "!").then(|| from_word(Word::default())));
        } else if let Some(paths) =
            (name == "PWD" && variable.is_none()).then(|| self.get_cwd_values(state)).flatten()
        {
            values.extend(paths.into_iter().map(from_word));
        } else if variable.is_none_or(|variable| variable.may_be_inherited) || values.is_empty() {
            if self.script.unresolved.is_none() {
                self.mark_unresolved(Unresolved::Variable(
                    source[..source.floor_char_boundary(MAX_QUOTED_BYTES)].into(),
                ));
            }
            values.push(from_word(match name {
                "HOME" => Word::from_literal(self.environment.home.unwrap_or("~")),
                _ => Word { may_split: true, ..Word::from_dynamic(source, Shape::Text) },
            }));
        }
        Ok(values)
    }
}

/// Returns the value of a subscript that is a decimal literal. A leading zero makes it octal.
fn parse_index(subscript: &WordNode) -> Option<usize> {
    let text = &subscript.get_plain_word()?.text;
    text.parse().ok().filter(|_| text.len() == 1 || !text.starts_with(['0', '+']))
}

/// Applies `${x#pattern}` or `${x%pattern}`. Returns `None` if the result is unknown.
fn trim_word(word: &Word, pattern: &str, operator: ParameterOperator) -> Option<Word> {
    let text = &*word.text;
    if !word.is_static() || text.len() > MAX_TRIMMED_BYTES || pattern.len() > MAX_TRIMMED_BYTES {
        return None;
    }
    let offsets = (0..=text.len()).filter(|offset| text.is_char_boundary(*offset));
    let range = match operator {
        ParameterOperator::RemovePrefix { is_longest } => {
            // In the text of a glob, only the slashes are where they are in its matches.
            if word.glob.is_some() && pattern != "*/" {
                return None;
            }
            let mut ends = offsets.filter(|end| star::matches(pattern, &text[..*end]));
            (if is_longest { ends.next_back() } else { ends.next() }).unwrap_or(0)..text.len()
        }
        ParameterOperator::RemoveSuffix { is_longest } => {
            let mut starts = offsets.filter(|start| star::matches(pattern, &text[*start..]));
            let start = if is_longest { starts.next() } else { starts.next_back() };
            if word.glob.is_some()
                && (is_longest || start.is_none_or(|start| text[start..].contains(['*', '?', ']'])))
            {
                return None;
            }
            0..start.unwrap_or(text.len())
        }
        _ => return None,
    };
    let has_literal_tilde =
        text[range.clone()].starts_with('~') && (range.start > 0 || word.has_literal_tilde);
    Some(Word { has_literal_tilde, ..word.slice(range) })
}
