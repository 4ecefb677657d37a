//! Axis-aligned rectangles, square or rounded.

use glam::{DAffine2, DVec2};

/// An axis-aligned rectangle, held as two corners.
///
/// Anything that takes `impl Into<Rect>` also takes `[x, y, width, height]`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    /// The corner with the least coordinates.
    pub min: DVec2,
    /// The corner with the greatest coordinates.
    pub max: DVec2,
}

impl Rect {
    /// Holds no point: it overlaps nothing, and a union with it changes nothing.
    pub const NOTHING: Self = Self { min: DVec2::INFINITY, max: DVec2::NEG_INFINITY };

    /// The rectangle of this size whose least corner is `(x, y)`.
    #[inline]
    pub const fn new(x: f64, y: f64, width: f64, height: f64) -> Self {
        Self { min: DVec2::new(x, y), max: DVec2::new(x + width, y + height) }
    }

    /// The rectangle of this size whose least corner is `origin`.
    #[inline]
    pub fn from_origin_size(origin: impl Into<DVec2>, size: impl Into<DVec2>) -> Self {
        let min = origin.into();
        Self { min, max: min + size.into() }
    }

    /// The rectangle between two opposite corners, given in either order.
    #[inline]
    pub fn from_corners(a: impl Into<DVec2>, b: impl Into<DVec2>) -> Self {
        let (a, b) = (a.into(), b.into());
        Self { min: a.min(b), max: a.max(b) }
    }

    /// Width and height.
    #[inline]
    pub fn size(self) -> DVec2 {
        self.max - self.min
    }

    /// The middle.
    #[inline]
    pub fn center(self) -> DVec2 {
        (self.min + self.max) / 2.0
    }

    /// Width times height, or zero if either is negative.
    #[inline]
    pub fn area(self) -> f64 {
        self.size().max(DVec2::ZERO).element_product()
    }

    /// `[x, y, width, height]`.
    pub fn to_array(self) -> [f64; 4] {
        [self.min.x, self.min.y, self.size().x, self.size().y]
    }

    /// The corners in the order (min, min), (max, min), (max, max), (min, max).
    #[inline]
    pub fn corners(self) -> [DVec2; 4] {
        [self.min, DVec2::new(self.max.x, self.min.y), self.max, DVec2::new(self.min.x, self.max.y)]
    }

    /// Whether it holds no point at all. A rectangle of zero width or height still holds its edge.
    #[inline]
    pub fn is_nothing(self) -> bool {
        !(self.min.x <= self.max.x && self.min.y <= self.max.y)
    }

    /// Whether every coordinate is finite.
    #[inline]
    pub fn is_finite(self) -> bool {
        self.min.is_finite() && self.max.is_finite()
    }

    /// Whether the point is inside. The far edges are outside, so neighbours never share a point.
    #[inline]
    pub fn contains(self, point: impl Into<DVec2>) -> bool {
        let point = point.into();
        point.cmpge(self.min).all() && point.cmplt(self.max).all()
    }

    /// Whether all of `other` is inside or on the edge.
    #[inline]
    pub fn encloses(self, other: Self) -> bool {
        other.is_nothing() || (other.min.cmpge(self.min).all() && other.max.cmple(self.max).all())
    }

    /// Whether the two share a point, edges included.
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        self.min.x <= other.max.x && other.min.x <= self.max.x && self.min.y <= other.max.y && other.min.y <= self.max.y
    }

    /// The smallest rectangle around both.
    #[inline]
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// What both cover, or [`Rect::NOTHING`].
    #[inline]
    #[must_use]
    pub fn intersection(self, other: Self) -> Self {
        let shared = Self { min: self.min.max(other.min), max: self.max.min(other.max) };
        if shared.is_nothing() { Self::NOTHING } else { shared }
    }

    /// Moves every edge outward by `amount`, or inward if it is negative.
    #[inline]
    #[must_use]
    pub fn inflate(self, amount: f64) -> Self {
        Self { min: self.min - amount, max: self.max + amount }
    }

    /// Moves it by `offset`.
    #[inline]
    #[must_use]
    pub fn translate(self, offset: impl Into<DVec2>) -> Self {
        let offset = offset.into();
        Self { min: self.min + offset, max: self.max + offset }
    }

    /// Moves every edge outward to a whole number.
    #[inline]
    #[must_use]
    pub fn round_out(self) -> Self {
        Self { min: self.min.floor(), max: self.max.ceil() }
    }

    /// The smallest rectangle around the transformed corners.
    #[inline]
    #[must_use]
    pub fn transform(self, transform: &DAffine2) -> Self {
        if *self.min.as_ref() == [f64::INFINITY; 2] {
            return Self::NOTHING;
        }
        let (x, y) = (transform.matrix2.x_axis, transform.matrix2.y_axis);
        let (x0, x1, y0, y1) = (x * self.min.x, x * self.max.x, y * self.min.y, y * self.max.y);
        Self {
            min: x0.min(x1) + y0.min(y1) + transform.translation,
            max: x0.max(x1) + y0.max(y1) + transform.translation,
        }
    }
}

impl From<[f64; 4]> for Rect {
    fn from([x, y, width, height]: [f64; 4]) -> Self {
        Self::new(x, y, width, height)
    }
}

/// The radius of each corner, in the order of [`Rect::corners`]: with y down, that is top left, top right,
/// bottom right, bottom left.
///
/// Anything that takes `impl Into<CornerRadii>` also takes one number or four.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct CornerRadii(pub [f32; 4]);

impl CornerRadii {
    /// Square corners.
    pub const ZERO: Self = Self([0.0; 4]);

    /// The largest of the four.
    #[inline]
    pub fn largest(self) -> f64 {
        self.0.into_iter().fold(0.0, f32::max).into()
    }

    /// The radii that a rectangle of `size` can show: none is negative or above half the shorter side.
    #[inline]
    #[must_use]
    pub fn fit(self, size: DVec2) -> Self {
        let limit = (size.min_element() / 2.0) as f32;
        Self(self.0.map(|radius| radius.max(0.0).min(limit)))
    }

    /// Whether `point` is inside `rect` once its corners are rounded.
    pub fn contains(self, rect: Rect, point: DVec2) -> bool {
        let cut_off = |(corner, radius): (DVec2, f32)| {
            let past_centre = f64::from(radius) - (point - corner).abs();
            past_centre.min_element() > 0.0 && past_centre.length() > f64::from(radius)
        };
        rect.contains(point) && !rect.corners().into_iter().zip(self.fit(rect.size()).0).any(cut_off)
    }
}

impl From<f64> for CornerRadii {
    fn from(radius: f64) -> Self {
        Self([radius as f32; 4])
    }
}

impl From<[f64; 4]> for CornerRadii {
    fn from(radii: [f64; 4]) -> Self {
        Self(radii.map(|radius| radius as f32))
    }
}
