//! Records a chunk: flattens its members, makes their coverage and uploads their quads.

use std::time::Instant;

use thumbtack_paint::{Item, Rect};
use thumbtack_tree::{
    NodeId,
    drawing::{DrawnNode, Order},
};

use super::{
    basis::{Basis, Clock, Depends, Pose},
    batch::Batches,
    chunk::{Chunk, MEMBER_LIMIT},
    flatten::Pieces,
    images::Images,
    masks::Masks,
    quads::QuadWriter,
    space::Space,
    stamp::Press,
};
use crate::{
    geometry::{MARGIN, scales},
    gpu::{Resources, producers::Producers},
};

/// A chunk ends once it has about this many quads.
const WEIGHT_LIMIT: usize = 256;

/// What recording keeps from frame to frame.
#[derive(Default)]
pub struct Caches {
    pub masks: Masks,
    pub images: Images,
    pub producers: Producers,
    batches: Batches,
}

/// Records chunks during one frame.
pub struct Recorder<'a> {
    pub gpu: &'a mut Resources,
    pub caches: &'a mut Caches,
    pub clock: Clock,
    pub scale_factor: f64,
    /// How many pixels hairlines can reach beyond a node's reach.
    pub hairline_reach: f64,
    /// Spaces that are no longer members of anything.
    pub doomed: Vec<NodeId>,
    pieces: Pieces<'a>,
    /// For each member, where its pieces end, or `None` if it is a space.
    ends: Vec<Option<usize>>,
}

impl<'a> Recorder<'a> {
    pub fn new(
        gpu: &'a mut Resources,
        caches: &'a mut Caches,
        clock: Clock,
        scale_factor: f64,
        hairline_reach: f64,
    ) -> Self {
        caches.masks.begin_frame(&mut gpu.atlas);
        caches.images.begin_frame();
        let (doomed, pieces, ends) = Default::default();
        Self { gpu, caches, clock, scale_factor, hairline_reach, doomed, pieces, ends }
    }

    /// Records the chunk at `index`, which may split it. Returns `false` if it had no members left, and is gone.
    pub fn record(&mut self, node: DrawnNode<'a>, space: &mut Space, index: usize, pose: &Pose, view: Rect) -> bool {
        // The least that the transform stretches anything by is at least this.
        let least_scale = pose.to_pixels.matrix2.determinant().abs() / scales(&pose.to_pixels).length();
        let gap = (2.0 + 2.0 * self.hairline_reach) / least_scale;
        self.flatten(node, space, index, gap);
        let chunk = &mut space.chunks[index];
        if chunk.members.is_empty() {
            space.chunks.remove(index);
            return false;
        }
        let mut basis = Basis::new(pose.to_pixels);
        self.stamp(chunk, pose, view, &mut basis);

        let Caches { images, batches, producers, .. } = &mut *self.caches;
        let mut writer = QuadWriter {
            gpu: self.gpu,
            images,
            batches,
            basis: &mut basis,
            window: view.inflate(MARGIN),
            producers,
            node: node.id(),
            slot: space.slot.range.start,
            origin: space.origin,
            scale: scales(&pose.to_pixels).max_element(),
            gap,
        };
        let mut start = 0;
        for (member, end) in chunk.members.iter().zip(&self.ends) {
            let Some(end) = *end else {
                writer.batches.add_space(member.id);
                continue;
            };
            let mut stamps = member.stamps.iter();
            writer.node = member.id;
            for piece in &self.pieces.list[std::mem::replace(&mut start, end)..end] {
                writer.write(piece, needs_stamp(piece.item).then(|| stamps.next()).flatten());
            }
        }
        if batches.reordered || self.pieces.measured_gaps {
            basis.depend(Depends::Scale);
        }
        batches.store(self.gpu, chunk, space.origin);
        (chunk.basis, chunk.dirty) = (basis, false);
        true
    }

    /// Lists the chunk's pieces, drops members that are no longer of interest and splits off those that do not fit.
    fn flatten(&mut self, node: DrawnNode<'a>, space: &mut Space, index: usize, gap: f64) {
        self.pieces.clear();
        self.ends.clear();
        let (chunk, mut reach) = (&mut space.chunks[index], Rect::NOTHING);
        chunk.members.retain(|member| {
            if self.ends.len() == MEMBER_LIMIT || self.pieces.weight >= WEIGHT_LIMIT {
                return true;
            }
            let is_own = member.order == Order::OWN_PAINT;
            let child = node.other(member.id).filter(|_| !is_own);
            let own_reach = child.and_then(DrawnNode::in_parent).map_or_else(|| node.display_list().bounds(), |c| c.1);
            let wanted = own_reach.overlaps(space.interest);
            let is_space = wanted && child.is_some_and(|child| !self.pieces.add_subtree(child, gap));
            if wanted && is_own {
                self.pieces.add_own_paint(node, space.interest);
            }
            if !is_space && !space.children.is_empty() && space.children.remove(&member.id) {
                self.doomed.push(member.id);
            }
            if wanted {
                self.ends.push((!is_space).then_some(self.pieces.list.len()));
                reach = reach.union(own_reach);
            }
            wanted
        });
        let rest = (chunk.members.len() > self.ends.len()).then(|| chunk.split_off(self.ends.len()));
        chunk.reach = reach;
        space.chunks.splice(index + 1..index + 1, rest);
    }

    /// Gives each member the stamps that its pieces need.
    fn stamp(&mut self, chunk: &mut Chunk, pose: &Pose, view: Rect, basis: &mut Basis) {
        let (masks, scale_factor, mut start) = (&mut self.caches.masks, self.scale_factor, 0);
        for (member, end) in chunk.members.iter_mut().zip(&self.ends) {
            let end = end.unwrap_or(start);
            let pieces = &self.pieces.list[std::mem::replace(&mut start, end)..end];
            let mut pieces = pieces.iter().filter(|piece| needs_stamp(piece.item)).peekable();
            if pieces.peek().is_some() || !member.stamps.is_empty() {
                let mut old = std::mem::take(&mut member.stamps).into_iter();
                let mut press = Press { masks, clock: &self.clock, pose, view, scale_factor, node: member.id };
                member.stamps = pieces.filter_map(|piece| press.stamp(piece, old.next(), basis)).collect();
            }
        }
        if masks.has_jobs() {
            let began = Instant::now();
            masks.run_jobs(&mut self.gpu.atlas);
            self.clock.spent += began.elapsed();
        }
    }
}

#[inline]
fn needs_stamp(item: &Item) -> bool {
    matches!(item, Item::Path { .. } | Item::Glyphs { .. })
}
