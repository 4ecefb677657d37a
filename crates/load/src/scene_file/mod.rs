//! Scene files: a tree of nodes in JSON5.
//!
//! Each field is described once, by a name, a getter and a setter, and each value by a [`Spelling`]. Reading, saving
//! and the schema all follow from those descriptions: [`common`] has the fields of every node, and [`types`] the rest.

#[macro_use]
mod macros;

mod common;
mod fields;
mod json;
mod node_type;
mod read;
mod record;
mod save;
mod schema;
mod sources;
mod spelling;
#[cfg(test)]
mod tests;
mod types;
mod values;

use std::sync::Arc;

use glam::DVec2;
use thumbtack_paint::YAxis;
use thumbtack_tree::{Group, MaskMode, NodeId, Scene};

use self::{common::Reference, node_type::AnyType, record::Given};
pub use self::{
    node_type::{NodeType, NodeTypes},
    save::SaveError,
    sources::Sources,
    spelling::{FieldValue, Spelling},
    types::{TextList, TextTable, TextTree, TextTreeItem},
};
use crate::{Document, limits};

pub struct SceneFile {
    pub size: DVec2,
    pub weight: Weight,
    /// Parents first.
    nodes: Vec<Entry>,
    /// Which node refers to which. With no target, that is the scene's root.
    references: Vec<(usize, &'static Reference, Option<usize>)>,
}

/// How much a document makes, with all that it includes.
#[derive(Clone, Copy, Default)]
pub struct Weight {
    pub nodes: usize,
    pub depth: usize,
    /// How deep its includes nest.
    pub includes: usize,
}

struct Entry {
    link: Link,
    kind: Kind,
    common: Given,
}

enum Kind {
    Node {
        of: Arc<dyn AnyType>,
        own: Given,
        late: Given,
    },
    Include(Arc<Document>),
    /// Its parent has made it.
    Part(Arc<dyn AnyType>, usize),
}

/// How a node hangs in the tree.
#[derive(Clone, Copy, Default)]
struct Link {
    parent: Option<usize>,
    role: Role,
    depth: usize,
}

#[derive(Clone, Copy, Default)]
enum Role {
    #[default]
    Child,
    Mask(MaskMode),
    Part(usize),
}

fn too_deep() -> String {
    format!("it nests deeper than the limit of {} nodes", limits::DEPTH)
}

impl SceneFile {
    /// Makes the nodes under `parent`, and returns them in the file's order, with those of included files.
    pub fn add_to(&self, scene: &mut Scene, parent: NodeId) -> Vec<NodeId> {
        let mut made = Vec::<NodeId>::with_capacity(self.nodes.len());
        let mut all = Vec::with_capacity(self.weight.nodes);
        for entry in &self.nodes {
            let parent = entry.link.parent.map_or(parent, |index| made[index]);
            let id = match &entry.kind {
                Kind::Node { of, own, .. } => of.make(own, scene, parent),
                Kind::Part(of, index) => (of.about().parts[*index].reach)(scene, parent).unwrap_or(parent),
                Kind::Include(document) => {
                    scene.add(parent, Group).set_y_axis(YAxis::Down).set_size(document.size()).handle().id()
                }
            };
            made.push(id);
            all.push(id);
            if let Kind::Include(document) = &entry.kind {
                // Its nodes are placed in a box of its own size, and then follow the one that this file gives.
                all.extend(document.fill(scene, id));
                scene.node_mut(id).set_size(DVec2::ZERO).fit_content(true, true);
            }
            if let Role::Mask(mode) = entry.link.role {
                scene.node_mut(parent).set_mask(id, mode).expect("a new child is alive and not above its parent");
            }
            common::apply(common::of_nodes(), &entry.common, scene, id);
            if let Kind::Include(document) = &entry.kind {
                size_unless_given(scene, id, document.size());
            }
        }
        for (entry, &id) in self.nodes.iter().zip(&made) {
            if let Kind::Node { of, late, .. } = &entry.kind {
                common::apply(&of.about().late, late, scene, id);
            }
        }
        for &(node, reference, target) in &self.references {
            (reference.set)(&mut scene.node_mut(made[node]), target.map_or(Scene::ROOT.id(), |index| made[index]));
        }
        all
    }
}

fn size_unless_given(scene: &mut Scene, id: NodeId, size: DVec2) {
    let mut node = scene.node_mut(id);
    let (fits, span) = (node.read().fits_content(), node.placement().anchor_max() - node.placement().anchor_min());
    if fits[0] && span.x == 0.0 {
        node.set_width(size.x);
    }
    if fits[1] && span.y == 0.0 {
        node.set_height(size.y);
    }
}
