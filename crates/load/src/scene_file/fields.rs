//! Reads any serde type from a [`Value`], with faults that know their place.

use serde::{
    de::{
        self, DeserializeSeed, Deserializer, IntoDeserializer, MapAccess, Unexpected, Visitor,
        value::{MapAccessDeserializer, SeqDeserializer},
    },
    forward_to_deserialize_any,
};

use super::json::{Fault, Token, Value};

type Names = &'static [&'static str];

/// A table whose fields are taken by name. [`Fields::finish`] refuses any that were not.
pub struct Fields<'a> {
    table: Value<'a>,
    /// Each field's name, key and value.
    entries: Vec<(&'a str, Value<'a>, Value<'a>)>,
    known: Vec<&'static str>,
}

impl<'a> Fields<'a> {
    pub fn of(table: Value<'a>) -> Result<Self, Fault> {
        if !matches!(table.token(), Token::Table(_)) {
            return Err(mismatch(table, "an object, `{ ... }`"));
        }
        let entries = table.entries().map(|(key, value)| (key.as_str().unwrap_or_default(), key, value)).collect();
        Ok(Self { table, entries, known: Vec::new() })
    }

    /// Some fields as they are, unless they are null.
    pub fn take<const N: usize>(&mut self, names: [&'static str; N]) -> Result<[Option<Value<'a>>; N], Fault> {
        let mut found = [None; N];
        for (found, name) in found.iter_mut().zip(names) {
            *found = self.take_either(name, None)?.filter(|value| !matches!(value.token(), Token::Null));
        }
        Ok(found)
    }

    /// A field that may have a second name.
    pub fn take_either(&mut self, name: &'static str, alias: Option<&'static str>) -> Result<Option<Value<'a>>, Fault> {
        self.known.push(name);
        self.known.extend(alias);
        let mut found = self.entries.iter().filter(|entry| entry.0 == name || Some(entry.0) == alias);
        match (found.next(), found.next()) {
            (_, Some((_, again, _))) => Err(again.blame(de::Error::duplicate_field(name))),
            (only, None) => Ok(only.map(|entry| entry.2)),
        }
    }

    /// Takes fields with `take`, and has an error list them before those that were taken earlier.
    pub fn foremost<T>(&mut self, take: impl FnOnce(&mut Self) -> T) -> T {
        let earlier = self.known.len();
        let taken = take(self);
        self.known.rotate_left(earlier);
        taken
    }

    pub fn missing(&self, name: &'static str) -> Fault {
        self.table.blame(de::Error::missing_field(name))
    }

    pub fn finish(&self) -> Result<(), Fault> {
        let Some((name, key, _)) = self.entries.iter().find(|entry| !self.known.contains(&entry.0)) else {
            return Ok(());
        };
        Err(key.fault(unknown("field", name, &self.known)))
    }
}

/// The fault of a value that is not what was expected.
pub fn mismatch(value: Value<'_>, expected: &str) -> Fault {
    let list = format!("a list of {}", value.items().count());
    let found = if let Token::List(_) = value.token() { Unexpected::Other(&list) } else { unexpected(value.token()) };
    value.blame(de::Error::invalid_type(found, &expected))
}

pub fn unknown(what: &str, name: &str, known: &[&str]) -> String {
    format!("unknown {what} `{name}`; the known ones are {}", known.join(", "))
}

fn unexpected<'a>(token: &'a Token<'_>) -> Unexpected<'a> {
    match token {
        Token::Null => Unexpected::Unit,
        Token::Bool(value) => Unexpected::Bool(*value),
        Token::Number(value) => Unexpected::Float(*value),
        Token::Text(text) => Unexpected::Str(text),
        Token::List(_) => Unexpected::Seq,
        Token::Table(_) => Unexpected::Map,
    }
}

impl de::Error for Fault {
    fn custom<T: std::fmt::Display>(cause: T) -> Self {
        Self::new(cause)
    }

    fn invalid_type(found: Unexpected<'_>, expected: &dyn de::Expected) -> Self {
        let found = match found {
            Unexpected::Unit => "null".to_owned(),
            Unexpected::Seq => "a list".to_owned(),
            Unexpected::Map => "an object".to_owned(),
            Unexpected::Signed(number) => number.to_string(),
            Unexpected::Float(number) => number.to_string(),
            other => other.to_string(),
        };
        // Serde names Rust's types, which mean nothing to the author of a file.
        let expected = expected.to_string();
        let expected = match &*expected {
            "f64" | "f32" => "a number",
            "i32" | "i64" => "a whole number",
            "u8" | "u16" | "u32" | "u64" | "usize" => "a whole number from 0",
            other => other,
        };
        Self::new(format!("expected {expected}, but found {found}"))
    }

