//! How a path is inked, and how it is seen.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use glam::DAffine2;

/// Which points a path encloses, judged by how many times it winds around them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum FillRule {
    /// Inside where the turns do not cancel out.
    #[default]
    NonZero,
    /// Inside where the number of turns is odd.
    EvenOdd,
}

impl FillRule {
    /// Whether a point with this winding number is inside.
    #[inline]
    pub fn is_inside(self, winding: i32) -> bool {
        winding & if self == Self::EvenOdd { 1 } else { !0 } != 0
    }
}

/// The shape of an open end of a stroke or a dash.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum LineCap {
    /// Cut off at the end point.
    #[default]
    Butt,
    /// A half disc past the end point.
    Round,
    /// A half square past the end point.
    Square,
}

/// The shape of the outer side of a corner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum LineJoin {
    /// A point, or a bevel where the point would pass the miter limit.
    #[default]
    Miter,
    /// A point, cut off at the miter limit.
    MiterClip,
    /// An arc.
    Round,
    /// A straight cut.
    Bevel,
}

/// A line drawn along a path.
///
/// ```
/// # use thumbtack_tessellate::{LineCap, Stroke};
/// let dotted = Stroke::new(2.0).cap(LineCap::Round).dashes([0.0, 6.0]);
/// assert_eq!(dotted.reach(), 10.0); // A miter may reach ten half widths.
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Stroke {
    /// The full width. Zero or less draws nothing.
    pub width: f64,
    /// Whether the width and the dashes are in logical screen pixels, whatever the transform.
    pub hairline: bool,
    /// The shape of open ends.
    pub cap: LineCap,
    /// The shape of corners.
    pub join: LineJoin,
    /// How far a miter may reach from its corner, in half widths.
    pub miter_limit: f64,
    /// Lengths of ink and gap in turn, begun afresh on each subpath. An odd list is repeated.
    ///
    /// The stroke is solid if any is negative or not finite, if they sum to less than a tenth of an output pixel,
    /// or if more than [`Stroke::MAX_DASHES`] would show.
    pub dashes: Vec<f64>,
    /// How far into the dash pattern each subpath begins.
    pub dash_offset: f64,
    /// Where the ink begins, as a fraction of the length of all subpaths together.
    ///
    /// A hairline is measured as it appears on the screen.
    pub start: f64,
    /// Where the ink ends, likewise. Nothing is drawn unless it is past `start`.
    pub end: f64,
}

impl Stroke {
    /// The most dashes that one stroke shows at a time.
    pub const MAX_DASHES: usize = 100_000;

    /// A solid stroke of this width in the path's own units, with butt caps and miter joins.
    pub const fn new(width: f64) -> Self {
        Self {
            width,
            hairline: false,
            cap: LineCap::Butt,
            join: LineJoin::Miter,
            miter_limit: 10.0,
            dashes: Vec::new(),
            dash_offset: 0.0,
            start: 0.0,
            end: 1.0,
        }
    }

    /// A stroke that stays this many logical pixels wide under any zoom.
    ///
    /// Its miter limit is 2, which keeps right angles sharp and the ink close to the path.
    pub fn hairline(width: f64) -> Self {
        Self { hairline: true, miter_limit: 2.0, ..Self::new(width) }
    }

    /// Sets the shape of open ends.
    #[must_use]
    pub fn cap(self, cap: LineCap) -> Self {
        Self { cap, ..self }
    }

    /// Sets the shape of corners.
    #[must_use]
    pub fn join(self, join: LineJoin) -> Self {
        Self { join, ..self }
    }

    /// Sets how far a miter may reach, in half widths.
    #[must_use]
    pub fn miter_limit(self, miter_limit: f64) -> Self {
        Self { miter_limit, ..self }
    }

    /// Sets the lengths of ink and gap.
    #[must_use]
    pub fn dashes(self, dashes: impl Into<Vec<f64>>) -> Self {
        Self { dashes: dashes.into(), ..self }
    }

    /// Sets how far into the dash pattern each subpath begins.
    #[must_use]
    pub fn dash_offset(self, dash_offset: f64) -> Self {
        Self { dash_offset, ..self }
    }

    /// Sets where the ink begins, as a fraction of the path's length.
    #[must_use]
    pub fn start(self, start: f64) -> Self {
        Self { start, ..self }
    }

    /// Sets where the ink ends, as a fraction of the path's length.
    #[must_use]
    pub fn end(self, end: f64) -> Self {
        Self { end, ..self }
    }

    /// The farthest that ink can be from the path, in the same units as the width.
    pub fn reach(&self) -> f64 {
        let cap = if self.cap == LineCap::Square { std::f64::consts::SQRT_2 } else { 1.0 };
        let join = match self.join {
            LineJoin::Miter => self.miter_limit,
            LineJoin::MiterClip => self.miter_limit.max(1.0).hypot(1.0),
            LineJoin::Round | LineJoin::Bevel => 1.0,
        };
        self.width.max(0.0) / 2.0 * cap.max(join)
    }

    /// Whether some of the path's length is left out.
    pub(crate) fn is_trimmed(&self) -> bool {
        self.start > 0.0 || self.end < 1.0
    }

    /// Everything in it, for comparing and hashing.
    fn bits(&self) -> impl Iterator<Item = u64> {
        let numbers = [self.width, self.miter_limit, self.dash_offset, self.start, self.end];
        let choices = self.hairline as u64 | (self.cap as u64) << 8 | (self.join as u64) << 16;
        numbers.into_iter().chain(self.dashes.iter().copied()).map(f64::to_bits).chain([choices])
    }
}

impl Default for Stroke {
    fn default() -> Self {
        Self::new(1.0)
    }
}

impl From<f64> for Stroke {
    fn from(width: f64) -> Self {
        Self::new(width)
    }
}

/// A fill or a stroke. Styles compare and hash by the bits of their numbers, so one can be a cache key.
#[derive(Clone, Debug)]
pub enum Style {
    /// Inks what the path encloses. Open subpaths are closed by a straight line.
    Fill(FillRule),
    /// Inks a line along the path.
    Stroke(Arc<Stroke>),
}

impl Default for Style {
    fn default() -> Self {
        Self::Fill(FillRule::NonZero)
    }
}

impl PartialEq for Style {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Fill(a), Self::Fill(b)) => a == b,
            (Self::Stroke(a), Self::Stroke(b)) => Arc::ptr_eq(a, b) || a.bits().eq(b.bits()),
            _ => false,
        }
    }
}

impl Eq for Style {}

impl Hash for Style {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self {
            Self::Fill(rule) => rule.hash(state),
            Self::Stroke(stroke) => stroke.bits().for_each(|bits| state.write_u64(bits)),
        }
    }
}

impl From<FillRule> for Style {
    fn from(rule: FillRule) -> Self {
        Self::Fill(rule)
    }
}

impl From<Stroke> for Style {
    fn from(stroke: Stroke) -> Self {
        Self::Stroke(Arc::new(stroke))
    }
}

/// How a path lands on the output.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Projection {
    /// From the path's space to output pixels.
    pub transform: DAffine2,
    /// Output pixels per logical pixel. Only hairlines use it.
    pub scale_factor: f64,
}

impl Default for Projection {
    fn default() -> Self {
        DAffine2::IDENTITY.into()
    }
}

impl From<DAffine2> for Projection {
    fn from(transform: DAffine2) -> Self {
        Self { transform, scale_factor: 1.0 }
    }
}
