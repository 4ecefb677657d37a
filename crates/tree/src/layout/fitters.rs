//! Sizes that follow from a ratio or from a reference resolution.

use glam::DVec2;

use super::memo::Epoch;
use crate::{Anchors, KnownSize, NodeMut, Scene, arena::Key, slot::Flags};

/// A width over a height for a node to keep, and how it gets there.
#[doc(alias = "AspectRatioFitter")]
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AspectRatio {
    /// Its height follows from its width.
    WidthControlsHeight(f64),
    /// Its width follows from its height.
    HeightControlsWidth(f64),
    /// It is as large as fits in its parent. Its pivot says where in the spare room it lies.
    FitInParent(f64),
    /// It is as small as covers its parent. Its pivot says which part hangs over.
    EnvelopeParent(f64),
}

impl AspectRatio {
    fn ratio(self) -> f64 {
        use AspectRatio::*;
        let (WidthControlsHeight(ratio) | HeightControlsWidth(ratio) | FitInParent(ratio) | EnvelopeParent(ratio)) =
            self;
        ratio
    }

    fn apply(self, size: DVec2) -> DVec2 {
        let ratio = self.ratio();
        let [by_width, by_height] = [size.with_y(size.x / ratio), size.with_x(size.y * ratio)];
        match self {
            Self::WidthControlsHeight(_) => by_width,
            Self::HeightControlsWidth(_) => by_height,
            Self::FitInParent(_) => by_width.min(by_height),
            Self::EnvelopeParent(_) => by_width.max(by_height),
        }
    }
}

/// How a node that fills its parent scales, so that what was designed for one size suits another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CanvasScaler {
    /// By this factor. Logical pixels are nominally 96 to the inch, so `96.0 / 72.0` makes its units points.
    #[doc(alias("ConstantPixelSize", "ConstantPhysicalSize"))]
    Constant(f64),
    /// So that it has the reference's width where the number is 0, its height where it is 1, or a blend.
    #[doc(alias("ScaleWithScreenSize", "MatchWidthOrHeight"))]
    Match([f64; 2], f64),
    /// So that it is never smaller than the reference.
    Expand([f64; 2]),
    /// So that it is never larger than the reference.
    Shrink([f64; 2]),
}

impl CanvasScaler {
    /// The scale in this much room, if that is a positive number.
    fn scale(self, room: DVec2) -> Option<f64> {
        let ratios = |reference| room / DVec2::from_array(reference);
        let scale = match self {
            Self::Constant(scale) => scale,
            Self::Match(reference, blend) => {
                let (ratios, blend) = (ratios(reference), blend.clamp(0.0, 1.0));
                ratios.x.powf(1.0 - blend) * ratios.y.powf(blend)
            }
            Self::Expand(reference) => ratios(reference).min_element(),
            Self::Shrink(reference) => ratios(reference).max_element(),
        };
        is_positive(scale).then_some(scale)
    }

    fn is_valid(self) -> bool {
        match self {
            Self::Constant(scale) => is_positive(scale),
            Self::Match(_, blend) if !blend.is_finite() => false,
            Self::Match(size, _) | Self::Expand(size) | Self::Shrink(size) => size.into_iter().all(is_positive),
        }
    }
}

fn is_positive(number: f64) -> bool {
    number.is_normal() && number > 0.0
}

impl<T: ?Sized> NodeMut<'_, T> {
    /// Keeps its width and height in a ratio, or with `None` stops. To fit or envelop its parent it takes stretching
    /// anchors with no offsets, and keeps its pivot.
    pub fn set_aspect_ratio(&mut self, aspect_ratio: impl Into<Option<AspectRatio>>) -> &mut Self {
        let aspect_ratio = aspect_ratio.into();
        if aspect_ratio.is_some_and(|aspect_ratio| !is_positive(aspect_ratio.ratio())) {
            return self.refuse("an aspect ratio that is not a positive number was ignored");
        }
        if matches!(aspect_ratio, Some(AspectRatio::FitInParent(_) | AspectRatio::EnvelopeParent(_))) {
            self.set_anchors(Anchors::STRETCH).set_size_delta(DVec2::ZERO).set_position(DVec2::ZERO);
        }
        if std::mem::replace(&mut self.slot_mut().layout_mut().aspect_ratio, aspect_ratio) != aspect_ratio {
            self.scene.doubt(self.key, Epoch::MAX);
        }
        self
    }

    /// Makes it fill its parent at the scale that `scaler` chooses, so its size is the parent's over that scale.
    /// `None` puts its scale back to 1.
    pub fn set_canvas_scaler(&mut self, scaler: impl Into<Option<CanvasScaler>>) -> &mut Self {
        let scaler = scaler.into();
        if scaler.is_some_and(|scaler| !scaler.is_valid()) {
            return self.refuse("a canvas scaler whose factor or reference size is not positive was ignored");
        }
        self.slot_mut().layout_mut().scaler = scaler;
        self.scene.mark(self.key, Flags::NEEDS_PLACING);
        if scaler.is_some() { self.dock(Anchors::STRETCH) } else { self.set_scale(1.0) }
    }

    fn refuse(&mut self, cause: &str) -> &mut Self {
        self.scene.report(self.handle().id(), cause);
        self
    }
}

impl Scene {
    /// The size of a node that has layout state, given the sides that its placement decides.
    pub(crate) fn laid_out_size(&mut self, key: Key, known: KnownSize) -> DVec2 {
        self.nodes[key].flags |= Flags::MEASURES;
        let state = self.nodes[key].layout_mut();
        let (aspect_ratio, scaler) = (state.aspect_ratio, state.scaler);
        let size = state.shown.map(|rect| rect.size).unwrap_or_else(|| self.fitted_size(key, known));
        let size = aspect_ratio.map_or(size, |aspect_ratio| aspect_ratio.apply(size));
        let Some(scaler) = scaler else { return size };
        let scale = scaler.scale(size).unwrap_or(1.0);
        if self.nodes[key].placement.edit_rare(|rare| rare.scale = DVec2::splat(scale)) {
            self.mark(key, Flags::MOVED);
            self.turned(key);
        }
        size / scale
    }
}
