//! The grain at which a file owns policy: an item is taken apart into fields, and put together again.
//!
//! A field's name is a key of the item, such as `allow`, or one entry of a key that many files add
//! to, such as `use/company` or `guards/loops`. Its value is its JSON text.

use indexmap::IndexMap;
use serde_json::value::RawValue;
use sha2::{Digest, Sha256};

use crate::policy::Kind;

pub type Fields<'a> = IndexMap<String, &'a str>;

/// The field that holds all of a policy, or the mere fact that an agent is named.
pub const WHOLE: &str = "";

const LIST: &str = "use";
const MAPS: [&str; 4] = ["guards", "tools", "arity", "users"];

/// Empty `json`, which is no item, has no fields.
pub fn split(kind: Kind, json: &str) -> serde_json::Result<Fields<'_>> {
    let entries = serde_json::from_str::<IndexMap<String, &RawValue>>;
    let mut fields = Fields::new();
    match kind {
        _ if json.is_empty() => return Ok(fields),
        Kind::Settings => {}
        Kind::Agent => _ = fields.insert(WHOLE.into(), ""),
        _ => return Ok([(WHOLE.into(), json)].into()),
    }
    for (key, value) in entries(json)? {
        if key == LIST {
            let names: Vec<String> = serde_json::from_str(value.get())?;
            fields.extend(names.iter().map(|name| (format!("{key}/{name}"), "")));
        } else if MAPS.contains(&key.as_str()) {
            let entries = entries(value.get())?.into_iter();
            fields.extend(entries.map(|(name, value)| (format!("{key}/{name}"), value.get())));
        } else {
            fields.insert(key, value.get());
        }
    }
    Ok(fields)
}

/// The inverse of [`split`].
pub fn join(kind: Kind, fields: &Fields) -> serde_json::Result<String> {
    if fields.is_empty() || kind == Kind::Policy {
        return Ok(fields.get(WHOLE).copied().unwrap_or_default().into());
    }
    let mut members = Vec::new();
    let mut shared: IndexMap<&str, Vec<String>> = IndexMap::new();
    for (field, value) in fields.iter().filter(|(field, _)| *field != WHOLE) {
        match field.split_once('/') {
            None => members.push(format!("\"{field}\":{value}")),
            Some((key, name)) => {
                let name = serde_json::to_string(name)?;
                let entry = if key == LIST { name } else { format!("{name}:{value}") };
                shared.entry(key).or_default().push(entry);
            }
        }
    }
    for (key, entries) in shared {
        let (open, close) = if key == LIST { ('[', ']') } else { ('{', '}') };
        members.push(format!("\"{key}\":{open}{}{close}", entries.join(",")));
    }
    Ok(format!("{{{}}}", members.join(",")))
}

pub fn digest(value: &str) -> String {
    hex::encode(&Sha256::digest(value)[..8])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::policy::Item;

    #[test]
    fn an_item_is_the_same_after_being_taken_apart_and_put_together() {
        for (kind, json) in [
            (Kind::Agent, "{}"),
            (
                Kind::Agent,
                r#"{"allow":[],"use":["a/b","c\"d"],"mode":"plan","guards":{"loops":"off"}}"#,
            ),
            (Kind::Settings, r#"{"use":["a"],"arity":{"a/b c":2},"users":{"u":{"use":["a"]}}}"#),
            (Kind::Policy, r#"{"name":"p","patterns":{"bash:ls *":"allow"}}"#),
        ] {
            let joined = join(kind, &split(kind, json).unwrap()).unwrap();
            let read = |json: &str| Item::from_json(kind, json.as_bytes()).unwrap();
            assert_eq!(read(&joined), read(json));
        }
    }
}
