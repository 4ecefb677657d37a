//! The scene and how its nodes are reached.

mod convert;
mod structure;

use std::{any::Any, collections::BTreeSet, fmt, sync::Arc};

pub(crate) use convert::invert;
use glam::DVec2;
pub use structure::ReparentError;
use thumbtack_paint::{AnyColor, Color};

use crate::{
    Anchors, Group, Handle, Node, NodeId, NodeMut, NodeRef, Problem,
    animation::Animator,
    arena::{Arena, Key, ROOT, ROOT_STAMP},
    clipboard::Clipboards,
    clock::Clock,
    drawing::Journal,
    input::InputState,
    passes::{queue::DepthQueue, watch::Watch},
    problems::Problems,
    slot::{Flags, Slot},
    theming::Themes,
};

/// A tree of nodes in a y-down box, which is the window or the image that it is drawn to.
///
/// Geometry is `f64`, in logical pixels. A scene holds no GPU resource, so any renderer can draw it.
pub struct Scene {
    pub(crate) nodes: Arena,
    size: DVec2,
    pub(crate) background: AnyColor,
    pub(crate) themes: Themes,
    /// Name, then stamp, so that the oldest node of a name comes first.
    pub(crate) names: BTreeSet<(Arc<str>, u32, Key)>,
    arrivals: u64,
    pub(crate) layout_queue: DepthQueue,
    pub(crate) paint_queue: DepthQueue,
    pub(crate) in_layout: bool,
    /// Whether some node's [`Node::added`] is running.
    in_added: bool,
    pub(crate) layouts: crate::layout::Layouts,
    pub(crate) watches: Vec<Watch>,
    pub(crate) hairlines: crate::hairlines::Hairlines,
    pub(crate) widest_hit_margin: f64,
    pub(crate) journal: Journal,
    pub(crate) input: InputState,
    pub(crate) clipboards: Clipboards,
    pub(crate) clock: Clock,
    pub(crate) animator: Animator,
    pub(crate) followers: crate::accessibility::Followers,
    problems: Problems,
}

impl Scene {
    /// The group at the top of every scene. It fills the scene's box.
    pub const ROOT: Handle<Group> = Handle::new(ROOT, ROOT_STAMP);

    /// An empty scene of this size, with a transparent background.
    pub fn new(size: impl Into<DVec2>) -> Self {
        let mut scene = Self {
            nodes: Arena::with_root(Slot::new(Group)),
            size: DVec2::ZERO,
            background: Color::TRANSPARENT.into(),
            themes: Themes::default(),
            names: BTreeSet::new(),
            arrivals: 0,
            layout_queue: DepthQueue::default(),
            paint_queue: DepthQueue::default(),
            in_layout: false,
            in_added: false,
            layouts: Default::default(),
            watches: Vec::new(),
            hairlines: Default::default(),
            widest_hit_margin: 0.0,
            journal: Journal::default(),
            input: InputState::default(),
            clipboards: Clipboards::default(),
            clock: Clock::default(),
            animator: Animator::default(),
            followers: Vec::new(),
            problems: Problems::default(),
        };
        scene.node_mut(Self::ROOT).set_anchors(Anchors::STRETCH);
        scene.set_size(size);
        scene
    }

    /// The size of the scene's box.
    pub fn size(&self) -> DVec2 {
        self.size
    }

    /// Resizes the scene's box. A window does this for you.
    pub fn set_size(&mut self, size: impl Into<DVec2>) {
        let size = size.into();
        if !size.is_finite() {
            self.report(Self::ROOT, "a scene size with a NaN or an infinity in it was ignored");
        } else if size != self.size {
            self.size = size;
            self.mark(ROOT, Flags::NEEDS_PLACING);
        }
    }

    /// The colour behind everything.
    pub fn background(&self) -> Color {
        self.background.resolve(self.themes.of(ROOT))
    }

    /// Sets the colour behind everything, which may be a [`Token`](thumbtack_paint::Token).
    pub fn set_background(&mut self, color: impl Into<AnyColor>) {
        let color = color.into();
        if std::mem::replace(&mut self.background, color) != color {
            self.mark(ROOT, Flags::RECOMPOSED);
        }
    }

    /// How many nodes are alive, the root and detached ones included.
    pub fn node_count(&self) -> usize {
        self.nodes.len()
    }

    /// Whether the handle names a live node of this scene, attached or not.
    pub fn contains(&self, node: impl Into<NodeId>) -> bool {
        self.nodes.key(node.into()).is_some()
    }

