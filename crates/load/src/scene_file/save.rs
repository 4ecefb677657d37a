//! From a scene to a scene file.
//!
//! Each node is loaded again as it is saved, into a twin in a scene of its own. A field is written only where the
//! twin differs, so defaults, and whatever a type or an earlier field sets up, stay out of the file.

use std::{collections::HashMap, fmt::Write, path::Path};

use glam::DVec2;
use thumbtack_paint::YAxis;
use thumbtack_tree::{Group, MaskMode, NodeId, NodeRef, Scene};

use super::{
    FieldValue, NodeTypes,
    common::{self, NodeField, REFERENCES, ROOT_NAME},
    json::quoted,
    record::{Members, joined},
    sources::Assets,
};
use crate::replace_file;

/// Deeper nodes are indented no further, so that a file's size stays in proportion to its nodes.
const DEEPEST_INDENT: usize = 32;

/// Why a scene could not be saved. Nothing was written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
#[non_exhaustive]
pub struct SaveError {
    /// The node at fault, if one is.
    pub node: Option<NodeId>,
    /// What is wrong, and with which node.
    pub cause: String,
}

impl NodeTypes {
    /// Saves a node and its descendants as a scene file. The file is replaced in one step, or not at all.
    ///
    /// # Panics
    /// If `root` was removed.
    #[track_caller]
    pub fn save(&self, scene: &mut Scene, root: impl Into<NodeId>, path: impl AsRef<Path>) -> Result<(), SaveError> {
        let (text, path) = (self.to_json(scene, root)?, path.as_ref());
        replace_file(path, text.as_bytes())
            .map_err(|error| SaveError { node: None, cause: format!("{}: cannot write it: {error}", path.display()) })
    }

    /// A scene file whose root is this node, and whose size is its parent's. It is plain JSON, and needs no other file.
    ///
    /// # Panics
    /// If `root` was removed.
    #[track_caller]
    pub fn to_json(&self, scene: &mut Scene, root: impl Into<NodeId>) -> Result<String, SaveError> {
        let root = root.into();
        let frame = scene.node(root).parent().unwrap_or(root);
        let size = scene.node_mut(frame).size();
        let size = DVec2::select(size.cmpgt(DVec2::ZERO), size, DVec2::ONE);
        let saver = Saver {
            types: self,
            scene,
            root,
            twins: Scene::new(size),
            assets: Assets::default(),
            names: HashMap::new(),
            references: Vec::new(),
        };
        let text = saver.file(size)?;
        // This is what keeps a file that is over a limit, or that a type of the app's has miswritten, off the disk.
        let unloadable = |error| SaveError { node: None, cause: format!("the saved file would not load: {error}") };
        self.parse(&text).map_err(unloadable)?;
        Ok(text)
    }
}

