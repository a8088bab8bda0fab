//! A call's arguments: JSON that borrows from the request and has one reading.

use std::{borrow::Cow, fmt};

use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};

use crate::{limits, text};

#[derive(Debug, Clone, PartialEq)]
pub enum Json<'a> {
    Null,
    Bool(bool),
    Int(i64),
    /// Only what is too large for `Int`.
    Unsigned(u64),
    Float(f64),
    Text(Cow<'a, str>),
    List(Vec<Json<'a>>),
    /// Sorted by key, with no key twice.
    Map(Vec<(Cow<'a, str>, Json<'a>)>),
}

#[derive(Debug)]
pub struct Arguments<'a> {
    text: &'a str,
    pub value: Json<'a>,
}

impl<'a> Arguments<'a> {
    /// Reads an object. No text, or `null`, is an empty one.
    pub fn parse(text: &'a str) -> serde_json::Result<Self> {
        let mut value = Json::Null;
        if !text.trim_ascii().is_empty() {
            let mut reader = serde_json::Deserializer::from_str(text);
            // Its own limit is one short of ours.
            reader.disable_recursion_limit();
            value = Level(0).deserialize(&mut reader)?;
            reader.end()?;
        }
        match value {
            Json::Null => Ok(Self { text, value: Json::Map(Vec::new()) }),
            Json::Map(_) => Ok(Self { text, value }),
            _ => Err(de::Error::custom("expected an object")),
        }
    }

    /// The values under any of `names`. Some tools read keys in any letter case, so this does too.
    pub fn named<'s>(&'s self, names: &'s [impl AsRef<str>]) -> impl Iterator<Item = &'s Json<'a>> {
        let entries = if let Json::Map(entries) = &self.value { &entries[..] } else { &[] };
        entries
            .iter()
            .filter(|(key, value)| {
                *value != Json::Null
                    && names.iter().any(|name| name.as_ref().eq_ignore_ascii_case(key))
            })
            .map(|(_, value)| value)
    }

    /// Gives `sink` bytes that are the same exactly when the arguments are, whatever their key order
    /// and spacing. Approvals store digests of these bytes, so they must never change.
    pub fn feed(&self, sink: &mut impl FnMut(&[u8])) {
        let mut rounded = false;
        self.value.feed(sink, &mut rounded);
        if rounded {
            feed_text(self.text, sink);
        }
    }
}

/// Gives `sink` a text with its length, so that neighbours cannot run together.
pub fn feed_text(text: &str, sink: &mut impl FnMut(&[u8])) {
    feed_tagged(b's', text.len() as u64, sink);
    sink(text.as_bytes());
}

fn feed_tagged(tag: u8, number: u64, sink: &mut impl FnMut(&[u8])) {
    let mut bytes = [tag; 9];
    bytes[1..].copy_from_slice(&number.to_le_bytes());
    sink(&bytes);
}

impl Json<'_> {
    pub fn as_str(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// The elements of a list, or else the value alone.
    pub fn each(&self) -> &[Self] {
        if let Self::List(items) = self { items } else { std::slice::from_ref(self) }
    }

    fn feed(&self, sink: &mut impl FnMut(&[u8]), rounded: &mut bool) {
        match self {
            Self::Null => sink(b"n"),
            Self::Bool(value) => sink(if *value { b"t" } else { b"f" }),
            Self::Int(value) => feed_tagged(b'i', value.cast_unsigned(), sink),
            Self::Unsigned(value) => feed_tagged(b'u', *value, sink),
            Self::Float(value) => {
                // From here up, two different amounts can share one float.
                *rounded |= value.abs() >= 1e12;
                feed_tagged(b'd', value.to_bits(), sink);
            }
            Self::Text(text) => feed_text(text, sink),
            Self::List(items) => {
                feed_tagged(b'l', items.len() as u64, sink);
                items.iter().for_each(|item| item.feed(sink, rounded));
            }
            Self::Map(entries) => {
                feed_tagged(b'm', entries.len() as u64, sink);
                for (key, value) in entries {
                    feed_text(key, sink);
                    value.feed(sink, rounded);
                }
            }
        }
    }
}

