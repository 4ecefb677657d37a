//! From JSON to a [`SceneFile`].

use std::collections::HashMap;

use glam::DVec2;
use serde::Deserialize;
use thumbtack_tree::MaskMode;

use super::{
    Entry, FieldValue, Kind, Link, Role, SceneFile, Sources, Weight,
    common::{self, REFERENCES, ROOT_NAME},
    fields::{Fields, unknown},
    json::{Fault, Json, Token, Value},
    record::Claim,
    too_deep,
};
use crate::{LoadError, limits};

impl SceneFile {
    pub fn parse(text: &str, sources: &mut Sources<'_>) -> Result<Self, LoadError> {
        let json = Json::parse(text)?;
        Self::read(json.root(), sources).map_err(|fault| json.locate(fault))
    }

    fn read(file: Value<'_>, sources: &mut Sources<'_>) -> Result<Self, Fault> {
        let mut fields = Fields::of(file)?;
        let [version, size, root, assets, _] = fields.take(["version", "size", "root", "assets", "$schema"])?;
        // Another version may have other fields, so this comes before any complaint about them.
        if let Some(version) = version.filter(|version| !matches!(version.token(), Token::Number(1.0))) {
            return Err(version.fault("this `version` is not supported; only `version: 1` is, without quotes"));
        }
        fields.finish()?;
        version.ok_or_else(|| fields.missing("version"))?;
        let (size_value, root) =
            (size.ok_or_else(|| fields.missing("size"))?, root.ok_or_else(|| fields.missing("root"))?);
        let size = DVec2::from(field::<[f64; 2]>("size", size_value)?);
        if size.min_element() <= 0.0 {
            return Err(size_value.fault("the file's `size` must be above zero"));
        }
        sources.scope.assets = assets.map(|assets| field("assets", assets)).transpose()?.unwrap_or_default();

        let file = Self { size, weight: Weight::default(), nodes: Vec::new(), references: Vec::new() };
        let mut reader = Reader { file, waiting: vec![(root, Link::default())], names: HashMap::new(), wanted: vec![] };
        while let Some((node, link)) = reader.waiting.pop() {
            reader.node(node, link, sources)?;
        }
        reader.finish()
    }
}

fn field<'a, T: Deserialize<'a>>(name: &str, value: Value<'a>) -> Result<T, Fault> {
    T::deserialize(value).map_err(|fault| fault.in_field(name))
}

/// Reads a node's type and that type's own fields, which are the last that it may have. Its parts go in `below`.
fn read_kind<'a>(
    node: Value<'a>,
    fields: &mut Fields<'a>,
    below: &mut Vec<(Value<'a>, Role)>,
    sources: &mut Sources<'_>,
) -> Result<Kind, Fault> {
    let types = &sources.types.0;
    let known = || types.iter().map(|kind| kind.about().name).chain(["include"]).collect::<Vec<_>>();
    let [kind] = fields.take(["type"])?;
    let kind = kind.ok_or_else(|| node.fault(format!("a node needs a `type`: one of {}", known().join(", "))))?;
    let name: &str = field("type", kind)?;
    if name == "include" {
        let [file] = fields.take(["file"])?;
        fields.finish()?;
        let file = file.ok_or_else(|| fields.missing("file"))?;
        return sources.include(field("file", file)?).map(Kind::Include).map_err(|cause| file.fault(cause));
    }
    let of = types.iter().find(|kind| kind.about().name == name);
    let of = of.ok_or_else(|| kind.fault(unknown("type", name, &known())))?;
    let own = fields.foremost(|fields| Claim::new(fields, of.keys()))?;
    let late = Claim::new(fields, of.about().late.iter().map(|field| &field.key))?;
    for (index, part) in of.about().parts.iter().enumerate() {
        below.extend(fields.take([part.name])?[0].map(|value| (value, Role::Part(index))));
    }
    fields.finish()?;
    Ok(Kind::Node { of: of.clone(), own: own.read(fields, sources)?, late: late.read(fields, sources)? })
}

