//! Objects whose fields are described one by one.

use std::{any::Any, sync::LazyLock};

use schemars::{Schema, SchemaGenerator, json_schema};

use super::{
    fields::Fields,
    json::{Fault, Token, Value, quoted},
    sources::{Assets, Sources},
    spelling::{FieldValue, Form, Spelling, Written},
};

/// A field's value. Only the field that made it knows its type.
pub type AnyValue = Box<dyn Any + Send + Sync>;
/// The values that a file gives, each with the index of its field.
pub type Given = Vec<(usize, AnyValue)>;
/// Names with their JSON text.
pub type Members = Vec<(&'static str, String)>;

pub fn typed<V: 'static>(value: &AnyValue) -> &V {
    value.downcast_ref().expect("a field is given only values that it made")
}

/// A field's name and spelling.
pub struct Key {
    pub name: &'static str,
    pub alias: Option<&'static str>,
    pub is_required: bool,
    /// The fields that decide the same thing.
    pub rivals: &'static [&'static str],
    doc: &'static str,
    spelling: Box<dyn AnySpelling>,
}

trait AnySpelling: Send + Sync {
    fn accepts(&self, value: Value<'_>) -> bool;
    fn read(&self, value: Value<'_>, sources: &mut Sources<'_>) -> Result<AnyValue, Fault>;
    fn write(&self, value: &AnyValue, assets: &mut Assets) -> Written;
    fn schema(&self, generator: &mut SchemaGenerator) -> Schema;
}

impl<V: Send + Sync + 'static> AnySpelling for LazyLock<Spelling<V>> {
    fn accepts(&self, value: Value<'_>) -> bool {
        Spelling::accepts(self, value)
    }

    fn read(&self, value: Value<'_>, sources: &mut Sources<'_>) -> Result<AnyValue, Fault> {
        Ok(Box::new(Spelling::read(self, value, sources)?))
    }

    fn write(&self, value: &AnyValue, assets: &mut Assets) -> Written {
        Spelling::write(self, typed::<V>(value), assets)
    }

    fn schema(&self, generator: &mut SchemaGenerator) -> Schema {
        Spelling::schema(self, generator)
    }
}

impl Key {
    pub fn new<V: Send + Sync + 'static>(name: &'static str, doc: &'static str, spelling: fn() -> Spelling<V>) -> Self {
        Self { name, alias: None, is_required: false, rivals: &[], doc, spelling: Box::new(LazyLock::new(spelling)) }
    }

    /// Writes `value` to `members`, unless loading gives it anyway, and returns whether it did.
    pub fn save(
        &self,
        value: &AnyValue,
        anyway: Option<AnyValue>,
        assets: &mut Assets,
        members: &mut Members,
    ) -> Result<bool, String> {
        let text = self.spelling.write(value, assets).map_err(|cause| format!("`{}`: {cause}", self.name))?;
        let mut is_same = |anyway| self.spelling.write(&anyway, assets).is_ok_and(|anyway| anyway == text);
        let is_needed = self.is_required || !anyway.is_some_and(&mut is_same);
        members.extend(is_needed.then_some((self.name, text)));
        Ok(is_needed)
    }
}

/// The fields of an object that some keys have claimed, still unread.
pub struct Claim<'k, 'a>(Vec<(usize, &'k Key, Option<Value<'a>>)>);

impl<'k, 'a> Claim<'k, 'a> {
    pub fn new(fields: &mut Fields<'a>, keys: impl IntoIterator<Item = &'k Key>) -> Result<Self, Fault> {
        let mut claimed = Vec::new();
        for (index, key) in keys.into_iter().enumerate() {
            // To a field that has no use for it, null is the same as nothing.
            let is_given = |value: &Value<'_>| !matches!(value.token(), Token::Null) || key.spelling.accepts(*value);
            let value = fields.take_either(key.name, key.alias)?.filter(is_given);
            claimed.extend((value.is_some() || key.is_required).then_some((index, key, value)));
        }
        Ok(Self(claimed))
    }

    /// Call it after [`Fields::finish`]: a misspelt field is also a missing one, and the spelling is what to fix.
    pub fn read(&self, fields: &Fields<'_>, sources: &mut Sources<'_>) -> Result<Given, Fault> {
        let mut given = Vec::with_capacity(self.0.len());
        for &(index, key, value) in &self.0 {
            let value = value.ok_or_else(|| fields.missing(key.name))?;
            if let Some((_, rival, _)) = self.0.iter().find(|other| key.rivals.contains(&other.1.name)) {
                let (one, other) = (rival.name, key.name);
                return Err(value.fault(format!("`{one}` and `{other}` contradict each other; give only one")));
            }
            given.push((index, key.spelling.read(value, sources).map_err(|fault| fault.in_field(key.name))?));
        }
        Ok(given)
    }
}

/// The schemas of some keys, by name.
pub fn properties<'k>(
    keys: impl IntoIterator<Item = &'k Key>,
    generator: &mut SchemaGenerator,
) -> serde_json::Map<String, serde_json::Value> {
    let mut properties = serde_json::Map::new();
    for key in keys {
        let mut schema = key.spelling.schema(generator);
        schema.insert("description".to_owned(), key.doc.into());
        properties.extend(key.alias.into_iter().chain([key.name]).map(|name| (name.to_owned(), schema.clone().into())));
    }
    properties
}

