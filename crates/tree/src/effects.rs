//! What applies to a node and its descendants as one picture.

use glam::{DAffine2, DVec2};
use thumbtack_paint::{CornerRadii, FillRule, Path, Projection, Rect, Shadow, Style, YAxis};

use crate::NodeId;

/// The shape outside which a node and its descendants neither show nor take hits.
#[derive(Clone, Debug, PartialEq)]
pub enum Clip {
    /// The node's bounds, with these corner radii.
    Bounds(CornerRadii),
    /// A path in the node's own space.
    Path(Path, FillRule),
}

impl Clip {
    /// The node's bounds, with square corners.
    pub const BOUNDS: Self = Self::Bounds(CornerRadii::ZERO);

    /// The node's bounds, with round corners.
    pub fn rounded(radii: impl Into<CornerRadii>) -> Self {
        Self::Bounds(radii.into())
    }

    /// The box around the shape, for a node with these bounds.
    pub fn extent(&self, bounds: Rect) -> Rect {
        match self {
            Self::Bounds(_) => bounds,
            Self::Path(path, _) => path.bounds(),
        }
    }

    pub(crate) fn contains(&self, bounds: Rect, point: DVec2, to_window: DAffine2) -> bool {
        match self {
            Self::Bounds(radii) => radii.contains(bounds, point),
            Self::Path(path, rule) => path.contains(&Style::Fill(*rule), point, &Projection::from(to_window)),
        }
    }
}

/// How a picture mixes with what is under it. These are the modes of CSS.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum BlendMode {
    /// It covers what is under it.
    #[default]
    Normal,
    /// The product of the two, which darkens.
    Multiply,
    /// The inverse of the product of their inverses, which lightens.
    Screen,
    /// Multiplies over dark colours and screens over light ones.
    Overlay,
    /// The darker of the two in each channel.
    Darken,
    /// The lighter of the two in each channel.
    Lighten,
    /// Brightens what is under it.
    ColorDodge,
    /// Darkens what is under it.
    ColorBurn,
    /// Multiplies its dark colours and screens its light ones.
    HardLight,
    /// A gentler [`BlendMode::HardLight`].
    SoftLight,
    /// The absolute difference of the two.
    Difference,
    /// Like [`BlendMode::Difference`], with less contrast.
    Exclusion,
    /// Gives only its hue.
    Hue,
    /// Gives only its saturation.
    Saturation,
    /// Gives its hue and saturation.
    Color,
    /// Gives only its luminosity.
    Luminosity,
}

/// What part of a mask's picture lets its host show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum MaskMode {
    /// Its opacity.
    #[default]
    Alpha,
    /// Its brightness, times its opacity.
    Luminance,
}

/// What is done to a node's clipped subtree as one picture, in the order of these fields.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Effects {
    /// The node whose picture decides what shows.
    pub mask: Option<(NodeId, MaskMode)>,
    /// The standard deviation of a Gaussian blur along each axis, in the node's own units.
    pub blur: DVec2,
    /// The shadow that the picture casts.
    pub drop_shadow: Option<Shadow>,
    /// The standard deviation of a blur of what is behind the node's bounds, or behind its clip if it has one.
    pub backdrop_blur: f64,
    /// From 0 to 1.
    pub opacity: f64,
    /// How the picture mixes with what is under it.
    pub blend_mode: BlendMode,
    /// Whether descendants' blend modes stop at this node even if it has no other effect.
    pub isolated: bool,
}

impl Effects {
    /// No effect at all.
    pub const NONE: Self = Self {
        mask: None,
        blur: DVec2::ZERO,
        drop_shadow: None,
        backdrop_blur: 0.0,
        opacity: 1.0,
        blend_mode: BlendMode::Normal,
        isolated: false,
    };

    /// How far the shadow falls in the own space of a node with this axis.
    pub fn shadow_offset(&self, y_axis: YAxis) -> DVec2 {
        let offset = self.drop_shadow.map_or(DVec2::ZERO, |shadow| shadow.offset);
        if y_axis == YAxis::Up { offset.with_y(-offset.y) } else { offset }
    }

    /// Where ink within `area` can end up once blurred and shadowed.
    pub fn spread(&self, area: Rect, y_axis: YAxis) -> Rect {
        let blurred = Rect { min: area.min - 3.0 * self.blur, max: area.max + 3.0 * self.blur };
        match self.drop_shadow {
            None => blurred,
            Some(shadow) => blurred.union(blurred.translate(self.shadow_offset(y_axis)).inflate(1.5 * shadow.blur)),
        }
    }
}

impl Default for Effects {
    fn default() -> Self {
        Self::NONE
    }
}
