//! Scene files: a tree of nodes in JSON5.
//!
//! A node's fields are shared out among plain serde structs: [`Placing`] and [`Looks`], which every node has, and one
//! for its type, which is looked up by name. So a new type or group of fields touches none of the others.

mod fields;
mod json;
mod looks;
mod placing;
#[cfg(test)]
mod tests;
mod types;
mod values;

use glam::DVec2;
use serde::Deserialize;
use thumbtack_tree::{MaskMode, NodeId, Scene};

use self::{
    fields::{Fields, unknown},
    json::{Fault, Json, Token, Value},
    looks::Looks,
    placing::Placing,
    types::{Maker, TYPES},
};
use crate::{LoadError, limits};

pub struct SceneFile {
    pub size: DVec2,
    /// Parents first.
    nodes: Vec<Entry>,
}

struct Entry {
    link: Link,
    make: Maker,
    name: Option<String>,
    placing: Placing,
    /// Out of line, as most nodes have the usual ones.
    looks: Option<Box<Looks>>,
}

/// How a node hangs in the tree.
#[derive(Clone, Copy, Default)]
struct Link {
    parent: Option<usize>,
    /// Set if it is its parent's mask and not a child.
    masks: Option<MaskMode>,
    depth: usize,
}

#[derive(Deserialize)]
struct Name {
    name: Option<String>,
}

fn too_deep() -> String {
    format!("it nests deeper than the limit of {} nodes", limits::DEPTH)
}

impl SceneFile {
    pub fn parse(text: &str) -> Result<Self, LoadError> {
        let json = Json::parse(text)?;
        Self::read(json.root()).map_err(|fault| json.locate(fault))
    }

    fn read(file: Value<'_>) -> Result<Self, Fault> {
        let mut fields = Fields::of(file)?;
        let [version, size, root] = fields.raw(&["version", "size", "root"])?;
        // Another version may have other fields, so this comes before any complaint about them.
        if let Some(version) = version.filter(|version| !matches!(version.token(), Token::Number(1.0))) {
            return Err(version.fault("this `version` is not supported; only `version: 1` is, without quotes"));
        }
        fields.finish()?;
        version.ok_or_else(|| fields.missing("version"))?;
        let (size_value, root) =
            (size.ok_or_else(|| fields.missing("size"))?, root.ok_or_else(|| fields.missing("root"))?);
        let size = DVec2::from(<[f64; 2]>::deserialize(size_value).map_err(|fault| fault.in_field("size"))?);
        if size.min_element() <= 0.0 {
            return Err(size_value.fault("the file's `size` must be above zero"));
        }

        let (mut nodes, mut waiting) = (Vec::new(), vec![(root, Link::default())]);
        while let Some((node, link)) = waiting.pop() {
            if link.depth >= limits::DEPTH {
                return Err(node.fault(too_deep()));
            }
            let first_child = waiting.len();
            let below = Link { parent: Some(nodes.len()), masks: None, depth: link.depth + 1 };
            nodes.push(Entry::read(node, link, |child, masks| waiting.push((child, Link { masks, ..below })))?);
            waiting[first_child..].reverse();
            if nodes.len() + waiting.len() > limits::NODES {
                return Err(node.fault(format!("it has more than the limit of {} nodes", limits::NODES)));
            }
        }
        Ok(Self { size, nodes })
    }

    /// Makes the nodes under `parent`, and returns them in the file's order.
    pub fn add_to(&self, scene: &mut Scene, parent: NodeId) -> Vec<NodeId> {
        let mut made = Vec::<NodeId>::with_capacity(self.nodes.len());
        for entry in &self.nodes {
            let parent = entry.link.parent.map_or(parent, |index| made[index]);
            let id = (entry.make)(scene, parent);
            if let Some(mode) = entry.link.masks {
                scene.node_mut(parent).set_mask(id, mode).expect("a new child is alive and not above its parent");
            }
            let mut node = scene.node_mut(id);
            if let Some(name) = &entry.name {
                node.set_name(name);
            }
            entry.placing.apply(&mut node);
            if let Some(looks) = &entry.looks {
                looks.apply(&mut node);
            }
            made.push(id);
        }
        made
    }
}

impl Entry {
    /// Reads one node, and passes its mask and children to `found`.
    fn read<'a>(
        node: Value<'a>,
        link: Link,
        mut found: impl FnMut(Value<'a>, Option<MaskMode>),
    ) -> Result<Self, Fault> {
        let mut fields = Fields::of(node)?;
        let [kind, children, mask] = fields.raw(&["type", "children", "mask"])?;
        let type_names = || TYPES.iter().map(|(name, _)| *name).collect::<Vec<_>>();
        let kind =
            kind.ok_or_else(|| node.fault(format!("a node needs a `type`: one of {}", type_names().join(", "))))?;
        let kind_name = <&str>::deserialize(kind).map_err(|fault| fault.in_field("type"))?;
        let Some((_, read_own)) = TYPES.iter().find(|(name, _)| *name == kind_name) else {
            return Err(kind.fault(unknown("type", kind_name, &type_names())));
        };

        let (name, make) = (fields.take::<Name>(), read_own(&mut fields));
        let (placing, looks) = (fields.take::<Placing>(), fields.take::<Looks>());
        fields.finish()?;
        let (name, make, placing, looks) = (name?.name, make?, placing?, looks?);
        placing.check().and_then(|()| looks.check()).map_err(|cause| node.fault(cause))?;

        let given = |value: &Value<'_>| !matches!(value.token(), Token::Null);
        if let Some(mask) = mask.filter(given) {
            found(mask, Some(looks.mask_mode));
        }
        if let Some(children) = children.filter(given) {
            if !matches!(children.token(), Token::List(_)) {
                return Err(children.fault("`children` is a list of nodes, `[{ ... }, { ... }]`"));
            }
            children.items().for_each(|child| found(child, None));
        }
        Ok(Self { link, make, name, placing, looks: (looks != Looks::default()).then(|| Box::new(looks)) })
    }
}
