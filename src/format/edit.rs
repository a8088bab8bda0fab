//! Changes a policy's text only where the policy changed, so that comments and layout stay.

use std::{collections::HashMap, ops::Range};

use serde_json::{Value, json};

use super::{
    Error, Finding, Source, Syntax,
    outline::{Node, Shape},
};
use crate::policy::{Document, Step};

/// The text of `source` that reads as `new`.
pub fn rewrite(source: &Source, new: &Document) -> Result<Source, Error> {
    let old: Document = source.parse()?;
    // A fleet is large, so it is only converted if it changed.
    let has_same_agents = old.agents == new.agents;
    let to_value = |document| match has_same_agents {
        true => json!(Document { agents: Default::default(), ..document }),
        false => json!(document),
    };
    let (old, wanted) = (to_value(old), to_value(new.clone()));
    let mut places = vec![Vec::new()];
    differences(&old, &wanted, &mut Vec::new(), &mut places);
    let outline = source.outline(&places.iter().map(Vec::as_slice).collect::<Vec<_>>());

    let body = source.body();
    let newline = if body.contains("\r\n") { "\r\n" } else { "\n" };
    let mut editor = Editor { text: body, syntax: source.syntax(), splices: Vec::new() };
    editor.change(&outline, &old, &wanted, editor.syntax == Syntax::Yaml);
    editor.splices.sort_by_key(|(span, _)| span.start);
    let mut text = source.text[..source.text.len() - body.len()].to_owned();
    let mut kept = 0;
    for (span, replacement) in editor.splices {
        text += &body[kept..span.start.max(kept)];
        text += &replacement.replace('\n', newline);
        kept = span.end.max(kept);
    }
    let edited = Source::new(&source.name, text + &body[kept..]);

    if edited.parse::<Document>().as_ref() != Ok(new) {
        let message = "this change cannot be made without changing something else in the file";
        let hint = "make it in an editor; an anchor or an unusual layout can cause this";
        return Err(Finding::new(&source.name, message, hint).into());
    }
    Ok(edited)
}

/// The places of the maps and lists that differ.
fn differences(old: &Value, new: &Value, at: &mut Vec<Step>, found: &mut Vec<Vec<Step>>) {
    if old == new {
        return;
    }
    found.push(at.clone());
    for (step, old, new) in pair_up(old, new).kept {
        at.push(step);
        match new {
            Some(new) => differences(old, new, at, found),
            None if at.last() == Some(&"patterns".into()) => found.push(at.clone()),
            None => {}
        }
        at.pop();
    }
}

#[derive(Default)]
struct Pairs<'a> {
    /// Each old entry, and what it becomes unless it is removed.
    kept: Vec<(Step, &'a Value, Option<&'a Value>)>,
    added: Vec<(Option<&'a str>, &'a Value)>,
    /// New items of a list, each with the index of the old item that follows it.
    inserted: Vec<(usize, &'a Value)>,
}

fn pair_up<'a>(old: &'a Value, new: &'a Value) -> Pairs<'a> {
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => {
            let added = new.iter().filter(|(key, _)| !old.contains_key(*key));
            Pairs {
                kept: old
                    .iter()
                    .map(|(key, was)| (Step::Key(key.clone()), was, new.get(key)))
                    .collect(),
                added: added.map(|(key, value)| (Some(key.as_str()), value)).collect(),
                inserted: Vec::new(),
            }
        }
        (Value::Array(old), Value::Array(new)) if let Some(pairs) = find_insertions(old, new) => {
            pairs
        }
        // Any other edit either removes items, or changes them in place and adds others at the end.
        (Value::Array(old), Value::Array(new)) => {
            let (is_shorter, mut new) = (new.len() < old.len(), new.iter().peekable());
            let pair = |(index, was)| {
                (Step::Index(index), was, new.next_if(|it| !is_shorter || *it == was))
            };
            let kept = old.iter().enumerate().map(pair).collect();
            Pairs { kept, added: new.map(|value| (None, value)).collect(), inserted: Vec::new() }
        }
        _ => Pairs::default(),
    }
}

