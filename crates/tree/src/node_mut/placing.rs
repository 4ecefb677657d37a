//! Setters for the stored fields of a [`Placement`](crate::Placement).

use glam::{BVec2, DAffine2, DVec2};

use crate::{Anchors, Edge, NodeMut, placement::Rare, slot::Flags};

impl<T: ?Sized> NodeMut<'_, T> {
    /// Pins its anchor point here, measured from its anchors. With the default anchors that is a point of the
    /// parent's own space.
    #[doc(alias = "setPosition")]
    #[inline]
    pub fn set_position(&mut self, position: impl Into<DVec2>) -> &mut Self {
        let position = position.into();
        if self.accepts("position", position.is_finite()) && position != self.placement().position {
            self.slot_mut().placement.position = position;
            self.scene.mark(self.key, Flags::NEEDS_PLACING);
        }
        self
    }

    /// Unity's name for [`NodeMut::set_position`].
    #[doc(alias = "anchoredPosition")]
    pub fn set_anchored_position(&mut self, position: impl Into<DVec2>) -> &mut Self {
        self.set_position(position)
    }

    /// Chooses the point that the pin goes through, as fractions of its size. The pin stays, so the node moves;
    /// [`NodeMut::set_pivot_keeping_rect`] does the opposite.
    #[doc(alias = "anchorPoint")]
    pub fn set_anchor_point(&mut self, point: impl Into<DVec2>) -> &mut Self {
        let point = point.into();
        if self.accepts("anchor point", point.is_finite()) && point != self.placement().anchor_point {
            self.slot_mut().placement.anchor_point = point;
            self.scene.mark(self.key, Flags::NEEDS_PLACING);
        }
        self
    }

    /// Unity's name for [`NodeMut::set_anchor_point`].
    pub fn set_pivot(&mut self, pivot: impl Into<DVec2>) -> &mut Self {
        self.set_anchor_point(pivot)
    }

    /// Sets its size less the distance between its anchors.
    #[doc(alias = "sizeDelta")]
    #[inline]
    pub fn set_size_delta(&mut self, delta: impl Into<DVec2>) -> &mut Self {
        self.fix_size_delta(delta.into(), BVec2::TRUE)
    }

    /// Sets `size_delta` along `axes`, and stops measuring from deciding them.
    #[inline]
    pub(crate) fn fix_size_delta(&mut self, delta: DVec2, axes: BVec2) -> &mut Self {
        let delta = DVec2::select(axes, delta, self.placement().size_delta);
        let what = if axes.all() {
            "size"
        } else if axes.x {
            "width"
        } else {
            "height"
        };
        if axes.any() && self.accepts(what, delta.is_finite()) {
            let slot = self.slot_mut();
            let before = (slot.flags, std::mem::replace(&mut slot.placement.size_delta, delta));
            slot.flags.set(Flags::WIDTH_SET, axes.x || slot.has(Flags::WIDTH_SET));
            slot.flags.set(Flags::HEIGHT_SET, axes.y || slot.has(Flags::HEIGHT_SET));
            if before != (slot.flags, delta) {
                self.scene.mark(self.key, Flags::NEEDS_PLACING | Flags::NEEDS_MEASURE);
            }
        }
        self
    }

    /// Lets [`Node::measure`](crate::Node::measure) decide its width, its height or both again, as it does until
    /// they are set.
    #[doc(alias("sizeToFit", "ContentSizeFitter"))]
    pub fn fit_content(&mut self, width: bool, height: bool) -> &mut Self {
        self.switch(Flags::WIDTH_SET, !width, Flags::NEEDS_MEASURE);
        self.switch(Flags::HEIGHT_SET, !height, Flags::NEEDS_MEASURE);
        self
    }

    /// Chooses the points of the parent that it follows. Its position and size delta stay, so it moves;
    /// see [`NodeMut::set_anchors_keeping_rect`] and [`NodeMut::dock`]. It leaves the flow of any container.
    #[doc(alias("anchorMin", "anchorMax"))]
    pub fn set_anchors(&mut self, anchors: Anchors) -> &mut Self {
        let (min, max) = anchors.resolve(self.slot().parent_y_axis());
        let edit = |rare: &mut Rare| (rare.anchor_min, rare.anchor_max) = (min, max);
        self.edit_rare("anchors", min.is_finite() && max.is_finite(), Flags::NEEDS_MEASURE, edit).set_in_flow(false)
    }

    /// Puts it against the part of the parent that `anchors` name: the anchors and the pivot go there, the position
    /// becomes zero and stops ignoring the pivot, and it fills any axis that they stretch.
    pub fn dock(&mut self, anchors: Anchors) -> &mut Self {
        let (min, max) = anchors.resolve(self.slot().parent_y_axis());
        if !self.accepts("anchors", min.is_finite() && max.is_finite()) {
            return self;
        }
        let stretched = min.cmpne(max);
        self.hold_stretched_size(!stretched).fix_size_delta(DVec2::ZERO, stretched);
        self.set_ignore_anchor_point_for_position(false);
        self.set_anchors(anchors).set_pivot(DVec2::select(stretched, DVec2::splat(0.5), min)).set_position(DVec2::ZERO)
    }

    /// Pins it at fractions of the parent's size, and keeps it there through resizes. Its size stays.
    #[doc(alias = "setNormalizedPosition")]
    pub fn set_normalized_position(&mut self, fractions: impl Into<DVec2>) -> &mut Self {
        let at = fractions.into();
        if self.accepts("normalized position", at.is_finite()) {
            self.hold_stretched_size(BVec2::TRUE).set_anchors(Anchors::new(at, at)).set_position(DVec2::ZERO);
        }
        self
    }

    /// Gives it the defaults of a Cocos2d-x `Layer`: it fills its parent, its anchor point is its middle, and its
    /// position ignores that point.
    #[doc(alias = "Layer")]
    pub fn make_layer(&mut self) -> &mut Self {
        self.dock(Anchors::STRETCH).set_ignore_anchor_point_for_position(true)
    }

    /// Anchors it to an edge of the parent, `inset` inside it and `size` across. The other axis stays.
    #[doc(alias = "SetInsetAndSizeFromParentEdge")]
    pub fn set_inset_from_edge(&mut self, edge: Edge, inset: f64, size: f64) -> &mut Self {
        if !self.accepts("inset", inset.is_finite() && size.is_finite()) {
            return self;
        }
        let (side, axis) = match edge {
            Edge::Left => (Anchors::LEFT, BVec2::new(true, false)),
            Edge::Right => (Anchors::RIGHT, BVec2::new(true, false)),
            Edge::Top => (Anchors::TOP, BVec2::new(false, true)),
            Edge::Bottom => (Anchors::BOTTOM, BVec2::new(false, true)),
        };
        let (at, _) = side.resolve(self.slot().parent_y_axis());
        let along = |new: DVec2, old: DVec2| DVec2::select(axis, new, old);
        let old = self.placement();
        let to_pin = if old.ignore_anchor_point_for_position() { DVec2::ZERO } else { old.anchor_point * size };
        let position = along((1.0 - at) * inset - at * (inset + size) + to_pin, old.position);
        let anchors = Anchors::new(along(at, old.anchor_min()), along(at, old.anchor_max()));
        self.set_anchors(anchors).fix_size_delta(DVec2::splat(size), axis).set_position(position)
    }

    /// With this on, `position` places its least corner. It still turns and scales about its anchor point.
    #[doc(alias = "setIgnoreAnchorPointForPosition")]
    pub fn set_ignore_anchor_point_for_position(&mut self, ignore: bool) -> &mut Self {
        self.edit_rare("flag", true, Flags::empty(), |rare| rare.ignore_anchor_point_for_position = ignore)
    }

    /// Gives its least corner these coordinates in its own space, which scrolls its children the other way.
    pub fn set_bounds_origin(&mut self, origin: impl Into<DVec2>) -> &mut Self {
        let origin = origin.into();
        let work = Flags::NEEDS_LAYOUT | Flags::NEEDS_PAINT | Flags::RESHAPED;
        self.edit_rare("bounds origin", origin.is_finite(), work, |rare| rare.bounds_origin = origin)
    }

    /// Turns it about its anchor point, in radians from the parent's +x toward its +y: clockwise on screen with
    /// y down, and anticlockwise with y up. Cocos2d-x's degrees have the opposite sign.
    pub fn set_rotation(&mut self, radians: f64) -> &mut Self {
        self.edit_rare("rotation", radians.is_finite(), Flags::MOVED, |rare| rare.rotation = radians)
    }

    /// Scales it about its anchor point.
    pub fn set_scale(&mut self, scale: f64) -> &mut Self {
        self.set_scale_xy([scale; 2])
    }

    /// Scales it about its anchor point, by a different amount along each axis. A negative one mirrors it.
    #[doc(alias = "localScale")]
    pub fn set_scale_xy(&mut self, scale: impl Into<DVec2>) -> &mut Self {
        let scale = scale.into();
        self.edit_rare("scale", scale.is_finite(), Flags::MOVED, |rare| rare.scale = scale)
    }

    /// Slants it by two angles in radians: (x, y) goes to (x + tan(skew.x) y, y + tan(skew.y) x).
    pub fn set_skew(&mut self, radians: impl Into<DVec2>) -> &mut Self {
        let skew = radians.into();
        self.edit_rare("skew", skew.is_finite(), Flags::MOVED, |rare| rare.skew = skew)
    }

    /// Sets an extra transform about its anchor point, applied after skew, scale and rotation.
    #[doc(alias = "affineTransform")]
    pub fn set_transform(&mut self, transform: DAffine2) -> &mut Self {
        self.edit_rare("transform", transform.is_finite(), Flags::MOVED, |rare| rare.transform = transform)
    }

    fn edit_rare(&mut self, what: &str, finite: bool, work: Flags, edit: impl FnOnce(&mut Rare)) -> &mut Self {
        if self.accepts(what, finite) && self.slot_mut().placement.edit_rare(edit) {
            self.scene.mark(self.key, work | Flags::NEEDS_PLACING);
            if work.contains(Flags::MOVED) {
                self.scene.turned(self.key);
            }
        }
        self
    }

    /// Along those of `axes` that its anchors stretch, makes its real size its size delta, ready for anchors that
    /// coincide.
    fn hold_stretched_size(&mut self, axes: BVec2) -> &mut Self {
        let stretched = axes & self.placement().span().cmpne(DVec2::ZERO);
        if stretched.any() {
            let size = self.size();
            self.fix_size_delta(size, stretched);
        }
        self
    }
}
