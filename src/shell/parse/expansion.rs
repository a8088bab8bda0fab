//! Parses the variables, substitutions and arithmetic inside a word.

use super::{
    Parser,
    ast::{ExpansionKind, Parameter, ParameterOperator, Part, Subscript, WordNode},
    escapes,
    mask::{mask_source, measure_expansion},
    measure_name,
    word::{Quoting, WordReader},
};
use crate::shell::{
    Unresolved,
    budget::{Budgeted, Result},
};

/// The operators of `${NAME…}`. One that is a prefix of another comes after it.
const PARAMETER_OPERATORS: [(&str, ParameterOperator); 12] = [
    (":-", ParameterOperator::Default),
    ("-", ParameterOperator::Default),
    (":=", ParameterOperator::AssignDefault),
    ("=", ParameterOperator::AssignDefault),
    (":?", ParameterOperator::Value),
    ("?", ParameterOperator::Value),
    (":+", ParameterOperator::Transform),
    (":", ParameterOperator::Substring),
    ("##", ParameterOperator::RemovePrefix { is_longest: true }),
    ("#", ParameterOperator::RemovePrefix { is_longest: false }),
    ("%%", ParameterOperator::RemoveSuffix { is_longest: true }),
    ("%", ParameterOperator::RemoveSuffix { is_longest: false }),
];

