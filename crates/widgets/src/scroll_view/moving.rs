//! Every way that the viewport moves, and the limits on it.

use glam::{BVec2, DVec2};
use thumbtack_paint::{Rect, YAxis};

use super::{
    ScrollView, Viewport,
    motion::{Coast, FLING_SPEED, Glide, Track},
};

/// A move that waits for the next layout, when the sizes are known.
#[derive(Clone, Copy, Debug)]
pub(super) enum Request {
    Offset(DVec2),
    To(DVec2),
    By(DVec2),
    Center(DVec2),
    Reveal(Rect),
    Zoom(f64),
    Fit(Option<Rect>),
    Fly(Rect),
}

#[derive(Debug)]
pub(super) enum Motion {
    Coasting([Coast; 2]),
    Gliding(Glide),
}

/// Points and rectangles are in the container's space, and each move stops at the content's edges. An `animated`
/// move takes a quarter of a second, unless the user takes over.
impl ScrollView {
    /// Brings a point to the view's origin: its top left corner, or its bottom left under y up.
    pub fn scroll_to(&mut self, point: impl Into<DVec2>, animated: bool) {
        self.requests.push((Request::To(point.into()), animated));
    }

    /// Moves the view this far through the content.
    pub fn scroll_by(&mut self, distance: impl Into<DVec2>, animated: bool) {
        self.requests.push((Request::By(distance.into()), animated));
    }

    /// Brings a point to the middle of the view.
    pub fn center_on(&mut self, point: impl Into<DVec2>, animated: bool) {
        self.requests.push((Request::Center(point.into()), animated));
    }

    /// Scrolls as little as shows a rectangle. [`Scene::reveal`](thumbtack_tree::Scene::reveal) does this for any
    /// node, through every view around it.
    #[doc(alias = "scrollRectToVisible")]
    pub fn scroll_into_view(&mut self, rect: impl Into<Rect>, animated: bool) {
        self.requests.push((Request::Reveal(rect.into()), animated));
    }

    /// Zooms about the middle of the view, within the zoom range.
    #[doc(alias = "setZoomScale")]
    pub fn zoom_to(&mut self, zoom: f64, animated: bool) {
        self.requests.push((Request::Zoom(zoom), animated));
    }

    /// Zooms and scrolls so that a rectangle just fits in the middle of the view.
    pub fn zoom_to_rect(&mut self, rect: impl Into<Rect>, animated: bool) {
        self.requests.push((Request::Fit(Some(rect.into())), animated));
    }

    /// Ends where [`ScrollView::zoom_to_rect`] does, but zooms out on the way, so that the user sees where they are
    /// going. It takes from 0.4 to 2.5 seconds, by how far that is.
    pub fn fly_to(&mut self, rect: impl Into<Rect>) {
        self.requests.push((Request::Fly(rect.into()), true));
    }

    /// Zooms and scrolls so that all of the content just fits.
    pub fn zoom_to_fit(&mut self, animated: bool) {
        self.requests.push((Request::Fit(None), animated));
    }

    /// Sets the container's position, as Cocos2d-x does. If the view bounces, that may be beyond an edge, and the
    /// content then springs back.
    #[doc(alias = "setContentOffset")]
    pub fn set_offset(&mut self, offset: impl Into<DVec2>) {
        self.requests.push((Request::Offset(offset.into()), false));
    }

    /// `None` if the request leads nowhere finite.
    pub(super) fn carry_out(&mut self, request: Request, animated: bool) -> Option<()> {
        let from = self.destination();
        let middle = from.size / 2.0;
        let to = match request {
            Request::Offset(offset) => Viewport { offset, ..from },
            Request::To(point) => from.pinning(point, DVec2::ZERO, from.zoom),
            Request::By(distance) => Viewport { offset: from.offset - distance * from.zoom, ..from },
            Request::Center(point) => from.pinning(point, middle, from.zoom),
            Request::Reveal(rect) => from.revealing(rect.is_finite().then_some(rect)?),
            Request::Zoom(zoom) => from.pinning(from.to_content(middle), middle, self.allowed_zoom(zoom)),
            Request::Fit(rect) => self.fitting(rect.unwrap_or(from.content)),
            Request::Fly(rect) => self.fitting(rect),
        };
        to.offset.is_finite().then_some(())?;
        if matches!(request, Request::Offset(_)) {
            self.hold_at(to);
            self.release(DVec2::ZERO);
        } else {
            self.go_to(to, animated);
        }
        if let (Request::Fly(_), Some(Motion::Gliding(glide))) = (request, &mut self.motion) {
            glide.take_off(self.zoom_range.0);
        }
        Some(())
    }

    /// Follows a change in the size of the view or its content, or in the zoom range.
    pub(super) fn adapt(&mut self, before: Viewport) {
        let (now, zoom) = (self.viewport, self.allowed_zoom(self.viewport.zoom));
        if self.is_untouched {
            let corner = if self.y_axis == YAxis::Up { DVec2::Y } else { DVec2::ZERO };
            let opening = now.pinning(now.content.min + now.content.size() * corner, now.size * corner, zoom);
            self.viewport = self.clamped(if self.opens_fitted { self.fitting(now.content) } else { opening });
            return;
        }
        if self.y_axis == YAxis::Up {
            // The top edge holds still, as it does under y down.
            self.viewport.offset.y += now.size.y - before.size.y;
        }
        if zoom != now.zoom {
            self.viewport = now.pinning(now.to_content(now.size / 2.0), now.size / 2.0, zoom);
        }
        if !(self.bounces && (self.is_moving() || self.is_caught(before))) {
            self.viewport = self.clamped(self.viewport);
        }
    }

