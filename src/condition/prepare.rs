//! Checks a parsed condition, and does at load what the CEL library would do on every call.

use std::sync::{Arc, LazyLock};

use cel::{
    Env, ExecutionError, IdedExpr, RuntimeOptions,
    common::{
        ast::{CallExpr, EntryExpr, Expr, LiteralValue, operators},
        types::{CelDouble, CelInt, DYN_TYPE, STRING_TYPE},
        value::{CowVal, Val},
    },
};

use super::{
    regex::{self, MATCHES, Regex},
    variables::NAMES,
    zones::{self, GETTERS, IN_ZONE},
};
use crate::{
    limits,
    pattern::{Automaton, parse_re2},
};

/// Names that CEL itself gives a meaning.
const TYPES: [&str; 11] = [
    "bool",
    "bytes",
    "double",
    "int",
    "list",
    "map",
    "null_type",
    "optional",
    "string",
    "type",
    "uint",
];

/// Each takes an `@` before its name, and is then run by [`calculate`].
const ARITHMETIC: [&str; 4] =
    [operators::ADD, operators::SUBSTRACT, operators::MULTIPLY, operators::DIVIDE];

static SHARED: LazyLock<Result<Arc<Env>, String>> = LazyLock::new(environment);

/// Returns the environment in which `expression` now runs, the regexes that it names, and its compiled size.
pub fn prepare(expression: &mut IdedExpr) -> Result<(Arc<Env>, Vec<Regex>, usize), String> {
    if matches!(&expression.expr, Expr::Literal(literal) if !matches!(literal, LiteralValue::Boolean(_)))
    {
        return Err("it is a plain value, not true or false".into());
    }
    let mut walk = Walk {
        functions: SHARED.clone()?,
        bound: Vec::new(),
        regexes: Vec::new(),
        compiled_bytes: 0,
    };
    walk.visit(expression, 0)?;
    Ok((walk.functions, walk.regexes, walk.compiled_bytes))
}

struct Walk {
    functions: Arc<Env>,
    /// The variables of the loops around the current node.
    bound: Vec<String>,
    regexes: Vec<Regex>,
    compiled_bytes: usize,
}

impl Walk {
    fn visit(&mut self, node: &mut IdedExpr, depth: usize) -> Result<(), String> {
        if depth > limits::CONDITION_DEPTH {
            return Err(format!("it nests past the limit of {} levels", limits::CONDITION_DEPTH));
        }
        self.compiled_bytes += size_of::<IdedExpr>();
        let outer = self.bound.len();
        let children: Vec<&mut IdedExpr> = match &mut node.expr {
            Expr::Literal(_) => Vec::new(),
            Expr::Ident(name)
                if NAMES.contains(&&**name)
                    || TYPES.contains(&&**name)
                    || name.starts_with(regex::VARIABLE)
                    || self.bound.contains(name) =>
            {
                Vec::new()
            }
            Expr::Ident(name) => {
                return Err(format!(
                    "`{name}` is not a variable; an argument is written `args.{name}`"
                ));
            }
            Expr::Select(select) => vec![&mut select.operand],
            Expr::List(list) => list.elements.iter_mut().collect(),
            Expr::Map(map) => (map.entries.iter_mut())
                .flat_map(|entry| match &mut entry.expr {
                    EntryExpr::MapEntry(entry) => vec![&mut entry.key, &mut entry.value],
                    EntryExpr::StructField(field) => vec![&mut field.value],
                })
                .collect(),
            Expr::Call(call) => {
                self.check_call(call)?;
                call.target.as_deref_mut().into_iter().chain(&mut call.args).collect()
            }
            Expr::Comprehension(each) => {
                self.visit(&mut each.iter_range, depth + 1)?;
                self.bound.extend(
                    [each.iter_var.clone(), each.accu_var.clone()]
                        .into_iter()
                        .chain(each.iter_var2.clone()),
                );
                vec![
                    &mut each.accu_init,
                    &mut each.loop_cond,
                    &mut each.loop_step,
                    &mut each.result,
                ]
            }
            Expr::Struct(_) | Expr::Unspecified => {
                return Err("it builds a message, and there are no message types".into());
            }
        };
        children.into_iter().try_for_each(|child| self.visit(child, depth + 1))?;
        self.bound.truncate(outer);
        Ok(())
    }

