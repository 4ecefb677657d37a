//! One line or Bézier curve.

use glam::{DMat2, DVec2};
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

    #[inline]
    pub fn transform(self, matrix: DMat2) -> Self {
        match self {
            Self::Line(from, to) => Self::Line(matrix * from, matrix * to),
            Self::Cubic(cubic) => Self::Cubic(Cubic(cubic.0.map(|point| matrix * point))),
        }
    }

    pub fn start(self) -> DVec2 {
        match self {
            Self::Line(from, _) | Self::Cubic(Cubic([from, ..])) => from,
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

    /// The parameter at which the curve is `length` long, to a thousandth of a unit unless the curve is vast.
    pub fn parameter_at(self, length: f64) -> f64 {
        self.to_kurbo().inv_arclen(length, (self.hull().size().max_element() * 1e-9).max(1e-3))
    }

    /// The part between two parameters.
    pub fn part(self, from: f64, to: f64) -> Self {
        let (start, end, third) = (self.at(from), self.at(to), (to - from) / 3.0);
        Self([start, start + self.velocity(from) * third, end - self.velocity(to) * third, end])
    }

    pub fn halves(self) -> [Self; 2] {
        let [a, b, c, d] = self.0;
        let (ab, bc, cd) = (a.midpoint(b), b.midpoint(c), c.midpoint(d));
        let (abc, bcd) = (ab.midpoint(bc), bc.midpoint(cd));
        let middle = abc.midpoint(bcd);
        [Self([a, ab, abc, middle]), Self([middle, bcd, cd, d])]
    }

    #[inline]
    pub fn at(self, t: f64) -> DVec2 {
        let ([a, b, c, d], s) = (self.0, 1.0 - t);
        a * (s * s * s) + b * (3.0 * s * s * t) + c * (3.0 * s * t * t) + d * (t * t * t)
    }

    #[inline]
    pub fn velocity(self, t: f64) -> DVec2 {
        let ([a, b, c, d], s) = (self.0, 1.0 - t);
        (b - a) * (3.0 * s * s) + (c - b) * (6.0 * s * t) + (d - c) * (3.0 * t * t)
    }

    /// The second derivative at the start and at the end. It changes evenly in between.
    #[inline]
    pub fn accelerations(self) -> [DVec2; 2] {
        let [a, b, c, d] = self.0;
        [((c - b) - (b - a)) * 6.0, ((d - c) - (c - b)) * 6.0]
    }

    /// How far the curve may stray from its chord. Cut into `n` equal steps, it strays `n * n` times less.
    #[inline]
    pub fn sag(self) -> f64 {
        let [start, end] = self.accelerations();
        start.length_squared().max(end.length_squared()).sqrt() / 8.0
    }

    /// Drops a control arm that is too short to show. Exporters leave those through rounding, and a stroke would
    /// swing its cap or join round to follow one.
    pub fn without_stub_arms(self) -> Self {
        let [a, b, c, d] = self.0;
        let stub = (a.distance(d) / 500.0).min(0.5);
        Self([a, if b.distance(a) < stub { a } else { b }, if c.distance(d) < stub { d } else { c }, d])
    }

    /// The unit directions in which it leaves its start and reaches its end, unless it is only a point.
    #[inline]
    pub fn headings(self) -> Option<[DVec2; 2]> {
        let [a, b, c, d] = self.0;
        let first = |arms: [DVec2; 3]| arms.into_iter().find_map(direction).map(|(heading, _)| heading);
        Some([first([b - a, c - a, d - a])?, first([d - c, d - b, d - a])?])
    }
}

/// Lengths below this many pixels are rounding noise.
pub(crate) const NEGLIGIBLE: f64 = 1e-7;

/// The unit direction and the length of a vector, unless it is negligible.
#[inline]
pub(crate) fn direction(vector: DVec2) -> Option<(DVec2, f64)> {
    let length = vector.length();
    (length > NEGLIGIBLE).then(|| (vector / length, length))
}