    /// Where it is, or will be at the end of its glide.
    pub(crate) fn destination(&self) -> Viewport {
        match &self.motion {
            Some(Motion::Gliding(Glide { to, .. })) => Viewport { offset: to.offset, zoom: to.zoom, ..self.viewport },
            _ => self.viewport,
        }
    }

    /// Goes as near as the limits allow.
    pub(crate) fn go_to(&mut self, to: Viewport, animated: bool) {
        let to = self.clamped(to);
        self.is_untouched = false;
        if animated && to != self.viewport {
            self.motion = Some(Motion::Gliding(Glide::new(self.viewport, to)));
        } else {
            (self.viewport, self.motion) = (to, None);
        }
    }

    /// Changes where a glide ends but not when. With no glide, it jumps.
    pub(crate) fn steer_to(&mut self, to: Viewport) {
        let to = self.clamped(to);
        match &mut self.motion {
            Some(Motion::Gliding(glide)) => glide.to = to,
            _ => self.go_to(to, false),
        }
    }

    /// Stops it from keeping to its opening place.
    pub(crate) fn stay(&mut self) {
        self.is_untouched = false;
    }

    /// Whether the user has hold of it, or the app has asked for a move that is still to come.
    pub(crate) fn is_spoken_for(&self) -> bool {
        self.grip.is_some() || !self.requests.is_empty()
    }

    /// Goes where a finger takes it, which may be beyond an edge that gives.
    pub(super) fn hold_at(&mut self, to: Viewport) {
        let gives = self.axes() & BVec2::splat(self.bounces);
        self.viewport = Viewport { offset: DVec2::select(gives, to.offset, self.clamped(to).offset), ..to };
        (self.is_untouched, self.motion) = (false, None);
    }

    /// Lets it go at this velocity, to coast and to come back from beyond an edge.
    pub(super) fn release(&mut self, velocity: DVec2) {
        let velocity = if velocity.length() > FLING_SPEED { velocity } else { DVec2::ZERO };
        if velocity != DVec2::ZERO || self.motion.is_none() && self.clamped(self.viewport) != self.viewport {
            self.motion = Some(Motion::Coasting(velocity.to_array().map(Coast::new)));
        }
    }

    pub(super) fn advance(&mut self, seconds: f64) {
        let (limits, bounces) = (self.limits(self.viewport), self.bounces);
        let Viewport { offset, size, .. } = &mut self.viewport;
        let goes_on = match &mut self.motion {
            Some(Motion::Coasting(axes)) => [0, 1]
                .map(|axis| {
                    let track = Track { min: limits.min[axis], max: limits.max[axis], view: size[axis], bounces };
                    axes[axis].step(&mut offset[axis], track, seconds)
                })
                .contains(&true),
            Some(Motion::Gliding(glide)) => glide.step(&mut self.viewport, seconds),
            None => return,
        };
        if !goes_on {
            self.go_to(self.viewport, false);
        }
    }

    /// Moves the content at once, and returns whether it could move at all.
    pub(super) fn nudge(&mut self, delta: DVec2) -> bool {
        let can_move = self.can_move(delta);
        if can_move {
            self.go_to(Viewport { offset: self.viewport.offset + self.along_axes(delta), ..self.viewport }, false);
        }
        can_move
    }

    /// Whether the content has any way to go in this direction.
    pub(super) fn can_move(&self, delta: DVec2) -> bool {
        let from = self.clamped(self.viewport);
        self.clamped(Viewport { offset: from.offset + self.along_axes(delta), ..from }) != from
    }

    pub(super) fn zoom_about(&mut self, point: DVec2, factor: f64) {
        let from = self.viewport;
        self.go_to(from.pinning(from.to_content(point), point, self.allowed_zoom(from.zoom * factor)), false);
    }

    pub(super) fn along_axes(&self, vector: DVec2) -> DVec2 {
        DVec2::select(self.axes(), vector, DVec2::ZERO)
    }

    pub(super) fn allowed_zoom(&self, zoom: f64) -> f64 {
        zoom.clamp(self.zoom_range.0, self.zoom_range.1)
    }

    pub(super) fn limits(&self, viewport: Viewport) -> Rect {
        viewport.limits(if self.y_axis == YAxis::Up { self.align.with_y(1.0 - self.align.y) } else { self.align })
    }

    pub(super) fn clamped(&self, viewport: Viewport) -> Viewport {
        let limits = self.limits(viewport);
        Viewport { offset: viewport.offset.max(limits.min).min(limits.max), ..viewport }
    }

    fn fitting(&self, rect: Rect) -> Viewport {
        let Viewport { size, zoom, .. } = self.viewport;
        let fit = size / rect.size().abs();
        let zoom = Some(fit.x.min(fit.y)).filter(|fit| fit.is_normal()).unwrap_or(zoom);
        self.viewport.pinning(rect.center(), size / 2.0, self.allowed_zoom(zoom))
    }
}
