//! Glyphs that a font stores as PNG files, in its CBDT or sbix table.

use glam::{DVec2, Vec2};
use skrifa::{
    FontRef, GlyphId, MetadataProvider,
    bitmap::{BitmapData, Origin},
    instance::Size,
};
use thumbtack_paint::{Image, Rect};

/// The font's largest picture of the glyph, since the scale on screen is not known here, and where it lies for a
/// font size of 1.
pub(super) fn read(font: &FontRef<'_>, glyph: GlyphId) -> Option<(Image, Rect)> {
    let bitmap = font.bitmap_strikes().glyph_for_size(Size::unscaled(), glyph)?;
    let BitmapData::Png(png) = bitmap.data else { return None };
    let image = Image::decode(png).ok()?;
    let pixels_per_em = Vec2::new(bitmap.ppem_x, bitmap.ppem_y).as_dvec2();
    let size = image.size().as_dvec2() / pixels_per_em;
    let corner = super::outline::to_em(font)?
        .transform_point2(Vec2::new(bitmap.bearing_x, bitmap.bearing_y).as_dvec2())
        + Vec2::new(bitmap.inner_bearing_x, -bitmap.inner_bearing_y).as_dvec2() / pixels_per_em;
    let rise = match bitmap.placement_origin {
        Origin::TopLeft => 0.0,
        Origin::BottomLeft => size.y,
    };
    let rect = Rect::from_origin_size(corner - DVec2::new(0.0, rise), size);
    rect.is_finite().then_some((image, rect))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_sbix_picture_stands_on_the_baseline() {
        let font = FontRef::new(font_test_data::NOTO_HANDWRITING_SBIX).unwrap();
        let (image, rect) = (0..20).find_map(|glyph| read(&font, GlyphId::new(glyph))).unwrap();
        assert_eq!(rect.size(), image.size().as_dvec2() / 109.0);
        assert!(rect.min.y < -0.5 && rect.max.y.abs() < 0.3, "{rect:?}");
    }
}
