//! Shaped text, as outlines.

use std::sync::Arc;

use glam::{DAffine2, DVec2, Vec2};

use crate::{Path, Rect};

/// One glyph of a [`GlyphRun`].
#[derive(Clone, Debug, PartialEq)]
pub struct Glyph {
    /// Its shape for a font size of 1, with y down and the baseline at 0. Glyphs whose outlines are clones of
    /// one path share their pixels in the renderer.
    pub outline: Path,
    /// Its place, from the start of the run's baseline.
    pub offset: Vec2,
}

/// Glyphs of one size on one baseline. Clones share them.
#[derive(Clone, Debug)]
pub struct GlyphRun(Arc<Run>);

impl PartialEq for GlyphRun {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0 == other.0
    }
}

#[derive(Debug, PartialEq)]
struct Run {
    size: f64,
    glyphs: Vec<Glyph>,
    bounds: Rect,
}

impl GlyphRun {
    /// A run at this font size.
    pub fn new(size: f64, glyphs: Vec<Glyph>) -> Self {
        let ink = |glyph: &Glyph| {
            let place = DAffine2::from_scale_angle_translation(DVec2::splat(size), 0.0, glyph.offset.as_dvec2());
            glyph.outline.bounds().transform(&place)
        };
        let bounds = glyphs.iter().map(ink).fold(Rect::NOTHING, Rect::union);
        Self(Arc::new(Run { size, glyphs, bounds }))
    }

    /// The font size.
    pub fn size(&self) -> f64 {
        self.0.size
    }

    /// The glyphs.
    pub fn glyphs(&self) -> &[Glyph] {
        &self.0.glyphs
    }

    /// The box around the ink, from the start of the baseline.
    pub fn bounds(&self) -> Rect {
        self.0.bounds
    }
}
