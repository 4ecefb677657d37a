//! How one node is described.

use std::{
    collections::{BTreeMap, btree_map::Entry},
    ops::{Deref, DerefMut},
};

use accesskit::{Action, Affine, Role};
use glam::DAffine2;
use thumbtack_paint::Rect;

use crate::{
    Clicked, NodeId, Scene, SecondaryClicked,
    arena::{Key, ROOT},
    slot::Flags,
};

/// All that a reader is told of one node, except for its real children.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Description {
    pub node: accesskit::Node,
    pub parts: BTreeMap<u32, accesskit::Node>,
    pub hides_children: bool,
}

impl Description {
    /// Whether it is worth a place in the tree even with no children.
    pub fn has_meaning(&self) -> bool {
        self.node.role() != Role::GenericContainer || !self.parts.is_empty()
    }
}

/// What [`Node::accessibility`](crate::Node::accessibility) fills in. It derefs to an [`accesskit::Node`].
///
/// The scene adds the bounds, the transform, the children, and whether the node is disabled or can take the focus.
/// Do not set the children yourself: add [parts](AccessContext::add_part).
pub struct AccessContext<'a> {
    scene: &'a Scene,
    id: NodeId,
    description: Description,
}

impl<'a> AccessContext<'a> {
    /// The node being described.
    pub fn id(&self) -> NodeId {
        self.id
    }

    /// Its rectangle, in its own space.
    pub fn bounds(&self) -> Rect {
        self.scene.nodes[self.id.index].bounds()
    }

    /// The scene. A change to another node does not describe this one again.
    pub fn scene(&self) -> &'a Scene {
        self.scene
    }

    /// Leaves the node's descendants out, because its own description already says what they show.
    pub fn hide_children(&mut self) {
        self.description.hides_children = true;
    }

    /// Adds a virtual child, for one of several things that the node paints itself, and returns it to fill in.
    /// `part` is any number that stays with that thing; it comes back in [`AccessAction`](crate::AccessAction).
    /// `bounds` is in the node's own space. A number that is already in use returns that part as it is.
    pub fn add_part(&mut self, part: u32, role: Role, bounds: impl Into<Rect>) -> &mut accesskit::Node {
        self.add_part_under(None, part, role, bounds)
    }

    /// Like [`AccessContext::add_part`], but under a part that was added before, as a cell is under its row.
    pub fn add_part_under(
        &mut self,
        parent: impl Into<Option<u32>>,
        part: u32,
        role: Role,
        bounds: impl Into<Rect>,
    ) -> &mut accesskit::Node {
        let Description { node, parts, .. } = &mut self.description;
        if !parts.contains_key(&part) {
            let parent = parent.into().and_then(|parent| parts.get_mut(&parent));
            parent.unwrap_or(node).push_child(self.id.access_part_id(part));
        }
        match parts.entry(part) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(free) => {
                let node = free.insert(accesskit::Node::new(role));
                node.set_bounds(to_access_rect(bounds.into()));
                node
            }
        }
    }

    /// Says which part the keyboard is on while the node has the focus.
    pub fn set_active_part(&mut self, part: u32) {
        self.description.node.set_active_descendant(self.id.access_part_id(part));
    }
}

impl Deref for AccessContext<'_> {
    type Target = accesskit::Node;

    fn deref(&self) -> &accesskit::Node {
        &self.description.node
    }
}

impl DerefMut for AccessContext<'_> {
    fn deref_mut(&mut self) -> &mut accesskit::Node {
        &mut self.description.node
    }
}

fn to_access_rect(rect: Rect) -> accesskit::Rect {
    accesskit::Rect::new(rect.min.x, rect.min.y, rect.max.x, rect.max.y)
}

impl Scene {
    /// What the node says of itself, and what the app says of it. It costs decoration no allocation.
    pub(super) fn describe(&self, key: Key) -> Description {
        let slot = &self.nodes[key];
        let node = accesskit::Node::new(if key == ROOT { Role::Window } else { Role::GenericContainer });
        let description = Description { node, ..Description::default() };
        let mut cx = AccessContext { scene: self, id: self.nodes.id(key), description };
        slot.node.accessibility(&mut cx);
        if let Some(overrides) = slot.extras.as_ref().and_then(|extras| extras.accessible.as_ref()) {
            overrides.apply(&mut cx);
        }
        let is_named = cx.label().is_some() || cx.description().is_some() || !cx.labelled_by().is_empty();
        match (cx.role(), is_named || slot.has(Flags::FOCUSABLE) || key == ROOT) {
            (Role::GenericContainer, true) => cx.set_role(Role::Group),
            (Role::Image, false) => cx.set_role(Role::GenericContainer),
            _ => {}
        }
        cx.description
    }

    /// Adds what the scene knows of every node.
    pub(super) fn complete(&self, key: Key, description: &mut Description, scale_factor: f64) {
        let (slot, id, node) = (&self.nodes[key], self.nodes.id(key), &mut description.node);
        let scale = DAffine2::from_scale([if key == ROOT { scale_factor } else { 1.0 }; 2].into());
        let transform = scale * slot.to_parent();
        if transform != DAffine2::IDENTITY {
            node.set_transform(Affine::new(transform.to_cols_array()));
        }
        node.set_bounds(to_access_rect(slot.bounds()));
        if node.role() != Role::GenericContainer {
            if slot.clip().is_some() {
                node.set_clips_children();
            }
            if let Some(name) = self.node(id).name() {
                node.set_author_id(name);
            }
            let offers = [
                (Action::Focus, slot.has(Flags::FOCUSABLE)),
                (Action::Click, self.has_handler::<Clicked>(id)),
                (Action::ShowContextMenu, self.has_handler::<SecondaryClicked>(id)),
            ];
            offers.into_iter().filter(|offer| offer.1).for_each(|offer| node.add_action(offer.0));
        }
        for node in std::iter::once(node).chain(description.parts.values_mut()) {
            if slot.has(Flags::DISABLED) || node.is_disabled() {
                node.set_disabled();
                node.clear_actions();
            }
            node.add_action(Action::ScrollIntoView);
        }
    }
}
