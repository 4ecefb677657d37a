//! Nodes that have a transform slot, and which of their children are kept.

use std::time::Duration;

use glam::{DAffine2, DVec2};
use rustc_hash::{FxHashMap, FxHashSet};
use thumbtack_paint::Rect;
use thumbtack_tree::{
    NodeId, Scene,
    drawing::{Change, ChangeKind, DrawnNode, Order},
};

use super::{
    NODE_LIMIT,
    chunk::{Chunk, MEMBER_LIMIT, Member},
    clip::KeptClip,
};
use crate::{
    frame::layer::{Backdrop, Layer},
    geometry::{MARGIN, scales},
    gpu::{instance::Slot, pool::Block},
};

/// After zooming in by this much, `f32` needs a nearer origin.
const ZOOM_LIMIT: f64 = 4.0;
/// The origin moves in steps of at least this many pixels, so that it is usually the node's own.
const ORIGIN_STEP: f64 = 4096.0;

pub struct Space {
    parent: Option<NodeId>,
    /// Those of its children that are spaces.
    pub children: FxHashSet<NodeId>,
    pub chunks: Vec<Chunk>,
    /// Siblings are mostly edited in order, so this place in a chunk is tried first.
    next_member: usize,
    /// The children that overlap this, in its own coordinates, are its members.
    pub interest: Rect,
    /// Pixels per unit when the interest was chosen.
    scale: f64,
    /// The point of its own space that quads are measured from.
    pub origin: DVec2,
    pub slot: Block,
    /// What the slot holds.
    pub written: Slot,
    /// Its transform as of the last change that was followed.
    pub to_parent: DAffine2,
    pub moved_at: Duration,
    pub zoomed_at: Option<Duration>,
    pub clip: Option<Box<KeptClip>>,
    pub layer: Option<Box<Layer>>,
    pub backdrop: Option<Box<Backdrop>>,
}

impl Space {
    /// Makes sure that all that can show in `view` is among its members. Returns whether it had none before.
    pub fn cover(&mut self, node: DrawnNode<'_>, to_pixels: &DAffine2, view: Rect, doomed: &mut Vec<NodeId>) -> bool {
        let (from_pixels, scale, reach) = (to_pixels.inverse(), scales(to_pixels).max_element(), node.content_reach());
        let is_new = self.interest.is_nothing();
        let shown = view.transform(&from_pixels).intersection(reach);
        if !is_new && self.interest.encloses(shown) && scale < self.scale * ZOOM_LIMIT {
            return false;
        }
        (self.interest, self.scale) = (view.inflate(MARGIN).transform(&from_pixels), scale);
        let step = (ORIGIN_STEP / scale).log2().ceil().exp2();
        let origin = (self.interest.intersection(reach).center() / step).round() * step;
        self.origin = if origin.is_finite() { origin } else { DVec2::ZERO };

        let mut found = vec![(Order::OWN_PAINT, node.id(), node.display_list().bounds())];
        found.retain(|own| own.2.overlaps(self.interest));
        node.children_in(self.interest, |order, id, reach| found.push((order, id, reach)));
        found.retain(|child| child.0 != Order::MASK);
        found.sort_unstable_by_key(|child| child.0);
        let mut old = std::mem::take(&mut self.chunks).into_iter().flat_map(|chunk| chunk.members).peekable();
        let mut member = |&(order, id, _): &(Order, NodeId, Rect)| {
            while old.next_if(|member| member.order < order).is_some() {}
            old.next_if(|member| member.order == order).unwrap_or_else(|| Member::new(order, id))
        };
        self.chunks.extend(found.chunks(MEMBER_LIMIT).map(|found| {
            let reach = found.iter().fold(Rect::NOTHING, |reach, child| reach.union(child.2));
            Chunk::new(found.iter().map(&mut member).collect(), reach)
        }));
        doomed.extend(self.children.extract_if(|child| {
            let reach = node.other(*child).and_then(DrawnNode::in_parent);
            !reach.is_some_and(|(_, reach)| reach.overlaps(self.interest))
        }));
        is_new
    }

    /// The chunk that a member of this order belongs in, and its place there.
    #[inline]
    fn locate(&mut self, order: Order) -> Option<(usize, Result<usize, usize>)> {
        let index = self.chunks.partition_point(|chunk| chunk.members[0].order <= order).saturating_sub(1);
        let members = &self.chunks.get(index)?.members;
        let place = match members.get(self.next_member) {
            Some(member) if member.order == order => Ok(self.next_member),
            _ => members.binary_search_by_key(&order, |member| member.order),
        };
        self.next_member = place.map_or(0, |place| place + 1);
        Some((index, place))
    }

