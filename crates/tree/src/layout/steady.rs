//! Nodes that go where their parent takes them, but do not turn or scale with it.

use glam::{DAffine2, DMat2, DVec2};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{NodeId, NodeMut, Scene, arena::Key, slot::Flags};

#[derive(Default)]
pub(super) struct Steady {
    /// Each such node, and the ancestor in whose space it keeps its size.
    frames: FxHashMap<NodeId, NodeId>,
    /// The nodes between them.
    between: FxHashSet<Key>,
    /// Those that are new or have a new parent.
    due: Vec<NodeId>,
    all_due: bool,
}

impl<T: ?Sized> NodeMut<'_, T> {
    /// Makes it follow its point of its parent, but stay as large and as upright as if it were a child of `ancestor`,
    /// like a label on a map. With [`Scene::ROOT`] it keeps its size on screen. This takes over its
    /// [extra transform](NodeMut::set_transform); its own rotation and scale still count.
    ///
    /// Panning does no work for such nodes, and zooming gives each a new transform and paints none.
    #[doc(alias("billboard", "ItemIgnoresTransformations"))]
    pub fn keep_size_in(&mut self, ancestor: impl Into<NodeId>) -> &mut Self {
        let id = self.handle().id();
        let steady = &mut self.scene.layouts.steady;
        steady.frames.insert(id, ancestor.into());
        steady.due.push(id);
        self.scene.mark(self.key, Flags::NEEDS_PLACING);
        self
    }

    /// Undoes [`NodeMut::keep_size_in`].
    pub fn stop_keeping_size(&mut self) -> &mut Self {
        let id = self.handle().id();
        if self.scene.layouts.steady.frames.remove(&id).is_some() {
            self.set_transform(DAffine2::IDENTITY);
        }
        self
    }
}

impl<T: ?Sized> crate::NodeRef<'_, T> {
    /// The ancestor in which it [keeps its size](NodeMut::keep_size_in).
    pub fn keeps_size_in(&self) -> Option<NodeId> {
        self.scene.layouts.steady.frames.get(&self.handle().id()).copied()
    }
}

impl Scene {
    /// Called when a node has been turned, scaled or flipped, or has a new parent.
    #[inline]
    pub(crate) fn turned(&mut self, key: Key) {
        let steady = &mut self.layouts.steady;
        if !steady.frames.is_empty() {
            let id = self.nodes.id(key);
            steady.all_due |= steady.between.contains(&key);
            steady.due.extend(steady.frames.contains_key(&id).then_some(id));
        }
    }

    /// Called when a node is destroyed.
    #[inline]
    pub(crate) fn forget_steady(&mut self, key: Key) {
        if !self.layouts.steady.frames.is_empty() {
            self.layouts.steady.frames.remove(&self.nodes.id(key));
        }
    }

    /// Gives each node that keeps its size, and needs it, the transform that undoes its ancestors'.
    #[inline]
    pub(crate) fn steady_nodes(&mut self) {
        if self.layouts.steady.all_due || !self.layouts.steady.due.is_empty() {
            self.steady_due_nodes();
        }
    }

    fn steady_due_nodes(&mut self) {
        let Steady { frames, between, due, all_due } = &mut self.layouts.steady;
        let mut due: Vec<_> = due.drain(..).filter_map(|id| Some((id, *frames.get(&id)?))).collect();
        if std::mem::take(all_due) {
            between.clear();
            due = frames.iter().map(|(&id, &frame)| (id, frame)).collect();
        }
        // One may be inside another, so the outer goes first.
        due.sort_unstable_by_key(|(id, _)| (self.nodes[id.index].depth, id.index));
        let mut last = None;
        for (id, frame) in due {
            let place = (self.nodes[id.index].parent(), frame);
            let undo = match last {
                Some((last_place, undo)) if last_place == place => undo,
                _ => self.undoing(id.index, frame),
            };
            last = Some((place, undo));
            if undo.is_finite() && self.nodes[id.index].placement.edit_rare(|rare| rare.transform.matrix2 = undo) {
                self.mark(id.index, Flags::NEEDS_PLACING | Flags::MOVED);
                self.layouts.steady.all_due |= self.layouts.steady.between.contains(&id.index);
            }
        }
    }

    /// What undoes the turns and scales between a node and `frame`, or the top of its tree if that is no ancestor.
    fn undoing(&mut self, key: Key, frame: NodeId) -> DMat2 {
        let (mut linear, mut flipped) = (DMat2::IDENTITY, false);
        for above in self.nodes.ancestry(key).skip(1).take_while(|&above| self.nodes.id(above) != frame) {
            self.layouts.steady.between.insert(above);
            linear = self.nodes[above].linear() * linear;
            flipped ^= self.nodes[above].has(Flags::FLIPPED);
        }
        // A change of y axis stays, as the node's placement is read along its parent's.
        linear.inverse() * DMat2::from_diagonal(DVec2::new(1.0, if flipped { -1.0 } else { 1.0 }))
    }
}
