//! Clips: a scissor where that is exact, and else the records that `clip.wgsl` reads.

use std::sync::Arc;

use glam::{DAffine2, DVec2};
use thumbtack_paint::{CornerRadii, FillRule, Path, Projection, Rect, Style};
use thumbtack_tree::{Clip, NodeId};

use super::{basis::Pose, clip_tiles::Tiles, masks::Job, quads::HUGE, record::Recorder};
use crate::{
    geometry::{invert, is_aligned, scales, snap},
    gpu::{instance::words, pipelines::Clipped, pool::Block},
};

/// How many boxes a pixel is tested against. Deeper ones, and any within a clip path, join the tiles, which cost one
/// look-up at any depth.
const CHAIN_LIMIT: u8 = 3;

/// All the clips that apply at some point of the tree.
#[derive(Clone)]
pub struct Clips {
    /// Whole pixels, outside which nothing shows.
    pub scissor: Rect,
    /// Whole pixels, inside which the scissor is the only clip.
    pub clear: Rect,
    /// What quads that reach beyond `clear` must be multiplied by.
    pub record: u32,
    /// The record of the innermost box, and how many there are.
    boxes: (u32, u8),
    /// Whole pixels that are inside all those boxes.
    inside_boxes: Rect,
    tiles: Option<Arc<Tiles>>,
}

impl Clips {
    pub fn none(picture: Rect) -> Self {
        Self { scissor: picture, clear: picture, record: 0, boxes: (0, 0), inside_boxes: picture, tiles: None }
    }

    pub fn kinds(&self) -> Clipped {
        Clipped { by_boxes: self.boxes.1 > 0, by_tiles: self.tiles.is_some() }
    }

    /// Narrows the scissor, and forgets the clips that have no edge within it. `None` if nothing is left.
    fn narrow(&mut self, hull: Rect) -> Option<Rect> {
        self.scissor = Some(self.scissor.intersection(hull)).filter(|rect| rect.area() > 0.0)?;
        if self.inside_boxes.encloses(self.scissor) {
            self.boxes = (0, 0);
        }
        self.tiles.take_if(|tiles| tiles.interior.encloses(self.scissor));
        Some(self.scissor)
    }

    fn same_as(&self, other: &Self) -> bool {
        let key = |it: &Self| {
            (it.scissor, it.clear, it.record, it.boxes, it.inside_boxes, it.tiles.as_ref().map(Arc::as_ptr))
        };
        key(self) == key(other)
    }
}

/// A rounded box as it falls on pixels.
pub struct PixelBox {
    pub rect: Rect,
    pub to_pixels: DAffine2,
    /// The whole pixels that it touches, and some that it covers fully.
    pub hull: Rect,
    pub interior: Rect,
}

impl PixelBox {
    /// Snaps as `box.wgsl` does.
    pub fn new(mut rect: Rect, radii: CornerRadii, to_pixels: DAffine2, snaps: bool) -> Self {
        let mut pixels = rect.transform(&to_pixels);
        let mut interior = Rect::NOTHING;
        if is_aligned(&to_pixels) && rect.area() > 0.0 {
            let thick = pixels.size().cmpgt(DVec2::splat(0.998)) & glam::BVec2::splat(snaps);
            let [min, max] = [pixels.min, pixels.max].map(|corner| DVec2::select(thick, snap(corner), corner));
            pixels = Rect { min, max };
            rect = pixels.transform(&to_pixels.inverse());
            // A circle is 0.3 radii inside the corner of its square.
            let corner = radii.fit(rect.size()).largest() * scales(&to_pixels).max_element();
            let inner = pixels.inflate(if corner > 0.0 { -0.3 * corner - 1.0 } else { 1e-6 });
            interior = Rect { min: inner.min.ceil(), max: inner.max.floor() };
        }
        let hull = if rect.area() > 0.0 { pixels.inflate(-1e-6).round_out() } else { Rect::NOTHING };
        Self { rect, to_pixels, hull, interior }
    }
}

/// One node's clip, kept until it or anything around it changes.
pub struct KeptClip {
    made_for: (Clip, Rect, DAffine2, bool),
    outer: Clips,
    inner: Clips,
    _block: Option<Block>,
}

