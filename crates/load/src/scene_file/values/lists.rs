//! Options, lists and pairs of other values.

use std::sync::LazyLock;

use schemars::{Schema, SchemaGenerator, json_schema};

use crate::scene_file::{
    FieldValue, Sources, Spelling,
    fields::mismatch,
    json::{Fault, Token, Value},
    sources::Assets,
    spelling::{Form, Written},
};

/// `None` is null.
impl<V: FieldValue> FieldValue for Option<V> {
    fn spelling() -> Spelling<Self> {
        Spelling::new().or(OrNull(LazyLock::new(V::spelling)))
    }
}

impl<V: FieldValue> FieldValue for Vec<V> {
    fn spelling() -> Spelling<Self> {
        Spelling::new().or(List { item: LazyLock::new(V::spelling), length: None })
    }
}

impl<V: FieldValue, const N: usize> FieldValue for [V; N] {
    fn spelling() -> Spelling<Self> {
        Spelling::new().or(List { item: LazyLock::new(V::spelling), length: Some(N) })
    }
}

/// A list of two.
impl<A: FieldValue, B: FieldValue> FieldValue for (A, B) {
    fn spelling() -> Spelling<Self> {
        Spelling::new().or(Pair(LazyLock::new(A::spelling), LazyLock::new(B::spelling)))
    }
}

struct OrNull<V>(LazyLock<Spelling<V>>);

impl<V: 'static> Form<Option<V>> for OrNull<V> {
    fn label(&self) -> String {
        format!("{} or null", self.0.label())
    }

    fn accepts(&self, value: Value<'_>) -> bool {
        matches!(value.token(), Token::Null) || self.0.accepts(value)
    }

    fn read(&self, value: Value<'_>, sources: &mut Sources<'_>) -> Result<Option<V>, Fault> {
        if matches!(value.token(), Token::Null) { Ok(None) } else { self.0.read(value, sources).map(Some) }
    }

    fn write(&self, value: &Option<V>, assets: &mut Assets) -> Option<Written> {
        Some(value.as_ref().map_or_else(|| Ok("null".to_owned()), |value| self.0.write(value, assets)))
    }

    fn schema(&self, generator: &mut SchemaGenerator) -> Schema {
        json_schema!({ "anyOf": [self.0.schema(generator), { "type": "null" }] })
    }
}

struct List<V> {
    item: LazyLock<Spelling<V>>,
    length: Option<usize>,
}

impl<V: 'static, L: AsRef<[V]> + TryFrom<Vec<V>>> Form<L> for List<V> {
    fn label(&self) -> String {
        list_of(self.length)
    }

    fn accepts(&self, value: Value<'_>) -> bool {
        is_list(value, self.length)
    }

    fn read(&self, value: Value<'_>, sources: &mut Sources<'_>) -> Result<L, Fault> {
        if !is_list(value, self.length) {
            return Err(mismatch(value, &list_of(self.length)));
        }
        let items: Vec<V> = value.items().map(|item| self.item.read(item, sources)).collect::<Result<_, _>>()?;
        L::try_from(items).map_err(|_| mismatch(value, &list_of(self.length)))
    }

    fn write(&self, value: &L, assets: &mut Assets) -> Option<Written> {
        Some(bracketed(value.as_ref().iter().map(|item| self.item.write(item, assets))))
    }

    fn schema(&self, generator: &mut SchemaGenerator) -> Schema {
        let items = self.item.schema(generator);
        match self.length {
            Some(length) => json_schema!({ "type": "array", "items": items, "minItems": length, "maxItems": length }),
            None => json_schema!({ "type": "array", "items": items }),
        }
    }
}

struct Pair<A, B>(LazyLock<Spelling<A>>, LazyLock<Spelling<B>>);

impl<A: 'static, B: 'static> Form<(A, B)> for Pair<A, B> {
    fn label(&self) -> String {
        list_of(Some(2))
    }

    fn accepts(&self, value: Value<'_>) -> bool {
        is_list(value, Some(2))
    }

    fn read(&self, value: Value<'_>, sources: &mut Sources<'_>) -> Result<(A, B), Fault> {
        let both = value.entries().next().filter(|_| self.accepts(value));
        let (first, second) = both.ok_or_else(|| mismatch(value, &self.label()))?;
        Ok((self.0.read(first, sources)?, self.1.read(second, sources)?))
    }

    fn write(&self, (first, second): &(A, B), assets: &mut Assets) -> Option<Written> {
        Some(bracketed([self.0.write(first, assets), self.1.write(second, assets)].into_iter()))
    }

    fn schema(&self, generator: &mut SchemaGenerator) -> Schema {
        let items = vec![self.0.schema(generator), self.1.schema(generator)];
        json_schema!({ "type": "array", "prefixItems": items, "minItems": 2, "maxItems": 2 })
    }
}

fn is_list(value: Value<'_>, length: Option<usize>) -> bool {
    matches!(value.token(), Token::List(_)) && length.is_none_or(|length| value.items().count() == length)
}

fn list_of(length: Option<usize>) -> String {
    length.map_or_else(|| "a list".to_owned(), |length| format!("a list of {length}"))
}

fn bracketed(items: impl Iterator<Item = Written>) -> Written {
    Ok(format!("[{}]", items.collect::<Result<Vec<_>, _>>()?.join(", ")))
}
