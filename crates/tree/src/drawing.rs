//! What a renderer reads from a scene. Apps and node types need none of this.

use std::sync::atomic::{AtomicU64, Ordering};

use glam::DAffine2;
use thumbtack_paint::{DisplayList, Rect, YAxis};

use crate::{
    Clip, Effects, NodeId, Scene,
    arena::{Key, ROOT},
    slot::{Flags, Slot},
};

/// With more changes than this, a renderer may as well start afresh, and a scene that is edited but not drawn stops
/// piling them up.
const CHANGE_LIMIT: usize = 1 << 17;

/// Where a node draws among its siblings: lower first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Order {
    pub(crate) z_order: i32,
    pub(crate) arrival: u64,
}

impl Order {
    /// Where the parent's own paint goes: after negative z-orders and before the rest.
    pub const OWN_PAINT: Self = Self { z_order: 0, arrival: 0 };
    /// Where the parent's mask goes: after everything.
    pub const MASK: Self = Self { z_order: i32::MAX, arrival: u64::MAX };
}

/// What happened to a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChangeKind {
    /// Its display list changed.
    Repainted,
    /// Only its transform changed.
    Moved,
    /// Its effects changed, and perhaps its transform, but not the picture that they apply to.
    Recomposed,
    /// It arrived, or its visibility, clip, mask or snapping changed.
    Reshaped,
    /// Its reach changed, through changes that have their own records.
    Grew,
    /// It left its parent, or its place in the order.
    Left,
}

/// One change to one node.
#[derive(Clone, Copy, Debug)]
pub struct Change {
    /// The node, which may be gone by now. A change to the root damages everything.
    pub node: NodeId,
    /// Its parent at the time.
    pub parent: NodeId,
    /// Its order at the time.
    pub order: Order,
    /// What happened.
    pub kind: ChangeKind,
    /// Where the picture may differ: in the node's own space if it was repainted, and else in the parent's.
    pub damage: Rect,
}

/// How much the passes did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Work {
    /// Nodes whose size or transform was worked out.
    pub nodes_laid_out: usize,
    /// Questions about a node's size that no kept answer met.
    pub nodes_measured: usize,
    /// Items that a container worked through, once for each time that it was measured or arranged.
    pub items_arranged: usize,
    /// Nodes whose `paint` ran.
    pub nodes_painted: usize,
}

/// A renderer's place in a scene's history.
#[derive(Debug, Default)]
pub struct Reader {
    edition: u64,
    changes: Vec<Change>,
}

impl Reader {
    /// Brings the scene up to date, and returns the work done since it was last read and what has changed since
    /// this reader last read it. The changes are `None` if anything may have: at first, and after another reader or
    /// another scene.
    pub fn read(&mut self, scene: &mut Scene) -> (Work, Option<&[Change]>) {
        static NEXT_EDITION: AtomicU64 = AtomicU64::new(1);
        scene.deliver_queued();
        scene.flush();
        scene.layouts.frames += 1;
        scene.hairlines.begin_frame();
        let journal = &mut scene.journal;
        let followed = journal.edition == Some(self.edition);
        self.edition = NEXT_EDITION.fetch_add(1, Ordering::Relaxed);
        journal.edition = Some(self.edition);
        self.changes.clear();
        std::mem::swap(&mut self.changes, &mut journal.changes);
        (std::mem::take(&mut journal.work), followed.then_some(&self.changes))
    }
}

/// The changes since the scene was last read.
#[derive(Default)]
pub(crate) struct Journal {
    /// `None` while no reader could use the changes, and so none are kept.
    edition: Option<u64>,
    changes: Vec<Change>,
    pub work: Work,
    observer: Option<NodeId>,
}

impl Scene {
    /// Whether anything has changed since a renderer last read the scene.
    pub fn has_changes(&self) -> bool {
        let idle = self.layout_queue.is_empty() && self.paint_queue.is_empty() && self.journal.changes.is_empty();
        !idle || self.input.has_queued() || self.journal.edition.is_none()
    }

    /// Chooses the one node that the renderer tells what each frame cost and redrew, until it is removed. Changes
    /// within its subtree are left out, so it can show what it is told.
    pub fn set_frame_observer(&mut self, node: impl Into<NodeId>) {
        self.journal.observer = Some(node.into());
    }

    /// The [frame observer](Scene::set_frame_observer), if there is one.
    pub fn frame_observer(&self) -> Option<NodeId> {
        self.journal.observer.filter(|&node| self.contains(node))
    }

    /// Makes the next frame draw everything.
    fn forget_changes(&mut self) {
        self.journal = Journal { work: self.journal.work, observer: self.journal.observer, ..Journal::default() };
    }

