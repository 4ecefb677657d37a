//! One line or Bézier curve.

use glam::DVec2;
use kurbo::{ParamCurve, ParamCurveArclen, ParamCurveExtrema};

use crate::Rect;

/// A line, or a curve raised to a cubic.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Curve {
    Line(DVec2, DVec2),
    Cubic(Cubic),
}

impl Curve {
    /// From two, three or four points.
    #[inline]
    pub fn new(points: &[DVec2]) -> Self {
        match *points {
            [a, b, c] => Self::Cubic(Cubic([a, a + (b - a) * (2.0 / 3.0), c + (b - c) * (2.0 / 3.0), c])),
            [a, b, c, d] => Self::Cubic(Cubic([a, b, c, d])),
            _ => Self::Line(points[0], points[1]),
        }
    }

    pub fn length(self) -> f64 {
        match self {
            Self::Line(from, to) => from.distance(to),
            Self::Cubic(cubic) => cubic.length(),
        }
    }

    /// The smallest rectangle around `bounds` and the curve.
    #[inline]
    pub fn grow(self, bounds: Rect) -> Rect {
        match self {
            Self::Line(from, to) => bounds.union(Rect::from_corners(from, to)),
            Self::Cubic(cubic) => {
                let bounds = bounds.union(Rect::from_corners(cubic.0[0], cubic.0[3]));
                if bounds.encloses(cubic.hull()) {
                    return bounds;
                }
                let curve = cubic.to_kurbo();
                let turns = curve.extrema().into_iter().map(|t| curve.eval(t));
                turns.fold(bounds, |bounds, turn| bounds.union(Rect::new(turn.x, turn.y, 0.0, 0.0)))
            }
        }
    }
}

/// The control points of a cubic Bézier curve.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cubic(pub [DVec2; 4]);

impl Cubic {
    fn to_kurbo(self) -> kurbo::CubicBez {
        let [p0, p1, p2, p3] = self.0.map(|point| kurbo::Point::new(point.x, point.y));
        kurbo::CubicBez { p0, p1, p2, p3 }
    }

    /// The rectangle around the control points.
    #[inline]
    pub fn hull(self) -> Rect {
        let [a, b, c, d] = self.0;
        Rect::from_corners(a, b).union(Rect::from_corners(c, d))
    }

    pub fn length(self) -> f64 {
        // Measured at unit size, so that the work and the relative error are the same at any scale.
        let size = self.hull().size().max_element();
        if !size.is_normal() {
            return size;
        }
        Self(self.0.map(|point| (point - self.0[0]) / size)).to_kurbo().arclen(1e-10) * size
    }
}