    /// The node, to read, or `None` if it was removed.
    #[inline]
    pub fn get<T: ?Sized>(&self, node: Handle<T>) -> Option<NodeRef<'_, T>> {
        Some(NodeRef::new(self, self.nodes.key(node)?))
    }

    /// The node, to change or to read its geometry, or `None` if it was removed.
    #[inline]
    pub fn get_mut<T: ?Sized>(&mut self, node: Handle<T>) -> Option<NodeMut<'_, T>> {
        self.nodes.key(node).map(|key| NodeMut::new(self, key))
    }

    /// The node, to read.
    ///
    /// # Panics
    /// If it was removed. [`Scene::get`] does not.
    #[track_caller]
    #[inline]
    pub fn node<T: ?Sized>(&self, node: Handle<T>) -> NodeRef<'_, T> {
        NodeRef::new(self, self.live_key(node))
    }

    /// The node, to change or to read its geometry.
    ///
    /// # Panics
    /// If it was removed. [`Scene::get_mut`] does not.
    #[track_caller]
    #[inline]
    pub fn node_mut<T: ?Sized>(&mut self, node: Handle<T>) -> NodeMut<'_, T> {
        let key = self.live_key(node);
        NodeMut::new(self, key)
    }

    /// The node's typed handle, if it is alive and a `T`.
    pub fn typed<T: Node>(&self, node: NodeId) -> Option<Handle<T>> {
        let value: &dyn Any = &*self.nodes[self.nodes.key(node)?].node;
        value.is::<T>().then_some(Handle::new(node.index, node.stamp))
    }

    /// Every node under the root that has this name, oldest first.
    pub fn find_all<'a>(&'a self, name: &str) -> impl Iterator<Item = NodeId> + use<'a> {
        let name = Arc::<str>::from(name);
        let named = self.names.range((name.clone(), 0, 0)..=(name, u32::MAX, Key::MAX)).map(|entry| entry.2);
        named.filter(|&key| self.is_attached(key)).map(|key| self.nodes.id(key))
    }

    /// The oldest node under the root that has this name.
    pub fn find(&self, name: &str) -> Option<NodeId> {
        self.find_all(name).next()
    }

    /// The oldest node under the root that has this name and type.
    pub fn find_as<T: Node>(&self, name: &str) -> Option<Handle<T>> {
        self.find_all(name).find_map(|node| self.typed(node))
    }

    /// Notes a fault of one node that the scene goes on without. Each is logged once, as a `tracing` warning,
    /// and kept for [`Scene::take_problems`].
    pub fn report(&mut self, node: impl Into<NodeId>, cause: impl fmt::Display) {
        let Some(node) = self.get(node.into()) else { return };
        let message = match node.name() {
            Some(name) => format!("{} {name:?}: {cause}", node.type_name()),
            None => format!("{}: {cause}", node.type_name()),
        };
        self.problems.add(Problem { node: node.handle(), message });
    }

    /// The problems reported since the last call, up to 1,024.
    pub fn take_problems(&mut self) -> Vec<Problem> {
        std::mem::take(&mut self.problems.waiting)
    }

    #[track_caller]
    #[inline]
    pub(crate) fn live_key<T: ?Sized>(&self, node: Handle<T>) -> Key {
        let Some(key) = self.nodes.key(node) else {
            panic!("{node:?} was removed or belongs to another scene; use `Scene::get` or `get_mut` to check")
        };
        key
    }

    pub(crate) fn is_attached(&self, key: Key) -> bool {
        self.nodes.ancestry(key).last() == Some(ROOT)
    }

    /// The size that the node's anchors are fractions of, as of the last layout.
    #[inline]
    pub(crate) fn parent_size(&self, key: Key) -> DVec2 {
        match self.nodes[key].parent() {
            Some(parent) => self.nodes[parent].size,
            None if key == ROOT => self.size,
            None => DVec2::ZERO,
        }
    }

    /// Gives a node work for the passes to do.
    #[inline]
    pub(crate) fn mark(&mut self, key: Key, work: Flags) {
        let slot = &mut self.nodes[key];
        if work.intersects(Flags::FOR_LAYOUT_PASS) && !slot.has(Flags::FOR_LAYOUT_PASS) {
            self.layout_queue.push(slot.depth, key);
        }
        if work.intersects(Flags::FOR_PAINT_PASS) && !slot.has(Flags::FOR_PAINT_PASS) {
            self.paint_queue.push(slot.depth, key);
        }
        slot.flags |= work;
        if work.contains(Flags::NEEDS_MEASURE) && slot.has(Flags::HAS_LAYOUT) {
            self.doubt_own_size(key);
        }
        self.redescribe(key);
    }

    /// Takes a node's value out while `call` runs, so that `call` can have the whole scene as well.
    pub(crate) fn lend<R>(&mut self, key: Key, call: impl FnOnce(&mut dyn Node, &mut Self) -> R) -> R {
        let id = self.nodes.id(key);
        let mut node = std::mem::replace(&mut self.nodes[key].node, Box::new(Lent));
        self.nodes[key].flags |= Flags::LENT;
        let result = call(&mut *node, self);
        if self.contains(id) {
            let slot = &mut self.nodes[key];
            let missed_pass = slot.has(Flags::MISSED_PASS);
            slot.node = node;
            slot.flags -= Flags::LENT | Flags::MISSED_PASS;
            if missed_pass {
                self.restyle(key);
                self.mark(key, Flags::VALUE_CHANGED);
            }
        }
        self.start_waiting_animations();
        result
    }
}

/// Stands in for a node whose own method is running.
struct Lent;

impl Node for Lent {}

impl fmt::Debug for Scene {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scene").field("size", &self.size).field("nodes", &self.node_count()).finish_non_exhaustive()
    }
}
