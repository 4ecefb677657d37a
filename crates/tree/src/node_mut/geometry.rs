//! Geometry that follows from the placement: reading it, and setting it by solving backward.

use glam::{BVec2, DAffine2, DMat2, DVec2};
use thumbtack_paint::Rect;

use crate::{
    Anchors, NodeId, NodeMut,
    scene::invert,
    slot::{Flags, Slot},
};

impl<T: ?Sized> NodeMut<'_, T> {
    /// The node once layout has run, and its parent's size.
    #[inline]
    fn settled(&mut self) -> (&Slot, DVec2) {
        self.scene.settle(self.key);
        (self.slot(), self.scene.parent_size(self.key))
    }

    /// Its real size, under any anchors. It is negative if its offsets cross.
    #[doc(alias("getContentSize", "contentSize"))]
    pub fn size(&mut self) -> DVec2 {
        self.settled().0.size
    }

    /// Sets its real size, under any anchors. It grows about its anchor point.
    #[doc(alias("setContentSize", "SetSizeWithCurrentAnchors"))]
    #[inline]
    pub fn set_size(&mut self, size: impl Into<DVec2>) -> &mut Self {
        self.resize(size.into(), BVec2::TRUE)
    }

    /// Sets only its real width.
    pub fn set_width(&mut self, width: f64) -> &mut Self {
        self.resize(DVec2::splat(width), BVec2::new(true, false))
    }

    /// Sets only its real height.
    pub fn set_height(&mut self, height: f64) -> &mut Self {
        self.resize(DVec2::splat(height), BVec2::new(false, true))
    }

    #[inline]
    fn resize(&mut self, size: DVec2, axes: BVec2) -> &mut Self {
        let span = self.placement().span();
        let stretch = if span == DVec2::ZERO { span } else { span * self.settled().1 };
        self.fix_size_delta(size - stretch, axes)
    }

    /// Its rectangle in its own space.
    pub fn bounds(&mut self) -> Rect {
        self.settled().0.bounds()
    }

    /// Sets its bounds origin and its size.
    pub fn set_bounds(&mut self, bounds: impl Into<Rect>) -> &mut Self {
        let bounds = bounds.into();
        if self.accepts("bounds", bounds.is_finite()) {
            self.set_bounds_origin(bounds.min).set_size(bounds.size());
        }
        self
    }

    /// Its rectangle, measured from its pivot.
    pub fn rect(&mut self) -> Rect {
        let slot = self.settled().0;
        slot.bounds().translate(-slot.pivot())
    }

    /// The box around its bounds in its parent's space. Children do not count.
    #[doc(alias = "getBoundingBox")]
    pub fn frame(&mut self) -> Rect {
        let slot = self.settled().0;
        slot.bounds().transform(&slot.to_parent())
    }

    /// Changes its size and position so that its [frame](NodeMut::frame) is this. Where its rotation or skew
    /// allows no such size, it takes a near one and the same centre.
    #[inline]
    pub fn set_frame(&mut self, frame: impl Into<Rect>) -> &mut Self {
        let Rect { min, max } = frame.into();
        if !self.accepts("frame", min.is_finite() && max.is_finite()) {
            return self;
        }
        let frame = Rect::from_corners(min, max);
        // Without anchors or a turn this needs no layout first, which keeps building a large scene quick.
        let parent_size = if self.placement().is_anchored() { self.settled().1 } else { DVec2::ZERO };
        let linear = self.slot().linear();
        let size = if linear.abs() == DMat2::IDENTITY {
            frame.size()
        } else {
            size_for_hull(linear.abs(), frame.size(), self.size().abs())
        };
        self.set_size(size);
        let slot = self.slot();
        let from_pin = Rect::from_origin_size(-slot.placement.anchor_point * size, size)
            .transform(&DAffine2 { matrix2: slot.placement.linear(), ..slot.placement.transform() });
        let pin = frame.min - from_pin.min + (frame.size() - from_pin.size()) / 2.0;
        let position = pin - slot.placement.pin_at_zero(parent_size, size);
        self.set_position(position)
    }

    /// From its anchor's point of the parent to its least corner, before rotation and scale.
    #[doc(alias = "offsetMin")]
    pub fn offset_min(&mut self) -> DVec2 {
        let (slot @ Slot { placement, size, .. }, parent_size) = self.settled();
        slot.pin(parent_size) - placement.anchor_point * *size - placement.anchor_min() * parent_size
    }

    /// From its other anchor's point of the parent to its greatest corner, before rotation and scale.
    #[doc(alias = "offsetMax")]
    pub fn offset_max(&mut self) -> DVec2 {
        let (slot, parent_size) = self.settled();
        let delta = slot.size - slot.placement.span() * parent_size;
        self.offset_min() + delta
    }

    /// Moves its least corner and leaves the other.
    pub fn set_offset_min(&mut self, min: impl Into<DVec2>) -> &mut Self {
        let max = self.offset_max();
        self.set_offsets(min, max)
    }

    /// Moves its greatest corner and leaves the other.
    pub fn set_offset_max(&mut self, max: impl Into<DVec2>) -> &mut Self {
        let min = self.offset_min();
        self.set_offsets(min, max)
    }

    /// Sets both offsets. Under stretching anchors, `[8, 8]` and `[-8, -8]` leave a margin of 8.
    pub fn set_offsets(&mut self, min: impl Into<DVec2>, max: impl Into<DVec2>) -> &mut Self {
        let (min, max) = (min.into(), max.into());
        if self.accepts("offsets", min.is_finite() && max.is_finite()) {
            let placement = self.placement();
            let ignored = placement.ignore_anchor_point_for_position();
            let position = if ignored { min } else { min + placement.anchor_point * (max - min) };
            self.set_size_delta(max - min).set_position(position);
        }
        self
    }

    /// Where its pin is, measured from its parent's pivot.
    #[doc(alias = "localPosition")]
    pub fn local_position(&mut self) -> DVec2 {
        let (slot, parent_size) = self.settled();
        let (pin, parent) = (slot.pin(parent_size), slot.parent());
        pin - parent.map_or(DVec2::ZERO, |parent| self.scene.nodes[parent].pivot())
    }

    /// Moves its pin to this offset from its parent's pivot.
    pub fn set_local_position(&mut self, local: impl Into<DVec2>) -> &mut Self {
        let position = local.into() - self.local_position() + self.placement().position;
        self.set_position(position)
    }

    /// Changes its anchor point without moving it on screen, even if it is turned or scaled.
    pub fn set_pivot_keeping_rect(&mut self, pivot: impl Into<DVec2>) -> &mut Self {
        let (size, to_parent) = (self.size(), self.to_parent());
        self.set_pivot(pivot).take_pose(size, to_parent)
    }

    /// Changes its anchors without moving or resizing it.
    pub fn set_anchors_keeping_rect(&mut self, anchors: Anchors) -> &mut Self {
        let (size, to_parent) = (self.size(), self.to_parent());
        self.set_anchors(anchors).take_pose(size, to_parent)
    }

    /// Solves for the placement that has this size and transform.
    pub(crate) fn take_pose(&mut self, size: DVec2, to_parent: DAffine2) -> &mut Self {
        let differs = self.size().cmpne(size);
        self.resize(size, differs);
        let (wanted, linear) = (to_parent.matrix2, self.slot().linear());
        if !wanted.abs_diff_eq(linear, 1e-12 * (linear.x_axis.abs() + linear.y_axis.abs()).max_element()) {
            let flip = if self.slot().has(Flags::FLIPPED) { -1.0 } else { 1.0 };
            self.slot_mut().placement.set_linear(DMat2::from_cols(wanted.x_axis, wanted.y_axis * flip));
            self.scene.mark(self.key, Flags::NEEDS_PLACING | Flags::MOVED);
            self.scene.turned(self.key);
        }
        let position = to_parent.translation - self.to_parent().translation + self.placement().position;
        self.set_position(position)
    }

    /// The transform from its own space to its parent's.
    #[doc(alias = "getNodeToParentTransform")]
    pub fn to_parent(&mut self) -> DAffine2 {
        self.settled().0.to_parent()
    }

    /// The transform from its own space to the window's, which is y-down and in logical pixels.
    #[doc(alias("getNodeToWorldTransform", "localToWorldMatrix", "convertToWorldSpace"))]
    pub fn to_window(&mut self) -> DAffine2 {
        self.settled();
        self.scene.window_transform(self.key)
    }

    /// A point of the window in its own space, or `None` if it is scaled to nothing.
    #[doc(alias = "convertToNodeSpace")]
    pub fn point_from_window(&mut self, point: impl Into<DVec2>) -> Option<DVec2> {
        Some(invert(self.to_window())?.transform_point2(point.into()))
    }

    /// The points (0, 0), (width, 0), (width, height) and (0, height) of its own space, in the window's. They are
    /// its corners unless its bounds origin was moved.
    #[doc(alias = "GetWorldCorners")]
    pub fn world_corners(&mut self) -> [DVec2; 4] {
        let to_window = self.to_window();
        Rect::from_origin_size(DVec2::ZERO, self.size()).corners().map(|corner| to_window.transform_point2(corner))
    }

    /// The frontmost node of its subtree under a point of its parent's space.
    #[doc(alias = "hitTest")]
    pub fn hit_test(&mut self, point: impl Into<DVec2>) -> Option<NodeId> {
        self.scene.hits_in(self.key, point.into()).next()
    }
}

/// The size whose box under a transform with these absolute entries is `hull`. Where many are, as at 45 degrees,
/// it is the one nearest `current`.
fn size_for_hull(magnitudes: DMat2, hull: DVec2, current: DVec2) -> DVec2 {
    let (x, y) = (magnitudes.x_axis, magnitudes.y_axis);
    let solver = if magnitudes.determinant().abs() > 1e-6 * x.length() * y.length() {
        magnitudes.inverse()
    } else {
        // The pseudo-inverse of a matrix of rank one or zero.
        magnitudes.transpose() / (x.length_squared() + y.length_squared()).max(f64::MIN_POSITIVE)
    };
    (current + solver * (hull - magnitudes * current)).max(DVec2::ZERO)
}
