//! JSON5 as a flat list of tokens, each of which can be traced back to its line.

use std::{borrow::Cow, fmt};

use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use crate::{LoadError, error::Result, limits};

/// A node takes two levels, itself and its list of children, and its fields take a few more.
const NESTING: usize = 2 * limits::DEPTH + 16;

#[derive(Debug)]
pub enum Token<'a> {
    Null,
    Bool(bool),
    Number(f64),
    Text(Cow<'a, str>),
    /// Followed by its items, which take this many tokens.
    List(usize),
    /// Followed by its keys and values in turn, which take this many tokens.
    Table(usize),
}

/// A parsed text.
pub struct Json<'a> {
    text: &'a str,
    tokens: Vec<Token<'a>>,
}

/// A key or a value within a [`Json`].
#[derive(Clone, Copy)]
pub struct Value<'a> {
    tokens: &'a [Token<'a>],
    index: usize,
}

/// What is wrong with a [`Value`].
#[derive(Debug, thiserror::Error)]
#[error("{cause}")]
pub struct Fault {
    cause: String,
    token: Option<usize>,
}

impl<'a> Json<'a> {
    pub fn parse(text: &'a str) -> Result<Self> {
        let mut tokens = Vec::new();
        let mut source = json5::Deserializer::from_str(text);
        let read = Reader { tokens: &mut tokens, depth: 0, stop_at: None }.deserialize(&mut source);
        read.map_err(|error| syntax_error(&error, text))?;
        // Nothing may follow, so reading on must find the end and no token.
        match (Reader { tokens: &mut Vec::new(), depth: 0, stop_at: Some(0) }).deserialize(&mut source) {
            Err(error) if error.code() == Some(json5::ErrorCode::EofParsingValue) => Ok(Self { text, tokens }),
            rest => Err(placed("there is more text after the closing brace", rest.err().and_then(|e| e.position()))),
        }
    }

    pub fn root(&self) -> Value<'_> {
        Value { tokens: &self.tokens, index: 0 }
    }

    /// Gives a fault its line. The parser tells positions only of errors, so this reads again and fails at the token.
    pub fn locate(mut self, fault: Fault) -> LoadError {
        self.tokens.clear();
        let reader = Reader { tokens: &mut self.tokens, depth: 0, stop_at: fault.token };
        let stopped = reader.deserialize(&mut json5::Deserializer::from_str(self.text)).err();
        placed(fault.cause, stopped.and_then(|error| error.position()))
    }
}

/// A string as JSON.
pub fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

fn placed(cause: impl fmt::Display, position: Option<json5::Position>) -> LoadError {
    LoadError { position: position.map(|at| (at.line + 1, at.column + 1)), ..LoadError::new(cause) }
}

fn syntax_error(error: &json5::Error, text: &str) -> LoadError {
    let Some(code) = error.code() else {
        let message = error.to_string();
        return placed(message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause), error.position());
    };
    match code.to_string().strip_prefix("EOF parsing ") {
        Some(what) => {
            let end = json5::Position::from_offset(text.trim_end().len(), text);
            placed(format!("the file is cut short: it ends in an unfinished {what}"), Some(end))
        }
        None => placed(format!("not valid JSON5: {code}"), error.position()),
    }
}

impl<'a> Value<'a> {
    pub fn token(self) -> &'a Token<'a> {
        &self.tokens[self.index]
    }

