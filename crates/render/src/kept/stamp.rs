//! The coverage of one path or one run of text, and where it goes.

use std::{sync::Arc, time::Duration};

use glam::{DAffine2, DMat2, DVec2, Vec2};
use smallvec::SmallVec;
use thumbtack_paint::{FillRule, GlyphRun, Item, Path, Projection, Rect, Style};
use thumbtack_tree::NodeId;

use super::{
    basis::{Basis, Clock, Depends, Pose},
    flatten::Piece,
    masks::{Job, Key, Mask, Masks},
};
use crate::geometry::{Drift, EVERYTHING, MARGIN, invert, is_aligned};

/// How many places within a pixel, along each axis, coverage is made for.
const PATH_PHASES: f64 = 256.0;
const GLYPH_PHASES: f64 = 4.0;
/// A shape no larger than this is made whole even at the edge of the view, so that it can be shared.
const SMALL: f64 = 256.0;
/// An anchor farther than this from the view would cost `f32` its precision.
const FAR: f64 = 16384.0;

#[derive(PartialEq)]
enum Subject {
    Path(u64, Style),
    Glyphs(GlyphRun, DVec2),
}

impl Subject {
    fn of(item: &Item) -> Option<Self> {
        match item {
            Item::Path { path, style, .. } => Some(Self::Path(path.id(), style.clone())),
            Item::Glyphs { run, origin, .. } => Some(Self::Glyphs(run.clone(), *origin)),
            _ => None,
        }
    }
}

pub struct Stamp {
    subject: Subject,
    /// From the item to the pixels that its coverage was made in.
    pub to_stamp: DAffine2,
    /// Each mask, with its offset in those pixels.
    pub parts: SmallVec<[(Vec2, Arc<Mask>); 1]>,
    /// The pixels beyond which it was cut off.
    window: Rect,
    /// Whether it is text whose origin is on a pixel corner, as snapping wants.
    on_corner: bool,
    /// Where the item was when last recorded, and since when.
    to_space: DAffine2,
    moved_at: Duration,
    /// From its pixels to the picture's, as last recorded.
    pub placement: DAffine2,
    /// Whether the shader rounds that to whole pixels.
    pub snaps: bool,
}

/// What stamps are made with.
pub struct Press<'a> {
    pub masks: &'a mut Masks,
    pub clock: &'a Clock,
    pub pose: &'a Pose,
    pub view: Rect,
    pub scale_factor: f64,
    pub node: NodeId,
}

