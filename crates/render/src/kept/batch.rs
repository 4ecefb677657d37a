//! Sorts a chunk's quads into as few draws as paint order allows.

use std::sync::Arc;

use glam::DVec2;
use thumbtack_paint::Rect;
use thumbtack_tree::NodeId;

use super::chunk::{Chunk, QUADS_PER_DRAW, Quads, Run};
use crate::gpu::{
    Resources,
    instance::{Instance, corners},
    pipelines::Shader,
    texture::Texture,
};

/// How many batches a quad may jump back over.
const LOOK_BACK: usize = 6;

/// What a quad is drawn with.
pub struct Kind {
    pub shader: Shader,
    pub image: Option<Arc<Texture>>,
    /// Whether it has so many pixels that a slower shader would cost more than another draw.
    pub is_large: bool,
}

impl Kind {
    /// Widens this kind to draw `other` too, if it can.
    #[inline]
    fn absorb(&mut self, other: &Self) -> bool {
        let shader = match (self.shader, other.shader) {
            (Shader::Box(own, brush), Shader::Box(level, other_brush)) if brush == other_brush => {
                Shader::Box(own.max(level), brush)
            }
            (own, shader) if own == shader => own,
            _ => return false,
        };
        let suits = |kind: &Self| kind.shader == shader || !kind.is_large;
        let merges = suits(self)
            && suits(other)
            && self.image.as_ref().map(Arc::as_ptr) == other.image.as_ref().map(Arc::as_ptr);
        if merges {
            (self.shader, self.is_large) = (shader, self.is_large || other.is_large);
        }
        merges
    }
}

enum Batch {
    Quads { kind: Kind, reach: Rect, lists: Lists },
    Space(NodeId),
}

#[derive(Default)]
struct Lists {
    instances: Vec<Instance>,
    /// The reach of each shape, and its first instance.
    shapes: Vec<(Rect, u32)>,
}

#[derive(Default)]
pub struct Batches {
    list: Vec<Batch>,
    spare: Vec<Lists>,
    /// Brush records. Instances count from the start of these until the chunk is stored.
    pub records: Vec<u32>,
    /// Whether a quad was moved back, which relies on gaps measured in pixels.
    pub reordered: bool,
}

impl Batches {
    /// The list for the quads of one shape of this kind within `reach`. Ink within `gap` of other ink may share its pixels.
    #[inline]
    pub fn list_for(&mut self, kind: Kind, reach: Rect, gap: f64) -> &mut Vec<Instance> {
        let mut chosen = None;
        for (index, batch) in self.list.iter_mut().enumerate().rev().take(LOOK_BACK) {
            let Batch::Quads { kind: own, reach: taken, .. } = batch else { break };
            if own.absorb(&kind) {
                *taken = taken.union(reach);
                chosen = Some(index);
                break;
            } else if taken.overlaps(reach.inflate(gap)) {
                break;
            }
        }
        let index = chosen.unwrap_or_else(|| {
            self.list.push(Batch::Quads { kind, reach, lists: self.spare.pop().unwrap_or_default() });
            self.list.len() - 1
        });
        self.reordered |= index + 1 < self.list.len();
        let Batch::Quads { lists, .. } = &mut self.list[index] else { unreachable!("only quads are chosen") };
        lists.shapes.push((reach, lists.instances.len() as u32));
        &mut lists.instances
    }

    pub fn add_space(&mut self, node: NodeId) {
        self.list.push(Batch::Space(node));
    }

    /// Uploads the batches as the chunk's runs, and starts afresh.
    pub fn store(&mut self, gpu: &mut Resources, chunk: &mut Chunk, origin: DVec2) {
        let count = |batch: &Batch| if let Batch::Quads { lists, .. } = batch { lists.instances.len() } else { 0 };
        let first_record = gpu.records.store(&mut chunk.records, &self.records);
        let mut next = gpu.instances.reserve(&mut chunk.instances, self.list.iter().map(count).sum());
        next.take_if(|_| first_record.is_none() && !self.records.is_empty());
        chunk.runs.clear();
        for batch in self.list.drain(..) {
            match batch {
                Batch::Space(node) => chunk.runs.push(Run::Space(node)),
                Batch::Quads { kind: Kind { shader, image, .. }, reach, mut lists } => {
                    let Lists { instances, shapes } = &mut lists;
                    if let Some(first_record) = first_record {
                        instances.iter_mut().for_each(|instance| instance.record += first_record);
                    }
                    if let Some(start) = next.filter(|_| !instances.is_empty()) {
                        gpu.instances.write(start, instances);
                        let end = *next.insert(start + instances.len() as u32);
                        let worth_culling = if shapes.len() > QUADS_PER_DRAW { &shapes[..] } else { &[] };
                        let place = |&(reach, first): &(Rect, u32)| (corners(reach.translate(-origin)), start + first);
                        let shapes = worth_culling.iter().map(place).collect();
                        chunk.runs.push(Run::Quads(Quads { shader, image, instances: start..end, reach, shapes }));
                    }
                    instances.clear();
                    shapes.clear();
                    self.spare.push(lists);
                }
            }
        }
        self.records.clear();
        self.reordered = false;
    }
}
