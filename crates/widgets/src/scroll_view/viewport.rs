//! What part of the content a view shows.

use glam::DVec2;
use thumbtack_paint::Rect;

/// What a [`ScrollView`](super::ScrollView) shows at one moment. A point `p` of the content is at
/// `offset + p * zoom` in the view.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Viewport {
    /// The size of the view.
    pub size: DVec2,
    /// The part of the container's space that can be scrolled over.
    pub content: Rect,
    /// The container's position in the view. It falls as the view moves on through the content.
    #[doc(alias = "contentOffset")]
    pub offset: DVec2,
    /// The container's scale.
    pub zoom: f64,
}

impl Viewport {
    /// The part of the container's space that is in view.
    pub fn visible_rect(&self) -> Rect {
        Rect { min: self.to_content(DVec2::ZERO), max: self.to_content(self.size) }
    }

    /// A point of the view in the container's space.
    pub fn to_content(&self, point: DVec2) -> DVec2 {
        (point - self.offset) / self.zoom
    }

    /// How much larger than the view the zoomed content is along each axis. It is negative where there is room over.
    pub fn overflow(&self) -> DVec2 {
        self.content.size() * self.zoom - self.size
    }

    /// The offsets at which it can rest. Where there is room over, `align` of it goes before the content.
    pub(super) fn limits(&self, align: DVec2) -> Rect {
        let overflow = self.overflow();
        let max = (-overflow).max(DVec2::ZERO) * align - self.content.min * self.zoom;
        Rect { min: max - overflow.max(DVec2::ZERO), max }
    }

    /// At this zoom, with a point of the content at a point of the view.
    pub(super) fn pinning(self, content: DVec2, at: DVec2, zoom: f64) -> Self {
        Self { offset: at - content * zoom, zoom, ..self }
    }

    /// Moved as little as shows all of `rect`, or as fills the view with it.
    pub(super) fn revealing(self, rect: Rect) -> Self {
        let (a, b) = (-rect.min * self.zoom, self.size - rect.max * self.zoom);
        Self { offset: self.offset.clamp(a.min(b), a.max(b)), ..self }
    }
}

/// The content moved in a view, or the view or its content changed size. It bubbles, so where views nest, check
/// [`EventContext::target`](thumbtack_tree::EventContext::target).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scrolled(pub Viewport);

/// A view's zoom changed. A [`Scrolled`] comes with it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Zoomed(pub Viewport);
