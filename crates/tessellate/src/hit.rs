//! Whether a point is on a path's ink.

use glam::{DAffine2, DVec2};

use crate::outline::{Outline, edges};
use crate::view::stretch;
use crate::{Path, Projection, Rect, Style};

/// In output pixels.
const TOLERANCE: f64 = 0.02;
/// Moves the point off edges that run through round numbers. Two that coincide could each round it to their far side.
const NUDGE: DVec2 = DVec2::new(1e-7, 0.618_033_988_7e-7);

impl Path {
    /// Whether a point in the path's own space is on the ink that `style` gives it.
    ///
    /// The projection sizes hairlines and sets the accuracy, which is a fiftieth of an output pixel. As with
    /// [`Rect::contains`], a point on an edge is inside only if the ink lies towards greater coordinates. A path that
    /// cannot be drawn contains nothing.
    pub fn contains(&self, style: &Style, point: DVec2, projection: &Projection) -> bool {
        let matrix = projection.transform.matrix2;
        let transform = match style {
            _ if matrix.determinant() == 0.0 || !projection.transform.is_finite() => return false,
            Style::Stroke(stroke) if stroke.hairline => DAffine2::from_mat2(matrix),
            // A power of two rounds nothing, so a point on an edge stays on it.
            _ => DAffine2::from_scale(DVec2::splat(stretch(matrix).log2().ceil().exp2())),
        };
        let point = transform.transform_point2(point) + NUDGE;
        let (projection, window) = (Projection { transform, ..*projection }, Rect::from_corners(point, point));
        let mut outline = Outline::default();
        if !point.is_finite() || outline.trace(self, style, &projection, window.inflate(1.0), TOLERANCE).is_err() {
            return false;
        }
        let crossing = |[from, to]: [DVec2; 2]| {
            let side = (to - from).perp_dot(point - from);
            match (from.y <= point.y, to.y <= point.y) {
                (true, false) if side <= 0.0 => 1,
                (false, true) if side >= 0.0 => -1,
                _ => 0,
            }
        };
        outline.rule.is_inside(outline.polygons.iter().flat_map(edges).map(crossing).sum())
    }
}
