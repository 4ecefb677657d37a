//! Adding, removing and moving nodes in the tree.

use glam::DAffine2;
use thumbtack_paint::Rect;

use crate::{
    EnabledChanged, Node, NodeId, NodeMut, Scene,
    arena::{Key, ROOT},
    drawing::{ChangeKind, Order},
    slot::{Flags, Slot},
};

/// Why a node could not be given a new parent. The tree is left as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReparentError {
    /// The node or the parent was removed.
    #[error("the node or its new parent was removed, or belongs to another scene")]
    Dead,
    /// The node is the root, or the parent is the node or one of its descendants.
    #[error("a node cannot go under itself or its own descendant, and the root cannot go under anything")]
    Cycle,
    /// The parent is scaled to nothing, so no placement under it has the node's pose.
    #[error("the new parent is scaled to nothing, so the node cannot keep its pose under it")]
    Collapsed,
}

impl Scene {
    /// Adds a node in front of `parent`'s other children of z-order 0.
    ///
    /// # Panics
    /// If `parent` was removed.
    #[track_caller]
    #[inline]
    pub fn add<T: Node>(&mut self, parent: impl Into<NodeId>, node: T) -> NodeMut<'_, T> {
        let parent = self.live_key(parent.into());
        let key = self.insert(node);
        self.link(key, parent, None);
        self.introduce(key)
    }

    /// Adds a node with no parent. It shows once it is given one with [`Scene::reparent`].
    pub fn add_detached<T: Node>(&mut self, node: T) -> NodeMut<'_, T> {
        let key = self.insert(node);
        self.inherit(key);
        self.introduce(key)
    }

    #[inline]
    fn introduce<T>(&mut self, key: Key) -> NodeMut<'_, T> {
        let id = self.nodes.id(key);
        self.mark(key, Flags::FOR_LAYOUT_PASS | Flags::NEEDS_PAINT);
        self.restyle(key);
        let was_in_added = std::mem::replace(&mut self.in_added, true);
        self.nodes[key].flags.set(Flags::PART, was_in_added || self.in_layout);
        self.lend(key, |node, scene| node.added(id, scene));
        self.in_added = was_in_added;
        NodeMut::new(self, key)
    }

    #[inline]
    fn insert<T: Node>(&mut self, node: T) -> Key {
        let key = self.nodes.insert(Slot::new(node));
        if self.nodes[key].has(Flags::FOCUSABLE) {
            self.input.focus.focusable.insert(self.nodes.id(key));
        }
        key
    }

    /// Destroys a node and its descendants. It does nothing to a node that is already gone, and only empties
    /// the root.
    pub fn remove(&mut self, node: impl Into<NodeId>) {
        let Some(key) = self.nodes.key(node.into()) else { return };
        if key == ROOT {
            return self.remove_children(Self::ROOT);
        }
        self.unlink(key);
        let mut doomed = vec![key];
        while let Some(key) = doomed.pop() {
            self.rename(key, None);
            self.forget_steady(key);
            self.themes.forget(key);
            self.hairlines.remove(&self.nodes[key].display_list);
            if self.nodes[key].has(Flags::FOCUSABLE) {
                self.input.focus.focusable.remove(&self.nodes.id(key));
            }
            doomed.extend(self.nodes.remove(key).child_keys());
        }
        self.release_unreachable();
    }

    /// Destroys all of a node's children.
    pub fn remove_children(&mut self, parent: impl Into<NodeId>) {
        for child in self.get(parent.into()).into_iter().flat_map(|parent| parent.children()).collect::<Vec<_>>() {
            self.remove(child);
        }
    }

    /// Takes a node out of the tree but keeps it and its descendants, to attach again with [`Scene::reparent`].
    #[doc(alias("removeFromParent", "removeFromSuperlayer"))]
    pub fn detach(&mut self, node: impl Into<NodeId>) {
        if let Some(key) = self.nodes.key(node.into()) {
            self.unlink(key);
            self.inherit(key);
            self.release_unreachable();
        }
    }

    /// Moves a node under `parent`, last among its equals in z-order. It keeps its placement, so it moves with
    /// its new parent's space.
    #[doc(alias("addChild", "addSublayer", "SetParent"))]
    pub fn reparent(&mut self, node: impl Into<NodeId>, parent: impl Into<NodeId>) -> Result<(), ReparentError> {
        let (key, parent) = self.check_reparent(node.into(), parent.into())?;
        if !self.in_added && !self.in_layout {
            self.nodes[key].flags -= Flags::PART;
        }
        self.unlink(key);
        self.link(key, parent, None);
        self.release_unreachable();
        Ok(())
    }

    /// Like [`Scene::reparent`], but changes the placement so that the node stays where it is on screen, at
    /// the same size.
    #[doc(alias = "worldPositionStays")]
    pub fn reparent_keeping_pose(
        &mut self,
        node: impl Into<NodeId>,
        parent: impl Into<NodeId>,
    ) -> Result<(), ReparentError> {
        let (node, parent) = (node.into(), parent.into());
        self.check_reparent(node, parent)?;
        let to_parent: DAffine2 = self.transform_between(node, parent).ok_or(ReparentError::Collapsed)?;
        let (size, y_axis) = (self.node_mut(node).size(), self.node(node).y_axis());
        self.reparent(node, parent)?;
        let mut node = self.node_mut(node);
        if node.read().y_axis() != y_axis {
            node.set_y_axis(y_axis);
        }
        node.take_pose(size, to_parent);
        Ok(())
    }

    pub(crate) fn check_reparent(&self, node: NodeId, parent: NodeId) -> Result<(Key, Key), ReparentError> {
        let (key, parent) = self.nodes.key(node).zip(self.nodes.key(parent)).ok_or(ReparentError::Dead)?;
        let depth = self.nodes[key].depth;
        let mut may_be_node = self.nodes.ancestry(parent).take_while(|&above| self.nodes[above].depth >= depth);
        if key == ROOT || may_be_node.any(|above| above == key) { Err(ReparentError::Cycle) } else { Ok((key, parent)) }
    }

    /// Puts a parentless node under `parent`: at `order`, or else last among its equals.
    #[inline]
    pub(crate) fn link(&mut self, key: Key, parent: Key, order: Option<Order>) {
        self.arrivals += 1;
        let order = order.unwrap_or(Order { z_order: self.nodes[key].z_order, arrival: self.arrivals });
        let id = self.nodes.id(key);
        self.nodes[key].entry = self.nodes[parent].children.get_or_insert_default().push(id, order);
        self.nodes[key].parent_key = parent;
        self.inherit(key);
        self.mark(key, Flags::RESHAPED);
        self.mark(parent, Flags::NEEDS_LAYOUT);
        self.joined_layout(key, parent, order.arrival);
    }

    pub(crate) fn unlink(&mut self, key: Key) {
        let Some(entry) = self.entry(key) else { return };
        let was_mask = entry.order() == Order::MASK;
        self.record(key, ChangeKind::Left, entry.reach, Rect::NOTHING);
        let (index, Some(parent)) = (self.nodes[key].entry, self.nodes[key].take_parent()) else { return };
        if let Some(moved) = self.nodes[parent].children.as_mut().and_then(|children| children.remove(index)) {
            self.nodes[moved.index].entry = index;
        }
        self.mark(parent, Flags::NEEDS_LAYOUT | Flags::NEEDS_REACH);
        self.left_layout(key, parent);
        if was_mask {
            self.nodes[parent].extras_mut().effects.mask = None;
            self.mark(parent, Flags::RESHAPED);
        }
    }

    /// Passes depth, y axis, theme and being disabled from the node's parent down, as far as they make a difference.
    pub(crate) fn inherit(&mut self, top: Key) {
        let (mut next, mut waiting) = (Some(top), Vec::new());
        while let Some(key) = next {
            let restyled = self.themes.inherit(key, self.nodes[key].parent());
            let parent = self.nodes[key].parent().map(|parent| &self.nodes[parent]);
            let (depth, parent_up) = parent.map_or((0, false), |parent| (parent.depth + 1, parent.has(Flags::Y_UP)));
            let parent_disabled = parent.is_some_and(|parent| parent.has(Flags::DISABLED));
            let slot = &mut self.nodes[key];
            let (old_flags, sank) = (slot.flags, depth > slot.depth);
            slot.depth = depth;
            if !slot.has(Flags::OWN_AXIS) {
                slot.flags.set(Flags::Y_UP, parent_up);
            }
            slot.flags.set(Flags::FLIPPED, slot.has(Flags::Y_UP) != parent_up);
            let turned = slot.flags != old_flags;
            let disabled = parent_disabled || slot.has(Flags::OWN_DISABLED);
            let switched = disabled != slot.has(Flags::DISABLED);
            slot.flags.set(Flags::DISABLED, disabled);
            if sank || turned || restyled || switched || key == top && slot.has(Flags::OWN_AXIS) {
                waiting.extend(slot.child_keys());
            }
            // Work that was queued at the old depth would run out of order.
            let pending = slot.flags & (Flags::FOR_LAYOUT_PASS | Flags::FOR_PAINT_PASS);
            slot.flags -= pending;
            let for_turning = if turned { Flags::NEEDS_PAINT | Flags::RESHAPED } else { Flags::empty() };
            self.mark(key, pending | for_turning | Flags::NEEDS_PLACING);
            self.turned(key);
            if restyled {
                self.restyle(key);
            }
            if switched {
                self.notify(vec![self.nodes.id(key)], EnabledChanged(!disabled));
            }
            next = waiting.pop();
        }
    }

    pub(crate) fn rename(&mut self, key: Key, name: Option<&str>) {
        self.redescribe(key);
        let stamp = self.nodes.id(key).stamp.get();
        if let Some(old) = self.nodes[key].extras.as_mut().and_then(|extras| extras.name.take()) {
            self.names.remove(&(old, stamp, key));
        }
        if let Some(name) = name.map(std::sync::Arc::<str>::from) {
            self.names.insert((name.clone(), stamp, key));
            self.nodes[key].extras_mut().name = Some(name);
        }
    }

    /// What the node's parent keeps about it.
    #[inline]
    pub(crate) fn entry(&self, key: Key) -> Option<&crate::children::Entry> {
        let slot = &self.nodes[key];
        self.nodes[slot.parent()?].children.as_ref()?.entries().get(slot.entry as usize)
    }
}
