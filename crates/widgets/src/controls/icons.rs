//! Line drawings on a square grid.

use std::sync::LazyLock;

use glam::DAffine2;
use thumbtack_paint::{Canvas, Color, LineCap, LineJoin, Path, Rect, Stroke};

const GRID: f64 = 24.0;

// One path each, so that the renderer works out its coverage once.
pub(crate) static TICK: LazyLock<Path> = LazyLock::new(|| Path::polyline([[6.5, 12.5], [10.5, 16.3], [17.5, 8.2]]));
pub(super) static UP: LazyLock<Path> = LazyLock::new(|| Path::polyline([[6.5, 14.5], [12.0, 9.0], [17.5, 14.5]]));
pub(crate) static DOWN: LazyLock<Path> = LazyLock::new(|| Path::polyline([[6.5, 9.5], [12.0, 15.0], [17.5, 9.5]]));

/// Strokes a path with a round pen, fitting the grid in the middle of `area`.
pub(crate) fn paint_icon(canvas: &mut Canvas, icon: &Path, area: Rect, pen: f64, color: Color) {
    let side = area.size().min_element();
    let place = DAffine2::from_scale_angle_translation([side / GRID; 2].into(), 0.0, area.center() - side / 2.0);
    let stroke = Stroke::new(pen).cap(LineCap::Round).join(LineJoin::Round);
    canvas.with_transform(place, |canvas| canvas.stroke(icon, &stroke, color));
}
