//! What a shape is filled with.

use std::sync::Arc;

use glam::{DAffine2, DVec2};

use crate::{Color, Image, Produced, Rect, Token, Wgsl};

/// What a box, fill, stroke or text is painted with: a [`Color`], a [`Token`], a [`Gradient`] or a [`Pattern`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Brush {
    /// The colour. It multiplies the source or the token if there is one, so there it tints and fades.
    pub color: Color,
    /// What varies from point to point, if anything does.
    pub source: Option<Arc<Source>>,
    /// One of the theme's colours, which a [`Canvas`](crate::Canvas) looks up.
    pub token: Option<Token>,
}

/// The part of a [`Brush`] that varies from point to point.
#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    /// A run of colours.
    Gradient(Gradient),
    /// An image.
    Pattern(Pattern),
    /// The app's own shader.
    Wgsl(Wgsl),
    /// A texture that the app draws.
    Produced(Produced),
}

impl Brush {
    /// Paints nothing.
    pub const NONE: Self = Self { color: Color::TRANSPARENT, source: None, token: None };

    /// The same brush with its alpha multiplied by `opacity`.
    #[must_use]
    pub fn fade(self, opacity: f64) -> Self {
        Self { color: self.color.fade(opacity), ..self }
    }

    /// Pins a brush that is given in fractions of a shape to `bounds`, so that several shapes can share it.
    #[must_use]
    pub fn spanning(self, bounds: Rect) -> Self {
        // A level line has no height to take fractions of.
        let size = DVec2::select(bounds.size().cmpgt(DVec2::ZERO), bounds.size(), DVec2::ONE);
        let span = Some(Rect::from_origin_size(bounds.min, size));
        let source = match self.source.as_deref() {
            Some(Source::Gradient(gradient)) if gradient.relative => {
                let transform = DAffine2::from_scale_angle_translation(size, 0.0, bounds.min) * gradient.transform;
                Source::Gradient(Gradient { relative: false, transform, ..gradient.clone() })
            }
            Some(Source::Wgsl(wgsl)) if wgsl.bounds.is_none() => Source::Wgsl(Wgsl { bounds: span, ..wgsl.clone() }),
            Some(Source::Produced(produced)) if produced.bounds.is_none() => {
                let mut produced = produced.clone();
                produced.bounds = span;
                Source::Produced(produced)
            }
            _ => return self,
        };
        Self { source: Some(Arc::new(source)), ..self }
    }

    pub(crate) fn is_finite(&self) -> bool {
        match self.source.as_deref() {
            None => true,
            Some(Source::Wgsl(Wgsl { bounds, .. }) | Source::Produced(Produced { bounds, .. })) => {
                bounds.is_none_or(Rect::is_finite)
            }
            Some(Source::Pattern(pattern)) => pattern.transform.is_finite() && pattern.region.is_finite(),
            Some(Source::Gradient(gradient)) => {
                let shape = match gradient.shape {
                    GradientShape::Linear { from, to } => from + to,
                    GradientShape::Radial { from, from_radius, to, to_radius } => from + from_radius + to + to_radius,
                    GradientShape::Conic { center, start_angle, sweep } => center + start_angle + sweep,
                };
                shape.is_finite() && gradient.transform.is_finite() && gradient.stops.iter().all(|s| s.0.is_finite())
            }
        }
    }
}

impl From<Color> for Brush {
    fn from(color: Color) -> Self {
        Self { color, source: None, token: None }
    }
}

impl From<Gradient> for Brush {
    fn from(gradient: Gradient) -> Self {
        Self { color: Color::WHITE, source: Some(Arc::new(Source::Gradient(gradient))), token: None }
    }
}

impl From<Pattern> for Brush {
    fn from(pattern: Pattern) -> Self {
        Self { color: Color::WHITE, source: Some(Arc::new(Source::Pattern(pattern))), token: None }
    }
}

impl From<&Brush> for Brush {
    fn from(brush: &Brush) -> Self {
        brush.clone()
    }
}

/// What a gradient or pattern shows beyond its ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum ExtendMode {
    /// The colour at the nearest end.
    #[default]
    Pad,
    /// Itself, again and again.
    Repeat,
    /// Itself, mirrored every other time.
    Reflect,
}

/// Where a gradient runs from offset 0 to offset 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GradientShape {
    /// Along a line.
    Linear {
        /// Where offset 0 is.
        from: DVec2,
        /// Where offset 1 is.
        to: DVec2,
    },
    /// From one circle to another.
    Radial {
        /// The centre of the circle at offset 0.
        from: DVec2,
        /// Its radius.
        from_radius: f64,
        /// The centre of the circle at offset 1.
        to: DVec2,
        /// Its radius.
        to_radius: f64,
    },
    /// Around a point, turning +x toward +y.
    Conic {
        /// The point.
        center: DVec2,
        /// The direction of offset 0, in radians from +x.
        start_angle: f64,
        /// The angle from offset 0 to offset 1.
        sweep: f64,
    },
}

