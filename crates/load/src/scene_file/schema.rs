//! The JSON Schema of scene files.

use schemars::{Schema, SchemaGenerator, generate::SchemaSettings, json_schema};
use serde_json::{Map, Value, json};
use thumbtack_tree::MaskMode;

use super::{
    FieldValue, NodeTypes,
    common::{self, NodeField, REFERENCES},
    node_type::AnyType,
    record::properties,
    spelling::define,
};

type Properties = Map<String, Value>;

impl NodeTypes {
    /// A JSON Schema of the scene files that use these types, with which an editor completes and checks them.
    pub fn schema(&self) -> String {
        let mut generator = SchemaSettings::draft2020_12().into_generator();
        let root = self.node_schema(&mut generator);
        let side = json!({ "type": "number", "exclusiveMinimum": 0 });
        let schema = json!({
            "$schema": generator.settings().meta_schema,
            "title": "Thumbtack scene file",
            "type": "object",
            "properties": {
                "$schema": { "type": "string" },
                "version": { "const": 1 },
                "size": { "description": "The box that the root is placed in.", "type": "array", "items": side, "minItems": 2, "maxItems": 2 },
                "root": root,
                "assets": { "description": "Images and SVGs that nodes name as \"#key\".", "type": "object", "additionalProperties": { "type": "string" } },
            },
            "required": ["version", "size", "root"],
            "additionalProperties": false,
            "$defs": generator.take_definitions(true),
        });
        format!("{schema:#}\n")
    }

    fn node_schema(&self, generator: &mut SchemaGenerator) -> Schema {
        define(generator, "Node", |generator| {
            let mut common = self.common_properties(common::of_nodes(), generator);
            let file = json!({ "description": "A scene file or an SVG in this folder or below.", "type": "string" });
            let include = Properties::from_iter([("file".to_owned(), file)]);
            let mut cases = vec![case("include", include, vec!["file"], &common)];
            let mut names = vec![json!({ "const": "include", "description": "The nodes of another file." })];
            for kind in &self.0 {
                let required = kind.keys().filter(|key| key.is_required).map(|key| key.name).collect();
                cases.push(case(kind.about().name, self.own_properties(&**kind, generator), required, &common));
                names.push(json!({ "const": kind.about().name, "description": kind.about().doc }));
            }
            common.insert("type".to_owned(), json!({ "anyOf": names }));
            json_schema!({ "type": "object", "properties": common, "required": ["type"], "allOf": cases })
        })
    }

    fn own_properties(&self, kind: &dyn AnyType, generator: &mut SchemaGenerator) -> Properties {
        let mut own = properties(kind.keys().chain(kind.about().late.iter().map(|field| &field.key)), generator);
        for part in &kind.about().parts {
            let mut schema = define(generator, "Part", |generator| {
                let properties = self.common_properties(common::of_parts(), generator);
                json_schema!({ "type": "object", "properties": properties, "additionalProperties": false })
            });
            schema.insert("description".to_owned(), part.doc.into());
            own.insert(part.name.to_owned(), schema.into());
        }
        own
    }

    fn common_properties(&self, fields: &[NodeField], generator: &mut SchemaGenerator) -> Properties {
        let mut all = properties(fields.iter().map(|field| &field.key), generator);
        let node = self.node_schema(generator);
        all.insert("children".to_owned(), json!({ "description": "Back to front.", "type": "array", "items": node }));
        all.insert("mask".to_owned(), node.into());
        all.insert("mask_mode".to_owned(), MaskMode::spelling().schema(generator).into());
        for reference in &REFERENCES {
            all.insert(reference.name.to_owned(), json!({ "description": reference.doc, "type": "string" }));
        }
        all
    }
}

/// What holds for a node of one type. Editors report such a condition's faults better than those of alternatives.
fn case(name: &str, mut own: Properties, required: Vec<&str>, common: &Properties) -> Value {
    own.extend(common.keys().map(String::as_str).chain(["type"]).map(|key| (key.to_owned(), true.into())));
    json!({
        "if": { "properties": { "type": { "const": name } }, "required": ["type"] },
        "then": { "properties": own, "required": required, "additionalProperties": false },
    })
}