    /// The items of a list, or the keys and values of a table in turn.
    pub fn items(self) -> impl Iterator<Item = Value<'a>> {
        let first = Self { index: self.index + 1, ..self };
        let within = move |item: &Self| item.index < self.end();
        std::iter::successors(Some(first).filter(within), move |item| {
            Some(Self { index: item.end(), ..self }).filter(within)
        })
    }

    /// The keys and values of a table.
    pub fn entries(self) -> impl Iterator<Item = (Value<'a>, Value<'a>)> {
        let mut items = self.items();
        std::iter::from_fn(move || items.next().zip(items.next()))
    }

    pub fn as_str(self) -> Option<&'a str> {
        if let Token::Text(text) = self.token() { Some(text) } else { None }
    }

    pub fn fault(self, cause: impl fmt::Display) -> Fault {
        self.blame(Fault::new(cause))
    }

    /// Puts a fault here, unless it is already on something within.
    pub fn blame(self, fault: Fault) -> Fault {
        Fault { token: fault.token.or(Some(self.index)), ..fault }
    }

    fn end(self) -> usize {
        self.index + 1 + if let Token::List(length) | Token::Table(length) = self.token() { *length } else { 0 }
    }
}

impl Fault {
    pub fn new(cause: impl fmt::Display) -> Self {
        Self { cause: cause.to_string(), token: None }
    }

    /// Says which field it is in.
    pub fn in_field(self, key: &str) -> Self {
        Self { cause: format!("`{key}`: {}", self.cause), ..self }
    }
}

/// Appends one value's tokens.
struct Reader<'t, 'a> {
    tokens: &'t mut Vec<Token<'a>>,
    depth: usize,
    stop_at: Option<usize>,
}

impl<'a> Reader<'_, 'a> {
    fn push<E: de::Error>(&mut self, token: Token<'a>) -> Result<(), E> {
        if self.stop_at == Some(self.tokens.len()) {
            Err(E::custom("found"))
        } else if self.depth > NESTING {
            Err(E::custom(super::too_deep()))
        } else if self.tokens.len() == limits::VALUES {
            Err(E::custom(format!("it has more than the limit of {} keys and values", limits::VALUES)))
        } else {
            self.tokens.push(token);
            Ok(())
        }
    }

    fn inner(&mut self) -> Reader<'_, 'a> {
        Reader { tokens: self.tokens, depth: self.depth + 1, stop_at: self.stop_at }
    }
}

impl<'a> DeserializeSeed<'a> for Reader<'_, 'a> {
    type Value = ();

    fn deserialize<D: Deserializer<'a>>(self, source: D) -> Result<(), D::Error> {
        source.deserialize_any(self)
    }
}

impl<'a> Visitor<'a> for Reader<'_, 'a> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value")
    }

    fn visit_unit<E: de::Error>(mut self) -> Result<(), E> {
        self.push(Token::Null)
    }

    fn visit_bool<E: de::Error>(mut self, value: bool) -> Result<(), E> {
        self.push(Token::Bool(value))
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<(), E> {
        self.visit_f64(value as f64)
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<(), E> {
        self.visit_f64(value as f64)
    }

    fn visit_i128<E: de::Error>(self, value: i128) -> Result<(), E> {
        self.visit_f64(value as f64)
    }

    fn visit_u128<E: de::Error>(self, value: u128) -> Result<(), E> {
        self.visit_f64(value as f64)
    }

    fn visit_f64<E: de::Error>(mut self, value: f64) -> Result<(), E> {
        self.push(Token::Number(value))
    }

    fn visit_borrowed_str<E: de::Error>(mut self, text: &'a str) -> Result<(), E> {
        self.push(Token::Text(text.into()))
    }

    fn visit_str<E: de::Error>(mut self, text: &str) -> Result<(), E> {
        self.push(Token::Text(text.to_owned().into()))
    }

    fn visit_seq<A: SeqAccess<'a>>(mut self, mut list: A) -> Result<(), A::Error> {
        let start = self.tokens.len();
        self.push(Token::List(0))?;
        while list.next_element_seed(self.inner())?.is_some() {}
        self.tokens[start] = Token::List(self.tokens.len() - start - 1);
        Ok(())
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut table: A) -> Result<(), A::Error> {
        let start = self.tokens.len();
        self.push(Token::Table(0))?;
        while table.next_key_seed(self.inner())?.is_some() {
            table.next_value_seed(self.inner())?;
        }
        self.tokens[start] = Token::Table(self.tokens.len() - start - 1);
        Ok(())
    }
}
