//! Glyph outlines.

use glam::{DAffine2, DVec2};
use skrifa::{
    FontRef, GlyphId, MetadataProvider,
    instance::{NormalizedCoord, Size},
    outline::OutlinePen,
    raw::TableProvider,
};
use thumbtack_paint::{Path, PathBuilder};

/// How far a faked bold spreads to each side, in font sizes.
const BOLD_SPREAD: f64 = 0.018;

/// From font units, with y up, to a font size of 1 with y down.
pub(super) fn to_em(font: &FontRef<'_>) -> Option<DAffine2> {
    let units = f64::from(font.head().ok()?.units_per_em());
    (units > 0.0).then(|| DAffine2::from_scale(DVec2::new(1.0, -1.0) / units))
}

/// The outline for a font size of 1, made bold or slanted where the family has no such font.
pub(super) fn styled(
    font: &FontRef<'_>,
    coords: &[NormalizedCoord],
    glyph: GlyphId,
    embolden: bool,
    slant_degrees: i8,
) -> Option<Path> {
    let slant = DVec2::new(-f64::from(slant_degrees).to_radians().tan(), 1.0);
    let transform = DAffine2::from_cols(DVec2::X, slant, DVec2::ZERO) * to_em(font)?;
    // Copies that wind the same way fill as their union.
    let shifts: &[f64] = if embolden { &[-BOLD_SPREAD, 0.0, BOLD_SPREAD] } else { &[0.0] };
    read(font, coords, glyph, shifts.iter().map(|&x| DAffine2::from_translation(DVec2::new(x, 0.0)) * transform))
}

/// One unhinted copy of the outline under each transform from font units. `None` if it has no ink.
pub(super) fn read(
    font: &FontRef<'_>,
    coords: &[NormalizedCoord],
    glyph: GlyphId,
    transforms: impl IntoIterator<Item = DAffine2>,
) -> Option<Path> {
    let outline = font.outline_glyphs().get(glyph)?;
    let mut builder = Path::builder();
    for transform in transforms {
        outline.draw((Size::unscaled(), coords), &mut Pen { builder: &mut builder, transform }).ok()?;
    }
    Some(builder.build()).filter(|path| path.is_finite() && !path.bounds().is_nothing())
}

struct Pen<'a> {
    builder: &'a mut PathBuilder,
    transform: DAffine2,
}

impl Pen<'_> {
    fn at(&self, x: f32, y: f32) -> DVec2 {
        self.transform.transform_point2(DVec2::new(x.into(), y.into()))
    }
}

impl OutlinePen for Pen<'_> {
    fn move_to(&mut self, x: f32, y: f32) {
        self.builder.move_to(self.at(x, y));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.builder.line_to(self.at(x, y));
    }

    fn quad_to(&mut self, cx: f32, cy: f32, x: f32, y: f32) {
        self.builder.quad_to(self.at(cx, cy), self.at(x, y));
    }

    fn curve_to(&mut self, cx0: f32, cy0: f32, cx1: f32, cy1: f32, x: f32, y: f32) {
        self.builder.cubic_to(self.at(cx0, cy0), self.at(cx1, cy1), self.at(x, y));
    }

    fn close(&mut self) {
        self.builder.close();
    }
}
