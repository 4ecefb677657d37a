//! The immutable path and how it is stored.

use std::fmt;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use glam::{DAffine2, DVec2};

use crate::curve::Curve;
use crate::{CornerRadii, PathBuilder, Rect};

/// One step of a path.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Segment {
    /// Begins a subpath.
    MoveTo(DVec2),
    /// A straight line.
    LineTo(DVec2),
    /// A quadratic Bézier curve: its control point, then its end.
    QuadTo(DVec2, DVec2),
    /// A cubic Bézier curve: its two control points, then its end.
    CubicTo(DVec2, DVec2, DVec2),
    /// Joins the subpath to its beginning.
    Close,
}

/// An outline made of lines and curves. It cannot be changed, and a clone shares its data.
#[derive(Clone)]
pub struct Path(Arc<Data>);

struct Data {
    id: u64,
    shape: Shape,
    bounds: Rect,
    finite: bool,
    length: OnceLock<f64>,
}

/// Subpaths as flat lists.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Shape {
    /// For each line or curve, the number of points that it adds.
    pub degrees: Vec<u8>,
    pub points: Vec<DVec2>,
    pub contours: Vec<Contour>,
}

/// A subpath. It has at least one line or curve, or is closed.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Contour {
    pub degrees: Range<usize>,
    pub points: Range<usize>,
    pub closed: bool,
    /// Around the control points.
    pub hull: Rect,
}

impl Shape {
    /// The points of each line or curve of a contour, its start included, without the closing line.
    #[inline]
    pub fn pieces(&self, contour: &Contour) -> impl Iterator<Item = &[DVec2]> {
        let mut rest = &self.points[contour.points.clone()];
        self.degrees[contour.degrees.clone()].iter().map(move |&degree| {
            let piece = &rest[..=usize::from(degree)];
            rest = &rest[usize::from(degree)..];
            piece
        })
    }

    /// The lines and curves of a contour, with the line that closes it.
    pub fn curves(&self, contour: &Contour) -> impl Iterator<Item = Curve> {
        let ends = [self.points[contour.points.end - 1], self.points[contour.points.start]];
        self.pieces(contour).map(Curve::new).chain(contour.closed.then(|| Curve::new(&ends)))
    }
}

impl Path {
    pub(crate) fn new(mut shape: Shape) -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(1);
        let grow = |rect: Rect, &point: &DVec2| rect.union(Rect { min: point, max: point });
        for contour in &mut shape.contours {
            contour.hull = shape.points[contour.points.clone()].iter().fold(Rect::NOTHING, grow);
        }
        let finite = shape.points.iter().all(|point| point.is_finite());
        let curves = shape.contours.iter().filter(|_| finite).flat_map(|contour| shape.curves(contour));
        let bounds = curves.fold(Rect::NOTHING, |bounds, curve| curve.grow(bounds));
        let id = NEXT_ID.fetch_add(1, Ordering::Relaxed);
        Self(Arc::new(Data { id, shape, bounds, finite, length: OnceLock::new() }))
    }

    /// Begins an empty path.
    pub fn builder() -> PathBuilder {
        PathBuilder::default()
    }

    /// A rectangle.
    pub fn rect(rect: impl Into<Rect>) -> Self {
        Self::builder().rect(rect).build()
    }

    /// A rectangle with rounded corners.
    pub fn rounded_rect(rect: impl Into<Rect>, radii: impl Into<CornerRadii>) -> Self {
        Self::builder().rounded_rect(rect, radii).build()
    }

    /// A circle.
    pub fn circle(centre: impl Into<DVec2>, radius: f64) -> Self {
        Self::builder().circle(centre, radius).build()
    }

    /// Straight lines through the points and back to the first.
    pub fn polygon(points: impl IntoIterator<Item = impl Into<DVec2>>) -> Self {
        Self::builder().polygon(points).build()
    }

    /// Straight lines through the points, left open.
    pub fn polyline(points: impl IntoIterator<Item = impl Into<DVec2>>) -> Self {
        Self::builder().polyline(points).build()
    }

    /// A number that only this path and its clones have, for use as a cache key.
    #[inline]
    pub fn id(&self) -> u64 {
        self.0.id
    }

    /// The smallest rectangle around it, or [`Rect::NOTHING`] if it is empty or not finite.
    #[inline]
    pub fn bounds(&self) -> Rect {
        self.0.bounds
    }

    /// Whether every coordinate is finite. If not, drawing it is an error.
    #[inline]
    pub fn is_finite(&self) -> bool {
        self.0.finite
    }

    /// The number of lines and curves, not counting moves and closes.
    #[inline]
    pub fn segment_count(&self) -> usize {
        self.shape().degrees.len()
    }

    /// The length of all subpaths together, closing lines included. NaN if the path is not finite.
    pub fn length(&self) -> f64 {
        let shape = self.shape();
        let curves = shape.contours.iter().flat_map(|contour| shape.curves(contour));
        let measure = || curves.fold(0.0, |sum, curve| sum + curve.length());
        if self.is_finite() { *self.0.length.get_or_init(measure) } else { f64::NAN }
    }

    /// Its steps in order. Every subpath begins with [`Segment::MoveTo`].
    pub fn segments(&self) -> impl Iterator<Item = Segment> {
        let shape = self.shape();
        shape.contours.iter().flat_map(move |contour| {
            let drawn = shape.pieces(contour).map(|piece| match *piece {
                [_, control, to] => Segment::QuadTo(control, to),
                [_, first, second, to] => Segment::CubicTo(first, second, to),
                _ => Segment::LineTo(piece[1]),
            });
            let begin = Segment::MoveTo(shape.points[contour.points.start]);
            [begin].into_iter().chain(drawn).chain(contour.closed.then_some(Segment::Close))
        })
    }

    /// A new path with every point transformed.
    #[must_use]
    pub fn transform(&self, transform: &DAffine2) -> Self {
        let mut shape = self.shape().clone();
        shape.points.iter_mut().for_each(|point| *point = transform.transform_point2(*point));
        Self::new(shape)
    }

    #[inline]
    pub(crate) fn shape(&self) -> &Shape {
        &self.0.shape
    }
}

impl Default for Path {
    fn default() -> Self {
        Self::new(Shape::default())
    }
}

/// Paths are equal if they are clones or have the same segments.
impl PartialEq for Path {
    fn eq(&self, other: &Self) -> bool {
        self.id() == other.id() || self.shape() == other.shape()
    }
}

impl fmt::Debug for Path {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Path").field(&self.to_svg()).finish()
    }
}
