//! A stretch of a space's members, recorded together.

use std::{ops::Range, sync::Arc};

use glam::DAffine2;
use thumbtack_paint::Rect;
use thumbtack_tree::{NodeId, drawing::Order};

use super::{basis::Basis, stamp::Stamp};
use crate::gpu::{pipelines::Shader, pool::Block, texture::Texture};

/// Any change records its whole chunk again, and chunks are what is culled, so they are small.
pub const MEMBER_LIMIT: usize = 128;

/// About how many quads cost as much to place as one more draw does.
pub const QUADS_PER_DRAW: usize = 16;

/// A child of a space, or with [`Order::OWN_PAINT`] the space's own paint.
pub struct Member {
    pub order: Order,
    pub id: NodeId,
    /// The coverage of its paths and text, in paint order.
    pub(super) stamps: Box<[Stamp]>,
}

impl Member {
    pub fn new(order: Order, id: NodeId) -> Self {
        Self { order, id, stamps: Box::default() }
    }
}

pub enum Run {
    Quads(Quads),
    Space(NodeId),
}

/// Quads that one draw can paint.
pub struct Quads {
    pub shader: Shader,
    pub image: Option<Arc<Texture>>,
    pub instances: Range<u32>,
    /// In the space's own coordinates.
    pub reach: Rect,
    /// If it has many shapes: the corners of each, from the space's origin, and its first instance.
    pub shapes: Box<[([f32; 4], u32)]>,
}

impl Quads {
    /// Visits stretches of the instances that hold every shape which overlaps one of `areas`.
    pub fn cull(&self, areas: &[[f32; 4]], mut visit: impl FnMut(Range<u32>)) {
        let ends = self.shapes.iter().skip(1).map(|shape| shape.1).chain([self.instances.end]);
        let mut pending: Option<Range<u32>> = None;
        for (&([left, top, right, bottom], start), end) in self.shapes.iter().zip(ends) {
            if areas.iter().any(|area| (left <= area[2]) & (area[0] <= right) & (top <= area[3]) & (area[1] <= bottom))
            {
                match &mut pending {
                    Some(range) if start - range.end <= QUADS_PER_DRAW as u32 => range.end = end,
                    _ => pending.replace(start..end).into_iter().for_each(&mut visit),
                }
            }
        }
        pending.into_iter().for_each(visit);
    }
}

pub struct Chunk {
    /// In paint order, and never empty.
    pub members: Vec<Member>,
    /// Encloses every member, in the space's own coordinates.
    pub reach: Rect,
    /// Whether the runs are out of date.
    pub dirty: bool,
    pub runs: Vec<Run>,
    pub basis: Basis,
    pub(super) instances: Option<Block>,
    pub(super) records: Option<Block>,
}

impl Chunk {
    pub fn new(members: Vec<Member>, reach: Rect) -> Self {
        let basis = Basis::new(DAffine2::IDENTITY);
        Self { members, reach, dirty: true, runs: Vec::new(), basis, instances: None, records: None }
    }

    /// Moves the members from `at` on to a new chunk.
    pub fn split_off(&mut self, at: usize) -> Self {
        self.dirty = true;
        Self::new(self.members.split_off(at), self.reach)
    }
}