    fn invalid_value(found: Unexpected<'_>, expected: &dyn de::Expected) -> Self {
        Self::new(format!("{}, which is out of range", Self::invalid_type(found, expected)))
    }

    fn invalid_length(length: usize, expected: &dyn de::Expected) -> Self {
        Self::new(format!("expected {expected}, but the list has {length}"))
    }

    fn unknown_variant(name: &str, known: Names) -> Self {
        Self::new(unknown("choice", name, known))
    }

    fn unknown_field(name: &str, known: Names) -> Self {
        Self::new(unknown("field", name, known))
    }

    fn duplicate_field(name: &'static str) -> Self {
        Self::new(format!("`{name}` is given twice, by this name or its other one"))
    }
}

impl<'a> Deserializer<'a> for Value<'a> {
    type Error = Fault;

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Fault> {
        let read = match self.token() {
            Token::Null => visitor.visit_unit(),
            Token::Bool(value) => visitor.visit_bool(*value),
            Token::Number(value) if !value.is_finite() => Err(Fault::new(format!("{value} is not a finite number"))),
            Token::Number(value) if (*value as i64) as f64 == *value => visitor.visit_i64(*value as i64),
            Token::Number(value) => visitor.visit_f64(*value),
            Token::Text(text) => visitor.visit_borrowed_str(text),
            Token::List(_) => SeqDeserializer::new(self.items()).deserialize_any(visitor),
            Token::Table(_) => Entries::visit(self.entries(), |map| visitor.visit_map(map)),
        };
        read.map_err(|fault| self.blame(fault))
    }

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Fault> {
        if matches!(self.token(), Token::Null) { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'a>>(self, _: &str, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_struct<V: Visitor<'a>>(self, _: &str, names: Names, visitor: V) -> Result<V::Value, Fault> {
        let mut fields = Fields::of(self)?;
        fields.known.extend(names);
        fields.finish()?;
        self.deserialize_any(visitor)
    }

    fn deserialize_enum<V: Visitor<'a>>(self, _: &str, choices: Names, visitor: V) -> Result<V::Value, Fault> {
        let read = match self.token() {
            Token::Text(name) => visitor.visit_enum(name.as_ref().into_deserializer()),
            Token::Table(_) if self.entries().count() == 1 => {
                Entries::visit(self.entries(), |map| visitor.visit_enum(MapAccessDeserializer::new(map)))
            }
            other => Err(de::Error::invalid_type(unexpected(other), &&*format!("one of {}", choices.join(", ")))),
        };
        read.map_err(|fault| self.blame(fault))
    }

    forward_to_deserialize_any! {
        <W: Visitor<'a>>
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf unit unit_struct seq tuple
        tuple_struct map identifier ignored_any
    }
}

impl<'a> IntoDeserializer<'a, Fault> for Value<'a> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

/// Hands a table's entries to serde, and blames the current one for what serde then objects to.
struct Entries<'a, I> {
    waiting: I,
    current: Option<(Value<'a>, Value<'a>)>,
}

impl<'a, I: Iterator<Item = (Value<'a>, Value<'a>)>> Entries<'a, I> {
    fn visit<T>(waiting: I, visit: impl FnOnce(&mut Self) -> Result<T, Fault>) -> Result<T, Fault> {
        let mut entries = Self { waiting, current: None };
        visit(&mut entries).map_err(|fault| match entries.current {
            Some((key, _)) => key.blame(fault),
            None => fault,
        })
    }
}

impl<'a, I: Iterator<Item = (Value<'a>, Value<'a>)>> MapAccess<'a> for Entries<'a, I> {
    type Error = Fault;

    fn next_key_seed<K: DeserializeSeed<'a>>(&mut self, seed: K) -> Result<Option<K::Value>, Fault> {
        self.current = self.waiting.next();
        self.current.map(|(key, _)| seed.deserialize(key)).transpose()
    }

    fn next_value_seed<V: DeserializeSeed<'a>>(&mut self, seed: V) -> Result<V::Value, Fault> {
        let (key, value) = self.current.ok_or_else(|| Fault::new("a value was read before its key"))?;
        seed.deserialize(value).map_err(|fault| value.blame(fault).in_field(key.as_str().unwrap_or_default()))
    }
}
