//! How a value is written in a scene file. One description reads it, writes it and gives its schema.

use std::sync::LazyLock;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Serialize, de::DeserializeOwned};

use super::{
    fields::{mismatch, unknown},
    json::{Fault, Token, Value, quoted},
    sources::{Assets, Sources},
};

/// JSON text, or why there can be none.
pub type Written = Result<String, String>;

/// A value that a field of a scene file can hold.
///
/// Numbers, strings, `bool`, `DVec2`, `Duration`, colours, brushes, paths, images, text and its styles are, and so are
/// options, lists and arrays of any of them. For a type of your own, return [`Spelling::words`] or
/// [`Spelling::serde`].
pub trait FieldValue: Clone + Send + Sync + 'static {
    /// How it is written.
    fn spelling() -> Spelling<Self>;
}

/// The forms in which a [`FieldValue`] can be written. It is saved in the first that fits it.
pub struct Spelling<V> {
    /// Its name among the schema's definitions, which a value that can hold itself needs.
    name: Option<&'static str>,
    forms: Vec<Box<dyn Form<V>>>,
    refusal: &'static str,
}

/// One way to write a value.
pub trait Form<V>: Send + Sync {
    /// What it looks like, for an error.
    fn label(&self) -> String;
    /// Whether the author meant this form.
    fn accepts(&self, value: Value<'_>) -> bool;
    fn read(&self, value: Value<'_>, sources: &mut Sources<'_>) -> Result<V, Fault>;
    /// `None` if the value does not fit this form.
    fn write(&self, value: &V, assets: &mut Assets) -> Option<Written>;
    fn schema(&self, generator: &mut SchemaGenerator) -> Schema;
}

impl<V: 'static> Spelling<V> {
    /// As serde writes it, with the schema that schemars gives it.
    pub fn serde() -> Self
    where
        V: Serialize + DeserializeOwned + JsonSchema,
    {
        Self::primitive("a value", |token| !matches!(token, Token::Null))
    }

    /// As one of these words.
    pub fn words(words: impl IntoIterator<Item = (impl Into<String>, V)>) -> Self
    where
        V: Clone + PartialEq + Send + Sync,
    {
        Self::new().or(Words(words.into_iter().map(|(word, value)| (word.into(), value)).collect()))
    }

    pub(super) fn new() -> Self {
        Self { name: None, forms: Vec::new(), refusal: "a scene file has no way to write its value" }
    }

    pub(super) fn primitive(label: &'static str, accepts: fn(&Token<'_>) -> bool) -> Self
    where
        V: Serialize + DeserializeOwned + JsonSchema,
    {
        Self::new().or(Serde { label, accepts })
    }

    pub(super) fn named(self, name: &'static str) -> Self {
        Self { name: Some(name), ..self }
    }

    /// With this to say of a value that fits no form.
    pub(super) fn refusal(self, refusal: &'static str) -> Self {
        Self { refusal, ..self }
    }

    pub(super) fn or(mut self, form: impl Form<V> + 'static) -> Self {
        self.forms.push(Box::new(form));
        self
    }

    /// Or as another type is written.
    pub(super) fn like<S: FieldValue>(self, from: fn(S) -> V, to: fn(&V) -> Option<S>) -> Self {
        self.converted(None, move |short, _| Ok(from(short)), move |value, _| to(value))
    }

    /// Or as another type is written, of which only some values will do.
    pub(super) fn parsed<S: FieldValue>(self, from: fn(S) -> Result<V, String>, to: fn(&V) -> Option<S>) -> Self {
        self.converted(None, move |short, _| from(short), move |value, _| to(value))
    }

    /// Or as `{ key: value }`.
    pub(super) fn case<S: FieldValue>(self, key: &'static str, from: fn(S) -> V, to: fn(&V) -> Option<S>) -> Self {
        self.converted(Some(key), move |inner, _| Ok(from(inner)), move |value, _| to(value))
    }

    pub(super) fn converted<S: FieldValue>(
        self,
        key: Option<&'static str>,
        from: impl Fn(S, &mut Sources<'_>) -> Result<V, String> + Send + Sync + 'static,
        to: impl Fn(&V, &mut Assets) -> Option<S> + Send + Sync + 'static,
    ) -> Self {
        self.or(Converted { key, inner: LazyLock::new(S::spelling), from: Box::new(from), to: Box::new(to) })
    }

    pub(super) fn label(&self) -> String {
        self.forms.iter().map(|form| form.label()).collect::<Vec<_>>().join(" or ")
    }

    pub(super) fn accepts(&self, value: Value<'_>) -> bool {
        self.forms.iter().any(|form| form.accepts(value))
    }

    pub(super) fn read(&self, value: Value<'_>, sources: &mut Sources<'_>) -> Result<V, Fault> {
        match self.forms.iter().find(|form| self.forms.len() == 1 || form.accepts(value)) {
            Some(form) => form.read(value, sources),
            None => Err(mismatch(value, &self.label())),
        }
    }

    pub(super) fn write(&self, value: &V, assets: &mut Assets) -> Written {
        self.forms.iter().find_map(|form| form.write(value, assets)).unwrap_or_else(|| Err(self.refusal.to_owned()))
    }

    pub(super) fn schema(&self, generator: &mut SchemaGenerator) -> Schema {
        let describe = |generator: &mut SchemaGenerator| match &self.forms[..] {
            [only] => only.schema(generator),
            forms => json_schema!({ "anyOf": forms.iter().map(|form| form.schema(generator)).collect::<Vec<_>>() }),
        };
        match self.name {
            Some(name) => define(generator, name, describe),
            None => describe(generator),
        }
    }
}