    /// Notes a change whose damage is `old` and `new`.
    #[inline]
    pub(crate) fn record(&mut self, key: Key, kind: ChangeKind, old: Rect, new: Rect) {
        if self.journal.edition.is_none() {
            return;
        }
        if key == ROOT {
            let (node, order) = (Self::ROOT.id(), Order::OWN_PAINT);
            if kind != ChangeKind::Grew {
                self.journal.changes.push(Change { node, parent: node, order, kind, damage: Rect::NOTHING });
            }
        }

        if self.journal.changes.len() >= CHANGE_LIMIT {
            return self.forget_changes();
        }
        let (Some(entry), Some(parent)) = (self.entry(key), self.nodes[key].parent()) else { return };
        let change = Change { node: entry.id, parent: self.nodes.id(parent), order: entry.order(), kind, damage: new };
        if old.overlaps(new) || old.is_nothing() || new.is_nothing() {
            self.journal.changes.push(Change { damage: old.union(new), ..change });
        } else {
            self.journal.changes.extend([Change { damage: old, ..change }, change]);
        }
    }
}

/// The farthest that any hairline of the scene reaches beyond [`DrawnNode::reach`], in logical pixels.
pub fn hairline_reach(scene: &Scene) -> f64 {
    scene.hairlines.reach_on_screen()
}

/// A node as of the last [`Reader::read`].
#[derive(Clone, Copy)]
pub struct DrawnNode<'a> {
    scene: &'a Scene,
    key: Key,
    slot: &'a Slot,
}

impl<'a> DrawnNode<'a> {
    /// The node, if it is alive.
    #[inline]
    pub fn get(scene: &'a Scene, node: NodeId) -> Option<Self> {
        scene.nodes.key(node).map(|key| Self { scene, key, slot: &scene.nodes[key] })
    }

    /// Another node of the same scene, if it is alive.
    #[inline]
    pub fn other(self, node: NodeId) -> Option<Self> {
        Self::get(self.scene, node)
    }

    /// Its id.
    #[inline]
    pub fn id(self) -> NodeId {
        self.scene.nodes.id(self.key)
    }

    /// Its parent.
    #[inline]
    pub fn parent(self) -> Option<Self> {
        self.slot.parent().map(|key| Self { key, slot: &self.scene.nodes[key], ..self })
    }

    /// Its order among its siblings, and its reach in its parent's space, which is nothing while it is hidden.
    #[inline]
    pub fn in_parent(self) -> Option<(Order, Rect)> {
        self.scene.entry(self.key).map(|entry| (entry.order(), entry.reach))
    }

    /// Whether it is not hidden itself.
    #[inline]
    pub fn is_visible(self) -> bool {
        !self.slot.has(Flags::HIDDEN)
    }

    /// From its own space to its parent's.
    #[inline]
    pub fn to_parent(self) -> DAffine2 {
        self.slot.to_parent()
    }

    /// Its rectangle, in its own space.
    pub fn bounds(self) -> Rect {
        self.slot.bounds()
    }

    /// Its y axis.
    pub fn y_axis(self) -> YAxis {
        self.slot.y_axis()
    }

    /// The box around all that its subtree draws or reads, in its own space.
    pub fn reach(self) -> Rect {
        self.scene.reach(self.key)
    }

    /// The box around its subtree before any blur or shadow, in its own space.
    pub fn content_reach(self) -> Rect {
        self.scene.content_reach(self.key)
    }

    /// What it painted.
    #[inline]
    pub fn display_list(self) -> &'a DisplayList {
        &self.slot.display_list
    }

    /// Its clip.
    #[inline]
    pub fn clip(self) -> Option<&'a Clip> {
        self.slot.clip()
    }

    /// Its effects, if it has any.
    #[inline]
    pub fn effects(self) -> Option<&'a Effects> {
        Some(&self.slot.extras.as_ref()?.effects).filter(|effects| **effects != Effects::NONE)
    }

    /// Whether it lets its subtree snap to pixels. It does not while its placement is animated.
    #[inline]
    pub fn allows_snapping(self) -> bool {
        !self.slot.has(Flags::NO_SNAP | Flags::GLIDES)
    }

    /// Whether its position is a scroll offset, which snaps as a whole.
    #[inline]
    pub fn scrolls(self) -> bool {
        self.slot.has(Flags::SCROLLS)
    }

    /// How many children it has, a mask included.
    #[inline]
    pub fn child_count(self) -> usize {
        self.slot.children.as_ref().map_or(0, |children| children.entries().len())
    }

    /// Visits, in no order, each visible child whose reach overlaps `area`, with its order and that reach.
    #[inline]
    pub fn children_in(self, area: Rect, mut visit: impl FnMut(Order, NodeId, Rect)) {
        if let Some(children) = &self.slot.children {
            children.overlapping(area, |entry| visit(entry.order(), entry.id, entry.reach));
        }
    }
}