    /// Notes that a child now reaches `reach`, and whether what was recorded of it is out of date.
    #[inline]
    fn touch(&mut self, order: Order, id: NodeId, reach: Rect, dirty: bool) {
        let wanted = reach.overlaps(self.interest) && order != Order::MASK;
        match self.locate(order) {
            Some((index, Ok(_))) => {
                let chunk = &mut self.chunks[index];
                chunk.reach = chunk.reach.union(reach);
                chunk.dirty |= dirty || !wanted;
            }
            Some((index, Err(place))) if wanted => {
                let chunk = &mut self.chunks[index];
                chunk.members.insert(place, Member::new(order, id));
                (chunk.reach, chunk.dirty) = (chunk.reach.union(reach), true);
                if chunk.members.len() == 2 * MEMBER_LIMIT {
                    let rest = chunk.split_off(MEMBER_LIMIT);
                    self.chunks.insert(index + 1, rest);
                }
            }
            None if wanted => self.chunks.push(Chunk::new(vec![Member::new(order, id)], reach)),
            _ => {}
        }
    }

    fn remove(&mut self, order: Order) {
        if let Some((index, Ok(place))) = self.locate(order) {
            let chunk = &mut self.chunks[index];
            chunk.members.remove(place);
            chunk.dirty = true;
            if chunk.members.is_empty() {
                self.chunks.remove(index);
            }
        }
    }
}

/// Every kept space. The parent of each is one too.
#[derive(Default)]
pub struct Spaces(FxHashMap<NodeId, Box<Space>>);

impl Spaces {
    #[inline]
    pub fn get(&mut self, id: NodeId) -> Option<&mut Space> {
        self.0.get_mut(&id).map(Box::as_mut)
    }

    /// The node's space, made with the slot that `slot` gives if it has none.
    pub fn get_or_create(&mut self, node: DrawnNode<'_>, slot: impl FnOnce() -> Option<Block>) -> Option<&mut Space> {
        if !self.0.contains_key(&node.id()) {
            let space = Space {
                parent: node.parent().map(DrawnNode::id),
                children: FxHashSet::default(),
                chunks: Vec::new(),
                next_member: 0,
                interest: Rect::NOTHING,
                scale: 0.0,
                origin: DVec2::ZERO,
                slot: slot()?,
                written: Slot::default(),
                to_parent: node.to_parent(),
                moved_at: Duration::ZERO,
                zoomed_at: None,
                clip: None,
                layer: None,
                backdrop: None,
            };
            if let Some(parent) = space.parent.and_then(|parent| self.get(parent)) {
                parent.children.insert(node.id());
            }
            self.0.insert(node.id(), Box::new(space));
        }
        self.get(node.id())
    }

    /// Drops these spaces and all below them.
    pub fn discard(&mut self, doomed: &mut Vec<NodeId>) {
        while let Some(id) = doomed.pop() {
            doomed.extend(self.0.remove(&id).into_iter().flat_map(|space| space.children));
        }
    }

    /// Marks what a change puts out of date.
    #[inline]
    pub fn follow(&mut self, scene: &Scene, change: &Change, now: Duration) {
        if change.kind == ChangeKind::Left {
            return self.follow_departure(scene, change);
        }
        let Some(node) = DrawnNode::get(scene, change.node) else { return };
        let mut is_space = false;
        if let Some(space) = self.get(change.node) {
            is_space = true;
            if change.kind == ChangeKind::Repainted {
                return space.touch(Order::OWN_PAINT, change.node, node.display_list().bounds(), true);
            }
            // Without effects it gathers no damage, so its layer would go stale.
            space.layer.take_if(|_| node.effects().is_none() && change.order != Order::MASK);
            let before = std::mem::replace(&mut space.to_parent, node.to_parent());
            if before != space.to_parent {
                space.moved_at = now;
            }
            if before.matrix2 != space.to_parent.matrix2 {
                space.zoomed_at = Some(now);
            }
        }
        self.touch_member_around(node, !is_space);
    }

    fn follow_departure(&mut self, scene: &Scene, change: &Change) {
        let parent_now = DrawnNode::get(scene, change.node).and_then(DrawnNode::parent).map(DrawnNode::id);
        if let Some(parent) = self.get(change.parent) {
            parent.remove(change.order);
            if parent_now != Some(change.parent) && parent.children.remove(&change.node) {
                self.discard(&mut vec![change.node]);
            }
        } else if let Some(parent) = DrawnNode::get(scene, change.parent) {
            self.touch_member_around(parent, true);
        }
    }

    /// Finds the member that a node is or is flattened into, and touches it.
    #[inline]
    fn touch_member_around(&mut self, mut node: DrawnNode<'_>, dirty: bool) {
        for _ in 0..=NODE_LIMIT {
            let (Some(parent), Some((order, reach))) = (node.parent(), node.in_parent()) else { return };
            if let Some(space) = self.get(parent.id()) {
                return space.touch(order, node.id(), reach, dirty);
            }
            node = parent;
        }
    }
}