/// `None` unless `new` has every item of `old`, in order.
fn find_insertions<'a>(old: &'a [Value], new: &'a [Value]) -> Option<Pairs<'a>> {
    let mut pairs = Pairs::default();
    for item in new {
        let index = pairs.kept.len();
        match old.get(index) {
            Some(old_item) if old_item == item => {
                pairs.kept.push((Step::Index(index), old_item, Some(item)))
            }
            Some(_) => pairs.inserted.push((index, item)),
            None => pairs.added.push((None, item)),
        }
    }
    (pairs.kept.len() == old.len()).then_some(pairs)
}

struct Editor<'a> {
    text: &'a str,
    syntax: Syntax,
    splices: Vec<(Range<usize>, String)>,
}

impl Editor<'_> {
    /// `may_indent` is false in JSON, and anywhere inside brackets.
    fn change(&mut self, node: &Node, old: &Value, new: &Value, may_indent: bool) {
        if old == new {
            return;
        }
        let Pairs { kept, added, inserted } = pair_up(old, new);
        let fits = match node.shape {
            Shape::Map => new.is_object(),
            Shape::List => new.is_array(),
            Shape::Scalar => false,
        };
        if !fits {
            return self.splice(node.span.clone(), self.inline(new));
        }
        inserted.into_iter().for_each(|(index, item)| self.insert_item(node, index, item));
        let mut removed = vec![false; node.children.len()];
        let keys = node.children.iter().filter_map(|child| Some(child.key.as_ref()?.0.as_str()));
        let positions: HashMap<_, _> = keys.zip(0..).collect();
        for (step, old, new) in kept {
            let index = match step {
                Step::Key(key) => positions.get(key.as_str()).copied(),
                Step::Index(index) => Some(index).filter(|index| *index < removed.len()),
            };
            match (index, new) {
                (Some(index), Some(new)) => {
                    self.change(&node.children[index], old, new, !self.is_bracketed(node))
                }
                (Some(index), None) => removed[index] = true,
                (None, _) => {}
            }
        }
        match self.is_bracketed(node) {
            true if may_indent && node.children.is_empty() && node.span.len() == 2 => {
                self.fill(node, &added)
            }
            true => self.change_bracketed(node, &removed, &added),
            false => self.change_indented(node, &removed, &added),
        }
    }

    /// Inserts `item` before the child `index` of `list`, and before the comment lines above that child.
    fn insert_item(&mut self, list: &Node, index: usize, item: &Value) {
        let Some(child) = list.children.get(index) else { return };
        let start = self.entry(list, child).start;
        let mut line_start = self.line_start(start);
        let indent = &self.text[line_start..start];
        if !indent.trim().is_empty() {
            return self.splice(start..start, format!("{}, ", self.inline(item)));
        }
        let lines = match self.is_bracketed(list) {
            true => format!("{indent}{},\n", self.inline(item)),
            false => self.block(indent, None, item),
        };
        while let Some(previous) = line_start.checked_sub(1).map(|end| self.line_start(end))
            && ["#", "//"]
                .iter()
                .any(|it| self.text[previous..line_start].trim_start().starts_with(it))
        {
            line_start = previous;
        }
        self.splice(line_start..line_start, lines);
    }

    /// Puts indented lines in place of `{}` or `[]`.
    fn fill(&mut self, node: &Node, added: &[(Option<&str>, &Value)]) {
        let key = node.key_span().start;
        let depth = if node.key.is_some() { key - self.line_start(key) + 2 } else { 0 };
        let start = self.text[..node.span.start].trim_end_matches(' ').len();
        self.splice(start..node.span.end, "");
        self.append(node, &" ".repeat(depth), added);
    }

    fn append(&mut self, node: &Node, indent: &str, added: &[(Option<&str>, &Value)]) {
        let end = self.next_line(node.span.end);
        let mut lines: String =
            added.iter().map(|(key, value)| self.block(indent, *key, value)).collect();
        if !lines.is_empty() && !self.text[..end].ends_with('\n') {
            lines.insert(0, '\n');
        }
        self.splice(end..end, lines);
    }

    fn after_colon(&self, node: &Node) -> usize {
        let key_end = node.key_span().end;
        key_end + self.text[key_end..].find(':').map_or(0, |at| at + 1)
    }

    fn change_indented(&mut self, node: &Node, removed: &[bool], added: &[(Option<&str>, &Value)]) {
        let Some(first) = node.children.first() else { return };
        let start = self.entry(node, first).start;
        let indent = " ".repeat(self.text[self.line_start(start)..start].chars().count());
        for (child, _) in node.children.iter().zip(removed).filter(|(_, removed)| **removed) {
            self.remove_indented(node, child);
        }
        if added.is_empty() && !removed.contains(&false) {
            // A key with nothing under it would have no value.
            let colon = self.after_colon(node);
            self.splice(colon..colon, if node.shape == Shape::Map { " {}" } else { " []" });
        }
        self.append(node, &indent, added);
    }

    /// A rule goes with the comment on its line. The comments inside a whole list of rules stay.
    fn remove_indented(&mut self, parent: &Node, child: &Node) {
        let entry = self.entry(parent, child);
        let is_patterns = child.key.as_ref().is_some_and(|(key, _)| key == "patterns");
        if is_patterns && !self.is_bracketed(child) {
            self.remove(child.key_span().start..self.after_colon(child));
            return child.children.iter().for_each(|rule| self.remove(self.entry(child, rule)));
        }
        let line = &self.text[entry.end..self.next_line(entry.end)];
        self.remove(entry.start..entry.end + line.trim_end().len());
    }

    fn change_bracketed(
        &mut self,
        node: &Node,
        removed: &[bool],
        added: &[(Option<&str>, &Value)],
    ) {
        let comma_after = |child: &Node| self.comma_after(child.span.end);
        let commas: Vec<_> = node.children.iter().map(comma_after).collect();
        let ends_with_comma = commas.last().is_some_and(Option::is_some);
        let last_kept = removed.iter().rposition(|removed| !removed);
        for (index, (child, comma)) in node.children.iter().zip(&commas).enumerate() {
            let mut entry = self.entry(node, child);
            let is_followed = Some(index) != last_kept || !added.is_empty() || ends_with_comma;
            match (*comma, !removed[index] && is_followed) {
                (Some(comma), false) if removed[index] && comma == entry.end => entry.end += 1,
                (Some(comma), false) => self.remove(comma..comma + 1),
                (None, true) => self.splice(entry.end..entry.end, ","),
                _ => {}
            }
            if removed[index] {
                self.remove(entry);
            }
        }
        let entry = |(key, value): &(Option<&str>, &Value)| match key {
            Some(key) => format!("{}: {}", self.inline(&json!(key)), self.inline(value)),
            None => self.inline(value),
        };
        let entries: Vec<_> = added.iter().map(entry).collect();
        if entries.is_empty() {
            return;
        }
        let close = node.span.end - 1;
        let close_line = self.line_start(close);
        let indent_of = |at| {
            let line = &self.text[self.line_start(at)..];
            &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
        };
        if self.text[close_line..close].trim().is_empty() {
            let last = node.children.last().map(|last| self.entry(node, last).start);
            let indent = last.map_or(format!("{}  ", indent_of(close)), |at| indent_of(at).into());
            let end = if ends_with_comma { ",\n" } else { "\n" };
            let lines = format!("{indent}{}{end}", entries.join(&format!(",\n{indent}")));
            self.splice(close_line..close_line, lines);
        } else if node.span.len() == 2 {
            let indent = indent_of(close);
            let lines = entries.join(&format!(",\n{indent}  "));
            self.splice(close..close, format!("\n{indent}  {lines}\n{indent}"));
        } else {
            let is_spaced = last_kept.is_none() || self.text[..close].ends_with(' ');
            let space = if is_spaced { "" } else { " " };
            self.splice(close..close, format!("{space}{}", entries.join(", ")));
        }
    }

    /// An entry on lines of its own. Each rule takes one line.
    fn block(&self, indent: &str, key: Option<&str>, value: &Value) -> String {
        let lead = key.map_or("-".into(), |key| format!("{}:", self.inline(&json!(key))));
        let deeper = format!("{indent}  ");
        let entries = match value {
            Value::Array(items) if items.iter().any(Value::is_object) => {
                items.iter().map(|item| self.block(&deeper, None, item)).collect()
            }
            Value::Object(map) if map.get("action").is_none() => {
                map.iter().map(|(key, value)| self.block(&deeper, Some(key), value)).collect()
            }
            _ => String::new(),
        };
        match key {
            _ if entries.is_empty() => format!("{indent}{lead} {}\n", self.inline(value)),
            Some(_) => format!("{indent}{lead}\n{entries}"),
            None => format!("{indent}- {}", entries.trim_start()),
        }
    }

    fn inline(&self, value: &Value) -> String {
        let is_word = |text: &str| {
            !matches!(text, "" | "null" | "true" | "false")
                && text.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_')
        };
        match value {
            Value::String(text) if self.syntax == Syntax::Yaml && is_word(text) => text.clone(),
            Value::Array(items) => {
                let items: Vec<_> = items.iter().map(|item| self.inline(item)).collect();
                format!("[{}]", items.join(", "))
            }
            Value::Object(map) => {
                let entry =
                    |(key, value)| format!("{}: {}", self.inline(&json!(key)), self.inline(value));
                format!("{{{}}}", map.iter().map(entry).collect::<Vec<_>>().join(", "))
            }
            other => other.to_string(),
        }
    }

    /// From its key or its dash to the end of its value.
    fn entry(&self, parent: &Node, child: &Node) -> Range<usize> {
        let start = child.key_span().start;
        let has_dash = parent.shape == Shape::List && !self.is_bracketed(parent);
        let start = self.text[..start].rfind('-').filter(|_| has_dash).unwrap_or(start);
        start..start + self.text[start..child.span.end.max(start)].trim_end().len()
    }

    fn is_bracketed(&self, node: &Node) -> bool {
        node.is_flow && self.text[..node.span.end].ends_with(['}', ']'])
    }

    fn comma_after(&self, at: usize) -> Option<usize> {
        let mut rest = self.text[at..].trim_start();
        while rest.starts_with(['#', '/']) {
            rest =
                rest.split_once(if rest.starts_with("/*") { "*/" } else { "\n" })?.1.trim_start();
        }
        rest.starts_with(',').then(|| self.text.len() - rest.len())
    }

    /// Takes the whole line if nothing else is on it.
    fn remove(&mut self, span: Range<usize>) {
        let before = self.text[..span.start].trim_end_matches([' ', '\t']);
        let after = self.text[span.end..].trim_start_matches([' ', '\t']);
        let next_line = after.strip_prefix("\r\n").or(after.strip_prefix('\n'));
        match next_line.filter(|_| before.is_empty() || before.ends_with('\n')) {
            Some(next_line) => self.splice(before.len()..self.text.len() - next_line.len(), ""),
            None => self.splice(span.start..self.text.len() - after.len(), ""),
        }
    }

    fn line_start(&self, at: usize) -> usize {
        self.text[..at].rfind('\n').map_or(0, |newline| newline + 1)
    }

    /// The start of the line after the text that ends at `at`.
    fn next_line(&self, at: usize) -> usize {
        let at = self.text[..at].trim_end().len();
        self.text[at..].find('\n').map_or(self.text.len(), |newline| at + newline + 1)
    }

    fn splice(&mut self, span: Range<usize>, text: impl Into<String>) {
        self.splices.push((span, text.into()));
    }
}
