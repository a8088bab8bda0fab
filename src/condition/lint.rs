//! Finds the parts of a condition that fail, or have one result, on every call.
//!
//! The CEL library has no type checker. So each operation is run on a sample of every type that its
//! operands can have, and is reported if no combination works.

use std::{collections::HashMap, mem::discriminant, sync::Arc};

use cel::{
    Context, ExecutionError, IdedExpr, Value,
    common::ast::{CallExpr, EntryExpr, Expr, operators},
};

use super::{Condition, regex::MATCHES, variables::NAMES, zones::IN_ZONE};
use crate::text::{self, Quoted};

/// What is known about an expression's value before a call arrives.
#[derive(Clone)]
enum Inferred {
    Constant(Value),
    /// One sample of each type that it can have.
    Samples(Vec<Value>),
    Unknown,
}

/// An error describes a defect.
type Inference = Result<Inferred, String>;

impl Inferred {
    fn list_samples(&self) -> Vec<Value> {
        match self {
            Self::Constant(value) => vec![value.clone()],
            Self::Samples(samples) => samples.clone(),
            Self::Unknown => vec![
                "1".into(),
                Value::Int(1),
                Value::Float(1.0),
                Value::UInt(1),
                Value::Bool(true),
                Value::List(Arc::default()),
                HashMap::<String, Value>::new().into(),
                Value::Bytes(Arc::default()),
                Value::Timestamp(chrono::DateTime::UNIX_EPOCH.fixed_offset()),
                Value::Duration(chrono::Duration::seconds(1)),
                Value::Null,
            ],
        }
    }

    /// Fails unless a possible type satisfies `is_expected`. `expected` completes "where … is needed".
    fn require_type(&self, expected: &str, is_expected: fn(&Value) -> bool) -> Result<(), String> {
        let samples = self.list_samples();
        match samples.first() {
            Some(sample) if !samples.iter().any(is_expected) => Err(format!(
                "it has a value of type {} where {expected} is needed",
                sample.type_of()
            )),
            _ => Ok(()),
        }
    }

    fn require_bool(&self) -> Result<(), String> {
        self.require_type("true or false", |value| matches!(value, Value::Bool(_)))
    }
}

impl Condition {
    /// Describes the first part that cannot work on any call.
    pub(crate) fn find_defect(&self) -> Option<String> {
        stacker::maybe_grow(super::STACK_NEEDED, super::STACK_ADDED, || {
            let mut checker = Checker { condition: self, loop_variables: Vec::new() };
            checker.infer_node(&self.expression).and_then(|result| result.require_bool()).err()
        })
    }
}

struct Checker<'a> {
    condition: &'a Condition,
    loop_variables: Vec<&'a str>,
}

impl<'a> Checker<'a> {
    fn infer_node(&mut self, node: &'a IdedExpr) -> Inference {
        match &node.expr {
            Expr::Literal(_) => {
                Ok(self.evaluate_node(node, &[]).map_or(Inferred::Unknown, Inferred::Constant))
            }
            Expr::Ident(name)
                if NAMES.contains(&&**name) && !self.loop_variables.contains(&&**name) =>
            {
                Ok(match &**name {
                    "args" => Inferred::Unknown,
                    "cost_usd" => Inferred::Samples(vec![Value::Float(1.0)]),
                    "now" => Inferred::Samples(vec![Value::Timestamp(
                        chrono::DateTime::UNIX_EPOCH.fixed_offset(),
                    )]),
                    _ => Inferred::Samples(vec!["1".into()]),
                })
            }
            Expr::Select(select) => {
                let expected = format!("a map with the key {}", Quoted(&select.field));
                self.infer_node(&select.operand)?.require_type(&expected, |value| {
                    matches!(value, Value::Map(_) | Value::Opaque(_))
                })?;
                Ok(Inferred::Unknown)
            }
            Expr::List(list) => {
                list.elements.iter().try_for_each(|element| self.infer_node(element).map(drop))?;
                Ok(Inferred::Samples(vec![Value::List(Arc::default())]))
            }
            Expr::Map(map) => {
                for entry in &map.entries {
                    if let EntryExpr::MapEntry(entry) = &entry.expr {
                        self.infer_node(&entry.key)?;
                        self.infer_node(&entry.value)?;
                    }
                }
                Ok(Inferred::Unknown)
            }
            Expr::Comprehension(comprehension) => {
                self.infer_node(&comprehension.iter_range)?
                    .require_type("a list or a map", |value| {
                        matches!(value, Value::List(_) | Value::Map(_))
                    })?;
                let outer_count = self.loop_variables.len();
                self.loop_variables.push(&comprehension.iter_var);
                self.loop_variables.extend(comprehension.iter_var2.as_deref());
                self.infer_node(&comprehension.loop_step)?;
                self.loop_variables.truncate(outer_count);
                // `map` and `filter` start from an empty list, which is also their type.
                let is_list = matches!(comprehension.accu_init.expr, Expr::List(_));
                if is_list {
                    self.infer_node(&comprehension.accu_init)
                } else {
                    Ok(Inferred::Unknown)
                }
            }
            Expr::Call(call) => self.infer_call(call),
            _ => Ok(Inferred::Unknown),
        }
    }