/// Colours that change across a shape.
///
/// Its points are fractions of the shape's bounds, so it follows a resize; see [`Gradient::absolute`].
///
/// ```
/// # use thumbtack_paint::{Color, Gradient};
/// let dusk = Gradient::linear([0.0, 0.0], [0.0, 1.0]).colors([Color::hex(0x312e81), Color::hex(0xfb923c)]);
/// assert_eq!(dusk.stops[1].0, 1.0);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Gradient {
    /// Where it runs.
    pub shape: GradientShape,
    /// Offsets from 0 to 1, rising, each with its colour. Two at one offset make a hard edge.
    pub stops: Vec<(f64, Color)>,
    /// What shows before offset 0 and after offset 1.
    pub extend: ExtendMode,
    /// Applied to the shape.
    pub transform: DAffine2,
    /// Whether points are fractions of the bounds of what is painted, not points of the node's own space.
    pub relative: bool,
}

impl Gradient {
    /// A gradient of any shape, with no stops yet.
    pub fn new(shape: GradientShape) -> Self {
        Self { shape, stops: Vec::new(), extend: ExtendMode::Pad, transform: DAffine2::IDENTITY, relative: true }
    }

    /// Runs along a line.
    pub fn linear(from: impl Into<DVec2>, to: impl Into<DVec2>) -> Self {
        Self::new(GradientShape::Linear { from: from.into(), to: to.into() })
    }

    /// Runs from a point out to a circle around it.
    pub fn radial(center: impl Into<DVec2>, radius: f64) -> Self {
        let center = center.into();
        Self::new(GradientShape::Radial { from: center, from_radius: 0.0, to: center, to_radius: radius })
    }

    /// Runs once around a point.
    pub fn conic(center: impl Into<DVec2>, start_angle: f64) -> Self {
        Self::new(GradientShape::Conic { center: center.into(), start_angle, sweep: std::f64::consts::TAU })
    }

    /// Adds a stop.
    #[must_use]
    pub fn stop(mut self, offset: f64, color: Color) -> Self {
        self.stops.push((offset, color));
        self
    }

    /// Replaces the stops with these colours, evenly spaced.
    #[must_use]
    pub fn colors(self, colors: impl IntoIterator<Item = Color, IntoIter: ExactSizeIterator>) -> Self {
        let colors = colors.into_iter();
        let last = colors.len().max(2) as f64 - 1.0;
        Self { stops: colors.enumerate().map(|(i, color)| (i as f64 / last, color)).collect(), ..self }
    }

    /// Sets what shows beyond the ends.
    #[must_use]
    pub fn extend(self, extend: ExtendMode) -> Self {
        Self { extend, ..self }
    }

    /// Reads its points in the node's own space.
    #[must_use]
    pub fn absolute(self) -> Self {
        Self { relative: false, ..self }
    }
}

/// How an image is read between its pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Sampling {
    /// Blended when enlarged and averaged when shrunk.
    #[default]
    Smooth,
    /// Square pixels when enlarged, for pixel art. Still averaged when shrunk.
    Nearest,
}

/// An image as a brush.
#[derive(Clone, Debug, PartialEq)]
pub struct Pattern {
    /// The image.
    pub image: Image,
    /// The part of it to use, in its pixels.
    pub region: Rect,
    /// From the image's pixels to the node's own space.
    pub transform: DAffine2,
    /// What shows beyond the region.
    pub extend: ExtendMode,
    /// How pixels are read.
    pub sampling: Sampling,
}

impl Pattern {
    /// Tiles the whole image from the node's origin, one pixel to a unit.
    pub fn new(image: Image) -> Self {
        let (region, transform) = (image.bounds(), DAffine2::IDENTITY);
        Self { image, region, transform, extend: ExtendMode::Repeat, sampling: Sampling::Smooth }
    }

    /// Uses only this part of the image.
    #[must_use]
    pub fn region(self, region: impl Into<Rect>) -> Self {
        Self { region: region.into(), ..self }
    }

    /// Places the image in the node's own space.
    #[must_use]
    pub fn transform(self, transform: DAffine2) -> Self {
        Self { transform, ..self }
    }

    /// Sets what shows beyond the region.
    #[must_use]
    pub fn extend(self, extend: ExtendMode) -> Self {
        Self { extend, ..self }
    }

    /// Sets how pixels are read.
    #[must_use]
    pub fn sampling(self, sampling: Sampling) -> Self {
        Self { sampling, ..self }
    }
}
