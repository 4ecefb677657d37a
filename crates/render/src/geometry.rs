//! Questions about transforms that several parts of the renderer ask.

use glam::{DAffine2, DMat2, DVec2};
use thumbtack_paint::Rect;

/// Larger than any view, yet safe to transform.
pub const EVERYTHING: Rect = Rect { min: DVec2::splat(-1e100), max: DVec2::splat(1e100) };

/// How far beyond the view things are kept ready, in pixels.
pub const MARGIN: f64 = 256.0;

/// The inverse, if there is one.
pub fn invert(transform: DAffine2) -> Option<DAffine2> {
    Some(transform.inverse()).filter(DAffine2::is_finite)
}

/// How much the transform stretches its two axes.
#[inline]
pub fn scales(transform: &DAffine2) -> DVec2 {
    DVec2::new(transform.matrix2.x_axis.length(), transform.matrix2.y_axis.length())
}

/// Whether level and upright edges stay level or upright. The shaders make the same test.
#[inline]
pub fn is_aligned(transform: &DAffine2) -> bool {
    let (x, y) = (transform.matrix2.x_axis.abs(), transform.matrix2.y_axis.abs());
    (x.y <= 1e-5 * x.x && y.x <= 1e-5 * y.y) || (x.x <= 1e-5 * x.y && y.y <= 1e-5 * y.x)
}

/// Whether an aligned transform keeps circles round.
#[inline]
pub fn is_uniform(transform: &DAffine2) -> bool {
    let (x, y) = (transform.matrix2.x_axis.abs().max_element(), transform.matrix2.y_axis.abs().max_element());
    (x - y).abs() <= 1e-5 * x
}

/// Rounds to a pixel as the shaders do.
pub fn snap(point: DVec2) -> DVec2 {
    ((point * 256.0).round() / 256.0 + 0.5).floor()
}

/// How something that was drawn to pixels once has moved since: the transform from those pixels to today's.
#[derive(Clone, Copy)]
pub struct Drift(pub DAffine2);

impl Drift {
    pub fn between(then: &DAffine2, now: &DAffine2) -> Self {
        // Inverting would only add noise to the usual case.
        if then.matrix2 == now.matrix2 {
            Self(DAffine2::from_translation(now.translation - then.translation))
        } else {
            Self(*now * then.inverse())
        }
    }

    pub fn is_translation(&self) -> bool {
        self.0.matrix2.abs_diff_eq(DMat2::IDENTITY, 1e-8)
    }

    /// The whole pixels that it moved by, if it only moved, and by that to within `tolerance`.
    pub fn whole_pixels_within(&self, tolerance: f64) -> Option<DVec2> {
        let whole = self.0.translation.round();
        (self.is_translation() && whole.abs_diff_eq(self.0.translation, tolerance)).then_some(whole)
    }

    /// The whole pixels that it moved by, if that is all it did.
    pub fn whole_pixels(&self) -> Option<DVec2> {
        self.whole_pixels_within(1e-6)
    }

    /// The least and the greatest factor by which it stretches its axes.
    pub fn zoom(&self) -> Zoom {
        let scales = scales(&self.0);
        Zoom { least: scales.min_element(), most: scales.max_element() }
    }

    /// Whether pixels that were made for `window` still cover `view`.
    pub fn covers(&self, window: Rect, view: Rect) -> bool {
        window == EVERYTHING || invert(self.0).is_some_and(|back| window.inflate(1e-6).encloses(view.transform(&back)))
    }
}

/// A range of factors by which kept pixels are stretched.
#[derive(Clone, Copy)]
pub struct Zoom {
    pub least: f64,
    pub most: f64,
}

impl Zoom {
    pub const NONE: Self = Self { least: 1.0, most: 1.0 };

    pub fn union(self, other: Self) -> Self {
        Self { least: self.least.min(other.least), most: self.most.max(other.most) }
    }

    pub fn times(self, other: Self) -> Self {
        Self { least: self.least * other.least, most: self.most * other.most }
    }

    /// Whether the pixels look right in motion.
    pub fn looks_fine(self) -> bool {
        self.least > 0.7 && self.most < 1.12
    }

    /// Whether they will do for a frame that has no time to make new ones.
    pub fn is_bearable(self) -> bool {
        self.least > 0.5 && self.most < 1.6
    }
}
