//! Finds values that a secret's name introduces: in assignments, flags, headers, markup and function calls.

use std::{ops::Range, sync::LazyLock};

use regex::Regex;

use super::{
    Masker, names,
    value::{Values, looks_generated},
};
use crate::pattern::regex;

/// What can separate a name from its value.
const SEPARATOR: &str = r#"(?:
    \\?["'] \s* , \s*
  | \\?["']? \s+ - ? \s* (?: value | content ) [\ \t]* [=:] [\ \t]*
  | (?: \\?["'] \]? )? (?:
        [\ \t]* : [\ \t]* &? (?: str | String | string ) [\ \t]* = [\ \t]*
      | [\ \t]* (?: => | := | [?+]= | [=:] ) [\ \t]*
      | [\ \t]+ )
  | > (?: <!\[CDATA\[ )?
  | \( )"#;

/// The end of a name that contains a secret's word, and its separator.
static BUILT_IN_NAMES: LazyLock<Regex> = LazyLock::new(|| {
    let (words, short_words) = (names::WORD_PATTERN, names::SHORT_WORD_PATTERN);
    regex(&format!(
        r"(?x-u) (?i: (?: {words} ) [\w.-]* | (?: {short_words} ) (?: [\d_.-] [\w.-]* )? ) {SEPARATOR}"
    ))
});

/// For a policy that adds its own keys.
static ALL_NAMES: LazyLock<Regex> =
    LazyLock::new(|| regex(&format!(r"(?x-u) [\w.-]+ {SEPARATOR}")));

/// What precedes a name whose value follows after a space, as in `ENV DB_PASSWORD x`.
static SETTER_COMMAND: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r#"(?x-u) (?: \b (?: set | setx | setenv | ENV | config ) (?: \ + --?\w+ )* ) \ + ["']? $"#,
    )
});

/// What precedes a name whose value is the next argument, as in `define('DB_PASSWORD', 'x')`.
static SETTER_CALL: LazyLock<Regex> = LazyLock::new(|| {
    regex(r#"(?ix-u) (?: define | set | put | env | header ) [\w.]* \( \s* \\?["'] $"#)
});

/// A format string's placeholder, a scheme to which the secret is appended, or the code after a closing quote.
static PLACEHOLDER: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r"(?x-u) ^ (?: (?: (?: Basic | Bearer ) \ )? (?: %[sv] | \{ \w* \} | : )* $ | \) [):;] | ,\  )",
    )
});

/// Configuration directives and subcommands that take their value after a space.
const DIRECTIVES: &[&str] =
    &["requirepass", "masterauth", "bindpw", "rootpw", "authtoken", "add-authtoken"];

/// How much of the text before a name is searched for a setter.
const CONTEXT_BYTES: usize = 48;

pub fn find_named_values(masker: &Masker, text: &str) -> Vec<Range<usize>> {
    let names = if masker.rules.is_some_and(|rules| rules.has_keys()) {
        &ALL_NAMES
    } else {
        &BUILT_IN_NAMES
    };
    let mut values = Values::new(text);
    names.find_iter(text).filter_map(|found| find_value(masker, text, found, &mut values)).collect()
}

