//! A stretch of a space's members, recorded together.

use std::{ops::Range, sync::Arc};

use glam::DAffine2;
use thumbtack_paint::Rect;
use thumbtack_tree::{NodeId, drawing::Order};

use super::{basis::Basis, stamp::Stamp};
use crate::gpu::{pipelines::Shader, pool::Block, texture::Texture};

/// Any change records its whole chunk again, and chunks are what is culled, so they are small.
pub const MEMBER_LIMIT: usize = 128;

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