impl Press<'_> {
    /// The stamp for a piece that needs one: `old` if that will do, or else a new one.
    pub fn stamp(&mut self, piece: &Piece<'_>, old: Option<Stamp>, basis: &mut Basis) -> Option<Stamp> {
        let subject = Subject::of(piece.item)?;
        let to_pixels = self.pose.to_pixels * piece.to_space;
        let is_text = matches!(subject, Subject::Glyphs(..));
        let snaps = is_text && piece.snaps && self.pose.snaps && is_aligned(&to_pixels);
        let reused = old.filter(|old| old.subject == subject).and_then(|old| self.reuse(old, piece, snaps, basis));
        let stamp = reused.unwrap_or_else(|| self.make(subject, piece, snaps));
        if is_text && piece.snaps {
            basis.snaps = Some(self.pose.snaps);
        }
        basis.depend(if stamp.snaps { Depends::Scale } else { Depends::Position });
        if stamp.window != EVERYTHING {
            basis.window = basis.window.intersection(stamp.window.transform(&stamp.placement));
        }
        Some(stamp)
    }

    fn reuse(&self, mut stamp: Stamp, piece: &Piece<'_>, snaps: bool, basis: &mut Basis) -> Option<Stamp> {
        let drift = Drift::between(&stamp.to_stamp, &(self.pose.to_pixels * piece.to_space));
        if stamp.window != EVERYTHING && !(is_aligned(&drift.0) && drift.covers(stamp.window, self.view)) {
            return None;
        }
        if std::mem::replace(&mut stamp.to_space, piece.to_space) != piece.to_space {
            stamp.moved_at = self.clock.time();
        }
        let phases = if matches!(stamp.subject, Subject::Glyphs(..)) { GLYPH_PHASES } else { PATH_PHASES };
        let exact = match snaps {
            true => (stamp.on_corner && drift.is_translation()).then_some(drift.0.translation),
            false => drift.whole_pixels_within(0.499 / phases),
        };
        (stamp.placement, stamp.snaps) = (exact.map_or(drift.0, DAffine2::from_translation), snaps && exact.is_some());
        if exact.is_none() {
            if !self.clock.accepts(drift.zoom(), stamp.moved_at.max(self.pose.moved_at)) {
                return None;
            }
            let (zoom, since) = basis.resampled.unwrap_or((drift.zoom(), stamp.moved_at));
            basis.resampled = Some((zoom.union(drift.zoom()), since.min(stamp.moved_at)));
        }
        Some(stamp)
    }

    fn make(&mut self, subject: Subject, piece: &Piece<'_>, snaps: bool) -> Stamp {
        let to_pixels = self.pose.to_pixels * piece.to_space;
        let (reference, phases) = match piece.item {
            Item::Glyphs { origin, .. } => (*origin, GLYPH_PHASES),
            item => (item.bounds().min, PATH_PHASES),
        };
        let at = to_pixels.transform_point2(reference);
        let is_near = self.view.inflate(FAR).contains(at);
        let (anchor, phase) = match (is_near, snaps) {
            (false, _) => (DVec2::ZERO, at),
            (true, true) => (at, DVec2::ZERO),
            (true, false) => split(at, phases),
        };
        let to_stamp = DAffine2::from_mat2_translation(to_pixels.matrix2, phase - to_pixels.matrix2 * reference);
        let mut stamp = Stamp {
            subject,
            to_stamp,
            parts: SmallVec::new(),
            window: EVERYTHING,
            on_corner: phase == DVec2::ZERO,
            to_space: piece.to_space,
            moved_at: Duration::ZERO,
            placement: DAffine2::from_translation(anchor),
            snaps: snaps && is_near,
        };
        let window = self.view.inflate(MARGIN).translate(-anchor).round_out();
        match piece.item {
            _ if invert(to_stamp).is_none() => {}
            Item::Path { path, style, .. } => {
                let outline = Outline { path, style, linear: to_stamp.matrix2, reference, at: phase, phases };
                self.add_part(&mut stamp, &outline, piece.item.bounds(), window);
            }
            Item::Glyphs { run, .. } => {
                let (style, linear) = (&Style::Fill(FillRule::NonZero), to_stamp.matrix2 * run.size());
                stamp.parts.reserve_exact(run.glyphs().len());
                for glyph in run.glyphs().iter().filter(|glyph| !glyph.outline.bounds().is_nothing()) {
                    let at = phase + to_stamp.matrix2 * glyph.offset.as_dvec2();
                    let outline = Outline { path: &glyph.outline, style, linear, reference: DVec2::ZERO, at, phases };
                    self.add_part(&mut stamp, &outline, glyph.outline.bounds(), window);
                }
            }
            _ => {}
        }
        stamp
    }

    fn add_part(&mut self, stamp: &mut Stamp, outline: &Outline<'_>, bounds: Rect, window: Rect) {
        let &Outline { path, style, linear, reference, at, phases } = outline;
        let (offset, phase) = split(at, phases);
        let project = |at: DVec2| DAffine2::from_mat2_translation(linear, at - linear * reference);
        let hairline = match style {
            Style::Stroke(stroke) if stroke.hairline => stroke.reach() * self.scale_factor,
            _ => 0.0,
        };
        let ink = bounds.transform(&project(phase)).inflate(hairline + 1.0);
        let job = |transform, window| {
            let projection = Projection { transform, scale_factor: self.scale_factor };
            Job { path: path.clone(), style: style.clone(), projection, window, node: self.node }
        };
        let shown = ink.translate(offset);
        if window.encloses(shown) || (shown.overlaps(window) && ink.size().max_element() <= SMALL) {
            let linear = linear.to_cols_array().map(|entry| (entry as f32).to_bits());
            let phase_key = (phase * 256.0).to_array().map(|phase| phase as u8);
            let key = Key { path: path.id(), style: style.clone(), linear, phase: phase_key };
            stamp.parts.push((offset.as_vec2(), self.masks.whole(key, || job(project(phase), ink.round_out()))));
        } else {
            stamp.window = window;
            if shown.overlaps(window) {
                stamp.parts.push((Vec2::ZERO, self.masks.part(job(project(offset + phase), window))));
            }
        }
    }
}

/// A path, placed so that its point `reference` is `at` a point of the stamp.
struct Outline<'a> {
    path: &'a Path,
    style: &'a Style,
    linear: DMat2,
    reference: DVec2,
    at: DVec2,
    phases: f64,
}

/// Rounds a point to one of `phases` places in a pixel, and gives the pixel and that place.
#[inline]
fn split(point: DVec2, phases: f64) -> (DVec2, DVec2) {
    // The bias keeps round numbers off the boundary, where float noise would decide.
    let rounded = (point * phases + 0.5001).floor() / phases;
    let pixel = rounded.floor();
    (pixel, rounded - pixel)
}