fn find_value(
    masker: &Masker,
    text: &str,
    found: regex::Match,
    values: &mut Values,
) -> Option<Range<usize>> {
    let is_name_character =
        |character: char| u8::try_from(character).is_ok_and(names::is_name_byte);
    let separator = found.as_str().trim_start_matches(is_name_character);
    let before = text[..found.start()].trim_end_matches(is_name_character);
    let name = &text[before.len()..found.end() - separator.len()];
    let (start, rest) = (found.end(), &text[found.end()..]);

    if before.ends_with(['?', '&']) && separator == "=" {
        return (masker.is_secret_name(name) || names::is_secret_in_query(name))
            .then(|| values.in_query(start))?;
    }
    let is_secret = masker.is_secret_name(name);
    // `/etc/passwd: denied`, `$TOKEN:x`, `token == x` and `Token::new` set nothing. PHP's `$token = 'x'` does.
    let is_variable =
        before.ends_with('$') && !(separator.starts_with(' ') && separator.contains('='));
    let is_used = is_variable
        || before.ends_with("${")
        || (before.ends_with("::") && !separator.starts_with('='))
        || (before.ends_with('/') && separator != "=");
    if is_used
        || rest.starts_with(['=', ':', '>'])
        || !(is_secret || names::is_possibly_secret(name))
    {
        return None;
    }
    let context = &before[before.ceil_char_boundary(before.len().saturating_sub(CONTEXT_BYTES))..];
    let is_typed = separator.contains(':') && separator.contains('=');
    let value = if separator.starts_with('>') {
        before.ends_with(['<', ':']).then(|| values.read_element_text(start))?
    } else if separator == "(" {
        let method = name.rsplit('.').next().unwrap_or(name);
        (method.starts_with("set") || method.starts_with("with"))
            .then(|| values.read_quoted(start))?
    } else if separator.contains(',') {
        // A flag in an argument list, or a setter's first argument.
        let takes_value = name.starts_with("--") || SETTER_CALL.is_match(context);
        takes_value.then(|| {
            values.read_quoted(start).filter(|value| !text[value.clone()].starts_with('-'))
        })?
    } else if separator.contains("=>")
        || separator.contains(" +=")
        || before.ends_with('$')
        || is_typed
    {
        values.read_quoted(start)
    } else if separator.contains(':') {
        values.after_colon(name, start)
    } else if separator.contains('=') {
        // In a shell, `TOKEN= reboot` runs the word after the space.
        (!separator.starts_with("= ") && !separator.starts_with("=\t")).then(|| values.at(start))?
    } else {
        let takes_value =
            name.starts_with('-') || DIRECTIVES.contains(&name) || SETTER_COMMAND.is_match(context);
        (takes_value && !rest.starts_with('-')).then(|| values.at(start))?
    }?;
    let (value_text, after) = (&text[value.clone()], &text[value.end..]);
    let is_code = PLACEHOLDER.is_match(value_text)
        || value.start == start && is_source_code(name, separator, value_text, after);
    (!is_code && (is_secret || looks_generated(value_text))).then_some(value)
}

/// Whether the unquoted `value` is an expression or a type, as in `self.token = token` and `token: Token,`.
fn is_source_code(name: &str, separator: &str, value: &str, after: &str) -> bool {
    static EXPRESSION: LazyLock<Regex> = LazyLock::new(|| {
        regex(
            r"(?x-u) ^ (?: [&*!]? [A-Za-z_]+ (?: \??\. [A-Za-z_]+ )+ !? $ | [A-Za-z_.]+ (?: \[ | :: ) | (?: await | new | not ) $ )",
        )
    });
    let is_variable = !name.bytes().any(|byte| byte.is_ascii_lowercase());
    let is_argument = after.starts_with([',', ')']);
    let is_type = value.starts_with(char::is_uppercase)
        && (after.starts_with('<') || after.starts_with(" {"))
        && separator.ends_with(' ');
    let is_member = name.starts_with("self.") || name.starts_with("this.");
    if is_variable && separator == "=" || name.starts_with('-') {
        return false;
    }
    let field = name.rsplit('.').next().unwrap_or(name);
    let continues_expression =
        [" or ", " + ", " ?? ", " || "].iter().any(|operator| after.starts_with(operator));
    let repeats_name =
        value.eq_ignore_ascii_case(field) && (is_argument || field.len() < name.len());
    // A password can have the form `first.second` too, so the last member must name a secret.
    let is_expression = EXPRESSION.is_match(value)
        && (is_argument
            || !value.contains('.')
            || value.contains(['[', ':'])
            || names::is_secret(value));
    repeats_name
        || is_expression
        || is_type
        || is_member
        || continues_expression && separator == " = "
}