    fn infer_call(&mut self, call: &'a CallExpr) -> Inference {
        let nodes = call.target.as_deref().into_iter().chain(&call.args);
        let operands = nodes.map(|node| self.infer_node(node)).collect::<Result<Vec<_>, _>>()?;
        let boolean = Inferred::Samples(vec![Value::Bool(true)]);
        match (call.func_name.as_str(), &operands[..]) {
            (operators::LOGICAL_AND | operators::LOGICAL_OR, _) => {
                operands.iter().try_for_each(Inferred::require_bool).map(|()| boolean)
            }
            (operators::CONDITIONAL, [test, ..]) => test.require_bool().map(|()| Inferred::Unknown),
            (operators::EQUALS | operators::NOT_EQUALS, [left, right]) => {
                check_comparable(left, right).map(|()| boolean)
            }
            (operators::INDEX | operators::OPT_INDEX | operators::OPT_SELECT, [container, _]) => {
                let is_container = |value: &Value| {
                    matches!(value, Value::List(_) | Value::Map(_) | Value::Opaque(_))
                };
                container.require_type("a list or a map", is_container).map(|()| Inferred::Unknown)
            }
            (MATCHES, [text, _]) => text
                .require_type("a string", |value| matches!(value, Value::String(_)))
                .map(|()| boolean),
            (IN_ZONE, [_, zone @ Inferred::Constant(_)]) => {
                let epoch = Value::Timestamp(chrono::DateTime::UNIX_EPOCH.fixed_offset());
                self.run_samples(call, &[Inferred::Constant(epoch), zone.clone()])?;
                self.run_samples(call, &operands)
            }
            // Optional values have no samples, and more operands have too many combinations.
            (name, _) if is_optional_function(name) || operands.len() > 3 => Ok(Inferred::Unknown),
            _ => self.run_samples(call, &operands),
        }
    }

    /// Runs `call` on every combination of its operands' samples.
    fn run_samples(&self, call: &CallExpr, operands: &[Inferred]) -> Inference {
        let mut variables = (0..operands.len())
            .map(|index| IdedExpr { id: 0, expr: Expr::Ident(format!("@operand{index}")) });
        let target = call.target.as_ref().and_then(|_| variables.next()).map(Box::new);
        let call =
            CallExpr { func_name: call.func_name.clone(), target, args: variables.collect() };
        let node = IdedExpr { id: 0, expr: Expr::Call(call) };
        let combinations = operands.iter().fold(vec![Vec::new()], |prefixes, operand| {
            let samples = operand.list_samples();
            let extend_prefix = |prefix: &Vec<Value>| {
                samples
                    .iter()
                    .map(|sample| [&prefix[..], std::slice::from_ref(sample)].concat())
                    .collect::<Vec<_>>()
            };
            prefixes.iter().flat_map(extend_prefix).collect()
        });

        let is_constant = operands.iter().all(|operand| matches!(operand, Inferred::Constant(_)));
        let (mut results, mut first_error) = (Vec::<Value>::new(), None);
        for values in combinations {
            match self.evaluate_node(&node, &values) {
                Ok(value) if is_constant => return Ok(Inferred::Constant(value)),
                Ok(value)
                    if results.iter().any(|known| discriminant(known) == discriminant(&value)) => {}
                Ok(value) => results.push(value),
                Err(error) if is_constant || is_type_error(&error) => {
                    _ = first_error.get_or_insert(error)
                }
                // Other values of these types could succeed.
                Err(_) => return Ok(Inferred::Unknown),
            }
        }
        match first_error {
            Some(error) if results.is_empty() => {
                Err(text::visible(text::cut(&error.to_string(), 160)).into())
            }
            _ => Ok(Inferred::Samples(results)),
        }
    }

    fn evaluate_node(&self, node: &IdedExpr, operands: &[Value]) -> Result<Value, ExecutionError> {
        let mut context = Context::with_env(self.condition.environment.clone());
        for (index, value) in operands.iter().enumerate() {
            context.add_variable_from_value(format!("@operand{index}"), value.clone());
        }
        Value::resolve(node, &context)
    }
}

