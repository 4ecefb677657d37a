//! The squared paper behind the graph.

use thumbtack::prelude::*;

/// It covers the view and some way around it, so most pans and zooms do not paint it again.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Backdrop {
    area: Rect,
    /// About one screen pixel, in the board's units.
    pixel: f64,
}

impl Backdrop {
    pub fn covering(viewport: &Viewport) -> Self {
        let pixel = (-viewport.zoom.log2().round()).exp2();
        let (view, tile) = (viewport.visible_rect(), 2000.0 * pixel);
        Self { area: Rect::from_corners((view.min / tile).floor() * tile, (view.max / tile).ceil() * tile), pixel }
    }
}

impl Node for Backdrop {
    fn paint(&self, canvas: &mut Canvas) {
        let (Self { area, pixel }, color) = (*self, canvas.theme().background.mix(canvas.theme().divider, 0.4));
        let (size, spacing) = (area.size(), 50.0 * pixel);
        let steps = |length: f64| (0..(length / spacing) as u32).map(move |step| f64::from(step) * spacing);
        for x in steps(size.x) {
            canvas.fill_rect([area.min.x + x, area.min.y, pixel, size.y], color);
        }
        for y in steps(size.y) {
            canvas.fill_rect([area.min.x, area.min.y + y, size.x, pixel], color);
        }
    }
}
