//! Hits that land just beside what a node painted.

use glam::{DAffine2, DVec2};
use thumbtack_paint::{DisplayList, Item, LineCap, LineJoin, Path, Projection, Stroke, Style};

use crate::{NodeMut, NodeRef, slot::Flags};

/// Every hit test looks as far around its point as the scene's widest margin.
const MARGIN_LIMIT: f64 = 256.0;

impl<T: ?Sized> NodeMut<'_, T> {
    /// Makes it take hits within this many logical pixels of the window around what it paints, at any zoom, so that a
    /// thin line or a small handle is easy to pick. The margin is kept from 0 to 256, obeys clips and draws nothing.
    #[doc(alias("hit_slop", "pick_radius", "tolerance"))]
    pub fn set_hit_margin(&mut self, pixels: f64) -> &mut Self {
        if !pixels.is_finite() {
            let id = self.handle().id();
            self.scene.report(id, "a hit margin of NaN or infinity was ignored");
            return self;
        }
        let pixels = pixels.clamp(0.0, MARGIN_LIMIT);
        self.slot_mut().extras_mut().hit_margin = pixels;
        self.scene.widest_hit_margin = self.scene.widest_hit_margin.max(pixels);
        self.scene.mark(self.key, Flags::NEEDS_REACH);
        self
    }
}

impl<T: ?Sized> NodeRef<'_, T> {
    /// How far around its paint it takes hits, in logical pixels of the window.
    pub fn hit_margin(&self) -> f64 {
        self.slot().extras.as_ref().map_or(0.0, |extras| extras.hit_margin)
    }
}

/// Whether a point of the list's space is within `margin` window pixels of the edge of something painted.
pub(super) fn is_near(list: &DisplayList, point: DVec2, to_window: DAffine2, margin: f64) -> bool {
    let mut to_own = DAffine2::IDENTITY;
    list.items().iter().any(|item| {
        let projection = Projection::from(to_window * to_own);
        let (outline, width) = match item {
            Item::Transform(transform) => {
                to_own = *transform;
                return false;
            }
            Item::Shadow { .. } => return false,
            Item::Box(item) => (Path::rounded_rect(item.rect, item.radii), 0.0),
            Item::Path { path, style: Style::Stroke(stroke), .. } => {
                let scale = projection.transform.matrix2.determinant().abs().sqrt();
                (path.clone(), stroke.width * if stroke.hairline { 1.0 } else { scale })
            }
            Item::Path { path, .. } => (path.clone(), 0.0),
            Item::Triangles { .. } | Item::Glyphs { .. } => (Path::rect(item.bounds()), 0.0),
        };
        let band = Stroke::hairline(width + 2.0 * margin).cap(LineCap::Round).join(LineJoin::Round);
        outline.contains(&band.into(), to_own.inverse().transform_point2(point), &projection)
    })
}