enum Step {
    Text(String),
    Node(NodeId, usize),
    /// A node or a part whose fields are known, with its parts and theirs.
    Object(NodeId, Members, Vec<(&'static str, NodeId, Members)>, usize),
}

struct Saver<'a> {
    types: &'a NodeTypes,
    scene: &'a Scene,
    root: NodeId,
    twins: Scene,
    assets: Assets,
    /// The first node of each name.
    names: HashMap<&'a str, NodeId>,
    references: Vec<(NodeId, &'static str, NodeId)>,
}

impl Saver<'_> {
    fn file(mut self, size: DVec2) -> Result<String, SaveError> {
        if self.scene.node(self.root).is_part() {
            return Err(self.error(self.root, "it is a part of another node; save that one"));
        }
        let mut text = format!("{{\n  \"version\": 1,\n  \"size\": [{:?}, {:?}],\n  \"root\": ", size.x, size.y);
        let mut steps = vec![Step::Node(self.root, 1)];
        while let Some(step) = steps.pop() {
            match step {
                Step::Text(more) => text.push_str(&more),
                Step::Node(id, depth) => steps.push(self.node(id, depth).map_err(|cause| self.error(id, cause))?),
                Step::Object(id, members, parts, depth) => {
                    steps.extend(self.object(id, members, parts, depth)?.into_iter().rev());
                }
            }
        }
        for &(id, field, target) in &self.references {
            let name = self.scene.node(target).name();
            if name.filter(|name| *name != ROOT_NAME).and_then(|name| self.names.get(name)) != Some(&target) {
                return Err(self.error(id, format!("`{field}`: it must refer to a saved node with a name of its own")));
            }
        }
        for (index, source) in self.assets.sources.iter().enumerate() {
            let start = if index == 0 { ",\n  \"assets\": {" } else { "," };
            _ = write!(text, "{start}\n    \"{}\": {}", index + 1, quoted(source));
        }
        Ok(text + if self.assets.sources.is_empty() { "\n}\n" } else { "\n  }\n}\n" })
    }

    fn node(&mut self, id: NodeId, depth: usize) -> Result<Step, String> {
        let (mut own, holder) = (Members::new(), self.twins.add(Scene::ROOT, Group).handle().id());
        let saved = self.types.0.iter().rev().find_map(|kind| {
            Some((kind.about(), kind.save((self.scene, id), (&mut self.twins, holder), &mut self.assets, &mut own)?))
        });
        let (about, twin) = saved.ok_or("scene files have no such type; describe it with a `NodeType`")?;
        let (twin, mut members) = (twin?, vec![("type", quoted(about.name))]);
        self.fields(common::of_nodes(), id, twin, &mut members)?;
        let node = self.scene.node(id);
        if id == self.root && node.own_y_axis().is_none() && node.y_axis() == YAxis::Up {
            members.retain(|member| member.0 != "y_axis");
            members.push(("y_axis", quoted("up")));
        }
        members.append(&mut own);
        self.fields(&about.late, id, twin, &mut members)?;
        let mut parts = Vec::new();
        for part in &about.parts {
            let both = (part.reach)(self.scene, id).zip((part.reach)(&self.twins, twin));
            let (real, twin) = both.filter(|both| self.scene.contains(both.0)).ok_or("a part of it was removed")?;
            let mut members = Members::new();
            self.fields(common::of_parts(), real, twin, &mut members)?;
            parts.push((part.name, real, members));
        }
        if node.has_accessible_edit() && !self.twins.node(twin).has_accessible_edit() {
            return Err("the function given to `set_accessible_with` cannot be written in a file".to_owned());
        }
        self.twins.remove(holder);
        Ok(Step::Object(id, members, parts, depth))
    }

    fn fields(&mut self, fields: &[NodeField], id: NodeId, twin: NodeId, members: &mut Members) -> Result<(), String> {
        for NodeField { key, get, set } in fields {
            if let Some(value) = get(self.scene, id)
                && key.save(&value, get(&self.twins, twin), &mut self.assets, members)?
            {
                set(&mut self.twins, twin, &value);
            }
        }
        Ok(())
    }

    fn object(
        &mut self,
        id: NodeId,
        mut members: Members,
        parts: Vec<(&'static str, NodeId, Members)>,
        depth: usize,
    ) -> Result<Vec<Step>, SaveError> {
        let node = self.scene.node(id);
        node.name().into_iter().for_each(|name| _ = self.names.entry(name).or_insert(id));
        for reference in &REFERENCES {
            let Some(target) = (reference.get)(&node).and_then(|target| self.scene.get(target)) else { continue };
            let is_root = target.handle() == Scene::ROOT;
            self.references.extend((!is_root).then_some((id, reference.name, target.handle())));
            members.push((reference.name, quoted(if is_root { ROOT_NAME } else { target.name().unwrap_or_default() })));
        }
        let children = self.children(&node, &parts.iter().map(|part| part.1).collect::<Vec<_>>())?;
        let mask = node.effects().mask.filter(|mask| !self.scene.node(mask.0).is_part());
        if let Some((_, mode)) = mask.filter(|mask| mask.1 != MaskMode::default()) {
            let mode = MaskMode::spelling().write(&mode, &mut self.assets);
            members.push(("mask_mode", mode.map_err(|cause| self.error(id, cause))?));
        }
        if children.is_empty() && mask.is_none() && parts.is_empty() {
            return Ok(vec![Step::Text(if members.is_empty() {
                "{}".into()
            } else {
                format!("{{ {} }}", joined(&members))
            })]);
        }

        let line = |depth: usize| format!("\n{}", "  ".repeat(depth.min(DEEPEST_INDENT)));
        let mut steps = vec![Step::Text("{".to_owned())];
        let start = |steps: &mut Vec<Step>, text: String| {
            steps.push(Step::Text(format!("{}{}{text}", if steps.len() > 1 { "," } else { "" }, line(depth + 1))));
        };
        if !members.is_empty() {
            start(&mut steps, joined(&members));
        }
        if let Some((mask, _)) = mask {
            start(&mut steps, "\"mask\": ".to_owned());
            steps.push(Step::Node(mask, depth + 1));
        }
        for (name, part, members) in parts {
            start(&mut steps, format!("{}: ", quoted(name)));
            steps.push(Step::Object(part, members, Vec::new(), depth + 1));
        }
        if !children.is_empty() {
            start(&mut steps, "\"children\": [".to_owned());
            for (index, child) in children.into_iter().enumerate() {
                steps.push(Step::Text(format!("{}{}", if index > 0 { "," } else { "" }, line(depth + 2))));
                steps.push(Step::Node(child, depth + 2));
            }
            steps.push(Step::Text(line(depth + 1) + "]"));
        }
        steps.push(Step::Text(line(depth) + "}"));
        Ok(steps)
    }

    /// The children to write, in order. Nothing else may hang under the node but its parts.
    fn children(&self, node: &NodeRef<'_>, saved_parts: &[NodeId]) -> Result<Vec<NodeId>, SaveError> {
        let is_part = |id: &NodeId| self.scene.node(*id).is_part();
        let (mut hidden, children): (Vec<_>, Vec<_>) = node.children_by_arrival().into_iter().partition(is_part);
        while let Some(id) = hidden.pop() {
            if !is_part(&id) {
                return Err(self.error(id, format!("it is inside a part that a {} makes itself", node.type_name())));
            } else if !saved_parts.contains(&id) {
                hidden.extend(self.scene.node(id).children());
            }
        }
        let mut drawn = children.clone();
        drawn.sort_by_key(|&child| self.scene.node(child).z_order());
        if !node.children().into_iter().filter(|id| !is_part(id)).eq(drawn) {
            let cause = "children of one z-order draw in another order than they flow; give them z-orders that differ";
            return Err(self.error(node.handle(), cause));
        }
        Ok(children)
    }

    fn error(&self, id: NodeId, cause: impl std::fmt::Display) -> SaveError {
        let node = self.scene.node(id);
        let named_above = || node.ancestors().find_map(|above| self.scene.node(above).name());
        let which = match node.name() {
            Some(name) => format!(" {name:?}"),
            None => named_above().map(|name| format!(" in {name:?}")).unwrap_or_default(),
        };
        SaveError { node: Some(id), cause: format!("cannot save the {}{which}: {cause}", node.type_name()) }
    }
}