    fn check_call(&mut self, call: &mut CallExpr) -> Result<(), String> {
        let name = call.func_name.as_str();
        if name == "matches" {
            call.args.splice(..0, call.target.take().map(|target| *target));
            let misused = "`matches` takes one regex, as a string literal";
            let [_, IdedExpr { expr, .. }] = &mut call.args[..] else { return Err(misused.into()) };
            let Expr::Literal(LiteralValue::String(text)) = expr else {
                return Err(misused.into());
            };
            let compiled = parse_re2(text.inner())
                .and_then(|hir| Automaton::compile(&hir))
                .map_err(|cause| format!("invalid regex: {cause}"))?;
            self.compiled_bytes += compiled.get_compiled_bytes();
            *expr = Expr::Ident(format!("{}{}", regex::VARIABLE, self.regexes.len()));
            self.regexes.push(Regex(compiled.into()));
            call.func_name = MATCHES.into();
        } else if GETTERS.contains(&name)
            && call.args.len() == 1
            && let Some(time) = &mut call.target
        {
            let args = vec![std::mem::take(&mut **time), call.args.remove(0)];
            time.expr = Expr::Call(CallExpr { func_name: IN_ZONE.into(), target: None, args });
        } else if ARITHMETIC.contains(&name) {
            // The library builds the lists of `map` and `filter` in place, with its own `+`.
            if !matches!(call.args.get(1).map(|right| &right.expr), Some(Expr::List(_))) {
                call.func_name.insert(0, '@');
            }
        } else if name.starts_with(|c: char| c.is_ascii_alphabetic())
            && self.functions.function(name).is_none()
            && self.functions.function(&format!("optional.{name}")).is_none()
        {
            return Err(format!("`{name}` is not a function"));
        }
        Ok(())
    }
}

fn environment() -> Result<Arc<Env>, String> {
    let mut environment = Env::stdlib();
    environment.set_options(
        RuntimeOptions::default()
            .with_max_iterations(limits::CONDITION_STEPS)
            .with_interrupt_check_frequency(1),
    );
    declare(&mut environment).map_err(|error| error.to_string())?;
    Ok(Arc::new(environment))
}

fn declare(environment: &mut Env) -> Result<(), cel::DeclarationError> {
    environment.add_library(cel::extensions::Strings::default())?;
    environment.add_overload(MATCHES, MATCHES, vec![STRING_TYPE, DYN_TYPE], regex::matches)?;
    environment.add_overload(IN_ZONE, IN_ZONE, vec![DYN_TYPE, DYN_TYPE], zones::in_zone)?;
    for operator in ARITHMETIC {
        let name = format!("@{operator}");
        environment.add_overload_with(&name, &name, vec![DYN_TYPE, DYN_TYPE], move |args| {
            calculate(operator, &*args[0], &*args[1]).map(CowVal::Owned)
        })?;
    }
    Ok(())
}

/// JSON has one kind of number, so `price * quantity` must not depend on how each was written.
fn calculate<'v>(
    operator: &str,
    a: &(dyn Val + 'v),
    b: &(dyn Val + 'v),
) -> Result<Box<dyn Val + 'v>, ExecutionError> {
    let widened = |whole: &dyn Val, other: &dyn Val| {
        other.downcast_ref::<CelDouble>()?;
        Some(CelDouble::from(*whole.downcast_ref::<CelInt>()?.inner() as f64))
    };
    let (wide_a, wide_b) = (widened(a, b), widened(b, a));
    let a = wide_a.as_ref().map_or(a, |wide| wide);
    let b = wide_b.as_ref().map_or(b, |wide| wide);
    let result = match operator {
        operators::ADD => a.as_adder().map(|a| a.add(b)),
        operators::SUBSTRACT => a.as_subtractor().map(|a| a.sub(b)),
        operators::MULTIPLY => a.as_multiplier().map(|a| a.mul(b)),
        _ => a.as_divider().map(|a| a.div(b)),
    };
    result
        .unwrap_or_else(|| Err(ExecutionError::function_error(operator, "it needs numbers")))
        .map(CowVal::into_owned)
}