fn is_optional_function(name: &str) -> bool {
    matches!(
        name,
        "of" | "ofNonZeroValue"
            | "none"
            | "or"
            | "orValue"
            | "value"
            | "hasValue"
            | "first"
            | "last"
            | "unwrap"
            | "unwrapOpt"
            | "dyn"
            | "type"
    )
}

fn is_type_error(error: &ExecutionError) -> bool {
    matches!(
        error,
        ExecutionError::NoSuchOverload(_)
            | ExecutionError::InvalidArgumentCount { .. }
            | ExecutionError::UnexpectedType { .. }
            | ExecutionError::UnsupportedBinaryOperator(..)
            | ExecutionError::ValuesNotComparable(..)
    )
}

/// Values of different types are never equal, except that all numbers compare.
fn check_comparable(left: &Inferred, right: &Inferred) -> Result<(), String> {
    if matches!(left, Inferred::Unknown) || matches!(right, Inferred::Unknown) {
        return Ok(());
    }
    let get_type = |value: &Value| match value {
        Value::Int(_) | Value::UInt(_) => discriminant(&Value::Float(0.0)),
        other => discriminant(other),
    };
    let (left, right) = (left.list_samples(), right.list_samples());
    match left.first().zip(right.first()) {
        Some((first, second))
            if !left
                .iter()
                .any(|one| right.iter().any(|other| get_type(one) == get_type(other))) =>
        {
            Err(format!("the types {} and {} are never equal", first.type_of(), second.type_of()))
        }
        _ => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn conditions_that_cannot_work_are_reported() {
        let undetected: Vec<_> = [
            r#"now > timestamp("2027-01-08")"#,
            r#"now - timestamp(args.start) > duration("1 day")"#,
            r#""admin" in user.groups"#,
            r#""admin" in user"#,
            "has(user.groups)",
            "user['groups'] == 1",
            "user.exists(group, group == 'a')",
            "args.to.all(to, tool.name == to)",
            "now > '2027-01-08'",
            "now.hour > 17",
            "now.getHours('Europe/Berln') > 17",
            "timestamp(args.start).getHours('CEST') > 17",
            "now.getHours() == '9'",
            "cost_usd > '5'",
            "cost_usd.matches('5')",
            "cost_usd.startsWith('5')",
            "user == null",
            "user + 1 == 'a'",
            "args.path.startsWith(5)",
            "args.path.startsWith('a', 'b')",
            "size(args.to)",
            "size(args.to) > '1'",
            "args.to.filter(to, to != '')",
            "agent && args.force",
            "!user",
            "args.count > 1 / 0",
        ]
        .into_iter()
        .filter(|text| Condition::compile(text).unwrap().find_defect().is_none())
        .collect();
        assert_eq!(undetected, [""; 0]);
    }

    #[test]
    fn conditions_that_can_work_are_not_reported() {
        let reported: Vec<_> = [
            "args.force",
            "args.amount > 500 && cost_usd > 2 && cost_usd == 3 && args.a == null",
            "args.price * args.count + 1 > 7.5 && args.cents / 100.0 < 5 && args.n % 2 == 0",
            "now > timestamp('2027-01-08T00:00:00Z') + duration('1h')",
            "now - timestamp(args.start) > duration(args.age)",
            "now.getHours('Europe/Berlin') in [9, 10] && now.getDayOfWeek(args.zone) == 1",
            "user.split('@')[1] == 'a.example' && user.substring(5) == 'a' && int(user) > 5",
            "user.lowerAscii().endsWith('@a.example') && user.indexOf('@', 3) > 0",
            "args.users.exists(user, user.groups.exists(group, group == 'admin'))",
            "args.to.filter(to, to != '').map(to, to + '!') == ['a!'] && args.to.exists_one(to, to == 1)",
            "args.?mode.orValue('a') == 'a' && args[?'b'].hasValue() && optional.of(1).value() == 1",
            "{'a': 1}[agent] == 1 && agent in {'a': 1} && tool in args.tools",
            "type(args.a) == string && type(user) == string && dyn(user) != 1",
            "(cost_usd > 1 ? 'a' : 'b') == args.tier && 10 / (size(user) - 1) > 2",
            "args.to.join(',').contains('a') && ['a', 'b'].join() == 'ab' && '%s'.format([user]) == 'a'",
            "string(cost_usd) == '1' && size(bytes(user)) > 1",
            "!has(args.a) || matches(args.a, '^a') || user.matches('a')",
        ]
        .into_iter()
        .filter_map(|text| Some((text, Condition::compile(text).unwrap().find_defect()?)))
        .collect();
        assert_eq!(reported, []);
    }
}