/// A reference to one of the schema's definitions, which is made if this is its first use.
pub fn define(
    generator: &mut SchemaGenerator,
    name: &str,
    describe: impl FnOnce(&mut SchemaGenerator) -> Schema,
) -> Schema {
    // The prefix keeps these apart from the names of users' types.
    let name = format!("thumbtack.{name}");
    if !generator.definitions().contains_key(&name) {
        generator.definitions_mut().insert(name.clone(), true.into());
        let schema = describe(generator);
        generator.definitions_mut().insert(name.clone(), schema.into());
    }
    Schema::new_ref(format!("#/$defs/{name}"))
}

struct Serde {
    label: &'static str,
    accepts: fn(&Token<'_>) -> bool,
}

impl<V: Serialize + DeserializeOwned + JsonSchema> Form<V> for Serde {
    fn label(&self) -> String {
        self.label.to_owned()
    }

    fn accepts(&self, value: Value<'_>) -> bool {
        (self.accepts)(value.token())
    }

    fn read(&self, value: Value<'_>, _: &mut Sources<'_>) -> Result<V, Fault> {
        V::deserialize(value).map_err(|fault| value.blame(fault))
    }

    fn write(&self, value: &V, _: &mut Assets) -> Option<Written> {
        Some(match serde_json::to_string(value) {
            Ok(text) if text == "null" => Err("it is a NaN, an infinity or nothing".to_owned()),
            Ok(text) if text == "-0.0" => Ok("0".to_owned()),
            Ok(text) => Ok(text.strip_suffix(".0").map(str::to_owned).unwrap_or(text)),
            Err(error) => Err(error.to_string()),
        })
    }

    fn schema(&self, generator: &mut SchemaGenerator) -> Schema {
        generator.subschema_for::<V>()
    }
}

struct Words<V>(Vec<(String, V)>);

impl<V> Words<V> {
    fn all(&self) -> Vec<&str> {
        self.0.iter().map(|(word, _)| &**word).collect()
    }

    fn find(&self, value: Value<'_>) -> Option<&V> {
        self.0.iter().find(|(word, _)| value.as_str() == Some(word)).map(|(_, meaning)| meaning)
    }
}

impl<V: Clone + PartialEq + Send + Sync> Form<V> for Words<V> {
    fn label(&self) -> String {
        format!("one of {}", self.all().join(", "))
    }

    fn accepts(&self, value: Value<'_>) -> bool {
        self.find(value).is_some()
    }

    fn read(&self, value: Value<'_>, _: &mut Sources<'_>) -> Result<V, Fault> {
        self.find(value).cloned().ok_or_else(|| match value.as_str() {
            Some(word) => value.fault(unknown("choice", word, &self.all())),
            None => mismatch(value, &self.label()),
        })
    }

    fn write(&self, value: &V, _: &mut Assets) -> Option<Written> {
        self.0.iter().find(|(_, meaning)| meaning == value).map(|(word, _)| Ok(quoted(word)))
    }

    fn schema(&self, _: &mut SchemaGenerator) -> Schema {
        json_schema!({ "enum": self.all() })
    }
}

type Reader<S, V> = dyn Fn(S, &mut Sources<'_>) -> Result<V, String> + Send + Sync;
type Writer<S, V> = dyn Fn(&V, &mut Assets) -> Option<S> + Send + Sync;

/// Another type's spelling, perhaps as the one field of an object. That is made on first use, so types can hold
/// themselves.
struct Converted<S, V> {
    key: Option<&'static str>,
    inner: LazyLock<Spelling<S>>,
    from: Box<Reader<S, V>>,
    to: Box<Writer<S, V>>,
}

impl<S: 'static, V> Converted<S, V> {
    fn inside<'a>(&self, value: Value<'a>) -> Option<Value<'a>> {
        let Some(key) = self.key else { return Some(value) };
        let is_case = matches!(value.token(), Token::Table(_)) && value.entries().count() == 1;
        value.entries().next().filter(|entry| is_case && entry.0.as_str() == Some(key)).map(|entry| entry.1)
    }
}

impl<S: 'static, V> Form<V> for Converted<S, V> {
    fn label(&self) -> String {
        self.key.map_or_else(|| self.inner.label(), |key| format!("`{{ {key}: ... }}`"))
    }

    fn accepts(&self, value: Value<'_>) -> bool {
        if self.key.is_some() { self.inside(value).is_some() } else { self.inner.accepts(value) }
    }

    fn read(&self, value: Value<'_>, sources: &mut Sources<'_>) -> Result<V, Fault> {
        let inside = self.inside(value).ok_or_else(|| mismatch(value, &self.label()))?;
        (self.from)(self.inner.read(inside, sources)?, sources).map_err(|cause| inside.fault(cause))
    }

    fn write(&self, value: &V, assets: &mut Assets) -> Option<Written> {
        let written = self.inner.write(&(self.to)(value, assets)?, assets);
        Some(match self.key {
            Some(key) => written.map(|text| format!("{{ \"{key}\": {text} }}")),
            None => written,
        })
    }

    fn schema(&self, generator: &mut SchemaGenerator) -> Schema {
        let inner = self.inner.schema(generator);
        let Some(key) = self.key else { return inner };
        json_schema!({ "type": "object", "properties": { key: inner }, "required": [key], "additionalProperties": false })
    }
}