/// Reads a value that stands inside this many lists and maps.
#[derive(Clone, Copy)]
struct Level(usize);

impl Level {
    fn inside<E: de::Error>(self) -> Result<Self, E> {
        if self.0 == limits::JSON_DEPTH {
            return Err(E::custom(format_args!(
                "nested past the limit of {} levels",
                limits::JSON_DEPTH
            )));
        }
        Ok(Self(self.0 + 1))
    }
}

impl<'de> DeserializeSeed<'de> for Level {
    type Value = Json<'de>;

    fn deserialize<D: de::Deserializer<'de>>(self, input: D) -> Result<Json<'de>, D::Error> {
        input.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Level {
    type Value = Json<'de>;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("JSON")
    }

    fn visit_unit<E>(self) -> Result<Json<'de>, E> {
        Ok(Json::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Json<'de>, E> {
        Ok(Json::Bool(value))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Json<'de>, E> {
        Ok(Json::Int(value))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Json<'de>, E> {
        Ok(i64::try_from(value).map_or(Json::Unsigned(value), Json::Int))
    }

    fn visit_f64<E>(self, value: f64) -> Result<Json<'de>, E> {
        Ok(Json::Float(value))
    }

    fn visit_borrowed_str<E>(self, text: &'de str) -> Result<Json<'de>, E> {
        Ok(Json::Text(text.into()))
    }

    fn visit_str<E>(self, text: &str) -> Result<Json<'de>, E> {
        Ok(Json::Text(text.to_owned().into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Json<'de>, A::Error> {
        let inside = self.inside()?;
        std::iter::from_fn(|| list.next_element_seed(inside).transpose())
            .collect::<Result<_, _>>()
            .map(Json::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Json<'de>, A::Error> {
        let inside = self.inside()?;
        let mut entries = Vec::new();
        while let Some((Json::Text(key), value)) = map.next_entry_seed(inside, inside)? {
            entries.push((key, value));
        }
        entries.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        match entries.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            Some(pair) => Err(de::Error::custom(format_args!(
                "the key {} is repeated",
                text::Quoted(&pair[0].0)
            ))),
            None => Ok(Json::Map(entries)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fed(text: &str) -> Vec<u8> {
        let mut bytes = Vec::new();
        Arguments::parse(text).unwrap().feed(&mut |part| bytes.extend(part));
        bytes
    }

    #[test]
    fn a_repeated_key_is_refused_at_any_depth_and_in_any_spelling() {
        for text in [r#"{"a":1,"a":2}"#, r#"{"x":[{"a":1,"b":0,"\u0061":2}]}"#] {
            assert!(Arguments::parse(text).unwrap_err().to_string().contains("`a` is repeated"));
        }
    }

    #[test]
    fn nesting_is_accepted_up_to_the_limit() {
        let nested = |levels| format!("{}1{}", r#"{"a":"#.repeat(levels), "}".repeat(levels));
        assert!(Arguments::parse(&nested(limits::JSON_DEPTH)).is_ok());
        assert!(
            Arguments::parse(&nested(limits::JSON_DEPTH + 1))
                .unwrap_err()
                .to_string()
                .contains("128")
        );
    }

    #[test]
    fn order_and_spacing_do_not_change_the_arguments_but_a_last_digit_does() {
        assert_eq!(fed(r#"{"a": 1.5, "b": "x"}"#), fed(r#"{"b":"x","a":1.5}"#));
        assert_ne!(
            fed(r#"{"a":100000000000000000000001}"#),
            fed(r#"{"a":100000000000000000000002}"#)
        );
        assert_ne!(fed(r#"{"a":["b","c"]}"#), fed(r#"{"a":["bc"]}"#));
    }
}
