//! CEL conditions: checked at load, bounded at run time.

mod lint;
mod prepare;
mod regex;
mod variables;
mod zones;

use std::sync::Arc;

use cel::{Context, Env, ExecutionError, IdedExpr, Value, parser::PrattParser};
pub use variables::{Facts, Variables};

use crate::{limits, text};

/// The parser and the evaluator recurse, with large frames in a debug build.
const STACK_NEEDED: usize = 1 << 20;
const STACK_ADDED: usize = 32 << 20;

pub struct Condition {
    pub text: String,
    expression: IdedExpr,
    environment: Arc<Env>,
    regexes: Vec<regex::Regex>,
    pub(crate) compiled_bytes: usize,
}

impl Condition {
    pub fn compile(text: &str) -> Result<Self, String> {
        stacker::grow(STACK_ADDED, || {
            let parser = PrattParser::new()
                .max_recursion_depth(limits::CONDITION_DEPTH as u16)
                .enable_optional_syntax(true);
            let mut expression =
                parser.parse(text).map_err(|failure| match failure.errors.first() {
                    Some(error) => format!("{} at column {}", error.msg, error.pos.1),
                    None => failure.to_string(),
                })?;
            let (environment, regexes, compiled_bytes) = prepare::prepare(&mut expression)?;
            Ok(Self { text: text.into(), expression, environment, regexes, compiled_bytes })
        })
    }

    /// Whether it holds. The error says why it cannot be judged.
    pub fn holds(&self, variables: &Variables) -> Result<bool, String> {
        let scope = regex::Scope(variables, &self.regexes);
        let mut context = Context::with_env(self.environment.clone());
        context.set_variable_resolver(&scope);
        context.set_interrupt(variables);
        match stacker::maybe_grow(STACK_NEEDED, STACK_ADDED, || {
            Value::resolve(&self.expression, &context)
        }) {
            Ok(Value::Bool(holds)) => Ok(holds),
            Ok(other) => Err(format!("it gives a {}, not true or false", other.type_of())),
            Err(ExecutionError::Interrupted) => {
                Err(format!("the loops took over the limit of {:?}", limits::CONDITION_TIME))
            }
            Err(error) => Err(text::visible(text::cut(&error.to_string(), 160)).into()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::json::Arguments;

    fn facts<'a>(arguments: &'a Arguments) -> Facts<'a> {
        let (args, now) = (&arguments.value, "2027-01-02T22:30:00Z".parse().unwrap());
        Facts { agent: "a", user: "", tool: "t", server: "", args, cost_usd: 2.5, now }
    }

    fn judge(condition: &str, arguments: &str) -> Result<bool, String> {
        let arguments = Arguments::parse(arguments).unwrap();
        Condition::compile(condition).unwrap().holds(&Variables::new(facts(&arguments)))
    }

    #[test]
    fn conditions_read_as_users_expect() {
        let arguments =
            r#"{"n": 3, "price": 2.5, "big": 18446744073709551615, "to": ["a@x.io"], "s": "Ab"}"#;
        for condition in [
            "args.n > 2.5 && args.n == 3.0 && args.price < 3 && cost_usd > 2 && args.big > 9223372036854775807",
            "args.n * args.price == 7.5 && args.price + 1 > 3 && args.n / 2 == 1 && args.s + 'c' == 'Abc'",
            "args.to.filter(to, to != '').map(to, to + '!') == ['a@x.io!']",
            "args.n in [1.0, 3.0] && !has(args.other) && args.?other.orValue(1) == 1",
            r"args.to.all(to, to.matches('@x\\.io$')) && matches(args.s.lowerAscii(), '^ab')",
            "now.getHours('Europe/Paris') == 23 && now > timestamp('2027-01-01T00:00:00Z') + duration('1h')",
            "agent == 'a' && user == '' && type(args.s) == string && size(args.to) == 1",
        ] {
            assert_eq!(judge(condition, arguments), Ok(true), "{condition}");
        }
    }

    #[test]
    fn perl_classes_are_ascii_as_in_re2() {
        for (pattern, text, expected) in [
            (r"^\w+$", "a_1", true),
            (r"^\w+$", "é", false),
            (r"^[\w-]+$", "a-é", false),
            (r"^[^\W]\W$", "aé", true),
            (r"^\d$", "٣", false),
            (r"^\D\S$", "٣\u{a0}", true),
            (r"\bkey\b", "ékeyé", true),
            (r"^\\w\pL$", r"\wé", true),
        ] {
            let arguments = serde_json::json!({"text": text}).to_string();
            let condition = format!("args.text.matches(r'{pattern}')");
            assert_eq!(judge(&condition, &arguments), Ok(expected), "{pattern} {text}");
        }
    }

    #[test]
    fn a_missing_key_a_wrong_type_and_a_runaway_loop_are_failures() {
        assert!(judge("args.amount > 5", "{}").unwrap_err().contains("amount"));
        assert!(judge("args.amount > 5", r#"{"amount": "9"}"#).is_err());
        assert!(judge("args.amount", r#"{"amount": 1}"#).is_err());
        let list = format!(r#"{{"l": {:?}}}"#, vec![1; 1000]);
        assert!(judge("args.l.all(a, args.l.all(b, args.l.all(c, a == c)))", &list).is_err());
    }

    #[test]
    fn loops_that_run_out_of_time_name_the_limit() {
        let arguments = Arguments::parse("{}").unwrap();
        let variables = Variables::new(facts(&arguments));
        let condition = Condition::compile("[1, 2].all(n, n > 0)").unwrap();
        condition.holds(&variables).ok();
        std::thread::sleep(limits::CONDITION_TIME);
        assert!(condition.holds(&variables).unwrap_err().contains("limit of 500ms"));
    }

    #[test]
    fn slips_are_caught_at_load() {
        for (condition, cause) in [
            ("amount > 5", "`amount`"),
            ("args.s.startswith('a')", "`startswith`"),
            ("args.s.matches('(')", "regex"),
            ("args.s.matches(args.r)", "literal"),
            ("args.amount >", "column"),
            ("'yes'", "true or false"),
            (&format!("{}1{}", "(".repeat(2000), ")".repeat(2000)), ""),
            (&format!("1{} > 0", "+1".repeat(2000)), ""),
        ] {
            let error = Condition::compile(condition).err().expect(condition);
            assert!(error.contains(cause), "{condition}: {error}");
        }
    }
}
