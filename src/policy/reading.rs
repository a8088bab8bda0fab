//! Strict readers, so that no slip in a file is taken for a looser policy.

use std::{borrow::Borrow, fmt, hash::Hash, marker::PhantomData, ops::Deref};

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{
    Deserialize, Deserializer, Serialize,
    de::{self, MapAccess, SeqAccess, Visitor},
};

use crate::limits;

/// The name of an agent, user, policy, rule or tool: trimmed, not empty, and printable.
#[derive(
    Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
#[serde(try_from = "String")]
pub struct Name(String);

impl std::str::FromStr for Name {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        checked("name", text, limits::NAME_BYTES).map(|name| Self(name.into()))
    }
}

impl TryFrom<String> for Name {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Name> for String {
    fn from(name: Name) -> Self {
        name.0
    }
}

impl Deref for Name {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl Borrow<str> for Name {
    fn borrow(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Name {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(&self.0)
    }
}

/// Trims `text`, and refuses what could never match what its writer meant.
pub fn checked<'a>(what: &str, text: &'a str, limit: usize) -> Result<&'a str, String> {
    let text = text.trim();
    if text.is_empty() {
        return Err(format!("the {what} is empty"));
    }
    if text.len() > limit {
        return Err(format!("the {what} is over the limit of {limit} bytes"));
    }
    let plain = text.bytes().fold(true, |plain, byte| plain & (b' '..=b'~').contains(&byte));
    let invisible = |c: char| {
        c.is_control()
            || matches!(
                c,
                '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{202a}'
                    ..='\u{202e}' | '\u{2060}' | '\u{feff}'
            )
    };
    if !plain && text.contains(['\u{a0}', '\u{2007}', '\u{202f}']) && what != "name" {
        return Err(format!("the {what} {text:?} holds a no-break space, not a plain one"));
    }
    if !plain && text.contains(invisible) {
        return Err(format!("the {what} {text:?} holds an invisible character"));
    }
    if !plain && text.starts_with(['“', '”', '‘', '’', '„']) {
        return Err(format!("the {what} {text} has typographic quotes; use plain quotes"));
    }
    Ok(text)
}

/// For an optional key: it may be left out, but `key:` with no value is an error.
pub(super) fn present<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    input: D,
) -> Result<Option<T>, D::Error> {
    match Option::deserialize(input)? {
        None => Err(de::Error::custom("this key has no value; give one, or remove the key")),
        value => Ok(value),
    }
}

/// Completes `#[serde(remote = "…")]` for a struct that only a map may spell. Serde alone would also
/// take its fields by position from a list, or all of its defaults from a YAML key with no value.
macro_rules! maps_only {
    ($($name:ident $(<$life:lifetime>)?),+) => {$(
        impl<'de $(: $life, $life)?> Deserialize<'de> for $name $(<$life>)? {
            fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                Self::deserialize(super::reading::MapOnly(input))
            }
        }

        impl $(<$life>)? Serialize for $name $(<$life>)? {
            fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
                Self::serialize(self, out)
            }
        }
    )+};
}
pub(super) use maps_only;

/// Wraps a deserializer, and then its visitor, so that nothing but a map gets through.
pub(super) struct MapOnly<T>(pub T);

impl<'de, D: Deserializer<'de>> Deserializer<'de> for MapOnly<D> {
    type Error = D::Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        self.0.deserialize_any(MapOnly(visitor))
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit
        unit_struct newtype_struct seq tuple tuple_struct map struct enum identifier ignored_any
    }
}

impl<'de, V: Visitor<'de>> Visitor<'de> for MapOnly<V> {
    type Value = V::Value;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.expecting(out)
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<V::Value, A::Error> {
        self.0.visit_map(map)
    }
}

/// For a key that is not optional in its type: `key:` with no value is an error, not a default.
pub(super) fn filled<'de, D: Deserializer<'de>, T: Deserialize<'de> + Default>(
    input: D,
) -> Result<T, D::Error> {
    present(input).map(Option::unwrap_or_default)
}

/// A map that keeps its order and refuses a repeated key.
#[derive(Debug, Clone, Serialize, JsonSchema)]
#[serde(transparent)]
#[schemars(inline, description = "")]
pub struct Named<V, K: Hash + Eq = Name>(pub IndexMap<K, V>);

impl<V, K: Hash + Eq> Named<V, K> {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl<V: PartialEq, K: Hash + Eq> PartialEq for Named<V, K> {
    fn eq(&self, other: &Self) -> bool {
        // The order of patterns counts under `order: first`.
        self.0.iter().eq(&other.0)
    }
}

impl<V, K: Hash + Eq> Default for Named<V, K> {
    fn default() -> Self {
        Self(IndexMap::new())
    }
}

impl<V, K: Hash + Eq> Deref for Named<V, K> {
    type Target = IndexMap<K, V>;

    fn deref(&self) -> &IndexMap<K, V> {
        &self.0
    }
}

impl<'de, V: Deserialize<'de>, K: Deserialize<'de> + Hash + Eq + fmt::Display> Deserialize<'de>
    for Named<V, K>
{
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        struct Unique<V, K>(PhantomData<(V, K)>);

        impl<'de, V: Deserialize<'de>, K: Deserialize<'de> + Hash + Eq + fmt::Display> Visitor<'de>
            for Unique<V, K>
        {
            type Value = Named<V, K>;

            fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
                out.write_str("a map")
            }

            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
                let mut found = IndexMap::new();
                while let Some(key) = map.next_key::<K>()? {
                    if found.contains_key(&key) {
                        return Err(de::Error::custom(format_args!("duplicate key `{key}`")));
                    }
                    found.insert(key, map.next_value()?);
                }
                Ok(Named(found))
            }
        }

        input.deserialize_any(Unique(PhantomData))
    }
}

/// A list of names. A single name may stand without brackets.
#[derive(Debug, Clone, Default, PartialEq, Serialize, JsonSchema)]
#[serde(transparent)]
#[schemars(!transparent, extend("type" = ["array", "string"]))]
pub struct Names(pub Vec<Name>);

impl Names {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl Deref for Names {
    type Target = [Name];

    fn deref(&self) -> &[Name] {
        &self.0
    }
}

impl<'de> Deserialize<'de> for Names {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        struct OneOrMany;

        impl<'de> Visitor<'de> for OneOrMany {
            type Value = Vec<Name>;

            fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
                out.write_str("a name or a list of names")
            }

            fn visit_str<E: de::Error>(self, name: &str) -> Result<Vec<Name>, E> {
                Ok(vec![name.parse().map_err(E::custom)?])
            }

            fn visit_seq<A: SeqAccess<'de>>(self, names: A) -> Result<Vec<Name>, A::Error> {
                Vec::deserialize(de::value::SeqAccessDeserializer::new(names))
            }
        }

        input.deserialize_any(OneOrMany).map(Self)
    }
}
