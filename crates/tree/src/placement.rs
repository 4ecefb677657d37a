//! The stored numbers that put a node in its parent, and the formula over them.

use glam::{DAffine2, DMat2, DVec2};

/// Where a node is in its parent. Cocos2d-x, Core Animation and Unity are all this one formula, per axis, with
/// `S` the parent's size:
///
/// ```text
/// size       = (anchor_max - anchor_min) * S + size_delta
/// offset_min = position - (ignore_anchor_point_for_position ? 0 : anchor_point * size_delta)
/// pin        = anchor_min * S + offset_min + anchor_point * size
/// to_parent  = T(pin) * transform * R(rotation) * S(scale) * K(skew) * T(-anchor_point * size) * F * T(-bounds_origin)
/// ```
///
/// `F` maps y to height - y where the node's y axis differs from its parent's. Change a placement, and read what
/// follows from it, through a [`NodeMut`](crate::NodeMut).
#[derive(Clone, Debug, Default)]
pub struct Placement {
    pub(crate) position: DVec2,
    pub(crate) anchor_point: DVec2,
    pub(crate) size_delta: DVec2,
    rare: Option<Box<Rare>>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Rare {
    pub anchor_min: DVec2,
    pub anchor_max: DVec2,
    pub ignore_anchor_point_for_position: bool,
    pub bounds_origin: DVec2,
    pub rotation: f64,
    pub scale: DVec2,
    pub skew: DVec2,
    pub transform: DAffine2,
    /// The linear part of `transform * R * S * K`, kept so that a move needs no trigonometry.
    linear: DMat2,
}

const USUAL: Rare = Rare {
    anchor_min: DVec2::ZERO,
    anchor_max: DVec2::ZERO,
    ignore_anchor_point_for_position: false,
    bounds_origin: DVec2::ZERO,
    rotation: 0.0,
    scale: DVec2::ONE,
    skew: DVec2::ZERO,
    transform: DAffine2::IDENTITY,
    linear: DMat2::IDENTITY,
};

impl Placement {
    /// Where the anchor point is pinned, measured from the anchors.
    #[doc(alias("anchored_position", "anchoredPosition"))]
    #[inline]
    pub fn position(&self) -> DVec2 {
        self.position
    }

    /// The point that the pin goes through and that the node turns and scales about, as fractions of its size.
    #[doc(alias("pivot", "anchorPoint"))]
    #[inline]
    pub fn anchor_point(&self) -> DVec2 {
        self.anchor_point
    }

    /// The size, less the distance between the anchors.
    #[doc(alias("sizeDelta", "contentSize"))]
    #[inline]
    pub fn size_delta(&self) -> DVec2 {
        self.size_delta
    }

    /// The point of the parent, as fractions of its size, that the node's least corner follows.
    #[inline]
    pub fn anchor_min(&self) -> DVec2 {
        self.rare().anchor_min
    }

    /// The point of the parent, as fractions of its size, that the node's greatest corner follows.
    #[inline]
    pub fn anchor_max(&self) -> DVec2 {
        self.rare().anchor_max
    }

    /// Whether `position` places the least corner and not the anchor point.
    pub fn ignore_anchor_point_for_position(&self) -> bool {
        self.rare().ignore_anchor_point_for_position
    }

    /// The coordinates, in the node's own space, of its least corner.
    #[inline]
    pub fn bounds_origin(&self) -> DVec2 {
        self.rare().bounds_origin
    }

    /// Radians, turning the parent's +x toward its +y.
    pub fn rotation(&self) -> f64 {
        self.rare().rotation
    }

    /// The scale along each axis.
    pub fn scale(&self) -> DVec2 {
        self.rare().scale
    }

    /// Two angles in radians: (x, y) goes to (x + tan(skew.x) y, y + tan(skew.y) x).
    pub fn skew(&self) -> DVec2 {
        self.rare().skew
    }

    /// An extra transform about the anchor point, applied after skew, scale and rotation.
    #[inline]
    pub fn transform(&self) -> DAffine2 {
        self.rare().transform
    }

    #[inline]
    fn rare(&self) -> &Rare {
        self.rare.as_deref().unwrap_or(&USUAL)
    }

    /// Returns whether `edit` changed anything.
    pub(crate) fn edit_rare(&mut self, edit: impl FnOnce(&mut Rare)) -> bool {
        let mut rare = self.rare().clone();
        edit(&mut rare);
        if rare == *self.rare() {
            return false;
        }
        let skew = DMat2::from_cols_array(&[1.0, rare.skew.y.tan(), rare.skew.x.tan(), 1.0]);
        rare.linear = rare.transform.matrix2 * DMat2::from_scale_angle(rare.scale, rare.rotation) * skew;
        match &mut self.rare {
            Some(stored) => **stored = rare,
            None => self.rare = Some(Box::new(rare)),
        }
        true
    }

    /// Makes `linear` the whole linear part: as rotation, scale and skew if it can be one, or else as the
    /// extra transform.
    pub(crate) fn set_linear(&mut self, linear: DMat2) {
        let width = linear.x_axis.length();
        let along = linear.x_axis / width;
        self.edit_rare(|rare| {
            (rare.rotation, rare.scale, rare.skew, rare.transform) = if along.is_finite() {
                let skew = DVec2::new((along.dot(linear.y_axis) / width).atan(), 0.0);
                (along.to_angle(), DVec2::new(width, along.perp_dot(linear.y_axis)), skew, DAffine2::IDENTITY)
            } else {
                (0.0, DVec2::ONE, DVec2::ZERO, DAffine2::from_mat2(linear))
            };
        });
    }

    #[inline]
    pub(crate) fn linear(&self) -> DMat2 {
        self.rare().linear
    }

    /// How much of the parent's size the node takes.
    #[inline]
    pub(crate) fn span(&self) -> DVec2 {
        self.anchor_max() - self.anchor_min()
    }

    #[inline]
    pub(crate) fn is_anchored(&self) -> bool {
        self.anchor_min() != DVec2::ZERO || self.anchor_max() != DVec2::ZERO
    }

    /// Where the anchor point is in the parent. `size` may be a measured one, so it stands in for `size_delta`.
    #[inline]
    pub(crate) fn pin(&self, parent_size: DVec2, size: DVec2) -> DVec2 {
        self.pin_at_zero(parent_size, size) + self.position
    }

    /// Where the pin would be if `position` were zero.
    #[inline]
    pub(crate) fn pin_at_zero(&self, parent_size: DVec2, size: DVec2) -> DVec2 {
        let Some(rare) = &self.rare else { return DVec2::ZERO };
        let reach = if rare.ignore_anchor_point_for_position { size } else { self.span() * parent_size };
        rare.anchor_min * parent_size + self.anchor_point * reach
    }
}

impl PartialEq for Placement {
    fn eq(&self, other: &Self) -> bool {
        let fields = |p: &Self| (p.position, p.anchor_point, p.size_delta);
        fields(self) == fields(other) && self.rare() == other.rare()
    }
}