struct Reader<'a> {
    file: SceneFile,
    waiting: Vec<(Value<'a>, Link)>,
    /// The first node of each name.
    names: HashMap<&'a str, usize>,
    /// References to resolve once every name is known.
    wanted: Vec<(usize, &'static common::Reference, Value<'a>)>,
}

impl<'a> Reader<'a> {
    /// Reads one node, and leaves its mask, parts and children waiting.
    fn node(&mut self, node: Value<'a>, link: Link, sources: &mut Sources<'_>) -> Result<(), Fault> {
        let mut fields = Fields::of(node)?;
        let index = self.file.nodes.len();
        let [children, mask, mask_mode] = fields.take(["children", "mask", "mask_mode"])?;
        for reference in &REFERENCES {
            self.wanted.extend(fields.take([reference.name])?[0].map(|name| (index, reference, name)));
        }
        let part = match (link.role, link.parent.map(|parent| &self.file.nodes[parent].kind)) {
            (Role::Part(index), Some(Kind::Node { of, .. })) => Some(Kind::Part(of.clone(), index)),
            _ => None,
        };
        let common = if part.is_some() { common::of_parts() } else { common::of_nodes() };
        let common = Claim::new(&mut fields, common.iter().map(|field| &field.key))?;
        let mut below = Vec::new();
        let kind = match part {
            Some(part) => fields.finish().map(|()| part)?,
            None => read_kind(node, &mut fields, &mut below, sources)?,
        };
        let common = common.read(&fields, sources)?;
        if let Some(name) = fields.take(["name"])?[0].and_then(Value::as_str) {
            self.names.entry(name).or_insert(index);
        }

        let mask_mode = mask_mode.map(|mode| MaskMode::spelling().read(mode, sources)).transpose();
        let mask_mode = mask_mode.map_err(|fault| fault.in_field("mask_mode"))?.unwrap_or_default();
        below.splice(0..0, mask.map(|mask| (mask, Role::Mask(mask_mode))));
        if let Some(children) = children {
            if !matches!(children.token(), Token::List(_)) {
                return Err(children.fault("`children` is a list of nodes, `[{ ... }, { ... }]`"));
            }
            below.extend(children.items().map(|child| (child, Role::Child)));
        }
        let under = |(value, role)| (value, Link { parent: Some(index), role, depth: link.depth + 1 });
        self.waiting.extend(below.into_iter().rev().map(under));
        self.weigh(&kind, link).map_err(|cause| node.fault(cause))?;
        self.file.nodes.push(Entry { link, kind, common });
        Ok(())
    }

    fn weigh(&mut self, kind: &Kind, link: Link) -> Result<(), String> {
        let inner = match kind {
            Kind::Include(document) => Weight { includes: document.weight().includes + 1, ..document.weight() },
            _ => Weight::default(),
        };
        let weight = &mut self.file.weight;
        weight.nodes += 1 + inner.nodes;
        weight.depth = weight.depth.max(link.depth + 1 + inner.depth);
        weight.includes = weight.includes.max(inner.includes);
        if weight.depth > limits::DEPTH {
            Err(too_deep())
        } else if weight.nodes + self.waiting.len() > limits::NODES {
            Err(format!("it has more than the limit of {} nodes", limits::NODES))
        } else {
            Ok(())
        }
    }

    fn finish(mut self) -> Result<SceneFile, Fault> {
        for (node, reference, value) in self.wanted {
            let name: &str = field(reference.name, value)?;
            let missing = || value.fault(format!("no node in this file is named {name:?}")).in_field(reference.name);
            let target = if name == ROOT_NAME { None } else { Some(*self.names.get(name).ok_or_else(missing)?) };
            self.file.references.push((node, reference, target));
        }
        Ok(self.file)
    }
}
