//! Reading a node.

use std::{any::Any, marker::PhantomData, ops::Deref};

use thumbtack_paint::YAxis;

use crate::{
    Clip, Effects, Handle, Node, NodeId, Placement, Scene,
    arena::Key,
    drawing::Order,
    slot::{Flags, Slot},
};

/// A node, to read what is stored about it. It derefs to the node's own type.
///
/// Geometry that may need a layout first, such as the size or frame, is on [`NodeMut`](crate::NodeMut).
pub struct NodeRef<'a, T: ?Sized = dyn Node> {
    pub(crate) scene: &'a Scene,
    pub(crate) key: Key,
    node_type: PhantomData<&'a T>,
}

pub(crate) const LENT: &str = "a node was reached through its handle while its own method was running; use `self`";

impl<'a, T: ?Sized> NodeRef<'a, T> {
    #[inline]
    pub(crate) fn new(scene: &'a Scene, key: Key) -> Self {
        Self { scene, key, node_type: PhantomData }
    }

    #[inline]
    pub(crate) fn slot(&self) -> &'a Slot {
        &self.scene.nodes[self.key]
    }

    /// Its handle.
    #[inline]
    pub fn handle(&self) -> Handle<T> {
        Handle::new(self.key, self.scene.nodes.id(self.key).stamp)
    }

    /// Its name, if it has one.
    pub fn name(&self) -> Option<&'a str> {
        self.slot().extras.as_ref()?.name.as_deref()
    }

    /// The name of its type.
    pub fn type_name(&self) -> &'static str {
        self.slot().node.type_name()
    }

    /// Its parent. The root and detached nodes have none.
    pub fn parent(&self) -> Option<NodeId> {
        self.slot().parent().map(|parent| self.scene.nodes.id(parent))
    }

    /// Its parent, then that one's, and so on.
    pub fn ancestors(&self) -> impl Iterator<Item = NodeId> + use<'a, T> {
        let nodes = &self.scene.nodes;
        nodes.ancestry(self.key).skip(1).map(|key| nodes.id(key))
    }

    /// Whether it is under the root.
    pub fn is_attached(&self) -> bool {
        self.scene.is_attached(self.key)
    }

    /// Its children, back to front. The list is a copy, so the scene can change while you go through it.
    pub fn children(&self) -> Vec<NodeId> {
        let entries = self.slot().children.iter().flat_map(|children| children.entries());
        let mut children: Vec<_> = entries.filter(|entry| entry.order() != Order::MASK).collect();
        children.sort_by_key(|entry| entry.order());
        children.into_iter().map(|entry| entry.id).collect()
    }

    /// It and all its descendants: each parent, then its children back to front.
    pub fn subtree(&self) -> impl Iterator<Item = NodeId> + use<'a, T> {
        let (scene, mut waiting) = (self.scene, vec![self.handle().id()]);
        std::iter::from_fn(move || {
            let node = waiting.pop()?;
            waiting.extend(scene.node(node).children().into_iter().rev());
            Some(node)
        })
    }

    /// The first node of its [subtree](NodeRef::subtree) that has this name.
    #[doc(alias = "getChildByName")]
    pub fn find(&self, name: &str) -> Option<NodeId> {
        self.subtree().find(|&node| self.scene.node(node).name() == Some(name))
    }

    /// The numbers that put it in its parent.
    #[inline]
    pub fn placement(&self) -> &'a Placement {
        &self.slot().placement
    }

    /// Its y axis, whether chosen or inherited.
    pub fn y_axis(&self) -> YAxis {
        self.slot().y_axis()
    }

    /// The y axis that it chose, unless it inherits one.
    pub fn own_y_axis(&self) -> Option<YAxis> {
        self.slot().has(Flags::OWN_AXIS).then(|| self.y_axis())
    }

    /// Whether another node made it in [`Node::added`] or [`Node::layout`], as a scroll view makes its bars. A scene
    /// file leaves such parts to their makers.
    pub fn is_part(&self) -> bool {
        self.slot().has(Flags::PART)
    }

    /// Whether its position is [a scroll offset](crate::NodeMut::set_scrolls).
    pub fn scrolls(&self) -> bool {
        self.slot().has(Flags::SCROLLS)
    }

    /// Its z-order.
    pub fn z_order(&self) -> i32 {
        self.slot().z_order
    }

    /// Whether it is not hidden itself. An ancestor may still hide it.
    pub fn is_visible(&self) -> bool {
        !self.slot().has(Flags::HIDDEN)
    }

    /// Whether it lets its subtree snap to pixels.
    pub fn snaps_to_pixels(&self) -> bool {
        !self.slot().has(Flags::NO_SNAP)
    }

    /// Its clip.
    pub fn clip(&self) -> Option<&'a Clip> {
        self.slot().clip()
    }

    /// Its opacity, mask, blur and the like.
    pub fn effects(&self) -> &'a Effects {
        self.slot().effects()
    }
}

impl<'a, T: Node> NodeRef<'a, T> {
    /// The node's own value, for as long as the scene is borrowed.
    ///
    /// # Panics
    /// If one of the node's own methods is running, since that method has the value as `self`. So does
    /// dereferencing.
    #[inline]
    pub fn contents(&self) -> &'a T {
        (&*self.slot().node as &dyn Any).downcast_ref().expect(LENT)
    }
}

impl<T: Node> Deref for NodeRef<'_, T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        self.contents()
    }
}
