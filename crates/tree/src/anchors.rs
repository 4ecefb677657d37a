//! Anchors and their presets.

use glam::DVec2;
use thumbtack_paint::YAxis;

/// Two points of the parent, as fractions of its size, that a node's corners follow. Where they coincide the
/// node keeps its size; where they are apart it stretches with the parent.
///
/// The 16 presets name sides as they look, so `TOP` is the top under either y axis.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Anchors {
    min: DVec2,
    max: DVec2,
    from_top: bool,
}

const START: [f64; 2] = [0.0, 0.0];
const MIDDLE: [f64; 2] = [0.5, 0.5];
const END: [f64; 2] = [1.0, 1.0];
const ACROSS: [f64; 2] = [0.0, 1.0];

impl Anchors {
    /// The top left corner.
    pub const TOP_LEFT: Self = Self::preset(START, START);
    /// The middle of the top edge.
    pub const TOP: Self = Self::preset(MIDDLE, START);
    /// The top right corner.
    pub const TOP_RIGHT: Self = Self::preset(END, START);
    /// The middle of the left edge.
    pub const LEFT: Self = Self::preset(START, MIDDLE);
    /// The middle.
    pub const CENTER: Self = Self::preset(MIDDLE, MIDDLE);
    /// The middle of the right edge.
    pub const RIGHT: Self = Self::preset(END, MIDDLE);
    /// The bottom left corner.
    pub const BOTTOM_LEFT: Self = Self::preset(START, END);
    /// The middle of the bottom edge.
    pub const BOTTOM: Self = Self::preset(MIDDLE, END);
    /// The bottom right corner.
    pub const BOTTOM_RIGHT: Self = Self::preset(END, END);
    /// The whole width, along the top.
    pub const STRETCH_TOP: Self = Self::preset(ACROSS, START);
    /// The whole width, through the middle.
    pub const STRETCH_MIDDLE: Self = Self::preset(ACROSS, MIDDLE);
    /// The whole width, along the bottom.
    pub const STRETCH_BOTTOM: Self = Self::preset(ACROSS, END);
    /// The whole height, along the left.
    pub const STRETCH_LEFT: Self = Self::preset(START, ACROSS);
    /// The whole height, through the middle.
    pub const STRETCH_CENTER: Self = Self::preset(MIDDLE, ACROSS);
    /// The whole height, along the right.
    pub const STRETCH_RIGHT: Self = Self::preset(END, ACROSS);
    /// The whole parent.
    pub const STRETCH: Self = Self::preset(ACROSS, ACROSS);

    /// Any two points, read along the parent's own axes.
    pub fn new(min: impl Into<DVec2>, max: impl Into<DVec2>) -> Self {
        Self { min: min.into(), max: max.into(), from_top: false }
    }

    const fn preset(x: [f64; 2], y: [f64; 2]) -> Self {
        Self { min: DVec2::new(x[0], y[0]), max: DVec2::new(x[1], y[1]), from_top: true }
    }

    /// `anchor_min` and `anchor_max` under a parent with this axis.
    pub(crate) fn resolve(self, y_axis: YAxis) -> (DVec2, DVec2) {
        if self.from_top && y_axis == YAxis::Up {
            (self.min.with_y(1.0 - self.max.y), self.max.with_y(1.0 - self.min.y))
        } else {
            (self.min, self.max)
        }
    }
}

/// A side of the parent, as it looks under either y axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edge {
    /// The left side.
    Left,
    /// The right side.
    Right,
    /// The top.
    Top,
    /// The bottom.
    Bottom,
}