impl Recorder<'_> {
    /// Adds a node's clip to `outer`.
    pub fn clip(
        &mut self,
        kept: &mut Option<Box<KeptClip>>,
        (node, clip, bounds): (NodeId, &Clip, Rect),
        pose: &Pose,
        outer: &Clips,
    ) -> Clips {
        let made_for = (clip.clone(), bounds, pose.to_pixels, pose.snaps);
        kept.take_if(|kept| kept.made_for != made_for || !kept.outer.same_as(outer));
        let make = || {
            let mut block = None;
            let inner = self.make_clip(node, &made_for, outer, &mut block).unwrap_or(Clips::none(Rect::NOTHING));
            Box::new(KeptClip { made_for, outer: outer.clone(), inner, _block: block })
        };
        kept.get_or_insert_with(make).inner.clone()
    }

    /// `None` if nothing shows.
    fn make_clip(
        &mut self,
        node: NodeId,
        (clip, bounds, to_pixels, snaps): &(Clip, Rect, DAffine2, bool),
        outer: &Clips,
        block: &mut Option<Block>,
    ) -> Option<Clips> {
        let mut inner = outer.clone();
        let mut record = Vec::new();
        let (path, rule) = match clip {
            Clip::Path(path, rule) => (Some(path.clone()), *rule),
            Clip::Bounds(radii) => {
                let shape = PixelBox::new(*bounds, *radii, *to_pixels, *snaps);
                inner.narrow(shape.hull)?;
                inner.clear = outer.clear.intersection(shape.interior);
                if shape.interior.encloses(inner.scissor) {
                    return Some(inner);
                }
                let is_analytic =
                    inner.boxes.1 < CHAIN_LIMIT && inner.tiles.is_none() && shape.hull.size().max_element() < HUGE;
                if is_analytic {
                    inner.inside_boxes = inner.inside_boxes.intersection(shape.interior);
                    record.push(inner.boxes.0);
                    record.extend(box_words(&shape, *radii)?);
                }
                ((!is_analytic).then(|| Path::rounded_rect(shape.rect, *radii)), FillRule::NonZero)
            }
        };
        if let Some(path) = path {
            let hull = path.bounds().transform(to_pixels).round_out();
            let window = inner.narrow(hull)?;
            let job = Job { path, style: Style::Fill(rule), projection: Projection::from(*to_pixels), window, node };
            let tiles = Tiles::new(&self.caches.masks.cover(&job), window, inner.tiles.as_deref(), self.gpu)?;
            inner.clear = outer.clear.intersection(tiles.interior);
            inner.tiles = Some(Arc::new(tiles));
        }
        inner.record = self.gpu.records.reserve(block, 2 + record.len())?;
        if !record.is_empty() {
            inner.boxes = (inner.record + 2, inner.boxes.1 + 1);
        }
        self.gpu.records.write(inner.record, &[inner.boxes.0, inner.tiles.as_ref().map_or(0, |tiles| tiles.record())]);
        self.gpu.records.write(inner.record + 2, &record);
        Some(inner)
    }
}

/// A box as `coverage.wgsl` measures it: from its corner, square to its edges, in pixels.
fn box_words(shape: &PixelBox, radii: CornerRadii) -> Option<impl Iterator<Item = u32>> {
    let rows = invert(shape.to_pixels)?.matrix2.transpose();
    let (across, down) = (rows.x_axis.normalize(), rows.y_axis.normalize());
    let scale = 1.0 / DVec2::new(rows.x_axis.length(), rows.y_axis.length());
    let (corner, extent) = (shape.to_pixels.transform_point2(shape.rect.min), shape.rect.size() * scale);
    let frame = [across.x, across.y, down.x, down.y, -across.dot(corner), -down.dot(corner), extent.x, extent.y];
    let radii = radii.fit(shape.rect.size()).0.map(|radius| f64::from(radius) * scale.x);
    Some(words(frame).into_iter().chain(words(radii)).chain(words([scale.y / scale.x])))
}
