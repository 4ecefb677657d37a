//! Clips: a scissor where that is exact, and else the records that `clip.wgsl` reads.

use std::{sync::Arc, time::Instant};

use glam::{DAffine2, DVec2};
use thumbtack_paint::{CornerRadii, FillRule, Path, Projection, Rect, Style};
use thumbtack_tree::{Clip, NodeId};

use super::{basis::Pose, clip_tiles::Tiles, masks::Job, quads::HUGE, record::Recorder};
use crate::{
    geometry::{Drift, EVERYTHING, MARGIN, Zoom, invert, is_aligned, scales, snap},
    gpu::{instance::words, pipelines::Clipped, pool::Block},
};

/// How many boxes a pixel is tested against. Deeper ones, and any within a clip path, join the tiles, which cost one
/// look-up at any depth.
const CHAIN_LIMIT: u8 = 3;
/// The words of a record before its box.
const HEADER: usize = 4;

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
    /// With the whole pixels that they have moved by.
    tiles: Option<(Arc<Tiles>, DVec2)>,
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
        self.tiles.take_if(|(tiles, shift)| tiles.interior.translate(*shift).encloses(self.scissor));
        Some(self.scissor)
    }

    fn same_as(&self, other: &Self) -> bool {
        let key = |it: &Self| {
            (
                it.scissor,
                it.clear,
                it.record,
                it.boxes,
                it.inside_boxes,
                it.tiles.as_ref().map(|(tiles, shift)| (Arc::as_ptr(tiles), *shift)),
            )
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

/// A clip, with all that decides its outline but its transform.
#[derive(Clone, PartialEq)]
struct Outline {
    clip: Clip,
    bounds: Rect,
    snaps: bool,
}

/// One node's clip, kept until it or anything around it changes.
pub struct KeptClip {
    outline: Outline,
    to_pixels: DAffine2,
    outer: Clips,
    inner: Clips,
    block: Option<Block>,
    baked: Option<Baked>,
    /// Whether its tiles are up to a pixel off, as they may be in motion.
    pub is_approximate: bool,
}

/// Tiles, and what they were made for.
struct Baked {
    tiles: Arc<Tiles>,
    to_tiles: DAffine2,
    outer: Option<Arc<Tiles>>,
    /// The pixels that they hold, and those beyond which they were cut off.
    held: Rect,
    window: Rect,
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
        let outline = Outline { clip: clip.clone(), bounds, snaps: pose.snaps };
        let may_approximate = self.clock.accepts(Zoom::NONE, pose.moved_at);
        kept.take_if(|kept| kept.outline != outline);
        if let Some(kept) = kept.as_ref().filter(|kept| kept.to_pixels == pose.to_pixels && kept.outer.same_as(outer))
            && (may_approximate || !kept.is_approximate)
        {
            return kept.inner.clone();
        }
        let (block, baked) = kept.take().map(|old| (old.block, old.baked)).unwrap_or_default();
        let (to_pixels, outer, inner) = (pose.to_pixels, outer.clone(), Clips::none(Rect::NOTHING));
        let kept =
            kept.insert(Box::new(KeptClip { outline, to_pixels, outer, inner, block, baked, is_approximate: false }));
        if let Some(inner) = self.make_clip(node, kept, may_approximate) {
            kept.inner = inner;
        }
        kept.inner.clone()
    }

    /// `None` if nothing shows.
    fn make_clip(&mut self, node: NodeId, kept: &mut KeptClip, may_approximate: bool) -> Option<Clips> {
        let (mut inner, mut record) = (kept.outer.clone(), Vec::new());
        let path = match &kept.outline.clip {
            Clip::Path(path, rule) => Some((path.clone(), *rule)),
            Clip::Bounds(radii) => {
                let shape = PixelBox::new(kept.outline.bounds, *radii, kept.to_pixels, kept.outline.snaps);
                inner.narrow(shape.hull)?;
                inner.clear = inner.clear.intersection(shape.interior);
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
                (!is_analytic).then(|| (Path::rounded_rect(shape.rect, *radii), FillRule::NonZero))
            }
        };
        if let Some((path, rule)) = path {
            inner.narrow(path.bounds().transform(&kept.to_pixels).round_out())?;
            let shift =
                kept.reuse_tiles(&inner, may_approximate).or_else(|| self.bake(node, kept, (path, rule), &inner))?;
            let baked = kept.baked.as_ref()?;
            inner.clear = inner.clear.intersection(baked.tiles.interior.translate(shift));
            inner.tiles = Some((baked.tiles.clone(), shift));
            inner.narrow(baked.held.translate(shift))?;
        }
        inner.record = self.gpu.records.reserve(&mut kept.block, HEADER + record.len())?;
        if !record.is_empty() {
            inner.boxes = (inner.record + HEADER as u32, inner.boxes.1 + 1);
        }
        let tiles = inner.tiles.as_ref().map_or([0; 3], |(tiles, shift)| tiles.words(shift.as_ivec2()));
        self.gpu.records.write(inner.record, &[&[inner.boxes.0], &tiles[..], &record].concat());
        Some(inner)
    }

    /// Makes new tiles on the grid of those in `clips`, and returns that grid's shift.
    fn bake(
        &mut self,
        node: NodeId,
        kept: &mut KeptClip,
        (path, rule): (Path, FillRule),
        clips: &Clips,
    ) -> Option<DVec2> {
        let began = Instant::now();
        let (outer, shift) = clips.tiles.clone().map_or((None, DVec2::ZERO), |(tiles, shift)| (Some(tiles), shift));
        let to_tiles = DAffine2::from_translation(-shift) * kept.to_pixels;
        let (hull, near) =
            (path.bounds().transform(&to_tiles).round_out(), clips.scissor.inflate(MARGIN).translate(-shift));
        let (held, window) = (hull.intersection(near), if near.encloses(hull) { EVERYTHING } else { near });
        let job = Job { path, style: Style::Fill(rule), projection: Projection::from(to_tiles), window: held, node };
        let tiles = Arc::new(Tiles::new(&self.caches.masks.cover(&job), held, outer.as_deref(), self.gpu)?);
        kept.baked = Some(Baked { tiles, to_tiles, outer, held, window });
        self.clock.spent += began.elapsed();
        Some(shift)
    }
}

impl KeptClip {
    /// The whole pixels by which its tiles can be shifted to serve again within `clips`.
    fn reuse_tiles(&mut self, clips: &Clips, may_approximate: bool) -> Option<DVec2> {
        let baked = self.baked.as_ref()?;
        let drift = Drift::between(&baked.to_tiles, &self.to_pixels);
        // Outer tiles are multiplied into these, so both must move together.
        let shift = clips.tiles.as_ref().map_or(drift.0.translation.round(), |outer| outer.1);
        let error = (drift.0.translation - shift).abs().max_element();
        let fits = drift.is_translation()
            && error < if may_approximate { 1.0 } else { 1e-6 }
            && shift.abs().max_element() < 1e6
            && baked.outer.as_ref().map(Arc::as_ptr) == clips.tiles.as_ref().map(|outer| Arc::as_ptr(&outer.0))
            && baked.window.encloses(clips.scissor.translate(-shift));
        self.is_approximate = fits && error >= 1e-6;
        fits.then_some(shift)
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
