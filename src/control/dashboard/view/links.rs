//! The addresses of pages. A name travels in the query, where any text can be spelled.

use maud::{Markup, html};

use super::Text;
use crate::policy::{Kind, Quarantine};

/// A path under `/ui`, with those of the pairs that have a value.
pub fn to(path: &str, query: &[(&str, &str)]) -> String {
    let set = query.iter().filter(|(_, value)| !value.is_empty());
    let query = url::form_urlencoded::Serializer::new(String::new()).extend_pairs(set).finish();
    format!("/ui/{path}{}{query}", if query.is_empty() { "" } else { "?" })
}

/// The page that shows an item.
pub fn item(kind: Kind, name: &str) -> String {
    match kind {
        Kind::Agent => to("agent", &[("name", name)]),
        Kind::Policy => to("policy", &[("name", name)]),
        _ => to("policies", &[]),
    }
}

pub fn editor(kind: Kind, name: &str) -> String {
    to("edit", &[("kind", kind.as_str()), ("name", name)])
}

pub fn agent(name: &str) -> Markup {
    let name = if name.is_empty() { Quarantine::UNNAMED } else { name };
    html! { a.name href=(item(Kind::Agent, name)) { (Text(name)) } }
}

pub fn policy(name: &str) -> Markup {
    html! { a.name href=(item(Kind::Policy, name)) { (Text(name)) } }
}

/// The journal of one rule's calls.
pub fn hits(policy: &str, rule: &str) -> String {
    to("journal", &[("policy", policy), ("rule", rule)])
}