impl Parser<'_> {
    /// Reads what starts with the `$`, backquote, `<(` or `>(` at the offset of `reader`.
    pub(super) fn read_expansion(&mut self, reader: &mut WordReader, quoting: Quoting) -> Result {
        let rest = reader.get_rest();
        let expansion = match rest.as_bytes() {
            [b'`', ..] => {
                match escapes::decode_backquoted(&rest[1..], quoting == Quoting::DoubleQuotes) {
                    Some((script, length)) => {
                        let block = self.with_depth_limit(|this| this.parse_script(&script))?;
                        Some((1 + length, ExpansionKind::Command(block)))
                    }
                    None => None,
                }
            }
            [_, b'(' | b'{' | b'[', ..] => {
                let source = &rest[..measure_expansion(rest)?.unwrap_or(0)];
                let kind = self.with_depth_limit(|this| this.parse_bracketed(source, quoting))?;
                kind.map(|kind| (source.len(), kind))
            }
            // A continued line may separate a `$` from its name or bracket.
            [_, b'\\', b'\n', ..] => None,
            _ => {
                let length = measure_name(&rest[1..])
                    .max(usize::from(rest[1..].starts_with(is_special_name)));
                if length == 0 {
                    reader.copy_text(1, false);
                    return Ok(());
                }
                Some((1 + length, ExpansionKind::Parameter(create_parameter(&rest[1..=length]))))
            }
        };
        match expansion {
            Some((length, kind)) => reader.push_expansion(length, kind, quoting),
            None => self.reject_rest(reader),
        }
        Ok(())
    }

    /// Returns `None` if `source` does not parse.
    fn parse_bracketed(&mut self, source: &str, quoting: Quoting) -> Result<Option<ExpansionKind>> {
        let get_inside =
            |bracket_count: usize| &source[1 + bracket_count..source.len() - bracket_count];
        Ok(Some(match source.as_bytes() {
            [b'$', b'{', .., b'}'] => {
                ExpansionKind::Parameter(self.parse_parameter(get_inside(1))?)
            }
            [b'$', b'[', .., b']'] => {
                ExpansionKind::Arithmetic(self.parse_fragment(get_inside(1))?)
            }
            [b'$', b'(', b'(', .., b')', b')'] if is_balanced(get_inside(2)) => {
                ExpansionKind::Arithmetic(self.parse_fragment(get_inside(2))?)
            }
            [sign, b'(', .., b')'] => {
                let script = get_inside(1);
                let is_quoted = matches!(quoting, Quoting::DoubleQuotes | Quoting::Heredoc);
                if is_quoted && let Some(kind) = self.parse_heredoc_output(script)? {
                    return Ok(Some(kind));
                }
                if may_lose_separator(script)? {
                    self.mark_unresolved(Unresolved::Construct(
                        "a `;` after a here-document in a substitution",
                    ));
                }
                let block = self.parse_script(script)?;
                if *sign == b'$' {
                    ExpansionKind::Command(block)
                } else {
                    ExpansionKind::Process(block)
                }
            }
            _ => return Ok(None),
        }))
    }

    /// Parses what is between `${` and `}`.
    fn parse_parameter(&mut self, source: &str) -> Result<Parameter> {
        let length_of = source.strip_prefix('#').filter(|rest| !rest.is_empty());
        let text = length_of.unwrap_or(source);
        let digit_count = text.bytes().take_while(u8::is_ascii_digit).count();
        let name_length =
            measure_name(text).max(digit_count).max(usize::from(text.starts_with(is_special_name)));
        let (name, mut rest) = text.split_at(name_length);
        let mut parameter = create_parameter(name);
        if let Some((subscript, after)) =
            rest.strip_prefix('[').and_then(|rest| rest.split_once(']'))
            && !subscript.contains(['[', '(', '{', '`', '\'', '"', '\\'])
        {
            parameter.subscript = match subscript {
                "@" => Subscript::EachElement,
                "*" => Subscript::JoinedElements,
                _ => Subscript::Index(self.parse_fragment(subscript)?),
            };
            rest = after;
        }
        let known = PARAMETER_OPERATORS
            .iter()
            .find_map(|(sign, operator)| Some((*operator, rest.strip_prefix(sign)?)));
        let (operator, operand) = match known {
            _ if rest.is_empty() && !name.is_empty() => {
                (length_of.map_or(ParameterOperator::Value, |_| ParameterOperator::Length), "")
            }
            // Whether quotes count in the operand depends on the operator and on the quotes around it.
            Some((ParameterOperator::Default, operand)) if operand.contains(['\'', '"', '\\']) => {
                (ParameterOperator::Transform, operand)
            }
            Some(known) if length_of.is_none() && !matches!(name, "" | "!") => known,
            None if rest.starts_with(['/', '^', ',', '+'])
                && length_of.is_none()
                && !name.is_empty() =>
            {
                (ParameterOperator::Transform, rest)
            }
            // Indirection and `@P` evaluate the value as code.
            _ => {
                self.mark_unresolved(Unresolved::Construct("a variable whose value is evaluated"));
                (ParameterOperator::Transform, rest)
            }
        };
        if operand.contains('\'') && operand.contains(['$', '`']) {
            self.mark_unresolved(Unresolved::Construct("an expansion inside the quotes of `${…}`"));
        }
        Ok(Parameter { operator, operand: self.parse_fragment(operand)?, ..parameter })
    }

    /// Recognises a `script` that is exactly `cat <<'END' … END`.
    fn parse_heredoc_output(&mut self, script: &str) -> Result<Option<ExpansionKind>> {
        let operator =
            script.trim_start().strip_prefix("cat").map(|rest| rest.trim_start_matches(' '));
        if !operator.is_some_and(|operator| operator.starts_with("<<")) {
            return Ok(None);
        }
        let masked = mask_source(script)?;
        let [heredoc] = masked.heredocs.as_slice() else { return Ok(None) };
        let before = masked.text[..heredoc.delimiter.start].split_whitespace().flat_map(str::chars);
        let is_alone =
            before.eq("cat<".chars()) && masked.text[heredoc.delimiter.end..].trim().is_empty();
        let has_expansion = !heredoc.is_quoted && script[heredoc.body.clone()].contains(['$', '`']);
        if !is_alone || !masked.is_complete || has_expansion {
            return Ok(None);
        }
        let mut text = String::new();
        for part in &self.parse_heredoc(script, heredoc)?.parts {
            if let Part::Text(word) = part {
                text.push_str(&word.text);
            }
        }
        Ok(Some(ExpansionKind::Heredoc(text.trim_end_matches('\n').into())))
    }
}

fn create_parameter(name: &str) -> Parameter {
    let (name, subscript) = match name {
        "@" => ("@", Subscript::EachElement),
        "*" => ("@", Subscript::JoinedElements),
        _ => (name, Subscript::None),
    };
    Parameter {
        name: name.into(),
        subscript,
        operator: ParameterOperator::Value,
        operand: WordNode::default(),
    }
}

fn is_special_name(character: char) -> bool {
    character.is_ascii_digit() || "@*#-$!?".contains(character)
}

/// Bash 5.2 runs a substitution from a reprinted copy, which can lack the `;` after a here-document.
fn may_lose_separator(script: &str) -> Result<bool> {
    if !script.contains("<<") {
        return Ok(false);
    }
    let masked = mask_source(script)?;
    Ok(masked
        .heredocs
        .first()
        .is_some_and(|first| masked.text[first.delimiter.end..].contains(';')))
}

/// Distinguishes `$((1 + (2)))` from `$((a); (b))`, which is a substitution.
fn is_balanced(text: &str) -> bool {
    let depth = text.bytes().try_fold(0usize, |depth, byte| match byte {
        b'(' => Some(depth + 1),
        b')' => depth.checked_sub(1),
        _ => Some(depth),
    });
    depth == Some(0)
}
