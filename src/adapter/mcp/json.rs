//! JSON objects, one level at a time. Values stay as they were written, so nothing unknown is lost.

use std::{collections::HashSet, fmt};

use serde::{
    Deserialize, Deserializer,
    de::{DeserializeOwned, MapAccess, Visitor},
};
use serde_json::{Value, value::RawValue};

/// Keeps repeated keys, where a map would hide them.
#[derive(Default)]
pub struct Object<'a>(Vec<(String, &'a RawValue)>);

impl<'a> Object<'a> {
    pub fn parse(text: &'a str) -> serde_json::Result<Self> {
        serde_json::from_str(text)
    }

    pub fn raw(&self, key: &str) -> Option<&'a str> {
        self.0.iter().rfind(|(name, _)| name == key).map(|(_, value)| value.get())
    }

    /// `None` if the key is missing or holds another type.
    pub fn get<T: DeserializeOwned>(&self, key: &str) -> Option<T> {
        serde_json::from_str(self.raw(key)?).ok()
    }

    /// Empty if the key is missing or holds another type.
    pub fn object(&self, key: &str) -> Self {
        self.raw(key).and_then(|text| Self::parse(text).ok()).unwrap_or_default()
    }

    pub fn list(&self, key: &str) -> Option<Vec<Self>> {
        serde_json::from_str(self.raw(key)?).ok()
    }

    /// A key that another parser could take for one of the others, or for one of the lower-case `known`.
    /// Parsers differ on which of two equal keys counts, and Go's ignores letter case.
    pub fn ambiguous_key(&self, known: &[&str]) -> Option<&str> {
        let mut seen = HashSet::new();
        self.0.iter().map(|(key, _)| key.as_str()).find(|&key| {
            let letters = key.chars().take_while(|&c| c != '\0').flat_map(char::to_uppercase);
            let folded: String = letters.flat_map(char::to_lowercase).collect();
            (folded != key && known.contains(&folded.as_str())) || !seen.insert(folded)
        })
    }

    /// The text of this object with the value at `path` set to `json`.
    pub fn with(&self, path: &[&str], json: &str) -> String {
        let Some((&key, rest)) = path.split_first() else { return json.into() };
        let value = self.object(key).with(rest, json);
        let others = self.0.iter().filter(|(name, _)| name != key);
        write(others.map(|(name, value)| (name.as_str(), value.get())).chain([(key, &*value)]))
    }
}

impl fmt::Display for Object<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&write(self.0.iter().map(|(key, value)| (key.as_str(), value.get()))))
    }
}

fn write<'a>(fields: impl Iterator<Item = (&'a str, &'a str)>) -> String {
    let fields: Vec<_> = fields.map(|(key, json)| format!("{}:{json}", Value::from(key))).collect();
    format!("{{{}}}", fields.join(","))
}

pub fn write_list<'a>(objects: impl IntoIterator<Item = &'a Object<'a>>) -> String {
    let objects: Vec<_> = objects.into_iter().map(Object::to_string).collect();
    format!("[{}]", objects.join(","))
}

/// Valid JSON as one line. Some readers end a line at a lone `\r`, and would find a second message.
pub fn line(json: &str) -> Vec<u8> {
    let spaced = json.bytes().map(|byte| if matches!(byte, b'\r' | b'\n') { b' ' } else { byte });
    spaced.chain(*b"\n").collect()
}

impl<'de> Deserialize<'de> for Object<'de> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for Object<'de> {
    type Value = Self;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a JSON object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut fields: A) -> Result<Self, A::Error> {
        while let Some(field) = fields.next_entry()? {
            self.0.push(field);
        }
        Ok(self)
    }
}
