//! Another tool's file as plain values, each of which knows its place.

use serde::{
    Deserialize, Deserializer,
    de::{self, DeserializeOwned, MapAccess, SeqAccess, Visitor},
};
use serde_json::Value;

use crate::{
    format::{Error, Source, hint::one_of},
    policy::{Named, Place, Problem},
};

pub fn read(source: &Source) -> Result<Value, Error> {
    // `Value` alone keeps the last of a repeated key, which could drop a whole deny list.
    source.parse::<NoRepeats>()?;
    source.parse()
}

pub struct At<'a> {
    pub value: &'a Value,
    pub place: Place,
}

impl<'a> At<'a> {
    pub fn top(value: &'a Value) -> Self {
        Self { value, place: Place::default() }
    }

    /// These tools write `null` for what is not set.
    pub fn get(&self, key: &str) -> Option<Self> {
        let value = self.value.get(key).filter(|value| !value.is_null())?;
        Some(Self { value, place: self.place.at(key) })
    }

    pub fn field<T: DeserializeOwned>(&self, key: &str) -> Result<Option<T>, Problem> {
        self.get(key).map(|field| field.read()).transpose()
    }

    pub fn read<T: DeserializeOwned>(&self) -> Result<T, Problem> {
        T::deserialize(self.value).map_err(|error| self.misshapen(&error.to_string()))
    }

    pub fn items(&self) -> Result<Vec<Self>, Problem> {
        let items = self.value.as_array().ok_or_else(|| self.misshapen("expected a list"))?;
        let at = |(index, value)| Self { value, place: self.place.at(index) };
        Ok(items.iter().enumerate().map(at).collect())
    }

    pub fn entries(&self) -> Result<Vec<(&'a str, Self)>, Problem> {
        let map = self.value.as_object().ok_or_else(|| self.misshapen("expected a map"))?;
        let at = |key: &'a str, value| (key, Self { value, place: self.place.at(key) });
        Ok(map.iter().map(|(key, value)| at(key, value)).collect())
    }

    /// A note on each key of a map that is not `known`.
    pub fn unknown_keys(&self, known: &[&str]) -> Result<Vec<Problem>, Problem> {
        let unknown = self.entries()?.into_iter().filter(|(key, _)| !known.contains(key));
        let note = |(key, at): (&str, Self)| {
            at.place.problem(format!("`{key}` does not carry over"), one_of(key, known))
        };
        Ok(unknown.map(note).collect())
    }

    fn misshapen(&self, message: &str) -> Problem {
        self.place.problem(message, "mend the file, and check that FORMAT names the right tool")
    }
}

struct NoRepeats;

impl<'de> Deserialize<'de> for NoRepeats {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_any(Self)
    }
}

macro_rules! accept {
    ($($visit:ident($($scalar:ty)?)),+) => {$(
        fn $visit<E: de::Error>(self $(, _: $scalar)?) -> Result<Self, E> {
            Ok(self)
        }
    )+};
}

impl<'de> Visitor<'de> for NoRepeats {
    type Value = Self;

    fn expecting(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str("any value")
    }

    accept!(
        visit_unit(),
        visit_bool(bool),
        visit_i64(i64),
        visit_u64(u64),
        visit_f64(f64),
        visit_str(&str)
    );

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Self, A::Error> {
        Vec::<Self>::deserialize(de::value::SeqAccessDeserializer::new(items)).map(|_| self)
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Self, A::Error> {
        Named::<Self, String>::deserialize(de::value::MapAccessDeserializer::new(map)).map(|_| self)
    }
}
