//! Reads any serde type from a [`Value`], with faults that know their place.

use serde::{
    Deserialize,
    de::{
        self, DeserializeSeed, Deserializer, IntoDeserializer, MapAccess, Unexpected, Visitor,
        value::{MapAccessDeserializer, SeqDeserializer},
    },
    forward_to_deserialize_any,
};

use super::json::{Fault, Token, Value};

type Names = &'static [&'static str];

/// A table whose fields are shared out among several structs. [`Fields::finish`] refuses any that none wanted.
pub struct Fields<'a> {
    table: Value<'a>,
    known: Vec<Names>,
}

impl<'a> Fields<'a> {
    pub fn of(table: Value<'a>) -> Result<Self, Fault> {
        match table.token() {
            Token::Table(_) => Ok(Self { table, known: Vec::new() }),
            other => Err(table.blame(de::Error::invalid_type(unexpected(other), &"an object, `{ ... }`"))),
        }
    }

    /// The fields that the struct `T` has.
    pub fn take<T: Deserialize<'a>>(&mut self) -> Result<T, Fault> {
        T::deserialize(&mut *self).map_err(|fault| self.table.blame(fault))
    }

    /// Some fields as they are.
    pub fn raw<const N: usize>(&mut self, names: &'static [&str; N]) -> Result<[Option<Value<'a>>; N], Fault> {
        self.known.push(names);
        let mut found = [None; N];
        for (key, value) in self.table.entries() {
            if let Some(index) = names.iter().position(|name| key.as_str() == Some(name))
                && found[index].replace(value).is_some()
            {
                return Err(key.blame(de::Error::duplicate_field(names[index])));
            }
        }
        Ok(found)
    }

    pub fn missing(&self, name: &'static str) -> Fault {
        self.table.blame(de::Error::missing_field(name))
    }

    pub fn finish(&self) -> Result<(), Fault> {
        match self.table.entries().find(|(key, _)| !self.known.iter().any(|names| is_among(*key, names))) {
            Some((key, _)) => Err(key.fault(unknown("field", key.as_str().unwrap_or_default(), &self.known.concat()))),
            None => Ok(()),
        }
    }
}

fn is_among(key: Value<'_>, names: Names) -> bool {
    key.as_str().is_some_and(|key| names.contains(&key))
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
            "f64" => "a number",
            "i32" => "a whole number",
            other => other,
        };
        Self::new(format!("expected {expected}, but found {found}"))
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

impl<'a> Deserializer<'a> for &mut Fields<'a> {
    type Error = Fault;

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Fault> {
        self.deserialize_struct("", &[], visitor)
    }

    fn deserialize_struct<V: Visitor<'a>>(self, _: &str, names: Names, visitor: V) -> Result<V::Value, Fault> {
        self.known.push(names);
        Entries::visit(self.table.entries().filter(|(key, _)| is_among(*key, names)), |map| visitor.visit_map(map))
    }

    forward_to_deserialize_any! {
        <W: Visitor<'a>>
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit unit_struct
        newtype_struct seq tuple tuple_struct map enum identifier ignored_any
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

    fn deserialize_struct<V: Visitor<'a>>(
        self,
        name: &'static str,
        names: Names,
        visitor: V,
    ) -> Result<V::Value, Fault> {
        let mut fields = Fields::of(self)?;
        let read = fields.deserialize_struct(name, names, visitor);
        // A misspelt field is also a missing one, and the spelling is what to fix.
        fields.finish()?;
        read.map_err(|fault| self.blame(fault))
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