/// Members as they stand between the braces of an object.
pub fn joined(members: &[(&str, String)]) -> String {
    members.iter().map(|(name, text)| format!("{}: {text}", quoted(name))).collect::<Vec<_>>().join(", ")
}

type Get<T> = dyn Fn(&T) -> Option<AnyValue> + Send + Sync;
type With<T> = dyn Fn(T, &AnyValue) -> T + Send + Sync;
type Field<T> = (Key, Box<Get<T>>, Box<With<T>>);

/// A `T` that is made by starting from a usual one and applying each field in turn.
pub struct Record<T> {
    new: Box<dyn Fn() -> T + Send + Sync>,
    fields: Vec<Field<T>>,
    is_same: Option<fn(&T, &T) -> bool>,
}

impl<T: 'static> Record<T> {
    pub fn new(new: impl Fn() -> T + Send + Sync + 'static) -> Self {
        Self { new: Box::new(new), fields: Vec::new(), is_same: None }
    }

    pub fn field<V: FieldValue>(
        self,
        name: &'static str,
        doc: &'static str,
        get: impl Fn(&T) -> V + Send + Sync + 'static,
        with: impl Fn(T, V) -> T + Send + Sync + 'static,
    ) -> Self {
        self.optional(name, doc, move |whole| Some(get(whole)), with)
    }

    /// A field that only some values have.
    pub fn optional<V: FieldValue>(
        self,
        name: &'static str,
        doc: &'static str,
        get: impl Fn(&T) -> Option<V> + Send + Sync + 'static,
        with: impl Fn(T, V) -> T + Send + Sync + 'static,
    ) -> Self {
        self.spelled(name, doc, V::spelling, get, with)
    }

    /// An optional field with a spelling that is not its type's.
    pub fn spelled<V: Clone + Send + Sync + 'static>(
        mut self,
        name: &'static str,
        doc: &'static str,
        spelling: fn() -> Spelling<V>,
        get: impl Fn(&T) -> Option<V> + Send + Sync + 'static,
        with: impl Fn(T, V) -> T + Send + Sync + 'static,
    ) -> Self {
        self.fields.push((
            Key::new(name, doc, spelling),
            Box::new(move |whole: &T| Some(Box::new(get(whole)?) as AnyValue)),
            Box::new(move |whole, value: &AnyValue| with(whole, typed::<V>(value).clone())),
        ));
        self
    }

    /// A file must give the last field.
    pub fn required(mut self) -> Self {
        self.fields.last_mut().into_iter().for_each(|field| field.0.is_required = true);
        self
    }

    /// A file cannot give the last field with any of these.
    pub fn rivals(mut self, rivals: &'static [&'static str]) -> Self {
        self.fields.last_mut().into_iter().for_each(|field| field.0.rivals = rivals);
        self
    }

    /// Refuses to save a value that its fields do not make again, for a type that may gain fields.
    pub fn complete(self) -> Self
    where
        T: PartialEq,
    {
        Self { is_same: Some(T::eq), ..self }
    }

    pub fn into_spelling(self) -> Spelling<T> {
        Spelling::new().or(self)
    }

    pub fn keys(&self) -> impl Iterator<Item = &Key> {
        self.fields.iter().map(|field| &field.0)
    }

    pub fn make(&self, given: &Given) -> T {
        given.iter().fold((self.new)(), |whole, (index, value)| self.fields[*index].2(whole, value))
    }

    /// Writes the fields that it takes to make `real`, and returns the twin that they make.
    pub fn save(&self, real: &T, assets: &mut Assets, members: &mut Members) -> Result<T, String> {
        let mut twin = (self.new)();
        for (key, get, with) in &self.fields {
            if let Some(value) = get(real)
                && key.save(&value, get(&twin), assets, members)?
            {
                twin = with(twin, &value);
            }
        }
        match self.is_same {
            Some(is_same) if !is_same(real, &twin) => Err("a scene file has no field for a part of it".to_owned()),
            _ => Ok(twin),
        }
    }
}

impl<T: 'static> Form<T> for Record<T> {
    fn label(&self) -> String {
        "an object".to_owned()
    }

    fn accepts(&self, value: Value<'_>) -> bool {
        matches!(value.token(), Token::Table(_))
    }

    fn read(&self, value: Value<'_>, sources: &mut Sources<'_>) -> Result<T, Fault> {
        let mut fields = Fields::of(value)?;
        let claim = Claim::new(&mut fields, self.keys())?;
        fields.finish()?;
        Ok(self.make(&sources.within(value, |sources| claim.read(&fields, sources))?))
    }

    fn write(&self, value: &T, assets: &mut Assets) -> Option<Written> {
        let mut members = Members::new();
        let saved = self.save(value, assets, &mut members);
        Some(saved.map(|_| if members.is_empty() { "{}".to_owned() } else { format!("{{ {} }}", joined(&members)) }))
    }

    fn schema(&self, generator: &mut SchemaGenerator) -> Schema {
        let required: Vec<_> = self.keys().filter(|key| key.is_required).map(|key| key.name).collect();
        let properties = properties(self.keys(), generator);
        json_schema!({ "type": "object", "properties": properties, "required": required, "additionalProperties": false })
    }
}
